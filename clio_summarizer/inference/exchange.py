"""What is asked of a model, what comes back, and how that can fail."""

import enum
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, Protocol

type Api = Literal["ollama", "openai", "local"]


@dataclass(frozen=True, slots=True)
class Endpoint:
    """Where the models are and how hard they may be driven. It says where the token is, never what."""

    api: Api = "ollama"
    url: str = ""
    key_file: str = ""
    key_env: str = ""
    concurrency: int = 8
    timeout_s: float = 120.0
    connect_timeout_s: float = 5.0
    requests_per_minute: float | None = None


@dataclass(frozen=True, slots=True)
class Request:
    """One instruction over one piece of text. A zero `context_length` or `num_predict` is not sent."""

    model: str
    instruction: str
    text: str
    context_length: int = 0
    num_predict: int = 0
    options: Mapping[str, object] = field(default_factory=dict)

    @property
    def prompt(self) -> str:
        """The whole model input: the instruction, a blank line, the text."""
        return f"{self.instruction}\n\n{self.text}"


@dataclass(frozen=True, slots=True)
class Reply:
    """A non-blank answer. `cut_off` means that something other than the request's own cap ended it."""

    text: str
    prompt_tokens: int = 0
    reply_tokens: int = 0
    cut_off: bool = False


class FaultKind(enum.StrEnum):
    """Who is at fault, which decides what happens next."""

    OVERFLOW = "overflow"  # the text is too long: split it
    ENDPOINT = "endpoint"  # down, wrong URL, bad token or no quota: pause all work
    MODEL = "model"  # missing or unsupported: pause this model's work
    RATE = "rate"  # too many requests: wait as told
    TRANSIENT = "transient"  # may pass: retry a bounded number of times
    CONTENT = "content"  # this text only: give up on it


PAUSING = (FaultKind.ENDPOINT, FaultKind.MODEL)


class Fault(Exception):
    """A request that gave no usable reply. The message names the cause and its remedy, and holds no token."""

    def __init__(
        self,
        kind: FaultKind,
        message: str,
        *,
        retry_after: float | None = None,
        overload: bool = False,
        unreachable: bool = False,
        server_error: bool = False,
        if_lasting: FaultKind | None = None,
    ) -> None:
        super().__init__(message)
        self.kind = kind
        self.retry_after = retry_after
        self.overload = overload  # fewer requests in flight may help
        self.unreachable = unreachable  # no server did any work, so asking again is cheap
        self.server_error = server_error  # a 5xx that names no cause we know
        self.if_lasting = if_lasting or kind  # what a transient fault amounts to once retries run out


class Withdrawn(Exception):
    """The request's job was called off, or the gateway closed, before there was a reply."""


class Backend(Protocol):
    """One attempt at one request. Retries, pacing and timeouts belong to the gateway above."""

    async def complete(self, request: Request) -> Reply:
        """Return the reply or raise `Fault`. Cancelling abandons the request."""

    async def close(self) -> None: ...
