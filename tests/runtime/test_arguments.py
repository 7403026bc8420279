"""A wrong argument gets an error that names it, and changes nothing."""

import re

import numpy as np
import pytest

import clio_summarizer as clio
from tests import composes as c

WRONG_TYPES = {
    "clio.connect(home=5)": "home must be a str or a path, not int",
    "client.tag(None)": "a tag's name must be a str, not NoneType",
    "client.rename_tag('t', None)": "the new name must be a str",
    "client.tag_name('t')": "a tag's id must be an int",
    "client.find_tags(re.compile('t'))": "tag_re must be a str, not Pattern",
    "client.find_blobs(None, 5)": "blob_re must be a str",
    "client.find_changes(1.5)": "since_ns must be an int, not float",
    "client.find_changes(0, 'now')": "until_ns must be an int",
    "client.search(b'ice')": "a query must be a str, not bytes",
    "client.search_sources('ice', '5')": "k must be an int, not str",
    "client.assimilate('t', text=b'x')": "text must be a str",
    "client.assimilate('t', file=5)": "file must be a str or a path",
    "client.wait_for_labels('5')": "timeout must be a number, not str",
    "client.backfill(tag_re=5)": "tag_re must be a str",
    "client.retry(blob_re=b'x')": "blob_re must be a str",
    "client.unregister_target(None)": "a tier's path must be",
    "client.concept(5)": "a concept's name must be a str",
    "client.concept('c').add_fact(5)": "a fact must be a str",
    "client.concept('c').add_fact('x', None)": "an attribution must be a str",
    "client.concept('c').add_facts('one')": "facts must be a list of facts, not str",
    "client.concept('c').delete_fact(None)": "a fact's id must be a str",
    "client.concept('c').facts('one')": "ids must be a list",
    "client.concept('c').summarize('5')": "timeout must be a number",
    "tag.put('doc', 'text')": "content must be bytes or another buffer, not str",
    "tag.put('doc', b'', offset=1.0)": "an offset must be an int, not float",
    "tag.put('doc', b'', score='1')": "a score must be a number",
    "tag.put('doc', b'', if_version='1')": "a version must be an int",
    "tag.put_many('doc')": "blobs must be a dict, or pairs",
    "tag.put_many([5])": "must be a pair of a name and its data",
    "tag.put_stream('doc', b'whole')": "pieces must be an iterable of buffers, not bytes",
    "tag.get('doc', version='1')": "a version must be an int",
    "tag.get_into('doc', b'fixed')": "must be a writable, contiguous buffer, not bytes",
    "tag.get_into('doc', np.array([None] * 4))": "an array of Python objects",
    "tag.truncate('doc', 1.5)": "a size must be an int, not float",
    "tag.truncate(None, 1)": "a name must be a str",
    "tag.label(5)": "a name must be a str",
    "tag.label_info(None)": "a name must be a str",
    "tag.scan('1')": "newer_than must be an int",
}
WRONG_VALUES = {
    "client.concept('')": "a concept's name is text of 1 to 4,000 bytes",
    "client.wait_for_labels(float('nan'))": "timeout must be a number, not NaN",
    "client.search('ice', -1)": "k must not be negative",
    "client.find_changes(2**70)": "since_ns is 1,180,591,620,717,411,303,424, and the limit is",
    "tag.get('doc', version=-1)": "a version must not be negative",
    "tag.set_score('doc', 2)": "a score must be from 0 to 1",
}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with clio.start(c.compose(c.core(c.FILE), c.indexer()), home=home), clio.connect(home=home) as client:
        client.tag("t").put("doc", b"sea ice!")
        yield client


@pytest.mark.parametrize("call", [*WRONG_TYPES, *WRONG_VALUES])
def test_the_error_names_the_cause(client, call):
    tag = client.tag("t")
    kind = TypeError if call in WRONG_TYPES else clio.InvalidArgument
    with pytest.raises(kind, match=re.escape((WRONG_TYPES | WRONG_VALUES)[call])):
        eval(call, {"clio": clio, "client": client, "tag": tag, "np": np, "re": re})
    assert (client.find_blobs(), tag.get("doc")) == ([("t", "doc")], b"sea ice!")


def test_numpy_numbers_and_paths_pass_for_numbers_and_strings(client, tmp_path):
    assert len(client.search("ice", np.int64(1))) == 1
    assert client.tag("t").get("doc", np.uint8(4), np.int32(3)) == b"ice"
    assert client.wait_for_labels(np.float32(1))
    client.register_target(tmp_path / "tier", "file", np.int64(1 << 20))
    assert client.targets()[-1].capacity == 1 << 20
    client.unregister_target(tmp_path / "tier")
