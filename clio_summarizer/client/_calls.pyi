from collections.abc import Buffer

from clio_summarizer.ipc._channel import Channel, Result, View

def read_names(reply: bytes) -> list[str]: ...

class Connection:
    def send(
        self,
        method: int,
        *,
        tag: int = 0,
        name: str | None = None,
        data: Buffer = b"",
        offset: int = 0,
        size: int = 0,
        version: int = 0,
        score: float = 0,
        flags: int = 0,
        replica: int = 0,
    ) -> Result: ...
    def close(self) -> None: ...
    def _dial(self, view: View | None) -> Channel: ...
    def _open(self) -> None: ...
    def _forget_channels(self) -> None: ...
