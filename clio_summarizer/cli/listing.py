"""Blobs with their labels, as the commands and the MCP server show them. Nothing here waits for a model."""

import os
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from clio_summarizer.cli import output
from clio_summarizer.client.client import Client
from clio_summarizer.client.tag import Tag
from clio_summarizer.files.walk import is_within
from clio_summarizer.protocol.errors import BlobNotFound, TagNotFound
from clio_summarizer.protocol.labels import LABEL_SUFFIX, LabelInfo, LabelState
from clio_summarizer.protocol.methods import Flag
from clio_summarizer.protocol.patterns import NameFilter


class Row(NamedTuple):
    """`state` is None where no rule has taken the blob up."""

    tag: str
    blob: str
    size: int
    label: str | None
    state: LabelState | None
    reason: str


def find_tag(client: Client, name: str) -> Tag:
    """The tag of that name, or else of the file at that path."""
    with suppress(TagNotFound):
        return client.tag(name, create=False)
    with suppress(TagNotFound):
        return client.tag(os.path.realpath(name), create=False)
    try:
        below = output.count(len(tags_under(client, name)), "tag")
    except TagNotFound:
        raise TagNotFound(f"{name!r} is neither a tag nor a stored file") from None
    raise TagNotFound(
        f"{name!r} is a folder, with {below} below it: "
        f"list them with {output.command('ls', name)}, or remove them with {output.command('rm', '-r', name)}"
    )


def find_named(client: Client, names: Sequence[str]) -> list[tuple[Tag, str | None]]:
    """Each tag that the names stand for, with the blob if they are a tag and one of its blobs.

    Two names are two tags only if both are files, lest a blob that is gone make `rm` take whole tags.
    """
    if len(names) != 2:
        tags = {tag.id: tag for tag in (find_tag(client, name) for name in names)}
        return [(tag, None) for tag in tags.values()]
    tag = find_tag(client, names[0])
    try:
        tag.size(names[1])
    except BlobNotFound:
        with suppress(TagNotFound):
            pair = {each.name or "": each for each in (tag, find_tag(client, names[1]))}
            if all(map(os.path.isabs, pair)):
                return [(each, None) for each in pair.values()]
        raise BlobNotFound(
            f"{names[1]!r}: there is no such blob in {names[0]!r}, nor are these two stored files"
        ) from None
    return [(tag, names[1])]


def tags_under(client: Client, name: str | None) -> list[Tag]:
    """The tag of that name and those below it, with the same for that path. With no name, every tag."""
    tags, missing = tags_under_any(client, [] if name is None else [name])
    require_none(missing)
    return tags


def tags_under_any(client: Client, names: Sequence[str]) -> tuple[list[Tag], list[str]]:
    """The same for several names, each tag once and in order, and the names that have none."""
    ids = _ids(client)
    below = _below_each(ids, names)
    chosen = sorted(set().union(*below.values()) if names else ids)
    return [Tag(client, tag, ids[tag]) for tag in chosen], [name for name in names if not below[name]]


def tags_under_each(client: Client, names: Sequence[str]) -> dict[str, list[Tag]]:
    """`tags_under` for each name, from one listing of the store."""
    ids = _ids(client)
    below = _below_each(ids, names)
    require_none([name for name in names if not below[name]][:1])
    return {name: [Tag(client, tag, ids[tag]) for tag in sorted(tags)] for name, tags in below.items()}


def require_none(missing: Sequence[str]) -> None:
    if missing:
        raise TagNotFound(f"nothing is stored under {', '.join(map(repr, missing))}")


def _ids(client: Client) -> dict[str, int]:
    return {tag: number for number, tag in client.tag_ids().items()}


def _below_each(tags: Iterable[str], names: Sequence[str]) -> dict[str, set[str]]:
    ordered = sorted(tags)
    return {
        name: {*_within(ordered, name), *_within(ordered, os.path.realpath(name))} if name else set()
        for name in names
    }


def _within(ordered: list[str], folder: str) -> list[str]:
    stem = folder.rstrip("/")
    near = ordered[bisect_left(ordered, stem) : bisect_left(ordered, stem + "0")]  # "0" follows "/"
    return [tag for tag in near if is_within(tag, folder)]


def label_now(tag: Tag, blob: str) -> tuple[str | None, LabelInfo | None]:
    """Raises `BlobNotFound` if there is no such blob."""
    tag.size(blob)
    info = tag.label_info(blob)
    return None if info and info.state == "pending" else tag.label(blob), info


def rows(
    client: Client, tags: Iterable[Tag], blob_re: str | None = None, *, with_labels: bool = False
) -> Iterator[Row]:
    """A model's label is part of its source's row, and gets one of its own only `with_labels`."""
    wanted = NameFilter(blob_re)
    counts = client.status()["labels"]
    all_done = not any(number for state, number in counts.items() if state != "done")
    for tag in tags:
        blobs = {blob.name: blob for blob in tag.scan()}
        for name in wanted.select(sorted(blobs)):
            if blobs[name].flags & Flag.DERIVED and not with_labels:
                continue
            label = blobs.get(name + LABEL_SUFFIX)
            made = label and label.flags & Flag.DERIVED
            info = (LabelInfo("done") if made else None) if all_done else tag.label_info(name)
            state, reason = (info.state, info.reason) if info else (None, "")
            yield Row(tag.name or "", name, blobs[name].size, label and tag.label(name), state, reason)
