"""An extractor as it is stored and served. torch is imported only when a sentence has to be read."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from winnow.files import read_json
from winnow.graph.extraction.evaluation import tally
from winnow.graph.extraction.plan import ExtractorPlan
from winnow.learning.backbones import fetch_backbone
from winnow.learning.plan import MANIFEST
from winnow.records import LabelledSentence, Mention

if TYPE_CHECKING:
    from winnow.graph.extraction.model import Extractor

# Rounding can tip a pair that stands at the threshold.
_LEAST_AGREEMENT = 0.9


@dataclass(frozen=True)
class ExtractorManifest:
    """`probes` are pairs that the model found while it was still in the trainer's memory."""

    plan: ExtractorPlan
    probes: tuple[LabelledSentence, ...]


class StoredExtractor:
    def __init__(self, folder: Path, backbones: Path) -> None:
        self._folder, self._backbones = folder, backbones
        self.manifest = read_json(folder / MANIFEST, ExtractorManifest)

    @cached_property
    def model(self) -> "Extractor":
        from winnow.graph.extraction.model import Extractor

        model = Extractor(fetch_backbone(self.manifest.plan.backbone, self._backbones), self.manifest.plan)
        model.encoder.serve(model, self._folder)
        return model

    def mentions(self, sentences: Sequence[str]) -> list[list[Mention]]:
        return self.model.mentions(sentences) if sentences else []

    def agrees_with_training(self) -> bool:
        probes = self.manifest.probes
        found = self.mentions([probe.text for probe in probes])
        tallies = [tally(probe.pairs, pairs) for probe, pairs in zip(probes, found, strict=True)]
        return sum(2 * each.right for each in tallies) >= _LEAST_AGREEMENT * sum(
            each.labelled + each.found for each in tallies
        )
