/* sizeof, _Alignof (C17 6.5.3.4) and offsetof (7.19p3). */
#include "check/constant/constant.h"
#include "check/warn/warn.h"

static uint32_t alignment_of(const AstExpr *operand, const Type *type) {
    if (operand && operand->kind == EXPR_NAME)
        return check_alignment(operand->symbol);
    if (operand && (operand->kind == EXPR_MEMBER || operand->kind == EXPR_ARROW))
        return operand->member->alignment;
    return type->alignment;
}

AstExpr *check_measure(Checker *checker, AstExpr *expr) {
    AstExpr *effects = NULL, *operand = expr->left ? check_unevaluated(checker, expr->left) : NULL;
    Type *type = operand ? operand->type : check_type_name(checker, expr->type_name, &effects);
    const char *text = ast_operator_text(expr->kind);
    if (type->kind == TYPE_ERROR)
        return check_poison(checker, expr);
    if (operand && convert_bit_field_of(operand))
        return FAIL(checker, expr, MEASURED_BIT_FIELD, text);
    bool is_measurable = type->is_complete || type->kind == TYPE_VOID ||
                         type->kind == TYPE_FUNCTION ||
                         (operand && expr->kind == EXPR_ALIGNOF && type->kind == TYPE_ARRAY);
    if (!is_measurable)
        return FAIL(checker, expr, MEASURED_INCOMPLETE, text, check_type_text(checker, type));
    if (UNLIKELY(checker->wants_warnings))
        warn_of_measure(checker, expr, operand, type);
    if (expr->kind == EXPR_ALIGNOF || !type->is_variable)
        return become_integer(expr, basic(checker, TYPE_UNSIGNED_LONG),
                              expr->kind == EXPR_ALIGNOF ? alignment_of(operand, type)
                                                         : type->size);
    /* Only a variable length array is evaluated (C17 6.5.3.4p2). */
    AstExpr *size = convert_exactly(checker, make_size(checker, expr->location, type),
                                    basic(checker, TYPE_UNSIGNED_LONG));
    return make_comma(checker, operand ? convert_to_value(checker, operand) : effects, size);
}

/* `offsetof(T, a.b[i])` is `(size_t)&((T *)0)->a.b[i]`, which in GNU C need not be constant. */
AstExpr *check_offsetof(Checker *checker, AstExpr *expr) {
    Ast *ast = checker->ast;
    AstExpr *sizes;
    Type *type = check_type_name(checker, expr->type_name, &sizes);
    AstExpr *null = make_integer(checker, expr->location, type_pointer(&checker->types, type), 0);
    AstExpr *path = check_expr(checker, ast_unary(ast, expr->location, EXPR_DEREFERENCE, null));
    for (const AstDesignator *step = expr->designators; step; step = step->next) {
        if (!step->name && !is_error(path) && (path->type->kind != TYPE_ARRAY || step->last))
            return FAIL(checker, path, INVALID_OPERAND, "[]", check_type_text(checker, path->type));
        path = check_expr(
            checker, step->name ? ast_member(ast, step->location, EXPR_MEMBER, path, step->name)
                                : ast_binary(ast, step->location, EXPR_INDEX, path, step->index));
    }
    AstExpr *address = check_expr(checker, ast_unary(ast, expr->location, EXPR_ADDRESS, path));
    AstExpr *offset = constant_fold(
        checker, convert_exactly(checker, address, basic(checker, TYPE_UNSIGNED_LONG)));
    return is_literal(offset) || is_error(offset) ? offset : make_comma(checker, sizes, offset);
}
