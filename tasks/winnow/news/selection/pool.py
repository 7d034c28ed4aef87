"""The headlines and sentences that a summary may be made of: only those that the articles bear out."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from textwrap import shorten

from winnow.news.english import function_words, lower_words, sentence_spans, sentences
from winnow.news.faithfulness import Sources
from winnow.news.outlets import without_boilerplate
from winnow.news.quotations import quoted_places
from winnow.news.records import Article, Summary

_QUOTATION = re.compile('["“]([^"“”]*)["”]')
_WHOLE = re.compile(r"""["“‘']?[A-Z0-9].{15,}(?<!\.\.)[.!?]["”’']?""")
_LEANS_BACK = re.compile(r"(?:He|She|They|It|His|Her|Their|Its|This|That|These|Those|But|And|However|Yet|Both)\b")
# A place, an agency or both before the first sentence: WASHINGTON (AP) —
_PLACE, _AGENCY = r"[A-Z]{4,}(?: [A-Z]+)*(?:, [A-Z][\w.]+)?", r"\([A-Z]\w+(?: [A-Z]\w+)?\)"
_DATELINE = re.compile(rf"^(?:(?:{_PLACE} ?)?{_AGENCY} ?[—–-]*|{_PLACE} ?(?:[—–]|-+ )) ?(?=[A-Z\"“])")
# The rest of a wrapped sentence must not pass for a whole one. A shorter line is a label.
_WRAPPED = re.compile(r"""(?<=[^\n]{24}[^\s.!?:"”])[ \r]*\n(?= *\S)""")
_NEGATED = re.compile(r"(?:\b(?:not|no|never|without)|n['’]t) (?:(?:a|an|the|be|been|to|yet) )?(\w{1,5})")
_STEM = 5
_LONGEST_SENTENCE = 600
_MOST_SENTENCES_OF_AN_ARTICLE = 12


@dataclass(frozen=True, slots=True)
class Sentence:
    """`after` is the sentence that it followed. One that leans back on that may only follow its like."""

    text: str
    after: str

    @property
    def leans_back(self) -> bool:
        return _LEANS_BACK.match(self.text) is not None


def rough_stems(text: str) -> list[str]:
    return [word[:_STEM] for word in lower_words(text)]


def dice(first: set[str], second: set[str]) -> float:
    return 2 * len(first & second) / max(len(first) + len(second), 1)


class Pool:
    def __init__(
        self, articles: Sequence[Article], drafts: Sequence[Summary], names: Collection[str], min_support: float
    ) -> None:
        self._sources, self._min_support = Sources(articles, names), min_support
        whole = " ".join(f"{article.title} {article.text}" for article in articles)
        self._phrases, self._words = set(_phrases(whole)), " ".join(lower_words(whole))
        self._negated = _negated(whole)
        extracts = [each for article in articles for each in _extracts(article.text)]
        said = [*((each.text, quoted) for each, quoted in extracts), *((each.title, False) for each in articles)]
        self._said = [(set(rough_stems(text)), _negated(text), quoted) for text, quoted in said]
        written = [
            Sentence(*both)
            for texts in (sentences(draft.text) for draft in drafts)
            for both in zip(texts, ["", *texts], strict=False)
            if self._is_borne_out(both[0], title=False)
        ]
        own = [each for each, quoted in extracts if not quoted]
        distinct = {each.text: each for each in sorted(own + written, key=lambda each: not each.after)}.values()
        self.sentences = [each for each in distinct if _is_whole(each.text)] or [
            Sentence(shorten(each.text, _LONGEST_SENTENCE, placeholder="…"), each.after)
            for each in own or [each for each, _ in extracts]
        ]
        headlines = [draft.title for draft in drafts if self._is_borne_out(draft.title, title=True)]
        titles = (" ".join(title.split()).rstrip(".") for title in (*headlines, *(each.title for each in articles)))
        self.titles = [title for title in dict.fromkeys(titles) if title] or [self.sentences[0].text.rstrip(".")]

    def _is_borne_out(self, text: str, *, title: bool) -> bool:
        phrases = _phrases(text)
        stems, negated = set(rough_stems(text)), _negated(text)
        _, negated_there, quoted_there = max(self._said, key=lambda each: dice(each[0], stems))
        return (
            sum(each in self._phrases for each in phrases) >= self._min_support * max(len(phrases), 1)
            and all(" ".join(lower_words(quoted)) in self._words for quoted in _QUOTATION.findall(text))
            and (not quoted_there or _QUOTATION.search(text) is not None)
            and negated_there & stems <= negated <= self._negated
            and not self._sources.unsupported(text, title=title)
            and not self._sources.recombined(text)
        )


def _extracts(text: str) -> Iterator[tuple[Sentence, bool]]:
    """An article's first sentences, and whether each starts within someone's words, which it would pass off as fact."""
    body = _DATELINE.sub("", without_boilerplate(_WRAPPED.sub(" ", text.strip())))
    quoted, before = quoted_places(body), ""
    for start, end in sentence_spans(body)[:_MOST_SENTENCES_OF_AN_ARTICLE]:
        yield Sentence(body[start:end], before), start in quoted and body[start] not in "\"“‘'"
        before = body[start:end]


def _phrases(text: str) -> list[frozenset[str]]:
    """Its content words, alone and in neighbouring pairs."""
    content = [word[:_STEM] for word in lower_words(text) if word not in function_words()]
    return [frozenset(each) for each in (*zip(content, strict=True), *pairwise(content))]


def _negated(text: str) -> set[str]:
    return set(_NEGATED.findall(text.lower()))


def _is_whole(sentence: str) -> bool:
    """Whether it can stand in a summary: no fragment, no stray quotation mark, and no first or second person."""
    unfit = re.search(r'["“”]|\b(?:I|[Mm]y|[Ww]e|[Oo]ur|[Yy]our?)\b', _QUOTATION.sub("", sentence))
    return len(sentence) <= _LONGEST_SENTENCE and _WHOLE.fullmatch(sentence) is not None and not unfit
