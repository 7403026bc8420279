"""Two nodes with a follower each. They bind every address, so the test runs again in a network namespace."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

from tests.iowarp.nodes import eventually, label_for

pytestmark = pytest.mark.iowarp

INSIDE = "CLIO_TEST_NAMESPACE"
ISOLATE = ["unshare", "--net", "--map-root-user", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
PORTS = (9640, 9650)


def run_in_namespace(request, tmp_path):
    try:
        subprocess.run([*ISOLATE, "true"], check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError) as error:
        pytest.skip(f"no network namespace can be made here: {getattr(error, 'stderr', error)}")
    again = [sys.executable, "-m", "pytest", "-qm", "iowarp", f"--basetemp={tmp_path}", request.node.nodeid]
    variables = os.environ | {INSIDE: "1"}
    with subprocess.Popen([*ISOLATE, *again], env=variables, cwd=request.config.rootpath) as run:
        try:
            assert run.wait() == 0
        finally:
            run.send_signal(signal.SIGINT)  # so that it ends what it has started


def test_two_followers_label_each_blob_once(request, tmp_path, own_node, follow, model, name):
    if INSIDE not in os.environ:
        return run_in_namespace(request, tmp_path)
    assert [link for link, state in psutil.net_if_stats().items() if state.isup] == ["lo"]
    (hostfile := tmp_path / "hosts").write_text("".join(f"127.0.0.1:{port}\n" for port in PORTS))
    nodes = [own_node(networking={"port": port, "hostfile": str(hostfile)}).launch() for port in PORTS]
    clients = [node.wait().client for node in nodes]
    for follower in [follow(node) for node in nodes]:
        follower.says("following pool")

    tags = {f"{t} {name}": {f"doc{i}": f"text {t}, {i}".encode() for i in range(100)} for t in range(10)}

    def labeled(tag):
        return clients[0].labels(tag) == {blob: label_for(data) for blob, data in tags[tag].items()}

    for number, (tag, blobs) in enumerate(tags.items()):
        clients[number % 2].put_together(tag, blobs)
    owned = [set(client.own_tags()) & tags.keys() for client in clients]
    assert all(owned) and not owned[0] & owned[1]
    eventually(lambda: len(model.requests) >= 1000)
    for tag in tags:
        eventually(lambda tag=tag: labeled(tag))
    assert len(model.requests) == 1000

    for number, tag in enumerate(tags):  # one blob to a tag, so that no change is found thanks to another
        writer = clients[number // 2 % 2]
        tags[tag]["doc1"] = tags[tag]["doc1"].upper()
        writer.put(tag, {"doc1": tags[tag]["doc1"]})
    for tag in tags:
        eventually(lambda tag=tag: labeled(tag))
    for number, tag in enumerate(tags):
        del tags[tag]["doc2"]
        clients[number // 2 % 2].delete(tag, "doc2")
    for tag in tags:
        eventually(lambda tag=tag: labeled(tag))
    assert len(model.requests) == 1010
