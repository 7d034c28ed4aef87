"""Repairs the edges of a span. What comes out is still a substring of the sentence."""

import re

from winnow.graph.extraction.screening.cues import any_cue, cues
from winnow.graph.extraction.spans import Span
from winnow.graph.merging.glossary import Glossary
from winnow.graph.merging.vagueness import is_subject

_ITEM_NUMBER = re.compile(r"^(?:[(（]?[\da-z]{1,2}[)）]|[①-⑳]|\d+(?:[.．]\d+){2,})\s*")
_CITATION = re.compile(r"\s*[\[［][\d,，\s\-–~]*[\]］]?$|\s*[(（][图表]\s?\d+[)）]?$")
_LONGEST_SUBJECT = 12


def trim(span: str) -> str:
    """Without item numbers, citation marks, and the connectives that a span took from beside it."""
    import rjieba

    words: list[str] = rjieba.cut(_CITATION.sub("", _ITEM_NUMBER.sub("", span)), False)
    while words and (words[0].isspace() or words[0] in cues("not first")):
        del words[0]
    while words and (words[-1].isspace() or words[-1] in cues("not last")):
        del words[-1]
    return "".join(words)


def with_subject(span: Span, other: Span, sentence: str, glossary: Glossary) -> str | None:
    """The span widened to a subject that stands just before it: 暴发 in 高温导致谷蠹的暴发."""
    start = other.end if other.end <= span.start else 0
    before = re.split(rf"[,;:|，；：｜]|{any_cue('before a subject')}", sentence[start : span.start])[-1].lstrip()
    if len(before) <= _LONGEST_SUBJECT and is_subject(before, glossary):
        return before + sentence[span.start : span.end]
    return None
