"""Which tags a search may return."""

from collections.abc import Container, Set

from clio_summarizer.client.client import Client
from clio_summarizer.protocol.patterns import NameFilter
from clio_summarizer.protocol.records import CONCEPT_TAG_PREFIX

type Tags = Container[int] | None  # None admits all


class Scope:
    """Not safe for threads."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._summaries: Set[int] | None = None

    def forget(self) -> None:
        """Call after any change to the store."""
        self._summaries = None

    def of_blobs(self, tag_re: str | None) -> set[int] | None:
        if (wanted := NameFilter(tag_re)).admits_all:
            return None
        return {tag_id for tag_id, name in self._client.tag_ids().items() if wanted(name)}

    def of_sources(self, tag_re: str | None) -> Tags:
        """A summary repeats its files' labels, so it takes part only if the pattern speaks of concepts."""
        tags = self.of_blobs(tag_re)
        if CONCEPT_TAG_PREFIX.removesuffix(":") in (tag_re or ""):
            return tags
        if self._summaries is None:
            self._summaries = self._client.tag_ids(CONCEPT_TAG_PREFIX).keys()
        if not self._summaries:
            return tags
        return _AllBut(self._summaries) if tags is None else tags - self._summaries


class _AllBut:
    """Every possible id but a few, which spares a listing of the store's tags."""

    def __init__(self, excluded: Set[int]) -> None:
        self._excluded = excluded

    def __contains__(self, tag_id: object) -> bool:
        return tag_id not in self._excluded
