"""The summarizer's pool. With no rules it installs no hook, and a put passes it by."""

import json
import logging
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from clio_summarizer.client.client import Client
from clio_summarizer.labeling import runs
from clio_summarizer.labeling.settings import parse
from clio_summarizer.modules.summarizer.supervisor import LabelerDown, Supervisor
from clio_summarizer.protocol.errors import ClioError, ConfigError
from clio_summarizer.protocol.labels import LABEL_SUFFIX
from clio_summarizer.protocol.methods import Method
from clio_summarizer.runtime._dispatch import Task
from clio_summarizer.runtime._watch import Watch
from clio_summarizer.runtime.module import Handler, Module, json_handler

_GATHER_S = 0.005  # keys are handed over in batches
_TAG_NAMES_MAX = 100_000

log = logging.getLogger("clio_summarizer")


class Summarizer(Module):
    def configure(self, earlier: Mapping[str, Module]) -> None:
        try:
            self.settings = parse(self.entry.keys)
        except ConfigError as error:
            raise self.entry.error(str(error)) from None
        for warning in self.settings.warnings:
            self.entry.warn(warning)
        self._tag_names: dict[int, str] = {}
        self._handing_over = threading.Lock()
        self._labeler: Supervisor | None = None

    def create(self) -> None:
        assert self.below
        rules = self.settings.rules
        log.info("%s: %d label rule%s", self.entry.where, len(rules), "" if len(rules) == 1 else "s")
        self._folder = self.state_folder() / "labels"
        owed = runs.begin(self._folder, self.settings, time.time_ns())
        self._watch = Watch(self.pool, self._await_label, self.settings.inline) if rules else None
        if rules or owed or any(runs.counts(self._folder).values()):
            self._labeler = Supervisor(self.entry.keys, self.home, self.below.entry.pool_id, self._folder)

    def methods(self) -> Mapping[int, Handler]:
        if not self._labeler:
            return {}
        return {
            Method.LABEL_INFO: self._label_info,
            Method.WAIT_FOR_LABELS: json_handler(self._wait),
            Method.RETRY_LABELS: json_handler(lambda **arguments: self._ask("retry", **arguments)),
            Method.BACKFILL: json_handler(lambda **arguments: self._ask("backfill", **arguments)),
        }

    def start(self) -> None:
        if self._labeler:
            self._labeler.start()
        if self._watch:
            threading.Thread(target=self._pump, args=(self._watch,), name="summarizer", daemon=True).start()

    def monitor(self) -> dict[str, Any]:
        about = {"rules": len(self.settings.rules)}
        if not self._labeler:
            return about
        try:
            return about | dict(self._ask("status"))
        except LabelerDown as error:
            return about | {"labels": runs.counts(self._folder), "labeler": {"error": str(error)}}

    def busy(self) -> bool:
        """Work that waits for an endpoint to come back is kept, and goes on at the next start."""
        status = self.monitor()
        return "endpoint" in status and bool(status["labels"]["pending"]) and not status["endpoint"]["pauses"]

    def destroy(self) -> None:
        self._hand_over()
        self._watch = None
        if not self._labeler or self._labeler.stop():
            runs.end(self._folder)
        self._tag_names.clear()

    @cached_property
    def _client(self) -> Client:
        assert self.below
        return Client(self.home, self.below.entry.pool_id, internal=True)

    def _tag_name(self, tag: int) -> str:
        """Empty if the pool below cannot name the tag."""
        if tag not in self._tag_names:
            if len(self._tag_names) >= _TAG_NAMES_MAX:
                self._tag_names.clear()
            try:
                self._tag_names[tag] = self._client.tag_name(tag) or ""
            except ClioError:
                return ""
        return self._tag_names[tag]

    def _pump(self, watch: Watch) -> None:
        while True:
            watch.wait()
            time.sleep(_GATHER_S)
            self._hand_over()

    def _hand_over(self) -> None:
        """Tell the labeler of every change so far. A tag that no rule can match is not noted again."""
        with self._handing_over:
            if not (watch := self._watch) or not self._labeler:
                return
            keys, through, lost = watch.drain()
            if lost:
                self._labeler.restart()  # which then looks through the store
            for tag in [tag for tag, blob in keys if not blob]:
                watch.set_ignored(tag, False)
                self._labeler.tell("tag_changed", tag=tag, old_name=self._tag_names.pop(tag, None))
            ignored = {
                tag
                for tag in {tag for tag, _ in keys}
                if not self.settings.rules.may_match(self._tag_name(tag))
            }
            for tag in ignored & self._tag_names.keys():
                watch.set_ignored(tag, True)
            if keys := [key for key in keys if key[1] and key[0] not in ignored]:
                self._labeler.tell("changed", keys=keys, through=through)

    def _ask(self, request: str, **arguments: object) -> Any:
        assert self._labeler
        self._hand_over()
        return self._labeler.ask(request, **arguments)

    def _await_label(self, tag: int, blob: str) -> None:
        """Whatever goes wrong here, the user's call goes on."""
        with suppress(ClioError):
            if not blob.endswith(LABEL_SUFFIX):
                self._ask("attempt", tag=tag, blob=blob)

    def _label_info(self, task: Task) -> None:
        task.result.reply = json.dumps(self._ask("info", tag=task.tag, blob=task.name)).encode()

    def _wait(self, timeout: float) -> bool:
        try:
            return bool(self._ask("wait", timeout=timeout))
        except LabelerDown:
            time.sleep(timeout)
            return False
