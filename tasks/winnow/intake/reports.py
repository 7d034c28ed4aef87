"""Reports and background documents, from tables and from documents."""

import os
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from winnow.cache import Cache
from winnow.code_version import code_version
from winnow.files import content_hash
from winnow.intake import suites, values
from winnow.intake.dates import read_dates
from winnow.intake.documents import read_table_or_document
from winnow.intake.legibility import JUMBLED, is_jumbled
from winnow.intake.names import file_name
from winnow.intake.raw import DOCUMENTS, TABLES, check_file
from winnow.intake.screening import Candidate, Screened, joined, screen_each
from winnow.intake.tables import Layout
from winnow.records import Mention, Report
from winnow.settings import IntakeSettings
from winnow.text import digest, fold, match_key

_PLACES = ("province", "city", "region")
_LAYOUT = Layout(("text", "date", *_PLACES, "source", "cause", "effect", "sign"), (("text",), ("cause", "effect")))


@dataclass(frozen=True)
class _Checked:
    """One file's result. It holds on any night that finds as many of its `days` too far ahead."""

    screened: Screened[Report]
    days: tuple[int, ...]
    too_far_ahead: int


def check_reports(paths: Sequence[Path], settings: IntakeSettings, cache: Path | None = None) -> Screened[Report]:
    """With a `cache`, only the files that it has not seen are read."""
    latest = suites.latest_day()
    known = _through_cache(paths, settings, latest, cache) if cache else {}
    known |= _check([path for path in paths if path not in known], settings, latest)
    return _without_repeats(joined([known[path].screened for path in paths]))


def _through_cache(paths: Sequence[Path], settings: IntakeSettings, latest: date, cache: Path) -> dict[Path, _Checked]:
    producer = f"reports {code_version('intake.reports')} {settings.model_dump_json()}"
    results: Cache[_Checked | None] = Cache(cache, producer, _Checked)
    known: dict[Path, _Checked] = {}

    def look_up(keys: dict[Path, str]) -> None:
        named = {key: path for path, key in keys.items()}

        def compute(new: list[str]) -> list[_Checked | None]:
            checked = _check([named[key] for key in new], settings, latest)
            known.update(checked)
            # What kept a file from opening, such as a lack of memory, may pass.
            return [each if each.screened.rows else None for each in checked.values()]

        for path, result in zip(keys, results.map(list(keys.values()), compute), strict=True):
            if result:
                known[path] = result

    keys = {path: f"{content_hash(path)}/{file_name(path)}" for path in paths if os.access(path, os.R_OK)}
    look_up(keys)
    ahead = {path: _count_after(latest, each.days) for path, each in known.items()}
    stale = {path: f"{keys[path]}/{count}" for path, count in ahead.items() if count != known[path].too_far_ahead}
    for path in stale:
        del known[path]
    look_up(stale)
    return known


def _check(paths: Sequence[Path], settings: IntakeSettings, latest: date) -> dict[Path, _Checked]:
    days: dict[Path, tuple[int, ...]] = dict.fromkeys(paths, ())

    def read(path: Path) -> list[Candidate]:
        candidates = _read(path, settings)
        days[path] = tuple(sorted({each.values["day"] for each in candidates} - {None}))
        return candidates

    suite = suites.report_rows(settings.max_report_characters, latest)
    checked = {}
    for path, screened in zip(paths, screen_each(paths, read, suite, settings), strict=True):
        file, name = content_hash(path) if screened.kept else "", file_name(path)
        reports = screened.keeping([_report(candidate, file, name) for candidate in screened.kept])
        checked[path] = _Checked(reports, days[path], _count_after(latest, days[path]))
    return checked


def _count_after(latest: date, days: Sequence[int]) -> int:
    return len(days) - bisect_right(days, latest.toordinal())


def _without_repeats(screened: Screened[Report]) -> Screened[Report]:
    """A report is its normalised text, date and region: one that is sent twice counts once."""
    copies: dict[str, list[Report]] = {}
    for report in screened.kept:
        copies.setdefault(report.id, []).append(report)
    reports = [
        replace(
            same[0],
            files=tuple(sorted({file for report in same for file in report.files})),
            given=tuple(dict.fromkeys(mention for report in same for mention in report.given)),
        )
        for _, same in sorted(copies.items())
    ]
    return screened.keeping(reports, len(screened.kept) - len(reports))


def _read(path: Path, settings: IntakeSettings) -> list[Candidate]:
    check_file(path, TABLES + DOCUMENTS, settings.max_file_megabytes)
    rows = read_table_or_document(path, _LAYOUT, settings.max_report_characters)
    candidates = []
    for row, (day, date_fault) in zip(rows, read_dates([row.text("date") for row in rows]), strict=True):
        cells = {name: row.text(name) for name in _LAYOUT.columns}
        cells["region"] = _whole_place([cells.pop(name) for name in _PLACES])
        cells["sign"] = values.sign(cells["sign"])
        if cells["cause"] and cells["effect"]:
            cells["text"] = (
                cells["text"] or f"{cells['cause']} {'→' if cells['sign'] == 'promotes' else '⊣'} {cells['effect']}"
            )
        else:
            cells.update(cause="", effect="", sign="")
        dated = {"date": day, "day": day and date.fromisoformat(day).toordinal()}
        jumbled = JUMBLED if row.place and is_jumbled(cells["text"]) else ""
        candidates.append(Candidate(path, row.place, cells | dated, row.fault or jumbled or date_fault))
    return candidates


def _whole_place(parts: Sequence[str]) -> str:
    """The broadest first, less those that a narrower one repeats."""
    return " ".join(
        part for at, part in enumerate(parts) if part and not any(part in later for later in parts[at + 1 :])
    )


def _report(candidate: Candidate, file: str, name: str) -> Report:
    row = candidate.values
    return Report(
        id=digest("".join(match_key(row["text"]).split()), row["date"] or "", match_key(row["region"])),
        text=row["text"],
        date=row["date"],
        region=fold(row["region"]) or None,
        source=row["source"] or name,
        files=(file,),
        given=(Mention(row["cause"], row["effect"], row["sign"]),) if row["cause"] else (),
    )
