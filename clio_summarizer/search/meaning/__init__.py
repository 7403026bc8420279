"""Search by meaning: a sentence-embedding model, the vectors that it makes, and their part in a ranking."""
