"""The allocator agrees with a map of units, and a device holds just its capacity, in pieces of any size."""

import os
import random

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from clio_summarizer.protocol.methods import Status
from tests.native.build import ffi
from tests.native.machines import explore

UNIT, PAGE = 64, 65536
LENGTHS = st.integers(1, 200) | st.integers(1, PAGE) | st.sampled_from([UNIT, PAGE // 2, PAGE - UNIT, PAGE])
CHOICES = st.integers(0, 1000)


def room(length):
    return -(-length // UNIT) * UNIT


def zeroed(size):
    return ffi.new("uint64_t[]", size // 8)


class Allocator(RuleBasedStateMachine):
    def __init__(self, core):
        super().__init__()
        self.core, self.allocator = core, zeroed(core.allocator_size)
        self.pages, self.held = 0, []

    def teardown(self):
        self.core.clio_alloc_destroy(self.allocator)

    def is_free(self, offset, length):
        within = offset % UNIT == 0 and offset % PAGE + length <= PAGE and offset < self.pages * PAGE
        return within and all(offset + length <= at or at + size <= offset for at, size in self.held)

    def longest(self):
        fences = sorted(self.held + [(page * PAGE, 0) for page in range(self.pages + 1)])
        ends = [0] + [at + room(size) for at, size in fences]
        return max(at - end for (at, _), end in zip(fences, ends, strict=False))

    @rule(pages=st.integers(0, 3))
    def grow(self, pages):
        assert self.core.clio_alloc_grow(self.allocator, pages)
        self.pages = max(self.pages, pages)

    @rule(length=LENGTHS)
    def take(self, length):
        offset = ffi.new("uint64_t *")
        taken = self.core.clio_alloc_take(self.allocator, length, offset)
        assert taken == (length <= self.longest())
        if taken:
            assert self.is_free(offset[0], length)
            self.held.append((offset[0], length))

    @rule(unit=st.integers(0, 4 * PAGE // UNIT), skew=st.sampled_from([0, 0, 0, 1]), length=LENGTHS)
    def claim(self, unit, skew, length):
        offset = unit * UNIT + skew
        claimed = self.core.clio_alloc_claim(self.allocator, offset, length)
        assert claimed == self.is_free(offset, length)
        if claimed:
            self.held.append((offset, length))

    @precondition(lambda self: self.held)
    @rule(choice=CHOICES)
    def free(self, choice):
        self.core.clio_alloc_free(self.allocator, *self.held.pop(choice % len(self.held)))

    @rule()
    def ask_for_longest(self):  # not an invariant, as asking corrects the bounds that `take` must cope with
        assert self.core.clio_alloc_longest(self.allocator) == self.longest()

    @invariant()
    def counts_what_is_held(self):
        assert self.core.bytes_used(self.allocator) == sum(room(size) for _, size in self.held)


class Device(RuleBasedStateMachine):
    def __init__(self, core):
        super().__init__()
        self.core, self.device = core, zeroed(core.device_size)
        self.held = {}

    def teardown(self):
        self.core.clio_device_close(self.device)

    @initialize(capacity=st.integers(0, 3 * PAGE) | st.sampled_from([PAGE, 2 * PAGE + 1]))
    def open(self, capacity):
        self.capacity, self.fd = capacity // UNIT * UNIT, self.core.new_memory_file()
        assert self.core.clio_device_open(self.device, self.fd, capacity, False) == Status.OK

    def left(self):
        return self.capacity - sum(room(len(piece)) for piece in self.held.values())

    @rule(length=LENGTHS)
    def put(self, length):
        data, fits = random.Random(length).randbytes(length), length <= self.left()
        while data:
            taken, offset = ffi.new("size_t *", len(data)), ffi.new("uint64_t *")
            status = self.core.clio_device_put(self.device, data, taken, offset)
            assert status == (Status.OK if self.left() else Status.NO_SPACE)
            if status:
                break
            assert offset[0] not in self.held
            self.held[offset[0]], data = data[: taken[0]], data[taken[0] :]
        assert fits == (not data)

    @precondition(lambda self: self.held)
    @rule(choice=CHOICES)
    def free(self, choice):
        offset = list(self.held)[choice % len(self.held)]
        self.core.clio_alloc_free(self.core.allocator_of(self.device), offset, len(self.held.pop(offset)))

    @invariant()
    def keeps_each_piece_within_its_capacity(self):
        assert self.left() >= 0
        assert os.fstat(self.fd).st_size < self.core.device_header + self.capacity + PAGE
        for offset, piece in self.held.items():
            assert os.pread(self.fd, len(piece), self.core.device_header + offset) == piece


def test_allocator_agrees_with_a_map_of_units(core):
    assert (core.unit, core.page) == (UNIT, PAGE)
    explore(Allocator, core)


def test_device_enforces_its_capacity_and_reuses_freed_space(core):
    explore(Device, core)
