/* The makers of the nodes that the checker adds to the tree, and of text for its messages. */
#include "check/constant/constant.h"

/* ---- Text for messages ---- */

const char *check_type_text(Checker *checker, const Type *type) {
    Buffer text = {0};
    type_print(&text, type);
    const char *copy = arena_string(&checker->ast->arena, text.bytes, text.length);
    buffer_free(&text);
    return copy;
}

const char *check_name_text(const Name *name) {
    return name ? name->text : "<unnamed>";
}

/* ---- Nodes ---- */

AstExpr *check_poison(Checker *checker, AstExpr *expr) {
    *expr = (AstExpr){
        .kind = EXPR_ERROR, .location = expr->location, .type = basic(checker, TYPE_ERROR)};
    return expr;
}

AstExpr *make_node(Checker *checker, Location location, AstExprKind kind, Type *type, AstExpr *left,
                   AstExpr *right) {
    AstExpr *expr = ast_binary(checker->ast, location, kind, left, right);
    expr->type = type;
    expr->is_implicit = true;
    return expr;
}

AstExpr *make_integer(Checker *checker, Location location, Type *type, __int128 value) {
    return become_integer(make_node(checker, location, EXPR_INTEGER, type, NULL, NULL), type,
                          value);
}

AstExpr *make_name(Checker *checker, Location location, Symbol *symbol) {
    AstExpr *expr = make_node(checker, location, EXPR_NAME, symbol->type, NULL, NULL);
    expr->symbol = symbol;
    expr->name = symbol->name;
    expr->is_lvalue = symbol->kind == SYMBOL_OBJECT;
    return expr;
}

AstExpr *make_comma(Checker *checker, AstExpr *first, AstExpr *second) {
    if (!first)
        return second;
    return make_node(checker, second->location, EXPR_COMMA, second->type->unqualified, first,
                     second);
}

Symbol *make_temporary(Checker *checker, Location location, Type *type) {
    bool is_automatic = checker->function && !checker->in_static_initializer;
    Symbol *symbol = ARENA_NEW(is_automatic ? &checker->ast->arena : &checker->types.arena, Symbol);
    symbol->location = location;
    symbol->kind = SYMBOL_OBJECT;
    symbol->storage = is_automatic ? STORAGE_AUTOMATIC : STORAGE_STATIC;
    symbol->depth = checker->function ? checker->function->depth : 0;
    symbol->is_temporary = symbol->is_used = true;
    symbol->type = type;
    symbol->attributes = &no_attributes;
    return symbol;
}

/* Where no code runs the assignment makes the expression not constant, so it is never lowered. */
AstExpr *make_saved(Checker *checker, AstExpr *value) {
    Symbol *temporary = make_temporary(checker, value->location, value->type->unqualified);
    temporary->storage = STORAGE_AUTOMATIC;
    AstExpr *name = make_name(checker, value->location, temporary);
    return make_node(checker, value->location, EXPR_ASSIGN, name->type, name, value);
}
