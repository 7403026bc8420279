"""Reading a compose file into its entries. What each module makes of its own keys is up to the module."""

import os
from collections.abc import Collection, Hashable, Mapping
from pathlib import Path
from typing import Any

import yaml

from clio_summarizer.protocol.display import unknown_key
from clio_summarizer.protocol.errors import ConfigError
from clio_summarizer.protocol.pool_id import parse_pool_id

BUILT_IN = Path(__file__).parent.parent / "built_in.yaml"
SIZE_MAX = 1 << 20
DEPTH_MAX = 32
VALUES_MAX = 100_000  # after aliases are expanded

_COMMON_KEYS = ("mod_name", "pool_name", "pool_query", "pool_id", "next_pool_id")
_TOP_KEYS = ("compose", "networking", "runtime", "swim")


class Entry:
    """One pool of a compose file. Relative paths in it start from `folder`."""

    def __init__(self, index: int, keys: object, folder: Path, warnings: list[str]) -> None:
        self.where = f"compose[{index}]"
        self.folder = folder
        self._warnings = warnings
        if not isinstance(keys, Mapping):
            raise self.error("it should be a mapping with mod_name and pool_id")
        self.keys: Mapping[str, Any] = keys
        if not isinstance(keys.get("mod_name"), str):
            raise self.error("mod_name is missing")
        self.mod_name: str = keys["mod_name"].strip()
        self.where += f" ({self.mod_name})"
        if (pool_id := self.pool_id_at(keys, "pool_id")) is None:
            raise self.error("pool_id is missing")
        self.pool_id = pool_id
        self.pool_name = str(keys.get("pool_name") or self.mod_name)
        self.where = f"compose[{index}] ({self.mod_name} {pool_id})"

    def error(self, message: str) -> ConfigError:
        return ConfigError(f"{self.where}: {message}")

    def warn(self, message: str) -> None:
        self._warnings.append(f"{self.where}: {message}")

    def pool_id_at(self, keys: Mapping[str, Any], key: str) -> str | None:
        if keys.get(key) in (None, ""):
            return None
        try:
            return parse_pool_id(keys[key])
        except ConfigError as error:
            raise self.error(f"{key}: {error}") from None

    def expect_keys(self, known: Collection[str], unneeded: Collection[str] = ()) -> None:
        """Warn about any other key of the entry. `unneeded` are IOWarp's keys that have no effect here."""
        for message in key_warnings(self.keys, (*_COMMON_KEYS, *known), unneeded):
            self.warn(message)


class Compose:
    def __init__(self, source: str | os.PathLike[str] | Mapping[str, Any] | None) -> None:
        self.warnings: list[str] = []
        if isinstance(source, Mapping):
            document, folder = source, Path.cwd()
        else:
            path = Path(source or BUILT_IN).absolute()
            document, folder = _read(path), path.parent
        _check_extent(document)
        if not isinstance(document, Mapping) or not isinstance(document.get("compose"), list | tuple):
            raise ConfigError("a compose file needs a top-level `compose:` list of pools")
        if not document["compose"]:
            raise ConfigError("the `compose:` list has no pools")
        self.warnings += key_warnings(document, _TOP_KEYS)
        self.entries = [Entry(i, keys, folder, self.warnings) for i, keys in enumerate(document["compose"])]
        self.identity = repr(document["compose"])


def key_warnings(
    keys: Mapping[Any, Any], known: Collection[str], unneeded: Collection[str] = ()
) -> list[str]:
    messages = []
    for key, value in keys.items():
        if key in unneeded:
            inner = f" ({', '.join(map(str, value))})" if isinstance(value, Mapping) and value else ""
            messages.append(f"{key}{inner} has no effect here")
        elif key not in known:
            messages.append(unknown_key(key, known))
    return messages


class _AsWritten(float):
    """A number that remembers its text, so that an unquoted pool id 513.10 is not 513.1."""

    text = ""

    def __str__(self) -> str:
        return self.text


class _Loader(yaml.CSafeLoader):
    def construct_as_written(self, node: yaml.ScalarNode) -> float:
        number = _AsWritten(self.construct_yaml_float(node))
        number.text = node.value
        return number

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key in (key for key, _ in node.value if isinstance(key, yaml.ScalarNode) and key.value != "<<"):
            if key.value in seen:
                raise ConfigError(f"line {key.start_mark.line + 1}: the key {key.value!r} is given twice")
            seen.add(key.value)
        return super().construct_mapping(node, deep)


_Loader.add_constructor("tag:yaml.org,2002:float", _Loader.construct_as_written)


def _read(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            text = file.read(SIZE_MAX + 1)
        if len(text) > SIZE_MAX:
            raise ConfigError(f"it is larger than {SIZE_MAX:,} bytes")
        depth = 0
        for event in yaml.parse(text, _Loader):  # the loader itself recurses, in C
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > DEPTH_MAX:
                raise ConfigError(f"it nests deeper than {DEPTH_MAX} levels")
        return yaml.load(text, _Loader)
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}") from None
    except yaml.MarkedYAMLError as error:
        raise ConfigError(f"{path}: {_explain(error, text)}") from None
    except (ConfigError, yaml.YAMLError, ValueError) as error:
        raise ConfigError(f"{path}: {error}") from None


def _explain(error: yaml.MarkedYAMLError, text: bytes) -> str:
    """The parser's complaint, with the likely slip behind it."""
    if not error.problem_mark:
        return str(error.problem)
    number = error.problem_mark.line + 1
    read = text.splitlines()[:number]
    slips = {
        "put a pattern in single quotes": "escape" in str(error.problem),
        "indent with spaces, not tabs": any(line.lstrip(b" ").startswith(b"\t") for line in read),
        "replace the non-breaking spaces with plain ones": any("\xa0".encode() in line for line in read),
        "remove the ``` lines": any(line.startswith(b"```") for line in read),
    }
    return "; ".join([f"line {number}: {error.problem}", *(slip for slip, found in slips.items() if found)])


def _check_extent(document: object) -> None:
    level, total = [document], 0
    for _ in range(DEPTH_MAX + 1):
        below: list[object] = []
        for value in level:
            if isinstance(value, Mapping | list | tuple):
                below += value.values() if isinstance(value, Mapping) else value
            if total + len(below) > VALUES_MAX:
                raise ConfigError(f"the compose file expands to more than {VALUES_MAX:,} values")
        level, total = below, total + len(below)
    if level:
        raise ConfigError(f"the compose file nests deeper than {DEPTH_MAX} levels")
