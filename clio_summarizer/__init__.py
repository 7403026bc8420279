"""Write a blob, and a searchable description of it appears beside it."""
