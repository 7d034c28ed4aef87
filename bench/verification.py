"""Does verification keep good counterfactuals, above all the hard ones, and drop edits that change nothing?

    python bench/verification.py WORKSPACE

Good edits are the validation pairs' written ones, and the hard ones among them are those that the live scorer
ranks above their true pair. Edits that change nothing are the same-event rewordings of the merging benchmark.
"""

import csv
import sys
from collections import Counter
from pathlib import Path

import winnow
from winnow.causal.augmentation.edits import Edit
from winnow.causal.augmentation.verification import verify
from winnow.files import read_records
from winnow.learning.backbones import fetch_backbone
from winnow.learning.entailment import Judge
from winnow.records import LabelledPair


def main() -> None:
    project = winnow.Project(sys.argv[1])
    workspace = project.workspace
    settings = workspace.settings.verification
    judge = Judge(fetch_backbone(str(settings.judge), workspace.backbones))
    pairs = read_records(workspace.build / "pairs" / "validation.jsonl", LabelledPair)
    good = [Edit(LabelledPair(pair.cause, pair.effect, pair.sign), pair.edited_cause) for pair in pairs]
    true = project.score([edit.pair.claim for edit in good])
    edited = project.score([edit.pair.claim._replace(cause=edit.cause) for edit in good])
    hard = [edit for edit, first, second in zip(good, true, edited, strict=True) if second >= first]
    with (Path(__file__).parent / "data" / "merging-dev.tsv").open(encoding="utf-8") as file:
        same = [row for row in csv.reader(file, delimiter="\t") if row[2] == "1"][::3]
    unflipped = [Edit(LabelledPair(first, "an effect"), second) for first, second, _ in same]
    for name, edits in (("good", good), ("hard", hard), ("unflipped", unflipped)):
        outcomes = Counter(edit.dropped or "kept" for edit in verify(edits, set(), set(), judge, settings, flips=True))
        print(f"{name}: {len(edits)} edits, {dict(outcomes.most_common())}")


if __name__ == "__main__":
    main()
