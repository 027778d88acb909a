"""What the verdicts make of each recipe."""

import zlib
from collections import Counter
from statistics import fmean

import numpy as np

import sitegen
from benchmarks.family_verdicts.recipes import RECIPES
from benchmarks.family_verdicts.world import World

MOST_ALARMED, LEAST_FOUND = 0.05, 0.93


def fit_to(recipe, seed, repeat):
    draw = np.random.default_rng(
        [seed, zlib.crc32(f"{recipe.name} {recipe.kind}".encode()), repeat]
    )
    y = None
    # A world that has no room for the fault at its plain size is drawn again.
    while y is None:
        y = recipe.make(world := World(draw, recipe.kind, draw.integers(400, 1501)))
    return sitegen.fit(f"y ~ {' + '.join(world.x)}", data=world.table(y), **world.options)


def alarms_of(fit):
    return [name for name, check in fit.checks.by_name.items() if check.found]


class Score:
    """`cannot_tell` is no alarm, and so a miss. Only a fault's own check can find it."""

    def __init__(self, seed, each, recipes=RECIPES):
        self.alarms = {
            recipe: [alarms_of(fit_to(recipe, seed, repeat)) for repeat in range(each)]
            for recipe in recipes
        }

    def share(self, fault, recipes=None):
        """Of the cases with this fault, those where it is found; of sound ones, those alarmed."""
        return fmean(
            fault in names if fault else bool(names)
            for recipe in recipes or self.alarms
            if recipe.fault == fault
            for names in self.alarms[recipe]
        )

    @property
    def alarmed(self):
        return self.share(None)

    @property
    def found(self):
        return fmean(self.share(recipe.fault, [recipe]) for recipe in self.alarms if recipe.fault)

    def shortfalls(self):
        """Each recipe that misses its target, with its share and what was said in error."""
        for recipe, cases in self.alarms.items():
            share = self.share(recipe.fault, [recipe])
            if share < LEAST_FOUND if recipe.fault else share > MOST_ALARMED:
                wrong = (
                    names or ["nothing"] * bool(recipe.fault)
                    for names in cases
                    if recipe.fault not in names
                )
                yield recipe, share, Counter(name for names in wrong for name in names)
