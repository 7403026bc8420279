"""Kill the runtime or a client at a random moment under mixed writes, and compare the store with a model.

`make test-crash` runs 500 rounds.
"""

import copy
import itertools
import mmap
import os
import random
import signal
import subprocess
import sys
import time
import traceback
from collections import Counter

import pytest
import yaml

import clio_summarizer as clio
from tests import composes as c
from tests.durability.model import apply, contents, perform
from tests.waiting import kill, until

ROUNDS = int(os.environ.get("CLIO_CRASH_ROUNDS", "12"))
WRITERS = 2
COMPOSE = c.compose(
    c.core(c.RAM | {"capacity_limit": "1MB"}, c.FILE), c.indexer(), c.summarizer(below="564.0")
)
NOISE = memoryview(random.Random(0).randbytes(1 << 20))


def operations(seed, writer):
    rng = random.Random(f"{seed} {writer}")

    def data():
        start = rng.randrange(500_000)
        return NOISE[start : start + rng.randrange(rng.choice([2, 200, 5000, 5000, 5000, 70_000, 400_000]))]

    while True:
        tag, other = (f"{writer}/{rng.randrange(3)}" for _ in range(2))
        blob = f"blob {rng.randrange(12)}"
        weighted = [
            (("put", tag, blob, data(), None, rng.choice([None, 0.2, 1.0])), 40),
            (("put", tag, blob, data(), rng.randrange(100_000), None), 20),
            (("put_many", tag, tuple((f"blob {i}", data()) for i in range(rng.randrange(6)))), 5),
            (("truncate", tag, blob, rng.randrange(150_000)), 8),
            (("set_score", tag, blob, rng.random()), 8),
            (("delete", tag, blob), 10),
            (("tag", tag), 6),
            (("rename_tag", tag, other), 2),
            (("delete_tag", tag), 1),
        ]
        yield rng.choices(*zip(*weighted, strict=True))[0]


def write_until_stopped(seed, writer, acknowledged):
    if pid := os.fork():
        return pid
    code = 1
    try:
        client = clio.connect()
        for count, operation in enumerate(operations(seed, writer), 1):
            perform(client, *operation)
            acknowledged[writer] = count
            if count % 700 == 0:
                client.sync()
    except clio.RuntimeUnavailable:
        code = 0
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(code)


def allowed_states(model, seed, writer, acknowledged):
    """The model after the acknowledged operations, and after each step of the one that was under way."""
    stream = operations(seed, writer)
    for operation in itertools.islice(stream, acknowledged):
        apply(model, *operation)
    yield copy.deepcopy(model)
    verb, tag, *arguments = next(stream)
    for step in [[[item]] for item in arguments[0]] if verb == "put_many" else [arguments]:
        apply(model, verb, tag, *step)
        yield copy.deepcopy(model)


def faults(found, states):
    """How `found` differs from the nearest allowed state."""

    def flat(state):
        return {
            (tag, blob): value
            for tag, blobs in state.items()
            for blob, value in [(None, None), *blobs.items()]
        }

    def compare(have, want):
        torn = [key for key in have.keys() & want.keys() if have[key] != want[key]]
        return +Counter(
            lost=len(want.keys() - have.keys()), ghosts=len(have.keys() - want.keys()), torn=len(torn)
        )

    return min((compare(flat(found), flat(state)) for state in states), key=Counter.total)


def kill_while_it_starts(home, rng):
    (path := home.with_name("compose.yaml")).write_text(yaml.safe_dump(COMPOSE))
    with subprocess.Popen(
        [sys.executable, "-m", "clio_summarizer", "serve", path], stdout=subprocess.DEVNULL
    ) as process:
        time.sleep(rng.uniform(0.05, 0.25))
        process.kill()


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_no_acknowledged_write_is_lost(home):
    acknowledged = memoryview(mmap.mmap(-1, 8 * WRITERS)).cast("Q")
    models, tally = [{} for _ in range(WRITERS)], Counter()
    kill_while_it_starts(home, random.Random(0))
    runtime = clio.start(COMPOSE)
    client = clio.connect()
    for seed in range(ROUNDS):
        rng = random.Random(seed)
        for writer in range(WRITERS):
            acknowledged[writer] = 0
        writers = [write_until_stopped(seed, writer, acknowledged) for writer in range(WRITERS)]
        until(lambda: all(acknowledged))
        time.sleep(rng.uniform(0, rng.choice([0.1] * 9 + [1.5])))  # a long round meets the background sync
        if (victim := rng.choice(["runtime", "runtime", "clients"])) == "runtime":
            kill(runtime.pid)
            assert [os.waitpid(pid, 0)[1] for pid in writers] == [0] * WRITERS
            runtime.stop()
            if rng.random() < 0.2:
                kill_while_it_starts(home, rng)
            runtime = clio.start(COMPOSE)
        else:
            for pid in writers:
                os.kill(pid, signal.SIGKILL)
                assert os.waitpid(pid, 0)[1] == signal.SIGKILL
                time.sleep(rng.uniform(0, 0.02))
            until(lambda: client.status()["clients"] == 1)

        for writer in range(WRITERS):
            found = contents(client, f"{writer}/")
            wrong = faults(found, allowed_states(models[writer], seed, writer, acknowledged[writer]))
            assert not wrong, f"round {seed}, after killing the {victim}"
            models[writer] = found
        tally.update({f"rounds that killed the {victim}": 1, "acknowledged operations": sum(acknowledged)})

    for tag in client.tags():
        client.delete_tag(tag)
    client.sync()
    assert client.capacity().used == 0
    runtime.stop()
    print(f"\n{ROUNDS} rounds with nothing lost, torn or left over: {dict(tally)}")
