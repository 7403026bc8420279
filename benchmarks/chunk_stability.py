"""What an edit to a long text costs under `reduce: tree`: `python -m benchmarks.chunk_stability [FILE...]`.

The text is the first MiB of the files, by default Python's language reference and the standard library's
docstrings. The real engine labels it against a model that answers at once, with replies of a fixed length.
"""

import ast
import asyncio
import hashlib
import math
import random
import statistics
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from pathlib import Path
from pydoc_data.topics import topics

from benchmarks.markdown import number, table
from clio_summarizer.deriving import chunking
from clio_summarizer.deriving.store import Key
from clio_summarizer.inference.exchange import Reply, Request
from clio_summarizer.inference.gateway import Gateway
from clio_summarizer.labeling import settings
from clio_summarizer.labeling.engine import Labeler
from tests.labeling.memory_store import MemoryStore

SIZE, PLACES, CONTEXT_LENGTH = 1 << 20, 20, 4096
REPLY_SIZES = (100, 200, 400)
INSTRUCTION = "Summarize the following text in one short sentence."
PARAGRAPH = (
    b"The survey returned in spring, and found the ice thinner than in any earlier year. " * 6 + b"\n\n"
)


class InstantModel:
    def __init__(self, reply_size: int) -> None:
        self.reply_size = reply_size
        self.calls = 0

    async def complete(self, request: Request) -> Reply:
        self.calls += 1
        words = " a few plain words" * self.reply_size
        return Reply((hashlib.sha256(request.text.encode()).hexdigest()[:8] + words)[: self.reply_size])

    async def close(self) -> None:
        """There is nothing to release."""


def python_prose() -> Iterator[str]:
    yield from topics.values()
    for path in sorted(Path(sysconfig.get_path("stdlib")).glob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
                yield ast.get_docstring(node) or ""


def load(paths: list[str]) -> bytes:
    """Repeated paragraphs are dropped, since the cache would flatter them."""
    texts = (Path(path).read_text(errors="replace") for path in paths) if paths else python_prose()
    paragraphs: dict[bytes, None] = {}
    for text in texts:
        paragraphs.update(dict.fromkeys(text.encode(errors="replace").split(b"\n\n")))
    return b"\n\n".join(paragraphs)[:SIZE]


async def calls_for(versions: list[bytes], reply_size: int) -> list[int]:
    """The calls for each version in turn, written over the one before."""
    rule = {"model": "m", "prompt": "p", "context_length": CONTEXT_LENGTH, "reduce": "tree"}
    parsed = settings.parse({"label_prompts": {"p": INSTRUCTION}, "label_matches": [rule]})
    model, store, calls = InstantModel(reply_size), MemoryStore(), []
    key = Key(store.tag("text"), "data")
    with tempfile.TemporaryDirectory() as folder:
        labeler = Labeler(parsed, store, folder, Gateway(parsed.endpoint, model))
        await labeler.start()
        for version in versions:
            model.calls = 0
            store.put(key, version)
            labeler.changed([key], store.version)
            await labeler.idle()
            calls.append(model.calls)
        await labeler.close()
    return calls


def main() -> None:
    text = load(sys.argv[1:])
    fixed = math.ceil(len(text) / (chunking.budget_for(CONTEXT_LENGTH, INSTRUCTION) or SIZE))
    rng = random.Random(0)
    versions = []
    for _ in range(PLACES):
        place = text.rfind(b"\n\n", 0, rng.randrange(len(text))) + 2
        versions += [text, text[:place] + PARAGRAPH + text[place:]]
    rows = []
    for reply_size in REPLY_SIZES:
        calls = asyncio.run(calls_for(versions, reply_size))
        first, edits = calls[0], calls[1::2]
        ratio = f"{first / fixed:.2f}"
        rows.append([str(reply_size), str(first), ratio, number(statistics.median(edits)), str(max(edits))])
    print(f"{len(text):,} bytes, which fixed-size cuts make {fixed} chunks\n")
    print(table(["Reply bytes", "First pass", "Over fixed-size", "Insertion, median", "Worst"], rows), end="")


if __name__ == "__main__":
    main()
