"""The methods that a summarizer with concepts adds to its pool.

A write never waits for the summaries that it outdates to be withdrawn. Whatever could read one settles first.
"""

import json
import os
from collections.abc import Callable
from pathlib import Path

from clio_summarizer.concepts import database
from clio_summarizer.protocol.errors import ClioError
from clio_summarizer.protocol.methods import Method
from clio_summarizer.protocol.records import CONCEPT_TAG_PREFIX
from clio_summarizer.runtime.module import Handler, Task, json_handler

_SUMMARY_HIT = f'["{CONCEPT_TAG_PREFIX}'.encode()  # a hit is a JSON array that starts with its tag


class ConceptMethods:
    """`ask` puts a request to the labeler, after every change so far. `latest` is the last one's version."""

    def __init__(
        self,
        ask: Callable[..., object],
        latest: Callable[[], int],
        folder: Path,
        *,
        persistent: bool,
        owed: bool,
    ) -> None:
        self._ask = ask
        self._latest = latest
        self._folder = folder
        self._persistent = persistent
        self._settled_through = None if owed else 0  # an earlier run may have left some to withdraw

    def methods(self) -> dict[int, Handler]:
        methods: dict[int, Handler] = {
            Method.CONCEPT: json_handler(self._concept),
            Method.SEMANTIC_SEARCH: self._search,
            Method.SEARCH_SOURCES: self._search,
        }
        if self._persistent:
            methods[Method.SYNC_TAG] = self._sync
        return methods

    def _concept(self, operation: str = "", **arguments: object) -> object:
        if operation == "settle":
            self._settle()
            return None
        if operation == "add_facts":  # a request that dies with one labeler is put to the next
            arguments["receipt"] = os.urandom(12).hex()
        return self._ask("concept", operation=operation, arguments=arguments)

    def _settle(self) -> None:
        """Return once no summary in the store rests on content that was replaced or deleted before now."""
        if (latest := self._latest()) != self._settled_through:
            self._ask("catch_up")
            self._settled_through = latest

    def _search(self, task: Task) -> None:
        """Only a search that finds a summary waits for the labeler. Without one, it leaves those hits out."""
        settled = self._latest() == self._settled_through
        task.forward()
        if settled or _SUMMARY_HIT not in task.result.reply:
            return
        try:
            self._settle()
        except ClioError:
            hits = [hit for hit in json.loads(task.result.reply) if not hit[0].startswith(CONCEPT_TAG_PREFIX)]
            task.result.reply = json.dumps(hits).encode()
        else:
            task.forward()

    def _sync(self, task: Task) -> None:
        task.forward()
        database.sync(self._folder)
