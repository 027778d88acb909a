"""Commands are pasted into each shell that this computer has."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from sitegen.analysis.diagnosis.command import flags
from sitegen.formulas.syntax import parse, single_quoted
from sitegen.wording.commands import ESCAPED, shell_words, without_codes

WORDS = [
    *("y ~ a * (b + c)^2", "I(x^2)", "a != 1", "x % 2 == 0", "50%", "%PATH%", "US$", "cost ($)"),
    *("$HOME", "$(a)", "$1", "`mass [kg]`", 'say "a & b"', "“a”", "it's", "a!b", "!!", "*", "?"),
    *("~", "a\\b", "a\\", "a\\\\b", "\\u0024", "a|b<c>d;e", "#a", "@a", "{a,b}", "-1.5", "-a.b"),
    *(
        "1,2",
        "007",
        "1e3",
        "-3.4028235e+38",
        "-1.2.3",
        "-.5",
        "a  b",
        "a\tb",
        "a\nb",
        "a\xa0b",
        "é ŷ",
        "--missing=",
    ),
]
SHELLS = {
    "sh": ["-c"],
    "zsh": ["-c"],
    "pwsh": ["-NoProfile", "-File"],
    "powershell": ["-NoProfile", "-ExecutionPolicy", "Bypass", "-File"],
    "cmd": [],
}


# On Windows, Python cannot hand a line unchanged to Git's sh.
OF_THIS_SYSTEM = SHELLS.keys() - ({"sh", "zsh"} if sys.platform == "win32" else {"cmd"})


@pytest.mark.parametrize("shell", sorted(filter(shutil.which, OF_THIS_SYSTEM)))
def test_each_word_arrives_as_it_was(shell, write, tmp_path):
    write({"echo.py": "import json, sys; print(json.dumps(sys.argv[1:]))"})
    line = f"{Path(sys.executable).stem} echo.py {shell_words(WORDS)}"
    (tmp_path / "line.ps1").write_text(line, "utf-8-sig")
    last = "line.ps1" if "-File" in SHELLS[shell] else line
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    said = subprocess.check_output(
        line if shell == "cmd" else [shutil.which(shell), *SHELLS[shell], last],
        shell=shell == "cmd",
        cwd=tmp_path,
        env=os.environ | {"PATH": path},
    )
    assert list(map(without_codes, json.loads(said))) == [*WORDS, ESCAPED]


@pytest.mark.parametrize(
    ("options", "typed"),
    [
        ({"model": "`mass [kg]` ~ a * b^2"}, "--model \"col('mass [kg]') ~ a * b^2\""),
        ({"where": 'sex != "male"'}, "--where \"sex != 'male'\""),
        ({"x": ["cost ($)", "50%"]}, '--x "cost ($)" --x "50%"'),
        ({"weights": "the $US"}, r'--weights "the \u0024US" --escaped'),
        ({"missing": []}, "--missing="),
    ],
)
def test_codes_are_a_last_resort(options, typed):
    assert flags(options) == typed


def test_a_formula_means_the_same_in_single_quotes():
    source = r"""`it's ``a`` \n` ~ I(b == "say \"c\"\t\\") + I(d in ['e', "`f`"])"""
    assert parse(single_quoted(source)) == parse(source)


def test_sitegen_reads_codes_only_when_told_to(write, run):
    write({"$a.csv": "$x,y\n1,2\n2,4\n3,7\n4,8\n"})
    words = shlex.split(shell_words(["report", "$a.csv", "--x", "$x", "--y", "y", "--json"]))
    assert json.loads(run(*words).stdout)["slope"] == pytest.approx(2.1)
    assert run(*words[:-1]).exit_code == 1
