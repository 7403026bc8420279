"""Direct reads take no lock, so check a million of them beside a writer."""

import os
import random
import signal

import pytest

import clio_summarizer as clio
from tests import composes as c

READS = 1_000_000
NAMES = [f"blob {i}" for i in range(4)]
STAMPS = 16


def content(index, stamp):
    """Its length and every byte depend on both numbers."""
    size = 150_000 if stamp == 0 else 64 + 61 * (stamp * len(NAMES) + index)
    return bytes([stamp * len(NAMES) + index]) * size


def overwrite_for_ever(tag):
    rng = random.Random(1)
    contents = [[content(index, stamp) for stamp in range(STAMPS)] for index in range(len(NAMES))]
    for turn in range(10**12):
        index = rng.randrange(len(NAMES))
        if turn % 16 == 0:
            tag.put(NAMES[index], contents[index][1])
            tag.delete(NAMES[index])
        tag.put(NAMES[index], rng.choice(contents[index]))
        tag.put(f"filler {turn % 50_000}", b"\xff" * 100)  # so that the catalog's table moves too


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("tier", [c.RAM, c.FILE], ids=["ram", "file"])
def test_a_reader_sees_only_whole_versions_of_its_own_blob(start, tier):
    tag = start(c.compose(c.core(tier))).tag("a")
    valid = [
        {len(data := content(index, stamp)): data for stamp in range(STAMPS)} for index in range(len(NAMES))
    ]
    if not (writer := os.fork()):
        try:
            overwrite_for_ever(tag)
        finally:
            os._exit(1)
    reads = changes = 0
    last = [0] * len(NAMES)
    try:
        while reads < READS or changes < 1000:
            index = reads % len(NAMES)
            try:
                data = tag.get(NAMES[index])
            except clio.BlobNotFound:
                continue
            assert data == valid[index].get(len(data))
            changes += len(data) != last[index]
            last[index] = len(data)
            reads += 1
    finally:
        os.kill(writer, signal.SIGKILL)
        assert os.waitpid(writer, 0)[1] == signal.SIGKILL
