"""The rings behave as two queues that share a fixed number of slots."""

import mmap
from collections import deque

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from tests.native.build import ffi
from tests.native.machines import explore

MESSAGES = st.lists(st.tuples(st.integers(0, 2**64 - 1), st.binary(max_size=20)), min_size=1, max_size=5)


def write(body, message):
    tag, data = message
    ffi.memmove(body, data, len(data))
    return ffi.new("clio_args *", {"tag": tag, "data_len": len(data)})


def read(consume, ring):
    args = ffi.new("clio_args *")
    body = consume(ring, args)
    return (body, (args.tag, ffi.unpack(body, args.data_len))) if body else (None, None)


class Rings(RuleBasedStateMachine):
    def __init__(self, core):
        super().__init__()
        self.core = core
        self.channel = ffi.from_buffer(mmap.mmap(-1, core.channel_size))
        self.requests, self.results = deque(), deque()

    @initialize(start=st.sampled_from([0, 2**31 - 5, 2**32 - 20, 2**32 - 9]))
    def begin(self, start):
        self.requester = ffi.new("clio_requester *", [self.channel, start, start])
        self.responder = ffi.new("clio_responder *", [self.channel, start])
        for _ in range(self.core.depth):  # a first lap, as a zeroed entry is valid only near position 0
            self.submit([(0, b"")])
            self.serve([(0, b"")])
            self.reap(1)

    @rule(messages=MESSAGES)
    def submit(self, messages):
        for message in messages:
            body = self.core.clio_requester_reserve(self.requester)
            assert bool(body) == (len(self.requests) + len(self.results) < self.core.depth)
            if body:
                self.core.clio_requester_submit(self.requester, write(body, message))
                self.requests.append(message)

    @rule(replies=MESSAGES)
    def serve(self, replies):
        for reply in replies:
            body, request = read(self.core.clio_responder_take, self.responder)
            assert request == (self.requests.popleft() if self.requests else None)
            if body:
                self.core.clio_responder_complete(self.responder, write(body, reply))
                self.results.append(reply)

    @rule(count=st.integers(1, 5))
    def reap(self, count):
        for _ in range(count):
            _, result = read(self.core.clio_requester_reap, self.requester)
            assert result == (self.results.popleft() if self.results else None)


def test_rings_agree_with_queues(core):
    explore(Rings, core)
