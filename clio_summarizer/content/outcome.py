"""What extraction yields: content, or the reason why there is none."""

import re
from importlib.util import find_spec
from typing import Literal, NamedTuple

from clio_summarizer.content.source import Source, in_memory

type Kind = Literal["plain", "document", "dataset", "binary"]

LARGEST_CONVERSION = 64 << 20  # bytes of text from one document, and bytes unpacked from one gzip file
LARGEST_UNSHOWN = 8 << 20  # bytes; the index takes no more

_EXTRAS = {"h5py": "hdf5"}
_MISSING = "its format needs the module "


class Content(NamedTuple):
    text: Source  # UTF-8; the blob's own bytes may hold a few invalid ones
    kind: Kind = "plain"
    label: str = ""  # for a dataset or binary data: one sentence made from the facts alone
    unshown: bytes = b""  # UTF-8 that `text` leaves out: search finds it, and no model sees it


class Unreadable(Exception):
    """The blob is encrypted, scanned, damaged or over a limit, or needs a library. The message says which."""


def converted(text: str, kind: Kind = "document", label: str = "") -> Content:
    data = text.encode(errors="replace")
    if len(data) > LARGEST_CONVERSION:
        raise too_large()
    return Content(in_memory(data), kind, label)


def document(title: str, text: str) -> Content:
    """`title` names the format."""
    if not (text := re.sub(r"\n{3,}", "\n\n", text).strip()):
        raise Unreadable(f"the {title} file holds no text")
    return converted(text)


def too_large() -> Unreadable:
    return Unreadable(f"the file holds over {LARGEST_CONVERSION >> 20} MiB to convert, which is the limit")


def damaged(what: str, detail: object) -> Unreadable:
    return Unreadable(f"the {what} file is damaged: {' '.join(str(detail).split())[:200]}")


def encrypted(what: str) -> Unreadable:
    return Unreadable(f"the {what} file is encrypted: store a copy that has no password")


def missing(module: str) -> Unreadable:
    package = f"clio-summarizer[{_EXTRAS[module]}]" if module in _EXTRAS else "clio-summarizer's dependencies"
    return Unreadable(f"{_MISSING}{module}: install {package}, then run backfill")


def is_now_installed(reason: str) -> bool:
    """Whether the reason is a missing library that has since been installed."""
    return reason.startswith(_MISSING) and bool(find_spec(reason.removeprefix(_MISSING).partition(":")[0]))
