import math
import random
import zlib
from collections.abc import Mapping, Sequence

import numpy as np
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from numpy.typing import NDArray

from winnow.graph.merging.events import merge_events
from winnow.graph.merging.glossary import Glossary
from winnow.graph.merging.keys import event_key
from winnow.graph.merging.near_matches import Embed

SIMILARITY = 0.8


def at_angles(degrees: Mapping[str, float]) -> Embed:
    """Unit vectors in a plane. Texts that are not listed all point the same way."""

    def embed(texts: Sequence[str]) -> NDArray[np.float64]:
        angles = [math.radians(degrees.get(text, 0)) for text in texts]
        return np.array([[math.cos(angle), math.sin(angle)] for angle in angles])

    return embed


def groups(wordings: Sequence[str], glossary: Glossary, embed: Embed | None) -> list[set[str]]:
    counts = {wording: len(wordings) - place for place, wording in enumerate(wordings)}
    return [set(event.wordings) for event in merge_events(counts, glossary, embed, SIMILARITY)]


def test_an_event_is_named_by_its_commonest_wording_without_context(glossary: Glossary) -> None:
    (event,) = merge_events({"3号仓谷蠹大量繁殖": 2, "近日谷蠹大量繁殖": 2, "谷蠹滋生": 3}, glossary, None, SIMILARITY)
    assert (event.name, event.pests) == ("谷蠹大量繁殖", ("谷蠹",))


@pytest.mark.parametrize(
    ("wording", "category"),
    [
        ("玉米象大量繁殖", "development"),
        ("害虫对磷化氢产生抗性", "development"),
        ("发芽率下降", "loss"),
        ("磷化氢熏蒸", "control"),
        ("低温储粮", "control"),
        ("仓房气密性差", "condition"),
        ("连续阴雨", "condition"),
    ],
)
def test_an_event_has_a_category(wording: str, category: str, glossary: Glossary) -> None:
    assert merge_events({wording: 1}, glossary, None, SIMILARITY)[0].category == category


@pytest.mark.parametrize(
    "pair",
    [
        ("虫口密度上升", "虫口密度下降"),
        ("谷蠹大量繁殖", "谷蠹数量下降"),
        ("粮堆发热", "粮温回落"),
        ("霉变", "霉变减轻"),
    ],
)
def test_opposites_point_at_each_other(pair: tuple[str, str], glossary: Glossary) -> None:
    one, other = merge_events(dict.fromkeys(pair, 1), glossary, None, SIMILARITY)
    assert (one.opposite_key, other.opposite_key) == (other.keys[0], one.keys[0])


def test_the_decline_of_another_pest_is_no_opposite(glossary: Glossary) -> None:
    events = merge_events({"谷蠹大量繁殖": 1, "米象数量下降": 1}, glossary, None, SIMILARITY)
    assert [event.opposite_key for event in events] == [None, None]


def test_a_small_addition_merges_only_when_the_vectors_are_close(glossary: Glossary) -> None:
    wordings = ["谷蠹繁殖", "谷蠹悄然繁殖"]
    assert len(groups(wordings, glossary, at_angles({"谷蠹悄然繁殖": 30}))) == 1
    assert len(groups(wordings, glossary, at_angles({"谷蠹悄然繁殖": 45}))) == 2
    assert len(groups(wordings, glossary, None)) == 2


def test_an_exchanged_word_needs_much_closer_vectors(glossary: Glossary) -> None:
    wordings = ["田间郁闭", "田间荫蔽"]
    assert len(groups(wordings, glossary, at_angles({"田间荫蔽": 30}))) == 2
    assert len(groups(wordings, glossary, at_angles({"田间荫蔽": 10}))) == 1


@pytest.mark.parametrize(
    "pair",
    [
        ("米象繁殖", "玉米象繁殖"),
        ("褐眼书虱繁殖", "书虱繁殖"),
        ("水分13%", "水分15%"),
        ("粮温上升", "粮温下降"),
        ("小麦霉变", "小麦未霉变"),
        ("冬季通风", "夏季通风"),
        ("粮食呼吸增强", "害虫呼吸增强"),
        ("雨季前疏通了库区排水沟", "雨季前填埋了库区排水沟"),
    ],
)
def test_guards_keep_events_apart_even_with_equal_vectors(pair: tuple[str, str], glossary: Glossary) -> None:
    assert len(groups(pair, glossary, at_angles({}))) == 2


def test_a_chain_of_near_matches_does_not_drift(glossary: Glossary) -> None:
    wordings = ["谷蠹繁殖", "谷蠹悄然繁殖", "谷蠹悄悄繁殖"]
    embed = at_angles({"谷蠹悄然繁殖": 30, "谷蠹悄悄繁殖": 45})
    assert groups(wordings, glossary, embed) == [{"谷蠹繁殖", "谷蠹悄然繁殖"}, {"谷蠹悄悄繁殖"}]


def test_a_general_wording_does_not_bridge_two_that_conflict(glossary: Glossary) -> None:
    assert groups(["通风", "冬季通风", "夏季通风"], glossary, at_angles({})) == [{"通风", "冬季通风"}, {"夏季通风"}]


def test_near_matches_are_found_among_thousands_with_one_guard(glossary: Glossary) -> None:
    stems = [chr(0x3400 + number // 50) + chr(0x3500 + number % 50) for number in range(2500)]

    def embed(texts: Sequence[str]) -> NDArray[np.float64]:
        vectors = np.array([np.random.default_rng(zlib.crc32(text[:2].encode())).normal(size=64) for text in texts])
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))

    found = groups([stem + ending for stem in stems for ending in "㘀㘁"], glossary, embed)
    assert sorted(map(sorted, found)) == [[stem + "㘀", stem + "㘁"] for stem in stems]


PARTS = [
    "3号仓",
    "河南省",
    "近日",
    "米象",
    "玉米",
    "粮温",
    "繁殖",
    "上升",
    "下降",
    "未",
    "30℃",
    "悄然",
    " ",
    "穀蠹",
    "mould",
]
WORDINGS = st.lists(st.sampled_from(PARTS) | st.text(max_size=3), max_size=5).map("".join)


@seed(5)
@settings(deadline=None, database=None)
@given(counts=st.dictionaries(WORDINGS, st.integers(1, 3), max_size=12), chance=st.randoms())
def test_any_wordings_are_partitioned_the_same_way_in_any_order(
    counts: dict[str, int], chance: random.Random, glossary: Glossary
) -> None:
    events = merge_events(counts, glossary, at_angles({}), SIMILARITY)
    keys = [key for event in events for key in event.keys]
    assert sorted(wording for event in events for wording in event.wordings) == sorted(counts)
    assert len(keys) == len(set(keys))
    for event in events:
        assert event.keys[0] == event_key(event.name, glossary)
        assert {event_key(wording, glossary) for wording in event.wordings} == set(event.keys)
        assert event.opposite_key in {None, *keys} - set(event.keys)
    shuffled = dict(chance.sample(list(counts.items()), len(counts)))
    assert merge_events(shuffled, glossary, at_angles({}), SIMILARITY) == events
