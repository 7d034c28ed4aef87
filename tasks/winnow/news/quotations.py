"""Finds what a text quotes. Where the marks leave doubt, more of it counts as quoted."""

import re
from collections.abc import Iterator

_DOUBLE = re.compile("[\"“”„«»]|``|''|&quot;")
# A single mark closes nothing within a word (don't) or after a plural (the workers' plan).
_SINGLE = re.compile(r"(?<![\w'`])[‘'](?=[^\W\d])(?:[^’'\n]|['’](?=\w)|(?<=s)['’](?=[^\n‘']{0,200}[^s\s]['’](?!\w)))*")


def quoted_places(text: str) -> set[int]:
    spans = (*_double_spans(text), *(found.span() for found in _SINGLE.finditer(text)))
    return {place for span in spans for place in range(*span)}


def _double_spans(text: str) -> Iterator[tuple[int, int]]:
    """An excerpt may start or end within a quotation, and one of several paragraphs opens anew in each."""
    depth = start = 0
    for mark in _DOUBLE.finditer(text):
        before, after = text[max(mark.start() - 1, 0) : mark.start()], text[mark.end() : mark.end() + 1]
        if mark[0] in "“„«" or (mark[0] != "»" and before.strip() in "([—–:" and after.strip()):
            start = start if depth else mark.start()
            depth = 1 if before == "\n" else depth + 1
        elif (depth := max(depth - 1, 0)) == 0:
            yield start, mark.end()
            start = mark.end()
    if depth:
        yield start, len(text)
