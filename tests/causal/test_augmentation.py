import math
from dataclasses import replace

import pytest
import torch
from tests import miniature

from winnow.causal.augmentation import rules, search
from winnow.causal.augmentation.edits import Edit
from winnow.causal.augmentation.retriever import Retriever, retrieval_loss, seeds, train_retriever
from winnow.causal.augmentation.verification import as_pair, verify
from winnow.learning.plan import Plan
from winnow.records import LabelledPair
from winnow.text import pair_key

DAMP = LabelledPair("粮仓湿度上升", "玉米象大量繁殖", group="a")


@pytest.mark.parametrize(
    ("cause", "edited"),
    [
        ("粮仓湿度上升", "粮仓湿度下降"),
        ("粮温达30℃", "粮温达10℃"),
        ("小麦水分16.5%", "小麦水分11%"),
        ("撒施杀虫剂", "撒施清水"),
        ("麻袋未消毒", "麻袋消毒"),
        ("仓门安装防虫网", "仓门未安装防虫网"),
        ("Thick sheeting", "Thin sheeting"),
        ("The bin is inspected", "The bin is not inspected"),
        ("Slowworms", None),
    ],
)
def test_rules_flip_an_antonym_a_quantity_an_agent_or_a_negation(cause, edited):
    assert rules.flip(cause, ()) == edited


def test_hints_choose_among_the_possible_edits():
    assert rules.flip("夏季湿度上升", ["冬季"]) == "冬季湿度上升"
    assert rules.flip("夏季湿度上升", ["下降", "冬季"]) == "夏季湿度下降"


def test_hints_are_the_new_words_of_the_nearest_passages():
    passages = ["粮仓的湿度下降", "今日盘点麻袋", "humidity fell"]
    [found] = search.tfidf_search([DAMP], passages, 2)
    assert found == ["粮仓的湿度下降"]
    assert search.hint_words(DAMP, [*found, "humidity fell"], 5) == ("下降",)


def test_the_retrieval_loss_is_equation_6():
    loss = retrieval_loss(torch.tensor([[2.0, 0.5, -1.0]]), torch.tensor([0]))
    assert loss.item() == pytest.approx(-math.log(math.exp(2) / (math.exp(2) + math.exp(0.5) + math.exp(-1))))


def test_a_trained_retriever_prefers_the_opposite_to_the_same_words(backbone):
    plan = Plan(backbone="tiny", epochs=10, learning_rate=0.002)
    train, unseen = ([pair for pair in miniature.pairs() if pair.split == split] for split in ("train", "gate"))
    passages = sorted({text for pair in unseen for text in (pair.cause, pair.edited_cause)})
    retriever = Retriever(backbone, plan)

    def share_flipped():
        found = search.dense_search(retriever, unseen, passages, 100)
        assert all(len(row) == len(passages) for row in found)
        return sum(row[0] == pair.edited_cause for row, pair in zip(found, unseen, strict=True)) / len(unseen)

    assert share_flipped() < 0.3
    train_retriever(retriever, seeds(train), plan, None)
    assert share_flipped() > 0.8


def test_each_bad_edit_is_dropped_for_its_reason(settings):
    expected = {
        "粮仓湿度下降": "",
        "粮仓湿度上升。": "unchanged",
        "humidity falls": "changed_language",
        "保管员今天更换了照明灯": "changed_too_much",
        "粮仓湿度上升玉米象大量繁殖": "repeats_the_effect",
        "粮仓湿度很低": "repeats_a_test_row",
        "粮仓温度上升": "known_to_be_true",
        "粮仓湿度升高": "did_not_flip",
    }
    held_out, true = ({pair_key(cause, DAMP.effect)} for cause in ("粮仓湿度很低", "粮仓温度上升"))
    edits = verify(
        [Edit(DAMP, cause) for cause in expected],
        held_out,
        true,
        lambda texts: [float("升高" in new) for new, _ in texts],
        settings.verification,
        flips=True,
    )
    assert {edit.cause: edit.dropped for edit in edits} == expected
    assert as_pair(edits[0], flips=True) == replace(DAMP, cause="粮仓湿度下降", label=False)
