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

static bool evaluate_floating(BuiltinId id, const FloatFormat *format, FloatBits x, FloatBits y,
                              Constant *result) {
    FloatOrder order = float_compare(format, x, y);
    int sign = float_is_negative(format, x) ? -1 : 1;
    switch (id) {
    case BUILTIN_FABS:
    case BUILTIN_COPYSIGN: result->real.floating = float_copy_sign(format, x, y); return true;
    case BUILTIN_SIGNBIT: return constant_give(result, sign < 0);
    case BUILTIN_ISNAN: return constant_give(result, float_is_nan(format, x));
    case BUILTIN_ISSIGNALING:
        return constant_give(result, float_is_nan(format, x) && float_copy_sign(format, x, 0) <
                                                                    float_nan(format, 0, false));
    case BUILTIN_ISINF_SIGN: return constant_give(result, float_is_infinite(format, x) ? sign : 0);
    case BUILTIN_ISFINITE: return constant_give(result, float_is_finite(format, x));
    case BUILTIN_ISUNORDERED: return constant_give(result, order == FLOAT_UNORDERED);
    case BUILTIN_ISLESS: return constant_give(result, order == FLOAT_LESS);
    case BUILTIN_ISGREATER: return constant_give(result, order == FLOAT_GREATER);
    case BUILTIN_ISLESSEQUAL:
        return constant_give(result, order == FLOAT_LESS || order == FLOAT_EQUAL);
    case BUILTIN_ISGREATEREQUAL:
        return constant_give(result, order == FLOAT_GREATER || order == FLOAT_EQUAL);
    case BUILTIN_ISLESSGREATER:
        return constant_give(result, order == FLOAT_LESS || order == FLOAT_GREATER);
    default: return false;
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
    if (expr->arguments.count && UNLIKELY(type_is_wide(expr->arguments.items[0]->type)))
        return wide_evaluate_scalar(expr, leniency, result);
    if (!evaluate_arguments(expr, leniency, &x, &y) || x.base)
        return false;
    if (IS_IN_GROUP(expr->op, BUILTINS_BITS))
        return constant_give(result,
                             count_bits(expr->op, expr->arguments.items[0]->type, x.real.integer));
    *result = x;
    if (expr->op == BUILTIN_COMPLEX)
        result->imaginary = y.real;
    const Type *type = expr->arguments.items[0]->type;
    return expr->op == BUILTIN_COMPLEX || expr->op == BUILTIN_EXPECT ||
           (type_is_floating(type) && evaluate_floating(expr->op, type_format(type),
                                                        x.real.floating, y.real.floating, result));
}

/* ---- The C library ---- */

/* Without a prototype, an argument may not have the function's type yet. */
static bool evaluate_math(const char *name, const AstExpr *call, Scalar x, Scalar y,
                          Constant *result) {
    x = scalar_convert(call->type, call->arguments.items[0]->type, x);
    y = scalar_convert(call->type, VECTOR_LAST(call->arguments)->type, y);
    *result = (Constant){0};
    for (uint32_t i = 0; float_function_name(i); i++)
        if (library_math_variant(name, float_function_name(i)) != TYPE_ERROR)
            return float_apply(type_format(call->type), i, x.floating, y.floating,
                               &result->real.floating);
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
    return type_is_floating(call->type) && evaluate_math(name, call, x.real, y.real, result);
}
