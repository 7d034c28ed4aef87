"""The figures behind the report's charts. The template draws them."""

import csv
import math
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

_MOST_POINTS = 40


@dataclass(frozen=True)
class Chart:
    """Both axes start at 0. A point is x, y and a weight from 0 to 1."""

    points: list[tuple[float, float, float]]
    right: float
    top: float


def loss_curve(path: Path) -> Chart | None:
    """Neighbouring steps are averaged, since single batches are noisy."""
    if not (rows := _numbers(path, "step", "loss")):
        return None
    size = math.ceil(len(rows) / _MOST_POINTS)
    runs = [rows[at : at + size] for at in range(0, len(rows), size)]
    points = [(run[-1][0], fmean(loss for _, loss in run), 1.0) for run in runs]
    return Chart(points, rows[-1][0] or 1, _round_up(max(loss for _, loss, _ in points)))


def calibration_curve(path: Path) -> Chart | None:
    if not (bins := [row for row in _numbers(path, "strength", "share_true", "weight") if row[2] > 0]):
        return None
    heaviest = max(weight for _, _, weight in bins)
    return Chart([(strength, share, weight / heaviest) for strength, share, weight in bins], 1, 1)


def _numbers(path: Path, *columns: str) -> list[list[float]]:
    """The rows whose cells are all finite numbers."""
    if not path.is_file():
        return []
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        rows = [[_number(row.get(name)) for name in columns] for row in csv.DictReader(file)]
    return [row for row in rows if all(map(math.isfinite, row))]


def _number(cell: str | None) -> float:
    try:
        return float(cell or "nan")
    except ValueError:
        return math.nan


def _round_up(value: float) -> float:
    if value <= 0:
        return 1
    unit = 10.0 ** math.floor(math.log10(value))
    return math.ceil(value / unit) * unit
