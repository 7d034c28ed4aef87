"""News files: stories with an editor's summary, articles with a stance, and stories to neutralise."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, cast

from winnow.errors import InputError
from winnow.intake import suites, values
from winnow.intake.raw import JSON_LINES, TABLES, check_file
from winnow.intake.screening import Candidate, Screened, screen
from winnow.intake.splits import reconcile, split_of
from winnow.intake.tables import Layout, Row, named_cells, read_table
from winnow.news.english import is_english
from winnow.news.records import (
    LONGEST_ARTICLE,
    LONGEST_TITLE,
    MOST_ARTICLES,
    STANCES,
    Article,
    Stance,
    StanceArticle,
    Story,
    Summary,
)
from winnow.settings import IntakeSettings
from winnow.text import digest, match_key

_ARTICLE = Layout(("title", "text", "stance", "source"), (("text",),))
_STANCE_ROWS = Layout((*_ARTICLE.columns, "split"), (("text", "stance"),))
_STORIES = Layout(("articles", "title", "summary", "split"), (("articles", "summary"),))


def checked_articles(given: object) -> tuple[Article, ...]:
    """One story's articles, each an `Article` or a mapping with title, text and optionally stance."""
    if not isinstance(given, list | tuple) or not 2 <= len(given) <= MOST_ARTICLES:
        raise InputError(f"a story needs a list of 2 to {MOST_ARTICLES} articles.")
    articles = []
    for number, each in enumerate(given, 1):
        try:
            articles.append(_checked_article(each))
        except InputError as error:
            raise InputError(f"article {number}: {error}") from None
    if not any(article.text.strip() for article in articles):
        raise InputError("none of the articles has a text.")
    return tuple(articles)


def _checked_article(given: object) -> Article:
    if isinstance(given, Article):
        given = {name: getattr(given, name) for name in _ARTICLE.columns}
    if not isinstance(given, Mapping):
        raise InputError('it must be an object such as {"title": "…", "text": "…"}.')
    # A news feed's article may also have a description, and an object for its source.
    own = {key: value for key, value in given.items() if key != "description" or not given.keys() & {"text", "content"}}
    cells = named_cells(
        {key: value for key, value in own.items() if key != "source" or isinstance(value, str)}, _ARTICLE
    )
    title, text, stance, source = texts = [cells.get(name) or "" for name in _ARTICLE.columns]
    if not (isinstance(title, str) and isinstance(text, str) and isinstance(stance, str) and isinstance(source, str)):
        raise InputError("its title, text, stance and source must be text.")
    if "text" not in cells or not (title + text).strip():
        raise InputError("it has no text.")
    if len(title) > LONGEST_TITLE or len(text) > LONGEST_ARTICLE:
        raise InputError(f"the limit is {LONGEST_TITLE} characters of title and {LONGEST_ARTICLE:,} of text.")
    if suites.is_damaged("".join(map(str, texts))):
        raise InputError("it has NUL or damaged characters. Type it again.")
    if values.stance(stance) not in ("", *STANCES):
        raise InputError("the stance must be left, center or right, or be left out.")
    if not is_english(f"{title} {text}"):
        raise InputError(suites.NOT_ENGLISH)
    return Article(title, text, cast(Stance | None, values.stance(stance) or None), source)


def check_stories(paths: Sequence[Path], settings: IntakeSettings) -> Screened[Story]:
    screened = screen(paths, lambda path: _read_stories(path, settings), suites.story_rows(), settings)
    return reconcile(screened, _story, story_key, lambda story: story.reference, lambda story: [story_key(story)])


def story_key(story: Story) -> str:
    return _articles_key(story.articles)


def _articles_key(articles: Sequence[Article]) -> str:
    return digest(*sorted(match_key(f"{article.title} {article.text}") for article in articles))


def _read_stories(path: Path, settings: IntakeSettings) -> list[Candidate]:
    check_file(path, JSON_LINES, settings.max_file_megabytes)
    candidates = []
    for row in read_table(path, _STORIES):
        articles, fault = (), row.fault
        try:
            articles = checked_articles(row.cells.get("articles"))  # type: ignore[assignment]
        except InputError as error:
            fault = fault or str(error)
        cells = {name: row.text(name) for name in ("title", "summary")}
        cells |= {"split": values.split(row.text("split")), "foreign": "" if is_english(cells["summary"]) else "yes"}
        candidates.append(Candidate(path, row.place, cells | {"articles": articles}, fault))
    return candidates


def _story(candidate: Candidate) -> Story:
    row = candidate.values
    reference = Summary(row["title"].removesuffix("."), row["summary"])
    return Story(row["articles"], reference, row["split"] or split_of(_articles_key(row["articles"])))


def check_stances(paths: Sequence[Path], settings: IntakeSettings) -> Screened[StanceArticle]:
    screened = screen(paths, lambda path: _read_stances(path, settings), suites.stance_rows(), settings)
    return screened.keeping([_stance_article(candidate.values) for candidate in screened.kept])


def _read_stances(path: Path, settings: IntakeSettings) -> list[Candidate]:
    check_file(path, TABLES, settings.max_file_megabytes)
    return [Candidate(path, row.place, _stance_cells(row), row.fault) for row in read_table(path, _STANCE_ROWS)]


def _stance_cells(row: Row) -> dict[str, object]:
    cells = {name: row.text(name) for name in _STANCE_ROWS.columns}
    foreign = not is_english(cells["text"])
    return cells | {"stance": values.stance(cells["stance"]), "split": values.split(cells["split"]), "foreign": foreign}


def _stance_article(row: Mapping[str, Any]) -> StanceArticle:
    return StanceArticle(Article(row["title"], row["text"], row["stance"], row["source"]), row["split"] or "train")
