"""A slope's permutation test and bootstrap, as lessons, figures and Python read them."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, ClassVar, Self

import numpy as np

from sitegen.analysis.inference import checked_level
from sitegen.analysis.quantity import Quantity, quantity
from sitegen.problems import SitegenError
from sitegen.stats import arrays
from sitegen.stats.arrays import Floats
from sitegen.stats.resampling import Slopes, resampled_slopes, shuffled_slopes
from sitegen.wording.numbers import grouped, show

if TYPE_CHECKING:
    from sitegen.analysis.data_model import DataModel

# With the real slope, the shuffles make a round thousand.
SHUFFLES, RESAMPLES = 999, 1000
FEWEST_DRAWS, MOST_DRAWS = 10, 100_000
MOST_ROWS_DRAWN = 50_000_000


@dataclass(frozen=True, repr=False)
class _Drawing:
    """Nothing is drawn until a number is read. Calling it gives one with other settings."""

    NOUN: ClassVar[str]

    model: DataModel
    draws: int
    seed: int = 1
    # Shared with those called from it, since an exercise reads its answer many times.
    _made: dict[tuple[int, int], Slopes] = field(default_factory=dict, compare=False)

    def __post_init__(self) -> None:
        self.model.require("line", self.NOUN)
        self.model.require("unweighted", self.NOUN)
        self.model.require("independent", self.NOUN)

    def _with(self, draws: object, seed: object) -> Self:
        return replace(
            self,
            draws=self.draws if draws is None else _whole("draws", draws, FEWEST_DRAWS, MOST_DRAWS),
            seed=self.seed if seed is None else _whole("seed", seed, 0, 2**32 - 1),
        )

    def _drawn_by(self, method: Callable[[Floats, Floats, int, int], Slopes]) -> Slopes:
        model, settings = self.model, (self.draws, self.seed)
        if model.n * self.draws > MOST_ROWS_DRAWN:
            most = MOST_ROWS_DRAWN // model.n
            fewer = (
                f"Ask for at most {grouped(most)} draws, or fit" if most >= FEWEST_DRAWS else "Fit"
            )
            raise SitegenError(
                f"in {self.NOUN}, rows times draws is limited to {grouped(MOST_ROWS_DRAWN)}, and "
                f"this is {grouped(model.n)} times {grouped(self.draws)}. {fewer} some of the rows "
                'with "sample".'
            )
        if settings not in self._made:
            self._made[settings] = method(model.x.values, model.y.values, *settings)
        return self._made[settings]


@dataclass(frozen=True, repr=False)
class Permutation(_Drawing):
    NOUN: ClassVar[str] = "a permutation test"
    EXPOSED: ClassVar[frozenset[str]] = frozenset({"p", "as_steep", "draws", "seed"})

    draws: int = SHUFFLES

    def __call__(self, draws: int | None = None, seed: int | None = None) -> Self:
        return self._with(draws, seed)

    @property
    def pile(self) -> Slopes:
        return self._drawn_by(shuffled_slopes)

    @property
    def as_steep(self) -> Quantity:
        """How many shuffles are at least as steep as the real line, up or down."""
        return quantity(len(self.pile.as_steep), "as_steep", self.model)

    @property
    def p(self) -> Quantity:
        """The real slope counts as one of the shuffles."""
        return quantity((self.as_steep + 1) / (self.draws + 1), "p", self.model, axis="permutation")

    def __repr__(self) -> str:
        return f"<permutation test of {grouped(self.draws)} shuffles: p {show(self.p)}>"


@dataclass(frozen=True, repr=False)
class Bootstrap(_Drawing):
    """Its interval runs between two percentiles of the slopes."""

    NOUN: ClassVar[str] = "a bootstrap"
    IS_SHOWN: ClassVar[bool] = True
    EXPOSED: ClassVar[frozenset[str]] = frozenset({"low", "high", "se", "draws", "seed", "level"})

    draws: int = RESAMPLES
    level: float = 0.95

    def __call__(
        self, draws: int | None = None, seed: int | None = None, level: float | None = None
    ) -> Self:
        level = self.level if level is None else checked_level(level)
        return replace(self._with(draws, seed), level=level)

    @property
    def pile(self) -> Slopes:
        return self._drawn_by(resampled_slopes)

    @property
    def se(self) -> Quantity:
        sd = arrays.sd(self.pile.drawn) * arrays.sd_factor(self.draws, self.model.y.sample_sd)
        return quantity(sd, "bootstrap_se", self.model)

    @property
    def low(self) -> Quantity:
        return self._end(0)

    @property
    def high(self) -> Quantity:
        return self._end(1)

    def __iter__(self) -> Iterator[Quantity]:
        return iter((self.low, self.high))

    def __repr__(self) -> str:
        return f"{show(self.low)} to {show(self.high)}"

    def _end(self, side: int) -> Quantity:
        tail = (1 - self.level) / 2
        ends = np.quantile(self.pile.drawn, [tail, 1 - tail])
        # Three figures would show a narrow interval as one number twice.
        width = float(ends[1] - ends[0])
        needed = math.log10(arrays.largest(ends) / width) + 2 if width else 0
        return quantity(
            ends[side], "bootstrap_end", self.model, figures=min(max(3, int(needed)), 12)
        )


def _whole(name: str, given: object, low: int, high: int) -> int:
    if not isinstance(given, int | float | np.integer) or not low <= given <= high or given % 1:
        raise SitegenError(
            f'"{name}" is a whole number from {low} to {grouped(high)}, not {given!r}.'
        )
    return int(given)
