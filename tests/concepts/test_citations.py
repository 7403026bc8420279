import pytest

from clio_summarizer.concepts.citations import repair
from clio_summarizer.concepts.ids import fact_id, fact_number

IDS = ["rhvw", "zxfj", "hqqt"]


@pytest.mark.parametrize(
    "citation",
    [
        "[thin](<fact:zxfj>)",
        "[thin](fact:zxfj)",
        "[thin] (<fact: zxfj>)",
        "[thin](<Fact:ZXFJ>)",
        "[thin](<zxfj>)",
        "[thin](zxfj)",
        "[thin]([<fact:zxfj>])",
        "[thin](<fact:zxfj)",
        "[thin](<fact:zxfk>)",
        "[thin](<fact:zfxj>)",
        "[thin](<fact:zxf>)",
        "[thin](<fact:zxffj>)",
        "[thin](<fact:2>)",
        "[thin](<fact:zxfj>, <fact:bbbb>)",
    ],
)
def test_a_near_miss_is_repaired(citation):
    assert repair(f"Ice is {citation}.", IDS, numbered=True) == "Ice is [thin](<fact:zxfj>)."


@pytest.mark.parametrize(
    "marker", ["[<fact:zxfj>]", "[fact:zxfj]", "(fact:zxfj)", "<fact:zxfj>", "fact:zxfj", "[zxfj]"]
)
def test_a_bare_reference_becomes_a_citation(marker):
    assert repair(f"Ice is thin {marker}.", IDS) == "Ice is thin [source](<fact:zxfj>)."


@pytest.mark.parametrize(
    ("reply", "repaired"),
    [
        ("Ice is [thin](<fact:bbbb>).", "Ice is thin."),
        ("Ice is [thin](<fact:id>).", "Ice is thin."),
        ("Ice is [thin](<fact:9>).", "Ice is thin."),
        ("Ice is [thin](<fact:0>).", "Ice is thin."),
        ("Ice is [thin](<fact:123e4567-e89b>).", "Ice is thin."),
        ("Ice is thin [<fact:bbbb>].", "Ice is thin."),
        ("Ice is [thin](<fact:zx", "Ice is thin"),
        ("Ice is [thin](", "Ice is thin"),
        ("[a](<fact:rhvw, hqqt>)", "[a](<fact:rhvw>) [source](<fact:hqqt>)"),
        ("[<fact:rhvw>] [<fact:bbbb>]", ""),
        ("[Ice is [thin](<fact:zxfj>)](<fact:bbbb>)", "[Ice is [thin](<fact:zxfj>)]"),
        (" \n", ""),
    ],
)
def test_what_cannot_be_resolved_loses_its_link_and_keeps_its_words(reply, repaired):
    assert repair(reply, IDS, numbered=True) == repaired


def test_a_miss_that_is_near_two_facts_is_not_guessed():
    assert repair("[thin](<fact:bbbd>)", ["bbbb", "bbbc"]) == "thin"


def test_a_number_names_no_fact_where_the_model_saw_no_list():
    assert repair("[thin](<fact:2>)", IDS) == "thin"


@pytest.mark.parametrize(
    "text",
    [
        "In fact: see [2], a[i] and [the site](https://example.org/a).",
        "The artifact:x [docs](index.md) stay.",
    ],
)
def test_other_markdown_and_prose_are_left_alone(text):
    assert repair(text, IDS, numbered=True) == text


def test_markers_nested_inside_each_other_are_not_peeled_one_by_one():
    repaired = repair("Ice " + "<fa" * 100_000 + "<fact:>" + "ct:>" * 100_000, IDS)
    assert repaired.startswith("Ice <fa") and "fact:" not in repaired


def test_ids_are_short_and_lead_back_to_their_numbers():
    numbers = [*range(1, 3000), *range(130_000, 131_000), 10**12]
    assert [fact_number(fact_id(number)) for number in numbers] == numbers
    assert {len(fact_id(number)) for number in range(1, 3000)} == {4}
    assert [fact_number(text) for text in ("", "abcd", "b1cd", "b" * 99, "bbbbb")] == [None] * 5
