"""Reads CSV, TSV, XLSX and JSON Lines into rows of named columns."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice, pairwise
from pathlib import Path

import yaml

from winnow.errors import InputError
from winnow.intake.legibility import legible
from winnow.intake.raw import JSON_LINES, read_text
from winnow.intake.workbooks import is_blank, read_sheets
from winnow.text import match_key

Cells = Sequence[object]
_SEPARATORS = ",\t;|，"
_LISTS = ("pairs", "articles")
_TITLE_ROWS = 30
_SENTENCE_END = re.compile(r"[。！？]|[.!?]\s*$")
_HEADERS: dict[str, list[str]] = yaml.safe_load(Path(__file__).with_name("headers.yaml").read_bytes())


@dataclass(frozen=True)
class Layout:
    """The columns to read, and the sets of them of which a table must have one."""

    columns: tuple[str, ...]
    needs: tuple[tuple[str, ...], ...]

    def is_met(self, found: Iterable[str]) -> bool:
        return any(set(needed) <= set(found) for needed in self.needs)

    def describe(self) -> str:
        return ", or ".join(" and ".join("/".join(_HEADERS[name][:3]) for name in needed) for needed in self.needs)


@dataclass(frozen=True, slots=True)
class Row:
    """`place` says where a person finds it. `fault` says why it could not be read into columns."""

    place: str
    cells: dict[str, object]
    fault: str = ""

    def text(self, column: str) -> str:
        value = self.cells.get(column)
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        return "" if value is None else str(value).strip()


def read_table(path: Path, layout: Layout) -> list[Row]:
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        rows = _workbook_rows(path, layout)
    elif suffix in JSON_LINES:
        rows = list(_json_rows(legible(read_text(path)), layout))
    else:
        rows = _separated_rows(legible(read_text(path)), layout, "," if suffix == ".csv" else "\t")
    if not rows:
        raise InputError("it has no rows of data.")
    return rows


def is_tabbed_table(text: str, layout: Layout) -> bool:
    """Whether text is a sheet as Excel saves it, and not prose with a table in it or a form of labels and values."""
    top = [line.split("\t") for line in _top_lines(text)]
    every_column = Layout(tuple(_HEADERS), layout.needs)
    for cells, below in pairwise(top):
        if any(map(_SENTENCE_END.search, cells)):
            return False
        if len(below) > 1 and _header_quality(cells, layout):
            named = _match(cells, every_column)
            return len(named) > 1 or ([0] not in named.values() and all(len(row) == len(cells) for row in top))
    return False


def named_cells(values: Mapping[str, object], layout: Layout) -> dict[str, object]:
    """An object's values under the names of the columns that its keys stand for."""
    cells = list(values.values())
    return {name: cells[at] for name, at in _choose(list(values), layout).items()}


def _header_key(header: str) -> str:
    return re.sub(r"\(.*\)|[\s_*-]", "", match_key(header))


@cache
def _column_named(header: str, layout: Layout) -> tuple[str, int] | None:
    """The column that a header stands for, and how far down that column's list of headers it is."""
    key = _header_key(header)
    ranked = ((name, rank, alias) for name in layout.columns for rank, alias in enumerate(_HEADERS[name]))
    return next(((name, rank) for name, rank, alias in ranked if _header_key(alias) == key), None)


def _match(headers: Cells, layout: Layout) -> dict[str, list[int]]:
    """The positions of each column among `headers`, best first."""
    ranks: dict[str, list[tuple[int, int]]] = {}
    for position, header in enumerate(headers):
        if isinstance(header, str) and len(header) < 60 and (named := _column_named(header, layout)):
            ranks.setdefault(named[0], []).append((named[1], position))
    return {name: [position for _, position in sorted(found)] for name, found in ranks.items()}


def _choose(headers: Cells, layout: Layout) -> dict[str, int]:
    found = _match(headers, layout)
    for name, positions in found.items():
        names = [str(headers[position]).strip() for position in positions]
        if len(names) > 1 and (names[0] == names[1] or any(name in needed for needed in layout.needs)):
            raise InputError(f"the columns {names[0]!r} and {names[1]!r} could both be the {name}. Rename one.")
    return {name: positions[0] for name, positions in found.items()}


def _header_quality(cells: Cells, layout: Layout) -> int:
    found = _match(cells, layout)
    return len(found) if layout.is_met(found) else 0


def _no_header(layout: Layout) -> InputError:
    return InputError(f"no header row was found. Name the columns: {layout.describe()}.")


def _grid_rows(grid: Sequence[tuple[str, Cells]], layout: Layout, separator: str | None) -> list[Row] | None:
    """The rows under the header, which may have titles above it. None if there is no header."""
    filled = [(place, cells) for place, cells in grid if not all(map(is_blank, cells))]
    qualities = [_header_quality(cells, layout) for _, cells in filled[:_TITLE_ROWS]]
    if not any(qualities):
        return None
    start = qualities.index(max(qualities))
    headers = filled[start][1]
    positions = _choose(headers, layout)
    rows = []
    for place, cells in filled[start + 1 :]:
        if cells == headers:
            continue
        fault = ""
        if separator and len(headers) == 1:
            cells = [separator.join(map(str, cells))]
        elif separator and not all(map(is_blank, cells[len(headers) :])):
            fault = f"it has more cells than the header. Put text that contains {separator!r} in double quotes."
        rows.append(Row(place, {name: cells[at] for name, at in positions.items() if at < len(cells)}, fault))
    return rows


def _top_lines(text: str) -> list[str]:
    return list(islice(filter(str.strip, io.StringIO(text)), _TITLE_ROWS))


def _separated_rows(text: str, layout: Layout, usual: str) -> list[Row]:
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    top = _top_lines(text)

    def quality(separator: str) -> int:
        lines = (next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in top)
        return max((_header_quality(cells, layout) for cells in lines), default=0)

    separator = max(usual + _SEPARATORS, key=quality)
    # In a file of one column, a space after a comma belongs to the text.
    one_column = any(_header_quality([line.strip('" \n')], layout) for line in top)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=not one_column, strict=True)
    grid: list[tuple[str, Cells]] = []
    try:
        for cells in reader:
            grid.append((f"row {len(grid) + 1}", cells))
    except csv.Error:
        raise InputError(
            f'row {len(grid) + 1} has a quotation mark that does not close its cell. Write "" for one inside a cell.'
        ) from None
    rows = _grid_rows(grid, layout, separator)
    if rows is None:
        raise _no_header(layout)
    return rows


def _workbook_rows(path: Path, layout: Layout) -> list[Row]:
    rows: list[Row] = []
    sheets = read_sheets(path)
    with_header = 0
    for title, sheet in sheets.items():
        prefix = f"sheet {title!r} " if len(sheets) > 1 else ""
        found = _grid_rows([(f"{prefix}row {number}", row) for number, row in sheet.items()], layout, None)
        with_header += found is not None
        if found is None and any(map(any, sheet.values())):
            found = [Row(prefix.strip(), {}, f"the sheet was not read: it has no column {layout.describe()}.")]
        rows += found or []
    if not with_header:
        raise _no_header(layout)
    return rows


def _json_rows(text: str, layout: Layout) -> Iterator[Row]:
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            value = json.loads(line.lstrip("\ufeff"))
            json.dumps(value, ensure_ascii=False).encode()
        except (ValueError, RecursionError):
            value = None
        if not isinstance(value, dict):
            yield Row(f"row {number}", {}, "it is not a valid JSON object. Put one whole object on each line.")
            continue
        cells = named_cells(value, layout)
        nested = [name for name, cell in cells.items() if isinstance(cell, dict | list) and name not in _LISTS]
        fault = f"its {nested[0]} is a list or an object, not text." if nested else ""
        yield Row(f"row {number}", cells, fault if layout.is_met(cells) else f"it has no key {layout.describe()}.")
