import json
import os
import random
import signal
import subprocess
import sys
import threading

import psutil
import pytest
from click.testing import CliRunner

import clio_summarizer as clio
from clio_summarizer.cli.main import commands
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


def test_several_paths_are_listed_shown_and_removed(cli, client, folder, monkeypatch):
    write(folder, dict.fromkeys(["a", "b", "c", "d", "e", "f", "g/1", "g.txt", "h/1"], "text"))
    monkeypatch.chdir(folder)
    cli("add", ".")
    for line in ("ls g/1 a g", "show a g/1"):
        assert [row["tag"] for row in cli.json(*line.split())] == [f"{folder}/a", f"{folder}/g/1"]
    done = cli("ls", "a", "typo", status=1)
    assert done.out.split()[2] == "a" and "nothing is stored under 'typo'" in done.err

    for line, gone in {"a": "a", "b c": "b c", "d e ./d f": "d e f", "-r g h": "g/1 h/1"}.items():
        assert cli("rm", *line.split()).out == "".join(f"{name}  (removed)\n" for name in gone.split())
    assert client.tags() == [f"{folder}/g.txt"]


def test_rm_with_a_wrong_name_removes_nothing(cli, start):
    client = start(compose(core()))
    for name in ("/a", "/b", "t", "u"):
        client.tag(name).put("data", b"text")
    client.tag("t").put("u", b"text")
    assert cli("rm", "t", "u").out == "t : u  (removed)\n"
    for line in ("t u", "/a /typo", "/a /b /typo", "-r /a /typo"):
        assert line.split()[-1] in cli("rm", *line.split(), status=1).err
    assert [client.tag(name).blobs() for name in client.tags()] == [["data"]] * 4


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


def test_writing_without_waiting_asks_for_no_labeler_status(client, folder, monkeypatch):
    def status(self):
        asked.append(self.pool_id)
        return real(self)

    asked, real = [], clio.Client.status
    monkeypatch.setattr(clio.Client, "status", status)
    write(folder, {"a": "text"})
    for line in ("put t b", f"add --no-wait {folder}", "backfill --no-wait", "retry --no-wait", "rm t"):
        assert CliRunner().invoke(commands, line, input="text").exit_code == 0
    assert client.pool_id not in asked


def test_a_write_that_will_end_with_the_runtime_is_pointed_out(cli, folder, tmp_path):
    volatile = save(tmp_path / "volatile.yaml", compose(core()))
    assert "no file tier" in cli("put", "t", "b", "--config", volatile).err
    assert "no file tier" in cli("add", folder).err
    assert cli("put", "t", "b", "--config", save(tmp_path / "kept.yaml", chain(tier=FILE))).err == ""


def test_a_store_that_is_not_served_is_pointed_out(cli, home, tmp_path):
    other = save(tmp_path / "other.yaml", compose(core(FILE) | {"pool_id": "513.0"}))
    assert cli("put", "t", "b", "--config", other, stdin=b"text").err == ""
    cli("stop")
    save(home / "compose.yaml", compose(core() | {"pool_id": "512.0"}))
    for _ in ("starts it", "finds it running"):
        done = cli("ls")
        assert done.out == "" and "store of pool 513.0" in done.err and "--config" in done.err
    done = cli("get", "t", "b", "--config", other)
    assert (done.out, done.err) == ("text", "")
    cli("stop")

    process = cli.spawn("serve", save(tmp_path / "volatile.yaml", compose(core() | {"pool_id": "513.0"})))
    assert process.stdout.readline().startswith(b"Serving")
    cli("stop")
    assert b"does not serve the store of pool 513.0" in process.communicate()[1]


def test_a_tag_named_like_a_file_is_told_apart_and_outlives_its_folder(cli, client, folder, monkeypatch):
    write(folder, {"d/a": "one", "d/b": "two"})
    monkeypatch.chdir(folder)
    cli("add", "d")
    cli("put", "d/b", "data", stdin=b"new")
    assert [line.split()[2] for line in cli("ls", "d").out.splitlines()] == ["d/a", f"{folder}/d/b", "d/b"]
    done = cli("rm", "-r", "d")
    assert done.out == f"d/a  (removed)\n{folder}/d/b  (removed)\n" and "Kept 1 tag" in done.err
    assert client.tags() == ["d/b"]
    assert cli("rm", "-r", "d").out == "d/b  (removed)\n"


def test_a_folder_given_for_a_tag_gets_a_hint(cli, client, folder):
    client.tag(f"{folder}/a").put("data", b"text")
    for command in ("rm", "show"):
        err = cli(command, folder, status=1).err
        assert f"clio-summarizer ls {folder}`" in err and f"clio-summarizer rm -r {folder}`" in err


def test_a_folder_names_the_concepts_below_it(cli, start, model, folder, monkeypatch):
    rules = [{"tag_re": ".*", "model": "tiny", "summarize": "on_request"}]
    client = start(chain(model.url, concept_matches=rules))
    for name in ("big/a", "big/b", "bigger"):
        client.concept(f"{folder}/{name}").add_fact("a fact")
    monkeypatch.chdir(folder)
    assert [info["name"] for info in cli.json("concept", "big")] == [f"{folder}/big/a", f"{folder}/big/b"]
    assert "no concept is named" in cli("concept", "small", status=1).err

    client.concept(f"{folder}/big").add_fact("a fact")
    done = cli("concept", "big")
    assert "Synthesis of 1 fact" in done.out
    assert done.err.endswith("leaves out 2 concepts below it, each summarized on its own: big/a, big/b\n")
    assert "leaves out" not in cli("concept", "big/a").err


@pytest.mark.parametrize("line", ["ls", "search x", "show t", "get t", "status", "concept", "rm t", "retry"])
def test_a_mistyped_home_is_not_created(cli, tmp_path, line):
    assert "does not exist" in cli(*line.split(), "--home", tmp_path / "typo", status=1).err
    assert not (tmp_path / "typo").exists()


def test_a_home_that_comes_with_a_configuration_is_created(cli, home, tmp_path):
    assert cli.json("ls", "--home", home, "--config", save(tmp_path / "c.yaml", compose(core()))) == []
