"""The real IOWarp, on loopback, through its Python bindings.

Install it apart: `uv pip install --target build/iowarp iowarp-core`. In site-packages, its `.pth` file loads
its libraries into every Python process, which would add to our start-up time and memory.
"""

import importlib
import operator
import os
import shutil
import socket
import subprocess
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

import yaml

from benchmarks.processes import ROOT, child, wait_until
from benchmarks.system import Session, Setup, Tag, expect, pool, storage_pools

IN_FLIGHT = 64
_READY = b"pools created successfully"


def package() -> Path:
    spec = PathFinder.find_spec("iowarp_core", [str(ROOT / "build" / "iowarp"), *sys.path])
    if spec is None or spec.origin is None:
        raise SystemExit("IOWarp is missing. Run: uv pip install --target build/iowarp iowarp-core")
    return Path(spec.origin).parent


def configure(home: Path, pools: list[dict[str, object]], networking: object, **runtime: object) -> None:
    settings = {"networking": networking, "runtime": {"conf_dir": str(home / "conf"), **runtime}}
    (home / "iowarp.yaml").write_text(yaml.safe_dump(settings | {"compose": pools}))


@contextmanager
def launch(home: Path, *, fresh: bool = True, clustered: bool = False) -> Iterator[subprocess.Popen[bytes]]:
    """Run a configured runtime. A `clustered` one binds every address, so give it a network namespace."""
    command = [str(package() / "bin" / "clio_run"), "start", "--no-viz", *(["--fresh"] if fresh else [])]
    variables = os.environ | environment(home)
    variables |= {"LD_LIBRARY_PATH": str(package() / "lib"), "CTP_LOG_LEVEL": "info"}
    if clustered:
        del variables["CLIO_BIND_ADDR"]  # with which it ignores its hostfile
    with ExitStack() as stack:
        stack.callback(shutil.rmtree, f"/tmp/clio_{variables['USER']}", ignore_errors=True)
        output = stack.enter_context((home / "iowarp.log").open("wb"))
        process = stack.enter_context(child(command, env=variables, stdout=output, stderr=output))
        stack.callback(process.kill)  # an orderly stop takes over a second, and nothing is kept
        yield process


def wait_for_start(process: subprocess.Popen[bytes], home: Path) -> None:
    log = home / "iowarp.log"
    wait_until(lambda: _READY in log.read_bytes(), process, log)


@dataclass(frozen=True)
class Iowarp:
    threads: int = 1
    name: str = "IOWarp"

    @contextmanager
    def serve(self, setup: Setup, home: Path) -> Iterator[int]:
        pools = storage_pools("512.0", "ram")
        if setup.chain != "store":  # clients address 512.0, so the indexer takes that id
            pools = [*storage_pools("513.0", "ram"), pool("clio_cte_indexer", "512.0", next_pool_id="513.0")]
        configure(home, pools, {"port": free_port()}, num_threads=self.threads)
        with launch(home) as process:
            wait_for_start(process, home)
            yield process.pid

    serve_by_command = serve

    def load_client(self, home: Path) -> None:
        # Left to choose, a client that starts soon after the runtime falls back to TCP, which is slower.
        os.environ.update(
            environment(home), CLIO_WITH_RUNTIME="0", CLIO_IPC_MODE="SHM", CTP_LOG_LEVEL="error"
        )
        sys.path.insert(0, str(package().parent))
        importlib.import_module("iowarp_core")
        importlib.import_module("clio_cte_core_ext")

    @contextmanager
    def connect(self, setup: Setup, home: Path) -> Iterator[Session]:
        self.load_client(home)
        cte = sys.modules["clio_cte_core_ext"]
        if not (
            cte.clio_init(cte.RuntimeMode.kClient, False) and cte.initialize_cte("", cte.PoolQuery.Dynamic())
        ):
            raise RuntimeError("IOWarp's client could not attach")
        client, local = cte.get_cte_client(), cte.PoolQuery.Local()  # one node, so nothing need be broadcast
        yield Session(
            tag=lambda name: _tag(client, cte.Tag(name)),
            create_tag=lambda name: client.AsyncGetOrCreateTag(name, local).result(),
            find_blobs=lambda tags, blobs: client.BlobQuery(tags, blobs, 0, local),
            find_tags=lambda tags: client.TagQuery(tags, 0, local),
            search=lambda query: client.SemanticSearch(".*", ".*", query, 10, local),
            hit_name=operator.attrgetter("blob_name"),
        )


def _tag(client: Any, tag: Any) -> Tag:
    tag_id, put_async, put_deferred = tag.GetTagId(), client.AsyncPutBlob, client.AsyncPutBlobDefer

    def put_many(blobs: dict[str, bytes]) -> None:
        flying: deque[Any] = deque()
        failed = 0
        for name, data in blobs.items():
            if len(flying) == IN_FLIGHT:
                failed |= flying.popleft().wait()
            flying.append(put_async(tag_id, name, data))
        for future in flying:
            failed |= future.wait()
        expect(not failed, "an asynchronous put failed")

    def put_bulk(blobs: dict[str, bytes]) -> None:
        failed = 0
        for name, data in blobs.items():
            failed |= put_deferred(tag_id, name, data)
        client.AwaitPutsUntilSpace(0)
        expect(not failed and not client.DeferErrorCount(), "a deferred put failed")

    return Tag(
        put=tag.PutBlob,
        put_array=lambda name, array: tag.PutBlob(name, array.tobytes()),  # it takes only bytes
        put_many=put_many,
        put_bulk=put_bulk,
        get=tag.GetBlob,
        get_arguments=lambda name, size: (name, size),
        size=tag.GetBlobSize,
        delete=partial(client.DelBlob, tag_id),
        blobs=tag.GetContainedBlobs,
    )


def environment(home: Path) -> dict[str, str]:
    return {
        "HOME": str(home),
        "USER": f"bench_{home.name}",  # a starting runtime clears /tmp/clio_$USER, where a real one may live
        "CLIO_BIND_ADDR": "127.0.0.1",
        "CLIO_SERVER_CONF": str(home / "iowarp.yaml"),
        "CLIO_STORAGE_ROOT": str(home),
    }


def free_port() -> int:
    """A port that is free along with the next three. The range is below the one the kernel hands out."""
    for port in range(20_000 + os.getpid() % 2000 * 4, 32_000, 4):
        with suppress(OSError), ExitStack() as stack:
            for offset in range(4):
                stack.enter_context(socket.socket()).bind(("127.0.0.1", port + offset))
            return port
    raise RuntimeError("No free port on loopback")
