import itertools
import math
import multiprocessing
import os
import random
import signal
import sys

import pytest
from hypothesis import given, settings, strategies

from winnow.errors import DamagedModelError, InputError, PipelineError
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


@pytest.mark.parametrize("event", ["shutil.copyfile", "os.rename"])
@pytest.mark.parametrize("count", [1, 2])
def test_a_promotion_that_is_killed_leaves_a_whole_live_model_and_is_made_once(submit, event, count):
    first, registry = submit(0.8), submit.registry

    def promote():
        seen = itertools.count(1)
        sys.addaudithook(lambda name, _: name == event and next(seen) == count and os.kill(os.getpid(), signal.SIGKILL))
        submit(0.9)
        os.kill(os.getpid(), signal.SIGKILL)

    killed = multiprocessing.get_context("fork").Process(target=promote)
    killed.start()
    killed.join()
    assert killed.exitcode == -signal.SIGKILL
    assert registry.is_whole(registry.live().version)
    second = submit(0.9)
    assert [each.version for each in registry.decisions()] == [first.version, second.version]
    assert registry.live().version == second.version and registry.is_whole(second.version)


def test_a_refusal_is_reconsidered_only_when_the_policy_changes(submit):
    assert submit(0.5) == submit(0.5)
    assert len(submit.registry.decisions()) == 1
    assert submit(0.5, POLICY.model_copy(update={"floors": {}})).verdict == "promoted"


def test_an_export_that_disagrees_or_does_not_load_is_refused(submit):
    def damaged(folder):
        raise DamagedModelError("damaged")

    assert "does not agree" in submit(0.9, agrees=lambda folder: False).reasons[0]
    assert "does not load" in submit(0.91, agrees=damaged).reasons[0]
    assert submit.registry.live().version is None


def test_a_promotion_by_hand_needs_a_reason_and_records_who_made_it(submit):
    refused = submit(0.5)
    with pytest.raises(InputError, match="--reason"):
        submit.registry.promote(refused.version, " ", "me")
    decision = submit.registry.promote(refused.version, "better than nothing", "me")
    assert (decision.by, submit.registry.live().version) == ("me", refused.version)


def test_a_model_that_training_comes_back_to_goes_live_again_but_not_over_a_persons_choice(submit):
    first, second = submit(0.9), submit(0.91)
    assert submit(0.9).version == submit.registry.live().version == first.version
    submit.registry.promote(second.version, "better on our depots", "me")
    submit(0.9)
    assert submit.registry.live().version == second.version


def test_trouble_that_is_not_the_models_decides_nothing(submit):
    def disk_full(folder):
        raise PipelineError("The cache cannot be used: database or disk is full.")

    with pytest.raises(PipelineError):
        submit(0.9, agrees=disk_full)
    assert submit(0.9).verdict == "promoted"


def test_a_damaged_live_model_is_mended_or_replaced_and_never_served(submit, tmp_path):
    live, registry = submit(0.9).version, submit.registry
    (registry.path(live) / "weights").write_text("0.1")
    assert (registry.checked_path(live, tmp_path / "candidate") / "weights").read_text() == "0.9"
    (registry.path(live) / "weights").write_text("cut sho")
    with pytest.raises(DamagedModelError, match="rollback"):
        registry.checked_path(live, tmp_path / "nothing")
    assert submit(0.89).verdict == "promoted"


@settings(derandomize=True, max_examples=30, deadline=None)
@given(strategies.lists(strategies.tuples(strategies.booleans(), strategies.booleans()), min_size=1, max_size=60))
def test_a_candidate_that_wins_wherever_the_live_model_does_is_never_called_worse(rows):
    live, better = outcomes([old for old, _ in rows]), outcomes([old or new for old, new in rows])
    no_floors = POLICY.model_copy(update={"floors": {}})
    assert objections(better, live, live.figures()["accuracy"], no_floors) == []
    if better.figures()["accuracy"] - live.figures()["accuracy"] > 0.1:
        assert objections(live, better, None, no_floors)
