"""The summarizer's compose entry, checked.

Only a bad `label_api` is an error. Any other malformed value keeps its default and earns a warning that names
the key. A rule is disabled if a mistake in it could make it match more, or leaves it no model or prompt.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from clio_summarizer.deriving import checks
from clio_summarizer.inference.credentials import warnings_for
from clio_summarizer.inference.exchange import Api, Endpoint
from clio_summarizer.labeling.rules import WHOLE_FILE, Rule, Rules
from clio_summarizer.protocol.errors import ConfigError
from clio_summarizer.protocol.patterns import Pattern

_APIS: tuple[Api, ...] = ("ollama", "openai", "local")


@dataclass(frozen=True, slots=True)
class Settings:
    endpoint: Endpoint
    inline: bool
    rules: Rules
    warnings: list[str]


_ENDPOINT_KEYS: dict[str, tuple[str, checks.Check]] = {  # compose key: field of Endpoint, check
    "label_endpoint": ("url", checks.string),
    "label_api_key_file": ("key_file", checks.string),
    "label_api_key_env": ("key_env", checks.string),
    "label_concurrency": ("concurrency", checks.whole(1)),
    "label_timeout_s": ("timeout_s", checks.positive),
    "label_connect_timeout_s": ("connect_timeout_s", checks.positive),
    "label_requests_per_minute": ("requests_per_minute", checks.positive),
}
_POOL_KEYS: dict[str, checks.Check] = {
    **{key: check for key, (_, check) in _ENDPOINT_KEYS.items()},
    "label_mode": checks.one_of("background", "inline"),
    "label_prompts": checks.mapping,
    "label_matches": checks.sequence,
}
_READ_ELSEWHERE = ("mod_name", "pool_name", "pool_query", "pool_id", "next_pool_id", "concept_matches")
_RULE_TUNING: dict[str, checks.Check] = {
    "context_length": checks.whole(0),
    "num_predict": checks.whole(0),
    "reduce": checks.one_of("concat", "tree", "excerpt", "outline"),
    "content": checks.one_of("auto", "raw"),
    "max_chunks": checks.whole(1),
    "options": checks.json_object,
}
_RULE_KEYS = ("tag_re", "blob_re", "whole_file", "model", "prompt", *_RULE_TUNING)


def parse(entry: Mapping[str, object]) -> Settings:
    api = _api(entry.get("label_api"))
    warnings = checks.unknown_keys(entry, (*_POOL_KEYS, "label_api", *_READ_ELSEWHERE))
    values = checks.checked(entry, _POOL_KEYS, "", warnings)
    endpoint = Endpoint(
        api, **{name: values[key] for key, (name, _) in _ENDPOINT_KEYS.items() if key in values}
    )

    prompts: dict[str, str] = {}
    for name, text in values.get("label_prompts", {}).items():
        if isinstance(text, str):
            prompts[str(name)] = text
        else:
            warnings.append(f"label_prompts.{name} should be a string; the prompt is ignored")

    build = partial(_rule, api=api, prompts=prompts, warnings=warnings)
    rules = checks.usable_rules("label_matches", values.get("label_matches", ()), _RULE_KEYS, build, warnings)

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


def _rule(
    index: int, item: Mapping[str, object], api: Api, prompts: Mapping[str, str], warnings: list[str]
) -> Rule:
    """Raises ValueError with the reason to disable the rule."""
    tag_re, blob_re = checks.pattern(item, "tag_re"), checks.pattern(item, "blob_re")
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

    model = checks.model(item, api)
    tuning = checks.checked(item, _RULE_TUNING, f"label_matches[{index}].", warnings)
    return Rule(
        index,
        tag_re,
        blob_re,
        prompt,
        model=model,
        instruction=prompts[prompt],
        whole_file=whole_file,
        **tuning,
    )
