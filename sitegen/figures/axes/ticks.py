"""Round values for an axis, and short labels for them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from sitegen.wording.numbers import digits, grouped, show, ten_to

_MULTIPLES = {6: "millions", 9: "billions", 12: "trillions"}
_LONGEST_LABEL = 7


@dataclass(frozen=True)
class Ticks:
    values: list[float]
    labels: list[str]
    # Follows the axis title, when the labels are not the values themselves.
    remark: str = ""


def round_steps(least: float) -> Iterator[Decimal]:
    """1, 2, 5, 10, 20 and so on, from the first that is at least `least`."""
    power = math.floor(math.log10(least))
    while True:
        for digit in (1, 2, 5):
            if (step := Decimal(digit).scaleb(power)) >= least * (1 - 1e-9):
                yield step
        power += 1


def number_ticks(low: float, high: float, least_step: float) -> Iterator[Ticks]:
    """Ever sparser choices. Decimal arithmetic keeps 0.1 + 0.2 from showing its last digit."""
    for step in round_steps(least_step):
        first, last = math.ceil(Decimal(repr(low)) / step), math.floor(Decimal(repr(high)) / step)
        values = [step * number for number in range(first, last + 1)]
        yield Ticks([float(value) for value in values], *_labelled(values, step))


def log_ticks(low: float, high: float, base: float) -> Iterator[Ticks]:
    """Round values of the original variable, placed at their logarithms."""
    to_tens = math.log10(base)
    start, end = sorted((low * to_tens, high * to_tens))
    if max(abs(start), abs(end)) > 300:
        return

    def placed(values: list[float], labels: list[str], remark: str = "") -> Ticks:
        return Ticks([math.log10(value) / to_tens for value in values], labels, remark)

    if end - start < 1:
        for ticks in number_ticks(10**start, 10**end, (10**end - 10**start) / 9):
            yield placed(ticks.values, ticks.labels, ticks.remark)
    powers = range(math.floor(start), math.ceil(end) + 1)
    choices = [((1, 2, 5), 1), ((1, 3), 1), *(((1,), every) for every in (1, 2, 3, 5, 10, 50, 200))]
    for leading, every in choices:
        pairs = [
            (digit, power)
            for power in powers
            for digit in leading
            if power % every == 0 and start <= power + math.log10(digit) <= end
        ]
        values = [Decimal(digit).scaleb(power) for digit, power in pairs]
        labels = [_in_full(value) for value in values]
        if any(len(label) > _LONGEST_LABEL for label in labels):
            labels = [(f"{digit}×" if digit > 1 else "") + ten_to(power) for digit, power in pairs]
        yield placed([float(value) for value in values], labels)


def _labelled(values: list[Decimal], step: Decimal) -> tuple[list[str], str]:
    if not values:
        return [], ""
    largest = max(map(abs, values))
    remark = ""
    if largest.adjusted() - step.adjusted() >= _LONGEST_LABEL - 1:
        # The values differ only in their last digits.
        unit = Decimal(1).scaleb((step * len(values)).adjusted() + 1)
        offset = (math.floor(values[0] / unit) * unit).normalize()
        values = [value - offset for value in values]
        size = (
            _in_full(abs(offset)) if abs(offset.adjusted()) < 16 else show(abs(float(offset)), 15)
        )
        remark = f", {'minus' if offset > 0 else 'plus'} {size}"
        largest = max(*map(abs, values), step)
    power = 0
    if largest >= 10**6 or step < Decimal("0.0001") > largest / 100:
        power = max(largest, step).adjusted() // 3 * 3
        remark += f", in {_MULTIPLES.get(power) or 'units of ' + ten_to(power)}"
    decimals = max(0, power - step.adjusted())
    # Four digits are grouped only beside five, since they may be years.
    is_long = largest.scaleb(-power) >= 10_000
    scaled = (round(value.scaleb(-power), decimals) for value in values)
    return [digits(value, always_grouped=is_long) if value else "0" for value in scaled], remark


def _in_full(value: Decimal) -> str:
    return grouped(value) if value == int(value) else digits(value)
