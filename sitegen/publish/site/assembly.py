"""Rendered lessons and datasets become the whole set of a site's files."""

from functools import partial

from sitegen.course.inputs import Inputs
from sitegen.course.jobs import Audience
from sitegen.course.look import warn_of_idle_overrides
from sitegen.course.rendering import RenderedCourse, as_forewarning
from sitegen.lessons.rendered import RenderedPage
from sitegen.problems import Place, Problems, SitegenError
from sitegen.publish.handout.page import handout_page
from sitegen.publish.site.links import SiteLinks
from sitegen.publish.site.pages import SitePage, SitePages
from sitegen.publish.site.plan import Plan, download_name
from sitegen.publish.site.record import Outputs
from sitegen.publish.site.search import names_alike, passages
from sitegen.publish.site.theme import Theme

_IMAGES = (".svg", ".png", ".jpg", ".jpeg", ".webp", ".gif")


class Assembly:
    def __init__(
        self, inputs: Inputs, rendered: RenderedCourse, audience: Audience, problems: Problems
    ) -> None:
        self._inputs, self._problems, self._course = inputs, problems, inputs.course
        overrides = inputs.all_overrides
        self._templates = inputs.course.templates(overrides)
        self._plan = Plan(inputs.course, inputs.pages, rendered, problems)
        self._links = SiteLinks(self._plan, inputs)
        self._pages = SitePages(self._plan, self._links, self._templates, problems)
        self._theme = Theme(self._plan, self._templates, overrides, audience, self._logo())
        self._solutions = audience.solutions
        self._listed: list[str] = []
        warn_of_idle_overrides(self._templates, inputs.overrides, problems)

    def add_all(self, outputs: Outputs) -> int:
        """Returns the number of pages, not counting reports."""
        plan, pages = self._plan, self._pages
        authored = [(page, pages.authored(page)) for page in plan.pages.values()]
        if self._problems.failed:
            # Every link has now been checked, and nothing more will be wanted.
            return 0
        self._check_later_links()
        for source, page in authored:
            contents = self._add(page, outputs)
            if page.handout:
                self._add_handout(page.handout, source, contents, outputs)
        for page in (*pages.generated(), *map(pages.dataset, plan.datasets)):
            self._add(page, outputs)
        count = len(self._listed) + 1
        for page in pages.reports():
            self._add(page, outputs)
        self._add(pages.notices(self._theme.software()), outputs)
        self._theme.add_assets(outputs)
        self._add_indexes(outputs)
        self._add_copies(outputs)
        self._name_unused_documents()
        return count

    def _check_later_links(self) -> None:
        """Those in and to unreleased pages, which no one may be watching on the day."""
        if (plan := self._plan.eventual) is not self._plan:
            links, problems = SiteLinks(plan, self._inputs), Problems()
            pages = SitePages(plan, links, self._templates, problems)
            for page in plan.pages.values():
                pages.authored(page)
            self._problems.found += map(as_forewarning, problems.found)
            self._links.linked |= links.linked

    def _add(self, page: SitePage, outputs: Outputs) -> str:
        self._listed.append(page.name)
        return self._theme.add_page(page, outputs)

    def _add_handout(self, name: str, page: RenderedPage, contents: str, outputs: Outputs) -> None:
        references = self._pages.references
        # A glossary brings in the images of other pages' definitions.
        terms = self._plan.terms if "glossary" in page.placeholders else ()
        shown = (page, *(term.page for term in terms))
        embedded = (references.destination(p, x) for p in shown for x in p.links if x.embedded)
        files = [self._inputs.seen.get(f"file:{found.path}") for found in embedded if found]
        # A handout says things of its data, such as the source, that the lesson's page does not.
        files += (self._inputs.seen.get(f"dataset:{name}") for name in page.datasets)
        parts = (self._plan, self._templates, page, self._links)
        make = partial(handout_page, *parts, solutions=self._solutions)
        outputs.add(name, f"{self._theme.look} {contents} {files}", make)

    def _add_indexes(self, outputs: Outputs) -> None:
        render, found = self._templates.render, list(passages(self._plan, self._pages.words))
        index = render("site/search-index.txt", passages=found, names=names_alike(self._plan))
        outputs.put("assets/search-index.js", index)
        if url := self._course.settings.url:
            outputs.put("sitemap.xml", render("site/sitemap.xml", url=url, names=self._listed))

    def _add_copies(self, outputs: Outputs) -> None:
        for sheet in self._plan.datasets:
            if sheet.download:
                read = self._inputs.fingerprint(f"dataset:{sheet.name}")
                outputs.add(download_name(sheet), read, partial(self._download, sheet.name))
        for name, copy in self._links.copied.items():
            outputs.put(name, copy)

    def _download(self, name: str) -> bytes:
        from sitegen.publish.site.download import download_csv

        return download_csv(self._inputs.datasets.load(name))

    def _name_unused_documents(self) -> None:
        inputs, course = self._inputs, self._course
        for path in sorted({*inputs.documents} - {*inputs.pages} - self._links.linked):
            self._problems.warn(
                "this is left out, since only Markdown becomes a page. Rewrite it as a lesson "
                'whose name ends in ".md", or link to it from one to offer it as a download.',
                Place(course.shown(course.content / path)),
            )

    def _logo(self) -> str:
        if logo := self._course.settings.logo.replace("\\", "/").removeprefix("./"):
            with self._problems.catching(self._course.place_of("logo")):
                if not logo.lower().endswith(_IMAGES):
                    raise SitegenError(f'"logo" should name an image: {", ".join(_IMAGES)}.')
                return self._links.file(logo)
        return ""
