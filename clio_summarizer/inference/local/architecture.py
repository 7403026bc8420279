"""What a model's `config.json` says about its shape.

A setting that the engine would get wrong is refused with `ValueError`, never approximated.
"""

from typing import Any, Literal

import msgspec

FAMILIES = ("llama", "mistral", "qwen2", "qwen3")
SUPPORTED = (
    f"supported are chat models of type {', '.join(FAMILIES)}, as unquantized safetensors, "
    "with SiLU activation and default, linear or llama3 rope"
)


class Rope(msgspec.Struct, frozen=True):
    """Rotary position settings."""

    rope_type: Literal["default", "linear", "llama3"]
    rope_theta: float
    factor: float = 1.0
    low_freq_factor: float = 1.0
    high_freq_factor: float = 4.0
    original_max_position_embeddings: int = 0


class Architecture(msgspec.Struct, frozen=True):
    """A Llama-style decoder, under the names that `config.json` uses."""

    model_type: str
    vocab_size: int
    hidden_size: int
    num_hidden_layers: int
    num_attention_heads: int
    max_position_embeddings: int
    rope: Rope
    num_key_value_heads: int | None = None
    head_dim: int | None = None
    rms_norm_eps: float = 1e-6
    tie_word_embeddings: bool = False
    sliding_window: int | None = None
    use_sliding_window: bool | None = None

    @property
    def window(self) -> int:
        """The most tokens at once. Attention is always full, which is exact only inside a sliding window."""
        slides = self.model_type == "mistral" or self.use_sliding_window
        if slides and self.sliding_window:
            return min(self.max_position_embeddings, self.sliding_window)
        return self.max_position_embeddings


def parse(config_json: bytes) -> Architecture:
    """Read a `config.json`, or raise `ValueError` naming the setting that is not supported."""
    config = msgspec.json.decode(config_json, type=dict[str, Any])
    # Older files keep the base beside `rope_scaling` and call its kind `type`.
    rope = {"rope_theta": config.get("rope_theta", 10_000)}
    rope |= config.get("rope_parameters") or config.get("rope_scaling") or {}
    rope.setdefault("rope_type", rope.get("type", "default"))
    settings = {**config, **rope}
    allowed: dict[str, tuple[object, ...]] = {
        "model_type": FAMILIES,
        "hidden_act": ("silu", "swish", None),
        "rope_type": ("default", "linear", "llama3"),
        "rope_interleaved": (False, None),
        "partial_rotary_factor": (1, None),
        "quantization_config": (None,),
    }
    for name, values in allowed.items():
        if settings.get(name) not in values:
            raise ValueError(f"its {name} is {settings.get(name)!r}; {SUPPORTED}")
    return msgspec.convert(config | {"rope": rope}, Architecture)
