"""The tag that holds a concept's slices and synthesis.

A write does not wait for the summaries that it outdates to be withdrawn, so a read of them does.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import TYPE_CHECKING, Concatenate

from clio_summarizer.client.tag import Tag
from clio_summarizer.protocol.errors import Unsupported
from clio_summarizer.protocol.methods import Method
from clio_summarizer.protocol.records import CONCEPT_TAG_PREFIX

if TYPE_CHECKING:
    from clio_summarizer.client.client import Client


def _settled[**Arguments, Value](
    read: Callable[Concatenate[Tag, Arguments], Value],
) -> Callable[Concatenate[Tag, Arguments], Value]:
    @wraps(read)
    def call(tag: Tag, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
        with suppress(Unsupported):  # this pool keeps no concepts
            tag.client.session.ask(Method.CONCEPT, operation="settle")
        return read(tag, *args, **kwargs)

    return call


class SummaryTag(Tag):
    __slots__ = ()

    get = _settled(Tag.get)
    get_into = _settled(Tag.get_into)
    size = _settled(Tag.size)
    info = _settled(Tag.info)
    blobs = _settled(Tag.blobs)
    scan = _settled(Tag.scan)

    def __reduce__(self) -> tuple[object, ...]:
        return SummaryTag, (self.client, self.name, self.id)


def handle_on(client: Client, name: str, id: int) -> Tag:
    return (SummaryTag if name.startswith(CONCEPT_TAG_PREFIX) else Tag)(client, name, id)
