/* -pedantic: which uses of what ISO C lacks are reported, whichever stage finds them.
 *
 * Two are excused: one in the operand of `__extension__`, and one that a system header's macro
 * supplies. A macro's tokens all have the location of the outermost macro's name, so if a program's
 * own macro uses a system header's, the whole of its body is excused. Its arguments are not.
 */
#include "private.h"

void diag_know_edition(Diagnostics *diag, int year) {
    diag->year = year;
}

/* Uses are many and lie close together, so each stretch of locations has a bitmap. */
enum { STRETCH = 1024 };

void diag_note_system_macro(Diagnostics *diag, Location use) {
    uint8_t *bits = map_get(&diag->system_macro_uses, use / STRETCH + 1);
    if (!bits) {
        bits = ARENA_ARRAY(&diag->arena, uint8_t, STRETCH / 8);
        map_put(&diag->arena, &diag->system_macro_uses, use / STRETCH + 1, bits);
    }
    bits[use % STRETCH / 8] |= 1 << use % 8;
}

bool diag_is_from_system_macro(const Diagnostics *diag, Location location) {
    const uint8_t *bits = map_get(&diag->system_macro_uses, location / STRETCH + 1);
    return location && bits && (bits[location % STRETCH / 8] >> location % 8 & 1);
}

void diag_allow_extensions(Diagnostics *diag, Location first, Location last) {
    VECTOR_PUSH(&diag->arena, diag->extension_operands, (Span){first, last + 1});
}

void diag_forget_extensions(Diagnostics *diag) {
    diag->extension_operands.count = 0;
}

bool diag_allows_extension(const Diagnostics *diag, Location location) {
    VECTOR_EACH (span, diag->extension_operands)
        if (location >= span->start && location < span->end)
            return true;
    return diag_is_from_system_macro(diag, location);
}

void diag_report_extension(Diagnostics *diag, Location location, Edition since, const char *what) {
    if (diag->year >= (int)since || !diag_is_on(diag, DIAG_NOT_ISO_C) ||
        diag_allows_extension(diag, location))
        return;
    if (since == NO_EDITION)
        diag_report(diag, location, DIAG_NOT_ISO_C, what);
    else
        diag_report(diag, location, DIAG_NOT_YET_ISO_C, what, since % 100);
}

void diag_report_feature(Diagnostics *diag, Location location, Edition since, DiagId own,
                         const char *what) {
    if (!diag_is_on(diag, own) && !diag_is_on(diag, DIAG_NOT_ISO_C))
        return;
    bool is_extension = diag->year < (int)since && !diag_is_relaxed(diag, own);
    bool is_refused = is_extension && diag_is_chosen(diag, location, "pedantic-errors");
    /* As in gcc, `__extension__` does not excuse what -Wvla asks to hear of. */
    bool is_excused = own == DIAG_VLA ? diag_is_from_system_macro(diag, location)
                                      : diag_allows_extension(diag, location);
    if (!is_refused && !is_excused && diag_is_chosen(diag, location, diag_row(own).name))
        diag_report(diag, location, own, what);
    else if (is_extension)
        diag_report_extension(diag, location, since, what);
}
