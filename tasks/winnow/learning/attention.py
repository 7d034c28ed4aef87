"""An encoder's attention over packed tokens, with DeBERTa's relative positions where the model has them."""

from functools import cache
from itertools import groupby
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from winnow.learning.families import Layer
from winnow.learning.packing import Packing
from winnow.learning.products import Products

_KEPT_REACH = 128


class Attention:
    def __init__(self, model: Any, products: Products, fast: torch.dtype) -> None:
        self._heads, self._products = model.config.num_attention_heads, products
        self._relative: Any = model.base_model.encoder if model.config.model_type == "deberta-v2" else None
        self._on_cpu = model.device.type == "cpu"
        self._exact = torch.float32 if self._on_cpu else fast
        self._serving = False
        self._kept: dict[Layer, list[Tensor]] = {}
        self._table = self._relative.get_rel_embedding().detach().to(fast) if self._relative else torch.empty(0)
        self._rows = cache(self._rows_of)

    def prepare_to_serve(self) -> None:
        self._serving = True

    def __call__(self, layer: Layer, query: Tensor, key: Tensor, value: Tensor, packing: Packing) -> Tensor:
        """`query` has a row for every token, or only for each text's first."""
        first_only = len(query) != len(key)
        if not (self._serving and self._on_cpu):
            padded = query[:, None] if first_only else packing.pad(query)
            blocked = torch.where(packing.mask, 0.0, -1e9)[:, None, None, :].to(self._exact)
            found = self._attend(layer, padded, packing.pad(key), packing.pad(value), blocked)
            return found[:, 0] if first_only else packing.pack(found)
        # Texts of one length need no padding, so a text's arithmetic is the same in any batch.
        runs = [(len(list(texts)), length) for length, texts in groupby(packing.lengths)]
        queries = query.split([count * (1 if first_only else length) for count, length in runs])
        keys, values = (part.split([count * length for count, length in runs]) for part in (key, value))
        parts = [
            self._attend(layer, *(torch.unflatten(part, 0, (count, -1)) for part in run)).flatten(0, 1)
            for (count, _), *run in zip(runs, queries, keys, values, strict=True)
        ]
        return torch.cat(parts) if len(parts) > 1 else parts[0]

    def _attend(self, layer: Layer, query: Tensor, key: Tensor, value: Tensor, bias: Tensor | None = None) -> Tensor:
        given = query.dtype
        query, key, value = map(self._by_head, (query, key, value))
        scale = query.shape[-1] ** -0.5
        if self._relative:
            reach, rows = self._rows(key.shape[2])
            rows, shape = rows[: query.shape[2]], (*key.shape[:2], -1, -1)
            as_queries, as_keys = self._positions(layer, reach)
            to_position = torch.einsum("bhld,hpd->bhlp", query, as_keys).gather(-1, rows.expand(shape))
            from_position = torch.einsum("bhld,hpd->bhlp", key, as_queries).gather(-1, rows.T.expand(shape))
            scale /= 3**0.5
            relative = (to_position + from_position.mT) * scale
            bias = relative if bias is None else relative + bias
        found = functional.scaled_dot_product_attention(query, key, value, bias, scale=scale)
        return found.transpose(1, 2).to(given).flatten(2)

    def _by_head(self, padded: Tensor) -> Tensor:
        split = torch.unflatten(padded, -1, (self._heads, -1)).transpose(-2, -3)
        return split.to(self._exact, memory_format=torch.contiguous_format)

    def _rows_of(self, length: int) -> tuple[int, Tensor]:
        """How far positions reach within `length`, and each token pair's row among the embeddings of that reach."""
        reach = min(length, len(self._table) // 2)
        with torch.inference_mode(False):
            distances = self._relative.get_rel_pos(torch.empty(1, length, 1, device=self._table.device))[0]
            return reach, (distances + reach).clamp(0, 2 * reach - 1)

    def _positions(self, layer: Layer, reach: int) -> list[Tensor]:
        """The embeddings of the distances within `reach`, as queries and as keys. Only training changes them."""
        if not self._serving or reach > _KEPT_REACH:
            return self._project(layer, reach)
        if layer not in self._kept:
            self._kept[layer] = self._project(layer, _KEPT_REACH)
        return [_middle(part, 1, reach) for part in self._kept[layer]]

    def _project(self, layer: Layer, reach: int) -> list[Tensor]:
        embeddings = _middle(self._table, 0, reach)
        return list(map(self._by_head, self._products.in_floats(embeddings, layer.query, layer.key)))


def _middle(table: Tensor, dimension: int, reach: int) -> Tensor:
    middle = table.shape[dimension] // 2
    return table.narrow(dimension, max(middle - reach, 0), 2 * min(reach, middle))
