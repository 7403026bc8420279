"""Help for a model that is too small to follow the prompt."""

import pytest

from clio_summarizer.concepts import prompts, settings
from clio_summarizer.concepts.wording import cite_by_wording, without_echo
from clio_summarizer.inference.exchange import Endpoint
from clio_summarizer.protocol.concepts import CITATION
from tests.concepts.harness import ICE

FACTS = [
    ("This text is about a Python class that prints calendar dates", "rhvw"),
    ("This text is about CSV parsing and writing in Python", "zxfj"),
    ("This text is about the gzip module in Python, which compresses files", "hqqt"),
]


@pytest.mark.parametrize(
    ("reply", "cited"),
    [
        (
            "Topics:\n\n1. Calendar dates\n- CSV parsing",
            "Topics:\n\n1. [Calendar dates](<fact:rhvw>)\n- [CSV parsing](<fact:zxfj>)",
        ),
        (
            "It prints dates. The gzip [module].",
            "[It prints dates.](<fact:rhvw>) [The gzip (module).](<fact:hqqt>)",
        ),
    ],
)
def test_a_sentence_is_linked_to_the_fact_that_it_restates(reply, cited):
    assert cite_by_wording(reply, FACTS) == cited


@pytest.mark.parametrize(
    "reply",
    [
        "This text is about Python",
        "Calendar dates, CSV parsing",
        "Calendar dates were invented long ago by Roman priests",
    ],
)
def test_a_vague_mixed_or_invented_sentence_is_not_linked(reply):
    assert (cite_by_wording(reply, FACTS), cite_by_wording(reply, [])) == (reply, reply)


@pytest.mark.parametrize(
    ("fact", "sentence", "linked"),
    [
        ("The gzip module compresses files", "The gzip module does not compress files", False),
        ("The gzip module compresses files", "The gzip module never compresses files", False),
        ("The pump doesn't need fresh oil", "The pump does need fresh oil", False),
        ("The pump doesn't need fresh oil", "The pump needs no fresh oil", True),
        ("The pump is not new, but uses fresh oil", "The pump uses fresh oil", True),
        ("The pump uses fresh oil", "The pump not only uses fresh oil", True),
        ("A no-frills pump uses fresh oil", "The pump uses fresh oil", True),
    ],
)
def test_a_sentence_is_not_linked_to_a_fact_that_it_contradicts(fact, sentence, linked):
    assert bool(CITATION.search(cite_by_wording(sentence, [(fact, "rhvw")]))) == linked


def test_lines_of_the_instruction_are_dropped():
    instruction = prompts.slice_instruction(600)
    assert without_echo(f"{instruction}\nThe facts alone.", instruction) == "The facts alone."


async def test_an_echo_of_the_instruction_is_an_empty_reply(rig):
    rig.script = lambda prompt: prompt.partition("\n\n")[0].replace("- ", "7. ")
    async with rig.running(batch_size=1) as engine:
        rig.add(engine, 1)
        await engine.idle()
        assert (engine.slices(ICE), engine.info(ICE).state) == ([], "failed")


async def test_matched_citations_carry_through_to_the_synthesis(rig):
    topics = ("calendar dates", "CSV parsing", "gzip module")
    rig.script = lambda prompt: "\n".join(f"- {topic}" for topic in topics if topic in prompt)
    async with rig.running(batch_size=2, citations="matched") as engine:
        ids = rig.add(engine, [text for text, _ in FACTS])
        await engine.idle()
        assert CITATION.findall(engine.synthesis(ICE)) == list(zip(topics, ids, strict=True))
        assert not any("<fact:" in prompt for prompt in rig.prompts)


def test_citations_are_matched_by_default_only_for_the_default_embedded_model():
    rules = settings.parse(
        {"concept_matches": [{}, {"model": "big"}, {"citations": "asked"}]}, Endpoint("local")
    )
    assert [rule.citations for rule in rules] == ["matched", "asked", "asked"]
