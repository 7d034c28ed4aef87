"""Counts content words by outlet and stance."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from string import digits, punctuation

from winnow.news.english import function_words, lemmas
from winnow.news.outlets import outlet_key, without_boilerplate
from winnow.news.records import Article

CONTENT = frozenset({"NOUN", "VERB", "ADJ", "ADV"})
# For each stance and outlet, how often it used each word.
Counts = dict[str, dict[str, dict[str, int]]]
# Bytes past ASCII are mostly curly quotation marks and dashes. No dictionary word has one.
_BREAKS = (punctuation + digits).encode() + bytes(range(128, 256))
_TO_SPACES = bytes.maketrans(_BREAKS, b" " * len(_BREAKS))


def is_content_word(word: str) -> bool:
    """A capitalised word may be a name, so it never counts."""
    return len(word) > 2 and word.islower() and word not in function_words() and not CONTENT.isdisjoint(lemmas(word))


def count_words(articles: Iterable[Article]) -> Counts:
    """Each distinct word is looked up once, where a tagger would look at every occurrence."""
    raw: dict[tuple[str, str], Counter[bytes]] = defaultdict(Counter)
    for article in articles:
        words = without_boilerplate(article.text).encode().translate(_TO_SPACES).split()
        raw[str(article.stance), outlet_key(article.source)].update(words)
    counts: Counts = defaultdict(dict)
    for (stance, outlet), own in raw.items():
        counts[stance][outlet] = {word: n for token, n in own.items() if is_content_word(word := token.decode())}
    return dict(counts)


def add_counts(total: Counts, more: Counts) -> None:
    for stance, outlets in more.items():
        for outlet, words in outlets.items():
            own = total.setdefault(stance, {}).setdefault(outlet, {})
            for word, count in words.items():
                own[word] = own.get(word, 0) + count
