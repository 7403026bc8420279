import base64
import random
import statistics

import pytest

from clio_summarizer.content.source import in_memory
from clio_summarizer.deriving import chunking
from clio_summarizer.labeling import reduce
from tests.labeling.harness import INSTRUCTION, prose

BUDGET = 9165
_RANDOM = random.Random(0)
DENSE = {  # with the bytes per token that a real tokenizer gives
    "hex": (_RANDOM.randbytes(15_000).hex().encode(), 1.1),
    "base64": (base64.b64encode(_RANDOM.randbytes(20_000)), 1.24),
    "csv": ("".join(f"{_RANDOM.random():.4f},{n}\n" for n in range(3000)).encode(), 1.05),
    "japanese": (("北極海の氷は年々薄くなっている。" * 600).encode(), 1.8),
}


def mixed(rng):
    atoms = ["word", " ", "\n", "\n\n", "\r\n", "1.5,", "氷", "🧊", "é", "x" * 70]
    return "".join(rng.choices(rng.sample(atoms, rng.randint(1, 6)), k=rng.randint(1, 900))).encode()


@pytest.mark.parametrize(
    ("context_length", "instruction", "budget"),
    [
        (4096, INSTRUCTION, BUDGET),
        (4096, "é", 9214),
        (4096, "x" * 8959, 257),
        (4096, "x" * 8960, 9216),
        (100, "x", 225),
        (1, "x", 256),
        (0, "x", None),
    ],
)
def test_budget_arithmetic(context_length, instruction, budget):
    assert chunking.budget_for(context_length, instruction) == budget


@pytest.mark.parametrize("seed", range(60))
def test_pieces_are_whole_characters_that_fit_and_lose_nothing(seed):
    rng = random.Random(seed)
    text, budget = mixed(rng), rng.choice([3, 50, 256, 1000])
    pieces = list(chunking.split(text, budget))
    assert b"".join(pieces) == text
    assert all(
        piece.decode() and (chunking.fits(piece, budget) or len(piece.decode()) == 1) for piece in pieces
    )
    if len(text) > 20:
        left, right = chunking.halve(text)
        assert left.decode() + right.decode() == text.decode()
        assert min(len(left), len(right)) >= len(text) // 4


def test_prose_is_one_chunk_up_to_the_budget():
    assert [len(list(chunking.split(prose(size), BUDGET))) for size in (BUDGET, BUDGET + 1)] == [1, 2]


def test_prose_is_cut_between_paragraphs_into_nearly_full_chunks():
    *chunks, _ = chunking.split(prose(200_000), BUDGET)
    assert all(chunk.endswith(b"\n\n") and 0.7 * BUDGET - 1 <= len(chunk) <= BUDGET for chunk in chunks)


@pytest.mark.parametrize("kind", DENSE)
def test_dense_text_stays_inside_the_context(kind):
    text, bytes_per_token = DENSE[kind]
    sizes = [len(chunk) for chunk in chunking.split(prose(5000) + text, BUDGET)][1:]
    assert 2000 < max(sizes) / bytes_per_token < 3500


@pytest.mark.parametrize("gap", [b"\n\n", b"\n", b" "])
def test_an_insertion_changes_few_chunks(gap):
    text, rng = prose(150_000).replace(b"\n\n", gap), random.Random(1)
    before = set(chunking.split(text, BUDGET))
    edits = [text[:place] + prose(500, seed=9) + text[place:] for place in rng.sample(range(75_000), 9)]
    assert statistics.median(len(set(chunking.split(edit, BUDGET)) - before) for edit in edits) <= 3


@pytest.mark.parametrize("seed", range(30))
def test_groups_keep_the_order_fit_and_shrink(seed):
    rng = random.Random(seed)
    replies, budget = [mixed(rng)[: rng.randint(5, 3000)] for _ in range(rng.randint(2, 40))], 2000
    replies = [chunking.valid_utf8(reply) for reply in replies]
    groups = list(reduce.groups(replies, budget))
    members = [member for group in groups for member in group]
    assert all(
        reply.startswith(member) and member.decode() for reply, member in zip(replies, members, strict=True)
    )
    assert all(len(group) >= 2 for group in groups[:-1])
    assert all(len(reduce.SEPARATOR.join(group)) <= budget for group in groups)
    assert len(groups) <= (len(replies) + 1) // 2


def test_a_new_reply_changes_few_groups():
    replies = [b"%d " % n + prose(200, seed=n) for n in range(600)]
    before = {tuple(group) for group in reduce.groups(replies, BUDGET)}
    edits = [[*replies[:place], b"new " * 50, *replies[place:]] for place in range(10, 300, 30)]
    changed = [len({tuple(group) for group in reduce.groups(edit, BUDGET)} - before) for edit in edits]
    assert statistics.median(changed) <= 2


@pytest.mark.parametrize("seed", range(40))
def test_an_excerpt_is_valid_text_that_fits(seed):
    rng = random.Random(seed)
    text, budget = rng.choice([mixed(rng), rng.randbytes(3000)]), rng.choice([50, 256, 1000, BUDGET])
    excerpt = reduce.excerpt(in_memory(text), budget)
    assert excerpt.decode()
    assert chunking.fits(excerpt, budget)


def test_an_excerpt_reaches_from_start_to_end_in_whole_words():
    text = b"FIRST " + prose(100_000) + b" LAST"
    passages = reduce.excerpt(in_memory(text), BUDGET).split(reduce.GAP)
    assert (len(passages), passages[0][:5], passages[-1][-4:]) == (8, b"FIRST", b"LAST")
    assert set(b" ".join(passages).split()) <= set(text.split())
    assert reduce.excerpt(in_memory(text[:BUDGET]), BUDGET) == text[:BUDGET]
