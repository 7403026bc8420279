/* What cffi cannot learn from the core's shared library: sizes, constants, and fields of opaque types. */
#include <sys/mman.h>

#include "ipc/ring.h"
#include "store/device.h"

const size_t args_size = sizeof(clio_args), channel_size = sizeof(clio_channel);
const size_t depth = CLIO_DEPTH;
const size_t allocator_size = sizeof(clio_allocator), device_size = sizeof(clio_device);
const size_t unit = CLIO_UNIT, page = CLIO_PAGE, device_header = CLIO_DEVICE_HEADER;

uint64_t bytes_used(const clio_allocator *allocator) { return allocator->used; }
clio_allocator *allocator_of(clio_device *device) { return &device->allocator; }

/* Some builds of Python lack os.memfd_create. */
int new_memory_file(void) { return memfd_create("clio-test", MFD_CLOEXEC); }
