"""A small course that uses every part of a site, and a way to look at what was built."""

import shutil
from textwrap import dedent

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><!-- {} --></svg>'
PETS = "owner,weight,years,postcode\n" + "".join(
    f"Owner{n}Name,{n + 1},{2 * n + n * n % 7 + 10},555{n}0199\n" for n in range(12)
)

SAMPLE = {
    "content/course.toml": """
        title = "Lines & residuals"
        description = "How to fit a line, and how to doubt it."
        footer = "Shared under https://example.org/licence"
    """,
    "content/lessons/1-lines.md": """
        ---
        title: Fitting a line
        description: One number for the trend.
        goals:
          - Read a slope, as in [](2-residuals.md)
        fits:
          pets: {data: pets, x: weight, y: years}
        ---

        The slope is {{ pets.slope | decimals(4) }}. See [](2-residuals.md#the-sign).

        ## The picture

        /// figure | scatter
            fit: pets
        Weight and age.
        ///

        ![A sketch](../images/sketch.svg)

        ## The formula

        $$ b = r \\frac{s_y}{s_x} $$
    """,
    "content/lessons/2-residuals.md": """
        ---
        title: Residuals
        withhold: true
        ---

        What the line misses. Go back to [the first lesson](1-lines.md), or to [](../glossary.md).

        /// definition | Residual
        Observed minus predicted, from [the line](1-lines.md#the-formula).
        ///

        ## The sign

        A point above the line is an overachiever.

        /// solution
        Zanzibar is the answer. ![Worked](../images/zanzibar.svg)
        ///
    """,
    "content/lessons/3-later.md": "---\ntitle: Unfinished\ndraft: true\n---\nTimbuktu.",
    "content/images/sketch.svg": PICTURE.format("sketch"),
    "content/images/zanzibar.svg": PICTURE.format("worked"),
    "content/images/unlinked.svg": PICTURE.format("unlinked"),
    "datasets/pets.csv": PETS,
    "datasets/pets.toml": """
        title = "Invented pets"
        source = "Made up for this test"
        licence = "No rights reserved"
        [columns]
        weight = { label = "weight", unit = "kg" }
    """,
    "datasets/gradebook.csv": "student,mark\nAda,71\nBo,64\n",
}


def write_course(root, files=SAMPLE):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(dedent(text).lstrip("\n").encode())
    return root


def copy_sources(root, to):
    made = {".sitegen", "site", "site-instructor", "set-aside"}
    return shutil.copytree(root, to, ignore=lambda folder, _: made if folder == str(root) else ())


def files_in(folder):
    found = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
