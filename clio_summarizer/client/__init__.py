"""The Python client. Importing it loads no YAML, HTTP or model library."""
