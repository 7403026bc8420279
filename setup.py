"""Builds the Cython extensions, each with the parts of the C core that it calls."""

import platform
from glob import glob

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKSUM_INSTRUCTIONS = {"aarch64": "-march=armv8-a+crc", "x86_64": "-msse4.2"}

READER = ["base/segment.c", "store/view.c"]
LINK = ["ipc/link.c", "ipc/patience.c", "ipc/ring.c"]
SOURCES = {
    "ipc._channel": LINK + READER,
    "client._calls": READER,
    "client._blobs": LINK + READER,
    "runtime._dispatch": ["ipc/patience.c", "ipc/ring.c", "ipc/server.c", "ipc/session.c"],
    "runtime._watch": ["pools/keyset.c", "pools/watch.c"],
    "storage._store": ["base/segment.c", "store/*.c", "pools/core*.c"],
}

if platform.system() != "Linux" or platform.machine() not in CHECKSUM_INSTRUCTIONS:
    raise SystemExit("clio-summarizer runs on Linux, on x86_64 or aarch64")

extensions = [
    Extension(
        f"clio_summarizer.{module}",
        [f"clio_summarizer/{module.replace('.', '/')}.pyx"]
        + [path for pattern in patterns for path in sorted(glob(f"csrc/{pattern}"))],
        include_dirs=["csrc"],
        depends=sorted(glob("csrc/*/*.h")),
        define_macros=[("_GNU_SOURCE", "1")],
        extra_compile_args=["-O2", "-g0", "-fvisibility=hidden", CHECKSUM_INSTRUCTIONS[platform.machine()]],
    )
    for module, patterns in SOURCES.items()
]

setup(
    ext_modules=cythonize(
        extensions,
        build_dir="build/cython",
        compiler_directives={"language_level": 3, "auto_pickle": False},
    )
)
