import math
import random
import zlib
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from numpy.typing import NDArray

from winnow.graph.merging.events import merge_events
from winnow.graph.merging.glossary import Glossary
from winnow.graph.merging.keys import event_key
from winnow.graph.merging.near_matches import Models, Question

SIMILARITY = 0.8
SHORTER, LONGER = PARAPHRASES = "锯谷盗猫在缝里", "锯谷盗蜷伏于缝隙"


def models(
    degrees: Mapping[str, float] | None = None, denied: Container[Question] = (), asked: list[Question] | None = None
) -> Models:
    """Unit vectors in a plane, which point the same way unless listed, and a judge that agrees unless `denied`."""

    def embed(texts: Sequence[str]) -> NDArray[np.float64]:
        angles = [math.radians((degrees or {}).get(text, 0)) for text in texts]
        return np.array([[math.cos(angle), math.sin(angle)] for angle in angles])

    def entail(questions: Sequence[Question]) -> list[float]:
        if asked is not None:
            asked.extend(questions)
        return [0.9 if question in denied else 0.99 for question in questions]

    return Models(embed, entail, 0.95)


def groups(wordings: Sequence[str], glossary: Glossary, judging: Models | None) -> list[set[str]]:
    counts = {wording: len(wordings) - place for place, wording in enumerate(wordings)}
    return [set(event.wordings) for event in merge_events(counts, glossary, judging, SIMILARITY)]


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


def test_a_paraphrase_merges_only_when_the_vectors_are_close(glossary: Glossary) -> None:
    assert len(groups(PARAPHRASES, glossary, models({LONGER: 30}))) == 1
    assert len(groups(PARAPHRASES, glossary, models({LONGER: 45}))) == 2
    assert len(groups(PARAPHRASES, glossary, None)) == 2


@pytest.mark.parametrize("denied", [(SHORTER, LONGER), (LONGER, SHORTER)])
def test_a_paraphrase_must_be_entailed_both_ways(denied: Question, glossary: Glossary) -> None:
    assert len(groups(PARAPHRASES, glossary, models(denied={denied}))) == 2


def test_the_second_direction_is_asked_only_if_the_first_passed(glossary: Glossary) -> None:
    asked: list[Question] = []
    groups(PARAPHRASES, glossary, models(denied={(SHORTER, LONGER)}, asked=asked))
    assert asked == [(SHORTER, LONGER)]


def test_a_wording_that_adds_one_word_need_only_entail_the_plainer(glossary: Glossary) -> None:
    plainer, fuller = "谷蠹繁殖", "谷蠹悄然繁殖"
    assert len(groups([plainer, fuller], glossary, models(denied={(plainer, fuller)}))) == 1
    assert len(groups([plainer, fuller], glossary, models(denied={(fuller, plainer)}))) == 2


@pytest.mark.parametrize(
    "pair",
    [
        ("米象繁殖", "玉米象繁殖"),
        ("褐眼书虱繁殖", "书虱繁殖"),
        ("水分13%", "水分15%"),
        ("粮温上升", "粮温下降"),
        ("小麦霉变", "小麦未霉变"),
        ("the fan works", "the fan doesn't work"),
        ("通风", "通风不足"),
        ("冬季通风", "夏季通风"),
        ("粮堆表层结露", "粮堆结露"),
        ("米象产卵量下降", "米象的孵化率下降"),
        ("熏蒸后通风", "通风后熏蒸"),
        ("粮堆冷心热皮", "粮堆热心冷皮"),
        ("输送带跑偏", "输送带打滑"),
        ("the belt slipped", "the belt snapped"),
        ("偏心卸料", "夹层霉变"),
    ],
)
def test_guards_keep_events_apart_even_when_both_models_agree(pair: tuple[str, str], glossary: Glossary) -> None:
    assert len(groups(pair, glossary, models())) == 2


def test_a_chain_of_paraphrases_does_not_drift(glossary: Glossary) -> None:
    third = "锯谷盗猫伏到了缝隙深深的地方"
    assert groups([LONGER, third], glossary, models()) == [{LONGER, third}]
    assert groups([*PARAPHRASES, third], glossary, models(denied={(SHORTER, third)})) == [{*PARAPHRASES}, {third}]


def test_a_general_wording_does_not_bridge_two_that_conflict(glossary: Glossary) -> None:
    general, one, other = "谷蠹繁殖", "谷蠹悄然繁殖", "谷蠹公然繁殖"
    assert groups([general, one, other], glossary, models()) == [{general, one}, {other}]


def test_each_key_is_compared_with_two_others_at_most(glossary: Glossary) -> None:
    wordings = [f"谷蠹繁殖{chr(0x3400 + number) * 3}㘀㘁" for number in range(10)]
    asked: list[Question] = []
    groups(wordings, glossary, models(denied=set(permutations(wordings, 2)), asked=asked))
    assert len(asked) == 1 + 2 * 8


def test_near_matches_are_found_among_thousands_with_one_guard(glossary: Glossary) -> None:
    stems = [chr(0x3400 + number // 50) + chr(0x3500 + number % 50) for number in range(2500)]

    def embed(texts: Sequence[str]) -> NDArray[np.float64]:
        vectors = np.array([np.random.default_rng(zlib.crc32(text[:2].encode())).normal(size=64) for text in texts])
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))

    found = groups([stem + ending for stem in stems for ending in ("", "㘀")], glossary, replace(models(), embed=embed))
    assert sorted(map(sorted, found)) == [[stem, stem + "㘀"] for stem in stems]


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
    events = merge_events(counts, glossary, models(), SIMILARITY)
    keys = [key for event in events for key in event.keys]
    assert sorted(wording for event in events for wording in event.wordings) == sorted(counts)
    assert len(keys) == len(set(keys))
    for event in events:
        assert event.keys[0] == event_key(event.name, glossary)
        assert {event_key(wording, glossary) for wording in event.wordings} == set(event.keys)
        assert event.opposite_key in {None, *keys} - set(event.keys)
    shuffled = dict(chance.sample(list(counts.items()), len(counts)))
    assert merge_events(shuffled, glossary, models(), SIMILARITY) == events
