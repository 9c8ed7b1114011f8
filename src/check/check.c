/* The checker's beginning and end, and the makers of the nodes that it adds to the tree. */
#include "check/warn.h"

static void predeclare(Checker *checker, Scopes *scopes, const char *name, Type *type) {
    Symbol *symbol = scope_predeclare_typedef(scopes, name_intern_string(checker->names, name));
    symbol->type = type;
    symbol->attributes = &no_attributes;
}

Checker *check_new(NameTable *names, Diagnostics *diag, const Language *language, Ast *ast,
                   Scopes *scopes) {
    /* The _FloatN names are typedefs, not keywords, because glibc declares them for GNU C 4.8. */
    static const struct {
        char name[12];
        TypeKind kind;
    } aliases[] = {{"__int128_t", TYPE_INT128},     {"__uint128_t", TYPE_UNSIGNED_INT128},
                   {"__float80", TYPE_LONG_DOUBLE}, {"_Float32", TYPE_FLOAT},
                   {"_Float64", TYPE_DOUBLE},       {"_Float32x", TYPE_DOUBLE},
                   {"_Float64x", TYPE_LONG_DOUBLE}, {"_Float128", TYPE_FLOAT128}};
    Checker *checker = memory_zeroed(sizeof *checker);
    *checker =
        (Checker){.names = names, .diag = diag, .language = language, .ast = ast, .scopes = scopes};
    types_start(&checker->types, names, language);
    predeclare(checker, scopes, "__builtin_va_list", checker->types.va_list_type);
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        predeclare(checker, scopes, aliases[i].name, basic(checker, aliases[i].kind));
    return checker;
}

void check_free(Checker *checker) {
    VECTOR_EACH (image, checker->large_images)
        free(*image);
    free(checker->large_images.items);
    free(checker->gotos.items);
    buffer_free(&checker->text);
    types_free(&checker->types);
    free(checker);
}

Types *check_types(Checker *checker) {
    return &checker->types;
}

void check_external(Checker *checker, AstStmt *external, Visibility visibility) {
    checker->visibility = visibility;
    /* After a fatal error the tree may be cut short, and nothing more would be printed. */
    if (!diag_has_stopped(checker->diag))
        check_statement(checker, external);
    if (diag_wants_warnings(checker->diag))
        warn_walk_external(checker, external);
    checker->ast->has_extension = false;
}

/* C17 6.9.2p2: with no other definition, it is as if there were one with the initializer {0}. */
static void finish_tentative(Checker *checker, Symbol *symbol) {
    Type *type = symbol->type;
    if (type->kind == TYPE_ARRAY && !type->is_complete) {
        REPORT(checker, symbol->location, ONE_ELEMENT_ASSUMED, symbol->name->text);
        symbol->type = type_array(&checker->types, type->base, 1);
    } else if (!type->is_complete) {
        REPORT(checker, symbol->location, INCOMPLETE_OBJECT, symbol->name->text,
               check_type_text(checker, type));
    }
}

Symbols check_finish(Checker *checker) {
    weak_finish(checker);
    warn_of_statics(checker);
    Symbols defined = {checker->unfinished.items, 0, checker->unfinished.capacity};
    VECTOR_EACH (entry, checker->unfinished) {
        Symbol *symbol = *entry;
        if (symbol->is_tentative && !symbol->is_defined)
            finish_tentative(checker, symbol);
        if (symbol->attributes->alias || !symbol->is_defined)
            defined.items[defined.count++] = symbol;
    }
    return defined;
}

long check_has_feature(PpFeature kind, const char *name) {
    return kind == PP_BUILTIN ? builtin_exists(name)
                              : attribute_exists(name, kind == PP_C_ATTRIBUTE);
}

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
