"""A client of one pool."""

import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from clio_summarizer.client._calls import read_names
from clio_summarizer.client.session import Session
from clio_summarizer.client.summaries import handle_on
from clio_summarizer.client.tag import Tag
from clio_summarizer.ipc.home import HomeLike, find_home
from clio_summarizer.protocol.errors import InvalidArgument, NameTaken, TagNotFound, Unsupported
from clio_summarizer.protocol.failures import error_for
from clio_summarizer.protocol.labels import LABEL_STATES, Backfill
from clio_summarizer.protocol.methods import Flag, Method
from clio_summarizer.protocol.pool_id import parse_pool_id
from clio_summarizer.protocol.records import Capacity, Change, Hit, SourceHit, Target, decode_name, read_scan

if TYPE_CHECKING:
    from clio_summarizer.client.concept import Concept
    from clio_summarizer.protocol.concepts import ConceptInfo

_WAIT_STEP_S = 5.0  # so that the runtime soon stops waiting on behalf of a client that has gone


def connect(pool_id: str | None = None, *, home: HomeLike = None) -> Client:
    """Attach to a pool of the home's runtime: by default, the top of the chain. It starts nothing."""
    return Client(find_home(home), None if pool_id is None else parse_pool_id(pool_id))


class Client:
    """Safe to share between threads, to use after a fork, and to pickle for another process."""

    def __init__(self, home: Path, pool_id: str | None, *, internal: bool = False) -> None:
        self.session = Session(home, pool_id, internal=internal)

    @property
    def pool_id(self) -> str:
        return self.session.pool_id

    def __repr__(self) -> str:
        return f"<Client of pool {self.pool_id} in {self.session.home}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Client, (self.session.home, self.pool_id)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.session.close()

    def tag(self, name: str, *, create: bool = True) -> Tag:
        """Get a tag. One that is missing is created, or with `create=False` raises `TagNotFound`."""
        if name is None:
            raise TypeError("a name is a str, not NoneType")
        result = self.session.send(Method.GET_OR_CREATE_TAG if create else Method.FIND_TAG, name=name)
        if result.status:
            raise error_for(result.status, decode_name(result.reply), f"tag {name!r}")
        return handle_on(self, name, result.tag)

    def tags(self) -> list[str]:
        return read_names(self.session.call(Method.GET_CONTAINED_BLOBS).reply)

    def tag_ids(self) -> dict[int, str]:
        """The name of each tag, by its id. An id survives a rename, and is never reused."""
        return {tag.version: tag.name for tag in read_scan(self.session.call(Method.SCAN).reply)}

    def tag_name(self, tag_id: int) -> str | None:
        try:
            return decode_name(self.session.call(Method.GET_TAG_NAME, tag=tag_id).reply)
        except TagNotFound:
            return None

    def delete_tag(self, name: str) -> None:
        """Delete a tag with all its blobs."""
        self.session.call(Method.DEL_TAG, tag=self.tag(name, create=False).id, about=f"tag {name!r}")

    def delete_tag_if_empty(self, name: str) -> bool:
        """Delete a tag unless it lists a blob, in one step. Returns whether it did."""
        tag = self.tag(name, create=False)
        try:
            self.session.call(Method.DEL_TAG, tag=tag.id, flags=Flag.IF_EMPTY, about=f"tag {name!r}")
        except NameTaken:
            return False
        return True

    def rename_tag(self, name: str, new_name: str) -> None:
        """Raises `NameTaken` if another tag has the new name."""
        about = f"renaming tag {name!r} to {new_name!r}"
        self.session.call(Method.RENAME_TAG, tag=self.tag(name, create=False).id, name=new_name, about=about)

    def find_tags(self, tag_re: str) -> list[str]:
        """The tags whose whole name matches a regular expression."""
        return list(self.session.ask(Method.TAG_QUERY, tag_re=tag_re))

    def find_blobs(self, tag_re: str | None = None, blob_re: str | None = None) -> list[tuple[str, str]]:
        """The (tag, blob) pairs whose whole names match."""
        found = self.session.ask(Method.BLOB_QUERY, tag_re=tag_re, blob_re=blob_re)
        return [(tag, blob) for tag, blobs in found for blob in blobs]

    def find_changes(
        self,
        since_ns: int = 0,
        until_ns: int | None = None,
        tag_re: str | None = None,
        blob_re: str | None = None,
    ) -> list[Change]:
        """The blobs last written between two `time.time_ns()` values, both included, oldest first."""
        found = self.session.ask(
            Method.TEMPORAL_SEARCH, since_ns=since_ns, until_ns=until_ns, tag_re=tag_re, blob_re=blob_re
        )
        return [Change(*change) for change in found]

    def search(
        self, query: str, k: int = 10, *, tag_re: str | None = None, blob_re: str | None = None
    ) -> list[Hit]:
        """The `k` blobs, labels included, that best match the words of a query."""
        return [Hit(*hit) for hit in self._search(Method.SEMANTIC_SEARCH, query, k, tag_re, blob_re)]

    def search_sources(
        self, query: str, k: int = 10, *, tag_re: str | None = None, blob_re: str | None = None
    ) -> list[SourceHit]:
        """Like `search`, but a blob and its label are one hit, and names count too."""
        return [SourceHit(*hit) for hit in self._search(Method.SEARCH_SOURCES, query, k, tag_re, blob_re)]

    def assimilate(
        self, tag: str, *, file: HomeLike = None, text: str | None = None, blob: str = "data"
    ) -> int:
        """Have the CAE core store a file, which the runtime reads, or a string. Returns the blob's size."""
        path = None if file is None else os.path.abspath(file)
        return int(self.session.ask(Method.ASSIMILATE, tag=tag, blob=blob, file=path, text=text))

    def concept(self, name: str) -> Concept:
        """A handle on a concept, which comes to exist with its first fact."""
        from clio_summarizer.client.concept import Concept  # most clients start sooner without it

        return Concept(self, name)

    def concepts(self) -> list[ConceptInfo]:
        """Where each concept stands, in order of name."""
        from clio_summarizer.client.concept import list_concepts

        return list_concepts(self)

    def wait_for_labels(self, timeout: float | None = None) -> bool:
        """Return True once no label or concept summary is pending, or False after `timeout` seconds."""
        return self._wait_in_steps(
            lambda step: self._ask_summarizer(Method.WAIT_FOR_LABELS, True, timeout=step), timeout
        )

    def backfill(
        self, dry_run: bool = False, *, tag_re: str | None = None, blob_re: str | None = None
    ) -> Backfill:
        """Queue the matching blobs that are older than their rule, or were labeled under another."""
        return Backfill(
            **self._ask_summarizer(Method.BACKFILL, {}, dry_run=dry_run, tag_re=tag_re, blob_re=blob_re)
        )

    def retry(self, *, tag_re: str | None = None, blob_re: str | None = None) -> int:
        """Queue the failed and partial labels again, and those that a user deleted. Returns how many."""
        return int(self._ask_summarizer(Method.RETRY_LABELS, 0, tag_re=tag_re, blob_re=blob_re))

    def status(self) -> dict[str, Any]:
        """The figures of every pool from this one down."""
        return {"labels": dict.fromkeys(LABEL_STATES, 0), **self.session.ask(Method.MONITOR)}

    def sync(self) -> None:
        """Return once every acknowledged write to a persistent store would survive a power loss."""
        self.session.ask(Method.SYNC_TAG)

    def targets(self) -> list[Target]:
        return [Target(*target) for target in self.session.ask(Method.STAT_TARGETS)]

    def capacity(self) -> Capacity:
        """The bytes of the active tiers, in all and in use."""
        return Capacity(*self.session.ask(Method.GET_CAPACITY))

    def register_target(self, path: str, bdev_type: str, capacity: int | str, score: float = -1) -> None:
        """Add a tier, with the keys of a `storage` entry. It takes new bytes until the runtime stops."""
        path = path if path.startswith("ram::") else os.path.abspath(path)
        self.session.ask(
            Method.REGISTER_TARGET, path=path, bdev_type=bdev_type, capacity_limit=capacity, score=score
        )

    def unregister_target(self, path: str) -> None:
        """Place nothing more on a tier. What it holds stays readable."""
        self.session.ask(
            Method.UNREGISTER_TARGET, path=path if path.startswith("ram::") else os.path.abspath(path)
        )

    def _search(self, method: Method, query: str, k: int, tag_re: str | None, blob_re: str | None) -> Any:
        if k < 0:
            raise InvalidArgument(f"k must not be negative, but is {k}")
        try:
            return self.session.ask(method, query=query, k=k, tag_re=tag_re, blob_re=blob_re)
        except Unsupported:
            raise Unsupported(
                f"pool {self.pool_id} cannot search: compose a clio_cte_indexer between it and the core"
            ) from None

    @staticmethod
    def _wait_in_steps(wait: Callable[[float], bool], timeout: float | None) -> bool:
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        while True:
            left = max(deadline - time.monotonic(), 0.0)
            if wait(min(left, _WAIT_STEP_S)):
                return True
            if left <= _WAIT_STEP_S:
                return False

    def _ask_summarizer(self, method: Method, without_one: object, **arguments: object) -> Any:
        try:
            return self.session.ask(method, **arguments)
        except Unsupported:
            return without_one
