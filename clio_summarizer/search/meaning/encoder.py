"""From a text to a unit vector: the mean of a BERT's last states."""

from pathlib import Path

import ctranslate2  # type: ignore[import-untyped]
import numpy as np
from tokenizers import Tokenizer, Truncation

from clio_summarizer.search.meaning.model import TOKENIZER
from clio_summarizer.search.meaning.vectors import Vector

_MAX_TOKENS = 128
_MAX_CHARACTERS = 4096


class Encoder:
    def __init__(self, folder: Path) -> None:
        tokenizer = Tokenizer.from_file(folder / TOKENIZER)
        tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=_MAX_TOKENS)
        self._tokenizer = tokenizer.compile()
        self._engine = ctranslate2.Encoder(str(folder), "cpu", compute_type="auto", intra_threads=1)

    def __call__(self, text: str) -> Vector:
        ids = list(self._tokenizer.encode(text[:_MAX_CHARACTERS]).ids)
        mean = np.asarray(self._engine.forward_batch([ids]).last_hidden_state)[0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), np.float32)
