import subprocess
import sys

import pytest
import torch

from winnow.errors import PipelineError
from winnow.learning import loop
from winnow.learning.plan import Plan

PLAN = Plan(backbone="none", epochs=2.5, batch_size=5, head_learning_rate=0.1)


def train(checkpoint=None, dies_at=None, scale=1.0):
    torch.manual_seed(0)
    model = torch.nn.Linear(1, 1)
    steps = loop.schedule(PLAN, lambda chance: [number / 20 for number in range(20)], int)

    def loss(batch):
        if dies_at is not None and batch == steps[dies_at]:
            raise KeyboardInterrupt
        inputs = torch.tensor(batch)[:, None]
        return scale * (model(inputs) - 3 * inputs).square().mean()

    curve = loop.fit(model, list(model.parameters()), steps, loss, PLAN, label="test", checkpoint=checkpoint)
    return curve, model.weight.item()


def test_a_fraction_of_an_epoch_is_a_fraction_of_its_steps():
    assert len(train()[0]) == 10


def test_a_killed_run_resumes_to_the_same_result(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "checkpoint", dies_at=6)
    assert train(tmp_path / "checkpoint") == train()
    assert "Resuming after step 6" in capsys.readouterr().err


def test_a_damaged_checkpoint_starts_training_again(tmp_path):
    (tmp_path / "checkpoint").write_bytes(b"half a file")
    assert train(tmp_path / "checkpoint") == train()


def test_a_loss_that_is_not_a_number_stops_training():
    with pytest.raises(PipelineError, match="no longer a number"):
        train(scale=float("nan"))


def test_two_processes_learn_what_one_does(tmp_path):
    workers = [
        subprocess.Popen(
            [sys.executable, __file__, str(tmp_path / "meeting"), str(rank)], stdout=subprocess.PIPE, text=True
        )
        for rank in range(2)
    ]
    weights = [float(worker.communicate(timeout=120)[0].split()[-1]) for worker in workers]
    assert weights == pytest.approx([train()[1]] * 2, abs=1e-5)


if __name__ == "__main__":
    import os

    os.environ.update(WORLD_SIZE="2", RANK=sys.argv[2], GLOO_SOCKET_IFNAME="lo0" if sys.platform == "darwin" else "lo")
    torch.distributed.init_process_group("gloo", f"file://{sys.argv[1]}", rank=int(sys.argv[2]), world_size=2)
    print(train()[1])
