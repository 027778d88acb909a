"""Subtotals wherever they stand, and sound rows that only happen to add up."""

import numpy as np
import pytest

from sitegen.problems import SitegenError


def groups(seed, sizes=(4, 1, 6, 3)):
    random = np.random.default_rng(seed)
    return [random.integers(200, 9000, (size, 2)) for size in sizes]


def text(rows):
    return "name,x,y\n" + "".join(f"n{k}a,{x},{y}\n" for k, (x, y) in enumerate(rows))


def total(rows):
    return np.sum(rows, axis=0)


LAYOUTS = {
    "below": lambda parts: [row for part in parts for row in (*part, total(part))],
    "above": lambda parts: [row for part in parts for row in (total(part), *part)],
    "with a grand total": lambda parts: [*LAYOUTS["below"](parts), total(np.vstack(parts))],
    "under a grand total": lambda parts: [total(np.vstack(parts)), *LAYOUTS["above"](parts)],
    "together on top": lambda parts: [*map(total, parts), *np.vstack(parts)],
    "together at the foot": lambda parts: [*np.vstack(parts), *map(total, parts)],
    "above shuffled parts": lambda parts: [
        total(np.vstack(parts)),
        *map(total, parts),
        *sorted(np.vstack(parts).tolist()),
    ],
    "one total in the middle": lambda parts: [
        *parts[0],
        total(np.vstack(parts)),
        *np.vstack(parts[1:]),
    ],
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("seed", range(3))
def test_unlabelled_subtotals_stop_the_reading_and_can_be_dropped(load, refusal, layout, seed):
    parts = groups(seed)
    rows = LAYOUTS[layout](parts)
    assert 'totals = "drop" or "keep"' in refusal(text(rows))
    kept = load(text(rows), totals="drop").numbers("x")
    assert sorted(kept) == sorted(np.vstack(parts)[:, 0])
    assert load(text(rows), totals="keep").n_rows == len(rows)


def test_subtotals_are_dropped_all_the_way_down_a_long_table(load):
    parts = groups(1, [9] * 500)
    assert load(text(LAYOUTS["below"](parts)), totals="drop").n_rows == 4500


def test_rounded_subtotals_beside_a_rate(load):
    rows = [
        f"n{k},{x + 1},{y - 1},{y / x:.2f}"
        if len(part) > 1 and x == total(part)[0]
        else f"n{k},{x},{y},{y / x:.2f}"
        for k, part in enumerate(groups(2, (5, 4, 6)))
        for x, y in (*part, total(part))
    ]
    assert load("\n".join(["name,x,y,rate", *rows]), totals="drop").n_rows == 15


def test_a_total_is_not_dropped_while_its_subtotals_cannot_be_found(load):
    parts = groups(3, (7, 7))
    rows = np.random.default_rng(0).permutation([*map(total, parts), *np.vstack(parts)])
    with pytest.raises(SitegenError, match="some are subtotals, but which cannot be told"):
        load(text([total(np.vstack(parts)), *rows]), totals="drop")


def test_labelled_rows_anywhere(load):
    means = "n,x,y\na,1,2\nb,3,4\nc,5,9\nEast average,3,5\n"
    means += "d,2,1\ne,4,1\nf,9,4\nWest average,5,2\ng,1,1\n"
    assert load(means, totals="drop").n_rows == 7
    rates = "".join(f"{n},{sex},{n % 7},{n % 5}\n" for n in range(9) for sex in ("f", "m", "Total"))
    assert load("town,sex,x,y\n" + rates, totals="drop").n_rows == 18


def test_a_company_called_total_is_data(load):
    assert load(text(np.vstack(groups(4, [30]))).replace("n9a,", "Total,")).n_rows == 30


@pytest.mark.parametrize("seed", range(40))
def test_sound_tables_are_not_refused(load, seed):
    random = np.random.default_rng(seed)
    size = int(random.integers(8, 400))
    x = [
        random.poisson(3, size),
        random.lognormal(3, 2, size).round(),
        100 * random.integers(1, 9, size),
        random.integers(1, 200, size) / 119,
        2.0 ** (np.arange(size) % 6),
    ][seed % 5]
    y = 3 * x if seed % 2 else random.permutation(x)
    assert load(text(zip(x, y, strict=True))).n_rows == size


def test_shares_that_add_up_to_100_in_each_group_are_data(load):
    shares = np.vstack([100 * part / total(part) for part in groups(5, (3, 8, 5))]).round(2)
    assert load(text(shares)).n_rows == 16
