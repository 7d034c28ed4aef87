"""Deals the stance corpus out: to the detector, to the judge that measures, and to the test of both."""

from winnow.errors import InputError
from winnow.files import write_json, write_records
from winnow.news.corpus import read_parts, sample, split_key
from winnow.news.outlets import outlet_names
from winnow.news.records import STANCES, Article
from winnow.text import digest
from winnow.workspace import Workspace

_ONE_FOR_THE_JUDGE_IN = 3
_ONE_TESTED_IN = 5


def run(workspace: Workspace) -> None:
    parts = read_parts(workspace.build / "stances")
    indexes = [part.index() for part in parts]
    tested = {key for index in indexes for key in index.tested}
    dealt: dict[str, list[Article]] = {"detector": [], "judge": [], "test": []}
    for key, article in sample(parts, workspace.settings.detector.max_articles).items():
        trained = "detector" if int(key, 16) % _ONE_FOR_THE_JUDGE_IN else "judge"
        # A corpus that names no outlets for the test gives some by hash.
        drawn = not tested and int(digest(split_key(article)), 16) % _ONE_TESTED_IN == 0
        dealt["test" if drawn or split_key(article) in tested else trained].append(article)
    for name, articles in dealt.items():
        missing = [stance for stance in STANCES if all(article.stance != stance for article in articles)]
        if missing and name != "test":
            raise InputError(
                f"The stance corpus leaves the {name} no {missing[0]} articles to learn from. "
                "Add some, from several outlets, with `winnow add --as stances`."
            )
        write_records(workspace.build / "articles" / f"{name}.jsonl", articles)
    sources = {source for index in indexes for source in index.sources}
    write_json(workspace.build / "articles" / "outlets.json", outlet_names(sources))
