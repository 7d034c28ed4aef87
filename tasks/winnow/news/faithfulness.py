"""Finds names and numbers that no source holds."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise

from winnow.news.english import is_common, sentences, word_set
from winnow.news.records import Article

# Initials, a number with its separators, or a word.
_TOKEN = re.compile(r"(?:[A-Za-z]\.){2,}|\d+(?:[.,:]\d+)*|[^\W\d_]+")
_NEAR = 3
_NUMBER_WORDS = dict(
    zip(
        "two three four five six seven eight nine ten eleven twelve".split(),  # noqa: SIM905
        map(str, range(2, 13)),
        strict=True,
    )
)
_AMOUNTS = re.compile(
    "(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
    "|(?:dozen|hundred|thousand|[bm]illion|trillion)s?"
    "|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth"
)


def _key(token: str) -> str:
    """U.S. is US, 1,000 is 1000, and three is 3."""
    key = token.lower().replace(",", "")
    return _NUMBER_WORDS.get(key, key if key[0].isdigit() else key.replace(".", ""))


def _tokens(sentence: str) -> Iterator[tuple[str, bool]]:
    """Each token, and whether its place would give any word a capital."""
    for found in _TOKEN.finditer(sentence):
        before = sentence[max(found.start() - 3, 0) : found.start()]
        yield found[0], not before.strip("\"'“‘([") or before.endswith((": ", ' "', "“"))


def learn_names(texts: Iterable[str]) -> list[str]:
    """Dictionary words that these texts mostly use as names, such as Trump and China."""
    capitals: Counter[str] = Counter()
    for sentence in (sentence for text in texts for sentence in sentences(text)):
        for token, opens in _tokens(sentence):
            capitals[token.lower()] += 0 if opens else 1 if token[0].isupper() else -1
    learned = {word for word, lead in capitals.items() if lead > 0 and is_common(word)}
    return sorted(learned | word_set("names.txt"))


def is_name_or_number(token: str, names: Collection[str], *, always_capital: bool) -> bool:
    key = _key(token)
    if key[0].isdigit() or _AMOUNTS.fullmatch(key):
        return True
    if token[0].islower() or token == "I":
        return False
    return not always_capital or key in names or not is_common(key) or (len(token) > 1 and token.isupper())


class Sources:
    """What a story's articles say, word by word."""

    def __init__(self, articles: Iterable[Article], names: Collection[str]) -> None:
        self._names = names
        keys = [_key(token) for each in articles for token in _TOKEN.findall(f"{each.title} {each.text}")]
        self._keys = set(keys)
        self._near = {frozenset(pair) for gap in range(1, _NEAR + 1) for pair in zip(keys, keys[gap:], strict=False)}

    def unsupported(self, text: str, *, title: bool = False) -> list[str]:
        return [
            token
            for sentence in sentences(text)
            for token, opens in _tokens(sentence)
            if _key(token) not in self._keys and is_name_or_number(token, self._names, always_capital=opens or title)
        ]

    def recombined(self, text: str) -> list[str]:
        """Names and amounts that are made of parts which the articles never put together, such as "5 billion"."""
        return [
            text[first.start() : second.end()]
            for first, second in pairwise(_TOKEN.finditer(text))
            if text[first.end() : second.start()] == " "
            and first[0].istitle() == second[0].istitle()
            and all(is_name_or_number(each[0], self._names, always_capital=True) for each in (first, second))
            and frozenset((_key(first[0]), _key(second[0]))) not in self._near
        ]
