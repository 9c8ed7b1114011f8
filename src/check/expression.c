/* Expressions (C17 6.5): the dispatch on their kind, and the contexts in which they may stand. */
#include "check/attribute/attribute.h"
#include "check/builtin/builtin.h"
#include "check/constant/constant.h"
#include "check/gnu/gnu.h"
#include "check/initializer/initializer.h"
#include "check/vector/vector.h"
#include "check/warn/warn.h"

static AstExpr *check_keyword_constant(Checker *checker, AstExpr *expr) {
    Type *type =
        expr->kind == EXPR_NULLPTR ? checker->types.nullptr_type : basic(checker, TYPE_BOOL);
    return become_integer(expr, type, expr->kind == EXPR_TRUE);
}

AstExpr *check_expr(Checker *checker, AstExpr *expr) {
    if (expr->type)
        return expr;
    switch ((AstExprKind)expr->kind) {
    case EXPR_NAME: return check_name(checker, expr);
    case EXPR_NUMBER: return check_number(checker, expr);
    case EXPR_CHARACTER: return check_character(checker, expr);
    case EXPR_STRING: return check_string(checker, expr);
    case EXPR_FUNCTION_NAME: return check_function_name(checker, expr);
    case EXPR_TRUE:
    case EXPR_FALSE:
    case EXPR_NULLPTR: return check_keyword_constant(checker, expr);
    case EXPR_GENERIC: return check_generic(checker, expr);

    case EXPR_INDEX: return check_index(checker, expr);
    case EXPR_CALL: return check_call(checker, expr);
    case EXPR_MEMBER:
    case EXPR_ARROW: return check_member(checker, expr);
    case EXPR_COMPOUND_LITERAL: return check_compound_literal(checker, expr);

    case EXPR_ADDRESS: return check_address(checker, expr);
    case EXPR_DEREFERENCE: return check_dereference(checker, expr);
    case EXPR_PLUS:
    case EXPRS_UNARY: return check_unary(checker, expr);
    case EXPR_SIZEOF:
    case EXPR_ALIGNOF: return check_measure(checker, expr);
    case EXPR_CAST: return check_cast(checker, expr);

    case EXPRS_ARITHMETIC: return check_arithmetic(checker, expr);
    case EXPRS_COMPARISON: return check_comparison(checker, expr);
    case EXPRS_LOGICAL: return check_logical(checker, expr);
    case EXPR_CONDITIONAL: return check_conditional(checker, expr);
    case EXPR_ASSIGN: return check_assignment(checker, expr);
    case EXPR_COMPOUND_ASSIGN:
    case EXPR_POSTFIX: return check_compound_assignment(checker, expr);
    case EXPR_COMMA: return check_comma(checker, expr);

    case EXPR_OFFSETOF: return check_offsetof(checker, expr);
    case EXPR_VA_ARG: return builtin_check_va_arg(checker, expr);
    case EXPR_CONVERT_VECTOR: return vector_check_conversion(checker, expr);
    case EXPR_REAL:
    case EXPR_IMAGINARY: return check_complex_part(checker, expr);
    case EXPR_LABEL_ADDRESS: return check_label_address(checker, expr);
    case EXPR_STATEMENT: return check_statement_expression(checker, expr);
    case EXPR_HAS_ATTRIBUTE: return attribute_check_query(checker, expr);
    case EXPR_TYPES_COMPATIBLE: return check_types_compatible(checker, expr);

    case EXPR_ERROR: return check_poison(checker, expr);
    case EXPR_BRACES: /* only an initializer has these two, and takes them apart itself */
    case EXPR_DESIGNATED:
    case EXPRS_ONLY_CHECKED: break;
    }
    internal_error("an expression of kind %d came to the checker with no type", expr->kind);
}

AstExpr *check_unevaluated(Checker *checker, AstExpr *expr) {
    bool was_static = checker->in_static_initializer;
    checker->in_static_initializer = false;
    checker->unevaluated_depth++;
    uint32_t outer_uses = checker->outer_uses.count;
    expr = check_expr(checker, expr);
    if (!expr->type->is_variably_modified)
        checker->outer_uses.count = outer_uses;
    checker->unevaluated_depth--;
    checker->in_static_initializer = was_static;
    return expr;
}

AstExpr *check_condition(Checker *checker, AstExpr *expr) {
    expr = check_value(checker, expr);
    if (type_is_scalar(expr->type) || is_error(expr))
        return excess_value(expr);
    return FAIL(checker, expr, CONDITION_NOT_SCALAR, check_type_text(checker, expr->type));
}

AstExpr *check_if_constant(Checker *checker, AstExpr *expr, Location *non_constant) {
    if (LIKELY(!checker->wants_warnings))
        return check_value(checker, expr);
    *non_constant = pedantic_find_non_constant(checker, expr);
    bool was_constant = checker->in_integer_constant;
    checker->in_integer_constant = !*non_constant;
    expr = check_value(checker, expr);
    checker->in_integer_constant = was_constant;
    return expr;
}

AstExpr *check_integer_constant(Checker *checker, AstExpr *expr, const char *what) {
    Location fault = NO_LOCATION;
    expr = constant_require_integer(checker, check_if_constant(checker, expr, &fault), what);
    if (fault && !is_error(expr))
        check_extension(checker, fault, NO_EDITION, "this in an integer constant expression");
    return expr;
}
