"""The embedded model. Importing this loads no model library: each is imported where it is first needed."""

from clio_summarizer.inference.local.backend import LocalBackend
from clio_summarizer.inference.local.cache import is_prepared, prepare

__all__ = ["DEFAULT_MODEL", "LocalBackend", "is_prepared", "prepare"]

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
