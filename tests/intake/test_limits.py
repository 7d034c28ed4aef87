import zipfile

import docx
import openpyxl
import pytest

from winnow.errors import InputError
from winnow.intake import documents, workbooks
from winnow.intake.raw import check_file
from winnow.intake.tables import Layout, read_table

LAYOUT = Layout(("text", "region"), (("text",),))


@pytest.fixture
def book():
    book = openpyxl.Workbook()
    for row in (["region", "text"], ["河南", "粮堆发热"], [None, "粮堆霉变"]):
        book.active.append(row)
    return book


def read(book, folder):
    book.save(folder / "a.xlsx")
    return [(row.place, row.text("region"), row.text("text")) for row in read_table(folder / "a.xlsx", LAYOUT)]


@pytest.mark.parametrize("suffix", [".xlsx", ".docx"])
def test_a_file_that_unpacks_past_the_limit_is_refused(tmp_path, suffix):
    path = tmp_path / f"a{suffix}"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("part.xml", b" " * 2**20)
    check_file(path, (suffix,), 0.11)
    with pytest.raises(InputError, match=r"unpacks to more than the limit of 0\.9 MB"):
        check_file(path, (suffix,), 0.09)


def test_a_formatted_empty_cell_does_not_count(book, tmp_path):
    book.active["T1048576"].number_format = "0.00"
    assert read(book, tmp_path) == [("row 2", "河南", "粮堆发热"), ("row 3", "", "粮堆霉变")]


def test_a_merged_range_reaches_only_rows_with_values(book, tmp_path):
    book.active.merged_cells.ranges.update(
        map(openpyxl.worksheet.cell_range.CellRange, ["A2:A1048576", "C1:XFD1048576"])
    )
    assert read(book, tmp_path) == [("row 2", "河南", "粮堆发热"), ("row 3", "河南", "粮堆霉变")]


def test_a_sheet_past_the_cell_limit_is_refused(book, tmp_path, monkeypatch):
    monkeypatch.setattr(workbooks, "_MOST_CELLS", 6)
    assert len(read(book, tmp_path)) == 2
    book.active.append(["河北", "仓顶漏雨"])
    with pytest.raises(InputError, match="limit of 6 cells"):
        read(book, tmp_path)


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.docx"])
def test_a_long_document_is_refused_before_it_is_unwrapped_or_scanned(tmp_path, monkeypatch, name):
    path, text = tmp_path / name, "仓顶漏雨。" * 300
    path.write_text(text, encoding="utf-8")
    if name == "a.docx":
        document = docx.Document()
        document.add_paragraph(text)
        document.save(path)
    assert documents.read_document(path, len(text)) == text
    monkeypatch.delattr(documents, "unwrap")
    monkeypatch.delattr(documents, "has_broken_font")
    with pytest.raises(InputError, match="limit of 100 characters"):
        documents.read_document(path, 100)


def test_white_space_and_embedded_pictures_do_not_count_towards_length(tmp_path):
    path = tmp_path / "a.md"
    path.write_text(f"![](data:image/png;base64,{'A' * 2000})" + "\n" * 2000 + "仓顶漏雨。", encoding="utf-8")
    assert documents.read_document(path, 10) == "仓顶漏雨。"
