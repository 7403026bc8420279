"""NumPy's .npy and .npz files. An array of objects is a pickle, so only its header is read."""

import math
import zipfile
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy_format

from clio_summarizer.content.formats import profile, roles
from clio_summarizer.content.formats.arrays import Array, Describer, Slices
from clio_summarizer.content.outcome import Content, damaged
from clio_summarizer.content.source import Source, as_file

_UNPACKED_BYTES = 512 << 20  # of one archive: to seek in a member is to unpack what lies before


def read_one(source: Source) -> Content:
    array = _array("", as_file(source), source.size)
    variables = Describer().describe(array)
    if array.dtype.names:
        return profile.of_arrays("NumPy record array", variables, {})
    return profile.of_array("NumPy array", variables[0])


def read_archive(source: Source) -> Content:
    describer, room = Describer(), _UNPACKED_BYTES
    variables: list[profile.Variable] = []
    with zipfile.ZipFile(as_file(source)) as archive:
        members = archive.infolist()
        for member in members[: profile.MOST_VARIABLES]:
            with archive.open(member) as file:
                array = _array(member.filename.removesuffix(".npy"), file, member.file_size)
                if member.compress_type != zipfile.ZIP_STORED:
                    if member.file_size > room:
                        array.read = None
                    else:
                        room -= member.file_size
                variables += describer.describe(array)
    total = profile.counted(len(members), "array")
    if len(members) < min(len(variables), profile.MOST_VARIABLES):  # some are arrays of records
        total += f" of {len(variables):,} variables"
    return profile.of_arrays("NumPy archive", roles.main_first(variables), {}, total=total)


def _array(name: str, file: IO[bytes], size: int) -> Array:
    is_first_version = npy_format.read_magic(file) == (1, 0)
    header = npy_format.read_array_header_1_0 if is_first_version else npy_format.read_array_header_2_0
    shape, _, dtype = header(file)
    if dtype.hasobject or not dtype.itemsize:
        return Array(name, shape, dtype, None)
    start = file.tell()
    if start + math.prod(shape) * dtype.itemsize > size:
        raise damaged("NumPy", "it is shorter than its array")

    def read(place: Slices) -> Any:
        """A block is one run of the file. In Fortran order it is another block, which samples as well."""
        skipped = 0
        for part, length in zip(place, shape, strict=True):
            skipped = skipped * length + part.start
        file.seek(start + skipped * dtype.itemsize)
        return np.frombuffer(
            file.read(math.prod(part.stop - part.start for part in place) * dtype.itemsize), dtype
        )

    return Array(name, shape, dtype, read)
