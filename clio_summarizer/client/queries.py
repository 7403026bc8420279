"""Queries by pattern or by time, made of a store's listings. Each kind of core serves them to its clients.

A pattern matches a whole name, and None matches any.
"""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from clio_summarizer.client._calls import read_names
from clio_summarizer.client.session import Session
from clio_summarizer.protocol.failures import error_for
from clio_summarizer.protocol.methods import Method, Status
from clio_summarizer.protocol.patterns import NameFilter
from clio_summarizer.protocol.records import BlobInfo, Change, decode_name, read_scan

_TAGS = 0  # listing this tag lists the tags


def query_methods(home: Path, pool_id: str) -> dict[int, Callable[..., object]]:
    """Each query by its method id, as a function of its JSON arguments."""
    session = cache(lambda: Session(home, pool_id, internal=True))

    def over_listings(query: Callable[..., object]) -> Callable[..., object]:
        return lambda **arguments: query(session(), **arguments)

    return {
        Method.TAG_QUERY: over_listings(_find_tags),
        Method.BLOB_QUERY: over_listings(_find_blobs),
        Method.TEMPORAL_SEARCH: over_listings(_find_changes),
    }


def _find_tags(session: Session, tag_re: str | None) -> list[str]:
    return _names(session, _TAGS, NameFilter(tag_re))


def _find_blobs(session: Session, tag_re: str | None, blob_re: str | None) -> list[tuple[str, list[str]]]:
    wanted = NameFilter(blob_re)
    found = (
        (tag.name, _names(session, tag.version, wanted)) for tag in _scan(session, _TAGS, NameFilter(tag_re))
    )
    return [(name, blobs) for name, blobs in found if blobs]


def _find_changes(
    session: Session, since_ns: int, until_ns: int | None, tag_re: str | None, blob_re: str | None
) -> list[Change]:
    wanted = NameFilter(blob_re)
    changes = [
        Change(tag.name, blob.name, blob.version)
        for tag in _scan(session, _TAGS, NameFilter(tag_re))
        for blob in _scan(session, tag.version, wanted, newer_than=max(since_ns - 1, 0))
        if until_ns is None or blob.version <= until_ns
    ]
    return sorted(changes, key=lambda change: change.time_ns)


def _list(session: Session, method: Method, tag: int, wanted: NameFilter, newer_than: int = 0) -> bytes:
    result = session.send(method, tag=tag, data=wanted.hint, version=newer_than)
    if result.status not in (Status.OK, Status.NO_TAG):  # a tag that has just been deleted has no blobs
        raise error_for(result.status, decode_name(result.reply), "listing names")
    return result.reply


def _names(session: Session, tag: int, wanted: NameFilter) -> list[str]:
    return wanted.select(read_names(_list(session, Method.GET_CONTAINED_BLOBS, tag, wanted)))


def _scan(session: Session, tag: int, wanted: NameFilter, newer_than: int = 0) -> Iterator[BlobInfo]:
    """In a scan of the tags, each one's version is its id."""
    return (
        item for item in read_scan(_list(session, Method.SCAN, tag, wanted, newer_than)) if wanted(item.name)
    )
