"""Turns the scorer's logits into probabilities, which a ranking loss alone does not give."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

_BINS = 10


class Judged(NamedTuple):
    """A logit or a probability, the truth about its claim, and how much the row counts."""

    value: float
    true: bool
    weight: float


@dataclass(frozen=True)
class Calibration:
    slope: float = 1
    intercept: float = 0

    def strength(self, logit: float) -> float:
        return 0.5 + 0.5 * math.tanh((self.slope * logit + self.intercept) / 2)


def fit_calibration(rows: Sequence[Judged]) -> Calibration:
    """Platt scaling. The slope stays positive, so calibration never changes an order."""
    import torch

    logits, truths, weights = torch.tensor(rows, dtype=torch.float64).T
    # Platt's softened targets keep the fit finite when the classes do not overlap.
    targets = (truths * weights.sum() / 2 + 1) / (weights.sum() / 2 + 2)
    line = torch.zeros(2, dtype=torch.float64, requires_grad=True)
    optimiser = torch.optim.LBFGS([line], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        value = torch.nn.functional.binary_cross_entropy_with_logits(line[0].exp() * logits + line[1], targets, weights)
        value.backward()
        return value

    optimiser.step(loss)
    log_slope, intercept = line.tolist()
    return Calibration(round(math.exp(log_slope), 6), round(intercept, 6))


class Bin(NamedTuple):
    strength: float
    share_true: float
    weight: float


def reliability(rows: Sequence[Judged]) -> list[Bin]:
    """Mean probability against the share that is true, in those of ten equal bins that hold any rows."""
    members: dict[int, list[Judged]] = {}
    for row in rows:
        members.setdefault(min(int(row.value * _BINS), _BINS - 1), []).append(row)
    bins = []
    for _, own in sorted(members.items()):
        values, truths, weights = zip(*own, strict=True)
        bins.append(Bin(fmean(values, weights), fmean(truths, weights), sum(weights)))
    return bins


def calibration_error(rows: Sequence[Judged]) -> float:
    """Expected calibration error of probabilities."""
    if not all(math.isfinite(row.value) for row in rows):
        return math.nan
    bins = reliability(rows)
    return fmean([abs(each.strength - each.share_true) for each in bins], [each.weight for each in bins])
