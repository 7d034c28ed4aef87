"""One spelling for traditional characters, full-width forms, case and English endings."""

import re
from functools import cache, lru_cache

from opencc import OpenCC

from winnow.text import HAN

_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: 0x20}
_SAME_LENGTH = (
    _NARROW | {code: code + 32 for code in range(65, 91)} | {code: code - 0xFEC0 for code in range(0xFF21, 0xFF3B)}
)
PIECE = rf"[{HAN}<>]|[^\W\d_{HAN}]+\d*"
_PIECES = re.compile(rf"{PIECE}|\d+")
_ENDING = re.compile(r"(.*[aeiouy].*?)(?:ing|(?<!e)ed)")
_SHORT_VERB = re.compile(r"[^aeiou]?[aeiou][^aeiouwxy]")


@cache
def _converter() -> OpenCC:
    return OpenCC("t2s")


@lru_cache(maxsize=2**16)
def plain(text: str) -> str:
    """Simplified, narrow and lower-case, with every character left in its position."""
    text = text.translate(_SAME_LENGTH)
    if text.isascii():
        return text
    simplified: str = _converter().convert(text.encode(errors="replace").decode())
    return simplified if len(simplified) == len(text) else text


def pieces(text: str) -> list[str]:
    """The characters of Chinese and the stems of other words."""
    return [stem(piece) if len(piece) > 3 else piece for piece in _PIECES.findall(text)]


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    if word.endswith(("ies", "ied")) and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    if (inflected := _ENDING.fullmatch(word)) and len(inflected[1]) > 1:
        word = inflected[1]
        if _SHORT_VERB.fullmatch(word):
            return word + "e"
        if len(word) > 3 and word[-1] == word[-2] and word[-1] not in "lsz":
            return word[:-1]
    return word.removesuffix("e") if len(word) > 4 else word
