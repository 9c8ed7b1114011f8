/* -fopt-info: says what the vectorizers did, in the form that gcc has, so that editors find it. */
#include "driver/private.h"

void remarks_take(void *context, Location location, bool is_vectorized, const char *text) {
    Unit *unit = context;
    if (!(unit->options->remarks & (is_vectorized ? REMARKS_OPTIMIZED : REMARKS_MISSED)))
        return;
    Position position =
        location ? diag_position(unit->diag, location) : (Position){.file = unit->input->text};
    buffer_printf(&unit->optimizer_report, "%s:%u:%u: %s: %s\n", position.file, position.line,
                  position.column, is_vectorized ? "optimized" : "missed", text);
}
