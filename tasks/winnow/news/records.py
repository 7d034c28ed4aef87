"""The records of the news line."""

from dataclasses import asdict, dataclass
from typing import Literal, NamedTuple, get_args

from winnow.records import Split

Stance = Literal["left", "center", "right"]
STANCES: tuple[Stance, ...] = get_args(Stance)
MOST_ARTICLES = 12
LONGEST_TITLE = 500
LONGEST_ARTICLE = 200_000


@dataclass(frozen=True, slots=True)
class Article:
    """`source` is the outlet."""

    title: str
    text: str
    stance: Stance | None = None
    source: str = ""


class Summary(NamedTuple):
    title: str
    text: str

    def __str__(self) -> str:
        """As it is measured: the title as a first sentence."""
        return f"{self.title}. {self.text}" if self.title else self.text


@dataclass(frozen=True, slots=True)
class Story:
    """Several outlets' coverage of one event, with an editor's neutral summary."""

    articles: tuple[Article, ...]
    reference: Summary
    split: Split = "train"
    origin: str = "user"


@dataclass(frozen=True, slots=True)
class StanceArticle:
    """An article of the stance corpus. All of an outlet's articles are in one split."""

    article: Article
    split: Split = "train"


@dataclass(frozen=True, slots=True)
class Change:
    """`old` stood at [start:end] of the original, counted in characters."""

    start: int
    end: int
    old: str
    new: str


@dataclass(frozen=True, slots=True)
class ArticleReading:
    """What became of one article. `stance` is the given one, or else the detector's guess."""

    stance: Stance
    polarity: float
    in_title: tuple[Change, ...]
    in_text: tuple[Change, ...]


@dataclass(frozen=True, slots=True)
class Neutral:
    """A neutral headline and summary. A polarity runs from 0, left, to 1, right."""

    title: str
    summary: str
    polarity: float
    articles: tuple[ArticleReading, ...]

    def as_json(self) -> dict[str, object]:
        """As the command and the JSON API give it. Articles are numbered from 0."""
        numbered = list(enumerate(self.articles))
        return {
            "title": self.title,
            "summary": self.summary,
            "replacements": [{"article": at, **asdict(each)} for at, own in numbered for each in own.in_text],
            "title_replacements": [{"article": at, **asdict(each)} for at, own in numbered for each in own.in_title],
            "polarity": self.polarity,
            "articles": [{"stance": own.stance, "polarity": own.polarity} for own in self.articles],
        }
