/* Complex arithmetic on pairs of real parts.
 *
 * A real operand is not given an imaginary zero, which would turn infinities into NaNs and lose the
 * signs of zeros (C17 G.5). libgcc deals with infinite products and with scaling in division,
 * unless -fcx-limited-range says that there is no need.
 */
#include "lower/lowering.h"

typedef struct Complex {
    Lowering *lower;
    const Type *type;
} Complex;

static IrValue apply(Complex math, AstExprKind op, IrValue a, IrValue b) {
    const Type *part = math.type->base;
    Value result = lower_arithmetic(math.lower, op, part, lower_scalar(a), lower_scalar(b));
    return lower_normalize(math.lower, part, result.first);
}

/* a * b, plus or minus c * d. */
static IrValue two_products(Complex math, IrValue a, IrValue b, AstExprKind op, IrValue c,
                            IrValue d) {
    IrValue first = apply(math, EXPR_MULTIPLY, a, b);
    return apply(math, op, first, apply(math, EXPR_MULTIPLY, c, d));
}

static Value each_part(Complex math, AstExprKind op, Value a, IrValue real) {
    a.first = apply(math, op, a.first, real);
    a.second = apply(math, op, a.second, real);
    return a;
}

static Value call_helper(Complex math, const char *operation, Value a, Value b) {
    Value parts[] = {
        {.first = a.first}, {.first = a.second}, {.first = b.first}, {.first = b.second}};
    return lower_call_helper(math.lower, math.type, math.type->base, parts, 4, "__%s%cc3",
                             operation, lower_mode_name(math.type->base)[0]);
}

static Value add_or_subtract(Complex math, AstExprKind op, Value a, Value b) {
    IrValue real = apply(math, op, a.first, b.first);
    if (a.second && b.second)
        return (Value){real, apply(math, op, a.second, b.second)};
    Value result = {real, a.second ? a.second : b.second};
    return b.second && op == EXPR_SUBTRACT ? lower_complement(math.lower, math.type, result)
                                           : result;
}

static bool has_limited_range(Complex math) {
    return math.lower->function.options & CODE_LIMITED_COMPLEX_RANGE;
}

/* The plain formula is right unless it gives a NaN. */
static Value multiply(Complex math, Value a, Value b) {
    Lowering *lower = math.lower;
    if (!a.second || !b.second)
        return each_part(math, EXPR_MULTIPLY, a.second ? a : b, a.second ? b.first : a.first);
    IrValue real = two_products(math, a.first, b.first, EXPR_SUBTRACT, a.second, b.second);
    Value product = {real, two_products(math, a.first, b.second, EXPR_ADD, a.second, b.first)};
    if (!type_is_floating(math.type->base) || has_limited_range(math))
        return product;

    Value result = lower_new_variables(lower, math.type, NULL);
    IrBlock *careful = lower_new_block(lower), *end = lower_new_block(lower);
    lower_set(lower, result, product);
    IrValue is_nan =
        lower_compare(lower, IR_NE, math.type->base, lower_scalar(real), lower_scalar(real));
    ir_branch(&lower->ir, is_nan, careful, end, IR_UNLIKELY);
    if (lower_join(lower, careful))
        lower_set(lower, result, call_helper(math, "mul", a, b));
    lower_join(lower, end);
    return result;
}

static IrValue magnitude(Complex math, IrValue integer) {
    return math.type->base->is_unsigned ? integer : lower_absolute(math.lower, integer);
}

/* Smith's method, which scales by the larger part of the divisor. gcc uses it even for integers,
 * where its rounding shows.
 */
static Value divide_integers(Complex math, Value a, Value b) {
    IrBuilder *ir = &math.lower->ir;
    Value real_size = lower_scalar(magnitude(math, b.first));
    Value imaginary_size = lower_scalar(magnitude(math, b.second));
    IrValue is_steep = lower_compare(math.lower, IR_LT, math.type->base, real_size, imaginary_size);
    IrValue large = ir_select(ir, is_steep, b.second, b.first);
    IrValue small = ir_select(ir, is_steep, b.first, b.second);
    IrValue ratio = apply(math, EXPR_DIVIDE, small, large);

    /* The divisor is `large` times this, nearly. */
    IrValue one = lower_literal(math.lower, math.type->base, 1, 0).first;
    IrValue x = ir_select(ir, is_steep, ratio, one), y = ir_select(ir, is_steep, one, ratio);
    IrValue real = two_products(math, a.first, x, EXPR_ADD, a.second, y);
    IrValue imaginary = two_products(math, a.second, x, EXPR_SUBTRACT, a.first, y);
    IrValue scale = two_products(math, b.first, x, EXPR_ADD, b.second, y);
    return each_part(math, EXPR_DIVIDE, (Value){real, imaginary}, scale);
}

IrValue lower_complex_norm(Lowering *lower, const Type *type, Value value) {
    return two_products((Complex){lower, type}, value.first, value.first, EXPR_ADD, value.second,
                        value.second);
}

static Value divide_plainly(Complex math, Value a, Value b) {
    IrValue real = two_products(math, a.first, b.first, EXPR_ADD, a.second, b.second);
    IrValue imaginary = two_products(math, a.second, b.first, EXPR_SUBTRACT, a.first, b.second);
    return each_part(math, EXPR_DIVIDE, (Value){real, imaginary},
                     lower_complex_norm(math.lower, math.type, b));
}

static Value divide(Complex math, Value a, Value b) {
    if (!b.second)
        return each_part(math, EXPR_DIVIDE, a, b.first);
    if (!a.second)
        a.second = lower_zero(math.lower, math.type->base).first;
    if (!type_is_floating(math.type->base))
        return divide_integers(math, a, b);
    return has_limited_range(math) ? divide_plainly(math, a, b) : call_helper(math, "div", a, b);
}

Value lower_complex_arithmetic(Lowering *lower, AstExprKind op, const Type *type, Value a,
                               Value b) {
    Complex math = {lower, type};
    if (op == EXPR_MULTIPLY)
        return multiply(math, a, b);
    return op == EXPR_DIVIDE ? divide(math, a, b) : add_or_subtract(math, op, a, b);
}
