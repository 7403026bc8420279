"""clio_cae_summarizer: puts a model's description beside each blob that matches a rule.

put ▶ native hook (csrc/pools/watch.c) ▶ relay.py ▶ supervisor.py ▶ labeler.py, in its own process
"""
