"""The embedded model. Importing this loads no model library, and no asyncio until the backend is named."""

from typing import TYPE_CHECKING

from clio_summarizer.inference.local.cache import is_prepared, prepare

if TYPE_CHECKING:
    from clio_summarizer.inference.local.backend import LocalBackend

__all__ = ["DEFAULT_MODEL", "LocalBackend", "is_prepared", "prepare"]

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"


def __getattr__(name: str) -> type[LocalBackend]:
    if name != "LocalBackend":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from clio_summarizer.inference.local.backend import LocalBackend

    return LocalBackend
