"""An email as its subject and its decoded text, then who wrote to whom, and the names of its attachments."""

from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import EmailMessage
from typing import cast

from clio_summarizer.content.formats import html, markdown
from clio_summarizer.content.formats.text import decoded
from clio_summarizer.content.outcome import Content, document
from clio_summarizer.content.source import Source, in_memory

_FIELDS = ("From", "To", "Cc", "Bcc", "Date")


def read(source: Source) -> Content | None:
    data = source.read(0, source.size).removeprefix(b"\xef\xbb\xbf").lstrip()
    message = message_from_bytes(data, policy=policy.default)
    if not any(field in message for field in ("Subject", *_FIELDS)):
        return None
    return document("email", _written(message))


def _written(message: EmailMessage) -> str:
    fields = "\n".join(f"{field}: {value}" for field in _FIELDS if (value := _field(message, field)))
    return markdown.titled(_field(message, "Subject"), [*_texts(message), fields])


def _field(message: EmailMessage, name: str) -> str:
    try:
        return str(message.get(name, ""))
    except Exception:  # a malformed address raises errors of several classes
        return next(str(value) for key, value in message.raw_items() if key.lower() == name.lower())


def _texts(part: EmailMessage) -> Iterator[str]:
    if name := part.get_filename():
        yield f"Attachment: {name}"
    if part.is_multipart():
        inner = cast(list[EmailMessage], part.get_payload())
        if part.get_content_type() == "message/rfc822":
            yield from map(_written, inner)
        elif part.get_content_subtype() == "alternative":
            yield from _best_of(inner)
        else:
            for each in inner:
                yield from _texts(each)
    elif part.get_content_maintype() in ("text", "multipart"):  # the latter has lost its boundary
        text = _decoded(part).replace("\r\n", "\n")
        yield (html.visible(text) if part.get_content_subtype() == "html" else text).strip()


def _best_of(alternatives: list[EmailMessage]) -> list[str]:
    """The first that has words, which is the plainest, and any attachments of the others."""
    texts = [list(filter(None, _texts(each))) for each in alternatives]
    best = next(filter(None, texts), [])
    names = (name for each in alternatives for part in each.walk() if (name := part.get_filename()))
    return [*best, *(line for name in names if (line := f"Attachment: {name}") not in best)]


def _decoded(part: EmailMessage) -> str:
    """The declared character set may be missing, unknown or wrong."""
    data = cast(bytes, part.get_payload(decode=True))
    try:
        return data.decode(part.get_content_charset("utf-8"))
    except LookupError, ValueError:
        return decoded(in_memory(data)) or data.decode(errors="replace")
