/* Prepares the process's memory, and runs the driver.
 *
 * Generated programs nest thousands deep, and the stages walk them by recursion. So they run on a
 * stack far larger than the usual one. It costs nothing until it is touched, unless memory is
 * limited: then the stack is smaller, and the heap grows only as needed.
 */
#include "driver/driver.h"
#include "target/target.h"

#include <limits.h>
#include <malloc.h>
#include <stdio.h>
#include <sys/mman.h>
#include <ucontext.h>

#ifdef LRCC_SANITIZE
#include <sanitizer/common_interface_defs.h>
#endif

/* Where "-gnu" or the like ends, if the text starts with such a last part of a triple. */
static const char *skip_c_library(const char *text) {
    static const char *const starts[] = {"-gnu", "-musl", "-uclibc", "-android"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (strncmp(text, starts[i], strlen(starts[i])) == 0)
            return strchr(text + 1, '-');
    return NULL;
}

/* A name such as aarch64-linux-gnu-lrcc gives way to the --target that it stands for. Without a C
 * library in it, it must name a machine that lrcc has, since my-linux-cc is just a name.
 */
static int run_by_name(char **command) {
    if (!*command)
        return driver_run(command);
    const char *name = basename(*command), *system = strstr(name, "-linux-");
    if (!system || strncmp(name, "lrcc", strlen("lrcc")) == 0)
        return driver_run(command + 1);
    const char *rest = system + strlen("-linux"), *end = skip_c_library(rest);
    char option[sizeof "--target=" + NAME_MAX];
    snprintf(option, sizeof option, "--target=%.*s", (int)((end ?: rest) - name), name);
    if (!end && !target_named(option + strlen("--target=")))
        return driver_run(command + 1);
    *command = option;
    return driver_run(command);
}

/* makecontext promises to pass only ints. */
static void run_and_exit(uint32_t high, uint32_t low) {
#ifdef LRCC_SANITIZE
    __sanitizer_finish_switch_fiber(NULL, NULL, NULL);
#endif
    uint64_t address = (uint64_t)high << 32 | low;
    char **command;
    memcpy(&command, &address, sizeof command);
    exit(run_by_name(command));
}

#ifndef LRCC_SANITIZE
/* Page faults would be a sixth of a compile. So the heap is grown in one step and never shrunk,
 * and the kernel is asked to back it with huge pages. One block is never freed: it fills the gap
 * before the first of them.
 */
static void prepare_heap(void) {
    enum { HUGE_PAGE = 2 << 20, PROBE_SIZE = 256 << 10 };
    enum { LARGEST_HEAP_BLOCK = 32 << 20, HEAP_STEP = 64 << 20 };
    mallopt(M_MMAP_THRESHOLD, LARGEST_HEAP_BLOCK);
    mallopt(M_ARENA_MAX, 1); /* for every thread */
    mallopt(M_TRIM_THRESHOLD, INT32_MAX);
    mallopt(M_TOP_PAD, HEAP_STEP);
    char *filler = memory_resize(NULL, PROBE_SIZE); /* too large for the heap as it is */
    size_t gap = align_up((uintptr_t)filler + 2 * PROBE_SIZE, HUGE_PAGE) - (uintptr_t)filler;
    madvise(filler + gap, HEAP_STEP - 2 * HUGE_PAGE, MADV_HUGEPAGE);
    memory_resize(filler, gap); /* malloc writes just after it, so the advice must come first */
}
#endif

/* A system that does not overcommit may refuse the size, and then a smaller one is tried. */
static void *map_stack(size_t *size) {
    enum { LEAST_SIZE = 256 << 10, GUARD_SIZE = 64 << 10 };
    for (bool is_small = memory_limit() != SIZE_MAX; *size >= LEAST_SIZE; *size /= 2) {
        void *stack = mmap(NULL, *size, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
        if (stack != MAP_FAILED && is_small && mprotect(stack, GUARD_SIZE, PROT_NONE) == 0)
            fault_note_stack_guard(stack, GUARD_SIZE);
        if (stack != MAP_FAILED)
            return stack;
        is_small = true;
    }
    return NULL;
}

int main(int argc, char **argv) {
    (void)argc;
    size_t size = driver_stack_size();
    void *stack = map_stack(&size);
    if (!stack) {
        fputs("lrcc: error: out of memory\n", stderr);
        return 1;
    }
    ucontext_t context;
    getcontext(&context);
    context.uc_stack = (stack_t){.ss_sp = stack, .ss_size = size};
    context.uc_link = NULL;
    uint64_t address = (uintptr_t)argv;
    makecontext(&context, (void (*)(void))run_and_exit, 2, (uint32_t)(address >> 32),
                (uint32_t)address);
#ifdef LRCC_SANITIZE
    __sanitizer_start_switch_fiber(NULL, stack, size);
#else
    if (memory_limit() == SIZE_MAX)
        prepare_heap();
    fault_report_crashes();
#endif
    setcontext(&context);
    return 1;
}
