"""How well search finds real files, and how true the embedded model's labels are. See docs/quality.md."""
