"""Compose documents for tests, built from parts."""

RAM = {"path": "ram::tier", "bdev_type": "ram", "capacity_limit": "256MB", "score": 1.0}
FILE = {"path": "${CLIO_STORAGE_ROOT}/blobs.tier", "bdev_type": "file", "capacity_limit": "8GB", "score": 0.5}

INSTRUCTION = "Summarize this."


def core(*tiers, pool_id="512.0", **keys):
    return {"mod_name": "clio_cte_core", "pool_id": pool_id, "storage": list(tiers or [RAM]), **keys}


def indexer(below="512.0"):
    return {"mod_name": "clio_cte_indexer", "pool_id": "564.0", "next_pool_id": below}


def rule(**keys):
    return {"tag_re": r"\.txt$", "blob_re": ".*", "model": "tiny", "prompt": "summarize", **keys}


def summarizer(url=None, *rules, below="512.0", **keys):
    """With a URL it has the given rules, or one that labels the tags named *.txt."""
    entry = {"mod_name": "clio_cae_summarizer", "pool_id": "401.0", "next_pool_id": below}
    if url:
        entry["label_endpoint"] = url
        entry["label_prompts"] = {"summarize": INSTRUCTION}
        entry["label_matches"] = list(rules or [rule()])
    return entry | keys


def entry_point(below="401.0"):
    return {"mod_name": "clio_cae_core", "pool_id": "400.0", "next_pool_id": below}


def compose(*entries):
    return {"compose": list(entries)}


def chain(url=None, *rules, tier=RAM, **summarizer_keys):
    """All four pools: 400.0 over 401.0 over 564.0 over 512.0."""
    return compose(
        core(tier), indexer(), summarizer(url, *rules, below="564.0", **summarizer_keys), entry_point()
    )


def plugin(name, below="512.0", **keys):
    """A module of tests/plugins, as pool 700.0."""
    return {"mod_name": name, "pool_id": "700.0", "next_pool_id": below, **keys}
