"""Concepts on a real runtime, with the stub server."""

import asyncio
import json
import os
import pickle
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress

import pytest
from click.testing import CliRunner

import clio_summarizer as clio
from clio_summarizer.cli.concepts import concept as command
from clio_summarizer.protocol.concepts import cited_ids
from clio_summarizer.protocol.methods import Method
from tests.composes import FILE, INSTRUCTION, chain, compose, core, rule, summarizer
from tests.concepts.harness import ICE, shape
from tests.concepts.model import cite, listed_ids
from tests.waiting import kill, until

FOLDERS = {"tag_re": r"^(/.*)/[^/]+$", "concept": r"\1", "model": "tiny", "batch_size": 2}


@pytest.fixture(autouse=True)
def citing(model):
    model.script = lambda request: cite(request.prompt)


def facts_only(model, **keys):
    """No label rule at all."""
    return chain(label_endpoint=model.url, concept_matches=[{"tag_re": "ice", "model": "tiny"}], **keys)


def fill(client, count=3):
    for number in range(count):
        client.tag(f"/notes/{number}.txt").put("data", f"It holds secret{number}x.".encode())
    assert client.wait_for_labels()


def serve_once(document, home, statement):
    """Run a statement inside an on-demand runtime, which ends once idle. Returns what it printed."""
    script = f"""
import pathlib, sys
import clio_summarizer as clio
from clio_summarizer.runtime import service

def ready():
    with clio.connect() as client:
        {statement}

service.IDLE_S = 0.3
service.serve({document!r}, pathlib.Path({str(home)!r}), ready, on_demand=True)
"""
    return subprocess.run(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def run(*arguments):
    return CliRunner().invoke(command, arguments)


def test_45_facts_and_15_more(start, model):
    client = start(facts_only(model))
    concept = client.concept(ICE)
    ids = [concept.add_fact(f"Floe {number} is thin.", attribution="a survey") for number in range(45)]
    assert client.wait_for_labels()
    before = concept.slices()
    assert shape(before) == [(1, 20, True), (2, 20, True), (3, 5, False)]
    assert [each for piece in before for each in piece.covered_fact_ids] == ids
    assert any(
        f"\n1. [<fact:{ids[0]}>] Floe 0 is thin. (a survey)\n" in each.prompt for each in model.requests
    )
    assert {each.body["options"]["num_predict"] for each in model.requests} == {600}

    calls = len(model.requests)
    concept.add_facts(f"Floe {number} is thick." for number in range(15))
    assert concept.wait()
    after = concept.slices()
    assert (shape(after), after[:2]) == ([(1, 20, True), (2, 20, True), (3, 20, True)], before[:2])
    assert len(model.requests) - calls == 2
    assert client.concepts() == [clio.ConceptInfo(ICE, "current", "", True, 60, 0, 3, 60)]
    assert client.tag(f"concept:{ICE}").get("synthesis.md").decode() == concept.synthesis()
    assert {hit.blob for hit in client.search("overview")} == {
        "synthesis.md",
        *(f"slice-{n}.md" for n in "123"),
    }

    with pytest.raises(clio.ConfigError, match="no rule"):
        client.concept("sun").add_fact("It shines.")
    with pytest.raises(clio.InvalidArgument, match="malformed"):
        client.session.ask(Method.CONCEPT, operation="slices", nmae=ICE)
    assert (client.concept("sun").slices(), client.concept("sun").summarize()) == ([], None)


def test_labels_are_facts_and_summaries_are_never_labeled(start, model, home):
    rules = [FOLDERS, {"model": "tiny"}]
    client = start(chain(model.url, rule(tag_re=".*"), tier=FILE, concept_matches=rules))
    fill(client)
    concept = client.concept("/notes")
    assert sorted(fact.tag for fact in concept.facts()) == [f"/notes/{number}.txt" for number in range(3)]
    assert "secret1x" in concept.synthesis()

    client.rename_tag("concept:/notes", "moved")
    assert client.backfill() == clio.Backfill(0, 0, 0)
    assert client.wait_for_labels()
    assert sum(each.prompt.startswith(INSTRUCTION) for each in model.requests) == 3
    assert [info.name for info in client.concepts()] == ["/notes"]

    client.delete_tag("/notes/1.txt")
    client.tag("/notes/2.txt").put("data", b"It holds secret9x.")
    assert "secret1x" not in str(concept.report())
    assert client.wait_for_labels()
    assert sorted(word for word in concept.synthesis().split() if "secret" in word) == [
        "secret0x",
        "secret9x",
    ]
    assert client.search("secret1x secret2x") == []
    client.runtime.stop()
    assert not any(b"secret1x" in path.read_bytes() for path in home.glob("pools/*/labels/*"))


def read_synthesis(client):
    with suppress(clio.BlobNotFound):
        return client.tag("concept:/notes").get("synthesis.md")


def read_slices(client):
    tag = pickle.loads(pickle.dumps(client.tag("concept:/notes")))
    return [tag.get(name) for name in tag.blobs()]


def read_awaited(client):
    async def read():
        async with await clio.AsyncClient.connect() as other:
            return await (await other.tag("concept:/notes")).get("synthesis.md")

    with suppress(clio.BlobNotFound):
        return asyncio.run(read())


READS = [
    read_synthesis,
    read_slices,
    read_awaited,
    lambda client: client.search("secret1x") and "secret1x",
    lambda client: client.search_sources("secret1x", tag_re="concept:.*"),
]


@pytest.mark.parametrize(
    "change",
    [
        lambda client: client.tag("/notes/1.txt").put("data", b"Nothing."),
        lambda client: client.tag("/notes/1.txt").delete("data"),
        lambda client: client.delete_tag("/notes/1.txt"),
    ],
    ids=["put", "delete", "delete_tag"],
)
def test_no_read_after_a_change_finds_a_summary_of_what_it_replaced(start, model, change):
    client = start(chain(model.url, concept_matches=[FOLDERS | {"summarize": "on_request"}]))
    labeler = client.status()["labeler"]["pid"]
    for read in READS:
        fill(client)
        client.concept("/notes").summarize()
        assert "secret1x" in str(read(client))
        os.kill(labeler, signal.SIGSTOP)  # so the change cannot have been acted on, and does not wait for it
        change(client)
        threading.Timer(0.1, os.kill, (labeler, signal.SIGCONT)).start()
        assert "secret1x" not in str(read(client))


def test_with_no_labeler_to_withdraw_them_summaries_are_withheld(start, model, home):
    client = start(chain(model.url, tier=FILE, concept_matches=[FOLDERS]))
    fill(client)
    with closing(sqlite3.connect(home / "pools/401.0/labels/concepts.db")) as db:
        db.execute("PRAGMA user_version = 2")  # so that no labeler can start
    kill(client.status()["labeler"]["pid"])
    client.delete_tag("/notes/1.txt")
    assert {hit.tag for hit in client.search("secret0x secret1x")} == {"/notes/0.txt"}
    with pytest.raises(clio.ClioError, match="the labeler is not running"):
        client.tag("concept:/notes").get("synthesis.md")


def test_a_concepts_tag_goes_with_it_unless_it_holds_a_users_blob(start, model):
    client = start(facts_only(model))
    for name in (ICE, "pack ice"):
        client.concept(name).add_fact("Thin.")
        assert client.concept(name).summarize()
    client.tag("concept:pack ice").put("mine", b"a user's")
    assert (client.concept(ICE).clear(), client.concept("pack ice").clear()) == (1, 1)
    assert (client.tags(), client.tag("concept:pack ice").blobs()) == (["concept:pack ice"], ["mine"])

    client.concept(ICE).add_fact("Thick.", attribution="\udcff \ud800")
    assert client.concept(ICE).summarize() == client.tag(f"concept:{ICE}").get("synthesis.md").decode()


@pytest.mark.parametrize("victim", ["runtime", "labeler"])
def test_a_kill_in_mid_pass_loses_no_fact_and_no_slice(start, model, victim):
    document = facts_only(model, tier=FILE, label_concurrency=1)
    reached, released = threading.Event(), threading.Event()

    def script(request):
        if "Floe 20." in request.prompt:
            reached.set()
            released.wait()
        return cite(request.prompt)

    model.script = script
    client = start(document)
    ids = client.concept(ICE).add_facts(f"Floe {number}." for number in range(44))
    reached.wait()
    client.sync()
    ids.append(client.concept(ICE).add_fact("Acknowledged just before the kill."))
    (first,) = client.concept(ICE).slices()
    status = client.status()
    kill(status["pid"] if victim == "runtime" else status["labeler"]["pid"])
    released.set()
    client = start(document) if victim == "runtime" else client
    assert client.wait_for_labels()
    slices = client.concept(ICE).slices()
    assert (slices[0], [each for piece in slices for each in piece.covered_fact_ids]) == (first, ids)
    assert sum(ids[0] in listed_ids(each.prompt) for each in model.requests) == 1
    assert client.concept(ICE).info().state == "current"


def test_asking_now_reports_a_slow_or_absent_model_and_keeps_the_request(start, model):
    released = threading.Event()
    model.script = lambda request: released.wait() and cite(request.prompt)
    client = start(facts_only(model))
    concept = client.concept(ICE)
    fact_id = concept.add_fact("Thin.")
    with pytest.raises(TimeoutError):
        concept.summarize(timeout=0.05)
    assert (client.wait_for_labels(0), client.status()["concepts"]["pending"]) == (False, 1)
    model.stop()
    released.set()
    with pytest.raises(clio.ClioError, match="could not be summarized"):
        concept.summarize()
    model.start()
    assert cited_ids(until(concept.synthesis)) == [fact_id]

    async def delete():
        async with await clio.AsyncClient.connect() as other:
            return await other.concept(ICE).delete_fact(fact_id), await other.concepts()

    assert asyncio.run(delete()) == (True, [])


def test_concept_work_keeps_an_on_demand_runtime_up(model, home):
    def slow(request):
        time.sleep(0.8)  # the runtime looks twice a second whether it may end
        return cite(request.prompt)

    model.script = slow
    serve_once(facts_only(model, tier=FILE), home, f"client.concept({ICE!r}).add_fact('Thin.')")
    with closing(sqlite3.connect(home / "pools/401.0/labels/concepts.db")) as db:
        assert db.execute("SELECT count(*) FROM slices").fetchone() == (1,)


def test_the_command_and_the_mcp_tools_resolve_citations_to_files(start, model, monkeypatch):
    from mcp.server.mcpserver import MCPServer
    from mcp.server.mcpserver.exceptions import ToolError

    from clio_summarizer.cli.mcp_concepts import register

    fill(start(chain(model.url, concept_matches=[FOLDERS | {"summarize": "on_request"}])))
    assert run().stdout == "/notes  3 facts, 0 slices, behind\n"
    assert json.loads(run("/notes", "--no-summarize", "--json").stdout)["synthesis"] is None
    monkeypatch.chdir("/")
    shown = run("notes/").stdout
    for part in ("Slice 1: 2 facts, complete", "Slice 2: 1 fact, open", "Synthesis of 3 facts", "claim [3]"):
        assert part in shown
    assert sorted(line.split()[1] for line in shown.splitlines()[-3:]) == [f"notes/{n}.txt" for n in range(3)]
    added = run("/notes", "--add", "Red \x1b[31m.", "--attribution", "me").stdout.strip()
    assert f"{added}  Red \\x1b[31m.  (me)" in run("/notes", "--facts").stdout
    assert run("/notes", "--delete", added).exit_code == 0
    assert "has no fact" in str(run("/notes", "--delete", added).exception)
    assert "no concept is named" in str(run("/other").exception)
    assert [info["facts"] for info in json.loads(run("--json").stdout)] == [3]

    register(server := MCPServer("test"), clio.connect)

    def call(tool, **arguments):
        return asyncio.run(server.call_tool(tool, arguments)).structured_content

    assert [each["name"] for each in call("list_concepts")["concepts"]] == ["/notes"]
    whole = call("read_concept", name="/notes")
    assert {source["id"] for source in whole["sources"]} == set(cited_ids(whole["synthesis"]))
    assert {source["tag"] for source in whole["sources"]} == {f"/notes/{n}.txt" for n in range(3)}
    page = call("read_concept_slices", name="/notes", limit=1)
    assert (len(page["slices"]), len(page["sources"]), page["next_offset"]) == (1, 2, 1)
    with pytest.raises(ToolError, match="no concept is named"):
        call("read_concept", name="/other")


def test_a_newer_database_stops_the_start(start, model, home):
    folder = home / "pools" / "401.0" / "labels"
    home.mkdir(0o700)
    for path in reversed([folder, *folder.parents[:2]]):
        path.mkdir(0o700)
    with closing(sqlite3.connect(folder / "concepts.db")) as db:
        db.execute("PRAGMA user_version = 2")
    with pytest.raises(clio.ConfigError, match="has format 2"):
        start(facts_only(model, tier=FILE))


def test_a_summarizer_with_no_rules_keeps_no_concepts_and_loads_nothing_for_them(home):
    heavy = "sorted({'asyncio', 'sqlite3', 'regex'} & set(sys.modules))"
    statement = f"print({heavy}, client.concepts(), 'labeler' in client.status())"
    assert serve_once(compose(core(), summarizer()), home, statement) == "[] [] False\n"
