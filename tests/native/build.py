"""The CMake build of the C core, and cffi's view of it."""

import fcntl
import os
import subprocess
import sysconfig
from pathlib import Path

import cffi

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "build" / "native"

ffi = cffi.FFI()
ffi.cdef("""
    typedef struct {
        uint16_t method, flags, replica, name_len;
        uint32_t data_len;
        uint16_t status, cpu;
        uint64_t tag, offset, size, version;
        double score;
    } clio_args;
    typedef struct { void *channel; uint32_t sent, reaped; } clio_requester;
    typedef struct { void *channel; uint32_t served; } clio_responder;

    char *clio_requester_reserve(clio_requester *ring);
    void clio_requester_submit(clio_requester *ring, const clio_args *request);
    const char *clio_requester_reap(clio_requester *ring, clio_args *result);
    char *clio_responder_take(clio_responder *ring, clio_args *request);
    void clio_responder_complete(clio_responder *ring, const clio_args *result);

    bool clio_alloc_grow(void *allocator, uint32_t page_count);
    void clio_alloc_destroy(void *allocator);
    bool clio_alloc_take(void *allocator, uint32_t len, uint64_t *offset);
    uint32_t clio_alloc_longest(void *allocator);
    void clio_alloc_free(void *allocator, uint64_t offset, uint32_t len);
    bool clio_alloc_claim(void *allocator, uint64_t offset, uint32_t len);

    int clio_device_open(void *device, int fd, uint64_t capacity, bool on_disk);
    void clio_device_close(void *device);
    int clio_device_put(void *device, const char *data, size_t *len, uint64_t *offset);

    /* csrc/tests/layout.c */
    extern size_t args_size, channel_size, depth, allocator_size, device_size;
    extern size_t unit, page, device_header;
    uint64_t bytes_used(const void *allocator);
    void *allocator_of(void *device);
    int new_memory_file(void);
""")


def run(*command):
    """Run one of CMake's programs, which are installed beside this Python, and return its output."""
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    done = subprocess.run(
        command, env=os.environ | {"PATH": path}, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    assert done.returncode == 0, done.stdout
    return done.stdout


def everything():
    """Bring the build up to date. Of several processes, one builds while the others wait."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    with (FOLDER / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        run("cmake", "-S", ROOT, "-B", FOLDER, "-DCMAKE_COMPILE_WARNING_AS_ERROR=ON")
        run("cmake", "--build", FOLDER, "--parallel", str(os.process_cpu_count()))


def load():
    """The core's functions are found through the library of layouts, which links to it."""
    core = ffi.dlopen(str(FOLDER / "csrc" / "tests" / "libclio_layout.so"))
    assert core.args_size == ffi.sizeof("clio_args")
    return core
