"""What a blob's first bytes and its name say about its format. This runs on every blob, and loads no parser.

A signature outranks the name. Text goes to the table reader if its name says so, or if its name says nothing
and its lines have the shape of records. JSON that opens as records has a reader of its own. Each reader has
the last word.
"""

import re

HEAD_BYTES = 32 << 10
SEPARATORS = "\t;|,"  # a tie goes to the earlier, since commas also occur inside values
TABLE_SUFFIXES = frozenset({"csv", "tsv", "tab", "psv"})
RECORD_SUFFIXES = frozenset({"jsonl", "ndjson"})

_START = re.compile(
    rb"""(?P<pdf>%PDF-\d) | (?P<gzip>\x1f\x8b\x08) | (?P<zip>PK\x03\x04) | (?P<ole>\xd0\xcf\x11\xe0)
    | (?P<hdf5>\x89HDF\r\n\x1a\n) | (?P<netcdf>CDF[\x01\x02\x05]) | (?P<npy>\x93NUMPY) | (?P<parquet>PAR1\x15)
    | (?:\xef\xbb\xbf)? \s*+ (?:
        (?P<html>(?:<\?xml[^>]*+>\s*+)? (?i:<!doctype\s+html|<html[\s>]))
        | (?P<notebook>\{\s*+"(?:cells|nbformat)"\s*:)
    )""",
    re.VERBOSE,
)
_RECORDS = re.compile(rb'(?:\xef\xbb\xbf)?\s*+(?:\[\s*+\{\s*+"|\{ *+"[^\r\n]*\}[ \t,]*+[\r\n]\s*+\{)')
_BY_SUFFIX = {
    **dict.fromkeys(["html", "htm", "xhtml"], "html"),
    **dict.fromkeys(["tex", "ltx"], "latex"),
    "ipynb": "notebook",
    "eml": "mail",
}
_SILENT_SUFFIXES = frozenset({"", "txt", "dat", "data", "out", "asc"})
_SEPARATORS = SEPARATORS.encode()
_QUOTED = re.compile(rb'"[^"]*+"')
_NUMERIC_FIELD = re.compile(rb'(?:^|[\t;|,]) *+"?[-+]?\.?\d[\d.eE+-]*+"? *+(?:[\t;|,\r]|$)')


def suffix_of(name: str) -> str:
    """In small letters. The end of `run.2024` or of `v1.2/notes` is no suffix."""
    _, dot, suffix = name.rpartition(".")
    return suffix.lower() if dot and suffix.isalnum() and not suffix.isdigit() else ""


def format_of(head: bytes, suffix: str) -> str | None:
    if start := _START.match(head):
        return start.lastgroup
    if suffix == "pdf" and b"%PDF-" in head[:1024]:
        return "pdf"
    return _BY_SUFFIX.get(suffix)


def may_be_records(head: bytes, suffix: str) -> bool:
    """Whether it opens as a JSON array of objects, or as JSON Lines."""
    return suffix in RECORD_SUFFIXES or _RECORDS.match(head) is not None


def may_be_table(head: bytes, suffix: str) -> bool:
    if suffix not in _SILENT_SUFFIXES:
        return suffix in TABLE_SUFFIXES
    # The last line may be cut, or hold totals.
    lines = head.rstrip(b" \r\n\t;|,").rsplit(b"\n" if b"\n" in head else b"\r", 4)[-4:-1]
    if len(lines) < 3 or not lines[2].strip():
        return False
    bare = [_QUOTED.sub(b"", line) if b'"' in line else line for line in lines]
    for separator in _SEPARATORS:
        if separator in bare[2] and bare[2].count(separator) in (
            bare[1].count(separator),
            bare[0].count(separator),
        ):
            return _NUMERIC_FIELD.search(lines[2]) is not None
    return False
