/* The state that reading files, finding positions and printing messages share. */
#ifndef LRCC_DIAG_PRIVATE_H
#define LRCC_DIAG_PRIVATE_H

#include "diag/diag.h"

/* From `offset` on, lines go by another name and number. */
typedef struct LineMark {
    uint32_t offset;
    uint32_t line;
    const char *file;
    bool is_system;
} LineMark;

/* One reading of a file. A header that is included twice has two, so each knows its includer. */
typedef struct Inclusion {
    SourceFile *file;
    Location start, included_at;
    bool is_system;
    VECTOR(LineMark) marks;
} Inclusion;

typedef struct WarningState {
    bool is_off, is_error, is_not_error;
} WarningState;

struct Diagnostics {
    Arena arena;
    DiagOptions options;
    DiagListener listener;
    VECTOR(Inclusion) inclusions; /* in order of location */
    VECTOR(SourceFile *) streams; /* the files that cannot be read again */
    Location next_location;
    uint32_t error_count;
    bool has_stopped;
    bool drops_notes;      /* because the warning that they explain was dropped */
    Location shown_origin; /* the #include that the latest message was traced to */
    WarningState warnings[DIAG_COUNT];
};

Inclusion *diag_inclusion_at(Diagnostics *diag, Location location);

/* The line that holds a location as it stands in the file, without its newline. It is cut off
 * `reach` bytes after the location.
 */
const char *diag_source_line(Diagnostics *diag, Location location, size_t reach, size_t *length);

#endif
