"""What concepts need from a blob store, beyond what labels do."""

from typing import Protocol

from clio_summarizer.deriving.store import BlobStore, Key
from clio_summarizer.protocol.errors import Damaged


class ConceptStore(BlobStore, Protocol):
    def make_tag(self, name: str) -> int:
        """Get or create."""

    def drop_tag_if_empty(self, name: str) -> None:
        """In one step, so that a blob put meanwhile is never lost."""

    def put_blob(self, key: Key, data: bytes, if_version: int) -> bool:
        """Replace a blob from below the summarizer, so that it is not `watched`. May raise `NoSpace`.

        Returns False, with nothing changed, unless the blob is at `if_version`; 0 stands for absent.
        """

    def drop_blob(self, key: Key, if_version: int) -> bool:
        """Delete a blob, if it is there. Returns False, with nothing changed, if it is at another version."""


def read_whole(store: BlobStore, key: Key, version: int, size: int) -> bytes | None:
    """None if the blob has changed, or if its bytes are damaged."""
    try:
        return store.read(key, version, 0, size)
    except Damaged:
        return None
