"""Whether tonight's data looks like the data before it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from winnow.operations.history.graph import Mixes

_LEAST_NOTABLE = 0.2
_FALSE_ALARMS = 0.01


@dataclass(frozen=True)
class Drift:
    """`shares` are each class's share before and now. `distance` is the total variation between the two."""

    aspect: str
    shares: dict[str, tuple[float, float]]
    rows: int
    only_new: bool
    distance: float
    notable: bool


def drifts(before: Mixes, now: Mixes) -> list[Drift]:
    """One for each aspect whose counts have changed."""
    return [_drift(name, before[name], counts) for name, counts in now.items() if before.get(name, counts) != counts]


def _drift(aspect: str, before: Mapping[str, int], now: Mapping[str, int]) -> Drift:
    names = list({**now, **before})
    # Years of reports would hide one night's, so where rows were only added, the added rows are compared.
    added = {name: now.get(name, 0) - before.get(name, 0) for name in names}
    only_new = min(added.values()) >= 0
    sample = added if only_new else now
    earlier_rows, rows = sum(before.values()), sum(sample.values())
    shares = {name: (before.get(name, 0) / earlier_rows, sample.get(name, 0) / rows) for name in names}
    distance = sum(abs(old - new) for old, new in shares.values()) / 2
    limit = max(_LEAST_NOTABLE, _chance_distance([old for old, _ in shares.values()], earlier_rows, rows))
    return Drift(aspect, shares, rows, only_new, distance, distance > limit)


def _chance_distance(shares: list[float], first: int, second: int) -> float:
    """What two samples of one population rarely exceed: a bound on the mean, plus McDiarmid's on the rest."""
    spread = 1 / first + 1 / second
    mean = sum(math.sqrt(share * (1 - share) * spread) for share in shares) / 2
    return mean + math.sqrt(-math.log(_FALSE_ALARMS) * spread / 2)
