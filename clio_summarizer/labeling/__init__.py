"""The labeling engine: which blobs are owed a label, and how each one is made."""
