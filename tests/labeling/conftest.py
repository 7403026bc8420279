import pytest

from clio_summarizer.deriving import chores
from clio_summarizer.inference import gateway, pauses
from tests.labeling.harness import Rig
from tests.stub_server import StubServer


@pytest.fixture
def rig(tmp_path, monkeypatch):
    monkeypatch.setattr(gateway, "FIRST_RETRY_S", 0.001)
    monkeypatch.setattr(pauses, "FIRST_PAUSE_S", 0.02)
    monkeypatch.setattr(chores, "TIDY_S", 0.02)
    with StubServer() as server:
        yield Rig(server, tmp_path / "labels")
