"""Each C test, under each sanitizer that CMake builds it for."""

import pytest

from tests.native import build

PROGRAMS = sorted(path.stem.removeprefix("test_") for path in build.ROOT.glob("csrc/tests/test_*.c"))


@pytest.mark.parametrize("program", PROGRAMS)
def test_c_program_passes(built, program):
    options = ["--no-tests=error", "--output-on-failure", "--tests-regex", rf"^{program}\."]
    assert "100% tests passed" in build.run("ctest", "--test-dir", build.FOLDER, *options)
