"""Keeps a vector for each source of a text index. Without its model it does nothing but forget."""

import logging
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from clio_summarizer.client.client import Client
from clio_summarizer.client.tag import Tag
from clio_summarizer.content.extract import name_hint
from clio_summarizer.content.outline import HEAD_BYTES
from clio_summarizer.modules.indexer.reading import GONE, name_version, shown
from clio_summarizer.protocol.records import decode_name
from clio_summarizer.search.blend import Similarities
from clio_summarizer.search.index import TextIndex
from clio_summarizer.search.meaning.gist import gist
from clio_summarizer.search.meaning.model import located
from clio_summarizer.search.meaning.vectors import Vector, Vectors
from clio_summarizer.search.schema import Key, Record

if TYPE_CHECKING:
    from clio_summarizer.search.meaning.encoder import Encoder

MAX_SOURCES = 100_000

_SURVEYED_AT_ONCE = 1000
_DATASET_GAIN = 1.3  # a few column names are less like any query than prose is, and match fewer of its words

log = logging.getLogger("clio_summarizer")


class Meanings:
    """Not safe for threads."""

    def __init__(self, client: Client, index: TextIndex, model: str, file: Path | None) -> None:
        self._client, self._index, self._model = client, index, model
        self._vectors = Vectors(file)
        self._folder: Path | None = None
        self._encoder: Encoder | None = None
        self._failed = False
        self._surveyed = False  # whether every source without a vector is owed one
        self._survey: Iterator[Record] | None = None
        self._owed: dict[Key, None] = {}

    @property
    def backlog(self) -> bool:
        return self.usable and (not self._surveyed or bool(self._owed))

    @property
    def usable(self) -> bool:
        """The model may be fetched at any time, by another process."""
        return not self._failed and bool(self._folder or located(self._model))

    def changed(self, key: Key, *, is_source: bool) -> None:
        self._vectors.drop(key)
        if is_source and self._folder and not self._failed:
            self._owed[key] = None

    def tag_changed(self, tag: int, *, exists: bool) -> None:
        for key in self._vectors.keys_in(tag):
            self.changed(key, is_source=exists)

    def keep_only(self, indexed: Mapping[int, Mapping[bytes, int]]) -> None:
        """Drop each vector that was not made from these versions, as a crash can leave some."""
        for (tag, blob), stamp in self._vectors.stamps():
            versions = indexed.get(tag, {})
            if stamp != (versions.get(blob), versions.get(b"")):
                self._vectors.drop((tag, blob))
        self._surveyed, self._survey = False, None

    def step(self) -> None:
        """Embed one source, or look through part of the index for those that lack a vector."""
        if not self._adopt_model():
            return
        if not self._surveyed:
            self._survey = self._survey or self._index.records()
            records = list(islice(self._survey, _SURVEYED_AT_ONCE))
            for record in records:
                if record.blob and not record.is_label and record[:2] not in self._vectors:
                    self._owed[record[:2]] = None
            if not records:
                self._surveyed, self._survey = True, None
        elif len(self._vectors) >= MAX_SOURCES:
            self._owed.clear()
        elif self._owed:
            key = next(reversed(self._owed))
            self._embed(key)
            self._owed.pop(key, None)  # only now, as `backlog` is read from other threads

    def similarities(self, query: str) -> Similarities | None:
        """None leaves a search to its words."""
        if not (self._adopt_model() and len(self._vectors) and any(map(str.isalnum, query))):
            return None
        vector = self._encode(query)
        return None if vector is None else self._vectors.compare(vector)

    def save(self) -> None:
        try:
            self._vectors.save()
        except OSError as error:
            log.warning("The vectors could not be saved, so the next start makes them again: %s", error)

    def _adopt_model(self) -> bool:
        if self._folder is None and (folder := located(self._model)):
            self._folder = folder
            self._vectors.use(f"{folder.parent.name}/{folder.name}")
        return self._folder is not None and not self._failed

    def _embed(self, key: Key) -> None:
        stored, tag_name = self._index.stored(*key), self._client.tag_name(key[0])
        if stored is None or tag_name is None or stored[0].is_label:
            return
        record, opening, blob = stored[0], shown(stored[1]), decode_name(key[1])
        if record.verbatim and not opening:
            try:
                opening = Tag(self._client, None, record.tag).get(blob, 0, HEAD_BYTES, version=record.version)
            except GONE:
                return
        words = gist(name_hint(tag_name, blob), opening[:HEAD_BYTES], is_profile=record.is_profile)
        if (vector := self._encode(words)) is not None:
            vector *= _DATASET_GAIN if record.is_profile else 1
            self._vectors.put(key, (record.version, name_version(tag_name)), vector)

    def _encode(self, text: str) -> Vector | None:
        assert self._folder
        try:
            if self._encoder is None:
                from clio_summarizer.search.meaning.encoder import Encoder

                self._encoder = Encoder(self._folder)
            return self._encoder(text)
        except Exception as error:  # the libraries that run a model share no error class
            log.warning("Search goes by words alone, as the model in %s failed: %s", self._folder, error)
            self._failed = True
            return None
