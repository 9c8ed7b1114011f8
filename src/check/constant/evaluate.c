/* Constant expressions (C17 6.6).
 *
 * The checker folds arithmetic as it goes, so most constants are single nodes by the time anyone
 * asks. This evaluator also takes on the rest: complex numbers, and addresses, whose value is a
 * symbol that only the linker can place, plus a number.
 */
#include "check/constant/constant.h"

static const Type *real_type_of(const Type *type) {
    return type->kind == TYPE_COMPLEX ? type->base : type;
}

static bool is_same_base(const AstExpr *a, const AstExpr *b) {
    return a == b || (a && b && a->kind == b->kind && a->left == b->left);
}

/* A weak symbol may turn out to be null. Any other address is not. */
bool constant_evaluate_truth(const AstExpr *expr, Leniency leniency, bool *truth) {
    if (UNLIKELY(type_is_wide(expr->type)))
        return wide_evaluate_truth(expr, leniency, truth);
    Constant value;
    if (!constant_evaluate(expr, leniency, &value) || value.minus)
        return false;
    const Type *real = real_type_of(expr->type);
    *truth =
        value.base || !scalar_is_zero(real, value.real) || !scalar_is_zero(real, value.imaginary);
    return !value.base || value.base->kind != EXPR_NAME ||
           !(value.base->symbol->attributes->flags & (ATTRIBUTE_WEAK | ATTRIBUTE_WEAK_REFERENCE));
}

/* ---- Addresses ---- */

static bool advance(Constant *address, const Type *element, __int128 count) {
    address->real.integer = (uint64_t)address->real.integer + (uint64_t)count * element->size;
    return !element->is_variable && !address->minus;
}

static bool evaluate_pointer_sum(const AstExpr *expr, Leniency leniency, Constant *result) {
    Constant count;
    if (!constant_evaluate(expr->right, leniency, &count) || count.base ||
        !constant_evaluate(expr->left, leniency, result))
        return false;
    return advance(result, expr->left->type->base,
                   expr->kind == EXPR_POINTER_SUBTRACT ? -count.real.integer : count.real.integer);
}

bool constant_evaluate_address(const AstExpr *lvalue, Leniency leniency, Constant *result) {
    uint64_t offset = 0;
    switch ((AstExprKind)lvalue->kind) {
    case EXPR_NAME:
    case EXPR_COMPOUND_LITERAL: {
        const Symbol *symbol = lvalue->kind == EXPR_NAME ? lvalue->symbol : lvalue->literal->symbol;
        *result = (Constant){.base = lvalue};
        return (symbol->storage == STORAGE_STATIC && !symbol->is_nested) ||
               leniency == ANY_OBJECT_ADDRESS;
    }
    case EXPR_STRING: *result = (Constant){.base = lvalue}; return true;
    case EXPR_DEREFERENCE: return constant_evaluate(lvalue->left, leniency, result);
    case EXPR_INDEX: return evaluate_pointer_sum(lvalue, leniency, result);
    case EXPR_ARROW:
    case EXPR_MEMBER:
        if (lvalue->member->offset_variable)
            return false;
        offset = lvalue->member->offset;
        break;
    case EXPR_IMAGINARY: offset = lvalue->type->size; break;
    case EXPR_REAL: break;
    case EXPRS_NEVER_LVALUE: return false;
    }
    if (!(lvalue->kind == EXPR_ARROW ? constant_evaluate
                                     : constant_evaluate_address)(lvalue->left, leniency, result))
        return false;
    result->real.integer = (uint64_t)result->real.integer + offset;
    return true;
}

/* `a - b` is a number if both have one base. Between two labels, the assembler can work it out. */
static bool subtract_bases(Constant *a, const Constant *b) {
    if (!b->base)
        return true;
    if (a->minus || b->minus || !a->base)
        return false;
    if (is_same_base(a->base, b->base)) {
        a->base = NULL;
        return true;
    }
    a->minus = b->base;
    return a->base->kind == EXPR_LABEL_ADDRESS && b->base->kind == EXPR_LABEL_ADDRESS;
}

static bool evaluate_difference(const AstExpr *expr, Constant a, Constant b, Constant *result) {
    const Type *element = expr->left->type->base;
    if (!subtract_bases(&a, &b) || !element->size || (a.base && element->size != 1))
        return false;
    *result = a;
    result->real.integer =
        (__int128)(int64_t)(a.real.integer - b.real.integer) / (int64_t)element->size;
    return true;
}

/* ---- Numbers ---- */

static bool evaluate_conversion(const AstExpr *expr, Leniency leniency, Constant *result) {
    const Type *to = real_type_of(expr->type), *from = real_type_of(expr->left->type);
    bool truth;
    if (expr->type->kind == TYPE_BOOL)
        return constant_evaluate_truth(expr->left, leniency, &truth) &&
               constant_give(result, truth);
    if (from->kind == TYPE_VECTOR)
        return constant_evaluate_vector_cast(expr, leniency, result);
    if (UNLIKELY(type_is_wide(expr->left->type)) && to->kind != TYPE_VOID)
        return wide_evaluate_scalar(expr, leniency, result);
    if (to->kind == TYPE_VOID || to->kind == TYPE_VECTOR ||
        !constant_evaluate(expr->left, leniency, result))
        return false;
    if (result->base)
        return to == expr->type && !type_is_floating(to) &&
               (to->size == 8 || (result->minus && to->size < 8));
    result->real = scalar_convert(to, from, result->real);
    result->imaginary = expr->type->kind == TYPE_COMPLEX
                            ? scalar_convert(to, from, result->imaginary)
                            : (Scalar){0};
    return true;
}

static bool evaluate_unary(const AstExpr *expr, Leniency leniency, Constant *result) {
    const Type *type = real_type_of(expr->left->type);
    if (!constant_evaluate(expr->left, leniency, result) || result->base)
        return false;
    if (expr->kind == EXPR_REAL || expr->kind == EXPR_IMAGINARY)
        *result = (Constant){.real = expr->kind == EXPR_REAL ? result->real : result->imaginary};
    else if (expr->kind == EXPR_NEGATE)
        result->real = scalar_negate(type, result->real);
    else if (expr->type->kind != TYPE_COMPLEX)
        result->real.integer = integer_wrapped(type, ~result->real.integer);
    if (expr->type->kind == TYPE_COMPLEX)
        result->imaginary = scalar_negate(type, result->imaginary);
    return true;
}

/* a*b + c*d or a*b - c*d, in `type`. */
static Scalar combine_products(AstExprKind op, const Type *type, Scalar a, Scalar b, Scalar c,
                               Scalar d) {
    scalar_compute(EXPR_MULTIPLY, type, a, b, &a);
    scalar_compute(EXPR_MULTIPLY, type, c, d, &c);
    scalar_compute(op, type, a, c, &a);
    return a;
}

/* Smith's method, as at run time, where its rounding shows. */
static bool divide_complex_integers(const Type *type, Constant a, Constant b, Constant *result) {
    Scalar x = {.integer = 1}, y = x;
    bool is_steep =
        MAX(b.real.integer, -b.real.integer) < MAX(b.imaginary.integer, -b.imaginary.integer);
    if (!(is_steep ? scalar_compute(EXPR_DIVIDE, type, b.real, b.imaginary, &x)
                   : scalar_compute(EXPR_DIVIDE, type, b.imaginary, b.real, &y)))
        return false;
    Scalar real = combine_products(EXPR_ADD, type, a.real, x, a.imaginary, y);
    Scalar imaginary = combine_products(EXPR_SUBTRACT, type, a.imaginary, x, a.real, y);
    Scalar scale = combine_products(EXPR_ADD, type, b.real, x, b.imaginary, y);
    return scalar_compute(EXPR_DIVIDE, type, real, scale, &result->real) &&
           scalar_compute(EXPR_DIVIDE, type, imaginary, scale, &result->imaginary);
}

static bool multiply_or_divide_complex(const AstExpr *expr, Constant a, Constant b,
                                       Constant *result) {
    const Type *part = expr->type->base;
    if (type_is_floating(part)) {
        FloatComplex answer = float_compute_complex(
            type_format(part), expr->kind == EXPR_DIVIDE ? FLOAT_DIVIDE : FLOAT_MULTIPLY,
            (FloatComplex){a.real.floating, a.imaginary.floating},
            (FloatComplex){b.real.floating, b.imaginary.floating});
        result->real.floating = answer.real;
        result->imaginary.floating = answer.imaginary;
        return true;
    }
    if (expr->kind == EXPR_DIVIDE)
        return divide_complex_integers(part, a, b, result);
    result->real = combine_products(EXPR_SUBTRACT, part, a.real, b.real, a.imaginary, b.imaginary);
    result->imaginary = combine_products(EXPR_ADD, part, a.real, b.imaginary, a.imaginary, b.real);
    return true;
}

/* A real operand has no imaginary part, not even a zero, whose sign could show (C17 G.5.2). */
static bool evaluate_complex(const AstExpr *expr, Constant a, Constant b, Constant *result) {
    const Type *part = expr->type->base;
    bool is_sum = expr->kind == EXPR_ADD || expr->kind == EXPR_SUBTRACT;
    bool left_is_real = expr->left->type->kind != TYPE_COMPLEX;
    bool right_is_real = expr->right->type->kind != TYPE_COMPLEX;
    *result = (Constant){0};
    if (expr->kind == EXPR_MULTIPLY && left_is_real)
        SWAP(a, b);
    else if (!is_sum && !right_is_real)
        return multiply_or_divide_complex(expr, a, b, result);
    if (is_sum && right_is_real)
        result->imaginary = a.imaginary;
    else if (is_sum && left_is_real)
        result->imaginary = expr->kind == EXPR_ADD ? b.imaginary : scalar_negate(part, b.imaginary);
    else
        scalar_compute(expr->kind, part, a.imaginary, is_sum ? b.imaginary : b.real,
                       &result->imaginary);
    return scalar_compute(expr->kind, part, a.real, b.real, &result->real);
}

static bool evaluate_comparison(const AstExpr *expr, Leniency leniency, Constant a, Constant b,
                                Constant *result) {
    const Type *type = real_type_of(expr->left->type);
    bool is_equality = expr->kind == EXPR_EQUAL || expr->kind == EXPR_NOT_EQUAL, truth;
    if (a.minus || b.minus)
        return false;
    if (!is_same_base(a.base, b.base)) {
        const Constant *other = a.base ? &b : &a;
        return is_equality && !other->base && !other->real.integer &&
               constant_evaluate_truth(a.base ? expr->left : expr->right, leniency, &truth) &&
               constant_give(result, expr->kind == EXPR_NOT_EQUAL);
    }
    if (is_equality && type != expr->left->type &&
        !scalar_compare(EXPR_EQUAL, type, a.imaginary, b.imaginary))
        return constant_give(result, expr->kind == EXPR_NOT_EQUAL);
    return constant_give(result, scalar_compare(expr->kind, type, a.real, b.real));
}

static bool evaluate_binary(const AstExpr *expr, Leniency leniency, Constant *result) {
    if (UNLIKELY(type_is_wide(expr->left->type)))
        return wide_evaluate_scalar(expr, leniency, result);
    Constant a, b;
    /* Long chains lean to the left, so a variable on the right is found sooner. */
    if (!constant_evaluate(expr->right, leniency, &b) ||
        !constant_evaluate(expr->left, leniency, &a))
        return false;
    if (expr->kind == EXPR_POINTER_DIFFERENCE)
        return evaluate_difference(expr, a, b, result);
    if (expr_is_comparison(expr->kind))
        return evaluate_comparison(expr, leniency, a, b, result);
    if (expr->type->kind == TYPE_COMPLEX)
        return evaluate_complex(expr, a, b, result);
    if (expr->kind == EXPR_ADD && b.base)
        SWAP(a, b);
    if (expr->kind == EXPR_SUBTRACT ? !subtract_bases(&a, &b)
                                    : b.base || (a.base && expr->kind != EXPR_ADD))
        return false;
    *result = a;
    return scalar_compute(expr->kind, expr->type, a.real, b.real, &result->real);
}

static bool evaluate_logic(const AstExpr *expr, Leniency leniency, Constant *result) {
    bool truth;
    if (!constant_evaluate_truth(expr->left, leniency, &truth))
        return false;
    if (expr->kind == EXPR_NOT)
        return constant_give(result, !truth);
    bool is_settled = truth == (expr->kind == EXPR_OR);
    return (is_settled || constant_evaluate_truth(expr->right, leniency, &truth)) &&
           constant_give(result, truth);
}

bool constant_evaluate(const AstExpr *expr, Leniency leniency, Constant *result) {
    if (UNLIKELY(type_is_wide(expr->type)) && expr->kind != EXPR_INTEGER)
        return wide_evaluate_scalar(expr, leniency, result);
    bool truth;
    switch ((AstExprKind)expr->kind) {
    case EXPR_INTEGER:
    case EXPR_FLOAT: *result = (Constant){.real = scalar_of(expr)}; return true;
    case EXPR_NAME:
        if (expr->symbol->constant && leniency != ONLY_CONSTANTS)
            return constant_evaluate(expr->symbol->constant, leniency, result);
        return expr->symbol->static_value && constant_load(expr, leniency, result);
    case EXPR_COMPOUND_LITERAL:
    case EXPR_MEMBER:
    case EXPR_ARROW:
    case EXPR_INDEX:
    case EXPR_DEREFERENCE: return constant_load(expr, leniency, result);
    case EXPR_ADDRESS: return constant_evaluate_address(expr->left, leniency, result);
    case EXPR_LABEL_ADDRESS: *result = (Constant){.base = expr}; return true;
    case EXPR_CONVERT: return evaluate_conversion(expr, leniency, result);
    case EXPR_REAL:
    case EXPR_IMAGINARY:
    case EXPR_NEGATE:
    case EXPR_COMPLEMENT: return evaluate_unary(expr, leniency, result);
    case EXPR_NOT:
    case EXPR_AND:
    case EXPR_OR: return evaluate_logic(expr, leniency, result);
    case EXPR_POINTER_ADD:
    case EXPR_POINTER_SUBTRACT: return evaluate_pointer_sum(expr, leniency, result);
    case EXPR_CONDITIONAL:
        return constant_evaluate_truth(expr->test, leniency, &truth) &&
               constant_evaluate(truth ? expr->left : expr->right, leniency, result);
    case EXPR_CALL: return constant_evaluate_call(expr, leniency, result);
    case EXPR_BUILTIN: return constant_evaluate_builtin(expr, leniency, result);
    case EXPRS_ARITHMETIC:
    case EXPRS_COMPARISON:
    case EXPR_POINTER_DIFFERENCE: return evaluate_binary(expr, leniency, result);
    case EXPR_STRING:
    case EXPR_COMMA:
    case EXPRS_ASSIGNMENT:
    case EXPR_STATEMENT:
    case EXPRS_ONLY_UNCHECKED: break;
    }
    return false;
}

static bool is_nan(const AstExpr *expr) {
    return expr->kind == EXPR_FLOAT && scalar_is_nan(expr->type, scalar_of(expr));
}

/* What may raise a floating-point exception must do so when the program runs; and all must wait if
 * the program may change the rounding (C17 F.8.4). Static initializers are evaluated all the same.
 */
static bool must_run(const Checker *checker, const AstExpr *expr, Scalar value) {
    bool is_arithmetic = expr_is_arithmetic(expr->kind);
    bool is_comparison = expr_is_comparison(expr->kind);
    if (!(is_arithmetic || is_comparison || expr->kind == EXPR_CONVERT) ||
        !(type_is_floating(expr->type) || type_is_floating(expr->left->type)))
        return false;
    if (checker->function && (checker->function->options & CODE_STRICT_FLOATS))
        return true;
    if (is_comparison)
        return expr_is_relational(expr->kind) && (is_nan(expr->left) || is_nan(expr->right));
    return is_arithmetic && !float_is_finite(type_format(expr->type), value.floating);
}

/* A shift that is undefined (C17 6.5.7) is left for -fsanitize=shift to report as it runs. */
static bool is_for_sanitizer(const Checker *checker, const AstExpr *expr, Scalar value) {
    if (!(checker->language->sanitizers.enabled &
          (SANITIZE_SHIFT_BASE | SANITIZE_SHIFT_EXPONENT)) ||
        !checker->function || !expr_is_shift(expr->kind) || expr->left->kind != EXPR_INTEGER ||
        expr->right->kind != EXPR_INTEGER || expr->type->precision)
        return false;
    __int128 left = integer_value(expr->left), count = integer_value(expr->right);
    return count >= (__int128)type_width(expr->type) ||
           (expr->kind == EXPR_SHIFT_LEFT && !expr->type->is_unsigned &&
            (left < 0 || value.integer >> count != left));
}

static bool evaluate_number(const AstExpr *expr, Constant *value) {
    return type_is_scalar(expr->type) && expr->type->kind != TYPE_COMPLEX &&
           constant_evaluate(expr, ONLY_CONSTANTS, value) && !value->base;
}

AstExpr *constant_fold(const Checker *checker, AstExpr *expr) {
    Constant value;
    if (!evaluate_number(expr, &value) || must_run(checker, expr, value.real) ||
        is_for_sanitizer(checker, expr, value.real))
        return expr;
    return become_constant(expr, expr->type->unqualified, value.real);
}

bool constant_reduce_integer(AstExpr *expr) {
    Constant value;
    return type_is_integer(expr->type) &&
           (expr->kind == EXPR_INTEGER ||
            (evaluate_number(expr, &value) &&
             become_constant(expr, expr->type->unqualified, value.real)));
}

AstExpr *constant_require_integer(Checker *checker, AstExpr *expr, const char *what) {
    expr = check_value(checker, expr);
    if (is_error(expr) || constant_reduce_integer(expr))
        return expr;
    if (wide_is_constant(expr, ONLY_CONSTANTS))
        return FAIL(checker, expr, CONSTANT_TOO_WIDE, what);
    return FAIL(checker, expr, NOT_INTEGER_CONSTANT, what);
}
