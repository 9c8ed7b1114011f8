/* A crew runs jobs on several threads, and hands back their results in the order of the jobs.
 *
 * The jobs form one list: first those that have started, then those that wait. The owner adds at
 * one end and delivers from the other. Until a thread has been hired there is no list and no lock:
 * a job runs as soon as it is added.
 */
#include "base/base.h"

#include <pthread.h>
#include <signal.h>

/* In the microseconds of a job's effort. Starting or waking a thread takes a tenth of these. */
enum { EFFORT_PER_THREAD = 4000, EFFORT_TO_WAKE = 300 };

/* Jobs hold memory while they wait, so an owner that has got this far ahead lends a hand. */
enum { LONGEST_BACKLOG = 8000 };

typedef struct Hand {
    Crew *crew;
    uint32_t worker;
    pthread_t thread;
} Hand;

struct Crew {
    CrewOptions options;
    uint64_t unstaffed_effort;
    VECTOR(Hand *) hands;
    Arena arena;

    pthread_mutex_t lock; /* over the rest, and each job's `next` */
    pthread_cond_t work_came, job_ended;
    Job *oldest, *first_waiting, *newest;
    uint64_t backlog;
    bool is_closing;
};

Crew *crew_new(CrewOptions options) {
    Crew *crew = memory_zeroed(sizeof *crew);
    crew->options = options;
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->work_came, NULL);
    pthread_cond_init(&crew->job_ended, NULL);
    return crew;
}

void crew_free(Crew *crew) {
    pthread_mutex_lock(&crew->lock);
    crew->is_closing = true;
    pthread_cond_broadcast(&crew->work_came);
    pthread_mutex_unlock(&crew->lock);
    VECTOR_EACH (hand, crew->hands)
        pthread_join((*hand)->thread, NULL);
    arena_free(&crew->arena);
    free(crew);
}

bool crew_has_threads(const Crew *crew) {
    return crew->hands.count > 0;
}

static bool is_done(const Job *job) {
    return __atomic_load_n(&job->is_done, __ATOMIC_ACQUIRE);
}

/* The lock is held before and after, but not while the job runs. */
static void run_next(Crew *crew, uint32_t worker) {
    Job *job = crew->first_waiting;
    crew->first_waiting = job->next;
    crew->backlog -= job->effort;
    pthread_mutex_unlock(&crew->lock);
    job->run(job, worker);
    pthread_mutex_lock(&crew->lock);
    __atomic_store_n(&job->is_done, true, __ATOMIC_RELEASE);
    pthread_cond_broadcast(&crew->job_ended);
}

static void work(void *argument) {
    const Hand *hand = argument;
    Crew *crew = hand->crew;
    pthread_mutex_lock(&crew->lock);
    while (!crew->is_closing) {
        if (crew->first_waiting)
            run_next(crew, hand->worker);
        else
            pthread_cond_wait(&crew->work_came, &crew->lock);
    }
    pthread_mutex_unlock(&crew->lock);
}

static void *run_thread(void *hand) {
    run_with_signal_stack(work, hand);
    return NULL;
}

/* Signals from outside are left to the owner, which may be holding them back. */
static void start_thread(Crew *crew) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    sigset_t blocked;
    sigfillset(&blocked);
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        sigdelset(&blocked, faults[i]);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, crew->options.stack_size);
    pthread_attr_setsigmask_np(&attributes, &blocked);
    Hand *hand = ARENA_NEW(&crew->arena, Hand);
    *hand = (Hand){.crew = crew, .worker = crew->hands.count + 1};
    if (pthread_create(&hand->thread, &attributes, run_thread, hand) == 0)
        VECTOR_PUSH(&crew->arena, crew->hands, hand);
    pthread_attr_destroy(&attributes);
}

void crew_expect(Crew *crew, uint64_t effort, uint32_t most_workers) {
    const CrewOptions *options = &crew->options;
    crew->unstaffed_effort += effort;
    for (uint32_t i = 0; i < MOST_WORKERS && crew->unstaffed_effort >= EFFORT_PER_THREAD; i++) {
        crew->unstaffed_effort -= EFFORT_PER_THREAD;
        if (crew->hands.count + 1 < MIN(most_workers, MOST_WORKERS) && options->may_hire &&
            options->may_hire(options->context))
            start_thread(crew);
    }
    crew->unstaffed_effort %= EFFORT_PER_THREAD;
}

void crew_add(Crew *crew, Job *job) {
    if (!crew_has_threads(crew)) {
        job->run(job, 0);
        job->is_done = true;
        if (job->deliver)
            job->deliver(job);
        return;
    }
    pthread_mutex_lock(&crew->lock);
    *(crew->oldest ? &crew->newest->next : &crew->oldest) = job;
    crew->newest = job;
    if (!crew->first_waiting)
        crew->first_waiting = job;
    crew->backlog += job->effort;
    bool is_worth_waking = crew->backlog >= EFFORT_TO_WAKE;
    pthread_mutex_unlock(&crew->lock);
    if (is_worth_waking)
        pthread_cond_signal(&crew->work_came);
}

void crew_await(Crew *crew, const Job *job) {
    if (is_done(job))
        return;
    pthread_mutex_lock(&crew->lock);
    while (!is_done(job))
        pthread_cond_wait(&crew->job_ended, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
}

/* The lock is held before and after. */
static void deliver_oldest(Crew *crew) {
    Job *job = crew->oldest;
    crew->oldest = job->next;
    if (!job->deliver)
        return;
    pthread_mutex_unlock(&crew->lock);
    job->deliver(job);
    pthread_mutex_lock(&crew->lock);
}

static void catch_up(Crew *crew, bool wholly) {
    if (!crew_has_threads(crew))
        return;
    pthread_mutex_lock(&crew->lock);
    while (crew->oldest) {
        if (is_done(crew->oldest))
            deliver_oldest(crew);
        else if (!wholly && crew->backlog <= LONGEST_BACKLOG)
            break;
        else if (crew->first_waiting)
            run_next(crew, 0);
        else
            pthread_cond_wait(&crew->job_ended, &crew->lock);
    }
    pthread_mutex_unlock(&crew->lock);
}

void crew_keep_up(Crew *crew) {
    catch_up(crew, false);
}

void crew_finish(Crew *crew) {
    catch_up(crew, true);
}
