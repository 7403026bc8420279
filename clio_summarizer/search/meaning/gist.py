"""The words from which a source's vector is made, the most telling first, as the model reads only so many.

A change to them needs a new `format.FORMAT`.
"""

import re
from pathlib import PurePosixPath

from clio_summarizer.content.outline import outline
from clio_summarizer.search.text import parted

_FOLDERS = 2
_OPENING = 450  # characters, which leaves room for headings and definitions
_PURPOSE = 150
_SCANNED = 4096

_WORD = re.compile(r"[^\W_]+")
_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])|_")
# What any profile says.
_FORM = frozenset(
    _WORD.findall(
        """a and archive array arrays columns date different double file float hdf in int missing number numpy
        of others rows sample table text time to uint value values variable variables with"""
    )
)


def gist(name: str, head: bytes, *, is_profile: bool) -> str:
    """The file's name and folders, the outline of its text, and then the words that its text begins with."""
    path = PurePosixPath(name)
    title, folders = (
        " ".join(_words(part.encode(errors="replace")))
        for part in (path.stem, " ".join(path.parent.parts[-_FOLDERS:]))
    )
    words = (word for word in _words(head[:_SCANNED]) if not word.isdigit() and word.lower() not in _FORM)
    said = "" if is_profile else _said(head.decode(errors="replace").replace("\r\n", "\n").strip("\ufeff \n"))
    return f"{title}{folders and f' ({folders})'}. {said} {' '.join(dict.fromkeys(words))}"


def _said(head: str) -> str:
    found = outline(head)
    defined = (f"{name}: {purpose[:_PURPOSE]}" for name, purpose in found.definitions)
    return _JOINT.sub(
        " ", " ".join([" ".join([found.title, *found.opening])[:_OPENING], *found.headings, *defined])
    )


def _words(text: bytes) -> list[str]:
    return _WORD.findall(parted(text).decode(errors="replace"))
