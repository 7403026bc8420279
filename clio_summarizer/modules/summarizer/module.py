"""The summarizer's pool. With no rules it installs no hook, and a put passes it by.

Whatever only rules need is imported when there are some, so that such a runtime starts sooner.
"""

import logging
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from clio_summarizer.protocol.errors import ConfigError
from clio_summarizer.runtime.module import Handler, Module

if TYPE_CHECKING:
    from clio_summarizer.concepts.settings import ConceptRules
    from clio_summarizer.labeling.settings import Settings
    from clio_summarizer.modules.summarizer.relay import Relay

_PLAIN_KEYS = {"mod_name", "pool_name", "pool_query", "pool_id", "next_pool_id"}

log = logging.getLogger("clio_summarizer")


class Summarizer(Module):
    @cached_property
    def settings(self) -> Settings:
        from clio_summarizer.labeling.settings import parse

        try:
            return parse(self.entry.keys)
        except ConfigError as error:
            raise self.entry.error(str(error)) from None

    @cached_property
    def concept_rules(self) -> ConceptRules:
        from clio_summarizer.concepts.settings import parse

        return parse(self.entry.keys, self.settings.endpoint)

    def configure(self, earlier: Mapping[str, Module]) -> None:
        self._relay: Relay | None = None
        self._label_rule_count = self._concept_rule_count = 0
        warnings = []
        if self.entry.keys.keys() - _PLAIN_KEYS:
            self._label_rule_count = len(self.settings.rules)
            warnings += self.settings.warnings
        if self.entry.keys.get("concept_matches") is not None:
            self._concept_rule_count = len(self.concept_rules)
            warnings += self.concept_rules.warnings
        for warning in warnings:
            self.entry.warn(warning)

    def create(self) -> None:
        count = self._label_rule_count
        log.info("%s: %d label rule%s", self.entry.where, count, "" if count == 1 else "s")
        folder = self.state_folder() / "labels"
        if count or self._concept_rule_count or folder.exists():
            from clio_summarizer.modules.summarizer.relay import open_relay

            self._relay = open_relay(
                self, self.settings, folder, concept_rules=bool(self._concept_rule_count)
            )

    def methods(self) -> Mapping[int, Handler]:
        return self._relay.methods() if self._relay else {}

    def start(self) -> None:
        if self._relay:
            self._relay.start()

    def monitor(self) -> dict[str, Any]:
        return {"rules": self._label_rule_count} | (self._relay.status() if self._relay else {})

    def busy(self) -> bool:
        return self._relay is not None and self._relay.busy()

    def destroy(self) -> None:
        if self._relay:
            self._relay.stop()
