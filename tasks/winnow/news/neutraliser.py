"""The whole system, as one stored version: detector, word replacement, summariser and the final choice."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

from winnow.files import read_json
from winnow.learning.plan import MANIFEST
from winnow.news.records import Article, ArticleReading, Neutral, Summary
from winnow.news.replacement.plan import ReplacementPlan
from winnow.news.replacement.replacer import Replacer, SynonymLists
from winnow.news.selection.plan import WritingPlan

if TYPE_CHECKING:
    from winnow.news.detector.stored import Detector
    from winnow.news.summariser.stored import Summariser

_COST_OF_LEANING = 0.1


@dataclass(frozen=True)
class NeutraliserManifest:
    """`names` are dictionary words that news uses as names. `loaded` are the words that a summary should avoid."""

    writing: WritingPlan
    replacement: ReplacementPlan
    synonyms: SynonymLists
    names: list[str]
    loaded: list[str]


def canonical_order(articles: Sequence[Article]) -> list[int]:
    return sorted(
        range(len(articles)), key=lambda at: (articles[at].title, articles[at].text, str(articles[at].stance))
    )


class Neutraliser:
    """torch is imported only when there is a story to read."""

    def __init__(self, folder: Path, backbones: Path) -> None:
        self._folder, self._backbones = folder, backbones
        self.manifest = read_json(folder / MANIFEST, NeutraliserManifest)
        self._replacer = Replacer(self.manifest.synonyms, self.manifest.replacement, backbones)
        self._names, self._loaded = frozenset(self.manifest.names), frozenset(self.manifest.loaded)

    @cached_property
    def detector(self) -> "Detector":
        from winnow.news.detector.stored import Detector

        return Detector.load(self._folder / "detector", self._backbones)

    @cached_property
    def summariser(self) -> "Summariser":
        from winnow.news.summariser.stored import Summariser

        return Summariser(self._folder / "bart", self._backbones, self.manifest.writing, self._names)

    def neutralize(self, stories: Sequence[Sequence[Article]]) -> list[Neutral]:
        """Give each story's articles in `canonical_order`, and their order can play no part."""
        from winnow.news.detector.stored import article_text

        stances = [stance for articles in stories for stance in self.detector.stances(articles)]
        originals = [article for articles in stories for article in articles]
        edits = self._replacer.edit(originals, stances)
        polarities = self.detector.polarities(list(map(article_text, originals)))
        readings = (
            ArticleReading(stance, round(polarity, 3), edit.in_title, edit.in_text)
            for stance, polarity, edit in zip(stances, polarities, edits, strict=True)
        )
        in_turn = iter(edits)
        edited = [[next(in_turn).article for _ in articles] for articles in stories]
        summaries = list(map(self.choose, edited, self.summariser.drafts(edited)))
        leanings = self.detector.polarities(list(map(str, summaries)))
        return [
            Neutral(*summary, round(leaning, 3), tuple(next(readings) for _ in articles))
            for articles, summary, leaning in zip(stories, summaries, leanings, strict=True)
        ]

    def choose(self, articles: Sequence[Article], drafts: Sequence[Summary]) -> Summary:
        from winnow.news.selection.consensus import candidates
        from winnow.news.selection.pool import Pool

        plan = self.manifest.writing
        if plan.method == "plain":
            return drafts[0]
        pool = Pool(articles, drafts, self._names, plan.min_support)
        merits, summaries = zip(*candidates(pool, drafts, articles, self._loaded, plan), strict=True)
        polarities = self.detector.polarities(list(map(str, (*summaries, *drafts))))
        # A story's subject has a lean of its own, which an editor's summary shares. The drafts show how much.
        aim = fmean([0.5, *polarities[len(summaries) :]])
        costs = (plan.neutrality * _COST_OF_LEANING * abs(polarity - aim) for polarity in polarities)
        best: Summary = max(zip(merits, costs, summaries, strict=False), key=lambda each: each[0] - each[1])[2]
        return best
