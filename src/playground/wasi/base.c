/* Stands in for the files of src/base that need signals, threads or limits, which WASI lacks. */
#include "base/base.h"

#include <stdio.h>

/* ---- Faults. A crash is a trap, which the page reports. ---- */

void internal_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("lrcc: internal error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(FAULT_STATUS);
}

void fault_note_activity(const char *stage, const char *function) {
    (void)stage, (void)function;
}

/* Debian's builds of clang's helpers for wide arithmetic check their stack, and wasi-libc cannot.
 */
uintptr_t __stack_chk_guard = 0xff0a0d00;

void __stack_chk_fail(void) { // NOLINT(readability-identifier-naming)
    __builtin_trap();
}

/* ---- A pool without threads runs each job at once, and so has nothing to wait for. ---- */

ThreadPool *thread_pool_new(ThreadPoolOptions options) {
    (void)options;
    return memory_zeroed(1);
}

void thread_pool_free(ThreadPool *pool) {
    free(pool);
}

void thread_pool_submit(ThreadPool *pool, Job *job) {
    (void)pool;
    job->run(job, 0);
    job->is_done = true;
    if (job->deliver)
        job->deliver(job);
}

bool thread_pool_has_threads(const ThreadPool *pool) {
    (void)pool;
    return false;
}

void thread_pool_expect(ThreadPool *pool, uint64_t effort, uint32_t most_workers) {
    (void)pool, (void)effort, (void)most_workers;
}

void thread_pool_await(ThreadPool *pool, const Job *job) {
    (void)pool, (void)job;
}

void thread_pool_poll(ThreadPool *pool) {
    (void)pool;
}

void thread_pool_finish(ThreadPool *pool) {
    (void)pool;
}
