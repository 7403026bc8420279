"""Every verb, restarts included, agrees with a dictionary."""

import random
import tempfile

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import clio_summarizer as clio
from tests import composes as c
from tests.durability.model import apply, contents, perform
from tests.waiting import kill

COMPOSE = c.chain(tier=c.FILE)
COMPOSE["compose"][0]["storage"].append(c.RAM | {"capacity_limit": "200KB"})

tags = st.sampled_from(["a", "a", "a", "b", "ç"])
blobs = st.sampled_from(["x", "x", "y", "y_label"])
places = st.sampled_from([0, 1, 63, 64, 4095, 4096, 65535, 65536, 65537, 150_000]) | st.integers(0, 200_000)
data = st.builds(lambda size, seed: random.Random(seed).randbytes(size), places, st.integers(0, 9))
scores = st.floats(0, 1)


class Store(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.home = tempfile.TemporaryDirectory()
        self.runtime = clio.start(COMPOSE, home=self.home.name)
        self.client = clio.connect(home=self.home.name)
        self.model = {}

    def teardown(self):
        self.client.close()
        self.runtime.stop()
        self.home.cleanup()

    def both(self, *operation):
        assert perform(self.client, *operation) == apply(self.model, *operation)

    @initialize(data=data)
    def begin(self, data):
        self.both("tag", "a")
        self.both("put", "a", "x", data, None, None)

    @rule(
        operation=st.tuples(st.sampled_from(["tag", "delete_tag"]), tags)
        | st.tuples(st.just("rename_tag"), tags, tags)
    )
    def change_a_tag(self, operation):
        self.both(*operation)

    @rule(tag=tags, blob=blobs, data=data, score=st.none() | scores)
    def put(self, tag, blob, data, score):
        self.both("put", tag, blob, data, None, score)

    @rule(tag=tags, blob=blobs, data=data, offset=places)
    def put_in_place(self, tag, blob, data, offset):
        self.both("put", tag, blob, data, offset, None)

    @rule(tag=tags, items=st.lists(st.tuples(blobs, data), max_size=4))
    def put_many(self, tag, items):
        self.both("put_many", tag, items)

    @rule(tag=tags, blob=blobs, size=places)
    def truncate(self, tag, blob, size):
        self.both("truncate", tag, blob, size)

    @rule(tag=tags, blob=blobs, score=scores)
    def set_score(self, tag, blob, score):
        self.both("set_score", tag, blob, score)

    @rule(tag=tags, blob=blobs)
    def delete(self, tag, blob):
        self.both("delete", tag, blob)

    @rule(tag=tags, blob=blobs, data=data)
    def put_a_replica(self, tag, blob, data):
        self.both("tag", tag)
        self.client.tag(tag).put(blob, data, replica=1)
        assert self.client.tag(tag).get(blob, replica=1) == data

    @rule(offset=places, size=places)
    def read_ranges(self, offset, size):
        for tag, blob in self.client.find_blobs():
            assert (
                self.client.tag(tag).get(blob, offset, size)
                == self.model[tag][blob][0][offset : offset + size]
            )

    @rule(how=st.sampled_from(["sync", "sync", "stop", "kill"]))
    def sync_or_restart(self, how):
        if how == "sync":
            return self.client.sync()
        versions = self.client.find_changes()
        if how == "kill":
            kill(self.runtime.pid)
        self.runtime.stop()
        self.runtime = clio.start(COMPOSE, home=self.home.name)
        assert self.client.find_changes() == versions

    @invariant()
    def agrees(self):
        assert contents(self.client) == self.model
        for tag, stored in self.model.items():
            assert self.client.tag(tag).total_size() == sum(len(data) for data, _ in stored.values())


TestStore = Store.TestCase
TestStore.settings = settings(
    max_examples=15,
    stateful_step_count=40,
    derandomize=True,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
