"""A SmolLM2 model folder as a GGUF file, the format that llama.cpp and Ollama load."""

import json

import gguf

from clio_summarizer.inference.local import architecture
from clio_summarizer.inference.local.convert import Weights

Q8 = gguf.GGMLQuantizationType.Q8_0


def write_gguf(source, file):
    config = (source / "config.json").read_bytes()
    shape = architecture.parse(config)
    writer = gguf.GGUFWriter(file, "llama")
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_vocab_size(shape.vocab_size)
    writer.add_context_length(shape.window)
    writer.add_embedding_length(shape.hidden_size)
    writer.add_feed_forward_length(json.loads(config)["intermediate_size"])
    writer.add_block_count(shape.num_hidden_layers)
    writer.add_head_count(shape.num_attention_heads)
    writer.add_head_count_kv(shape.num_key_value_heads)
    writer.add_layer_norm_rms_eps(shape.rms_norm_eps)
    writer.add_rope_freq_base(shape.rope.rope_theta)
    head_dim = shape.hidden_size // shape.num_attention_heads
    writer.add_rope_dimension_count(head_dim)
    _add_tokenizer(writer, source)
    _add_tensors(writer, Weights(source), shape.num_hidden_layers, head_dim)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _add_tokenizer(writer, source):
    tokenizer = json.loads((source / "tokenizer.json").read_bytes())
    vocabulary = tokenizer["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens]
    )
    writer.add_add_bos_token(False)
    gguf.SpecialVocab(source, load_merges=True).add_to_gguf(writer, quiet=True)


def _add_tensors(writer, weights, layers, head_dim):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, layers)
    for stored in weights.remaining():
        tensor, name = weights.take(stored), names.get_name(stored, try_suffixes=[".weight"])
        if stored.endswith(("q_proj.weight", "k_proj.weight")):
            # The source rotates row i of a head with row i + head_dim / 2; llama.cpp rotates neighbours.
            halves = tensor.reshape(-1, 2, head_dim // 2, tensor.shape[1])
            tensor = halves.transpose(0, 2, 1, 3).reshape(tensor.shape)
        if tensor.ndim == 1:
            writer.add_tensor(name, tensor)
        else:
            writer.add_tensor(name, gguf.quantize(tensor, Q8), raw_dtype=Q8)
