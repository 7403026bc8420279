import os
import pty
import signal
import threading
from contextlib import suppress

import pytest

import clio_summarizer as clio
from tests.cli.conftest import save, write
from tests.cli.test_walk import KEY
from tests.composes import FILE, RAM, chain, compose, core, rule
from tests.stub_server import Raw
from tests.waiting import until


def stored(client, folder):
    return sorted(os.path.relpath(tag, folder) for tag in client.tags())


def test_a_folder_is_labeled_found_and_kept_in_step(cli, client, model, folder):
    model.script = lambda request: "about glaciers" if "ice" in request.prompt else "about food"
    write(folder, {"a.txt": "sea ice", "sub/b.txt": "bread", "gone": "soup", "empty": "", "id_rsa": KEY})
    first = cli("add", folder, folder / "sub")
    assert f"{folder}/a.txt  about glaciers\n" in first.out
    assert f"{folder}/empty  (skipped: " in first.out
    assert "id_rsa: skipped, as it holds a private key" in first.err
    assert stored(client, folder) == ["a.txt", "empty", "gone", "sub/b.txt"]

    (hit,) = cli.json("search", "glacier")
    assert (hit["tag"], hit["blob"], hit["label"]) == (f"{folder}/a.txt", "data", "about glaciers")
    assert hit["score"] > 0

    write(folder, {"sub/b.txt": "an ice cap"})
    (folder / "gone").unlink()
    second = cli("add", folder)
    assert second.out.splitlines() == [
        f"{folder}/gone  (dropped: the file is gone)",
        f"{folder}/sub/b.txt  about glaciers",
    ]
    assert "1 stored" in second.err and "2 unchanged" in second.err
    assert len(model.requests) == 4


def test_what_cannot_be_read_stops_nothing_and_drops_nothing(cli, client, folder, tmp_path):
    write(folder, {"closed/a": "x", "b": "old", "mount/c": "x"})
    cli("add", folder)
    write(folder, {"b": "changed", "z": "x", "rules/.gitignore": "secret", "rules/secret": "x"})
    for name in ("closed", "b", "rules/.gitignore"):
        (folder / name).chmod(0)
    err = cli("add", folder, status=1, as_user=True).err
    (folder / "closed").chmod(0o700)
    assert err.count("Permission denied") == 3

    (folder / "mount").rename(tmp_path / "unmounted")
    os.mkfifo(tmp_path / "pipe")
    err = cli("add", folder / "mount", tmp_path / "pipe", client.session.home, status=1).err
    assert "No such file" in err and "not a regular file" in err and "own home" in err
    assert stored(client, folder) == ["b", "closed/a", "mount/c", "z"]
    assert client.tag(f"{folder}/b").get("data") == b"old"


def test_a_file_that_does_not_fit_does_not_stop_the_rest(cli, start, folder):
    client = start(compose(core(RAM | {"capacity_limit": "1MB"})))
    write(folder, {"big": "x" * 3_000_000, "small": "x"})
    assert "1 stored, 1 not stored" in cli("add", folder, status=1).err
    assert stored(client, folder) == ["small"]


def test_ctrl_c_says_that_labeling_goes_on_and_the_same_command_resumes(cli, client, model, folder):
    release = threading.Event()
    model.script = lambda request: "slow" if "second" in request.prompt and release.wait() else "quick"
    write(folder, {"a": "first", "b": "second"})
    process = cli.spawn("add", folder)
    assert process.stdout.readline().endswith(b"/a  quick\n")
    process.send_signal(signal.SIGINT)
    out, err = process.communicate()
    assert out == b"" and b"goes on in the background; the same command resumes" in err
    assert process.returncode == 130

    write(folder, {"c": "third"})
    process = cli.spawn("add", folder)
    assert process.stdout.readline().endswith(b"/c  quick\n")
    release.set()
    assert process.communicate()[0].endswith(b"/b  slow\n")
    assert (process.returncode, len(model.requests)) == (0, 3)


def test_a_pause_is_explained_and_not_waited_out(cli, client, model, folder):
    model.script = lambda request: Raw(404, {"error": "model 'tiny' not found"})
    write(folder, {"a": "text"})
    assert cli("add", "--no-wait", folder).out == ""
    err = cli("add", "--patience", 0, folder, status=1).err
    assert err.count("ollama pull tiny") == 1 and "1 label still pending" in err
    assert "ollama pull tiny" in cli("status").out


def test_a_failed_label_shows_in_the_exit_status_and_can_be_retried(cli, client, model, folder):
    model.script = lambda request: Raw(400, {"error": "content_filter"})
    write(folder, {"a": "text"})
    assert "(failed: " in cli("add", folder, status=1).out
    assert [row["tag"] for row in cli.json("ls", "--state", "failed")] == [f"{folder}/a"]
    assert "1 blob: " in cli("status").out
    cli("retry", status=1)
    model.script = lambda request: "fine"
    assert cli("retry").out == "Queued 1 blob\n"
    assert client.tag(f"{folder}/a").label("data") == "fine"


def test_watch_follows_changes(cli, client, model, folder):
    model.script = lambda request: request.prompt.split()[-1]
    write(folder, {"a": "one"})
    process = cli.spawn("add", "--watch", folder)
    assert process.stdout.readline().endswith(b"/a  one\n")
    (folder / "a").rename(folder / "b")
    assert b"/a  (dropped" in process.stdout.readline()
    assert process.stdout.readline().endswith(b"/b  one\n")
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130


def test_a_terminal_gets_a_bar_and_no_control_codes_of_the_model(cli, client, model, folder, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    release = threading.Event()
    model.script = lambda request: release.wait() and "[red]x\x1b]0;title\x07"
    write(folder, {"a": "text"})
    ours, theirs = pty.openpty()
    process = cli.spawn("add", folder, stdout=theirs, stderr=theirs)
    os.close(theirs)
    shown = b""
    with open(ours, "rb", buffering=0) as terminal, suppress(OSError):
        while piece := terminal.read(4096):
            shown += piece
            if b"Labeling" in shown:
                release.set()
    assert process.wait() == 0
    assert b"left" in shown and rb"[red]x\x1b]0;title\x07" in shown


def test_a_server_chosen_by_flags_stays_chosen(cli, home, model, folder, monkeypatch):
    monkeypatch.setenv("TOKEN", "sesame")
    write(folder, {"a": "one"})
    cli("add", folder, "--endpoint", f"{model.url}/v1", "--model", "big", "--api-key-env", "TOKEN")
    cli("stop")
    write(folder, {"b": "two"})
    cli("add", folder)
    sent = [(request.path, request.model, request.headers["Authorization"]) for request in model.requests]
    assert sent == [("/v1/chat/completions", "big", "Bearer sesame")] * 2
    assert "sesame" not in (home / "compose.yaml").read_text()

    cli("add", folder, "--api", "local")
    assert not (home / "compose.yaml").exists()
    assert cli.json("status")["endpoint"]["api"] == "local"
    assert len(cli.json("ls")) == 2


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--endpoint", "http://127.0.0.1:1"], "needs --model"),
        (["--api", "openai", "--model", "m"], "takes --endpoint"),
        (["--model", "m", "--config", "x.yaml"], "--config chooses"),
    ],
)
def test_flags_that_do_not_fit_together_start_nothing(cli, home, folder, flags, complaint):
    assert complaint in cli("add", folder, *flags, status=2).err
    assert not home.exists()


def test_flags_never_replace_the_users_own_compose_file(cli, home, model, folder):
    before = save(home / "compose.yaml", chain()).read_text()
    assert "edit it" in cli("add", folder, "--endpoint", model.url, "--model", "m", status=2).err
    assert (home / "compose.yaml").read_text() == before


def test_an_embedded_model_is_prepared_in_the_foreground(cli, home, folder, tmp_path):
    (tmp_path / "weights").mkdir()
    rules = rule(tag_re=".*", model=str(tmp_path / "weights"))
    save(home / "compose.yaml", chain("unused", rules, tier=FILE, label_api="local"))
    write(folder, {"a": "text"})
    err = cli("add", folder, "--no-wait").err
    assert "weights ready" in err and "cannot use the model" in err
    with clio.connect() as client:
        assert until(lambda: client.status()["endpoint"]["pauses"])
        assert stored(client, folder) == ["a"]


def test_a_stored_file_that_is_now_ignored_is_pointed_out(cli, client, folder):
    write(folder, dict.fromkeys(["secret", "out/a", "out/deep/b", "plain"], "x"))
    cli("add", folder)
    write(folder, {".gitignore": "secret\nout/\nnever", "never": "x"})
    err = cli("add", folder).err
    assert err.count("still stored") == 2
    assert f"`clio-summarizer rm {folder}/secret` removes 1 file" in err
    assert f"`clio-summarizer rm -r {folder}/out` removes 2 files" in err
    cli("rm", "-r", folder / "out")
    assert "still stored" not in cli("add", folder, folder / "secret").err


def test_a_choice_is_saved_only_with_good_paths_and_names_its_url(cli, home, model, folder):
    flags = "--endpoint", model.url.replace("://", "://me:sesame@"), "--model", "m"
    assert "nope: no such file" in cli("add", folder, folder / "nope", *flags, status=1).err
    assert not home.exists()
    err = cli("add", folder, *flags).err
    assert f"sending what it stores to {model.url};" in err and "sesame" not in err
