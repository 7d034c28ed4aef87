"""Trains the extractor on labelled sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from winnow.graph.extraction.model import KINDS, SIGNS, Extractor, Sentence
from winnow.graph.extraction.spans import BEGIN, INSIDE, OUTSIDE, Span, clauses, locate, to_tokens
from winnow.learning.loop import fit, schedule
from winnow.records import LabelledSentence, Mention

_BYSTANDER_SHARE = 0.3


@dataclass(frozen=True, slots=True)
class Example:
    sentence: Sentence
    spans: list[Span]
    links: dict[tuple[Span, Span], Mention]
    bystanders: list[Span]

    def spans_to_judge(self) -> list[Span]:
        """The labelled spans and, now and then, a clause in no link, as the tagger will offer by mistake."""
        drawn = [span for span in self.bystanders if torch.rand(()) < _BYSTANDER_SHARE]
        return sorted(self.spans + drawn[:2])


def _example(labelled: LabelledSentence, window: Sentence) -> Example:
    """A token has one tag, so of two labelled spans that overlap, the earlier stands for both."""
    spans: list[Span] = []
    links = {}

    def settle(span: Span) -> Span:
        if not any(span.overlap(other) > 0 for other in spans):
            spans.append(span)
        return max(spans, key=span.overlap)

    for mention in labelled.pairs:
        if places := locate(mention, labelled.text):
            cause, effect = (to_tokens(place, window.offsets) for place in places)
            if cause and effect:
                links[settle(cause), settle(effect)] = mention
    whole = filter(None, (to_tokens(clause, window.offsets) for clause in clauses(labelled.text)))
    return Example(
        window, sorted(spans), links, [each for each in whole if all(each.overlap(span) <= 0 for span in spans)]
    )


def extraction_loss(extractor: Extractor, batch: Sequence[Example]) -> Tensor:
    states, mask = extractor([example.sentence for example in batch])
    tags = torch.full(mask.shape, OUTSIDE)
    for row, example in enumerate(batch):
        for span in example.spans:
            tags[row, span.start] = BEGIN
            tags[row, span.start + 1 : span.end] = INSIDE
    loss = functional.cross_entropy(extractor.heads.tag(states)[mask], tags.to(mask.device)[mask])
    spans = [example.spans_to_judge() for example in batch]
    gold = [example.links.get(pair) for example, own in zip(batch, spans, strict=True) for pair in permutations(own, 2)]
    if not any(gold):
        return loss
    link, sign, kind = extractor.judge(states, mask, spans)
    linked = torch.tensor([mention is not None for mention in gold], device=mask.device)
    signs = torch.tensor([SIGNS.index(mention.sign) for mention in gold if mention], device=mask.device)
    kinds = torch.tensor([KINDS.index(mention.kind) for mention in gold if mention], device=mask.device)
    attributes = functional.cross_entropy(sign[linked], signs) + functional.cross_entropy(kind[linked], kinds)
    return loss + 0.5 * functional.binary_cross_entropy_with_logits(link, linked.float()) + 0.25 * attributes


def train_extractor(
    extractor: Extractor, sentences: Sequence[LabelledSentence], checkpoint: Path | None = None
) -> list[float]:
    windows = extractor.tokenize([sentence.text for sentence in sentences])
    examples = [_example(labelled, window) for labelled, own in zip(sentences, windows, strict=True) for window in own]
    plan = extractor.plan
    extractor.encoder.remember_frozen_states(plan.epochs > 1)
    extractor.encoder.run_frozen_layers([example.sentence.tokens for example in examples])
    return fit(
        extractor,
        list(extractor.heads.parameters()),
        schedule(plan, lambda _: examples, lambda example: len(example.sentence.tokens)),
        lambda batch: extraction_loss(extractor, batch),
        plan,
        label="Training the extractor",
        checkpoint=checkpoint,
    )
