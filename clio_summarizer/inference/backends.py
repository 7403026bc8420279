"""Which backend serves an endpoint, and the limits under which it runs."""

from clio_summarizer.inference.credentials import public_url
from clio_summarizer.inference.exchange import Backend, Endpoint, Fault, FaultKind


def backend_for(endpoint: Endpoint) -> Backend:
    """Import only the backend in use: each loads large native libraries."""
    if endpoint.api == "local":
        from clio_summarizer.inference.local import LocalBackend

        return LocalBackend()
    from clio_summarizer.inference.remote import RemoteBackend

    return RemoteBackend(endpoint)


def slots_for(endpoint: Endpoint) -> int:
    return 1 if endpoint.api == "local" else max(1, endpoint.concurrency)


def timeout_for(endpoint: Endpoint) -> float | None:
    """The embedded model has no timeout, since its first request may include a download."""
    return None if endpoint.api == "local" else endpoint.timeout_s


def timeout_fault(endpoint: Endpoint) -> Fault:
    cause = f"{public_url(endpoint.url)} timed out: no reply in {endpoint.timeout_s:g} s"
    remedy = "raise label_timeout_s if the model is slow or slow to load"
    return Fault(FaultKind.TRANSIENT, f"{cause}; {remedy}", overload=True)
