"""Which of the endpoint and its models are out of order, and when each may be tried again.

An outage starts with a fault and one warning. When its pause lapses one request, the probe, may go.
Only the probe's outcome ends the outage or doubles the pause: requests that were already in flight
say nothing new. While the server answers probes with refusals, every other one is a control (see `blame`),
so a run of texts that it will not take cannot keep an outage going.
"""

import logging
import time
from collections.abc import Sequence
from dataclasses import dataclass

from clio_summarizer.inference.exchange import PAUSING, Fault, FaultKind

FIRST_PAUSE_S = 0.25
_LONGEST_PAUSE_S = 30.0
_LONGEST_UNREACHABLE_PAUSE_S = 5.0

_log = logging.getLogger("clio_summarizer")


@dataclass(frozen=True, slots=True)
class Pause:
    """Why requests are refused, and until what `time.monotonic()`."""

    reason: str
    until: float
    kind: FaultKind = FaultKind.ENDPOINT


@dataclass(eq=False, slots=True)
class Outage:
    model: str | None  # None: the whole endpoint
    pause: Pause
    backoff_s: float
    probing: bool = False
    wants_control: bool = False

    @property
    def work(self) -> str:
        return "labeling" if self.model is None else f"labeling with model {self.model!r}"


class Outages:
    def __init__(self) -> None:
        self._outages: dict[str | None, Outage] = {}

    def affecting(self, model: str) -> Sequence[Outage]:
        if not self._outages:
            return ()
        return [self._outages[scope] for scope in (None, model) if scope in self._outages]

    def pause(self, model: str) -> Pause | None:
        """Return the pause that ends last among those that still bar this model."""
        if not self._outages:
            return None
        last = max((outage.pause for outage in self.affecting(model)), key=lambda p: p.until, default=None)
        return last if last and last.until > time.monotonic() else None

    def record(self, model: str, fault: Fault | None, probed: Sequence[Outage]) -> None:
        """Take in a request's outcome. `probed` holds the outages for which it was the probe."""
        kind = fault.kind if fault else None
        if fault and kind in PAUSING:
            self._prolong(model if kind is FaultKind.MODEL else None, fault, probed)
        if kind is not FaultKind.ENDPOINT:
            for outage in probed:
                if outage.pause.kind is not kind:
                    del self._outages[outage.model]
                    _log.info("%s resumes", outage.work)

    def status(self) -> list[dict[str, object]]:
        now = time.monotonic()
        return [
            {
                "model": o.model,
                "reason": o.pause.reason,
                "retry_in_s": round(max(0.0, o.pause.until - now), 3),
            }
            for o in self._outages.values()
        ]

    def _prolong(self, scope: str | None, fault: Fault, probed: Sequence[Outage]) -> None:
        outage = self._outages.get(scope)
        if outage is None:
            outage = self._outages[scope] = Outage(scope, Pause("", 0.0), FIRST_PAUSE_S)
            _log.warning("%s is paused and will resume by itself: %s", outage.work, fault)
        elif outage in probed:
            longest = _LONGEST_UNREACHABLE_PAUSE_S if fault.unreachable else _LONGEST_PAUSE_S
            outage.backoff_s = min(outage.backoff_s * 2, longest)
            outage.wants_control = not (outage.wants_control or fault.unreachable)
        elif not fault.retry_after:
            return
        until = time.monotonic() + max(outage.backoff_s, fault.retry_after or 0.0)
        outage.pause = Pause(str(fault), max(until, outage.pause.until), fault.kind)
