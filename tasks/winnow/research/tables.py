"""The causal-strength paper's Tables 4 to 6. Each finished row is kept, so an interrupted run resumes."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from pathlib import Path

import yaml
from filelock import FileLock

from winnow.causal.evaluation import Score, measure_choices
from winnow.causal.pmi import Pmi
from winnow.causal.stored import StoredScorer
from winnow.errors import InputError
from winnow.files import read_records
from winnow.progress import say
from winnow.records import LabelledPair
from winnow.release.bootstrap import interval
from winnow.research.scratch import Scratch
from winnow.settings import load_settings, overlay
from winnow.text import language
from winnow.workspace import Workspace


@dataclass(frozen=True)
class Figure:
    accuracy: float
    low: float
    high: float


@dataclass(frozen=True)
class Result:
    generator: str
    figures: dict[str, Figure]


@dataclass(frozen=True)
class Row:
    table: int
    title: str
    method: str
    result: Result
    paper: list[float] | None


def reproduce_tables(
    workspace: Workspace, numbers: Sequence[int], epochs: int | None, pairs: int | None, *, light: bool = False
) -> Iterator[Row]:
    """`epochs`, `pairs` and `light` give every row the same, smaller budget."""
    described = yaml.safe_load(Path(__file__).with_name("tables.yaml").read_bytes())
    backbones = {name: {"backbone": getattr(workspace.settings, name).backbone} for name in ("scorer", "retriever")}
    start = overlay(described["light"], backbones) if light else {}
    if 4 in numbers and not (workspace.data / "public" / "copa").is_dir():
        raise InputError("Table 4 needs COPA. Run `winnow data get copa`, or leave it out with --table 5 --table 6.")
    paper = load_settings(workspace.params, "paper").model_dump(mode="json") | {"profile": "quick"}
    budget = {"training_data": {"max_pairs": pairs}}
    budget |= {"scorer": {"epochs": epochs}, "retriever": {"epochs": epochs}} if epochs else {}
    with FileLock(workspace.state / "tables.lock"):
        scratch = Scratch(workspace, "tables", ("pairs", "documents", "public"))
        for number in numbers:
            table = described["tables"][number]
            for method, row in table["rows"].items():
                if row.get("only_light") and not light:
                    continue
                say(f"Table {number}, {method}")
                values = reduce(overlay, (table["settings"], start, row["settings"] or {}, budget), paper)
                neural = row["settings"] is not None
                measure = partial(_measure, columns=table["columns"], neural=neural)
                result = scratch.result(values, "train_scorer" if neural else "select_pairs", Result, measure)
                yield Row(number, table["title"], method, result, row["paper"])


def _measure(scratch: Workspace, columns: list[str], *, neural: bool) -> Result:
    score: Score
    if neural:
        score = StoredScorer(scratch.build / "scorer" / "checkpoint", scratch.backbones).model.logits
        report = json.loads((scratch.metrics / "augmentation.json").read_bytes())
        generator = f"{report['generator']}, {report['kept']} edits" if report["edits"] else "none"
    else:
        train = read_records(scratch.build / "training" / "train.jsonl", LabelledPair)
        score, generator = Pmi([pair.claim for pair in train if pair.label]), "none"
    return Result(generator, {column: _figure(scratch, column, score) for column in columns})


def _figure(scratch: Workspace, column: str, score: Score) -> Figure:
    """A grain pair is two questions: against its wrong effect, and against its edited cause."""
    if column in ("test", "ood"):
        pairs = [
            LabelledPair(pair.cause, pair.effect, pair.sign, group=pair.group, topic=column, **{rival: text})  # type: ignore[arg-type]
            for pair in read_records(scratch.build / "pairs" / f"{column}.jsonl", LabelledPair)
            for rival, text in (("wrong_effect", pair.wrong_effect), ("edited_cause", pair.edited_cause))
            if pair.label and text and language(pair.cause) == "zh"
        ]
    else:
        benchmarks = read_records(scratch.build / "training" / "benchmarks.jsonl", LabelledPair)
        pairs = [pair for pair in benchmarks if pair.topic == column]
    if not pairs:
        raise InputError(f"The workspace has no Chinese pairs with near misses in its {column} split.")
    measured = measure_choices(pairs, score)
    return Figure(measured.figures()[column], *interval(measured.ratios[column]))
