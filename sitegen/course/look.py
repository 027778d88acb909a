"""A course's own additions to the theme: its accent, its CSS and its template overrides."""

import posixpath
import re
from collections.abc import Collection
from functools import partial
from urllib.parse import unquote

from sitegen.course.accent import accent_pair
from sitegen.course.course import Course
from sitegen.problems import Place, Problem, Problems, SitegenError, closest
from sitegen.render.colour_pairs import with_fallbacks
from sitegen.render.media import data_url
from sitegen.render.templates import Templates
from sitegen.storage.folders import built_in

OWN_STYLES = "styles/course/"
# Comments and strings are matched too, so that a url() inside one is passed over.
_URL = re.compile(
    r"""/\*.*?\*/|"[^"\n]*"|'[^'\n]*'|\burl\(\s*(?P<url>"[^"\n]*"|'[^'\n]*'|[^"'()\s]*)\s*\)""",
    re.DOTALL | re.IGNORECASE,
)
# A relative address: its path, and then any query and fragment.
_RELATIVE = re.compile(r"(?![a-z][a-z0-9+.-]*:|/)([^?#]+)[^#]*(#[\w-]*)?", re.IGNORECASE)


def course_styles(course: Course, templates: Templates) -> str:
    """CSS to follow all the built-in styles. It holds its files, so a handout can carry it."""
    sheets: list[str] = []
    if course.settings.accent:
        light, dark = accent_pair(course.settings.accent)
        sheets.append(templates.render("site/accent.css", light=light, dark=dark))
    for name, css in _own_sheets(templates).items():
        sheets.append(_URL.sub(partial(_embedded, templates, name), css))
    return with_fallbacks("\n".join(sheets))


def warn_of_idle_overrides(
    templates: Templates, names: Collection[str], problems: Problems
) -> None:
    """A misnamed file or block would otherwise do nothing, in silence."""
    if templates.overrides is None:
        return
    own, sheets = built_in("templates"), _own_sheets(templates)
    named = (_file_named(found) for css in sheets.values() for found in _URL.finditer(css))
    in_styles = {*sheets, *(file[0] for file in named if file)}
    pages = {name: templates.override_text(name) or "" for name in names if name.endswith(".html")}
    for name in (name for name in names if name not in in_styles):
        place = Place(f"templates/{name}")
        if name.startswith(("styles/", "scripts/")):
            if not (own / name).is_file() or templates.override_text(name) != _text_of(name):
                message = f"this file is not used. Put your own CSS in templates/{OWN_STYLES}."
                problems.warn(message, place)
        elif not (own / name).is_file() and not any(name in text for text in pages.values()):
            known = (path.relative_to(own).as_posix() for path in own.rglob("*.html"))
            message = "this file is not used, since no built-in template has its name."
            problems.warn(message + closest(name, known), place)
        elif name in pages:
            problems.found += templates.idle_blocks(name)


def _own_sheets(templates: Templates) -> dict[str, str]:
    files = (templates.overrides / OWN_STYLES).glob("[!.]*.css") if templates.overrides else ()
    names = sorted(OWN_STYLES + file.name for file in files)
    return {name: templates.override_text(name) or "" for name in names}


def _file_named(found: re.Match[str]) -> tuple[str, str] | None:
    """The name below templates/ that a url() leads to, and its fragment."""
    address = _RELATIVE.match((found["url"] or "").strip("\"'"))
    return address and (posixpath.normpath(OWN_STYLES + unquote(address[1])), address[2] or "")


def _embedded(templates: Templates, sheet: str, found: re.Match[str]) -> str:
    if (file := _file_named(found)) is None:
        return found[0]
    name, fragment = file
    if (content := templates.override_bytes(name)) is None:
        line = found.string.count("\n", 0, found.start()) + 1
        message = f"{found[0]} names no file in templates/. Put the file beside this style sheet."
        raise SitegenError(Problem(message, Place(f"templates/{sheet}", line)))
    return f"url({data_url(name, content)}{fragment})"


def _text_of(name: str) -> str:
    return (built_in("templates") / name).read_text(encoding="utf-8")
