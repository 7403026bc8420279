"""Concepts share the gateway, so a fact that the server will not take holds up no other concept."""

from clio_summarizer.inference import gateway, pauses
from clio_summarizer.inference.exchange import Fault, FaultKind
from tests.concepts.harness import Rig
from tests.concepts.model import cite
from tests.inference.harness import on_loop


@on_loop
async def test_a_blocked_fact_fails_only_its_own_concept(tmp_path, monkeypatch):
    def script(prompt):
        if "POISON" in prompt:
            raise Fault(FaultKind.ENDPOINT, "HTTP 403")
        return cite(prompt) or "fine"

    monkeypatch.setattr(gateway, "FIRST_RETRY_S", 0.001)
    monkeypatch.setattr(pauses, "FIRST_PAUSE_S", 0.02)
    rig = Rig(tmp_path / "concepts")
    rig.script = script
    async with rig.running() as engine:
        rig.add(engine, ["It holds POISON."], name="bad")
        rig.add(engine, 1, name="good")
        await engine.idle()
        records = {record.name: record for record in engine._archive.all()}
    assert "HTTP 403" in records["bad"].failure
    assert (records["good"].failure, records["good"].owes_work) == ("", False)
    assert sum("POISON" in prompt for prompt in rig.prompts) <= 2 + gateway.ATTEMPTS
