"""Real tables given a simulated response, so that the true slope is known."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.signal import lfilter

from benchmarks.real_tables_reading import public_table, report_on

RESPONSE = "simulated"
# Each is a table, its predictor, and the column that groups or orders its rows.
PANELS = [
    ("plm/Gasoline", "lrpmg", "country"),
    ("nlme/BodyWeight", "weight", "Rat"),
    ("nlme/Oxboys", "height", "Subject"),
    ("AER/Fatalities", "beertax", "state"),
]
SERIES = [
    ("datasets/Nile", "value", "time"),
    ("wooldridge/fertil3", "pe", "year"),
    ("wooldridge/nyse", "price", "t"),
    ("wooldridge/phillips", "unem", "year"),
]


def clean(rng, x, key):
    return rng.normal(size=len(x))


def fan(rng, x, key):
    """The spread grows three to eight times from the least x to the greatest."""
    return rng.normal(size=len(x)) * rng.uniform(3, 8) ** (x.rank(pct=True).to_numpy() - 0.5)


def grouped(rng, x, key):
    codes, groups = pd.factorize(key)
    return rng.normal(size=len(x)) + rng.normal(0, rng.uniform(0.6, 1.6), len(groups))[codes]


def serial(rng, x, key):
    carry, warm_up = rng.uniform(0.5, 0.9), 100
    shocks = rng.normal(0, np.sqrt(1 - carry**2), len(x) + warm_up)
    series = lfilter([1], [1, -carry], shocks)[warm_up:]
    return series[key.rank(method="first").to_numpy(int) - 1]


@dataclass
class Trial:
    recipe: str
    green: bool
    holds: bool
    holds_after_advice: bool


def holds(report, term, slope):
    """Advice that transforms the term away has lost the slope, and so counts as a miss."""
    return any(
        row["term"] == term and row["ci_low"] <= slope <= row["ci_high"]
        for row in report["coefficients"]
    )


def trial(rng, table, x, key, recipe):
    slope = rng.uniform(0.5, 1.5) / table[x].std()
    line = slope * (table[x] - table[x].mean())
    table = table.assign(**{RESPONSE: line + recipe(rng, table[x], table[key])})
    if rng.random() < 0.5:
        table = table.sample(frac=1, random_state=rng)
    asked = {"x": x, "y": RESPONSE}
    first = advised = report_on(table, **asked)
    if remedy := first["remedies"]["suggested"]:
        options = remedy["options"]
        advised = report_on(table, **(options if "model" in options else asked | options))
    green = first["uses"]["intervals"]["status"] == "safe"
    return Trial(recipe.__name__, green, holds(first, x, slope), holds(advised, x, slope))


def trials(seed, each):
    rng = np.random.default_rng(seed)
    for designs, dependent in ((PANELS, grouped), (SERIES, serial)):
        for name, x, key in designs:
            table = public_table(name).dropna(subset=[x, key])
            # Dependence comes twice, so that all four recipes have as many trials.
            for recipe in (clean, fan, dependent, dependent) * each:
                yield trial(rng, table, x, key, recipe)
