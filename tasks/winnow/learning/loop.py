"""The one training loop: resumable, and data-parallel when it is started in a process group."""

import math
import os
import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor, distributed, nn

from winnow.errors import PipelineError
from winnow.learning.plan import Plan
from winnow.progress import Progress, say

Example = TypeVar("Example")
CHECKPOINT_SECONDS = 120.0
_WARM_UP = 0.08
_BATCHES_SORTED_TOGETHER = 8


def shuffled_batches(
    examples: Sequence[Example], size: int, length: Callable[[Example], int], chance: random.Random
) -> list[list[Example]]:
    """Random batches whose members are of like length."""
    order = chance.sample(list(examples), len(examples))
    pool = size * _BATCHES_SORTED_TOGETHER
    order = [item for at in range(0, len(order), pool) for item in sorted(order[at : at + pool], key=length)]
    batches = [order[at : at + size] for at in range(0, len(order), size)]
    chance.shuffle(batches)
    return batches


def schedule(
    plan: Plan, epoch: Callable[[random.Random], Sequence[Example]], length: Callable[[Example], int]
) -> list[list[Example]]:
    """Every batch of a training run. The seed fixes them, so a resumed run sees the same ones."""
    chance = random.Random(plan.seed)
    steps: list[list[Example]] = []
    for number in range(math.ceil(plan.epochs)):
        batches = shuffled_batches(epoch(chance), plan.batch_size, length, chance)
        steps += batches[: math.ceil(len(batches) * min(plan.epochs - number, 1))]
    return steps


def trainable(model: nn.Module) -> dict[str, nn.Parameter]:
    return {name: weight for name, weight in model.named_parameters() if weight.requires_grad}


def is_leader() -> bool:
    """Whether this is the process that writes results."""
    return os.environ.get("RANK", "0") == "0"


def fit(
    model: nn.Module,
    head: Sequence[nn.Parameter],
    steps: Sequence[Sequence[Example]],
    loss: Callable[[Sequence[Example]], Tensor],
    plan: Plan,
    *,
    label: str,
    checkpoint: Path | None = None,
) -> list[float]:
    """Train on `steps` and return the loss of each. `loss` gives the mean over its examples."""
    weights = trainable(model)
    rank, workers = (distributed.get_rank(), distributed.get_world_size()) if distributed.is_initialized() else (0, 1)
    in_head = set(map(id, head))
    groups = [[weight for weight in weights.values() if id(weight) not in in_head], list(head)]
    optimiser = torch.optim.AdamW([{"params": group} for group in groups], weight_decay=plan.weight_decay, fused=True)
    curve = _resume(checkpoint, weights, optimiser)
    progress, saved = Progress(label, len(steps), len(curve)), time.monotonic()
    model.train()
    for step in range(len(curve), len(steps)):
        torch.manual_seed(plan.seed * 1_000_003 + step)
        pace = min((step + 1) / (_WARM_UP * len(steps)), (1 - step / len(steps)) / (1 - _WARM_UP), 1)
        for group, rate in zip(optimiser.param_groups, (plan.learning_rate, plan.head_learning_rate), strict=True):
            group["lr"] = rate * pace
        value = torch.zeros((), device=next(iter(weights.values())).device)
        if share := steps[step][rank::workers]:
            value = loss(share) * (len(share) / len(steps[step]))
            value.backward()
        if workers > 1:
            value = _sum_over_workers(value, list(weights.values()))
        nn.utils.clip_grad_norm_(weights.values(), 1.0, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
        curve.append(value.item())
        if not math.isfinite(curve[-1]):
            raise PipelineError(f"{label}: the loss is no longer a number at step {step}. Lower learning_rate.")
        if is_leader():
            progress.advance()
            if checkpoint and time.monotonic() - saved >= CHECKPOINT_SECONDS:
                _save(checkpoint, weights, optimiser, curve)
                saved = time.monotonic()
    model.eval()
    return curve


def _sum_over_workers(loss: Tensor, weights: list[nn.Parameter]) -> Tensor:
    parts = [torch.zeros_like(weight) if weight.grad is None else weight.grad for weight in weights]
    flat = torch.cat([loss.detach().reshape(1), *(part.flatten() for part in parts)])
    distributed.all_reduce(flat)
    for weight, summed in zip(weights, flat[1:].split([weight.numel() for weight in weights]), strict=True):
        weight.grad = summed.view_as(weight)
    return flat[0]


def _save(path: Path, weights: dict[str, nn.Parameter], optimiser: torch.optim.Optimizer, curve: list[float]) -> None:
    tensors = {"curve": torch.tensor(curve, dtype=torch.float64)}
    for name, weight in weights.items():
        tensors[name] = weight.detach()
        tensors.update({f"{name}/{key}": value for key, value in optimiser.state[weight].items()})
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    save_file(tensors, partial)
    partial.replace(path)


def _resume(path: Path | None, weights: dict[str, nn.Parameter], optimiser: torch.optim.Optimizer) -> list[float]:
    if path is None or not path.exists():
        return []
    try:
        tensors = load_file(path)
    except SafetensorError:
        say("  The checkpoint is damaged, so training starts again.")
        return []
    for name, weight in weights.items():
        weight.data.copy_(tensors[name])
        keys = [key for key in ("step", "exp_avg", "exp_avg_sq") if f"{name}/{key}" in tensors]
        optimiser.state[weight] = {key: tensors[f"{name}/{key}"].to(weight.device, copy=True) for key in keys}
    curve: list[float] = tensors["curve"].tolist()
    say(f"  Resuming after step {len(curve)}.")
    return curve
