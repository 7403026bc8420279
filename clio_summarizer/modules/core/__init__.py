"""clio_cte_core: tags and blobs on tiers. Its hot verbs are native: see `csrc/pools/core.c`."""
