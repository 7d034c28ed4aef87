"""Puts together the scorer's training pairs, and picks those that augmentation edits."""

from typing import get_args

from winnow.causal.everyday.reader import read_everyday
from winnow.causal.public import read_public
from winnow.causal.selection import corrected_training_pairs, sample, select
from winnow.errors import SettingsError
from winnow.files import read_records, write_records
from winnow.progress import say
from winnow.records import OWN_ORIGINS, LabelledPair, Split
from winnow.workspace import Workspace

_MOST_SEEDS = 2000


def run(workspace: Workspace) -> None:
    settings, augmentation = workspace.settings.training_data, workspace.settings.augmentation
    public = read_public(workspace.data / "public", settings.public)
    if absent := [name for name in settings.public if not (workspace.data / "public" / name).is_dir()]:
        say(f"  Training without {', '.join(absent)}, which `winnow data get` fetches.")
    files = [workspace.build / "pairs" / f"{split}.jsonl" for split in get_args(Split)]
    labelled = [pair for path in files for pair in read_records(path, LabelledPair)]
    corrections = read_records(workspace.build / "corrections.jsonl", LabelledPair)
    own = corrected_training_pairs(labelled, corrections) if settings.own_pairs else []
    everyday = read_everyday() if settings.everyday_pairs else []
    available = own + everyday + [pair for pair in public if pair.split == "train"]
    train = select(available, settings)
    if not any(pair.label for pair in train):
        raise SettingsError("The settings under training_data leave no true pair to train on.")
    editable = [pair for pair in train if pair.label and (augmentation.pairs == "all" or not pair.edited_cause)]
    # The workspace's own pairs come first: they are the ones that the graph is about.
    to_edit = sorted(editable, key=lambda pair: pair.origin not in OWN_ORIGINS)[: augmentation.max_pairs]
    flips = [pair for pair in available if pair.edited_cause and pair.wrong_effect]
    seeds = select(flips, settings.model_copy(update={"written_edits": True}))
    dense = workspace.settings.retrieval.method == "dense"
    parts = {
        "train": train,
        "to_edit": to_edit if augmentation.method != "none" else [],
        "seeds": sample(seeds, _MOST_SEEDS) if to_edit and augmentation.method == "counterfactual" and dense else [],
        "validation": [pair for pair in public if pair.split == "validation"],
        "benchmarks": [pair for pair in public if pair.split == "test"],
    }
    for name, pairs in parts.items():
        write_records(workspace.build / "training" / f"{name}.jsonl", pairs)
