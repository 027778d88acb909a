"""The `sitegen report` command that reproduces a fit."""

import json
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.options import OF_METHOD, FitOptions, Form
from sitegen.wording.commands import shell_word


@dataclass(frozen=True)
class Source:
    """The file as a command would name it, how it was read, and the title that was asked for."""

    file: str
    reading: Mapping[str, object] = field(default_factory=dict)
    # The file is named alone, so the command works only in its folder.
    is_elsewhere: bool = False
    title: str | None = None


def command(source: Source, model: DataModel, /, **changes: object) -> str:
    """x and y are always named, so that the command does not lean on a [report] table."""
    sample = model.sample
    options = {name: getattr(model.options, name) for name in FitOptions.model_fields}
    options["x"], options["y"] = [v.name for v in sample.x_variables], sample.y_variable.name
    options["label"] = sample.label_variable.name if sample.label_variable else model.options.label
    if "model" in changes or model.options.model:
        options |= dict.fromkeys({"x", "y", *Form.model_fields} - {*OF_METHOD}) | {
            "model": model.model
        }
    file = f"./{source.file}" if source.file.startswith("-") else source.file
    options |= {**source.reading, "title": source.title, **changes}
    return f"sitegen report {shell_word(file)} {flags(options)}"


def flags(options: Mapping[str, object]) -> str:
    return " ".join(
        shell_word(word) for name, value in options.items() for word in _words(name, value)
    )


def _words(name: str, value: object) -> Iterator[str]:
    default = FitOptions.model_fields[name].default if name in FitOptions.model_fields else None
    if value is None or value == default:
        return
    if name == "intercept":
        yield "--no-intercept"
        return
    if name == "missing" and not value:
        value = ""
    for item in value if isinstance(value, list | tuple) and name != "line" else [value]:
        yield "--" + name.replace("_", "-")
        yield _text(item)


def _text(value: object) -> str:
    if isinstance(value, Mapping):
        value = [f"{name}={each}" for name, each in value.items()]
    if isinstance(value, list | tuple):
        return ",".join(
            json.dumps(each, ensure_ascii=False) if "," in each else each for each in value
        )
    return f"{value:.15g}" if isinstance(value, float) and math.isfinite(value) else str(value)
