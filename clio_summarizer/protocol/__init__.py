"""What clients and pools agree on: ids, records and errors. Nothing here does I/O."""
