"""A scorer as it is stored and served. torch is imported only when a claim has to be scored."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from winnow.causal.calibration import Calibration
from winnow.causal.plan import ScorerPlan
from winnow.files import read_json
from winnow.learning.backbones import fetch_backbone
from winnow.learning.plan import MANIFEST
from winnow.records import Claim

if TYPE_CHECKING:
    from winnow.causal.scorer import Scorer

_MOST_DRIFT = 0.2


@dataclass(frozen=True)
class ScorerManifest:
    """`probes` are logits that the model gave while it was still in the trainer's memory."""

    plan: ScorerPlan
    probes: tuple[tuple[Claim, float], ...]
    calibration: Calibration = field(default_factory=Calibration)


class StoredScorer:
    def __init__(self, folder: Path, backbones: Path) -> None:
        self._folder, self._backbones = folder, backbones
        self.manifest = read_json(folder / MANIFEST, ScorerManifest)

    @cached_property
    def model(self) -> "Scorer":
        from winnow.causal.scorer import Scorer

        model = Scorer(fetch_backbone(self.manifest.plan.backbone, self._backbones), self.manifest.plan)
        model.encoder.serve(model, self._folder)
        return model

    def strengths(self, claims: Sequence[Claim]) -> list[float]:
        return [self.manifest.calibration.strength(logit) for logit in self.model.logits(claims)] if claims else []

    def agrees_with_training(self) -> bool:
        import torch

        from winnow.learning.int8 import drift

        claims, expected = zip(*self.manifest.probes, strict=True)
        return drift(torch.tensor(self.model.logits(claims)), torch.tensor(expected)) <= _MOST_DRIFT
