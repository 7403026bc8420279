import subprocess
import sys

import pytest

from clio_summarizer.inference.exchange import Endpoint
from clio_summarizer.inference.local import DEFAULT_MODEL
from clio_summarizer.labeling.settings import parse
from clio_summarizer.protocol import patterns
from clio_summarizer.protocol.errors import ConfigError

URL = "http://127.0.0.1:1"
RULE = {"tag_re": r".*\.txt", "blob_re": ".*", "model": "m", "prompt": "p"}


def parsed(*matches, **pool):
    prompts = {"p": "Describe.", "q": "Name it."}
    return parse({"label_endpoint": URL, "label_prompts": prompts, "label_matches": list(matches), **pool})


def test_no_keys_is_a_quiet_passthrough():
    settings = parse({"mod_name": "x", "pool_id": "401.0", "next_pool_id": "513.0", "concept_matches": []})
    assert (len(settings.rules), settings.warnings, settings.inline) == (0, [], False)
    assert settings.endpoint == Endpoint()


def test_every_key_is_read():
    tuning = {"context_length": 0, "num_predict": 9, "reduce": "tree", "content": "raw", "max_chunks": 3}
    settings = parsed(
        RULE | tuning | {"options": {"temperature": 0}},
        label_api="OpenAI",
        label_api_key_file="${HOME}/no-such-token",
        label_api_key_env="NO_SUCH_TOKEN",
        label_mode="inline",
        label_concurrency="3",
        label_timeout_s=1.5,
        label_connect_timeout_s=2,
        label_requests_per_minute=30,
    )
    assert settings.endpoint == Endpoint(
        "openai", URL, "${HOME}/no-such-token", "NO_SUCH_TOKEN", 3, 1.5, 2, 30
    )
    assert settings.inline
    (rule,) = settings.rules
    assert {key: getattr(rule, key) for key in tuning} == tuning
    assert (rule.instruction, rule.options) == ("Describe.", {"temperature": 0})
    assert ["Authorization" in warning for warning in settings.warnings] == [True]


@pytest.mark.parametrize("api", ["open-ai", " ollama", 3, False, ["openai"]])
def test_a_bad_api_is_an_error(api):
    with pytest.raises(ConfigError, match="label_api"):
        parsed(label_api=api)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *(("label_concurrency", value) for value in (0, 1.5, "many", True, 10**400)),
        *(("label_timeout_s", value) for value in (-1, float("nan"), float("inf"), [1])),
        ("label_mode", "later"),
        ("label_api_key_env", 7),
        ("label_endpont", "x"),
    ],
)
def test_a_bad_pool_value_keeps_the_default_and_warns(key, value):
    settings = parsed(RULE, **{key: value})
    assert (settings.endpoint, settings.inline, len(settings.rules)) == (Endpoint(url=URL), False, 1)
    assert [key in warning for warning in settings.warnings] == [True]


@pytest.mark.parametrize(
    ("key", "value"), [("context_length", -1), ("reduce", "all"), ("max_chunks", 0), ("options", {"a": {1}})]
)
def test_a_bad_rule_value_keeps_the_default_and_warns(key, value):
    settings = parsed(RULE | {key: value}, RULE)
    first, second = settings.rules
    assert getattr(first, key) == getattr(second, key)
    assert [f"label_matches[0].{key}" in warning for warning in settings.warnings] == [True]


@pytest.mark.parametrize(
    ("rule", "named"),
    [
        (RULE | {"tag_re": "*.txt"}, "tag_re"),
        (RULE | {"blob_re": None}, "blob_re"),
        (RULE | {"blob_re": ["a"]}, "blob_re"),
        ({"tag_regex": "secret", "model": "m", "prompt": "p"}, "did you mean tag_re"),
        (RULE | {"prompt": "absent"}, "absent"),
        (RULE | {"model": None}, "model"),
        ("a string", "mapping"),
    ],
)
def test_a_broken_rule_is_disabled_and_matching_goes_on(rule, named):
    settings = parsed(rule, RULE)
    assert settings.rules.match("a.txt", "a").index == 1
    assert settings.rules.match("secret", "a") is None
    assert [named in warning and "disabled" in warning for warning in settings.warnings] == [True]


def test_a_missing_endpoint_is_not_replaced():
    settings = parsed(RULE, label_endpoint=None)
    assert settings.endpoint.url == ""
    assert ["label_endpoint" in warning for warning in settings.warnings] == [True]


def test_the_embedded_model_needs_no_endpoint_or_model():
    settings = parsed({"prompt": "p"}, label_api="local", label_endpoint=None)
    assert (settings.rules.match("any", "thing").model, settings.warnings) == (DEFAULT_MODEL, [])


def test_patterns_search_and_the_first_match_wins():
    found = parsed(RULE | {"blob_re": "^a"}, RULE).rules
    assert [found.match("x.txt.bak", blob).index for blob in ("ab", "ba", "\udcff")] == [0, 1, 1]
    assert found.match("x.txt", "a_label") is None
    assert (found.may_match("x.txt"), found.may_match("x.md"), found.may_match("")) == (True, False, False)


def test_a_pattern_that_runs_out_of_time_does_not_match(monkeypatch, caplog):
    monkeypatch.setattr(patterns, "MATCH_TIMEOUT_S", 0.01)
    found = parsed(RULE | {"blob_re": "^(a|aa)+$"}, RULE).rules
    assert [found.match("x.txt", "a" * 200 + "!").index for _ in range(2)] == [1, 1]
    assert len(caplog.records) == 1


def test_the_fingerprint_follows_what_shapes_a_label():
    shaping = {"model": "n", "prompt": "q", "context_length": 9, "num_predict": 9, "reduce": "tree"}
    shaping |= {"content": "raw", "options": {"seed": 1}}
    variants = [RULE, RULE | {"tag_re": "x", "max_chunks": 2}, *(RULE | {k: v} for k, v in shaping.items())]
    prints = [rule.fingerprint for rule in parsed(*variants).rules]
    assert prints[0] == prints[1]
    assert len(set(prints)) == 1 + len(shaping)


def test_what_the_runtime_imports_is_light():
    code = "import sys, clio_summarizer.labeling.runs; print({'asyncio', 'pycurl', 'numpy'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
