"""clio_cae_summarizer: puts a model's description beside each blob that matches a rule.

put ▶ native hook (csrc/pools/watch.c) ▶ relay.py ▶ supervisor.py ▶ labeler.py ▶ requests.py

The last two run in the labeler's process.
"""
