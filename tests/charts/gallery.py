"""The specs of specs.yaml as lessons."""

import json
from pathlib import Path
from textwrap import indent

import yaml

SPECS = json.loads(json.dumps(yaml.safe_load(Path(__file__).with_name("specs.yaml").read_bytes())))
LIVE = [name for name, entry in SPECS.items() if '"params": [' in json.dumps(entry)]
FRONT = "---\ntitle: T\nfits:\n  life: {data: mammals, x: gestation, y: life_span}\n---\n\n"


def block(caption="", **options):
    typed = yaml.safe_dump(options, sort_keys=False, width=1000, allow_unicode=True)
    return f"/// chart\n{indent(typed, '    ')}{caption}\n///\n\n"


def gallery():
    """The files of one lesson, whose specs are by turns nested and in files."""
    files, lesson = {}, FRONT
    for index, (name, entry) in enumerate(SPECS.items()):
        options = {key: value for key, value in entry.items() if key != "shows"}
        if index % 2:
            files[f"{name}.vl.json"] = json.dumps(entry["spec"], indent=2)
            options["spec"] = f"{name}.vl.json"
        lesson += block(name, id=name, **options)
    return files | {"index.md": lesson}
