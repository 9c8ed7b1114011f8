/* The target's arithmetic on one real number, done at compile time.
 *
 * An integer is held in 128 bits, already cut to its type. A floating value is held as a
 * __float128, already rounded to its type.
 */
#include "check/constant/constant.h"

enum { LONG_DOUBLE_BYTES = 10 };

typedef union Encoded {
    uint64_t bits[2];
    float as_float;
    double as_double;
    long double as_long_double;
    __float128 as_float128;
} Encoded;

/* Converting a signaling NaN would make it quiet. So a NaN's sign and payload are moved as bits. */
typedef struct NanFormat {
    int sign_bit, payload_width;
} NanFormat;

static const NanFormat nan_formats[] = {[TYPE_FLOAT] = {31, 23},
                                        [TYPE_DOUBLE] = {63, 52},
                                        [TYPE_LONG_DOUBLE] = {79, 63},
                                        [TYPE_FLOAT128] = {127, 112}};

static __int128 moved_nan(unsigned __int128 bits, NanFormat from, NanFormat to) {
    unsigned __int128 one = 1;
    unsigned __int128 payload = bits << (128 - from.payload_width) >> (128 - to.payload_width);
    unsigned __int128 exponent = (one << to.sign_bit) - (one << to.payload_width);
    return (__int128)((bits >> from.sign_bit & 1) << to.sign_bit | exponent | payload);
}

static __float128 decoded(const AstExpr *literal) {
    Encoded value = {.bits = {literal->bits[0], literal->bits[1]}};
    switch (literal->type->kind) {
    case TYPE_FLOAT: return value.as_float;
    case TYPE_DOUBLE: return value.as_double;
    case TYPE_LONG_DOUBLE: return value.as_long_double;
    default: return value.as_float128;
    }
}

Scalar scalar_of(const AstExpr *literal) {
    if (literal->kind == EXPR_INTEGER)
        return (Scalar){.integer = integer_value(literal)};
    Scalar value = {.floating = decoded(literal)};
    if (UNLIKELY(__builtin_isnan(value.floating)))
        value.integer = moved_nan(integer_value(literal), nan_formats[literal->type->kind],
                                  nan_formats[TYPE_FLOAT128]);
    return value;
}

void scalar_encode(const Type *type, Scalar value, uint64_t bits[2]) {
    if (type_is_floating(type) && UNLIKELY(__builtin_isnan(value.floating))) {
        value.integer =
            moved_nan(value.integer, nan_formats[TYPE_FLOAT128], nan_formats[type->kind]);
        memcpy(bits, &value, sizeof value);
        return;
    }
    Encoded encoded;
    size_t size = type->size;
    if (type->kind == TYPE_FLOAT) {
        encoded.as_float = (float)value.floating;
    } else if (type->kind == TYPE_DOUBLE) {
        encoded.as_double = (double)value.floating;
    } else if (type->kind == TYPE_LONG_DOUBLE) {
        encoded.as_long_double = (long double)value.floating;
        size = LONG_DOUBLE_BYTES;
    } else {
        memcpy(bits, &value, sizeof value);
        return;
    }
    bits[0] = bits[1] = 0;
    memcpy(bits, &encoded, size);
}

AstExpr *become_constant(AstExpr *expr, Type *type, Scalar value) {
    expr->kind = type_is_floating(type) ? EXPR_FLOAT : EXPR_INTEGER;
    expr->type = type;
    expr->is_lvalue = false;
    scalar_encode(type, value, expr->bits);
    return expr;
}

static Scalar rounded(const Type *type, __float128 value) {
    if (type->kind == TYPE_FLOAT)
        value = (float)value;
    else if (type->kind == TYPE_DOUBLE)
        value = (double)value;
    else if (type->kind == TYPE_LONG_DOUBLE)
        value = (long double)value;
    return (Scalar){.floating = value};
}

bool scalar_is_zero(const Type *type, Scalar value) {
    return type_is_floating(type) ? value.floating == 0 : value.integer == 0;
}

/* C leaves a value that does not fit undefined. Like gcc, this gives the nearest that does. */
static __int128 truncated(const Type *type, __float128 value) {
    unsigned __int128 greatest =
        ~(unsigned __int128)0 >> (128 - type_width(type) + !type->is_unsigned);
    __int128 least = type->is_unsigned ? 0 : (__int128)~greatest;
    if (__builtin_isnan(value))
        return 0;
    if (value >= (__float128)greatest)
        return (__int128)greatest;
    if (value <= (__float128)least)
        return least;
    return value < 0 ? (__int128)value : (__int128)(unsigned __int128)value;
}

/* A value may be rounded only once. An integer of over 113 bits would be rounded on becoming a
 * __float128, so its lowest bits are first gathered into one "sticky" bit, which decides a tie
 * alike.
 */
static Scalar integer_to_floating(const Type *to, const Type *from, __int128 value) {
    enum { EXACT_BITS = 113, STICKY = 1 << (128 - EXACT_BITS) };
    bool is_negative = !from->is_unsigned && value < 0;
    unsigned __int128 size = is_negative ? -(unsigned __int128)value : (unsigned __int128)value;
    if (to->kind != TYPE_FLOAT128 && size >> EXACT_BITS && size % STICKY)
        size = (size - size % STICKY) | STICKY;
    return rounded(to, is_negative ? -(__float128)size : (__float128)size);
}

Scalar scalar_convert(const Type *to, const Type *from, Scalar value) {
    if (type_is_floating(from) && to->kind == from->kind)
        return value;
    if (to->kind == TYPE_BOOL)
        return (Scalar){.integer = !scalar_is_zero(from, value)};
    if (type_is_floating(from))
        return type_is_floating(to) ? rounded(to, value.floating)
                                    : (Scalar){.integer = truncated(to, value.floating)};
    if (!type_is_floating(to))
        return (Scalar){.integer = integer_wrapped(to, value.integer)};
    return integer_to_floating(to, from, value.integer);
}

Scalar scalar_negate(const Type *type, Scalar value) {
    if (type_is_floating(type))
        return (Scalar){.floating = -value.floating};
    return (Scalar){.integer = integer_wrapped(type, (__int128)-(unsigned __int128)value.integer)};
}

bool scalar_compare(AstExprKind op, const Type *type, Scalar a, Scalar b) {
    bool is_less, is_equal, is_greater;
    if (type_is_floating(type)) {
        is_less = a.floating < b.floating;
        is_equal = a.floating == b.floating;
        is_greater = a.floating > b.floating;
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
    default: return is_equal == (op == EXPR_EQUAL);
    }
}

#define OPERATE(op, a, b)                \
    ((op) == EXPR_ADD        ? (a) + (b) \
     : (op) == EXPR_SUBTRACT ? (a) - (b) \
     : (op) == EXPR_MULTIPLY ? (a) * (b) \
                             : (a) / (b))

/* Rounding twice does no harm when the first precision is over twice the second. That holds for
 * float and double (113 bits against 53), but not for long double (64).
 */
static Scalar compute_floating(AstExprKind op, const Type *type, __float128 a, __float128 b) {
    __float128 result = type->kind == TYPE_LONG_DOUBLE ? OPERATE(op, (long double)a, (long double)b)
                                                       : OPERATE(op, a, b);
    /* As with gcc, the NaN of a constant such as 0.0 / 0.0 is positive. */
    if (__builtin_isnan(result) && !__builtin_isnan(a) && !__builtin_isnan(b))
        result = __builtin_nan("");
    return rounded(type, result);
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
        *result = compute_floating(op, type, a.floating, b.floating);
        return true;
    }
    unsigned __int128 x = a.integer, y = b.integer, answer;
    if (op == EXPR_DIVIDE || op == EXPR_REMAINDER) {
        if (!y)
            return false;
        answer = divide(op, type, a.integer, b.integer);
    } else if (op == EXPR_SHIFT_LEFT || op == EXPR_SHIFT_RIGHT) {
        if (b.integer < 0)
            return false;
        answer = shift(op, type, a.integer, b.integer);
    } else if (op >= EXPR_BIT_AND) {
        answer = op == EXPR_BIT_AND ? x & y : op == EXPR_BIT_OR ? x | y : x ^ y;
    } else {
        answer = op == EXPR_ADD ? x + y : op == EXPR_SUBTRACT ? x - y : x * y;
    }
    result->integer = integer_wrapped(type, (__int128)answer);
    return true;
}
