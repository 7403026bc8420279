"""Pool ids."""

from clio_summarizer.protocol.errors import ConfigError

DEFAULT_NEXT_POOL = "512.0"


def parse_pool_id(value: object) -> str:
    """The canonical `major.minor`. A bare major number has minor 0."""
    parts = str(value).strip().split(".")
    if len(parts) > 2 or not all(part.isascii() and part.isdigit() and len(part) <= 10 for part in parts):
        raise ConfigError(f'{value!r} is not a pool id such as "512.0"')
    return f"{int(parts[0])}.{int(parts[1]) if len(parts) == 2 else 0}"
