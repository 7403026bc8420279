"""`python -m benchmarks.quality` reports every set; with `--tuning` it never touches the kept ones."""

import argparse
from collections.abc import Mapping
from pathlib import Path

import yaml

from benchmarks import markdown
from benchmarks.quality import corpus, product, recall
from benchmarks.quality.corpus import KEPT, TUNING, File
from clio_summarizer.client.client import Client
from clio_summarizer.content.quotation import QUOTED

VERDICTS = Path(__file__).with_name("verdicts.yaml")

MODEL = "The model's, whole or cut back"
FALLBACK = "Quoted from the text"
PROFILE = "Made from a dataset's profile"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.quality", description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="use only the tuning sets")
    parser.add_argument("--prompt", help="in place of the built-in prompt")
    parser.add_argument("--context-length", type=int, help="in place of the built-in one")
    parser.add_argument("--relabel", action="store_true", help="make the labels again, from cached replies")
    options = parser.parse_args()

    compose = product.built_in(options.prompt, options.context_length)
    for name in TUNING if options.tuning else TUNING + KEPT:
        files = corpus.load(name)
        print(f"## {name}\n")
        with product.labeled(files, compose, relabel=options.relabel) as client:
            labels = {file.path: client.tag(file.tag).label(product.BLOB) or "" for file in files}
            _report_recall(files, labels, client)
            _report_labels(files, labels, client)


def _report_recall(files: list[File], labels: Mapping[str, str], client: Client) -> None:
    rows = []
    ranks: dict[str, int | None] = {}
    for indexed, search in recall.searches(files, labels, client):
        ranks = recall.ranks(files, search)
        found = [sum(rank is not None and rank <= k for rank in ranks.values()) for k in (recall.K, 1)]
        rows.append([indexed, *(_share(count, len(ranks)) for count in found)])
    print(markdown.table([f"Indexed, of {len(files)} files", f"Recall@{recall.K}", "Recall@1"], rows))
    missed = [query for query, rank in ranks.items() if rank is None]
    print("Missed by the last row:", *missed, sep="\n  ", end="\n\n")


def _report_labels(files: list[File], labels: Mapping[str, str], client: Client) -> None:
    """A verdict holds for one wording only. A label without one is not counted as faithful."""
    verdicts = {(v["path"], v["label"]): v["faithful"] for v in yaml.safe_load(VERDICTS.read_bytes()) or []}
    judged: dict[str, list[bool | None]] = {"All": [], MODEL: [], FALLBACK: [], PROFILE: []}
    for file in files:
        for origin in ("All", _origin(file, labels[file.path], client)):
            judged[origin].append(verdicts.get((file.path, labels[file.path])))
    rows = [
        [origin, _share(found.count(True), len(found)), str(found.count(None))]
        for origin, found in judged.items()
    ]
    print(markdown.table(["Labels", "Faithful", "Unjudged"], rows))
    if new := [
        {"path": path, "label": text} for path, text in labels.items() if (path, text) not in verdicts
    ]:
        print(
            f"Not in {VERDICTS.name}:\n{yaml.safe_dump(new, sort_keys=False, allow_unicode=True, width=999)}"
        )


def _origin(file: File, label: str, client: Client) -> str:
    info = client.tag(file.tag).label_info(product.BLOB)
    if QUOTED.match(label):
        return FALLBACK
    return MODEL if info and info.reply_tokens else PROFILE


def _share(count: int, total: int) -> str:
    return f"{count / max(total, 1):.2f} ({count}/{total})"


if __name__ == "__main__":
    main()
