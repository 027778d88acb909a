"""The `sitegen report` command that reproduces a fit."""

import json
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.options import OF_METHOD, FitOptions, Form
from sitegen.formulas.syntax import single_quoted
from sitegen.wording.commands import option_words, path_word, shell_words, with_codes

_FORMULAS = ("model", "where", "weights")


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
    options |= {**source.reading, "title": source.title, **changes}
    return shell_words(["sitegen", "report", path_word(source.file), *_all_words(options)])


def flags(options: Mapping[str, object]) -> str:
    return shell_words(_all_words(options))


def _all_words(options: Mapping[str, object]) -> list[str]:
    return [word for name, value in options.items() for word in _words(name, value)]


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
        text = _text(item)
        if name in _FORMULAS and with_codes(text) != text:
            text = single_quoted(text)
        yield from option_words("--" + name.replace("_", "-"), text)


def _text(value: object) -> str:
    if isinstance(value, Mapping):
        value = [f"{name}={each}" for name, each in value.items()]
    if isinstance(value, list | tuple):
        return ",".join(
            json.dumps(each, ensure_ascii=False) if "," in each else each for each in value
        )
    return f"{value:.15g}" if isinstance(value, float) and math.isfinite(value) else str(value)
