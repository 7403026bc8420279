"""Files of each format, written by the libraries that people use."""

import io

import docx
import h5py
import netCDF4
import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
from fpdf import FPDF
from PIL import Image

from clio_summarizer.content.extract import extract
from clio_summarizer.content.outline import outline
from clio_summarizer.content.quotation import quoted_label
from clio_summarizer.content.source import in_memory

SENTENCE = "The survey found thinner ice across the northern strait than in any earlier winter."
CSV = """\
station,date,thickness_m,samples,note
Alert,2024-03-01,1.25,1200,first year
Eureka,2024-03-15,2.5,14,"ridged, old"
Resolute,2024-04-02,0.75,9,thin
Tromsø,2024-04-20,-0.5,31,café
"""
CSV_LABEL = "Table of 4 rows and 5 columns: station, date, thickness_m, samples and note."


def read(data, name=""):
    """The kind, the text and the label."""
    content = extract(in_memory(data.encode() if isinstance(data, str) else data), name)
    return content.kind, content.text.read(0, content.text.size).decode(errors="replace"), content.label


def quoted(data, name=""):
    """The label that needs no model."""
    text = read(data, name)[1]
    return quoted_label(outline(text), text)


def saved(save):
    save(buffer := io.BytesIO())
    return buffer.getvalue()


def pdf(*pages, password=None):
    """A page is a text or an image."""
    document = FPDF()
    document.set_font("helvetica", size=10)
    if password:
        document.set_encryption("owner", password)
    for page in pages:
        document.add_page()
        if isinstance(page, str):
            document.cell(text=page)
        else:
            document.image(page)
    return bytes(document.output())


def picture():
    return Image.linear_gradient("L")


def word():
    document = docx.Document()
    document.add_heading("Ice report")
    paragraph = document.add_paragraph("Thick")
    paragraph.add_run("ness fell.").bold = True
    row = document.add_table(1, 2).rows[0]
    row.cells[0].text, row.cells[1].text = "Alert", "1.25"
    return saved(document.save)


def hdf5(fill=lambda file: file.create_dataset("ice", data=np.arange(5000.0)), **options):
    def save(buffer):
        with h5py.File(buffer, "w", **options) as file:
            fill(file)

    return saved(save)


def netcdf(path, form, steps=3):
    with netCDF4.Dataset(path, "w", format=form) as file:
        file.title = "Arctic run 7"
        file.createDimension("time", None)
        file.createDimension("cell", 1000)
        file.createVariable("time", "f8", ("time",))[:] = np.arange(steps)
        ice = file.createVariable("sithick", "i2", ("time", "cell"), fill_value=-999)
        ice.setncatts({"long_name": "Sea ice thickness", "units": "m", "scale_factor": 0.01})
        ice[0, :2] = [0.5, 3.25]
        file.createVariable("snow", "f4", ("cell",))[:2] = [0.1, 0.3]
    return path.read_bytes()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book.save)


def parquet(**options):
    depth = pa.field("depth", pa.float32(), metadata={"units": "m"})
    schema = pa.schema([("station", pa.string()), depth, ("casts", pa.list_(pa.int8()))])
    table = pa.table([["Alert", "Eureka", None], [7.5, 0.1, 90], [[1], [], [2]]], schema=schema)
    return saved(lambda buffer: pq.write_table(table, buffer, row_group_size=2, **options))
