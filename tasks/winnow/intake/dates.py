"""Dates as people and spreadsheets write them."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

from winnow.text import fold

_EXCEL_EPOCH = date(1899, 12, 30)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_CHINESE_DIGITS = str.maketrans("〇○零一二三四五六七八九", "000123456789")
_TENS = re.compile(r"([1-3]?)十(\d?)")
_TIME = re.compile(r"(?:(?<![t ,])[t ,]+|(?<=[日号]))(?:[上下]午)?\d{1,2}[:时点].*$|\(?(?:星期|周).\)?")
_YEAR_FIRST = re.compile(r"(\d{4})[-/.年 ]+(\d{1,2})[-/.月 ]+(\d{1,2})[日号]?|(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d{1,2})[-/.](\d{1,2})[-/.](\d{4}|\d\d)")
_YEARS_APART = 5
_SERIAL = re.compile(r"\d{5}(\.\d+)?")


def read_dates(column: Sequence[str]) -> list[tuple[str | None, str]]:
    """For each cell, its ISO date or None, and what is wrong with it.

    03/07/2024 is read only if other cells of the column show whether the day or the month comes first.
    """
    cells = {cell: _plain(cell) for cell in set(column)}
    numbers = [found for found in map(_YEAR_LAST.fullmatch, cells.values()) if found]
    full = [found for found in numbers if len(found[3]) == 4]
    year_last = bool(full) or not _year_could_be_first(numbers)
    day_first = _is_day_first(full)
    if day_first is None and year_last:
        day_first = _is_day_first(numbers)
    read = {cell: _read(cell, plain, day_first, year_last) for cell, plain in cells.items()}
    return [read[cell] for cell in column]


def _is_day_first(dates: Sequence[re.Match[str]]) -> bool | None:
    day_first, month_first = (any(int(found[at]) > 12 for found in dates) for at in (1, 2))
    return None if day_first == month_first else day_first


def _year_could_be_first(dates: Sequence[re.Match[str]]) -> bool:
    """24/07/03 is also how China writes 2024-07-03. The years of one table lie closer together than its days."""
    if not dates or any(len(found[1]) == 1 or int(found[2]) > 12 for found in dates):
        return False
    firsts, lasts = ([int(found[at]) for found in dates] for at in (1, 3))
    return max(firsts) - min(firsts) <= max(lasts) - min(lasts) + _YEARS_APART


def _plain(cell: str) -> str:
    digits = fold(cell).lower().translate(_CHINESE_DIGITS)
    return _TIME.sub("", _TENS.sub(lambda tens: (tens[1] or "1") + (tens[2] or "0"), digits)).strip(" '.")


def _read(cell: str, plain: str, day_first: bool | None, year_last: bool) -> tuple[str | None, str]:
    if plain in ("", "-", "—", "/", "n/a", "na", "null", "无", "不详", "未知"):
        return None, ""
    try:
        if _SERIAL.fullmatch(plain):
            return (_EXCEL_EPOCH + timedelta(int(float(plain)))).isoformat(), ""
        if found := _YEAR_FIRST.fullmatch(plain):
            return date(*map(int, filter(None, found.groups()))).isoformat(), ""
        if found := _YEAR_LAST.fullmatch(plain):
            first, second, year = map(int, found.groups())
            if len(found[3]) == 2:
                if not year_last or first > 31:
                    return None, f"the date {cell!r} could have the year first or last. Write it like 2024-07-03."
                year += 2000
            if day_first is None and first != second and max(first, second) <= 12:
                return None, f"the date {cell!r} could have the day or the month first. Write it like 2024-07-03."
            day, month = (first, second) if first > 12 or (day_first and second <= 12) else (second, first)
            return date(year, month, day).isoformat(), ""
        return _with_month_name(plain).isoformat(), ""
    except (ValueError, OverflowError):
        return None, f"{cell[:40]!r} is not a whole date. Write it like 2024-07-03, or leave it empty."


def _with_month_name(plain: str) -> date:
    [month] = [_MONTHS.index(word[:3]) + 1 for word in re.findall("[a-z]+", plain) if word[:3] in _MONTHS]
    day, year = map(int, re.findall(r"\d+", plain))
    if day > 31:
        day, year = year, day
    return date(year + 2000 if year < 100 else year, month, day)
