"""Every error that the package raises on purpose."""


class ClioError(Exception):
    """The base of the errors below."""


class BlobNotFound(ClioError, KeyError):
    """The tag holds no blob of that name."""

    def __str__(self) -> str:
        return ClioError.__str__(self)  # KeyError would put the message in quotes


class TagNotFound(ClioError, KeyError):
    """No tag has that name."""

    __str__ = BlobNotFound.__str__


class BlobChanged(ClioError):
    """The blob is not at the version that the call named."""


class NameTaken(ClioError):
    """Another tag or blob has that name."""


class NoSpace(ClioError):
    """No tier, disk or shared memory has room. The call changed nothing."""


class RuntimeUnavailable(ClioError):
    """No runtime answers for this home. A write that was under way happened whole, or not at all."""


class ConfigError(ClioError):
    """The compose file or the home cannot be used, or a pool id names no pool."""


class InvalidArgument(ClioError, ValueError):
    """A name, offset, score or pattern is malformed or past its limit."""


class Unsupported(ClioError):
    """No pool in the chain handles the method."""


class Damaged(ClioError):
    """Stored bytes do not match their checksum."""
