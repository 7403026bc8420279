"""The summarizer's behaviour as a pool, on a real runtime with a scripted model."""

import resource
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import clio_summarizer as clio
from clio_summarizer.client.launch import start_on_demand
from clio_summarizer.inference.gateway import ATTEMPTS
from clio_summarizer.runtime.service import IDLE_S
from tests import composes as c
from tests.stub_server import Raw, default_reply
from tests.waiting import has_ended, until

LABELING = Path(__file__).parents[2] / "configs" / "labeling.yaml"


def label_of(text):
    return default_reply(f"{c.INSTRUCTION}\n\n{text}")


def hold(model):
    """Make the model keep its replies until the event that this returns is set."""
    released = threading.Event()
    model.script = lambda request: released.wait() and default_reply(request.prompt)
    return released


@pytest.mark.parametrize(("api", "path"), [("ollama", "/api/generate"), ("OpenAI", "/chat/completions")])
def test_the_labeling_chain_labels_a_put_from_another_process(start, model, tmp_path, api, path):
    text = LABELING.read_text().replace('"http://127.0.0.1:11434"', f'"{model.url}"\n    label_api: {api}')
    (tmp_path / "compose.yaml").write_text(text)
    client = start(tmp_path / "compose.yaml")
    code = "import clio_summarizer as clio\n"
    code += "clio.connect('512.0').tag('notes.txt').put('doc', b'Ice thins.', score=0.5)"
    subprocess.run([sys.executable, "-c", code], check=True)
    tag = client.tag("notes.txt")
    prompt = "Summarize the following text in one short sentence.\n\nIce thins."
    assert tag.get("doc_label").decode() == default_reply(prompt)
    assert (tag.blobs(), tag.score("doc_label")) == (["doc", "doc_label"], 0.5)
    assert [(request.path, request.model) for request in model.requests] == [(path, "gemma3:1b")]


def test_with_no_rules_it_is_a_passthrough_with_no_labeler(start):
    client = start(c.chain())
    client.tag("a.txt").put("doc", b"text")
    assert (client.tag("a.txt").label("doc"), client.tag("a.txt").label_info("doc")) == (None, None)
    assert "labeler" not in client.status()


def test_the_first_usable_rule_that_matches_wins(start, model):
    rules = [
        c.rule(tag_re="(", model="bad pattern"),
        c.rule(prompt="absent", model="bad prompt"),
        c.rule(blob_re="^special", model="first"),
        c.rule(tag_re=r".*\.txt", model="second"),
    ]
    client = start(c.chain(model.url, *rules))
    for tag, blob in [("a.txt", "special one"), ("a.txt.bak", "plain"), ("a.csv", "special")]:
        client.tag(tag).put(blob, f"{tag} {blob}".encode())
    assert client.wait_for_labels()
    assert {(request.model, request.prompt.split("\n\n")[1]) for request in model.requests} == {
        ("first", "a.txt special one"),
        ("second", "a.txt.bak plain"),
    }
    assert sum("is disabled" in warning for warning in client.status()["warnings"]) == 2


def test_a_label_is_never_labeled(start, model):
    client = start(c.chain(model.url))
    client.tag("a.txt").put("doc", b"text")
    client.tag("a.txt").put("mine_label", b"a user's")
    assert client.wait_for_labels() and client.backfill().blobs == 0
    assert (sorted(client.tag("a.txt").blobs()), len(model.requests)) == (
        ["doc", "doc_label", "mine_label"],
        1,
    )


def test_replica_and_failed_puts_and_puts_below_are_not_labeled(start, model):
    client = start(c.chain(model.url, tier=c.RAM | {"capacity_limit": "1MB"}))
    client.tag("a.txt").put("copy", b"text", replica=1)
    with pytest.raises(clio.NoSpace):
        client.tag("a.txt").put("huge", b"text " * 300_000)
    clio.connect("512.0").tag("a.txt").put("below", b"text")
    assert client.wait_for_labels()
    assert (client.tag("a.txt").blobs(), model.requests) == (["below"], [])


def test_a_tag_that_cannot_be_named_is_matched_as_the_empty_string(start, model):
    rules = [c.rule(model="named"), c.rule(tag_re="^$", model="nameless")]
    client = start(c.compose(c.core(), c.plugin("oracle"), c.summarizer(model.url, *rules, below="700.0")))
    client.tag("a.txt").put("doc", b"text")
    assert client.tag("a.txt").label("doc") == label_of("text")
    assert [request.model for request in model.requests] == ["nameless"]


def test_a_tag_whose_name_cannot_be_read_at_first_is_still_labeled(start, model):
    client = start(c.compose(c.core(), c.summarizer(model.url)))
    client.status()  # the labeler has its channel now
    unlimited = resource.RLIM_INFINITY
    resource.prlimit(client.runtime.pid, resource.RLIMIT_FSIZE, (1, unlimited))  # as a full /dev/shm would
    client.tag("a.txt").put("doc", b"")
    assert client.wait_for_labels()
    assert client.tag("a.txt").label_info("doc").state == "skipped"


def test_an_on_demand_runtime_outlasts_a_pause_and_then_ends(home, model):
    def script(request):
        if len(model.requests) == 1:
            return Raw(404, {"error": "model 'tiny' not found"})
        time.sleep(IDLE_S + 2)
        return "at last"

    model.script = script
    runtime = start_on_demand(c.compose(c.core(c.FILE), c.summarizer(model.url)), home)
    with clio.connect() as client:
        client.tag("a.txt").put("doc", b"text")
    until(lambda: has_ended(runtime.pid))
    with clio.start(c.compose(c.core(c.FILE))):
        assert clio.connect().tag("a.txt").label("doc") == "at last"


def test_chunks_are_joined_in_order_and_a_failed_one_is_skipped(start, model):
    def script(request):
        word = request.prompt.split()[2]
        return Raw(400, {"error": {"code": "content_filter", "message": "no"}}) if word == "beta" else word

    model.script = script
    tag = start(c.chain(model.url, c.rule(context_length=256))).tag("a.txt")
    tag.put(
        "doc",
        "\n\n".join(f"{word} " * (450 // (len(word) + 1)) for word in ("alpha", "beta", "gamma")).encode(),
    )
    assert (tag.label("doc"), tag.label_info("doc").state) == ("alpha\n\ngamma", "partial")


def test_a_put_does_not_wait_but_a_read_of_its_label_does(start, model):
    released = hold(model)
    client = start(c.chain(model.url))
    tag = client.tag("a.txt")
    tag.put("doc", b"text")
    with ThreadPoolExecutor() as threads:
        reading = threads.submit(tag.label, "doc")
        until(lambda: model.requests)
        assert not client.wait_for_labels(0.05)
        assert (tag.label_info("doc").state, reading.done()) == ("pending", False)
        assert clio.connect("512.0").tag("a.txt").label("doc") is None
        released.set()
        assert reading.result() == label_of("text")
    assert tag.label_info("doc").tokens > 0


def test_a_read_moves_its_label_to_the_front(start, model):
    released = hold(model)
    client = start(c.chain(model.url, label_concurrency=1))
    tag = client.tag("a.txt")
    tag.put_many({str(i): b"text %d" % i for i in range(200)})
    with ThreadPoolExecutor() as threads:
        reading = threads.submit(tag.label, "150")
        until(lambda: client.status()["clients"] == 2 and model.requests)
        client.status()
        released.set()
        assert reading.result() == label_of("text 150")
    assert [request.prompt.endswith(" 150") for request in model.requests].index(True) < 100


def test_an_inline_put_returns_with_its_label_and_holds_up_no_one(start, model):
    released = hold(model)
    client = start(c.chain(model.url, label_mode="inline"))
    with ThreadPoolExecutor() as threads:
        putting = threads.submit(client.tag("a.txt").put, "doc", b"text")
        until(lambda: model.requests)
        client.tag("other").put("doc", b"free")
        assert not putting.done()
        released.set()
        putting.result()
    assert clio.connect("512.0").tag("a.txt").label("doc") == label_of("text")


@pytest.mark.parametrize("padding", [0, 40_000, 70_000])  # many to a request, one, and several requests each
def test_an_inline_put_many_has_its_labels_made_side_by_side(start, model, padding):
    released = hold(model)
    one_call = c.rule(context_length=100_000)
    tag = start(c.chain(model.url, one_call, label_mode="inline", label_concurrency=4)).tag("a.txt")
    texts = {f"doc{number}": f"text {number}" + "." * padding for number in range(9)}
    with ThreadPoolExecutor() as threads:
        blobs = {name: text.encode() for name, text in texts.items()} | {"last_label": b"a user's"}
        putting = threads.submit(tag.put_many, blobs)
        until(lambda: len(model.requests) == 4)
        assert not putting.done()
        released.set()
        putting.result()
    below = clio.connect("512.0").tag("a.txt")
    assert [below.label(name) for name in texts] == list(map(label_of, texts.values()))


@pytest.mark.parametrize(("module", "prefix"), [("relay", ""), ("renamer", "my ")])
def test_an_inline_put_many_waits_through_a_python_pool(start, model, module, prefix):
    pools = c.core(), c.summarizer(model.url, label_mode="inline"), c.plugin(module, below="401.0")
    start(c.compose(*pools)).tag("a.txt").put_many({"one": b"ice", "two\udcff": b"snow"})
    below = clio.connect("512.0").tag("a.txt")
    labels = [below.label(prefix + name) for name in ("one", "two\udcff")]
    assert labels == [label_of("ice"), label_of("snow")]


def test_an_inline_put_outwaits_one_timeout_and_its_label_follows(start, model):
    released = hold(model)
    client = start(c.chain(model.url, label_mode="inline", label_timeout_s=1, label_concurrency=1))
    tag = client.tag("a.txt")
    tag.put_many({"asked": b"text", "same": b"text", "in line": b"other"})
    assert client.status()["endpoint"]["faults"] < ATTEMPTS
    assert client.status()["labels"]["pending"] == 3
    released.set()
    assert client.wait_for_labels()
    assert (tag.label("same"), tag.label("in line")) == (label_of("text"), label_of("other"))


@pytest.mark.parametrize("mode", ["background", "inline"])
def test_a_dead_endpoint_spoils_no_put_and_the_work_resumes_unaided(start, model, mode):
    model.stop()
    client = start(c.chain(model.url, label_mode=mode))
    tag = client.tag("a.txt")
    tag.put("doc", b"glacier")
    assert (tag.get("doc"), tag.label("doc")) == (b"glacier", None)
    assert [hit.blob for hit in client.search("glacier")] == ["doc"]
    assert model.url in tag.label_info("doc").reason
    assert sum(model.url in warning for warning in until(lambda: client.status()["warnings"][1:])) == 1
    model.start()
    assert client.wait_for_labels()
    assert tag.label("doc") == label_of("glacier")


def test_the_token_is_read_for_each_request_and_shows_nowhere(start, model, home, tmp_path, capfd):
    (key := tmp_path / "key").write_text(" first-secret\n")
    client = start(c.chain(model.url, tier=c.FILE, label_api="openai", label_api_key_file=str(key)))
    tag = client.tag("a.txt")
    tag.put("one", b"1")
    assert tag.label("one")
    key.write_text("second-secret")
    model.script = lambda request: Raw(
        400, {"error": {"message": f"bad: {request.headers['authorization']}"}}
    )
    tag.put("two", b"2")
    assert tag.label("two") is None
    sent = [request.headers["authorization"] for request in model.requests]
    assert (sent[0], sent[-1]) == ("Bearer first-secret", "Bearer second-secret")
    shown = f"{client.status()} {tag.label_info('two')}"
    client.runtime.stop()
    assert "-secret" not in shown + capfd.readouterr().err
    assert not any(b"-secret" in path.read_bytes() for path in home.rglob("*") if path.is_file())
