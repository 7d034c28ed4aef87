"""How well the words chosen for replacement agree with those that BABE's experts marked, beside raw PMI.

    python bench/replacement.py WORKSPACE final_labels_SG2.csv [--sample N]

Raw PMI marks as many words, taking those of the highest PMI with left or right by eq. 8, with no other rule.
--sample also prints that many random replacements in the test and validation stories, to be read.
"""

import argparse
import ast
import csv
import random
from collections import Counter
from pathlib import Path

from winnow.files import read_json, read_records
from winnow.news.corpus import read_parts
from winnow.news.english import WORD, lower_words
from winnow.news.lexicon.counting import count_words
from winnow.news.lexicon.words import pmi
from winnow.news.records import STANCES, Article, Story
from winnow.news.replacement.replacer import Replacer, SynonymLists
from winnow.workspace import Workspace


def raw_pmi(workspace: Workspace) -> dict[str, float]:
    counts = count_words(article for part in read_parts(workspace.build / "stances") for _, article in part.articles())
    totals = {stance: Counter[str]() for stance in STANCES}
    for stance, own in totals.items():
        for words in counts[stance].values():
            own.update(words)
    everyone, sizes = sum(totals.values(), Counter()), {stance: own.total() for stance, own in totals.items()}
    return {
        word: max(pmi(totals[side][word], count, sizes[side], sum(sizes.values())) for side in ("left", "right"))
        for word, count in everyone.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path)
    parser.add_argument("babe", type=Path)
    parser.add_argument("--sample", type=int, default=0)
    options = parser.parse_args()
    workspace = Workspace.open(options.workspace)
    synonyms = read_json(workspace.build / "synonyms.json", SynonymLists)
    replacer = Replacer(synonyms, workspace.settings.replacement, workspace.backbones)
    with options.babe.open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter=";") if row["type"] in ("left", "right")]
    marked = [set(lower_words(" ".join(ast.literal_eval(row["biased_words"])))) for row in rows]
    edits = replacer.edit([Article("", row["text"], row["type"]) for row in rows], [row["type"] for row in rows])
    ours = [(change.old, own) for edit, own in zip(edits, marked, strict=True) for change in edit.in_text]
    scores = raw_pmi(workspace)
    words = [
        (word, own)
        for row, own in zip(rows, marked, strict=True)
        for word in WORD.findall(row["text"])
        if word in scores
    ]
    print(f"{len(rows):,} sentences from left and right outlets")
    for name, chosen in {
        "Winnow": ours,
        "  of which pinned": [each for each in ours if each[0] in synonyms["pinned"]],
        "  of which learned": [each for each in ours if each[0] not in synonyms["pinned"]],
        "Raw PMI": sorted(words, key=lambda each: -scores[each[0]])[: len(ours)],
        "Any content word": words,
    }.items():
        print(f"{name}: {sum(word in own for word, own in chosen):,} of {len(chosen):,} are marked")
    if options.sample:
        files = (workspace.build / "stories" / f"{split}.jsonl" for split in ("test", "validation"))
        stories = [story for file in files for story in read_records(file, Story)]
        articles = [article for story in stories for article in story.articles if article.stance != "center"]
        found = [
            f"{text[max(change.start - 70, 0) : change.start]}[{change.old} → {change.new}]{text[change.end :][:50]}"
            for article, edit in zip(
                articles, replacer.edit(articles, [a.stance or "center" for a in articles]), strict=True
            )
            for text, changes in ((article.title, edit.in_title), (article.text, edit.in_text))
            for change in changes
        ]
        print(*random.Random(0).sample(found, min(options.sample, len(found))), sep="\n")


if __name__ == "__main__":
    main()
