"""Where a link leads on the site: to a page, or to a file that is then copied."""

import posixpath
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from markupsafe import escape

from sitegen.course.inputs import UNREADABLE, Inputs
from sitegen.course.navigation import page_name
from sitegen.course.sources import linked_file
from sitegen.lessons.references import Destination
from sitegen.problems import SitegenError, closest
from sitegen.publish.site.plan import HOME_PAGE, Plan, dataset_name, download_name, report_name
from sitegen.storage.output_folder import Promised


def root_from(name: str) -> str:
    """The way from a page back to the top of the site."""
    return "../" * name.count("/")


def relative_url(name: str, start: str) -> str:
    folder = posixpath.dirname(start)
    inside = folder and name.startswith(f"{folder}/")
    return quote(name[len(folder) + 1 :] if inside else root_from(start) + name)


def _promise_of(path: Path, fingerprint: str, shown: str) -> Promised:
    def read() -> bytes:
        try:
            return path.read_bytes()
        except OSError as error:
            raise SitegenError(f'cannot read "{shown}": {error.strerror}.') from None

    if fingerprint == UNREADABLE:
        read()
    return Promised(fingerprint, read)


@dataclass(frozen=True)
class _Generated:
    title: str
    anchors: Collection[str] = ()


class SiteLinks:
    def __init__(self, plan: Plan, inputs: Inputs) -> None:
        self._plan, self._inputs = plan, inputs
        self.copied: dict[str, Promised] = {}
        # Also those that only a withheld solution links to.
        self.linked: set[str] = set()
        self._downloads = {
            name: download_name(sheet)
            for sheet in plan.datasets
            if sheet.download
            for table in inputs.datasets.tables[sheet.name]
            for name in (download_name(sheet), f"datasets/{table.name}")
        }
        self._generated = {HOME_PAGE: _Generated(plan.course.settings.title)}
        for kind, entry in plan.generated.items():
            anchors = plan.term_anchors() if kind == "glossary" else ()
            self._generated[entry.name] = _Generated(entry.title, anchors)
        for sheet in plan.datasets:
            self._generated[dataset_name(sheet)] = _Generated(sheet.title)
            if sheet.report:
                ids = [heading_id for _, heading_id, _ in sheet.report.headings]
                self._generated[report_name(sheet)] = _Generated(sheet.report.title, ids)

    def address(self, start: str, destination: Destination) -> str:
        """The URL from the page named `start`."""
        name = self.name_of(destination)
        if name == start and destination.fragment and not destination.query:
            return destination.hash
        return relative_url(name, start) + destination.ending

    def label(self, destination: Destination) -> str:
        generated = self._generated.get(self.name_of(destination))
        return escape(generated.title) if generated else ""

    def name_of(self, destination: Destination, *, copy: bool = True) -> str:
        """The name in the site of what a link leads to. A withheld link is only checked."""
        path = destination.path
        if destination.page:
            return page_name(path)
        # A dataset is one folder up from content/, and authors link to it either way.
        if (name := path.removeprefix("../")) in self._downloads:
            return self._downloads[name]
        return self._page_for(path, destination.fragment) or self.file(path, copy=copy)

    def file(self, path: str, *, copy: bool = True) -> str:
        source = linked_file(self._plan.course, path)
        promise = _promise_of(source, self._inputs.fingerprint(f"file:{path}"), path)
        self.linked.add(path)
        if copy:
            self.copied[path] = promise
        return path

    def _page_for(self, path: str, fragment: str) -> str | None:
        rendered = self._plan.rendered
        stem, suffix = posixpath.splitext(path)
        if suffix not in (".md", ".html"):
            # A folder stands for its index, and a page may be named without its suffix.
            index = posixpath.normpath(f"{path}/index")
            stem = index if path == "." or f"{index}.md" in rendered.pages else path
        source, name = f"{stem}.md", f"{stem}.html"
        if source in rendered.unreadable:
            return name
        if source in rendered.drafts_left_out:
            raise SitegenError(
                f'"{source}" is a draft, so this link would lead nowhere. '
                "Remove the link until the draft is published."
            )
        page = rendered.pages.get(source) or self._generated.get(name)
        if page and fragment and fragment not in page.anchors:
            message = f'{path} has nothing with the id "{fragment}".'
            raise SitegenError(message + closest(fragment, page.anchors))
        if page is None and suffix == ".md" and not path.startswith("../"):
            known = [*rendered.pages, *(f"{name[:-5]}.md" for name in self._generated)]
            raise SitegenError(f'there is no page "{path}".' + closest(path, known))
        return name if page else None
