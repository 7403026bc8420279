"""Safetensors weights to the engine's int8 format, with NumPy alone.

Each matrix is quantized as it is read, so the model is never in memory as float32. Every tensor must find
its place: one that is left over belongs to a computation that the engine would leave out.
"""

from pathlib import Path
from typing import Any

import numpy as np
import safetensors
from ctranslate2 import specs  # type: ignore[import-untyped]
from numpy.typing import NDArray

from clio_summarizer.inference.local.architecture import SUPPORTED, Architecture

_SCALING = {
    "default": None,
    "linear": specs.RotaryScalingType.Linear,
    "llama3": specs.RotaryScalingType.Llama3,
}


class Weights:
    """The tensors of a model folder. Each is taken once, as float32, which frees its stored form."""

    def __init__(self, folder: Path) -> None:
        self._stored: dict[str, Any] = {}
        for shard in folder.glob("model*.safetensors"):
            self._stored.update(safetensors.deserialize(shard.read_bytes()))  # type: ignore[no-untyped-call]
        if not self._stored:
            raise ValueError(f"it has no model*.safetensors file; {SUPPORTED}")

    def remaining(self) -> list[str]:
        """The names not yet taken, less the rope tables that old files store and every engine recomputes."""
        return sorted(name for name in self._stored if not name.endswith("rotary_emb.inv_freq"))

    def __contains__(self, name: str) -> bool:
        return name in self._stored

    def take(self, name: str) -> NDArray[np.float32]:
        match self._stored.pop(name, None):
            case None:
                raise ValueError(f"its weights lack {name}")
            case {"dtype": "BF16", "data": data, "shape": shape}:  # the upper half of a float32
                wide = np.left_shift(np.frombuffer(data, "<u2"), 16, dtype=np.uint32)
                return wide.view(np.float32).reshape(shape)
            case {"dtype": "F16" | "F32" as dtype, "data": data, "shape": shape}:
                stored = np.frombuffer(data, "<f2" if dtype == "F16" else "<f4")
                return stored.astype(np.float32).reshape(shape)
            case tensor:
                raise ValueError(f"{name} is stored as {tensor['dtype']}; {SUPPORTED}")


def convert(source: Path, architecture: Architecture, target: Path) -> None:
    """Write the engine's files into `target`. Its vocabulary is the token ids, written in decimal."""
    weights = Weights(source)
    spec = _empty_spec(architecture)
    decoder = spec.decoder
    decoder.scale_embeddings = False
    decoder.layer_norm.gamma = weights.take("model.norm.weight")
    _fill(decoder.embeddings, weights, "model.embed_tokens")
    tied = architecture.tie_word_embeddings and "lm_head.weight" not in weights
    if tied:
        decoder.projection.weight = decoder.embeddings.weight
    else:
        _fill(decoder.projection, weights, "lm_head")
    for index, layer in enumerate(decoder.layer):
        _fill_layer(layer, weights, f"model.layers.{index}", architecture)
    if unused := weights.remaining():
        raise ValueError(f"its weights hold {unused[0]}, which the engine has no place for; {SUPPORTED}")

    spec.register_vocabulary([str(token) for token in range(architecture.vocab_size)])
    spec.config.bos_token = spec.config.eos_token = spec.config.unk_token = "0"  # required, but never used
    spec.config.layer_norm_epsilon = architecture.rms_norm_eps
    spec.validate()
    if tied:  # a name in place of a validated matrix is saved as an alias, which covers its scale too
        decoder.projection.weight = "decoder/embeddings/weight"
    spec.save(str(target))


def _empty_spec(architecture: Architecture) -> Any:
    heads, rope = architecture.num_attention_heads, architecture.rope
    head_dim = architecture.head_dim or architecture.hidden_size // heads
    return specs.TransformerDecoderModelSpec.from_config(
        architecture.num_hidden_layers,
        heads,
        num_heads_kv=architecture.num_key_value_heads,
        head_dim=head_dim,
        activation=specs.Activation.SWISH,
        ffn_glu=True,
        rms_norm=True,
        qk_norm=architecture.model_type == "qwen3",
        rotary_dim=head_dim,
        rotary_interleave=False,
        rotary_base=rope.rope_theta,
        rotary_scaling_type=_SCALING[rope.rope_type],
        rotary_scaling_factor=rope.factor,
        original_max_position_embeddings=rope.original_max_position_embeddings,
    )


def _fill_layer(layer: Any, weights: Weights, at: str, architecture: Architecture) -> None:
    attention, ffn = layer.self_attention, layer.ffn
    attention.layer_norm.gamma = weights.take(f"{at}.input_layernorm.weight")
    _fill(attention.linear[0], weights, *(f"{at}.self_attn.{part}_proj" for part in "qkv"))
    _fill(attention.linear[1], weights, f"{at}.self_attn.o_proj")
    ffn.layer_norm.gamma = weights.take(f"{at}.post_attention_layernorm.weight")
    _fill(ffn.linear_0, weights, f"{at}.mlp.gate_proj")
    _fill(ffn.linear_0_noact, weights, f"{at}.mlp.up_proj")
    _fill(ffn.linear_1, weights, f"{at}.mlp.down_proj")
    if hasattr(attention, "q_norm"):
        attention.q_norm.gamma = weights.take(f"{at}.self_attn.q_norm.weight")
        attention.k_norm.gamma = weights.take(f"{at}.self_attn.k_norm.weight")
    if architecture.rope.rope_type == "llama3":
        attention.rotary_low_freq_factor = architecture.rope.low_freq_factor
        attention.rotary_high_freq_factor = architecture.rope.high_freq_factor


def _fill(matrix: Any, weights: Weights, *names: str) -> None:
    """Stack the named matrices, and their biases if they have any, into one int8 matrix."""
    matrix.weight = np.concatenate([weights.take(f"{name}.weight") for name in names])
    if f"{names[0]}.bias" in weights:
        matrix.bias = np.concatenate([weights.take(f"{name}.bias") for name in names])
    matrix.validate()
    matrix.optimize("int8")
