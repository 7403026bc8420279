"""A store together with its tiers: opening it, and adding and retiring tiers.

With any file tier the store is persistent, and then its RAM tiers are files in its folder as well, so that
every blob outlasts the process. A tier that has left the configuration is still read, but takes nothing new.
"""

import os
import shutil
import threading
from collections.abc import Sequence
from pathlib import Path

from clio_summarizer.ipc.home import sync_path
from clio_summarizer.protocol.errors import ConfigError, InvalidArgument
from clio_summarizer.protocol.failures import error_for
from clio_summarizer.protocol.methods import Status
from clio_summarizer.protocol.records import Target
from clio_summarizer.runtime._dispatch import Pool
from clio_summarizer.storage import manifest, tier_file
from clio_summarizer.storage._store import TIERS_MAX, Device, Store
from clio_summarizer.storage.manifest import Manifest, StoredTier
from clio_summarizer.storage.tiers import TierSpec

_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")


class Volume:
    """Persistent in `folder`, or volatile without one."""

    def __init__(
        self, pool: Pool, policy: str, home: Path, folder: Path | None, specs: Sequence[TierSpec]
    ) -> None:
        self._pool, self._policy, self._home, self._folder = pool, policy, home, folder
        self._lock = threading.Lock()
        self._manifest = Manifest.new()
        self._active: dict[int, TierSpec] = {}
        self.devices: dict[int, Device] = {}
        self.rolled_back = False
        self.store = Store(pool, policy)
        if folder and folder.exists():
            self._load(folder, specs)
        elif folder:
            self._create(folder)

    def add(self, spec: TierSpec, device: Device | None = None) -> Device:
        """Let a tier take bytes. A volatile store uses `device`, if one is given."""
        with self._lock:
            stored, tiers = self._stored(spec), self._manifest.tiers
            number = tiers.index(stored) if stored in tiers else len(tiers)
            if number in self._active:
                raise InvalidArgument(f"{spec.path} is a tier already")
            if number >= TIERS_MAX:
                raise InvalidArgument(f"a store can have {TIERS_MAX} tiers at most")
            if spec.bdev_type == "file" and not self._folder:
                raise InvalidArgument(
                    "a volatile pool cannot take a file tier while it runs: add it to the compose file"
                )
            if number not in self.devices:
                self.devices[number] = self._open(number, stored) if self._folder else device or Device(0)
            if number == len(tiers):
                tiers.append(stored)
                if self._folder:
                    self._manifest.write(self._folder)
            self.devices[number].capacity = spec.capacity
            self._active[number] = spec
            self.store.set_tier(number, self.devices[number], spec.score, True)
            return self.devices[number]

    def retire(self, path: str) -> None:
        with self._lock:
            for number, spec in self._active.items():
                if spec.path == path:
                    self.store.set_tier(number, self.devices[number], self._active.pop(number).score, False)
                    return
        raise InvalidArgument(f"{path} is not an active tier")

    def targets(self) -> list[Target]:
        """Every tier, in the order of their numbers."""
        with self._lock:
            return [self._target(number, stored) for number, stored in enumerate(self._manifest.tiers)]

    def _target(self, number: int, stored: StoredTier) -> Target:
        used = self.devices[number].used if number in self.devices else 0
        if spec := self._active.get(number):
            return Target(spec.path, spec.bdev_type, spec.score, spec.capacity, used, True)
        path = str(self._home / stored.path) if stored.bdev_type == "file" else stored.path
        return Target(path, stored.bdev_type, 0.0, 0, used, False)

    def _stored(self, spec: TierSpec) -> StoredTier:
        inside = spec.bdev_type == "file" and Path(spec.path).is_relative_to(self._home)
        return StoredTier(os.path.relpath(spec.path, self._home) if inside else spec.path, spec.bdev_type)

    def _file(self, number: int, stored: StoredTier) -> Path:
        assert self._folder
        path = self._home / stored.path if stored.bdev_type == "file" else self._folder / f"ram-{number}.tier"
        return path / f"clio-{self._manifest.store_id[:12]}.tier" if path.is_dir() else path

    def _open(self, number: int, stored: StoredTier) -> Device:
        return Device(0, tier_file.open_tier(self._file(number, stored), self._manifest.store_id, number))

    def _create(self, folder: Path) -> None:
        """The folder gets its name last, so it is either a whole store or none."""
        draft = folder.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(0o700)
        self.store.create(os.open(draft, os.O_RDONLY | os.O_DIRECTORY), _BOOT_ID.read_bytes().strip())
        self._manifest.write(draft)
        draft.rename(folder)
        for parent in folder.parents[:3]:  # the pool's folder, `pools`, and the home
            sync_path(parent)

    def _load(self, folder: Path, specs: Sequence[TierSpec]) -> None:
        self._manifest = Manifest.read(folder)
        missing = self._find_tiers(specs)
        opened = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        status = self._replay(opened)
        if status == Status.TORN:
            self.store, self.rolled_back = Store(self._pool, self._policy), True
            status = self._replay(opened)
        if status == Status.NEWER:
            raise manifest.newer(folder / "journal")
        if status == Status.DAMAGED and missing:
            raise manifest.damaged(f"the tier {missing[0]} is missing")
        if status == Status.DAMAGED:
            raise manifest.damaged(f"{folder / 'journal'} is missing, cut short or altered")
        if status:
            raise ConfigError(str(error_for(status, subject=f"opening {folder}")))
        if self._manifest != Manifest.read(folder):
            self._manifest.write(folder)

    def _find_tiers(self, specs: Sequence[TierSpec]) -> list[Path]:
        """Open each tier where it was, or where the configuration now has it. Returns the missing ones."""
        tiers, missing = self._manifest.tiers, []
        for stored in (self._stored(spec) for spec in specs if spec.bdev_type == "file"):
            number = tier_file.number_of(self._file(0, stored), self._manifest.store_id)
            if (
                number is not None
                and number < len(tiers)
                and tier_file.is_blank(self._file(number, tiers[number]))
            ):
                tiers[number] = stored
        for number, stored in enumerate(tiers):
            if tier_file.is_blank(self._file(number, stored)):
                missing.append(self._file(number, stored))
            else:
                self.devices[number] = self._open(number, stored)
        return missing

    def _replay(self, folder: int) -> int:
        for number, device in self.devices.items():
            self.store.set_tier(number, device, 0, False)
        return self.store.load(folder, _BOOT_ID.read_bytes().strip(), self.rolled_back)
