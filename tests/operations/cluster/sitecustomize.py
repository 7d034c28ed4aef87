"""Loaded by training pods. While the file `hold` exists, the scorer stops at a checkpoint after 20 steps."""

import time
from pathlib import Path

from winnow.learning import loop

save = loop._save


def save_and_hold(path, weights, optimiser, curve):
    if len(curve) == 20 and "train_scorer" in path.parts:
        save(path, weights, optimiser, curve)
        while Path("/workspace/hold").exists():
            time.sleep(0.2)


loop.CHECKPOINT_SECONDS, loop._save = 0, save_and_hold
