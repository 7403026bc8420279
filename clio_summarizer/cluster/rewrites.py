"""Replacing a blob with a shorter one, which on IOWarp takes a delete and then a put.

The new content waits in a file until the put is done, so a crash or an outage between the two loses nothing.
The file is one line of JSON, with its format, and then the content.
"""

import json
from contextlib import suppress
from pathlib import Path

from xxhash import xxh3_128_hexdigest

from clio_summarizer.cluster.bridge import Bindings
from clio_summarizer.cluster.mirror import Mirror, digests_of
from clio_summarizer.deriving.store import Key
from clio_summarizer.ipc.home import private_folder
from clio_summarizer.protocol.errors import ClioError, ConfigError, NoSpace, RuntimeUnavailable

FORMAT = 1


class Rewrites:
    """Not safe for threads. Raises `ConfigError` if a file is from a newer release."""

    def __init__(self, mirror: Mirror, folder: Path) -> None:
        self._mirror = mirror
        self._folder = private_folder(folder / "rewrites")
        self._unfinished = set(self._folder.iterdir())
        for path in self._unfinished:
            _load(path)

    def replace(self, key: Key, data: bytes, score: float, flags: int) -> None:
        """If this raises, the blob keeps its old content or gets the new one at a later `finish`."""
        digests, path = digests_of(data), self._path(key)
        head = {"format": FORMAT, "key": key, "score": score, "flags": flags, "digests": digests.hex()}
        self._unfinished.add(path)
        try:
            with path.open("wb") as file:
                file.writelines((json.dumps(head).encode(), b"\n", data))
        except OSError as error:
            raise NoSpace(f"the blob's new content cannot be kept in {self._folder}: {error}") from None
        self._mirror.link.call(Bindings.delete, self._mirror.remote[key.tag], key.blob)
        self._write(key, data, score, flags)
        self._drop(path)

    def finish(self) -> None:
        """Call before any other use of IOWarp. What it still refuses is kept for the next call."""
        for path in list(self._unfinished):
            try:
                if kept := _load(path):
                    self._restore(*kept)
            except RuntimeUnavailable:
                raise
            except ClioError:
                continue
            self._drop(path)

    def _restore(self, key: Key, data: bytes, score: float, flags: int) -> None:
        """A blob that exists was not yet deleted, or has been written since."""
        mirror = self._mirror
        name = mirror.catalog.tags.get(key.tag)
        if name is not None and (remote := mirror.link.call(Bindings.find_tag, name, True)) is not None:
            mirror.remote[key.tag] = remote
            if mirror.sizes(key.tag, [key.blob]) == [0]:
                self._write(key, data, score, flags)

    def _write(self, key: Key, data: bytes, score: float, flags: int) -> None:
        mirror = self._mirror
        mirror.link.call(Bindings.write, mirror.remote[key.tag], key.blob, data, 0, score)
        mirror.record(key, (len(data), digests_of(data)), flags)
        mirror.catalog.commit()

    def _path(self, key: Key) -> Path:
        return self._folder / xxh3_128_hexdigest(json.dumps(key).encode())

    def _drop(self, path: Path) -> None:
        path.unlink(missing_ok=True)
        self._unfinished.discard(path)


def _load(path: Path) -> tuple[Key, bytes, float, int] | None:
    """None if the file was never finished, in which case the blob was not touched."""
    with suppress(FileNotFoundError, ValueError), path.open("rb") as file:
        head, data = json.loads(file.readline()), file.read()
        if head["format"] > FORMAT:
            raise ConfigError(
                f"{path} has format {head['format']}, and this release reads {FORMAT}: upgrade it"
            )
        if digests_of(data).hex() == head["digests"]:
            return Key(*head["key"]), data, head["score"], head["flags"]
    return None
