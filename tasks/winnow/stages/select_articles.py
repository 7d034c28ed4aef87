"""Deals the stance corpus out: to the detector, to the judge that measures, and to the test of both."""

from winnow.errors import InputError
from winnow.files import write_json, write_records
from winnow.news.corpus import read_parts, sample, split_key
from winnow.news.outlets import outlet_names
from winnow.news.records import STANCES, Article
from winnow.workspace import Workspace

_ONE_FOR_THE_JUDGE_IN = 3


def run(workspace: Workspace) -> None:
    parts = read_parts(workspace.build / "stances")
    indexes = [part.index() for part in parts]
    tested = {key for index in indexes for key in index.tested}
    dealt: dict[str, list[Article]] = {"detector": [], "judge": [], "test": []}
    for key, article in sample(parts, workspace.settings.detector.max_articles).items():
        trained = "detector" if int(key, 16) % _ONE_FOR_THE_JUDGE_IN else "judge"
        dealt["test" if split_key(article) in tested else trained].append(article)
    for name, articles in dealt.items():
        missing = [stance for stance in STANCES if all(article.stance != stance for article in articles)]
        if missing and name != "test":
            raise InputError(
                f"The stance corpus leaves the {name} no {missing[0]} articles to learn from. "
                "Add some with `winnow add --as stances`, or give them the split `train`."
            )
        write_records(workspace.build / "articles" / f"{name}.jsonl", articles)
    sources = {source for index in indexes for source in index.sources}
    write_json(workspace.build / "articles" / "outlets.json", outlet_names(sources))
