"""`store.json`: a persistent store's identity, and the file behind each tier number in its journal."""

import json
import os
from pathlib import Path
from typing import NamedTuple, Self

from clio_summarizer.ipc.home import sync_path
from clio_summarizer.protocol.errors import ConfigError

FORMAT = 1
NAME = "store.json"


class StoredTier(NamedTuple):
    """A file tier's `path` is relative to the home if it lies there, so that a home can move."""

    path: str
    bdev_type: str


class Manifest(NamedTuple):
    store_id: str
    tiers: list[StoredTier]

    @classmethod
    def new(cls) -> Self:
        return cls(os.urandom(16).hex(), [])

    @classmethod
    def read(cls, folder: Path) -> Self:
        try:
            fields = json.loads((folder / NAME).read_bytes())
            if fields["format"] > FORMAT:
                raise newer(folder / NAME)
            tiers = [StoredTier(str(tier["path"]), str(tier["bdev_type"])) for tier in fields["tiers"]]
            return cls(bytes.fromhex(fields["store_id"]).hex(), tiers)
        except FileNotFoundError, ValueError, KeyError, TypeError, RecursionError:
            raise damaged(f"{folder / NAME} is missing or malformed") from None

    def write(self, folder: Path) -> None:
        fields = {
            "format": FORMAT,
            "store_id": self.store_id,
            "tiers": [tier._asdict() for tier in self.tiers],
        }
        with open(folder / f"{NAME}.new", "w") as file:
            json.dump(fields, file, indent=2)
            file.flush()
            os.fsync(file.fileno())
        os.replace(file.name, folder / NAME)
        sync_path(folder)


def newer(path: Path) -> ConfigError:
    return ConfigError(f"{path} is from a newer release of clio-summarizer, so upgrade; nothing was changed")


def damaged(cause: str) -> ConfigError:
    return ConfigError(f"the store is damaged: {cause}. Nothing was changed; restore it from a copy")
