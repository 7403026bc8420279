"""What the summarizer reports about labels."""

from dataclasses import dataclass
from typing import Literal

LABEL_SUFFIX = "_label"

type LabelState = Literal["pending", "done", "partial", "failed", "skipped"]

LABEL_STATES: tuple[LabelState, ...] = ("pending", "done", "partial", "failed", "skipped")


@dataclass(frozen=True, slots=True)
class LabelInfo:
    """Where one blob's label stands. `time` is when the state was reached, in seconds since the epoch."""

    state: LabelState
    reason: str = ""
    model: str = ""
    fingerprint: str = ""
    prompt_tokens: int = 0
    reply_tokens: int = 0
    time: float = 0.0

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.reply_tokens


@dataclass(frozen=True, slots=True)
class Backfill:
    """The work that a backfill queued, or would queue. Only a dry run counts `calls` and `tokens`."""

    blobs: int = 0
    calls: int = 0
    tokens: int = 0
