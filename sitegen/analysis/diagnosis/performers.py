"""The rows furthest above and below the fit."""

import numpy as np

from sitegen.analysis.data_model import DataModel

USUAL_COUNT = 5


def furthest(model: DataModel, side: int, count: int = USUAL_COUNT) -> list[int]:
    """Positions above (`side` 1) or below (−1), furthest first."""
    # A count's miss is measured against its own scatter.
    distances = side * (
        np.nan_to_num(model.rows.studentised) if model.discrete else model.rows.residual
    )
    if model.sample.counted:
        distances[1:][np.diff(model.sample.rows) == 0] = 0  # each row once, however many cases
    count = min(count, model.n)
    picked = np.argpartition(distances, -count)[-count:].tolist()
    # Ties go by name, since the file's order may be private.
    ranked = sorted(picked, key=lambda position: (-distances[position], model.row_name(position)))
    return [position for position in ranked if distances[position] > 0]
