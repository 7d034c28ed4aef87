import textwrap

import docx
import pypdfium2
import pytest

from winnow.errors import InputError
from winnow.intake.documents import read_document

CHINESE = (
    "入夏以来本地区连续阴雨，造成粮仓空气湿度持续上升，工作人员在三号仓例行检查时发现玉米象大量繁殖，并已上报主管部门。"
)
ENGLISH = "Rain came through the roof of the second bin and wetted the top of the bulk, which led to mould and caking."


def write_pdf(path, lines):
    shown = " ".join(f"({line}) Tj T*" for line in lines)
    stream = f"BT /F 10 Tf 14 TL 40 700 Td {shown} ET"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
        f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    path.write_text(f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF")
    return path


def written(path, text, encoding="utf-8"):
    path.write_text(text, encoding=encoding)
    return path


def test_hard_wrapped_lines_are_joined_and_a_heading_is_not(tmp_path):
    wrapped = "\n".join(["一、虫情", *textwrap.wrap(CHINESE, 22)])
    assert read_document(written(tmp_path / "a.txt", wrapped, "gb18030")) == f"一、虫情\n{CHINESE}"


def test_a_list_of_notes_without_full_stops_stays_a_list(tmp_path):
    notes = "三号仓仓顶漏雨导致粮面局部受潮结块\n五号仓密闭不严造成熏蒸以后仍有活虫\n七号仓通风不及时引起粮堆中部发热"
    assert read_document(written(tmp_path / "a.txt", notes)) == notes


def test_markdown_gives_its_words_without_its_marks(tmp_path):
    source = "---\ntitle: x\n---\n# 虫情\n\n![](a.jpg)\n\n**高温** [导致](http://x) 损失达 $7 5 \\%$ ，粮温 $2 5 ^ { \\circ } \\mathrm { C }$\n"
    assert read_document(written(tmp_path / "a.md", source)) == "虫情\n高温 导致 损失达 75% ，粮温 25°C"


def test_prices_in_markdown_are_not_taken_for_formulas(tmp_path):
    source = "Losses rose from $5 to $12 a tonne."
    assert read_document(written(tmp_path / "a.md", source)) == source


def test_word_files_give_paragraphs_and_tables_in_order(tmp_path):
    document = docx.Document()
    document.add_paragraph("仓顶漏雨").add_run("引起霉变。").bold = True
    document.add_table(1, 1).cell(0, 0).text = "低温抑制谷蠹繁殖。"
    document.add_paragraph("已上报。")
    document.save(tmp_path / "a.docx")
    assert read_document(tmp_path / "a.docx") == "仓顶漏雨引起霉变。\n低温抑制谷蠹繁殖。\n已上报。"


def test_a_pdf_gives_whole_sentences(tmp_path):
    assert read_document(write_pdf(tmp_path / "a.pdf", textwrap.wrap(ENGLISH, 45))) == ENGLISH


def test_a_page_number_does_not_break_a_sentence(tmp_path):
    lines, whole = textwrap.wrap(ENGLISH, 45), pypdfium2.PdfDocument.new()
    for number, part in enumerate((lines[:1], lines[1:]), 1):
        whole.import_pages(pypdfium2.PdfDocument(write_pdf(tmp_path / f"{number}.pdf", [*part, f"- {number} -"])))
    whole.save(tmp_path / "a.pdf")
    assert read_document(tmp_path / "a.pdf") == ENGLISH


def test_a_ruled_line_is_not_garbage(tmp_path):
    assert read_document(written(tmp_path / "a.txt", f"虫情\n{'=' * 30}\n\n仓顶漏雨。")).endswith("仓顶漏雨。")


def test_a_scanned_pdf_is_refused_by_name(tmp_path):
    document = pypdfium2.PdfDocument.new()
    document.new_page(600, 800)
    document.save(tmp_path / "a.pdf")
    with pytest.raises(InputError, match="scanned PDF"):
        read_document(tmp_path / "a.pdf")


def test_a_pdf_with_a_meaningless_text_layer_is_refused(tmp_path):
    with pytest.raises(InputError, match="garbled"):
        read_document(write_pdf(tmp_path / "a.pdf", ["!#$&'*+ <=>?@ [^_`{~ #$&*+<=>"] * 5))
