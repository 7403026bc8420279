"""A client of one pool."""

import math
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from clio_summarizer.client import arguments
from clio_summarizer.client._calls import read_names
from clio_summarizer.client.session import Session
from clio_summarizer.client.summaries import handle_on
from clio_summarizer.client.tag import Tag
from clio_summarizer.client.waits import wait_in_steps
from clio_summarizer.ipc.home import HomeLike, find_home
from clio_summarizer.protocol.errors import NameTaken, TagNotFound, Unsupported
from clio_summarizer.protocol.failures import error_for
from clio_summarizer.protocol.labels import LABEL_STATES, Backfill
from clio_summarizer.protocol.methods import Flag, Method
from clio_summarizer.protocol.pool_id import parse_pool_id
from clio_summarizer.protocol.records import (
    Capacity,
    Change,
    Hit,
    SourceHit,
    Target,
    decode_name,
    encode_name,
    read_scan,
)

if TYPE_CHECKING:
    from clio_summarizer.client.concept import Concept
    from clio_summarizer.protocol.concepts import ConceptInfo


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
        method = Method.GET_OR_CREATE_TAG if create else Method.FIND_TAG
        result = self.session.send(method, name=arguments.text(name, "a tag's name"))
        if result.status:
            raise error_for(result.status, decode_name(result.reply), f"tag {name!r}")
        return handle_on(self, name, result.tag)

    def tags(self) -> list[str]:
        return read_names(self.session.call(Method.GET_CONTAINED_BLOBS).reply)

    def tag_ids(self, prefix: str = "") -> dict[int, str]:
        """The name of each tag that starts so, by its id. An id survives a rename, and is never reused."""
        hint = encode_name(arguments.text(prefix, "a prefix"))
        tags = read_scan(self.session.call(Method.SCAN, data=hint).reply)
        return {tag.version: tag.name for tag in tags if tag.name.startswith(prefix)}

    def tag_name(self, tag_id: int) -> str | None:
        tag_id = arguments.integer(tag_id, "a tag's id")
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
        about = f"renaming tag {name!r} to {arguments.text(new_name, 'the new name')!r}"
        self.session.call(Method.RENAME_TAG, tag=self.tag(name, create=False).id, name=new_name, about=about)

    def find_tags(self, tag_re: str) -> list[str]:
        """The tags whose whole name matches a regular expression."""
        return list(self.session.ask(Method.TAG_QUERY, **arguments.patterns(tag_re=tag_re)))

    def find_blobs(self, tag_re: str | None = None, blob_re: str | None = None) -> list[tuple[str, str]]:
        """The (tag, blob) pairs whose whole names match."""
        found = self.session.ask(Method.BLOB_QUERY, **arguments.patterns(tag_re=tag_re, blob_re=blob_re))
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
            Method.TEMPORAL_SEARCH,
            since_ns=arguments.integer(since_ns, "since_ns"),
            until_ns=None if until_ns is None else arguments.integer(until_ns, "until_ns", math.inf),
            **arguments.patterns(tag_re=tag_re, blob_re=blob_re),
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
        """Like `search`, but a blob and its label are one hit, and names count too.

        The `concept:` tags are left out, unless `tag_re` has the word "concept".
        """
        return [SourceHit(*hit) for hit in self._search(Method.SEARCH_SOURCES, query, k, tag_re, blob_re)]

    def assimilate(
        self, tag: str, *, file: HomeLike = None, text: str | None = None, blob: str = "data"
    ) -> int:
        """Have the CAE core store a file, which the runtime reads, or a string. Returns the blob's size."""
        size = self.session.ask(
            Method.ASSIMILATE,
            tag=arguments.text(tag, "a tag's name"),
            blob=arguments.text(blob, "a blob's name"),
            file=None if file is None else os.path.abspath(arguments.path(file, "file")),
            text=None if text is None else arguments.text(text, "text"),
        )
        return int(size)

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
        return wait_in_steps(
            lambda step: self._ask_summarizer(Method.WAIT_FOR_LABELS, True, timeout=step), timeout
        )

    def backfill(
        self, dry_run: bool = False, *, tag_re: str | None = None, blob_re: str | None = None
    ) -> Backfill:
        """Queue the matching blobs that are older than their rule, or were labeled under another."""
        patterns = arguments.patterns(tag_re=tag_re, blob_re=blob_re)
        return Backfill(**self._ask_summarizer(Method.BACKFILL, {}, dry_run=bool(dry_run), **patterns))

    def retry(self, *, tag_re: str | None = None, blob_re: str | None = None) -> int:
        """Queue the failed and partial labels again, and those that a user deleted. Returns how many."""
        patterns = arguments.patterns(tag_re=tag_re, blob_re=blob_re)
        return int(self._ask_summarizer(Method.RETRY_LABELS, 0, **patterns))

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

    def register_target(
        self, path: str | os.PathLike[str], bdev_type: str, capacity: int | str, score: float = -1
    ) -> None:
        """Add a tier, with the keys of a `storage` entry. It takes new bytes until the runtime stops."""
        self.session.ask(
            Method.REGISTER_TARGET,
            path=_tier_path(path),
            bdev_type=arguments.text(bdev_type, "bdev_type"),
            capacity_limit=str(capacity),
            score=arguments.real(score, "a score"),
        )

    def unregister_target(self, path: str | os.PathLike[str]) -> None:
        """Place nothing more on a tier. What it holds stays readable."""
        self.session.ask(Method.UNREGISTER_TARGET, path=_tier_path(path))

    def _search(self, method: Method, query: str, k: int, tag_re: str | None, blob_re: str | None) -> Any:
        query, k = arguments.text(query, "a query"), arguments.integer(k, "k", math.inf)
        try:
            return self.session.ask(
                method, query=query, k=k, **arguments.patterns(tag_re=tag_re, blob_re=blob_re)
            )
        except Unsupported:
            raise Unsupported(
                f"pool {self.pool_id} cannot search: compose a clio_cte_indexer between it and the core"
            ) from None

    def _ask_summarizer(self, method: Method, without_one: object, **fields: object) -> Any:
        try:
            return self.session.ask(method, **fields)
        except Unsupported:
            return without_one


def _tier_path(path: object) -> str:
    named = arguments.path(path, "a tier's path")
    return named if named.startswith("ram::") else os.path.abspath(named)
