from pathlib import Path

import pytest

from clio_summarizer.runtime.chain import Chain
from clio_summarizer.runtime.compose import Compose
from tests.cli.conftest import save
from tests.composes import FILE, chain, compose, core, indexer, rule
from tests.stub_server import Raw

CONFIGS = Path(__file__).parents[2] / "configs"


def messages(findings, level):
    return [finding["message"] for finding in findings if finding["level"] == level]


def test_it_tries_each_model_and_touches_nothing(cli, home, model, tmp_path):
    missing = Raw(404, {"error": "model 'absent' not found"})
    model.script = lambda request: missing if request.model == "absent" else "fine"
    rules = rule(), rule(tag_re="csv", model="absent"), rule(tag_re="md")
    path = save(tmp_path / "c.yaml", chain(model.url, *rules, tier=FILE))
    findings = cli.json("check", path, "--tag", "a.csv", status=1)
    assert "model tiny answers" in messages(findings, "ok")
    assert "ollama pull absent" in messages(findings, "error")[0]
    assert "matches label_matches[1]" in messages(findings, "note")[0]
    assert len(model.requests) == 2
    assert not home.exists()


def test_a_warning_fails_only_a_strict_check(cli, model, tmp_path):
    path = save(tmp_path / "c.yaml", chain(model.url, rule(tag_re="("), rule(), tier=FILE))
    shown = cli("check", path, "--offline", "--tag", "a.txt", "--blob", "b_label").out
    assert "label_matches[0] is disabled" in shown and "no rule, as its name ends in _label" in shown
    cli("check", path, "--offline", "--strict", status=1)
    assert model.requests == []


def test_a_broken_chain_is_an_error(cli, tmp_path):
    path = save(tmp_path / "c.yaml", compose(core(), indexer("7.0")))
    assert "next_pool_id is 7.0" in cli("check", path, status=1).err


def test_the_embedded_model_is_not_downloaded_unasked(cli, tmp_path):
    assert "--download" in cli("check", "--strict").out
    assert not (tmp_path / "cache").exists()


@pytest.mark.parametrize("path", sorted(CONFIGS.glob("*.yaml")), ids=lambda path: path.stem)
def test_each_sample_configuration_is_sound(path, home, monkeypatch):
    monkeypatch.setenv("MODEL_API_KEY", "token")
    document = Compose(path)
    assert Chain(document, home).modules
    assert [warning for warning in document.warnings if "volatile" not in warning] == []


@pytest.mark.parametrize("name", ["labeling", "dispatch", "openai", "passthrough"])
def test_a_sample_runs_with_only_its_endpoint_changed(name, start, model, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    text = (CONFIGS / f"{name}.yaml").read_text()
    for url in ("http://127.0.0.1:11434", "http://127.0.0.1:8000"):
        text = text.replace(url, model.url)
    (tmp_path / "c.yaml").write_text(text)
    model.script = lambda request: "a label"
    tag = start(tmp_path / "c.yaml").tag("notes.txt")
    tag.put("doc", b"sea ice")
    assert tag.label("doc") == (None if name == "passthrough" else "a label")
