"""A pretrained transformer, run the way that short texts need.

transformers supplies the weights, the tokenizer, the embeddings and the head. The layers are run
here, with the same results, because four things that it does not do make training on a CPU fit
in minutes: no padding outside attention, only the relative positions that a batch can reach,
only the first token in the last layer, and frozen layers run once for each text.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModelForSequenceClassification

from winnow.learning import families
from winnow.learning.attention import Attention
from winnow.learning.device import matmul_type, pick_device
from winnow.learning.families import Layer
from winnow.learning.int8 import load_int8
from winnow.learning.packing import Packing, in_length_batches, length_batches
from winnow.learning.plan import Plan
from winnow.learning.pretrained import load_config, load_pretrained, load_tokenizer
from winnow.learning.products import Products
from winnow.learning.weights import load_weights
from winnow.progress import Progress

_MEMORY_FOR_FROZEN_STATES = 2**30


@dataclass(frozen=True, slots=True)
class Tokens:
    ids: tuple[int, ...]
    first_segment: int

    def __len__(self) -> int:
        return len(self.ids)


class Encoder(nn.Module):
    def __init__(self, backbone: Path, plan: Plan) -> None:
        super().__init__()
        config = load_config(backbone)
        families.check_supported(config, plan.backbone)
        config.num_hidden_layers = min(plan.layers or config.num_hidden_layers, config.num_hidden_layers)
        self.plan, self.device = plan, pick_device()
        self.matmul_type = matmul_type(self.device)
        self.tokenizer: Any = load_tokenizer(backbone)
        self.model: Any = load_pretrained(AutoModelForSequenceClassification, backbone, config=config, dtype="auto")
        _widen(self.model)
        self.model.to(self.device)
        self.width: int = config.hidden_size
        self._layers = families.layers(self.model)
        self.products = Products(self.model, self.matmul_type)
        self._attention = Attention(self.model, self.products, self.matmul_type)
        self._frozen = self._freeze(plan.tuned_layers)
        self._remembered: dict[Tokens, Tensor] = {}
        self._room = 0

    def _freeze(self, tuned: int | None) -> int:
        """Leave only the top layers trainable, and return how many lie below them."""
        self.model.requires_grad_(False)
        shared = self.model.config.model_type == "albert"
        frozen = 0 if tuned is None or shared else max(len(self._layers) - tuned, 0)
        for layer in self._layers[frozen:]:
            for module in layer.modules():
                module.requires_grad_(True)
        self._cast(self._layers[:frozen])
        return frozen

    def _cast(self, layers: Sequence[Layer]) -> None:
        self.products.keep_in_fast_type(module for layer in layers for module in layer.modules())

    def prepare_to_serve(self) -> None:
        self._cast(self._layers)
        self._attention.prepare_to_serve()
        self.remember_frozen_states(False)

    def serve(self, owner: nn.Module, folder: Path) -> None:
        """Load the stored weights of the model that this encoder is part of, and get ready to answer."""
        load_weights(owner.eval(), folder)
        self.prepare_to_serve()
        load_int8(self.products, self.device, folder)

    def remember_frozen_states(self, remember: bool) -> None:
        self._remembered = {}
        self._room = _MEMORY_FOR_FROZEN_STATES if remember and self._frozen else 0

    def train(self, mode: bool = True) -> "Encoder":
        # The wrapped model's own dropout stays off: `plan.dropout` stands in for it.
        self.training = mode
        return self

    def tokenize(self, texts: Sequence[str], seconds: Sequence[str] | None = None) -> list[Tokens]:
        if not texts:
            return []
        encoded = self.tokenizer(
            list(texts),
            None if seconds is None else list(seconds),
            truncation=True,
            max_length=self.plan.max_tokens,
            return_token_type_ids=True,
            return_attention_mask=False,
        )
        rows = zip(encoded["input_ids"], encoded["token_type_ids"], strict=True)
        return [Tokens(tuple(ids), segments.count(0)) for ids, segments in rows]

    def forward(self, texts: Sequence[Tokens], *, first_only: bool = False) -> tuple[Tensor, Packing]:
        """Packed states of every token (eq. 8), or of each text's first token."""
        packing = Packing(texts, self.device)
        with torch.no_grad():
            states = self._recall(texts) if self._room or self._remembered else self._lower(texts, packing)
        tuned = self._layers[self._frozen :]
        states = self._run(tuned, states, packing, first_only, self.plan.dropout if self.training else 0)
        return (states[packing.starts] if first_only and not tuned else states), packing

    def unit_vectors(self, texts: Sequence[Tokens]) -> Tensor:
        """The mean of each text's token states, at unit length."""

        def sums(batch: list[Tokens]) -> Tensor:
            states, packing = self.forward(batch)
            return packing.pad(states).sum(1)

        return functional.normalize(in_length_batches(texts, self.device, sums))

    @torch.no_grad()
    def run_frozen_layers(self, texts: Sequence[Tokens]) -> None:
        """Remember these texts' states now, in batches with less padding than training's have."""
        progress = Progress("Reading the training text", sum(map(len, texts)))
        for batch in length_batches(texts, self.device):
            if self._room > 0:
                self._recall([texts[at] for at in batch])
            progress.advance(sum(len(texts[at]) for at in batch))

    def _lower(self, texts: Sequence[Tokens], packing: Packing) -> Tensor:
        longest, pad = max(packing.lengths), (self.model.config.pad_token_id,)
        ids = torch.tensor([text.ids + pad * (longest - len(text)) for text in texts])
        segments = torch.arange(longest) >= torch.tensor([[text.first_segment] for text in texts])
        states = families.embed(self.model, ids.to(self.device), segments.long().to(self.device))
        return self._run(self._layers[: self._frozen], packing.pack(states), packing, False, 0)

    def _recall(self, texts: Sequence[Tokens]) -> Tensor:
        new = [text for text in dict.fromkeys(texts) if text not in self._remembered]
        fresh: dict[Tokens, Tensor] = {}
        if new:
            packing = Packing(new, self.device)
            states = self._lower(new, packing).to(self.matmul_type)
            fresh = dict(zip(new, states.split(packing.lengths), strict=True))
            if self._room > 0:
                self._room -= states.nbytes
                self._remembered.update(fresh)
        return torch.cat([fresh[text] if text in fresh else self._remembered[text] for text in texts]).float()

    def _run(
        self, layers: Sequence[Layer], states: Tensor, packing: Packing, first_only: bool, dropout: float
    ) -> Tensor:
        for number, layer in enumerate(layers, 1):
            if first_only and number == len(layers):
                key, value = self.products(states, layer.key, layer.value)
                states = states[packing.starts]
                (query,) = self.products(states, layer.query)
            else:
                query, key, value = self.products(states, layer.query, layer.key, layer.value)
            (mixed,) = self.products(self._attention(layer, query, key, value, packing), layer.mix)
            states = layer.mix_norm(states + functional.dropout(mixed, dropout))
            (fed,) = self.products(layer.activation(*self.products(states, layer.up)), layer.down)
            states = layer.down_norm(states + functional.dropout(fed, dropout))
        return states


def _widen(model: Any) -> None:
    """To float32, but for the word embeddings: two thirds of a multilingual model, and only ever looked up."""
    words = model.get_input_embeddings()
    words.register_forward_hook(lambda _module, _ids, rows: rows.float())
    for weight in model.parameters():
        if weight is not words.weight:
            weight.data = weight.data.float()
