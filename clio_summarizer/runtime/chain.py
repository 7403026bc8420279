"""The pools of a compose file: finding their modules, creating them in order, and destroying them."""

import json
import logging
from collections.abc import Callable
from functools import partial
from importlib.metadata import EntryPoints, entry_points
from pathlib import Path
from typing import Any

from clio_summarizer.protocol.errors import ConfigError
from clio_summarizer.protocol.methods import Method
from clio_summarizer.protocol.pool_id import DEFAULT_NEXT_POOL
from clio_summarizer.runtime._dispatch import Pool, Server, Task
from clio_summarizer.runtime.compose import Compose, Entry
from clio_summarizer.runtime.module import Module

ENTRY_POINTS = "clio_summarizer.modules"

log = logging.getLogger("clio_summarizer")


class Chain:
    """Constructing it checks the whole configuration, and touches nothing."""

    def __init__(self, compose: Compose, home: Path) -> None:
        self.modules: dict[str, Module] = {}
        self.created = False
        self._to_destroy: list[Module] = []
        installed = entry_points(group=ENTRY_POINTS)
        for entry in compose.entries:
            if entry.pool_id in self.modules:
                raise entry.error(
                    f"pool_id {entry.pool_id} is also that of {self.modules[entry.pool_id].entry.where}"
                )
            kind = _find_module(entry, installed)
            self.modules[entry.pool_id] = kind(
                entry, home, self._below(entry) if kind.interposes else None, self.modules
            )

    def _below(self, entry: Entry) -> Module:
        named = entry.pool_id_at(entry.keys, "next_pool_id")
        if (pool_id := named or DEFAULT_NEXT_POOL) not in self.modules:
            wanted = (
                f"next_pool_id is {pool_id}" if named else f"next_pool_id is unset, which means {pool_id}"
            )
            raise entry.error(f"{wanted}, but no earlier entry has that pool_id")
        return self.modules[pool_id]

    def find(self, pool_id: str | None) -> Module:
        """The pool with that id or, with none, the last one at the top of a chain."""
        if pool_id is None:
            return max(
                reversed(self.modules.values()), key=lambda pool: bool(pool.below or pool.shared_store())
            )
        if pool_id not in self.modules:
            raise ConfigError(f"the runtime has no pool {pool_id}; it has {', '.join(self.modules)}")
        return self.modules[pool_id]

    def create(self, server: Server, about_runtime: Callable[[], dict[str, Any]]) -> None:
        for module in self.modules.values():
            module.pool = Pool(server, module.below.pool if module.below else None)
            try:
                module.create()
            except (ConfigError, OSError) as error:
                raise module.entry.error(str(error)) from None
            self._to_destroy.append(module)
            module.pool.handle(Method.MONITOR, partial(_monitor, module, about_runtime))
            for method, handler in module.methods().items():
                module.pool.handle(method, handler)
        self.created = True

    def destroy(self) -> bool:
        """Destroy every pool, top first, whatever any of them raises. Returns whether all went well."""
        clean = True
        while self._to_destroy:
            module = self._to_destroy.pop()
            try:
                module.destroy()
            except Exception as error:
                log.error("%s did not stop cleanly: %s", module.entry.where, error)
                clean = False
        return clean


def _monitor(module: Module, about_runtime: Callable[[], dict[str, Any]], task: Task) -> None:
    if module.below:
        task.forward()
    status = json.loads(task.result.reply) if module.below else {**about_runtime(), "pools": []}
    entry = module.entry
    status["pools"].insert(
        0, {"pool_id": entry.pool_id, "mod_name": entry.mod_name, "pool_name": entry.pool_name}
    )
    task.result.reply = json.dumps(status | module.monitor()).encode()


def _find_module(entry: Entry, installed: EntryPoints) -> type[Module]:
    if entry.mod_name not in installed.names:
        raise entry.error(f"unknown module; the installed ones are {', '.join(sorted(installed.names))}")
    try:
        kind = installed[entry.mod_name].load()
    except Exception as error:
        raise entry.error(f"the module cannot be loaded: {error!r}") from None
    if not (isinstance(kind, type) and issubclass(kind, Module)):
        raise entry.error("its entry point is not a subclass of clio_summarizer.runtime.module.Module")
    return kind
