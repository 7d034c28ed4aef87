"""Replaces the loaded words of articles. The models load only when there is a word to decide on."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from winnow.learning.backbones import fetch_backbone
from winnow.news.records import Article, Change, Stance
from winnow.news.replacement.plan import ReplacementPlan
from winnow.news.replacement.sites import Site, sites

if TYPE_CHECKING:
    from winnow.news.replacement.readers import BartReader, Sentiment

# For left, right and pinned: each loaded word's candidates, by tag.
SynonymLists = dict[str, dict[str, dict[str, tuple[str, ...]]]]


@dataclass(frozen=True)
class Edited:
    """An article after replacement. The changes' offsets are those of the original."""

    article: Article
    in_title: tuple[Change, ...]
    in_text: tuple[Change, ...]


class Replacer:
    def __init__(self, synonyms: SynonymLists, plan: ReplacementPlan, backbones: Path) -> None:
        self._plan, self._backbones = plan, backbones
        self._by_stance = {
            stance: synonyms.get("pinned", {}) | synonyms.get(stance, {}) for stance in ("left", "right")
        }
        self._by_stance["center"] = synonyms.get("pinned", {})

    @cached_property
    def _readers(self) -> tuple["BartReader", "Sentiment"]:
        from winnow.news.replacement.readers import BartReader, Sentiment

        bart, sentiment = (
            fetch_backbone(name, self._backbones) for name in (self._plan.backbone, self._plan.sentiment)
        )
        return BartReader(bart), Sentiment(sentiment)

    def choose(self, found: list[Site]) -> list[str]:
        from winnow.news.replacement.choosing import choose_words

        return choose_words(found, *self._readers, self._plan) if found else []

    def edit(
        self,
        articles: Sequence[Article],
        stances: Sequence[Stance],
        choose: Callable[[list[Site]], Sequence[str]] | None = None,
    ) -> list[Edited]:
        """An article that is known to be center stays as it is. One that only seems so loses its pinned words."""
        found = []
        for article, stance in zip(articles, stances, strict=True):
            synonyms = {} if article.stance == "center" else self._by_stance[stance]
            in_title = dict(sites(article.title, synonyms, headline=True))
            # A word that the text itself capitalises is a name.
            in_title = {
                at: site for at, site in in_title.items() if site.word.islower() or site.word not in article.text
            }
            found.append((in_title, dict(sites(article.text, synonyms))))
        distinct = list(dict.fromkeys(site for parts in found for part in parts for site in part.values()))
        chosen = dict(zip(distinct, (choose or self.choose)(distinct), strict=True))
        results = []
        for article, stance, parts in zip(articles, stances, found, strict=True):
            title, text = (_changes(part, chosen) for part in parts)
            edited = replace(
                article, title=_apply(article.title, title), text=_apply(article.text, text), stance=stance
            )
            results.append(Edited(edited, title, text))
        return results


def _changes(found: Mapping[int, Site], chosen: Mapping[Site, str]) -> tuple[Change, ...]:
    return tuple(
        Change(at, at + len(site.word), site.word, chosen[site])
        for at, site in found.items()
        if chosen[site] != site.word
    )


def _apply(text: str, changes: Sequence[Change]) -> str:
    for change in reversed(changes):
        text = text[: change.start] + change.new + text[change.end :]
    return text
