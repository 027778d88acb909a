"""Sound models and plain faults. Each recipe shapes a world, and returns its outcomes.

A fault is plain by the size that is planted, whatever any check makes of it:

curvature, interaction   the best straight model misses the true link by an rms of 0.5 in log odds
                         or 0.3 in log rate, and by 50 in deviance, which is 7 standard errors
clusters                 20 to 40 sites differ with an SD of 1 in log odds or 0.6 in log rate
outliers                 1 to 3 rows have an outcome with a chance below one in a billion
influence                one far row moves a slope by 3 standard errors
overdispersion           the variance is 2 to 5 times the family's
excess zeros             20% to 40% of rows are set to zero, where the typical count is 5 to 15
separation               some coefficient has no finite best value
too few events           there are 2 or 3 events for each of 4 or 5 predictors
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import special

from benchmarks.family_verdicts.world import KINDS

CHANCES = ("yes or no", "trials")
COUNTS = tuple(kind for kind in KINDS if kind not in CHANCES)
# What the negative binomial does with an exposure is tried on the sound models.
USUAL = tuple(KINDS)[:5]


@dataclass(frozen=True)
class Recipe:
    name: str
    kind: str
    make: Callable
    # The check that should find it. A sound model has none.
    fault: str | None


RECIPES = []


def recipe(fault=None, kinds=USUAL):
    def add(make):
        name = make.__name__.replace("_", " ")
        RECIPES.extend(Recipe(name, kind, make, fault) for kind in kinds)
        return make

    return add


@recipe(kinds=KINDS)
def straight(world):
    world.follow(world.amounts())
    return world.outcomes()


@recipe(kinds=KINDS)
def skewed_x(world):
    x = [world.draw.lognormal(0, 0.6, world.n), world.draw.exponential(size=world.n)]
    world.follow(x[: world.draw.integers(1, 3)], spread=0.9 if world.is_chance else 0.25)
    return world.outcomes()


@recipe(kinds=KINDS)
def categories(world):
    world.follow([world.names("kind", 2, 5), *world.amounts(0, 3)])
    return world.outcomes()


@recipe()
def related_predictors(world):
    shared, *own = world.amounts(3, 6)
    world.follow([shared + 0.7 * x for x in own])
    return world.outcomes()


@recipe()
def whole_numbers(world):
    draw, n = world.draw, world.n
    world.follow([1.0 * draw.integers(1, 6, n), 1.0 * (draw.random(n) < 0.3), *world.amounts(0, 2)])
    return world.outcomes()


@recipe()
def no_effect(world):
    world.follow(world.amounts(), spread=0)
    return world.outcomes()


@recipe()
def strong_effect(world):
    world.follow(world.amounts(1, 3), spread=2.5 if world.is_chance else 1)
    return world.outcomes()


@recipe()
def rare_events(world):
    """About 50 to 80 events, for 1 or 2 predictors."""
    level = np.log(world.draw.uniform(40, 65) / world.size.sum())
    world.follow(world.amounts(1, 2), level + 0.15 * world.is_chance, 0.7)
    return world.outcomes()


@recipe(kinds=COUNTS)
def large_counts(world):
    world.follow(world.amounts(), level=world.draw.uniform(4, 8))
    return world.outcomes()


def plainly(world, shape):
    """Outcomes with the least multiple of this shape that is plain."""
    shape = shape - world.columns @ np.linalg.lstsq(world.columns, shape)[0]
    shape *= world.draw.choice([-1, 1]) / shape.std()
    least = 0.5 if world.is_chance else 0.3
    for multiple in least * 1.1 ** np.arange(-3, 30):
        true = world.link + multiple * shape
        mean = world.mean(true)
        best = world.columns @ world.best_fit(mean)[0]
        lost = world.loss(best, mean) - world.loss(true, mean)
        if lost >= max(50, least**2 * world.information(best).sum()):
            return world.outcomes(multiple * shape)
    return None


def bent(world, curve):
    world.follow([x := world.draw.uniform(-1.73, 1.73, world.n), *world.amounts(0, 3)])
    return plainly(world, curve(x))


@recipe("curvature")
def parabola(world):
    world.follow(x := world.amounts(1, 4))
    return plainly(world, x[0] ** 2)


@recipe("curvature")
def logarithm(world):
    return bent(world, lambda x: np.log(x + 1.85))


@recipe("curvature")
def hinge(world):
    return bent(world, lambda x: np.maximum(x, world.draw.uniform(-0.7, 0.7)))


@recipe("curvature")
def wave(world):
    return bent(world, lambda x: np.sin(2.2 * x))


@recipe("curvature")
def step(world):
    return bent(world, lambda x: 1.0 * (x > world.draw.uniform(-0.7, 0.7)))


@recipe("interaction")
def product_of_amounts(world):
    world.follow(x := world.amounts(2, 5))
    return plainly(world, x[0] * x[1])


@recipe("interaction")
def slope_by_category(world):
    world.follow(x := [world.names("kind", 2, 4), *world.amounts(1, 3)])
    return plainly(world, (x[0] == "kind 0") * x[1])


@recipe("dependence")
def clusters(world):
    """The first predictor differs between sites too, so that its standard error is wrong."""
    codes, (first, *others) = np.unique(world.idle["site"], return_inverse=True)[1], world.amounts()
    of_x, of_y = world.draw.normal(size=(2, codes.max() + 1))
    world.follow([of_x[codes] + first / 2, *others])
    return world.outcomes(of_y[codes] / of_y.std() * (1 if world.is_chance else 0.6))


@recipe("outliers", USUAL[1:])
def wild_outcomes(world):
    world.follow(world.amounts())
    y, beyond = world.outcomes(), world.law(world.link).isf(1e-9) + 1
    possible = np.flatnonzero(beyond <= world.size) if world.is_chance else np.arange(world.n)
    rows = world.draw.permutation(possible)[: world.draw.integers(1, 4)]
    y[rows] = beyond[rows]
    return y if len(rows) else None


@recipe("influence")
def far_row(world):
    """A slip in x, which takes a row to where the fit expects the opposite of its outcome."""
    world.follow(x := world.amounts(1, 3))
    y = world.outcomes()
    estimates, se = world.best_fit(y)
    row = np.argmax(y / world.size)
    for distance in 6 * 1.25 ** np.arange(15):
        x[0][row] = -np.sign(estimates[1]) * distance
        if abs(world.best_fit(y)[0][1] - estimates[1]) >= 3 * se[1]:
            return y
    return None


@recipe("overdispersion", ("Poisson", "exposure"))
def gamma_rates(world):
    world.follow(world.amounts())
    theta = world.mean(world.link).mean() / world.draw.uniform(1, 4)
    return world.outcomes(np.log(world.draw.gamma(theta, 1 / theta, world.n) + 1e-100))


@recipe("overdispersion", ("Poisson", "exposure"))
def events_in_bunches(world):
    """The variance is the same multiple of the mean in every row."""
    world.follow(world.amounts())
    times = world.draw.uniform(2, 5)
    return world.draw.negative_binomial(world.mean(world.link) / (times - 1), 1 / times)


@recipe("overdispersion", ("trials",))
def beta_chances(world):
    world.size += 6
    world.follow(world.amounts())
    total = (world.size.mean() - 1) / world.draw.uniform(1, 4) - 1
    chances = world.draw.beta(total * special.expit(world.link), total * special.expit(-world.link))
    return world.draw.binomial(world.size.astype(int), chances)


@recipe("excess_zeros", COUNTS)
def added_zeros(world):
    world.follow(world.amounts(), level=np.log(world.draw.uniform(5, 15)))
    return world.outcomes() * (world.draw.random(world.n) > world.draw.uniform(0.2, 0.4))


@recipe("separation", CHANCES)
def clean_split(world):
    world.follow(world.amounts(), level=0)
    return (world.size * (world.link > 0)).astype(int)


@recipe("separation")
def category_with_no_events(world):
    kinds = world.names("kind", 2, 4)
    kinds[world.draw.random(world.n) < world.draw.uniform(0.02, 0.15)] = "none"
    world.follow([kinds, *world.amounts(0, 3)])
    return world.outcomes() * (kinds != "none")


@recipe("few_events", ("yes or no", "trials", "Poisson", "exposure"))
def handful_of_events(world):
    world.follow(x := world.amounts(4, 5), level=-5, spread=0.5)
    mean, y = world.mean(world.link), np.zeros(world.n, int)
    events = len(x) * world.draw.integers(2, 4)
    y[world.draw.choice(world.n, events, replace=False, p=mean / mean.sum())] = 1
    return y
