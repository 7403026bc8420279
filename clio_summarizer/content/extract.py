"""What `content: auto` shows the model and the search index.

UTF-8 text is recognised here and left as it is. Everything else is read by a parser process.
"""

from clio_summarizer.content import sniff
from clio_summarizer.content.binary import is_utf8_text, telling_bytes
from clio_summarizer.content.outcome import Content, Unreadable
from clio_summarizer.content.source import Source, first

__all__ = ["Content", "Unreadable", "extract", "is_plain", "name_hint"]


def extract(source: Source, name: str = "") -> Content:
    """Blocks, and is safe across threads. `name` is the file's name, as a hint.

    Raises `Unreadable`, whatever the source raises, and `OSError` if no parser process can start.
    """
    if is_plain(source, name):
        return Content(source)
    from clio_summarizer.content import parsers

    return parsers.shared.parse(source, name)


def is_plain(source: Source, name: str = "", *, or_table: bool = False) -> bool:
    """Whether `extract` would return the blob's own bytes at once, with no wait for a parser.

    With `or_table`, UTF-8 that may hold a table counts too.
    """
    head, suffix = first(source, sniff.HEAD_BYTES), sniff.suffix_of(name)
    return not head or (
        sniff.format_of(head, suffix) is None
        and (or_table or not (sniff.may_be_table(head, suffix) or sniff.may_be_records(head, suffix)))
        and is_utf8_text(telling_bytes(source, head))
    )


def name_hint(tag: str, blob: str) -> str:
    """The one of a blob's two names that tells its format."""
    return blob if sniff.suffix_of(blob) else tag
