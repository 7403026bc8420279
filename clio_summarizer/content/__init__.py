"""Turning a blob's bytes into text that a model can describe."""
