"""Slice plans, prompts and settings."""

import pytest

from clio_summarizer.concepts import prompts, settings
from clio_summarizer.concepts.prompts import Line
from clio_summarizer.concepts.slicing import Batch, Part, branches, plan
from clio_summarizer.deriving import chunking
from clio_summarizer.inference.exchange import Endpoint
from clio_summarizer.inference.local import DEFAULT_MODEL
from tests.concepts.harness import ENDPOINT


def parsed(*rules, endpoint=ENDPOINT):
    return settings.parse({"concept_matches": [{"model": "m", **rule} for rule in rules]}, endpoint)


def test_facts_make_complete_batches_and_one_open_remainder():
    assert plan(None, [1, 2, 3, 4, 5], 2) == [Batch((1, 2), True), Batch((3, 4), True), Batch((5,), False)]


def test_the_open_slice_is_filled_first_and_only_when_there_is_something_new():
    open_slice = Batch((7, 8), False, 4)
    assert plan(open_slice, [], 3) == []
    assert plan(open_slice, [9], 4) == [Batch((7, 8, 9), False, 4)]
    assert plan(open_slice, [1, 9], 3) == [Batch((7, 8, 1), True, 4), Batch((9,), False)]


def test_an_open_slice_over_a_lowered_batch_size_freezes_whole():
    assert plan(Batch((1, 2, 3), False, 1), [4], 2) == [Batch((1, 2, 3), True, 1), Batch((4,), False)]


def test_a_gap_in_the_tree_moves_no_other_branch():
    level = {position: Part(str(position), position, position) for position in range(9)}
    before = branches(level, 3)
    del level[1]
    assert branches(level, 3) == before | {0: [level[0], level[2]]}


@pytest.mark.parametrize("instruction", [prompts.slice_instruction(600), prompts.synthesis_instruction(600)])
def test_each_instruction_is_given(instruction):
    phrases = ("alone", "at their word", "variety", "Lead with the core", "450 words", "sources alike")
    assert [phrase for phrase in (*phrases, "[text](<fact:id>)") if phrase not in instruction] == []


def test_facts_are_numbered_lines_that_cannot_forge_one_another():
    lines = [Line("rhvw", "Ice thins.", "NSIDC"), Line("zxfj", "a\n3. b", "")]
    assert prompts.render_facts(lines) == b"1. [<fact:rhvw>] Ice thins. (NSIDC)\n2. [<fact:zxfj>] a 3. b"


def test_packing_loses_no_word_and_fits_the_budget():
    lines = [
        Line("rhvw", "short", "a"),
        Line("zxfj", " ".join(f"é{n}" for n in range(900)), "/b\udcff" * 400),
    ]
    runs = list(prompts.pack(lines, 1500))
    assert all(chunking.fits(prompts.render_facts(run), 1500) for run in runs)
    assert "".join(line.text for run in runs for line in run) == lines[0].text + lines[1].text


def test_defaults():
    (rule,) = parsed({})
    assert (rule.batch_size, rule.max_tokens, rule.automatic, rule.concept_for("a")) == (20, 600, True, "a")
    assert [rule.model for rule in parsed({"model": None}, endpoint=Endpoint("local"))] == [DEFAULT_MODEL]


@pytest.mark.parametrize("template", [r"in \1", r"in \g<top>", "in {1}", "in {top}", "in $1", "in ${top}"])
def test_a_template_takes_the_groups(template):
    rules = parsed({"tag_re": r"^(?P<top>\w+)/", "concept": template})
    assert (rules.for_tag("ice/2020.txt")[0], rules.for_tag("/")) == ("in ice", None)


def test_the_first_rule_that_gives_a_name_wins():
    rules = parsed({"tag_re": "^(x)?ice", "concept": r"\1"}, {"tag_re": "ice", "concept": "cold"}, {})
    assert [rules.for_tag(tag)[0] for tag in ("xice", "ice", "sun")] == ["x", "cold", "sun"]
    assert rules.for_concept("sea ice").index == 1


@pytest.mark.parametrize(
    ("mistake", "named"),
    [
        ({"tag_re": "("}, "tag_re"),
        ({"tagre": "x"}, "did you mean tag_re"),
        ({"model": ""}, "model"),
        ({"concept": r"\2", "tag_re": "(a)"}, "no such group"),
        ({"concept": 7}, "concept"),
        ({"summarize": "on request"}, "summarize"),
    ],
)
def test_a_mistake_that_could_widen_a_rule_or_spend_money_disables_it(mistake, named):
    rules = parsed(mistake, {})
    assert [rule.index for rule in rules] == [1]
    assert [named in warning and "[0] is disabled" in warning for warning in rules.warnings] == [True]


def test_other_mistakes_warn_and_keep_the_rule():
    rules = parsed({"batch_size": 0, "max_tokens": 9000})
    assert [(rule.batch_size, rule.reply_tokens) for rule in rules] == [(20, 1024)]
    assert [warning.split()[0] for warning in rules.warnings] == [
        "concept_matches[0].batch_size",
        "concept_matches[0].max_tokens",
    ]
