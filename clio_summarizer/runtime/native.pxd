# Declarations of the C core that only the runtime uses.

from clio_summarizer.ipc.native cimport clio_args, clio_buffer, uint64_t


cdef extern from "<pthread.h>" nogil:
    ctypedef struct pthread_mutex_t:
        pass

    int pthread_mutex_lock(pthread_mutex_t *lock)
    int pthread_mutex_unlock(pthread_mutex_t *lock)


cdef extern from "base/task.h" nogil:
    enum:
        CLIO_METHODS

    ctypedef struct clio_task:
        clio_args request "in"
        clio_args result "out"
        const char *name
        const char *data
        size_t data_len
        clio_buffer *reply
        bint may_block

    ctypedef struct clio_pool:
        clio_pool *next
        pthread_mutex_t *lock
        void *owner
        int (*table[CLIO_METHODS])(clio_pool *, clio_task *) noexcept nogil

    int clio_pool_call(clio_pool *pool, clio_task *task)
    void clio_pool_wrap(clio_pool *pool, clio_pool *inner)


cdef extern from "ipc/server.h" nogil:
    enum:
        CLIO_SESSIONS_MAX

    ctypedef struct clio_session:
        pass

    ctypedef struct clio_server:
        pthread_mutex_t lock

    clio_session *clio_session_open(clio_pool *pool, int segment, int wake, bint stages)
    int clio_server_start(clio_server *server, int pulse, int doorbell)
    void clio_server_stop(clio_server *server)
    bint clio_server_attach(clio_server *server, clio_session *session)
    void clio_server_detach(clio_server *server, clio_session *session)
    clio_session *clio_server_next_blocked(clio_server *server)
    void clio_server_run_blocked(clio_server *server, clio_session *session)
