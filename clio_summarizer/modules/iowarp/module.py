"""The pool that stands where the core would: its method table, and its tie to IOWarp."""

import threading
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from clio_summarizer.client.queries import query_methods
from clio_summarizer.cluster.bridge import Bindings
from clio_summarizer.cluster.catalog import Catalog, Entry
from clio_summarizer.cluster.link import Link
from clio_summarizer.cluster.mirror import Mirror
from clio_summarizer.cluster.rewrites import Rewrites
from clio_summarizer.cluster.server import Server
from clio_summarizer.deriving.store import Key
from clio_summarizer.modules.iowarp.blobs import Blobs, check_name
from clio_summarizer.protocol.errors import (
    BlobChanged,
    BlobNotFound,
    ConfigError,
    InvalidArgument,
    NameTaken,
    RuntimeUnavailable,
    TagNotFound,
    Unsupported,
)
from clio_summarizer.protocol.methods import Flag, Method
from clio_summarizer.protocol.pool_id import DEFAULT_NEXT_POOL
from clio_summarizer.protocol.records import BlobInfo, encode_name, pack_names, pack_scan
from clio_summarizer.runtime.module import Handler, Module, Task, json_handler

_UNSUPPORTED = {
    Method.RENAME_TAG: "renaming a tag",
    Method.SYNC_TAG: "sync",
    Method.REGISTER_TARGET: "adding a tier",
    Method.UNREGISTER_TARGET: "removing a tier",
    Method.LIST_TARGETS: "listing the tiers",
    Method.STAT_TARGETS: "listing the tiers",
}


class IOWarpCore(Module):
    interposes = False

    def configure(self, earlier: Mapping[str, Module]) -> None:
        entry = self.entry
        entry.expect_keys(("server_conf", "iowarp_pool_id"))
        conf = entry.keys.get("server_conf")
        if conf is not None and not isinstance(conf, str):
            raise entry.error("server_conf should be the path of IOWarp's configuration file")
        try:
            server = Server(entry.folder / Path(conf).expanduser() if conf else None)
        except ConfigError as error:
            raise entry.error(str(error)) from None
        self._link = Link(server, entry.pool_id_at(entry.keys, "iowarp_pool_id") or DEFAULT_NEXT_POOL)
        self._lock = threading.Lock()

    @property
    def persistent(self) -> bool:
        return True

    def create(self) -> None:
        try:
            self._link.attach()
        except RuntimeUnavailable as error:
            raise ConfigError(str(error)) from None
        self._catalog = Catalog(self.state_folder())
        self._mirror = Mirror(self._link, self._catalog)
        self._rewrites = Rewrites(self._mirror, self.state_folder())
        self._blobs = Blobs(self._mirror, self._rewrites)

    def methods(self) -> Mapping[int, Handler]:
        handlers: dict[int, Handler] = {
            Method.GET_OR_CREATE_TAG: self._find_tag,
            Method.FIND_TAG: self._find_tag,
            Method.DEL_TAG: self._delete_tag,
            Method.GET_TAG_NAME: self._tag_name,
            Method.GET_TAG_SIZE: self._tag_size,
            Method.GET_CONTAINED_BLOBS: self._list,
            Method.SCAN: self._scan,
            Method.PUT_BLOB: self._put,
            Method.TRUNCATE_BLOB: self._truncate,
            Method.REORGANIZE_BLOB: lambda task: self._blobs.set_score(_key(task), _score(task)),
            Method.DEL_BLOB: self._delete,
            Method.GET_BLOB: self._get,
            Method.GET_BLOB_SIZE: self._stat,
            Method.GET_BLOB_SCORE: self._stat,
            Method.GET_BLOB_INFO: self._stat,
            Method.GET_CAPACITY: json_handler(lambda: self._link.call(Bindings.capacity)),
        }
        refusals: dict[int, Handler] = {
            method: partial(_refuse, what) for method, what in _UNSUPPORTED.items()
        }
        queries = query_methods(self.home, self.entry.pool_id)
        return {
            **{method: partial(self._serve, handler) for method, handler in handlers.items()},
            **{method: json_handler(query) for method, query in queries.items()},
            **refusals,
        }

    def monitor(self) -> dict[str, Any]:
        link, catalog = self._link, self._catalog
        known = {"tags": len(catalog.tags), "blobs": catalog.count(), "version": catalog.version}
        return {
            "store": known | {"persistent": True, "tiers": []},
            "iowarp": {"server_conf": str(link.server.path), "pool_id": link.pool_id, "up": link.attached},
        }

    def destroy(self) -> None:
        self._link.cancelled = True
        with self._lock:
            self._link.close()
            self._catalog.close()

    def _serve(self, handler: Handler, task: Task) -> None:
        with self._lock:
            try:
                if self._link.lost:
                    self._mirror.remote.clear()
                    self._link.attach()
                self._rewrites.finish()
                handler(task)
            finally:
                self._catalog.commit()

    def _find_tag(self, task: Task) -> None:
        task.result.tag = self._blobs.find_tag(task.name, create=task.method == Method.GET_OR_CREATE_TAG)

    def _delete_tag(self, task: Task) -> None:
        if task.flags & Flag.IF_EMPTY and self._blobs.entries(task.tag):
            raise NameTaken
        self._blobs.delete_tag(task.tag)
        task.result.version = self._catalog.version

    def _tag_name(self, task: Task) -> None:
        task.result.reply = encode_name(self._blobs.tag_name(task.tag))

    def _tag_size(self, task: Task) -> None:
        task.result.size = sum(entry.size for entry in self._blobs.entries(task.tag).values())

    def _list(self, task: Task) -> None:
        names = self._blobs.entries(task.tag) if task.tag else self._blobs.tags().values()
        task.result.reply = pack_names(names)

    def _scan(self, task: Task) -> None:
        items: Iterable[BlobInfo]
        if task.tag:
            items = self._blobs.scan(task.tag, task.version)
        else:
            items = [BlobInfo(name, 0, tag, 0.0, 0) for tag, name in self._blobs.tags().items()]
        task.result.reply = pack_scan(items)

    def _put(self, task: Task) -> None:
        key = _key(task)
        offset = task.offset if task.flags & Flag.AT_OFFSET else None
        score = _score(task) if task.flags & Flag.HAS_SCORE else None
        if (task.offset and offset is None) or (task.flags & Flag.DERIVED and offset is not None):
            raise InvalidArgument
        self._check_condition(task)
        if task.flags & Flag.DERIVED:
            self._change(task, lambda: self._blobs.put_label(key, task.data, task.version))
        else:
            flags = task.flags & Flag.WATCHED
            self._change(task, lambda: self._blobs.put(key, task.data, offset, score, flags))

    def _truncate(self, task: Task) -> None:
        self._change(task, lambda: self._blobs.truncate(_key(task), task.size, task.flags & Flag.WATCHED))

    def _delete(self, task: Task) -> None:
        self._check_condition(task)
        self._change(task, lambda: self._blobs.delete(_key(task), only_label=bool(task.flags & Flag.DERIVED)))

    def _check_condition(self, task: Task) -> None:
        if not task.flags & Flag.IF_VERSION:
            return
        if task.flags & Flag.DERIVED:
            raise InvalidArgument
        try:
            version = self._blobs.find(_key(task)).version
        except BlobNotFound, TagNotFound:
            if task.method == Method.DEL_BLOB:
                raise
            version = 0
        if version != task.version:
            raise BlobChanged

    def _change(self, task: Task, change: Callable[[], Entry | None]) -> None:
        had_label = self._blobs.has_label(_key(task))
        entry = change()
        task.result.flags = Flag.DROPPED_LABEL if had_label else 0
        task.result.size, task.result.version = entry.size if entry else 0, self._catalog.version

    def _get(self, task: Task) -> None:
        entry, task.result.reply = self._blobs.get(_key(task), task.version, task.offset, task.size)
        _describe(task, entry)

    def _stat(self, task: Task) -> None:
        _describe(task, entry := self._blobs.find(key := _key(task), task.version))
        if task.method != Method.GET_BLOB_SIZE:
            task.result.score = self._blobs.score(key, entry)


def _key(task: Task) -> Key:
    check_name(task.name, of_blob=True)
    if task.replica:
        _refuse("a replica number", task)
    return Key(task.tag, task.name)


def _score(task: Task) -> float:
    if not 0 <= task.score <= 1:
        raise InvalidArgument(f"a score must be from 0 to 1, not {task.score}")
    return task.score


def _describe(task: Task, entry: Entry) -> None:
    task.result.size, task.result.version, task.result.flags = entry.size, entry.version, entry.flags


def _refuse(what: str, _: Task) -> None:
    raise Unsupported(f"{what} is not supported on IOWarp, whose Python bindings do not offer it")
