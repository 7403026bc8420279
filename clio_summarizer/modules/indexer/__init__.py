"""clio_cte_indexer: SemanticSearch, as BM25 over the blobs that pass through it."""
