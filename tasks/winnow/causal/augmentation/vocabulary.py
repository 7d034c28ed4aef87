"""The word lists of augmentation, and text as content words."""

import re
from functools import cache
from pathlib import Path

from winnow.text import fold, language
from winnow.word_lists import read_lines

DATA = Path(__file__).with_name("data")


@cache
def word_sets(name: str) -> list[list[str]]:
    return [line.split() for line in read_lines(DATA / f"{name}.txt")]


@cache
def _stop_words() -> frozenset[str]:
    return frozenset(word for line in word_sets("stop_words") for word in line)


def content_words(text: str) -> list[str]:
    """Segmented, in lower case, with stop words dropped (§2.2.2)."""
    text = fold(text).lower()
    if language(text) == "zh":
        import rjieba

        words = [word for word in rjieba.cut(text) if re.search(r"\w", word)]
    else:
        words = re.findall(r"\w+(?:[.'-]\w+)*%?", text)
    return [word for word in words if word not in _stop_words()]
