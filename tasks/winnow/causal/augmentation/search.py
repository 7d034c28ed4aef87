"""Finds the passages nearest each pair, and turns them into hint words (§2.2.2)."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from heapq import nlargest
from typing import TYPE_CHECKING

from winnow.causal.augmentation.vocabulary import content_words
from winnow.progress import Progress
from winnow.records import LabelledPair
from winnow.text import language

if TYPE_CHECKING:
    from winnow.causal.augmentation.retriever import Retriever

_PASSAGES_AT_ONCE = 1000


def dense_search(
    retriever: "Retriever", pairs: Sequence[LabelledPair], passages: Sequence[str], count: int
) -> list[list[str]]:
    import faiss
    import torch

    with torch.inference_mode():
        questions = retriever.question_vectors(pairs).cpu().numpy()
        index = faiss.IndexFlatIP(questions.shape[1])
        progress = Progress(f"Indexing {len(passages):,} passages", len(passages))
        for at in range(0, len(passages), _PASSAGES_AT_ONCE):
            vectors = retriever.passage_vectors(passages[at : at + _PASSAGES_AT_ONCE])
            index.add(vectors.cpu().numpy())
            progress.advance(len(vectors))
    # FAISS fills missing hits with -1, which Python would read as the last passage.
    return [[passages[at] for at in row if at >= 0] for row in index.search(questions, count)[1]]


def tfidf_search(pairs: Sequence[LabelledPair], passages: Sequence[str], count: int) -> list[list[str]]:
    """By the cosine of TF-IDF vectors, through an inverted index."""
    bags = [Counter(content_words(passage)) for passage in passages]
    rarity = {word: math.log(1 + len(bags) / n) for word, n in Counter(word for bag in bags for word in bag).items()}
    postings: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for at, bag in enumerate(bags):
        norm = math.hypot(*(times * rarity[word] for word, times in bag.items()))
        for word, times in bag.items():
            postings[word].append((at, times * rarity[word] ** 2 / norm))
    found = []
    for pair in pairs:
        scores: dict[int, float] = defaultdict(float)
        for word in content_words(f"{pair.cause} {pair.effect}"):
            for at, weight in postings.get(word, ()):
                scores[at] += weight
        found.append([passages[at] for at in nlargest(count, scores, key=scores.__getitem__)])
    return found


def hint_words(pair: LabelledPair, passages: Sequence[str], count: int) -> tuple[str, ...]:
    """Words that the pair lacks, for only those can flip it. One counts for more the nearer its passages are."""
    present = {*content_words(pair.cause), *content_words(pair.effect)}
    weights: dict[str, float] = defaultdict(float)
    for rank, passage in enumerate(passages, 1):
        if language(passage) == language(pair.cause):
            for word in dict.fromkeys(content_words(passage)):
                weights[word] += 1 / rank
    return tuple(nlargest(count, (word for word in weights if word not in present), key=weights.__getitem__))
