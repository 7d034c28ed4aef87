import json
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
import torch

from winnow.errors import InputError, PipelineError, SettingsError
from winnow.files import read_records
from winnow.pipeline.launcher import launch
from winnow.pipeline.training import ensure_trained, is_trained, train_stage, train_work_only, work_folder
from winnow.records import LabelledPair

from ..miniature import command, configure, pairs
from ..operations.prepared import prepared_project, write_training_pairs

STAGE = "train_scorer"


@pytest.fixture
def prepared(tmp_path, backbone):
    return prepared_project(tmp_path / "workspace", backbone)


def count_pairs(workspace, folder, checkpoint):
    """A trainer whose model says how many pairs it saw."""
    folder.mkdir(parents=True)
    (folder / "seen").write_text(str(len(read_records(workspace.build / "training" / "train.jsonl", LabelledPair))))
    return [1.0]


def losses(result):
    return [float(row.split(",")[1]) for row in (result / "loss.csv").read_text().split()[1:]]


def test_a_stopped_run_leaves_its_checkpoint_for_the_next_and_no_result(prepared):
    def stopped(workspace, folder, checkpoint):
        count_pairs(workspace, folder, checkpoint)
        checkpoint.write_text("step 7")
        raise KeyboardInterrupt

    def resumed(workspace, folder, checkpoint):
        assert checkpoint.read_text() == "step 7"
        return count_pairs(workspace, folder, checkpoint)

    with pytest.raises(KeyboardInterrupt):
        ensure_trained(prepared.workspace, STAGE, stopped)
    assert not is_trained(prepared.workspace, STAGE)
    result = ensure_trained(prepared.workspace, STAGE, resumed)
    assert list(result.parent.iterdir()) == [result]


def test_inputs_that_change_meanwhile_are_an_error_and_never_reach_the_trainer(prepared):
    workspace = prepared.workspace
    original = work_folder(workspace, STAGE)

    def overtaken(pinned, folder, checkpoint):
        write_training_pairs(workspace, pairs()[:10])
        return count_pairs(pinned, folder, checkpoint)

    with pytest.raises(PipelineError, match="inputs of train_scorer changed"):
        ensure_trained(workspace, STAGE, overtaken)
    assert not is_trained(workspace, STAGE)
    assert (original / "result" / "model" / "seen").read_text() == str(len(pairs()))


def test_other_code_than_the_worker_prepared_is_refused(prepared):
    path = prepared.workspace.stage_settings(STAGE)
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"code": "0123456789ab"}))
    with pytest.raises(PipelineError, match=r"prepared for code 0123456789ab.*training\.kubernetes\.image"):
        train_work_only(prepared.workspace, STAGE)
    assert not work_folder(prepared.workspace, STAGE).exists()


def test_other_settings_than_the_worker_prepared_are_refused(prepared):
    configure(prepared, scorer={"seed": 5})
    with pytest.raises(PipelineError, match=r"`scorer` in params\.yaml has changed"):
        train_work_only(prepared.workspace, STAGE)
    assert not work_folder(prepared.workspace, STAGE).exists()


def test_a_stage_that_does_not_train_or_lacks_its_inputs_is_explained(prepared):
    with pytest.raises(InputError, match=r"'publish' is not a training stage.*train_scorer"):
        train_work_only(prepared.workspace, "publish")
    with pytest.raises(PipelineError, match=r"train\.jsonl, which is missing"):
        train_work_only(prepared.workspace, "train_extractor")


def test_a_second_trainer_waits_and_takes_the_first_ones_result(prepared, capsys):
    started, said, calls = threading.Event(), [], []

    def slow(workspace, folder, checkpoint):
        calls.append(folder)
        started.set()
        deadline = time.monotonic() + 30
        while "Waiting for another process" not in "".join(said) and time.monotonic() < deadline:
            said.append(capsys.readouterr().err)
            time.sleep(0.02)
        return count_pairs(workspace, folder, checkpoint)

    with ThreadPoolExecutor() as pool:
        first = pool.submit(ensure_trained, prepared.workspace, STAGE, slow)
        assert started.wait(60)
        assert ensure_trained(prepared.workspace, STAGE, slow) == first.result()
    assert len(calls) == 1


def test_old_work_folders_are_removed_unless_someone_is_training_there(prepared):
    workspace = prepared.workspace
    abandoned = ensure_trained(workspace, STAGE, count_pairs).parent
    write_training_pairs(workspace, pairs()[:20])
    busy = work_folder(workspace, STAGE)

    def overtaken(pinned, folder, checkpoint):
        curve = count_pairs(pinned, folder, checkpoint)
        write_training_pairs(workspace, pairs()[:10])
        train_stage(workspace, STAGE, count_pairs)
        return curve

    with pytest.raises(PipelineError, match="changed"):
        ensure_trained(workspace, STAGE, overtaken)
    assert not abandoned.exists()
    assert (busy / "result" / "model" / "seen").read_text() == "20"
    assert (workspace.build / "scorer" / "checkpoint" / "seen").read_text() == "10"


def test_two_processes_without_the_workspace_lock_learn_what_one_does(prepared, tmp_path, backbone, monkeypatch):
    monkeypatch.setenv("WINNOW_PRECISION", "float32")
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    alone = train_work_only(prepared_project(tmp_path / "alone", backbone).workspace, STAGE)
    configure(prepared, training={"processes": 2})
    with prepared.workspace.lock():
        done = command("-C", prepared.workspace.root, "stage", STAGE, "--work-only")
    together = Path(done.stdout.strip())
    assert "with 2 processes" in done.stderr
    assert list(work_folder(prepared.workspace, STAGE).iterdir()) == [together]
    assert losses(together) == pytest.approx(losses(alone), abs=0.01)
    assert not (prepared.workspace.build / "scorer").exists()


def test_more_processes_than_gpus_are_refused(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 2)
    with pytest.raises(SettingsError, match="only 2 GPU"):
        launch(list, 3)


def in_two_processes(function, **options):
    """Under the launcher, in a process of its own, which it may fit with signal handlers."""
    script = f"from tests.pipeline import test_training as t; t.launch(t.{function}, 2)"
    environment = os.environ | {"CUDA_VISIBLE_DEVICES": ""}
    return subprocess.Popen(
        [sys.executable, "-c", script], cwd=Path(__file__).parents[2], env=environment, text=True, **options
    )


def meet_and_wait():
    # As in a shell's background job. PyTorch's own clean-up relies on this signal.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    torch.distributed.barrier()
    os.write(1, b"met\n")
    time.sleep(120)


def fail_in_the_second():
    if torch.distributed.get_rank() == 1:
        raise SettingsError("Lower batch_size.")
    torch.distributed.barrier()


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGKILL, -9), (signal.SIGTERM, 143)])
def test_processes_listen_on_loopback_only_and_end_with_their_launcher(stop, status):
    with in_two_processes("meet_and_wait", stdout=subprocess.PIPE) as launcher:
        try:
            assert [launcher.stdout.readline() for _ in range(2)] == ["met\n"] * 2
            children = psutil.Process(launcher.pid).children()
            sockets = [
                each for process in (psutil.Process(launcher.pid), *children) for each in process.net_connections()
            ]
        finally:
            launcher.send_signal(stop)
        assert sockets
        assert {each.laddr.ip for each in sockets} <= {"127.0.0.1", "::1"}
        # The pipe closes when the last process that holds it has ended.
        launcher.communicate(timeout=60)
        assert launcher.returncode == status


def test_a_failure_in_one_process_ends_all_with_its_reason():
    launcher = in_two_processes("fail_in_the_second", stderr=subprocess.PIPE)
    assert launcher.communicate(timeout=120)[1].splitlines()[-1] == "winnow.errors.PipelineError: Lower batch_size."
