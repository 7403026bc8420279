"""Running one of the package's modules in a new interpreter that imports what this one does."""

import os
import sys


def module_command(module: str) -> list[str]:
    return [sys.executable, "-P", "-m", module]


def module_environment() -> dict[str, str]:
    return {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path)), **missing_preload()}


def missing_preload() -> dict[str, str]:
    """The variable, if any, that an interpreter must start with for `import sqlite3` to work beside IOWarp.

    IOWarp's start-up hook loads the system's C++ library, and a conda Python needs its own, newer one.
    """
    library = os.path.join(sys.base_prefix, "lib", "libstdc++.so.6")
    preloaded = os.environ.get("LD_PRELOAD", "")
    if "iowarp_core" not in sys.modules or library in preloaded or not os.path.exists(library):
        return {}
    return {"LD_PRELOAD": f"{library} {preloaded}".strip()}
