"""Rebuilds the bias lexicon, counting only the articles that are new, and notes which words came and went."""

from collections import Counter

from winnow.cache import Cache
from winnow.code_version import code_version
from winnow.files import read_records, write_json, write_records, write_text
from winnow.news.corpus import Part, read_parts
from winnow.news.lexicon.counting import Counts, add_counts, count_words
from winnow.news.lexicon.words import Entry, build_lexicon
from winnow.pipeline.parallel import map_in_processes
from winnow.progress import say
from winnow.workspace import Workspace

_PARTS_AT_ONCE = 8


def run(workspace: Workspace) -> None:
    parts = read_parts(workspace.build / "stances")
    cache: Cache[Counts] = Cache(workspace.cache, f"counts {code_version('news.lexicon.counting')}", Counts)
    counted: list[Part] = []

    def count(new: list[Part]) -> list[Counts]:
        counted.extend(new)
        return map_in_processes(_count, new)

    total: Counts = {}
    for at in range(0, len(parts), _PARTS_AT_ONCE):
        for counts in cache.map(parts[at : at + _PARTS_AT_ONCE], count):
            add_counts(total, counts)
    path = workspace.build / "lexicon.jsonl"
    before = _loaded(read_records(path, Entry)) if path.exists() else set()
    lexicon = build_lexicon(total, workspace.settings.lexicon)
    write_records(path, lexicon)
    changes = {"came": sorted(_loaded(lexicon) - before), "went": sorted(before - _loaded(lexicon))}
    rows = "".join(f"{change},{side},{word}\n" for change, own in changes.items() for side, word in own)
    write_text(workspace.metrics / "lexicon_changes.csv", f"change,side,word\n{rows}")
    figures = Counter[str](entry.side for entry in lexicon) | Counter({name: len(own) for name, own in changes.items()})
    articles = sum(len(part.index().keys) - len(part.repeated) for part in counted)
    write_json(workspace.metrics / "lexicon.json", {**figures, "articles_counted": articles})
    say(
        f"  {figures['came']:,} loaded words came and {figures['went']:,} went: metrics/lexicon_changes.csv lists them."
    )


def _count(part: Part) -> Counts:
    return count_words(article for _, article in part.articles())


def _loaded(lexicon: list[Entry]) -> set[tuple[str, str]]:
    return {(entry.side, entry.word) for entry in lexicon if entry.side != "center"}
