"""A real IOWarp runtime with its clients, and a follower beside it."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial

from benchmarks import iowarp
from benchmarks.system import pool, storage_pools
from tests import composes as c
from tests.iowarp import native
from tests.stub_server import default_reply


def eventually(condition):
    """As `until`, but each try costs IOWarp a listing, so they are further apart."""
    while not (value := condition()):
        time.sleep(0.1)
    return value


def label_for(data):
    return default_reply(f"{c.INSTRUCTION}\n\n{data.decode()}")


class _Pausable:
    @contextmanager
    def paused(self):
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)


class Native:
    """Calls the functions of `native` in a client of one node."""

    def __init__(self, home, pool_id):
        context = multiprocessing.get_context("spawn")
        self._process = ProcessPoolExecutor(1, context, native.attach, (home, pool_id))

    def __getattr__(self, name):
        return lambda *arguments: self._process.submit(getattr(native, name), *arguments).result()

    def close(self):
        self._process.kill_workers()


class Node(_Pausable):
    """Pools as in IOWarp's default file: clients write to the core, 512.0, below the indexer, 564.0."""

    def __init__(self, home, networking=None, capacity="256MB", fuse=False, persistent=False):
        self.home = home
        self.conf = home / "iowarp.yaml"
        self._clustered = networking is not None
        self._stack = ExitStack()
        bdev, core = storage_pools("512.0", "file" if persistent else "ram")
        core["storage"][0]["capacity_limit"] = capacity
        if persistent:
            core["storage"][0]["persistence_level"] = "long_term"
            core["performance"] = {"metadata_log_path": "${CLIO_STORAGE_ROOT}/metadata"}
        above = {"clio_cae_core": "400.0", "clio_cte_indexer": "564.0"}
        if fuse:
            above |= {"clio_cte_stream": "565.0", "clio_cte_filesystem": "560.0"}
        pools = [bdev, core, *(pool(name, pool_id, next_pool_id="512.0") for name, pool_id in above.items())]
        networking = networking or {"port": iowarp.free_port()}
        iowarp.configure(home, pools, networking, num_threads=1, first_busy_wait=0)

    @property
    def environment(self):
        """For a process of ours that is to find this node, and the bindings."""
        path = os.pathsep.join([*filter(None, sys.path), str(iowarp.package().parent)])
        return iowarp.environment(self.home) | {"PYTHONPATH": path}

    def launch(self, fresh=True):
        self.process = self._stack.enter_context(
            iowarp.launch(self.home, fresh=fresh, clustered=self._clustered)
        )
        return self

    def wait(self):
        iowarp.wait_for_start(self.process, self.home)
        self.client = self.connect()
        return self

    def connect(self, pool_id=None):
        client = Native(self.home, pool_id)
        self._stack.callback(client.close)
        return client

    def stop(self):
        """In good order, so that it keeps its blobs."""
        self.process.terminate()
        self.process.wait()
        self.close()

    def close(self):
        self._stack.close()


class Follower(_Pausable):
    """The `follow` command. Its state is kept in `folder`."""

    def __init__(self, node, folder, summarizer, *options):
        folder.mkdir(exist_ok=True)
        (compose := folder / "compose.yaml").write_text(json.dumps(c.compose(summarizer)))
        self._log = folder / "log"
        command = [sys.executable, "-m", "clio_summarizer", "follow", compose, "--home", folder, *options]
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(command, env=os.environ | node.environment, stderr=log)

    @property
    def log(self):
        return self._log.read_text()

    def says(self, text, times=1):
        eventually(partial(self._has_said, text, times))
        return self

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait()

    def close(self):
        self.process.kill()
        self.process.wait()

    def _has_said(self, text, times):
        ended = self.process.poll() is not None
        said = self.log.count(text) >= times
        assert said or not ended, self.log
        return said
