/* One error for each mistake: suppresses cascading errors, which follow from an earlier one.
 *
 * After a syntax error the parser goes on with a guess, and excuses the code and the names that the
 * guess may have spoiled. The latest errors are remembered too.
 */
#include "private.h"

void diag_excuse(Diagnostics *diag, Location first, Location last) {
    VECTOR_PUSH(&diag->arena, diag->excused, (Span){first, last + 1});
}

/* Nothing is dropped until an error has been counted, so a faulty program never passes. */
bool diag_is_cascading(const Diagnostics *diag, Location location, DiagId id) {
    if (!diag->is_holding || !diag->error_count)
        return false;
    Severity severity = diag_row(id).severity;
    if (severity != SEVERITY_ERROR)
        return severity == SEVERITY_WARNING;
    VECTOR_EACH (span, diag->excused)
        if (location >= span->start && location < span->end)
            return true;
    return false;
}

void diag_excuse_name(Diagnostics *diag, const Name *name) {
    if (name)
        map_put(&diag->arena, &diag->excused_names, (uintptr_t)name, diag);
    else
        diag->missing_names++;
}

bool diag_is_excused(Diagnostics *diag, const Name *name) {
    if (!diag->error_count)
        return false;
    if (diag->missing_names && !map_get(&diag->excused_names, (uintptr_t)name)) {
        diag->missing_names--;
        diag_excuse_name(diag, name);
    }
    return map_get(&diag->excused_names, (uintptr_t)name);
}

/* A macro that uses its argument twice would have each mistake in it reported twice. */
bool diag_remember_error(Diagnostics *diag, Location location, const char *text) {
    for (int i = 0; location && i < RECENT_ERRORS; i++)
        if (diag->recent_errors[i].location == location &&
            strcmp(diag->recent_errors[i].text, text) == 0)
            return false;
    diag->recent_errors[diag->error_count % RECENT_ERRORS] = (RecentError){location, text};
    return true;
}

bool diag_has_error_in(Diagnostics *diag, Location first, Location last) {
    if (!first || !last || diag_inclusion_at(diag, first) != diag_inclusion_at(diag, last))
        return false;
    for (int i = 0; i < RECENT_ERRORS; i++)
        if (diag->recent_errors[i].location >= first && diag->recent_errors[i].location <= last)
            return true;
    return false;
}
