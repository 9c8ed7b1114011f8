/* Source files, places in them, and the messages that point at those places. */
#ifndef LRCC_DIAG_H
#define LRCC_DIAG_H

#include "base/base.h"
#include "diag/features.h"
#include "diag/sanitizers.h"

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
    const struct Target *target;
    int year; /* 1989, 1994, 1999, 2011, 2017 or 2023 */
    bool gnu;
    uint32_t gnu_version[3]; /* of GNU C, which lrcc claims to be */
    bool gnu89_inline;
    bool unsigned_char;
    bool lax_vector_conversions;
    bool has_float_keywords; /* _Float32 and its kin. Below GNU C 7, glibc makes them typedefs. */
    bool short_enums, short_wchar;
    bool microsoft_extensions, microsoft_bit_fields;
    bool has_openmp_simd;
    bool no_excess_precision;     /* each operation on _Float16 rounds its result to that type */
    bool fills_automatic_objects; /* that have no initializer, with this: */
    uint8_t fill_byte;
    bool protects_branches, protects_returns; /* -fcf-protection */
    SanitizerChoices sanitizers;
    bool permissive;
    bool realigns_stack;              /* as if each function had force_align_arg_pointer */
    bool no_builtin;                  /* assume nothing of a library function from its name, */
    VECTOR(const char *) not_builtin; /* or of these */
    int strict_flex_arrays; /* 0 to 3: the higher, the fewer last members may run past their length
                             */
    CodeOptions code;       /* unless a function says otherwise */
    CpuChoice cpu;          /* likewise */
    uint64_t fixed_registers;  /* -ffixed-REG: by bit, as the target numbers them */
    bool only_standard_macros; /* -undef */
    PrefixMaps macro_prefixes; /* for __FILE__ */
} Language;

static inline bool language_has_builtin(const Language *language, const char *name) {
    VECTOR_EACH (excluded, language->not_builtin)
        if (strcmp(*excluded, name) == 0)
            return false;
    return !language->no_builtin;
}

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

/* Writes out what has been kept back: under -fdiagnostics-format=sarif, everything. */
void diag_finish(Diagnostics *diag);

/* What --explain=NAME prints. Gives false if no message has that name. */
bool diag_explain(const char *name, Buffer *out);

/* ---- Hints. Each adds to the next message that is reported. ---- */

/* Underlines from the token at `first` through the one at `last`, with the brackets that match. */
void diag_underline(Diagnostics *diag, Location first, Location last);

/* Offers to replace `old`, which may be empty, if that is what the source has at `location`. */
void diag_fix(Diagnostics *diag, Location location, const char *old, const char *replacement);

/* Says what to do, after the message and a semicolon. The text is not copied. */
void diag_advise(Diagnostics *diag, const char *advice);

/* Names the token that the message is about, so that it can be found inside a macro. */
void diag_mention(Diagnostics *diag, const char *spelling);

/* The closest so far to a word that may be misspelled. Start with only `written` set. */
typedef struct Guess {
    const char *written, *best;
    size_t distance;
} Guess;

void diag_consider(Guess *guess, const char *candidate);

/* Adds "did you mean", with a fix, if the guess has found anything. */
void diag_suggest(Diagnostics *diag, Location location, Guess guess);

/* Makes the scanner's punctuators known, so that each is underlined whole. The list ends with NULL.
 */
void diag_know_punctuators(Diagnostics *diag, const char *const *spellings);

/* ---- Unknown names ---- */

/* Makes the unit's names known, for suggestions and for notes about macros. `macro_location` gives
 * the place of a macro's name in its #define.
 */
void diag_know_names(Diagnostics *diag, NameTable *names,
                     Location (*macro_location)(const struct Macro *macro));

/* Reports a message whose one argument is an unknown name. It suggests the standard header that
 * declares the name, or else the closest of the names that `fits` accepts, which it gives.
 */
const Name *diag_report_unknown(Diagnostics *diag, Location location, DiagId id, const Name *name,
                                bool (*fits)(const Name *candidate));

/* ---- One error for each mistake ---- */

/* After a syntax error, the rest of its declaration is parsed before any of it is checked. Between
 * these two calls, messages are kept back, to be printed in the order of the source. Warnings are
 * dropped, since they would be about the parser's guesses.
 */
void diag_hold(Diagnostics *diag);
void diag_release(Diagnostics *diag);

/* Until diag_release, drops the errors from `first` through `last`. */
void diag_excuse(Diagnostics *diag, Location first, Location last);

/* Says that a syntax error may have hidden this name's declaration, so that its being unknown is no
 * news. NULL is for a declaration that lacks its name, and excuses the next unknown one.
 */
void diag_excuse_name(Diagnostics *diag, const Name *name);
bool diag_is_excused(Diagnostics *diag, const Name *name);

/* Whether one of the latest errors was reported from `first` through `last`. */
bool diag_has_error_in(Diagnostics *diag, Location first, Location last);

/* Just past a token; or, if a macro made it, past that macro's name and arguments. */
Location diag_end_of_token(Diagnostics *diag, Location location, const char *spelling);

/* ---- Settings ---- */

enum { DIAG_DEFAULT_ERROR_LIMIT = 100 };

typedef enum DiagColor { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } DiagColor;

/* Stands in for the file system and standard error, unless it is zeroed. See DriverJob. */
typedef struct DiagHost {
    bool (*read_file)(void *context, const char *path, Buffer *contents);
    void *context;
    Buffer *messages;
} DiagHost;

/* Hands over the text of some messages, and empties the buffer. */
void diag_write_to_host(DiagHost host, Buffer *messages);
bool diag_has_host(const Diagnostics *diag);

typedef struct DiagOptions {
    DiagHost host;
    DiagColor color;
    bool as_sarif;
    bool no_excerpts;         /* -fno-diagnostics-show-caret */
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
    WARNING_ONLY,     /* on, and no error: #pragma GCC diagnostic warning */
    WARNING_NOT_ERROR /* -Wno-error=NAME */
} WarningChoice;

/* Applies an option to a warning or a group of them, and tells whether there is one so named. All
 * options come before any source is read.
 */
bool diag_choose_warning(Diagnostics *diag, const char *name, WarningChoice choice);

/* Whether lrcc has the warning or group that an option names, such as "vla" or "format=2". */
bool diag_has_warning(const char *name);

/* The N of -Wframe-larger-than=N, or UINT64_MAX. */
uint64_t diag_frame_limit(Diagnostics *diag);

/* #pragma GCC diagnostic: each holds for the code from its location on. */
void diag_choose_from(Diagnostics *diag, Location location, const char *written,
                      WarningChoice choice);
void diag_push_choices(Diagnostics *diag);
void diag_pop_choices(Diagnostics *diag, Location location);

/* These two only spare needless work, since diag_report has the last word: whether any warning has
 * been asked for, and whether this one may be on anywhere.
 */
bool diag_wants_warnings(const Diagnostics *diag);
bool diag_is_on(Diagnostics *diag, DiagId id);

/* Whether the warning or option of this name is on at a location. */
bool diag_is_chosen(Diagnostics *diag, Location location, const char *name);

/* Whether -Werror=NAME is in force for a warning. */
bool diag_is_demanded(const Diagnostics *diag, DiagId id);

/* Whether there has been an error other than a warning under -Werror. */
bool diag_has_true_error(const Diagnostics *diag);

/* Whether -Wno-NAME or -Wno-error=NAME is in force for a warning. */
bool diag_is_relaxed(const Diagnostics *diag, DiagId id);

/* ---- Extensions to ISO C ---- */

typedef enum Edition { C99 = 1999, C11 = 2011, C23 = 2023, NO_EDITION = 9999 } Edition;

void diag_know_edition(Diagnostics *diag, int year);

/* Under -pedantic, reports `what` if the chosen edition is older than the first that has it. */
void diag_report_extension(Diagnostics *diag, Location location, Edition since, const char *what);

/* The same, for a feature that also has a warning of its `own`, which takes `what`. Switching that
 * on reports the feature in any edition, and switching it off silences -pedantic too.
 */
void diag_report_feature(Diagnostics *diag, Location location, Edition since, DiagId own,
                         const char *what);

/* Notes an operand of `__extension__`, from `first` through `last`, until all are forgotten. */
void diag_allow_extensions(Diagnostics *diag, Location first, Location last);
void diag_forget_extensions(Diagnostics *diag);
bool diag_allows_extension(const Diagnostics *diag, Location location);

/* Notes that the expansion at a location uses a system header's macro. */
void diag_note_system_macro(Diagnostics *diag, Location use);
bool diag_is_from_system_macro(const Diagnostics *diag, Location location);

/* ---- Source files, for the preprocessor ---- */

/* A file after translation phases 1 and 2 (C17 5.1.1.2): UTF-8, with '\n' after every line and no
 * backslash-newline. Two NULs follow the text, as Flex requires, and NAME_PADDING bytes that may be
 * read.
 */
typedef struct SourceFile {
    const char *path;
    char *text;
    uint32_t length;
    uint64_t device, inode;
    int64_t modified;
    VECTOR(uint32_t) splices;      /* the offsets at which a backslash-newline was removed */
    VECTOR(uint32_t) joined_lines; /* for each, where the line that now holds it starts */
    VECTOR(uint32_t) line_starts;  /* of the lines as written, as far as the scanner has come */
} SourceFile;

void diag_reserve_lines(Diagnostics *diag, SourceFile *file);

/* For the scanner, which alone counts lines: the one with this number starts at `offset`. A file
 * that is included again tells nothing new.
 */
static inline void diag_note_line(Diagnostics *diag, SourceFile *file, uint32_t line,
                                  uint32_t offset) {
    if (line <= file->line_starts.count)
        return;
    if (UNLIKELY(line > file->line_starts.capacity))
        diag_reserve_lines(diag, file);
    file->line_starts.count = line;
    file->line_starts.items[line - 1] = offset;
}

/* Reads a file, or standard input for "-". On failure it gives NULL, and errno says why. The path
 * must outlive the Diagnostics.
 */
SourceFile *diag_read_file(Diagnostics *diag, const char *path);

/* Reads up to `most` bytes as they are, into an empty buffer. Gives a file with no text, or NULL if
 * there is none to open. `*error` is an errno, or 0.
 */
SourceFile *diag_read_bytes(Diagnostics *diag, const char *path, size_t most, Buffer *bytes,
                            int *error);

/* Whether a folder is known not to exist. */
bool diag_lacks_folder(const Diagnostics *diag, const char *path);

/* Makes a file of a copy of `text`, which must be empty or end with a newline. */
SourceFile *diag_make_file(Diagnostics *diag, const char *name, const char *text, size_t length);

/* Gives one inclusion of a file its own range of locations, and returns the first. Gives
 * NO_LOCATION after a fatal error if none are left.
 */
Location diag_enter_file(Diagnostics *diag, SourceFile *file, Location included_at, bool is_system);

/* The file that holds a location, and the location of its first byte. */
SourceFile *diag_file_at(Diagnostics *diag, Location location, Location *start);

/* The #include that brought in the file of a location, or NO_LOCATION. */
Location diag_included_at(Diagnostics *diag, Location location);

/* The rest of the file from a location on. It ends with a newline and a NUL. */
const char *diag_text_at(Diagnostics *diag, Location location);

/* Whether a name stands in the source there. If not, a macro made it. */
bool diag_is_spelled_at(Diagnostics *diag, Location location, const Name *name);

/* Says that the line which starts at `location` is line `line` of `file`, as #line does. Calls for
 * one inclusion come in order.
 */
void diag_mark_line(Diagnostics *diag, Location location, const char *file, uint32_t line,
                    bool is_system);

#endif
