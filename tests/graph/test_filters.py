from datetime import date

import pytest
from tests.graphs import claim, depot_claims, event_id, put

from winnow.graph import details, queries
from winnow.graph.merging.glossary import load_glossary
from winnow.graph.queries import Filters
from winnow.graph.search import find_events, search
from winnow.graph.trends import trends

GLOSSARY = load_glossary()


@pytest.fixture
def graph(database):
    put(database, *depot_claims())
    with database.transaction(snapshot=True) as connection:
        yield connection


def names(graph, ids):
    return [event.name for event in details.events(graph, ids)]


def test_filters_on_reports_count_the_evidence_again(graph, database):
    def leak(**filters):
        found = queries.related(graph, "causes", [event_id(database, "粮面受潮")], 9, Filters(**filters))
        return [(link.reports, link.contrary_reports, link.source) for link in found]

    assert leak() == [(3, 1, "值班日志")]
    assert leak(region="河南省") == leak(region="河南") == [(2, 0, "值班日志")]
    assert leak(region="郑州") == [(1, 0, "log.csv")]
    assert leak(source="值班日志") == [(1, 0, "值班日志")]
    assert leak(until=date(2025, 7, 3)) == [(2, 0, "log.csv")]
    assert leak(since=date(2025, 7, 22)) == leak(region="%") == []


def test_filters_on_links_choose_by_pest_category_and_strength(graph):
    def causes(**filters):
        return {link.cause for link in queries.all_links(graph, None, Filters(**filters))}

    assert causes(pest="米象") == {"杂质聚集"}
    assert causes(pest="玉米象", min_strength=0.8) == {"低温", "磷化氢熏蒸"}
    assert "磷化氢熏蒸" in causes(category="control") and "仓顶漏雨" not in causes(category="control")


def test_pages_of_links_neither_overlap_nor_skip(graph):
    pages = [link for offset in range(0, 12, 3) for link in queries.all_links(graph, 3, offset=offset)]
    assert pages == queries.all_links(graph, None) != []


def test_trends_come_from_dated_reports_only(graph):
    def moving(month, **filters):
        found = trends(graph, date(2025, month, 15), Filters(**filters))
        return [(each.trend, each.link.cause, each.link.reports) for each in found]

    assert moving(7) == [("rising", "仓顶漏雨", 2), ("new", "粮面受潮", 1)]
    assert moving(7, region="河南省") == [("new", "仓顶漏雨", 2), ("new", "粮面受潮", 1)]
    assert moving(6) == [("new", "玉米象大量繁殖", 1)]
    assert moving(8) == []


@pytest.mark.parametrize("alias", ["玉米象", "maize weevil", "Sitophilus zeamais", "ＭＡＩＺＥ ＷＥＥＶＩＬ"])
def test_a_pest_is_found_by_any_alias(graph, alias):
    assert names(graph, find_events(graph, alias, GLOSSARY)) == ["玉米象大量繁殖", "玉米象数量下降"]


def test_a_pest_is_not_taken_for_another_whose_name_contains_it(graph):
    assert names(graph, find_events(graph, "米象", GLOSSARY)) == ["米象大量繁殖"]
    assert names(graph, search(graph, "米象", GLOSSARY, 9))[0] == "米象大量繁殖"


@pytest.mark.parametrize("words", ["霉", "霉变", "黴變", "霉变 粮食"])
def test_search_takes_one_or_two_characters_and_words_in_any_order(graph, words):
    assert names(graph, search(graph, words, GLOSSARY, 9)) == ["粮食霉变"]


def test_an_event_with_many_wordings_does_not_crowd_others_out_of_a_search(database):
    leaks = [claim(f"{number}号仓仓顶漏雨", "粮面受潮", note=note) for number in range(1, 13) for note in "ab"]
    put(database, *leaks, claim("墙体漏雨", "粮面受潮"))
    with database.transaction(snapshot=True) as graph:
        assert names(graph, search(graph, "漏雨", GLOSSARY, 2)) == ["仓顶漏雨", "墙体漏雨"]
        assert names(graph, search(graph, "漏雨", GLOSSARY, 1, offset=1)) == ["墙体漏雨"]


def test_chains_to_an_event_start_at_its_root_causes_and_pass_no_suppressor(graph, database):
    found = queries.chains_to(graph, [event_id(database, "粮堆发热")], 4, 10)
    assert [(" ".join(chain.events), chain.strength) for chain in found] == [
        ("粮面受潮 玉米象大量繁殖 粮堆发热", 0.42),
        ("仓顶漏雨 粮面受潮 玉米象大量繁殖 粮堆发热", 0.378),
    ]
