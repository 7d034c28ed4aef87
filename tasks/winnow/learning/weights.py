"""A trained model on disk: only the weights that training changed. The backbone holds the rest."""

from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import nn

from winnow.errors import DamagedModelError
from winnow.learning.loop import trainable

FILE = "weights.safetensors"


def save_weights(model: nn.Module, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    tuned = {name: weight.detach().to("cpu", torch.float16) for name, weight in trainable(model).items()}
    save_file(tuned, folder / FILE)


def read_tensors(path: Path) -> dict[str, torch.Tensor]:
    try:
        return load_file(path)
    except (SafetensorError, FileNotFoundError) as error:
        raise DamagedModelError(f"The model in {path.parent} is damaged: {error}") from error


def load_weights(model: nn.Module, folder: Path) -> None:
    tuned = read_tensors(folder / FILE)
    if tuned.keys() != trainable(model).keys():
        raise DamagedModelError(f"The weights in {folder} do not belong to the backbone that its model.json names.")
    model.load_state_dict(tuned, strict=False)
