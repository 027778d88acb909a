"""A true model that outcomes are drawn from. It shares no code with the fit that it tests."""

import numpy as np
import pandas as pd
from scipy import special, stats

# Each kind of outcome, and the options that fit it.
KINDS = {
    "yes or no": {"family": "logistic"},
    "trials": {"family": "logistic", "trials": "size"},
    "Poisson": {"family": "poisson"},
    "exposure": {"family": "poisson", "exposure": "size"},
    "negative binomial": {"family": "negative-binomial"},
    "negative binomial, exposure": {"family": "negative-binomial", "exposure": "size"},
}


class World:
    def __init__(self, draw, kind, n):
        self.draw, self.options, self.n = draw, KINDS[kind], n
        self.is_chance = self.options["family"] == "logistic"
        self.theta = draw.uniform(1, 6) if "negative" in kind else np.inf
        self.size = np.ones(n)
        if "trials" in self.options:
            self.size = 1.0 * draw.integers(2, draw.integers(8, 60), n)
        elif "exposure" in self.options:
            self.size = draw.lognormal(0, 0.6, n).round(2) + 0.01
        # Columns outside the model, which play no part unless a recipe gives them one.
        self.idle = {"noise": draw.normal(size=n), "site": self.names("site", 20, 40)}
        self.x, self.link = {}, np.zeros(n)

    def names(self, stem, fewest, most):
        codes = self.draw.integers(0, self.draw.integers(fewest, most + 1), self.n)
        return np.char.add(f"{stem} ", codes.astype(str))

    def amounts(self, fewest=1, most=5):
        """Normal or uniform, with an SD of 1."""
        draw, count = self.draw, self.draw.integers(fewest, most + 1)
        return [
            draw.normal(size=self.n) if draw.random() < 0.5 else draw.uniform(-1.73, 1.73, self.n)
            for _ in range(count)
        ]

    def follow(self, predictors, level=None, spread=None):
        """Make the link straight in these, with this mean and SD."""
        draw = self.draw
        self.x = {f"x{k}": values for k, values in enumerate(predictors, 1)}
        slopes = self.columns[:, 1:] / self.columns[:, 1:].std(axis=0)
        link = slopes @ (
            draw.uniform(0.4, 1, slopes.shape[1]) * draw.choice([-1, 1], slopes.shape[1])
        )
        if level is None:
            level = draw.uniform(-1, 1) if self.is_chance else draw.uniform(0, 2.5)
        if spread is None:
            spread = draw.uniform(0.5, 1.5) if self.is_chance else draw.uniform(0.2, 0.6)
        self.link = level + spread * (link - link.mean()) / link.std()

    @property
    def columns(self):
        parts = (
            x[:, None] == np.unique(x)[1:] if x.dtype.kind == "U" else x for x in self.x.values()
        )
        return np.column_stack([np.ones(self.n), *parts])

    def mean(self, link):
        return self.size * (special.expit(link) if self.is_chance else np.exp(link))

    def law(self, link):
        if self.is_chance:
            return stats.binom(self.size.astype(int), special.expit(link))
        if np.isinf(self.theta):
            return stats.poisson(self.mean(link))
        return stats.nbinom(self.theta, self.theta / (self.theta + self.mean(link)))

    def outcomes(self, added=0):
        return self.law(self.link + added).rvs(random_state=self.draw)

    def information(self, link):
        mean = self.mean(link)
        return mean * special.expit(-link) if self.is_chance else mean / (1 + mean / self.theta)

    def loss(self, link, y):
        """Minus twice the log likelihood, less what does not depend on the link."""
        if self.is_chance:
            spent = self.size * np.logaddexp(0, link)
        elif np.isinf(self.theta):
            spent = self.mean(link)
        else:
            spent = (y + self.theta) * np.log1p(self.mean(link) / self.theta)
        return 2 * np.sum(spent - y * link)

    def best_fit(self, y):
        """The straight model's estimates and their standard errors, by Fisher's scoring."""
        columns = self.columns
        estimates = np.zeros(columns.shape[1])
        for _ in range(200):
            link = columns @ estimates
            pull = (y - self.mean(link)) / (1 + self.mean(link) / self.theta)
            inverse = np.linalg.inv(columns.T * self.information(link) @ columns)
            step = inverse @ (pull @ columns)
            move = np.abs(columns @ step).max()
            estimates += step / max(move, 1)
            if move < 1e-4:
                break
        return estimates, np.sqrt(np.diag(inverse))

    def table(self, y):
        """Each amount gets a unit and an origin of its own."""
        unit = self.draw.uniform
        x = {
            name: v if v.dtype.kind == "U" else (v + unit(0, 10)) * 10 ** unit(-2, 3)
            for name, v in self.x.items()
        }
        size = {"size": self.size} if "size" in self.options.values() else {}
        return pd.DataFrame(x | size | self.idle | {"y": y})
