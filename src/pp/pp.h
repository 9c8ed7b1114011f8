/* The preprocessor (C17 6.10): a stream of tokens with directives obeyed and macros replaced. */
#ifndef LRCC_PP_H
#define LRCC_PP_H

#include "lexer/lexer.h"

typedef struct Preprocessor Preprocessor;

/* `has_feature` answers __has_builtin, __has_attribute and __has_c_attribute, which only later
 * stages can do truthfully. If it is NULL, the answer is 0.
 */
typedef enum PpFeature { PP_BUILTIN, PP_ATTRIBUTE, PP_C_ATTRIBUTE } PpFeature;
typedef long PpHasFeature(const Language *language, PpFeature kind, const char *name);

Preprocessor *pp_new(NameTable *names, Diagnostics *diag, const Language *language,
                     PpHasFeature *has_feature);
void pp_free(Preprocessor *pp);

/* Adds a folder to the end of the search path for #include. */
void pp_add_include_folder(Preprocessor *pp, const char *path, bool is_system);

/* The same, for #include "..." alone. These come before all others. */
void pp_add_quote_folder(Preprocessor *pp, const char *path);

/* What -D, -U and -include ask for, obeyed in order before the main file. */
void pp_define(Preprocessor *pp, const char *definition);
void pp_undefine(Preprocessor *pp, const char *name);
void pp_include_first(Preprocessor *pp, const char *path);

typedef enum PpInputKind {
    PP_C,
    PP_ASSEMBLER,   /* a # that starts no directive is left for the assembler */
    PP_PREPROCESSED /* the output of -E, for which no macro is predefined */
} PpInputKind;

void pp_set_input_kind(Preprocessor *pp, PpInputKind kind);

/* Starts on the main file, or reports why it cannot be read. */
bool pp_open(Preprocessor *pp, const char *path);

/* Nine tokens in ten are C's own, name no macro, and have been scanned already. */
static inline bool pp_is_plain(const Token *token) {
    return LIKELY(token->kind > TOKEN_END && token->kind < TOKEN_HASH && !token->spelling->macro);
}

Token pp_next_slowly(Preprocessor *pp);

/* The next token for the parser: always one of C's, since stray characters are reported here.
 * Gives TOKEN_END for ever at the end of input, or after a fatal error.
 */
static inline Token pp_next(Preprocessor *pp) {
    const Token **next = (const Token **)pp; /* its first member */
    return pp_is_plain(*next) ? *(*next)++ : pp_next_slowly(pp);
}

/* The greatest member alignment that `#pragma pack` allows after the latest token, or 0. */
uint32_t pp_pack_alignment(const Preprocessor *pp);

typedef enum Visibility {
    VISIBILITY_UNSET,
    VISIBILITY_DEFAULT,
    VISIBILITY_INTERNAL,
    VISIBILITY_HIDDEN,
    VISIBILITY_PROTECTED
} Visibility;

/* What a word such as "hidden" means, in the pragma and in the attribute. Unset if nothing. */
Visibility pp_visibility_named(const Name *word);

/* What pragmas say of the declarations that they stand before. */
typedef struct PpPragmas {
    Visibility visibility;
    CodeChange options;
    const CpuChoice *cpu; /* NULL for that of the command line */
} PpPragmas;

/* For the external declaration that ends with the latest token. The locations are the braces of its
 * body, if it has one, since a pragma between them ends there.
 */
PpPragmas pp_pragmas(Preprocessor *pp, Location opening, Location closing);

/* `#pragma weak name`, or `#pragma weak name = target`. */
typedef struct PpWeak {
    Name *name, *target;
    Location location;
} PpWeak;

/* Hands over one that has been read since the last call, if there is any. */
bool pp_take_weak(Preprocessor *pp, PpWeak *weak);

typedef enum PpOutput {
    PP_MARKED_TEXT, /* -E: with line markers */
    PP_PLAIN_TEXT,  /* -E -P */
    PP_MACROS       /* -E -dM: the definitions in force at the end */
} PpOutput;

/* Takes the whole input, in place of pp_next, and writes it as text that gives the same tokens. */
void pp_print(Preprocessor *pp, PpOutput output, Buffer *out);

/* Makes that text hold each #define and #undef too, as -dD asks. */
void pp_keep_definitions(Preprocessor *pp);

typedef enum PpEventKind { PP_DEFINED, PP_UNDEFINED, PP_ENTERED, PP_LEFT } PpEventKind;

typedef struct PpEvent {
    PpEventKind kind;
    Location location; /* of the directive, if there is one */
    const char *text;  /* what follows #define or #undef, or the path of the file entered */
} PpEvent;

typedef struct PpHistory {
    VECTOR(PpEvent) events;
} PpHistory;

/* Keeps a list of what happens to macros, for -g3. Call it before pp_open. The list grows. */
const PpHistory *pp_keep_history(Preprocessor *pp);

/* Takes the whole input, for the sake of pp_files. */
void pp_skip_all(Preprocessor *pp);

typedef struct PpFile {
    const SourceFile *source;
    bool is_system;
} PpFile;

/* Takes a header that is not found for an empty one, as -MG asks. */
void pp_list_missing_files(Preprocessor *pp);

/* The files read so far, starting with the main one. */
const PpFile *pp_files(const Preprocessor *pp, uint32_t *count);

#endif
