"""BART's layers, run on packed tokens. Training and decoding share them, and differ only in how they attend."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import BartForConditionalGeneration

from winnow.errors import SettingsError
from winnow.learning.device import matmul_type, pick_device
from winnow.learning.packing import Packing
from winnow.learning.pretrained import load_config, load_pretrained
from winnow.learning.products import Products
from winnow.news.summariser.inputs import Source
from winnow.news.summariser.plan import SummariserPlan

# Given an attention module and the states that ask, returns what they find, before the output projection.
Attend = Callable[[Any, Tensor], Tensor]


class Bart(nn.Module):
    def __init__(self, backbone: Path, plan: SummariserPlan) -> None:
        super().__init__()
        self.config: Any = load_config(backbone)
        if self.config.model_type != "bart":
            raise SettingsError(f"The summariser's backbone {plan.backbone} is not a BART model.")
        self.config.decoder_layers = min(plan.layers or self.config.decoder_layers, self.config.decoder_layers)
        self.plan, self.device = plan, pick_device()
        self.matmul_type = matmul_type(self.device)
        whole = load_pretrained(BartForConditionalGeneration, backbone, config=self.config, dtype=torch.float32)
        whole.requires_grad_(False).to(self.device)
        self.encoder: Any = whole.model.encoder
        self.decoder: Any = whole.model.decoder
        self._output_bias: Tensor = whole.final_logits_bias[0]
        self.products = Products(self, self.matmul_type)
        frozen = 0 if plan.tuned_layers is None else max(len(self.encoder.layers) - plan.tuned_layers, 0)
        self.encoder.layers[frozen:].requires_grad_()
        self.decoder.layers.requires_grad_()
        self.products.keep_in_fast_type(self.encoder.layers[:frozen])

    def prepare_to_serve(self) -> None:
        self.products.keep_in_fast_type([self.eval()])

    def encode(self, sources: Sequence[Source]) -> tuple[Tensor, Packing]:
        """Y of eq. 19, one row a token."""
        packing = Packing(sources, self.device)
        present = [not each.zeroed[0] <= place < each.zeroed[1] for each in sources for place in range(len(each))]
        words = self.encoder.embed_tokens(self._tensor([token for source in sources for token in source.ids]))
        states = self._place(self.encoder, words * self._tensor(present)[:, None], self._positions(packing))
        attend = partial(self._attend, packing, None, packing, False)
        for layer in self.encoder.layers:
            states = self._feed(layer, self._mix(layer.self_attn, layer.self_attn_layer_norm, states, attend))
        return states, packing

    def decode(self, tokens: Tensor, positions: Tensor, attend_self: Attend, attend_source: Attend) -> Tensor:
        states = self._place(self.decoder, self.decoder.embed_tokens(tokens), positions)
        for layer in self.decoder.layers:
            states = self._mix(layer.self_attn, layer.self_attn_layer_norm, states, attend_self)
            states = self._mix(layer.encoder_attn, layer.encoder_attn_layer_norm, states, attend_source)
            states = self._feed(layer, states)
        return states

    def follow(self, targets: Sequence[Sequence[int]], memory: Tensor, sources: Packing) -> tuple[Tensor, Packing]:
        """The decoder's state before each token of the targets."""
        packing = Packing(targets, self.device)
        shifted = [token for target in targets for token in (self.config.decoder_start_token_id, *target[:-1])]
        attend_self = partial(self._attend, packing, None, packing, True)
        attend_source = partial(self._attend, packing, memory.to(self.matmul_type), sources, False)
        return self.decode(self._tensor(shifted), self._positions(packing), attend_self, attend_source), packing

    def output_layer(self, vocabulary: Tensor) -> Callable[[Tensor], Tensor]:
        """Logits of these tokens alone."""
        fast = self.matmul_type
        weight, bias = self.decoder.embed_tokens.weight[vocabulary].to(fast), self._output_bias[vocabulary].to(fast)
        return lambda states: functional.linear(states.to(fast), weight, bias).float()

    def project(self, inputs: Tensor, *linears: nn.Linear) -> list[Tensor]:
        """For attention, which runs in the fast type."""
        return [outputs.to(self.matmul_type) for outputs in self.products(inputs, *linears)]

    def heads(self, attention: Any, padded: Tensor) -> Tensor:
        """[text, position, width] as [text, head, position, width of a head]."""
        return torch.unflatten(padded, -1, (attention.num_heads, -1)).transpose(1, 2)

    def _attend(
        self, asking: Packing, memory: Tensor | None, asked: Packing, causal: bool, attention: Any, states: Tensor
    ) -> Tensor:
        if memory is None:
            query, key, value = self.project(states, attention.q_proj, attention.k_proj, attention.v_proj)
        else:
            (query,) = self.project(states, attention.q_proj)
            key, value = self.project(memory, attention.k_proj, attention.v_proj)

        def attend(query: Tensor, key: Tensor, value: Tensor, visible: Tensor | None = None) -> Tensor:
            query, key, value = (self.heads(attention, part) for part in (query, key, value))
            found = functional.scaled_dot_product_attention(query, key, value, visible, is_causal=causal)
            return found.transpose(1, 2).flatten(2)

        if self.device.type == "cpu":
            # Text by text, there is no padding to compute and no mask to build.
            queries = query[None].split(asking.lengths, 1)
            keys, values = (part[None].split(asked.lengths, 1) for part in (key, value))
            return torch.cat(list(map(attend, queries, keys, values)), 1)[0]
        visible = None if causal else asked.mask[:, None, None, :]
        return asking.pack(attend(asking.pad(query), asked.pad(key), asked.pad(value), visible))

    def _mix(self, attention: Any, norm: nn.Module, states: Tensor, attend: Attend) -> Tensor:
        (found,) = self.products(attend(attention, states), attention.out_proj)
        mixed: Tensor = norm(states + self._drop(found))
        return mixed

    def _feed(self, layer: Any, states: Tensor) -> Tensor:
        (fed,) = self.products(layer.activation_fn(*self.products(states, layer.fc1)), layer.fc2)
        result: Tensor = layer.final_layer_norm(states + self._drop(fed))
        return result

    def _place(self, stack: Any, words: Tensor, positions: Tensor) -> Tensor:
        table = stack.embed_positions
        placed: Tensor = stack.layernorm_embedding(words + table.weight[positions + table.offset])
        return placed

    def _drop(self, states: Tensor) -> Tensor:
        return functional.dropout(states, self.plan.dropout, self.training)

    def _positions(self, packing: Packing) -> Tensor:
        return packing.mask.nonzero()[:, 1]

    def _tensor(self, values: Sequence[int]) -> Tensor:
        return torch.tensor(values, device=self.device)
