"""What two wordings must share, and how they may differ, for the embedding to have a say.

An embedding finds 疏通排水沟 and 填埋排水沟 as alike as two paraphrases. So it is trusted when one
wording only adds a little to the other, and hardly ever when a word is exchanged for another.
"""

from collections.abc import Iterable
from enum import Enum

from winnow.graph.merging.glossary import Glossary
from winnow.graph.merging.keys import ordered_terms
from winnow.graph.merging.reading import Reading
from winnow.text import words

_MOST_DETAILS = 2
_MOST_ADDED_CHARACTERS = 2
_MOST_DOUBTFUL_CHARACTERS = 4
# In a longer wording, the shared words hide any difference from the embedding.
_LONGEST_DOUBTFUL_WORDING = 10
_SUBJECTS = frozenset({"粮食", "种子"})
_ACTIONS = frozenset({"process", "treatment"})


class Difference(Enum):
    ADDITION = "one wording adds a little"
    DOUBTFUL = "an unknown word may change the meaning"
    CONFLICT = "never one event"


def guard(reading: Reading, glossary: Glossary) -> tuple[str, ...]:
    """Every term but the details: pests, grains, treatments, amounts, direction, negation and the rest."""
    core = tuple(term for term in reading.terms if term not in glossary.details)
    kinds = _kinds(core, glossary)
    # A detail may be all that happens (谷蠹侵入), or what is denied (未喷洒就入库).
    if "negation" in kinds or not (kinds & _ACTIONS or kinds >= {"quantity", "direction"}):
        core = reading.terms
    return (*ordered_terms(reading._replace(terms=core, unknown=()), glossary), *reading.exact)


def difference(one: Reading, other: Reading, glossary: Glossary) -> Difference:
    """How two readings with the same guard differ."""
    if len(set(one.terms)) > len(set(other.terms)):
        one, other = other, one
    added = set(other.terms).difference(one.terms)
    if len(added) > _MOST_DETAILS or not set(one.terms).issubset(other.terms):
        return Difference.CONFLICT
    # Grain breathes and so do insects.
    other_subject = "organism" in _kinds(added, glossary) and "treatment" not in _kinds(one.terms, glossary)
    if other_subject and _SUBJECTS.intersection(one.implied).difference(other.implied):
        return Difference.CONFLICT
    if one.unknown == other.unknown:
        return Difference.ADDITION
    size = max(_characters(one.unknown), _characters(other.unknown))
    exchanged = one.unknown and (other.unknown or added)
    complete = len(set(one.terms)) > 1 and _kinds(one.terms, glossary) & {"process", "direction"}
    if complete and not exchanged and size <= _MOST_ADDED_CHARACTERS:
        return Difference.ADDITION
    if size <= _MOST_DOUBTFUL_CHARACTERS and max(_length(one), _length(other)) <= _LONGEST_DOUBTFUL_WORDING:
        return Difference.DOUBTFUL
    return Difference.CONFLICT


def _kinds(terms: Iterable[str], glossary: Glossary) -> set[str]:
    return {glossary.kinds.get(term, "number") for term in terms}


def _length(reading: Reading) -> int:
    return _characters(words(reading.name))


def _characters(parts: Iterable[str]) -> int:
    """An English word says about as much as two Chinese characters."""
    return sum(2 if part.isascii() else len(part) for part in parts)
