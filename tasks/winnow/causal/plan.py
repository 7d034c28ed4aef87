"""The scorer's training settings."""

from dataclasses import dataclass, field
from typing import Literal

from winnow.learning.plan import Plan

Negative = Literal["reversed", "edited_cause", "wrong_effect", "unrelated", "opposite_sign"]


@dataclass(frozen=True, kw_only=True)
class ScorerPlan(Plan):
    margin: float = 0.3
    hinge_on: Literal["score", "logit"] = "score"
    pointwise_weight: float = 0
    negatives: dict[Negative, float] = field(default_factory=lambda: {"edited_cause": 1.0, "wrong_effect": 1.0})
    pairs_per_epoch: dict[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not any(self.negatives.values()) or not all(0 <= share <= 1 for share in self.negatives.values()):
            raise ValueError("negatives are shares between 0 and 1, and one at least must be above 0")
        if any(count < 0 for count in self.pairs_per_epoch.values()):
            raise ValueError("pairs_per_epoch cannot be negative")
        if not self.margin > 0 or self.pointwise_weight < 0:
            raise ValueError("margin must be above 0, and pointwise_weight cannot be negative")
