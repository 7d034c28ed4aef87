"""Finds the wordings that name no event. As nodes they would join reports that have nothing in common."""

import re
from functools import cache, lru_cache

from winnow.graph.merging.glossary import Glossary
from winnow.graph.merging.reading import MODIFIERS, parts
from winnow.graph.merging.word_lists import rows
from winnow.word_lists import any_of

_SUBJECTS = frozenset({"pest", "fungus", "toxin", "organism", "stage", "grain"})


@lru_cache(maxsize=2**16)
def is_vague(wording: str, glossary: Glossary) -> bool:
    """暴发, 该方法 and 效果显著 are vague. 霉变, 低温 and 谷蠹暴发 are not."""
    if _words("telling").search(wording) and not _words("telling").fullmatch(wording):
        return False
    return _says_little(wording, glossary) or _says_little(_words("words").sub(" ", wording), glossary)


def is_subject(text: str, glossary: Glossary) -> bool:
    """Whether the text names a living thing, a grain or a toxin, and says nothing about it."""
    terms, unknown = parts(text, glossary)
    kinds = {glossary.kinds.get(term) for term in terms}
    return not unknown and bool(kinds & _SUBJECTS) and kinds <= _SUBJECTS | {"implied", "site"}


def _says_little(text: str, glossary: Glossary) -> bool:
    terms, unknown = parts(text, glossary)
    if unknown or any("℃" in term for term in terms):
        return False
    return all(term in _terms() or glossary.kinds.get(term, "number") in MODIFIERS for term in terms)


@cache
def _terms() -> frozenset[str]:
    return frozenset(dict(rows("vague"))["terms"])


@cache
def _words(group: str) -> re.Pattern[str]:
    return re.compile(any_of(dict(rows("vague"))[group], whole=True), re.IGNORECASE)
