# A persistent, searchable store, labeled by a model that runs on this machine. It needs no server.
# The model is downloaded once; `model` may also be a folder.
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
      - model: HuggingFaceTB/SmolLM2-360M-Instruct
        prompt: describe
        context_length: 384
        num_predict: 48
        reduce: outline
        # A small model invents things after its main clause, and loops without the penalty.
        options: {repeat_penalty: 1.15, stop: ["\n", ", which", ", specifically", ", including"]}
