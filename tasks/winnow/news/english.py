"""English words and sentences."""

import re
from functools import cache, lru_cache
from pathlib import Path

from winnow.word_lists import read_lines

WORD = re.compile(r"[^\W_]+")
_ABBREVIATIONS = (
    "Mr|Mrs|Ms|Dr|Prof|Sen|Sens|Rep|Reps|Gov|Gen|Lt|Col|Sgt|Capt|Adm|Maj|Rev|St|Mt|Ft|Jr|Sr|Inc|Corp|Co|No|vs|v"
    "|Jan|Feb|Aug|Sept|Oct|Nov|Dec|Calif|Fla|Ariz|Mass|Mich|Minn|Pa|Va|Ga|Ky|La|Md|Vt"
)
_SENTENCE_END = re.compile(r"[.!?][\"'”’)\]]*\s+(?=[\"'“‘(]*[A-Z0-9])|(?<!\s)\s*\n\s*")
_NOT_AN_END = re.compile(rf"\b(?:{_ABBREVIATIONS}|[A-Z]|[ap]\.m)$")
_SAMPLE_CHARACTERS = 400
_BASE_TAGS = {"NOUN": "NN", "VERB": "VB", "ADJ": "JJ", "ADV": "RB"}


def word_list(name: str) -> list[str]:
    return read_lines(Path(__file__).parent / "data" / name)


@cache
def word_set(name: str) -> frozenset[str]:
    return frozenset(" ".join(word_list(name)).split())


def function_words() -> frozenset[str]:
    return word_set("function_words.txt")


@lru_cache(maxsize=200_000)
def lemmas(word: str) -> dict[str, tuple[str, ...]]:
    """A lower-case word's lemmas by part of speech. Empty if the dictionary lacks it."""
    import lemminflect

    found: dict[str, tuple[str, ...]] = lemminflect.getAllLemmas(word)
    return found


@lru_cache(maxsize=200_000)
def inflections(lemma: str, part: str) -> dict[str, tuple[str, ...]]:
    """A lemma's forms by Penn Treebank tag, as a NOUN, VERB, ADJ or ADV."""
    import lemminflect

    found: dict[str, tuple[str, ...]] = lemminflect.getAllInflections(lemma, part)
    if "VBD" in found:
        found.setdefault("VBN", found["VBD"])
    return found or ({_BASE_TAGS[part]: (lemma,)} if part in _BASE_TAGS else {})


def tags(word: str) -> set[str]:
    """The tags that a lower-case word can have."""
    return {
        tag
        for part, own in lemmas(word).items()
        for lemma in own
        for tag, forms in inflections(lemma, part).items()
        if word in forms
    }


def stems(word: str) -> set[str]:
    return {word, *(lemma for own in lemmas(word).values() for lemma in own)}


def is_common(word: str) -> bool:
    return word in function_words() or bool(lemmas(word))


def lower_words(text: str) -> list[str]:
    return WORD.findall(text.lower())


def sentence_spans(text: str) -> list[tuple[int, int]]:
    spans, start = [], 0
    for end in _SENTENCE_END.finditer(text):
        if "\n" in end[0] or end[0][0] != "." or not _NOT_AN_END.search(text[max(end.start() - 6, 0) : end.start()]):
            spans.append((start, end.start() + len(end[0].rstrip())))
            start = end.end()
    return [(start, end) for start, end in (*spans, (start, len(text.rstrip()))) if end > start]


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def is_english(text: str) -> bool:
    """By its start, middle and end. Capitalised words may be names, so the dictionary is not asked about them."""
    size, middle = _SAMPLE_CHARACTERS, len(text) // 2
    sample = text if len(text) <= 3 * size else f"{text[:size]} {text[middle : middle + size]} {text[-size:]}"
    words = [word for word in WORD.findall(sample) if word.isalpha()]
    letters = "".join(words)
    if not letters or len(letters.encode("ascii", "ignore")) < 0.8 * len(letters):
        return False
    lowered, plain = sample.lower().split(), [word for word in words if word.islower()]
    foreign, own = (sum(map(small.__contains__, lowered)) for small in (_foreign_words(), function_words()))
    return foreign <= max(own, 2) and (len(plain) < 8 or sum(map(is_common, plain)) > len(plain) / 2)


@cache
def _foreign_words() -> frozenset[str]:
    return word_set("foreign_words.txt") - function_words()
