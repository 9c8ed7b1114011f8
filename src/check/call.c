/* Function calls (C17 6.5.2.2). */
#include "check/builtin/builtin.h"
#include "check/gnu/gnu.h"
#include "check/warn/warn.h"

bool check_argument_count(Checker *checker, const AstExpr *call, const Name *name, uint32_t least,
                          uint32_t most) {
    uint32_t count = call->arguments.count;
    if (count >= least && count <= most)
        return true;
    hint_underline(checker, call);
    REPORT(checker, count > most ? call->arguments.items[most]->location : call->location,
           ARGUMENT_COUNT, count < least ? "few" : "many",
           name ? arena_printf(&checker->ast->arena, "'%s'", name->text) : "the function",
           least == most   ? ""
           : count < least ? "at least "
                           : "at most ",
           count < least ? least : most, count);
    hint_declaration(checker, name);
    return false;
}

/* An argument with no parameter to give it a type. */
static AstExpr *promote_argument(Checker *checker, AstExpr *value) {
    if (value->type->kind == TYPE_VOID)
        return FAIL(checker, value, INCOMPLETE_VALUE, "void");
    if (UNLIKELY(checker->wants_warnings) && value->type->kind == TYPE_FLOAT)
        WARN(checker, value->location, DOUBLE_PROMOTION, "double");
    return convert(checker, value,
                   type_promoted_argument(&checker->types, convert_promoted_type(checker, value)));
}

bool check_arguments(Checker *checker, AstExpr *call, const Type *function, const Name *name) {
    uint32_t typed = function->has_prototype ? function->parameter_count : 0;
    uint32_t most = function->has_prototype && !function->is_variadic ? typed : UINT32_MAX;
    bool is_valid = check_argument_count(checker, call, name, typed, most);
    for (uint32_t i = 0; i < call->arguments.count; i++) {
        AstExpr *value = check_value(checker, call->arguments.items[i]);
        if (i >= typed)
            value = promote_argument(checker, value);
        else if (!function->parameters[i]->is_complete && !is_error(value))
            value = FAIL(checker, value, INCOMPLETE_VALUE,
                         check_type_text(checker, function->parameters[i]));
        else
            value = convert_as_assigned(
                checker, value, function->parameters[i],
                &(Purpose){.argument = i + 1, .callee = name, .location = call->location});
        call->arguments.items[i] = value;
        is_valid &= !is_error(value);
    }
    return is_valid;
}

static AstExpr *check_ordinary_call(Checker *checker, AstExpr *call, const Name *name) {
    const Type *pointer = call->callee->type;
    if (pointer->kind != TYPE_POINTER || pointer->base->kind != TYPE_FUNCTION) {
        if (!is_error(call->callee))
            hint_not_callable(checker, call);
        VECTOR_EACH (argument, call->arguments)
            check_expr(checker, *argument);
        return check_poison(checker, call);
    }
    if (!check_arguments(checker, call, pointer->base, name))
        return check_poison(checker, call);
    call->type = pointer->base->base;
    return call->type->kind == TYPE_VOID ? call : convert_to_value(checker, call);
}

AstExpr *check_call(Checker *checker, AstExpr *expr) {
    bool is_named = expr->callee->kind == EXPR_NAME;
    Name *name = is_named ? expr->callee->name : NULL;
    Symbol *function =
        is_named && expr->callee->symbol->kind == SYMBOL_FUNCTION ? expr->callee->symbol : NULL;
    if (UNLIKELY(function && !function->type))
        function = check_function_behind(checker, function);
    if (function && name->text[0] == '_' && name->text[1] == '_' && !function->is_defined) {
        AstExpr *builtin = builtin_check(checker, expr, name);
        if (builtin)
            return builtin;
    }
    expr->callee = check_value(checker, expr->callee);
    expr = check_ordinary_call(checker, expr, name);
    if (!function || is_error(expr))
        return expr;
    if ((function->attributes->flags & ATTRIBUTE_RETURNS_TWICE) && checker->function)
        checker->function->calls_setjmp = true;
    if ((function->is_library || UNLIKELY(function->attributes->accesses)) &&
        !checker->wants_warnings)
        warn_try_call(checker, expr, function);
    return function->is_library ? builtin_check_library_call(checker, expr, function) : expr;
}
