"""Pair F1 of a workspace's live extractor on JSON lines with `text` and `pairs`.

    python bench/extraction.py WORKSPACE FILE…

It counts the stated pairs, which are what `winnow extract` prints and what makes a link.
"""

import json
import sys
from pathlib import Path

import winnow
from winnow.graph.extraction.evaluation import measure
from winnow.records import LabelledSentence, Mention


def stated(mentions: list[Mention]) -> tuple[Mention, ...]:
    return tuple(mention for mention in mentions if mention.kind == "stated")


if __name__ == "__main__":
    project = winnow.Project(sys.argv[1])
    for path in map(Path, sys.argv[2:]):
        rows = [json.loads(line) for line in path.read_bytes().splitlines()]
        gold = [LabelledSentence(row["text"], stated([Mention(**pair) for pair in row["pairs"]])) for row in rows]
        found = project.extract([sentence.text for sentence in gold])
        print(path.name, measure(gold, [stated(mentions) for mentions in found]).figures())
