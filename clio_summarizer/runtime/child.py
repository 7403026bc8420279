"""The runtime as a child process. It reads its orders from standard input, and reports one line of JSON."""

import json
import os
import pickle
import sys
from contextlib import suppress

from clio_summarizer.protocol.errors import ClioError
from clio_summarizer.protocol.failures import describe
from clio_summarizer.runtime.claim import AlreadyRunning
from clio_summarizer.runtime.service import serve


def main() -> int:
    reports = os.dup(1)
    os.dup2(2, 1)  # so that a module that prints cannot garble the report

    def report(**fields: object) -> None:
        with suppress(BrokenPipeError):
            os.write(reports, json.dumps(fields).encode() + b"\n")

    compose, home, lifetime = pickle.load(sys.stdin.buffer)
    try:
        serve(compose, home, lambda: report(pid=os.getpid()), **lifetime)
    except AlreadyRunning as running:
        report(pid=running.pid)
    except (ClioError, OSError) as error:
        status, message = describe(error)
        report(status=status, message=message)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
