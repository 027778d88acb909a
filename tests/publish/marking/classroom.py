"""A homework, and the things that its students and its teacher do with it."""

import csv
import json
import re

import numpy as np

HOMEWORK = """\
---
title: Week 3
solutions_from: 2020-01-01
fits:
  own: {simulate: {shape: line, n: 8, r: 0.7, mean_x: 10, mean_y: 50, sd_y: 9}, vary: true}
---

/// exercise
//// part | numeric
    answer: own.slope
    decimals: 2
    points: 2
What is the slope?
////

//// part | numeric
    answer: own.intercept
    decimals: 1
What is the intercept?
////

//// part | blanks
At 12 the line predicts [[ = own.predict(12) | decimals(1) ]] marks, and it
[[ rises if own.slope > 0 | falls ]].
////
///

/// exercise | multiple
Which change with the units?

- [x] the slope
- [x] the intercept
- [ ] the correlation
    > It has no units.
///

/// exercise | open
    points: 3
Why?

//// solution
Because of Zanzibar.
////
///

/// exercise | sketch
    x: Income
    y: Residual
    points: 2
Sketch a fan.
///
"""
ROSTER = "id,name\n007,Zoë Al\n8,=Bo <b>\n9,Cy\n10,Di\n"


def line_of(folder, id):
    """Slope, intercept and the means, from the student's own file."""
    x, y = np.loadtxt(folder / f"students/{id}-own.csv", delimiter=",", skiprows=1).T
    return *np.polyfit(x, y, 1), x.mean(), y.mean()


def saved_file(folder, id, *given, name=None, **changes):
    """What the sheet would save, given a list of boxes for each of its first questions."""
    html = (folder / f"students/{id}.html").read_text("utf-8")
    sheet = json.loads(re.search("data-sheet='(.*?)'", html)[1])
    answers = [
        question | {"given": [[str(box)] if box != "" else [] for box in boxes]}
        for question, boxes in zip(sheet.pop("questions"), [*given, *[[]] * 30], strict=False)
    ]
    about = {"format": "sitegen-answers", "version": 1, "saved": "2027-02-01T10:00:00Z"}
    content = about | sheet | {"answers": answers} | changes
    return upload(name or sheet["file"], json.dumps(content).encode())


def upload(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def add(page, files):
    page.set_input_files("input[type=file]", files)
    page.wait_for_function("!document.querySelector('input[type=file]').value")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def downloaded(page, button):
    with page.expect_download() as waiting:
        press(page, button)
    return waiting.value.path()


def table_from(page, button):
    with downloaded(page, button).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def marks_from(page):
    return {id: marks for id, _, *marks in table_from(page, "Download marks")[1:]}


def notices(page):
    return page.locator(".marking-notices").inner_text()


def card(page, heading):
    return page.locator(".marked", has=page.get_by_role("heading", name=heading))
