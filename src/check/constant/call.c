/* Calls that are constant if their arguments are: most builtins, and some library functions. */
#include "check/builtin/builtin.h"
#include "check/constant/constant.h"

/* The first argument, and the second if there is one. Only the first may be an address. */
static bool evaluate_arguments(const AstExpr *call, Leniency leniency, Constant *x, Constant *y) {
    AstExprs arguments = call->arguments;
    *y = (Constant){0};
    return arguments.count && constant_evaluate(arguments.items[0], leniency, x) &&
           (arguments.count == 1 ||
            (constant_evaluate(arguments.items[1], leniency, y) && !y->base));
}

/* ---- Builtins ---- */

static __int128 count_bits(BuiltinId id, const Type *type, uint64_t bits) {
    int spare = 64 - 8 * (int)type->size;
    uint64_t raised = bits << spare;
    switch (id) {
    case BUILTIN_CLZ: return raised ? __builtin_clzll(raised) : 64 - spare;
    case BUILTIN_CTZ: return raised ? __builtin_ctzll(bits) : 64 - spare;
    case BUILTIN_CLRSB: return __builtin_clrsbll((int64_t)bits) - spare;
    case BUILTIN_FFS: return __builtin_ffsll((int64_t)bits);
    case BUILTIN_POPCOUNT: return __builtin_popcountll(raised);
    case BUILTIN_PARITY: return __builtin_parityll(raised);
    default: return __builtin_bswap64(raised);
    }
}

bool constant_evaluate_builtin(const AstExpr *expr, Leniency leniency, Constant *result) {
    Constant x, y;
    /* Where a constant is needed, the optimizer's answer would come too late. */
    if (expr->op == BUILTIN_CONSTANT_P || expr->op == BUILTIN_OBJECT_SIZE)
        return constant_give(result, expr->op == BUILTIN_OBJECT_SIZE &&
                                             !(expr->arguments.items[1]->bits[0] & 2)
                                         ? UINT64_MAX
                                         : 0);
    if (!evaluate_arguments(expr, leniency, &x, &y) || x.base)
        return false;
    if (expr->op >= BUILTIN_CLZ && expr->op <= BUILTIN_BSWAP)
        return constant_give(result,
                             count_bits(expr->op, expr->arguments.items[0]->type, x.real.integer));
    /* The sign of a __float128 is the sign of the integer that shares its bits. */
    bool is_negative = x.real.integer < 0;
    switch (expr->op) {
    case BUILTIN_COMPLEX: x.imaginary = y.real; break;
    case BUILTIN_FABS:
    case BUILTIN_COPYSIGN:
        if (is_negative != (y.real.integer < 0))
            x.real.floating = -x.real.floating;
        break;
    case BUILTIN_EXPECT: break;
    case BUILTIN_SIGNBIT: return constant_give(result, is_negative);
    case BUILTIN_ISNAN: return constant_give(result, __builtin_isnan(x.real.floating) != 0);
    case BUILTIN_ISINF_SIGN: return constant_give(result, __builtin_isinf_sign(x.real.floating));
    case BUILTIN_ISFINITE: return constant_give(result, __builtin_isfinite(x.real.floating) != 0);
    case BUILTIN_ISUNORDERED:
        return constant_give(result, __builtin_isunordered(x.real.floating, y.real.floating));
    case BUILTIN_ISLESS: return constant_give(result, x.real.floating < y.real.floating);
    case BUILTIN_ISGREATER: return constant_give(result, x.real.floating > y.real.floating);
    case BUILTIN_ISLESSEQUAL: return constant_give(result, x.real.floating <= y.real.floating);
    case BUILTIN_ISGREATEREQUAL: return constant_give(result, x.real.floating >= y.real.floating);
    case BUILTIN_ISLESSGREATER:
        return constant_give(result, __builtin_islessgreater(x.real.floating, y.real.floating));
    default: return false;
    }
    *result = x;
    return true;
}

/* ---- The C library ---- */

// clang-format off
#define OF_ONE_NUMBER(X)                                                                           \
    X(acos) X(asin) X(atan) X(cbrt) X(ceil) X(cos) X(exp) X(exp2) X(floor) X(log) X(log10) X(log2) \
    X(round) X(sin) X(sqrt) X(tan) X(trunc)
#define OF_TWO_NUMBERS(X) X(atan2) X(fmod) X(hypot) X(pow)

/* glibc has these, but declares them only for some compilers. */
#define X(name) __float128 name##f128(__float128 x);
OF_ONE_NUMBER(X)
#undef X
#define X(name) __float128 name##f128(__float128 x, __float128 y);
OF_TWO_NUMBERS(X)
#undef X

static const struct {
    const char *name;
    __float128 (*of_one)(__float128 x);
    __float128 (*of_two)(__float128 x, __float128 y);
} math_functions[] = {
#define X(name) {#name, name##f128, NULL},
    OF_ONE_NUMBER(X)
#undef X
#define X(name) {#name, NULL, name##f128},
    OF_TWO_NUMBERS(X)
#undef X
};
// clang-format on

/* Worked out in 113 bits, the result rounds to the nearest that a narrower type has, as in gcc. */
static bool evaluate_math(const char *name, const Type *type, Scalar x, Scalar y,
                          Constant *result) {
    static const Type widest = {.kind = TYPE_FLOAT128, .size = 16};
    for (size_t i = 0; i < COUNT_OF(math_functions); i++) {
        if (library_math_variant(name, math_functions[i].name) != type->kind)
            continue;
        x.floating = math_functions[i].of_one ? math_functions[i].of_one(x.floating)
                                              : math_functions[i].of_two(x.floating, y.floating);
        *result = (Constant){.real = scalar_convert(type, &widest, x)};
        return __builtin_isfinite(result->real.floating);
    }
    return false;
}

static bool evaluate_length(const Constant *address, Constant *result) {
    const AstExpr *base = address->base;
    return base && base->kind == EXPR_STRING && address->real.integer < base->string->size &&
           constant_give(result, strlen(base->string->bytes + address->real.integer));
}

/* The length of a string literal serves anywhere. The others serve only in static initializers. */
bool constant_evaluate_call(const AstExpr *call, Leniency leniency, Constant *result) {
    const AstExpr *callee = call->callee->kind == EXPR_ADDRESS ? call->callee->left : call->callee;
    Constant x, y;
    if (callee->kind != EXPR_NAME || !callee->symbol->is_library ||
        !evaluate_arguments(call, leniency, &x, &y))
        return false;
    const char *name = check_link_name(callee->symbol)->text;
    if (strcmp(name, "strlen") == 0)
        return evaluate_length(&x, result);
    if (leniency != CONST_OBJECTS_TOO || x.base || callee->symbol->is_defined)
        return false;
    if (strcmp(name, "abs") == 0 || strcmp(name, "labs") == 0 || strcmp(name, "llabs") == 0)
        return constant_give(result,
                             integer_wrapped(call->type, MAX(x.real.integer, -x.real.integer)));
    return type_is_floating(call->type) && call->type->kind != TYPE_FLOAT128 &&
           evaluate_math(name, call->type, x.real, y.real, result);
}
