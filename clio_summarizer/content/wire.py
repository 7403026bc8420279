"""The messages between a caller and its parser process. They are JSON, as the parser handles untrusted data.

| From | Message | Then |
|---|---|---|
| Caller | `[size, name]` | The parser reads, and ends with one of the last three |
| Parser | `["read", offset, size]` | The caller sends those bytes |
| Parser | `["plain"]` | |
| Parser | `["content", kind, label]` | The parser sends the text, then the unshown text |
| Parser | `["unreadable", reason]` | |
"""

import json
from multiprocessing.connection import Connection
from typing import Any

LARGEST_READ = 4 << 20

_LARGEST_MESSAGE = 1 << 20

type Link = Connection[Any, Any]


def send(link: Link, *fields: object) -> None:
    link.send_bytes(json.dumps(fields).encode())


def receive(link: Link) -> Any:
    return json.loads(link.recv_bytes(_LARGEST_MESSAGE))
