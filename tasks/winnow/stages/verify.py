"""Keeps the edits that can be trusted, and writes a report and a sample for people to review."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

from winnow.causal.augmentation.edits import Edit, Generation
from winnow.causal.augmentation.verification import as_pair, report, verify
from winnow.files import read_json, read_records, replacing, write_json, write_records
from winnow.learning.backbones import fetch_backbone
from winnow.records import LabelledPair, Split
from winnow.spreadsheets import write_csv
from winnow.text import digest, pair_key, pair_keys
from winnow.workspace import Workspace

_SAMPLE = 100


def run(workspace: Workspace) -> None:
    build, settings = workspace.build, workspace.settings.verification
    flips = workspace.settings.augmentation.method == "counterfactual"
    generation = read_json(build / "augmentation" / "generation.json", Generation)
    files = [build / "pairs" / f"{split}.jsonl" for split in get_args(Split) if split != "train"]
    files += [build / "training" / f"{name}.jsonl" for name in ("train", "validation", "benchmarks")]
    pairs = [pair for path in files for pair in read_records(path, LabelledPair)] if generation.edits else []
    held_out = {key for pair in pairs if pair.split != "train" for key in pair_keys(pair)}
    true = {pair_key(pair.cause, pair.effect) for pair in pairs if pair.label}
    judge = partial(_entails, workspace, settings.judge) if settings.judge else None
    edits = verify(generation.edits, held_out, true, judge, settings, flips=flips)
    write_records(build / "augmentation" / "pairs.jsonl", (as_pair(e, flips=flips) for e in edits if not e.dropped))
    write_json(workspace.metrics / "augmentation.json", report(generation, edits))
    _write_sample(workspace, edits)


def _entails(workspace: Workspace, backbone: str, texts: Sequence[tuple[str, str]]) -> list[float]:
    from winnow.learning.entailment import Judge

    return Judge(fetch_backbone(backbone, workspace.backbones))(texts)


def _write_sample(workspace: Workspace, edits: Sequence[Edit]) -> None:
    chosen = sorted(edits, key=lambda edit: digest(edit.cause))[:_SAMPLE]
    rows = [(edit.pair.cause, edit.cause, edit.pair.effect, edit.pair.sign, edit.dropped) for edit in chosen]
    with replacing(workspace.build / "augmentation" / "sample.csv") as written:
        write_csv(written, [("cause", "edit", "effect", "sign", "dropped"), *rows])
