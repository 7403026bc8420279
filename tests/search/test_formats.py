"""Documents and datasets are found by the text that is extracted from them."""

import gzip
import io

import numpy as np
import psutil
from fpdf import FPDF

from clio_summarizer.content.source import in_memory
from clio_summarizer.modules.indexer.reading import read_text, shown
from tests.composes import FILE, compose, core, indexer
from tests.content.files import read, workbook
from tests.search.conftest import keys


def pdf(text):
    document = FPDF()
    document.add_page()
    document.set_font("Helvetica")
    document.cell(text=text)
    return bytes(document.output())


def passages(client, query):
    return [hit.passage for hit in client.search_sources(query)]


def test_documents_are_found_by_their_text_and_not_their_markup(client):
    files = {
        "a.pdf": pdf("The walrus sleeps"),
        "b.html": b"<div class='banner'>The wal<b>rus</b> sleeps</div>",
        "c.txt": "The walrus sleeps".encode("utf-16"),
        "d.txt.gz": gzip.compress(b"The walrus sleeps"),
    }
    for name, content in files.items():
        client.tag(name).put("data", content)
    assert sorted(keys(client.search("walrus"))) == [(name, "data") for name in files]
    assert [passage.replace("*", "") for passage in passages(client, "walrus")] == ["The walrus sleeps"] * 4
    assert client.search("helvetica banner div") == []


def test_an_array_is_found_by_its_profile(client):
    archive = io.BytesIO()
    np.savez_compressed(archive, ice_thickness=np.arange(12.0).reshape(3, 4))
    client.tag("run").put("out.npz", archive.getvalue())
    [passage] = passages(client, "thickness")
    assert "ice_thickness" in passage


def test_a_table_is_found_by_any_cell(client):
    rows = [f"station{i},{i}.5" for i in range(5000)]
    client.tag("t").put("depths.csv", "\n".join(["place,depth", *rows]).encode())
    [passage] = passages(client, "station3777")
    assert "station3777,3777.5" in passage


def test_a_workbook_is_found_by_any_text_cell_and_has_a_vector_of_its_profile(client):
    book = workbook(Samples=[["id", "grams"], *([f"STD-24-{index:03}", 1.5] for index in range(99))])
    client.tag("t").put("samples.xlsx", book)
    [passage] = passages(client, "041")
    assert "STD-24-041" in passage.replace("*", "")
    profile = read(book)[1]
    assert "041" not in profile
    assert shown(read_text(in_memory(book), "").extracted).decode() == profile


def test_a_damaged_file_is_found_by_name_and_by_such_text_as_it_is(client):
    client.tag("t").put_many({"thesis.pdf": pdf("walrus")[:400], "n.ipynb": b'{"cells": [{"source": "walrus'})
    assert passages(client, "thesis") == [""]
    assert keys(client.search("walrus obj endobj")) == [("t", "n.ipynb")]


def test_a_passage_needs_no_second_parse(start):
    indexed = compose(core(FILE), indexer())
    client = start(indexed)
    client.tag("a.pdf").put("data", pdf("The walrus sleeps"))
    assert passages(client, "walrus") == ["The walrus sleeps"]
    assert psutil.Process(client.runtime.pid).children()
    client.runtime.stop()
    client = start(indexed)
    assert passages(client, "walrus") == ["The walrus sleeps"]
    assert not psutil.Process(client.runtime.pid).children()
