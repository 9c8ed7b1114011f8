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
    diag->warnings[DIAG_SIGN_CONVERSION].is_off = true;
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

bool diag_choose_warning(Diagnostics *diag, const char *name, WarningChoice choice) {
    bool found = false;
    for (int id = 0; id < DIAG_COUNT; id++) {
        if (table[id].severity != SEVERITY_WARNING || strcmp(table[id].name, name) != 0)
            continue;
        found = true;
        WarningState *state = &diag->warnings[id];
        if (choice != WARNING_NOT_ERROR)
            state->is_off = choice == WARNING_OFF;
        if (choice == WARNING_AS_ERROR || choice == WARNING_NOT_ERROR) {
            state->is_error = choice == WARNING_AS_ERROR;
            state->is_not_error = choice == WARNING_NOT_ERROR;
        }
    }
    return found;
}

bool diag_is_on(const Diagnostics *diag, DiagId id) {
    return !diag->warnings[id].is_off;
}

bool diag_is_relaxed(const Diagnostics *diag, DiagId id) {
    return diag->warnings[id].is_off || diag->warnings[id].is_not_error;
}

uint32_t diag_error_count(const Diagnostics *diag) {
    return diag->error_count;
}

bool diag_has_stopped(const Diagnostics *diag) {
    return diag->has_stopped;
}

static bool is_dropped(Diagnostics *diag, Location location, DiagId id) {
    if (diag->options.earlier && table[id].severity < SEVERITY_ERROR)
        return true;
    if (table[id].severity == SEVERITY_NOTE)
        return diag->drops_notes;
    if (table[id].severity != SEVERITY_WARNING)
        return false;
    /* A header's own #warning is meant for its users. */
    return diag->options.no_warnings || diag->warnings[id].is_off ||
           (id != DIAG_WARNING_DIRECTIVE && diag_in_system_header(diag, location));
}

static Severity severity_of(const Diagnostics *diag, DiagId id) {
    WarningState state = diag->warnings[id];
    bool is_promoted = state.is_error || (diag->options.warnings_are_errors && !state.is_not_error);
    return table[id].severity == SEVERITY_WARNING && is_promoted ? SEVERITY_ERROR
                                                                 : table[id].severity;
}

void diag_report(Diagnostics *diag, Location location, DiagId id, ...) {
    if (diag->has_stopped)
        return;
    diag->drops_notes = is_dropped(diag, location, id) || diag_follows_mistake(diag, location, id);
    if (diag->drops_notes) {
        diag->hints = (Hints){0};
        return;
    }
    Severity severity = severity_of(diag, id);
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
