"""Decides whose fault a server's error is, and words it with a remedy.

Servers share no error codes, so the first row of `_ROWS` that fits the status and the server's own
words decides. Those words are cleared of secrets before they are shortened or shown.
"""

import math
import re
import time
from collections.abc import Container, Sequence
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from functools import cached_property
from typing import Any
from urllib.parse import urljoin

from clio_summarizer.inference import jsontext
from clio_summarizer.inference.credentials import public_url, redact
from clio_summarizer.inference.exchange import Fault, FaultKind

CHECK_ENDPOINT = "check the endpoint: label_endpoint must be the API's base URL and label_api its protocol"
CHECK_PROXY = "check the proxy in https_proxy or http_proxy, and its user and password"
_MAX_READ = 4096
_MAX_QUOTED = 300
_MAX_RETRY_AFTER_S = 24 * 3600.0
_PAGE = re.compile(r"\s*<(!doctype|html|head|body|\?xml|h1|title)", re.IGNORECASE)


@dataclass
class Response:
    """An HTTP response, with the URL that it came from and the secrets that were sent there."""

    url: str
    status: int
    header_lines: Sequence[bytes]
    body: bytes | bytearray
    secrets: Sequence[str] = ()

    @cached_property
    def headers(self) -> dict[str, str]:
        fields = (line.decode("latin-1").partition(":") for line in self.header_lines)
        return {name.lower(): value.strip() for name, _, value in fields}

    def describe(self, words: str, remedy: str = "") -> str:
        """Return one printable line that gives the URL, the status, the cause and the remedy."""
        words = redact(words[:_MAX_READ], self.secrets)
        words = " ".join("".join(c if c.isprintable() else " " for c in words).split())
        if len(words) > _MAX_QUOTED:
            words = words[:_MAX_QUOTED] + "..."
        cause = f"{public_url(self.url)} answered HTTP {self.status}" + (f": {words}" if words else "")
        return f"{cause.removesuffix('.')}; {remedy}" if remedy else cause


class CapFieldRefused(Fault):
    """The model wants `max_completion_tokens` in place of `max_tokens`."""


@dataclass(frozen=True, slots=True)
class _Row:
    statuses: Container[int]
    words: str
    kind: FaultKind
    remedy: str
    overload: bool = False
    if_lasting: FaultKind | None = None
    error: type[Fault] = Fault


_ANY = range(1000)
_REFUSED = (200, 400, 403, 404, 422)  # 200: an error in the body with no status of its own
_TOO_LONG = (
    r"context_length_exceeded|exceed_context_size|maximum context length|exceeds the context length"
    r"|longer than the context length|exceeds the available context size|ContextWindowExceeded"
    r"|Request too large|prompt is too long|tokens, but the model takes at most|max_tokens must be at least 1"
    r"|longer than the (maximum model|model's context) length|messages\[0\]\.content\W+string too long"
)
_NO_MODEL = (
    r"model_not_found|DeploymentNotFound|\bmodel\b.{0,200}(not found|does not exist)|no such model"
    r"|(unknown|invalid|unsupported|not a valid|not a chat) model|does not support (generate|chat)"
    r"|model is required|No endpoints found|is pinned to"
)
_NO_QUOTA = r"insufficient_quota|budget_exceeded|credit_balance_exhausted|spend_limit_exceeded"
_FILTERED = r"content_filter|content_policy|moderation|flagged"
_BAD_FIELD = r"unsupported_(parameter|value)|unknown_parameter|unrecognized request argument|invalid option"
_BAD_OLLAMA_OPTION = r'option "\w+" must be of|does not support (thinking|insert)'
_NEW_CAP_FIELD = r"(?=.*(unsupported|not supported|instead))(?=.*\bmax_tokens)(?=.*max_completion_tokens)"
_CANNOT_LOAD = r"requires more system memory|(unable|failed) to load (the )?model|error loading model"

_SPLIT = "lower the rule's context_length to the model's real window"
_CREDIT = "add credit to the account or raise its spending limit"
_TOKEN = "check the token in label_api_key_file or label_api_key_env, and what it may access"
_INSTALL = "check the rule's model {model!r}, and install it on the server (Ollama: `ollama pull {model}`)"
_SLOW_DOWN = "lower label_concurrency or set label_requests_per_minute"
_SERVER_LOG = "see the server's log"

_ROWS = (
    _Row((401,), "", FaultKind.ENDPOINT, _TOKEN),
    _Row((413,), "", FaultKind.OVERFLOW, _SPLIT),
    _Row(_ANY, _TOO_LONG, FaultKind.OVERFLOW, _SPLIT),
    _Row((402,), "", FaultKind.ENDPOINT, _CREDIT),
    _Row(_ANY, _NO_QUOTA, FaultKind.ENDPOINT, _CREDIT),
    _Row((429,), "", FaultKind.RATE, _SLOW_DOWN, overload=True),
    _Row((200,), r"rate.limit|slow_down", FaultKind.RATE, _SLOW_DOWN, overload=True),
    _Row((200,), r"invalid_api_key", FaultKind.ENDPOINT, _TOKEN),
    _Row(_REFUSED, r"^(?=.*unsupported_parameter)(?=.*\bmax_tokens)|^" + _NEW_CAP_FIELD, FaultKind.CONTENT,
         "check the rule's num_predict", error=CapFieldRefused),
    _Row(_REFUSED, _BAD_FIELD, FaultKind.CONTENT, "check the rule's options"),
    _Row((400, 500), _BAD_OLLAMA_OPTION, FaultKind.CONTENT, "check the rule's options"),
    _Row(_REFUSED, _NO_MODEL, FaultKind.MODEL, _INSTALL),
    _Row(_REFUSED, _FILTERED, FaultKind.CONTENT, "the service will not take this text"),
    _Row(_ANY, r"token repeat limit", FaultKind.CONTENT, "try another model or prompt"),
    _Row(_ANY, _CANNOT_LOAD, FaultKind.MODEL, "free memory on the server or choose a smaller model"),
    _Row((503,), r"loading model|model is (currently )?loading", FaultKind.ENDPOINT, "wait for it to start"),
    # llama.cpp's slots share one context, so requests that fit alone can fail together.
    _Row((500,), r"Context size has been exceeded", FaultKind.TRANSIENT, _SPLIT, True, FaultKind.OVERFLOW),
    _Row((403,), "", FaultKind.ENDPOINT, _TOKEN),
    _Row((407,), "", FaultKind.ENDPOINT, CHECK_PROXY),
    _Row((408, 503, 504, 529), "", FaultKind.TRANSIENT, _SLOW_DOWN, overload=True),
    _Row((200, 409, 425, 499), "", FaultKind.TRANSIENT, _SERVER_LOG),
    _Row((400, 422, 451), "", FaultKind.CONTENT, "the server will not take this request"),
    _Row((501, 505), "", FaultKind.ENDPOINT, CHECK_ENDPOINT),
    _Row(range(500, 600), "", FaultKind.TRANSIENT, _SERVER_LOG),
)  # fmt: skip
_OTHERWISE = _Row(_ANY, "", FaultKind.ENDPOINT, CHECK_ENDPOINT)


def classify(response: Response, document: Any, model: str) -> Fault:
    """Return the fault in a response that holds no reply. `document` is its JSON, or None."""
    status = response.status
    if 300 <= status < 400:
        remedy = "redirects are not followed, so put the final address in label_endpoint"
        return Fault(FaultKind.ENDPOINT, response.describe(f"redirect to {_location(response)}", remedy))
    if document is None:
        message, tags = response.body[:_MAX_READ].decode(errors="replace"), ""
    else:
        message, tags, code = _error_parts(document)
        if status < 300:
            status = code or 200
    is_page = document is None and _PAGE.match(message)
    if is_page:
        message = "a web page, not JSON"
    # With 502 or 503, a page comes from a proxy whose model server is down.
    if (is_page and status in (400, 422, 502, 503)) or (document is None and status < 300):
        row, message = _OTHERWISE, message or "an empty body"
    else:
        words = f"{tags} {message}"[:_MAX_READ]
        fitting = (r for r in _ROWS if status in r.statuses and re.search(r.words, words, re.I | re.S))
        row = next(fitting, _OTHERWISE)
    return row.error(
        row.kind,
        response.describe(message, row.remedy.format(model=jsontext.repair(model))),
        retry_after=retry_after(response.headers, time.time()),
        overload=row.overload,
        server_error=status >= 500 and not row.words,
        if_lasting=row.if_lasting,
    )


def _location(response: Response) -> str:
    try:
        return public_url(urljoin(response.url, response.headers.get("location", "")))
    except ValueError:
        return "a malformed address"


def _error_parts(document: Any) -> tuple[str, str, int]:
    """Return an error body's message, its machine-readable names, and the HTTP status that it claims."""
    if isinstance(document, list) and document:
        document = document[0]
    error = document.get("error") or document if isinstance(document, dict) else document
    if not isinstance(error, dict):
        return str(error), "", 0
    code = str(error.get("code"))
    return (
        str(error.get("message") or error.get("detail") or ""),
        " ".join(str(error.get(name) or "") for name in ("type", "code", "param")),
        int(code) if re.fullmatch(r"[45][0-9][0-9]", code) else 0,
    )


def retry_after(headers: dict[str, str], now: float) -> float | None:
    """Return the seconds that the server asks for, given as milliseconds, as seconds or as a date."""
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        value = headers.get(name, "")
        try:
            seconds = float(value) / per_second
        except ValueError:
            if (date := _timestamp(value)) is None:
                continue
            seconds = date - (_timestamp(headers.get("date", "")) or now)  # the two clocks may differ
        if math.isfinite(seconds):
            return min(max(seconds, 0.0), _MAX_RETRY_AFTER_S)
    return None


def _timestamp(date: str) -> float | None:
    try:
        return mktime_tz(fields) if (fields := parsedate_tz(date)) else None
    except ValueError, OverflowError:
        return None
