"""The causal-strength paper's Tables 4 to 6. Each finished row is kept, so an interrupted run resumes."""

import json
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import Any

import yaml
from filelock import FileLock

from winnow.causal.evaluation import Score, measure_choices
from winnow.causal.export import StoredScorer
from winnow.causal.pmi import Pmi
from winnow.code_version import code_version
from winnow.errors import InputError, PipelineError
from winnow.files import content_hash, read_json, read_records, replacing, write_json, write_text
from winnow.pipeline.definition import read_stages, upstream
from winnow.pipeline.runner import run_stages
from winnow.progress import say
from winnow.records import LabelledPair
from winnow.release.bootstrap import interval
from winnow.settings import load_settings, overlay
from winnow.text import digest, language
from winnow.workspace import Workspace

_DATA = ("pairs", "documents", "public")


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
    workspace: Workspace, numbers: Sequence[int], epochs: int | None, pairs: int | None
) -> Iterator[Row]:
    """`epochs` and `pairs` give every row the same, smaller budget."""
    tables = yaml.safe_load(Path(__file__).with_name("tables.yaml").read_bytes())["tables"]
    if 4 in numbers and not (workspace.data / "public" / "copa").is_dir():
        raise InputError("Table 4 needs COPA. Run `winnow data get copa`, or leave it out with --table 5 --table 6.")
    paper = load_settings(workspace.params, "paper").model_dump(mode="json") | {"profile": "quick"}
    budget = {"training_data": {"max_pairs": pairs}}
    budget |= {"scorer": {"epochs": epochs}, "retriever": {"epochs": epochs}} if epochs else {}
    with FileLock(workspace.state / "tables.lock"):
        scratch = _scratch(workspace)
        for number in numbers:
            table = tables[number]
            for method, row in table["rows"].items():
                say(f"Table {number}, {method}")
                values = reduce(overlay, (table["settings"], row["settings"] or {}, budget), paper)
                result = _result(scratch, values, table["columns"], neural=row["settings"] is not None)
                yield Row(number, table["title"], method, result, row["paper"])


def _scratch(workspace: Workspace) -> Workspace:
    """It has a copy of the data, and shares the backbones and the LLM's replies."""
    scratch = Workspace.create(workspace.state / "tables", examples=False)
    for name in _DATA:
        with replacing(scratch.data / name) as partial:
            shutil.copytree(workspace.data / name, partial)
    for shared, link in ((workspace.backbones, scratch.backbones), (workspace.replies, scratch.replies)):
        shared.mkdir(parents=True, exist_ok=True)
        link.parent.mkdir(exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(shared)
    return scratch


def _result(scratch: Workspace, values: dict[str, Any], columns: list[str], *, neural: bool) -> Result:
    last = "train_scorer" if neural else "select_pairs"
    stages = _leading_to(scratch, last)
    code = [code_version(module) for module in ("research.tables", *(f"stages.{name}" for name in stages))]
    key = digest(json.dumps(values, sort_keys=True), content_hash(*(scratch.data / name for name in _DATA)), *code)
    kept = scratch.root / "results" / f"{key}.json"
    if not kept.exists():
        write_text(scratch.params, yaml.safe_dump(values))
        if failures := run_stages(Workspace(scratch.root), stages).failures:
            raise PipelineError(f"{failures[0].stage} failed: {failures[0].reason}")
        score: Score
        if neural:
            score = StoredScorer(scratch.build / "scorer" / "checkpoint", scratch.backbones).model.logits
            report = json.loads((scratch.metrics / "augmentation.json").read_bytes())
            generator = f"{report['generator']}, {report['kept']} edits" if report["edits"] else "none"
        else:
            train = read_records(scratch.build / "training" / "train.jsonl", LabelledPair)
            score, generator = Pmi([pair.claim for pair in train if pair.label]), "none"
        write_json(kept, Result(generator, {column: _figure(scratch, column, score) for column in columns}))
    return read_json(kept, Result)


def _leading_to(workspace: Workspace, last: str) -> list[str]:
    before = upstream(read_stages(workspace.pipeline))
    wanted = {last}
    for name in reversed(before):
        wanted.update(before[name] if name in wanted else ())
    return [name for name in before if name in wanted]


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
