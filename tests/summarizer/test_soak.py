"""Random writes, server faults and kills must end with exactly the true labels. CLIO_SOAK_SEEDS runs more."""

import os
import random
import time

import pytest

import clio_summarizer as clio
from tests import composes as c
from tests.durability.model import apply, contents, perform
from tests.stub_server import HANG_UP, Raw, default_reply
from tests.summarizer.test_dispatch import label_of
from tests.waiting import kill

FAULTS = [
    HANG_UP,
    Raw(500, {"error": "the runner crashed"}),
    Raw(503, {"error": "server busy"}),
    Raw(429, {"error": "slow down"}, {"Retry-After": "0.05"}),
    Raw(404, {"error": "model 'tiny' not found"}),
]
TAGS = ["a.txt", "b.txt", "c.txt", "d.bin"]


def random_operation(rng):
    tag, blob, text = rng.choice(TAGS), f"doc{rng.randrange(15)}", b"text %d." % rng.randrange(400)
    weighted = [
        (("put", tag, blob, text, None, None), 50),
        (("put", tag, blob, text, 1, None) if rng.random() < 0.5 else ("tag", tag), 20),
        (("truncate", tag, blob, 6), 5),
        (("delete", tag, blob), 15),
        (("rename_tag", tag, rng.choice(TAGS)), 4),
        (("delete_tag", tag), 1),
    ]
    return rng.choices(*zip(*weighted, strict=True))[0]


@pytest.mark.parametrize("seed", range(int(os.environ.get("CLIO_SOAK_SEEDS", "2"))))
def test_every_matching_blob_ends_with_the_label_of_its_content(start, model, seed):
    rng, server_rng, calm = random.Random(seed), random.Random(seed), False

    def script(request):
        time.sleep(server_rng.uniform(0, 0.01))
        return (
            default_reply(request.prompt) if calm or server_rng.random() > 0.05 else server_rng.choice(FAULTS)
        )

    model.script = script
    compose = c.chain(model.url, c.rule(content="raw"), tier=c.FILE)
    client, expected = start(compose), {}
    runtime = client.runtime
    for _ in range(14):
        for _ in range(rng.randrange(80)):
            operation = random_operation(rng)
            assert perform(client, *operation) == apply(expected, *operation)
            time.sleep(rng.choice([0, 0, 0, 0.01]))
        match rng.choice(["runtime", "labeler", "server", "stop", "nothing"]):
            case "runtime":
                kill(runtime.pid)
                runtime = start(compose).runtime
            case "stop":
                runtime.stop()
                runtime = start(compose).runtime
            case "labeler":
                kill(client.status()["labeler"]["pid"])
            case "server":
                model.stop()
                time.sleep(0.05)
                model.start()
    calm = True
    while not client.wait_for_labels() or client.status()["labels"]["failed"]:
        time.sleep(0.1)  # a failed attempt gets a later round by itself

    sources = 0
    for tag, blobs in expected.items():
        for blob, (data, score) in list(blobs.items()) if tag.endswith(".txt") else []:
            blobs[f"{blob}_label"] = label_of(data.decode()).encode(), score
            sources += 1
    assert contents(clio.connect("512.0")) == expected
    assert client.status()["labels"] == {
        "pending": 0,
        "done": sources,
        "partial": 0,
        "failed": 0,
        "skipped": 0,
    }
    assert len(client.search("summary", k=1000)) == sources
