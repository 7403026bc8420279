import json
import os
import random
import signal
import subprocess
import sys
import threading

import psutil

import clio_summarizer as clio
from clio_summarizer.cli.options import open_client
from clio_summarizer.client import launch
from tests.cli.conftest import save, write
from tests.composes import FILE, chain, compose, core, rule
from tests.waiting import until


def test_put_get_and_rm(cli, client, tmp_path):
    data = random.Random(0).randbytes(2_500_000)
    (tmp_path / "file").write_bytes(data)
    cli("put", "t", "big", tmp_path / "file")
    cli("put", "t", "big", "--offset", 2, "--score", 0.25, stdin=b"!!")
    assert cli("get", "t", "big").stdout == data[:2] + b"!!" + data[4:]
    assert cli("get", "t", "big", "--offset", 5, "--size", 1_500_000).stdout == data[5:1_500_005]
    assert client.tag("t").score("big") == 0.25

    cli("rm", "t", "big")
    assert "no such blob" in cli("get", "t", "big", status=1).err
    cli("rm", "t")
    assert "neither a tag nor a stored file" in cli("show", "t", status=1).err
    assert client.tags() == []


def test_a_put_streams_and_is_undone_by_ctrl_c(cli, start):
    client = start(compose(core()))
    client.tag("t").put("b", b"old")
    process = cli.spawn("put", "t", "b")
    for _ in range(128):
        process.stdin.write(bytes(1 << 20))
    memory = psutil.Process(process.pid).memory_info()
    assert memory.rss - memory.shared < 64 << 20
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    assert client.tag("t").get("b") == b"old"


def test_a_closed_pipe_ends_quietly(cli, start):
    start(compose(core())).tag("t").put("b", bytes(8 << 20))
    process = cli.spawn("get", "t", "b")
    process.stdout.read(1)
    process.stdout.close()
    assert (process.wait(), process.stderr.read()) == (141, b"")


def test_paths_are_relative_to_the_current_folder(cli, client, model, folder, monkeypatch):
    model.script = lambda request: "a label"
    write(folder, {"sub/a": "one", "sub/b": "two", "subway": "three"})
    monkeypatch.chdir(folder)
    cli("add", ".")
    assert cli("ls", "sub").out == "       3 B  sub/a  a label\n       3 B  sub/b  a label\n"
    assert [row["blob"] for row in cli.json("ls", "-a", "--tag-re", ".*y")] == ["data", "data_label"]
    assert cli("get", "sub/a").out == "one"
    cli("rm", "-r", "", status=1)
    cli("rm", "-r", "sub/")
    assert client.tags() == [f"{folder}/subway"]
    assert (folder / "sub/a").exists()


def test_names_and_labels_cannot_control_the_terminal(cli, client, model):
    label, name = "walrus \x1b[2J[bold]\u202e", os.fsdecode(b"\x1b[1mcaf\xe9\n")
    model.script = lambda request: label
    client.tag(name).put("b", b"walrus \x9b\x07 tusks".decode("latin-1").encode())
    client.wait_for_labels()
    for command in (["ls"], ["show", name], ["search", "walrus"]):
        shown = cli(*command).out
        assert r"walrus \x1b[2J[bold]\u202e" in shown and r"\x1b[1mcaf\udce9\n" in shown
        assert shown.replace("\n", "").isprintable()
        (item,) = cli.json(*command)
        assert (item["tag"], item["blob"], item["label"]) == (name, "b", label)
    assert cli.json("search", 'AND "(*') == []


def test_listings_do_not_wait_for_a_label(cli, client, model):
    release = threading.Event()
    model.script = lambda request: release.wait() and "late"
    client.tag("t").put("b", b"text")
    assert [(row["label"], row["state"]) for row in cli.json("ls")] == [(None, "pending")]
    assert cli.json("show", "t", "b")[0]["label_info"]["state"] == "pending"

    process = cli.spawn("status", "--watch", "--json")
    assert json.loads(process.stdout.readline())["labels"]["pending"] == 1
    release.set()
    assert until(lambda: json.loads(process.stdout.readline())["labels_per_minute"]) > 0


def test_a_runtime_starts_on_demand_and_makes_way_for_another_configuration(cli, model, tmp_path):
    plain = save(tmp_path / "plain.yaml", chain(tier=FILE))
    labeling = save(tmp_path / "labeling.yaml", chain(model.url, rule(), tier=FILE))
    cli("put", "a.txt", "b", "--config", plain, stdin=b"text")
    with clio.connect() as client:
        assert cli.json("status", "--config", plain)["pid"] == client.status()["pid"]
        assert "another configuration" in cli("ls", "--config", labeling, status=1).err
        assert "no pool 9.0" in cli("ls", "--pool", "9.0", status=1).err

    work = cli.json("backfill", "--dry-run", "--config", labeling)
    assert (work["blobs"], work["calls"], model.requests) == (1, 1, [])
    done = cli("backfill")
    assert done.out == "Queued 1 blob\n" and "1 done" in done.err
    assert cli("get", "a.txt", "b_label").out.startswith("summary")


def test_a_runtime_that_ends_just_as_it_is_found_is_started_again(home, monkeypatch):
    def start_and_lose_it(*arguments):
        monkeypatch.setattr(launch, "start_on_demand", real)
        runtime = real(*arguments)
        clio.stop(home)
        return runtime

    real = launch.start_on_demand
    monkeypatch.setattr(launch, "start_on_demand", start_and_lose_it)
    with open_client(home, compose(core())) as client:
        assert client.status()["on_demand"]


def test_search_loads_nothing_heavy(client):
    command = [sys.executable, "-X", "importtime", "-m", "clio_summarizer", "search", "word"]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "click" in loaded
    assert not loaded & {"rich", "yaml", "asyncio", "pycurl", "numpy", "tantivy", "pathspec"}


def test_help_lists_every_command(cli):
    listed = {line.split()[0] for line in cli("--help").out.partition("Commands:\n")[2].splitlines()}
    assert {"add", "search", "concept", "follow", "mcp"} < listed
