"""Checks the background documents, and cuts them into the passages that the retriever searches."""

from winnow.files import visible_files, write_records
from winnow.graph.extraction.sentences import sentences
from winnow.intake.reports import check_reports
from winnow.pipeline.validation import record_screening
from winnow.workspace import Workspace


def run(workspace: Workspace) -> None:
    screened = check_reports(visible_files(workspace.data / "documents"), workspace.settings.intake, workspace.cache)
    passages = sorted({sentence for document in screened.kept for sentence in sentences(document.text)})
    write_records(workspace.build / "passages.jsonl", passages)
    record_screening(workspace, "documents", screened, passages=len(passages))
