"""The indexer's pool. A put only marks its key; the index catches up at a search, or when writes pause."""

import logging
import threading
import time
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from clio_summarizer.client.client import Client
from clio_summarizer.modules.indexer.scope import Scope
from clio_summarizer.protocol.methods import Method
from clio_summarizer.runtime._watch import Watch
from clio_summarizer.runtime.module import Handler, Module, json_handler
from clio_summarizer.search.format import stored_format

if TYPE_CHECKING:
    from clio_summarizer.modules.indexer.answers import Search
    from clio_summarizer.modules.indexer.mirror import Mirror

QUIET_S = 0.25  # a pause in writes that is long enough to index in
DELAY_MAX_S = 30.0  # with no such pause, after which one step is taken every BUSY_PAUSE_S
BUSY_PAUSE_S = 2.0
PURGE_S = 5.0  # of quiet, before deleted text is cleared from the files
PURGE_DELAY_MAX_S = 300.0

_STEP_S = 0.02  # for which background work keeps a search waiting, plus the blob in hand
_LAST_STEP_S = 0.25
_YIELD_S = 0.001  # between embeddings, for a waiting search to take the lock

log = logging.getLogger("clio_summarizer")


class Indexer(Module):
    def configure(self, earlier: Mapping[str, Module]) -> None:
        self.entry.expect_keys(("embedding_model",), ("index_log_path",))
        self._model = self._embedding_model()
        self._lock = threading.Lock()  # around the mirror
        self._stopping = threading.Event()
        self._mirror: Mirror | None = None
        self._working = False

    def create(self) -> None:
        self._watch = Watch(self.pool)
        self._folder = self.state_folder() / "index" if self.persistent else None
        # Holds the store's version as of a clean stop at which the index was complete.
        self._marker = self._folder.with_name("indexed-through") if self._folder else None
        if self._folder:
            stored_format(self._folder)

    def methods(self) -> Mapping[int, Handler]:
        return {
            Method.SEMANTIC_SEARCH: self._handler(lambda search: search.blobs()),
            Method.SEARCH_SOURCES: self._handler(lambda search: search.sources()),
        }

    def start(self) -> None:
        self._behind = False
        if self._marker:
            complete_through = self._marker.read_bytes() if self._marker.exists() else b"0"
            self._behind = complete_through != self._store_version()
            self._marker.unlink(missing_ok=True)
        if self._behind:
            self._watch.wake()
        threading.Thread(target=self._keep_up, name="indexer", daemon=True).start()

    def monitor(self) -> dict[str, Any]:
        index: dict[str, Any] = {"current": not self._owes_work()}
        if self._model:
            mirror = self._mirror
            embedded = mirror and mirror.meanings and mirror.meanings.usable and not mirror.unembedded
            index |= {"embedding_model": self._model, "embedded": index["current"] and bool(embedded)}
        return {"index": index}

    def busy(self) -> bool:
        return self._working

    def destroy(self) -> None:
        self._stopping.set()
        with self._lock:
            if self._marker and not self._behind and (self._mirror or self._watch.has_changes):
                self._open().step(_LAST_STEP_S)  # a short backlog is cheaper now than a comparison later
            if self._marker and self._mirror:
                self._mirror.close()
            if self._marker and not self._owes_work():
                self._marker.write_bytes(self._store_version())

    @cached_property
    def _client(self) -> Client:
        assert self.below
        return Client(self.home, self.below.entry.pool_id, internal=True)

    @cached_property
    def _scope(self) -> Scope:
        return Scope(self._client)

    def _embedding_model(self) -> str | None:
        model = self.entry.keys.get("embedding_model")
        if model is None:
            return None
        if not isinstance(model, str) or not model:
            raise self.entry.error("embedding_model should be a hub name or a folder")
        return str(folder) if (folder := self.entry.folder / model).is_dir() else model

    def _store_version(self) -> bytes:
        return str(self._client.status().get("store", {}).get("version")).encode()

    def _owes_work(self) -> bool:
        return self._behind or self._watch.has_changes or bool(self._mirror and self._mirror.backlog)

    def _open(self) -> Mirror:
        """The mirror, told of every change so far. The search engine loads on first use."""
        if self._mirror is None:
            from clio_summarizer.modules.indexer.mirror import Mirror

            self._mirror = Mirror(self._client, self._folder, behind=self._behind, model=self._model)
            self._behind = False
        keys, _, lost = self._watch.drain()
        self._mirror.mark(keys, everything=lost)
        if keys or lost:
            self._scope.forget()
        return self._mirror

    def _handler(self, hits: Callable[[Search], object]) -> Handler:
        def answer(query: str, k: int, tag_re: str | None, blob_re: str | None) -> object:
            with self._lock:
                from clio_summarizer.modules.indexer.answers import Search

                mirror = self._open()
                try:
                    return hits(Search(mirror, self._scope, query, k, tag_re, blob_re))
                finally:
                    if mirror.unsaved or mirror.backlog or mirror.unembedded:
                        self._watch.wake()

        return json_handler(answer)

    def _keep_up(self) -> None:
        while not self._stopping.is_set():
            self._working = False
            self._watch.wait()
            self._working = True
            try:
                if mirror := self._catch_up():
                    self._clean_up(mirror)
            except Exception as error:
                log.warning("%s: %s", self.entry.where, error)
                self._working = False  # the next start tries again too
                self._stopping.wait(DELAY_MAX_S)
                self._watch.wake()

    def _catch_up(self) -> Mirror | None:
        """Work off the backlog, giving way whenever writes resume. None means that the runtime stops."""
        overdue = time.monotonic() + DELAY_MAX_S
        while True:
            quiet = self._wait_for_quiet(max(overdue, time.monotonic() + BUSY_PAUSE_S))
            with self._lock:
                if self._stopping.is_set():
                    return None
                mirror = self._mirror if self._mirror and self._mirror.backlog and not quiet else self._open()
                mirror.step(_STEP_S)
            while quiet and mirror.backlog and not self._watch.has_changes:
                time.sleep(0)  # lets a waiting search take the lock
                with self._lock:
                    if self._stopping.is_set():
                        return None
                    mirror.step(_STEP_S)
            if not mirror.backlog:
                return mirror

    def _wait_for_quiet(self, deadline: float) -> bool:
        while time.monotonic() < deadline:
            seen = self._watch.latest
            if self._stopping.wait(QUIET_S) or seen == self._watch.latest:
                return True
        return False

    def _clean_up(self, mirror: Mirror) -> None:
        """Save once writes have settled, and embed until then."""
        settled = time.monotonic() + PURGE_S
        overdue = mirror.unsaved and mirror.unsaved_since + PURGE_DELAY_MAX_S < time.monotonic()
        while (mirror.unsaved or mirror.unembedded) and not overdue and time.monotonic() < settled:
            if self._stopping.wait(_YIELD_S if mirror.unembedded else QUIET_S) or self._watch.has_changes:
                return
            with self._lock:
                if not self._stopping.is_set():
                    mirror.embed()
        with self._lock:
            if not self._stopping.is_set():
                mirror.save()
        if mirror.unembedded:
            self._watch.wake()
