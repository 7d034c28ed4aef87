import io

import openpyxl
import pytest
from tests.graphs import claim, event_id, link_id, put, rows

from winnow.files import visible_files

REPORTS = "日期,内容\n" + "".join(f"2024-07-0{day},仓顶漏雨导致粮面受潮。\n" for day in range(1, 8))


def test_a_verdict_through_the_api_records_who_and_can_be_undone(site, database, accounts):
    site.auth = ("编辑甲", "right horse")
    path = "/links/{}/{}/{}".format(*link_id(database, "仓顶漏雨", "粮面受潮"))
    made = site.post(f"/api{path}/verdict", json={"verdict": "reject", "note": "已核实"})
    assert (made.status_code, made.json()["made_by"], made.json()["note"]) == (201, "编辑甲", "已核实")
    assert (site.data(path)["link"], site.data(path)["rejected"]) == (None, True)
    assert site.post(f"/api/corrections/{made.json()['id']}/undo", json={}).json()["undone_by"] == "编辑甲"
    assert site.data(path)["link"]["reports"] == 3


def test_a_reversal_and_its_undoing_each_land_on_the_link_that_then_exists(site, database):
    cause, effect, _ = link_id(database, "仓顶漏雨", "粮面受潮")
    there, back = f"/links/{cause}/{effect}/promotes", f"/links/{effect}/{cause}/promotes"
    assert site.submit(there, f"{there}/verdict", verdict="reverse").url.path == back
    [made] = site.data("/corrections")["corrections"]["rows"]
    assert site.submit(back, f"/corrections/{made['id']}/undo", back=back).url.path == there


def test_events_are_merged_and_split_by_forms_even_if_a_wording_has_a_line_break(site, database):
    put(database, claim("仓顶\n渗水", "粮面受潮"), claim("屋面破损", "粮面受潮"))
    event, other = event_id(database, "屋面破损"), event_id(database, "仓顶\n渗水")
    site.submit("/upload", f"/events/{other}/merge", into=event)
    assert rows(database, "SELECT cause, reports FROM causal_links") == [("屋面破损", 2)]
    site.submit("/upload", f"/events/{event}/split", wordings=["仓顶\r\n渗水"])
    assert rows(database, "SELECT reports FROM causal_links") == [(1,), (1,)]
    assert "至少勾选一种" in site.submit("/upload", f"/events/{event}/split").text


def test_an_upload_is_kept_under_its_own_name_and_bad_rows_are_explained_in_chinese(site, depot):
    content = (REPORTS + "昨天,粮堆发热。\n2024-07-09,\n").encode("gb18030")
    page = site.submit("/upload", "/upload", files={"files": ("../../七月<b>.csv", content)}).text
    assert "已收到 7 份报告" in page and "七月&lt;b&gt;.csv" in page
    assert "第 9 行" in page and "不是完整有效的日期" in page and "“内容”是空的" in page
    assert [path.name for path in visible_files(depot.workspace.data / "reports")] == ["七月<b>.csv"]
    assert "以前传过" in site.submit("/upload", "/upload", files={"files": ("again.csv", content)}).text


def test_a_file_that_cannot_be_read_is_refused_with_the_fix(site, depot):
    files = {
        "old.doc": (b"x", "另存为 .docx"),
        "empty.csv": (b"", "文件是空的"),
        "broken.xlsx": (b"not a workbook", "文件已损坏"),
        "numbers.csv": (b"a,b\n1,2\n", "找不到表头"),
        "dates.csv": ("日期,内容\n某天,发热了\n".encode(), "第一处在第 2 行：&#39;某天&#39; 不是完整有效的日期"),
        "长" * 200 + ".exe": (b"x", "不能读取这种文件"),
    }
    page = site.submit("/upload", "/upload", files=[("files", (name, data)) for name, (data, _) in files.items()]).text
    assert [told for _, told in files.values() if told not in page] == []
    assert visible_files(depot.workspace.data / "reports") == []


@pytest.mark.parametrize("language", ["zh", "en"])
def test_the_template_once_filled_in_is_taken_by_the_api(site, language):
    workbook, filled = (
        openpyxl.load_workbook(io.BytesIO(site.get(f"/upload/template?lang={language}").content)),
        io.BytesIO(),
    )
    workbook.active.append(["2024-07-03", "郑州市", "值班日志", "仓顶漏雨导致粮面受潮。"])
    workbook.save(filled)
    answer = site.put("/api/upload/reports.xlsx", content=filled.getvalue())
    assert (answer.status_code, answer.json()["rows"]) == (201, 1)
