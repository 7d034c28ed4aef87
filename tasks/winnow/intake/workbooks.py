"""The cells of an XLSX file. Only rows and columns that hold a value are counted or walked."""

import io
import warnings
from bisect import bisect_left, bisect_right
from pathlib import Path
from typing import Any

from winnow.errors import InputError

Sheet = dict[int, list[object]]
_MOST_CELLS = 20_000_000


def read_sheets(path: Path) -> dict[str, Sheet]:
    """Each visible sheet by its title, and each of its rows by its number."""
    import openpyxl

    content = io.BytesIO(path.read_bytes())
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(content, read_only=True, data_only=True, keep_links=False)
            return {sheet.title: _read_sheet(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"}
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"it cannot be opened as a workbook ({error}). Open it in Excel and save it again.") from error


def is_blank(cell: object) -> bool:
    return cell is None or not str(cell).strip()


def _read_sheet(sheet: Any) -> Sheet:
    # openpyxl's worksheets make an object for each cell of a merged range or, if read-only, omit the ranges.
    from openpyxl.worksheet._reader import WorkSheetParser

    book = sheet.parent
    values: dict[int, dict[int, object]] = {}
    used: set[int] = set()
    with sheet._get_source() as source:
        parser: Any = WorkSheetParser(
            source, sheet._shared_strings, True, book.epoch, book._date_formats, book._timedelta_formats
        )
        for _, cells in parser.parse():
            for cell in cells:
                if not is_blank(cell["value"]):
                    values.setdefault(cell["row"], {})[cell["column"]] = cell["value"]
                    used.add(cell["column"])
            _check_size(len(values) * len(used), sheet.title)
    numbers, columns = sorted(values), sorted(used)
    grid = [list(map(values[number].get, columns)) for number in numbers]
    ranges = parser.merged_cells.mergeCell if parser.merged_cells else []
    blocks = [
        (_between(numbers, each.min_row, each.max_row), _between(columns, each.min_col, each.max_col))
        for each in ranges
    ]
    _check_size(sum(len(down) * max(len(across), 1) for down, across in blocks), sheet.title)
    for merged, (down, across) in zip(ranges, blocks, strict=True):
        # A date or a region that is merged down several rows holds for each of them.
        shown = [values.get(merged.min_row, {}).get(merged.min_col), *[None] * len(across)][: len(across)]
        for at in down:
            grid[at][across.start : across.stop] = shown
    return dict(zip(numbers, grid, strict=True))


def _between(numbers: list[int], first: int, last: int) -> range:
    return range(bisect_left(numbers, first), bisect_right(numbers, last))


def _check_size(cells: int, title: str) -> None:
    if cells > _MOST_CELLS:
        raise InputError(f"sheet {title!r} has more than the limit of {_MOST_CELLS:,} cells. Split it.")
