"""The built-in configuration, with a server in place of the embedded model."""

from typing import Any

import yaml

from clio_summarizer.runtime.compose import BUILT_IN


def built_in_with(api: str, url: str) -> dict[str, Any]:
    document: dict[str, Any] = yaml.safe_load(BUILT_IN.read_bytes())
    (summarizer,) = (entry for entry in document["compose"] if "label_matches" in entry)
    summarizer |= {"label_api": api, "label_endpoint": url}
    return document
