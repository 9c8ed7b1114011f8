/* Constant expressions (C17 6.6): folding them, and evaluating them where C demands a value. */
#ifndef LRCC_CHECK_CONSTANT_H
#define LRCC_CHECK_CONSTANT_H

#include "check/checker.h"

/* ---- arithmetic.c, evaluate.c and call.c ---- */

/* A value of a real type: an integer that is already cut to its type, or the bits of a floating
 * one. */
typedef union Scalar {
    __int128 integer;
    FloatBits floating;
} Scalar;

typedef struct Constant {
    Scalar real, imaginary;
    const AstExpr *base, *minus; /* if an address, as in InitialAddress; `real` is the addend */
} Constant;

static inline __int128 integer_value(const AstExpr *expr) {
    return (__int128)((unsigned __int128)expr->bits[1] << 64 | expr->bits[0]);
}

/* The value of `type` that has the same low bits. For a wide type, that is taken to be `value`. */
static inline __int128 integer_wrapped(const Type *type, __int128 value) {
    unsigned spare = 128 - MIN(type_width(type), 128);
    unsigned __int128 raised = (unsigned __int128)value << spare;
    return type->is_unsigned ? (__int128)(raised >> spare) : (__int128)raised >> spare;
}

/* Turns a node into a constant. */
static inline AstExpr *become_integer(AstExpr *expr, Type *type, __int128 value) {
    expr->kind = EXPR_INTEGER;
    expr->type = type;
    expr->is_lvalue = false;
    expr->bits[0] = (uint64_t)value;
    expr->bits[1] = (uint64_t)(value >> 64);
    return expr;
}

AstExpr *become_constant(AstExpr *expr, Type *type, Scalar value);

/* These work on real types and pointers. Sixteen bytes hold a value as it lies in memory. */
static inline Scalar scalar_of(const AstExpr *literal) {
    return (Scalar){.integer = integer_value(literal)};
}

Scalar scalar_decode(const Type *type, unsigned __int128 bits);
void scalar_encode(Scalar value, uint64_t bits[2]);
bool scalar_is_nan(const Type *type, Scalar value);
bool scalar_is_zero(const Type *type, Scalar value);
Scalar scalar_convert(const Type *to, const Type *from, Scalar value);
Scalar scalar_negate(const Type *type, Scalar value);
bool scalar_compare(AstExprKind op, const Type *type, Scalar a, Scalar b);

/* Whether a conversion to or from a floating type keeps the value. A NaN counts as kept. */
bool scalar_converts_exactly(const Type *to, const Type *from, Scalar value);

/* Gives false if there is no answer, as for a division by zero. */
bool scalar_compute(AstExprKind op, const Type *type, Scalar a, Scalar b, Scalar *result);

typedef enum Leniency {
    ONLY_CONSTANTS,    /* array lengths, case labels and the like */
    CONST_OBJECTS_TOO, /* static initializers, as GNU C has them */
    ANY_OBJECT_ADDRESS /* __builtin_object_size */
} Leniency;

bool constant_evaluate(const AstExpr *expr, Leniency leniency, Constant *result);
bool constant_evaluate_truth(const AstExpr *expr, Leniency leniency, bool *truth);
bool constant_evaluate_address(const AstExpr *lvalue, Leniency leniency, Constant *result);
bool constant_evaluate_builtin(const AstExpr *expr, Leniency leniency, Constant *result);
bool constant_evaluate_call(const AstExpr *call, Leniency leniency, Constant *result);

/* Makes the result an integer, and says that there is one. */
static inline bool constant_give(Constant *result, __int128 value) {
    *result = (Constant){.real.integer = value};
    return true;
}

/* Replaces an operation on constants by its result. Any other node stays as it is. */
AstExpr *constant_fold(const Checker *checker, AstExpr *expr);

/* Whether a checked expression is an integer that is known now. If so, it becomes an INTEGER. */
bool constant_reduce_integer(AstExpr *expr);

/* Checks an integer constant expression (C17 6.6p6). Gives an INTEGER, or an error about `what`. */
AstExpr *constant_require_integer(Checker *checker, AstExpr *expr, const char *what);

static inline bool constant_is_negative(const AstExpr *integer) {
    return !integer->type->is_unsigned && integer_value(integer) < 0;
}

/* ---- wide.c: a _BitInt of over 128 bits ---- */

/* The value of any integer expression, if it is a constant number. */
bool wide_evaluate(Arena *arena, const AstExpr *expr, Leniency leniency, BigInt *result);
bool wide_is_constant(const AstExpr *expr, Leniency leniency);

/* constant_evaluate, for an operation that gives a wide type or takes one. In the first case the
 * value must be one that an INTEGER can have.
 */
bool wide_evaluate_scalar(const AstExpr *expr, Leniency leniency, Constant *result);
bool wide_evaluate_truth(const AstExpr *expr, Leniency leniency, bool *truth);

/* Of two constants. */
bool wide_is_below(const AstExpr *a, const AstExpr *b);

/* Whether converting a value to a real type keeps it. One that is no constant passes. */
bool wide_is_held_exactly(const AstExpr *value, const Type *type);

/* ---- object.c ---- */

/* What a static initializer has from `offset` on: `bytes`, then zeros, with `addresses` over them.
 */
typedef struct ConstantSlice {
    uint64_t offset;
    const uint8_t *bytes;
    uint64_t byte_count;
    const InitialAddress *addresses;
    uint32_t address_count;
} ConstantSlice;

/* Whether an object will always hold what its initializer says. */
bool constant_object_is_fixed(const Symbol *symbol);

/* Lets later constant expressions read such an object. The initializer's bytes must last. */
void constant_keep_object(Checker *checker, Symbol *symbol, const Initializer *initializer);
ConstantSlice constant_slice(const Initializer *data, uint64_t offset, uint64_t size);

/* What an lvalue holds, and the value of a scalar one. They give false if that is not known. */
bool constant_find_slice(const AstExpr *lvalue, Leniency leniency, ConstantSlice *part);
bool constant_load(const AstExpr *lvalue, Leniency leniency, Constant *result);

/* ---- vector.c ---- */

/* Fills as many bytes as the vector has. */
bool constant_evaluate_vector(const AstExpr *expr, Leniency leniency, uint8_t *bytes);
Scalar constant_lane(const Type *vector, const uint8_t *bytes, uint64_t index);

/* A CONVERT from a vector. */
bool constant_evaluate_vector_cast(const AstExpr *cast, Leniency leniency, Constant *result);

#endif
