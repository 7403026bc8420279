"""Each way in which a server fails is blamed on the right party, with a message that helps."""

import pytest

from clio_summarizer.inference import gateway as gateway_module
from clio_summarizer.inference.exchange import Endpoint, FaultKind, Request
from clio_summarizer.inference.faults import retry_after
from clio_summarizer.inference.remote import RemoteBackend
from clio_summarizer.inference.transport import MAX_REPLY_BYTES
from tests.inference.harness import ask, fault_of, gateway_to, in_turn, on_loop, texts
from tests.stub_server import HANG_UP, Raw, StubServer

OVERFLOW, ENDPOINT, MODEL, RATE, TRANSIENT, CONTENT = FaultKind
PAGE = "<!DOCTYPE html><html><body>Welcome</body></html>"


def error(status, message="", **fields):
    return Raw(status, {"error": {"message": message, **fields}})


def choice(ending, **message):
    return Raw(200, {"choices": [{"message": message, "finish_reason": ending}]})


OLLAMA = [
    (Raw(400, {"error": "the input length exceeds the context length"}), OVERFLOW, "context_length"),
    (Raw(400, {"error": '{"error":{"type":"exceed_context_size_error"}}'}), OVERFLOW, "context_length"),
    (Raw(404, {"error": "model 'm' not found"}), MODEL, "ollama pull m"),
    (Raw(400, {"error": '"m" does not support generate'}), MODEL, "'m'"),
    (Raw(500, {"error": "model requires more system memory (9 GiB)"}), MODEL, "smaller model"),
    (Raw(404, "404 page not found"), ENDPOINT, "check the endpoint"),
    (Raw(403), ENDPOINT, "403"),
    (Raw(407), ENDPOINT, "http_proxy"),
    (Raw(499, {"error": "request canceled"}), TRANSIENT, "canceled"),
    (Raw(500, {"error": 'option "top_p" must be of type float32'}), CONTENT, "rule's options"),
    (Raw(400, {"error": '"m" does not support thinking'}), CONTENT, "rule's options"),
    (Raw(503, {"error": "server busy, please try again"}), TRANSIENT, "server busy"),
    (Raw(500, {"error": "runner crashed \ud800\x1b[2J"}), TRANSIENT, "runner crashed"),
    (Raw(500, {"error": "token repeat limit reached"}), CONTENT, "repeat"),
    (Raw(200, {"response": "aaaa", "done": False}), CONTENT, "done: false"),
    (Raw(200, {"response": "", "done": True, "done_reason": "length"}), CONTENT, "num_predict"),
    (Raw(200, {"response": "<think>x</think> ", "done": True}), CONTENT, "empty"),
    (Raw(200, {"error": "runner crashed"}), TRANSIENT, "runner crashed"),
    (Raw(200, PAGE), ENDPOINT, "check the endpoint"),
    (Raw(200), ENDPOINT, "empty body"),
    (Raw(200, [1]), ENDPOINT, "not an Ollama reply"),
    (Raw(200, "[" * 200_000), ENDPOINT, "check the endpoint"),
    (Raw(502, PAGE), ENDPOINT, "502"),
    (Raw(500, PAGE), TRANSIENT, "500"),
    (Raw(413, PAGE), OVERFLOW, "413"),
    (HANG_UP, TRANSIENT, "broke the connection"),
]
OPENAI = [
    (error(400, code="context_length_exceeded"), OVERFLOW, "400"),
    (
        Raw(400, {"object": "error", "message": "The maximum context length is 9 tokens"}),
        OVERFLOW,
        "9 tokens",
    ),
    (Raw(400, {"detail": "The prompt has 700 tokens, but the model takes at most 512"}), OVERFLOW, "700"),
    (error(400, "The decoder prompt is longer than the maximum model length of 8"), OVERFLOW, "of 8"),
    (error(400, "The input is longer than the model's context length"), OVERFLOW, "context_length"),
    (error(400, "Invalid 'messages[0].content': string too long."), OVERFLOW, "context_length"),
    (error(400, "Invalid 'user': string too long."), CONTENT, "'user'"),
    (error(429, "Request too large for m", code="rate_limit_exceeded"), OVERFLOW, "too large"),
    (error(429, type="insufficient_quota", code="other"), ENDPOINT, "credit"),
    (error(429, "Slow down", code="rate_limit_exceeded"), RATE, "label_requests_per_minute"),
    (error(401, "Bad key"), ENDPOINT, "label_api_key_file"),
    (error(402), ENDPOINT, "credit"),
    (error(403, "Your input was flagged"), CONTENT, "flagged"),
    (error(404, "The model `m` does not exist.", code=404), MODEL, "'m'"),
    (error(400, code="model_not_found"), MODEL, "'m'"),
    (Raw(404, {"detail": "Not Found"}), ENDPOINT, "check the endpoint"),
    (error(400, code="content_filter"), CONTENT, "this text"),
    (error(400, "No temperature with this model", code="unsupported_value"), CONTENT, "options"),
    (Raw(422, {"detail": [{"msg": "odd"}]}), CONTENT, "odd"),
    (error(408), TRANSIENT, "408"),
    (error(503, "Loading model", type="unavailable_error"), ENDPOINT, "Loading model"),
    (error(200, "Later", code=429), RATE, "Later"),
    (error(200, "No credit", code=402), ENDPOINT, "No credit"),
    (Raw(200, {"choices": [{"error": {"code": 502, "message": "Down"}}]}), TRANSIENT, "Down"),
    (choice("length", content=None), CONTENT, "finish reason: length"),
    (choice("content_filter", content="half"), CONTENT, "content_filter"),
    (choice("stop", content=None, refusal="I cannot"), CONTENT, "I cannot"),
    (Raw(200, {"choices": []}), CONTENT, "empty"),
    (Raw(200, {"response": "hi"}), ENDPOINT, "not an OpenAI reply"),
]


@pytest.fixture
def quick_retries(monkeypatch):
    monkeypatch.setattr(gateway_module, "FIRST_RETRY_S", 0.01)


@pytest.mark.parametrize(
    ("api", "response", "kind", "words"),
    [("ollama", *row) for row in OLLAMA] + [("openai", *row) for row in OPENAI],
)
@on_loop
async def test_fault_kind_and_message(server, api, response, kind, words):
    server.script = lambda _: response
    backend = RemoteBackend(Endpoint(api, server.url))
    fault = await fault_of(backend.complete(Request("m", "Describe.", "text")))
    await backend.close()
    message = str(fault)
    assert fault.kind is kind
    assert words in message and server.url in message
    assert message.isprintable() and len(message) < 600


@pytest.mark.parametrize("response", [error(400, code="content_filter"), Raw(413)])
@on_loop
async def test_a_fault_of_the_text_costs_one_call_and_pauses_nothing(server, response):
    server.script = in_turn(response, "ok")
    async with gateway_to(server) as gateway:
        assert (await fault_of(ask(gateway))).kind in (CONTENT, OVERFLOW)
        assert (await ask(gateway)).text == "ok"
    assert len(server.requests) == 2


@on_loop
async def test_a_passing_fault_is_retried_after_growing_waits(server):
    server.script = in_turn(HANG_UP, Raw(500), "ok")
    async with gateway_to(server) as gateway:
        assert (await ask(gateway)).text == "ok"
    first, second, third = (request.time for request in server.requests)
    assert second - first >= 0.18 and third - second >= 0.37


@on_loop
async def test_a_text_that_always_fails_is_given_up_and_blocks_no_other(server, quick_retries):
    server.script = lambda request: Raw(500) if "bad" in request.prompt else "ok"
    async with gateway_to(server, concurrency=1) as gateway:
        bad, good = ask(gateway, "bad"), ask(gateway, "good")
        assert (await fault_of(bad)).kind is TRANSIENT
        assert (await good).text == "ok"
    assert texts(server) == ["bad", "good", "bad", "bad", "bad"]


@on_loop
async def test_a_shared_context_that_stays_full_becomes_an_overflow(server, quick_retries):
    server.script = lambda _: error(500, "Context size has been exceeded.")
    async with gateway_to(server, "openai") as gateway:
        assert (await fault_of(ask(gateway))).kind is OVERFLOW
        assert (gateway.status()["limit"], len(server.requests)) == (1, 4)


@on_loop
async def test_a_redirect_is_reported_and_not_followed(server):
    with StubServer() as other:
        server.script = lambda _: Raw(307, headers={"Location": f"{other.url}/api/generate?key=abc"})
        async with gateway_to(server) as gateway:
            fault = await fault_of(ask(gateway))
        assert other.connections == 0
    assert fault.kind is ENDPOINT and f"{other.url}/api/generate;" in str(fault)


@on_loop
async def test_an_oversized_reply_is_dropped(server):
    server.script = in_turn(Raw(200, b" " * (MAX_REPLY_BYTES + 1)), "ok")
    async with gateway_to(server) as gateway:
        fault = await fault_of(ask(gateway))
        assert fault.kind is CONTENT and "16 MiB" in str(fault)
        assert (await ask(gateway)).text == "ok"


@pytest.mark.parametrize(
    "url", ["", "file:///nonexistent", "http://[::1", "http://127.0.0.1:port", "http://127.0.0.1/\0"]
)
@on_loop
async def test_a_malformed_endpoint_is_named(server, url):
    async with gateway_to(server, url=url) as gateway:
        fault = await fault_of(ask(gateway))
    assert fault.kind is ENDPOINT and "label_endpoint" in str(fault)


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"retry-after": "2"}, 2),
        ({"retry-after": "0.5"}, 0.5),
        ({"retry-after-ms": "250", "retry-after": "9"}, 0.25),
        ({"retry-after": "Thu, 01 Jan 1970 00:01:50 GMT"}, 10),
        ({"retry-after": "Thu, 01 Jan 1970 00:00:07 GMT", "date": "Thu, 01 Jan 1970 00:00:04 GMT"}, 3),
        ({"retry-after": "-5"}, 0),
        ({"retry-after": "1e30"}, 86400),
        ({"retry-after": "nan"}, None),
        ({"retry-after": "soon"}, None),
        ({}, None),
    ],
)
def test_retry_after_forms(headers, seconds):
    assert retry_after(headers, now=100.0) == seconds
