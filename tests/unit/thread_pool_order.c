/* Runs jobs that depend on earlier ones, on pools with more threads than there are processors. */
#include "base/base.h"

#include <stdio.h>

enum { JOB_COUNT = 5000, STACK_SIZE = 1 << 20 };

typedef struct Task {
    Job job;
    struct Trial *trial;
    uint32_t number, depth;
} Task;

typedef struct Trial {
    ThreadPool *pool;
    uint32_t hired, delivered;
    Task tasks[JOB_COUNT];
} Trial;

static const Task *parent_of(const Task *task) {
    return task->number ? task - 1 - hash_word(task->number) % MIN(task->number, 20) : NULL;
}

static void run(Job *job, uint32_t worker) {
    (void)worker;
    Task *task = (Task *)job;
    const Task *parent = parent_of(task);
    if (parent)
        thread_pool_await(task->trial->pool, &parent->job);
    task->depth += parent ? parent->depth + 1 : 1;
}

static void deliver(Job *job) {
    const Task *task = (Task *)job;
    const Task *parent = parent_of(task);
    if (task->number != task->trial->delivered++ || task->depth != (parent ? parent->depth : 0) + 1)
        internal_error("job %u is out of order", task->number);
}

static bool may_start_thread(void *context) {
    ((Trial *)context)->hired++;
    return true;
}

int main(void) {
    for (uint32_t workers = 1; workers <= MOST_WORKERS; workers *= 2) {
        Trial *trial = memory_zeroed(sizeof *trial);
        trial->pool = thread_pool_new((ThreadPoolOptions){may_start_thread, trial, STACK_SIZE});
        for (uint32_t number = 0; number < JOB_COUNT; number++) {
            Task *task = &trial->tasks[number];
            *task = (Task){.job = {.run = run, .deliver = deliver, .effort = number % 200},
                           .trial = trial,
                           .number = number};
            thread_pool_expect(trial->pool, task->job.effort, workers);
            thread_pool_submit(trial->pool, &task->job);
            if (number % 7 == 0)
                thread_pool_poll(trial->pool);
        }
        thread_pool_finish(trial->pool);
        thread_pool_free(trial->pool);
        printf("%u workers: %u jobs in order\n", trial->hired + 1, trial->delivered);
        free(trial);
    }
    return 0;
}
