"""One student's own draw of a lesson, redrawn until what the lesson claims of it is true."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from sitegen.problems import Problems, SitegenError

if TYPE_CHECKING:
    from sitegen.data.dataset import Dataset
    from sitegen.lessons.page import Page
    from sitegen.lessons.parse import Lesson

MOST_VARIANTS = 2_000
MOST_DRAWS = 100


def varying_fits(lesson: Lesson) -> list[str]:
    """A fit that holds {{ values }} is still as it was typed, so its `vary` is read alone."""
    from sitegen.analysis.options import FitSpec
    from sitegen.settings.schema import validate

    fits = dict(lesson.front.fits)
    for name, typed in lesson.computed_fits.items():
        if "vary" in typed:
            with suppress(SitegenError):
                fits[name] = validate(
                    FitSpec, {"simulate": {"shape": "line"}, "vary": typed["vary"]}
                )
    return [name for name, spec in fits.items() if spec.vary]


def varies(lesson: Lesson) -> bool:
    return bool(varying_fits(lesson))


def draw_variant(
    lesson: Lesson,
    datasets: Callable[[str], Dataset],
    *,
    seed: int | str,
    student: str,
    withhold: bool = False,
    sample_sd: bool = False,
) -> Page:
    """A draw is judged by the front matter alone, so adding an exercise changes no one's data."""
    # Commands read the limits above before they know that there is work to do.
    from sitegen.lessons.evaluate import evaluate

    front_only = replace(lesson, nodes=(), footnotes={}, problems=())
    for attempt in range(MOST_DRAWS if varies(lesson) else 1):
        drawn = partial(evaluate, seed=seed, student=student, attempt=attempt, sample_sd=sample_sd)
        trial = drawn(front_only, datasets)
        if not Problems(list(trial.problems)).failed:
            return drawn(lesson, datasets, withhold=withhold)
    advice = f' None of {attempt + 1} draws for "{student}" avoids this.' if attempt else ""
    raise SitegenError(*(replace(p, message=p.message + advice) for p in trial.problems))
