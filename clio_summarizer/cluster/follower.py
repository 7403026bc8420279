"""Labels what other clients write to the tags that this node of IOWarp owns.

Each attachment begins with a survey, which compares every tag with the catalog, and then starts the engine
as it starts after a crash. One path so serves the first start, our own restart and IOWarp's.
"""

import asyncio
import fcntl
import json
import logging
import os
import signal
import socket
import sqlite3
import time
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path

import uvloop

from clio_summarizer.cluster.catalog import Catalog
from clio_summarizer.cluster.link import Link
from clio_summarizer.cluster.mirror import Mirror
from clio_summarizer.cluster.server import Server
from clio_summarizer.cluster.watcher import Watcher
from clio_summarizer.inference.gateway import Gateway
from clio_summarizer.ipc.home import private_folder
from clio_summarizer.labeling import runs
from clio_summarizer.labeling.engine import Labeler
from clio_summarizer.labeling.settings import Settings, parse
from clio_summarizer.protocol.errors import ClioError, ConfigError, RuntimeUnavailable
from clio_summarizer.protocol.patterns import Pattern
from clio_summarizer.protocol.pool_id import DEFAULT_NEXT_POOL
from clio_summarizer.runtime.compose import Compose

RETRY_S = 0.5
REPORT_S = 5.0

log = logging.getLogger("clio_summarizer")


@dataclass
class Orders:
    sweep_s: float
    backfill: bool = False  # this and `retry` are cleared once they have been carried out
    retry: bool = False


def follow(compose: Path, home: Path, orders: Orders) -> None:
    """Run until SIGINT or SIGTERM."""
    settings, pool_id = read_entry(compose)
    server = Server()
    if server.indexed_pool(pool_id) is None:
        log.warning(
            "%s has no indexer for pool %s, so IOWarp's search will not find labels", server.path, pool_id
        )
    node = f"{socket.gethostname()}-{server.port}-{pool_id}"  # nodes may share a home
    folder = private_folder(private_folder(home / "follow") / node)
    with ExitStack() as stack:
        stack.callback(os.close, claim := os.open(folder, os.O_RDONLY))
        try:
            fcntl.flock(claim, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ConfigError(f"another follower is using {folder}") from None
        catalog = stack.enter_context(closing(Catalog(folder)))
        link = stack.enter_context(closing(Link(server, pool_id)))
        uvloop.run(_Follower(settings, link, catalog, folder, orders).run())


def read_entry(compose: Path) -> tuple[Settings, str]:
    """The summarizer's settings, and the IOWarp pool that it names."""
    entries = [entry for entry in Compose(compose).entries if entry.mod_name == "clio_cae_summarizer"]
    if len(entries) != 1:
        raise ConfigError(f"{compose} should have one clio_cae_summarizer entry, but has {len(entries)}")
    (entry,) = entries
    if entry.keys.get("concept_matches"):
        raise entry.error(
            "follow cannot keep concepts: a concept's tags may belong to different nodes, whose followers "
            "share no order of facts. Remove concept_matches, or serve it over a clio_cte_iowarp pool"
        )
    try:
        settings = parse(entry.keys)
    except ConfigError as error:
        raise entry.error(str(error)) from None
    inline = (
        ["label_mode has no effect, as follow cannot hold another client's put"] if settings.inline else []
    )
    for warning in (*settings.warnings, *inline):
        log.warning("%s: %s", entry.where, warning)
    if not settings.rules:
        raise entry.error("it has no usable rule in label_matches, so there is nothing to follow")
    return settings, entry.pool_id_at(entry.keys, "next_pool_id") or DEFAULT_NEXT_POOL


class _Follower:
    def __init__(
        self, settings: Settings, link: Link, catalog: Catalog, folder: Path, orders: Orders
    ) -> None:
        self._settings = settings
        self._link = link
        self._catalog = catalog
        self._folder = folder
        self._orders = orders
        self._began_ns = time.monotonic_ns()  # the clock of IOWarp's times
        self._outage = ""

    async def run(self) -> None:
        loop, gateway = asyncio.get_running_loop(), Gateway(self._settings.endpoint)
        work = asyncio.create_task(self._keep_following(gateway))

        def stop(*_: object) -> None:
            if not self._link.cancelled:
                self._link.cancelled = True  # the loop itself may be inside a call
                loop.call_soon_threadsafe(work.cancel)

        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, stop)
        try:
            with suppress(asyncio.CancelledError):
                await work
        finally:
            await gateway.close()

    async def _keep_following(self, gateway: Gateway) -> None:
        while True:
            try:
                await asyncio.to_thread(self._link.attach)
                await self._follow(gateway)
            except ConfigError:
                raise
            except sqlite3.Error as error:
                raise ClioError(f"the state in {self._folder} cannot be kept: {error}") from None
            except ClioError as error:
                why = str(error) if isinstance(error, RuntimeUnavailable) else f"IOWarp fails: {error}"
                if why != self._outage and not self._link.cancelled:
                    log.warning("%s; waiting for it", why)
                self._outage = why
            await asyncio.sleep(RETRY_S)

    async def _follow(self, gateway: Gateway) -> None:
        # No run is ever marked as ended, since others go on writing, so the engine always looks for work.
        runs.begin(self._folder, self._settings, self._catalog.tick())
        watcher = Watcher(Mirror(self._link, self._catalog), self._settings.rules, self._orders.sweep_s)
        await self._survey(watcher)
        engine = Labeler(self._settings, watcher.store, self._folder, gateway)
        await engine.start()
        try:
            if self._orders.retry:
                log.info("retry: %d queued", engine.retry())
            if self._orders.backfill:
                log.info("backfill: %d queued", (await engine.backfill()).blobs)
            self._orders.retry = self._orders.backfill = False
            self._outage = ""
            log.info("following pool %s, where %d tags match", self._link.pool_id, len(self._catalog.tags))
            reporting = asyncio.create_task(_report(engine))
            try:
                await watcher.run(engine)
            finally:
                reporting.cancel()
        finally:
            await engine.close()

    async def _survey(self, watcher: Watcher) -> None:
        """A blob that the catalog lacks is new if the last survey would have found it, or by its time."""
        surveyed = json.loads(self._catalog.mark("patterns") or "[]")
        patterns = [(Pattern(tag_re), Pattern(blob_re)) for tag_re, blob_re in surveyed]

        def is_new(tag: str, blob: str, stamp: int) -> bool:
            return stamp > self._began_ns or any(t.search(tag) and b.search(blob) for t, b in patterns)

        self._catalog.doubt_stamps()
        await watcher.survey(is_new)
        current = [(rule.tag_re.text, rule.blob_re.text) for rule in self._settings.rules]
        self._catalog.set_mark("patterns", json.dumps(current))
        self._catalog.commit()


async def _report(engine: Labeler) -> None:
    shown = ""
    while True:
        counts = ", ".join(f"{count} {state}" for state, count in engine.status()["labels"].items() if count)
        if counts != shown:
            log.info("labels: %s", counts or "none")
        shown = counts
        await asyncio.sleep(REPORT_S)
