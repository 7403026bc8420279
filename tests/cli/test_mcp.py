import asyncio
import base64
import os

import mcp

import clio_summarizer as clio
from clio_summarizer.cli.mcp_server import READ_MAX, build_server
from tests.cli.conftest import COMMAND, save
from tests.composes import FILE, chain, rule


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
        reply = await call("read_blob", tag="t", blob="binary")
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
