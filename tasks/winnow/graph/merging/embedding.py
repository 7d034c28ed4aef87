"""Sentence vectors for wordings."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from winnow.learning.encoder import Encoder
from winnow.learning.plan import Plan


def embed(texts: Sequence[str], backbone: Path) -> NDArray[np.float32]:
    """One mean-pooled unit vector for each text. Each call loads the model, so pass all the texts at once."""
    encoder = Encoder(backbone, Plan(backbone=backbone.name, tuned_layers=0, max_tokens=64)).eval()
    with torch.inference_mode():
        return np.asarray(encoder.unit_vectors(encoder.tokenize(texts)).cpu(), np.float32)
