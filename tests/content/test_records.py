import csv
import gzip
import io
import json

import pytest

from clio_summarizer.content.extract import extract
from clio_summarizer.content.source import Source
from tests.content.files import CSV, read

RECORDS = [
    row | {"thickness_m": float(row["thickness_m"]), "samples": int(row["samples"])}
    for row in csv.DictReader(io.StringIO(CSV))
]


def lines(records, end="\n"):
    return "".join(json.dumps(record, ensure_ascii=False) + end for record in records)


SAME = {
    "array": (json.dumps(RECORDS), "JSON table"),
    "indented": (json.dumps(RECORDS, indent=2), "JSON table"),
    "bom": (json.dumps(RECORDS).encode("utf-8-sig"), "JSON table"),
    "lines": (lines(RECORDS), "JSON Lines table"),
    "crlf and empty lines": (lines(RECORDS, "\r\n\r\n"), "JSON Lines table"),
    "utf-16": (lines(RECORDS).encode("utf-16"), "JSON Lines table"),
    "gzip": (gzip.compress(lines(RECORDS).encode()), "JSON Lines table"),
}


@pytest.mark.parametrize(("data", "title"), SAME.values(), ids=SAME)
def test_records_are_profiled_as_a_csv_is(data, title):
    assert read(data) == tuple(each.replace("Table", title) for each in read(CSV))


def test_nested_and_absent_fields():
    records = [
        {"id": 1, "site": {"name": "Alert", "lat": 82.5}, "tags": ["ice", "snow"], "ok": True},
        {"id": 2, "site": None, "tags": [], "ok": False},
        {"id": 3, "site": {"name": "Eureka", "lat": 80}},
    ]
    assert read(lines(records))[1].splitlines()[1:] == [
        "- id: number; 1 to 3",
        '- site.name: text, 2 different values; "Alert" and "Eureka"; 1 missing',
        "- site.lat: number; 80 to 82.5; 1 missing",
        '- tags: list; "ice" and "snow"',
        '- ok: text, 2 different values; "true" and "false"; 1 missing',
    ]


def test_lines_that_are_no_record_are_counted():
    _, text, label = read("# export\n" + lines(RECORDS) + '{"station": "Nu', "a.jsonl")
    assert label.startswith("JSON Lines table of 4 rows")
    assert text.endswith("Left out, as no record: 2 lines.")


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"stations": RECORDS}),
        json.dumps(RECORDS[:1]),
        json.dumps([*RECORDS, 7]),
        json.dumps([{"a": 1}, {"b": 2}, {"c": 3}]),
        json.dumps(RECORDS)[:-30],
        json.dumps(RECORDS) + ".forEach(plot);",
        json.dumps(RECORDS) + " " * 200 + "is what the server sent.",
        lines(RECORDS[:2]) + "These are examples.\n" * 9,
    ],
)
def test_other_json_stays_text(text):
    assert read(text, "a.json") == ("plain", text, "")


@pytest.mark.parametrize("is_array", [True, False])
def test_a_huge_file_is_sampled_from_start_to_end(is_array):
    count, asked = 50_000_000, []

    def line(index):
        record = json.dumps({"id": 10**8 + index, "parts": [{"id": 1}, {"id": 2}], "note": '}, {"id": 3}'})
        return (
            f"{',' if index else '['}{record}{']' if index == count - 1 else ' '}"
            if is_array
            else f"{record}\n"
        ).encode()

    width = len(line(0))

    def fetch(offset, size):
        asked.append(size)
        data = b"".join(map(line, range(offset // width, (offset + size) // width + 1)))
        return data[offset % width :][:size]

    content = extract(Source(width * count, fetch))
    assert content.label.endswith("table of about 50,000,000 rows and 3 columns: id, parts and note.")
    assert "- id: number; 100000000 to 149999999\n" in content.text.read(0, content.text.size).decode()
    assert sum(asked) < 9 << 20  # the windows, for the encoding and for the rows


@pytest.mark.parametrize("write", [json.dumps, lines])
def test_records_longer_than_a_window(write):
    label = read(write([{"id": index, "page": "x" * 400_000} for index in range(20)]), "a.jsonl")[2]
    assert label.endswith("table of about 20 rows and 2 columns: id and page.")
