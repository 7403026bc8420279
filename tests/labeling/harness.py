"""A labeler over a memory store and the stub server, driven as the runtime drives it."""

import asyncio
import contextlib
import random
import shutil
import threading
import time

from clio_summarizer.deriving.store import Key
from clio_summarizer.labeling import runs, settings
from clio_summarizer.labeling.engine import Labeler
from tests.labeling.memory_store import MemoryStore
from tests.stub_server import Raw, default_reply

INSTRUCTION = "Summarize the following text in one short sentence."
OVERFLOW = Raw(400, {"error": "the input length exceeds the context length"})
FILTERED = Raw(400, {"error": {"code": "content_filter", "message": "the prompt was filtered"}})
BROKEN = Raw(500, {"error": "the runner crashed"})

_WORDS = "the of and ice sea survey winter ship found thinner northern measured across under".split()  # noqa: SIM905


def prose(size: int, seed: int = 0) -> bytes:
    """Paragraphs of 100 to 600 bytes or so."""
    rng, text = random.Random(seed), ""
    while len(text) < size:
        text += " ".join(rng.choices(_WORDS, k=rng.randint(20, 100))) + ".\n\n"
    return text.encode()[:size]


def label_for(text: bytes) -> str:
    """What the unscripted server makes of a text that fits one request."""
    return default_reply(f"{INSTRUCTION}\n\n{text.decode(errors='replace')}")


def text_of(request) -> str:
    return request.prompt.removeprefix(f"{INSTRUCTION}\n\n")


class Gate:
    """A script that holds back the requests that `holds` picks, until it is opened."""

    def __init__(self, holds=lambda text: True):
        self._holds = holds
        self._opened = threading.Event()
        self.open = self._opened.set

    def __call__(self, request):
        if self._holds(text_of(request)):
            self._opened.wait()
        return default_reply(request.prompt)


class Rig:
    def __init__(self, server, folder):
        self.server = server
        self.folder = folder
        self.store = MemoryStore()
        self.labeler = None
        self.work_was_owed = None

    def settings(self, rules=None, pool=None, **rule):
        rule = {"tag_re": r"\.txt$", "blob_re": ".*", "model": "m", "prompt": "p", **rule}
        entry = {
            "label_endpoint": self.server.url,
            "label_prompts": {"p": INSTRUCTION, "other": "Name the subject."},
            "label_matches": [rule] if rules is None else [{**rule, **each} for each in rules],
        }
        return settings.parse(entry | (pool or {}))

    def begin(self, parsed):
        self.store.version = max(self.store.version + 1, time.time_ns())
        self.work_was_owed = runs.begin(self.folder, parsed, self.store.version)

    @contextlib.asynccontextmanager
    async def running(self, *, crash=False, **options):
        """One run of the runtime. After a crash, the folder holds only what had been committed."""
        parsed = self.settings(**options)
        self.begin(parsed)
        self.labeler = Labeler(parsed, self.store, self.folder)
        await self.labeler.start()
        folder = self.folder
        try:
            yield self.labeler
        finally:
            if crash:
                self.folder = shutil.copytree(folder, folder.with_name(f"{folder.name}+"))
            await self.labeler.close()
            runs.end(folder)

    def key(self, blob, tag="notes.txt"):
        return Key(self.store.tag(tag), blob)

    def put(self, blob, data, tag="notes.txt"):
        self.store.put(key := self.key(blob, tag), data)
        self.labeler.changed([key], self.store.version)
        return key

    def delete(self, blob, tag="notes.txt"):
        self.store.delete(key := self.key(blob, tag))
        self.labeler.changed([key], self.store.version)

    async def labeled(self, blob, data, tag="notes.txt"):
        """Put, and wait until nothing is pending."""
        key = self.put(blob, data, tag)
        await self.labeler.idle()
        return key

    async def asked(self, count):
        while self.calls < count:
            await asyncio.sleep(0.002)

    @property
    def calls(self):
        return len(self.server.requests)

    @property
    def texts(self):
        return [text_of(request) for request in self.server.requests]

    def state(self, key):
        info = self.labeler.info(key)
        return info and info.state

    def counts(self):
        self.labeler.catch_up()
        return {state: count for state, count in self.labeler.status()["labels"].items() if count}

    def on_disk(self, text):
        return any(text.encode() in path.read_bytes() for path in self.folder.iterdir())
