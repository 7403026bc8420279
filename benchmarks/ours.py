"""clio-summarizer, through its public interface."""

import operator
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import yaml

import clio_summarizer as clio
from benchmarks.processes import child, wait_until
from benchmarks.system import Session, Setup, Tag, pool, storage_pools

PROMPT = "Summarize the following text in one short sentence."

_CORE = "512.0"
_POOL_IDS = {"clio_cte_indexer": "564.0", "clio_cae_summarizer": "401.0", "clio_cae_core": "400.0"}
_INTERPOSERS = {  # from the core upwards
    "core": [],
    "store": ["clio_cae_summarizer"],
    "indexed": ["clio_cte_indexer", "clio_cae_summarizer"],
    "full": ["clio_cte_indexer", "clio_cae_summarizer", "clio_cae_core"],
}


def rules(endpoint: str, *tag_patterns: str, concurrency: int = 8) -> dict[str, object]:
    """The summarizer's keys for labeling the tags that match, through an OpenAI-compatible server."""
    return {
        "label_endpoint": endpoint,
        "label_api": "openai",
        "label_concurrency": concurrency,
        "label_prompts": {"summarize": PROMPT},
        "label_matches": [
            {"tag_re": pattern, "blob_re": ".*", "model": "stub", "prompt": "summarize"}
            for pattern in tag_patterns
        ],
    }


def top_pool(setup: Setup) -> str:
    return str(_pools(setup)[-1]["pool_id"])


def _pools(setup: Setup) -> list[dict[str, object]]:
    pools = storage_pools(_CORE, setup.tier)
    for module in _INTERPOSERS[setup.chain]:
        keys = setup.summarizer if module == "clio_cae_summarizer" else {}
        pools.append(pool(module, _POOL_IDS[module], next_pool_id=pools[-1]["pool_id"], **keys))
    return pools


class Ours:
    name = "clio-summarizer"

    @contextmanager
    def serve(self, setup: Setup, home: Path) -> Iterator[int]:
        with clio.start({"compose": _pools(setup)}, home=home) as runtime:
            yield runtime.pid

    @contextmanager
    def serve_by_command(self, setup: Setup, home: Path) -> Iterator[int]:
        def ready() -> bool:
            try:
                clio.connect(home=home).close()
            except clio.RuntimeUnavailable:
                return False
            return True

        compose, log = home / "bench.yaml", home / "bench.log"
        compose.write_text(yaml.safe_dump({"compose": _pools(setup)}))
        command = [sys.executable, "-m", "clio_summarizer", "serve", str(compose), "--home", str(home)]
        with log.open("wb") as output, child(command, stdout=output, stderr=output) as process:
            wait_until(ready, process, log)
            yield process.pid

    def load_client(self, home: Path) -> None:
        _ = clio.connect  # the package may import its client on first use

    @contextmanager
    def connect(self, setup: Setup, home: Path) -> Iterator[Session]:
        def open_tag(name: str) -> Tag:
            tag = client.tag(name)
            return Tag(
                put=tag.put,
                put_array=tag.put,
                put_many=tag.put_many,
                put_bulk=tag.put_many,
                get=tag.get,
                get_arguments=lambda blob, _: (blob,),
                size=tag.size,
                delete=tag.delete,
                blobs=tag.blobs,
            )

        with closing(clio.connect(top_pool(setup), home=home)) as client:
            yield Session(
                tag=open_tag,
                create_tag=client.tag,
                find_blobs=client.find_blobs,
                find_tags=client.find_tags,
                search=lambda query: client.search(query, k=10),
                hit_name=operator.attrgetter("blob"),
            )
