# A persistent, searchable store with no labels. A summarizer that has no rules forwards everything.
compose:
  - mod_name: clio_cte_core
    pool_name: cte_core
    pool_id: "512.0"
    storage:
      - path: "${CLIO_STORAGE_ROOT}/blobs.tier"
        bdev_type: file

  - mod_name: clio_cte_indexer
    pool_name: indexer
    pool_id: "564.0"
    next_pool_id: "512.0"

  - mod_name: clio_cae_summarizer
    pool_name: summarizer
    pool_id: "401.0"
    next_pool_id: "564.0"
