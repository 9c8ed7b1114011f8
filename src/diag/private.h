/* The state that reading files, finding positions and printing messages share. */
#ifndef LRCC_DIAG_PRIVATE_H
#define LRCC_DIAG_PRIVATE_H

#include "diag/diag.h"

/* From `offset` on, lines go by another name and number. */
typedef struct LineMark {
    uint32_t offset;
    uint32_t line, written_line; /* the new number, and the scanner's */
    const char *file;
    bool is_system;
} LineMark;

/* In this order, so that the greater of two answers is the stronger claim to be on. */
typedef enum Answer { ANSWER_NONE, ANSWER_NO, ANSWER_YES } Answer;

/* What has been said of one warning, or of one group. */
typedef struct Choice {
    const char *name;
    Answer on, error;
} Choice;

typedef VECTOR(Choice) Choices;

typedef struct ChoiceMark {
    Location location;
    Choices choices;
} ChoiceMark;

/* One reading of a file. A header that is included twice has two, so each knows its includer. */
typedef struct Inclusion {
    SourceFile *file;
    Location start, included_at;
    bool is_system;
    uint32_t latest_line; /* that was looked up, counted from 0 */
    VECTOR(LineMark) marks;
    VECTOR(ChoiceMark) choices; /* from #pragma GCC diagnostic */
} Inclusion;

typedef struct Warnings {
    Choices options, latest; /* the command line's, and those after the latest pragma */
    VECTOR(Choices) pushed;
    bool has_request, has_pragma_request; /* whether anything has been switched on */
    uint32_t promoted_count;              /* of the warnings that were reported as errors */
    uint64_t frame_limit;
    uint8_t answers[DIAG_COUNT]; /* what diag_is_on has found */
} Warnings;

/* From `start` up to, but not including, `end`. */
typedef struct Span {
    Location start, end;
} Span;

typedef struct Hints {
    Span underlined, replaced;
    const char *replacement; /* NULL if there is no fix */
    const char *advice, *subject;
} Hints;

typedef struct Message {
    DiagId id;
    Severity severity;
    Location location;
    Location origin; /* a note has that of the message which it explains */
    const char *text;
    Hints hints;
} Message;

typedef struct RecentError {
    Location location;
    const char *text;
} RecentError;

enum { RECENT_ERRORS = 8 };

struct Diagnostics {
    Arena arena;
    DiagOptions options;
    DiagListener listener;
    VECTOR(Inclusion) inclusions;    /* in order of location */
    VECTOR(SourceFile *) streams;    /* the files that cannot be read again */
    VECTOR(const char *) host_paths; /* of the files that the host has supplied */
    Location next_location;
    uint32_t error_count;
    bool has_stopped;
    bool drops_notes; /* because the warning that they explain was dropped */
    Hints hints;      /* for the next message */
    VECTOR(Message) unprinted;
    bool is_holding;
    VECTOR(Span) excused;
    Map excused_names;
    uint32_t missing_names, guess_count;
    Location latest_origin;
    RecentError recent_errors[RECENT_ERRORS];
    const char *const *punctuators;
    NameTable *names;
    Location (*macro_location)(const struct Macro *macro);
    Location shown_origin; /* the #include that the latest message was traced to */
    Warnings warnings;
    int year; /* of the edition of C */
    VECTOR(Span) extension_operands;
    Map system_macro_uses; /* by location */
};

/* Whether a warning is shown at this place. If so, `severity` says whether as an error. */
bool diag_judge_warning(Diagnostics *diag, Location location, DiagId id, Severity *severity);

/* In an array sorted by a uint32_t that is `stride` bytes from the next, counts those <= `key`. */
uint32_t diag_count_up_to(const uint32_t *first, uint32_t count, size_t stride, uint32_t key);

/* Has the host fill an empty buffer with the file at `file->path`. On failure, errno says why. */
bool diag_ask_host(Diagnostics *diag, SourceFile *file, Buffer *contents);

Inclusion *diag_inclusion_at(Diagnostics *diag, Location location);

/* The line that holds a location as it stands in the file, without its newline. It is cut off
 * `reach` bytes after the location.
 */
const char *diag_source_line(Diagnostics *diag, Location location, size_t reach, size_t *length);

/* About how long the token at `text` is. Reports come too late to ask the scanner. */
size_t diag_token_length(const Diagnostics *diag, const char *text);

/* What a message underlines: the token at its caret, and what diag_underline added. */
Span diag_message_span(Diagnostics *diag, const Message *message);

/* Whether a message only follows from a syntax error. */
bool diag_is_cascading(const Diagnostics *diag, Location location, DiagId id);

/* Keeps `text`. Gives false if the same error has just been reported in the same place. */
bool diag_remember_error(Diagnostics *diag, Location location, const char *text);

/* Prints a message, with the hints given so far and notes about macros; or keeps it for later. */
void diag_emit(Diagnostics *diag, Location location, DiagId id, Severity severity,
               const char *text);
void diag_queue(Diagnostics *diag, Message message);
void diag_note_macros(Diagnostics *diag, const Message *message);

void diag_write_visibly(Buffer *out, const char *text, size_t length);
void diag_write_excerpt(Diagnostics *diag, Buffer *out, const Message *message, bool in_color);
void diag_write_sarif(Diagnostics *diag, Buffer *out);

typedef struct DiagRow {
    const char *name, *message, *reference;
    Severity severity;
} DiagRow;

DiagRow diag_row(DiagId id);
const char *diag_severity_text(Severity severity);
bool diag_has_explanation(DiagId id);

#endif
