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


def cited(reply, facts, room=800):
    text = cite_by_wording(reply, facts, room)
    assert set(CITATION.sub("", text)) <= set("- \n")
    return CITATION.findall(text)


def test_what_holds_is_linked_and_the_other_facts_are_stated():
    reply = "Topics:\n\n1. The [gzip] module in Python. CSV parsing.\n- Calendar dates in Rome"
    assert cited(reply, FACTS) == [("The (gzip) module in Python", "hqqt"), ("CSV parsing", "zxfj"), FACTS[0]]


@pytest.mark.parametrize("reply", ["", "This text is about Python", "Calendar dates, CSV parsing"])
def test_where_nothing_holds_the_facts_are_stated(reply):
    assert cited(reply, FACTS) == FACTS


@pytest.mark.parametrize(
    ("fact", "sentence", "holds"),
    [
        ("Methanogens shift along a thaw gradient", "Methanogens shift along a nutrient gradient", False),
        ("Methanogen communities shift along a…", "Methanogen communities shift along a gradient", False),
        ("Methanogens shift along a thaw gradient", "Shift along thaw gradients", True),
        ("The lakes drained after 2010", "The lakes drained after 2012", False),
        ("The soil cooled to -5 degrees", "The soil cooled to 5 degrees", False),
        ("Depth grew from 40 to 60 cm", "Depth grew from 60 to 40 cm", False),
        ("Methane rose while nitrate fell", "Methane fell", False),
        ("Thaw may release methane", "Thaw releases methane", False),
        ('It says "Lakes drain. Bogs grow".', 'It says "Lakes drain', False),
        ("The gzip module compresses files", "The gzip module does not compress files", False),
        ("The pump doesn't need fresh oil", "The pump needs fresh oil", False),
        ("The pump doesn't need fresh oil", "The pump needs no fresh oil", False),
        ("The old pump does not need fresh oil", "Pump does not need fresh oil", True),
        ("Samples of peat were dried", "A recipe for samples of peat", False),
        ("The pump is not new, but needs fresh oil", "Needs fresh oil", True),
    ],
)
def test_a_sentence_stands_only_if_its_fact_bears_it_out(fact, sentence, holds):
    assert cited(sentence, [(fact, "rhvw")]) == [(sentence if holds else fact, "rhvw")]


def test_stated_facts_are_bounded():
    facts = [(f"Core {number} " + "peat " * 999, f"id{number}") for number in range(20)]
    texts = [text for text, _ in cited("", facts, room=400)]
    assert [(text[:6], len(text) <= 240, text[-1]) for text in texts] == [
        (f"Core {n}", True, "…") for n in "01"
    ]


async def test_an_invention_reaches_neither_a_slice_nor_the_synthesis(rig):
    rig.script = lambda prompt: "- CSV parsing and writing in Fortran\n- Penguins"
    async with rig.running(batch_size=2, citations="matched") as engine:
        texts = [text for text, _ in FACTS]
        lines = list(map("- [{}](<fact:{}>)".format, texts, rig.add(engine, texts), strict=True))
        await engine.idle()
        assert "\n".join(each.content for each in engine.slices(ICE)).splitlines() == lines
        assert engine.synthesis(ICE).splitlines() == lines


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
    topics = ("calendar dates", "CSV parsing", "gzip module in Python")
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
