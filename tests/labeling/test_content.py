"""How `content: auto` shapes the calls and the label."""

import asyncio
import threading

import pytest

from clio_summarizer.content.extract import extract
from clio_summarizer.content.outcome import missing
from clio_summarizer.inference import gateway
from clio_summarizer.inference.exchange import Endpoint
from clio_summarizer.inference.remote import RemoteBackend
from clio_summarizer.labeling import plan
from tests.content.files import CSV, CSV_LABEL, SENTENCE, pdf
from tests.inference.harness import on_loop
from tests.labeling.harness import label_for, prose

TABLE = CSV.encode()


@on_loop
async def test_a_document_is_labeled_by_its_text(rig):
    async with rig.running():
        assert rig.store.label(await rig.labeled("paper", pdf(SENTENCE))) == label_for(SENTENCE.encode())


@pytest.mark.parametrize("reduce", ["concat", "excerpt", "outline"])
@on_loop
async def test_text_reads_the_same_whichever_system_saved_it(rig, reduce):
    text = "Café notes\n" + prose(12_000).decode()
    saved = text.replace("é", "e\u0301").replace("\n", "\r\n").encode("utf-8-sig")
    async with rig.running(reduce=reduce):
        forms = {"clean": text.encode(), "windows": saved, "wide": text.encode("utf-16")}
        assert len({rig.store.label(await rig.labeled(*form)) for form in forms.items()} - {None}) == 1


@pytest.mark.parametrize(
    ("reply", "label"),
    [("Thickness at Alert and Eureka.", "Thickness at Alert and Eureka."), ("Sales in 2019.", CSV_LABEL)],
    ids=["true", "invented"],
)
@on_loop
async def test_a_dataset_costs_one_call_and_keeps_to_its_facts(rig, reply, label):
    rig.server.script = lambda request: reply
    async with rig.running():
        key = await rig.labeled("ice.csv", TABLE)
        assert (rig.store.label(key), rig.state(key), rig.calls) == (label, "done", 1)
    assert "thickness_m: number; -0.5 to 2.5" in rig.texts[0]


@on_loop
async def test_the_embedded_model_is_not_asked_about_data(rig, monkeypatch):
    monkeypatch.setattr(gateway, "backend_for", lambda _: RemoteBackend(Endpoint(url=rig.server.url)))
    rig.store.put(table := rig.key("ice.csv"), TABLE, watched=False)
    async with rig.running(pool={"label_api": "local", "label_endpoint": ""}) as labeler:
        estimate = await labeler.backfill(True, None, None)
        assert (estimate.blobs, estimate.calls) == (1, 0)
        await labeler.backfill(False, None, None)
        zeros = await rig.labeled("zeros", bytes(64))
        await rig.labeled("prose", b"words")
    assert (rig.store.label(table), rig.store.label(zeros)) == (CSV_LABEL, "Binary data of 64 bytes.")
    assert rig.texts == ["words"]


@pytest.mark.parametrize(
    ("embedded", "rule", "reply", "label"),
    [
        (True, {}, "It is about sea ice in Peru", "It is about sea ice."),
        (True, {}, "It is about Peru", 'Text that says "Sea ice is thinning".'),
        (True, {"reduce": "excerpt"}, "It is about Peru", "It is about Peru"),
        (False, {}, "It is about Peru", "It is about Peru"),
    ],
    ids=["cut", "quoted", "excerpt", "server"],
)
@on_loop
async def test_only_the_embedded_model_is_held_to_an_outline(rig, monkeypatch, embedded, rule, reply, label):
    monkeypatch.setattr(gateway, "backend_for", lambda _: RemoteBackend(Endpoint(url=rig.server.url)))
    rig.server.script = lambda request: reply
    pool = {"label_api": "local", "label_endpoint": ""} if embedded else None
    async with rig.running(pool=pool, **{"reduce": "outline"} | rule):
        key = await rig.labeled("notes", b"Sea ice is thinning.")
        assert (rig.store.label(key), rig.state(key), rig.calls) == (label, "done", 1)


@on_loop
async def test_an_outline_is_one_call_within_the_budget(rig):
    text = "# Kaltes Eis\n\n" + "Das Eis über der Förde wird dünner. " * 50_000
    async with rig.running(reduce="outline", context_length=384):
        await rig.labeled("notes", text.encode())
    [shown] = rig.texts
    assert shown.startswith("Kaltes Eis\nDas Eis über")
    assert len(shown.encode()) <= 864


@pytest.mark.parametrize("embedded", [True, False])
@on_loop
async def test_a_text_with_no_outline_is_quoted_or_sent_to_a_server_as_it_is(rig, monkeypatch, embedded):
    monkeypatch.setattr(gateway, "backend_for", lambda _: RemoteBackend(Endpoint(url=rig.server.url)))
    pool = {"label_api": "local", "label_endpoint": ""} if embedded else None
    async with rig.running(pool=pool, reduce="outline"):
        label = rig.store.label(await rig.labeled("sums", b"x = 1 + 2"))
    asked = (
        (['Text that begins "x = 1 + 2".'], []) if embedded else ([label_for(b"x = 1 + 2")], ["x = 1 + 2"])
    )
    assert ([label], rig.texts) == asked


@on_loop
async def test_raw_sends_the_bytes(rig):
    async with rig.running(content="raw"):
        await rig.labeled("ice.csv", data := TABLE.replace(b"\n", b"\r\n"))
    assert rig.texts == [data.decode()]


@on_loop
async def test_an_unreadable_file_is_skipped_with_its_reason(rig):
    async with rig.running() as labeler:
        info = labeler.info(await rig.labeled("paper", pdf(SENTENCE, password="secret")))
    assert (info.state, rig.calls) == ("skipped", 0)
    assert "encrypted" in info.reason


@on_loop
async def test_backfill_takes_up_a_file_once_its_library_is_installed(rig, monkeypatch):
    def lacking(source, name):
        raise missing("h5py")

    async with rig.running() as labeler:
        with monkeypatch.context() as patch:
            patch.setattr(plan, "extract", lacking)
            assert rig.state(key := await rig.labeled("ice.csv", TABLE)) == "skipped"
        await labeler.backfill(False, None, None)
        await labeler.idle()
        assert rig.state(key) == "done"


@on_loop
async def test_a_slow_file_holds_up_no_other(rig, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(plan, "extract", lambda source, name: released.wait() and extract(source, name))
    async with rig.running() as labeler:
        slow, quick = rig.put("ice.csv", TABLE), rig.put("prose", b"words")
        while rig.store.label(quick) is None:
            await asyncio.sleep(0.002)
        waited = rig.state(slow)
        released.set()
        await labeler.idle()
    assert (waited, rig.store.label(slow)) == ("pending", CSV_LABEL)
