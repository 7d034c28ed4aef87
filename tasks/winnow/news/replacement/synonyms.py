"""Finds the center words nearest each loaded word (eq. 10 and 11)."""

from collections.abc import Callable, Sequence

import faiss
from torch.nn import functional

from winnow.news.english import stems, tags
from winnow.news.faithfulness import is_name_or_number
from winnow.news.lexicon.words import Entry
from winnow.news.replacement.plan import ReplacementPlan
from winnow.news.replacement.readers import BartReader
from winnow.news.replacement.replacer import SynonymLists

# For each pair of texts, the probability that the first entails the second.
Entails = Callable[[Sequence[tuple[str, str]]], list[float]]
_NEGATING = ("un", "in", "im", "il", "ir", "dis", "non", "anti", "de", "mis")
_LEAST_ENTAILMENT = 0.9
_ROOT = 5


def find_synonyms(
    lexicon: Sequence[Entry], reader: BartReader, entails: Entails | None, plan: ReplacementPlan
) -> SynonymLists:
    """An editor's plainer words stand as they are. Any other loaded word gets those of its K nearest that are safe."""
    pinned = {entry.word: entry.plainer for entry in lexicon if any(entry.plainer.values())}
    sides: dict[str, str] = {
        entry.word: entry.side
        for entry in lexicon
        if entry.word not in pinned and not is_name_or_number(entry.word, (), always_capital=False)
    }
    pairs = [pair for pair in _nearest(sides, reader, plan) if _may_stand_in(*pair)]
    if entails and pairs:
        # Opposites and neighbours on a scale (exporting, importing; misdemeanor, felony) lie as near as synonyms.
        both_ways = zip(pairs, entails(pairs), entails([(other, word) for word, other in pairs]), strict=True)
        pairs = [pair for pair, there, back in both_ways if min(there, back) >= _LEAST_ENTAILMENT]
    found: SynonymLists = {"pinned": pinned, "left": {}, "right": {}}
    for word, other in pairs:
        by_tag = found[sides[word]].setdefault(word, {})
        by_tag |= {tag: (*by_tag.get(tag, ()), other) for tag in sorted(tags(word) & tags(other))}
    return found


def _nearest(sides: dict[str, str], reader: BartReader, plan: ReplacementPlan) -> list[tuple[str, str]]:
    """Each loaded word with each of its K nearest center words, nearest first."""
    words = list(sides) if plan.word_vectors == "encoder" else reader.single_tokens(list(sides))
    center = [word for word in words if sides[word] == "center"]
    loaded = [word for word in words if sides[word] != "center"]
    if not center or not loaded:
        return []
    read = reader.vectors if plan.word_vectors == "encoder" else reader.embeddings
    raw = read([f" {word}" for word in center + loaded])
    # BART's vectors share a large common part, with which any two words would look alike.
    vectors = functional.normalize(raw - raw.mean(0)).numpy()
    index = faiss.IndexFlatIP(vectors.shape[1])
    index.add(vectors[: len(center)])
    cosines, places = index.search(vectors[len(center) :], min(plan.candidates, len(center)))
    near = (own[similar >= plan.min_word_similarity] for similar, own in zip(cosines, places, strict=True))
    return [(word, center[at]) for word, own in zip(loaded, near, strict=True) for at in own]


def _may_stand_in(word: str, other: str) -> bool:
    """A word of the same root changes the grammar or the subject, and one with a negating prefix the meaning."""
    negated = any(word == prefix + other or other == prefix + word for prefix in _NEGATING)
    same_root = word[:_ROOT] == other[:_ROOT] or not stems(word).isdisjoint(stems(other))
    return not negated and not same_root and not tags(word).isdisjoint(tags(other))
