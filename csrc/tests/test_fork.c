/* A channel works between processes, and the death of either one shows to the other. */
#include <signal.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "support/runtime.h"

static pid_t fork_child(void) {
    pid_t child = fork();
    CHECK(child >= 0);
    if (!child) prctl(PR_SET_PDEATHSIG, SIGKILL);
    return child;
}

static void *map_shared(int fd, size_t size) {
    void *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    CHECK(start != MAP_FAILED);
    return start;
}

static void a_killed_runtime_ends_the_wait(void) {
    int pulse = memory_file(sizeof(clio_pulse));
    clio_link link = {.ring.channel = map_shared(memory_file(sizeof(clio_channel)), sizeof(clio_channel)),
                      .pulse = map_shared(pulse, sizeof(clio_pulse)),
                      .doorbell = eventfd(0, EFD_NONBLOCK),
                      .wake = eventfd(0, EFD_NONBLOCK),
                      .socket = -1,
                      .sleep = clio_link_sleep};
    pid_t child = fork_child();
    if (!child) {
        runtime_start_on(pulse, 0);
        pause();
    }
    WAIT_UNTIL(clio_pulse_beats(link.pulse));
    CHECK_EQ(clio_link_send(&link, &(clio_args){.method = CLIO_SCAN}, "", "", 0, true), CLIO_OK);
    CHECK_EQ(clio_link_sleep(&link), CLIO_OK);
    kill(child, SIGKILL);
    CHECK_EQ(clio_link_finish(&link), CLIO_GONE);
    CHECK_EQ(waitpid(child, NULL, 0), child);
}

/* The child allocates nothing, as another thread may have held the allocator's lock at the fork. */
static void a_client_killed_in_mid_put_leaves_the_old_blob(void) {
    static char data[3 * CLIO_PIECE_MAX];
    runtime *host = runtime_start(0);
    clio_args put = {.method = CLIO_PUT_BLOB, .tag = make_tag(&host->top, "tag"), .name_len = 4};
    client peer = client_attach(host, true);
    pid_t child = fork_child();
    if (!child) {
        for (uint64_t stamp = 0; stamp <= 100; stamp++) {
            fill(data, sizeof data, stamp);
            CHECK_EQ(client_call(&peer, put, "blob", data, sizeof data), CLIO_OK);
        }
        fill(data, sizeof data, 0);
        CHECK_EQ(clio_link_send(&peer.link, &put, "blob", data, sizeof data, false), CLIO_OK);
        CHECK_EQ(clio_link_finish(&peer.link), CLIO_OK);
        raise(SIGKILL);
    }
    int ending;
    CHECK(waitpid(child, &ending, 0) == child && WIFSIGNALED(ending) && WTERMSIG(ending) == SIGKILL);
    CHECK_EQ(host->core->devices[0].allocator.used, 2 * sizeof data);
    client_detach(host, &peer);
    WAIT_UNTIL(!attached_count(host));
    CHECK_EQ(host->core->devices[0].allocator.used, sizeof data);
    CHECK(holds_filled(&host->top, put.tag, "blob", sizeof data, 100));
    runtime_stop(host);
}

int main(void) {
    a_killed_runtime_ends_the_wait();
    a_client_killed_in_mid_put_leaves_the_old_blob();
}
