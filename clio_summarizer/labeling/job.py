"""An attempt at a label, and which of its replies are cached."""

from dataclasses import dataclass

from clio_summarizer.deriving.asker import Errand
from clio_summarizer.deriving.store import Key
from clio_summarizer.inference.exchange import Reply
from clio_summarizer.labeling.ledger import Ledger


@dataclass(eq=False, slots=True)
class Job(Errand):
    """One attempt at one version of one source."""

    key: Key
    version: int


class LabelMemory:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def get(self, request: bytes) -> Reply | None:
        return self._ledger.cache.get(request)

    def add(self, job: Job, request: bytes, reply: Reply) -> None:
        """A late reply about replaced content is kept only while the new content may have a use for it."""
        row = self._ledger.get(job.key)
        if row and not reply.cut_off and (row.version == job.version or row.state == "pending"):
            self._ledger.cache.add(request, job.key, job.version, reply)

    def commit(self) -> None:
        self._ledger.flush_replies()
