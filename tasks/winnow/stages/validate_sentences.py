"""Checks the labelled sentences and splits them."""

from winnow.files import visible_files
from winnow.intake.sentences import check_sentences, identity
from winnow.pipeline.validation import record_splits
from winnow.workspace import Workspace


def run(workspace: Workspace) -> None:
    screened = check_sentences(visible_files(workspace.data / "sentences"), workspace.settings.intake)
    record_splits(workspace, "sentences", screened, identity, needed=("train", "gate"))
