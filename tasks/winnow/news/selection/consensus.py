"""Builds the summary that agrees best with BART's drafts and with every article.

The drafts stand in for the editor's summary, so this is minimum Bayes risk decoding, sentence by sentence.
"""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist

from winnow.news.english import lower_words
from winnow.news.records import Article, Summary
from winnow.news.selection.plan import WritingPlan
from winnow.news.selection.pool import Pool, dice, rough_stems

_WIDTH = 3
_MOST_SENTENCES = 6
_COST_OF_A_LOADED_WORD = 0.01
_ALIKE = 0.5
_MOST_CHARACTERS = 2000


class Overlap:
    """The mean of ROUGE-1, ROUGE-2 and ROUGE-L between fixed references and texts that are joined from known parts."""

    def __init__(self, references: Sequence[str], parts: Sequence[str]) -> None:
        letters: dict[str, str] = {}
        # With one character for each stem, a longest common subsequence is a library call on strings.
        self._references, self._parts = (
            ["".join(letters.setdefault(stem, chr(len(letters) + 1)) for stem in rough_stems(text)) for text in texts]
            for texts in (references, parts)
        )
        self._grams = [self._gram_tables(size) for size in (1, 2)]

    def _gram_tables(self, size: int) -> tuple[numpy.ndarray, numpy.ndarray, numpy.ndarray]:
        """A column stands for "the n-th occurrence of this n-gram", which turns clipped counts into a product."""
        references, parts = (
            [Counter(text[at : at + size] for at in range(len(text) - size + 1)) for text in texts]
            for texts in (self._references, self._parts)
        )
        known = {gram for part in parts for gram in part}
        columns = sorted({(gram, n) for own in references for gram in own.keys() & known for n in range(own[gram])})
        in_references, in_parts = (
            numpy.array([[own.get(gram, 0) for gram, _ in columns] for own in counts], dtype=numpy.int16)
            for counts in (references, parts)
        )
        ranks = numpy.array([n for _, n in columns], dtype=numpy.int16)
        return in_parts, ranks, (in_references > ranks).T.astype(numpy.float32)

    def __call__(self, choices: numpy.ndarray) -> numpy.ndarray:
        """One row for each choice of parts, and one column for each reference."""
        texts = ["".join(self._parts[at] for at in choice) for choice in choices.tolist()]
        sizes = numpy.add.outer(list(map(len, texts)), list(map(len, self._references))).clip(min=1)
        shared = cdist(texts, self._references, scorer=LCSseq.similarity).astype(numpy.float32)
        for in_parts, ranks, in_references in self._grams:
            shared += (in_parts[choices].sum(1) > ranks).astype(numpy.float32) @ in_references
        return numpy.asarray(2 * shared / sizes / 3)


def candidates(
    pool: Pool, drafts: Sequence[Summary], articles: Sequence[Article], loaded: Collection[str], plan: WritingPlan
) -> list[tuple[float, Summary]]:
    """The best few summaries of each length, with their merits. With no drafts, this is the extractive consensus."""
    parts = [*pool.titles, *(sentence.text for sentence in pool.sentences)]
    sides = [f"{article.title} {article.text[:_MOST_CHARACTERS]}" for article in articles]
    overlap = Overlap([*sides, *map(str, drafts)], parts)
    costs = numpy.array([sum(word in loaded for word in lower_words(part)) for part in parts]) * _COST_OF_A_LOADED_WORD
    stems = [set(rough_stems(part)) for part in parts]

    def best(choices: list[tuple[int, ...]]) -> list[tuple[float, tuple[int, ...]]]:
        shared = overlap(numpy.array(choices))
        # The geometric mean is high only if no side is left out.
        agreement = numpy.exp(numpy.log(shared[:, : len(sides)] + 1e-3).mean(1))
        merits = shared[:, len(sides) :].mean(1) + plan.agreement * agreement if drafts else agreement
        merits = merits - plan.neutrality * costs[numpy.array(choices)].sum(1)
        return [(float(merits[at]), choices[at]) for at in numpy.argsort(-merits, kind="stable")[:_WIDTH]]

    def may_follow(choice: tuple[int, ...], at: int) -> bool:
        sentence = pool.sentences[at - len(pool.titles)]
        if len(choice) == 1:
            return not sentence.after and not sentence.leans_back
        repeats = any(
            len(stems[at] & stems[other]) > 0.75 * min(len(stems[at]), len(stems[other])) for other in choice[1:]
        )
        return not repeats and (
            not sentence.leans_back or dice(set(rough_stems(sentence.after)), stems[choice[-1]]) >= _ALIKE
        )

    found: list[tuple[float, tuple[int, ...]]] = []
    kept = best([(at,) for at in range(len(pool.titles))])
    for count in range(_MOST_SENTENCES):
        longer = [(*choice, at) for _, choice in kept for at in range(len(pool.titles), len(parts))]
        fitting = [choice for choice in longer if may_follow(choice[:-1], choice[-1])] or ([] if count else longer)
        if not fitting or (best_longer := best(fitting))[0][0] < kept[0][0] * bool(count):
            break
        kept = best_longer
        found += kept
    # Which headline suits a summary shows only once its sentences are known.
    found += best([(at, *kept[0][1][1:]) for at in range(len(pool.titles))])
    return [(merit, Summary(parts[choice[0]], " ".join(parts[at] for at in choice[1:]))) for merit, choice in found]
