"""The extractor: tags the event spans of a sentence, then judges each ordered pair of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path
from typing import get_args

import torch
from torch import Tensor, nn

from winnow.graph.extraction.plan import ExtractorPlan
from winnow.graph.extraction.spans import Span, decode_spans, span_text
from winnow.learning.encoder import Encoder, Tokens
from winnow.learning.packing import length_batches
from winnow.progress import Progress
from winnow.records import EvidenceKind, Mention, Sign

SIGNS: tuple[Sign, ...] = get_args(Sign)
KINDS: tuple[EvidenceKind, ...] = get_args(EvidenceKind)
_FARTHEST = 4
_HEAD_DROPOUT = 0.2


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    tokens: Tokens
    offsets: Sequence[tuple[int, int]]


class TwoWayLSTM(nn.Module):
    """Reads padded texts in both directions without padding leaking in. Packed sequences are slower on a CPU."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.onward, self.backward = (nn.LSTM(inputs, width, batch_first=True) for _ in range(2))

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        places = torch.arange(mask.shape[1], device=mask.device)
        mirror = torch.where(mask, mask.sum(1, keepdim=True) - 1 - places, places)
        rows = torch.arange(len(mask), device=mask.device)[:, None]
        return torch.cat([self.onward(states)[0], self.backward(states[rows, mirror])[0][rows, mirror]], -1)


class Heads(nn.Module):
    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.narrow = nn.Sequential(nn.Linear(inputs, width), nn.LayerNorm(width), nn.Dropout(_HEAD_DROPOUT))
        self.context = TwoWayLSTM(width, width)
        self.tag = nn.Linear(2 * width, 3)
        self.cause, self.effect, self.between, self.around = (nn.Linear(2 * width, width) for _ in range(4))
        self.edges = nn.Linear(8 * width, width)
        self.distance = nn.Embedding(2 * _FARTHEST + 1, width)
        self.link = nn.Sequential(nn.GELU(), nn.Dropout(_HEAD_DROPOUT), nn.Linear(width, 1 + len(SIGNS) + len(KINDS)))


class Extractor(nn.Module):
    def __init__(self, backbone: Path, plan: ExtractorPlan) -> None:
        super().__init__()
        torch.manual_seed(plan.seed)
        self.plan = plan
        self.encoder = Encoder(backbone, plan)
        self.heads = Heads(self.encoder.width, plan.head_width).to(self.encoder.device)

    def tokenize(self, texts: Sequence[str]) -> list[list[Sentence]]:
        """Each text as one window, or as several if it is longer than the model reads."""
        windows: list[list[Sentence]] = [[] for _ in texts]
        if texts:
            encoded = self.encoder.tokenizer(
                list(texts),
                truncation=True,
                max_length=self.plan.max_tokens,
                return_offsets_mapping=True,
                return_overflowing_tokens=True,
            )
            rows = encoded["overflow_to_sample_mapping"], encoded["input_ids"], encoded["offset_mapping"]
            for index, ids, offsets in zip(*rows, strict=True):
                windows[index].append(Sentence(texts[index], Tokens(tuple(ids), len(ids)), offsets))
        return windows

    def forward(self, sentences: Sequence[Sentence]) -> tuple[Tensor, Tensor]:
        """Padded token states, and the mask of real tokens."""
        states, packing = self.encoder([sentence.tokens for sentence in sentences])
        return self.heads.context(packing.pad(self.heads.narrow(states)), packing.mask), packing.mask

    def judge(self, states: Tensor, mask: Tensor, spans: Sequence[Sequence[Span]]) -> tuple[Tensor, Tensor, Tensor]:
        """Logits of link, sign and kind for each sentence's spans, in the order of `permutations`."""
        table = [
            (row, *found[a], *found[b], max(-_FARTHEST, min(_FARTHEST, b - a)) + _FARTHEST)
            for row, found in enumerate(spans)
            for a, b in permutations(range(len(found)), 2)
        ]
        columns = torch.tensor(table, dtype=torch.long, device=states.device).reshape(-1, 6).T
        row, cause_start, cause_end, effect_start, effect_end, distance = columns
        sums = nn.functional.pad(states.cumsum(1), (0, 0, 1, 0))

        def mean(start: Tensor, end: Tensor) -> Tensor:
            return (sums[row, end] - sums[row, start]) / (end - start)[:, None]

        # The connective stands just outside a span, or between the two.
        edges = [states[row, place] for place in (cause_start - 1, cause_end, effect_start - 1, effect_end)]
        heads = self.heads
        logits = heads.link(
            heads.cause(mean(cause_start, cause_end))
            + heads.effect(mean(effect_start, effect_end))
            + heads.between(mean(cause_end.minimum(effect_end) - 1, cause_start.maximum(effect_start) + 1))
            + heads.around(mean(row * 0, mask.sum(1)[row]))
            + heads.edges(torch.cat(edges, -1))
            + heads.distance(distance)
        )
        link, sign, kind = logits.split([1, len(SIGNS), len(KINDS)], -1)
        return link[:, 0], sign, kind

    @torch.inference_mode()
    def mentions(self, texts: Sequence[str]) -> list[list[Mention]]:
        """The claims of each sentence."""
        owned = [(index, window) for index, windows in enumerate(self.tokenize(texts)) for window in windows]
        tokens = [window.tokens for _, window in owned]
        found: dict[int, list[Mention]] = {}
        progress = Progress(f"Reading {len(texts):,} sentences", sum(map(len, tokens)))
        for batch in length_batches(tokens, self.encoder.device):
            found.update(zip(batch, self._read([owned[at][1] for at in batch]), strict=True))
            progress.advance(sum(len(tokens[at]) for at in batch))
        result: list[list[Mention]] = [[] for _ in texts]
        for at, (index, _) in enumerate(owned):
            result[index] += found[at]
        return [list(dict.fromkeys(mentions)) for mentions in result]

    def _read(self, sentences: Sequence[Sentence]) -> list[list[Mention]]:
        states, mask = self(sentences)
        tags = self.heads.tag(states).softmax(-1).tolist()
        decoded = [decode_spans(row, item.text, item.offsets) for row, item in zip(tags, sentences, strict=True)]
        link, sign, kind = self.judge(states, mask, [list(spans) for spans in decoded])
        verdicts = zip(link.sigmoid().tolist(), sign.argmax(-1).tolist(), kind.argmax(-1).tolist(), strict=True)
        result = []
        for sentence, spans in zip(sentences, decoded, strict=True):
            judged = {pair: next(verdicts) for pair in permutations(spans, 2)}
            texts = {span: span_text(span, sentence.text, sentence.offsets) for span in spans}
            result.append(
                [
                    Mention(texts[cause], texts[effect], SIGNS[sign_at], KINDS[kind_at])
                    for (cause, effect), (belief, sign_at, kind_at) in judged.items()
                    if belief * spans[cause] * spans[effect] >= self.plan.threshold
                    and belief > judged[effect, cause][0]
                    and texts[cause] != texts[effect]
                ]
            )
        return result
