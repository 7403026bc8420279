"""Concept engines over a memory store, with a scripted backend under a real gateway."""

import asyncio
import contextlib
import inspect
import itertools

from clio_summarizer.concepts import settings
from clio_summarizer.concepts.engine import Concepts
from clio_summarizer.concepts.operations import Operations
from clio_summarizer.deriving.store import Key
from clio_summarizer.inference.exchange import Endpoint, Reply
from clio_summarizer.inference.gateway import Gateway
from clio_summarizer.protocol.errors import NoSpace
from tests.concepts.model import cite
from tests.labeling.memory_store import MemoryStore

ENDPOINT = Endpoint(url="http://127.0.0.1:1", concurrency=4)  # never dialled: the backend is the rig
ICE = "sea ice"


class Store(MemoryStore):
    make_tag = MemoryStore.tag

    def drop_tag_if_empty(self, name):
        if not self.texts(name):
            self.delete_tag(self.tag(name))

    def put_blob(self, key, data, if_version):
        if self.full:
            raise NoSpace("the tier is full")
        if unchanged := if_version == (self.blobs[key][1].version if key in self.blobs else 0):
            self.put(key, data, watched=False)
        return unchanged

    def drop_blob(self, key, if_version):
        if unchanged := key not in self.blobs or self.blobs[key][1].version == if_version:
            self.delete(key)
        return unchanged

    def texts(self, tag_name):
        found = self.blobs.items()
        return {key.blob: data.decode() for key, (data, _) in found if self.names[key.tag] == tag_name}


class Engine(Operations):
    """An engine and a client's operations on it, as one object."""

    def __getattr__(self, name):
        return getattr(self._engine, name)


class Rig:
    """`script` maps a prompt to a reply, or to an awaitable of one, or raises a `Fault`."""

    def __init__(self, folder):
        self.folder = folder
        self.store = Store()
        self.script = cite
        self.prompts = []
        self._serial = itertools.count()

    async def complete(self, request):
        self.prompts.append(request.prompt)
        reply = self.script(request.prompt)
        return Reply(await reply if inspect.isawaitable(reply) else reply)

    async def start(self, rules=None, labels_coming=bool, **rule):
        rules = [{"model": "m", **each} for each in ([rule] if rules is None else rules)]
        parsed = settings.parse({"concept_matches": rules}, ENDPOINT)
        assert parsed.warnings == []
        engine = Concepts(parsed, ENDPOINT, self.store, self.folder, Gateway(ENDPOINT, self), labels_coming)
        await engine.start()
        return Engine(engine)

    @contextlib.asynccontextmanager
    async def running(self, *rules, **rule):
        engine = await self.start(*rules, **rule)
        try:
            yield engine
        finally:
            await engine.close()

    async def kill(self, engine):
        """As at the death of its process: it writes nothing more, and its claims stay in the file."""
        engine._db.close()
        tasks = [task for task, _ in engine._scheduler._passes.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(engine._chores.stop(), engine._scheduler.close(), *tasks, return_exceptions=True)
        engine._claims.close()

    def secret(self):
        return f"secret{next(self._serial)}x"

    def add(self, engine, facts, name=ICE):
        """`facts` is a list of texts, or how many to make up."""
        texts = [f"It holds {self.secret()}." for _ in range(facts)] if isinstance(facts, int) else facts
        return engine.add_facts(name, [(text, "a survey") for text in texts], self.secret())

    def label(self, tag, blob, text):
        key = Key(self.store.tag(tag), blob)
        self.store.put(key, b"content")
        self.store.put_label(key, self.store.version, text)
        return key

    async def calls_for(self, engine, action):
        before = len(self.prompts)
        action()
        await engine.idle()
        return len(self.prompts) - before

    def lingers(self, text):
        places = [path.read_bytes() for path in self.folder.iterdir()]
        return any(
            text.encode() in data for data in (*places, *(data for data, _ in self.store.blobs.values()))
        )


class Gate:
    """A script that holds back the prompts that `holds` picks, until it is opened."""

    def __init__(self, holds=lambda prompt: True, reply=cite):
        self._holds, self._reply = holds, reply
        self.reached, self.opened = asyncio.Event(), asyncio.Event()

    async def __call__(self, prompt):
        if self._holds(prompt):
            self.reached.set()
            await self.opened.wait()
        return self._reply(prompt)


def shape(slices):
    return [(each.sequence_num, len(each.covered_fact_ids), each.is_complete) for each in slices]


async def until(condition):
    while not condition():
        await asyncio.sleep(0.001)
