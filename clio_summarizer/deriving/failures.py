"""When failed work is tried again, and how its reason is kept."""

RETRY_S = 1.0  # after the store or a database fails
LATER_ROUNDS_S = (5.0, 30.0, 300.0, 3600.0, 21600.0)  # after the model fails

_REASON_CHARACTERS = 600


def storable(reason: str) -> str:
    """Short, and valid Unicode."""
    return reason[:_REASON_CHARACTERS].encode(errors="replace").decode()
