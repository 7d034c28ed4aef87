"""The checked stance corpus. It has a part for each added file, so that new articles cost only themselves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from winnow.files import adapter, read_json, write_json, write_records
from winnow.news.outlets import outlet_key
from winnow.news.records import Article, StanceArticle
from winnow.text import digest


@dataclass(frozen=True)
class Index:
    """`keys` has one entry for each article of a part, in order. `tested` holds split keys."""

    keys: list[str]
    sources: list[str]
    tested: list[str]


@dataclass(frozen=True)
class Part:
    """`repeated` are the lines whose articles an earlier part holds too."""

    path: Path
    repeated: tuple[int, ...]

    def articles(self) -> Iterator[tuple[int, Article]]:
        repeated, parse = set(self.repeated), adapter(Article).validate_json
        with self.path.open("rb") as file:
            yield from ((number, parse(line)) for number, line in enumerate(file) if number not in repeated)

    def index(self) -> Index:
        return read_json(self.path.with_suffix(".index"), Index)


def article_key(article: Article) -> str:
    return digest("".join(f"{article.title}{article.text}".split()), str(article.stance), outlet_key(article.source))


def split_key(article: Article) -> str:
    """An outlet is tested whole. An article with no outlet stands alone."""
    return outlet_key(article.source) or article_key(article)


def write_part(path: Path, rows: Sequence[StanceArticle]) -> None:
    keys = [article_key(row.article) for row in rows]
    tested = {split_key(row.article) for row in rows if row.split == "test"}
    write_json(path.with_suffix(".index"), Index(keys, sorted({row.article.source for row in rows}), sorted(tested)))
    write_records(path, (row.article for row in rows))


def read_parts(folder: Path) -> list[Part]:
    """Oldest first, so that a new part leaves the others as they were. The order changes no result."""
    seen: set[str] = set()
    parts = []
    for path in sorted(folder.glob("*.jsonl"), key=lambda path: (path.stat().st_mtime_ns, path.name)):
        repeated = []
        for number, key in enumerate(Part(path, ()).index().keys):
            repeated += [number] if key in seen else []
            seen.add(key)
        parts.append(Part(path, tuple(repeated)))
    return parts


def sample(parts: Sequence[Part], most: int) -> dict[str, Article]:
    """By key, and chosen by it, so that neither the order nor the names of files matter."""
    keys = [part.index().keys for part in parts]
    chosen = set(sorted({key for own in keys for key in own})[:most])
    found = {
        own[number]: article
        for part, own in zip(parts, keys, strict=True)
        for number, article in part.articles()
        if own[number] in chosen
    }
    return dict(sorted(found.items()))
