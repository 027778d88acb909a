"""The numbers and names that fill ready-made questions on chances, counts and their ratios."""

import math
from collections.abc import Iterator
from itertools import chain, zip_longest

from sitegen.analysis.coefficients import Coefficient
from sitegen.analysis.data_model import DataModel
from sitegen.analysis.discrete import Discrete
from sitegen.analysis.model import Model
from sitegen.analysis.variables import Column
from sitegen.exercises.lenses import terms_at
from sitegen.exercises.link_scale import as_point, from_link
from sitegen.exercises.precision import decimals_for
from sitegen.exercises.setting import ALONG, Names, Setting, the
from sitegen.problems import SitegenError, in_option
from sitegen.wording import equations, numbers, words
from sitegen.wording.equations import Written
from sitegen.wording.numbers import Precise

FOR_CHANCES = ("probability", "odds-ratio")
FOR_COUNTS = ("expected-count", "rate-ratio")
_MULTIPLES = (2, 1, 5, 3, 4, 6, 8, 7, 9, 10)
_IN_A_STEP = 5


def kinds_for(model: Model) -> str:
    """Advice for the author who has asked for a question that is not for this fit."""
    first, second = FOR_CHANCES if model.discrete and model.discrete.is_chance else FOR_COUNTS
    return f'Use "{first}" or "{second}".'


def family_versions(kind: str, setting: Setting) -> Iterator[Names]:
    with in_option("fit"):
        setting.model.require("discrete", f'"{kind}"')
        fit = setting.model.with_rows()
        assert fit.discrete is not None
        if fit.discrete.is_chance != (kind in FOR_CHANCES):
            raise SitegenError(f'"{kind}" is not for a {fit.discrete.title} fit. {kinds_for(fit)}')
        if fit.overall.is_separated:
            raise SitegenError(
                "the outcome is separated, so this fit has no equation to ask about. "
                'Give it "penalty: firth".'
            )
    versions = _ratios if kind.endswith("ratio") else _predictions
    for names in versions(fit, fit.discrete, setting):
        yield {"fit": fit, "title": fit.discrete.title, **names}


def _predictions(fit: DataModel, discrete: Discrete, setting: Setting) -> Iterator[Names]:
    if any(each.spline for each in fit.design.inputs):
        with in_option("fit"):
            raise SitegenError("a spline cannot be worked out by hand from its equation.")
    points = [tuple(_values(fit, version)) for version in range(len(ALONG))]
    if setting.at is not None:
        with in_option("at"):
            fit.require("one x", '"at"')
            fit.predict(setting.at)
        points.insert(0, (setting.at,))
    for point in dict.fromkeys(points):
        pairs = list(zip(fit.predictors, point, strict=True))
        with in_option("fit"):
            expected = fit.predict(*(x.levels[int(at)] if x.levels else at for x, at in pairs))
        terms = terms_at(fit, as_point(expected.at))
        link = sum(numbers.as_shown(b) * t for b, t in zip(fit.estimates, terms, strict=True))
        result = from_link(link, fit)
        yield {
            # As a call, so that a lens sees it.
            "predicted": lambda expected=expected: expected,
            "what": the(discrete.predicted.label),
            "case": words.listing([_is(x, at) for x, at in pairs], len(pairs)),
            "has_categories": any(x.levels for x in fit.predictors),
            "filled_in": _filled_in(fit, discrete, terms),
            "link": Precise(link, _IN_A_STEP),
            "odds": Precise(math.exp(min(link, 700)), _IN_A_STEP),
            "result": result,
            "places": min(max(2 * discrete.is_chance, decimals_for(result, 2), 1), 8),
        }


def _values(fit: DataModel, version: int) -> Iterator[float]:
    """Round numbers well inside the data, in its own units, and each category in turn."""
    for place, x in enumerate(fit.predictors):
        along = ALONG[(version + 3 * place) % len(ALONG)]
        if x.levels:
            yield (version + place + 1) % len(x.levels)
            continue
        values = fit.sample.x[place]
        near = float(values[abs(x.values - x.percentile(50 + 26 * along)).argmin()])
        decimals = decimals_for(near, 2) if x.log_base else decimals_for(x.sd / 3, 1)
        yield numbers.rounded(near, decimals)


def _is(x: Column, value: float) -> str:
    about = x.original
    if about.dates:
        return f"{about.written().text} is {numbers.exact(value)}"
    said = about.reading(value) if x.levels else about.amount(Precise(value, 12))
    return f"{about.label} is {said}"


def _filled_in(fit: DataModel, discrete: Discrete, terms: list[float]) -> str:
    """As text, which wraps where maths would run off the paper."""
    name = "odds" if discrete.is_chance else "rate" if fit.sample.size_variable else "count"
    shown = (("({})" if term < 0 else "{}").format(numbers.show(term, 7)) for term in terms)
    values: list[Written | None] = [Written(text, "") for text in shown]
    values[: fit.has_intercept] = [None] * fit.has_intercept
    pairs = list(zip(fit.estimates, values, strict=True))
    return equations.equation(Written(f"ln({name})", ""), pairs).text


def _ratios(fit: DataModel, discrete: Discrete, setting: Setting) -> Iterator[Names]:
    plain = {c.term: c for c in fit.coefficients if _stands_alone(c)}
    with in_option("fit" if setting.term is None else "term"):
        if setting.term is not None:
            term = fit.coefficient(setting.term).term
            plain = {term: plain[term]} if term in plain else {}
        if not plain:
            raise SitegenError(
                "this question needs a predictor that is not logged, curved or in an interaction. "
                'Write a "numeric" question, with an answer such as fit.coefficient("x").ratio.'
            )
    each = [list(_comparisons(c, setting.per)) for c in plain.values()]
    for b, steps, change in filter(None, chain.from_iterable(zip_longest(*each))):
        link = steps * numbers.as_shown(b.estimate)
        if abs(link) > math.log(1e12):
            with in_option("fit" if setting.per is None else "per"):
                raise SitegenError(f"the {discrete.ratio} is too far from 1 to ask for.")
        ratio = math.exp(link)
        yield {
            "b": b,
            "steps": Precise(steps, 12),
            "change": change
            + ", and the other predictors stay the same" * (len(fit.predictors) > 1),
            "what": the(discrete.multiplied),
            "ratio_name": discrete.ratio,
            "link": Precise(link, 12),
            "result": ratio,
            "places": min(max(2, decimals_for(ratio, 2), decimals_for(ratio - 1, 1)), 8),
        }


def _predictor_of(coefficient: Coefficient) -> tuple[int, int | None]:
    """Its place, and its level if it is a category."""
    design = coefficient.model.design
    part = design.products[coefficient.place - design.has_intercept][0]
    return design.inputs[part.input].uses[0], part.level


def _stands_alone(coefficient: Coefficient) -> bool:
    """Whether one ratio holds for each unit of its predictor, whatever the others are."""
    fit, design = coefficient.model, coefficient.model.design
    if coefficient.place < design.has_intercept:
        return False
    place, level = _predictor_of(coefficient)
    holding = [p for p in design.products if any(place in design.inputs[k].uses for k, *_ in p)]
    is_plain = all(
        len(p) == 1 and p[0].power == 1 and design.inputs[p[0].input].is_direct for p in holding
    )
    x = fit.predictors[place]
    return is_plain and not x.scale and (level is None or len(holding) < len(x.levels))


def _comparisons(b: Coefficient, per: float | None) -> Iterator[tuple[Coefficient, float, str]]:
    place, level = _predictor_of(b)
    x = b.model.predictors[place]
    if level is not None:
        base = x.levels[b.model.design.baseline(place)]
        yield b, 1, f"{x.label} is {x.levels[level]} instead of {base}"
    elif (float(x.min), float(x.max), x.whole_values) == (0, 1, 2):
        yield b, 1, f"{x.label} is 1 instead of 0"
    else:
        unit = max(10.0 ** math.floor(math.log10(x.sd)), bool(x.whole_values))
        sizes = [float(f"{unit * k:.6g}") for k in _MULTIPLES if unit * k <= x.max - x.min]
        for size in dict.fromkeys([*([] if per is None else [per]), *sizes]):
            by = words.amount(numbers.exact(abs(size)), x.unit.replace("%", "percentage points"))
            yield b, size, f"{x.label} {'rises' if size > 0 else 'falls'} by {by}"
