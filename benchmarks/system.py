"""What a workload needs from a blob store. The calls that are timed are the store's own bound methods."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Protocol


@dataclass(frozen=True)
class Setup:
    """`store` is ours through the summarizer and IOWarp's bare core; `indexed` adds the indexer to each.

    `core` (no interposer) and `full` (all four pools), file tiers and summarizer keys are for ours only.
    """

    chain: Literal["core", "store", "indexed", "full"] = "store"
    tier: Literal["ram", "file"] = "ram"
    summarizer: Mapping[str, object] = field(default_factory=dict)
    one_core: bool = False


@dataclass(frozen=True)
class Tag:
    put: Callable[[str, bytes], object]
    put_array: Callable[[str, Any], object]
    put_many: Callable[[dict[str, bytes]], object]
    put_bulk: Callable[[dict[str, bytes]], object]  # the fastest way to store many, however it works
    get: Callable[..., bytes]
    get_arguments: Callable[[str, int], tuple[object, ...]]  # from a blob's name and size
    size: Callable[[str], int]
    delete: Callable[[str], object]
    blobs: Callable[[], list[str]]

    def check(self, name: str, expected: bytes) -> None:
        found = self.get(*self.get_arguments(name, len(expected)))
        expect(self.size(name) == len(expected) and found == expected, f"the bytes of {name[:40]!r}")


@dataclass(frozen=True)
class Session:
    tag: Callable[[str], Tag]
    create_tag: Callable[[str], object]
    find_blobs: Callable[[str, str], list[tuple[str, str]]]
    find_tags: Callable[[str], list[str]]
    search: Callable[[str], list[Any]]  # the best 10
    hit_name: Callable[[Any], str]


class System(Protocol):
    """Instances are sent to client processes, so they hold only settings."""

    @property
    def name(self) -> str: ...

    def serve(self, setup: Setup, home: Path) -> AbstractContextManager[int]:
        """Run a runtime, and give its process id once it is ready."""

    def serve_by_command(self, setup: Setup, home: Path) -> AbstractContextManager[int]:
        """The same, from the command that a user would type."""

    def load_client(self, home: Path) -> None:
        """Import the client library."""

    def connect(self, setup: Setup, home: Path) -> AbstractContextManager[Session]: ...


def expect(correct: bool, what: str) -> None:
    if not correct:
        raise AssertionError(f"Wrong answer: {what}")


def pool(module: str, pool_id: str, **keys: object) -> dict[str, object]:
    """One entry of a compose file, which both systems read."""
    name = f"bench_{module}"  # IOWarp's client would go straight to a pool named "clio_cte_core"
    return {"mod_name": module, "pool_name": name, "pool_query": "local", "pool_id": pool_id, **keys}


def storage_pools(core_id: str, tier: Literal["ram", "file"]) -> list[dict[str, object]]:
    path = "ram::tier" if tier == "ram" else "${CLIO_STORAGE_ROOT}/tier"
    storage = {"path": path, "bdev_type": tier, "capacity_limit": "8GB", "score": 1.0}
    return [
        pool("clio_bdev", "301.0", pool_name="ram::chi_default_bdev", bdev_type="ram", capacity="256MB"),
        pool("clio_cte_core", core_id, storage=[storage], dpe={"dpe_type": "max_bw"}),
    ]
