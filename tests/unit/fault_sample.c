/* Fails in the middle of a pass: by a signal if it is given an argument, and else by a check. */
#include "base/base.h"

#include <signal.h>

int main(int argc, __attribute__((unused)) char **argv) {
    fault_report_crashes();
    fault_note_activity("hoist", "compute");
    if (argc > 1)
        raise(SIGSEGV);
    internal_error("value %d is lost", 7);
}
