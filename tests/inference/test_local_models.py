"""Tiny models with random weights, and the conversion checked against a NumPy forward pass of each."""

import json

import ctranslate2
import numpy as np
import pytest
from safetensors.numpy import save_file

from clio_summarizer.inference.exchange import Fault, FaultKind
from clio_summarizer.inference.local import architecture, prepare
from clio_summarizer.inference.local.convert import Weights

SPECIAL = ["<|start|>", "<|end|>"]
TOKENS = [*SPECIAL, "\n", *map(chr, range(32, 127))]
TEMPLATE = (
    "{% for m in messages %}<|start|>{{ m.role }}:{{ m.content }}{{ eos_token }}{% endfor %}"
    "{% if add_generation_prompt %}<|start|>assistant:{% endif %}"
)
CONFIG = {
    "model_type": "llama",
    "vocab_size": len(TOKENS),
    "hidden_size": 64,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "max_position_embeddings": 1024,
    "rms_norm_eps": 1e-5,
    "rope_theta": 500,
}
LLAMA3_ROPE = {
    "rope_type": "llama3",
    "factor": 8.0,
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
    "original_max_position_embeddings": 32,
}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache" / "clio-summarizer" / "models"


def random_weights(config):
    rng = np.random.default_rng(0)
    hidden, heads = config["hidden_size"], config["num_attention_heads"]
    head_dim = config.get("head_dim", hidden // heads)
    wide, narrow = heads * head_dim, config["num_key_value_heads"] * head_dim
    shapes = {"model.embed_tokens.weight": (len(TOKENS), hidden), "model.norm.weight": (hidden,)}
    if not config.get("tie_word_embeddings"):
        shapes["lm_head.weight"] = (len(TOKENS), hidden)
    layer = {
        "input_layernorm.weight": (hidden,),
        "post_attention_layernorm.weight": (hidden,),
        "self_attn.o_proj.weight": (hidden, wide),
        "mlp.gate_proj.weight": (96, hidden),
        "mlp.up_proj.weight": (96, hidden),
        "mlp.down_proj.weight": (hidden, 96),
    }
    for part, rows in zip("qkv", (wide, narrow, narrow), strict=True):
        layer[f"self_attn.{part}_proj.weight"] = (rows, hidden)
        if config["model_type"] == "qwen2":
            layer[f"self_attn.{part}_proj.bias"] = (rows,)
    if config["model_type"] == "qwen3":
        layer |= {f"self_attn.{part}_norm.weight": (head_dim,) for part in "qk"}
    for index in range(config["num_hidden_layers"]):
        shapes |= {f"model.layers.{index}.{name}": shape for name, shape in layer.items()}
    return {
        name: (rng.normal(size=shape) / shape[-1] ** 0.5 + ("norm" in name)).astype(np.float32)
        for name, shape in shapes.items()
    }


def write_model(folder, *, weights=None, template=TEMPLATE, **settings):
    """A model folder with one token for each ASCII character. Returns its name, as a rule would give it."""
    config = CONFIG | settings
    flags = {"single_word": False, "lstrip": False, "rstrip": False, "normalized": False, "special": True}
    tokenizer = {
        "version": "1.0",
        "added_tokens": [{"id": i, "content": token, **flags} for i, token in enumerate(SPECIAL)],
        "model": {"type": "BPE", "vocab": {token: i for i, token in enumerate(TOKENS)}, "merges": []},
        "decoder": {"type": "Fuse"},
    }
    folder.mkdir(exist_ok=True)
    for name, content in {
        "config": config,
        "tokenizer": tokenizer,
        "tokenizer_config": {"chat_template": template, "eos_token": {"content": "<|end|>"}},
    }.items():
        (folder / f"{name}.json").write_text(json.dumps(content))
    save_file(weights or random_weights(config), folder / "model.safetensors")
    return str(folder)


def rope_frequencies(config, head_dim):
    rope = config.get("rope_parameters") or config.get("rope_scaling") or {}
    base = rope.get("rope_theta", config["rope_theta"]) ** -(np.arange(0, head_dim, 2) / head_dim)
    if rope.get("rope_type") != "llama3":
        return base / rope.get("factor", 1)
    turns = rope["original_max_position_embeddings"] * base / (2 * np.pi)
    kept = np.interp(turns, [rope["low_freq_factor"], rope["high_freq_factor"]], [0, 1])
    return base * (kept + (1 - kept) / rope["factor"])


def reference_logits(config, weights, ids):
    def norm(x, name):
        return (
            x / np.sqrt((x**2).mean(-1, keepdims=True) + config["rms_norm_eps"]) * weights[f"{name}.weight"]
        )

    def linear(x, name):
        return x @ weights[f"{name}.weight"].T + weights.get(f"{name}.bias", 0)

    def heads_of(x, at, part):
        x = linear(x, f"{at}.{part}_proj").reshape(len(ids), -1, head_dim)
        if f"{at}.{part}_norm.weight" in weights:
            x = norm(x, f"{at}.{part}_norm")
        if part != "v":
            turned = (x[..., : head_dim // 2] + 1j * x[..., head_dim // 2 :]) * np.exp(1j * angles)[:, None]
            x = np.concatenate([turned.real, turned.imag], -1)
        return x.repeat(heads // x.shape[1], axis=1)

    heads = config["num_attention_heads"]
    head_dim = config.get("head_dim", config["hidden_size"] // heads)
    angles = np.outer(np.arange(len(ids)), rope_frequencies(config, head_dim))
    x = weights["model.embed_tokens.weight"][ids]
    for at in (f"model.layers.{index}" for index in range(config["num_hidden_layers"])):
        q, k, v = (heads_of(norm(x, f"{at}.input_layernorm"), f"{at}.self_attn", part) for part in "qkv")
        attention = np.tril(np.exp(np.einsum("ihd,jhd->hij", q, k) / head_dim**0.5))
        mixed = np.einsum("hij,jhd->ihd", attention / attention.sum(-1, keepdims=True), v)
        x = x + linear(mixed.reshape(len(ids), -1), f"{at}.self_attn.o_proj")
        normed = norm(x, f"{at}.post_attention_layernorm")
        gate, up = linear(normed, f"{at}.mlp.gate_proj"), linear(normed, f"{at}.mlp.up_proj")
        x = x + linear(gate / (1 + np.exp(-gate)) * up, f"{at}.mlp.down_proj")
    return linear(norm(x, "model.norm"), "lm_head" if "lm_head.weight" in weights else "model.embed_tokens")


@pytest.mark.parametrize(
    "settings",
    [
        pytest.param({}, id="llama"),
        pytest.param({"tie_word_embeddings": True}, id="tied"),
        pytest.param({"num_key_value_heads": 4}, id="ungrouped"),
        pytest.param({"num_key_value_heads": 1}, id="one-kv-head"),
        pytest.param({"rope_scaling": {"type": "linear", "factor": 4.0}}, id="linear-rope"),
        pytest.param({"rope_scaling": LLAMA3_ROPE}, id="llama3-rope"),
        pytest.param({"rope_parameters": {"rope_type": "default", "rope_theta": 20}}, id="rope-parameters"),
        pytest.param({"model_type": "mistral", "head_dim": 32}, id="mistral"),
        pytest.param({"model_type": "qwen2"}, id="qwen2"),
        pytest.param({"model_type": "qwen3", "head_dim": 32}, id="qwen3"),
    ],
)
def test_a_converted_model_computes_what_its_source_does(tmp_path, settings):
    config, ids = CONFIG | settings, list(range(2, 66))
    generator = ctranslate2.Generator(str(prepare(write_model(tmp_path / "m", **settings))), intra_threads=1)
    logits = np.array(generator.forward_batch([ids]))[0]
    expected = reference_logits(config, random_weights(config), ids)
    error = np.linalg.norm(logits - expected) / np.linalg.norm(expected)
    assert error < 0.08  # int8 gives about 0.03, and a wrong rope setting over 0.3


def test_weights_are_read_from_shards_in_each_float_type(tmp_path):
    save_file({"half": np.array([[1.5, -2]], np.float16)}, tmp_path / "model-1-of-2.safetensors")
    header = json.dumps({"brain": {"dtype": "BF16", "shape": [1, 2], "data_offsets": [0, 4]}}).encode()
    shard = len(header).to_bytes(8, "little") + header + bytes.fromhex("c03f 00c0")
    (tmp_path / "model-2-of-2.safetensors").write_bytes(shard)
    weights = Weights(tmp_path)
    assert weights.take("half").tolist() == weights.take("brain").tolist() == [[1.5, -2]]


@pytest.mark.parametrize(
    ("settings", "window"),
    [
        ({"model_type": "mistral", "sliding_window": 100}, 100),
        ({"model_type": "mistral", "sliding_window": None}, 1024),
        ({"model_type": "qwen2", "sliding_window": 100, "use_sliding_window": False}, 1024),
        ({"model_type": "qwen2", "sliding_window": 100, "use_sliding_window": True}, 100),
    ],
)
def test_the_window_ends_where_attention_would_slide(settings, window):
    assert architecture.parse(json.dumps(CONFIG | settings).encode()).window == window


def weights_with(changes):
    return {name: tensor for name, tensor in (random_weights(CONFIG) | changes).items() if tensor is not None}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"model_type": "gpt2"}, "'gpt2'; supported are .*llama"),
        ({"hidden_act": "gelu"}, "hidden_act is 'gelu'"),
        ({"rope_scaling": {"type": "yarn", "factor": 4}}, "rope_type is 'yarn'"),
        ({"rope_parameters": {"partial_rotary_factor": 0.5}}, "partial_rotary_factor"),
        ({"rope_interleaved": True}, "rope_interleaved"),
        ({"quantization_config": {"quant_method": "awq"}}, "quantization_config"),
        ({"template": None}, "no chat template"),
        ({"template": "{{ messages.append(1) }}"}, "unsafe"),
        ({"weights": weights_with({"lm_head.weight": None})}, "lack lm_head.weight"),
        ({"weights": weights_with({"model.norm.bias": np.ones(64, np.float32)})}, "model.norm.bias"),
        ({"weights": weights_with({"model.norm.weight": np.ones(64, np.int8)})}, "stored as I8"),
    ],
)
def test_an_unsupported_model_is_refused_with_the_cause(tmp_path, cache, settings, message):
    with pytest.raises(Fault, match=message) as caught:
        prepare(write_model(tmp_path / "m", **settings))
    assert caught.value.kind is FaultKind.MODEL
    assert [path.name for path in cache.glob("*/*")] == ["lock"]
