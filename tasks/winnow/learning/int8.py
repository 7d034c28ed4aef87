"""Whether a stored model serves in 8-bit integers. A stage tries it, and keeps what it found beside the weights."""

import os
from collections.abc import Callable
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor

from winnow.learning.products import Products
from winnow.learning.weights import read_tensors

FILE = "int8.safetensors"
_MOST_DRIFT = 0.12


def runs_int8(device: torch.device) -> bool:
    return device.type == "cpu" and torch.cpu._is_avx2_supported() and os.environ.get("WINNOW_PRECISION") != "float32"


@torch.inference_mode()
def try_int8(products: Products, device: torch.device, run: Callable[[], Tensor], folder: Path) -> bool:
    """`run` is one pass over typical input. The model stays in floats if integers move its outputs too far."""
    if not runs_int8(device):
        return False
    peaks = products.survey()
    exact = run()
    products.use_int8(peaks)
    if drift(run(), exact) > _MOST_DRIFT:
        products.use_int8({})
        return False
    save_file(peaks, folder / FILE)
    return True


def load_int8(products: Products, device: torch.device, folder: Path) -> None:
    if runs_int8(device) and (folder / FILE).exists():
        products.use_int8(read_tensors(folder / FILE))


def drift(found: Tensor, expected: Tensor) -> float:
    """The root mean square of the differences, as a share of how much the expected values vary."""
    return float((found - expected).square().mean().sqrt() / expected.std(correction=0).clamp(min=0.5))
