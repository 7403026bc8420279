"""Binary data of no format that is read: its type, its size and some readable strings."""

import re
from collections.abc import Iterator

import puremagic

from clio_summarizer.content.formats.profile import brief, counted, listed
from clio_summarizer.content.outcome import Content, converted
from clio_summarizer.content.source import Source, spread

_RUN = re.compile(rb"[ -~]{6,}")
_WORD = re.compile(rb"[A-Z]?[a-z]{4}|[A-Z]{5}")
_PHRASE = re.compile(r"[a-z]{3}[ _/-][A-Za-z]{4}")  # too orderly to be an accident
_WORDY = re.compile(rb"[A-Za-z0-9 _./-]")

_SAMPLES, _SAMPLE_BYTES = 8, 32 << 10
_STRING_BYTES, _STRINGS_BYTES = 120, 1500
_STRINGS_IN_LABEL = 3
_TELLING_BYTES = 4  # of a signature; a shorter one is often an accident


def read(source: Source, suffix: str) -> Content:
    samples = spread(source, _SAMPLES, _SAMPLE_BYTES)
    subject = f"Binary data of {counted(source.size, 'byte')}"
    if kind := _type(samples[0], suffix):
        subject += f" ({kind.strip()})"
    strings = list(_strings(samples))
    heading = f"{subject}, beginning with hex {samples[0][:8].hex(' ')}."
    if not strings:
        return converted(f"{heading}\nNo readable strings were found in it.", "binary", f"{subject}.")
    phrases = list(filter(_PHRASE.search, strings))[:_STRINGS_IN_LABEL]
    quoted = listed([f'"{brief(phrase, 60)}"' for phrase in phrases])
    profile = "\n".join([heading, "Readable strings in it:", *strings])
    return converted(profile, "binary", f"{subject} that holds {quoted}." if quoted else f"{subject}.")


def _type(head: bytes, suffix: str) -> str:
    """Many formats share a container's signature, so one is named only if it has the suffix or no rival."""
    try:
        matches = [match for match in puremagic.magic_string(head) if match.name]
    except puremagic.PureError:
        return ""
    if named := [match for match in matches if suffix and match.extension == f".{suffix}"]:
        return str(named[0].name)
    telling = [match for match in matches if len(match.byte_match.strip(b"\0\xff")) >= _TELLING_BYTES]
    names = {match.name for match in telling if match.confidence == telling[0].confidence}
    return names.pop() if len(names) == 1 else ""


def _strings(samples: list[bytes]) -> Iterator[str]:
    room = _STRINGS_BYTES
    runs = (run.strip()[:_STRING_BYTES] for sample in samples for run in _RUN.findall(sample))
    for string in filter(_is_readable, dict.fromkeys(runs)):
        if (room := room - len(string) - 1) < 0:
            return
        yield string.decode()


def _is_readable(string: bytes) -> bool:
    """Most printable runs in compressed or numeric data are accidents: short, and full of punctuation."""
    others = len(_WORDY.sub(b"", string))
    return _WORD.search(string) is not None and others <= (len(string) - 6) // 3
