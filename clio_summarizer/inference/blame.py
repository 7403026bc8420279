"""Tells a request that the server will not take from a server that takes none.

The reply alone cannot: a firewall's 403 for one text looks like a bad token, and a crashed server's 500 like
a text that it chokes on. So a request that keeps drawing a pausing reply becomes a suspect, and goes only
after a control, the same request with a harmless text. If the control is answered and the suspect is then
refused, the fault is the suspect's own. Server errors for many requests in a row are the endpoint's.
"""

from dataclasses import replace

from clio_summarizer.inference.exchange import PAUSING, Fault, FaultKind, Request

CONTROL_TEXT = "This is a short test of the connection."

_REFUSALS_OF_A_SUSPECT = 2
_ERRORS_OF_AN_OUTAGE = 4  # different requests, with no reply between them
_REMEMBERED = 65536


def control_for(request: Request) -> Request:
    return replace(request, text=CONTROL_TEXT)


class Blame:
    """Requests are remembered by hash, so no text is kept."""

    def __init__(self) -> None:
        self._refusals: dict[int, int] = {}
        self._erring: set[int] = set()

    def was_refused(self, request: Request) -> bool:
        return bool(self._refusals) and _key(request) in self._refusals

    def suspects(self, request: Request) -> bool:
        return bool(self._refusals) and self._refusals.get(_key(request), 0) >= _REFUSALS_OF_A_SUSPECT

    def acquit(self, request: Request) -> None:
        if self._refusals:
            self._refusals.pop(_key(request), None)

    def note_reply(self, request: Request) -> None:
        self._erring.clear()
        self.acquit(request)

    def assign(self, request: Request, fault: Fault, *, controlled: bool) -> Fault:
        """Return what the fault amounts to. `controlled`: the request's control has just been answered."""
        key = _key(request)
        if fault.kind is FaultKind.TRANSIENT and fault.server_error and not controlled:
            self._erring.add(key)
            if len(self._erring) >= _ERRORS_OF_AN_OUTAGE:
                fault = Fault(FaultKind.ENDPOINT, str(fault), retry_after=fault.retry_after)
        if fault.kind not in PAUSING or fault.unreachable:
            return fault
        if len(self._refusals) >= _REMEMBERED:
            self._refusals.clear()
        self._refusals[key] = _REFUSALS_OF_A_SUSPECT if controlled else self._refusals.get(key, 0) + 1
        if controlled and not fault.retry_after:  # a wait that the server asks for binds every request
            return Fault(FaultKind.TRANSIENT, f"other texts get through, but for this one {fault}")
        return fault


def _key(request: Request) -> int:
    return hash((request.model, request.instruction, request.text))
