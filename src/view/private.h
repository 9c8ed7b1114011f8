/* What the views' files offer one another. */
#ifndef LRCC_VIEW_PRIVATE_H
#define LRCC_VIEW_PRIVATE_H

#include "view/view.h"

/* ---- tree.c: one form for the parse tree, the syntax trees and the scopes ---- */

/* What a node of the syntax tree means to scopes.c. */
typedef enum Scoping {
    SCOPING_NONE,
    SCOPING_FUNCTION,   /* a definition */
    SCOPING_BODY,       /* its outermost block, which is one scope with its parameters */
    SCOPING_PARAMETERS, /* its parameters */
    SCOPING_PROTOTYPE,  /* any other parameter list */
    SCOPING_BLOCK,
    SCOPING_STATEMENT,  /* a selection or a loop, which is a block too */
    SCOPING_DECLARATOR, /* this and the rest declare a name */
    SCOPING_ENUMERATOR,
    SCOPING_TAG,
    SCOPING_LABEL
} Scoping;

/* What a node's `bytes` count. */
typedef enum Measure { MEASURE_NOTHING, MEASURE_SIZE, MEASURE_STACK } Measure;

/* All but `kind` may be left out. */
typedef struct Node {
    const char *kind;
    const char *role; /* what it is to its parent, where the order does not say */
    const char *text, *type, *note;
    Location location;
    uint32_t step; /* for the page, in a root's child: the reduction that ended its declaration */
    bool is_implicit;
    Measure measure;
    uint64_t bytes;
    Scoping scoping;
    const void *syntax; /* for scopes.c: what it was made from */
    struct Node *first, *last, *next;
} Node;

/* Adds a copy of `node` as the last child of `parent`, which may be NULL. */
Node *tree_add(View *view, Node *parent, Node node);
void tree_adopt(Node *parent, Node *child);
void tree_write(View *view, const Node *root, Buffer *out);
void tree_write_json(View *view, const char *key, const Node *root, Buffer *out);

/* ---- trace.c: the parser's steps ---- */

typedef struct TraceToken {
    Token token;
    int symbol;
    bool is_decision, is_type; /* as in GrammarEvent */
} TraceToken;

typedef struct TraceStep {
    GrammarMove move; /* never READ or ENTER */
    int look_ahead;   /* in Trace.tokens, or -1 if the parser has read none */
    int symbol;       /* that is shifted, popped or reduced to */
    int target;       /* the state that a shift or a reduction leads to; -1 if it gave up first */
    int rule;
    uint32_t first, count; /* in Trace.expected, for an error; `count` tokens, for a discard */
} TraceStep;

/* A symbol on the parser's stack, and the state that it led to. */
typedef struct TraceEntry {
    int symbol, state;
} TraceEntry;

typedef VECTOR(TraceEntry) TraceStack;

typedef struct Trace {
    VECTOR(TraceToken) tokens; /* all that the parser read */
    VECTOR(TraceStep) steps;   /* those to show */
    VECTOR(int) expected;

    /* While it is being recorded. */
    int look_ahead;
    int reduction;      /* the step that has yet to learn its target, or -1 */
    int unmended_error; /* the step of an error that no token has been shifted since, or -1 */
    uint32_t depth;
    uint64_t read_at;           /* the token count when the look-ahead was read */
    uint32_t declaration_start; /* the first step of the current external declaration */
    bool is_declaration_shown, has_ended, is_too_long;
} Trace;

void trace_observe(void *context, const GrammarEvent *event);
const char *trace_move_name(GrammarMove move);

/* Does to a stack what the step did to the parser's. */
void trace_replay(View *view, TraceStack *stack, const TraceStep *step);

/* The token that a step takes from the source, or NULL. */
const TraceToken *trace_shifted_token(const Trace *trace, const TraceStep *step);

/* ---- view.c ---- */

typedef struct Text {
    const char *bytes; /* with a NUL after them */
    size_t length;
} Text;

/* What the page shows of one function, in JSON. */
typedef struct PageFunction {
    const char *name;
    Location location;
    Buffer versions, code;
    Buffer latest_text; /* of the last version, as IR */
} PageFunction;

struct View {
    ViewOptions options;
    Diagnostics *diag;
    Arena arena;
    Buffer items;   /* the tokens or functions so far, in the format asked for */
    Buffer scratch; /* see view_keep_scratch */
    bool found_function;

    GrammarObserver observer;
    Trace trace;
    VECTOR(Text) symbol_texts; /* see view_symbol */
    Node ast, typed_ast, scopes;
    Node *latest;   /* the tree of the declaration that is being checked, if it is shown */
    Map file_scope; /* from a Symbol or a Tag to its Node */
    uint32_t function_count;

    VECTOR(PageFunction *) functions;
    Map function_of_symbol;
    Buffer messages;
    VECTOR(Location) message_places;
};

/* Whether the place is outside the system headers, or those are wanted too. */
bool view_shows_place(const View *view, Location location);

/* Moves the text in `scratch` to the arena. */
const char *view_keep_scratch(View *view);

/* How Bison's reports spell a symbol of the grammar. */
Text view_symbol(View *view, int symbol);

/* " <line:column>" */
void view_write_position(const View *view, Location location, Buffer *out);

/* A trace or a tree may have millions of lines, and printf would be most of their time. */
static inline void write_word(Buffer *out, const char *before, const char *word) {
    buffer_string(out, before);
    buffer_string(out, word);
}

static inline void write_number(Buffer *out, const char *before, int64_t number) {
    buffer_string(out, before);
    buffer_decimal(out, number);
}

/* "file", "line" and "column"; or, for the page, the Location itself as "at". */
void json_place(const View *view, Buffer *out, Location location);

/* ---- The stages ---- */

/* tokens.c */
const char *tokens_kind_name(Token token);
void tokens_add(View *view, Token token);

/* steps.c */
void steps_write_text(View *view, Buffer *out);
void steps_write_json(View *view, Buffer *out);

/* parse_tree.c */
Node *parse_tree_build(View *view);

/* syntax_tree.c */
Node *syntax_tree_add(View *view, Node *parent, const AstStmt *external, bool is_checked);
Node syntax_tree_symbol(View *view, const Symbol *symbol);

/* spell.c. The first gives NULL for NULL, and the last turns SHIFT_LEFT into shift-left. */
const char *spell_type(View *view, const Type *type);
const char *spell_constant(View *view, const AstExpr *constant);
const char *spell_string(View *view, const AstString *string);
const char *spell_plainly(View *view, const char *name);

/* scopes.c: takes the tree of a declaration as written, once that has been checked. */
void scopes_add(View *view, const Node *external);

/* code.c */
void code_add(View *view, const IrFunction *function);
void code_write_symbols(View *view, const IrUnit *unit, Buffer *out);

/* For the page. Writes nothing if the function's text is still `latest`, which it keeps up. */
void code_write_version(const IrFunction *function, const char *pass, Buffer *latest, Buffer *out);

/* intervals.c */
void intervals_write_text(View *view, const IrFunction *function, const Listing *listing,
                          Buffer *out);
void intervals_write_json(View *view, const Listing *listing, Buffer *out);

/* page.c */
void page_hear(void *context, Location location, Severity severity, const char *message);
void page_add_version(View *view, const char *pass, const IrFunction *function);
void page_add_code(View *view, const IrFunction *function, const ObjCode *code,
                   const Listing *listing);
void page_write(View *view, const SourceFile *source, const Target *target, Buffer *out);

#endif
