"""Type the same commands here and in Wine's Command Prompt, and compare what they make."""

import csv
import html
import json
import math
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np

JOBS = (
    'sitegen new "my course é" --full',
    'sitegen build "my course é" -o site',
    'sitegen report "my course é/datasets/mammals.csv" -o mammals.html --rows rows.csv',
    'sitegen handout "my course é/content/lessons/03-residuals.md" -o key.html --solutions',
    "sitegen new starter",
    "sitegen handout starter/content/lessons/3-homework.md -o homework --variants 3",
    "sitegen quiz starter/content/lessons/2-practice.md --format moodle -o quiz.xml",
)
NUMBER = re.compile(r"(-?[0-9]+(?:\.[0-9]+)?(?:e[-+]?[0-9]+)?)")
ODD_TABLE = "50% of $ales & (more)!.csv"
ODD_HEADERS = ('cost $US "net"', "%PATH% `b` ^2", "kind")


def on_linux(line, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return output_of(["bash", "-c", line], folder, PATH=path)


def on_windows(line, folder):
    """The line reaches Command Prompt in a variable, where Wine cannot requote it."""
    start = "import os, subprocess; raise SystemExit(subprocess.call(os.environ['LINE'], shell=1))"
    return output_of(["wine", r"C:\venv\Scripts\python.exe", "-c", start], folder, LINE=line)


def output_of(command, folder, **environment):
    done = subprocess.run(
        command,
        input="",
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
        timeout=900,
    )
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}{environment.get('LINE', command[-1])} failed.")
    return done.stdout


def words_of(path):
    """What a reader sees, without the drawing, whose last digits no one does."""
    text = path.read_bytes().decode()
    if path.suffix == ".html":
        text = re.sub(r"(?s)<(script|style)\b.*?</\1>|<[^>]*>", " ", text)
    return NUMBER.split(re.sub(r"base64[^<]*", "", text))


def compare(linux, windows):
    names, others = (
        sorted(
            path.relative_to(root)
            for path in root.rglob("*")
            if path.suffix in (".html", ".csv", ".xml")
        )
        for root in (linux, windows)
    )
    assert names == others, set(names) ^ set(others)
    numbers = 0
    for name in names:
        pairs = zip(words_of(linux / name), words_of(windows / name), strict=True)
        for position, (here, there) in enumerate(pairs):
            is_close = position % 2 and math.isclose(float(here), float(there), abs_tol=1e-12)
            assert here == there or is_close, f"{name}: {here!r} on Linux, {there!r} on Windows"
            numbers += position % 2
    assert numbers > 10_000 and (windows / "key.html").read_text("utf-8").count("<svg")
    print(f"{len(names)} files and {numbers} numbers agree.")


def check_a_pasted_command(linux, windows):
    """A report made on each system is made again on the other, by the command on its page."""
    cost = np.arange(1.0, 31)
    kind = np.resize(["a b", "it's", "c"], 30)
    y = 2 * cost + np.sin(cost)
    for folder in (linux, windows):
        with (folder / ODD_TABLE).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([ODD_HEADERS, *zip(cost, y, kind, strict=True)])
    options = {
        "model": '`%PATH% ``b`` ^2` ~ I(`cost $US "net"`^2 * 3)',
        "where": '`cost $US "net"` % 7 != 0',
        "title": "*",
    }
    rows = cost % 7 != 0
    slope = np.polyfit(3 * cost[rows] ** 2, y[rows], 1)[0]
    code = f"import sitegen\nsitegen.report({ODD_TABLE!r}, 'odd.html', **{options!r})"
    for maker, made_in, reader, read_in in (
        (on_linux, linux, on_windows, windows),
        (on_windows, windows, on_linux, linux),
    ):
        (made_in / "odd.py").write_text(code, "utf-8")
        maker("python odd.py", made_in)
        shown = re.findall(r'report-command">(.*?)</pre>', (made_in / "odd.html").read_text())[-1]
        line = html.unescape(re.sub("<.*?>", "", shown))
        again = json.loads(reader(f"{line} --json", read_in))
        assert again["n"] == rows.sum(), line
        assert math.isclose(again["coefficients"][1]["estimate"], slope), line
    print(f"Pasted into both systems: {line}")


def check_a_deep_folder(windows):
    """Wine's registry, like a new Windows one, leaves long paths off."""
    deep = "/".join(["d" * 50] * 5)
    said = on_windows(f"sitegen build starter -o {deep} 2>&1 & exit 0", windows)
    assert "too long for Windows" in said and not (windows / deep[:50]).exists(), said


def main(scratch):
    linux, windows = scratch / "linux", scratch / "windows"
    for folder, run in ((linux, on_linux), (windows, on_windows)):
        folder.mkdir(parents=True)
        for line in JOBS:
            print(run(line, folder), end="", flush=True)
    compare(linux, windows)
    assert "nothing changed" in on_windows(JOBS[1], windows)
    check_a_pasted_command(linux, windows)
    check_a_deep_folder(windows)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
