"""A model that cites what it is shown, and lets a test see which facts a text was written from."""

import re

from clio_summarizer.protocol.concepts import cited_ids

SECRET = re.compile(r"secret\d+x")


def listed_ids(prompt):
    """The facts of a slice's request. A merge has none."""
    return re.findall(r"^\d+\. \[<fact:(\w+)>\]", prompt, re.MULTILINE)


def cite(prompt, most=20):
    """Repeats every secret in the prompt, and cites the first facts."""
    ids = listed_ids(prompt) or [each for each in cited_ids(prompt) if each != "id"]
    secrets = dict.fromkeys(SECRET.findall(prompt))
    return " ".join(["Overview", *secrets, *(f"[claim](<fact:{each}>)" for each in ids[:most])])
