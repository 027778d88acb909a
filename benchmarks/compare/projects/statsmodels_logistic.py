"""A logistic report as one would write it by hand: SCRIPT TABLE.csv OUT.html"""

import base64
import io
import sys
from pathlib import Path
from string import Template

import numpy as np
import pandas as pd
import statsmodels.api as sm
from matplotlib.figure import Figure
from scipy import stats

rows = pd.read_csv(sys.argv[1])
y = rows.pop("y")
fit = sm.GLM(y, sm.add_constant(rows), sm.families.Binomial()).fit()
influence, chance = fit.get_influence(observed=False), fit.fittedvalues
link = fit.predict(which="linear")
share = np.random.default_rng(1).random(len(y))
scaled = stats.norm.ppf(np.where(y, 1 - share * chance, share * (1 - chance)))
tenths = pd.DataFrame({"y": y, "chance": chance}).groupby(pd.qcut(chance, 10))
seen, expected = tenths.mean().to_numpy().T
misfit = np.sum(tenths.size() * (seen - expected) ** 2 / (expected * (1 - expected)))

figure = Figure(figsize=(10, 8), layout="constrained")
qq, *others = figure.subplots(2, 2).flat
sm.qqplot(scaled, line="45", ax=qq, marker=".", markersize=3)
panels = {
    "Residuals": (chance, scaled),
    "Calibration": (expected, seen),
    "Leverage": (influence.hat_matrix_diag, scaled),
}
for axes, (title, points) in zip(others, panels.items(), strict=True):
    axes.plot(*points, ".", markersize=3)
    axes.set_title(title)
picture = io.BytesIO()
figure.savefig(picture, format="png")

page = Template(Path(__file__).with_suffix(".html").read_text(encoding="utf-8")).substitute(
    slope=format(fit.params["x1"], ".3f"),
    summary=fit.summary().as_html(),
    bend=fit.score_test(exog_extra=link[:, None] ** 2)[1],
    misfit=stats.chi2.sf(misfit, 8),
    influence=influence.cooks_distance[0].max(),
    picture=base64.b64encode(picture.getvalue()).decode(),
)
Path(sys.argv[2]).write_text(page, encoding="utf-8")
