from pathlib import Path

import pytest

import clio_summarizer as clio
from clio_summarizer.runtime.chain import Chain
from clio_summarizer.runtime.compose import Compose
from clio_summarizer.storage.tiers import UNLIMITED, parse_tier
from tests import composes as c

CORE = "compose:\n  - mod_name: clio_cte_core\n    pool_id: 513.10\n    storage:\n      - path: ram::a\n"


def check(source):
    compose = Compose(source)
    return Chain(compose, Path("/nonexistent/home")), compose.warnings


def written(tmp_path, content):
    (path := tmp_path / "compose.yaml").write_bytes(
        content if isinstance(content, bytes) else content.encode()
    )
    return path


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ([c.core(), c.core()], r"compose\[1\].*also that of compose\[0\]"),
        ([c.core(), c.indexer("9.0")], r"compose\[1\] \(clio_cte_indexer 564.0\).*9.0.*no earlier entry"),
        ([c.indexer(), c.core()], r"compose\[0\].*no earlier entry"),
        ([c.core(pool_id="513.0"), c.indexer(None)], "unset, which means 512.0"),
        ([c.plugin("clio_cte_nothing")], r"clio_cte_nothing.*unknown module.*clio_cte_core"),
        ([c.plugin("broken")], "cannot be loaded.*NoSuchClass"),
        ([c.core(c.RAM | {"capacity_limit": "lots"})], r"storage\[0\].*'lots'"),
        ([c.core(c.RAM | {"capacity_limit": -5})], "capacity"),
        ([c.core(c.RAM | {"bdev_type": "tape"})], "'tape'"),
        ([c.core(c.RAM, c.RAM)], "listed twice"),
        ([c.core(c.FILE | {"path": "${NOT_SET_ANYWHERE}/x"})], "NOT_SET_ANYWHERE"),
        ([c.core({"existing_pool_id": "301.0"})], "no earlier clio_bdev"),
        ([c.core(storage=[])], "at least one tier"),
        ([c.core(pool_id="five")], "'five' is not a pool id"),
        ([{"pool_id": "1.0"}], "mod_name is missing"),
        ([{"mod_name": "clio_bdev"}], "pool_id is missing"),
        ([{"mod_name": "clio_bdev", "pool_id": 1, "capacity": "1 parsec"}], "clio_bdev 1.0.*parsec"),
        (["text"], "should be a mapping"),
        ([c.core(), c.summarizer(label_api="antropic")], r"compose\[1\].*label_api"),
        ([], "no pools"),
    ],
)
def test_a_wrong_entry_is_named(entries, message):
    with pytest.raises(clio.ConfigError, match=message):
        check(c.compose(*entries))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "top-level `compose:`"),
        ("compose: [\n", "line 2"),
        (CORE.replace("  ", "\t"), "not tabs"),
        (CORE.replace("pool_id: ", "pool_id:\xa0"), "non-breaking"),
        (f"```yaml\n{CORE}```", "remove the ``` lines"),
        ('compose: ".*\\.txt"', "single quotes"),
        (CORE + "    pool_id: 1\n", "line 6: the key 'pool_id' is given twice"),
        ("[" * 200_000, "nest"),
        ("- " * 200_000, "nest"),
        ("compose: &a [*a]", "nests deeper"),
        ("a0: &a0 [x]\n" + "".join(f"a{i + 1}: &a{i + 1} [{f'*a{i},' * 9}]\n" for i in range(9)), "expands"),
        ("#" * (1 << 20) + "\n", "larger than"),
        (b"\x80\x81", "compose.yaml"),
        ("compose: !!python/object/apply:os.getpid []", "python/object"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_wrong_file_is_refused_with_its_cause(tmp_path, content, message):
    with pytest.raises(clio.ConfigError, match=message):
        check(written(tmp_path, content))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_unquoted_pool_id_keeps_its_digits_however_the_file_was_saved(tmp_path, encoding):
    chain, _ = check(written(tmp_path, CORE.replace("\n", "\r\n").encode(encoding)))
    assert list(chain.modules) == ["513.10"]


def test_iowarps_keys_are_understood_or_named():
    tier = c.FILE | {"persistence_level": "temporary", "growth_unit": "1MB", "scor": 1}
    entry = c.core(tier, performance={"metadata_log_path": "x"}, dpe={"dpe_type": "fastest"}, storge=1)
    _, warnings = check(c.compose(entry) | {"networking": {"port": 1}, "runtime": {}})
    named = [
        "performance (metadata_log_path)",
        "'storge' (did you mean storage?)",
        "dpe_type",
        "growth_unit",
        "'scor'",
    ]
    assert len(warnings) == len(named)
    for name, warning in zip(named, warnings, strict=True):
        assert name in warning


def test_tier_values(monkeypatch):
    def tier(**keys):
        return parse_tier(keys, Path("/home"), Path("/configs"), [])

    monkeypatch.setenv("SCRATCH", "/scratch")
    monkeypatch.delenv("CLIO_STORAGE_ROOT", raising=False)
    sizes = {"256MB": 256 << 20, "1.5 GiB": 3 << 29, "64k": 65536, 4096: 4096, "0g": UNLIMITED}
    assert {text: tier(path="x", capacity_limit=text).capacity for text in sizes} == sizes
    assert 1 << 28 < tier(path="ram::a", capacity_limit="0g").capacity < UNLIMITED
    paths = {"${CLIO_STORAGE_ROOT}/a": "/home/a", "${SCRATCH}/a": "/scratch/a", "a": "/configs/a"}
    assert {text: tier(path=text).path for text in paths} == paths
    assert tier(path="ram::a", score=-1).score > tier(path="x", score=-1).score


def test_start_raises_what_the_runtime_found(home):
    with pytest.raises(clio.ConfigError, match="No such file"):
        clio.start(home / "absent.yaml")
    with pytest.raises(clio.ConfigError, match="no earlier entry"):
        clio.start(c.compose(c.indexer()))
    assert not home.exists()


def test_an_unknown_pool_is_named_with_those_that_exist(start):
    client = start(c.chain())
    assert client.pool_id == "400.0"
    assert clio.connect(512).pool_id == "512.0"
    with pytest.raises(clio.ConfigError, match=r"no pool 7.0; it has 512.0, 564.0"):
        clio.connect("7.0")


def test_a_volatile_pool_says_so(start, capfd):
    client = start(c.compose(c.core()))
    assert "volatile" in capfd.readouterr().err
    assert "volatile" in client.status()["warnings"][0]
