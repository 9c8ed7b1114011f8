/* What lrcc says when the fault is its own. */
#include "base/base.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { FAULT_STATUS = 4 };

/* The one variable outside any object: a signal handler has no other way to it. */
static _Thread_local struct { const char *stage, *function; } activity;

void note_activity(const char *stage, const char *function) {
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

static void report_signal(int number) {
    report(sigdescr_np(number));
    _exit(FAULT_STATUS);
}

void report_crashes(void) {
    enum { HANDLER_STACK_SIZE = 64 << 10 };
    static char handler_stack[HANDLER_STACK_SIZE];
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i],
                  &(struct sigaction){.sa_handler = report_signal, .sa_flags = SA_ONSTACK}, NULL);
}
