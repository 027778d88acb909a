"""What a build read and made, kept so that the next one can skip what has not changed."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from sitegen.course.course import Course
from sitegen.course.jobs import Audience
from sitegen.problems import SitegenError
from sitegen.storage.cache import digest, installation
from sitegen.storage.manifest import fingerprint
from sitegen.storage.output_folder import Promised, fingerprint_of
from sitegen.wording.notation import current, written_in

Recipes = dict[str, tuple[str, str]]
"""For each output, a name for all that went into it, and the fingerprint of what came out."""


@dataclass(frozen=True)
class Summary:
    pages: int
    reports: int
    drafts_left_out: int
    warnings: tuple[str, ...]
    unreleased: int
    # A sentence on what comes out next, or "".
    coming_next: str


@dataclass(frozen=True)
class Record:
    inputs: dict[str, str]
    outputs: Recipes
    summary: Summary

    @property
    def fingerprints(self) -> dict[str, str]:
        return {name: made for name, (_, made) in self.outputs.items()}

    @classmethod
    def recall(cls, course: Course, audience: Audience) -> Record | None:
        if (stored := course.cache.get(_key(course, audience))) is None:
            return None
        inputs, outputs, summary = json.loads(stored)
        return cls(inputs, outputs, Summary(**summary | {"warnings": tuple(summary["warnings"])}))

    def keep(self, course: Course, audience: Audience) -> str:
        key = _key(course, audience)
        course.cache.put(key, json.dumps([self.inputs, self.outputs, vars(self.summary)]).encode())
        return key


def _key(course: Course, audience: Audience) -> str:
    return digest("site", installation(), repr(audience), course.calendar.ahead)


class Outputs:
    """The files of a site. One whose ingredients are as before is promised, and not made."""

    def __init__(self, earlier: Mapping[str, tuple[str, str]]) -> None:
        self._earlier = earlier
        self.files: dict[str, bytes | Promised] = {}
        self.recipes: Recipes = {}

    def add(self, name: str, ingredients: str, make: Callable[[], str | bytes]) -> None:
        notation = current()

        def content() -> bytes:
            # A preview may ask for it later, from another thread.
            with written_in(notation):
                made = make()
            return made.encode() if isinstance(made, str) else made

        recipe = digest(ingredients)
        was, made = self._earlier.get(name, ("", ""))
        if was == recipe:
            self._put(name, Promised(made, content), recipe, made)
        else:
            data = content()
            self._put(name, data, recipe, fingerprint(data))

    def put(self, name: str, content: str | bytes | Promised) -> None:
        file = content.encode() if isinstance(content, str) else content
        self._put(name, file, "", fingerprint_of(file))

    def _put(self, name: str, file: bytes | Promised, recipe: str, made: str) -> None:
        if name in self.files:
            raise SitegenError(
                f'two files would be published as "{name}". Rename the one in content/.'
            )
        self.files[name], self.recipes[name] = file, (recipe, made)
