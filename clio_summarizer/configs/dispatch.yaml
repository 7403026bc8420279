# The whole chain in memory: CAE core, summarizer, indexer, CTE core. Programs address pool 512.0.
# The indexer is below the summarizer, so a search finds labels as well as what they describe.
# With no server at the endpoint, puts and searches work and labels stay pending.
compose:
  - mod_name: clio_cte_core
    pool_name: cte_core
    pool_id: "513.0"
    storage:
      - path: "ram::cte_ram_tier1"
        bdev_type: ram
        capacity_limit: "128MB"

  - mod_name: clio_cte_indexer
    pool_name: indexer
    pool_id: "564.0"
    next_pool_id: "513.0"

  - mod_name: clio_cae_summarizer
    pool_name: summarizer
    pool_id: "401.0"
    next_pool_id: "564.0"
    label_endpoint: "http://127.0.0.1:11434"
    label_prompts:
      summarize: "Summarize the following text in one short sentence."
    label_matches:
      - tag_re: '\.txt$'
        model: "gemma3:1b"
        prompt: summarize

  - mod_name: clio_cae_core
    pool_name: cae_core
    pool_id: "512.0"
    next_pool_id: "401.0"
