"""The two courses that `sitegen new` wrote at 3654e62 build as they are, with the same draws.

courses.json holds what `observed` gave for that commit's own builds of them.
"""

import hashlib
import json
import re
import tarfile
from html.parser import HTMLParser
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ROSTER = "id,name\n0071,A\nb-2,B\nÉva,C\n" + "".join(f"s{n},S\n" for n in range(20))
DRAWS = """\
---
title: Draws
fits:
  some: {data: galton, x: midparent, y: child, sample: 12, vary: true}
  birds: {data: penguins, x: bill_length, y: bill_depth, group: species, sample: 15, vary: true}
  heavy: {data: mammals, x: gestation, y: sleep, where: danger > 1, sample: 9, seed: 3, vary: true}
  fan: {simulate: {shape: fan, n: 10}, vary: true}
  line: {simulate: {shape: line, n: 10, r: 0.3}, vary: true}
expect:
  - some.r > 0.4
---
"""


class Lesson(HTMLParser):
    """The numbers in a lesson's own paragraphs, and the ids under which answers are saved."""

    def __init__(self, html):
        super().__init__()
        self.open, self.numbers, self.ids = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        if "exercise" in found.get("class", "").split():
            self.ids.append(found["id"])
        if tag in ("figure", "section", "div", "aside", "details", "p", "article"):
            self.open.append(tag)

    def handle_endtag(self, tag):
        if self.open[-1:] == [tag]:
            self.open.pop()

    def handle_data(self, data):
        if self.open[-2:] == ["article", "p"]:
            self.numbers += re.findall(r"[0-9][0-9.,]*[0-9]|[0-9]", data)


def unpack(folder):
    with tarfile.open(HERE / "courses.tar.xz") as archive:
        archive.extractall(folder)
    (folder / "roster.csv").write_text(ROSTER, encoding="utf-8")


def observed(folder, course, run):
    run("build", folder / course)
    site, seen = folder / course / "site", {}
    for page in sorted(site.glob("lessons/*.html")):
        lesson = Lesson(page.read_text(encoding="utf-8"))
        seen[page.name] = {"numbers": " ".join(lesson.numbers), "ids": " ".join(lesson.ids)}
    seen["reports"] = sorted(page.name for page in site.glob("reports/*.html"))
    homework = folder / course / "content/lessons/3-homework.md"
    if not homework.exists():
        homework.write_text(DRAWS, encoding="utf-8")
    run("handout", homework, "--roster", folder / "roster.csv", "-o", folder / "sheets")
    for data in sorted(folder.glob("sheets/students/*.csv")):
        # A simulated number's last digits may differ from one processor to another.
        text = re.sub(r"\.[0-9]{7,}", lambda n: f"{float(n[0]):.6f}", data.read_text("utf-8"))
        seen[data.name] = hashlib.sha256(text.encode()).hexdigest()[:8]
    return seen


@pytest.mark.parametrize("course", ["starter", "full"])
def test_a_released_course_has_the_same_pages_numbers_and_draws(course, tmp_path, run):
    def succeed(*words):
        result = run(*words)
        assert result.exit_code == 0, result.output

    unpack(tmp_path)
    expected = json.loads((HERE / "courses.json").read_text(encoding="utf-8"))
    assert observed(tmp_path, course, succeed) == expected[course]
