"""Logistic regression on the TF-IDF of BART's lower-case word tokens. No name can be one of its features."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from winnow.learning.packing import Packing
from winnow.learning.pretrained import load_tokenizer
from winnow.news.detector.plan import DetectorPlan
from winnow.news.records import STANCES

_TEXTS_AT_ONCE = 500
_ITERATIONS = 60
_RAREST = 0.001


class LinearDetector(nn.Module):
    def __init__(self, backbone: Path, plan: DetectorPlan) -> None:
        super().__init__()
        self._plan = plan
        self.tokenizer: Any = load_tokenizer(backbone)
        size = len(self.tokenizer)
        self.rarity = nn.Parameter(torch.zeros(size))
        self.weight = nn.Parameter(torch.zeros(size, len(STANCES)))
        self.bias = nn.Parameter(torch.zeros(len(STANCES)))

    def logits(self, texts: Sequence[str]) -> Tensor:
        return self._classify(len(texts), *self._count(texts))

    def soft_logits(self, chances: Tensor, vocabulary: Tensor, packing: Packing) -> Tensor:
        """From the expected count of each token, which has a gradient."""
        counts = torch.stack([own.sum(0) for own in chances.split(packing.lengths)]).cpu()
        rows = torch.arange(len(counts)).repeat_interleave(len(vocabulary))
        logits = self._classify(len(counts), rows, vocabulary.cpu().repeat(len(counts)), counts.flatten())
        return logits.to(chances.device)

    def learn(self, texts: Sequence[str], stances: Tensor, weights: Tensor, checkpoint: Path | None) -> list[float]:
        """It takes seconds, so it keeps no checkpoint."""
        rows, tokens, counts = self._count(texts)
        pieces = self.tokenizer.backend_tokenizer.decode_batch([[token] for token in range(len(self.rarity))])
        words = torch.tensor([piece[:1] == " " and piece[1:].isalpha() and piece.islower() for piece in pieces])
        texts_with = torch.bincount(tokens, minlength=len(words))
        used = words & (texts_with >= max(_RAREST * len(texts), 2))
        self.rarity.data = torch.where(used, (len(texts) / texts_with.clamp(min=1)).log() + 1, 0)
        rows, tokens, counts = (column[used[tokens]] for column in (rows, tokens, counts))
        optimiser = torch.optim.LBFGS([self.weight, self.bias], max_iter=_ITERATIONS, line_search_fn="strong_wolfe")
        curve: list[float] = []

        def loss() -> Tensor:
            optimiser.zero_grad()
            each = functional.cross_entropy(self._classify(len(texts), rows, tokens, counts), stances, reduction="none")
            value = (each @ weights + self._plan.penalty / 2 * self.weight.square().sum()) / len(texts)
            value.backward()
            curve.append(value.item())
            return value

        optimiser.step(loss)
        return curve

    def _count(self, texts: Sequence[str]) -> tuple[Tensor, Tensor, Tensor]:
        """Which text holds which token how often."""
        size, cells = len(self.rarity), []
        for at in range(0, len(texts), _TEXTS_AT_ONCE):
            encoded = self.tokenizer.backend_tokenizer.encode_batch_fast(list(texts[at : at + _TEXTS_AT_ONCE]))
            flat = torch.cat(
                [torch.tensor(each.ids, dtype=torch.long) + row * size for row, each in enumerate(encoded, at)]
            )
            cells.append(flat.unique(return_counts=True))
        places, counts = (torch.cat(column) for column in zip(*cells, strict=True))
        return places // size, places % size, counts.float()

    def _classify(self, texts: int, rows: Tensor, tokens: Tensor, counts: Tensor) -> Tensor:
        values = counts.log1p() * self.rarity.detach()[tokens]
        norms = torch.full((texts,), 1e-6).index_add(0, rows, values.square()).sqrt()
        sums = torch.zeros(texts, len(STANCES)).index_add(
            0, rows, values[:, None] * self.weight.index_select(0, tokens)
        )
        return sums / norms[:, None] + self.bias
