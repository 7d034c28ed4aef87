"""What two wordings must share, and how they may differ, for the judge to have a say.

The judge recognises a free paraphrase. But it also takes 输送带跑偏 for 输送带打滑, 产卵 for 孵化, and now
and then one short phrase for another that has nothing to do with it. It never sees such pairs.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile

from winnow.graph.merging.glossary import Glossary
from winnow.graph.merging.reading import Reading
from winnow.graph.merging.spelling import pieces, plain

_SHARED = frozenset({"pest", "fungus", "toxin", "grain", "site", "stage"})
_NARROWING = frozenset({"negation", "direction", "qualifier", "relation"})
_LEAST_ECHOED = 0.5


def guard(reading: Reading, glossary: Glossary) -> tuple[str, ...]:
    """What all wordings of an event share: pests, fungi, toxins, grains, life stages, sites and amounts."""
    names = sorted({term for term in reading.terms if glossary.kinds.get(term) in _SHARED})
    return *names, *(term for term in reading.terms if term not in glossary.kinds), *reading.exact


def may_be_paraphrases(one: Reading, other: Reading, glossary: Glossary) -> bool:
    """For two readings with the same guard."""
    return not conflict(one, other, glossary) and min(_echoed(one, other), _echoed(other, one)) >= _LEAST_ECHOED


def conflict(one: Reading, other: Reading, glossary: Glossary) -> bool:
    """Whether two readings with the same guard are different events, whatever the judge says."""
    ours, theirs = _only_in(one, other, glossary), _only_in(other, one, glossary)
    # A negation can make up for an exchanged term: 全部死亡, 无一存活.
    if ours & theirs and "negation" not in ours | theirs:
        return True
    if sorted(_unknown(one)) == sorted(_unknown(other)) and not (ours and theirs):
        added = ours | theirs
        # With nothing added, only the order tells the keys apart: 熏蒸后通风, 通风后熏蒸.
        if not added or added & _NARROWING:
            return True
    return _one_word_exchanged(one, other)


def adds_a_word(one: Reading, other: Reading) -> bool:
    """Whether `one` is `other` with one more word, which the glossary lacks: 全球气候变暖, 气候变暖."""
    ours, theirs = Counter(_unknown(one)), Counter(_unknown(other))
    same_terms = set(one.terms) == set(other.terms) and len(set(one.terms)) > 1
    return same_terms and theirs <= ours and _is_one_word((ours - theirs).elements())


def _only_in(one: Reading, other: Reading, glossary: Glossary) -> set[str]:
    """The kinds of the terms that `other` lacks. A treatment is something that happens, like a process."""
    kinds = (glossary.kinds[term] for term in one.terms if term not in other.terms)
    return {"process" if kind == "treatment" else kind for kind in kinds}


def _unknown(reading: Reading) -> list[str]:
    return pieces(" ".join(reading.unknown))


def _echoed(one: Reading, other: Reading) -> float:
    """The share of the terms and unknown characters of `one` that `other` has at least a character of."""
    there = set(pieces(" ".join((plain(other.name), *other.terms))))
    echoes = [not there.isdisjoint(pieces(part)) for part in (*one.terms, *_unknown(one))]
    return sum(echoes) / max(len(echoes), 1)


def _one_word_exchanged(one: Reading, other: Reading) -> bool:
    first, second = pieces(plain(one.name)), pieces(plain(other.name))
    start = _shared(first, second)
    end = _shared(first[start:][::-1], second[start:][::-1])
    return all(_is_one_word(parts[start : len(parts) - end]) for parts in (first, second))


def _shared(first: Sequence[str], second: Sequence[str]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))))


def _is_one_word(parts: Iterable[str]) -> bool:
    """One English word, or up to two Chinese characters."""
    return 0 < sum(2 if part.isascii() else 1 for part in parts) <= 2
