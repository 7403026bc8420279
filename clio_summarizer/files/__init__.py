"""Keeping the store in step with files and folders."""

BLOB = "data"  # the name of a file's blob, in the tag that is its path
