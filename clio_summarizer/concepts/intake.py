"""Keeps the facts that come from labels in step with the store.

Nothing is taken on trust from a report but the key, so reports may come late, twice or in any order. A fact
outlives its rule: a mistake in the compose file must not throw away summaries that were paid for.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from clio_summarizer.concepts.archive import Archive
from clio_summarizer.concepts.settings import ConceptRule, ConceptRules
from clio_summarizer.concepts.store import read_whole
from clio_summarizer.deriving.sqlite import transaction
from clio_summarizer.deriving.store import BlobStore, Key, label_of
from clio_summarizer.protocol.labels import LABEL_SUFFIX
from clio_summarizer.protocol.records import decode_name, encode_name


class Changes(NamedTuple):
    """The concepts that gained a fact, and those that lost one."""

    grown: set[int]
    shrunk: set[int]


class _Known(NamedTuple):
    number: int
    concept: int
    concept_name: bytes
    tag_name: bytes
    version: int
    text: str


class Intake:
    def __init__(self, rules: ConceptRules, store: BlobStore, archive: Archive) -> None:
        self._rules = rules
        self._store = store
        self._archive = archive
        self._db = archive.db

    def review(self, sources: Iterable[Key]) -> Changes:
        changes = Changes(set(), set())
        names: dict[int, str | None] = {}
        with transaction(self._db):
            for source in sources:
                if source.tag not in names:
                    names[source.tag] = self._store.tag_name(source.tag)
                self._review(source, names[source.tag], changes)
        return changes

    def tags(self) -> set[int]:
        """Each tag that has facts, or may have."""
        known = {tag for (tag,) in self._db.execute("SELECT DISTINCT tag FROM facts WHERE tag IS NOT NULL")}
        return known | {tag for tag, name in self._store.tags().items() if self._rules.for_tag(name)}

    def sources(self, tag: int) -> Iterator[Key]:
        """Those of the tag's blobs that have a fact or should have one. Some come twice."""
        known = self._db.execute("SELECT blob FROM facts WHERE tag = ?", (tag,)).fetchall()
        yield from (Key(tag, decode_name(blob)) for (blob,) in known)
        if (name := self._store.tag_name(tag)) and self._rules.for_tag(name):
            for blob, stat in self._store.scan(tag):
                if stat.derived:
                    yield Key(tag, blob.removesuffix(LABEL_SUFFIX))

    def _review(self, source: Key, tag_name: str | None, changes: Changes) -> None:
        known = self._known(source)
        if known and tag_name == "":  # the store cannot name it for now
            tag_name = decode_name(known.tag_name)
        wanted = self._rules.for_tag(tag_name) if tag_name else None
        label = self._label(source, known) if tag_name and (known or wanted) else None
        if known:
            if label and tag_name and label[1] == known.text and self._stays(known, tag_name):
                if (label[0], encode_name(tag_name)) != (known.version, known.tag_name):
                    statement = "UPDATE facts SET version = ?, tag_name = ? WHERE number = ?"
                    self._db.execute(statement, (label[0], encode_name(tag_name), known.number))
                if wanted and self._adopt(*wanted)[1]:
                    changes.grown.add(known.concept)
                return
            self._archive.erase(known.concept, known.number)
            changes.shrunk.add(known.concept)
        if label and tag_name and wanted:
            concept, _ = self._adopt(*wanted)
            self._archive.add_label(concept, label[1], source, tag_name, label[0])
            changes.grown.add(concept)

    def _stays(self, known: _Known, tag_name: str) -> bool:
        if wanted := self._rules.for_tag(tag_name):
            return encode_name(wanted[0]) == known.concept_name
        return encode_name(tag_name) == known.tag_name

    def _adopt(self, name: str, rule: ConceptRule) -> tuple[int, bool]:
        """The first of the rules that feed a concept governs it. Returns its id, and whether that changed."""
        record = self._archive.open_concept(name)
        first = next(each for each in self._rules if each is rule or each.identity == record.rule)
        if changed := first.identity != record.rule:
            self._db.execute("UPDATE concepts SET rule = ? WHERE id = ?", (first.identity, record.id))
        return record.id, changed

    def _known(self, source: Key) -> _Known | None:
        found = self._db.execute(
            "SELECT number, concept, name, tag_name, version, text FROM facts JOIN concepts ON id = concept "
            "WHERE tag = ? AND blob = ?",
            (source.tag, encode_name(source.blob)),
        ).fetchone()
        return _Known._make(found) if found else None

    def _label(self, source: Key, known: _Known | None) -> tuple[int, str] | None:
        """The version and text of the source's label, if a model wrote it."""
        stat = self._store.stat(label_of(source))
        if stat is None or not stat.derived:
            return None
        if known and known.version == stat.version:
            return known.version, known.text
        data = read_whole(self._store, label_of(source), stat.version, stat.size)
        return (stat.version, data.decode(errors="replace")) if data else None
