"""Files that IOWarp holds in parts, labeled as one document."""

import hashlib
import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest

from benchmarks import iowarp
from benchmarks.processes import child
from tests import composes as c
from tests.iowarp.nodes import eventually, label_for

pytestmark = pytest.mark.iowarp

READY = "following pool"
MIB = 1 << 20


def whole(tag_re, **keys):
    """The model gets the whole file in one call."""
    return c.rule(tag_re=tag_re, whole_file=True, context_length=0, content="raw", **keys)


def text(size, word):
    return "".join(hashlib.md5(f"{word}{i}".encode()).hexdigest() for i in range(size // 32 + 1)).encode()[
        :size
    ]


def test_a_bundle_is_one_document_of_its_true_size(node, follow, model, name, tmp_path):
    follow(node, rules=[whole(name), c.rule(tag_re=name)]).says(READY)
    path = tmp_path / "file"
    for content in (text(2 * MIB + 500, "long"), text(700, "short")):  # which leaves old chunks behind
        path.write_bytes(content)
        node.client.bundle(name, path)
        expected = {"whole_file": label_for(content)}
        eventually(lambda expected=expected: node.client.labels(name) == expected)
    assert len(model.requests) == 2


def test_a_file_waits_for_its_last_part(node, follow, model, name):
    content = text(MIB + 10, "a")
    follow(node, rules=[whole(name)]).says(READY)
    node.client.put(
        name, {"description": b"binary<size=%d, offset=0>" % len(content), "chunk_0": content[:MIB]}
    )
    node.client.put(f"other {name}", {"description": b"binary<size=5, offset=0>", "chunk_0": b"later"})
    eventually(lambda: node.client.labels(f"other {name}"))
    assert len(model.requests) == 1
    node.client.put(name, {"chunk_1": content[MIB:]})
    assert eventually(lambda: node.client.labels(name)) == {"whole_file": label_for(content)}


def test_an_hdf5_file_is_understood_across_its_chunks(node, follow, model, name, tmp_path):
    h5py = pytest.importorskip("h5py")
    with h5py.File(path := tmp_path / "run.h5", "w") as file:
        file["first"] = range(300_000)
        file["sea_ice_thickness"] = range(10)
    follow(node, rules=[c.rule(tag_re=name, whole_file=True)]).says(READY)
    node.client.bundle(name, path)
    assert eventually(lambda: node.client.labels(name)).keys() == {"whole_file"}
    assert "chunk_2" in node.client.blobs(name)
    assert "sea_ice_thickness" in model.requests[0].prompt


@pytest.fixture
def mounted(own_node, tmp_path):
    """A runtime, and the folder where IOWarp's FUSE adapter has mounted it."""
    if not (shutil.which("fusermount3") and os.access("/dev/fuse", os.R_OK | os.W_OK)):
        pytest.skip("FUSE needs fuse3 and access to /dev/fuse")
    node = own_node(fuse=True).launch().wait()
    (folder := tmp_path / "mount").mkdir()
    variables = os.environ | node.environment | {"CLIO_WITH_RUNTIME": "0"}
    variables["LD_LIBRARY_PATH"] = str(iowarp.package() / "lib")
    with ExitStack() as stack:
        adapter = stack.enter_context(
            child([iowarp.package() / "bin" / "clio_cte_fuse", folder, "-f"], env=variables)
        )
        eventually(lambda: folder.is_mount() or adapter.poll() is not None)
        if not folder.is_mount():
            pytest.skip("this machine does not allow a FUSE mount")
        stack.callback(subprocess.run, ["fusermount3", "-uz", folder])
        yield node, folder


def test_a_file_written_through_fuse_is_labeled_through_a_shrink_and_a_rename(mounted, follow, model):
    node, folder = mounted
    follow(node, rules=[whole(r"\.txt$")]).says(READY)
    (folder / "\udcff.bin").write_bytes(b"a name that is not UTF-8")
    for content in (text(MIB + 500, "long"), text(700, "short")):
        (folder / "a.txt").write_bytes(content)
        expected = {"whole_file": label_for(content)}
        eventually(lambda expected=expected: node.client.labels("/a.txt") == expected)
    (folder / "a.txt").rename(folder / "b.txt")
    (folder / "c.txt").write_bytes(b"the last")
    eventually(lambda: node.client.labels("/c.txt"))
    assert (node.client.labels("/b.txt"), len(model.requests)) == (expected, 3)
    (folder / "b.txt").unlink()
    assert sorted(os.listdir(folder)) == ["c.txt", "\udcff.bin"]
