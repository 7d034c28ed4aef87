"""A story as BART reads it, and a summary as BART writes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from winnow.learning.pretrained import load_tokenizer
from winnow.news.english import lower_words
from winnow.news.records import Article, Summary
from winnow.news.summariser.plan import SummariserPlan

# No token stands for more characters than this on average, so a longer article need not be tokenised whole.
_CHARACTERS_PER_TOKEN = 12


@dataclass(frozen=True, slots=True)
class Source:
    """The tokens in the span `zeroed` get zero embeddings: C* of the paper."""

    ids: tuple[int, ...]
    zeroed: tuple[int, int] = (0, 0)

    def __len__(self) -> int:
        return len(self.ids)


def consensus_order(articles: Sequence[Article]) -> list[int]:
    """The article that shares most with the others comes first. The order that they were given in plays no part."""
    bags = [set(lower_words(f"{article.title} {article.text}")) for article in articles]
    shared = [sum(sorted(len(bag & other) / max(len(bag | other), 1) for other in bags)) for bag in bags]
    return sorted(range(len(articles)), key=lambda at: (-shared[at], articles[at].title, articles[at].text))


def equal_shares(lengths: Sequence[int], budget: int) -> list[int]:
    """Long articles are cut to the same length, after the short ones have had all that they need."""
    ordered = sorted(lengths)
    for count, length in enumerate(ordered):
        longest = (budget - sum(ordered[:count])) // (len(ordered) - count)
        if length > longest:
            return [min(each, longest) for each in lengths]
    return list(lengths)


class Wording:
    def __init__(self, backbone: Path, plan: SummariserPlan) -> None:
        self._tokenizer: Any = load_tokenizer(backbone).backend_tokenizer
        # An article may hold the text "</s>", which must stay text.
        self._tokenizer.encode_special_tokens = True
        self._plan = plan
        self.start, self.end, self.mask = map(self._tokenizer.token_to_id, ("<s>", "</s>", "<mask>"))
        (self.line_break,) = self.tokens(["\n"])[0]

    def has_vocabulary_of(self, other: Any) -> bool:
        return bool(self._tokenizer.get_vocab() == other.backend_tokenizer.get_vocab())

    def tokens(self, texts: Sequence[str]) -> list[list[int]]:
        return [each.ids for each in self._tokenizer.encode_batch(list(texts), add_special_tokens=False)]

    def pieces(self, tokens: Sequence[int]) -> list[str]:
        pieces: list[str] = self._tokenizer.decode_batch([[token] for token in tokens])
        return pieces

    def source(self, articles: Sequence[Article], zeroed: int | None = None) -> Source:
        """`zeroed` is the place of the article that is to be zeroed."""
        budget = self._plan.max_tokens - len(articles) - 1
        marked = [f" TITLE=> {each.title} ARTICLE=> {each.text}"[: budget * _CHARACTERS_PER_TOKEN] for each in articles]
        parts = self.tokens([" " + " ".join(text.split()) for text in marked])
        ids, span = [self.start], (0, 0)
        for place, (part, share) in enumerate(zip(parts, equal_shares(list(map(len, parts)), budget), strict=True)):
            span = (len(ids), len(ids) + share) if place == zeroed else span
            ids += [*part[:share], self.end]
        return Source(tuple(ids), span)

    def target(self, summary: Summary) -> tuple[int, ...]:
        (tokens,) = self.tokens(["\n".join(" ".join(part.split()) for part in summary)])
        return (self.start, *tokens, self.end)[: self._plan.max_summary_tokens]

    def summary(self, tokens: Sequence[int]) -> Summary:
        title, _, text = self._tokenizer.decode(list(tokens)).partition("\n")
        return Summary(title.strip(), " ".join(text.split()))
