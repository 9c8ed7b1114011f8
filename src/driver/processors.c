/* Decides whether a unit may have one more thread.
 *
 * There must be a processor for it, within -fthreads. Under a parallel make it also needs one of
 * make's job slots: a byte that is read from a pipe, and written back afterwards (GNU Make manual,
 * "POSIX Jobserver Interaction").
 */
#include "private.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static rlim_t address_space(void) {
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &limit);
    return limit.rlim_cur;
}

/* Under `ulimit -v`, most of the address space is left for the heap. */
size_t driver_stack_size(void) {
    enum { USUAL_SIZE = 1 << 30 };
    size_t share = address_space() / 4;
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

void processors_release(Processors *processors) {
    buffer_flush(&processors->slots, processors->jobserver);
    processors->thread_count = 0;
}

static void release_at_exit(int status, void *context) {
    (void)status;
    Processors *processors = context;
    processors_release(processors);
    buffer_free(&processors->slots);
    free(processors);
}

/* With a limit on the address space, more stacks could leave the heap too little of it. */
static uint32_t count_processors(void) {
    cpu_set_t set;
    if (address_space() != RLIM_INFINITY)
        return 1;
    return sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set) : 1;
}

static Processors *look_around(Driver *driver) {
    Processors *processors = memory_zeroed(sizeof *processors);
    processors->count = count_processors();
    const char *name = jobserver_name();
    processors->jobserver = name ? open_jobserver(&driver->arena, name) : -1;
    if (name && processors->jobserver < 0)
        processors->count = 1; /* make is running other jobs, and has not said how many */
    on_exit(release_at_exit, processors);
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
        if (read(processors->jobserver, buffer_reserve(&processors->slots, 1), 1) != 1)
            return false;
        processors->slots.length++;
    }
    processors->thread_count++;
    return true;
}
