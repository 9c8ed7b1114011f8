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

/* What -ffile-prefix-map=OLD=NEW and its kin ask for. */
typedef struct PrefixMap {
    const char *from, *to;
} PrefixMap;

typedef VECTOR(PrefixMap) PrefixMaps;

/* Applies the last map that fits the start of `path`, if there is any. */
const char *diag_map_prefix(Arena *arena, const PrefixMaps *maps, const char *path);

/* The dialect that -std= and its kin select. */
typedef struct Language {
    int year; /* 1989, 1999, 2011, 2017 or 2023 */
    bool gnu;
    bool gnu89_inline;
    bool unsigned_char;
    bool permissive;
    bool only_standard_macros; /* -undef */
    bool exceptions;           /* -fexceptions */
    PrefixMaps macro_prefixes; /* for __FILE__ */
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

/* Whether a fatal error has been reported. */
bool diag_has_stopped(const Diagnostics *diag);

/* Is told of each message that is printed, without its position and excerpt. */
typedef struct DiagListener {
    void *context;
    void (*hear)(void *context, Location location, Severity severity, const char *message);
} DiagListener;

void diag_listen(Diagnostics *diag, DiagListener listener);

/* ---- Settings ---- */

enum { DIAG_DEFAULT_ERROR_LIMIT = 100 };

typedef struct DiagOptions {
    bool no_warnings;         /* -w */
    bool warnings_are_errors; /* -Werror */
    uint32_t error_limit;     /* 0 for none */
    bool trigraphs;
    const char *input_charset; /* for files with no byte-order mark; NULL for UTF-8 */
    /* If the unit is being read a second time, the first. Then only errors are printed, and what
     * came from a pipe comes from there.
     */
    const Diagnostics *earlier;
} DiagOptions;

void diag_configure(Diagnostics *diag, DiagOptions options);

typedef enum WarningChoice {
    WARNING_ON,       /* -WNAME */
    WARNING_OFF,      /* -Wno-NAME */
    WARNING_AS_ERROR, /* -Werror=NAME */
    WARNING_NOT_ERROR /* -Wno-error=NAME */
} WarningChoice;

/* Applies to the warnings with this name in the table, and tells whether there are any. */
bool diag_choose_warning(Diagnostics *diag, const char *name, WarningChoice choice);
bool diag_is_on(const Diagnostics *diag, DiagId id);

/* Whether -Wno-NAME or -Wno-error=NAME is in force for a warning. */
bool diag_is_relaxed(const Diagnostics *diag, DiagId id);

/* ---- Source files, for the preprocessor ---- */

/* A file after translation phases 1 and 2 (C17 5.1.1.2): UTF-8, with '\n' after every line and no
 * backslash-newline. Two NULs follow the text, as Flex requires.
 */
typedef struct SourceFile {
    const char *path;
    char *text;
    uint32_t length;
    uint64_t device, inode;
    int64_t modified;
    VECTOR(uint32_t) splices; /* the offsets at which a backslash-newline was removed */
    uint32_t *newline_counts; /* before each block of the text; NULL until needed */
} SourceFile;

/* Reads a file, or standard input for "-". On failure it gives NULL, and errno says why. The path
 * must outlive the Diagnostics.
 */
SourceFile *diag_read_file(Diagnostics *diag, const char *path);

/* Makes a file of a copy of `text`, which must be empty or end with a newline. */
SourceFile *diag_make_file(Diagnostics *diag, const char *name, const char *text, size_t length);

/* Gives one inclusion of a file its own range of locations, and returns the first. Gives
 * NO_LOCATION after a fatal error if none are left.
 */
Location diag_enter_file(Diagnostics *diag, SourceFile *file, Location included_at, bool is_system);

/* The file that holds a location, and the location of its first byte. */
SourceFile *diag_file_at(Diagnostics *diag, Location location, Location *start);

/* Says that the line which starts at `location` is line `line` of `file`, as #line does. Calls for
 * one inclusion come in order.
 */
void diag_mark_line(Diagnostics *diag, Location location, const char *file, uint32_t line,
                    bool is_system);

#endif
