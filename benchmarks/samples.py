"""The same content in each format that has a reader."""

import gzip
import io
import json
from collections.abc import Callable
from email.message import EmailMessage
from typing import Any, Literal

import docx
import fpdf
import h5py  # type: ignore[import-untyped]
import netCDF4
import numpy as np
import openpyxl  # type: ignore[import-untyped]
import pptx
import pyarrow  # type: ignore[import-untyped]
import pyarrow.parquet  # type: ignore[import-untyped]


def samples(lines: list[str]) -> dict[str, bytes]:
    """A document with a paragraph for each line, or a table with ten rows for each, in every format."""

    def saved(save: Callable[[io.BytesIO], object]) -> bytes:
        save(file := io.BytesIO())
        return file.getvalue()

    def save_hdf5(file: io.BytesIO) -> None:
        with h5py.File(file, "w") as arrays:
            arrays["readings"] = readings

    def netcdf(kind: Literal["NETCDF3_CLASSIC", "NETCDF4"]) -> bytes:
        arrays = netCDF4.Dataset("sample", "w", format=kind, memory=0)
        axes = [
            arrays.createDimension(*axis) for axis in zip(("time", "sensor"), readings.shape, strict=True)
        ]
        arrays.createVariable("readings", "f8", axes)[:] = readings
        return bytes(arrays.close())

    readings = np.random.default_rng(len(lines)).random((10 * len(lines), 4))
    pdf, word, workbook = fpdf.FPDF(), docx.Document(), openpyxl.Workbook()
    pdf.add_page()
    pdf.set_font("helvetica")
    for line in lines:
        pdf.cell(text=line, new_x="LMARGIN", new_y="NEXT")
        word.add_paragraph(line)
    for row in [list("abcd"), *readings.tolist()]:
        workbook.active.append(row)
    deck, mail = pptx.Presentation(), EmailMessage()
    for start in range(0, len(lines), 10):
        body: Any = deck.slides.add_slide(deck.slide_layouts[1]).placeholders[1]
        body.text = "\n".join(lines[start : start + 10])
    mail["Subject"] = lines[0]
    mail.set_content("\n".join(lines), cte="base64")
    records = (json.dumps(dict(zip("abcd", row, strict=True))) for row in readings.tolist())
    columns = pyarrow.table(dict(zip("abcd", readings.T, strict=True)))
    cells = [{"cell_type": "markdown", "source": [line], "metadata": {}} for line in lines]
    return {
        "pdf": bytes(pdf.output()),
        "docx": saved(word.save),
        "pptx": saved(deck.save),
        "eml": bytes(mail),
        "tex": ("\\section{Notes}\n" + "\n\n".join(lines)).encode(),
        "html": ("<!doctype html><html><body><p>" + "<p>".join(lines)).encode(),
        "ipynb": json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}).encode(),
        "txt.gz": gzip.compress("\n".join(lines).encode("utf-16")),
        "csv": saved(lambda file: np.savetxt(file, readings, "%.5f", ",", header="a,b,c,d", comments="")),
        "jsonl": "\n".join(records).encode(),
        "xlsx": saved(workbook.save),
        "parquet": saved(lambda file: pyarrow.parquet.write_table(columns, file)),
        "npy": saved(lambda file: np.save(file, readings)),
        "npz": saved(lambda file: np.savez_compressed(file, readings=readings)),
        "h5": saved(save_hdf5),
        "nc": netcdf("NETCDF3_CLASSIC"),
        "nc4": netcdf("NETCDF4"),
        "bin": readings.tobytes(),
    }
