"""A formula with 50 columns on a million rows, beside statsmodels: python -m benchmarks.formulas"""

import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.measuring import compile_sitegen, measure, print_headings, print_row, typical

ROWS = 1_000_000
MODEL = "y ~ " + " + ".join(f"x{k}" for k in range(10)) + " + x0 * kind + town + x1:x2"


def table() -> pd.DataFrame:
    random = np.random.default_rng(1)
    frame = pd.DataFrame({f"x{k}": random.normal(size=ROWS) for k in range(10)})
    for name, levels in (("kind", 6), ("town", 29)):
        frame[name] = np.array([f"{name} {n}" for n in range(levels)])[
            random.integers(levels, size=ROWS)
        ]
    return frame.assign(y=frame.x0 + frame.x1 * frame.x2 + random.normal(size=ROWS))


def run(tool: str, note: Path) -> None:
    """From the import to a table of coefficients, with the DataFrame already made."""
    frame, start = table(), time.perf_counter()
    if tool == "sitegen":
        import sitegen

        errors = [c.se for c in sitegen.fit(MODEL, data=frame).coefficients if c.p is not None]
    else:
        import statsmodels.formula.api as smf

        result = smf.ols(MODEL, frame).fit()
        errors = result.bse[result.pvalues.notna()]
    assert len(errors) == 50
    note.write_text(f"{time.perf_counter() - start} {sum(errors):.9g}")


def main() -> None:
    print_headings(["Tool"], ["Seconds", "MB"])
    compile_sitegen()
    answers = set()
    with tempfile.TemporaryDirectory() as folder:
        note = Path(folder, "note")
        for tool in ("sitegen", "statsmodels"):
            costs, seconds = [], []
            for _ in range(3):
                command = [sys.executable, "-m", "benchmarks.formulas", tool, note]
                costs.append(measure(command, Path.cwd(), os.environ))
                seconds.append(float(note.read_text().split()[0]))
                answers.add(note.read_text().split()[1])
            print_row(tool, f"{np.median(seconds):.2f}", f"{typical(costs).megabytes:.0f}")
    assert len(answers) == 1


if __name__ == "__main__":
    run(sys.argv[1], Path(sys.argv[2])) if sys.argv[1:] else main()
