"""JSON in and out, where text that is not valid Unicode is repaired instead of refused."""

import json
import re
from typing import Any

import msgspec

_SURROGATE = re.compile(r"[\ud800-\udfff]")
_encode = msgspec.json.Encoder(enc_hook=dict).encode
_decode = msgspec.json.Decoder().decode


def repair(text: str) -> str:
    """Replace each lone surrogate with U+FFFD, so that the text can be encoded."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def encode(value: object) -> bytes:
    """Return UTF-8 JSON. Raises `TypeError` or `ValueError` for a value that JSON cannot hold."""
    try:
        return _encode(value)
    except UnicodeEncodeError:
        return repair(json.dumps(value, ensure_ascii=False, default=dict)).encode()


def decode(body: bytes | bytearray) -> Any:
    """Return the value, or None if the body is not JSON. Its strings may need `repair`."""
    try:
        return _decode(body)
    except ValueError, RecursionError:
        try:
            return json.loads(body.decode("utf-8-sig", "replace"), strict=False)
        except ValueError, RecursionError:
            return None


def as_object(value: object) -> dict[str, Any]:
    """Return the value if it is a JSON object, else an empty one."""
    return value if isinstance(value, dict) else {}
