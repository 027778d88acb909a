"""The Jinja environment: built-in templates, and a course's overrides of them."""

import json
import marshal
import traceback
from collections.abc import Iterator, MutableMapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    FunctionLoader,
    PrefixLoader,
    StrictUndefined,
    Template,
    TemplateError,
    TemplateNotFound,
    TemplateSyntaxError,
    nodes,
)
from markupsafe import Markup

from sitegen.expressions.sandbox import BoundedSandbox
from sitegen.problems import Place, Problem, SitegenError, closest
from sitegen.storage.cache import digest, installation, user_cache
from sitegen.storage.folders import built_in
from sitegen.storage.text import decode, read_bytes
from sitegen.wording import numbers, words

_SIZE_LIMIT = 2_000_000
_PLAIN = ("builtins", "collections", "jinja2", "markupsafe")
# The parts whose objects lead to files, or to rows that no page shows.
_CLOSED = tuple(f"sitegen.{part}." for part in ("analysis", "data", "render", "stats", "storage"))


@cache
def _is_open(kind: type, to_call: bool) -> bool:
    homes = [base.__module__ for base in kind.__mro__]
    if homes[0].startswith("sitegen."):
        return not to_call and not any(home.startswith(_CLOSED) for home in homes)
    return homes[0].partition(".")[0] in _PLAIN


class _Sandbox(BoundedSandbox):
    """Templates use plain values freely, and read the fields of what a page is made of.

    Anything else, such as a path, an array, a dataset or a fit, has no attributes at all. Built-in
    templates obey the same rule, so a course can copy any of them.
    """

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        kind: type = type(obj)
        return _is_open(kind, callable(value)) and super().is_safe_attribute(obj, attr, value)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja copies these at every render, which is slow from its own ChainMap.
        return {**self.globals, **(d or {})}


class _BuiltInLoader(FileSystemLoader):
    """Compiles each template once per installation. Code is never kept in a course's cache."""

    def load(
        self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None
    ) -> Template:
        source, file, _ = self.get_source(environment, name)
        code = user_cache().remember(
            digest("template", installation(), file, source),
            lambda: marshal.dumps(environment.compile(source, name, file)),
        )
        return Template.from_code(environment, marshal.loads(code), globals or {})


class Templates:
    """An override may `{% extends "built-in/NAME" %}` to replace only some blocks."""

    def __init__(self, overrides: Path | None = None) -> None:
        own = built_in("templates")
        self.overrides = overrides if overrides and overrides.resolve() != own.resolve() else None
        loader = _BuiltInLoader(own)
        self._environment = _Sandbox(
            loader=ChoiceLoader(
                [PrefixLoader({"built-in": loader}), FunctionLoader(self._override), loader]
            ),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._environment.filters.update(
            number=numbers.show, decimals=numbers.fixed, percent=numbers.percent, count=words.count
        )
        self._environment.policies["json.dumps_function"] = _compact_json
        self._template = cache(self._environment.get_template)
        # Each is read once, so that a page which a preview renders late sees no later edit.
        self.override_bytes = cache(self._read_override)

    def render(self, template: str, /, **context: object) -> Markup:
        try:
            return Markup(self._template(template).render(context))
        except TemplateSyntaxError as error:
            place = Place(f"templates/{error.name}", error.lineno)
            raise SitegenError(Problem(f"{error.message}.", place)) from None
        except SitegenError as error:
            raise (error.at(at) if (at := _in_override(error)) else error) from None
        except Exception as error:
            if at := _in_override(error):
                raise SitegenError(Problem(_explained(error, template), at)) from None
            raise

    def idle_blocks(self, name: str) -> Iterator[Problem]:
        """Jinja passes over a block that the template being extended does not have."""
        # Any fault in the template is reported when it is rendered.
        with suppress(TemplateError):
            tree = self._environment.parse(self.override_text(name) or "")
            parent = (extends := tree.find(nodes.Extends)) and extends.template
            if isinstance(parent, nodes.Const) and str(parent.value).startswith("built-in/"):
                known = self._template(parent.value).blocks
                for node in tree.body:
                    if isinstance(node, nodes.Block) and node.name not in known:
                        message = f'there is no block "{node.name}" to replace.'
                        place = Place(f"templates/{name}", node.lineno)
                        yield Problem(message + closest(node.name, known), place, warning=True)

    def override_text(self, name: str) -> str | None:
        content = self.override_bytes(name)
        return None if content is None else decode(content, Place(f"templates/{name}"))

    def _read_override(self, name: str) -> bytes | None:
        """The course's own copy of a file. A link that leads out of the course is refused."""
        if self.overrides is None or not (path := self.overrides / name).is_file():
            return None
        place = Place(f"templates/{name}")
        inside = self.overrides.parent.resolve() / self.overrides.name
        if not path.resolve().is_relative_to(inside):
            raise SitegenError(Problem("this file is outside the templates folder.", place))
        return None if path.name.startswith(".") else read_bytes(path, place, _SIZE_LIMIT)

    def _override(self, name: str) -> tuple[str, str, None] | None:
        text = self.override_text(name)
        return None if text is None else (text, f"templates/{name}", None)


@cache
def built_in_templates() -> Templates:
    return Templates()


def _in_override(error: Exception) -> Place | None:
    """The innermost line of an override that was running. Built-in files have absolute names."""
    frames = reversed(traceback.extract_tb(error.__traceback__))
    return next(
        (Place(f.filename, f.lineno) for f in frames if f.filename.startswith("templates/")), None
    )


def _explained(error: Exception, template: str) -> str:
    advice = (
        f'To change part of the built-in one, start with {{% extends "built-in/{template}" %}}.'
    )
    if isinstance(error, TemplateNotFound):
        return f'there is no template "{error.name}". {advice}'
    if isinstance(error, RecursionError):
        return f"this template extends or includes itself. {advice}"
    return f"this template failed: {str(error).rstrip('.')}."


def _compact_json(value: object, **_: object) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
