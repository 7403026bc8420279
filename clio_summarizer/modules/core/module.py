"""The core's pool: its store, and its verbs that are not native."""

import logging
from collections.abc import Mapping
from typing import Any

from clio_summarizer.client.queries import query_methods
from clio_summarizer.modules.core import settings
from clio_summarizer.protocol.errors import InvalidArgument
from clio_summarizer.protocol.methods import Method
from clio_summarizer.protocol.records import Capacity
from clio_summarizer.runtime.module import Handler, Module, SharedStore, json_handler
from clio_summarizer.storage.tiers import parse_tier
from clio_summarizer.storage.upkeep import Upkeep
from clio_summarizer.storage.volume import Volume

log = logging.getLogger("clio_summarizer")


class Core(Module):
    interposes = False

    def configure(self, earlier: Mapping[str, Module]) -> None:
        self.entry.expect_keys(("storage", "dpe"), ("performance", "targets"))
        self._policy = settings.read_policy(self.entry)
        self._tiers = settings.read_tiers(self.entry, self.home, earlier)
        if not self.persistent:
            self.entry.warn("it has no file tier, so it is volatile: its blobs end with the runtime")
            if (self.home / "pools" / self.entry.pool_id / "store").exists():
                self.entry.warn("the blobs that it stored with a file tier are kept, but not served")

    @property
    def persistent(self) -> bool:
        return any(tier.spec.bdev_type == "file" for tier in self._tiers)

    def create(self) -> None:
        folder = self.state_folder() / "store" if self.persistent else None
        specs = [tier.spec for tier in self._tiers]
        self._volume = volume = Volume(self.pool, self._policy, self.home, folder, specs)
        for spec, lender in self._tiers:
            device = volume.add(spec, lender.device if lender else None)
            if lender:
                lender.device = device
        volume.store.serve()
        self._upkeep = Upkeep(volume.store, self.entry.where) if self.persistent else None
        if volume.rolled_back:
            log.warning(
                "%s: a power loss cut into its last writes, so it is as of its last sync", self.entry.where
            )
        for target in volume.targets():
            if target.used and not target.active:
                log.warning(
                    "%s: %s is no longer configured, but still holds blobs", self.entry.where, target.path
                )

    def methods(self) -> Mapping[int, Handler]:
        queries = query_methods(self.home, self.entry.pool_id)
        return {
            **{method: json_handler(query) for method, query in queries.items()},
            Method.REGISTER_TARGET: json_handler(self._register),
            Method.UNREGISTER_TARGET: json_handler(self._volume.retire),
            Method.LIST_TARGETS: json_handler(lambda: [t.path for t in self._volume.targets() if t.active]),
            Method.STAT_TARGETS: json_handler(self._volume.targets),
            Method.GET_CAPACITY: json_handler(self._capacity),
            Method.SYNC_TAG: json_handler(self._volume.store.sync),
        }

    def start(self) -> None:
        if self._upkeep:
            self._upkeep.start()

    def monitor(self) -> dict[str, Any]:
        tags, blobs, version = self._volume.store.counts
        tiers = [target._asdict() for target in self._volume.targets()]
        return {
            "store": {
                "tags": tags,
                "blobs": blobs,
                "version": version,
                "persistent": self.persistent,
                "tiers": tiers,
            }
        }

    def destroy(self) -> None:
        if self._upkeep:
            self._upkeep.stop()

    def shared_store(self) -> SharedStore:
        devices = dict(self._volume.devices)
        return SharedStore(self._volume.store.catalog_fd, [(n, d.fd, d.on_disk) for n, d in devices.items()])

    def _capacity(self) -> Capacity:
        active = [target for target in self._volume.targets() if target.active]
        return Capacity(sum(target.capacity for target in active), sum(target.used for target in active))

    def _register(self, **keys: Any) -> None:
        warnings: list[str] = []
        try:
            spec = parse_tier(keys, self.home, self.entry.folder, warnings)
        except ValueError as error:
            warnings.append(str(error))
        if warnings:
            raise InvalidArgument(warnings[-1])
        self._volume.add(spec)
