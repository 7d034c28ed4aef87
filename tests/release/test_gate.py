import math
import random

import pytest

from winnow.errors import InputError, PipelineError
from winnow.release.decide import Trial, decide
from winnow.release.gate import objections
from winnow.release.measurement import Measurement
from winnow.release.registry import Registry
from winnow.settings import GateSettings

POLICY = GateSettings(floors={"accuracy": 0.6}, ceilings={}, tolerance=0.03, max_decline=0.05, confidence=0.9)


def outcomes(wins, small_slice=None):
    result = Measurement()
    for row, win in enumerate(wins):
        result.count("accuracy", str(row), win)
    for row, win in enumerate(small_slice or []):
        result.count("accuracy/en", str(row), win)
    return result


def share(right, rows=1000):
    return [1] * round(right * rows) + [0] * (rows - round(right * rows))


def test_a_first_model_needs_only_the_floors():
    assert objections(outcomes(share(0.6)), None, None, POLICY) == []
    assert objections(outcomes(share(0.59)), None, None, POLICY) == ["accuracy 0.590 is below its floor of 0.6"]


@pytest.mark.parametrize("measured", [Measurement(), outcomes([math.nan, 1])])
def test_a_missing_or_undefined_figure_refuses(measured):
    assert "accuracy could not be measured" in objections(measured, outcomes([1, 1]), 0.9, POLICY)


def test_noise_does_not_block_an_equally_good_model():
    chance, live = random.Random(0), share(0.85)
    for _ in range(20):
        wins, losses = chance.sample(range(850), 25), chance.sample(range(850, 1000), 20)
        assert (
            objections(
                outcomes([win ^ (row in wins + losses) for row, win in enumerate(live)]), outcomes(live), 0.85, POLICY
            )
            == []
        )


def test_a_lucky_lead_on_too_few_rows_does_not_promote():
    [reason] = objections(outcomes([1] * 9 + [0] * 3), outcomes([0] * 4 + [1] * 8), None, POLICY)
    assert "may be worse" in reason


def test_a_collapse_in_one_slice_is_refused_though_the_headline_holds():
    [reason] = objections(outcomes(share(0.9), share(0.4, 40)), outcomes(share(0.9), share(0.9, 40)), None, POLICY)
    assert reason.startswith("accuracy/en fell")


@pytest.fixture
def submit(tmp_path):
    """Gates a model whose one file holds its accuracy."""
    registry = Registry(tmp_path / "models", "scorer")

    def run(accuracy, policy=POLICY, agrees=lambda folder: True):
        (tmp_path / "candidate").mkdir(exist_ok=True)
        (tmp_path / "candidate" / "weights").write_text(str(accuracy))
        trial = Trial("set", "pairs", lambda folder: outcomes(share(float((folder / "weights").read_text()))), agrees)
        return decide(registry, tmp_path / "candidate", trial, policy)

    run.registry = registry
    return run


def test_small_steps_down_stop_at_the_limit_below_the_best_ever(submit):
    decisions = [submit(accuracy) for accuracy in (0.9, 0.88, 0.86, 0.84)]
    assert [decision.verdict for decision in decisions] == ["promoted"] * 3 + ["refused"]
    assert "best ever" in decisions[-1].reasons[0]
    assert submit.registry.live().version == decisions[2].version


def test_gating_the_same_candidate_again_does_not_undo_a_rollback(submit):
    first, _ = submit(0.8), submit(0.9)
    submit.registry.roll_back("wrong on our depots", "me")
    assert submit(0.9).verdict == "rolled back"
    assert submit.registry.live().version == first.version
    with pytest.raises(InputError, match="no earlier"):
        submit.registry.roll_back("", "me")


def test_a_refusal_is_reconsidered_only_when_the_policy_changes(submit):
    assert submit(0.5) == submit(0.5)
    assert len(submit.registry.decisions()) == 1
    assert submit(0.5, POLICY.model_copy(update={"floors": {}})).verdict == "promoted"


def test_an_export_that_disagrees_or_does_not_load_is_refused(submit):
    def damaged(folder):
        raise PipelineError("damaged")

    assert "does not agree" in submit(0.9, agrees=lambda folder: False).reasons[0]
    assert "does not load" in submit(0.91, agrees=damaged).reasons[0]
    assert submit.registry.live().version is None


def test_a_promotion_by_hand_needs_a_reason_and_records_who_made_it(submit):
    refused = submit(0.5)
    with pytest.raises(InputError, match="--reason"):
        submit.registry.promote(refused.version, " ", "me")
    decision = submit.registry.promote(refused.version, "better than nothing", "me")
    assert (decision.by, submit.registry.live().version) == ("me", refused.version)
