/* --emit=scopes: the nest of scopes (C17 6.2.1), each with the names that it declares.
 *
 * Scope analysis forgets a scope as soon as it closes. So this finds the scopes again, in the tree
 * as it was written, whose declarators now point at their symbols.
 *
 * A scope's bytes of stack are what its automatic variables take, each at its alignment, plus the
 * most that a scope inside it takes. The real frame is smaller where variables get registers.
 */
#include "view/private.h"

/* A scope while its contents are being found. */
typedef struct OpenScope {
    Node *node;
    Node *function;         /* labels have the whole of it as their scope */
    struct OpenScope *body; /* of the function that is being defined in this scope */
    uint64_t own_bytes, inner_bytes;
    bool takes_stack, has_names;
} OpenScope;

static void visit_children(View *view, OpenScope *scope, const Node *node);

static const char *storage_note(View *view, const Symbol *symbol) {
    if (symbol->kind == SYMBOL_ENUMERATOR)
        return arena_printf(&view->arena, "value %s", spell_constant(view, symbol->constant));
    if (symbol->storage == STORAGE_THREAD)
        return "thread storage";
    if (symbol->linkage != LINKAGE_NONE)
        return symbol->linkage == LINKAGE_EXTERNAL ? "external linkage" : "internal linkage";
    if (symbol->kind != SYMBOL_OBJECT)
        return symbol->is_nested ? "nested" : NULL;
    if (symbol->is_captured)
        return "captured";
    if (symbol->storage == STORAGE_STATIC)
        return "static storage";
    return symbol->type->is_variable ? "sized at run time" : NULL;
}

/* At file scope a name is often declared again, and the last declaration says the most. */
static void declare(View *view, OpenScope *scope, const void *meaning, Node entry) {
    bool is_file_scope = scope->node == &view->scopes;
    Node *earlier = is_file_scope ? map_get(&view->file_scope, (uintptr_t)meaning) : NULL;
    scope->has_names = true;
    if (earlier) {
        entry.next = earlier->next;
        *earlier = entry;
        return;
    }
    Node *added = tree_add(view, scope->node, entry);
    if (is_file_scope)
        map_put(&view->arena, &view->file_scope, (uintptr_t)meaning, added);
}

static void declare_symbol(View *view, OpenScope *scope, const Symbol *symbol) {
    Node entry = syntax_tree_symbol(view, symbol);
    const Type *type = symbol->type;
    entry.note = storage_note(view, symbol);
    if (symbol->kind == SYMBOL_OBJECT && type->is_complete && !type->is_variable) {
        entry.measure = MEASURE_SIZE;
        entry.bytes = type->size;
    }
    if (entry.measure && symbol->storage == STORAGE_AUTOMATIC && scope->takes_stack)
        scope->own_bytes = align_up(scope->own_bytes, check_alignment(symbol)) + type->size;
    declare(view, scope, symbol, entry);
}

/* A member has no symbol. A K&R parameter is declared where the list names it. */
static void declare_declarator(View *view, OpenScope *scope, const AstDeclarator *declarator) {
    const Symbol *symbol = declarator->symbol;
    if (symbol && symbol->name && symbol->type &&
        (!symbol->is_parameter || symbol->location == declarator->location))
        declare_symbol(view, scope, symbol);
}

static void declare_tag(View *view, OpenScope *scope, const Node *node) {
    const Tag *tag = ((const AstSpecifier *)node->syntax)->tag;
    Node entry = {"tag", .text = node->text, .type = spell_type(view, tag->type),
                  .location = node->location};
    if (tag->type && !tag->type->is_variable) {
        entry.measure = MEASURE_SIZE;
        entry.bytes = tag->type->size;
    }
    declare(view, scope, tag, entry);
}

static OpenScope open_scope(View *view, const OpenScope *outer, const char *kind,
                            const Node *node) {
    return (OpenScope){.node = tree_add(view, NULL, (Node){kind, .location = node->location}),
                       .function = outer->function,
                       .takes_stack = node->scoping != SCOPING_PROTOTYPE};
}

/* Every loop and `if` is a scope, so one that declares nothing itself gives way to those in it. */
static void close_scope(OpenScope *outer, const OpenScope *scope) {
    Node *node = scope->node;
    node->measure = scope->takes_stack ? MEASURE_STACK : MEASURE_NOTHING;
    node->bytes = scope->own_bytes + scope->inner_bytes;
    if (node != scope->function) /* a nested function has a frame of its own */
        outer->inner_bytes = MAX(outer->inner_bytes, node->bytes);
    if (node == scope->function || scope->has_names) {
        tree_adopt(outer->node, node);
    } else if (node->first) {
        tree_adopt(outer->node, node->first);
        outer->node->last = node->last;
    }
}

/* The function's name belongs to the scope around it, and its parameters to its body's. */
static void visit_function(View *view, OpenScope *outer, const Node *definition) {
    OpenScope scope = open_scope(view, outer, "function-scope", definition);
    scope.node->text = definition->text;
    scope.function = scope.node;
    outer->body = &scope;
    visit_children(view, outer, definition);
    outer->body = NULL;
    close_scope(outer, &scope);
}

static void visit(View *view, OpenScope *scope, const Node *node) {
    switch (node->scoping) {
    case SCOPING_NONE: break;
    case SCOPING_FUNCTION: visit_function(view, scope, node); return;
    case SCOPING_BODY:
    case SCOPING_PARAMETERS: scope = scope->body; break;
    case SCOPING_PROTOTYPE:
    case SCOPING_BLOCK:
    case SCOPING_STATEMENT: {
        bool is_block = node->scoping != SCOPING_PROTOTYPE;
        OpenScope inner =
            open_scope(view, scope, is_block ? "block-scope" : "prototype-scope", node);
        inner.node->text = node->scoping == SCOPING_STATEMENT ? node->kind : NULL;
        visit_children(view, &inner, node);
        close_scope(scope, &inner);
        return;
    }
    case SCOPING_DECLARATOR: declare_declarator(view, scope, node->syntax); break;
    case SCOPING_ENUMERATOR: {
        const Symbol *symbol = ((const AstEnumerator *)node->syntax)->symbol;
        if (symbol->constant)
            declare_symbol(view, scope, symbol);
        break;
    }
    case SCOPING_TAG: declare_tag(view, scope, node); break;
    case SCOPING_LABEL:
        tree_add(view, scope->function,
                 (Node){"label", .text = node->text, .location = node->location});
        break;
    }
    visit_children(view, scope, node);
}

static void visit_children(View *view, OpenScope *scope, const Node *node) {
    for (const Node *child = node->first; child; child = child->next)
        visit(view, scope, child);
}

void scopes_add(View *view, const Node *external) {
    visit(view, &(OpenScope){.node = &view->scopes}, external);
}
