import csv
from dataclasses import replace
from xml.etree import ElementTree

import networkx
import openpyxl
import pytest
from tests.graphs import claim, depot_claims, graph_of, put

from winnow import spreadsheets
from winnow.errors import InputError
from winnow.graph.exporting import export
from winnow.graph.publishing import publish

FORMULA, MARKUP = "=1+cmd|calc", "<script>a</script>\x0b&"


@pytest.fixture
def exported(database, tmp_path):
    graph = graph_of(*depot_claims(), claim(FORMULA, MARKUP, None))
    with database.transaction() as connection:
        publish(connection, replace(graph, reports=[replace(each, example=True) for each in graph.reports]), set())

    def write(name):
        with database.transaction(snapshot=True) as connection:
            export(connection, tmp_path / name)
        return tmp_path / name

    return write


def test_a_workbook_has_every_view_and_no_formula(exported):
    workbook = openpyxl.load_workbook(exported("图谱.XLSX"))
    assert workbook.sheetnames == ["causal_links", "events", "event_wordings", "evidence", "reports", "notes"]
    cells = [cell for sheet in workbook for row in sheet for cell in row]
    assert {(cell.data_type, cell.quotePrefix) for cell in cells if cell.value == FORMULA} == {("s", True)}
    assert "not real evidence" in workbook["notes"]["A2"].value


def test_a_table_too_long_for_a_sheet_goes_on_in_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr(spreadsheets, "_ROWS_PER_SHEET", 2)
    spreadsheets.write_workbook(tmp_path / "a.xlsx", [spreadsheets.Sheet("t", ["n"], [[1], [2], ["长" * 40_000]])])
    first, second = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert list(first.values) == [("n",), (1,), (2,)]
    assert len(second["A2"].value) == 32_767


def test_csv_opens_in_excel_with_no_formula(exported):
    path = exported("links.csv")
    links = list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines(keepends=True)[:-2]))
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    assert (links[0]["cause"], links[0]["reports"], links[0]["example"]) == ("仓顶漏雨", "3", "True")
    assert f",'{FORMULA}," in path.read_text(encoding="utf-8")


def test_graphml_keeps_directions_signs_and_unscored_links(exported):
    graph = networkx.read_graphml(exported("graph.graphml"))
    links = {(graph.nodes[a]["name"], graph.nodes[b]["name"]): data for a, b, data in graph.edges(data=True)}
    assert len(links) == 10
    assert links["低温", "谷蠹大量繁殖"]["sign"] == "suppresses"
    assert links["粮堆发热", "玉米象大量繁殖"]["strength"] == 0.4
    assert sum("strength" not in data for data in links.values()) == 1


def test_the_picture_holds_names_as_text_in_boxes_that_do_not_overlap(exported):
    picture = ElementTree.parse(exported("graph.svg"))
    text = "".join(picture.getroot().itertext())
    assert "仓顶漏雨" in text and "<script>" in text and "not real evidence" in text and "model-written pairs" in text
    assert not picture.findall(".//{*}script")
    boxes = [group.get("transform") for group in picture.findall("{*}g")]
    assert len(boxes) == len(set(boxes)) == 13
    assert len(picture.findall("{*}path[@stroke-dasharray]")) == 2


def test_a_graph_with_no_links_is_exported_too(database, tmp_path):
    put(database, claim("持续高温", "麦蛾暴发", kind="forecast"))
    with database.transaction(snapshot=True) as connection:
        for suffix in ("xlsx", "csv", "graphml", "svg"):
            export(connection, tmp_path / f"graph.{suffix}")
    assert "0 best attested of 0 links" in (tmp_path / "graph.svg").read_text(encoding="utf-8")


def test_an_unknown_ending_is_refused(exported, tmp_path):
    with pytest.raises(InputError, match=r"\.graphml"):
        exported("graph.png")
    assert not list(tmp_path.iterdir())
