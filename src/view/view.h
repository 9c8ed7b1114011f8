/* Shows what the stages make of a program, for --emit. */
#ifndef LRCC_VIEW_H
#define LRCC_VIEW_H

#include "ir/ir.h"
#include "pp/pp.h"

typedef struct ViewOptions {
    const char *function; /* show this one alone; NULL for all */
    bool with_headers;    /* show what came from system headers too */
} ViewOptions;

typedef struct View {
    ViewOptions options;
    Diagnostics *diag;
    Buffer *out;
    uint32_t function_count; /* of those shown */
} View;

/* Takes all the preprocessor's tokens, and shows each on a line: position, kind and spelling. */
void view_tokens(View *view, Preprocessor *pp);

void view_ir_function(View *view, const IrFunction *function);

/* Puts the unit's symbols before the functions shown so far, so that ir_read takes the whole. */
void view_ir_symbols(View *view, const IrUnit *unit);

#endif
