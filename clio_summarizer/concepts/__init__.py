"""Concept summaries: what a whole collection holds, kept current at a cost that does not grow with it.

label ▶ intake ▶ archive ▶ engine ▶ worker ▶ writer ▶ asker ▶ gateway
                    └▶ publisher ▶ slice and synthesis blobs
"""
