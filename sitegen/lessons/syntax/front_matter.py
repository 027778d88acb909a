"""The options between the two `---` lines that start a lesson."""

import re
from dataclasses import replace

from sitegen.analysis.options import FitSpec
from sitegen.lessons.withholding.options import Moment, WithholdingOptions
from sitegen.problems import Place, Problems, SitegenError
from sitegen.settings.schema import OneOrMore, validate
from sitegen.settings.typed import Typed
from sitegen.settings.yaml_options import read_yaml

_FENCE = re.compile(r"-{3,}\s*")
_END = re.compile(r"(-{3,}|\.\.\.)\s*")

_EVERYDAY = {"author", "date", "label"}


class FrontMatter(WithholdingOptions):
    title: str | None = None
    description: str = ""
    label: str = ""
    author: OneOrMore[str] = ()
    date: str = ""
    goals: OneOrMore[str] = ()
    fits: dict[str, FitSpec] = {}  # noqa: RUF012
    values: dict[str, str] = {}  # noqa: RUF012
    expect: OneOrMore[str] = ()
    release: Moment | None = None
    draft: bool = False
    numbered: bool = True


def split_front_matter(lines: list[str], file: str, problems: Problems) -> tuple[Typed | None, int]:
    """The options, or None if they are unreadable; and the index of the body's first line."""
    start = next((index for index, line in enumerate(lines) if line.strip()), 0)
    place = Place(file, start + 1)
    if not _FENCE.fullmatch(lines[start].lstrip()):
        if _opens_with_options(lines[start : start + 2]):
            problems.add('front matter goes between two lines of "---".', place)
            blank = (index for index in range(start, len(lines)) if not lines[index].strip())
            return None, next(blank, len(lines))
        return Typed(place), 0
    end = next((i for i in range(start + 1, len(lines)) if _END.fullmatch(lines[i])), None)
    if end is None:
        problems.add('the front matter is never closed. End it with a line of "---".', place)
        return None, len(lines)
    with problems.catching():
        return read_yaml("\n".join(lines[start + 1 : end]), place), end + 1
    return None, end + 1


def set_aside_computed_fits(typed: Typed) -> tuple[Typed, dict[str, dict[str, object]]]:
    fits = typed.values.get("fits")
    if not isinstance(fits, dict):
        return typed, {}
    computed = {
        name: fit for name, fit in fits.items() if isinstance(fit, dict) and "{{" in repr(fit)
    }
    plain = {name: fit for name, fit in fits.items() if name not in computed}
    return replace(typed, values={**typed.values, "fits": plain}), computed


def check_front_matter(typed: Typed, problems: Problems) -> tuple[FrontMatter, set[str] | None]:
    """All that is sound, and the names of the fits and values that are not (None: cannot tell)."""
    values, broken, known = dict(typed.values), set[str](), True
    while True:
        try:
            with typed.locating():
                return validate(FrontMatter, values), broken if known else None
        except SitegenError as error:
            problems.found.extend(replace(problem, option=()) for problem in error.problems)
            for key, *inner in (problem.option for problem in error.problems):
                group = values.get(str(key))
                if inner and isinstance(group, dict) and key in ("fits", "values"):
                    values[str(key)] = {n: item for n, item in group.items() if n != inner[0]}
                    broken.add(str(inner[0]))
                else:
                    # A misspelt "fits" loses names that the rest of the lesson relies on.
                    known = known and not (key in ("fits", "values") or isinstance(group, dict))
                    values.pop(str(key), None)


def _opens_with_options(lines: list[str]) -> bool:
    """Front matter whose opening line is missing or mistyped would be published as text."""
    if not any(char.isalnum() for char in lines[0]):
        lines = lines[1:]
    name = re.match(r"([a-z_]+)\s*[:=]", lines[0]) if lines else None
    # A page may well open with a line of text such as "date: Monday".
    return name is not None and name[1] in FrontMatter.model_fields.keys() - _EVERYDAY
