from collections.abc import Sequence

SEGMENT_SIZE: int
PULSE_SIZE: int

class Result:
    status: int
    flags: int
    tag: int
    size: int
    version: int
    score: float
    reply: bytes

class View:
    def __init__(self, pulse: int, catalog: int | None, tiers: Sequence[tuple[int, int, bool]]) -> None: ...
    @property
    def alive(self) -> bool: ...
    @property
    def tier_count(self) -> int: ...

class Channel:
    def __init__(self, view: View, socket: int, doorbell: int, segment: int, wake: int) -> None: ...
    @property
    def view(self) -> View: ...
    def close(self) -> None: ...
