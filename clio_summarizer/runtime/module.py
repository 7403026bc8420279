"""What a pool module is. docs/modules.md shows how to write one."""

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from clio_summarizer.ipc.home import private_folder
from clio_summarizer.protocol.errors import InvalidArgument
from clio_summarizer.runtime._dispatch import Pool, Task
from clio_summarizer.runtime.compose import Entry

__all__ = ["Handler", "Module", "SharedStore", "Task", "json_handler", "volatile_folder"]

type Handler = Callable[[Task], None]


class SharedStore(NamedTuple):
    """The files that a client maps to read a store directly. Each tier is (number, file, on disk)."""

    catalog: int
    tiers: Sequence[tuple[int, int, bool]]


class Module:
    """One pool. The constructor only reads its entry, so that `check` can run it without side effects."""

    interposes: ClassVar[bool] = True  # whether it has a `next_pool_id`

    pool: Pool  # set before `create`

    def __init__(self, entry: Entry, home: Path, below: Module | None, earlier: Mapping[str, Module]) -> None:
        self.entry = entry
        self.home = home
        self.below = below
        self.configure(earlier)

    def configure(self, earlier: Mapping[str, Module]) -> None:
        """Read `entry.keys`. Raise `entry.error(...)` to stop the start, or call `entry.warn(...)`."""

    def create(self) -> None:
        """The Create method: open resources and install native handlers. No client is attached yet."""

    def methods(self) -> Mapping[int, Handler]:
        """The handlers written in Python, by method id. Each runs on a worker thread, and may block."""
        return {}

    def start(self) -> None:
        """Begin background work. Every pool now exists, and clients can attach."""

    def monitor(self) -> dict[str, Any]:
        """The Monitor method: figures to add to the status of the pools below."""
        return {}

    def busy(self) -> bool:
        """Whether background work should keep an on-demand runtime from ending."""
        return False

    def destroy(self) -> None:
        """The Destroy method. Outside clients are gone, and the pools below still serve."""

    def shared_store(self) -> SharedStore | None:
        return self.below.shared_store() if self.below else None

    @property
    def persistent(self) -> bool:
        """Whether the blobs under this pool outlast the runtime."""
        return self.below is not None and self.below.persistent

    def state_folder(self) -> Path:
        """A private folder that lasts exactly as long as the blobs do."""
        parent = self.home / "pools" if self.persistent else volatile_folder(self.home)
        return private_folder(private_folder(parent) / self.entry.pool_id)


def volatile_folder(home: Path) -> Path:
    return home / "run" / "volatile"


def json_handler(function: Callable[..., object]) -> Handler:
    """Serve a method whose request is a JSON object of arguments, and whose reply is JSON."""

    def handle(task: Task) -> None:
        try:
            arguments = dict(json.loads(task.data))
        except ValueError, TypeError, RecursionError:
            raise InvalidArgument(f"method {task.method} takes a JSON object") from None
        task.result.reply = json.dumps(function(**arguments)).encode()

    return handle
