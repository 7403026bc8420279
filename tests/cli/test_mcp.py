import asyncio
import base64
import os

import mcp

import clio_summarizer as clio
from clio_summarizer.cli.mcp_server import READ_MAX, build_server
from clio_summarizer.content import parsers
from tests.cli.conftest import COMMAND, save
from tests.composes import FILE, chain, compose, core, rule
from tests.content import files


def converse(server, dialogue):
    async def run():
        async with mcp.Client(server) as agent:

            async def call(tool, **arguments):
                result = await agent.call_tool(tool, arguments)
                return result.content[0].text if result.is_error else result.structured_content

            await dialogue(agent, call)

    asyncio.run(run())


def test_an_agent_finds_and_reads_a_blob_over_stdio(cli, home, model):
    model.script = lambda request: "about glaciers"
    save(home / "compose.yaml", chain(model.url, rule(), tier=FILE))
    cli("put", "a.txt", "data", stdin=b"sea ice")
    cli("get", "a.txt", "data_label")

    async def dialogue(agent, call):
        tools = (await agent.list_tools()).tools
        assert {"search", "list_blobs", "read_label", "read_blob", "read_concept"} <= {
            tool.name for tool in tools
        }
        assert all(tool.annotations.read_only_hint for tool in tools)
        (hit,) = (await call("search", query="glacier"))["hits"]
        assert (hit["tag"], hit["label"]) == ("a.txt", "about glaciers")
        assert (await call("read_label", tag="a.txt"))["state"] == "done"
        clio.stop()
        assert (await call("read_blob", tag="a.txt", offset=4))["content"] == "ice"

    server = mcp.StdioServerParameters(command=COMMAND[0], args=[*COMMAND[1:], "mcp"], env=dict(os.environ))
    converse(server, dialogue)


def test_replies_are_bounded_and_can_be_continued(start, tmp_path):
    client = start(chain())
    text, binary = "海冰 ice " * 5, bytes(range(256))
    client.tag("t").put_many({"text": text.encode(), "binary": binary, "text_label": b"x" * (READ_MAX + 1)})
    client.tag(os.fsdecode(b"caf\xe9")).put("data", b"coffee")
    (tmp_path / "unstored").write_text("private")
    before = client.status()["store"]

    async def dialogue(agent, call):
        pieces, offset = [], 0
        while offset is not None:
            reply = await call("read_blob", tag="t", blob="text", offset=offset, size=4)
            pieces.append(reply["content"])
            offset = reply["next_offset"]
        assert "".join(pieces) == text
        reply = await call("read_blob", tag="t", blob="binary", form="raw")
        assert (reply["encoding"], base64.b64decode(reply["content"])) == ("base64", binary)
        reply = await call("read_label", tag="t", blob="text")
        assert (len(reply["label"]), reply["truncated"]) == (READ_MAX, True)

        first = await call("list_blobs", limit=3)
        rest = await call("list_blobs", offset=first["next_offset"])
        names = [item["blob"] for item in first["blobs"] + rest["blobs"]]
        assert (names, rest["next_offset"]) == (["data", "binary", "text", "text_label"], None)
        assert (await call("read_blob", tag=first["blobs"][0]["tag"]))["content"] == "coffee"

        assert str(READ_MAX) in await call("read_blob", tag="t", blob="text", size=READ_MAX + 1)
        assert "no such blob" in await call("read_label", tag="t", blob="absent")
        assert "neither a tag nor" in await call("read_blob", tag=str(tmp_path / "unstored"))
        assert "not a regular expression" in await call("search", query="ice", tag_re="(")

    converse(build_server(clio.connect), dialogue)
    assert client.status()["store"] == before


def test_a_blob_that_is_not_plain_utf8_is_read_as_its_text(start):
    client = start(compose(core()))
    note = "Die Auftautiefe wächst, und für die Böden heißt das größere Schäden. " * 3
    table = "site,depth\n" + "".join(f"s{number},{number}\n" for number in range(9))
    paper = files.pdf("Methane rises along a thaw gradient")
    blobs = {"a.pdf": paper, "b.docx": files.word(), "c.txt": note.encode("cp1252"), "d.csv": table.encode()}
    client.tag("t").put_many(blobs | {"broken.pdf": paper[:99], "e.h5": files.hdf5(), "empty": b""})

    async def dialogue(agent, call):
        async def read(blob, **arguments):
            reply = await call("read_blob", tag="t", blob=blob, **arguments)
            return reply["origin"], reply["content"]

        assert await read("a.pdf") == ("extracted", "Methane rises along a thaw gradient")
        assert await read("a.pdf", form="raw", size=5) == ("stored", "%PDF-")
        assert await read("a.pdf", offset=9999) == ("extracted", "")
        assert (await read("b.docx"))[0] == "extracted"
        assert await read("c.txt") == ("extracted", note)
        assert await read("d.csv") == ("stored", table)
        assert (await read("d.csv", form="extracted"))[0] == (await read("e.h5"))[0] == "profile"
        assert await read("empty") == ("stored", "")
        error = await call("read_blob", tag="t", blob="broken.pdf")
        assert "damaged" in error and "'raw'" in error

    converse(build_server(clio.connect), dialogue)


def test_a_document_is_parsed_once_for_each_version(start, monkeypatch):
    def parse(source, name):
        parsed.append(name)
        return real(source, name)

    parsed, real = [], parsers.shared.parse
    monkeypatch.setattr(parsers.shared, "parse", parse)
    tag = start(compose(core())).tag("paper.pdf")

    async def dialogue(agent, call):
        for text in ("The first draft", "The final version"):
            tag.put("data", files.pdf(text))
            pages = [await call("read_blob", tag=tag.name, offset=at, size=10) for at in (0, 10)]
            assert "".join(page["content"] for page in pages) == text
            assert [page["next_offset"] for page in pages] == [10, None]

    converse(build_server(clio.connect), dialogue)
    assert len(parsed) == 2
