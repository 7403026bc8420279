"""Running one of the package's modules in a new interpreter that imports what this one does."""

import os
import sys


def module_command(module: str) -> list[str]:
    return [sys.executable, "-P", "-m", module]


def module_environment() -> dict[str, str]:
    return {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
