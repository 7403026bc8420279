"""The index on disk: a format number in `format`, and the engine's files in `segments/`."""

import json
import mmap
import shutil
import uuid
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import tantivy

from clio_summarizer.protocol.errors import ClioError
from clio_summarizer.search.format import FORMAT, stored_format

_MERGE_FAN_IN = 8  # the engine merges once it has this many segments of like size


class IndexFolder:
    def __init__(self, path: Path) -> None:
        self._format = path / "format"
        self._segments = path / "segments"
        self._meta = self._segments / "meta.json"
        self._path = path

    def open(self, schema: tantivy.Schema) -> tantivy.Index:
        """The stored index, or an empty one in place of one that is missing, older or damaged."""
        if stored_format(self._path) == FORMAT:
            with suppress(OSError, ValueError, LookupError, TypeError):
                self._verify()
                return tantivy.Index(schema, str(self._segments))

        with suppress(FileNotFoundError):
            shutil.rmtree(self._segments)
        self._path.mkdir(0o700, parents=True, exist_ok=True)
        self._path.chmod(0o700)
        self._segments.mkdir(0o700)
        self._format.write_text(f"{FORMAT}\n")
        self._format.chmod(0o600)
        return tantivy.Index(schema, str(self._segments))

    def make_private(self) -> None:
        """The engine's threads create files under the umask; until this call the folder's mode hides them."""
        for file in self._segments.iterdir():
            with suppress(FileNotFoundError):  # merged away meanwhile
                file.chmod(0o600)

    def drop_deleted(self, index: tantivy.Index) -> None:
        """Rewrite each segment that holds a deleted document. No writer may be open.

        The bindings have no call that merges, so this makes the merge policy ask for it: in `meta.json` those
        segments are presented as tiny, beside enough empty ones to fill a merge. The merge reads the true
        deletions from their own files, and writes a true `meta.json`. After a crash halfway the empty
        segments have no files, so the index counts as damaged and is never used with the false counts.
        """
        original = self._meta.read_bytes()
        meta = json.loads(original)
        if not (stale := _with_deletions(meta)):
            return
        for segment in stale:
            segment["deletes"]["num_deleted_docs"] = segment["max_doc"] - 1
        meta["segments"] += [
            {"segment_id": str(uuid.uuid4()), "max_doc": 0, "deletes": None} for _ in range(_MERGE_FAN_IN)
        ]
        self._replace_meta(json.dumps(meta).encode())
        writer: tantivy.IndexWriter | None
        try:
            writer = index.writer(num_threads=1)
            writer.add_document(tantivy.Document())  # never committed; its segment makes the policy run
            writer.wait_merging_threads()
        finally:
            writer = None  # a traceback would keep it, and its lock, alive
            if failed := bool(_with_deletions(json.loads(self._meta.read_bytes()))):
                self._replace_meta(original)
        if failed:
            raise ClioError(f"The search index in {self._path} could not be rewritten. Is the disk full?")

    def _replace_meta(self, content: bytes) -> None:
        draft = self._meta.with_suffix(".new")
        draft.write_bytes(content)
        draft.replace(self._meta)

    def _verify(self) -> None:
        """Raise unless every file in use matches the checksum in its footer, which the engine never reads."""
        for segment in json.loads(self._meta.read_bytes())["segments"]:
            name = uuid.UUID(str(segment["segment_id"])).hex
            parts = ["idx", "term", "store", "fieldnorm", "fast", "pos"]
            if deletes := segment["deletes"]:
                parts.append(f"{deletes['opstamp']}.del")
            for part in parts:
                _verify_file(self._segments / f"{name}.{part}")


def _with_deletions(meta: dict[str, Any]) -> list[dict[str, Any]]:
    return [segment for segment in meta["segments"] if segment["deletes"]]


def _verify_file(path: Path) -> None:
    """A file is: body, JSON footer, the footer's length (4 bytes), a magic number (4 bytes)."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        end = -8 - int.from_bytes(data[-8:-4], "little")
        if zlib.crc32(memoryview(data)[:end]) != json.loads(data[end:-8])["crc"]:
            raise ValueError(f"{path} does not match its checksum")
