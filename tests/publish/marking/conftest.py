import pytest

from tests.publish.marking.classroom import HOMEWORK, ROSTER


@pytest.fixture
def hand_out(write, run, tmp_path):
    def hand_out(lesson=HOMEWORK, roster=ROSTER, name="hw.md", out="out"):
        write({name: lesson, "class.csv": roster})
        result = run("handout", name, "-o", out, "--roster", "class.csv")
        assert result.exit_code == 0 and "class.csv" not in result.stderr, result.output
        return tmp_path / out

    return hand_out
