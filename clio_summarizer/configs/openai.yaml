# A persistent, searchable store, labeled by a server that speaks the OpenAI protocol: vLLM, llama.cpp or
# a hosted service. Set the endpoint and the model. Whatever matches a rule is sent to that server.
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
    label_api: openai
    label_endpoint: "http://127.0.0.1:8000/v1"
    # The token is read for each request, from the file if it exists. A local server needs none.
    label_api_key_file: "${HOME}/.config/clio-summarizer/token"
    label_api_key_env: MODEL_API_KEY
    label_concurrency: 8
    label_prompts:
      summarize: "Summarize the following text in two sentences. Name its main subjects."
    label_matches:
      # Prose is read in full, and its parts are merged into one summary.
      - tag_re: '\.(txt|md|rst|tex|pdf|docx|html)$'
        model: "Qwen/Qwen2.5-7B-Instruct"
        prompt: summarize
        context_length: 8192
        num_predict: 200
        reduce: tree
      # Anything else costs one call.
      - model: "Qwen/Qwen2.5-7B-Instruct"
        prompt: summarize
        context_length: 8192
        num_predict: 200
        reduce: excerpt
