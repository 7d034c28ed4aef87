"""Batches of texts of unlike length, without padding where it would cost."""

from collections.abc import Callable, Iterator, Sequence, Sized
from typing import TypeVar

import torch
from torch import Tensor

from winnow.progress import Progress

Text = TypeVar("Text", bound=Sized)


class Packing:
    """Moves between padded [text, position, …] and packed [token, …] tensors."""

    def __init__(self, texts: Sequence[Sized], device: torch.device) -> None:
        self.lengths = [len(text) for text in texts]
        lengths = torch.tensor(self.lengths)
        mask = torch.arange(max(self.lengths)) < lengths[:, None]
        self.mask = mask.to(device)
        self.starts = (lengths.cumsum(0) - lengths).to(device)
        self._places = mask.flatten().nonzero()[:, 0].to(device)

    def pack(self, padded: Tensor) -> Tensor:
        flat = padded.flatten(0, 1)
        return flat if len(flat) == len(self._places) else flat.index_select(0, self._places)

    def pad(self, packed: Tensor) -> Tensor:
        if len(packed) < self.mask.numel():
            zeros = packed.new_zeros(self.mask.numel(), *packed.shape[1:])
            packed = zeros.index_copy_(0, self._places, packed)
        return torch.unflatten(packed, 0, self.mask.shape)


def length_batches(texts: Sequence[Sized], device: torch.device) -> Iterator[list[int]]:
    """Indices of texts of like length, as many at once as the device handles best."""
    budget = 32_768 if device.type == "cuda" else 1024
    batch: list[int] = []
    for index in sorted(range(len(texts)), key=lambda index: len(texts[index])):
        if batch and (len(batch) + 1) * len(texts[index]) > budget:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def in_length_batches(
    texts: Sequence[Text], device: torch.device, read: Callable[[list[Text]], Tensor], label: str = "Reading"
) -> Tensor:
    """What `read` gives for each text, in the texts' own order."""
    results, order, progress = [], [], Progress(label, sum(map(len, texts)))
    for batch in length_batches(texts, device):
        results.append(read([texts[at] for at in batch]))
        order += batch
        progress.advance(sum(len(texts[at]) for at in batch))
    return torch.cat(results)[torch.tensor(order).argsort().to(results[0].device)] if order else torch.empty(0)
