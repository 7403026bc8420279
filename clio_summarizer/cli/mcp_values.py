"""How names and labels appear in every MCP tool."""

from urllib.parse import quote, unquote

from mcp.types import ToolAnnotations

from clio_summarizer.protocol.records import encode_name

PREVIEW_MAX = 1000  # characters of a label, in a list
READ_ONLY = ToolAnnotations(read_only_hint=True, open_world_hint=False)

_NOT_UNICODE = "percent-encoded:"


def preview(label: str | None) -> str | None:
    return label[:PREVIEW_MAX] + "…" if label and len(label) > PREVIEW_MAX else label


def name_out(name: str) -> str:
    """JSON cannot carry a name that is not UTF-8, so such a name travels percent-encoded."""
    raw = encode_name(name)
    plain = raw.decode(errors="replace") == name and not name.startswith(_NOT_UNICODE)
    return name if plain else _NOT_UNICODE + quote(raw)


def name_in(name: str) -> str:
    encoded = name.startswith(_NOT_UNICODE)
    return unquote(name.removeprefix(_NOT_UNICODE), errors="surrogateescape") if encoded else name
