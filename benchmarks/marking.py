"""The time to mark a class in Chromium: python benchmarks/marking.py [STUDENTS]

Exits with 1 if it takes longer than 2 s for each 300, from choosing the files to seeing the marks.
"""

import json
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

SECONDS_FOR_300 = 2
NUMBERS = (
    "own.x.mean", "own.y.mean", "own.x.sd", "own.y.sd", "own.r", "own.slope", "own.intercept",
    "own.predict(12)", "own.residual(12, 60)", "own.r_squared", "own.rms_error",
)  # fmt: skip
LESSON = (
    "---\nfits:\n  own: {simulate: {shape: line, n: 20, mean_x: 10, mean_y: 50}, vary: true}\n---\n"
    + "".join(f"\n/// exercise | numeric\n    answer: {n}\nFind {n}.\n///\n" for n in NUMBERS)
    + "\n/// exercise | open\nWhat do you conclude?\n///\n"
)
# Resolves once the frame that shows the marks has been drawn.
TIMER = """() => { window.taken = new Promise((resolve) => {
    let start;
    addEventListener("change", () => (start = performance.now()), true);
    const stop = () => resolve(performance.now() - start);
    const watcher = new MutationObserver(() => requestAnimationFrame(() => setTimeout(stop)));
    watcher.observe(document.querySelector("[role=status]"), { childList: true });
}) }"""


def hand_in(sheet: Path, folder: Path, chance: random.Random) -> Path:
    """Nearly every answer is wrong, which is the slow case: each is tried for follow-through."""
    found = re.search("data-sheet='(.*?)'", sheet.read_text("utf-8"))
    assert found
    about = json.loads(found[1])
    typed = [*(f"{chance.random():.3f}" for _ in NUMBERS), "The line fits well. " * 20]
    answers = [q | {"given": [[t]]} for q, t in zip(about.pop("questions"), typed, strict=True)]
    saved = {"format": "sitegen-answers", "version": 1, "saved": "2027-02-01", "answers": answers}
    file: Path = folder / about.pop("file")
    file.write_text(json.dumps(about | saved), "utf-8")
    return file


def seconds_to_mark(browser: Browser, marking: Path, files: list[Path]) -> tuple[float, float]:
    page = browser.new_page()
    start = time.perf_counter()
    page.goto(marking.as_uri())
    page.get_by_role("status").wait_for()
    opening = time.perf_counter() - start
    page.evaluate(TIMER)
    page.set_input_files("input[type=file]", files)
    taken = page.evaluate("window.taken") / 1000
    assert f"Marked {len(files)} of" in page.get_by_role("status").inner_text()
    page.close()
    return opening, taken


def main(students: int, root: Path) -> bool:
    (root / "homework.md").write_text(LESSON, "utf-8")
    command = ["handout", root / "homework.md", "-o", root / "out", "--variants", str(students)]
    subprocess.run([sys.executable, "-m", "sitegen", *command], check=True, capture_output=True)
    chance, marking = random.Random(1), root / "out/teacher/mark.html"
    files = [hand_in(sheet, root, chance) for sheet in sorted(root.glob("out/students/*.html"))]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        runs = [seconds_to_mark(browser, marking, files) for _ in range(5)]
    opening, taken = map(statistics.median, zip(*runs, strict=True))
    print(f"The page is {marking.stat().st_size / 1e6:.1f} MB, and opens in {opening:.2f} s.")
    print(f"{students} students with {len(NUMBERS) + 1} questions are marked in {taken:.2f} s.")
    return bool(taken <= SECONDS_FOR_300 * max(1, students / 300))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if main(int(sys.argv[1]) if sys.argv[1:] else 300, Path(scratch)) else 1)
