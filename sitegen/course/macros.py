"""The [macros] table of course.toml, checked once so that a mistake is told where it is."""

import re
from collections.abc import Mapping

from sitegen.course.settings import CourseSettings
from sitegen.problems import Problems, SitegenError
from sitegen.render.macros import Macros, arguments_of, expanded, has_paired_braces
from sitegen.render.maths import unknown_command
from sitegen.settings.typed import Typed

# What TOML makes of \beta, \frac, \text, \rho, \epsilon and \nu between double quotes.
_ESCAPED = re.compile(r"[\b\f\t\r\x1b](?=[a-z])|\n(?=(?:u|e|eq|ot|abla)\b)")


def checked_macros(given: Mapping[str, str], typed: Typed) -> Macros:
    macros, problems = {name.removeprefix("\\"): body for name, body in given.items()}, Problems()
    for check in (_check_form, _check_meaning):
        for key in given:
            with problems.catching(typed.place_of("macros", key)):
                check(key.removeprefix("\\"), macros)
        problems.raise_any()
    return macros


def _check_form(name: str, macros: Macros) -> None:
    if not re.fullmatch("[a-zA-Z]+", name):
        raise SitegenError(f'"{name}" cannot name a macro: use only the letters a to z and A to Z.')
    if name in CourseSettings.model_fields and "\\" not in macros[name]:
        raise SitegenError(f'"{name}" is below [macros], so it is not a setting. Move it above.')
    if _ESCAPED.search(macros[name]):
        raise SitegenError(
            f'the macro "{name}" has lost a backslash to its double quotes. '
            r"Use single quotes, as in b = '\beta'."
        )
    if not has_paired_braces(macros[name]):
        raise SitegenError(f'the braces in the macro "{name}" do not pair up.')


def _check_meaning(name: str, macros: Macros) -> None:
    # One macro may end in another, and leave it to take the arguments that follow.
    latex = expanded(rf"\{name}" + "{x}" * (arguments_of(macros[name]) + 9), macros)
    if cause := unknown_command(latex):
        raise SitegenError(f'in the macro "{name}": {cause}')
