"""Which reader gets a blob. A reader, and so its library, is imported when its format is first met."""

import gzip
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module

from clio_summarizer.content import sniff
from clio_summarizer.content.formats import binary, text
from clio_summarizer.content.outcome import (
    LARGEST_CONVERSION,
    Content,
    Unreadable,
    damaged,
    encrypted,
    missing,
    too_large,
)
from clio_summarizer.content.source import Source, as_file, first, in_memory, spread, with_head

type _Reader = Callable[[Source], Content | None]  # None: not that format after all

_READERS = {  # format: its name in messages, module, function
    "pdf": ("PDF", "pdf", "read"),
    "docx": ("DOCX", "word", "read"),
    "pptx": ("PPTX", "slides", "read"),
    "mail": ("email", "mail", "read"),
    "latex": ("LaTeX", "latex", "read"),
    "html": ("HTML", "html", "read"),
    "notebook": ("notebook", "notebook", "read"),
    "hdf5": ("HDF5", "hdf5", "read"),
    "netcdf": ("NetCDF", "netcdf", "read"),
    "npy": ("NumPy", "npy", "read_one"),
    "npz": ("NumPy", "npy", "read_archive"),
    "parquet": ("Parquet", "parquet", "read"),
    "xlsx": ("XLSX", "xlsx", "read"),
}
_NEVER_UNSIGNED = frozenset({"pdf", "docx", "pptx", "xlsx", "h5", "hdf5", "nc4", "npy", "npz", "parquet"})
_HDF5_OFFSETS = [512 << power for power in range(6)]  # after a user block, as in MATLAB's files
_ENCRYPTED_OFFICE = "EncryptedPackage".encode("utf-16-le")
_ENCRYPTED_OTHERS = {b"Salted__": "OpenSSL", b"age-encryption.org/": "age"}


def read(source: Source, name: str) -> Content:
    """Raises `Unreadable` or `MemoryError`."""
    head = first(source, sniff.HEAD_BYTES)
    if sniff.format_of(head, "") != "gzip":
        return _read_unpacked(with_head(source, head), head, sniff.suffix_of(name))
    with _blaming("gzip"), gzip.open(as_file(source)) as packed:
        data = packed.read(LARGEST_CONVERSION)
        whole = not packed.read(1)
    inner, suffix = in_memory(data), sniff.suffix_of(name.lower().removesuffix(".gz"))
    if not data:
        content = Content(inner)
    elif whole:
        content = _read_unpacked(inner, data[: sniff.HEAD_BYTES], suffix)
    elif sniff.format_of(data[: sniff.HEAD_BYTES], suffix):
        raise too_large()
    else:
        with _blaming("text"):
            content = text.read(inner, suffix, whole=False) or binary.read(source, sniff.suffix_of(name))
    return content._replace(kind="document") if content.kind == "plain" else content


def _read_unpacked(source: Source, head: bytes, suffix: str) -> Content:
    found = _format_inside(source, head, suffix)
    if found in _READERS:
        title, module, function = _READERS[found]
        with _blaming(title):
            reader: _Reader = getattr(import_module(f"{__package__}.{module}"), function)
            if content := reader(source):
                return content
    with _blaming("text"):
        if content := text.read(source, suffix):
            return content
    if suffix in _NEVER_UNSIGNED and found is None:
        raise damaged(f".{suffix}", "it lacks that format's signature")
    with _blaming("binary"):
        return binary.read(source, suffix)


def _format_inside(source: Source, head: bytes, suffix: str) -> str | None:
    """Looks into containers, and at the places that `sniff` does not."""
    found = sniff.format_of(head, suffix)
    if found == "zip":
        with _blaming(suffix.upper() if suffix in _NEVER_UNSIGNED else "ZIP"):
            return _format_in_zip(zipfile.ZipFile(as_file(source)))
    if found == "ole" and any(_ENCRYPTED_OFFICE in sample for sample in spread(source, 2, 4 << 20)):
        raise encrypted("Office")
    if head.startswith(b"PARE") and source.read(source.size - 4, 4) == b"PARE":
        raise encrypted("Parquet")
    for signature, tool in _ENCRYPTED_OTHERS.items():
        if head.startswith(signature):
            raise encrypted(tool)
    if any(sniff.format_of(head[offset : offset + 8], "") == "hdf5" for offset in _HDF5_OFFSETS):
        return found or "hdf5"
    return found


def _format_in_zip(archive: zipfile.ZipFile) -> str:
    if any(member.flag_bits & 1 for member in archive.infolist()):
        raise encrypted("ZIP")
    names = archive.namelist()
    if any(name.startswith("word/document") for name in names):
        return "docx"
    if "ppt/presentation.xml" in names:
        return "pptx"
    if "xl/workbook.xml" in names:
        return "xlsx"
    return "npz" if names and all(name.endswith(".npy") for name in names) else "zip"


@contextmanager
def _blaming(title: str) -> Iterator[None]:
    """Parsers report bad input with exceptions of every class."""
    try:
        yield
    except Unreadable, MemoryError:
        raise
    except ImportError as error:
        raise missing((error.name or title).partition(".")[0]) from error
    except Exception as error:
        raise damaged(title, str(error) or type(error).__name__) from error
