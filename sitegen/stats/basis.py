"""The well-conditioned columns that a fit is solved in, and the way back to the user's units."""

import itertools
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sitegen.stats import arrays
from sitegen.stats.arrays import Floats


class Part(NamedTuple):
    """A power of one of a fit's inputs, or 1 where that input is at `level` and 0 elsewhere."""

    input: int
    power: int = 1
    level: int | None = None


Product = tuple[Part, ...]
"""One column of a design. Its parts are in order, and the intercept has none."""


def powers(degrees: Sequence[int]) -> tuple[Product, ...]:
    """Each input's powers in turn."""
    return tuple((Part(k, p),) for k, top in enumerate(degrees) for p in range(1, top + 1))


@dataclass(frozen=True)
class Basis:
    """The design's columns, made from inputs that are standardised as far as the model allows."""

    products: tuple[Product, ...]
    centres: tuple[float, ...]
    scales: tuple[float, ...]

    @classmethod
    def of(cls, x: Sequence[Floats], products: Sequence[Product], intercept: bool) -> Basis:
        """An input can be centred only if the model already has all that this would add."""
        products, earlier, fixed = ((),) * intercept + tuple(products), set(), set()
        for product in products:
            for place, part in enumerate(product):
                if part.level is not None or _lowered(product, place) not in earlier:
                    fixed.add(part.input)
            earlier.add(product)
        centres = tuple(0.0 if k in fixed else arrays.mean(each) for k, each in enumerate(x))
        spreads = (arrays.rms(each) if k in fixed else arrays.sd(each) for k, each in enumerate(x))
        # Dividing by a power of two loses no digits.
        return cls(products, centres, tuple(2.0 ** math.frexp(size)[1] for size in spreads))

    @classmethod
    def plain(cls, inputs: int, products: Sequence[Product], intercept: bool) -> Basis:
        """In the user's own units."""
        return cls(((),) * intercept + tuple(products), (0.0,) * inputs, (1.0,) * inputs)

    @property
    def intercept(self) -> bool:
        return not self.products[0]

    @property
    def width(self) -> int:
        return len(self.products)

    @cached_property
    def slopes(self) -> list[int]:
        """The columns whose coefficient is an effect by itself: no power or product joins in."""
        uses = Counter((part.input, part.level) for product in self.products for part in product)
        crossed = {part.input for product in self.products if product[1:] for part in product}
        return [
            place
            for place, product in enumerate(self.products)
            if product and product[0].input not in crossed and uses[product[0][::2]] == 1
        ]

    def columns(self, x: Sequence[Floats], spare: int = 0) -> Floats:
        """The design matrix at `x`, with `spare` unfilled columns after it."""
        matrix = np.empty((len(x[0]), self.width + spare), order="F")
        made: dict[Part, NDArray[Any]] = {}

        def standardised(k: int, out: Floats) -> Floats:
            np.subtract(x[k], self.centres[k], out=out)
            out *= 1 / self.scales[k]
            return out

        def values(part: Part) -> NDArray[Any]:
            if part not in made:
                k, power, level = part
                if level is not None:
                    made[part] = x[k] == level
                elif power == 1:
                    made[part] = standardised(k, np.empty(len(x[k])))
                else:
                    made[part] = values(Part(k, power - 1)) * values(Part(k))
            return made[part]

        for place, product in enumerate(self.products):
            if len(product) == 1 and product[0] == Part(k := product[0].input):
                made[Part(k)] = standardised(k, matrix[:, place])
                continue
            matrix[:, place] = values(product[0]) if product else 1.0
            for part in product[1:]:
                matrix[:, place] *= values(part)
        # `values` refers to itself, so its arrays would otherwise wait for the collector.
        made.clear()
        return matrix

    def to_original(self) -> Floats:
        """The matrix that turns coefficients of these columns into those of the plain products."""
        matrix = np.zeros((self.width, self.width))
        place_of = {product: place for place, product in enumerate(self.products)}
        for place, product in enumerate(self.products):
            for chosen in itertools.product(*map(self._expanded, product)):
                plain = tuple(part for part, _ in chosen if part.power)
                row = place if plain == product else place_of[plain]
                matrix[row, place] = math.prod(share for _, share in chosen)
        return matrix

    def _expanded(self, part: Part) -> list[tuple[Part, np.float64]]:
        """The binomial theorem, for a power of a centred input."""
        k, power, level = part
        if level is not None:
            return [(part, np.float64(1))]
        centre, scale = np.float64(self.centres[k]), np.float64(self.scales[k])
        return [
            (Part(k, p), math.comb(power, p) * (-centre / scale) ** (power - p) / scale**p)
            for p in range(0 if centre else power, power + 1)
        ]


def _lowered(product: Product, place: int) -> Product:
    k, power, _ = product[place]
    return (*product[:place], *[Part(k, power - 1)] * (power > 1), *product[place + 1 :])
