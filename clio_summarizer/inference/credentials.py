"""Where the bearer token comes from, and how it and other secrets stay out of messages."""

import contextlib
import ipaddress
import os
import re
import socket
from collections.abc import Iterable
from urllib.parse import SplitResult, quote, unquote, urlsplit

from clio_summarizer.inference.exchange import Endpoint, Fault, FaultKind

_MAX_TOKEN_BYTES = 64 * 1024
_TOKEN = re.compile(r"[ -~]*")
_TELLING_LENGTH = 12  # a piece of a secret this long is worth hiding; `api-version=2024-10-21` is not
_USER_IN_URL = re.compile(r"://[^/@\s]+@")
_HIDDEN = "[hidden]"


def read_token(endpoint: Endpoint) -> str:
    """Return the token as it is now, or "". The file wins if it is readable and not blank."""
    if endpoint.api != "openai":
        return ""
    source, token = "label_api_key_file", _read_file(endpoint.key_file) if endpoint.key_file else ""
    if not token and endpoint.key_env:
        source, token = "label_api_key_env", os.environ.get(endpoint.key_env, "").strip()
    if not _TOKEN.fullmatch(token):  # a line break would start another header
        raise Fault(
            FaultKind.ENDPOINT,
            f"the token from {source} has a line break or a character outside printable ASCII; "
            "store the token alone, on one line",
            unreachable=True,
        )
    return token


def _read_file(name: str) -> str:
    try:
        descriptor = os.open(os.path.expanduser(os.path.expandvars(name)), os.O_RDONLY | os.O_NONBLOCK)
        try:
            return os.read(descriptor, _MAX_TOKEN_BYTES).decode(errors="replace").lstrip("\ufeff").strip()
        finally:
            os.close(descriptor)
    except OSError, ValueError:
        return ""


def warnings_for(endpoint: Endpoint) -> list[str]:
    """Return what the operator should know about this endpoint's token before any request is sent."""
    if endpoint.api != "openai":
        if endpoint.key_file or endpoint.key_env:
            return [f"label_api is {endpoint.api}, which sends no token; set label_api: openai to use it"]
        return []
    try:
        token = read_token(endpoint)
    except Fault as fault:
        return [str(fault)]
    url = public_url(endpoint.url)
    if not token:
        return [
            f"no token in label_api_key_file or label_api_key_env: requests to {url} "
            "are sent without an Authorization header"
        ]
    if split_url(endpoint.url).scheme == "http" and not is_loopback(endpoint.url):
        return [f"the token travels unencrypted to {url}; use https in label_endpoint"]
    return []


def split_url(url: str) -> SplitResult:
    """Parse a URL, taking `host:port` as plain HTTP. Every part of a malformed URL is empty."""
    url = url.strip()
    try:
        return urlsplit(url if not url or "://" in url else f"http://{url}")
    except ValueError:
        return urlsplit("")


def public_url(url: str) -> str:
    """Return the URL without the parts that can hold a secret: user, password, query and fragment."""
    parts = split_url(url)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], query="", fragment="").geturl()


def is_loopback(url: str) -> bool:
    """Tell, without a name lookup, whether connections to the URL stay on this machine."""
    host = (split_url(url).hostname or "").removesuffix(".")
    if host == "localhost" or host.endswith(".localhost"):
        return True
    with contextlib.suppress(OSError, ValueError):
        address = ipaddress.ip_address(host if ":" in host else socket.inet_aton(host))
        return address.is_loopback or address.is_unspecified
    return False


def secrets_in(url: str) -> list[str]:
    """Return the URL's password and those values in its query that are long enough to be keys."""
    parts = split_url(url)
    values = [field.rpartition("=")[2] for field in parts.query.split("&")]
    found = [parts.password, *(value for value in values if len(value) >= _TELLING_LENGTH)]
    return [unquote(secret) for secret in found if secret]


def redact(text: str, secrets: Iterable[str]) -> str:
    """Hide each secret wherever a server echoed it: whole, escaped, shortened or partly starred out."""
    for secret in filter(None, secrets):
        for form in dict.fromkeys((secret, quote(secret, safe=""), secret.replace("/", r"\/"))):
            whole, start = re.escape(form), re.escape(form[:_TELLING_LENGTH])
            pattern = rf"{whole}|{start}\S*" if len(form) >= _TELLING_LENGTH else rf"(?<!\w){whole}(?!\w)"
            text = re.sub(pattern, _HIDDEN, text)
        text = re.sub(rf"{re.escape(secret[:3])}[\w-]{{0,40}}\*{{3,}}[\w-]*", _HIDDEN, text)
    return _USER_IN_URL.sub("://", text)  # such as a proxy's, in libcurl's words
