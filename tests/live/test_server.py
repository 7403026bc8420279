"""The live server itself, through the standard library, so that a failure here is not the product's."""

import http.client
import json
from contextlib import closing
from urllib.parse import urlsplit

import pytest

pytestmark = pytest.mark.live


def post(url, body):
    parts = urlsplit(url)
    with closing(http.client.HTTPConnection(parts.netloc)) as connection:
        connection.request("POST", parts.path, json.dumps(body), {"Content-Type": "application/json"})
        response = connection.getresponse()
        return response.status, json.load(response)


def chat(server, prompt):
    body = {"model": server.model, "messages": [{"role": "user", "content": prompt}], "max_tokens": 16}
    return post(f"{server.endpoints['openai']}/chat/completions", body)


def test_the_server_answers_and_rejects_an_over_long_prompt(live_server):
    status, reply = chat(live_server, "What is the capital of France?")
    assert status == 200
    assert "Paris" in reply["choices"][0]["message"]["content"]

    too_long = "ice " * 2 * live_server.context_length
    if url := live_server.endpoints.get("ollama"):  # Ollama refuses only when told not to cut the prompt
        body = {"model": live_server.model, "prompt": too_long, "stream": False, "truncate": False}
        status, reply = post(f"{url}/api/generate", body)
    else:
        status, reply = chat(live_server, too_long)
    assert status == 400
    assert "context" in str(reply["error"])
