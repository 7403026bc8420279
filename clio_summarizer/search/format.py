"""The format number of an index on disk. Reading it loads no search engine."""

from contextlib import suppress
from pathlib import Path

from clio_summarizer.protocol.errors import ConfigError

FORMAT = 2
VECTORS = "vectors"  # the stem of the files that hold them


def stored_format(folder: Path) -> int:
    """0 if there is none that can be read. Raises `ConfigError` for one that is newer than this release's."""
    found = 0
    with suppress(FileNotFoundError, ValueError):
        found = int((folder / "format").read_bytes())
    if found > FORMAT:
        raise ConfigError(
            f"The search index in {folder} has format {found}, and this version reads {FORMAT}. "
            "Upgrade clio-summarizer, or remove that folder to have it rebuilt."
        )
    return found
