"""Clients and runtimes that die, fork, race and misbehave."""

import asyncio
import multiprocessing
import os
import signal
import stat
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from example_pools import Oracle

import clio_summarizer as clio
from clio_summarizer.client.launch import start_on_demand
from clio_summarizer.ipc import handshake
from tests import composes as c
from tests.waiting import has_ended, kill, until

VOLATILE = c.compose(c.core())
PERSISTENT = c.compose(c.core(c.FILE))
ORACLE = c.compose(c.core(), c.plugin("oracle"))


def python(code, **keys):
    command = [sys.executable, "-c", f"import clio_summarizer as clio\n{code}"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **keys)


def segments(pid):
    return Path(f"/proc/{pid}/maps").read_text().count("/dev/shm/clio-summarizer")


def churn(tag, name, rounds=300):
    for i in range(rounds):
        tag.put(name, data := f"{name} {i} ".encode() * (i * 37 % 9000))
        assert tag.get(name) == data
    return name


def test_connect_starts_nothing(home):
    with pytest.raises(clio.RuntimeUnavailable, match="no runtime is running"):
        clio.connect()
    assert not home.exists()
    assert not clio.stop()


def test_importing_the_client_loads_no_heavy_library():
    child = python("clio.connect, clio.start\nimport sys; print(*sys.modules)")
    heavy = {"yaml", "pycurl", "ctranslate2", "numpy", "tantivy", "asyncio", "regex", "sqlite3"}
    loaded = set(child.communicate()[0].split())
    assert "clio_summarizer.client.client" in loaded
    assert not heavy & loaded


@pytest.mark.parametrize("end", [kill, lambda pid: clio.stop()], ids=["killed", "stopped"])
def test_a_client_notices_a_dead_runtime_and_outlives_it(start, end):
    client = start(PERSISTENT)
    tag = client.tag("a")
    tag.put("doc", b"kept")
    assert tag.get("doc") == b"kept"
    end(client.runtime.pid)
    for call in (lambda: tag.get("doc"), lambda: tag.size("doc"), lambda: tag.put("doc", b"x"), client.tags):
        with pytest.raises(clio.RuntimeUnavailable):
            call()
    start(PERSISTENT)
    assert tag.get("doc") == b"kept"


def test_a_handle_is_not_misled_by_a_volatile_restart(start):
    old = (client := start(VOLATILE)).tag("old")
    old.put("doc", b"gone")
    kill(client.runtime.pid)
    start(VOLATILE).tag("new").put("doc", b"another tag's")
    assert "doc" not in old
    old.put("doc", b"again")
    assert client.tags() == ["new", "old"]


def test_a_waiting_call_ends_when_the_runtime_dies(start):
    client = start(ORACLE)
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(client.session.call, Oracle.WAIT)
        until(lambda: client.status()["waiting"])
        kill(client.runtime.pid)
        assert isinstance(waiting.exception(), clio.RuntimeUnavailable)


def test_ctrl_c_ends_a_wait_and_its_late_reply_goes_nowhere(start):
    client = start(ORACLE)
    child = python(f"""
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
client = clio.connect()
try:
    client.session.call({Oracle.WAIT})
except KeyboardInterrupt:
    client.session.call({Oracle.RELEASE})
    print({{client.session.call({Oracle.REVERSE}, b"abc").reply for _ in range(100)}})
""")
    until(lambda: client.status()["waiting"])
    child.send_signal(signal.SIGINT)
    assert child.communicate()[0] == "{b'cba'}\n"


def test_a_client_killed_in_a_put_leaves_nothing_behind(start):
    client = start(VOLATILE)
    client.tag("a").put("doc", b"old")
    before = client.capacity().used, segments(client.runtime.pid)
    child = python("""
import signal
def pieces():
    yield bytes(5_000_000)
    print("halfway", flush=True)
    signal.pause()
clio.connect().tag("a").put_stream("doc", pieces())
""")
    child.stdout.readline()
    assert client.capacity().used > 4_000_000
    child.kill()
    child.communicate()
    until(lambda: (client.capacity().used, segments(client.runtime.pid)) == before)
    assert client.tag("a").get("doc") == b"old"


def test_a_client_that_scribbles_on_its_segment_harms_only_itself(start):
    client = start(c.chain())
    child = python("""
import ctypes, random, struct
client = clio.connect()
[line] = [line for line in open("/proc/self/maps") if "/dev/shm/clio" in line]
start, end = (int(part, 16) for part in line.split()[0].split("-"))
rng = random.Random(1)
for round in range(300):
    junk = bytearray(rng.randbytes(end - start))
    for slot in range(8):  # valid sequence numbers, so that the runtime reads the junk
        struct.pack_into("<IxxxxH", junk, 128 * (1 + slot), round // 3 * 8 + slot + 1, rng.randrange(60))
    ctypes.memmove(start, bytes(junk), len(junk))
""")
    while child.poll() is None:
        churn(client.tag("a"), "doc", 50)
    assert child.communicate() and child.returncode == 0
    assert churn(client.tag("a"), "doc", 50) == "doc"


def test_threads_share_one_client(start):
    tag = start(VOLATILE).tag("a")
    names = [f"thread {i}" for i in range(8)]
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(churn, [tag] * 8, names)) == names


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_child_and_its_parent_both_go_on(start):
    with start(VOLATILE).runtime as runtime:
        tag = clio.connect().tag("a")
        busy = threading.Thread(target=churn, args=(tag, "thread"))
        busy.start()
        if not (child := os.fork()):
            try:
                runtime.stop()  # not this process's to stop
                os._exit(churn(tag, "child") != "child")
            finally:
                os._exit(1)
        churn(tag, "parent")
        busy.join()
        assert os.waitpid(child, 0)[1] == 0
        assert sorted(tag.blobs()) == ["child", "parent", "thread"]


def test_a_tag_can_be_sent_to_a_process_pool(start):
    tag = start(VOLATILE).tag("a")
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        assert pool.starmap(clio.Tag.put, [(tag, "x", b"1"), (tag, "y", b"2")]) == [None, None]
    assert sorted(tag.blobs()) == ["x", "y"]


def test_the_asyncio_client_keeps_the_loop_free(start):
    blocking = start(ORACLE)

    async def use():
        async with await clio.AsyncClient.connect() as client:
            tag = await client.tag("a")
            await asyncio.gather(*(tag.put(str(i), b"%d" % i, score=0.5) for i in range(50)))
            with pytest.raises(clio.BlobNotFound):
                await tag.get("absent")
            return await asyncio.gather(*(tag.get(str(i)) for i in range(50)))

    assert asyncio.run(use()) == [b"%d" % i for i in range(50)]
    assert blocking.tag("a").score("7") == 0.5


def test_a_closed_client_says_so_and_gives_its_memory_back(start):
    runtime = (client := start(VOLATILE)).runtime
    tag = client.tag("a")
    tag.put("doc", b"x")
    client.close()
    with pytest.raises(clio.ClioError, match="closed"):
        tag.get("doc")
    until(lambda: segments(runtime.pid) == 0)


def test_racing_starts_give_one_runtime(home):
    with ThreadPoolExecutor(4) as threads:
        runtimes = list(threads.map(clio.start, [PERSISTENT] * 4))
    assert len({runtime.pid for runtime in runtimes}) == 1
    with pytest.raises(clio.ConfigError, match="another configuration"):
        clio.start(VOLATILE)
    for runtime in runtimes:
        runtime.stop()
    assert has_ended(runtimes[0].pid)


def test_a_runtime_answers_from_the_moment_that_it_listens(home):
    def first_answer():
        with suppress(clio.RuntimeUnavailable), handshake.ask(home, describe=True) as answer:
            return answer.fields

    with ThreadPoolExecutor(1) as threads:
        starting = threads.submit(clio.start, c.compose(c.core(), c.plugin("dawdler")))
        answer = until(first_answer)
    with starting.result() as runtime:
        assert (answer["pid"], answer["clients"]) == (runtime.pid, 0)


def test_an_unused_on_demand_runtime_makes_way(start, home):
    lingering = start_on_demand(PERSISTENT, home)
    assert start_on_demand(PERSISTENT, home).pid == lingering.pid
    until(lambda: segments(lingering.pid) == 0)
    assert not start(VOLATILE).status()["on_demand"]
    until(lambda: has_ended(lingering.pid))


def test_the_runtime_ends_with_the_program_that_started_it(home):
    child = python(f"import signal; print(clio.start({PERSISTENT}).pid, flush=True); signal.pause()")
    pid = int(child.stdout.readline())
    clio.connect().tag("a").put("doc", b"x")
    child.kill()
    child.communicate()
    assert until(lambda: has_ended(pid))


def test_a_long_home_path_works(tmp_path):
    home = tmp_path / ("deep" * 50) / "hôme"
    with clio.start(VOLATILE, home=home), clio.connect(home=home) as client:
        assert client.tags() == []


def test_nothing_is_left_in_dev_shm_and_no_port_is_opened(start, home):
    client = start(PERSISTENT)
    found = (home / "run").stat()
    prefix = f"clio-summarizer-{found.st_dev:x}-{found.st_ino:x}-"
    assert segments(os.getpid())
    assert psutil.Process(client.runtime.pid).net_connections("inet") == []
    kill(client.runtime.pid)
    Path(f"/dev/shm/{prefix}cut-off").touch()  # as a crash between creating a segment and unlinking it would
    start(PERSISTENT)
    assert list(Path("/dev/shm").glob(prefix + "*")) == []


def test_all_state_is_private(start, home, model):
    home.mkdir(0o755)
    client = start(c.chain(model.url, tier=c.FILE))
    client.tag("a.txt").put("doc", b"secret")
    assert client.tag("a.txt").label("doc") and client.search("secret")
    client.runtime.stop()
    modes = {path: stat.S_IMODE(path.stat().st_mode) for path in home.rglob("*")}
    assert len(modes) > 10
    assert {path for path, mode in modes.items() if mode & 0o077} == set()


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root to act as another user")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_another_user_cannot_attach_even_through_open_permissions(start, home):
    start(VOLATILE)
    for path in (home, home / "run", home / "run" / "socket"):
        path.chmod(0o777)
    folder = os.open(home, os.O_PATH)
    if not (child := os.fork()):
        try:
            os.fchdir(folder)
            os.setuid(65534)
            from clio_summarizer.ipc.handshake import new_socket

            (peer := new_socket()).connect("run/socket")
            os._exit(peer.recv(100) != b"")  # hung up on, before it can ask for anything
        finally:
            os._exit(2)
    os.close(folder)
    assert os.waitpid(child, 0)[1] == 0
