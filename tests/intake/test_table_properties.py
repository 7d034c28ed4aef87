import csv
import io
import json

import openpyxl
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from winnow.errors import InputError
from winnow.intake.raw import TABLES, check_file
from winnow.intake.tables import Layout, read_table

COLUMNS = ("text", "region", "source")
LAYOUT = Layout(COLUMNS, (("text",),))
QUICK = settings(max_examples=20, deadline=None, database=None)
MARKS = [*",;|\t\n\"' \\", "bin 4", "mould", "35°C", "café"]
WESTERN, CHINESE = [*MARKS, "“hot”"], [*MARKS, "仓顶漏雨", "谷蠹", "，", "。", "３号仓"]
SAVED = [(encoding, CHINESE) for encoding in ("utf-8", "utf-8-sig", "utf-16", "gb18030")] + [("cp1252", WESTERN)]


def tables(pieces, opening):
    """Each text opens with a few words, because no reader can tell an encoding from a character or two."""
    cell = st.lists(st.sampled_from(pieces), max_size=6).map("".join)
    return st.lists(st.tuples(cell.map(lambda rest: opening + rest), cell, cell), min_size=1, max_size=5)


def as_text(rows, suffix):
    if suffix == ".jsonl":
        return "\r\n".join(json.dumps(dict(zip(COLUMNS, row, strict=True)), ensure_ascii=False) for row in rows)
    text = io.StringIO()
    csv.writer(text, delimiter="," if suffix == ".csv" else "\t").writerows([COLUMNS, *rows])
    return text.getvalue()


def as_workbook(rows):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in [COLUMNS, *rows]:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


def read(path, content):
    path.write_bytes(content)
    check_file(path, TABLES, 1)
    return read_table(path, LAYOUT)


def assert_same(found, rows):
    assert [(*map(row.text, COLUMNS), row.fault) for row in found] == [(*map(str.strip, row), "") for row in rows]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("tables")


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".jsonl"])
@pytest.mark.parametrize(("encoding", "pieces"), SAVED, ids=[encoding for encoding, _ in SAVED])
@seed(0)
@settings(QUICK, max_examples=12)
@given(data=st.data())
def test_rows_written_as_text_read_back_the_same(folder, suffix, encoding, pieces, data):
    rows = data.draw(tables(pieces, "The café store " if pieces is WESTERN else "高温导致粮堆发热"))
    assert_same(read(folder / f"a{suffix}", as_text(rows, suffix).encode(encoding)), rows)


@seed(0)
@QUICK
@given(rows=tables(CHINESE, "粮"))
def test_rows_written_as_a_workbook_read_back_the_same(folder, rows):
    assert_same(read(folder / "a.xlsx", as_workbook(rows)), rows)


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".jsonl", ".xlsx"])
@seed(0)
@settings(QUICK, max_examples=50)
@given(noise=st.binary(max_size=40), at=st.none() | st.floats(0, 1))
def test_any_bytes_give_rows_or_an_input_error(folder, suffix, noise, at):
    """Noise alone seldom gets past the header, so it is also written over a part of a sound file."""
    content = noise
    if at is not None:
        rows = [("仓顶漏雨", "河南", "a, b")]
        sound = as_workbook(rows) if suffix == ".xlsx" else as_text(rows, suffix).encode()
        start = int(at * len(sound))
        content = sound[:start] + noise + sound[start + len(noise) :]
    try:
        assert read(folder / f"a{suffix}", content)
    except InputError as error:
        assert str(error).endswith(".")
