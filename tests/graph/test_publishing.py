import threading
from dataclasses import replace
from datetime import date

import pytest
from tests.graphs import claim, graph_of, put, rows

from winnow.errors import DatabaseError, PipelineError
from winnow.graph.publishing import publish

LEAK = claim("仓顶漏雨", "粮面受潮")


def test_links_count_distinct_reports_and_only_stated_evidence_makes_one(database):
    put(
        database,
        claim("仓顶漏雨", "粮面受潮", date="2024-07-03"),
        claim("仓顶漏雨", "粮面受潮", date="2024-08-01"),
        claim("仓顶漏雨", "粮面受潮", kind="contrary", date="2025-01-01"),
        claim("仓顶漏雨", "粮面受潮", 0.1, "suppresses", note="另一份"),
        claim("持续高温", "麦蛾暴发", kind="forecast"),
    )
    query = "SELECT sign, strength, reports, contrary_reports, first_seen, last_seen FROM causal_links ORDER BY 1"
    assert rows(database, query) == [
        ("promotes", 0.9, 2, 1, date(2024, 7, 3), date(2024, 8, 1)),
        ("suppresses", 0.1, 1, 0, None, None),
    ]
    assert rows(database, "SELECT count(*) FROM evidence") == [(5,)]


def test_text_is_stored_as_it_was_written(database):
    cause = 'a\\b "c", {d}\t\n\\.\n\'); DROP TABLE x; -- %s \\N 😀'
    put(database, claim(cause, "NULL value", file='f"\\,'))
    assert rows(database, "SELECT cause_wording, effect_wording FROM evidence") == [(cause, "NULL value")]


def test_an_event_keeps_its_id_as_the_graph_grows_and_when_it_comes_back(database):
    query = "SELECT id FROM events WHERE name = '粮面受潮'"
    put(database, LEAK)
    first = rows(database, query)
    put(database, claim("低温", "虫口密度下降", file="f2"), withdrawn=["f1"])
    put(database, claim("低温", "虫口密度下降", file="f2"), LEAK)
    assert rows(database, query) == first != []


def test_reports_that_nobody_withdrew_are_not_dropped(database):
    other = claim("低温", "虫口密度下降", file="f2")
    put(database, LEAK, other)
    with pytest.raises(PipelineError, match="winnow withdraw f1"):
        put(database, other)
    assert rows(database, "SELECT count(*) FROM reports") == [(2,)]


def test_a_publication_that_fails_half_way_changes_nothing(database):
    put(database, LEAK)
    broken = graph_of(LEAK, claim("低温", "虫口密度下降"))
    with pytest.raises(DatabaseError), database.transaction() as connection:
        publish(connection, replace(broken, strengths=dict.fromkeys(broken.strengths, 7.0)), set())
    assert rows(database, "SELECT effect, strength FROM causal_links") == [("粮面受潮", 0.9)]


def test_readers_see_the_old_graph_until_the_commit_and_never_wait(database):
    put(database, LEAK)
    with database.transaction() as connection:
        publish(connection, graph_of(claim("仓顶漏雨", "粮面受潮", 0.2)), set())
        assert rows(database, "SELECT strength FROM causal_links") == [(0.9,)]
    assert rows(database, "SELECT strength FROM causal_links") == [(0.2,)]


def test_readers_never_see_the_weights_of_two_models(database):
    def generation(strength):
        return [claim(f"{number}℃低温", "虫口密度下降", strength) for number in range(20)]

    put(database, *generation(0))
    seen, done = [], threading.Event()

    def read():
        while not done.is_set():
            try:
                seen.extend(rows(database, "SELECT count(*), count(DISTINCT strength) FROM causal_links"))
            except DatabaseError as error:
                seen.append(error)
            done.wait(0.1)

    readers = [threading.Thread(target=read) for _ in range(20)]
    for reader in readers:
        reader.start()
    try:
        for number in range(1, 21):
            put(database, *generation(number / 20))
    finally:
        done.set()
    for reader in readers:
        reader.join()
    assert set(seen) == {(20, 1)}
