"""A trained summariser, as it is stored and as it writes."""

from collections.abc import Collection, Sequence
from pathlib import Path

import torch

from winnow.files import read_json
from winnow.learning.backbones import fetch_backbone
from winnow.learning.int8 import load_int8, try_int8
from winnow.learning.plan import MANIFEST
from winnow.learning.weights import load_weights
from winnow.news.records import Article, Summary
from winnow.news.selection.plan import WritingPlan
from winnow.news.summariser.decoding import beam_search, draw_samples
from winnow.news.summariser.inputs import Source, Wording, consensus_order
from winnow.news.summariser.manifest import SummariserManifest, probe_loss
from winnow.news.summariser.network import Bart
from winnow.news.summariser.vocabulary import Shortlist
from winnow.progress import Progress

_HYPOTHESES_AT_ONCE = 192
_LOSS_ROUNDING = 0.06


class Summariser:
    def __init__(self, folder: Path, backbones: Path, writing: WritingPlan, names: Collection[str]) -> None:
        self.manifest, self._writing = read_json(folder / MANIFEST, SummariserManifest), writing
        backbone = fetch_backbone(self.manifest.plan.backbone, backbones)
        self._bart, self._wording = Bart(backbone, self.manifest.plan), Wording(backbone, self.manifest.plan)
        load_weights(self._bart, folder)
        self._bart.prepare_to_serve()
        load_int8(self._bart.products, self._bart.device, folder)
        self._shortlist = Shortlist(
            self._wording, self.manifest.shortlist, None if writing.method == "plain" else names
        )

    def try_int8(self, folder: Path) -> bool:
        bart, probes = self._bart, self.manifest.probes

        def logits() -> torch.Tensor:
            states, _ = bart.follow(
                [probe.target for probe in probes], *bart.encode([probe.source for probe in probes])
            )
            return bart.output_layer(torch.tensor(self.manifest.shortlist, device=bart.device))(states)

        return try_int8(bart.products, bart.device, logits, folder)

    def agrees_with_training(self) -> bool:
        loss = probe_loss(self._bart, self.manifest.probes, self.manifest.shortlist)
        return abs(loss - self.manifest.probe_loss) <= _LOSS_ROUNDING

    def drafts(self, stories: Sequence[Sequence[Article]]) -> list[list[Summary]]:
        """Many samples for each story, or the one result of a beam search."""
        plan = self._writing
        sources = [self._wording.source([articles[at] for at in consensus_order(articles)]) for articles in stories]
        distinct = sorted(set(sources), key=lambda source: (len(source), source.ids))
        size = max(_HYPOTHESES_AT_ONCE // (plan.drafts if plan.method == "consensus" else plan.beams), 1)
        written: dict[Source, list[Summary]] = {}
        progress = Progress(f"Summarising {len(distinct):,} stories", len(distinct))
        for batch in (distinct[at : at + size] for at in range(0, len(distinct), size)):
            for source, texts in zip(batch, self._search(batch), strict=True):
                written[source] = list(map(self._wording.summary, texts))
            progress.advance(len(batch))
        return [written[source] for source in sources]

    def _search(self, sources: Sequence[Source]) -> list[list[list[int]]]:
        bart, plan = self._bart, self._writing
        choices = self._shortlist.choices(sources, plan.min_tokens, bart.device)
        if plan.method == "consensus":
            return draw_samples(bart, sources, choices, plan.drafts, plan.temperature)
        return [[text] for text in beam_search(bart, sources, choices, plan.beams, plan.length_penalty)]
