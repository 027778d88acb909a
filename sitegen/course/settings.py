"""What course.toml may say."""

import re
from typing import Literal
from urllib.parse import quote, unquote

from pydantic import ValidationInfo, field_validator

from sitegen.problems import closest
from sitegen.settings.schema import OneOrMore, Options

_FORMS = {
    "title": (r"(?s).*\S.*", "some text"),
    "url": (r"https?://[^\s/?#]+(/[^?#]*)?", 'an address such as "https://example.edu/stat101/"'),
    "accent": (r"#([0-9a-fA-F]{3}){1,2}", 'a colour such as "#1b5a8f"'),
    "language": (r"[a-zA-Z]{2,3}(-[a-zA-Z0-9]{1,8})*", 'a language tag such as "en" or "pt-BR"'),
}


class CourseSettings(Options):
    title: str
    description: str = ""
    pages: OneOrMore[str] = ()
    url: str = ""
    logo: str = ""
    accent: str = ""
    language: str = "en"
    footer: str = ""
    id: str = ""
    seed: int = 0
    withhold: bool = False
    handouts: bool = True
    sd: Literal["population", "sample"] = "population"
    timezone: str = ""
    macros: dict[str, str] = {}  # noqa: RUF012

    @field_validator(*_FORMS)
    @classmethod
    def _well_formed(cls, value: str, info: ValidationInfo) -> str:
        pattern, form = _FORMS[str(info.field_name)]
        if not re.fullmatch(pattern, value):
            raise ValueError(f'"{info.field_name}" should be {form}, not "{value[:60]}".')
        return value

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, typed: str) -> str:
        from zoneinfo import available_timezones

        zones = {zone.lower(): zone for zone in sorted(available_timezones())}
        if zone := zones.get(name := typed.strip().lower().replace(" ", "_")):
            return zone
        cities = [zone for key, zone in zones.items() if key.endswith(f"/{name}")]
        raise ValueError(
            f'"timezone" should name a place, such as "Europe/London" or "America/New_York", '
            f'not "{typed[:60]}".'
            + closest(cities[0] if cities else typed, cities or zones.values())
        )

    @field_validator("url")
    @classmethod
    def _as_folder(cls, url: str) -> str:
        return quote(unquote(url), safe=":/~@").removesuffix("/index.html").rstrip("/") + "/"
