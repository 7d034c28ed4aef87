"""One decoder layer's keys and values of the tokens written so far."""

import torch
from torch import Tensor
from torch.nn import functional

_GROWTH = 16


class Past:
    """With one query a row, attention is two weighted sums of rows. `embedding_bag` does those thrice as fast as
    the attention kernel, which is built for many queries. For that, keys are kept with their positions last."""

    def __init__(self, like: Tensor) -> None:
        rows, heads, width = like.shape
        self._keys, self._values = like.new_zeros(rows, heads, width, 1), like.new_zeros(rows, heads, 1, width)
        self._length = 0

    def attend(self, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        """Each is [row, head, width]. The key and the value are kept."""
        rows, _, width = query.shape
        self._keys[:rows, :, :, self._length], self._values[:rows, :, self._length] = key, value
        self._length += 1
        scores = _weighted_sums(self._keys, query.flatten(0, 1) * width**-0.5)
        return _weighted_sums(self._values, scores[:, : self._length].softmax(-1)).view(rows, -1)

    def follow(self, parents: Tensor, moved: Tensor) -> None:
        """Row i goes on from row `parents[i]`. `moved` are the rows for which the two differ."""
        if len(parents) > len(self._keys) or self._length == self._keys.shape[3]:
            self._keys = functional.pad(self._keys.index_select(0, parents), (0, _GROWTH))
            self._values = functional.pad(self._values.index_select(0, parents), (0, 0, 0, _GROWTH))
        elif len(moved):
            for kept in (self._keys, self._values):
                kept.index_copy_(0, moved, kept.index_select(0, parents[moved]))


def _weighted_sums(matrices: Tensor, weights: Tensor) -> Tensor:
    """For each row of `weights`, the weighted sum of the first rows of its own matrix."""
    count, used = weights.shape
    starts = torch.arange(count, device=weights.device)[:, None] * matrices.shape[2]
    rows = starts + torch.arange(used, device=weights.device)
    return functional.embedding_bag(rows, matrices.flatten(0, 2), mode="sum", per_sample_weights=weights)
