"""The process that holds IOWarp's bindings, and makes one call at a time for its parent.

The bindings block for a minute on a dead runtime, ignore signals, cannot attach twice and do not survive a
fork. Here that costs only a process that can be killed and started again.

A request is (method, arguments) and its answer is (status, value). A tag is known by IOWarp's id for it, as
one integer. A missing blob and an empty one both have size 0.
"""

import importlib
import os
import re
import select
import sys
import threading
import time
from multiprocessing.connection import Connection
from typing import Any

from clio_summarizer.protocol.errors import ClioError, ConfigError, NoSpace, RuntimeUnavailable, Unsupported
from clio_summarizer.protocol.failures import describe

NAME_MAX = 4096
LABEL_NAME_MAX = NAME_MAX + len("_label")

type Span = tuple[str, int, int]  # a blob's name, an offset and a length
type Event = tuple[int, bool, int, int, int]  # its number, whether it is a change, tag, size, monotonic ns

_PROBE_S = 5.0
_WINDOW = 32  # requests in flight
_NO_ROOM = range(10, 20)  # the codes of a put that could not be given blocks
_SCORE_STEP = 0.06  # IOWarp ignores a change of score below 0.05
# IOWarp's matcher recurses once for each byte, so an unbounded pattern lets a huge name crash the runtime.
_ANY_TAG = rf"[\s\S]{{1,{NAME_MAX}}}"
_ANY_UTF8 = r"(?:[\x00-\x7f]|[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3})+"


def _exactly(name: str) -> str:
    """With no hexadecimal escapes, which IOWarp's index of tag names takes for literal text."""
    return re.sub(r"[\\^$.|?*+()\[\]{}]", r"\\\g<0>", name)


class Bindings:
    """Reads go to `pool_id`, and writes to `write_pool_id`, which is that pool or one above it."""

    def attach(self, pool_id: str, write_pool_id: str) -> None:
        os.environ["CLIO_CTE_POOL"] = pool_id
        try:
            importlib.import_module("iowarp_core")
            cte = self._cte = importlib.import_module("clio_cte_core_ext")
        except (ImportError, OSError) as error:
            raise ConfigError(
                f"IOWarp's bindings cannot be loaded ({error}): install clio-summarizer[iowarp]"
            ) from None
        if not cte.clio_init(cte.RuntimeMode.kClient, False):
            raise RuntimeUnavailable("its runtime does not accept a client")
        self._local = cte.PoolQuery.Local()
        self._reader, self._writer = self._client(pool_id), self._client(write_pool_id)
        # Only now, since this creates the pool if a runtime that is starting has not composed it yet.
        if not cte.initialize_cte("", cte.PoolQuery.Dynamic()):
            raise RuntimeUnavailable(f"its pool {pool_id} does not accept a client")

    def tags(self, everywhere: bool) -> list[str]:
        """The tags that this node owns, or those of every node."""
        scope = self._cte.PoolQuery.Broadcast() if everywhere else self._local
        try:
            return list(dict.fromkeys(self._reader.TagQuery(_ANY_TAG, 0, scope)))
        except UnicodeDecodeError, TypeError:  # one such name fails the whole listing
            return list(dict.fromkeys(self._reader.TagQuery(f"(?={_ANY_TAG}$){_ANY_UTF8}", 0, scope)))

    def find_tag(self, name: str, everywhere: bool) -> int | None:
        scope = self._cte.PoolQuery.Broadcast() if everywhere else self._local
        return self.create_tag(name) if self._reader.TagQuery(_exactly(name), 1, scope) else None

    def create_tag(self, name: str) -> int:
        return _number(self._cte.Tag(name).GetTagId())

    def delete_tag(self, name: str) -> None:
        if code := importlib.import_module("clio_cee").ContextInterface().context_destroy([name]):
            raise ClioError(f"IOWarp could not delete tag {name!r} (code {code})")

    def blobs(self, tag: int) -> list[str]:
        try:
            return list(dict.fromkeys(self._tag(tag).GetContainedBlobs()))
        except UnicodeDecodeError, TypeError:
            raise Unsupported("IOWarp's bindings cannot list a blob name that is not UTF-8") from None

    def stamps(self, name: str, tag: int) -> tuple[int, dict[str, int]] | None:
        """The tag's id as it is now, and each blob's time of writing: 0 for one that another node holds."""
        names = self.blobs(tag)
        if any(len(blob.encode()) > LABEL_NAME_MAX for blob in names):
            raise Unsupported(f"a name in it has over {NAME_MAX:,} bytes, which can crash IOWarp's search")
        hits = self._reader.TemporalSearch(_exactly(name), r"[\s\S]*", 0, 0, 0, self._local)
        now = _number(hits[0].tag_id) if hits else self.find_tag(name, everywhere=False)
        if now != tag:
            return None if now is None else self.stamps(name, now)
        return tag, dict.fromkeys(names, 0) | {hit.blob_name: hit.last_modified for hit in hits}

    def sizes(self, tag: int, names: list[str]) -> list[int]:
        tag_id, sizes = self._id(tag), []
        for at in range(0, len(names), _WINDOW):
            futures = [self._reader.AsyncGetBlobSize(tag_id, name) for name in names[at : at + _WINDOW]]
            sizes += [_result(future) or 0 for future in futures]
        return sizes

    def scores(self, tag: int, names: list[str]) -> list[float]:
        """Rounded to the digits that IOWarp's 32-bit floats hold."""
        return [float(f"{score:.7g}") for score in map(self._tag(tag).GetBlobScore, names)]

    def read(self, tag: int, spans: list[Span]) -> list[bytes | None]:
        """None for a blob that is missing. A span past a blob's end is filled with zeros."""
        tag_id = self._id(tag)
        futures = [self._reader.AsyncGetBlob(tag_id, name, size, offset) for name, offset, size in spans]
        return [_result(future) for future in futures]

    def inspect(self, tag: int, name: str, length: int, other: str) -> tuple[int, bytes | None, float, int]:
        """A blob's size, first bytes and score, and another's size, in one round trip."""
        tag_id = self._id(tag)
        sizes = [self._reader.AsyncGetBlobSize(tag_id, blob) for blob in (name, other)]
        start = self._reader.AsyncGetBlob(tag_id, name, length, 0)
        (score,) = self.scores(tag, [name])
        size, other_size = (_result(future) or 0 for future in sizes)
        return size, _result(start), score, other_size

    def write(self, tag: int, name: str, data: bytes, offset: int, score: float) -> None:
        """Write in place. Nothing shortens a blob."""
        if code := self._writer.AsyncPutBlob(self._id(tag), name, data, offset).wait():
            if self.sizes(tag, [name]) == [0]:
                self.delete(tag, name)  # a failed put leaves an empty blob
            if code in _NO_ROOM:
                raise NoSpace(f"IOWarp has no room for blob {name!r} (code {code})")
            raise ClioError(f"IOWarp could not store blob {name!r} (code {code})")
        if score != 1.0:  # which every put resets it to
            self.set_score(tag, name, score)

    def set_score(self, tag: int, name: str, score: float) -> None:
        (old,) = self.scores(tag, [name])
        steps = [] if old == score else [score]
        if steps and abs(old - score) < _SCORE_STEP:
            steps.insert(0, score + 2 * _SCORE_STEP * (-1 if score > 0.5 else 1))
        for step in steps:
            self._reader.ReorganizeBlob(self._id(tag), name, step)

    def delete(self, tag: int, name: str) -> None:
        if not self._writer.DelBlob(self._id(tag), name) and self.sizes(tag, [name]) != [0]:
            raise ClioError(f"IOWarp could not delete blob {name!r}")

    def events(self, first: int) -> list[Event]:
        """What is left of this node's telemetry, from that number on."""
        kinds = self._cte.CteOp
        changes = (kinds.kPutBlob, kinds.kDelBlob, kinds.kDelTag)
        return [
            (entry.logical_time_, entry.op_ in changes, _number(entry.tag_id_), entry.size_, entry.mod_time_)
            for entry in self._reader.PollTelemetryLog(first)
        ]

    def capacity(self) -> tuple[int, int]:
        """The cluster's bytes, in all and in use."""
        found = self._reader.AsyncGetCapacity(self._cte.PoolQuery.Broadcast()).result()
        return found.total_capacity, found.total_capacity - found.remaining_capacity

    def _client(self, pool_id: str) -> Any:
        client = self._cte.Client(self._cte.PoolId(*map(int, pool_id.split("."))))
        if client.AsyncTagQuery("", 1, self._local).wait(_PROBE_S) != 0:
            raise RuntimeUnavailable(f"its pool {pool_id} does not answer")
        return client

    def _id(self, tag: int) -> Any:
        return self._cte.TagId(*divmod(tag, 1 << 32))

    def _tag(self, tag: int) -> Any:
        return self._cte.Tag(self._id(tag))


def _result(future: Any) -> Any:
    """None if the request failed, for which the bindings would give zeros."""
    return None if future.wait() else future.result()


def _number(tag_id: Any) -> int:
    return int(tag_id.major_ << 32 | tag_id.minor_)


def owner_of(tag: int) -> int:
    """The node that minted the tag's id, and lists the tag."""
    return tag >> 32


def _end_with(parent: Connection) -> None:
    watch = select.poll()
    watch.register(parent.fileno(), select.POLLRDHUP)
    watch.poll()
    time.sleep(1)  # for a call to finish, as a client that dies in one stalls the others
    os._exit(1)


def main() -> None:
    parent, bindings = Connection(int(sys.argv[1])), Bindings()
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    try:
        while True:
            method, arguments = parent.recv()
            try:
                answer = 0, getattr(bindings, method)(*arguments)
            except Exception as error:
                answer = describe(error)
            parent.send(answer)
    except EOFError, OSError:
        os._exit(0)  # the bindings' own clean-up waits for the runtime


if __name__ == "__main__":
    main()
