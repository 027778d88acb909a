"""Time a drag frame at 1,000 points, and how soon each kind of figure is alive once touched.

python benchmarks/live_figures.py
"""

import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
from markupsafe import Markup
from playwright.sync_api import sync_playwright

from sitegen.analysis.options import FitSpec
from sitegen.analysis.sources import make_fit
from sitegen.figures.catalogue import draw_figure, prepare_figure
from sitegen.figures.figure import FigureContext
from sitegen.render.standalone import standalone_page
from sitegen.render.templates import built_in_templates
from sitegen.settings.schema import validate
from sitegen.storage.cache import Cache

POINTS, FRAMES, LOADS = 1000, 120, 3
FRAME_TARGET, ALIVE_TARGET = 16, 300
KINDS = (
    *("identify", "explore", "drag", "own-line", "remove-points", "slice", "audit", "lineup"),
    *("luck", "restrict", "resample", "explorer", "likelihood", "permutation", "bootstrap"),
)

# From the touch, on a page that has not yet run Vega, until the live chart has been painted.
WATCH_WAKING = """() => {
    const root = document.querySelector(".live");
    window.waking = new Promise(done => addEventListener("pointerover", ({ timeStamp }) => {
        new MutationObserver(() => requestAnimationFrame(() => setTimeout(() => {
            done(performance.now() - timeStamp);
        }))).observe(root, { attributeFilter: ["data-alive"] });
    }, { capture: true, once: true }));
}"""

# Pointer events come at the start of a frame, and a message posted then is read after its script,
# layout and paint.
WATCH_FRAMES = """() => {
    window.frameTimes = [];
    addEventListener("pointermove", () => {
        const [start, channel] = [performance.now(), new MessageChannel()];
        channel.port1.onmessage = () => frameTimes.push(performance.now() - start);
        requestAnimationFrame(() => channel.port2.postMessage(0));
    }, { capture: true });
}"""

FIRST_POINT = """() => {
    const { plots, stages } = sitegen.live.wake(document.querySelector(".live"));
    const [{ frame, spots }] = plots;
    const box = stages[0].getBoundingClientRect(), scale = box.width / frame.outerWidth;
    return [
        box.left + scale * (frame.left + spots.across[0]),
        box.top + scale * (frame.top + spots.down[0]),
    ];
}"""


def fit_for(kind: str) -> dict[str, object]:
    if kind != "likelihood":
        return {"simulate": {"shape": "football", "n": POINTS}}
    x, luck = np.random.RandomState(1).logistic(size=(2, POINTS))
    return {"points": {"x": x.tolist(), "y": (1 * (x > luck)).tolist()}, "family": "logistic"}


def write_page(kind: str, folder: Path) -> str:
    spec = validate(FitSpec, fit_for(kind))
    model, templates = make_fit("cloud", spec, None, None), built_in_templates()
    request = prepare_figure(kind, {"n": POINTS} if kind == "luck" else {"fit": "cloud"})
    figure = draw_figure(request, FigureContext(lambda _: model, None, templates, Cache(), "f"))
    body = Markup('<main class="sheet">{}</main>').format(figure.html)
    path = folder / f"{kind}.html"
    path.write_text(standalone_page(templates, title=kind, body=body), encoding="utf-8")
    return path.as_uri()


def processor_clock(page) -> Callable[[], float]:
    """Milliseconds of work on the page's main thread, which a busy machine hardly changes."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def worked() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * next(one["value"] for one in metrics if one["name"] == "TaskDuration")

    start = worked()
    return lambda: worked() - start


def time_to_alive(browser, url: str) -> tuple[float, float]:
    with browser.new_context(has_touch=True) as context:
        page = context.new_page()
        page.goto(url)
        page.evaluate(WATCH_WAKING)
        box = page.locator(".chart").first.bounding_box()
        worked = processor_clock(page)
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        return page.evaluate("waking"), worked()


def drag_frames(browser, url: str) -> tuple[list[float], float]:
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(url)
        x, y = page.evaluate(FIRST_POINT)
        page.wait_for_selector("[data-alive]")
        slope = page.locator('[data-show="slope"]').text_content()
        page.mouse.move(x, y)
        page.mouse.down()
        page.evaluate(WATCH_FRAMES)
        worked = processor_clock(page)
        for step in range(1, FRAMES + 1):
            page.mouse.move(x + 3 * step, y - step)
        work = worked() / FRAMES
        if page.locator('[data-show="slope"]').text_content() == slope:
            raise RuntimeError("the drag moved no point")
        return page.evaluate("frameTimes"), work


def main() -> int:
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        urls = {kind: write_page(kind, Path(folder)) for kind in KINDS}
        path = next(filter(None, map(shutil.which, names)), None)
        browser = playwright.chromium.launch(executable_path=path)
        frames, work = drag_frames(browser, urls["drag"])
        alive = {
            kind: statistics.median_low(time_to_alive(browser, url) for _ in range(LOADS))
            for kind, url in urls.items()
        }
    usual, slow = statistics.median(frames), statistics.quantiles(frames, n=20)[-1]
    print(f"Drag frame at {POINTS:,} points (target {FRAME_TARGET} ms)")
    print(f"  median {usual:.1f} ms, 95th percentile {slow:.1f} ms, processor {work:.1f} ms")
    print(f"Touch to alive, median of {LOADS} fresh pages (target {ALIVE_TARGET} ms)")
    for kind, (time, work) in alive.items():
        print(f"  {kind:14}{time:5.0f} ms, processor {work:3.0f} ms")
    return int(usual >= FRAME_TARGET or max(alive.values())[0] >= ALIVE_TARGET)


if __name__ == "__main__":
    sys.exit(main())
