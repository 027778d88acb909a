"""`/// video | Title`: nothing is loaded until the reader asks. The body is the transcript."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qs, urlsplit

from markupsafe import Markup

from sitegen.lessons.evaluation.evaluator import Evaluator
from sitegen.lessons.page import Content, Element
from sitegen.lessons.plain_text import plain_text
from sitegen.lessons.rendered import Link
from sitegen.lessons.renderer import Renderer
from sitegen.lessons.syntax.tree import Block
from sitegen.problems import Problem, SitegenError
from sitegen.settings.schema import Options

_YOUTUBE = re.compile(r"(?:youtu\.be/|youtube\.com/(?:embed|shorts|live)/)([\w-]+)")
_VIMEO = re.compile(r"(?:player\.)?vimeo\.com/(?:video/)?(\d+)(?:/(\w+))?")
_FILES = (".mp4", ".m4v", ".webm", ".ogv", ".mov")


class VideoOptions(Options):
    url: str | None = None
    title: str | None = None
    id: str | None = None


@dataclass(frozen=True)
class Video(Element):
    id: str | None
    title: Content
    transcript: Content
    link: Link | None
    host: str = ""
    is_file: bool = False
    # The page that plays it in a frame, for the hosts that have one.
    player: str = ""

    def render(self, page: Renderer) -> Markup:
        if self.link is None and page.hides(not page.drafts):
            return Markup()
        title = page.html(self.title)
        return page.template(
            "blocks/video.html",
            id=page.named(self.id, title),
            title=title,
            name=plain_text(title),
            transcript=page.html(self.transcript),
            address=page.link("address", self.link) if self.link else "",
            url=self.link.address if self.link else "",
            host=self.host,
            is_file=self.is_file,
            player=self.player,
        )


def evaluate(block: Block, lesson: Evaluator) -> Video:
    options = lesson.options(block, VideoOptions)
    if not (name := block.argument or options.title):
        raise SitegenError('a video needs a title, as in "/// video | What a residual is".')
    if options.id:
        lesson.claim_id(options.id, block.line)
    title, transcript = lesson.inline(name, block.line), lesson.content(block.children)
    if not options.url:
        return Video(options.id, title, transcript, None)
    host, is_file, player = _understand(options.url)
    place = lesson.typed(block).place_of("url")
    if not transcript:
        lesson.problems.warn("this video has no transcript. Write one inside the block.", place)
    link = Link(options.url, place.line or block.line, embedded=not host)
    return Video(options.id, title, transcript, link, host, is_file, player)


def _understand(address: str) -> tuple[str, bool, str]:
    """Its host, whether it is a video file, and the address of its player if that is known."""
    message = '"url" should start with https://, or name a video file such as clip.mp4.'
    wrong = SitegenError(Problem(message, option=("url",)))
    try:
        url = urlsplit(address)
    except ValueError:
        raise wrong from None
    host, is_file = re.sub(r"^(www|m)\.", "", url.hostname or ""), url.path.lower().endswith(_FILES)
    if not (url.scheme in ("http", "https") and host) and (url.scheme or host or not is_file):
        raise wrong
    query = {name: values[0] for name, values in parse_qs(url.query).items()}
    if (host, url.path) == ("youtube.com", "/watch"):
        url = url._replace(path=f"/embed/{query.get('v', '')}")
    if found := _YOUTUBE.match(host + url.path):
        start = _seconds(query.get("t") or query.get("start", ""))
        player = f"https://www.youtube-nocookie.com/embed/{found[1]}?autoplay=1&start={start}"
    elif found := _VIMEO.match(host + url.path):
        secret = re.sub(r"\W", "", found[2] or query.get("h", ""))
        player = f"https://player.vimeo.com/video/{found[1]}?autoplay=1&dnt=1"
        player += f"&h={secret}" if secret else ""
    else:
        player = ""
    return host, is_file, player


def _seconds(time: str) -> int:
    """From "90" or "1m30s"."""
    units = {"h": 3600, "m": 60, "s": 1, "": 1}
    return sum(int(amount) * units[unit] for amount, unit in re.findall(r"(\d{1,6})([hms]?)", time))
