/* What lrcc says when the fault is its own, and what it does before a signal ends it. */
#include "base/base.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { HANDLER_STACK_SIZE = 64 << 10 };

/* The only variables outside any object: a signal handler has no other way to them. */
static _Thread_local struct { const char *stage, *function; } activity;
static struct {
    uintptr_t guard, guard_size;
    void (*clean_up)(void *context);
    void *context;
} handling;

void fault_note_activity(const char *stage, const char *function) {
    activity.stage = stage;
    activity.function = function;
}

/* Uses no stdio, which the fault may have interrupted. */
static void report(const char *what) {
    const char *parts[] = {"lrcc: internal error: ", what,           "\n",
                           "lrcc: note: in ",        activity.stage, ", for function '",
                           activity.function,        "'\n"};
    size_t count = activity.stage && activity.function ? COUNT_OF(parts) : 3;
    for (size_t i = 0; i < count && write(STDERR_FILENO, parts[i], strlen(parts[i])) >= 0;)
        i++;
}

void internal_error(const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    report(buffer_text(&text));
    exit(FAULT_STATUS);
}

void fault_note_stack_guard(const void *start, size_t size) {
    handling.guard = (uintptr_t)start;
    handling.guard_size = size;
}

static void report_signal(int number, siginfo_t *cause, void *registers) {
    static const char full[] = "lrcc: error: out of memory: the source nests too deeply\n";
    (void)registers;
    if (handling.clean_up)
        handling.clean_up(handling.context);
    if ((uintptr_t)cause->si_addr - handling.guard < handling.guard_size &&
        write(STDERR_FILENO, full, strlen(full)) >= 0)
        _exit(1);
    report(sigdescr_np(number));
    _exit(FAULT_STATUS);
}

void fault_report_crashes(void) {
    static char handler_stack[HANDLER_STACK_SIZE];
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    struct sigaction action = {.sa_sigaction = report_signal, .sa_flags = SA_ONSTACK | SA_SIGINFO};
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i], &action, NULL);
}

void fault_run_with_signal_stack(void (*run)(void *context), void *context) {
    char handler_stack[HANDLER_STACK_SIZE];
    stack_t usual;
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, &usual);
    run(context);
    sigaltstack(&usual, NULL);
}

/* The process still dies of the signal, as its parent expects. */
static void die_of(int number) {
    handling.clean_up(handling.context);
    signal(number, SIG_DFL);
    raise(number);
}

/* See signal(7). */
static bool is_fatal(int number) {
    return number != SIGCHLD && number != SIGCONT && number != SIGTSTP && number != SIGTTIN &&
           number != SIGTTOU && number != SIGURG && number != SIGWINCH;
}

/* A signal that is ignored, as under nohup, stays so. */
void fault_on_fatal_signal(void (*clean_up)(void *context), void *context) {
    handling.context = context;
    handling.clean_up = clean_up;
    struct sigaction usual, action = {.sa_handler = die_of};
    sigfillset(&action.sa_mask);
    for (int number = 1; number < NSIG; number++)
        if (is_fatal(number) && sigaction(number, NULL, &usual) == 0 && usual.sa_handler == SIG_DFL)
            sigaction(number, &action, NULL);
}
