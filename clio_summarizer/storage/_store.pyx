"""Owners of the native device and the native store. Both live until the runtime's process ends."""

from libc.stdint cimport uint32_t, uint64_t

from clio_summarizer.ipc.native cimport CLIO_INTERRUPTED, CLIO_TIERS_MAX, clio_segment
from clio_summarizer.runtime._dispatch cimport Pool
from clio_summarizer.runtime.native cimport *

from clio_summarizer.protocol.failures import error_for
from clio_summarizer.runtime._dispatch import memory_file


cdef extern from "pools/core.h" nogil:
    enum clio_policy:
        CLIO_MAX_BW, CLIO_ROUND_ROBIN, CLIO_RANDOM

    ctypedef struct clio_allocator:
        uint64_t used

    ctypedef struct clio_device:
        clio_segment segment
        clio_allocator allocator
        uint64_t capacity
        bint on_disk

    ctypedef struct clio_catalog:
        clio_segment segment

    ctypedef struct clio_store:
        pthread_mutex_t *lock
        clio_catalog catalog
        uint64_t clock, tag_count, blob_count
        bint has_old_names

    int clio_device_open(clio_device *device, int fd, uint64_t capacity, bint on_disk)
    void clio_device_close(clio_device *device)
    int clio_store_open(clio_store *store, pthread_mutex_t *lock, int catalog, clio_policy policy)
    void clio_store_close(clio_store *store)
    void clio_store_set_tier(clio_store *store, uint32_t number, clio_device *device, double score, bint accepts)
    int clio_store_create(clio_store *store, int folder, const char *boot_id)
    int clio_store_load(clio_store *store, int folder, const char *boot_id, bint roll_back)
    int clio_store_sync(clio_store *store)
    int clio_store_compact(clio_store *store)
    int clio_store_forget_names(clio_store *store)
    int clio_store_seal(clio_store *store)
    int clio_store_erase(clio_store *store, bint gives_way)
    void clio_core_install(clio_pool *pool, clio_store *store)

TIERS_MAX = CLIO_TIERS_MAX
POLICIES = {"max_bw": CLIO_MAX_BW, "round_robin": CLIO_ROUND_ROBIN, "random": CLIO_RANDOM}


cdef int check(int status, str subject) except -1:
    if status:
        raise error_for(status, subject=subject)
    return 0


cdef class Device:
    """Takes over an open file, or with none makes one in memory."""

    cdef clio_device native

    def __cinit__(self, uint64_t capacity, fd=None):
        cdef bint on_disk = fd is not None
        check(clio_device_open(&self.native, fd if on_disk else memory_file(b"clio-tier"), capacity, on_disk),
              "opening a device")

    def __dealloc__(self):
        clio_device_close(&self.native)

    @property
    def fd(self):
        return self.native.segment.fd

    @property
    def on_disk(self):
        return self.native.on_disk

    @property
    def used(self):
        return self.native.allocator.used

    @property
    def capacity(self):
        return self.native.capacity

    @capacity.setter
    def capacity(self, uint64_t capacity):
        self.native.capacity = capacity // 64 * 64


cdef class Store:
    cdef clio_store native
    cdef Pool pool
    cdef list devices

    def __cinit__(self, Pool pool not None, str policy):
        self.pool = pool
        self.devices = []
        check(clio_store_open(&self.native, pool.native.lock, memory_file(b"clio-catalog"), POLICIES[policy]),
              "creating the catalog")

    def __dealloc__(self):
        if self.native.lock:
            clio_store_close(&self.native)

    @property
    def catalog_fd(self):
        return self.native.catalog.segment.fd

    @property
    def counts(self):
        """The number of tags, the number of blobs, and the last version given out."""
        return self.native.tag_count, self.native.blob_count, self.native.clock

    def set_tier(self, uint32_t number, Device device not None, double score, bint accepts):
        if number >= CLIO_TIERS_MAX:
            raise IndexError(number)
        self.devices.append(device)
        with nogil:
            pthread_mutex_lock(self.native.lock)
            clio_store_set_tier(&self.native, number, &device.native, score, accepts)
            pthread_mutex_unlock(self.native.lock)

    def create(self, int folder, const char *boot_id):
        """Start a journal in a folder, which must stay open."""
        cdef int status
        with nogil:
            status = clio_store_create(&self.native, folder, boot_id)
        check(status, "creating the store")

    def load(self, int folder, const char *boot_id, bint roll_back):
        """Replay the journal in a folder, which must stay open. Returns a status."""
        cdef int status
        with nogil:
            status = clio_store_load(&self.native, folder, boot_id, roll_back)
        return status

    def serve(self):
        """Answer the pool's native verbs."""
        self.pool.parts.append(self)
        clio_core_install(&self.pool.native, &self.native)

    def sync(self):
        cdef int status
        with nogil:
            status = clio_store_sync(&self.native)
        check(status, "syncing the store")

    def compact(self):
        """Rewrite the journal, if that is due."""
        cdef int status
        with nogil:
            status = clio_store_compact(&self.native)
        check(status, "compacting the store's journal")

    @property
    def has_old_names(self):
        return self.native.has_old_names

    def forget_names(self):
        """Rewrite the journal, if it holds a name that has been deleted."""
        cdef int status
        with nogil:
            status = clio_store_forget_names(&self.native)
        check(status, "clearing deleted names from the store's journal")

    def erase(self, bint gives_way=False):
        """Erase freed bytes, and give their space back to the disk. Returns False if it gave way to a write."""
        cdef int status
        with nogil:
            pthread_mutex_lock(self.native.lock)
            status = clio_store_erase(&self.native, gives_way)
            pthread_mutex_unlock(self.native.lock)
        if status == CLIO_INTERRUPTED:
            return False
        check(status, "erasing the store's deleted bytes")
        return True

    def seal(self):
        """Sync, and if nothing is left to erase, tell the next start so."""
        cdef int status
        with nogil:
            status = clio_store_seal(&self.native)
        check(status, "syncing the store")
