"""What the runtime may ask of its labeler, carried out by the labeling and concept engines."""

import asyncio
import dataclasses
import inspect
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from clio_summarizer.concepts import database as concept_database
from clio_summarizer.deriving.store import Key
from clio_summarizer.inference.gateway import Gateway
from clio_summarizer.labeling.engine import Labeler
from clio_summarizer.labeling.settings import parse
from clio_summarizer.modules.summarizer.pool_store import PoolStore
from clio_summarizer.protocol.errors import InvalidArgument

_CONCEPT_OPERATIONS = {  # of `Method.CONCEPT`, each with its method of `Operations`
    "list": "infos",
    "info": "info",
    "report": "report",
    "slices": "slices",
    "synthesis": "synthesis",
    "facts": "facts",
    "add_facts": "add_facts",
    "delete_facts": "delete_facts",
    "request": "request",
    "wait": "wait",
}


class Requests:
    """One method for each request of the runtime."""

    def __init__(self, keys: dict[str, Any], store: PoolStore, folder: Path) -> None:
        settings = parse(keys)
        gateway = Gateway(settings.endpoint)
        concepts = None
        if concept_database.exists(folder):
            from clio_summarizer.concepts import settings as concept_settings
            from clio_summarizer.concepts.engine import Concepts

            rules = concept_settings.parse(keys, settings.endpoint)
            concepts = Concepts(
                rules, settings.endpoint, store, folder, gateway, lambda: self._labeler.working
            )
            store.hides = concepts.owns
        self._concepts = concepts
        self._labeler: Labeler = Labeler(
            settings, store, folder, gateway, concepts.label_changed if concepts else None
        )

    async def start(self) -> None:
        await self._labeler.start()
        if self._concepts:
            await self._concepts.start()

    async def close(self) -> None:
        await self._labeler.close()  # first, as it passes its last changes on
        if self._concepts:
            await self._concepts.close()

    async def changed(self, keys: list[tuple[int, str]], through: int) -> None:
        self._labeler.changed(list(map(Key._make, keys)), through)

    async def tag_changed(self, tag: int, old_name: str | None) -> None:
        self._labeler.tag_changed(tag, old_name)
        if self._concepts:
            self._concepts.tag_changed(tag)

    async def catch_up(self) -> None:
        self._labeler.catch_up()  # first, as it passes its changes on
        if self._concepts:
            self._concepts.catch_up()

    async def attempt(self, tag: int, blobs: list[str]) -> None:
        await self._labeler.attempt(*(Key(tag, blob) for blob in blobs))

    async def info(self, tag: int, blob: str) -> dict[str, Any] | None:
        info = self._labeler.info(Key(tag, blob))
        return dataclasses.asdict(info) if info else None

    async def status(self) -> dict[str, Any]:
        await self.catch_up()
        status = {**self._labeler.status(), "labeler": {"pid": os.getpid()}}
        return status | {"concepts": self._concepts.status()} if self._concepts else status

    async def wait(self, timeout: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                while not self._is_idle():
                    await self._labeler.idle()
                    if self._concepts:
                        await self._concepts.idle()
                    await asyncio.sleep(0)
        self._labeler.catch_up()
        return self._is_idle()

    async def retry(self, tag_re: str | None, blob_re: str | None) -> int:
        queued = self._labeler.retry(tag_re, blob_re)
        if self._concepts and tag_re is None and blob_re is None:
            queued += self._concepts.retry()
        return queued

    async def concept(self, operation: str, arguments: dict[str, Any]) -> object:
        """The reply is made of JSON's types."""
        from clio_summarizer.concepts.operations import Operations

        assert self._concepts
        try:
            function = getattr(Operations(self._concepts), _CONCEPT_OPERATIONS[operation])
            inspect.signature(function).bind(**arguments)
        except (KeyError, TypeError) as error:
            raise InvalidArgument(f"the request about a concept is malformed: {error}") from None
        await self.catch_up()
        outcome = function(**arguments)
        return _plain(await outcome if inspect.isawaitable(outcome) else outcome)

    async def backfill(self, dry_run: bool, tag_re: str | None, blob_re: str | None) -> dict[str, int]:
        return dataclasses.asdict(await self._labeler.backfill(dry_run, tag_re, blob_re))

    def _is_idle(self) -> bool:
        return not self._labeler.working and (not self._concepts or self._concepts.is_idle())


def _plain(value: object) -> object:
    if isinstance(value, list):
        return list(map(_plain, value))
    return (
        dataclasses.asdict(value)
        if dataclasses.is_dataclass(value) and not isinstance(value, type)
        else value
    )
