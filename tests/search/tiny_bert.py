"""An embedding model whose layer does nothing, so that a text is the mean of its words."""

import json

import numpy as np
from safetensors.numpy import save_file

WIDTH = 32
SYNONYMS = [("car", "automobile"), ("doctor", "physician"), ("ocean", "sea"), ("cake",)]


def write_bert(folder, **config):
    """Synonyms share a vector, which is at right angles to the others. Any other word has none."""
    words = {word: axis for axis, group in enumerate(SYNONYMS) for word in group}
    vocabulary = {word: token for token, word in enumerate(["[UNK]", *words])}
    table = np.zeros((len(vocabulary), WIDTH))
    for word, axis in words.items():
        table[vocabulary[word], 2 * axis : 2 * axis + 2] = 1, -1
    weights = {
        "embeddings.word_embeddings.weight": table,
        "embeddings.position_embeddings.weight": np.zeros((128, WIDTH)),
        "embeddings.token_type_embeddings.weight": np.zeros((2, WIDTH)),
    }
    layer = "encoder.layer.0"
    for norm in ("embeddings", f"{layer}.attention.output", f"{layer}.output"):
        weights[f"{norm}.LayerNorm.weight"] = np.ones(WIDTH)
        weights[f"{norm}.LayerNorm.bias"] = np.zeros(WIDTH)
    attention = [f"attention.{part}" for part in ("self.query", "self.key", "self.value", "output.dense")]
    for linear in (*attention, "intermediate.dense", "output.dense"):
        weights[f"{layer}.{linear}.weight"] = np.zeros((WIDTH, WIDTH))
        weights[f"{layer}.{linear}.bias"] = np.zeros(WIDTH)
    shape = {"num_hidden_layers": 1, "num_attention_heads": 2, "vocab_size": len(vocabulary)}
    tokenizer = {
        "version": "1.0",
        "pre_tokenizer": {"type": "Whitespace"},
        "model": {"type": "WordLevel", "vocab": vocabulary, "unk_token": "[UNK]"},
    }
    kind = {"model_type": "bert", "hidden_act": "gelu", "layer_norm_eps": 1e-12}
    folder.mkdir()
    (folder / "config.json").write_text(json.dumps(kind | shape | config))
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    save_file({name: w.astype(np.float32) for name, w in weights.items()}, folder / "model.safetensors")
    return str(folder)
