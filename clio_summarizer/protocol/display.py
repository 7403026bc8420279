"""Showing text that a user or a model wrote."""

from collections.abc import Collection

_BIDI_CONTROLS = (*range(0x202A, 0x202F), *range(0x2066, 0x206A))
_ESCAPES = {
    code: ascii(chr(code))[1:-1]
    for code in (*range(0x20), *range(0x7F, 0xA0), 0x2028, 0x2029, *_BIDI_CONTROLS)
}
_ESCAPES_BUT_LAYOUT = {code: text for code, text in _ESCAPES.items() if chr(code) not in "\n\t"}


def printable(text: str, *, lines: bool = False) -> str:
    """The text with escapes in place of anything that a terminal would obey, or that is not Unicode."""
    return (
        text.translate(_ESCAPES_BUT_LAYOUT if lines else _ESCAPES).encode(errors="backslashreplace").decode()
    )


def unknown_key(key: object, known: Collection[str]) -> str:
    """The warning about a key of a compose file, with the known key that it most resembles."""
    from difflib import get_close_matches  # a sound file starts sooner without it

    guess = get_close_matches(str(key).lower(), known, n=1)
    return f"unknown key {key!r}" + (f" (did you mean {guess[0]}?)" if guess else "")
