"""Fine-tunes BART with CE + α·L_TIE + β·L_bias (eq. 23)."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from winnow.learning.loop import fit, schedule
from winnow.learning.packing import Packing
from winnow.news.records import STANCES, Article, Story
from winnow.news.summariser.inputs import Source, Wording, consensus_order
from winnow.news.summariser.network import Bart

# A frozen detector's logits for texts that are given as each token's probabilities over a vocabulary.
SoftDetector = Callable[[Tensor, Tensor, Packing], Tensor]


@dataclass(frozen=True, slots=True)
class Worlds:
    """The counterfactual inputs of eq. 20 and 21."""

    without_center: Source  # L', C*, R'
    center_only: Source  # C, C*, C


@dataclass(frozen=True, slots=True)
class Lesson:
    source: Source
    target: tuple[int, ...]
    worlds: Worlds | None


def worlds(articles: Sequence[Article], wording: Wording) -> Worlds | None:
    center = next((place for place, article in enumerate(articles) if article.stance == "center"), None)
    if center is None:
        return None
    return Worlds(wording.source(articles, center), wording.source([articles[center]] * len(articles), center))


def pooled(states: Tensor, packing: Packing) -> Tensor:
    return packing.pad(states).sum(1) / packing.mask.sum(1, keepdim=True)


def tie_loss(treated: Tensor, reference: Tensor) -> Tensor:
    """Eq. 22, as the mean square of TIE = TE − NDE, for each story.

    `reference` is Y(C,C*,C). `treated` is Y(L',C*,R') as eq. 20 and 21 give it, or Y(L',C,R') as eq. 22 is printed.
    """
    return (treated - reference).square().mean(-1)


def bias_loss(logits: Tensor) -> Tensor:
    """L_bias of eq. 23: the detector's cross-entropy, with center as the target."""
    return -logits.log_softmax(-1)[:, STANCES.index("center")].mean()


def loss_terms(
    bart: Bart, batch: Sequence[Lesson], shortlist: Tensor, detector: SoftDetector | None
) -> dict[str, Tensor]:
    """Each term that is switched on, with its weight."""
    plan = bart.plan
    memory, sources = bart.encode([lesson.source for lesson in batch])
    states, targets = bart.follow([lesson.target for lesson in batch], memory, sources)
    wanted = torch.tensor([token for lesson in batch for token in lesson.target], device=bart.device)
    read = torch.tensor([token for lesson in batch for token in lesson.source.ids], device=bart.device)
    vocabulary = torch.cat([shortlist, wanted, read]).unique()
    chances = bart.output_layer(vocabulary)(states).log_softmax(-1)
    terms = {"ce": functional.nll_loss(chances, torch.searchsorted(vocabulary, wanted))}
    if drawn := {at: lesson.worlds for at, lesson in enumerate(batch) if lesson.worlds}:
        reference = pooled(*bart.encode([each.center_only for each in drawn.values()]))
        if plan.tie_form == "printed":
            treated = pooled(memory, sources)[list(drawn)]
        else:
            treated = pooled(*bart.encode([each.without_center for each in drawn.values()]))
        # Only a share of the stories is drawn for this term, so each stands for several.
        terms["tie"] = plan.tie_weight * tie_loss(treated, reference).sum() / (plan.tie_share * len(batch))
    if detector and plan.bias_weight:
        terms["bias"] = plan.bias_weight * bias_loss(detector(chances.exp(), vocabulary, targets))
    return terms


def lessons(stories: Sequence[Story], bart: Bart, wording: Wording, chance: random.Random) -> list[Lesson]:
    plan, epoch = bart.plan, []
    for story in stories:
        count = len(story.articles)
        shuffled, drawn = chance.sample(range(count), count), chance.random() < plan.tie_share
        articles = [story.articles[at] for at in (shuffled if plan.shuffle else consensus_order(story.articles))]
        others = worlds(articles, wording) if drawn and plan.tie_weight else None
        epoch.append(Lesson(wording.source(articles), wording.target(story.reference), others))
    return epoch


def shortlist_of(stories: Sequence[Story], bart: Bart, wording: Wording) -> list[int]:
    """The tokens that the most summaries use. A story's own are added to them wherever they serve."""
    if bart.plan.shortlist is None:
        return list(range(bart.config.vocab_size))
    used = Counter(token for story in stories for token in sorted(set(wording.target(story.reference))))
    return sorted(token for token, _ in used.most_common(bart.plan.shortlist))


def train_summariser(
    bart: Bart,
    wording: Wording,
    stories: Sequence[Story],
    detector: SoftDetector | None,
    checkpoint: Path | None = None,
) -> list[float]:
    shortlist = torch.tensor(shortlist_of(stories, bart, wording), device=bart.device)
    steps = schedule(bart.plan, lambda chance: lessons(stories, bart, wording, chance), lambda _: 0)
    return fit(
        bart,
        [],
        steps,
        lambda batch: torch.stack(list(loss_terms(bart, batch, shortlist, detector).values())).sum(),
        bart.plan,
        label="Training the summariser",
        checkpoint=checkpoint,
    )


@torch.no_grad()
def spread(bart: Bart, sources: Sequence[Source]) -> float:
    """How far apart the encoder puts different stories. L_TIE could be met by putting them all in one place."""
    return float(pooled(*bart.encode(sources)).var(0, correction=0).mean().sqrt())
