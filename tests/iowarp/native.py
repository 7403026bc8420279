"""IOWarp's own clients, unmodified. Each function runs in a process that holds the bindings."""

import importlib
import os
import sys

from benchmarks.iowarp import Iowarp


def attach(home, pool_id):
    Iowarp().load_client(home)
    if pool_id:
        os.environ["CLIO_CTE_POOL"] = pool_id
    cte = _cte()
    assert cte.clio_init(cte.RuntimeMode.kClient, False)
    assert cte.initialize_cte("", cte.PoolQuery.Dynamic())


def _cte():
    return sys.modules["clio_cte_core_ext"]


def _contexts():
    return importlib.import_module("clio_cee").ContextInterface()


def put(tag, blobs, score=None):
    handle = _cte().Tag(tag)
    for name, data in blobs.items():
        handle.PutBlob(name, data)
        if score is not None:
            handle.ReorganizeBlob(name, score)


def put_together(tag, blobs):
    client, tag_id = _cte().get_cte_client(), _cte().Tag(tag).GetTagId()
    puts = [client.AsyncPutBlob(tag_id, name, data) for name, data in blobs.items()]
    assert {put.wait() for put in puts} == {0}


def delete(tag, *names):
    for name in names:
        assert _cte().get_cte_client().DelBlob(_cte().Tag(tag).GetTagId(), name)


def blobs(tag):
    return set(_cte().Tag(tag).GetContainedBlobs())


def _get_many(tag, names):
    client, tag_id = _cte().get_cte_client(), _cte().Tag(tag).GetTagId()
    sizes = {name: client.AsyncGetBlobSize(tag_id, name) for name in names}
    sizes = {name: size.result() for name, size in sizes.items() if not size.wait()}
    reads = {name: client.AsyncGetBlob(tag_id, name, size) for name, size in sizes.items() if size}
    return {name: data.result() for name, data in reads.items() if not data.wait()}


def get(tag, name):
    """None if it is missing."""
    return _get_many(tag, [name]).get(name)


def labels(tag):
    """The text of each label, by its source's name."""
    found = _get_many(tag, [name for name in blobs(tag) if name.endswith("_label")])
    return {name.removesuffix("_label"): data.decode() for name, data in found.items()}


def score(tag, name):
    return _cte().Tag(tag).GetBlobScore(name)


def own_tags():
    return _cte().get_cte_client().TagQuery(".*", 0, _cte().PoolQuery.Local())


def bundle(tag, path):
    context = importlib.import_module("clio_cee").AssimilationCtx(f"file::{path}", f"iowarp::{tag}", "binary")
    assert _contexts().context_bundle([context]) == 0


def query(prompt, count):
    return _contexts().context_query(".*", ".*", count, prompt=prompt)


def destroy(tag):
    assert _contexts().context_destroy([tag]) == 0
