import random
import struct

import pytest

from clio_summarizer.content.extract import extract
from clio_summarizer.content.source import in_memory


@pytest.mark.parametrize(
    "data",
    [
        b"plain\r\n\ttext",
        "北極海の氷".encode() * 999,
        b"caf\xe9 au lait",
        b"padded" + bytes(4000),
        b"\x1b[1mbold",
    ],
    ids=["ascii", "japanese", "latin-1", "padded", "terminal"],
)
def test_text_is_left_as_it_is(data):
    text, is_profile = extract(in_memory(data))
    assert (text.read(0, text.size), is_profile) == (data, False)


@pytest.mark.parametrize(
    "data",
    [bytes(100), random.Random(0).randbytes(5000), struct.pack("500d", *range(500))],
    ids=["zeros", "random", "doubles"],
)
def test_binary_data_is_profiled(data):
    text, is_profile = extract(in_memory(data))
    assert is_profile
    assert f"{len(data):,} bytes" in text.read(0, text.size).decode()


def test_a_profile_shows_strings_and_little_noise():
    noise = random.Random(0).randbytes(1 << 20)
    text, _ = extract(in_memory(b"\0sea_ice_thickness\0" + noise + b"\0Polar survey, 1998\0"))
    lines = text.read(0, text.size).decode().splitlines()
    assert (lines[2], lines[-1]) == ("sea_ice_thickness", "Polar survey, 1998")
    assert len(lines) < 20
