import io
import re
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest
from tests.graphs import claim, depot_claims, event_id, graph_of, link_id, put

from winnow.graph.publishing import publish
from winnow.web.language import catalogue
from winnow.web.rendering import marked

HOSTILE = "=1+<img src=x onerror=alert(1)>'\"{{7*7}}\r\n</script>"


def addresses(site, database, cause, effect):
    link = link_id(database, cause, effect)
    link_path = "/links/{}/{}/{}".format(*link)
    report = site.data(link_path)["evidence"]["rows"][0]["report_id"]
    event = f"/events/{link.cause_id}"
    return [
        "/",
        "/search?q=受潮",
        event,
        f"{event}/wordings?q=受潮",
        "/links",
        link_path,
        f"/reports/{report}",
        "/trends",
        "/score",
        "/corrections",
    ]


def workbook(answer):
    return openpyxl.load_workbook(io.BytesIO(answer.content))


def changed(address, query):
    return f"{address}{'&' if '?' in address else '?'}{query}"


def test_every_page_comes_as_html_json_and_excel_with_users_text_as_text_and_examples_marked(site, database):
    graph = graph_of(*depot_claims(), claim(HOSTILE, "粮面受潮", date="2025-07-01", region=HOSTILE, source=HOSTILE))
    with database.transaction() as connection:
        publish(connection, replace(graph, reports=[replace(each, example=True) for each in graph.reports]), set())
    site.post(
        "/api/links/{}/{}/{}/verdict".format(*link_id(database, HOSTILE, "粮面受潮")),
        json={"verdict": "confirm", "note": HOSTILE},
    )
    for address in addresses(site, database, HOSTILE, "粮面受潮"):
        chinese, english = (site.get(changed(address, f"lang={code}")) for code in ("zh", "en"))
        assert "不是真实证据" in chinese.text and "10 对由模型编写的例句" in chinese.text
        assert "not real evidence" in english.text and "checked on 10 model-written pairs" in english.text
        assert "<img src=x" not in chinese.text and not re.search(r'(src|href)="(https?:)?//', chinese.text)
        assert site.get(f"/api{address}").json()["publication"]["example"]
        excel = site.get(changed(address, "format=xlsx"))
        assert re.fullmatch(
            r"attachment; filename=winnow.xlsx; filename\*=UTF-8''[\w%.~-]+", excel.headers["content-disposition"]
        )
        assert "not real evidence" in workbook(excel)["Notes"]["A2"].value
        assert not [cell for sheet in workbook(excel) for row in sheet for cell in row if cell.data_type == "f"]


def test_an_event_page_has_causes_effects_controls_chains_and_a_graph(site, database):
    page = site.data(f"/events/{event_id(database, '玉米象大量繁殖')}")
    assert [link["cause"] for link in page["causes"]["rows"]] == ["粮面受潮", "粮堆发热"]
    assert [link["effect"] for link in page["effects"]["rows"]] == ["粮堆发热"]
    assert {link["cause"] for link in page["controls"]["rows"]} == {"低温", "磷化氢熏蒸"}
    assert page["chains_to"][0]["events"] == ["仓顶漏雨", "粮面受潮", "玉米象大量繁殖"]
    assert [quote["cause"] for quote in page["unlinked"]["rows"]] == ["持续高温"]
    places = {node["name"]: (node["column"], node["row"]) for node in page["graph"]["nodes"]}
    assert [places[name][0] for name in ("仓顶漏雨", "粮面受潮", "玉米象数量下降")] == [-2, -1, 0]
    assert len(set(places.values())) == len(places)


def test_filters_take_aliases_and_empty_fields_and_stay_on_from_page_to_page(site):
    assert (
        len(site.data("/links", pest="rice weevil", since="", category="", min_strength="", order="")["links"]["rows"])
        == 1
    )
    assert [link["reports"] for link in site.data("/links", region="河南")["links"]["rows"]] == [2, 1]
    assert re.search(r'href="/links/\d+/\d+/promotes\?since=2025-07-01"', site.get("/links?since=2025-07-01").text)


def test_excel_has_every_row_that_passes_the_filters_and_not_one_page(site):
    assert site.data("/links", limit=2)["links"]["more"]
    rows = list(workbook(site.get("/links?limit=2&page=2&pest=玉米象&format=xlsx"))["因果关系"].values)
    assert rows[0][:5] == ("原因", "作用", "结果", "强度", "报告数")
    assert len(rows) == 6 and rows[1][:5] == ("粮堆发热", "导致", "玉米象大量繁殖", 0.4, 2)


def test_trends_fall_back_to_the_last_month_with_a_report_and_say_so(site):
    page = site.data("/trends")
    assert (page["month"], page["undated_reports"], page["trends"]["rows"][0]["trend"]) == ("2025-07", 6, "rising")
    assert "本月还没有报告" in site.get("/trends").text


def test_bad_addresses_get_a_message_and_no_server_error(site):
    refusals = {
        "/events/99999": 404, "/events/x": 422, f"/events/{2**70}": 422, "/reports/none": 404, "/nowhere": 404,
        "/links?since=yesterday": 422, "/links?min_strength=nan": 422, "/links?page=0": 422, "/trends?month=2025-13": 422,
        "/search?q=%00": 400, "/search?q=%07": 422, f"/search?q={'米' * 301}": 422, "/score?cause=低温": 422,
        "/score?cause=低温&effect=虫少": 503,
    }  # fmt: skip
    for address, status in refusals.items():
        page, answer = site.get(address), site.get(f"/api{address}")
        assert (page.status_code, answer.status_code, list(answer.json())) == (status, status, ["error"]), address
        assert re.search(r'role="alert">[^<]*[\u4e00-\u9fff]”?。<', page.text), address


def test_the_site_works_before_anything_is_published(site, database):
    with database.transaction() as connection, connection.cursor() as cursor:
        cursor.execute("UPDATE winnow.live SET generation = NULL")
    assert "图谱中还没有因果关系" in site.get("/").text
    pages = ("/search?q=米象", "/links", "/trends", "/score", "/upload", "/corrections")
    assert {site.get(page).status_code for page in pages} == {200}


def test_a_new_publication_shows_without_a_restart(site, database):
    assert "麦蛾" not in site.data("/")["choices"]["pests"]
    put(database, *depot_claims(), claim("持续高温", "麦蛾暴发"))
    assert "麦蛾" in site.data("/")["choices"]["pests"]


def test_the_scoring_box_gives_the_live_scorers_strength(visit, trained):
    site, events = visit(project=trained), {"cause": "粮堆湿度上升", "effect": "米象大量繁殖"}
    [strength] = trained.score([tuple(events.values())])
    assert site.data("/score", **events)["strength"] == strength
    assert f"<b>{strength:.2f}</b>" in site.get("/score", params=events).text


@pytest.mark.parametrize(
    ("sentence", "cause", "effect", "pieces"),
    [
        ("发热源于虫害。", "虫害", "发热", [("发热", "effect"), ("源于", ""), ("虫害", "cause"), ("。", "")]),
        ("局部发热加剧发热", "局部发热", "发热", [("局部发热", "cause"), ("加剧", ""), ("发热", "effect")]),
        (
            "发热未止，虫害加剧发热",
            "虫害",
            "发热",
            [("发热未止，", ""), ("虫害", "cause"), ("加剧", ""), ("发热", "effect")],
        ),
        ("见附表。", "虫害", "发热", [("见附表。", "")]),
    ],
)
def test_spans_are_marked_without_overlap(sentence, cause, effect, pieces):
    assert marked(sentence, cause, effect) == pieces


def test_both_languages_have_the_same_words():
    assert catalogue("zh").keys() == {key for key in catalogue("en") if not key.endswith(".one")}


def test_every_route_of_the_api_is_documented(site):
    manual = (Path(__file__).parents[2] / "docs" / "site.md").read_text(encoding="utf-8")
    paths = site.get("/api/openapi.json").json()["paths"]
    routes = [f"`{method.upper()} {path}`" for path, methods in paths.items() for method in methods]
    assert len(routes) > 10 and [route for route in routes if route not in manual] == []
