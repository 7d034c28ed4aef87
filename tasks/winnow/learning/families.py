"""Where each family of transformers keeps the parts that they all have."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from torch import Tensor, nn

from winnow.errors import SettingsError

SUPPORTED = ("albert", "bert", "deberta-v2", "roberta", "xlm-roberta")


@dataclass(frozen=True)
class Layer:
    query: nn.Linear
    key: nn.Linear
    value: nn.Linear
    mix: nn.Linear
    mix_norm: nn.Module
    up: nn.Linear
    activation: Callable[[Tensor], Tensor]
    down: nn.Linear
    down_norm: nn.Module

    def modules(self) -> list[nn.Module]:
        return [part for part in vars(self).values() if isinstance(part, nn.Module)]


def check_supported(config: Any, name: str) -> None:
    plain = config.model_type != "deberta-v2" or (
        config.relative_attention
        and getattr(config, "share_att_key", False)
        and set(config.pos_att_type or ()) == {"c2p", "p2c"}
        and not getattr(config, "conv_kernel_size", 0)
    )
    if config.model_type not in SUPPORTED or not plain:
        raise SettingsError(
            f"The backbone {name} is a kind of {config.model_type} model that Winnow cannot run. "
            "Choose an ALBERT, BERT, DeBERTa-v3, RoBERTa or XLM-RoBERTa model."
        )


def layers(model: Any) -> list[Layer]:
    encoder = model.base_model.encoder
    if model.config.model_type == "albert":
        block = encoder.albert_layer_groups[0].albert_layers[0]
        attention = block.attention
        shared = Layer(
            attention.query, attention.key, attention.value, attention.dense, attention.LayerNorm,
            block.ffn, block.activation, block.ffn_output, block.full_layer_layer_norm,
        )  # fmt: skip
        return [shared] * int(model.config.num_hidden_layers)
    suffix = "_proj" if model.config.model_type == "deberta-v2" else ""
    return [
        Layer(
            query=getattr(block.attention.self, f"query{suffix}"),
            key=getattr(block.attention.self, f"key{suffix}"),
            value=getattr(block.attention.self, f"value{suffix}"),
            mix=block.attention.output.dense,
            mix_norm=block.attention.output.LayerNorm,
            up=block.intermediate.dense,
            activation=block.intermediate.intermediate_act_fn,
            down=block.output.dense,
            down_norm=block.output.LayerNorm,
        )
        for block in encoder.layer
    ]


def embed(model: Any, ids: Tensor, segments: Tensor) -> Tensor:
    base = model.base_model
    if model.config.type_vocab_size < 2:
        segments = segments * 0
    states: Tensor = base.embeddings(input_ids=ids, token_type_ids=segments)
    if model.config.model_type == "albert":
        states = base.encoder.embedding_hidden_mapping_in(states)
    return states


def head_modules(model: Any) -> list[nn.Module]:
    pooler = getattr(model, "pooler", None) or getattr(model.base_model, "pooler", None)
    return [module for module in (pooler, model.classifier) if module is not None]


def classify(model: Any, first_tokens: Tensor) -> Tensor:
    """The checkpoint's own pooler and classifier (eq. 9 and the linear part of eq. 10)."""
    *pooler, classifier = head_modules(model)
    if model.config.model_type == "albert":
        pooled = pooler[0](first_tokens).tanh()
    else:
        pooled = pooler[0](first_tokens[:, None]) if pooler else first_tokens[:, None]
    logits: Tensor = classifier(pooled)
    return logits
