"""The summarizer's compose entry, checked.

Only a bad `label_api` is an error. Any other malformed value keeps its default and earns a warning that names
the key. A rule is disabled if a mistake in it could make it match more, or leaves it no model or prompt.
"""

import json
import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from clio_summarizer.inference.credentials import warnings_for
from clio_summarizer.inference.exchange import Api, Endpoint
from clio_summarizer.labeling.rules import WHOLE_FILE, Rule, Rules
from clio_summarizer.protocol.errors import ConfigError, InvalidArgument
from clio_summarizer.protocol.patterns import Pattern

_APIS: tuple[Api, ...] = ("ollama", "openai", "local")
_LARGEST = 2**31 - 1

# Returns the value to use, or raises ValueError saying what the value should have been.
type _Check = Callable[[object], Any]


@dataclass(frozen=True, slots=True)
class Settings:
    endpoint: Endpoint
    inline: bool
    rules: Rules
    warnings: list[str]


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("a string")
    return value.strip()


def _number(value: object) -> float:
    """NaN, which fails every comparison, unless the value is a number or a quoted one."""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return math.nan
    try:
        return float(value)
    except ValueError, OverflowError:
        return math.nan


def _positive(value: object) -> float:
    if not 0 < (number := _number(value)) <= _LARGEST:
        raise ValueError("a positive number")
    return number


def _whole(least: int) -> _Check:
    def check(value: object) -> int:
        if not least <= (number := _number(value)) <= _LARGEST or not number.is_integer():
            raise ValueError(f"a whole number from {least} to {_LARGEST}")
        return int(number)

    return check


def _one_of(*choices: str) -> _Check:
    def check(value: object) -> str:
        if not isinstance(value, str) or value.lower() not in choices:
            raise ValueError(" or ".join(choices))
        return value.lower()

    return check


def _mapping(value: object) -> dict[object, object]:
    if not isinstance(value, Mapping):
        raise ValueError("a mapping")
    return dict(value)


def _json_object(value: object) -> object:
    try:
        return json.loads(json.dumps(_mapping(value), allow_nan=False))
    except TypeError, ValueError:
        raise ValueError("a mapping of JSON values") from None


def _list(value: object) -> list[object]:
    if not isinstance(value, list | tuple):
        raise ValueError("a list")
    return list(value)


_ENDPOINT_KEYS: dict[str, tuple[str, _Check]] = {  # compose key: field of Endpoint, check
    "label_endpoint": ("url", _text),
    "label_api_key_file": ("key_file", _text),
    "label_api_key_env": ("key_env", _text),
    "label_concurrency": ("concurrency", _whole(1)),
    "label_timeout_s": ("timeout_s", _positive),
    "label_connect_timeout_s": ("connect_timeout_s", _positive),
    "label_requests_per_minute": ("requests_per_minute", _positive),
}
_POOL_KEYS: dict[str, _Check] = {
    **{key: check for key, (_, check) in _ENDPOINT_KEYS.items()},
    "label_mode": _one_of("background", "inline"),
    "label_prompts": _mapping,
    "label_matches": _list,
}
_READ_ELSEWHERE = ("mod_name", "pool_name", "pool_query", "pool_id", "next_pool_id", "concept_matches")
_RULE_TUNING: dict[str, _Check] = {
    "context_length": _whole(0),
    "num_predict": _whole(0),
    "reduce": _one_of("concat", "tree", "excerpt"),
    "content": _one_of("auto", "raw"),
    "max_chunks": _whole(1),
    "options": _json_object,
}
_RULE_KEYS = ("tag_re", "blob_re", "whole_file", "model", "prompt", *_RULE_TUNING)


def parse(entry: Mapping[str, object]) -> Settings:
    api = _api(entry.get("label_api"))
    warnings = _unknown_keys(entry, (*_POOL_KEYS, "label_api", *_READ_ELSEWHERE))
    values = _checked(entry, _POOL_KEYS, "", warnings)
    endpoint = Endpoint(
        api, **{name: values[key] for key, (name, _) in _ENDPOINT_KEYS.items() if key in values}
    )

    prompts: dict[str, str] = {}
    for name, text in values.get("label_prompts", {}).items():
        if isinstance(text, str):
            prompts[str(name)] = text
        else:
            warnings.append(f"label_prompts.{name} should be a string; the prompt is ignored")

    rules = []
    for index, item in enumerate(values.get("label_matches", ())):
        try:
            rules.append(_rule(index, item, api, prompts, warnings))
        except ValueError as error:
            warnings.append(f"label_matches[{index}] is disabled: {error}")

    if rules and api != "local" and not endpoint.url:
        warnings.append(
            "label_endpoint is not set, so labels stay pending: "
            "give the server's URL, or set label_api to local for the embedded model"
        )
    elif rules:
        warnings += warnings_for(endpoint)
    return Settings(endpoint, values.get("label_mode") == "inline", Rules(rules), warnings)


def _api(value: object) -> Api:
    if value is None or value == "":
        return "ollama"
    for api in _APIS:
        if isinstance(value, str) and value.lower() == api:
            return api
    raise ConfigError(f"label_api should be ollama, openai or local, not {value!r}")


def _unknown_keys(entry: Mapping[Any, object], known: Collection[str]) -> list[str]:
    messages = []
    for key in entry:
        if key not in known:
            guess = get_close_matches(str(key), known, n=1)
            messages.append(f"unknown key {key!r}" + (f" (did you mean {guess[0]}?)" if guess else ""))
    return messages


def _checked(
    entry: Mapping[str, object], checks: Mapping[str, _Check], where: str, warnings: list[str]
) -> dict[str, Any]:
    """The well-formed values. A warning never quotes a value, which could be a misplaced token."""
    values = {}
    for key, check in checks.items():
        if entry.get(key) is not None:
            try:
                values[key] = check(entry[key])
            except ValueError as expected:
                warnings.append(f"{where}{key} should be {expected}; its default applies")
    return values


def _rule(index: int, item: object, api: Api, prompts: Mapping[str, str], warnings: list[str]) -> Rule:
    """Raises ValueError with the reason to disable the rule."""
    if not isinstance(item, Mapping):
        raise ValueError("it should be a mapping")
    if unknown := _unknown_keys(item, _RULE_KEYS):
        raise ValueError("; ".join(unknown))
    tag_re, blob_re = _pattern(item, "tag_re"), _pattern(item, "blob_re")
    if not isinstance(whole_file := item.get("whole_file", False), bool):
        raise ValueError("whole_file should be true or false")
    if whole_file:
        if blob_re.text not in ("", ".*"):
            raise ValueError("whole_file takes all of a file's blobs, so blob_re cannot choose among them")
        blob_re = Pattern(f"^{WHOLE_FILE}$")

    if item.get("prompt") is None:
        raise ValueError("prompt should name an entry of label_prompts")
    if (prompt := str(item["prompt"])) not in prompts:
        raise ValueError(f"prompt {prompt!r} is not in label_prompts")

    model = item.get("model")
    if model in (None, "") and api == "local":
        from clio_summarizer.inference.local import DEFAULT_MODEL

        model = DEFAULT_MODEL
    if not isinstance(model, str) or not model.strip() or not model.isprintable():
        raise ValueError("model should be the name of a model")

    tuning = _checked(item, _RULE_TUNING, f"label_matches[{index}].", warnings)
    return Rule(index, tag_re, blob_re, model, prompt, prompts[prompt], whole_file=whole_file, **tuning)


def _pattern(item: Mapping[str, object], key: str) -> Pattern:
    """A pattern that is left out matches every name. One that is present must be well formed."""
    text = item.get(key, "")
    if not isinstance(text, str):
        raise ValueError(f"{key} should be a quoted regular expression")
    try:
        return Pattern(text)
    except InvalidArgument as error:
        raise ValueError(f"{key} {error}") from None
