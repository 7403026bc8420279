"""What the XML of Word and PowerPoint files has in common."""

from typing import Any

_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"


def drop_repeats(part: Any, *others: str) -> None:
    """Remove the copies that are kept for older programs, and the elements with any of the `others` tags."""
    for repeat in list(part.iter(_FALLBACK, *others)):
        repeat.getparent().remove(repeat)
