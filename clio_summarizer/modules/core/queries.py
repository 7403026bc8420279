"""Finding tags and blobs by pattern or by time. A pattern matches a whole name; None matches any."""

from collections.abc import Iterator

from clio_summarizer.client.client import Client
from clio_summarizer.client.tag import Tag
from clio_summarizer.protocol.patterns import NameFilter
from clio_summarizer.protocol.records import Change


def find_tags(client: Client, tag_re: str | None) -> list[str]:
    return NameFilter(tag_re).select(client.tags())


def find_blobs(client: Client, tag_re: str | None, blob_re: str | None) -> list[tuple[str, list[str]]]:
    wanted = NameFilter(blob_re)
    found = ((name, wanted.select(tag.blobs())) for name, tag in _tags(client, tag_re))
    return [(name, blobs) for name, blobs in found if blobs]


def find_changes(
    client: Client, since_ns: int, until_ns: int | None, tag_re: str | None, blob_re: str | None
) -> list[Change]:
    wanted = NameFilter(blob_re)
    changes = [
        Change(name, blob.name, blob.version)
        for name, tag in _tags(client, tag_re)
        for blob in tag.scan(newer_than=max(since_ns - 1, 0))
        if (until_ns is None or blob.version <= until_ns) and wanted(blob.name)
    ]
    return sorted(changes, key=lambda change: change.time_ns)


def _tags(client: Client, tag_re: str | None) -> Iterator[tuple[str, Tag]]:
    ids = {name: tag_id for tag_id, name in client.tag_ids().items()}
    return ((name, Tag(client, None, ids[name])) for name in NameFilter(tag_re).select(list(ids)))
