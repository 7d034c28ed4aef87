import pytest
from tests.graphs import claim, put

from winnow.errors import InputError
from winnow.graph import queries
from winnow.graph.merging.glossary import load_glossary
from winnow.graph.search import find_events


@pytest.fixture
def ask(database):
    put(
        database,
        claim("连续阴雨", "湿度上升", 0.9),
        claim("湿度上升", "谷蠹大量繁殖", 0.8),
        claim("杂质聚集", "谷蠹大量繁殖", 0.95),
        claim("谷蠹大量繁殖", "粮堆发热", 0.5),
        claim("粮堆发热", "谷蠹大量繁殖", 0.6),
        claim("低温", "谷蠹大量繁殖", 0.99, "suppresses"),
        claim("磷化氢熏蒸", "谷蠹数量下降", 0.7),
        claim("磷化氢熏蒸", "谷蠹数量下降", 0.7, note="另一份"),
    )
    with database.transaction(snapshot=True) as connection:

        def run(question, event, end=None, steps=4):
            ids = find_events(connection, event, load_glossary())
            if question != "chains":
                return [(link.cause, link.effect) for link in queries.related(connection, question, ids, 20)]
            ends = end and find_events(connection, end, load_glossary())
            return [
                (" ".join(chain.events), chain.strength) for chain in queries.chains(connection, ids, ends, steps, 20)
            ]

        yield run


def test_causes_come_strongest_first_and_a_suppressor_is_not_one(ask):
    assert [cause for cause, _ in ask("causes", "谷蠹大量繁殖")] == ["杂质聚集", "湿度上升", "粮堆发热"]


def test_controls_suppress_an_event_or_promote_its_opposite_and_evidence_ranks_them(ask):
    assert [cause for cause, _ in ask("controls", "谷蠹大量繁殖")] == ["磷化氢熏蒸", "低温"]


def test_controls_count_every_opposite_and_a_pests_name_finds_what_kills_it(database):
    put(
        database,
        claim("低温", "谷蠹大量繁殖", sign="suppresses"),
        claim("过筛", "谷蠹数量下降"),
        claim("磷化氢熏蒸", "谷蠹死亡"),
        claim("抗性上升", "谷蠹死亡", sign="suppresses"),
        claim("高温", "谷蠹大量繁殖"),
    )
    with database.transaction(snapshot=True) as connection:
        outbreak, pest = (find_events(connection, words, load_glossary()) for words in ("谷蠹大量繁殖", "谷蠹"))
        for links in (queries.related(connection, "controls", outbreak, 9), queries.pest_controls(connection, pest, 9)):
            assert {link.cause for link in links} == {"低温", "过筛", "磷化氢熏蒸"}


def test_an_event_is_found_by_a_part_of_its_name_or_in_traditional_characters(ask):
    assert ask("effects", "阴雨") == ask("effects", "連續陰雨") == [("连续阴雨", "湿度上升")]


@pytest.mark.parametrize("text", ["100%", "_", "'; DROP TABLE x --", "\0"])
def test_a_query_is_text_and_not_a_pattern(ask, text):
    with pytest.raises(InputError):
        ask("causes", text)


def test_chains_multiply_strengths_and_do_not_go_round_a_cycle(ask):
    assert ask("chains", "连续阴雨") == [
        ("连续阴雨 湿度上升 谷蠹大量繁殖", 0.72),
        ("连续阴雨 湿度上升 谷蠹大量繁殖 粮堆发热", 0.36),
        ("连续阴雨 湿度上升", 0.9),
    ]


def test_chains_to_a_destination_keep_to_the_number_of_steps(ask):
    assert ask("chains", "连续阴雨", "粮堆发热", steps=3) == [("连续阴雨 湿度上升 谷蠹大量繁殖 粮堆发热", 0.36)]
    assert ask("chains", "连续阴雨", "粮堆发热", steps=2) == []
    assert ask("chains", "连续阴雨", "谷蠹大量繁殖", steps=1) == []


def test_a_chain_ends_at_a_suppressing_link(ask):
    assert ask("chains", "低温") == [("低温 谷蠹大量繁殖", 0.99)]
