import math
import random

import pytest
import torch

from winnow.causal.calibration import Judged, calibration_error, fit_calibration
from winnow.causal.contrasts import contrasts
from winnow.causal.evaluation import measure, score_all
from winnow.causal.plan import ScorerPlan
from winnow.causal.training import hinge_loss, rankings
from winnow.records import Claim, LabelledPair

LEAK = LabelledPair("漏雨", "受潮", edited_cause="不漏雨", wrong_effect="变干", group="a", topic="mould")
HEAT = LabelledPair("虫多", "发热", feedback=True, group="b", topic="pests")
ENGLISH = LabelledPair("rain", "wet grain", group="c")


def test_the_hinge_is_zero_once_the_true_pair_leads_by_the_margin():
    loss = hinge_loss(torch.tensor([0.9, 0.6, 0.2]), torch.tensor([0.1, 0.5, 0.7]), 0.3)
    assert loss.tolist() == pytest.approx([0, 0.2, 0.8])


def test_a_true_pair_is_set_against_every_kind_of_negative():
    assert contrasts([LEAK, HEAT, ENGLISH], random.Random(0))[0].negatives == {
        "reversed": Claim("受潮", "漏雨"),
        "edited_cause": Claim("不漏雨", "受潮"),
        "wrong_effect": Claim("漏雨", "变干"),
        "unrelated": Claim("漏雨", "发热"),
        "opposite_sign": Claim("漏雨", "受潮", "suppresses"),
    }


def test_a_feedback_loop_or_a_known_truth_is_never_a_negative():
    found = contrasts([HEAT, LEAK, LabelledPair("受潮", "漏雨", group="a")], random.Random(0))
    assert all("reversed" not in contrast.negatives for contrast in found)


def test_a_pair_labelled_false_is_ranked_under_the_true_pair_of_its_group():
    false = LabelledPair("晴天", "受潮", label=False, group="a")
    found = rankings([LEAK, HEAT, false], ScorerPlan(backbone="none"), random.Random(0))
    assert [ranking.true for ranking in found if false.claim in ranking.false] == [LEAK.claim]


def test_a_constant_scorer_is_no_better_than_chance_and_a_broken_one_is_not_measured():
    def figures(value):
        return measure([LEAK, HEAT], score_all([LEAK, HEAT], lambda claims: [value] * len(claims))).figures()

    assert figures(0.9)["accuracy"] == 0.5
    assert figures(0.9)["calibration_error"] == pytest.approx(0.4)
    assert math.isnan(figures(math.nan)["accuracy"])


def test_calibration_recovers_the_true_probabilities_from_overconfident_logits():
    chance = random.Random(0)
    odds = [chance.gauss(0, 2) for _ in range(5000)]
    rows = [Judged(4 * each + 3, chance.random() < 1 / (1 + math.exp(-each)), 1) for each in odds]
    calibration = fit_calibration(rows)
    assert (calibration.slope, calibration.intercept) == pytest.approx((0.25, -0.75), abs=0.08)
    assert calibration_error([row._replace(value=calibration.strength(row.value)) for row in rows]) < 0.03
