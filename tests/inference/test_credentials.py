"""Tokens, proxies and certificates."""

import asyncio
import json
import os
import shutil
import ssl
import subprocess
import sys

import pytest

from clio_summarizer.inference import transport
from clio_summarizer.inference.credentials import is_loopback, public_url, warnings_for
from clio_summarizer.inference.exchange import Endpoint, FaultKind
from tests.inference.harness import ask, fault_of, gateway_to, on_loop
from tests.stub_server import Raw, StubServer

TOKEN = "sk-Zq81/hush+0123456789-tail"


@pytest.fixture
def token(monkeypatch):
    monkeypatch.setenv("TEST_TOKEN", TOKEN)


@pytest.fixture
def proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with StubServer() as stub:
        monkeypatch.setenv("http_proxy", stub.url)
        yield stub


@on_loop
async def test_the_file_wins_and_both_sources_are_read_for_each_request(server, tmp_path, monkeypatch):
    monkeypatch.setenv("KEYS", str(tmp_path))
    async with gateway_to(server, "openai", key_file="${KEYS}/key", key_env="TEST_TOKEN") as gateway:
        await ask(gateway)
        monkeypatch.setenv("TEST_TOKEN", " variable\n")
        await ask(gateway)
        for content in ("\ufeffone\r\n", "two", "\n"):
            (tmp_path / "key").write_text(content)
            await ask(gateway)
        monkeypatch.delenv("TEST_TOKEN")
        await ask(gateway)
    sent = [request.headers.get("Authorization") for request in server.requests]
    assert sent == [None, "Bearer variable", "Bearer one", "Bearer two", "Bearer variable", None]


@on_loop
async def test_ollama_is_sent_no_token(server, token):
    async with gateway_to(server, key_env="TEST_TOKEN") as gateway:
        await ask(gateway)
    assert "Authorization" not in server.requests[0].headers


@pytest.mark.parametrize("bad", ["hush\nX-Other: 1", "hush\u200b1"])
@on_loop
async def test_a_malformed_token_is_neither_sent_nor_shown(server, monkeypatch, bad):
    monkeypatch.setenv("TEST_TOKEN", bad)
    async with gateway_to(server, "openai", key_env="TEST_TOKEN") as gateway:
        fault = await fault_of(ask(gateway))
    assert fault.kind is FaultKind.ENDPOINT and "hush" not in repr(fault) and not server.requests
    assert warnings_for(Endpoint("openai", server.url, key_env="TEST_TOKEN")) == [str(fault)]


@pytest.mark.parametrize(
    "echo",
    [
        Raw(401, {"error": {"message": f"Bad key {TOKEN}"}}),
        Raw(401, "x" * 290 + TOKEN),
        Raw(401, f"Bad key {TOKEN[:16]}..."),
        Raw(401, "Bad key sk-Zq81*********tail"),
        Raw(401, json.dumps({"detail": TOKEN}).replace("/", r"\/")[:-1]),
        Raw(302, headers={"Location": f"/login/{TOKEN}"}),
        Raw(200, {"choices": [{"message": {"refusal": TOKEN}}]}),
        Raw(200, {"choices": [{"finish_reason": TOKEN}]}),
    ],
)
@on_loop
async def test_an_echoed_token_is_hidden(server, token, caplog, echo):
    server.script = lambda _: echo
    async with gateway_to(server, "openai", key_env="TEST_TOKEN") as gateway:
        shown = repr(await fault_of(ask(gateway))) + json.dumps(gateway.status()) + caplog.text
    assert "[hidden]" in shown and "Zq81" not in shown


@on_loop
async def test_secrets_in_the_url_are_hidden(server, caplog):
    server.script = lambda request: Raw(404, f"no route {request.path} for hush1")
    url = f"http://me:hush1@127.0.0.1:{server.port}/v1?key=hush2-0123456789"
    async with gateway_to(server, url=url) as gateway:
        shown = repr(await fault_of(ask(gateway))) + json.dumps(gateway.status()) + caplog.text
    assert "hush" not in shown and public_url(url) == f"{server.url}/v1"


@pytest.mark.parametrize(
    ("endpoint", "words"),
    [
        (Endpoint("openai", "https://models.example"), "without an Authorization header"),
        (Endpoint("openai", "http://models.example", key_env="TEST_TOKEN"), "unencrypted"),
        (Endpoint("ollama", "http://localhost", key_env="TEST_TOKEN"), "sends no token"),
        (Endpoint("openai", "https://models.example", key_env="TEST_TOKEN"), None),
        (Endpoint("openai", "http://localhost:8000", key_env="TEST_TOKEN"), None),
        (Endpoint("ollama", "http://models.example"), None),
    ],
)
def test_warnings(token, endpoint, words):
    assert [words in warning for warning in warnings_for(endpoint)] == ([True] if words else [])


def test_loopback_is_recognised_in_every_spelling():
    here = ["LOCALHOST", "a.localhost", "127.9.9.9", "127.1", "[::1]", "[::ffff:127.0.0.1]", "0.0.0.0"]
    elsewhere = ["127.0.0.1.example", "localhost.example", "localhost@models.example", "192.0.2.1"]
    assert [host for host in here + elsewhere if is_loopback(f"http://{host}:1/")] == here


@on_loop
async def test_loopback_bypasses_the_proxy(server, proxy):
    async with gateway_to(server) as gateway:
        await ask(gateway)
    assert (len(server.requests), proxy.connections) == (1, 0)


@pytest.mark.parametrize(
    ("no_proxy", "proxied"), [("other.example", 1), ("a.example,127.0.0.1", 0), ("*", 0)]
)
@on_loop
async def test_another_host_goes_by_proxy_unless_no_proxy_lists_it(
    server, proxy, monkeypatch, no_proxy, proxied
):
    monkeypatch.setattr(transport, "is_loopback", lambda _: False)  # the stub plays a remote host
    monkeypatch.setenv("no_proxy", no_proxy)
    async with gateway_to(server) as gateway:
        await ask(gateway)
    assert (len(proxy.requests), len(server.requests)) == (proxied, 1 - proxied)


@pytest.mark.parametrize("answer", [b"", Raw(407).encode()])
@on_loop
async def test_a_tunnel_that_does_not_open_is_the_proxys_fault(server, proxy, monkeypatch, answer):
    async def refuse(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(answer)
        writer.close()

    monkeypatch.setattr(transport, "is_loopback", lambda _: False)
    async with await asyncio.start_server(refuse, "127.0.0.1", 0) as tunnel:
        monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{tunnel.sockets[0].getsockname()[1]}")
        async with gateway_to(server, url=f"https://127.0.0.1:{server.port}") as gateway:
            fault = await fault_of(ask(gateway))
    assert fault.kind is FaultKind.ENDPOINT and "https_proxy" in str(fault)


@pytest.fixture
def tls(tmp_path):
    """A server's context. Its certificate, which is its own authority, is the file `cert`."""
    if not shutil.which("openssl"):
        pytest.skip("needs openssl to make a certificate")
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert "
        "-subj /CN=stub -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    return tls


@on_loop
async def test_ssl_cert_file_covers_a_proxy_too(server, proxy, tls, tmp_path, monkeypatch):
    monkeypatch.setattr(transport, "is_loopback", lambda _: False)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert"))
    with StubServer(tls=tls) as secure_proxy:
        monkeypatch.setenv("http_proxy", secure_proxy.url)
        async with gateway_to(server) as gateway:
            await ask(gateway)
    assert (len(secure_proxy.requests), server.connections) == (1, 0)


@on_loop
async def test_a_private_authority_is_trusted_only_through_ssl_cert_file(tls, tmp_path, monkeypatch):
    with StubServer(tls=tls) as server:
        async with gateway_to(server) as gateway:
            assert "SSL_CERT_FILE" in str(await fault_of(ask(gateway)))
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert"))
        async with gateway_to(server) as gateway:
            await ask(gateway)
    assert len(server.requests) == 1


def test_credentials_load_no_http_library():
    code = (
        "import sys, clio_summarizer.inference.credentials; print({'pycurl', 'asyncio'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
