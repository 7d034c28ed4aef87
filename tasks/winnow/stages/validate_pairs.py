"""Checks the labelled pairs and splits them."""

from winnow.files import visible_files
from winnow.intake.pairs import check_pairs, identity
from winnow.pipeline.validation import record_splits
from winnow.workspace import Workspace


def run(workspace: Workspace) -> None:
    screened = check_pairs(visible_files(workspace.data / "pairs"), workspace.settings.intake)
    record_splits(workspace, "pairs", screened, identity, needed=("train", "validation", "gate"))
