"""What training leaves beside a summariser's weights."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch

from winnow.news.summariser.network import Bart
from winnow.news.summariser.plan import SummariserPlan
from winnow.news.summariser.training import Lesson, loss_terms


@dataclass(frozen=True)
class SummariserManifest:
    """`probe_loss` is the loss on `probes` while the model was still in the trainer's memory.

    `spread` is how far apart the encoder puts different stories, as a share of how far it did before training.
    """

    plan: SummariserPlan
    shortlist: list[int]
    probes: list[Lesson]
    probe_loss: float
    spread: float


@torch.no_grad()
def probe_loss(bart: Bart, probes: Sequence[Lesson], shortlist: Sequence[int]) -> float:
    return float(loss_terms(bart, probes, torch.tensor(shortlist, device=bart.device), None)["ce"])
