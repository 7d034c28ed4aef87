"""A detector as it is trained, stored and asked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path

import torch

from winnow.files import read_json, write_json
from winnow.learning.backbones import fetch_backbone
from winnow.learning.plan import MANIFEST
from winnow.learning.weights import load_weights, save_weights
from winnow.news.detector.linear import LinearDetector
from winnow.news.detector.plan import DetectorPlan
from winnow.news.detector.transformer import TransformerDetector
from winnow.news.outlets import Masker, outlet_key, without_boilerplate
from winnow.news.records import STANCES, Article, Stance

_MOST_CHARACTERS = 6000
_GROWTH = 0.75


@dataclass(frozen=True)
class DetectorManifest:
    plan: DetectorPlan
    outlets: list[str]


def polarity(chances: Sequence[float]) -> float:
    """0 is left, 0.5 center and 1 right."""
    return 0.5 * chances[STANCES.index("center")] + chances[STANCES.index("right")]


def article_text(article: Article) -> str:
    return f"{article.title}\n{without_boilerplate(article.text[:_MOST_CHARACTERS])}"


def article_weights(articles: Sequence[Article]) -> torch.Tensor:
    """The stances weigh the same, and a large outlet's articles each a little less than a small one's."""
    sizes = Counter((article.stance, outlet_key(article.source)) for article in articles)
    totals: dict[Stance | None, float] = {}
    for (stance, _), size in sizes.items():
        totals[stance] = totals.get(stance, 0) + size**_GROWTH
    shares = [sizes[each.stance, outlet_key(each.source)] ** (_GROWTH - 1) / totals[each.stance] for each in articles]
    return torch.tensor(shares) * len(articles) / len(totals)


class Detector:
    def __init__(self, manifest: DetectorManifest, backbones: Path) -> None:
        self.manifest, self._mask = manifest, Masker(manifest.outlets)
        kind = LinearDetector if manifest.plan.kind == "linear" else TransformerDetector
        self.model = kind(fetch_backbone(manifest.plan.backbone, backbones), manifest.plan)

    @classmethod
    def load(cls, folder: Path, backbones: Path) -> "Detector":
        detector = cls(read_json(folder / MANIFEST, DetectorManifest), backbones)
        load_weights(detector.model, folder)
        detector.model.requires_grad_(False).eval()
        return detector

    def learn(self, articles: Sequence[Article], folder: Path, checkpoint: Path | None = None) -> list[float]:
        stances = torch.tensor([STANCES.index(article.stance) for article in articles])
        texts = [self._mask(article_text(article)) for article in articles]
        curve = self.model.learn(texts, stances, article_weights(articles), checkpoint)
        save_weights(self.model, folder)
        write_json(folder / MANIFEST, self.manifest)
        return curve

    @torch.inference_mode()
    def chances(self, texts: Sequence[str]) -> list[list[float]]:
        """Of left, center and right."""
        return self.model.logits(list(map(self._mask, texts))).softmax(-1).tolist() if texts else []

    def polarities(self, texts: Sequence[str]) -> list[float]:
        return list(map(polarity, self.chances(texts)))

    def stances(self, articles: Sequence[Article]) -> list[Stance]:
        """Those that are not known are inferred. Three articles are taken to be one of each stance, if they can be."""
        chances = [dict(zip(STANCES, own, strict=True)) for own in self.chances(list(map(article_text, articles)))]
        fitting = [
            list(order)
            for order in permutations(STANCES)
            if len(articles) == len(order)
            and all(article.stance in (None, stance) for article, stance in zip(articles, order, strict=True))
        ]
        alone = [
            article.stance or max(own, key=own.__getitem__) for article, own in zip(articles, chances, strict=True)
        ]
        return max(fitting, key=lambda order: sum(map(dict.__getitem__, chances, order)), default=alone)


def macro_f1(truths: Sequence[Stance | None], chances: Sequence[Sequence[float]]) -> float:
    guesses = [STANCES[list(own).index(max(own))] for own in chances]
    right = Counter(truth for truth, guess in zip(truths, guesses, strict=True) if truth == guess)
    return sum(2 * right[each] / max(truths.count(each) + guesses.count(each), 1) for each in STANCES) / len(STANCES)
