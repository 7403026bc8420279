"""Whatever a model writes, each reference that is stored is a whole citation of a fact that it was shown."""

import re

import pytest

from clio_summarizer.concepts.citations import repair
from clio_summarizer.concepts.wording import cite_by_wording, without_echo
from clio_summarizer.protocol.concepts import CITATION, cited_ids
from tests.fuzzing import rounds, text_of

FACTS = [("The sea ice is thin", "rhvw"), ("Pumps need no oil", "zxfj"), ("Bread [rises] slowly", "hqqt")]
IDS = [fact_id for _, fact_id in FACTS]
FRAGMENTS = [
    *"[]()<>,;.:-_\\! \n20²٣ſİ",
    *("fact:", "Fact: ", "facts ", "fa", "ct:", "](<fact:", ">)", "[<fact:", ">]", "](", "9" * 5000, "1. "),
    *("bbbb", "zxfk", "RHVW", "[thin](<fact:rhvw>)", "[no](<fact:bbbb>)", "not ", "(http://a.example)"),
    *IDS,
    *(text for text, _ in FACTS),
]


@pytest.mark.parametrize("matched", [False, True])
def test_fuzzed_citations(matched):
    cited = set()
    for rng in rounds():
        reply = text_of(rng, FRAGMENTS, 30)
        content = without_echo(reply, "Say that the sea ice is thin and pumps need oil.")
        if matched:
            content = cite_by_wording(content, FACTS, 800)
        stored = repair(content, IDS, numbered=rng.random() < 0.5)
        cited.update(cited_ids(stored))
        assert cited <= set(IDS), reply
        assert not re.search(r"<fact:|\bfact:\w", CITATION.sub(r" \1 ", stored), re.IGNORECASE), reply
        assert stored == stored.strip() and (not stored or any(map(str.isalnum, stored))), reply
        assert set(cited_ids(stored)) <= set(cited_ids(repair(stored, IDS))), reply  # as a merge may copy it
    assert cited == set(IDS)
