"""Measures event merging: how many pairs it gets right, and how fast it is.

python bench/merging.py pairs bench/data/merging-dev.tsv
python bench/merging.py groups tasks/winnow/starter/sentences/depot.jsonl
python bench/merging.py speed
"""

import argparse
import csv
import json
import random
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from winnow.graph.merging.context import without_context
from winnow.graph.merging.events import merge_events
from winnow.graph.merging.glossary import load_glossary, packaged_entries
from winnow.graph.merging.keys import event_key
from winnow.graph.merging.near_matches import Models, Question

BACKBONE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
JUDGE = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"


class Pair(NamedTuple):
    first: str
    second: str
    same: bool


def read_pairs(path: Path) -> list[Pair]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE) if row]
    for number, row in enumerate(rows, 1):
        if len(row) < 3 or (number > 1 and row[2] not in ("0", "1")):
            raise SystemExit(f"{path}, row {number}: expected two wordings and a 1 or a 0, separated by tabs.")
    return [Pair(row[0], row[1], row[2] == "1") for row in rows if row[2] in ("0", "1")]


def load_models(wordings: Iterable[str], arguments: argparse.Namespace) -> Models:
    from winnow.graph.merging.embedding import embed
    from winnow.learning.backbones import fetch_backbone
    from winnow.learning.entailment import Judge

    store = Path(tempfile.gettempdir()) / "winnow-backbones"
    names = sorted(set(map(without_context, wordings)))
    vectors = dict(zip(names, embed(names, fetch_backbone(arguments.backbone, store)), strict=True))
    judge = Judge(fetch_backbone(arguments.judge, store))
    return Models(lambda texts: np.array([vectors[text] for text in texts]), judge, arguments.entailment)


def measure_pairs(arguments: argparse.Namespace) -> None:
    pairs, glossary = read_pairs(arguments.file), load_glossary()
    wordings = (wording for pair in pairs for wording in pair[:2])
    models = None if arguments.keys_only else load_models(wordings, arguments)

    def merged(pair: Pair) -> bool:
        return len(merge_events({pair.first: 1, pair.second: 1}, glossary, models, arguments.similarity)) == 1

    wrong = [pair for pair in pairs if merged(pair) != pair.same]
    if arguments.show_errors:
        for pair in wrong:
            print("missed" if pair.same else "merged", pair.first, pair.second, sep="\t")
    for same, label in ((True, "same event, merged"), (False, "different events, kept apart")):
        if total := sum(pair.same == same for pair in pairs):
            right = total - sum(pair.same == same for pair in wrong)
            print(f"{label}: {right} of {total} ({right / total:.1%})")


def show_groups(arguments: argparse.Namespace) -> None:
    rows = (json.loads(line) for line in arguments.file.read_text(encoding="utf-8").splitlines())
    counts = Counter(pair[side] for row in rows for pair in row["pairs"] for side in ("cause", "effect"))
    models = load_models(counts, arguments)
    asked: list[Question] = []

    def entail(questions: Sequence[Question]) -> Sequence[float]:
        asked.extend(questions)
        return models.entail(questions)

    events = merge_events(counts, load_glossary(), replace(models, entail=entail), arguments.similarity)
    for event in events:
        if len(event.keys) > 1:
            print(*event.wordings, sep="\t")
    keys = sum(len(event.keys) for event in events)
    print(json.dumps({"wordings": len(counts), "keys": keys, "events": len(events), "questions": len(asked)}))


def made_up_wordings(count: int) -> list[str]:
    """Glossary words in random combinations. A quarter are unknown words alone, which all share one guard."""
    chance, entries = random.Random(0), packaged_entries()
    slots = [
        [
            word
            for entry in entries
            if entry.kind in kinds
            for word in (entry.term, *entry.aliases)
            if not word.isascii()
        ]
        for kinds in (("pest", "grain"), ("process", "quantity"), ("direction",))
    ]
    rare = [chr(code) for code in range(0x3400, 0x3800)]
    wordings: dict[str, None] = {}
    while len(wordings) < count:
        unknown = "".join(chance.sample(rare, 2))
        known = "".join(chance.choice(slot) for slot in slots)
        wordings[chance.choice([unknown, known, known + unknown, f"{chance.randint(1, 30)}号仓{known}"])] = None
    return list(wordings)


def measure_speed(arguments: argparse.Namespace) -> None:
    wordings, glossary = made_up_wordings(arguments.wordings), load_glossary()

    def random_vectors(texts: Sequence[str]) -> NDArray[np.float32]:
        vectors = np.random.default_rng(0).standard_normal((len(texts), 384), np.float32)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    start = time.process_time()
    for wording in wordings[:20_000]:
        event_key(wording, glossary)
    keyed = time.process_time()
    models = Models(random_vectors, lambda questions: [0] * len(questions), 1)
    events = merge_events(dict.fromkeys(wordings, 1), glossary, models, arguments.similarity)
    figures = {
        "keys_per_cpu_second": round(min(len(wordings), 20_000) / (keyed - start)),
        "wordings": len(wordings),
        "events": len(events),
        "merge_cpu_seconds": round(time.process_time() - keyed, 1),
    }
    print(json.dumps(figures))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(required=True)
    pairs = commands.add_parser("pairs", help="judge each pair of a TSV file: first, second, same (1 or 0)")
    pairs.add_argument("file", type=Path)
    pairs.add_argument("--keys-only", action="store_true")
    pairs.add_argument("--show-errors", action="store_true")
    pairs.set_defaults(run=measure_pairs)
    groups = commands.add_parser(
        "groups", help="merge the spans of labelled sentences, and show what the models joined"
    )
    groups.add_argument("file", type=Path)
    groups.set_defaults(run=show_groups)
    speed = commands.add_parser("speed", help="time keys and merging on made-up wordings, without the models")
    speed.add_argument("--wordings", type=int, default=200_000)
    speed.set_defaults(run=measure_speed)
    for command in (pairs, groups):
        command.add_argument("--backbone", default=BACKBONE)
        command.add_argument("--judge", default=JUDGE)
        command.add_argument("--entailment", type=float, default=0.95)
    for command in (pairs, groups, speed):
        command.add_argument("--similarity", type=float, default=0.8)
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
