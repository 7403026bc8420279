"""What is read of a table in text: all of a small one, and windows from start to end of a large."""

import codecs

from clio_summarizer.content.source import WINDOW_BYTES, WINDOWS, Source, spread

WHOLE_BYTES = WINDOWS * WINDOW_BYTES

_CODE_UNIT = 4  # a window begins on a whole unit of UTF-16 or UTF-32


def windows(source: Source, encoding: str) -> list[str]:
    """A single window is the whole text."""
    decode = codecs.getincrementaldecoder(encoding)("replace").decode  # it remembers the byte order
    return [decode(each).removeprefix("\ufeff") for each in spread(source, WINDOWS, WINDOW_BYTES, _CODE_UNIT)]
