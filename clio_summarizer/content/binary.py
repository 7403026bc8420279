"""Recognising binary data, and profiling it when its format is unknown."""

import re

from clio_summarizer.content.source import Source, spread

_CONTROLS = bytes(code for code in range(32) if code not in b"\b\t\n\v\f\r\x1b")
_RUN = re.compile(rb"[ -~]{6,}")
_WORD = re.compile(rb"[A-Z]?[a-z]{4}|[A-Z]{5}")
_WORDY = re.compile(rb"[A-Za-z0-9 _./-]")

_SAMPLES, _SAMPLE_BYTES = 8, 32 << 10
_STRING_BYTES, _STRINGS_BYTES = 120, 1500


def is_binary(head: bytes) -> bool:
    """Judge by a blob's first bytes. Text may have a few stray bytes, a legacy encoding or NUL padding."""
    head = head.rstrip(b"\0") or head
    controls = len(head) - len(head.translate(None, _CONTROLS))
    undecodable = 0 if head.isascii() else head.decode(errors="replace").count("\ufffd")
    return controls > 0.05 * len(head) or undecodable > 0.4 * len(head)


def profile(source: Source) -> str:
    """The size, the signature and some readable strings, from a bounded number of bytes."""
    samples = spread(source, _SAMPLES, _SAMPLE_BYTES)
    heading = f"Binary data of {source.size:,} bytes, beginning with hex {samples[0][:8].hex(' ')}."
    strings: dict[bytes, None] = {}
    room = _STRINGS_BYTES
    for run in (run for sample in samples for run in _RUN.findall(sample)):
        string = run.strip()[:_STRING_BYTES]
        if string not in strings and _is_readable(string):
            if (room := room - len(string) - 1) < 0:
                break
            strings[string] = None
    if not strings:
        return f"{heading}\nNo readable strings were found in it."
    return f"{heading}\nReadable strings in it:\n" + b"\n".join(strings).decode()


def _is_readable(string: bytes) -> bool:
    """Most printable runs in compressed or numeric data are accidents: short, and full of punctuation."""
    others = len(_WORDY.sub(b"", string))
    return _WORD.search(string) is not None and others <= (len(string) - 6) // 3
