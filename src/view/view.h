/* Shows what the stages make of a program: one of them for --emit, or all on a page for --explore.
 *
 * The driver runs the stages as usual, and hands each result to the view on the way. The view keeps
 * what the options ask for, and view_write puts it all out at the end.
 */
#ifndef LRCC_VIEW_H
#define LRCC_VIEW_H

#include "check/check.h"
#include "codegen/codegen.h"
#include "grammar/grammar.h"

/* In the order of the pipeline. */
typedef enum ViewStage {
    VIEW_NOTHING,
    VIEW_TOKENS,
    VIEW_TRACE,
    VIEW_PARSE_TREE,
    VIEW_AST,
    VIEW_SCOPES,
    VIEW_TYPED_AST,
    VIEW_IR,
    VIEW_SSA,
    VIEW_OPT,
    VIEW_INTERVALS,
    VIEW_PAGE
} ViewStage;

typedef enum ViewFormat { VIEW_TEXT, VIEW_JSON, VIEW_DOT } ViewFormat;

typedef struct ViewOptions {
    ViewStage stage;
    ViewFormat format;
    const char *function; /* show this one alone; NULL for all */
    bool with_headers;    /* show what came from system headers too */
} ViewOptions;

/* The stage that --emit calls so, or VIEW_NOTHING. */
ViewStage view_find_stage(const char *name);
const char *view_stage_name(ViewStage stage);

/* Whether the stage is a tree or a flow graph, which DOT can draw. */
bool view_is_graph(ViewStage stage);

typedef struct View View;

View *view_new(ViewOptions options, Diagnostics *diag);
void view_free(View *view);

/* ---- What the stages hand over. The view copies what it needs. ---- */

/* Takes all the preprocessor's tokens, in place of the parser. */
void view_take_tokens(View *view, Preprocessor *pp);

/* For GrammarInput. NULL if the view has no use for the parser's moves. */
const GrammarObserver *view_observer(View *view);

/* An external declaration, as the parser made it; then the same one, once it has been checked. */
void view_take_parsed(View *view, const AstStmt *external);
void view_take_checked(View *view, const AstStmt *external);

void view_take_lowered(View *view, const IrFunction *function);
void view_take_pass(View *view, const char *pass, const IrFunction *function);
void view_take_optimized(View *view, const IrFunction *function);

/* The code must be assembler text, with its lines. */
void view_take_code(View *view, const IrFunction *function, const ObjCode *code,
                    const Listing *listing);

/* Whether the function that the options name, if any, has been met. */
bool view_found_function(const View *view);

/* `source` is the main file, or NULL if the input was IR. */
void view_write(View *view, const SourceFile *source, const IrUnit *unit, Buffer *out);

#endif
