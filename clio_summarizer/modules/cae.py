"""clio_cae_core: the entry point. It takes in a file or a string, and forwards everything else."""

import os
import stat
from collections.abc import Mapping
from functools import partial

from clio_summarizer.client.client import Client
from clio_summarizer.client.tag import PIECE
from clio_summarizer.protocol.errors import InvalidArgument
from clio_summarizer.protocol.methods import Method
from clio_summarizer.protocol.records import encode_name
from clio_summarizer.runtime.module import Handler, Module, json_handler


class Assimilator(Module):
    def configure(self, earlier: Mapping[str, Module]) -> None:
        self.entry.expect_keys(())

    def methods(self) -> Mapping[int, Handler]:
        return {Method.ASSIMILATE: json_handler(self._assimilate)}

    def _assimilate(self, tag: str, blob: str, file: str | None, text: str | None) -> int:
        if (file is None) == (text is None):
            raise InvalidArgument("give either a file or a text to assimilate")
        with Client(self.home, self.entry.pool_id, internal=True) as client:
            if text is not None:
                client.tag(tag).put(blob, data := encode_name(text))
                return len(data)
            assert file is not None
            try:
                if not stat.S_ISREG(os.stat(file).st_mode):  # opening a pipe would wait for ever
                    raise InvalidArgument(f"{file} is not a regular file")
                with open(file, "rb") as source:
                    client.tag(tag).put_stream(blob, iter(partial(source.read, PIECE), b""))
                    return source.tell()
            except OSError as error:
                raise InvalidArgument(f"{file}: {error.strerror}") from None
