import gzip
import inspect
import json
import random
import struct
import subprocess
import sys
import textwrap

import pytest

from clio_summarizer.content.extract import Content, Unreadable, extract, is_plain, name_hint
from clio_summarizer.content.source import in_memory
from tests.content.files import SENTENCE, picture, read, saved

PLAIN = {
    "ascii": "plain\r\n\ttext",
    "japanese": "北極海の氷" * 9999,
    "padded": "padded" + "\0" * 4000,
    "terminal": "\x1b[1mbold",
    "prose": "First, we sailed north, slowly.\nThen, in 1998, we stopped.\n" * 20,
    "code": inspect.getsource(textwrap),
    "log": "".join(f"2024-03-01 12:00:{n:02},123 INFO worker, started\n" for n in range(40)),
    "json": json.dumps({"steps": [{"loss": n / 7} for n in range(40)]}, indent=1),
    "begins like parquet": "PAR1 is a receptor.",
    "mentions html": "Write <html> at the top.",
}
RECORD_LIKE = {
    "tabbed log": "".join(f"INFO\t{n}\tworker started\n" for n in range(40)),
    "piped log": "".join(f"2024-03-01 12:00:00 | {n} | started\n" for n in range(40)),
    "array literal": "table = [\n" + "    [1, 2, 3],\n" * 40 + "]\n",
    "c array": "int table[] = {\n" + "  1, 2, 3,\n" * 40 + "};\n",
    "calls": "".join(f"move(x, {n}, y)\n" for n in range(40)),
    "verse": "In spring, 1998, we left\n" + "In winter, 1999, we came back\n" * 9,
    "report ending in a table": f"{SENTENCE}\n" * 30 + "a,b\n" + "1,2\n" * 9,
    "markdown table": "| name | size |\n|---|---|\n" + "| a | 1 |\n" * 9,
    "other json": '{"cells": [1, 2, 3]}',
}


@pytest.mark.parametrize("text", PLAIN.values(), ids=PLAIN)
def test_ordinary_text_needs_no_parser(text):
    source = in_memory(text.encode())
    assert is_plain(source)
    assert extract(source) == Content(source)


@pytest.mark.parametrize("text", RECORD_LIKE.values(), ids=RECORD_LIKE)
def test_text_that_only_resembles_a_table_stays_text(text):
    source = in_memory(text.encode())
    assert extract(source, "notes.txt") == Content(source)


def test_a_stray_byte_does_not_change_the_encoding():
    assert is_plain(in_memory("Tromsø og Bodø, blåbær på fjellet ".encode() + b"\xff."))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (SENTENCE, "utf-16"),
        (SENTENCE, "utf-16-be"),
        (SENTENCE, "utf-32"),
        ("Le relevé a trouvé une glace plus fine près du détroit, à l’été.", "cp1252"),
        ("Meet at the café", "latin-1"),
        ("Экспедиция обнаружила более тонкий лёд по всему северному проливу.", "cp1251"),
        ("北極海の氷は、これまでのどの冬よりも薄くなっていることが分かりました。", "shift_jis"),
    ],
)
def test_other_encodings_become_utf8(text, encoding):
    assert read(text.encode(encoding)) == ("document", text, "")


@pytest.mark.parametrize("lines", [1000, 100_000])
@pytest.mark.parametrize(("encoding", "kind"), [("cp1252", "document"), ("utf-8", "plain")])
def test_an_encoding_may_show_only_far_into_a_text(encoding, kind, lines):
    text = f"{SENTENCE}\n" * lines + "Le relevé a trouvé une glace plus fine près du détroit, à l’été."
    found, converted, _ = read(text.encode(encoding))
    assert (found, converted[-100:]) == (kind, text[-100:])


@pytest.mark.parametrize("lines", [1000, 100_000])
def test_one_stray_byte_does_not_outweigh_the_utf8_after_it(lines):
    filler = f"{SENTENCE}\n".encode() * 1000
    ending = "Tromsø og Bodø, blåbær på fjellet.\n".encode() * 20
    assert is_plain(in_memory(filler + b"It\x92s thin.\n" + filler * (lines // 1000) + ending))


def test_a_table_may_show_its_encoding_in_its_last_row():
    text = "id,place\n" + "1,Alert\n" * 9000 + "2,Île d’été près de Québec\n"
    assert '"Île d’été près de Québec"' in read(text.encode("cp1252"), "a.csv")[1]


def test_text_that_ends_in_binary_data_stays_text():
    assert is_plain(in_memory(SENTENCE.encode() * 1000 + random.Random(0).randbytes(9000)))


def test_gzip_is_unpacked():
    assert read(gzip.compress(SENTENCE.encode()), "notes.txt.gz") == ("document", SENTENCE, "")


def test_a_gzip_bomb_is_over_the_limit():
    with pytest.raises(Unreadable, match="over 64 MiB"):
        read(gzip.compress(b"a" * (1 << 20)) * 2000)


@pytest.mark.parametrize(
    "data",
    [
        bytes(100),
        random.Random(0).randbytes(5000),
        struct.pack("500d", *range(500)),
        struct.pack("2000h", *range(2000)),
        struct.pack("2000i", *range(2000)),
    ],
    ids=["zeros", "random", "doubles", "shorts", "integers"],
)
def test_binary_data_is_profiled(data):
    kind, text, label = read(data)
    assert kind == "binary"
    assert label.startswith(f"Binary data of {len(data):,} bytes")
    assert f"{len(data):,} bytes" in text


def test_a_profile_shows_strings_and_little_noise():
    noise = random.Random(0).randbytes(1 << 20)
    _, text, label = read(b"\0sea_ice_thickness\0" + noise + b"\0Polar survey, 1998\0")
    lines = text.splitlines()
    assert (lines[2], lines[-1]) == ("sea_ice_thickness", "Polar survey, 1998")
    assert len(lines) < 20
    assert "sea_ice_thickness" in label


def test_a_profile_names_the_type():
    assert "Portable Network Graphics" in read(saved(lambda file: picture().save(file, "png")))[2]


@pytest.mark.parametrize(
    ("tag", "blob", "hint"),
    [("/a/b.csv", "data", "/a/b.csv"), ("run.txt", "b.csv", "b.csv"), ("a.csv", "v.2", "a.csv")],
)
def test_the_hint_is_the_name_with_a_suffix(tag, blob, hint):
    assert name_hint(tag, blob) == hint


def test_the_caller_loads_no_parser():
    program = """if True:
        import sys
        from clio_summarizer.content.extract import extract
        from clio_summarizer.content.source import in_memory
        print(extract(in_memory(b"a,b\\n1,2\\n"), "a.csv").kind)
        print([name for name in sys.modules if ".formats" in name or name in ("numpy", "chardet")])
    """
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "dataset\n[]\n"
