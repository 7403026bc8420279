"""A fact's id: its number, scrambled and spelt in four letters or more.

Small models must copy ids, so they are short. They hold no digit, so an id is never mistaken for a place in
a list. Neighbouring numbers get unlike ids, so a slip of one letter seldom names another fact of the slice.
"""

_LETTERS = "bcdfghjkmnpqrstvwxz"  # no vowels, so that no id is a word
_BASE = len(_LETTERS)
_SHORTEST = 4
_LONGEST = 14  # within a 64-bit integer
_STRIDE = 2_654_435_761  # shares no factor with the base, so the scramble can be undone


def fact_id(number: int) -> str:
    length = _SHORTEST
    while number >= _BASE**length:
        length += 1
    scrambled = number * _STRIDE
    return "".join(_LETTERS[scrambled // _BASE**place % _BASE] for place in range(length))


def fact_number(text: str) -> int | None:
    """None if no fact can have that id."""
    if not _SHORTEST <= len(text) <= _LONGEST or text.strip(_LETTERS):
        return None
    size: int = _BASE ** len(text)
    scrambled: int = sum(_LETTERS.index(letter) * _BASE**place for place, letter in enumerate(text))
    number = scrambled * pow(_STRIDE, -1, size) % size
    return number if fact_id(number) == text else None
