import json
import os
from datetime import datetime

import openpyxl
import pytest

from winnow.files import write_records
from winnow.intake.reports import check_reports
from winnow.records import Mention

ROWS = [
    ("仓顶漏雨使粮面受潮，引起霉变。", "2024-07-03", "河南省"),
    ('Hot spots, "caking" and mould; all in bin 2.', "2024-12-25", "Kansas"),
]
CLEAN = 'text,date,region\n仓顶漏雨使粮面受潮，引起霉变。,2024-07-03,河南省\n"Hot spots, ""caking"" and mould; all in bin 2.",2024-12-25,Kansas\n'
AS_SAVED = {
    "GB18030": CLEAN.encode("gb18030"),
    "UTF-16": CLEAN.encode("utf-16"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows line ends": CLEAN.replace("\n", "\r\n").encode(),
    "Chinese headers": CLEAN.replace("text,date,region", "事件,日期,地点").encode(),
    "a form's headers": CLEAN.replace("text,date,region", "内容,填报日期,所在地区").encode(),
    "spaced capital headers": CLEAN.replace("text,date,region", "Text , DATE,Region ").encode(),
    "a title and empty rows": ("七月虫情报告,,\n,,\n" + CLEAN + ",,\n\n").encode(),
    "a repeated header": CLEAN.replace('\n"Hot', '\ntext,date,region\n"Hot').encode(),
    "semicolons": CLEAN.replace(",2024", ";2024")
    .replace(",河", ";河")
    .replace(",K", ";K")
    .replace("t,date,", "t;date;")
    .encode(),
    "tabs": "\n".join("\t".join(row) for row in [("text", "date", "region"), *ROWS]).encode(),
    "Chinese dates": CLEAN.replace("2024-07-03", "２０２４年７月３日").encode(),
    "serial dates": CLEAN.replace("2024-07-03", "45476").encode(),
    "day-first dates": CLEAN.replace("2024-07-03", "03/07/2024").replace("2024-12-25", "25/12/2024").encode(),
}


@pytest.fixture
def check(tmp_path, settings):
    def run(content, name="reports.csv", **changes):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return check_reports([path], settings.intake.model_copy(update=changes))

    return run


def read(screened):
    assert screened.set_aside == []
    return sorted(((report.text, report.date, report.region) for report in screened.kept), key=lambda row: row[1])


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_table_reads_the_same_however_it_was_saved(check, form):
    assert read(check(AS_SAVED[form])) == ROWS


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_western_text_is_not_taken_for_chinese(check, encoding):
    text = "The crème mix was held at 35°C in the café store"
    assert [report.text for report in check(f"text\n{text}\n".encode(encoding)).kept] == [text]


def test_json_lines_read_like_a_table(check):
    lines = (json.dumps(dict(zip(("内容", "Date", "region"), row, strict=True))) for row in ROWS)
    assert read(check("\n\n".join(lines), "reports.jsonl")) == ROWS


def test_a_workbook_is_read_across_sheets_titles_and_merged_cells(check, tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ["虫情报告"],
        [],
        ["地点", "日期", "事件"],
        ["河南省", datetime(2024, 7, 3), "粮堆发热"],
        [None, 45477, "粮堆霉变"],
    ):
        book.active.append(row)
    book.active.merge_cells("A1:C1")
    book.active.merge_cells("A4:A5")
    second = book.create_sheet("八月")
    second.append(["事件", "日期"])
    second.append(["仓顶漏雨", "2024.8.1"])
    book.create_sheet("empty")
    book.save(tmp_path / "reports.xlsx")
    assert read(check(None, "reports.xlsx")) == [
        ("粮堆发热", "2024-07-03", "河南省"),
        ("粮堆霉变", "2024-07-04", "河南省"),
        ("仓顶漏雨", "2024-08-01", None),
    ]


def test_a_single_column_keeps_its_unquoted_commas(check):
    assert [report.text for report in check("text\nRain fell, so mould grew\n").kept] == ["Rain fell, so mould grew"]


def test_a_report_sent_twice_counts_once_and_keeps_its_first_spelling(check):
    screened = check("text,region\n３号仓发热。,河南\n3号仓 发热,河南\n3号仓发热。,河北\n")
    assert sorted(report.text for report in screened.kept) == ["3号仓发热。", "３号仓发热。"]
    assert screened.duplicates == 1


def test_a_row_with_a_cause_and_an_effect_needs_no_text(check):
    [report] = check("原因,结果,作用\n低温,谷蠹繁殖,抑制\n").kept
    assert report.given == (Mention("低温", "谷蠹繁殖", "suppresses"),)


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (",2024-07-03", "the text is empty"),
        ("粮堆发热,2024-02-30", "not a whole date"),
        ("粮堆发热,03/07/2024", "day or the month first"),
        ("粮堆发热,2924-07-03", "more than a year ahead"),
        ("12345,2024-07-03", "no words"),
        ("粮堆\0发热,2024-07-03", "damaged characters"),
        ("rain fell,so mould grew,2024-07-03", "more cells than the header"),
        ("长" * 101 + ",2024-07-03", "2 to 100 characters"),
    ],
)
def test_a_bad_row_is_set_aside_with_its_file_row_and_reason(check, row, reason):
    screened = check(f"text,date\n仓顶漏雨,2024-07-01\n{row}\n粮面结露,\n", max_report_characters=100)
    [entry] = screened.set_aside
    assert (entry.file, entry.place, len(screened.kept)) == ("reports.csv", "row 3", 2)
    assert reason in entry.reason


def test_a_file_with_too_many_bad_rows_is_set_aside_whole_and_the_rest_is_kept(tmp_path, settings):
    (tmp_path / "bad.csv").write_text("text,date\n粮堆发热,\n" + "粮堆霉变,soon\n" * 3, encoding="utf-8")
    (tmp_path / "good.csv").write_text(CLEAN, encoding="utf-8")
    screened = check_reports(sorted(tmp_path.iterdir()), settings.intake)
    assert {report.source for report in screened.kept} == {"good.csv"}
    assert "3 of its 4 rows are bad" in screened.refused_files[0].reason


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.csv", b"", "empty"),
        ("a.csv", "text,date\n", "no rows"),
        ("a.csv", "name,age\nx,1\n", "no header row"),
        ("a.csv", "事件,内容\n甲乙,丙丁\n", "could both be the text"),
        ("a.csv", 'text\nfine\n"never closed\nmore\n', "row 3 has a quotation mark"),
        ("a.csv", None, "no such file"),
        ("a.xlsx", "text\nnot a workbook\n", "not really a .xlsx"),
        ("a.doc", b"\xd0\xcf\x11\xe0", "save it as .docx"),
        ("a.docx", b"\xd0\xcf\x11\xe0....", "old .doc"),
        ("a.png", b"\x89PNG", "cannot be read"),
        ("a.txt", "x" * 20_000, "larger than the limit"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_by_its_cause(check, name, content, reason):
    screened = check(content, name, max_file_megabytes=0.01)
    assert screened.kept == []
    assert reason in screened.refused_files[0].reason


@pytest.mark.parametrize("title", ["", "七月虫情\t\t\r\n"])
def test_excels_unicode_text_is_a_table(check, title):
    text = title + "日期\t地点\t内容\r\n" + "".join(f"{day}\t{region}\t{said}\r\n" for said, day, region in ROWS)
    assert read(check(text.encode("utf-16"), "reports.txt")) == ROWS


@pytest.mark.parametrize(
    "text", ["本周仓顶漏雨。\n日期\t内容\n7月3日\t粮面霉变", "内容\t仓顶漏雨\n地点\t郑州", "报告\n仓顶漏雨\n粮面霉变"]
)
def test_prose_with_a_table_and_a_form_stay_documents(check, text):
    assert [report.text for report in check(text, "notes.txt").kept] == [text]


@pytest.mark.parametrize("header", ["text", "内容"])
@pytest.mark.parametrize("said", ["高温导致谷蠹暴发", "仓顶漏雨引起霉变", "低温抑制谷蠹繁殖。"])
def test_utf_8_with_a_gbk_row_appended_is_refused(check, header, said):
    screened = check(f"{header}\n{said}\n".encode() + "粮面结露\n".encode("gbk"))
    assert screened.kept == []
    assert "different encodings" in screened.refused_files[0].reason


def test_a_utf_8_row_appended_to_gbk_is_set_aside(check):
    screened = check(("text\n" + "仓顶漏雨引起霉变\n" * 9).encode("gbk") + "高温导致谷蠹暴发\n".encode())
    [entry] = screened.set_aside
    assert (entry.place, len(screened.kept)) == ("row 11", 1)
    assert "different encodings" in entry.reason


def test_traditional_and_technical_chinese_is_not_garbled(check):
    texts = ["穀蠹、鏽赤扁穀盜大量繁殖", "螨、蠊、皮蠹、螟蛾孳生"]
    assert {report.text for report in check("\n".join(["text", *texts]).encode("gb18030")).kept} == set(texts)


def test_a_name_that_is_not_utf_8_becomes_text(check, tmp_path):
    screened = check("text\n仓顶漏雨\n12345\n", os.fsdecode("虫情.csv".encode("gbk")))
    write_records(tmp_path / "written.jsonl", [*screened.kept, *screened.set_aside])
    assert screened.kept[0].source == screened.set_aside[0].file == r"\xb3\xe6\xc7\xe9.csv"


def test_a_long_name_that_is_not_utf_8_still_fits_on_a_disk(check):
    [entry] = check("", os.fsdecode(b"\xb3" * 200 + b".csv")).set_aside
    assert (len(entry.file.encode()), entry.file[-4:]) == (255, ".csv")


def test_a_province_a_city_and_a_place_make_one_region(check):
    kept = check("事件,省份,城市,地点\n粮堆发热。,河南省,郑州市,3号仓\n粮堆发热。,河北省,,河北省保定市\n").kept
    assert {report.region for report in kept} == {"河南省郑州市3号仓", "河北省保定市"}
