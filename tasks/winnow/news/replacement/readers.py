"""The pretrained models that word replacement consults."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional
from transformers import AutoModelForSequenceClassification

from winnow.errors import SettingsError
from winnow.learning.device import matmul_type, pick_device
from winnow.learning.packing import Packing, in_length_batches, length_batches
from winnow.learning.pretrained import load_pretrained, load_tokenizer
from winnow.news.replacement.sites import Site
from winnow.news.summariser.inputs import Source, Wording
from winnow.news.summariser.network import Bart
from winnow.news.summariser.plan import SummariserPlan

_LONGEST = 128
# A word that does not belong shows in its own likelihood, and in that of the few tokens after it.
_TOKENS_AFTER = 3


class BartReader:
    def __init__(self, backbone: Path) -> None:
        plan = SummariserPlan(backbone=backbone.name, max_tokens=_LONGEST)
        self._bart, self._wording = Bart(backbone, plan), Wording(backbone, plan)
        self._bart.prepare_to_serve()

    @torch.inference_mode()
    def vectors(self, texts: Sequence[str]) -> Tensor:
        """Eq. 9 and 12: the mean of the encoder's outputs over a text's own tokens."""

        def read(sources: list[Source]) -> Tensor:
            states, packing = self._bart.encode(sources)
            return torch.stack([own[1:-1].mean(0) for own in states.split(packing.lengths)])

        return in_length_batches(
            [self._source(ids) for ids in self._wording.tokens(texts)], self._bart.device, read
        ).cpu()

    def single_tokens(self, words: Sequence[str]) -> list[str]:
        encoded = self._wording.tokens([f" {word}" for word in words])
        return [word for word, tokens in zip(words, encoded, strict=True) if len(tokens) == 1]

    def embeddings(self, words: Sequence[str]) -> Tensor:
        """Of words that are one token each. They hold more of a lone word's meaning than the encoder's output."""
        table: Tensor = self._bart.encoder.embed_tokens.weight
        return table[[token for (token,) in self._wording.tokens(words)]].cpu()

    def fits(self, sites: Sequence[Site]) -> list[list[float]]:
        """The log-likelihood of each site's own word, and then of each candidate, when BART fills the gap."""
        bart = self._bart
        found: list[tuple[int, list[float]]] = []
        output = bart.output_layer(torch.arange(bart.config.vocab_size, device=bart.device))
        for batch in length_batches([site.with_word("") for site in sites], bart.device):
            found += zip(batch, self._fits([sites[at] for at in batch], output), strict=True)
        return [fits for _, fits in sorted(found)]

    @torch.inference_mode()
    def _fits(self, sites: Sequence[Site], output: Callable[[Tensor], Tensor]) -> list[list[float]]:
        bart, wording = self._bart, self._wording
        gaps, targets, counts = [], [], []
        for site in sites:
            opening = site.before.rstrip()
            words = [site.before[len(opening) :] + word for word in (site.word, *site.candidates)]
            before, after, *fillings = wording.tokens([opening, site.after, *words])
            gaps.append(self._source([*before[-_LONGEST:], wording.mask, *after]))
            tails = [[*filling, *after[:_TOKENS_AFTER]] for filling in fillings]
            targets += [[wording.start, *before[-_LONGEST:], *tail] for tail in tails]
            counts.append([len(tail) for tail in tails])
        memory, packing = bart.encode(gaps)
        repeated = [own for own, sizes in zip(memory.split(packing.lengths), counts, strict=True) for _ in sizes]
        states, written = bart.follow(targets, torch.cat(repeated), Packing(repeated, bart.device))
        sizes = [size for own in counts for size in own]
        ends = torch.cat([own[-size:] for own, size in zip(states.split(written.lengths), sizes, strict=True)])
        wanted = [token for target, size in zip(targets, sizes, strict=True) for token in target[-size:]]
        losses = functional.cross_entropy(output(ends), torch.tensor(wanted, device=bart.device), reduction="none")
        totals = iter(losses.split(sizes))
        return [[-float(next(totals).sum()) for _ in own] for own in counts]

    def _source(self, ids: Sequence[int]) -> Source:
        return Source((self._wording.start, *ids[: 2 * _LONGEST], self._wording.end))


class Sentiment:
    def __init__(self, backbone: Path) -> None:
        self._device = pick_device()
        self._tokenizer: Any = load_tokenizer(backbone)
        self._model: Any = load_pretrained(
            AutoModelForSequenceClassification, backbone, dtype=matmul_type(self._device)
        ).to(self._device)
        labels = {label.lower(): index for index, label in self._model.config.id2label.items()}
        if "positive" not in labels:
            raise SettingsError(f"The model {backbone.name} has no label `positive`, so it gives no sentiment.")
        self._positive = labels["positive"]

    @torch.inference_mode()
    def __call__(self, texts: Sequence[str]) -> Tensor:
        """Eq. 13: the probability that each text is positive."""

        def read(rows: list[list[int]]) -> Tensor:
            packing = Packing(rows, self._device)
            ids = packing.pad(torch.tensor([token for row in rows for token in row], device=self._device))
            chances: Tensor = self._model(ids, attention_mask=packing.mask).logits.float().softmax(-1)
            return chances[:, self._positive]

        rows = self._tokenizer(list(texts), truncation=True, max_length=_LONGEST)["input_ids"]
        return in_length_batches(rows, self._device, read).cpu()
