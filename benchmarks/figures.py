"""Time and bytes for each kind of still figure: python benchmarks/figures.py [ROWS ...]"""

import sys
import time

import numpy as np

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.fitting import fit_dataset
from sitegen.analysis.options import FitOptions
from sitegen.data.dataset import dataset_from_columns
from sitegen.figures.catalogue import draw_figure, prepare_figure
from sitegen.figures.figure import FigureContext
from sitegen.render.templates import built_in_templates
from sitegen.storage.cache import Cache

KINDS = ("scatter", "residuals", "histogram", "qq", "spread", "leverage", "partial", "ranked")


def model_of(rows: int) -> DataModel:
    x, noise = np.random.default_rng(1).normal(size=(2, rows))
    model = fit_dataset(dataset_from_columns({"x": x, "y": x + noise}), FitOptions(x=("x",), y="y"))
    # The statistics are not the figures' cost.
    _ = model.checks.flagged, model.checks.high_leverage, model.rows.studentised, model.rows.fitted
    return model


def measure(kind: str, model: DataModel) -> str:
    context = FigureContext(
        lambda _: model, dataset_from_columns, built_in_templates(), Cache(), "f"
    )
    request = prepare_figure(kind, {"fit": "m"})
    times = []
    for _ in range(21 if model.n < 100_000 else 3):
        start = time.perf_counter(), time.process_time()
        figure = draw_figure(request, context)
        times.append((time.perf_counter() - start[0], time.process_time() - start[1]))
    wall, cpu = 1000 * np.median(times, axis=0)
    size = len(figure.html.encode()) / 1000
    return f"| {kind} | {model.n:,} | {wall:.0f} | {cpu:.0f} | {size:.0f} |"


if __name__ == "__main__":
    print("| Kind | Rows | Wall ms | CPU ms | KB |\n| --- | --- | --- | --- | --- |")
    for rows in map(int, sys.argv[1:] or ["500", "1000000"]):
        fit = model_of(rows)
        for kind in KINDS:
            print(measure(kind, fit), flush=True)
