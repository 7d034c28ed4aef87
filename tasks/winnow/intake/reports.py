"""Reports and background documents, from tables and from documents."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from winnow.files import content_hash
from winnow.intake import suites, values
from winnow.intake.dates import read_dates
from winnow.intake.documents import read_document
from winnow.intake.raw import DOCUMENTS, TABLES, check_file
from winnow.intake.screening import Candidate, Screened, screen
from winnow.intake.tables import Layout, Row, read_table
from winnow.records import Mention, Report
from winnow.settings import IntakeSettings
from winnow.text import digest, fold, match_key

_LAYOUT = Layout(("text", "date", "region", "source", "cause", "effect", "sign"), (("text",), ("cause", "effect")))


def check_reports(paths: Sequence[Path], settings: IntakeSettings) -> Screened[Report]:
    """A report is its normalised text, date and region: one that is sent twice counts once."""
    screened = screen(
        paths, lambda path: _read(path, settings), suites.report_rows(settings.max_report_characters), settings
    )
    hashes = {path: content_hash(path) for path in {candidate.path for candidate in screened.kept}}
    reports: dict[str, Report] = {}
    for candidate in screened.kept:
        report = _report(candidate, hashes[candidate.path])
        first = reports.setdefault(report.id, report)
        if first is not report:
            files, given = (
                tuple(sorted({*first.files, *report.files})),
                tuple(dict.fromkeys(first.given + report.given)),
            )
            reports[report.id] = replace(first, files=files, given=given)
    return screened.keeping(sorted(reports.values(), key=lambda report: report.id), len(screened.kept) - len(reports))


def _read(path: Path, settings: IntakeSettings) -> list[Candidate]:
    check_file(path, TABLES + DOCUMENTS, settings.max_file_megabytes)
    rows = read_table(path, _LAYOUT) if path.suffix.lower() in TABLES else [Row("", {"text": read_document(path)})]
    candidates = []
    for row, (day, date_fault) in zip(rows, read_dates([row.text("date") for row in rows]), strict=True):
        cells = {name: row.text(name) for name in _LAYOUT.columns}
        cells["sign"] = values.sign(cells["sign"])
        if cells["cause"] and cells["effect"]:
            cells["text"] = (
                cells["text"] or f"{cells['cause']} {'→' if cells['sign'] == 'promotes' else '⊣'} {cells['effect']}"
            )
        else:
            cells.update(cause="", effect="", sign="")
        dated = {"date": day, "day": day and date.fromisoformat(day).toordinal()}
        candidates.append(Candidate(path, row.place, cells | dated, row.fault or date_fault))
    return candidates


def _report(candidate: Candidate, file: str) -> Report:
    row = candidate.values
    return Report(
        id=digest("".join(match_key(row["text"]).split()), row["date"] or "", match_key(row["region"])),
        text=row["text"],
        date=row["date"],
        region=fold(row["region"]) or None,
        source=row["source"] or candidate.path.name,
        files=(file,),
        given=(Mention(row["cause"], row["effect"], row["sign"]),) if row["cause"] else (),
    )
