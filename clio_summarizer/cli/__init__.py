"""The `clio-summarizer` command."""
