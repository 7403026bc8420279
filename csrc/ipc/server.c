#include "ipc/server.h"

#include <linux/futex.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stddef.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#include "base/system.h"
#include "ipc/patience.h"

static bool has_request(clio_session *session) {
    /* Acquire: what a worker did to the session is seen before the session is used again. */
    return !atomic_load_explicit(&session->busy, memory_order_acquire) &&
           clio_entry_is_ready(session->ring.channel->requests, session->ring.served);
}

static void ask_for_chores(clio_server *server) {
    atomic_store(&server->has_chores, true);
    clio_wake(&server->pulse->asleep, server->doorbell);
}

/* Needs the lock, and the dispatcher to be the caller or gone. */
static void close_departed(clio_server *server) {
    for (size_t i = server->session_count; i--;) {
        clio_session *session = server->sessions[i];
        if (session->busy || !(session->closing || server->stopped)) continue;
        server->sessions[i] = server->sessions[--server->session_count];
        server->attached--;
        clio_session_close(session);
    }
}

/* Admit new sessions and close departed ones. Returns false once the server is stopping. */
static bool do_chores(clio_server *server) {
    pthread_mutex_lock(&server->lock);
    atomic_store(&server->has_chores, false);
    while (server->arriving_count)
        server->sessions[server->session_count++] = server->arriving[--server->arriving_count];
    bool stopping = server->stopped = server->stopping;
    for (; stopping && server->blocked; server->blocked = server->blocked->next_blocked)
        server->blocked->busy = false;
    close_departed(server);
    pthread_mutex_unlock(&server->lock);
    return !stopping;
}

static void serve(clio_server *server, clio_session *session) {
    pthread_mutex_lock(&server->lock);
    if (!session->closing && !server->stopping && !clio_session_serve(session, false)) {
        atomic_store_explicit(&session->busy, true, memory_order_relaxed);
        clio_session **last = &server->blocked;
        while (*last) last = &(*last)->next_blocked;
        *last = session;
        session->next_blocked = NULL;
        pthread_cond_signal(&server->blocked_arrived);
    }
    pthread_mutex_unlock(&server->lock);
}

static void sleep_until_rung(clio_server *server) {
    clio_announce_sleep(&server->pulse->asleep);
    bool has_work = atomic_load(&server->has_chores);
    for (size_t i = 0; i < server->session_count && !has_work; i++)
        has_work = has_request(server->sessions[i]);
    if (!has_work) poll(&(struct pollfd){.fd = server->doorbell, .events = POLLIN}, 1, -1);
    atomic_store_explicit(&server->pulse->asleep, 0, memory_order_relaxed);
    eventfd_t count;
    eventfd_read(server->doorbell, &count);
}

/* Own the pulse as a robust futex: however this thread ends, the kernel takes its id out of the word. */
static void start_pulse(clio_server *server) {
    static _Thread_local struct robust_list_head head;
    static _Thread_local struct robust_list entry;
    entry.next = &head.list;
    head.list.next = &entry;
    head.futex_offset = (long)((uintptr_t)&server->pulse->alive - (uintptr_t)&entry);
    syscall(SYS_set_robust_list, &head, sizeof head);
    pthread_mutex_lock(&server->lock);
    atomic_store(&server->pulse->alive, (uint32_t)syscall(SYS_gettid));
    pthread_cond_broadcast(&server->started);
    pthread_mutex_unlock(&server->lock);
}

static void *dispatch(void *argument) {
    clio_server *server = argument;
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    start_pulse(server);
    clio_patience patience = {0};
    bool spin = false;
    while (!atomic_load_explicit(&server->has_chores, memory_order_relaxed) || do_chores(server)) {
        uint32_t cpu = (uint32_t)sched_getcpu();
        if (atomic_load_explicit(&server->pulse->cpu, memory_order_relaxed) != cpu)
            atomic_store_explicit(&server->pulse->cpu, cpu, memory_order_relaxed);
        bool served = false, elsewhere = false;
        for (size_t i = 0; i < server->session_count; i++) {
            clio_session *session = server->sessions[i];
            if (!has_request(session)) continue;
            serve(server, session);
            served = true;
            /* Spinning is of use only for a client that has another core to answer on. */
            elsewhere |= !session->busy && session->task.in.cpu != cpu;
        }
        if (served) {
            patience.since = 0;
            spin = elsewhere;
        } else if (!(spin && (spin = clio_patience_spin(&patience))) && !clio_patience_yield(&patience)) {
            sleep_until_rung(server);
        }
    }
    atomic_store(&server->pulse->alive, 0);
    return NULL;
}

int clio_server_start(clio_server *server, int pulse, int doorbell) {
    server->pulse = mmap(NULL, sizeof(clio_pulse), PROT_READ | PROT_WRITE, MAP_SHARED, pulse, 0);
    if (server->pulse == MAP_FAILED) return errno;
    server->doorbell = doorbell;
    pthread_mutex_init(&server->lock, NULL);
    pthread_cond_init(&server->blocked_arrived, NULL);
    pthread_cond_init(&server->started, NULL);
    int error = pthread_create(&server->thread, NULL, dispatch, server);
    pthread_mutex_lock(&server->lock);
    while (!error && !clio_pulse_beats(server->pulse)) pthread_cond_wait(&server->started, &server->lock);
    pthread_mutex_unlock(&server->lock);
    return error;
}

void clio_server_stop(clio_server *server) {
    pthread_mutex_lock(&server->lock);
    server->stopping = true;
    pthread_cond_broadcast(&server->blocked_arrived);
    ask_for_chores(server);
    pthread_mutex_unlock(&server->lock);
    pthread_join(server->thread, NULL);
}

bool clio_server_attach(clio_server *server, clio_session *session) {
    pthread_mutex_lock(&server->lock);
    bool has_room = server->attached < CLIO_SESSIONS_MAX && !server->stopping;
    if (has_room) {
        server->attached++;
        server->arriving[server->arriving_count++] = session;
        ask_for_chores(server);
    } else {
        clio_session_close(session);
    }
    pthread_mutex_unlock(&server->lock);
    return has_room;
}

void clio_server_detach(clio_server *server, clio_session *session) {
    pthread_mutex_lock(&server->lock);
    if (!server->stopping) session->closing = true;
    ask_for_chores(server);
    pthread_mutex_unlock(&server->lock);
}

clio_session *clio_server_next_blocked(clio_server *server) {
    pthread_mutex_lock(&server->lock);
    while (!server->blocked && !server->stopping) pthread_cond_wait(&server->blocked_arrived, &server->lock);
    clio_session *session = server->stopping ? NULL : server->blocked;
    if (session) server->blocked = session->next_blocked;
    pthread_mutex_unlock(&server->lock);
    return session;
}

void clio_server_run_blocked(clio_server *server, clio_session *session) {
    pthread_mutex_lock(&server->lock);
    if (!session->closing && !server->stopping) clio_session_serve(session, true);
    atomic_store_explicit(&session->busy, false, memory_order_release);
    if (server->stopped) close_departed(server);
    else ask_for_chores(server); /* the session may have more requests, or have gone meanwhile */
    pthread_mutex_unlock(&server->lock);
}
