"""A full disk and a small /dev/shm, each in a mount namespace of the test's own."""

import shutil
import subprocess
import sys

import pytest

from tests import composes as c

UNSHARE = ["unshare", "--map-root-user", "--mount"]


def run_mounted(unshare, mount, place, code):
    if not shutil.which("unshare") or subprocess.run([*unshare, "sh", "-c", mount, place]).returncode:
        pytest.skip("this machine does not allow such a mount")
    program = f"import pytest, clio_summarizer as clio\n{code}\nprint('finished')"
    command = [*unshare, "sh", "-c", mount + ' && exec "$@"', place, sys.executable, "-c", program]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False).stdout


def run_with_tmpfs(place, size, code):
    return run_mounted(UNSHARE, f'mount -t tmpfs -o size={size} none "$0"', place, code)


def run_with_ext4(place, size, code):
    """Only root can mount an image."""
    mount = f'mkfs.ext4 -qF -b 4096 "$0.image" {size} >&2 && mount -o loop "$0.image" "$0" && chmod 700 "$0"'
    return run_mounted(["unshare", "--mount"], mount, place, code)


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


def test_a_put_into_space_that_was_given_back_and_taken_by_others_is_refused(home):
    home.mkdir()
    code = f"""
import shutil
from tests.waiting import until
with clio.start({c.compose(c.core(c.FILE))}):
    tag = clio.connect().tag("a")
    tag.put_many({{"gone": b"g" * 4_000_000, "kept": b"k" * 1_000_000}})
    before = shutil.disk_usage({str(home)!r}).used
    tag.delete("gone")
    until(lambda: shutil.disk_usage({str(home)!r}).used < before - 3_500_000)
    with pytest.raises(OSError), open({str(home / "filler")!r}, "wb") as filler:
        filler.write(bytes(16 << 20))
    with pytest.raises(clio.NoSpace):
        tag.put("new", b"n" * 3_000_000)
    assert (tag.blobs(), tag.get("kept")) == (["kept"], b"k" * 1_000_000)
    tag.delete("kept")
    tag.put("new", b"n" * 800_000)
    assert tag.get("new") == b"n" * 800_000
"""
    assert run_with_ext4(home, "16m", code) == "finished\n"


def test_a_tier_on_tmpfs_is_erased_but_keeps_its_memory(home):
    home.mkdir()
    code = f"""
import pathlib
tier = pathlib.Path({str(home / "blobs.tier")!r})
with clio.start({c.compose(c.core(c.FILE))}):
    tag = clio.connect().tag("a")
    tag.put("doc", b"secret" * 500_000)
    blocks = tier.stat().st_blocks
    tag.delete("doc")
assert b"secret" not in tier.read_bytes() and tier.stat().st_blocks == blocks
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
