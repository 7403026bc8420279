"""A full disk and a small /dev/shm, each a tmpfs in a mount namespace of the test's own."""

import subprocess
import sys

import pytest

from tests import composes as c

UNSHARE = ["unshare", "--map-root-user", "--mount"]


def run_with_tmpfs(place, size, code):
    mount = f'mount -t tmpfs -o size={size} none "$0"'
    if subprocess.run(
        ["sh", "-c", " ".join(UNSHARE) + f" sh -c '{mount}' \"$0\"", place], check=False
    ).returncode:
        pytest.skip("this machine does not allow a mount namespace")
    program = f"import pytest, clio_summarizer as clio\n{code}\nprint('finished')"
    command = [*UNSHARE, "sh", "-c", mount + ' && exec "$@"', place, sys.executable, "-c", program]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False).stdout


def test_a_full_disk_refuses_puts_until_something_is_deleted(home):
    home.mkdir()
    code = f"""
compose = {c.chain(tier=c.FILE)}
with clio.start(compose):
    tag = clio.connect().tag("a")
    with pytest.raises(clio.NoSpace):
        for count in range(1000):
            tag.put(str(count), bytes([count]) * 100_000)
    assert 20 < count == len(tag.blobs())
with clio.start(compose):
    for name in tag.blobs()[:10]:
        tag.delete(name)
    tag.put("after", b"x" * 300_000)
with clio.start(compose):
    assert tag.get("after") == b"x" * 300_000
    assert all(tag.get(str(i)) == bytes([i]) * 100_000 for i in range(10, count))
"""
    assert run_with_tmpfs(home, "8m", code) == "finished\n"


def test_a_small_dev_shm_limits_clients_but_not_the_store(home):
    code = f"""
with clio.start({c.compose(c.core())}):
    clients = [clio.connect()]
    with pytest.raises(clio.NoSpace, match="/dev/shm"):
        for _ in range(10):
            clients.append(clio.connect())
    clients[0].tag("a").put("doc", bytes(20_000_000))
    assert clients[-1].tag("a").get("doc") == bytes(20_000_000)
"""
    assert run_with_tmpfs("/dev/shm", "2m", code) == "finished\n"


def test_a_tiny_dev_shm_stops_the_start(home):
    code = f"""
with pytest.raises(clio.NoSpace, match="/dev/shm"):
    clio.start({c.compose(c.core())})
"""
    assert run_with_tmpfs("/dev/shm", "64k", code) == "finished\n"
