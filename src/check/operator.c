/* The unary, binary, assignment, conditional and comma operators (C17 6.5.3 to 6.5.17).
 *
 * Each checks its operands, finds the type in which it works, and converts them to that.
 */
#include "check/constant/constant.h"
#include "check/gnu/gnu.h"
#include "check/vector/vector.h"
#include "check/warn/warn.h"

static bool is_pointer(const AstExpr *value) {
    return value->type->kind == TYPE_POINTER;
}

Type *check_complex_type(Checker *checker, Type *type, Location location) {
    if (type_is_wide(type->base))
        REPORT(checker, location, UNSUPPORTED, "a complex _BitInt");
    if (type_is_int128(type->base))
        REPORT(checker, location, UNSUPPORTED, "a complex __int128");
    return type;
}

static Type *common_type(Checker *checker, const AstExpr *a, const AstExpr *b) {
    Type *type = type_common(&checker->types, convert_promoted_type(checker, a),
                             convert_promoted_type(checker, b));
    return type->kind == TYPE_COMPLEX ? check_complex_type(checker, type, a->location) : type;
}

static AstExpr *invalid_operands(Checker *checker, AstExpr *expr, const char *text) {
    if (is_error(expr->left) || is_error(expr->right))
        return check_poison(checker, expr);
    return FAIL(checker, expr, INVALID_OPERANDS, text,
                check_type_text(checker, expr->left->type->unqualified),
                check_type_text(checker, expr->right->type->unqualified));
}

static inline void check_operands(Checker *checker, AstExpr *expr) {
    expr->left = check_value(checker, expr->left);
    expr->right = check_value(checker, expr->right);
}

static bool has_vector(const AstExpr *expr) {
    return expr->left->type->kind == TYPE_VECTOR || expr->right->type->kind == TYPE_VECTOR;
}

/* `type` is NULL if the operands did not suit. */
static AstExpr *finish_vector(Checker *checker, AstExpr *expr, Type *type) {
    expr->type = type;
    return type && !is_error(expr->left) && !is_error(expr->right)
               ? expr
               : invalid_operands(checker, expr, ast_operator_text(expr->kind));
}

static AstExpr *finish_binary(Checker *checker, AstExpr *expr, Type *type) {
    expr->type = type;
    return is_literal(expr->left) && is_literal(expr->right) ? constant_fold(checker, expr) : expr;
}

AstExpr *check_unary(Checker *checker, AstExpr *expr) {
    AstExpr *operand = check_value(checker, expr->left);
    Type *type = operand->type;
    if (is_error(operand))
        return operand;
    if (UNLIKELY(operand->has_excess) &&
        (expr->kind != EXPR_COMPLEMENT || type->kind == TYPE_COMPLEX)) {
        expr->left = operand->left;
        bool is_truth = expr->kind == EXPR_NOT;
        expr = check_unary(checker, expr);
        return is_truth ? expr : excess_keep(checker, expr, type);
    }
    const Type *each = type->kind == TYPE_VECTOR ? type->base : type;
    bool is_valid = expr->kind == EXPR_NOT
                        ? type_is_scalar(type)
                        : type_is_arithmetic(each) &&
                              !(expr->kind == EXPR_COMPLEMENT && type_is_floating(each));
    if (!is_valid)
        return FAIL(checker, expr, INVALID_OPERAND, ast_operator_text(expr->kind),
                    check_type_text(checker, type));
    if (expr->kind == EXPR_COMPLEMENT && type->kind == TYPE_COMPLEX)
        check_extension(checker, expr->location, NO_EDITION, "'~' on a complex number");
    if (expr->kind == EXPR_PLUS)
        return convert_exactly(checker, operand, convert_promoted_type(checker, operand));
    expr->type =
        expr->kind == EXPR_NOT ? basic(checker, TYPE_INT) : convert_promoted_type(checker, operand);
    expr->left = expr->kind == EXPR_NOT ? operand : convert(checker, operand, expr->type);
    if (UNLIKELY(checker->wants_warnings) && expr->kind == EXPR_NEGATE &&
        warn_is_least_integer(expr->left))
        warn_of_overflowing_constant(checker, expr->location);
    return is_literal(operand) ? constant_fold(checker, expr) : expr;
}

/* ---- Arithmetic ---- */

/* A real operand of a complex operation stays real (C17 6.3.1.8p1). */
static AstExpr *convert_operand(Checker *checker, const AstExpr *operation, AstExpr *value,
                                Type *type) {
    bool stays_real = UNLIKELY(type->kind == TYPE_COMPLEX) && value->type->kind != TYPE_COMPLEX;
    if (UNLIKELY(checker->wants_warnings))
        warn_of_operand(checker, operation, value, type);
    type = excess_type(checker, type);
    return convert(checker, value, stays_real ? type->base : type);
}

/* The type in which `left op right` works, with `right` converted to suit. NULL if there is none.
 */
static Type *arithmetic_type(Checker *checker, AstExpr *expr, AstExprKind op) {
    const Type *left = expr->left->type, *right = expr->right->type;
    bool wants_integers = op == EXPR_REMAINDER || expr_is_bitwise(op) || expr_is_shift(op);
    if (wants_integers ? !type_is_integer(left) || !type_is_integer(right)
                       : !type_is_arithmetic(left) || !type_is_arithmetic(right))
        return NULL;
    if (expr_is_shift(op)) {
        expr->right = convert(checker, expr->right, basic(checker, TYPE_INT));
        return convert_promoted_type(checker, expr->left);
    }
    Type *type = common_type(checker, expr->left, expr->right);
    expr->right = convert_operand(checker, expr, expr->right, type);
    return type;
}

/* GNU C counts void and functions as one byte. */
static bool check_steppable(Checker *checker, const AstExpr *expr, const Type *pointer) {
    const Type *element = pointer->base;
    if (LIKELY(element->is_complete))
        return true;
    if (!pointer->is_nullptr && (element->kind == TYPE_VOID || element->kind == TYPE_FUNCTION)) {
        pedantic_check_sizeless(checker, expr->location, "arithmetic on", pointer);
        return true;
    }
    REPORT(checker, expr->location, INCOMPLETE_ARITHMETIC, check_type_text(checker, pointer));
    return false;
}

/* Prepares `pointer + integer`, with the operands in that order. */
static bool check_pointer_step(Checker *checker, AstExpr *expr) {
    expr->right = convert(checker, expr->right, basic(checker, TYPE_LONG));
    return check_steppable(checker, expr, expr->left->type);
}

static AstExpr *check_pointer_arithmetic(Checker *checker, AstExpr *expr) {
    bool is_sum = expr->kind == EXPR_ADD;
    if (is_sum && type_is_integer(expr->left->type))
        SWAP(expr->left, expr->right);
    Type *left = expr->left->type, *right = expr->right->type;
    if (is_pointer(expr->left) && type_is_integer(right)) {
        expr->kind = is_sum ? EXPR_POINTER_ADD : EXPR_POINTER_SUBTRACT;
        return check_pointer_step(checker, expr) ? finish_binary(checker, expr, left->unqualified)
                                                 : check_poison(checker, expr);
    }
    if (is_sum || !is_pointer(expr->left) || !is_pointer(expr->right) ||
        !type_compatible(left->base->unqualified, right->base->unqualified))
        return invalid_operands(checker, expr, ast_operator_text(expr->kind));
    address_space_require_same(checker, left->base, right->base, expr->location);
    expr->kind = EXPR_POINTER_DIFFERENCE;
    if (!check_steppable(checker, expr, left) ||
        (left->base->is_complete && !check_steppable(checker, expr, right)))
        return check_poison(checker, expr);
    if (!left->base->size && !left->base->is_variable)
        return FAIL(checker, expr, EMPTY_DIFFERENCE, check_type_text(checker, left->base));
    return finish_binary(checker, expr, basic(checker, TYPE_LONG));
}

AstExpr *check_arithmetic(Checker *checker, AstExpr *expr) {
    check_operands(checker, expr);
    if (expr->kind == EXPR_DIVIDE)
        warn_of_size_quotient(checker, expr);
    Type *type = arithmetic_type(checker, expr, expr->kind);
    if (type) {
        expr->left = convert_operand(checker, expr, expr->left, type);
        if (expr->right->kind == EXPR_INTEGER && type_is_integer(type))
            warn_of_constant_operand(checker, expr, type);
        if (UNLIKELY(type_is_half(type)))
            return excess_keep(checker, finish_binary(checker, expr, excess_type(checker, type)),
                               type);
        return finish_binary(checker, expr, type);
    }
    if (expr_is_additive(expr->kind) && (is_pointer(expr->left) || is_pointer(expr->right)))
        return check_pointer_arithmetic(checker, expr);
    if (has_vector(expr))
        return finish_vector(checker, expr, vector_arithmetic_type(checker, expr, expr->kind));
    return invalid_operands(checker, expr, ast_operator_text(expr->kind));
}

AstExpr *check_index(Checker *checker, AstExpr *expr) {
    check_operands(checker, expr);
    if (UNLIKELY(expr->left->type->kind == TYPE_VECTOR))
        return vector_check_index(checker, expr);
    if (type_is_integer(expr->left->type) && is_pointer(expr->right))
        SWAP(expr->left, expr->right);
    if (is_error(expr->left) || is_error(expr->right))
        return check_poison(checker, expr);
    if (!is_pointer(expr->left) || expr->left->type->base->kind == TYPE_FUNCTION)
        return FAIL(checker, expr, NOT_AN_ARRAY, check_type_text(checker, expr->left->type));
    if (!type_is_integer(expr->right->type))
        return FAIL(checker, expr, INDEX_NOT_INTEGER, check_type_text(checker, expr->right->type));
    if (!check_pointer_step(checker, expr))
        return check_poison(checker, expr);
    expr->type = expr->left->type->base;
    expr->is_lvalue = true;
    return expr;
}

/* ---- Comparisons and logic ---- */

static bool point_to_alike(const Type *a, const Type *b) {
    return type_compatible(a->base->unqualified, b->base->unqualified);
}

/* Makes both operands pointers, if one is and the other can be. */
static bool check_pointer_comparison(Checker *checker, AstExpr *expr, bool is_equality) {
    AstExpr **other = is_pointer(expr->left) ? &expr->right : &expr->left;
    Type *left = expr->left->type, *right = expr->right->type;
    Type *pointer = is_pointer(expr->left) ? left : right;
    if (pointer->kind != TYPE_POINTER || (!is_equality && (left->is_nullptr || right->is_nullptr)))
        return false;
    if (UNLIKELY(checker->wants_warnings) && !is_equality)
        pedantic_check_ordering(checker, expr);
    if (is_pointer(*other)) {
        if (!convert_is_null_pointer(expr->left) && !convert_is_null_pointer(expr->right))
            address_space_require_same(checker, left->base, right->base, expr->location);
        if (UNLIKELY(checker->wants_warnings) && !convert_is_null_pointer(expr->right))
            pedantic_check_pointers(checker, expr->location, expr->left, right);
        if (!(is_equality && (is_void_pointer(left) || is_void_pointer(right))) &&
            !point_to_alike(left, right))
            REPORT(checker, expr->location, DISTINCT_POINTERS, check_type_text(checker, left),
                   check_type_text(checker, right));
        return true;
    }
    if (!type_is_integer((*other)->type))
        return false;
    if (!convert_is_null_pointer(*other))
        REPORT(checker, expr->location, POINTER_AND_INTEGER, "comparison");
    *other = convert(checker, *other, pointer);
    return true;
}

AstExpr *check_comparison(Checker *checker, AstExpr *expr) {
    check_operands(checker, expr);
    bool is_equality = expr_is_equality(expr->kind);
    const Type *left = expr->left->type, *right = expr->right->type;
    if (is_equality ? type_is_arithmetic(left) && type_is_arithmetic(right)
                    : type_is_real(left) && type_is_real(right)) {
        Type *type = common_type(checker, expr->left, expr->right);
        if (UNLIKELY(checker->wants_warnings))
            warn_of_comparison(checker, expr, type);
        type = excess_type(checker, type);
        expr->left = convert(checker, expr->left, type);
        expr->right = convert(checker, expr->right, type);
    } else if (UNLIKELY(has_vector(expr))) {
        return finish_vector(checker, expr, vector_comparison_type(checker, expr));
    } else if (!check_pointer_comparison(checker, expr, is_equality)) {
        return invalid_operands(checker, expr, ast_operator_text(expr->kind));
    }
    return finish_binary(checker, expr, basic(checker, TYPE_INT));
}

AstExpr *check_logical(Checker *checker, AstExpr *expr) {
    expr->left = check_value(checker, expr->left);
    bool may_be_skipped = is_literal(expr->left);
    checker->unevaluated_depth += may_be_skipped;
    expr->right = check_value(checker, expr->right);
    checker->unevaluated_depth -= may_be_skipped;
    if (!type_is_scalar(expr->left->type) || !type_is_scalar(expr->right->type))
        return invalid_operands(checker, expr, ast_operator_text(expr->kind));
    expr->type = basic(checker, TYPE_INT);
    expr->left = excess_value(expr->left);
    expr->right = excess_value(expr->right);
    if (!is_literal(expr->left))
        return expr;
    bool is_settled =
        scalar_is_zero(expr->left->type, scalar_of(expr->left)) == (expr->kind == EXPR_AND);
    return is_settled || is_literal(expr->right) ? constant_fold(checker, expr) : expr;
}

/* ---- Assignment ---- */

/* What keeps an expression from being a modifiable lvalue (C17 6.3.2.1p1), or NULL. */
static const char *obstacle_to_assignment(const AstExpr *lvalue) {
    const Type *type = lvalue->type;
    if (type->kind == TYPE_FUNCTION)
        return "a function";
    if (!lvalue->is_lvalue)
        return "a value that is not an lvalue";
    if (type->kind == TYPE_ARRAY)
        return "an array";
    if (!type->is_complete)
        return "an object of incomplete type";
    if (type->qualifiers & TYPE_CONST)
        return "a read-only object";
    if (type_is_record(type) && type->record->has_const_member)
        return "an object with a read-only member";
    return NULL;
}

bool check_modifiable(Checker *checker, const AstExpr *lvalue) {
    const char *obstacle = obstacle_to_assignment(lvalue);
    if (obstacle && !is_error(lvalue)) {
        hint_underline(checker, lvalue);
        REPORT(checker, lvalue->location, NOT_ASSIGNABLE, obstacle,
               check_type_text(checker, lvalue->type));
        if (lvalue->type->qualifiers & TYPE_CONST)
            hint_variable(checker, lvalue);
    }
    return !obstacle && !is_error(lvalue);
}

static bool check_store(Checker *checker, AstExpr *expr) {
    expr->left = check_expr(checker, expr->left);
    expr->right = expr->is_increment
                      ? make_integer(checker, expr->location, basic(checker, TYPE_INT), 1)
                      : check_value(checker, expr->right);
    expr->type = expr->left->type->unqualified;
    if (expr->left->kind == EXPR_NAME && UNLIKELY(expr->left->symbol->is_register))
        check_stack_pointer_stays(checker, expr->left->symbol, expr->location);
    return check_modifiable(checker, expr->left) &&
           !is_error(convert_to_value(checker, expr->left));
}

AstExpr *check_assignment(Checker *checker, AstExpr *expr) {
    if (!check_store(checker, expr))
        return check_poison(checker, expr);
    Purpose purpose = {.text = "assignment", .location = expr->location};
    if (UNLIKELY(checker->wants_warnings))
        purpose.field = convert_bit_field_of(expr->left);
    expr->right = convert_as_assigned(checker, expr->right, expr->type, &purpose);
    return expr;
}

AstExpr *check_compound_assignment(Checker *checker, AstExpr *expr) {
    if (!check_store(checker, expr))
        return check_poison(checker, expr);
    expr->computation = arithmetic_type(checker, expr, expr->op);
    if (expr->computation) {
        if (UNLIKELY(checker->wants_warnings))
            warn_of_update(checker, expr);
        expr->computation = excess_type(checker, expr->computation);
        return expr;
    }
    if (expr_is_additive(expr->op) && is_pointer(expr->left) &&
        type_is_integer(expr->right->type)) {
        expr->op = expr->op == EXPR_ADD ? EXPR_POINTER_ADD : EXPR_POINTER_SUBTRACT;
        expr->computation = expr->type;
        return check_pointer_step(checker, expr) ? expr : check_poison(checker, expr);
    }
    if (has_vector(expr) && (expr->computation = vector_arithmetic_type(checker, expr, expr->op)))
        return expr;
    if (expr->is_increment)
        return FAIL(checker, expr, INVALID_OPERAND, expr->op == EXPR_ADD ? "++" : "--",
                    check_type_text(checker, expr->type));
    return invalid_operands(checker, expr,
                            arena_printf(&checker->ast->arena, "%s=", ast_operator_text(expr->op)));
}

/* ---- The conditional operator (C17 6.5.15) ---- */

static Type *common_pointer_type(Checker *checker, const AstExpr *expr) {
    Type *left = expr->left->type, *right = expr->right->type;
    if (is_pointer(expr->left) && convert_is_null_pointer(expr->right) &&
        !(left->is_nullptr && is_pointer(expr->right)))
        return left;
    if (is_pointer(expr->right) && convert_is_null_pointer(expr->left))
        return right;
    if (type_is_integer(left) || type_is_integer(right)) {
        REPORT(checker, expr->location, POINTER_AND_INTEGER, "conditional expression");
        return is_pointer(expr->left) ? left : right;
    }
    if (left->kind != right->kind)
        return NULL;
    if (UNLIKELY(checker->wants_warnings))
        pedantic_check_pointers(checker, expr->location, expr->left, right);
    address_space_require_same(checker, left->base, right->base, expr->location);
    Type *target = basic(checker, TYPE_VOID);
    if (point_to_alike(left, right))
        target = type_composite(&checker->types, left->base->unqualified, right->base->unqualified);
    else if (!is_void_pointer(left) && !is_void_pointer(right))
        REPORT(checker, expr->location, POINTER_ARMS_DIFFER, check_type_text(checker, left),
               check_type_text(checker, right));
    /* The result must not promise more than either arm, as an unqualified twin could. */
    if (left->base->may_alias || right->base->may_alias) {
        target = type_variant(&checker->types, target);
        target->may_alias = true;
    }
    return type_pointer(
        &checker->types,
        type_qualified(&checker->types, target, left->base->qualifiers | right->base->qualifiers));
}

static Type *common_arm_type(Checker *checker, const AstExpr *expr) {
    Type *left = expr->left->type, *right = expr->right->type;
    if (type_is_arithmetic(left) && type_is_arithmetic(right))
        return common_type(checker, expr->left, expr->right);
    if (left->unqualified == right->unqualified || type_same_record(left, right))
        return left;
    if (left->kind == TYPE_VOID || right->kind == TYPE_VOID) {
        check_extension(checker, expr->location, NO_EDITION, "a '?:' with only one 'void' arm");
        return basic(checker, TYPE_VOID);
    }
    return type_is_scalar(left) && type_is_scalar(right) &&
                   (is_pointer(expr->left) || is_pointer(expr->right))
               ? common_pointer_type(checker, expr)
               : NULL;
}

static AstExpr *finish_conditional(Checker *checker, AstExpr *expr, Type *type) {
    expr->type = type->unqualified;
    expr->left = convert(checker, expr->left, type);
    expr->right = convert(checker, expr->right, type);
    if (!is_literal(expr->test))
        return expr;
    bool is_false = scalar_is_zero(expr->test->type, scalar_of(expr->test));
    return is_literal(is_false ? expr->right : expr->left) && !is_pointer(expr)
               ? constant_fold(checker, expr)
               : expr;
}

static bool is_exact_half(const AstExpr *value) {
    return type_is_half(value->type) && !value->has_excess;
}

AstExpr *check_conditional(Checker *checker, AstExpr *expr) {
    AstExpr *written = check_value(checker, expr->test);
    expr->test = check_condition(checker, written);
    if (!expr->left) {
        check_omitted_operand(checker, expr);
        if (written->has_excess)
            expr->left = excess_keep(checker, expr->left, written->type);
    }
    checker->unevaluated_depth += is_literal(expr->test);
    expr->left = check_value(checker, expr->left);
    expr->right = check_value(checker, expr->right);
    checker->unevaluated_depth -= is_literal(expr->test);
    if (is_error(expr->test) || is_error(expr->left) || is_error(expr->right))
        return check_poison(checker, expr);
    Type *type = common_arm_type(checker, expr);
    if (!type)
        return invalid_operands(checker, expr, "?:");
    if (UNLIKELY(checker->wants_warnings) && !is_literal(expr->test)) {
        warn_of_operand(checker, expr, expr->left, type);
        warn_of_operand(checker, expr, expr->right, type);
    }
    if (UNLIKELY(type_is_half(type)) && !(is_exact_half(expr->left) && is_exact_half(expr->right)))
        return excess_keep(checker, finish_conditional(checker, expr, excess_type(checker, type)),
                           type);
    return finish_conditional(checker, expr, type);
}

AstExpr *check_comma(Checker *checker, AstExpr *expr) {
    expr->left = check_value(checker, expr->left);
    expr->right = check_value(checker, expr->right);
    AstExpr *written = expr->right;
    expr->right = excess_value(written);
    expr->type = expr->right->type->unqualified;
    return UNLIKELY(written->has_excess) ? excess_keep(checker, expr, written->type) : expr;
}
