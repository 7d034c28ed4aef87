"""Sentence vectors for wordings."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from winnow.learning.encoder import Encoder, length_batches
from winnow.learning.plan import Plan


def embed(texts: Sequence[str], backbone: Path) -> NDArray[np.float32]:
    """One mean-pooled unit vector for each text. Each call loads the model, so pass all the texts at once."""
    encoder = Encoder(backbone, Plan(backbone=backbone.name, tuned_layers=0, max_tokens=64)).eval()
    tokens = encoder.tokenize(texts)
    vectors = np.empty((len(tokens), encoder.width), np.float32)
    with torch.inference_mode():
        for batch in length_batches(tokens, encoder.device):
            states, packing = encoder([tokens[index] for index in batch])
            vectors[batch] = functional.normalize(packing.pad(states.float()).sum(1)).cpu().numpy()
    return vectors
