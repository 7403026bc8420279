"""One vector for each source, in memory and in one file. A change to either's content needs a new format."""

import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from clio_summarizer.search.blend import FLOOR, Similarities
from clio_summarizer.search.format import FORMAT
from clio_summarizer.search.schema import Key

type Vector = NDArray[np.float32]
type Stamp = tuple[int, int]  # the versions of the blob and of its tag's name
type _Stored = tuple[int, str, list[tuple[Key, Stamp]], int, bytes]  # format, model, rows, width, matrix


class Vectors:
    """A file that is damaged or of another format counts as empty, and goes at the next save."""

    _matrix: Vector

    def __init__(self, file: Path | None) -> None:
        self._file = file
        self._clear("")
        self.unsaved = False
        if file and file.exists():
            try:
                self._load(file.read_bytes())
            except OSError, ValueError, msgspec.DecodeError:
                self._clear("")

    def __len__(self) -> int:
        return len(self._rows)

    def __contains__(self, key: Key) -> bool:
        return self._place(key) is not None

    def use(self, model: str) -> None:
        """Drop the vectors of any other model."""
        if model != self._model:
            self._clear(model)

    def stamps(self) -> list[tuple[Key, Stamp]]:
        return list(self._rows)

    def keys_in(self, tag: int) -> list[Key]:
        return [(tag, blob) for blob in self._places.get(tag, ())]

    def put(self, key: Key, stamp: Stamp, vector: Vector) -> None:
        self.drop(key)
        if (row := len(self)) == len(self._matrix):
            self._matrix = np.resize(self._matrix, (row + row // 4 + 64, len(vector)))
        self._matrix[row] = vector
        self._append(key, stamp)
        self.unsaved = True

    def drop(self, key: Key) -> None:
        """The last row fills the gap."""
        if (row := self._place(key)) is None:
            return
        (tag, blob), _ = self._rows[row] = self._rows[-1]
        self._places[tag][blob] = row
        self._rows.pop()
        self._matrix[row] = self._matrix[len(self)]
        del self._places[key[0]][key[1]]
        if not self._places[key[0]]:
            del self._places[key[0]]
        self.unsaved = True

    def compare(self, query: Vector) -> Similarities:
        """Valid until the next change. There must be a vector to compare with."""
        cosines = np.einsum("ij,j->i", self._matrix[: len(self)], query)  # wakes no BLAS threads

        def nearest() -> Iterator[Key]:
            rows = np.flatnonzero(cosines >= FLOOR)
            return (self._rows[row][0] for row in rows[np.argsort(-cosines[rows], kind="stable")])

        def of(key: Key) -> float | None:
            return None if (row := self._place(key)) is None else float(cosines[row])

        return Similarities(nearest(), of)

    def save(self) -> None:
        """After an `OSError` there is no file, rather than one with vectors that were dropped."""
        if not (self._file and self.unsaved):
            self.unsaved = False
            return
        self.unsaved = False
        draft = self._file.with_suffix(".new")
        matrix = self._matrix[: len(self)]
        body = msgspec.msgpack.encode(
            (FORMAT, self._model, self._rows, matrix.shape[1], matrix.astype("<f2").tobytes())
        )
        try:
            with open(draft, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                file.writelines((_checksum(body), body))
                file.flush()
                os.fsync(file)
            draft.replace(self._file)
        except OSError:
            for path in (draft, self._file):
                with suppress(OSError):
                    path.unlink()
            raise

    def _load(self, content: bytes) -> None:
        body = content[4:]
        if content[:4] != _checksum(body):
            raise ValueError("the checksum differs")
        stored: _Stored = msgspec.msgpack.decode(body, type=_Stored)
        number, self._model, rows, width, matrix = stored
        if number != FORMAT:
            raise ValueError("the format differs")
        self._matrix = np.frombuffer(matrix, "<f2").astype(np.float32).reshape(len(rows), width)
        for key, stamp in rows:
            self._append(key, stamp)

    def _clear(self, model: str) -> None:
        self._model = model
        self._rows: list[tuple[Key, Stamp]] = []
        self._places: dict[int, dict[bytes, int]] = {}
        self._matrix = np.empty((0, 0), np.float32)
        self.unsaved = True

    def _append(self, key: Key, stamp: Stamp) -> None:
        self._places.setdefault(key[0], {})[key[1]] = len(self)
        self._rows.append((key, stamp))

    def _place(self, key: Key) -> int | None:
        return self._places.get(key[0], {}).get(key[1])


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(4, "little")
