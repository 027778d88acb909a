"""An outcome that is yes or no, or a count: its family, its events, and what people call them."""

import math
import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from sitegen.analysis.calculation import is_comparison
from sitegen.analysis.options import FitOptions
from sitegen.analysis.sample import Sample
from sitegen.analysis.variables import Variable
from sitegen.formulas.model import Formula
from sitegen.formulas.tree import quoted_name
from sitegen.problems import SitegenError, in_option
from sitegen.stats.arrays import Floats, Mask
from sitegen.wording import latex, words
from sitegen.wording.equations import Written
from sitegen.wording.numbers import exact, grouped, percent, show, with_percent

if TYPE_CHECKING:
    from sitegen.stats.families import Events, Family

TITLES = {"logistic": "logistic", "poisson": "Poisson", "negative-binomial": "negative binomial"}
_YES = re.compile(
    r"y(es)?|t(rue)?|succe(ss|eded)|pass(ed)?|positive|present|case|ja|oui|s[ií]|wahr"
)
_NO = re.compile(r"n|f(alse)?|no(ne)?|(no|not|non)[ _-].*|fail(ure|ed)?|negative|absent|control")
_GREATEST_COUNT = 1e12
_VAST, _SLIM = 1e6, 1e-5
_WHOLE = 1e-6


@dataclass(frozen=True, eq=False)
class Discrete:
    # One of the options of `family`.
    name: str
    events: Events
    # Each row's outcome, or with trials or an exposure its share or rate.
    observed: Variable
    # What the fit predicts: "chance that survived is Yes", or "expected visits".
    predicted: Variable
    # What a coefficient multiplies: "odds that survived is Yes", or "expected visits".
    multiplied: str
    # A sentence on what is counted.
    counting: str

    @property
    def is_chance(self) -> bool:
        return self.name == "logistic"

    @property
    def title(self) -> str:
        return TITLES[self.name]

    @property
    def ratio(self) -> str:
        return "odds ratio" if self.is_chance else "rate ratio"

    @property
    def link(self) -> Variable:
        """The scale of the coefficients."""
        return Variable(self.observed.name, f"log {self.multiplied}")

    @property
    def left_side(self) -> Written:
        return Written(f"ln({self.multiplied})", rf"\ln({latex.text(self.multiplied)})")

    def family(self) -> Family:
        from sitegen.stats import families

        kinds = {"logistic": families.Binomial, "poisson": families.Poisson}
        return kinds.get(self.name, families.NegativeBinomial)()

    def reading(self, value: float) -> str:
        """A prediction, for a sentence."""
        if not self.is_chance:
            return self.predicted.amount(value)
        if min(value, 1 - value) < _SLIM:
            return f"under {percent(_SLIM)}" if value < _SLIM else f"over {percent(1 - _SLIM, 3)}"
        return percent(value) if value > 0.99 else with_percent(show(100 * value, 2))


def discrete_of(sample: Sample, formula: Formula, options: FitOptions) -> Discrete | None:
    """None for a linear model."""
    name = options.family_for(is_categorical=bool(sample.y_variable.levels))
    with in_option("penalty"):
        if options.penalty and name not in ("logistic", "poisson"):
            raise SitegenError("Firth’s penalty needs the logistic or the Poisson family.")
    if name == "linear":
        return None
    from sitegen.stats.families import Events

    if name == "logistic" and sample.sizes is None:
        counts, y, event = yes_or_no(sample, options.success)
        if is_comparison(formula.response) and np.array_equal(counts, sample.y):
            event = y.label
        said = f"The fit counts the {sample.unit}s where {event}: {_share(counts.sum(), sample.n)}."
        said = f"{said[:-1]}, before weighting." if sample.has_precisions else said
        chance = Variable(y.name, f"chance that {event}")
        events = Events(counts, None, sample.weights)
        return Discrete(name, events, y, chance, f"odds that {event}", said)

    counts, y, per = _counts(sample, options), sample.y_variable, sample.size_variable
    events = Events(counts, sample.sizes, sample.weights)
    if per is None or sample.sizes is None:
        expected = replace(y, label=f"expected {y.label}")
        return Discrete(name, events, y, expected, expected.label, "")
    if name == "logistic":
        share = Variable(y.name, f"{y.label} as a share of {per.label}")
        total = _share(counts.sum(), sample.sizes.sum())
        said = f"The fit counts {y.label} out of {per.label}: {total}."
        return Discrete(name, events, share, share, f"odds of {y.label}", said)
    unit = words.singular(per.unit) if per.unit else f"unit of {per.label}"
    rate = Variable(y.name, f"{y.label} per {unit}")
    return Discrete(
        name, events, rate, rate, rate.label, f"The fit is of the rate of {rate.label}."
    )


def yes_or_no(sample: Sample, success: str | None) -> tuple[Floats, Variable, str]:
    y = sample.y_variable
    values, often = np.unique(sample.y, return_counts=True)
    if len(values) > 2:
        usual = np.sort(values[np.argsort(-often, kind="stable")[:2]])
        usual = np.array([0.0, 1.0]) if not y.levels and {0, 1} <= {*values[:999]} else usual
        raise SitegenError(_a_third(sample, usual))
    if len(values) < 2:
        each = f' is "{y.reading(values[0])}" in every row' if len(values) else " has no rows"
        raise SitegenError(f'"{y.name}"{each}, so there is no chance to estimate.')
    names = [y.reading(value, with_unit=False) for value in values]
    counted = 0 if _leaning(names[0]) > _leaning(names[1]) else 1
    if success is not None:
        with in_option("success"):
            truths = {"true": "1", "false": "0"} if not y.levels else {}
            if (asked := y.parse(truths.get(success.casefold(), success))[0]) not in values:
                raise SitegenError(f'{y.label} is {names[0]} or {names[1]}, and never "{success}".')
        counted = int(asked == values[1])
    counts = np.asarray(sample.y == values[counted], dtype=float)
    return counts, Variable(y.name, y.label), f"{y.label} is {names[counted]}"


def _leaning(word: str) -> int:
    """A word for yes is counted, and one for no is not. Otherwise the second is, as in R."""
    return bool(_YES.fullmatch(word.casefold())) - bool(_NO.fullmatch(word.casefold()))


def _a_third(sample: Sample, usual: Floats) -> str:
    y, others = sample.y_variable, np.flatnonzero(~np.isin(sample.y, usual))
    first, second = (f'"{y.reading(value, with_unit=False)}"' for value in usual)
    extra = (f'"{y.reading(v, with_unit=False)}"' for v in np.unique(sample.y[others[:1000]]))
    advice = "For successes out of several tries, name the column of tries as the trials."
    if y.levels:
        advice = (
            "Correct them, leave them out with `where`, or count one category against the rest, "
            f"as in the logistic model I({quoted_name(y.name)} == {second}) ~ x."
        ) + sample.dataset.number_advice(y.name)
    return (
        f'a yes-or-no outcome has two values, but besides {first} and {second}, "{y.name}" has '
        f"{words.listing(extra, 3)} in {sample.cite(others)}. {advice}"
    )


def _counts(sample: Sample, options: FitOptions) -> Floats:
    y, sizes, counts = sample.y_variable, sample.sizes, sample.y.round()

    def refuse(wrong: Mask, fault: str, advice: str = "") -> None:
        if wrong.any():
            raise SitegenError(f"{fault} in {sample.cite(np.flatnonzero(wrong))}. {advice}".strip())

    if y.dates:
        raise SitegenError(f'"{y.name}" holds dates, and not counts.')
    refuse(sample.y < 0, f'a count cannot be negative, as "{y.name}" is')
    advice = "For a rate, give the count as y and what it is divided by as the exposure."
    if options.trials:
        product = f"I({quoted_name(y.name)} * {quoted_name(options.trials)})"
        advice = f"Give the number of successes. For an exact share, that is {product}."
    refuse(
        np.abs(sample.y - counts) > _WHOLE,
        f'a count is a whole number, but "{y.name}" is not',
        advice,
    )
    refuse(
        counts > _GREATEST_COUNT,
        f'"{y.name}" is over {exact(_GREATEST_COUNT)}, the limit for a count,',
    )
    if sizes is not None and sample.size_variable is not None:
        name = sample.size_variable.name
        with in_option("trials" if options.trials else "exposure"):
            refuse(sizes < 0, f'"{name}" is negative')
            if options.trials:
                refuse(sizes % 1 > 0, f'trials are whole numbers, but "{name}" is not')
                refuse(
                    counts > sizes, f'there are more successes ("{y.name}") than trials ("{name}")'
                )
                if sample.n and (counts == sizes).all():
                    raise SitegenError(
                        "every trial is a success, so there is no chance to estimate."
                    )
            refuse(sizes == 0, f'"{y.name}" is above zero though "{name}" is zero')
    if sample.n and not counts.any():
        raise SitegenError(f'"{y.name}" is zero in every row, so there is nothing to estimate.')
    return counts


def beyond_measure(ratio: float) -> str:
    """Words for a ratio whose digits would mean nothing. Empty for any other."""
    return "over 10⁶" if ratio > _VAST else "under 10⁻⁶" if ratio < 1 / _VAST else ""


def typical_factor(move: float) -> str:
    """An rms move of the link: `about 20%`, or `a factor of about 2.5`."""
    if move < math.log(1.5):
        return f"about {with_percent(show(100 * math.expm1(move), 1))}"
    return f"a factor of about {show(math.exp(move), 2)}"


def _share(events: float, tries: float) -> str:
    return f"{grouped(events)} of {grouped(tries)} ({percent(events / tries)})"
