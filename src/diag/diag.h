/* Source files, places in them, and the messages that point at those places. */
#ifndef LRCC_DIAG_H
#define LRCC_DIAG_H

#include "base/base.h"

/* One byte of one source file: the files of a unit lie end to end in a 32-bit space. */
typedef uint32_t Location;
enum { NO_LOCATION = 0 };

/* A location as the user sees it, after #line. Lines and columns count from 1. */
typedef struct Position {
    const char *file;
    uint32_t line, column;
} Position;

/* The dialect that -std= and its kin select. */
typedef struct Language {
    int year; /* 1989, 1999, 2011, 2017 or 2023 */
    bool gnu;
    bool gnu89_inline;
    bool unsigned_char;
    bool permissive;
} Language;

/* A WARNING or ERROR may be followed by NOTEs. After a FATAL error, input ends. */
typedef enum Severity { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR, SEVERITY_FATAL } Severity;

typedef enum DiagId {
#define DIAG(identifier, name, severity, message, reference) DIAG_##identifier,
#include "diag/table/all.def"
#undef DIAG
    DIAG_COUNT
} DiagId;

/* The source files of one translation unit, and what has been reported about them. */
typedef struct Diagnostics Diagnostics;

Diagnostics *diag_new(void);
void diag_free(Diagnostics *diag);

/* Prints one message from the table. The arguments fill its printf-style format.
 *
 * Warnings are dropped, with their notes, under -w and in system headers. Nothing is printed after
 * a fatal error.
 */
void diag_report(Diagnostics *diag, Location location, DiagId id, ...);

uint32_t diag_error_count(const Diagnostics *diag);
Position diag_position(Diagnostics *diag, Location location);
bool diag_in_system_header(Diagnostics *diag, Location location);

#endif
