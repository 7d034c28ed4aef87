"""Matching keys and language. Original text is never changed; only keys are normalised."""

import hashlib
import re
import unicodedata
from typing import Literal

from winnow.records import LabelledPair

HAN = "\u3400-\u9fff"
_HAN = re.compile(f"[{HAN}]")
_POWER = re.compile("[⁰¹²³⁴-⁹⁻]+")
_INVISIBLE = re.compile("[\u200b-\u200d\u2060\ufeff\u00ad]")
_SPACE_BESIDE_HAN = re.compile(f"(?<=[{HAN}。、]) | (?=[{HAN}。、])")


def language(text: str) -> Literal["zh", "en"]:
    return "zh" if _HAN.search(text) else "en"


def fold(text: str) -> str:
    """One spelling for full-width forms and white space. Case is kept."""
    # NFKC alone would turn 10³ into 103.
    text = unicodedata.normalize("NFKC", _POWER.sub(r"^\g<0>", _INVISIBLE.sub("", text)))
    return _SPACE_BESIDE_HAN.sub("", " ".join(text.split()))


def match_key(text: str) -> str:
    """Equal for two texts that differ only in how they were typed."""
    return fold(text).casefold().strip(" .,;:!?。、")


def digest(*parts: str) -> str:
    """A short hash that is the same on every machine and in every release."""
    return hashlib.sha256("\x1f".join(parts).encode()).hexdigest()[:16]


def words(text: str) -> list[str]:
    """Characters of Chinese text, words of any other."""
    return re.findall(f"[{HAN}]|[^\\W{HAN}]+", match_key(text))


def pair_key(cause: str, effect: str) -> str:
    """The same for a pair and its reversal."""
    return digest(*sorted((match_key(cause), match_key(effect))))


def pair_keys(pair: LabelledPair) -> list[str]:
    """The keys by which a labelled pair or one of its near misses could be recognised elsewhere."""
    texts = ((pair.cause, pair.effect), (pair.edited_cause, pair.effect), (pair.cause, pair.wrong_effect))
    return [pair_key(*both) for both in texts if all(both)]
