"""Finds the places where a loaded word could be replaced, and the words that would keep the grammar there.

Names, numbers, quotations, compounds and fixed terms are never such places.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from winnow.news.english import sentence_spans, tags
from winnow.news.quotations import quoted_places
from winnow.word_lists import read_lines

# For each loaded word and each of its tags, the words that could stand in.
Synonyms = Mapping[str, Mapping[str, Sequence[str]]]

_TOKEN = re.compile(r"\w+(?:[-‐‑/.@]\w+)*|['’]s\b|[^\w\s]")
_FIXED = re.compile("|".join(read_lines(Path(__file__).parent / "data" / "fixed_terms.txt")), re.IGNORECASE)
_CONTEXT_WORDS = 12

_BEFORE_A_NOUN = {"a", "an", "the", "his", "its", "their", "our", "my", "your", "'s", "’s", "no", "any", "another"}
_PREPOSITIONS = {"of", "in", "with", "for", "on", "by", "from", "after", "before", "about", "amid", "over", "at"}
_BEFORE_AN_INFINITIVE = {"to", "will", "would", "could", "should", "can", "may", "might", "must", "did", "does"}
_HELPING_VERBS = {"has", "have", "had", "having", "is", "are", "was", "were", "be", "been", "being"}
_SUBJECTS = {"he", "she", "it", "they", "we", "who", "which"}
_OBJECTS = _BEFORE_A_NOUN - {"'s", "’s"} | {"him", "her", "them", "it"}
_PARTICLES = {"off", "out", "up", "down", "into", "through", "away", "shut", "open", "past", "against", "across"}
_NOUNS, _ADJECTIVES, _FINITE = {"NN", "NNS"}, {"JJ", "JJR", "JJS"}, {"VBD", "VBZ", "VBP"}


@dataclass(frozen=True, slots=True)
class Site:
    """`before` and `after` are the word's sentence, as far as it bears on the choice."""

    before: str
    word: str
    after: str
    candidates: tuple[str, ...]

    def with_word(self, word: str) -> str:
        return f"{self.before}{word}{self.after}"


def sites(text: str, synonyms: Synonyms, *, headline: bool = False) -> Iterator[tuple[int, Site]]:
    """Each with the offset of its word."""
    closed = quoted_places(text) | {at for found in _FIXED.finditer(text) for at in range(*found.span())}
    for start, end in sentence_spans(text):
        tokens = list(_TOKEN.finditer(text, start, end))
        for at, token in enumerate(tokens):
            word = token[0]
            if word.lower() not in synonyms or token.start() in closed:
                continue
            earlier, following = (
                [each[0] for each in tokens[max(at - 4, 0) : at]],
                "".join(each[0] for each in tokens[at + 1 : at + 2]),
            )
            offered = synonyms[word.lower()]
            possible = _tags_here(tags(word.lower()) | offered.keys(), earlier, following)
            if not word.islower() and not (headline and at and _is_headline_verb(word, possible, following)):
                continue
            fitting = [
                candidate if word.islower() else candidate.capitalize()
                for candidate in offered.get(min(possible, default=""), ())
                if all(candidate in offered.get(tag, ()) for tag in possible) and _suits_article(earlier, candidate)
            ]
            if fitting:
                first, last = tokens[max(at - _CONTEXT_WORDS, 0)], tokens[at : at + _CONTEXT_WORDS + 1][-1]
                around = text[first.start() : token.start()], text[token.end() : last.end()]
                yield token.start(), Site(around[0], word, around[1], tuple(fitting))


def _tags_here(possible: set[str], earlier: Sequence[str], following: str) -> set[str]:
    """Those of a word's tags that its neighbours allow. Where they leave doubt, a replacement must suit every one."""
    words = [word for word in earlier if word not in ("also", "not") and not (word.endswith("ly") and word.islower())]
    previous = words[-1] if words else ""
    if previous.lower() in ("more", "most", "less", "least"):
        possible = set()
    elif previous.lower() in _BEFORE_A_NOUN:
        possible &= _NOUNS | _ADJECTIVES | {"RB"}
    elif previous.lower() in _PREPOSITIONS:
        possible &= _NOUNS | _ADJECTIVES | {"RB"} | ({"VBG"} if not possible & _ADJECTIVES else set())
    elif previous.lower() in _BEFORE_AN_INFINITIVE:
        possible = possible & {"VB"} or possible
    elif previous.lower() in _HELPING_VERBS:
        possible = possible - _FINITE - {"VB"}
    elif previous.lower() in _SUBJECTS or (
        previous[:1].isupper() and (following in _OBJECTS or following[:1].isupper())
    ):
        possible = possible & _FINITE or possible
    return set() if following.lower() in _PARTICLES and any(tag[0] == "V" for tag in possible) else possible


def _is_headline_verb(word: str, possible: set[str], following: str) -> bool:
    """Where every word has a capital, only an inflected verb can be told from a name, and not in "Blasts Kill 20"."""
    may_be_the_subject = word.endswith("s")
    before_a_verb = not tags(following.lower()).isdisjoint(_FINITE)
    return word.istitle() and possible <= {"VBZ", "VBD", "VBN"} and not (may_be_the_subject and before_a_verb)


def _suits_article(earlier: Sequence[str], word: str) -> bool:
    article = "".join(earlier[-1:]).lower()
    vowel = re.match("(?!uni|us[eu]|eu|one)[aeiou]|hour|hon[eo]", word) is not None
    return article not in ("a", "an") or vowel == (article == "an")
