"""The frame around every page, and the styles, scripts and fonts that the frames name."""

import re
from dataclasses import dataclass
from functools import partial
from urllib.parse import quote

from markupsafe import Markup

from sitegen.course.accent import accent_pair
from sitegen.course.jobs import Audience
from sitegen.course.look import course_styles
from sitegen.course.navigation import Entry, in_sections
from sitegen.course.numbering import LESSON
from sitegen.publish.site.links import root_from
from sitegen.publish.site.pages import SitePage
from sitegen.publish.site.plan import NOT_FOUND_PAGE, Plan
from sitegen.publish.site.record import Outputs
from sitegen.render import assets
from sitegen.render.templates import Templates
from sitegen.render.vega_runtime import vega_notice, vega_runtime
from sitegen.storage.cache import digest

_ICON = "assets/icon.svg"
_COURSE_STYLES = "assets/course.css"
_FONT_FACE = re.compile(r"@font-face\s*\{[^}]*\}")


@dataclass(frozen=True)
class SiteFacts:
    """What a template knows as `site`. Files are named from the top of the site."""

    title: str
    description: str
    url: str
    language: str
    footer: str
    id: str
    logo: str
    icon: str
    first_lesson: str
    first_label: str
    notices: str
    solutions: bool
    # The moment that it shows, if that is still to come.
    ahead: str


def _sidebar_title(entry: Entry) -> Markup:
    return ("" if entry.number else entry.prefix) + Markup(entry.title_html)


class Theme:
    def __init__(
        self, plan: Plan, templates: Templates, overrides: str, audience: Audience, logo: str
    ) -> None:
        self._plan, self._templates = plan, templates
        settings = plan.course.settings
        first = next((entry for entry in plan.entries.values() if entry.number), Entry("", "", ""))
        self.site = SiteFacts(
            title=settings.title,
            description=settings.description,
            url=settings.url,
            language=settings.language,
            footer=settings.footer,
            id=plan.course.id,
            logo=logo,
            icon=logo or _ICON,
            first_lesson=first.name,
            first_label=first.label.replace(LESSON, LESSON.lower()),
            notices=plan.holders["notices"],
            solutions=audience.solutions,
            ahead=plan.course.calendar.ahead,
        )
        self._own_styles = course_styles(plan.course, templates)
        entries = plan.navigation.entries
        self._rows = {
            e.name: (quote(e.name), e.number, _sidebar_title(e), e.draft) for e in entries
        }
        self._always = {"site", *assets.needs("".join(entry.title_html for entry in entries))}
        self.bundles = set(self._always)
        # Names for all that goes into every file, and into every page.
        self.look = digest(repr((self.site, self._own_styles)), overrides)
        self._frame = digest(self.look, repr((entries, plan.holders)))

    def add_page(self, page: SitePage, outputs: Outputs) -> str:
        """Returns a name for the page's contents."""
        contents = digest(page.body, repr(vars(page) | {"body": None}))
        bundles = self._always.union(assets.needs("".join((page.title_html, *page.goals))))
        bundles.update(assets.needs(page.body))
        self.bundles |= bundles
        outputs.add(page.name, self._frame + contents, partial(self._framed, page, bundles))
        return contents

    def software(self) -> list[tuple[str, str]]:
        """The notices that the pages added so far call for."""
        live = [("Vega, which draws the live figures", vega_notice())] * ("vega" in self.bundles)
        return [("Fonts", assets.font_notice()), *live]

    def add_assets(self, outputs: Outputs) -> None:
        """Only those that some page needs."""
        for bundle in sorted(self.bundles):
            for suffix, code in (("css", assets.styles(bundle)), ("js", assets.script(bundle))):
                if code:
                    outputs.put(f"assets/{bundle}.{suffix}", code)
        for name, font in assets.fonts(self.bundles).items():
            outputs.put(f"assets/{name}", font)
        outputs.put("assets/font-notice.txt", assets.font_notice())
        if "vega" in self.bundles:
            outputs.add("assets/vega.js", "", vega_runtime)
        if self._own_styles:
            outputs.put(_COURSE_STYLES, self._own_styles)
        if not self.site.logo:
            outputs.add(_ICON, self.look, self._icon)
        outputs.add(NOT_FOUND_PAGE, self.look, self._not_found)

    def _framed(self, page: SitePage, bundles: set[str]) -> str:
        in_order = sorted(bundles, key=lambda name: (name != "base", name == "site", name))
        styles = [f"assets/{name}.css" for name in in_order if assets.styles(name)]
        previous, following = self._plan.navigation.neighbours(page.name)
        return self._templates.render(
            "site/page.html",
            site=self.site,
            page=page,
            root=root_from(page.name),
            sidebar=self._sidebar(page),
            previous=previous,
            next=following,
            styles=[*styles, _COURSE_STYLES] if self._own_styles else styles,
            scripts=[f"assets/{name}.js" for name in in_order if assets.script(name)],
        )

    def _sidebar(self, page: SitePage) -> Markup:
        navigation = self._plan.navigation
        # Only the pages about one dataset have a parent, and they all come under the list.
        current = self._plan.holders["datasets"] if page.parent else page.name
        near = navigation.entries[slice(*navigation.window(current))]
        return self._templates.render(
            "site/sidebar.html",
            root=root_from(page.name),
            current=quote(current),
            relation="true" if page.parent else "page",
            all_pages=self._plan.generated["contents"].name if navigation.is_long else "",
            sections=[(s, [self._rows[e.name] for e in run]) for s, run in in_sections(near)],
        )

    def _icon(self) -> str:
        accent = self._plan.course.settings.accent
        return self._templates.render("site/icon.svg", colour=accent and accent_pair(accent)[0])

    def _not_found(self) -> str:
        css = _FONT_FACE.sub("", assets.styles("base") + assets.styles("site") + self._own_styles)
        style = assets.inline_styles(css)
        return self._templates.render(
            "site/404.html", site=self.site, style=style, icon=self._icon()
        )
