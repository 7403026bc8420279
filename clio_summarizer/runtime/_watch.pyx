"""The owner of a pool's native change hook."""

from cpython.unicode cimport PyUnicode_DecodeUTF8
from libc.stdint cimport uint64_t
from libc.string cimport memset

from clio_summarizer.ipc.native cimport clio_buffer
from clio_summarizer.runtime._dispatch cimport Pool
from clio_summarizer.runtime.native cimport *

import os
import select

from clio_summarizer.protocol.methods import Method

_CHANGES = Method.PUT_BLOB, Method.TRUNCATE_BLOB, Method.DEL_BLOB, Method.RENAME_TAG, Method.DEL_TAG


cdef extern from "pools/watch.h" nogil:
    ctypedef struct clio_keyset_item:
        uint64_t tag, name_len

    ctypedef struct clio_keyset:
        clio_buffer keys

    ctypedef struct clio_watch:
        clio_keyset changed
        uint64_t latest
        bint lost_keys, inline_labels
        int bell
        void (*await_label)(clio_watch *, uint64_t, const char *, size_t) noexcept nogil
        void *owner

    size_t clio_keyset_item_size(size_t name_len)
    void clio_keyset_free(clio_keyset *keys)
    void clio_watch_install(clio_pool *pool, clio_watch *watch)
    void clio_watch_install_labeling(clio_pool *pool, clio_watch *watch)
    void clio_watch_set_ignored(clio_watch *watch, uint64_t tag, bint ignored)


cdef void call_await_label(clio_watch *watch, uint64_t tag, const char *name, size_t length) noexcept with gil:
    (<Watch>watch.owner).await_label(tag, PyUnicode_DecodeUTF8(name, length, "surrogateescape"))


cdef class Watch:
    """Notes the keys that change in a pool's store, through whichever pool.

    With `await_label` it is the summarizer's hook, which notes only what passes through its own pool.
    """

    cdef clio_watch native
    cdef clio_pool store  # the handlers that the last pool of the chain had
    cdef pthread_mutex_t *lock
    cdef Pool pool
    cdef object await_label

    def __cinit__(self, Pool pool not None, await_label=None, bint inline_labels=False):
        self.native.bell = -1
        self.native.bell = os.eventfd(0, os.EFD_CLOEXEC | os.EFD_NONBLOCK)
        self.pool, self.lock, self.await_label = pool, pool.native.lock, await_label
        self.native.owner = <void *>self
        self.native.await_label = call_await_label
        self.native.inline_labels = inline_labels
        pool.parts.append(self)
        if await_label is not None:
            clio_watch_install_labeling(&pool.native, &self.native)
            return
        cdef Pool last = pool
        while last.below is not None:
            last = last.below
        clio_pool_wrap(&last.native, &self.store)
        clio_watch_install(&last.native, &self.native)
        if pool.runs_python(_CHANGES):  # such a handler may keep a change to itself, or pass it on renamed
            clio_watch_install(&pool.native, &self.native)

    def __dealloc__(self):
        clio_keyset_free(&self.native.changed)
        if self.native.bell >= 0:
            os.close(self.native.bell)

    @property
    def latest(self):
        """The highest version noted so far."""
        return self.native.latest

    @property
    def has_changes(self):
        return self.native.changed.keys.len > 0

    def wait(self):
        """Return once a key has been noted since the last drain, or `wake` is called. It may return early."""
        bell = select.poll()
        bell.register(self.native.bell, select.POLLIN)
        bell.poll()
        os.eventfd_read(self.native.bell)

    def wake(self):
        os.eventfd_write(self.native.bell, 1)

    def drain(self):
        """Take the keys noted so far. Returns them, the highest version among them, and whether any were lost."""
        cdef clio_keyset taken
        cdef uint64_t latest
        cdef bint lost
        with nogil:
            pthread_mutex_lock(self.lock)
            taken, latest, lost = self.native.changed, self.native.latest, self.native.lost_keys
            memset(&self.native.changed, 0, sizeof(taken))
            self.native.lost_keys = False
            pthread_mutex_unlock(self.lock)
        cdef size_t at = 0
        cdef clio_keyset_item *item
        keys = []
        try:
            while at < taken.keys.len:
                item = <clio_keyset_item *>(taken.keys.data + at)
                keys.append((item.tag, PyUnicode_DecodeUTF8(<char *>(item + 1), item.name_len, "surrogateescape")))
                at += clio_keyset_item_size(item.name_len)
        finally:
            clio_keyset_free(&taken)
        return keys, latest, lost

    def set_ignored(self, uint64_t tag, bint ignored):
        """Whether changes in a tag go unnoted. A rename or a crowded cache ends that."""
        with nogil:
            pthread_mutex_lock(self.lock)
            clio_watch_set_ignored(&self.native, tag, ignored)
            pthread_mutex_unlock(self.lock)
