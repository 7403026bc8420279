# What runs when no compose file is given: a persistent store, search, and labels from the embedded model.
# Nothing leaves the machine.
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
    embedding_model: sentence-transformers/all-MiniLM-L6-v2  # search by meaning too; `add` fetches it

  - mod_name: clio_cae_summarizer
    pool_name: summarizer
    pool_id: "401.0"
    next_pool_id: "564.0"
    label_api: local
    label_prompts:
      describe: "In one sentence, what is this text about?"
    label_matches:
      - tag_re: ".*"
        blob_re: ".*"
        model: HuggingFaceTB/SmolLM2-360M-Instruct
        prompt: describe
        context_length: 384
        num_predict: 48
        reduce: outline
        # A small model invents things after its main clause, and loops without the penalty.
        options: {repeat_penalty: 1.15, stop: ["\n", ", which", ", specifically", ", including"]}
    # A concept for each folder, and for any other name. This model is slow, so each waits to be asked for.
    concept_matches:
      - &concepts
        tag_re: '^(/.*)/[^/]+$'
        concept: '\1'
        model: HuggingFaceTB/SmolLM2-360M-Instruct
        summarize: on_request
        batch_size: 5
        max_tokens: 200
        context_length: 2048
        options: {repeat_penalty: 1.1}
      - {<<: *concepts, tag_re: ".*", concept: '\0'}

  - mod_name: clio_cae_core
    pool_name: cae_core
    pool_id: "400.0"
    next_pool_id: "401.0"
