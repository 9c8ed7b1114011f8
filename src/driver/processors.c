/* Decides whether a unit may have one more thread.
 *
 * There must be a processor for it, within -fthreads. Under a parallel make it also needs one of
 * make's job slots: a byte that is read from a pipe, and written back afterwards (GNU Make manual,
 * "POSIX Jobserver Interaction"). That must happen however lrcc ends; only SIGKILL prevents it.
 */
#include "private.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/stat.h>
#include <unistd.h>

/* Under a limit on memory, most of it is left for the heap. */
size_t driver_stack_size(void) {
    enum { USUAL_SIZE = 1 << 30 };
    size_t share = memory_limit() / 4;
    return MIN(USUAL_SIZE, share);
}

/* What follows the last --jobserver-auth=, or NULL. */
static const char *jobserver_name(void) {
    static const char option[] = "--jobserver-auth=";
    const char *name = NULL;
    for (const char *at = getenv("MAKEFLAGS"); at && (at = strstr(at, option));)
        name = at += strlen(option);
    return name;
}

static bool is_pipe(const char *path, ino_t *inode) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISFIFO(status.st_mode))
        return false;
    *inode = status.st_ino;
    return true;
}

/* make names the two ends of a pipe even to commands that it closes them for, so they may now be
 * other files. The pipe is opened afresh, since only our own reads must not wait.
 */
static int open_jobserver(Arena *arena, const char *name) {
    const char *paths[2];
    if (strncmp(name, "fifo:", 5) == 0) {
        paths[0] = paths[1] = arena_string(arena, name + 5, strcspn(name + 5, " "));
    } else {
        char *comma;
        paths[0] = arena_printf(arena, "/proc/self/fd/%ld", strtol(name, &comma, 10));
        paths[1] = arena_printf(arena, "/proc/self/fd/%ld",
                                *comma == ',' ? strtol(comma + 1, NULL, 10) : -1);
    }
    ino_t inodes[2];
    if (!is_pipe(paths[0], &inodes[0]) || !is_pipe(paths[1], &inodes[1]) || inodes[0] != inodes[1])
        return -1;
    return open(paths[0], O_RDWR | O_NONBLOCK | O_CLOEXEC);
}

/* A signal handler calls this too, so each slot is claimed before it is written. */
static void give_back_slots(void *context) {
    Processors *processors = context;
    uint32_t count = __atomic_exchange_n(&processors->slot_count, 0, __ATOMIC_SEQ_CST);
    if (count && write(processors->jobserver, processors->slots, count) < 0)
        processors->count = 1;
}

static void take_slot(void *context) {
    Processors *processors = context;
    if (read(processors->jobserver, &processors->slots[processors->slot_count], 1) == 1)
        __atomic_add_fetch(&processors->slot_count, 1, __ATOMIC_SEQ_CST);
}

/* A signal must not find a slot that has left the pipe and is not counted, or the reverse. */
static void without_signals(void (*step)(void *context), Processors *processors) {
    sigset_t all, usual;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &usual);
    step(processors);
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
}

void processors_release(Processors *processors) {
    if (processors->slot_count)
        without_signals(give_back_slots, processors);
    processors->thread_count = 0;
}

static void release_at_exit(int status, void *context) {
    (void)status;
    Processors *processors = context;
    if (processors->jobserver >= 0)
        without_signals(give_back_slots, processors); /* a handler may still need the record */
    else
        free(processors);
}

/* With a limit on memory, more stacks could leave the heap too little of it. */
static uint32_t count_processors(void) {
    cpu_set_t set;
    if (memory_limit() != SIZE_MAX)
        return 1;
    return sched_getaffinity(0, sizeof set, &set) == 0 ? MIN(CPU_COUNT(&set), MOST_WORKERS) : 1;
}

static Processors *look_around(Driver *driver) {
    Processors *processors = memory_zeroed(sizeof *processors);
    processors->count = count_processors();
    const char *name = jobserver_name();
    processors->jobserver = name ? open_jobserver(&driver->arena, name) : -1;
    if (name && processors->jobserver < 0)
        processors->count = 1; /* make is running other jobs, and has not said how many */
    on_exit(release_at_exit, processors);
    if (processors->jobserver >= 0)
        fault_on_fatal_signal(give_back_slots, processors);
    return processors;
}

bool processors_take_one(void *context) {
    Driver *driver = context;
    uint32_t most = driver->options.most_threads;
    if (most == 1)
        return false;
    Processors *processors = driver->processors = driver->processors ?: look_around(driver);
    if (processors->thread_count + 1 >= MIN(processors->count, most ?: UINT32_MAX))
        return false;
    if (processors->jobserver >= 0) {
        without_signals(take_slot, processors);
        if (processors->slot_count == processors->thread_count)
            return false;
    }
    processors->thread_count++;
    return true;
}
