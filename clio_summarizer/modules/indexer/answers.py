"""The two searches. A hit counts only if its blob is still at the indexed version."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from clio_summarizer.client.tag import Tag
from clio_summarizer.modules.indexer.mirror import Mirror
from clio_summarizer.modules.indexer.reading import GONE
from clio_summarizer.modules.indexer.scope import Scope, Tags
from clio_summarizer.protocol.errors import BlobNotFound, InvalidArgument
from clio_summarizer.protocol.labels import LABEL_SUFFIX
from clio_summarizer.protocol.methods import Flag
from clio_summarizer.protocol.patterns import NameFilter
from clio_summarizer.protocol.records import Hit, SourceHit, decode_name
from clio_summarizer.search.passage import best_passage
from clio_summarizer.search.schema import Record
from clio_summarizer.search.sources import SourceMatch
from clio_summarizer.search.text import MAX_BYTES


class Search:
    """One request. It waits for the earlier changes in the tags that it can return, and for no others."""

    def __init__(
        self, mirror: Mirror, scope: Scope, query: str, k: int, tag_re: str | None, blob_re: str | None
    ) -> None:
        if not isinstance(query, str) or not isinstance(k, int) or k < 0:
            raise InvalidArgument("a search takes a string and a count of hits")
        self._mirror, self._client = mirror, mirror.client
        self._query, self._k = query.encode(errors="replace").decode(), min(k, 2**60)
        self._scope, self._tag_re, self._wanted_blob = scope, tag_re, NameFilter(blob_re)

    def blobs(self) -> list[Hit]:
        tags = self._scope.of_blobs(self._tag_re)
        return self._first_of(self._blobs(tags), tags)

    def sources(self) -> list[SourceHit]:
        tags = self._scope.of_sources(self._tag_re)
        return self._first_of(self._sources(tags), tags)

    def _first_of[T](self, hits: Iterator[T], tags: Tags) -> list[T]:
        self._mirror.step(tags=tags)
        try:
            return list(islice(hits, self._k))
        except InvalidArgument:
            raise
        except BaseException:
            self._mirror.distrust()  # a search may commit
            raise

    def _blobs(self, tags: Tags) -> Iterator[Hit]:
        for record, score in self._mirror.index.search(self._query, tags=tags, first=min(self._k, 1000)):
            blob = decode_name(record.blob)
            if self._wanted_blob(blob) and (tag := self._confirm(record, blob)) is not None:
                yield Hit(tag, blob, score, blob.removesuffix(LABEL_SUFFIX) if record.is_label else blob)

    def _sources(self, tags: Tags) -> Iterator[SourceHit]:
        meanings = self._mirror.meanings
        similar = meanings.similarities(self._query) if meanings else None
        for match in self._mirror.index.search_sources(
            self._query, self._k, tags, lambda blob: self._wanted_blob(decode_name(blob)), similar
        ):
            blob = decode_name(match.record.blob)
            if (tag_name := self._confirm(match.record, blob)) is not None:
                tag = Tag(self._client, None, match.record.tag)
                with suppress(*GONE):
                    yield SourceHit(
                        tag_name, blob, match.score, _label(tag, blob), _passage(tag, blob, match)
                    )

    def _confirm(self, record: Record, blob: str) -> str | None:
        """The tag's name, unless the blob has changed."""
        with suppress(BlobNotFound):
            if Tag(self._client, None, record.tag).info(blob).version == record.version:
                return self._client.tag_name(record.tag)
        self._mirror.mark([(record.tag, blob), (record.tag, "")])  # just now, or by a client of IOWarp
        return None


def _label(tag: Tag, blob: str) -> str | None:
    with suppress(*GONE):
        info = tag.info(blob + LABEL_SUFFIX)
        if info.flags & Flag.DERIVED:
            return tag.get(info.name, version=info.version).decode(errors="replace")
    return None


def _passage(tag: Tag, blob: str, match: SourceMatch) -> str:
    content = match.extracted
    if match.record.verbatim:
        own = tag.get(blob, 0, MAX_BYTES if match.terms else 4096, version=match.record.version)
        content = content + b"\n\n" + own if content else own
    return best_passage(content, match.terms)
