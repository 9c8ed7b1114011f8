/* The target's arithmetic on one real number, done at compile time.
 *
 * Integers are worked on in 128 bits, and floating values by src/target/floating.
 */
#include "check/constant/constant.h"

/* A floating type may have padding above its sign. */
Scalar scalar_decode(const Type *type, unsigned __int128 bits) {
    if (type_is_floating(type))
        return (Scalar){.floating = float_copy_sign(type_format(type), bits, bits)};
    return (Scalar){.integer = (__int128)bits};
}

void scalar_encode(Scalar value, uint64_t bits[2]) {
    bits[0] = (uint64_t)value.integer;
    bits[1] = (uint64_t)(value.integer >> 64);
}

AstExpr *become_constant(AstExpr *expr, Type *type, Scalar value) {
    expr->kind = type_is_floating(type) ? EXPR_FLOAT : EXPR_INTEGER;
    expr->type = type;
    expr->is_lvalue = false;
    scalar_encode(value, expr->bits);
    return expr;
}

bool scalar_is_zero(const Type *type, Scalar value) {
    return type_is_floating(type) ? float_is_zero(type_format(type), value.floating)
                                  : value.integer == 0;
}

bool scalar_is_nan(const Type *type, Scalar value) {
    return type_is_floating(type) && float_is_nan(type_format(type), value.floating);
}

/* C leaves a value that does not fit undefined. Like gcc, this gives the nearest that does. */
static __int128 truncated(const Type *type, const FloatFormat *format, FloatBits value) {
    unsigned __int128 greatest =
        ~(unsigned __int128)0 >> (128 - MIN(type_width(type), 128) + !type->is_unsigned);
    if (!float_is_negative(format, value))
        return (__int128)float_integer_part(format, value, greatest);
    return type->is_unsigned ? 0 : (__int128)-float_integer_part(format, value, greatest + 1);
}

static FloatBits to_floating(const FloatFormat *format, const Type *from, Scalar value) {
    if (type_is_floating(from))
        return float_convert(format, type_format(from), value.floating);
    bool is_negative = !from->is_unsigned && value.integer < 0;
    unsigned __int128 bits = value.integer;
    return float_from_integer(format, is_negative ? -bits : bits, is_negative);
}

Scalar scalar_convert(const Type *to, const Type *from, Scalar value) {
    if (to->kind == TYPE_BOOL)
        return (Scalar){.integer = !scalar_is_zero(from, value)};
    if (type_is_floating(to))
        return (Scalar){.floating = to_floating(type_format(to), from, value)};
    if (type_is_floating(from))
        return (Scalar){.integer = truncated(to, type_format(from), value.floating)};
    return (Scalar){.integer = integer_wrapped(to, value.integer)};
}

bool scalar_converts_exactly(const Type *to, const Type *from, Scalar value) {
    const FloatFormat *widest = &float_formats[FLOAT_BINARY128];
    FloatBits after = to_floating(widest, to, scalar_convert(to, from, value));
    return scalar_is_nan(from, value) ||
           float_compare(widest, to_floating(widest, from, value), after) == FLOAT_EQUAL;
}

Scalar scalar_negate(const Type *type, Scalar value) {
    if (type_is_floating(type))
        return (Scalar){.floating = float_negate(type_format(type), value.floating)};
    return (Scalar){.integer = integer_wrapped(type, (__int128)-(unsigned __int128)value.integer)};
}

bool scalar_compare(AstExprKind op, const Type *type, Scalar a, Scalar b) {
    bool is_less, is_equal, is_greater;
    if (type_is_floating(type)) {
        FloatOrder order = float_compare(type_format(type), a.floating, b.floating);
        is_less = order == FLOAT_LESS;
        is_equal = order == FLOAT_EQUAL;
        is_greater = order == FLOAT_GREATER;
    } else {
        is_less = type->is_unsigned ? (unsigned __int128)a.integer < (unsigned __int128)b.integer
                                    : a.integer < b.integer;
        is_equal = a.integer == b.integer;
        is_greater = !is_less && !is_equal;
    }
    switch (op) {
    case EXPR_LESS: return is_less;
    case EXPR_GREATER: return is_greater;
    case EXPR_LESS_EQUAL: return is_less || is_equal;
    case EXPR_GREATER_EQUAL: return is_greater || is_equal;
    case EXPR_EQUAL: return is_equal;
    case EXPR_NOT_EQUAL: return !is_equal;
    case EXPRS_ARITHMETIC:
    case EXPRS_OTHER: break;
    }
    internal_error("expression kind %d is no comparison", op);
}

static FloatOperation floating_operation(AstExprKind op) {
    return op == EXPR_ADD        ? FLOAT_ADD
           : op == EXPR_SUBTRACT ? FLOAT_SUBTRACT
           : op == EXPR_MULTIPLY ? FLOAT_MULTIPLY
                                 : FLOAT_DIVIDE;
}

static unsigned __int128 divide(AstExprKind op, const Type *type, __int128 a, __int128 b) {
    unsigned __int128 x = a, y = b;
    if (type->is_unsigned)
        return op == EXPR_DIVIDE ? x / y : x % y;
    if (b == -1)
        return op == EXPR_DIVIDE ? -x : 0;
    return op == EXPR_DIVIDE ? a / b : a % b;
}

static unsigned __int128 shift(AstExprKind op, const Type *type, __int128 a, __int128 count) {
    if (op == EXPR_SHIFT_RIGHT && !type->is_unsigned)
        return a >> MIN(count, 127);
    if (count > 127)
        return 0;
    return op == EXPR_SHIFT_LEFT ? (unsigned __int128)a << count : (unsigned __int128)a >> count;
}

bool scalar_compute(AstExprKind op, const Type *type, Scalar a, Scalar b, Scalar *result) {
    if (type_is_floating(type)) {
        result->floating =
            float_compute(type_format(type), floating_operation(op), a.floating, b.floating);
        return true;
    }
    unsigned __int128 x = a.integer, y = b.integer, answer = 0;
    switch (op) {
    case EXPR_ADD: answer = x + y; break;
    case EXPR_SUBTRACT: answer = x - y; break;
    case EXPR_MULTIPLY: answer = x * y; break;
    case EXPR_BIT_AND: answer = x & y; break;
    case EXPR_BIT_XOR: answer = x ^ y; break;
    case EXPR_BIT_OR: answer = x | y; break;
    case EXPR_DIVIDE:
    case EXPR_REMAINDER:
        if (!y)
            return false;
        answer = divide(op, type, a.integer, b.integer);
        break;
    case EXPRS_SHIFT:
        if (b.integer < 0)
            return false;
        answer = shift(op, type, a.integer, b.integer);
        break;
    case EXPRS_COMPARISON:
    case EXPRS_OTHER: internal_error("expression kind %d is no arithmetic operator", op);
    }
    result->integer = integer_wrapped(type, (__int128)answer);
    return true;
}
