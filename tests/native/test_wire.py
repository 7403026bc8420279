"""Python and C give the same numbers to methods, statuses and flags."""

import re

import pytest

from clio_summarizer.protocol.methods import Flag, Method, Status
from tests.native.build import ROOT


def c_enum(name):
    header = re.sub(r"/\*.*?\*/", "", (ROOT / "csrc/base/wire.h").read_text(), flags=re.DOTALL)
    body = re.search(rf"enum {name} \{{(.*?),\s*\}};", header, re.DOTALL)[1]
    members = (member.split("=") for member in body.split(","))
    return {key.strip().removeprefix("CLIO_"): int(value) for key, value in members}


def test_python_has_every_native_method():
    assert c_enum("clio_method").items() <= Method.__members__.items()


@pytest.mark.parametrize(
    ("python", "name", "only_native"),
    [
        (Status, "clio_status", {"WOULD_BLOCK", "INTERRUPTED", "ASK_RUNTIME", "GONE"}),
        (Flag, "clio_flag", {"FIRST", "PIECE"}),
    ],
)
def test_the_rest_are_equal(python, name, only_native):
    shared = {key: value for key, value in c_enum(name).items() if key not in only_native}
    assert shared == dict(python.__members__)


def test_no_two_methods_share_an_id():
    assert len(Method) == len(Method.__members__)
