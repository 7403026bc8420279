"""`python -m benchmarks.quality` reports both sets; with `--tuning` it never touches the kept one."""

import argparse
from collections.abc import Mapping
from pathlib import Path

import yaml

from benchmarks import markdown
from benchmarks.quality import corpus, product, recall
from benchmarks.quality.corpus import File
from clio_summarizer.client.client import Client
from clio_summarizer.content.opening import QUOTED

VERDICTS = Path(__file__).with_name("verdicts.yaml")

MODEL = "The model's, whole or cut back"
FALLBACK = "The fallback, in place of the model's"
PROFILE = "Made from a dataset's profile"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.quality", description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="use only the tuning set")
    parser.add_argument("--prompt", help="in place of the built-in prompt")
    parser.add_argument("--context-length", type=int, help="in place of the built-in one")
    parser.add_argument("--relabel", action="store_true", help="make the labels again, from cached replies")
    options = parser.parse_args()

    files = [file for file in corpus.load() if file.half == "tuning" or not options.tuning]
    halves: dict[str, list[File]] = {}
    for file in files:
        halves.setdefault(file.half, []).append(file)
    compose = product.built_in(options.prompt, options.context_length)
    with product.labeled(files, compose, relabel=options.relabel) as client:
        labels = {file.path: client.tag(file.tag).label(product.BLOB) or "" for file in files}
        _report_recall(files, halves, labels, client)
        _report_labels(halves, labels, client)


def _report_recall(
    files: list[File], halves: Mapping[str, list[File]], labels: Mapping[str, str], client: Client
) -> None:
    rows = []
    missed: list[str] = []
    for indexed, search in recall.searches(files, labels, client):
        row, missed = [indexed], []
        for half, asked in halves.items():
            ranks = recall.ranks(asked, search)
            missed += [f"{query} ({half})" for query, rank in ranks.items() if rank is None]
            row += [
                _share(sum(rank is not None and rank <= k for rank in ranks.values()), len(ranks))
                for k in (recall.K, 1)
            ]
        rows.append(row)
    header = [f"{half}: recall@{k}" for half in halves for k in (recall.K, 1)]
    print(markdown.table([f"Indexed, of {len(files)} files", *header], rows))
    print("Missed by the last row:", *missed, sep="\n  ", end="\n\n")


def _report_labels(halves: Mapping[str, list[File]], labels: Mapping[str, str], client: Client) -> None:
    """A verdict holds for one wording only. A label without one is not counted as faithful."""
    verdicts = {(v["path"], v["label"]): v["faithful"] for v in yaml.safe_load(VERDICTS.read_bytes()) or []}
    rows = []
    for half, files in halves.items():
        judged: dict[str, list[bool | None]] = {"All": [], MODEL: [], FALLBACK: [], PROFILE: []}
        for file in files:
            for origin in ("All", _origin(file, labels[file.path], client)):
                judged[origin].append(verdicts.get((file.path, labels[file.path])))
        rows += [
            [half, origin, _share(found.count(True), len(found)), str(found.count(None))]
            for origin, found in judged.items()
        ]
    print(markdown.table(["Set", "Labels", "Faithful", "Unjudged"], rows))
    if new := [
        {"path": path, "label": text} for path, text in labels.items() if (path, text) not in verdicts
    ]:
        print(
            f"Not in {VERDICTS.name}:\n{yaml.safe_dump(new, sort_keys=False, allow_unicode=True, width=999)}"
        )


def _origin(file: File, label: str, client: Client) -> str:
    info = client.tag(file.tag).label_info(product.BLOB)
    if label.startswith(QUOTED):
        return FALLBACK
    return MODEL if info and info.reply_tokens else PROFILE


def _share(count: int, total: int) -> str:
    return f"{count / max(total, 1):.2f} ({count}/{total})"


if __name__ == "__main__":
    main()
