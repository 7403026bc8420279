"""HTTP POSTs to one URL, on libcurl's multi interface, driven by the running event loop."""

import os

import pycurl

from clio_summarizer.inference.credentials import is_loopback, public_url, redact, secrets_in
from clio_summarizer.inference.exchange import Fault, FaultKind
from clio_summarizer.inference.faults import CHECK_ENDPOINT, CHECK_PROXY, Response

MAX_REPLY_BYTES = 16 * 1024 * 1024  # Ollama's reply lists every token id of the prompt
_HEADERS = ["Content-Type: application/json", "Accept: application/json", "Expect:"]

# The connection broke after it was made. This text may be what brings the server down, so tries are counted.
_BROKEN = frozenset(
    {
        pycurl.E_GOT_NOTHING,
        pycurl.E_PARTIAL_FILE,
        pycurl.E_RECV_ERROR,
        pycurl.E_SEND_ERROR,
        pycurl.E_SEND_FAIL_REWIND,
        pycurl.E_HTTP2,
        92,  # CURLE_HTTP2_STREAM, which pycurl does not name
    }
)
_START_SERVER = "check that the model server is running, and that label_endpoint and any proxy are right"
_TRUST = "set SSL_CERT_FILE to a readable file with the certificate of the server's authority"
_REMEDIES = {
    pycurl.E_COULDNT_CONNECT: _START_SERVER,
    pycurl.E_OPERATION_TIMEDOUT: _START_SERVER,  # libcurl times only the connect
    pycurl.E_COULDNT_RESOLVE_HOST: "check the host name in label_endpoint",
    pycurl.E_COULDNT_RESOLVE_PROXY: "check http_proxy, https_proxy and no_proxy",
    pycurl.E_PEER_FAILED_VERIFICATION: _TRUST,
    pycurl.E_SSL_CACERT_BADFILE: _TRUST,
}


class _Handle:
    """A libcurl easy handle and its buffers, set up once and used for one request at a time."""

    def __init__(self, url: str, connect_timeout_s: float) -> None:
        self.curl = curl = pycurl.Curl()
        self.token: str | None = None
        self.header_lines: list[bytes] = []
        self.body = bytearray()
        curl.setopt(pycurl.URL, url.encode())
        curl.setopt(pycurl.USERAGENT, "clio-summarizer")
        curl.setopt(pycurl.NOSIGNAL, True)
        curl.setopt(pycurl.TCP_KEEPALIVE, True)
        curl.setopt(pycurl.CONNECTTIMEOUT_MS, max(1, int(min(connect_timeout_s, 3600) * 1000)))
        curl.setopt(pycurl.HEADERFUNCTION, self.header_lines.append)
        curl.setopt(pycurl.WRITEFUNCTION, self._receive)
        if is_loopback(url):  # otherwise libcurl reads the proxy variables and no_proxy itself
            curl.setopt(pycurl.PROXY, "")
        if authorities := os.environ.get("SSL_CERT_FILE") or os.environ.get("CURL_CA_BUNDLE"):
            curl.setopt(pycurl.CAINFO, os.fsencode(authorities))
            curl.setopt(pycurl.PROXY_CAINFO, os.fsencode(authorities))

    def load(self, body: bytes, token: str) -> None:
        if token != self.token:
            self.token = token
            authorization = [f"Authorization: Bearer {token}"] if token else []
            self.curl.setopt(pycurl.HTTPHEADER, _HEADERS + authorization)
        self.curl.setopt(pycurl.POSTFIELDS, body)
        self.header_lines.clear()
        self.body = bytearray()

    def _receive(self, data: bytes) -> int | None:
        self.body += data
        return None if len(self.body) <= MAX_REPLY_BYTES else 0


class Transport:
    """Keeps connections open between requests. It follows no redirect and limits only the time to connect."""

    def __init__(self, url: str, connect_timeout_s: float, connections: int) -> None:
        self._url = url
        self._url_secrets = secrets_in(url)
        self._connect_timeout_s = connect_timeout_s
        self._idle: list[_Handle] = []
        self._multi = pycurl.AsyncCurlMulti(close_handles=True)
        self._multi.setopt(pycurl.M_MAXCONNECTS, connections)

    async def post(self, body: bytes, token: str) -> Response:
        """Return the response, whatever its status, or raise `Fault`. Cancelling drops the connection."""
        handle = self._idle.pop() if self._idle else _Handle(self._url, self._connect_timeout_s)
        handle.load(body, token)
        secrets = (token, *self._url_secrets)
        try:
            await self._multi.add_handle(handle.curl)
        except pycurl.error as error:
            self._idle.append(handle)
            raise self._fault(int(error.args[0]), redact(str(error.args[-1]), secrets)) from None
        except BaseException:
            handle.curl.close()
            raise
        self._idle.append(handle)
        status = handle.curl.getinfo(pycurl.RESPONSE_CODE)
        return Response(self._url, status, handle.header_lines.copy(), handle.body, secrets)

    async def close(self) -> None:
        await self._multi.aclose()
        while self._idle:
            self._idle.pop().curl.close()

    def _fault(self, code: int, words: str) -> Fault:
        url = public_url(self._url)
        if code == pycurl.E_WRITE_ERROR:
            size = f"more than {MAX_REPLY_BYTES >> 20} MiB"
            return Fault(FaultKind.CONTENT, f"{url} sent a reply of {size}; set the rule's num_predict")
        at_proxy = "CONNECT" in words  # libcurl has no error code of its own for a tunnel that did not open
        if code in _BROKEN and not at_proxy:
            return Fault(FaultKind.TRANSIENT, f"{url} broke the connection: {words}; see the server's log")
        remedy = CHECK_PROXY if at_proxy else _REMEDIES.get(code, CHECK_ENDPOINT)
        return Fault(FaultKind.ENDPOINT, f"cannot reach {url}: {words}; {remedy}", unreachable=True)
