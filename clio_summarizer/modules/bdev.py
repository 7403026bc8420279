"""clio_bdev: a block device, for a core to use as a tier."""

from collections.abc import Mapping
from typing import Any

from clio_summarizer.protocol.methods import Method
from clio_summarizer.protocol.records import Capacity
from clio_summarizer.runtime.module import Handler, Module, json_handler
from clio_summarizer.storage._store import Device
from clio_summarizer.storage.lender import Lender
from clio_summarizer.storage.tiers import parse_tier


class BlockDevice(Lender):
    def configure(self, earlier: Mapping[str, Module]) -> None:
        entry = self.entry
        entry.expect_keys(("bdev_type", "capacity"), ("alignment", "io_depth", "perf_metrics", "growth_unit"))
        keys = {
            "path": entry.pool_name,
            "bdev_type": entry.keys.get("bdev_type") or "ram",
            "capacity_limit": entry.keys.get("capacity"),
        }
        warnings: list[str] = []
        try:
            self.spec = parse_tier(keys, self.home, entry.folder, warnings)
        except ValueError as error:
            raise entry.error(str(error)) from None
        for warning in warnings:
            entry.warn(warning)

    def create(self) -> None:
        if self.spec.bdev_type == "ram":
            self.device = Device(self.spec.capacity)

    def methods(self) -> Mapping[int, Handler]:
        return {Method.GET_CAPACITY: json_handler(self._capacity)}

    def monitor(self) -> dict[str, Any]:
        return {"device": self._capacity()._asdict()}

    def _capacity(self) -> Capacity:
        return Capacity(self.spec.capacity, self.device.used if self.device else 0)
