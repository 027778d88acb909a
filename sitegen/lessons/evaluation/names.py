"""A lesson's fits and values, each worked out after the ones that it mentions."""

from collections.abc import Iterator
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

from sitegen.analysis.model import Model
from sitegen.analysis.options import FitSpec
from sitegen.expressions.syntax import names_in
from sitegen.lessons.evaluation.evaluator import Evaluator
from sitegen.lessons.syntax.spans import scan
from sitegen.problems import SitegenError
from sitegen.settings.schema import validate
from sitegen.wording.words import listing

# A typical row's SE on the link's scale. Beyond it a draw is all but separated.
_MOST_DOUBT = 2.5
# Each attempt allows more, since some data have no better draw to give.
_EASING = 1.15


def define_names(lesson: Evaluator) -> tuple[dict[str, Model], bool]:
    """Add them all to the lesson's scope, and return the fits and whether a draw failed."""
    source, front, scope = lesson.source, lesson.front, lesson.scope
    declared: dict[str, FitSpec | dict[str, object]] = {**front.fits, **source.computed_fits}
    pending = {*declared, *front.values}
    # Whatever is declared and never defined has failed, and has said why.
    scope.is_broken = lambda name: source.broken is None or name in source.broken or name in pending

    for name in declared.keys() & front.values.keys():
        place = source.typed.place_of("values", name)
        lesson.problems.add(f'"{name}" is already the name of a fit. Choose another.', place)
    needs = {name: _mentioned(text) for name, text in front.values.items()}
    needs |= {name: tuple(_needed_by_fit(spec)) for name, spec in declared.items()}
    try:
        order = list(TopologicalSorter(needs).static_order())
    except CycleError as error:
        circle = error.args[1][1:]
        names = listing([f'"{name}"' for name in circle], most=6)
        how = "itself" if len(circle) == 1 else "one another"
        place = source.typed.place_of("fits" if circle[0] in declared else "values", circle[0])
        lesson.problems.add(f"{names} cannot be defined in terms of {how}.", place)
        order = list(needs)

    fits, drawn = {}, set[str]()
    for name in order:
        if lesson.has_given_up:
            break
        if not drawn.isdisjoint(needs.get(name, ())):
            drawn.add(name)
        if name in declared:
            with lesson.problems.catching(), source.typed.locating("fits", name):
                spec = declared[name]
                if not isinstance(spec, FitSpec):
                    spec = validate(FitSpec, lesson.filled(spec))
                drawn.update([name] * spec.vary)
                fit = lesson.make_fit(name, spec)
                if name in drawn:
                    _refuse_unbounded(fit, lesson.attempt)
                fits[name] = fit
                scope.bind(name, fits[name])
        elif name in front.values:
            with lesson.problems.catching(), source.typed.locating("values", name):
                scope.define(name, front.values[name])
    has_failed = any(name not in fits for name in drawn & declared.keys())
    return {name: fits[name] for name in declared if name in fits}, has_failed


def _refuse_unbounded(fit: Model, attempt: int) -> None:
    """A draw that fails here is drawn again."""
    if not fit.discrete:
        return
    fit = fit.with_rows()
    doubt = fit.rows.leverage_at([x.values for x in fit.predictors]).mean() ** 0.5
    if fit.overall.is_separated or doubt > _MOST_DOUBT * _EASING**attempt:
        raise SitegenError(
            "the outcome is separated, or nearly, so this fit has no usable estimates. Draw more "
            'rows, or give it "penalty: firth".'
        )
    if fit.family == "negative-binomial" and fit.theta is None:
        raise SitegenError(
            'these counts are not overdispersed, so θ is infinite. Use "family: poisson".'
        )


def _mentioned(expression: str) -> tuple[str, ...]:
    with suppress(SitegenError):
        return names_in(expression)
    return ()


def _needed_by_fit(given: object) -> Iterator[str]:
    if isinstance(given, FitSpec):
        yield from _mentioned(given.from_) if given.from_ else ()
    elif isinstance(given, dict):
        yield from _mentioned(str(given["from"])) if "from" in given else ()
        yield from _needed_by_fit(list(given.values()))
    elif isinstance(given, list):
        for item in given:
            yield from _needed_by_fit(item)
    else:
        for span in scan(str(given), 0, markdown=False):
            yield from _mentioned(span.text) if span.kind == "value" else ()
