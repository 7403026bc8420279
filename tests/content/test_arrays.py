import os

import h5py
import numpy as np
import pytest

from clio_summarizer.content.extract import Unreadable, extract
from clio_summarizer.content.source import Source
from tests.content import files
from tests.content.files import read, saved


def test_hdf5_gives_shapes_types_units_attributes_and_ranges():
    def fill(file):
        file.attrs["title"] = "Run 7"
        ice = file.create_dataset("ocean/ice", data=np.float32([[0.1, np.nan], [2.5, 1]]), compression="gzip")
        ice.attrs["units"] = np.bytes_("m")
        file["ocean"].attrs["grid"] = [2, 2]
        file["sites"] = ["Alert", "Eureka"]
        file["steps"] = 12
        file["unset"] = h5py.Empty("f4")
        file["casts"] = np.array([(1, 7.5), (2, 90)], [("id", "i4"), ("depth", "f8")])

    kind, text, label = read(files.hdf5(fill))
    assert (kind, label) == (
        "dataset",
        "Run 7 (HDF5 file with 6 variables): ice (m), id, depth, sites, steps and unset.",
    )
    assert text.splitlines()[1:] == [
        "title: Run 7",
        "- /ocean/ice: float32 [2 × 2]; 0.1 to 2.5; units: m",
        "- /casts/id: int32 [2]; 1 to 2",
        "- /casts/depth: float64 [2]; 7.5 to 90",
        '- /sites: text [2]; "Alert" and "Eureka"',
        "- /steps: int64; 12",
        "- /unset: float32",
        "Group /ocean: grid: 2 and 2",
    ]


def test_data_comes_before_coordinates_single_values_and_bookkeeping():
    def fill(file):
        file.update({name: np.ones(9) for name in ("area", "edges", "height", "lat", "time_bnds")})
        file.update({"gain": 2, "wind/data": np.ones(99)})
        file["wind/data"].attrs["coordinates"] = "height"
        file["height"].attrs["bounds"] = "edges"

    assert read(files.hdf5(fill))[2].endswith(": wind/data, area, height, lat, gain, edges and time_bnds.")


@pytest.mark.parametrize(
    ("attributes", "titles", "start"),
    [
        ({"title": "none", "Description": "Ice near St. Paul. Made in 1998."}, [], "Ice near St. Paul (HDF5"),
        ({}, ["MgB2 at 8 K"], "MgB2 at 8 K (HDF5"),
        ({}, ["MgB2 at 8 K", "Empty can"], "HDF5"),
    ],
)
def test_a_label_leads_with_the_first_sentence_of_the_title(attributes, titles, start):
    def fill(file):
        file.attrs.update(attributes)
        file.update({"ice": [1, 2]} | {f"entry{index}/title": each for index, each in enumerate(titles)})

    assert read(files.hdf5(fill))[2].startswith(start)


def test_hdf5_is_found_after_a_user_block(tmp_path):
    with h5py.File(tmp_path / "a.mat", "w", userblock_size=512) as file:
        file["ice"] = 1
    assert read((tmp_path / "a.mat").read_bytes())[2] == "HDF5 file with 1 variable: ice."


def test_hdf5_never_leads_to_another_file(tmp_path):
    other, raw = str(tmp_path / "other.h5"), tmp_path / "raw"
    with h5py.File(other, "w") as file:
        file["elsewhere"] = np.full(4, 424242)
    np.full(4, 424242).tofile(raw)
    with h5py.File(tmp_path / "a.h5", "w") as file:
        file["link"] = h5py.ExternalLink(other, "/")
        file["soft"] = h5py.SoftLink("/link/elsewhere")
        file["cycle"] = file["/"]
        file.create_dataset("stored", (4,), "i8", external=[(str(raw), 0, 32)])
        layout = h5py.VirtualLayout((4,), "i8")
        layout[:] = h5py.VirtualSource(other, "elsewhere", (4,))
        file.create_virtual_dataset("virtual", layout)
    assert read((tmp_path / "a.h5").read_bytes())[1].splitlines()[1:] == [
        "- /stored: int64 [4]",
        "- /virtual: virtual, not read",
        "/link links to another file, which was not opened.",
    ]


def test_a_profile_is_short_however_many_variables_there_are():
    _, text, label = read(files.hdf5(lambda file: file.update({f"run{n}/ice": n for n in range(600)})))
    assert label == "HDF5 file with 600 variables: ice."
    assert len(text.splitlines()) == 201


def sparse_hdf5(path, shape):
    with h5py.File(path, "w") as file:
        ice = file.create_dataset("ice", shape, "f4")
        ice[0, 0], ice[-1, -1] = -1, 9


def sparse_npy(path, shape):
    ice = np.lib.format.open_memmap(path, "w+", "f4", shape)
    ice[0, 0], ice[-1, -1] = -1, 9


@pytest.mark.parametrize("write", [sparse_hdf5, sparse_npy])
def test_a_huge_array_is_sampled_from_start_to_end(write, tmp_path):
    write(path := tmp_path / "huge", (50_000, 10_000))
    asked = []
    with path.open("rb") as file:
        source = Source(
            path.stat().st_size, lambda at, size: asked.append(size) or os.pread(file.fileno(), size, at)
        )
        text = extract(source).text
    path.unlink()
    assert "float32 [50,000 × 10,000]" in (profile := text.read(0, text.size).decode())
    assert "-1 to 9 in a sample" in profile
    assert sum(asked) < 20 << 20


@pytest.mark.parametrize("form", ["NETCDF3_CLASSIC", "NETCDF3_64BIT_DATA", "NETCDF4_CLASSIC", "NETCDF4"])
def test_netcdf_gives_dimensions_and_unpacked_ranges(form, tmp_path):
    _, text, label = read(files.netcdf(tmp_path / "a.nc", form))
    assert (
        label == "Arctic run 7 (NetCDF file with 3 variables): Sea ice thickness (sithick, m), snow and time."
    )
    assert (
        "sithick: int16 [time 3 × cell 1,000]; 0.5 to 3.25; long_name: Sea ice thickness; units: m\n" in text
    )
    assert "snow: float32 [cell 1,000]; 0.1 to 0.3\n" in text


def test_a_large_netcdf3_file_is_known_by_its_header(tmp_path):
    data = files.netcdf(path := tmp_path / "a.nc", "NETCDF3_CLASSIC", steps=40_000)
    path.unlink()
    assert "sithick: int16 [time 40,000 × cell 1,000]; long_name" in read(data)[1]


def test_files_cut_short_are_damaged(tmp_path):
    for data in (
        files.netcdf(tmp_path / "a.nc", "NETCDF3_CLASSIC"),
        saved(lambda file: np.save(file, np.ones(999))),
    ):
        with pytest.raises(Unreadable, match="damaged: it is shorter"):
            read(data[:-2000])


def test_an_npy_file_gives_its_shape_and_range():
    data = saved(lambda file: np.save(file, np.asfortranarray(np.arange(6, dtype=">i2").reshape(2, 3))))
    assert read(data)[2] == "NumPy array of int16 [2 × 3], with values 0 to 5."


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_an_npz_file_names_its_arrays(save):
    _, text, label = read(saved(lambda file: save(file, ice=[0.5, 2], sites=["Alert"], step=3)))
    assert label == "NumPy archive with 3 arrays: ice, sites and step."
    assert text.endswith('- ice: float64 [2]; 0.5 to 2\n- sites: text [1]; "Alert"\n- step: int64; 3')


def test_objects_are_never_unpickled(tmp_path):
    class Marker:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "unpickled"),)

    assert read(saved(lambda file: np.save(file, [Marker()])))[2] == "NumPy array of objects [1]."
    assert not (tmp_path / "unpickled").exists()
