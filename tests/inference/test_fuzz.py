"""Whatever a server sends, it is a usable reply or a fault that can be shown."""

import json
import math
from collections import Counter

import pytest

from clio_summarizer.inference.exchange import Fault, FaultKind, Request
from clio_summarizer.inference.faults import Response
from clio_summarizer.inference.replies import read_reply
from tests.fuzzing import rounds, text_of

TOKEN = "sk-0123456789abcdefghij"
ERROR = {"message": "model not found", "type": "t", "code": 429, "param": "max_tokens", "detail": "d"}
PARTS = [{"type": "text", "text": "Ice."}, {"type": "thinking"}]
USAGE = {"prompt_tokens": 3, "completion_tokens": 4}
DOCUMENTS = [
    {"response": "Ice.", "done": True, "done_reason": "stop", "prompt_eval_count": 3, "eval_count": 4},
    *(
        {"choices": [{"message": {"content": c, "refusal": None}, "finish_reason": "stop"}], "usage": USAGE}
        for c in ("Ice.", PARTS)
    ),
    {"choices": [{"error": ERROR, "finish_reason": "error"}]},
    {"error": ERROR},
    [{"object": "error", **ERROR}],
]
WORDS = [
    *"\n \xa0\0\ud800\udcff氷",
    *("<think>", "</think>", "[THINK]", "[/THINK]", "```", "\x1b[31m", "ice", "{model}", "<html>"),
    *("length", "content_filter", "error", "rate limit", "prompt is too long", TOKEN),
]
SCALARS = [None, True, False, 0, -1, 7, 404, 2**70, 0.5, math.nan, math.inf, "", "length", "503", [], {}]
STATUSES = [*[200] * 8, 0, 100, 204, 301, 400, 401, 403, 404, 413, 429, 500, 502, 503, 999]
HEADERS = ["Retry-After", "retry-after-ms", "Date", "Location"]
HEADER_WORDS = [
    *"0123456789-+:.,/ []@?#\xff\x1b",
    *("e999", "nan", "Wed, ", "21 Oct ", "2015 ", "99999999999 ", "07:28:00 ", "GMT", "http://", TOKEN),
]


def mutated(rng, value):
    luck = rng.random()
    if luck < 0.06:
        return rng.choice(SCALARS)
    if luck < 0.09:
        return rng.choice([[value], {"error": value}, text_of(rng, WORDS, 6)])
    if isinstance(value, dict):
        return {key: mutated(rng, item) for key, item in value.items() if rng.random() > 0.05}
    if isinstance(value, list):
        return [mutated(rng, item) for item in value]
    return text_of(rng, WORDS, 8) if isinstance(value, str) and luck < 0.6 else value


def response_of(rng):
    text = json.dumps(mutated(rng, rng.choice(DOCUMENTS)), ensure_ascii=rng.random() < 0.5)
    body = bytearray(text.encode(errors="surrogatepass"))
    while rng.random() < 0.15:
        at = rng.randrange(len(body) + 1)
        junk = rng.choice([b"", rng.randbytes(2), b"[" * 3000, b"9" * 5000, b"\xef\xbb\xbf", b"\\"])
        body[at : at + rng.choice((0, 1, 1000))] = junk
    names = rng.sample(HEADERS, rng.randint(0, 3))
    headers = [f"{name}: {text_of(rng, HEADER_WORDS, 8)}".encode("latin-1") for name in names]
    return Response("http://127.0.0.1:1/v1", rng.choice(STATUSES), headers, body, [TOKEN])


@pytest.mark.parametrize("api", ["ollama", "openai"])
def test_fuzzed_responses(api):
    seen = Counter()
    for rng in rounds():
        response = response_of(rng)
        try:
            reply = read_reply(api, Request("m", "Say.", "text", num_predict=rng.choice((0, 4))), response)
        except Fault as fault:
            seen[fault.kind] += 1
            message = str(fault)
            assert message.isprintable() and len(message) < 600 and TOKEN not in message, response
            assert fault.retry_after is None or 0 <= fault.retry_after <= 86400, response
        else:
            seen["reply"] += 1
            assert 200 <= response.status < 300, response
            assert reply.text.encode().decode() == reply.text.strip() != "", response
            counts = reply.prompt_tokens, reply.reply_tokens
            assert all(type(count) is int and 0 <= count < 2**32 for count in counts), response
    assert set(seen) == {"reply", *FaultKind}
