"""Checks the reports. The examples stand in only while there is no real one."""

from dataclasses import replace

from winnow.files import visible_files, write_records
from winnow.intake.reports import check_reports
from winnow.pipeline.validation import record_screening
from winnow.workspace import Workspace


def run(workspace: Workspace) -> None:
    settings = workspace.settings.intake
    screened = check_reports(visible_files(workspace.data / "reports"), settings, workspace.cache)
    reports = screened.kept or [
        replace(report, example=True)
        for report in check_reports(visible_files(workspace.data / "examples"), settings, workspace.cache).kept
    ]
    write_records(workspace.build / "reports.jsonl", reports)
    record_screening(workspace, "reports", screened, examples=sum(report.example for report in reports))
