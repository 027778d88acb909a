"""The sample exam, as a teacher sets it."""

import csv
import shutil

from sitegen.lessons.plain_text import plain_text
from tests.shipped.pages import CONTENT, DATASETS


def test_each_student_gets_a_paper_of_their_own(run, tmp_path):
    for folder in (CONTENT, DATASETS):
        shutil.copytree(folder, tmp_path / folder.name)
    assert run("handout", "content/exam.md", "-o", "exam", "--variants", "3").exit_code == 0
    with (tmp_path / "exam/teacher/key.csv").open(encoding="utf-8-sig", newline="") as file:
        key = list(csv.DictReader(file))
    numeric = [name.removesuffix(" accept") for name in key[0] if name.endswith(" accept")]
    assert len(numeric) == 16
    assert [name for name in numeric if len({row[name] for row in key}) == 1] == []
    for row in key:
        paper = plain_text((tmp_path / "exam/students" / row["sheet"]).read_text("utf-8"))
        assert "Total: 50 points" in paper
        assert "This is the regression effect" not in paper
