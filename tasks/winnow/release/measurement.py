"""What a gate knows of a model: its outcomes row by row, so that two models can be compared on the same rows."""

from collections import defaultdict
from dataclasses import dataclass, field


@dataclass
class Measurement:
    """Each ratio is a sum of numerators over a sum of denominators, kept by group of related rows.

    The first ratio is the headline. A slice of it is named like "accuracy/zh".
    Scalars, such as the calibration error, have no rows to resample.
    """

    ratios: dict[str, dict[str, tuple[float, float]]] = field(default_factory=lambda: defaultdict(dict))
    scalars: dict[str, float] = field(default_factory=dict)

    def count(self, name: str, group: str, numerator: float, denominator: float = 1) -> None:
        above, below = self.ratios[name].get(group, (0, 0))
        self.ratios[name][group] = (above + numerator, below + denominator)

    def figures(self) -> dict[str, float]:
        totals = {
            name: [sum(column) for column in zip(*groups.values(), strict=True)] for name, groups in self.ratios.items()
        }
        ratios = {name: above / below for name, (above, below) in totals.items() if below}
        return {name: round(value, 4) for name, value in (ratios | self.scalars).items()}
