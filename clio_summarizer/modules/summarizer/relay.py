"""The runtime's side of a summarizer that has work: it passes changed keys and requests to the labeler."""

import json
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from clio_summarizer.client.client import Client
from clio_summarizer.concepts import database as concept_database
from clio_summarizer.labeling import runs
from clio_summarizer.labeling.settings import Settings
from clio_summarizer.modules.summarizer.concept_methods import ConceptMethods
from clio_summarizer.modules.summarizer.supervisor import LabelerDown, Supervisor
from clio_summarizer.protocol.errors import ClioError
from clio_summarizer.protocol.labels import LABEL_SUFFIX
from clio_summarizer.protocol.methods import Method
from clio_summarizer.runtime._watch import Watch
from clio_summarizer.runtime.module import Handler, Module, Task, json_handler

_GATHER_S = 0.005  # keys are handed over in batches
_BURST_KEYS, _BURST_S = 200, 2.0
_TAG_NAMES_MAX = 100_000


def open_relay(module: Module, settings: Settings, folder: Path, *, concept_rules: bool) -> Relay | None:
    """None if there are no rules, and earlier runs left nothing to look after."""
    if has_concepts := concept_rules or concept_database.exists(folder):
        concept_database.connect(folder).close()  # creates the file, or refuses one of a newer format
    owed = runs.begin(folder, settings, time.time_ns())
    if settings.rules or has_concepts or owed or any(runs.counts(folder).values()):
        return Relay(module, settings, folder, has_concepts=has_concepts, owed=owed)
    runs.end(folder)
    return None


class Relay:
    def __init__(
        self, module: Module, settings: Settings, folder: Path, *, has_concepts: bool, owed: bool
    ) -> None:
        assert module.below
        self._home, self._below = module.home, module.below.entry.pool_id
        self._rules = settings.rules
        self._folder = folder
        self._tag_names: dict[int, str] = {}
        self._handing_over = threading.Lock()
        self._watch = Watch(module.pool, self._await_attempt, settings.inline) if settings.rules else None
        self._labeler = Supervisor(module.entry.keys, self._home, self._below, folder)
        self._concepts = None
        if has_concepts:
            self._concepts = ConceptMethods(
                self._ask, self._latest, folder, persistent=module.persistent, owed=owed
            )

    def methods(self) -> Mapping[int, Handler]:
        methods: dict[int, Handler] = {
            Method.LABEL_INFO: self._label_info,
            Method.AWAIT_ATTEMPTS: json_handler(self._await_attempts),
            Method.WAIT_FOR_LABELS: json_handler(self._wait),
            Method.RETRY_LABELS: json_handler(lambda **arguments: self._ask("retry", **arguments)),
            Method.BACKFILL: json_handler(lambda **arguments: self._ask("backfill", **arguments)),
        }
        return methods | self._concepts.methods() if self._concepts else methods

    def start(self) -> None:
        self._labeler.start()
        if self._watch:
            threading.Thread(target=self._pump, args=(self._watch,), name="summarizer", daemon=True).start()

    def status(self) -> dict[str, Any]:
        try:
            return dict(self._ask("status"))
        except LabelerDown as error:
            return {"labels": runs.counts(self._folder), "labeler": {"error": str(error)}}

    def busy(self) -> bool:
        """Work that waits for an endpoint to come back is kept, and goes on at the next start."""
        status = self.status()
        pending = status["labels"]["pending"] or status.get("concepts", {}).get("pending")
        endpoint = status.get("endpoint")
        return bool(pending and endpoint and (endpoint["in_flight"] or not endpoint["pauses"]))

    def stop(self) -> None:
        if self._labeler.stop(self._hand_over):
            runs.end(self._folder)
        self._watch = None
        self._tag_names.clear()

    @cached_property
    def _client(self) -> Client:
        return Client(self._home, self._below, internal=True)

    def _may_match(self, tag: int) -> bool:
        """If the name cannot be read now, it is for the labeler to judge."""
        if tag not in self._tag_names:
            if len(self._tag_names) >= _TAG_NAMES_MAX:
                self._tag_names.clear()
            try:
                self._tag_names[tag] = self._client.tag_name(tag) or ""
            except ClioError:
                return True
        return self._rules.may_match(self._tag_names[tag])

    def _pump(self, watch: Watch) -> None:
        while True:
            watch.wait()
            time.sleep(_GATHER_S)
            if self._hand_over() > _BURST_KEYS:  # that keeps the model busy, so let the burst finish
                deadline, seen = time.monotonic() + _BURST_S, None
                while seen != watch.latest and time.monotonic() < deadline:
                    seen = watch.latest
                    time.sleep(_GATHER_S)

    def _hand_over(self) -> int:
        """Tell the labeler of the changes so far, and count them. A tag that no rule can match is ignored."""
        with self._handing_over:
            if not (watch := self._watch):
                return 0
            keys, through, lost = watch.drain()
            if lost:
                self._labeler.restart()  # which then looks through the store
            for tag in [tag for tag, blob in keys if not blob]:
                watch.set_ignored(tag, False)
                self._labeler.tell("tag_changed", tag=tag, old_name=self._tag_names.pop(tag, None))
            ignored = {tag for tag in {tag for tag, _ in keys} if not self._may_match(tag)}
            for tag in ignored:
                watch.set_ignored(tag, True)
            if keys := [key for key in keys if key[1] and key[0] not in ignored]:
                self._labeler.tell("changed", keys=keys, through=through)
            return len(keys)

    def _latest(self) -> int:
        return watch.latest if (watch := self._watch) else 0

    def _ask(self, request: str, **arguments: object) -> Any:
        self._hand_over()
        return self._labeler.ask(request, **arguments)

    def _await_attempt(self, tag: int, blob: str) -> None:
        self._await_attempts(tag, [blob])

    def _await_attempts(self, tag: int, blobs: list[str]) -> None:
        """Whatever goes wrong here, the user's call goes on."""
        with suppress(ClioError):
            if sources := [blob for blob in blobs if not blob.endswith(LABEL_SUFFIX)]:
                self._ask("attempt", tag=tag, blobs=sources)

    def _label_info(self, task: Task) -> None:
        task.result.reply = json.dumps(self._ask("info", tag=task.tag, blob=task.name)).encode()

    def _wait(self, timeout: float) -> bool:
        try:
            return bool(self._ask("wait", timeout=timeout))
        except LabelerDown:
            time.sleep(timeout)
            return False
