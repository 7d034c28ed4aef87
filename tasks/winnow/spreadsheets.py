"""Cells for spreadsheets, in which users' text must never run as a formula."""

import csv
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import chain, count, islice
from pathlib import Path
from typing import IO, Any

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Excel's own limits.
_LONGEST_CELL = 32_767
_ROWS_PER_SHEET = 1_048_575
_ROWS_MEASURED = 200


@dataclass(frozen=True)
class Sheet:
    title: str
    columns: Sequence[str]
    rows: Iterable[Sequence[object]]


def csv_cell(value: object) -> object:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    if isinstance(value, str) and (value.lstrip().startswith(("=", "+", "-", "@")) or value.startswith(("\t", "\r"))):
        return f"'{value}"
    return value


def write_csv(path: Path, rows: Iterable[Iterable[object]]) -> None:
    # Excel takes a file with no byte order mark for the system's code page.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(map(csv_cell, row) for row in rows)


def xml_text(text: str) -> str:
    """XML 1.0 has no way to write most control characters."""
    return _NOT_XML.sub(" ", text)


def write_workbook(target: Path | IO[bytes], sheets: Iterable[Sheet]) -> None:
    """A table too long for one sheet goes on in the next."""
    from openpyxl import Workbook

    workbook = Workbook(write_only=True)
    for sheet in sheets:
        rows = iter(sheet.rows)
        for part in count(1):
            first = list(islice(rows, min(_ROWS_MEASURED, _ROWS_PER_SHEET)))
            if part > 1 and not first:
                break
            page = workbook.create_sheet(sheet.title if part == 1 else f"{sheet.title} {part}")
            _write_header(page, sheet.columns, first)
            for row in chain(first, islice(rows, _ROWS_PER_SHEET - len(first))):
                page.append([_cell(page, value) for value in row])
    workbook.save(target)


def _write_header(page: Any, columns: Sequence[str], sample: Sequence[Sequence[object]]) -> None:
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    page.freeze_panes = "A2"
    for place, values in enumerate(zip(columns, *sample, strict=True), 1):
        widest = max(len(str(value or "")[:80].encode("gb18030", errors="replace")) for value in values)
        page.column_dimensions[get_column_letter(place)].width = min(widest + 3, 80)
    cells = [_text_cell(page, column) for column in columns]
    for cell in cells:
        cell.font = Font(bold=True)
    page.append(cells)


def _cell(page: Any, value: object) -> object:
    if isinstance(value, datetime):
        return value.astimezone().replace(tzinfo=None, microsecond=0) if value.tzinfo else value
    if value is None or isinstance(value, int | float | date):
        return value
    return _text_cell(page, "、".join(map(str, value)) if isinstance(value, list) else str(value))


def _text_cell(page: Any, text: str) -> Any:
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(page, xml_text(text if len(text) <= _LONGEST_CELL else text[: _LONGEST_CELL - 1] + "…"))
    cell.data_type = "s"
    if csv_cell(text) != text:
        # Without it, the text becomes a formula as soon as someone edits the cell.
        cell.quotePrefix = True
    return cell
