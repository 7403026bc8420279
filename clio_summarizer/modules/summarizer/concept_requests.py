"""What a client may ask about concepts: one method for each operation of `Method.CONCEPT`."""

import asyncio
import dataclasses
import inspect
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from clio_summarizer.concepts.engine import Concepts
from clio_summarizer.protocol.errors import InvalidArgument


class ConceptRequests:
    """`catch_up` has the labeler pass on every change that it has been told of."""

    def __init__(self, concepts: Concepts, catch_up: Callable[[], None]) -> None:
        self._concepts = concepts
        self._catch_up = catch_up
        self._operations: dict[str, Callable[..., object]] = {
            "list": concepts.infos,
            "info": concepts.info,
            "report": concepts.report,
            "slices": concepts.slices,
            "synthesis": concepts.synthesis,
            "facts": concepts.facts,
            "add_facts": concepts.add_facts,
            "delete_facts": concepts.delete_facts,
            "request": concepts.request,
            "wait": self._wait,
        }

    async def answer(self, operation: str, arguments: dict[str, Any]) -> object:
        """The reply is made of JSON's types."""
        try:
            function = self._operations[operation]
            inspect.signature(function).bind(**arguments)
        except (KeyError, TypeError) as error:
            raise InvalidArgument(f"the request about a concept is malformed: {error}") from None
        self._catch_up()
        outcome = function(**arguments)
        return _plain(await outcome if inspect.isawaitable(outcome) else outcome)

    async def _wait(self, name: str, timeout: float) -> bool:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._concepts.idle(name), timeout)
        return self._concepts.is_idle(name)


def _plain(value: object) -> object:
    if isinstance(value, list):
        return list(map(_plain, value))
    return (
        dataclasses.asdict(value)
        if dataclasses.is_dataclass(value) and not isinstance(value, type)
        else value
    )
