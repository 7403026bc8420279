"""What goes on the wire, and what is made of a successful response."""

import pytest

from clio_summarizer.inference.exchange import Endpoint, FaultKind, Reply, Request
from clio_summarizer.inference.probe import try_model
from clio_summarizer.inference.reasoning import answer_of
from tests.inference.harness import after, ask, fault_of, gateway_to, on_loop
from tests.stub_server import Raw, default_reply

both_apis = pytest.mark.parametrize("api", ["ollama", "openai"])


def chat(content, ending="stop", tokens=0):
    choice = {"message": {"content": content}, "finish_reason": ending}
    return Raw(200, {"choices": [choice], "usage": {"completion_tokens": tokens}})


@on_loop
async def test_ollama_request(server):
    async with gateway_to(server) as gateway:
        reply = await ask(gateway, "海氷", context_length=4096, num_predict=50)
        await ask(gateway)
    full, bare = server.requests
    assert reply == Reply(default_reply("Describe.\n\n海氷"), prompt_tokens=4, reply_tokens=7)
    assert (full.path, full.headers["Content-Type"]) == ("/api/generate", "application/json")
    assert full.body == {
        "model": "m",
        "prompt": "Describe.\n\n海氷",
        "stream": False,
        "truncate": False,
        "think": False,
        "options": {"num_ctx": 4096, "num_predict": 50},
    }
    assert "options" not in bare.body


@on_loop
async def test_openai_request(server):
    async with gateway_to(server, "openai") as gateway:
        reply = await ask(gateway, context_length=4096, num_predict=50)
        await ask(gateway)
    full, bare = server.requests
    assert reply == Reply(default_reply("Describe.\n\ntext"), prompt_tokens=4, reply_tokens=7)
    assert full.path == "/chat/completions"
    messages = [{"role": "user", "content": "Describe.\n\ntext"}]
    assert bare.body == {"model": "m", "messages": messages, "stream": False}
    assert full.body == {**bare.body, "max_tokens": 50}


@pytest.mark.parametrize(
    ("base", "path"),
    [
        ("http://{}/v1/", "/v1/chat/completions"),
        ("{}/v1", "/v1/chat/completions"),
        ("http://{}/v1/chat/completions", "/v1/chat/completions"),
        ("http://{}/deployments/x?api-version=1", "/deployments/x/chat/completions?api-version=1"),
    ],
)
@on_loop
async def test_route_is_appended_to_the_base_path(server, base, path):
    async with gateway_to(server, "openai", url=base.format(f"127.0.0.1:{server.port}")) as gateway:
        await ask(gateway)
    assert server.requests[0].path == path


@on_loop
async def test_options_go_where_each_protocol_reads_them(server):
    options = {"temperature": 0, "think": "low", "stream": True, "model": "other"}
    for api in ("ollama", "openai"):
        async with gateway_to(server, api) as gateway:
            await ask(gateway, options=options)
    ollama, openai = (request.body for request in server.requests)
    assert (ollama["options"]["temperature"], ollama["think"], openai["temperature"]) == (0, "low", 0)
    assert [(body["model"], body["stream"]) for body in (ollama, openai)] == [("m", False)] * 2


@on_loop
async def test_ollama_gets_a_list_of_stops_and_its_top_level_fields(server):
    async with gateway_to(server) as gateway:
        await ask(gateway, options={"stop": "END", "runner": "r"})
    body = server.requests[0].body
    assert (body["options"], body["runner"]) == ({"stop": ["END"]}, "r")


@on_loop
async def test_only_one_cap_field_is_sent(server):
    async with gateway_to(server, "openai") as gateway:
        await ask(gateway, num_predict=50, options={"max_completion_tokens": 20})
    body = server.requests[0].body
    assert body["max_completion_tokens"] == 20 and "max_tokens" not in body


@on_loop
async def test_options_that_are_not_json_fail_that_request_only(server):
    async with gateway_to(server) as gateway:
        fault = await fault_of(ask(gateway, options={"seed": object()}))
        assert fault.kind is FaultKind.CONTENT and "options" in str(fault)
        assert await ask(gateway)


@on_loop
async def test_cap_field_is_switched_and_remembered_per_model(server):
    refusal = {
        "message": "Use 'max_completion_tokens'.",
        "param": "max_tokens",
        "code": "unsupported_parameter",
    }
    server.script = lambda r: (
        Raw(400, {"error": refusal}) if r.model == "o" and "max_tokens" in r.body else "ok"
    )
    async with gateway_to(server, "openai") as gateway:
        for model in "oom":
            assert (await ask(gateway, model=model, num_predict=9)).text == "ok"
    caps = [(r.body.get("max_tokens"), r.body.get("max_completion_tokens")) for r in server.requests]
    assert caps == [(9, None), (None, 9), (None, 9), (9, None)]


@both_apis
@on_loop
async def test_lone_surrogates_are_replaced_in_both_directions(server, api):
    server.script = lambda _: "c\ud800d 🧊"
    async with gateway_to(server, api) as gateway:
        assert (await ask(gateway, "a\udc80b\0")).text == "c\ufffdd 🧊"
    assert server.requests[0].prompt.endswith("a\ufffdb\0")


@on_loop
async def test_invalid_utf8_in_a_reply_is_replaced(server):
    server.script = lambda _: Raw(200, b'\n {"response": "a\xffb", "done": true, "eval_count": "x"}')
    async with gateway_to(server) as gateway:
        assert await ask(gateway) == Reply("a\ufffdb")


@on_loop
async def test_only_text_parts_make_the_reply(server):
    parts = [{"type": "thinking", "text": "hm"}, {"type": "text", "text": "A"}, {"type": "text", "text": "B"}]
    server.script = lambda _: chat(parts)
    async with gateway_to(server, "openai") as gateway:
        assert (await ask(gateway)).text == "AB"


@pytest.mark.parametrize(
    ("fields", "tokens", "cut_off"),
    [
        ({"num_predict": 50}, 50, False),
        ({"num_predict": 50}, 0, False),
        ({"options": {"max_tokens": 20}}, 20, False),
        ({"num_predict": 50}, 20, True),
        ({}, 20, True),
    ],
)
@on_loop
async def test_a_stop_at_the_rules_own_cap_is_not_a_cut(server, fields, tokens, cut_off):
    server.script = lambda _: chat("half", "length", tokens)
    async with gateway_to(server, "openai") as gateway:
        assert (await ask(gateway, **fields)).cut_off is cut_off


@both_apis
@on_loop
async def test_reasoning_is_not_the_reply(server, api):
    server.script = lambda _: "<think>x</think>Answer"
    async with gateway_to(server, api) as gateway:
        assert (await ask(gateway)).text == "Answer"


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("\n<think>\na\n</think>\n\nUse </think> to end it.", "Use </think> to end it."),
        ("[THINK]a[/THINK]B", "B"),
        ("Let me see.\n</think>\n\nAnswer", "Answer"),
        ("<think>\nnever closed", ""),
        ("<think>only this</think>", ""),
    ],
)
def test_leading_reasoning_is_removed(reply, answer):
    assert answer_of(reply) == answer


@pytest.mark.parametrize(
    "reply",
    [
        "Models wrap reasoning in <think>x</think> tags.",
        "The tag </think> ends a trace.",
        "<think> is a tag that opens a trace.",
        "<think> and </think> enclose a trace.",
        "It ends with:\n```\n</think>\n```",
        "Example:\n<think>\nx\n</think>\nThat is all.",
    ],
)
def test_an_answer_about_tags_is_left_whole(reply):
    assert answer_of(reply) == reply


def test_context_decides_the_doubtful_cases():
    assert answer_of("It says:\n</think>\nand stops.", source="a </think> b").startswith("It says")
    assert answer_of("<think> so the user wants", finished=False) == ""


@on_loop
async def test_one_connection_serves_many_requests_of_any_size(server):
    async with gateway_to(server) as gateway:
        for size in (1, 2_000_000, 1):
            await ask(gateway, "x" * size)
    assert server.connections == 1
    assert len(server.requests[1].prompt) > 2_000_000 and "Expect" not in server.requests[1].headers


def test_probe_gives_none_or_the_remedy_after_one_quiet_call(server, caplog):
    endpoint, request = Endpoint(url=server.url), Request("tiny", "Say hi.", "hi")
    assert try_model(endpoint, request) is None
    server.script = lambda _: Raw(404, {"error": "model 'tiny' not found"})
    assert "ollama pull tiny" in try_model(endpoint, request)
    assert len(server.requests) == 2
    server.script = after(5)
    assert "label_timeout_s" in try_model(Endpoint(url=server.url, timeout_s=0.05), request)
    server.stop()
    assert "is running" in try_model(endpoint, request)
    assert not caplog.records
