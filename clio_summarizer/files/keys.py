"""Recognising private keys, which are never stored."""

import re

_KEY_STORES = (".p12", ".pfx", ".jks", ".keystore")
# A header counts only with key material after it, so that code and prose about keys are stored.
_ARMOURED = re.compile(rb"PRIVATE KEY(?: BLOCK)?-----.{0,300}?[A-Za-z0-9+/]{40}", re.DOTALL)
_OTHERS = (re.compile(rb"AGE-SECRET-KEY-1[A-Z0-9]{58}"), re.compile(rb"\APuTTY-User-Key-File-"))


def holds_private_key(path: str, start: bytes) -> bool:
    """`start` is the first part of the file."""
    return path.lower().endswith(_KEY_STORES) or any(key.search(start) for key in (_ARMOURED, *_OTHERS))
