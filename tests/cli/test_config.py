from clio_summarizer.runtime.compose import BUILT_IN
from tests.cli.test_check import CONFIGS


def test_it_lists_every_example_with_a_sentence(cli, home):
    rows = cli.json("config")
    assert [row["name"] for row in rows] == ["built-in", *sorted(path.stem for path in CONFIGS.iterdir())]
    assert not [row for row in rows if "compose:" in row["summary"]]
    assert [line.split(maxsplit=1) for line in cli("config").out.splitlines()] == [
        list(row.values()) for row in rows
    ]
    assert not home.exists()


def test_it_prints_a_file_as_it_is(cli):
    assert cli("config", "built-in").stdout == BUILT_IN.read_bytes()
    assert cli("config", "openai").stdout == (CONFIGS / "openai.yaml").read_bytes()


def test_a_wrong_name_is_answered_with_the_right_ones(cli):
    assert "'passthrough'" in cli("config", "ollama", status=2).err
    assert "takes no NAME" in cli("config", "openai", "--json", status=2).err
