"""The answers that right work gives when it starts from the rounded numbers on the page."""

import itertools
import math
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from sitegen.analysis.coefficients import ratio_figures
from sitegen.analysis.data_model import DataModel
from sitegen.analysis.model import Estimated, Model
from sitegen.analysis.quantity import Quantity
from sitegen.exercises.following import carried_on
from sitegen.exercises.lenses import (
    ON_THE_LINE,
    Change,
    at_height,
    on_line,
    read_by,
    reworked,
    straight_moments,
    terms_at,
)
from sitegen.exercises.link_scale import COEFFICIENTS, Linked, as_point, family_fit, from_link
from sitegen.expressions.display import as_text
from sitegen.expressions.scope import Scope
from sitegen.problems import SitegenError
from sitegen.stats.arrays import sd_factor
from sitegen.stats.moments import Moments
from sitegen.wording import numbers

Shown = dict[float, float]
"""What an exercise prints, or has asked for so far: each exact value, and its rounding."""

# Rounding that moves an answer by more than this share has destroyed it, and is accepted only
# if the question or the equation itself invites it.
_FURTHEST = 0.25
_LOG_LIMIT = 700
_STATISTICS = ("t", "f", "chi_square")
VALUE = re.compile(r"\{\{ ((?:(?!\{\{ ).)+?) \}\}")


def shown_in(question: str, scope: Scope) -> Shown:
    shown: Shown = {}
    for source in VALUE.findall(question):
        # A faulty value is reported where the question's text is evaluated.
        with suppress(SitegenError):
            result, read = read_by(scope, source)
            for quantity in read:
                if isinstance(result, numbers.Formatted):
                    if numbers.rounded(quantity, result.decimals) == result:
                        shown[quantity] = float(result)
                elif numbers.show(quantity) in as_text(result):
                    shown[quantity] = numbers.as_shown(quantity)
    return shown


def rounded_answers(
    scope: Scope,
    source: str,
    shown: Shown,
    tables: Collection[int | None] = (),
    form: Linked | None = None,
) -> Iterator[float]:
    """`tables` are the decimals to which tables of coefficients were printed."""
    exact, read = read_by(scope, source)
    assert isinstance(exact, int | float)
    uses_equation = any(quantity.role in ON_THE_LINE for quantity in read)
    sources = [{}, *[shown] * bool(shown), *(_tabled(read, places) | shown for places in tables)]
    # t may come from a calculator, or from a table with two or three decimals.
    t_decimals = (15, 3, 2) if any(quantity.working for quantity in read) else (15,)
    for reader in itertools.starmap(_Reader, itertools.product(sources, t_decimals)):
        invited = uses_equation or any(q in reader.shown for q in _ingredients(read))
        for route in reader.routes(read, form):
            answer = reworked(scope, source, route)
            # Copying the answer itself with fewer digits is not work.
            is_copy = (
                isinstance(exact, Quantity) and not exact.working and answer == reader.copy(exact)
            )
            if answer is None or is_copy:
                continue
            if invited or abs(answer - exact) <= _FURTHEST * abs(exact):
                yield answer


def carried_answers(
    scope: Scope, source: str, shown: Shown, answered: Mapping[float, Collection[float]]
) -> list[float]:
    """From the student's own right answers to earlier parts, and from a statistic as printed."""
    printed = {n: [copy] for n, copy in shown.items() if getattr(n, "role", "") in _STATISTICS}
    if not (printed or answered):
        return []
    exact, answers = scope.number(source), carried_on(source, scope, {**printed, **answered})
    return [answer for answer in answers if abs(answer - exact) <= _FURTHEST * abs(exact)]


def _ingredients(read: list[Quantity]) -> Iterator[float | None]:
    """What was read, and the r that it could be worked out from."""
    for quantity in read:
        yield quantity
        if quantity.working:
            yield quantity.working.se
        if about := straight_moments(quantity.model):
            yield about.r


def _tabled(read: list[Quantity], decimals: int | None) -> Shown:
    """Estimates, SEs and ratios as a table of coefficients prints them."""
    shown: Shown = {}
    for model in {q.model for q in read if isinstance(q.model, DataModel)}:
        for c in model.coefficients:
            cells = ((c.estimate, c.estimate_decimals), (c.se, None), (c.ratio, None))
            for value, places in ((v, p) for v, p in cells if v is not None and math.isfinite(v)):
                places = places if decimals is None else decimals
                shown[value] = (
                    numbers.as_shown(value) if places is None else numbers.rounded(value, places)
                )
    return shown


@dataclass(frozen=True)
class _Reader:
    """A student who copies each number as the question shows it, or else as pages usually do."""

    shown: Shown
    t_decimals: int = 15

    def copy(self, value: float) -> float:
        return self.shown.get(value, numbers.as_shown(value))

    def routes(self, read: list[Quantity], form: Linked | None) -> list[Change]:
        if not any(map(family_fit, read)):
            return [self.from_equation, self.from_summary, self.from_rounded_slope]
        routes: list[Change] = [self.from_equation, self.from_rounded_link, self.from_coefficient]
        if form and form.compares and form.shape != "link":
            routes.append(partial(self.from_ratio, link=form.link))
        return routes

    def from_equation(self, quantity: Quantity) -> float | None:
        model = quantity.model
        if (working := quantity.working) and quantity not in self.shown:
            estimate, se = self.copy(working.estimate), self.copy(working.se)
            copied = replace(working, estimate=estimate, se=se, t_decimals=self.t_decimals)
            return copied.value_as(quantity.role)
        if quantity.role not in ON_THE_LINE or model is None or quantity in self.shown:
            return self.copy(quantity)
        height = self._sum(model, quantity)
        if fit := family_fit(quantity):
            height = from_link(height, fit)
        if (observed := quantity.observed) is None:
            return at_height(quantity, height)
        printed = (copy for exact, copy in self.shown.items() if _is_fitted(exact, quantity))
        return self.shown.get(observed, observed) - next(printed, height)

    def from_summary(self, quantity: Quantity) -> float | None:
        about = self._summary(quantity)
        if about is None:
            return self.from_equation(quantity)
        if quantity.role in ("rms_error", "r_squared"):
            model = quantity.model
            factor = sd_factor(model.n, model.y.sample_sd) if isinstance(model, DataModel) else 1
            return about.rms_error / factor if quantity.role == "rms_error" else (about.r or 0) ** 2
        changed = on_line(quantity, about.line)
        return self.copy(quantity) if changed is None else changed

    def from_rounded_slope(self, quantity: Quantity) -> float | None:
        """Having found the slope, the student rounds it before going on."""
        about = self._summary(quantity)
        if about is None or quantity.role not in {"intercept", *ON_THE_LINE}:
            return self.from_equation(quantity)
        assert quantity.model is not None
        slope = self.shown.get(quantity.model.slope, numbers.as_shown(about.line[1]))
        return on_line(quantity, (about.mean_y - slope * about.mean_x, slope))

    def from_rounded_link(self, quantity: Quantity) -> float | None:
        """Having found the log odds or the log count, the student rounds it before going on."""
        fit = family_fit(quantity)
        if fit is None or quantity.role != "expected" or quantity in self.shown:
            return self.from_equation(quantity)
        return from_link(numbers.as_shown(self._sum(fit, quantity)), fit)

    def from_coefficient(self, quantity: Quantity) -> float | None:
        """A ratio is worked out from its logarithm."""
        if (fit := family_fit(quantity)) is None or quantity.role != "ratio":
            return self.from_equation(quantity)
        return math.exp(self.copy(fit.coefficient(quantity.axis or "").estimate))

    def from_ratio(self, quantity: Quantity, link: float) -> float | None:
        """The ratio for several units is worked out from the rounded ratio for one."""
        if family_fit(quantity) and quantity.role in COEFFICIENTS and abs(quantity) < _LOG_LIMIT:
            ratio = numbers.Precise(math.exp(quantity), ratio_figures(math.exp(quantity)))
            if (ratio in self.shown or not math.isclose(link, quantity)) and self.copy(ratio) > 0:
                return math.log(self.copy(ratio))
        return self.from_equation(quantity)

    def _sum(self, model: Model, quantity: Quantity) -> float:
        """The right side of the equation."""
        terms = terms_at(model, as_point([self.shown.get(x, x) for x in quantity.at]))
        return sum(self.copy(b) * term for b, term in zip(model.estimates, terms, strict=True))

    def _summary(self, quantity: Quantity) -> Moments | None:
        model = quantity.model
        if not isinstance(model, Estimated) or (about := straight_moments(model)) is None:
            return None
        if quantity.role in ON_THE_LINE and not self._invites_summary(model):
            return None
        x, y = model.x, model.y
        copies = {"mean_x": x.mean, "sd_x": x.sd, "mean_y": y.mean, "sd_y": y.sd, "r": model.r or 0}
        return replace(about, **{name: self.copy(value) for name, value in copies.items()})

    def _invites_summary(self, model: Model) -> bool:
        return model.origin == "from_summary" or getattr(model, "r", None) in self.shown


def _is_fitted(value: float, residual: Quantity) -> bool:
    """Whether a printed number is the prediction that this residual is measured from."""
    return (
        isinstance(value, Quantity)
        and value.role in ("fitted", "expected")
        and (value.model, value.at) == (residual.model, residual.at)
    )
