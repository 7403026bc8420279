import csv
import datetime
import gzip
import io
import re
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from clio_summarizer.content.extract import extract
from clio_summarizer.content.formats import workbooks, xlsx
from clio_summarizer.content.source import Source, in_memory
from tests.content import files
from tests.content.files import CSV, CSV_LABEL, read

PROFILE = """\
Table of 4 rows and 5 columns.
- station: text, 4 different values; "Alert", "Eureka", "Resolute" and "Tromsø"
- date: date; 2024-03-01 to 2024-04-20
- thickness_m: number; -0.5 to 2.5
- samples: number; 9 to 1200
- note: text, 4 different values; "first year", "ridged, old", "thin" and "café\""""


def rewritten(cell=str, **dialect):
    rows = ([cell(each) for each in row] for row in csv.reader(io.StringIO(CSV)))
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


SAME = {
    "clean": CSV,
    "crlf": CSV.replace("\n", "\r\n"),
    "cr": CSV.replace("\n", "\r"),
    "bom": CSV.encode("utf-8-sig"),
    "utf-16": rewritten(delimiter="\t").encode("utf-16"),
    "cp1252": CSV.encode("cp1252"),
    "gzip": gzip.compress(CSV.encode()),
    "quoted": rewritten(quoting=csv.QUOTE_ALL),
    "decimal commas": rewritten(lambda cell: cell.replace(".", ",").replace("1200", "1.200"), delimiter=";"),
    "thousands": CSV.replace("1200", '"1,200"'),
    "bracketed negative": CSV.replace("-0.5", "(0.5)"),
    "sep line": "sep=|\n" + rewritten(delimiter="|"),
    "empty rows": CSV.replace("\nEureka", "\n\n  \nEureka") + ",,,,\n,,,,\n",
    "trailing separator": CSV.replace("\n", ",\n"),
    "decomposed": CSV.replace("é", "e\u0301"),
}


@pytest.mark.parametrize("name", ["ice.CSV", ""])
@pytest.mark.parametrize("data", SAME.values(), ids=SAME)
def test_however_a_table_is_saved_it_has_one_profile(data, name):
    assert read(data, name) == ("dataset", PROFILE, CSV_LABEL)


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("Ice survey, spring\n\n" + CSV, ["Ice survey spring"]),
        ("Ice survey,,,,\n,,,,\n" + CSV, ["Ice survey"]),
        ("Exported,2024-05-01\nBy,Ann\n" + CSV, ["Exported 2024-05-01", "By Ann"]),
        ("Place,,Ice,Ice,\n" + CSV, ["Place Ice Ice"]),
        (CSV + "Total,,4,1254,\n", ["Total 4 1254"]),
    ],
)
def test_what_surrounds_a_table_becomes_a_note(text, notes):
    assert read(text, "a.csv") == ("dataset", "\nNote: ".join([PROFILE, *notes]), CSV_LABEL)


def test_a_first_row_of_words_that_recur_below_is_data():
    rows = b"p,steam pressure,Pa\nt,steam heat,K\nq,gas pressure,Pa\nr,flue pressure,Pa\n"
    assert extract(in_memory(rows), "tags.csv").label.startswith("Table of 4 rows and 3 unnamed")


def test_a_row_of_units_is_no_data():
    _, text, label = read(CSV.replace("note\n", "note\n,,[m],,\n"), "a.csv")
    assert "- thickness_m: number; -0.5 to 2.5; units: m\n" in text
    assert label == CSV_LABEL.replace("thickness_m", "thickness_m (m)")


@pytest.mark.parametrize(
    ("cells", "facts"),
    [
        ("1.5|n/a|#DIV/0!|3", "number; 1.5 to 3; 2 missing"),
        ("about 1|2|3|4", 'number; 2 to 4; also "about 1"'),
        ("5 kg|2.5 kg", "number; 2.5 to 5; units: kg"),
        ("a\u200cb|c\x07", 'text, 2 different values; "a\u200cb" and "c"'),
        ("5 kg|2 g", 'text, 2 different values; "5 kg" and "2 g"'),
        ("1,200|7", 'number; no range, as "1,200" can be read two ways'),
        ("9007199254740993|1", "number; 1 to 9007199254740993"),
        ("00501|02134", 'text, 2 different values; "00501" and "02134"'),
        ("01/02/2024|31/01/2024", "date; 2024-01-31 to 2024-02-01"),
        ("01/02/2024|01/31/2024", "date; 2024-01-02 to 2024-01-31"),
        ("01/02/2024|03/04/2024", 'date; no range, as "01/02/2024" can be read two ways'),
        ("2024-01-02T10:00:00Z|2024-03-04 11:00", "date and time; 2024-01-02 to 2024-03-04"),
    ],
)
def test_a_column_is_read_as_it_is_spelt(cells, facts):
    text = "id;x\n" + "".join(f"{index};{cell}\n" for index, cell in enumerate(cells.split("|")))
    assert read(text, "a.csv")[1].splitlines()[2] == f"- x: {facts}"


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("1,2\n3,4\n5,6\n", "Table of 3 rows and 2 unnamed columns."),
        ("a,b\n", "Table of 0 rows and 2 columns: a and b."),
        ("depth\n1\n2\n", "Table of 2 rows and 1 column: depth."),
        ("city,land\nOslo,Norway\n", "Table of 1 row and 2 columns: city and land."),
        (
            "land,1990,1991\nNorway,4.2,4.3\nChad,5.9,6.1\n",
            "Table of 2 rows and 3 columns: land, 1990 and 1991.",
        ),
        (
            "measure,1990,1991,1992,1993\n" + "Births per woman,4.2,4.3,4.1,4\n" * 5,
            'Table of 5 rows and 5 columns: measure ("Births per woman") and years from 1990 to 1993.',
        ),
        ("age,0,1,2\n18,0.1,0.2,0.3\n19,0.2,0.3,0.4\n", "Table of 2 rows and 4 columns: age, 0, 1 and 2."),
        (
            "h (m, in), v (m/s, out)\n1,2\n3,4\n5,6\n7,8\n",
            "Table of 4 rows and 2 columns: h (m, in) and v (m/s, out).",
        ),
        (
            "# day,mm\n#\n# Rain at Alert\n1,2\n3,4\n5,6\n7,8\n",
            "Table of 4 rows and 2 columns: # day and mm.",
        ),
        (",a,b\n0,1,2\n1,3,4\n", "Table of 2 rows and 3 columns: column 1, a and b."),
        ("Site,Alert\n\nday,mm\n1,2\n2,5\n3,0\n", "Table of 3 rows and 2 columns: day and mm."),
        ("Just a sentence.\nAnd another.\n", ""),
    ],
)
def test_tables_of_other_shapes(text, label):
    assert read(text, "a.csv")[2] == label


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
def test_a_huge_table_is_sampled_from_start_to_end(encoding):
    def line(index):
        return (
            f'{index + 10**8},"{"x" * 60}\n,{"y" * 25}"\n' if index else "id,note".ljust(99) + "\n"
        ).encode(encoding)

    width, asked = len(line(1)), []

    def fetch(offset, size):
        asked.append(size)
        return b"".join(map(line, range(offset // width, (offset + size) // width + 1)))[offset % width :][
            :size
        ]

    content = extract(Source(width * (50_000_000 + 1), fetch), "huge.csv")
    assert content.label == "Table of about 50,000,000 rows and 2 columns: id and note."
    text = content.text.read(0, content.text.size).decode()
    assert "- id: number; 100000001 to 150000000\n" in text
    assert "from a sample" in text
    assert sum(asked) < 9 << 20  # the windows, for the encoding and for the rows


def test_a_sheet_is_profiled_as_a_csv_is():
    rows = list(csv.reader(io.StringIO(CSV)))
    typed = [[a, datetime.date.fromisoformat(b), float(c), int(d), e] for a, b, c, d, e in rows[1:]]
    _, text, label = read(files.workbook(Ice=[[], rows[0], *typed], Unused=[]))
    assert (text, label) == tuple(each.replace("Table", 'Excel sheet "Ice"') for each in (PROFILE, CSV_LABEL))


def test_a_workbook_names_its_sheets():
    _, text, label = read(files.workbook(Ice=[["depth", "site"], [1, "a"]], Cost=[["euros"], [5]]))
    assert label == "Excel workbook of 2 sheets (Ice and Cost) with columns: depth, site and euros."
    assert text.endswith('Sheet "Cost" of 1 row and 1 column.\n- euros: number; 5')


@pytest.mark.parametrize("statistics", [True, False])
def test_parquet_gives_types_units_and_ranges(statistics):
    _, text, label = read(files.parquet(write_statistics=statistics))
    assert label == "Parquet table of 3 rows and 3 columns: station, depth (m) and casts."
    assert '- station: string; "Alert" and "Eureka"\n- depth: float; 0.1 to 90; units: m\n' in text


@pytest.mark.parametrize("statistics", [True, False])
def test_parquet_times_keep_their_range(statistics):
    times = pa.table({"seen": pa.array([1, 86_400 * 10**9 + 1], pa.timestamp("ns", "UTC"))})
    text = read(files.saved(lambda file: pq.write_table(times, file, write_statistics=statistics)))[1]
    assert re.search(r"1970-01-01 00:00:00\S* to 1970-01-02 00:00:00", text)


def test_day_numbers_are_explained():
    assert read("date,x\n45352,1\n45402,2\n", "a.csv")[1].splitlines()[1] == (
        "- date: number; 45352 to 45402, which as spreadsheet dates is 2024-03-01 to 2024-04-20"
    )


def test_total_as_a_category_is_data():
    assert read("sex,n\n" + "Male,1\nTotal,2\n" * 3, "a.csv")[2].startswith("Table of 6 rows")


@pytest.mark.parametrize(
    ("held", "rows", "extent"), [(1 << 30, "1,234 rows", "0 to 1233"), (0, "about 1,200 rows", "0 to 98")]
)
def test_a_long_sheet_is_sampled(held, rows, extent, monkeypatch):
    monkeypatch.setattr(xlsx, "_CELLS", 100)
    monkeypatch.setattr(workbooks, "_HELD_BYTES", held)
    content = xlsx.read(in_memory(files.workbook(Ice=[["depth"], *([depth] for depth in range(1234))])))
    assert content.label == f'Excel sheet "Ice" of {rows} and 1 column: depth.'
    assert f"number; {extent}\nRanges and values are from a sample" in content.text.read(0, 999).decode()


def test_text_cells_outside_the_sample_and_the_described_sheets_are_kept_for_search(monkeypatch):
    monkeypatch.setattr(xlsx, "_CELLS", 100)
    monkeypatch.setattr(xlsx, "_SHEETS", 1)
    rows = [["id", "depth", "site"], *([f"S{index}", index, "Alert"] for index in range(999))]
    content = xlsx.read(in_memory(files.workbook(Ice=rows, Spare=[["sledge", 1], ["sledge", 2]])))
    lines = content.unshown.decode().splitlines()
    assert lines == ["id, depth, site", *(f"S{index}, Alert" for index in range(999)), "Spare", "sledge"]
    assert b"S501" not in content.text.read(0, content.text.size)


def test_text_cells_are_kept_up_to_a_limit(monkeypatch):
    monkeypatch.setattr(xlsx, "LARGEST_UNSHOWN", 9)
    assert xlsx.read(in_memory(files.workbook(Ice=[[f"S{n}"] for n in range(99)]))).unshown == b"S0\nS1\nS2"


def test_a_held_and_a_streamed_workbook_have_one_profile(monkeypatch):
    book = openpyxl.Workbook()
    book.properties.title = "Ice survey"
    noon = datetime.datetime(2024, 3, 1, 12)
    book.active.append([None, None, "seen", "day", "at", "ok", "ratio", "count"])
    for index, ratio in enumerate([0.5, "#DIV/0!", 1e20]):
        book.active.append([None, index, noon, noon.date(), noon.time(), True, ratio, 10**12])
    source = in_memory(files.saved(book.save))
    held = xlsx.read(source)
    monkeypatch.setattr(workbooks, "_HELD_BYTES", 0)
    assert xlsx.read(source).text.read(0, 9999) == held.text.read(0, 9999)
    assert held.label.startswith('Ice survey (Excel sheet "Sheet" of 3 rows and 7 columns): column 2, seen')


@pytest.mark.parametrize("declared", [rb"\g<0>", b"", b'<dimension ref="A1"/>'])
@pytest.mark.parametrize("corner", ["XFD1048576", "CA1048576"])
def test_a_stray_cell_in_the_far_corner_fits_in_memory(corner, declared):
    book = openpyxl.load_workbook(io.BytesIO(files.workbook(Ice=[["depth", "site"], [1, "a"], [2, "b"]])))
    book.active[corner] = " "
    edited = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(files.saved(book.save))) as old, zipfile.ZipFile(edited, "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(rb"<dimension[^>]*>", declared, old.read(name)))
    assert read(edited.getvalue())[2] == 'Excel sheet "Ice" of 2 rows and 2 columns: depth and site.'


def test_a_long_table_in_gzip_is_known_by_its_start():
    packed = gzip.compress(b"depth,note\n") + gzip.compress((b"1," + b"x" * 1021 + b"\n") * 1024) * 200
    assert read(packed, "a.csv.gz")[2] == "Table of about 66,000 rows or more and 2 columns: depth and note."


@pytest.mark.parametrize("serial", ["4471", "E4471"])
@pytest.mark.parametrize("sensors", [1, 3, 6, 9, 20])
def test_a_logger_table_has_details_names_units_and_remarks(sensors, serial):
    rows = [
        ["TOA5", "Stordalen", "CR1000", serial, "CR1000.Std.32", "CPU:soil.CR1", "1234", "Soil30"],
        ["TIMESTAMP", "RECORD", *(f"T_Avg({index})" for index in range(sensors))],
        ["TS", "RN", *["Deg C"] * sensors],
        ["", "", *["Avg"] * sensors],
        *([f"2024-07-12 0{hour}:00:00", hour, *[hour + 0.5] * sensors] for hour in range(9)),
    ]
    csv.writer(file := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    _, text, label = read(file.getvalue(), "CR1000_Soil.dat")
    assert label.startswith(f"Table of 9 rows and {sensors + 2} columns: TIMESTAMP (TS), RECORD (RN)")
    assert "- T_Avg(0): number; 0.5 to 8.5; units: Deg C\n" in text
    assert "Note: TOA5 Stordalen" in text


@pytest.mark.parametrize("unmeasured", [2, 3])
def test_first_rows_with_words_for_values_are_data(unmeasured):
    text = "site,lead\n" + "Alert,ND\n" * unmeasured + "Eureka,1.5\n" * 9
    assert read(text, "a.csv")[2] == f"Table of {unmeasured + 9} rows and 2 columns: site and lead."
