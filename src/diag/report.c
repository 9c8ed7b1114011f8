/* Decides whether a message is shown, and how severe it is. print.c does the rest. */
#include "private.h"

static const DiagRow table[DIAG_COUNT] = {
#define DIAG(identifier, name, severity, message, reference) \
    {name, message, reference, SEVERITY_##severity},
#include "diag/table/all.def"
#undef DIAG
};

DiagRow diag_row(DiagId id) {
    return table[id];
}

Diagnostics *diag_new(void) {
    Diagnostics *diag = memory_zeroed(sizeof *diag);
    diag->next_location = NO_LOCATION + 1;
    diag->options.error_limit = DIAG_DEFAULT_ERROR_LIMIT;
    diag->warnings.frame_limit = UINT64_MAX;
    return diag;
}

void diag_free(Diagnostics *diag) {
    free(diag->inclusions.items);
    arena_free(&diag->arena);
    free(diag);
}

void diag_configure(Diagnostics *diag, DiagOptions options) {
    diag->options = options;
}

void diag_listen(Diagnostics *diag, DiagListener listener) {
    diag->listener = listener;
}

uint32_t diag_error_count(const Diagnostics *diag) {
    return diag->error_count;
}

bool diag_has_stopped(const Diagnostics *diag) {
    return diag->has_stopped;
}

static bool is_dropped(Diagnostics *diag, Location location, DiagId id, Severity *severity) {
    if (diag->options.earlier && *severity < SEVERITY_ERROR)
        return true;
    if (*severity == SEVERITY_NOTE)
        return diag->drops_notes;
    return *severity == SEVERITY_WARNING && !diag_judge_warning(diag, location, id, severity);
}

void diag_report(Diagnostics *diag, Location location, DiagId id, ...) {
    if (diag->has_stopped)
        return;
    Severity severity = table[id].severity;
    diag->drops_notes =
        diag_is_cascading(diag, location, id) || is_dropped(diag, location, id, &severity);
    if (diag->drops_notes) {
        diag->hints = (Hints){0};
        return;
    }
    uint32_t limit = diag->options.error_limit;
    if (severity == SEVERITY_ERROR && limit && diag->error_count >= limit) {
        diag_report(diag, NO_LOCATION, DIAG_TOO_MANY_ERRORS, limit);
        return;
    }
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, id);
    buffer_vprintf(&message, table[id].message, arguments);
    va_end(arguments);
    diag_emit(diag, location, id, severity, buffer_text(&message));
    if (diag->listener.hear)
        diag->listener.hear(diag->listener.context, location, severity, buffer_text(&message));
    buffer_free(&message);
    diag->error_count += severity >= SEVERITY_ERROR;
    diag->has_stopped = severity == SEVERITY_FATAL;
}
