/* Questions about the checked tree that several warnings ask. */
#include "check/builtin/builtin.h"
#include "check/constant/constant.h"
#include "check/warn/warn.h"

#include <ctype.h>

/* ---- Where it was written ---- */

/* What a macro expands to has the location of the macro's name. */
bool warn_is_from_macro(Checker *checker, Location location) {
    unsigned char first = *diag_text_at(checker->diag, location);
    return isalpha(first) || first == '_';
}

bool warn_is_written(Checker *checker, Location location, const char *keyword) {
    return diag_is_spelled_at(checker->diag, location, name_intern_string(checker->names, keyword));
}

static bool follows_macro_name(Checker *checker, const char *text, uint32_t end) {
    while (end && isspace((unsigned char)text[end - 1]))
        end--;
    uint32_t start = end;
    while (start && (isalnum((unsigned char)text[start - 1]) || text[start - 1] == '_'))
        start--;
    return start < end && name_intern(checker->names, text + start, end - start)->macro;
}

/* An argument keeps its own locations, so this looks in the source for the macro around it. */
bool warn_is_in_macro_argument(Checker *checker, Location location) {
    enum { REACH = 2000 };
    Location start;
    const char *text = diag_file_at(checker->diag, location, &start)->text;
    uint32_t offset = location - start, closed = 0;
    for (uint32_t i = offset; i && offset - i < REACH; i--) {
        if (text[i - 1] == ')')
            closed++;
        else if (text[i - 1] == '(' && closed)
            closed--;
        else if (text[i - 1] == '(' && follows_macro_name(checker, text, i - 1))
            return true;
    }
    return false;
}

bool warn_is_in_macro(Checker *checker, Location location) {
    return warn_is_from_macro(checker, location) || warn_is_in_macro_argument(checker, location);
}

/* ---- Calls ---- */

const char *warn_library_name(Checker *checker, const Symbol *function) {
    bool is_known = function->linkage == LINKAGE_EXTERNAL &&
                    (function->is_implicit || (function->is_library && !function->is_defined) ||
                     diag_in_system_header(checker->diag, function->location));
    return is_known ? builtin_plain_name(function->name->text) : "";
}

bool warn_is_call_of_strlen(const AstExpr *expr) {
    const Symbol *callee = expr->kind == EXPR_CALL ? warn_callee(expr) : NULL;
    return callee && callee->is_library && strcmp(check_link_name(callee)->text, "strlen") == 0;
}

bool warn_has_noreturn(const Symbol *symbol) {
    for (; symbol; symbol = symbol->written_typedef)
        if (symbol->attributes && (symbol->attributes->flags & ATTRIBUTE_NORETURN))
            return true;
    return false;
}

/* gcc knows `exit` and its kin even if the program declares them itself. */
bool warn_never_returns(const AstExpr *call) {
    if (call->kind == EXPR_BUILTIN)
        return call->op == BUILTIN_UNREACHABLE || call->op == BUILTIN_TRAP;
    const Symbol *callee = warn_callee(call);
    if (call->callee->kind == EXPR_MEMBER || call->callee->kind == EXPR_ARROW)
        return warn_has_noreturn(call->callee->member->written_typedef);
    return warn_has_noreturn(callee) ||
           (callee && callee->linkage == LINKAGE_EXTERNAL && call->type->kind == TYPE_VOID &&
            library_never_returns(callee->name->text));
}

/* ---- Values ---- */

const char *warn_literal_at(const AstExpr *pointer) {
    bool is_literal = pointer->kind == EXPR_ADDRESS && pointer->left->kind == EXPR_STRING &&
                      pointer->left->type->base->size == 1;
    return is_literal ? pointer->left->string->bytes : NULL;
}

const AstExpr *warn_initial_value(const AstDeclarator *declarator) {
    const Initializer *initializer = declarator->initializer;
    bool is_string = initializer && initializer->values.count == 1 &&
                     declarator->symbol->type->kind == TYPE_ARRAY &&
                     declarator->symbol->type->base->size == 1 &&
                     initializer->values.items->value->kind == EXPR_STRING;
    return initializer && initializer->values.count &&
                   (type_is_scalar(declarator->symbol->type) || is_string)
               ? initializer->values.items->value
               : NULL;
}

static bool is_same_within(const AstExpr *a, const AstExpr *b, int depth) {
    AstExprKind kind = a->kind;
    if (kind != b->kind || !depth-- || (a->type->qualifiers & (TYPE_VOLATILE | TYPE_ATOMIC)))
        return false;
    if (kind == EXPR_NAME)
        return a->symbol == b->symbol;
    if (kind == EXPR_INTEGER)
        return integer_value(a) == integer_value(b);
    if (kind == EXPR_MEMBER || kind == EXPR_ARROW)
        return a->member == b->member && is_same_within(a->left, b->left, depth);
    if (kind == EXPR_INDEX || expr_is_binary(kind))
        return is_same_within(a->right, b->right, depth) && is_same_within(a->left, b->left, depth);
    bool has_one = expr_is_unary(kind) || kind == EXPR_DEREFERENCE || kind == EXPR_ADDRESS ||
                   (kind == EXPR_CONVERT && a->type->unqualified == b->type->unqualified);
    return has_one && is_same_within(a->left, b->left, depth);
}

bool warn_is_same(const AstExpr *a, const AstExpr *b) {
    enum { DEEPEST = 8 };
    return is_same_within(a, b, DEEPEST);
}

/* ---- Objects ---- */

const Symbol *warn_variable_of_part(const AstExpr *lvalue) {
    while (lvalue->kind == EXPR_MEMBER)
        lvalue = lvalue->left;
    return lvalue->kind == EXPR_NAME ? lvalue->symbol : NULL;
}

bool warn_is_private_part(const AstExpr *lvalue) {
    const Symbol *variable = warn_variable_of_part(lvalue);
    return variable && warn_is_private(variable);
}

const AstExpr *warn_pointer_origin(const AstExpr *pointer) {
    for (;;) {
        pointer = warn_without_casts(pointer);
        if (pointer->kind != EXPR_POINTER_ADD && pointer->kind != EXPR_POINTER_SUBTRACT &&
            pointer->kind != EXPR_ADDRESS)
            return pointer;
        const AstExpr *part = pointer->left;
        while (pointer->kind == EXPR_ADDRESS && part->kind == EXPR_MEMBER)
            part = part->left;
        if (pointer->kind != EXPR_ADDRESS)
            pointer = part;
        else if (part->kind == EXPR_INDEX || part->kind == EXPR_ARROW ||
                 part->kind == EXPR_DEREFERENCE)
            pointer = part->left;
        else
            return pointer;
    }
}

const Symbol *warn_pointed_local(const Checker *checker, const AstExpr *pointer) {
    pointer = warn_pointer_origin(pointer);
    if (pointer->kind != EXPR_ADDRESS)
        return NULL;
    const AstExpr *object = pointer->left;
    while (object->kind == EXPR_MEMBER)
        object = object->left;
    const Symbol *symbol = object->kind == EXPR_NAME               ? object->symbol
                           : object->kind == EXPR_COMPOUND_LITERAL ? object->literal->symbol
                                                                   : NULL;
    bool is_local = symbol && symbol->kind == SYMBOL_OBJECT &&
                    symbol->storage == STORAGE_AUTOMATIC &&
                    (symbol->name ? symbol->depth == checker->function->depth
                                  : object->kind == EXPR_COMPOUND_LITERAL);
    return is_local ? symbol : NULL;
}

/* ---- Words for messages ---- */

const char *warn_text_of(Checker *checker, const AstExpr *lvalue) {
    Arena *arena = &checker->ast->arena;
    lvalue = warn_as_written(warn_without_casts(lvalue));
    AstExprKind kind = lvalue->kind;
    if (kind == EXPR_NAME)
        return check_name_text(lvalue->symbol->name);
    if (kind == EXPR_INTEGER)
        return arena_printf(arena, "%jd", (intmax_t)integer_value(lvalue));
    if (kind == EXPR_DEREFERENCE)
        return arena_printf(arena, "*%s", warn_text_of(checker, lvalue->left));
    if (kind == EXPR_INDEX)
        return arena_printf(arena, "%s[%s]", warn_text_of(checker, lvalue->left),
                            warn_text_of(checker, lvalue->right));
    if (kind != EXPR_MEMBER && kind != EXPR_ARROW)
        return "...";
    const AstExpr *step = lvalue;
    while (step->kind == EXPR_MEMBER && step->left->is_implicit &&
           (step->left->kind == EXPR_MEMBER || step->left->kind == EXPR_ARROW))
        step = step->left; /* an anonymous member */
    return arena_printf(arena, step->left->kind == EXPR_DEREFERENCE ? "(%s)%s%s" : "%s%s%s",
                        warn_text_of(checker, step->left), step->kind == EXPR_ARROW ? "->" : ".",
                        check_name_text(lvalue->member->name));
}

const char *warn_object_text(Checker *checker, const Symbol *object) {
    return object->name ? arena_printf(&checker->ast->arena, "'%s'", object->name->text)
                        : "a compound literal";
}

void warn_show_object(Checker *checker, const Symbol *object) {
    if (object->name)
        REPORT(checker, object->location, DECLARED_HERE, object->name->text);
}
