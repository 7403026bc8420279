"""One hit for each source, by its text, label and names, on a real runtime."""

import pytest

from tests.composes import chain
from tests.search.conftest import keys


@pytest.fixture
def labeling(start, model):
    model.script = lambda request: "About a walrus." if "tusks" in request.prompt else "About the weather."
    return start(chain(model.url))


def add(client, files):
    for path, content in files.items():
        client.tag(path).put("data", content.encode())
    assert client.wait_for_labels()


def paths(client, query, **filters):
    return [hit.tag for hit in client.search_sources(query, **filters)]


def test_a_label_finds_its_source_and_adds_to_its_text(labeling):
    add(labeling, {"a.txt": "long tusks", "b.txt": "walrus tusks", "c.txt": "walrus rain", "d.txt": "rain"})
    hits = labeling.search_sources("walrus")
    assert [(hit.tag, hit.blob, hit.label, hit.passage) for hit in hits] == [
        ("b.txt", "data", "About a walrus.", "walrus tusks"),
        ("c.txt", "data", "About the weather.", "walrus rain"),
        ("a.txt", "data", "About a walrus.", "long tusks"),
    ]
    assert hits[0].score > hits[1].score > hits[2].score > 0
    assert paths(labeling, "walrus", blob_re="data") == [hit.tag for hit in hits]
    assert paths(labeling, "walrus", blob_re=".*_label") == []


def test_plain_search_returns_labels_as_blobs_and_ignores_names(labeling):
    add(labeling, {"a.txt": "long tusks", "walrus.txt": "rain"})
    assert [(hit.tag, hit.blob, hit.source) for hit in labeling.search("walrus")] == [
        ("a.txt", "data_label", "data")
    ]


def test_a_label_goes_with_its_source(labeling):
    add(labeling, {"a.txt": "tusks", "b.txt": "tusks", "c.txt": "tusks"})
    assert len(paths(labeling, "walrus")) == 3
    labeling.tag("a.txt").put("data", b"rain")
    labeling.tag("b.txt").delete("data")
    labeling.delete_tag("c.txt")
    assert labeling.search("walrus") == labeling.search_sources("walrus") == []


def test_a_blob_that_a_user_named_like_a_label_is_its_own_source(client):
    client.tag("t").put_many({"a": b"ice", "a_label": b"walrus"})
    assert keys(client.search_sources("walrus")) == [("t", "a_label")]
    assert [hit.label for hit in client.search_sources("ice")] == [None]


def test_a_file_name_counts_for_more_than_a_folder(client):
    add(client, {"/p/ice/a.md": "x", "/p/b/SeaIce2019.md": "y", "/p/c/d.md": "z"})
    assert paths(client, "ice") == ["/p/b/SeaIce2019.md", "/p/ice/a.md"]


def test_what_every_name_has_counts_only_if_nothing_else_matches(client):
    add(client, {"/home/ice/a.md": "walrus", "/home/ice/b.md": "rain", "/home/ice/c.md": "sea ice"})
    assert paths(client, "which is the ice data at home") == ["/home/ice/c.md"]
    assert len(paths(client, "home")) == 3


def test_a_tag_name_finds_its_blobs_and_the_best_of_them_first(client):
    client.tag("arctic").put_many({f"n{i}": b"rain" for i in range(200)} | {"z": b"walrus"})
    client.tag("tropics").put_many({f"n{i}": b"walrus" for i in range(200)} | {"mangrove": b"\0\1" * 50})
    assert {hit.tag for hit in client.search_sources("arctic", 500)} == {"arctic"}
    assert len(client.search_sources("arctic", 500)) == 201
    assert keys(client.search_sources("arctic walrus", 1)) == [("arctic", "z")]
    assert [(hit.blob, hit.passage) for hit in client.search_sources("mangroves")] == [("mangrove", "")]


def test_names_follow_renames(client):
    add(client, {"/p/walrus": "x", "/p/other": "y"})
    for old, new in [("walrus", "seal"), ("seal", "walrus")]:
        assert paths(client, old) == [f"/p/{old}"]
        client.rename_tag(f"/p/{old}", f"/p/{new}")
        assert (paths(client, old), paths(client, new)) == ([], [f"/p/{new}"])


def test_the_passage_is_where_the_query_matches(client):
    filler = "Nothing of note happened on this day.\n" * 2000
    add(client, {"log": f"The sea was calm.\n{filler}The sea ice\nbroke up.\n{filler}"})
    assert "The sea ice broke up." in client.search_sources("sea-ice")[0].passage
    assert client.search_sources("log")[0].passage.startswith("The sea was calm.")
