"""Random arrivals, deletes, failures, kills and stale claims, with two workers on one database."""

import asyncio
import random

import pytest

from clio_summarizer.concepts import claims
from clio_summarizer.inference.exchange import Fault, FaultKind
from clio_summarizer.protocol.concepts import SYNTHESIS_BLOB, cited_ids, slice_blob
from tests.concepts.model import SECRET, cite

NAMES = ("ice", "sun")
RULE = {"batch_size": 3, "context_length": 1024, "max_tokens": 120}
FAULTS = (FaultKind.TRANSIENT, FaultKind.CONTENT, FaultKind.ENDPOINT, FaultKind.OVERFLOW)


class World:
    def __init__(self, rig, seed):
        self.rig, self.rng = rig, random.Random(seed)
        self.model_rng = random.Random(-seed)
        self.given = {}  # secret: concept, id
        self.labels = {}  # key: concept, secret
        self.deleted = set()
        self.frozen = {}
        self.workers = []

    async def unreliable_model(self, prompt):
        luck = self.model_rng.random()
        await asyncio.sleep(self.model_rng.choice((0, 0, 0.001, 0.006)))
        if luck < 0.12:
            raise Fault(self.model_rng.choice(FAULTS), "scripted")
        if luck < 0.16:
            return ""
        made_up = self.model_rng.choice([fact_id for _, fact_id in self.given.values()] or ["bbbb"])
        return f"{cite(prompt, 3)} [so](<fact:{made_up}>) [<fact:77>] {'and so on ' * 40}"

    async def step(self):
        rng, rig = self.rng, self.rig
        worker, name = rng.choice(self.workers), rng.choice(NAMES)
        match rng.choices(["add", "delete", "label", "unlabel", "ask", "kill", "age"], [8, 3, 5, 2, 1, 1, 1])[
            0
        ]:
            case "add":
                secrets = [rig.secret() for _ in range(rng.randint(1, 5))]
                ids = rig.add(worker, secrets, name)
                self.given |= {secret: (name, each) for secret, each in zip(secrets, ids, strict=True)}
            case "delete" if self.given:
                name, fact_id = self.given.pop(secret := rng.choice(list(self.given)))
                assert worker.delete_facts(name, [fact_id]) == 1
                self.deleted.add(secret)
            case "label":
                key = rig.label(name, f"doc{rng.randrange(6)}", secret := rig.secret())
                if key in self.labels:
                    self.deleted.add(self.labels[key][1])
                self.labels[key] = name, secret
                worker.label_changed(key)
            case "unlabel" if self.labels:
                self.deleted.add(self.labels.pop(key := rng.choice(list(self.labels)))[1])
                rig.store.delete(key)
                worker.label_changed(key)
            case "ask":
                worker.request(name)
            case "kill":
                self.workers.remove(worker)
                await rig.kill(worker)
                self.workers.append(await rig.start(**RULE))
            case "age":
                worker._db.execute(
                    "UPDATE concepts SET summarizing_at = summarizing_at - ?", (claims.STALE_S,)
                )
        await asyncio.sleep(rng.choice((0, 0, 0.001, 0.005)))

    def check_what_always_holds(self, name):
        if (report := self.workers[0].report(name)) is None:
            return
        facts = {fact.id: fact.text for fact in self.workers[0].facts(name)}
        covered = [each for piece in report.slices for each in piece.covered_fact_ids]
        assert len(covered) == len(set(covered))
        assert sum(not piece.is_complete for piece in report.slices) <= 1
        for piece in report.slices:
            assert set(cited_ids(piece.content)) <= set(piece.covered_fact_ids)
            assert set(SECRET.findall(piece.content)) <= {facts[each] for each in piece.covered_fact_ids}
            assert piece.is_complete == (len(piece.covered_fact_ids) == RULE["batch_size"])
            if piece.is_complete:
                identity = piece.sequence_num, *piece.covered_fact_ids
                assert self.frozen.setdefault(identity, piece) == piece
        assert set(cited_ids(report.synthesis or "")) <= set(covered)
        assert set(SECRET.findall(report.synthesis or "")) <= set(facts.values())

    def check_settled(self, name):
        worker = self.workers[0]
        live = [secret for secret, (concept, _) in self.given.items() if concept == name]
        live += [secret for concept, secret in self.labels.values() if concept == name]
        facts, slices, synthesis = worker.facts(name), worker.slices(name), worker.synthesis(name)
        assert sorted(fact.text for fact in facts) == sorted(live)
        assert sorted(each for piece in slices for each in piece.covered_fact_ids) == sorted(
            f.id for f in facts
        )
        blobs = {slice_blob(piece.sequence_num): piece.content for piece in slices}
        assert self.rig.store.texts(f"concept:{name}") == blobs | (
            {SYNTHESIS_BLOB: synthesis} if synthesis else {}
        )
        complete = sum(len(piece.covered_fact_ids) for piece in slices if piece.is_complete)
        assert not facts or worker.info(name).synthesized_facts >= complete


# The last two seeds tend to make SQLite move a row that is later deleted.
@pytest.mark.parametrize("seed", [*range(6), 63, 64])
async def test_once_settled_each_live_fact_is_in_one_slice_and_no_citation_dangles(rig, seed):
    world = World(rig, seed)
    rig.script = world.unreliable_model
    world.workers = [await rig.start(**RULE), await rig.start(**RULE)]
    for _ in range(80):
        await world.step()
        for name in NAMES:
            world.check_what_always_holds(name)
    rig.script = cite
    while not all(worker.is_idle() for worker in world.workers) or world.workers[0].retry():
        await asyncio.sleep(0.002)
    for name in NAMES:
        world.check_what_always_holds(name)
        world.check_settled(name)
    for worker in world.workers:
        await worker.close()
    assert world.frozen and world.deleted
    assert [secret for secret in world.deleted if rig.lingers(secret)] == []
