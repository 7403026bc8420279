"""A BERT's safetensors weights to the engine's int8 format. Its vocabulary is the token ids, in decimal."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import specs  # type: ignore[import-untyped]

from clio_summarizer.inference.local.convert import Weights


def convert(config: Mapping[str, Any], source: Path, target: Path) -> None:
    weights = Weights(source)
    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights.take("embeddings.word_embeddings.weight")
    # Every token is of the first type, so that embedding is a constant, which the positions can carry.
    encoder.position_encodings.encodings = (
        weights.take("embeddings.position_embeddings.weight")
        + weights.take("embeddings.token_type_embeddings.weight")[0]
    )
    _norm(encoder.layernorm_embedding, weights, "embeddings")
    for index, layer in enumerate(encoder.layer):
        at, attention = f"encoder.layer.{index}", layer.self_attention
        _linear(
            attention.linear[0], weights, *(f"{at}.attention.self.{p}" for p in ("query", "key", "value"))
        )
        _linear(attention.linear[1], weights, f"{at}.attention.output.dense")
        _norm(attention.layer_norm, weights, f"{at}.attention.output")
        _linear(layer.ffn.linear_0, weights, f"{at}.intermediate.dense")
        _linear(layer.ffn.linear_1, weights, f"{at}.output.dense")
        _norm(layer.ffn.layer_norm, weights, f"{at}.output")

    spec = specs.TransformerEncoderModelSpec(encoder)
    spec.register_vocabulary([str(token) for token in range(config["vocab_size"])])
    spec.config.unk_token = "0"  # required, but never used
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    spec.validate()
    spec.optimize("int8")
    spec.save(str(target))


def _linear(matrix: Any, weights: Weights, *names: str) -> None:
    matrix.weight = np.concatenate([weights.take(f"{name}.weight") for name in names])
    matrix.bias = np.concatenate([weights.take(f"{name}.bias") for name in names])


def _norm(norm: Any, weights: Weights, at: str) -> None:
    norm.gamma = weights.take(f"{at}.LayerNorm.weight")
    norm.beta = weights.take(f"{at}.LayerNorm.bias")
