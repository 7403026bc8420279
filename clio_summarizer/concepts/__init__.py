"""Concept summaries: what a whole collection holds, kept current at a cost that does not grow with it.

label ▶ engine ▶ intake ▶ archive ▶ scheduler ▶ worker ▶ writer ▶ asker ▶ gateway
                            └▶ publisher ▶ slice and synthesis blobs

A client's calls go from `operations` to the archive.
"""
