/* The preprocessor's state, and what its files offer one another.
 *
 * Tokens are always read from an array, through `Preprocessor.next`. The array is a run of tokens
 * fresh from the scanner, or a macro's replacement, and ends with TOKEN_MORE: "there is more
 * elsewhere". A macro's argument or a directive's line ends with TOKEN_END, which is never passed.
 */
#ifndef LRCC_PP_PRIVATE_H
#define LRCC_PP_PRIVATE_H

#include "pp/pp.h"
#include "punctuators.h"

enum {
    RUN_LENGTH = 200,
    SPACING = AFTER_SPACE | AT_LINE_START,

    /* The limits that docs/usage.md lists. */
    INCLUDE_DEPTH_LIMIT = 200,
    NESTING_LIMIT = 100000,
    EXPANSION_LIMIT = 1 << 24,
    PARAMETER_LIMIT = 4096
};

typedef VECTOR(Token) TokenList;

/* ---- Macros ---- */

/* One item of a replacement list. The # and ## operators have become flags on their operands. */
typedef struct MacroPart {
    uint16_t kind;   /* a TokenKind or a PartKind */
    uint16_t flags;  /* TokenFlags and PartFlags */
    uint32_t number; /* which parameter; or how many of the next parts are in the __VA_OPT__ */
    Name *spelling;
} MacroPart;

typedef enum PartKind { PART_PARAMETER = TOKEN_KIND_COUNT, PART_OPTIONAL } PartKind;

typedef enum PartFlag {
    AFTER_PASTE = 0x10,
    BEFORE_PASTE = 0x20,
    STRINGIFIED = 0x40,
    PART_OPERATORS = AFTER_PASTE | BEFORE_PASTE | STRINGIFIED
} PartFlag;

typedef struct Macro {
    MacroPart *parts;
    Name **parameters;
    uint32_t part_count;
    Location location;
    Location unread; /* where the rest of the definition is, until it has been read */
    uint16_t parameter_count;
    uint8_t builtin; /* for one such as __LINE__, its row in builtin.c, counted from 1 */
    bool is_function : 1, is_variadic : 1;
    bool has_operators : 1;
    bool is_system : 1; /* a system header's, or predefined */
    bool is_active : 1; /* its replacement is being read */
} Macro;

typedef struct Definition {
    Name *name;
    Macro *macro;
} Definition;

/* Tokens that are read before what `resume` points at. */
typedef struct Context {
    const Token *resume;
    Macro *macro;     /* NULL for a list that ends with TOKEN_END */
    TokenList tokens; /* the macro's replacement */
} Context;

/* Indices into the two token lists of a Call. */
typedef struct Argument {
    uint32_t first, count;
    uint32_t first_expanded, expanded_count;
    bool is_expanded;
} Argument;

typedef struct Call {
    Macro *macro;
    Token name;
    TokenList written; /* the arguments, with TOKEN_END after each */
    TokenList expanded;
    uint32_t first_argument; /* in Preprocessor.arguments */
    bool omits_variable_arguments;
} Call;

/* ---- Files ---- */

typedef struct Folder {
    const char *path; /* ends with a slash */
    bool is_system;
} Folder;

/* What is known about one path. */
typedef struct Header {
    SourceFile *source; /* NULL if there is no such file */
    Name *guard;        /* while this macro is defined, including the file has no effect */
    bool is_listed;     /* in Preprocessor.files */
} Header;

/* A file, as #include or #embed names it. */
typedef struct Request {
    const char *name;
    Location location;
    bool is_quoted, is_next;
} Request;

/* Where a search has ended. */
typedef struct Found {
    Header *header; /* or NULL */
    uint32_t next_folder;
    bool is_system;
} Found;

typedef struct OpenFile {
    Header *header;
    Lexer *lexer;
    uint32_t next_folder; /* where #include_next starts */
    uint32_t outer_conditionals;
    bool is_system;
    uint64_t token_count; /* outside directives and skipped groups, but with each directive's # */
    Name *guard;          /* tested by a conditional that started with the file's first token... */
    uint64_t guard_end;   /* ...and ended at this token_count */
} OpenFile;

typedef struct Conditional {
    Location location;
    bool was_taken, has_else;
    Name *guard;
} Conditional;

typedef enum Directive {
    DIRECTIVE_NONE,
    DIRECTIVE_IF,
    DIRECTIVE_IFDEF,
    DIRECTIVE_IFNDEF,
    DIRECTIVE_ELIF,
    DIRECTIVE_ELIFDEF,
    DIRECTIVE_ELIFNDEF,
    DIRECTIVE_ELSE,
    DIRECTIVE_ENDIF,
    DIRECTIVE_OTHERS
} Directive;

typedef struct SavedPack {
    const Name *label;
    uint32_t alignment;
} SavedPack;

/* A #pragma STDC that is ON or OFF. */
typedef struct StandardSwitch {
    Location location;
    CodeOptions option;
    bool is_asked;
} StandardSwitch;

typedef struct Printer Printer;

struct Preprocessor {
    const Token *next; /* first, for pp_next */
    VECTOR(Context) contexts;
    VECTOR(Argument) arguments;
    VECTOR(TokenList) spare_lists;
    uint32_t expansion_size; /* tokens handled since a macro was last met in a file */
    uint32_t list_depth, builtin_depth;

    Diagnostics *diag;
    PpHasFeature *has_feature;
    PpInputKind input_kind;
    Lexicon lexicon;
    Lexer *fragment_lexer; /* for pasted tokens, _Pragma and definitions that are read late */
    Arena arena;
    Buffer scratch;
    Buffer command_line; /* -D, -U and -include, as directives */
    Printer *printer;    /* under -E */
    Location
        line_start; /* for the printer: of a line's first token, which may have been replaced */

    VECTOR(OpenFile) open_files;
    VECTOR(Conditional) conditionals;
    VECTOR(Folder) folders;
    uint32_t quote_folder_count;
    Map headers;    /* by the Name of the path */
    Map subfolders; /* likewise: whether each is missing */
    Map once_files; /* by device and inode */
    VECTOR(PpFile) files;
    Map missing_files; /* by the Name that #include gave */
    bool lists_missing_files;

    Name *defined, *va_args, *va_opt;
    VECTOR(Definition) definitions; /* in order; kept under -dM only */
    bool keeps_definitions;
    PpHistory *history; /* or NULL */
    VECTOR(Definition) pushed_macros;
    VECTOR(SavedPack) saved_packs;
    uint32_t pack_alignment;
    VECTOR(Visibility) visibilities;
    VECTOR(PpWeak) weak_names; /* not yet taken */
    PpPragmas options;         /* from #pragma GCC optimize and target; without the visibility */
    VECTOR(PpPragmas) saved_options;
    VECTOR(StandardSwitch) switches; /* since the last external declaration */
    CodeOptions switched_on;         /* outside functions */
    Map poisoned;                    /* by Name */
    uint32_t counter;
    struct tm *time; /* of the translation, once asked for */

    Token end;
    Token run[RUN_LENGTH + 1];
};

static inline OpenFile *pp_current_file(Preprocessor *pp) {
    return &VECTOR_LAST(pp->open_files);
}

static inline Token pp_marker(const Preprocessor *pp, TokenKind kind, Location location) {
    return (Token){kind, 0, location, pp->lexicon.spellings[kind]};
}

static inline bool is_spelled(Token token, const char *text) {
    return strcmp(token.spelling->text, text) == 0;
}

/* Token lists are lent out and taken back, so that expanding a macro allocates nothing. */
static inline TokenList pp_borrow_list(Preprocessor *pp) {
    return pp->spare_lists.count ? VECTOR_POP(pp->spare_lists) : (TokenList){0};
}

static inline void pp_return_list(Preprocessor *pp, TokenList list) {
    list.count = 0;
    VECTOR_PUSH(&pp->arena, pp->spare_lists, list);
}

static inline Buffer *pp_empty_scratch(Preprocessor *pp) {
    pp->scratch.length = 0;
    return &pp->scratch;
}

static inline Name *pp_intern_scratch(Preprocessor *pp) {
    return name_intern(pp->lexicon.names, pp->scratch.bytes, pp->scratch.length);
}

/* builtin.c */
void pp_define_builtins(Preprocessor *pp);

/* Changes the name of a built-in macro into its value, or gives false if it leaves nothing. */
bool pp_expand_builtin(Preprocessor *pp, Token *token);

/* conditional.c */
void pp_do_conditional(Preprocessor *pp, Token directive);

/* define.c */
void pp_do_define(Preprocessor *pp, Token directive);

/* Takes the predefined macros, each a plain line of #define, in a third of the scanner's time. */
void pp_define_unscanned(Preprocessor *pp, const Buffer *text);
void pp_do_undef(Preprocessor *pp, Token directive);
void pp_read_definition(Preprocessor *pp, Macro *macro);

/* Scans the name after a directive. If there is none it says so, ends the line and gives false. */
bool pp_scan_macro_name(Preprocessor *pp, Token directive, Token *name);

/* directive.c */
void pp_name_directives(Preprocessor *pp);
void pp_do_directive(Preprocessor *pp);

static inline Token pp_scan(Preprocessor *pp) {
    Token token;
    lexer_scan(pp_current_file(pp)->lexer, &token, 1);
    return token;
}

/* As lexer_new_fragment. The lexer is good until the next call. */
Lexer *pp_start_fragment(Preprocessor *pp, char *text, uint32_t length, Location start);

/* These append tokens up to the end of the directive's line or of the text, with TOKEN_END. */
void pp_scan_line(Lexer *lexer, TokenList *tokens);
void pp_scan_text(Preprocessor *pp, Buffer *text, Location location, TokenList *tokens);

/* Warns if the directive's line has any more on it. */
void pp_end_directive(Preprocessor *pp, Token directive);
void pp_expected(Preprocessor *pp, Token found, const char *what, const char *where);

/* The contents of a string literal, with its escapes decoded. */
Name *pp_string_value(Preprocessor *pp, Token string);

/* expand.c */

/* The next token with macros left as they are, and with macros replaced. */
Token pp_read(Preprocessor *pp);
Token pp_expand_slowly(Preprocessor *pp);

static inline Token pp_expand(Preprocessor *pp) {
    return pp_is_plain(pp->next) ? *pp->next++ : pp_expand_slowly(pp);
}

/* Makes those two read from a list that ends with TOKEN_END, until it is left. */
void pp_enter_list(Preprocessor *pp, const Token *tokens);
void pp_leave_list(Preprocessor *pp);
void pp_leave_context(Preprocessor *pp);

/* Appends what such a list expands to, and gives its TOKEN_END without appending it. */
Token pp_expand_list(Preprocessor *pp, const Token *tokens, TokenList *out);

/* Counts tokens towards EXPANSION_LIMIT, and gives false once it is passed. */
static inline bool pp_count_expanded(Preprocessor *pp, size_t token_count, Location location) {
    if (UNLIKELY(token_count > EXPANSION_LIMIT - pp->expansion_size)) {
        diag_report(pp->diag, location, DIAG_EXPANSION_TOO_LARGE, EXPANSION_LIMIT);
        return false;
    }
    pp->expansion_size += token_count;
    return true;
}

/* embed.c. The second reads what follows `__has_embed(`. */
void pp_do_embed(Preprocessor *pp, Token directive);
int pp_has_embed(Preprocessor *pp);

/* expression.c. Gives 0 after an error. */
int64_t pp_evaluate(Preprocessor *pp, const Token *line);

/* include.c */
void pp_do_include(Preprocessor *pp, Token directive);
bool pp_enter_main_file(Preprocessor *pp, const char *path);
void pp_enter_text(Preprocessor *pp, const char *name, const Buffer *text, bool is_system);

/* Returns to the includer, or gives false at the end of the main file. */
bool pp_leave_file(Preprocessor *pp);
void pp_include_only_once(Preprocessor *pp);

/* The rest of a directive that may start with a header's name, in a borrowed list. */
TokenList pp_scan_request_line(Preprocessor *pp);
bool pp_read_request(Preprocessor *pp, Request *request, const char *where);

/* Reads a header's name through pp_expand, and tells whether #include would find it. */
bool pp_has_include(Preprocessor *pp, bool is_next);

/* pragma.c */
void pp_do_pragma(Preprocessor *pp, Token directive);
void pp_do_pragma_operator(Preprocessor *pp, Token string);

/* pragma_options.c */
void pp_write_cpu_macros(const Preprocessor *pp, Buffer *out);

/* Such a pragma is for the compiler, and yet -E must obey it too. */
bool pp_changes_cpu_macros(bool (*obey)(Preprocessor *pp, const Token *operands));

/* pragma_options.c and poison.c. Each gives false if the pragma is malformed. */
bool pp_do_optimize(Preprocessor *pp, const Token *operands);
bool pp_do_target(Preprocessor *pp, const Token *operands);
bool pp_do_push_options(Preprocessor *pp, const Token *operands);
bool pp_do_pop_options(Preprocessor *pp, const Token *operands);
bool pp_do_reset_options(Preprocessor *pp, const Token *operands);
bool pp_do_fp_contract(Preprocessor *pp, const Token *operands);
bool pp_do_fenv_access(Preprocessor *pp, const Token *operands);
bool pp_do_poison(Preprocessor *pp, const Token *operands);
void pp_report_poisoned(Preprocessor *pp, const Token *tokens, uint32_t count);

/* For tokens fresh from the scanner. */
static inline void pp_check_poison(Preprocessor *pp, const Token *tokens, uint32_t count) {
    if (UNLIKELY(pp->poisoned.count))
        pp_report_poisoned(pp, tokens, count);
}

/* predefined.c */
void pp_write_predefined(const Preprocessor *pp, Buffer *out);

/* search.c */
Header *pp_new_header(Preprocessor *pp, SourceFile *source);
Found pp_search(Preprocessor *pp, const Request *request);

/* spell.c */

/* A short name is copied with its padding, since a copy of fixed size needs no call. */
static inline void pp_spell_name(Buffer *out, const Name *name) {
    if (UNLIKELY(name->length > NAME_PADDING)) {
        buffer_append(out, name->text, name->length);
        return;
    }
    memcpy(buffer_reserve(out, NAME_PADDING), name->text, NAME_PADDING);
    out->length += name->length;
}

/* Writes tokens up to TOKEN_END, with a space where they had any. */
void pp_spell(Buffer *out, const Token *tokens);
void pp_quote(Buffer *out, const char *text);

/* A line of #define, or of #undef if there is no macro. The second adds it to the history. */
void pp_spell_definition(Preprocessor *pp, Buffer *out, Definition definition);
void pp_note_definition(Preprocessor *pp, Definition definition, Location location);

static inline void pp_note_event(Preprocessor *pp, PpEvent event) {
    if (pp->history)
        VECTOR_PUSH(&pp->arena, pp->history->events, event);
}

/* print.c. These do nothing unless under -E, or to keep a history. */
typedef enum FileChange { FILE_RENAMED, FILE_ENTERED, FILE_RESUMED } FileChange;
void pp_print_file_change(Preprocessor *pp, FileChange change);
void pp_print_definition(Preprocessor *pp, Token name); /* after its #define or #undef */
void pp_print_directive(Preprocessor *pp, Location location, const char *name, const Token *tokens);

/* substitute.c. Gives the spacing that is owed to whatever token follows the replacement. */
uint16_t pp_substitute(Preprocessor *pp, Call *call, TokenList *out);

#endif
