/* A thread pool runs jobs on several threads, and hands back their results in order.
 *
 * The jobs form one list: first those that have started, then those that wait. The owner adds at
 * one end and delivers from the other. Until a thread has started there is no list and no lock:
 * a job runs as soon as it is added.
 */
#include "base/base.h"

#include <pthread.h>
#include <signal.h>

/* In the microseconds of a job's effort. Starting or waking a thread takes a tenth of these. */
enum { EFFORT_PER_THREAD = 4000, EFFORT_TO_WAKE = 300 };

/* Jobs hold memory while they wait, so an owner that has got this far ahead runs some itself. */
enum { LONGEST_BACKLOG = 8000 };

typedef struct Worker {
    ThreadPool *pool;
    uint32_t number;
    pthread_t thread;
} Worker;

struct ThreadPool {
    ThreadPoolOptions options;
    uint64_t expected_effort; /* that has not yet paid for a thread */
    VECTOR(Worker *) workers;
    Arena arena;

    pthread_mutex_t lock; /* over the rest, and each job's `next` */
    pthread_cond_t work_came, job_ended;
    Job *oldest, *first_waiting, *newest;
    uint64_t backlog;
    bool is_closing;
};

ThreadPool *thread_pool_new(ThreadPoolOptions options) {
    ThreadPool *pool = memory_zeroed(sizeof *pool);
    pool->options = options;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->work_came, NULL);
    pthread_cond_init(&pool->job_ended, NULL);
    return pool;
}

void thread_pool_free(ThreadPool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->is_closing = true;
    pthread_cond_broadcast(&pool->work_came);
    pthread_mutex_unlock(&pool->lock);
    VECTOR_EACH (worker, pool->workers)
        pthread_join((*worker)->thread, NULL);
    arena_free(&pool->arena);
    free(pool);
}

bool thread_pool_has_threads(const ThreadPool *pool) {
    return pool->workers.count > 0;
}

static bool is_done(const Job *job) {
    return __atomic_load_n(&job->is_done, __ATOMIC_ACQUIRE);
}

/* The lock is held before and after, but not while the job runs. */
static void run_next(ThreadPool *pool, uint32_t worker) {
    Job *job = pool->first_waiting;
    pool->first_waiting = job->next;
    pool->backlog -= job->effort;
    pthread_mutex_unlock(&pool->lock);
    job->run(job, worker);
    pthread_mutex_lock(&pool->lock);
    __atomic_store_n(&job->is_done, true, __ATOMIC_RELEASE);
    pthread_cond_broadcast(&pool->job_ended);
}

static void work(void *argument) {
    const Worker *worker = argument;
    ThreadPool *pool = worker->pool;
    pthread_mutex_lock(&pool->lock);
    while (!pool->is_closing) {
        if (pool->first_waiting)
            run_next(pool, worker->number);
        else
            pthread_cond_wait(&pool->work_came, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
}

static void *run_thread(void *worker) {
    fault_run_with_signal_stack(work, worker);
    return NULL;
}

/* Signals from outside are left to the owner, which may be holding them back. */
static void start_thread(ThreadPool *pool) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    sigset_t blocked;
    sigfillset(&blocked);
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        sigdelset(&blocked, faults[i]);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, pool->options.stack_size);
    pthread_attr_setsigmask_np(&attributes, &blocked);
    Worker *worker = ARENA_NEW(&pool->arena, Worker);
    *worker = (Worker){.pool = pool, .number = pool->workers.count + 1};
    if (pthread_create(&worker->thread, &attributes, run_thread, worker) == 0)
        VECTOR_PUSH(&pool->arena, pool->workers, worker);
    pthread_attr_destroy(&attributes);
}

void thread_pool_expect(ThreadPool *pool, uint64_t effort, uint32_t most_workers) {
    const ThreadPoolOptions *options = &pool->options;
    pool->expected_effort += effort;
    for (uint32_t i = 0; i < MOST_WORKERS && pool->expected_effort >= EFFORT_PER_THREAD; i++) {
        pool->expected_effort -= EFFORT_PER_THREAD;
        if (pool->workers.count + 1 < MIN(most_workers, MOST_WORKERS) &&
            options->may_start_thread && options->may_start_thread(options->context))
            start_thread(pool);
    }
    pool->expected_effort %= EFFORT_PER_THREAD;
}

void thread_pool_submit(ThreadPool *pool, Job *job) {
    if (!thread_pool_has_threads(pool)) {
        job->run(job, 0);
        job->is_done = true;
        if (job->deliver)
            job->deliver(job);
        return;
    }
    pthread_mutex_lock(&pool->lock);
    *(pool->oldest ? &pool->newest->next : &pool->oldest) = job;
    pool->newest = job;
    if (!pool->first_waiting)
        pool->first_waiting = job;
    pool->backlog += job->effort;
    bool is_worth_waking = pool->backlog >= EFFORT_TO_WAKE;
    pthread_mutex_unlock(&pool->lock);
    if (is_worth_waking)
        pthread_cond_signal(&pool->work_came);
}

void thread_pool_await(ThreadPool *pool, const Job *job) {
    if (is_done(job))
        return;
    pthread_mutex_lock(&pool->lock);
    while (!is_done(job))
        pthread_cond_wait(&pool->job_ended, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

/* The lock is held before and after. */
static void deliver_oldest(ThreadPool *pool) {
    Job *job = pool->oldest;
    pool->oldest = job->next;
    if (!job->deliver)
        return;
    pthread_mutex_unlock(&pool->lock);
    job->deliver(job);
    pthread_mutex_lock(&pool->lock);
}

static void catch_up(ThreadPool *pool, bool wholly) {
    if (!thread_pool_has_threads(pool))
        return;
    pthread_mutex_lock(&pool->lock);
    while (pool->oldest) {
        if (is_done(pool->oldest))
            deliver_oldest(pool);
        else if (!wholly && pool->backlog <= LONGEST_BACKLOG)
            break;
        else if (pool->first_waiting)
            run_next(pool, 0);
        else
            pthread_cond_wait(&pool->job_ended, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
}

void thread_pool_poll(ThreadPool *pool) {
    catch_up(pool, false);
}

void thread_pool_finish(ThreadPool *pool) {
    catch_up(pool, true);
}
