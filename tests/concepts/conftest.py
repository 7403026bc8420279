import asyncio
import inspect

import pytest

from clio_summarizer.concepts import engine, scheduler
from clio_summarizer.deriving import chores
from clio_summarizer.inference import gateway, pauses
from tests.concepts.harness import Rig


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Run a test that is a coroutine on an event loop of its own."""
    if not inspect.iscoroutinefunction(test := pyfuncitem.obj):
        return None
    asyncio.run(test(**{name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters}))
    return True


@pytest.fixture
def rig(tmp_path, monkeypatch):
    monkeypatch.setattr(gateway, "FIRST_RETRY_S", 0.0001)
    monkeypatch.setattr(pauses, "FIRST_PAUSE_S", 0.001)
    monkeypatch.setattr(chores, "TIDY_S", 0.001)
    for name in ("GATHER_S", "POLL_S"):
        monkeypatch.setattr(engine, name, 0.001)
    for name in ("QUIET_S", "RETRY_S", "LOOK_S"):
        monkeypatch.setattr(scheduler, name, 0.002)
    return Rig(tmp_path / "concepts")
