"""Downloads from the Hugging Face hub, into its cache. Importing this loads the hub's client."""

from collections.abc import Sequence
from pathlib import Path

import huggingface_hub
from huggingface_hub import constants

# Mirrors ask for a huge timeout to mean none, and the HTTP client overflows on one of over 24 days.
_LONGEST_WAIT_S = 86_400
constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, _LONGEST_WAIT_S)


def file(model: str, name: str) -> Path:
    return Path(huggingface_hub.hf_hub_download(model, name))


def folder(model: str, patterns: Sequence[str]) -> Path:
    return Path(huggingface_hub.snapshot_download(model, allow_patterns=list(patterns)))
