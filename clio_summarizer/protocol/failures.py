"""How an error crosses between processes: as a status, and a message if the failing side has one."""

from clio_summarizer.protocol import errors
from clio_summarizer.protocol.methods import Status

_FAILURES: dict[int, tuple[type[errors.ClioError], str]] = {
    Status.NO_BLOB: (errors.BlobNotFound, "there is no such blob"),
    Status.NO_TAG: (errors.TagNotFound, "there is no such tag"),
    Status.NO_SPACE: (errors.NoSpace, "no tier has room, or the disk or memory under it is full"),
    Status.INVALID: (errors.InvalidArgument, "the request is malformed or past a size limit"),
    Status.UNSUPPORTED: (errors.Unsupported, "no pool in this chain handles the method"),
    Status.DAMAGED: (errors.Damaged, "its stored bytes do not match their checksum"),
    Status.STALE: (errors.BlobChanged, "it has changed, and is not at the expected version"),
    Status.TAKEN: (errors.NameTaken, "the name is in use"),
    Status.UNAVAILABLE: (errors.RuntimeUnavailable, "the runtime has stopped"),
    Status.CONFIG: (errors.ConfigError, "the configuration cannot be used"),
}
_STATUSES = {kind: status for status, (kind, _) in _FAILURES.items()}


def error_for(status: int, message: str = "", subject: str = "") -> errors.ClioError:
    """Without a message, the error says what the status means for `subject`."""
    kind, cause = _FAILURES.get(status, (errors.ClioError, "the disk reported an input/output error"))
    return kind(message or (f"{subject}: {cause}" if subject else cause))


def describe(error: BaseException) -> tuple[int, str]:
    """The status and message that stand for an error."""
    if isinstance(error, errors.ClioError):
        return _STATUSES.get(type(error), Status.FAILED), str(error)
    return Status.FAILED, f"{type(error).__name__}: {error}"
