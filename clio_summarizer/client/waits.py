"""A wait in the runtime, made in steps, so that the runtime soon stops waiting for a client that has gone."""

import math
import time
from collections.abc import Callable

from clio_summarizer.client import arguments

STEP_S = 5.0


def wait_in_steps(wait: Callable[[float], bool], timeout: float | None, step: float = STEP_S) -> bool:
    """`wait(seconds)` returns whether the wait is over. It is called at least once."""
    deadline = time.monotonic() + (math.inf if timeout is None else arguments.real(timeout, "timeout"))
    while True:
        left = max(deadline - time.monotonic(), 0.0)
        if wait(min(left, step)):
            return True
        if left <= step:
            return False
