"""What an IOWarp runtime's configuration file says about it, and whether it is up on this node."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from clio_summarizer.protocol.errors import ConfigError
from clio_summarizer.protocol.pool_id import parse_pool_id

DEFAULT_PORT = 9413

_LISTENING = "0A"  # as /proc/net/tcp writes it


class Server:
    """With no path, the file is the one that IOWarp's own clients read. Raises `ConfigError`."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = Path(path or os.environ.get("CLIO_SERVER_CONF") or "~/.clio/clio.yaml").expanduser()
        try:
            document = yaml.load(self.path.read_bytes(), yaml.BaseLoader) or {}
            networking = document.get("networking") or {}
            self.port = int(networking.get("port", DEFAULT_PORT))
            self.clustered = bool(networking.get("hostfile"))
            self._pools: dict[str, Any] = {
                parse_pool_id(entry["pool_id"]): entry for entry in document.get("compose") or ()
            }
        except OSError as error:
            raise ConfigError(
                f"IOWarp's configuration {self.path} cannot be read ({error.strerror}): "
                "give the file that its runtime was started with, as CLIO_SERVER_CONF"
            ) from None
        except (yaml.YAMLError, AttributeError, KeyError, TypeError, ValueError) as error:
            raise ConfigError(f"{self.path} is not an IOWarp configuration: {error!r}") from None

    def indexed_pool(self, pool_id: str) -> str | None:
        """The pool through which a write to `pool_id` reaches IOWarp's search index, if there is one."""
        for indexer, entry in self._pools.items():
            if entry.get("mod_name") == "clio_cte_indexer":
                if indexer in self._chain(pool_id):
                    return pool_id
                if pool_id in self._chain(indexer):
                    return indexer
        return None

    def listener(self) -> str | None:
        """A token that differs for each run of the runtime, or None while it is down. Sends it nothing."""
        for table in ("tcp", "tcp6"):
            with suppress(FileNotFoundError), open(f"/proc/net/{table}") as sockets:
                for _, address, _, state, *rest in map(str.split, sockets):
                    if state == _LISTENING and address.endswith(f":{self.port:04X}"):
                        return rest[5]  # the socket's inode
        return None

    def _chain(self, pool_id: str) -> list[str]:
        chain = [pool_id]
        while below := self._pools.get(chain[-1], {}).get("next_pool_id"):
            if (below := parse_pool_id(below)) in chain:
                break
            chain.append(below)
        return chain
