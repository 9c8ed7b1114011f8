/* --emit=parse-tree: the tree that the trace implies, with a node for every shift and reduction.
 *
 * The parser never builds this tree; its actions build the much smaller one of --emit=ast. Here the
 * steps are run again over a stack of nodes. The one liberty taken is at the root: the external
 * declarations hang side by side, where the left-recursive rule would nest them.
 */
#include "view/private.h"

typedef struct Builder {
    View *view;
    VECTOR(Node *) stack;
    VECTOR(Node *) popped; /* by recovery, since the last shift */
} Builder;

static Node *new_node(View *view, int symbol) {
    return tree_add(view, NULL, (Node){.kind = view_symbol(view, symbol).bytes});
}

/* What recovery gave up on hangs under the `error` that took its place. */
static Node *shift(Builder *builder, const TraceStep *step) {
    Node *node = new_node(builder->view, step->symbol);
    while (builder->popped.count)
        tree_adopt(node, VECTOR_POP(builder->popped));
    const TraceToken *shifted = trace_shifted_token(&builder->view->trace, step);
    if (shifted)
        node->location = shifted->token.location;
    if (shifted && shifted->token.kind <= TOKEN_STRING && !shifted->token.spelling->keyword)
        node->text = shifted->token.spelling->text;
    return node;
}

static Node *reduce(Builder *builder, const TraceStep *step) {
    uint32_t end = builder->stack.count, first = end - grammar_rule(step->rule).length;
    bool extends_root = first == 0 && end > 0;
    Node *node = extends_root ? builder->stack.items[0] : new_node(builder->view, step->symbol);
    for (uint32_t i = first + extends_root; i < end; i++)
        tree_adopt(node, builder->stack.items[i]);
    builder->stack.count = first;
    return node;
}

Node *parse_tree_build(View *view) {
    Builder builder = {.view = view};
    VECTOR_EACH (step, view->trace.steps) {
        if (step->move == GRAMMAR_POP) {
            VECTOR_PUSH(&view->arena, builder.popped, VECTOR_POP(builder.stack));
        } else if (step->target >= 0 && step->symbol != GRAMMAR_END_SYMBOL) {
            Node *node = (step->move == GRAMMAR_SHIFT ? shift : reduce)(&builder, step);
            VECTOR_PUSH(&view->arena, builder.stack, node);
        }
    }
    if (!builder.stack.count)
        return new_node(view, GRAMMAR_ERROR_SYMBOL);
    /* If the parser gave up, its stack holds the pieces of an unfinished declaration. */
    for (uint32_t i = 1; i < builder.stack.count; i++)
        tree_adopt(builder.stack.items[0], builder.stack.items[i]);
    return builder.stack.items[0];
}
