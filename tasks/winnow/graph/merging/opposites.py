"""The keys that the opposite of an event could have."""

from collections.abc import Iterator

from winnow.graph.merging.glossary import Glossary, Terms
from winnow.graph.merging.keys import key_of
from winnow.graph.merging.reading import Reading
from winnow.graph.merging.rules import replaced

_NOT = "未"
_LESS = ("下降", "受抑", "停止", "减慢", "消除")
# Each of these turns an event of a pest to its disadvantage.
SETBACKS = (*_LESS, _NOT, "死亡", "低", "推迟")


def opposite_keys(reading: Reading, glossary: Glossary) -> Iterator[str]:
    """The most direct opposite first."""
    for terms in _opposite_terms(reading.terms, glossary):
        yield key_of(reading._replace(terms=terms), glossary)


def _opposite_terms(terms: Terms, glossary: Glossary) -> Iterator[Terms]:
    present = set(terms)
    directions = {term for term in present if glossary.kinds.get(term) == "direction"}
    if _NOT in present:
        yield tuple(term for term in terms if term != _NOT)
        return
    if len(directions) > 1:
        return
    for old, new in glossary.opposites:
        if present.issuperset(old) and directions.issubset(old):
            yield tuple(replaced(terms, old, new))
    if not directions:
        yield from ((*terms, less) for less in _LESS)
    elif directions.issubset(_LESS) and any(glossary.kinds.get(term) == "process" for term in terms):
        yield tuple(term for term in terms if term not in directions)
    yield (*terms, _NOT)
