"""Reads NeuS, the published outputs on its test set, and the corpus of Baly and others."""

import gzip
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from winnow.errors import InputError
from winnow.news.records import Article, StanceArticle, Story, Summary
from winnow.records import Split

_MARKED = re.compile(r"\s*TITLE=> (.*?)\. ARTICLE=>(.*)", re.DOTALL)
_BALY_TEST = "splits/media/test.tsv"
_GATE_STORIES = 48
_ARTICLES_IN_A_PART = 4000


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").removesuffix("\n").split("\n")


def _title_and_text(marked: str) -> tuple[str, str]:
    found = _MARKED.fullmatch(marked)
    return (found[1].strip(), found[2].strip()) if found else ("", marked.strip())


def read_neus(folder: Path) -> list[Story]:
    """The first stories of its validation set are the gate's."""
    recovered = folder / "stances_recovered.jsonl"
    rows = map(json.loads, _lines(recovered)) if recovered.exists() else ()
    stances = {(row["split"], row["line"]): row["stances"] for row in rows}
    splits: dict[str, Split] = {"train": "train", "val": "validation", "test": "test"}
    stories = []
    for name, split in splits.items():
        both = zip(_lines(folder / f"{name}.source"), _lines(folder / f"{name}.target"), strict=True)
        for line, (source, target) in enumerate(both):
            parts = zip(source.split("[SEP]"), stances.get((name, line), [None] * 3), strict=True)
            articles = tuple(Article(*_title_and_text(part), stance) for part, stance in parts)
            in_gate = split == "validation" and line < _GATE_STORIES
            stories.append(Story(articles, Summary(*_title_and_text(target)), "gate" if in_gate else split, "neus"))
    return stories


def published_outputs(folder: Path) -> dict[str, list[str]]:
    """Each system's summaries of the test stories, in order. NeuS's own keep their markers, as in the papers."""
    return {path.stem: _lines(path) for path in sorted(folder.glob("outputs/*.txt"))}


def baly_parts(folder: Path) -> list[list[Path]]:
    """The corpus in groups of files that can each be read alone: the publisher's, or packed JSON lines."""
    loose = sorted(folder.glob("jsons/*.json"))
    if loose and not (folder / _BALY_TEST).is_file():
        raise InputError(f"The copy of baly has no {_BALY_TEST}. Take it in again with `winnow data get baly`.")
    groups = [loose[at : at + _ARTICLES_IN_A_PART] for at in range(0, len(loose), _ARTICLES_IN_A_PART)]
    return groups or [[path] for path in sorted(folder.glob("articles_*.jsonl.gz"))]


def read_baly(part: Sequence[Path]) -> Iterator[StanceArticle]:
    """An article of the published media split's test set puts its whole outlet in the test."""
    if part[0].suffix == ".gz":
        with gzip.open(part[0]) as file:
            for row in map(json.loads, file):
                article = Article(row["title"], row["content"], row["stance"], row["source"])
                yield StanceArticle(article, "test" if row["split_media"] == "test" else "train")
        return
    tested = {line.split("\t")[0] for line in _lines(part[0].parents[1] / _BALY_TEST)}
    for row in (json.loads(path.read_bytes()) for path in part):
        article = Article(row["title"], row["content_original"], row["bias_text"], row["source"])
        yield StanceArticle(article, "test" if row["ID"] in tested else "train")
