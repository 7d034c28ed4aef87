"""The headlines and sentences that a summary may be made of: only those that the articles bear out."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from textwrap import shorten

from winnow.news.english import function_words, lower_words, sentences
from winnow.news.faithfulness import Sources
from winnow.news.records import Article, Summary

_QUOTATION = re.compile('["“]([^"“”]*)["”]')
_WHOLE = re.compile(r"""["“‘']?[A-Z0-9].{15,}(?<!\.\.)[.!?]["”’']?""")
_LEANS_BACK = re.compile(r"(?:He|She|They|It|His|Her|Their|Its|This|That|These|Those|But|And|However|Yet|Both)\b")
# A place and an agency before the first sentence: WASHINGTON (AP) —
_DATELINE = re.compile(
    r"^(?:[A-Z][A-Z. ]+(?:, [A-Z][\w.]+)? ?)?(?:\([A-Za-z ]+\) ?[—–-]*|(?<=[A-Z. ])[—–-]+ |(?<=[A-Z])[—–]) ?"
)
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


class Pool:
    def __init__(
        self, articles: Sequence[Article], drafts: Sequence[Summary], names: Collection[str], min_support: float
    ) -> None:
        self._sources, self._min_support = Sources(articles, names), min_support
        whole = " ".join(f"{article.title} {article.text}" for article in articles)
        self._stems, self._words = set(rough_stems(whole)), " ".join(lower_words(whole))
        bodies = (_DATELINE.sub("", each.text.strip()) or each.text.strip() for each in articles)
        extracts = [sentences(body)[:_MOST_SENTENCES_OF_AN_ARTICLE] for body in bodies]
        own = [Sentence(*both) for texts in extracts for both in zip(texts, ["", *texts], strict=False)]
        written = [
            Sentence(*both)
            for texts in (sentences(draft.text) for draft in drafts)
            for both in zip(texts, ["", *texts], strict=False)
            if self._is_borne_out(both[0], title=False)
        ]
        distinct = {each.text: each for each in sorted(own + written, key=lambda each: not each.after)}.values()
        self.sentences = [each for each in distinct if _is_whole(each.text)] or [
            Sentence(shorten(each.text, _LONGEST_SENTENCE, placeholder="…"), each.after) for each in own
        ]
        headlines = [draft.title for draft in drafts if self._is_borne_out(draft.title, title=True)]
        titles = (" ".join(title.split()).rstrip(".") for title in (*headlines, *(each.title for each in articles)))
        self.titles = [title for title in dict.fromkeys(titles) if title] or [self.sentences[0].text.rstrip(".")]

    def _is_borne_out(self, text: str, *, title: bool) -> bool:
        content = [word[:_STEM] for word in lower_words(text) if word not in function_words()]
        return (
            sum(stem in self._stems for stem in content) >= self._min_support * max(len(content), 1)
            and all(" ".join(lower_words(quoted)) in self._words for quoted in _QUOTATION.findall(text))
            and not self._sources.unsupported(text, title=title)
        )


def _is_whole(sentence: str) -> bool:
    stray_quote = re.search('["“”]', _QUOTATION.sub("", sentence))
    return len(sentence) <= _LONGEST_SENTENCE and _WHOLE.fullmatch(sentence) is not None and not stray_quote
