from collections.abc import Buffer, Iterable, Mapping

from clio_summarizer.client._calls import Connection
from clio_summarizer.ipc._channel import Result
from clio_summarizer.protocol.errors import ClioError

class Blobs:
    id: int
    def __init__(self, connection: Connection, id: int) -> None: ...
    def put(
        self,
        name: str,
        data: Buffer,
        offset: int | None = None,
        *,
        score: float | None = None,
        replica: int | None = None,
        if_version: int | None = None,
    ) -> None: ...
    def put_many(
        self, blobs: Mapping[str, Buffer] | Iterable[tuple[str, Buffer]], *, score: float | None = None
    ) -> None: ...
    def put_stream(
        self,
        name: str,
        pieces: Iterable[Buffer],
        offset: int | None = None,
        *,
        score: float | None = None,
        if_version: int | None = None,
    ) -> int: ...
    def get(
        self,
        name: str,
        offset: int | None = None,
        size: int | None = None,
        *,
        replica: int | None = None,
        version: int | None = None,
    ) -> bytes: ...
    def get_into(
        self, name: str, buffer: Buffer, offset: int | None = None, *, replica: int | None = None
    ) -> int: ...
    def size(self, name: str, *, replica: int | None = None) -> int: ...
    def score(self, name: str, *, replica: int | None = None) -> float: ...
    def delete(self, name: str, *, replica: int | None = None, if_version: int | None = None) -> None: ...
    def _stat(self, name: str, replica: int | None) -> tuple[str, int, int, float, int]: ...
    def _call(
        self,
        method: int,
        name: str = ...,
        *,
        size: int = 0,
        version: int = 0,
        score: float = 0,
    ) -> Result: ...
    def _resolve(self, create: bool) -> bool: ...
    def _error(self, status: int, name: str | None, reply: bytes) -> ClioError: ...
