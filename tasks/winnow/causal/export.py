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

_LOGIT_ROUNDING = 0.25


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
        from winnow.learning.weights import load_weights

        model = Scorer(fetch_backbone(self.manifest.plan.backbone, self._backbones), self.manifest.plan).eval()
        load_weights(model, self._folder)
        model.encoder.prepare_to_serve()
        return model

    def strengths(self, claims: Sequence[Claim]) -> list[float]:
        return [self.manifest.calibration.strength(logit) for logit in self.model.logits(claims)] if claims else []

    def agrees_with_training(self) -> bool:
        claims, expected = zip(*self.manifest.probes, strict=True)
        return all(abs(a - b) <= _LOGIT_ROUNDING for a, b in zip(self.model.logits(claims), expected, strict=True))
