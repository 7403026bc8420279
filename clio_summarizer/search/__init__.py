"""Full-text search over blobs, with no knowledge of the runtime."""
