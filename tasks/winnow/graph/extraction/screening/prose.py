"""Tells a report's own prose from what else a document's text layer holds."""

import re

from winnow.graph.extraction.sentences import DEBRIS, NO_TIME
from winnow.text import HAN, fold

_AUTHOR = r"[A-Z][a-z]+ ?(?:[A-Z] ?){1,3}"
_REFERENCE = re.compile(
    rf"\[[JMDC]\]|^\W?(?:\d{{1,3}}\W? ?)?(?:{_AUTHOR}, ?)+(?:{_AUTHOR}[,.]|et ?al\.)"
    rf"|\b(?:19|20)\d\d, ?{NO_TIME}\d+ ?(?:\(\d+\))? ?: ?\d+ ?[-–~]"
)
_TITLE = re.compile(
    r"^(?!.*(?:[,;]|有(?![机害效毒])|受(?![潮害精])|产生|造成|带来|导致|引起|了))"
    r"(?:.*(?:对.+的影响|与.+的关系|的研究|研究进展|初探)(?:研究|分析)?[.。]?$|[图表]\d+(?![\d中显表说可所的]))"
    r"|^(?:The )?(?:Effects?|Influences?|Impacts?) of (?!.*\b(?:is|are|was|were|included?)\b).* on .*[^.]$"
)
_CLAUSE = re.compile(rf"(?:[{HAN}][^|{HAN}]*){{6}}|(?:\b[A-Za-z]{{2,}} ){{2}}[A-Za-z]{{2}}|[{HAN}a-z]{{3}}[。.!]$")
_NUMBERS = re.compile(r"(?:[-+±]?\d[\d.]*[%a-z]{0,2}[ ±]+){4}\d")
_LONG_WORD = re.compile("[A-Za-z]{15,}")
_SMALL_WORD = re.compile("the(?!r)|and|of|with|were|that|ed(?:in|by|to)")
_HAN = re.compile(f"[{HAN}]")
_FORMULA = re.compile(rf"\b(?:[FPprt]|df|R\^?2) ?[=<] ?-?\d|\\[A-Za-z]|[{{}}|]|{DEBRIS}{{2}}")


def why_not_prose(sentence: str) -> str | None:
    text = fold(sentence)
    if _REFERENCE.search(text):
        return "reference"
    if _TITLE.search(text):
        return "title"
    if _is_table_row(text) or _lost_its_spaces(text):
        return "garbled"
    return None


def is_garbled(span: str) -> bool:
    """A sentence may quote its statistics, but an event is not named by them."""
    return bool(_FORMULA.search(fold(span)))


def _is_table_row(text: str) -> bool:
    """A log also parts its fields with bars, but one of them is a clause."""
    return bool(_NUMBERS.search(text)) or (text.count("|") > 1 and not _CLAUSE.search(text))


def _lost_its_spaces(text: str) -> bool:
    """English only: Chinese prose stays readable when a Latin name in it runs together."""
    if len(_HAN.findall(text)) > len(text) / 10:
        return False
    return sum(len(word) for word in _LONG_WORD.findall(text) if _SMALL_WORD.search(word)) >= 24
