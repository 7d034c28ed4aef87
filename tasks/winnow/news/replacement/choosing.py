"""Chooses among a site's candidates (eq. 14), or leaves the word alone."""

from collections.abc import Sequence

from torch import Tensor
from torch.nn import functional

from winnow.news.replacement.plan import ReplacementPlan
from winnow.news.replacement.readers import BartReader, Sentiment
from winnow.news.replacement.sites import Site


def fused_score(similarity: Tensor, sentiment_change: Tensor) -> Tensor:
    """Eq. 14: sim(S, S') × (1 − d_e)."""
    return similarity * (1 - sentiment_change.abs())


def choose_words(sites: Sequence[Site], reader: BartReader, sentiment: Sentiment, plan: ReplacementPlan) -> list[str]:
    """The word for each site: its own, if no candidate is good."""
    offered = [list(site.candidates) for site in sites]
    if plan.max_surprise is not None:
        # Eq. 14 finds "the storm criticized Florida" as near as any other sentence, so BART must also expect the word.
        offered = [
            [word for word, fit in zip(words, fits, strict=True) if own - fit <= plan.max_surprise]
            for words, (own, *fits) in zip(offered, reader.fits(sites), strict=True)
        ]
    sentences = [
        site.with_word(word)
        for site, words in zip(sites, offered, strict=True)
        if words
        for word in (site.word, *words)
    ]
    chosen = [site.word for site in sites]
    if sentences:
        sizes = [len(words) + bool(words) for words in offered]
        parts = zip(reader.vectors(sentences).split(sizes), sentiment(sentences).split(sizes), strict=True)
        for at, (vectors, moods) in enumerate(parts):
            scores = fused_score(functional.cosine_similarity(vectors[1:], vectors[:1]), moods[1:] - moods[:1])
            if len(scores) and scores.max() >= plan.min_score:
                chosen[at] = offered[at][int(scores.argmax())]
    return chosen
