/* What the hardware needs for the steps of a put or a get. Prints microseconds, the best of many batches.
 *
 *   probe copy BYTES      copy that many bytes, from the cache where they fit
 *   probe reserve BYTES   get that much new shared memory from the kernel, asked for in bulk
 *   probe spin            a round trip between two processes that spin
 *   probe sleep           a round trip between two processes that sleep on a futex
 *   probe wake            the same, after 10 ms of idling
 */
#define _GNU_SOURCE
#include <err.h>
#include <linux/futex.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { BULK = 64 << 20 };

static struct {
    _Alignas(128) atomic_uint request;
    _Alignas(128) atomic_uint reply;
} *channel;
static bool sleeping, idling;
static size_t bytes;
static char *from, *to;

static double now_us(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec * 1e6 + t.tv_nsec / 1e3;
}

static double best_us(void (*step)(void), size_t batch) {
    double best = 1e18;
    for (double end = now_us() + 2e5; now_us() < end;) {
        if (idling) usleep(10000);
        double start = now_us();
        for (size_t i = 0; i < batch; i++) step();
        double each = (now_us() - start) / batch;
        if (each < best) best = each;
    }
    return best;
}

static void *shared(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (memory == MAP_FAILED) err(1, "mmap");
    return memory;
}

static void copy(void) {
    memcpy(to, from, bytes);
    __asm__ volatile("" ::: "memory"); /* keeps each copy from being optimised away */
}

static double reserve_us(void) {
    double best = 1e18;
    for (int i = 0; i < 5; i++) {
        double start = now_us();
        void *memory = shared(BULK);
        double each = (now_us() - start) * bytes / BULK;
        munmap(memory, BULK);
        if (each < best) best = each;
    }
    return best;
}

static void publish(atomic_uint *word, unsigned value) {
    atomic_store_explicit(word, value, memory_order_release);
    if (sleeping) syscall(SYS_futex, word, FUTEX_WAKE, 1, NULL, NULL, 0);
}

static void await(atomic_uint *word, unsigned value) {
    while (atomic_load_explicit(word, memory_order_acquire) != value)
        if (sleeping) syscall(SYS_futex, word, FUTEX_WAIT, value - 1, NULL, NULL, 0);
}

static void round_trip(void) {
    static unsigned turn;
    publish(&channel->request, ++turn);
    await(&channel->reply, turn);
}

static double round_trip_us(void) {
    channel = shared(sizeof *channel);
    pid_t peer = fork();
    if (peer < 0) err(1, "fork");
    if (peer == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        for (unsigned turn = 1;; turn++) {
            await(&channel->request, turn);
            publish(&channel->reply, turn);
        }
    }
    double best = best_us(round_trip, idling ? 1 : 100);
    kill(peer, SIGKILL);
    return best;
}

int main(int argc, char **argv) {
    const char *kind = argc > 1 ? argv[1] : "";
    bytes = argc > 2 ? strtoull(argv[2], NULL, 10) : 0;
    idling = !strcmp(kind, "wake");
    sleeping = idling || !strcmp(kind, "sleep");
    if (!strcmp(kind, "copy") && bytes) {
        from = memset(shared(bytes), 1, bytes);
        to = shared(bytes);
        printf("%f\n", best_us(copy, 1 + (4 << 20) / bytes));
    } else if (!strcmp(kind, "reserve") && bytes) {
        printf("%f\n", reserve_us());
    } else if (sleeping || !strcmp(kind, "spin")) {
        printf("%f\n", round_trip_us());
    } else {
        errx(2, "usage: probe copy BYTES | reserve BYTES | spin | sleep | wake");
    }
}
