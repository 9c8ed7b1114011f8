/* Algebra on floating point. A rule must give the same result for -0, the infinities and NaN, and
 * raise the same exceptions (C17 F.9). It may take the rounding to be to nearest and every NaN to
 * be quiet, since an operation that cannot is volatile, and no rule is applied to it or through it.
 */
#include "opt/scalar/simplify.h"

#include <math.h>

/* ---- Comparisons ---- */

/* A set of the ways in which two floats may stand to each other. */
typedef unsigned Orders;
enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8, ANY_ORDER = 15 };

static Orders order_of(double a, double b) {
    return isunordered(a, b) ? UNORDERED : a < b ? LESS : a > b ? GREATER : EQUAL;
}

static Orders passing_orders(IrCondition condition) {
    static const double examples[] = {-1, 0, 1, NAN};
    Orders orders = 0;
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        if (ir_float_condition_holds(condition, examples[i], 0))
            orders |= order_of(examples[i], 0);
    return orders;
}

static Orders orders_by_definitions(IrInst left, IrInst right) {
    if (right.op != IR_CONSTANT)
        return ANY_ORDER;
    double bound = ir_float_value(&right);
    if (left.op == IR_CONSTANT)
        return order_of(ir_float_value(&left), bound);
    double least = left.op == IR_FABS ? 0 : -INFINITY;
    return UNORDERED | order_of(least, bound) | order_of(INFINITY, bound) |
           (islessequal(least, bound) ? EQUAL : 0);
}

/* What the branches that lead here allow of `a` against `b`, by the facts filed under `subject`. */
static Orders orders_by_facts(Simplifier *simplifier, IrValue subject, IrValue a, IrValue b) {
    Orders orders = ANY_ORDER;
    const Fact *fact = facts_about(simplifier, subject);
    for (int tried = 0; fact && tried < MOST_FACTS_TRIED; tried++, fact = fact->older) {
        Test known = fact->test;
        if (known.a == a && known.b == b)
            orders &= passing_orders(known.condition);
        else if (known.a == b && known.b == a)
            orders &= passing_orders(ir_swap_condition(known.condition));
    }
    return orders;
}

static bool may_be_nan(Simplifier *simplifier, IrValue value) {
    return orders_by_facts(simplifier, value, value, value) & UNORDERED;
}

static IrValue settle_comparison(Simplifier *simplifier, IrInst test) {
    IrInst left = definition(simplifier, test.a);
    Orders possible = orders_by_definitions(left, definition(simplifier, test.b)) &
                      orders_by_facts(simplifier, test.a, test.a, test.b) &
                      orders_by_facts(simplifier, test.b, test.a, test.b);
    if (!may_be_nan(simplifier, test.a) && !may_be_nan(simplifier, test.b))
        possible &= ~UNORDERED;
    if (has_options(simplifier->function, CODE_FINITE_MATH) && possible != UNORDERED)
        possible &= test.a == test.b ? EQUAL : ~UNORDERED;
    Orders passing = possible & passing_orders(test.detail);
    if (passing && passing != possible)
        return IR_NONE;
    /* Though the result is known, a NaN must still raise the invalid exception. Folding has left
     * two constants only if they do.
     */
    if ((possible & UNORDERED) && (ir_signals(&test) || left.op == IR_CONSTANT) &&
        may_raise(simplifier->function, &test)) {
        test.flags |= IR_VOLATILE;
        ir_emit(&simplifier->builder, test);
    }
    return ir_constant(simplifier->function, IR_I32, passing != 0);
}

/* ---- Conversions ---- */

/* The value of this type that was widened to give `value`, or IR_NONE. */
static IrValue widened_from(const Simplifier *simplifier, IrValue value, IrType type) {
    IrInst inst = definition(simplifier, value);
    return inst.op == IR_FLOAT_TO_FLOAT && is_pure(&inst) &&
                   ir_type_size(inst.type) > ir_type_size(type) &&
                   definition(simplifier, inst.a).type == type
               ? inst.a
               : IR_NONE;
}

/* The float that a double was widened from, or a constant that a float holds exactly. */
static IrValue as_float(const Simplifier *simplifier, IrValue value) {
    IrInst inst = definition(simplifier, value);
    if (inst.type != IR_F64)
        return IR_NONE;
    if (inst.op == IR_CONSTANT && fabs(ir_float_value(&inst)) <= 0x1p100 &&
        (float)ir_float_value(&inst) == ir_float_value(&inst))
        return ir_float_constant(simplifier->function, IR_F32, ir_float_value(&inst));
    return widened_from(simplifier, value, IR_F32);
}

/* C widens floats for a double constant or function. One such operation, if it is exact or is
 * rounded to float at once, gives the same result in float (Figueroa, "When is Double Rounding
 * Innocuous?").
 */
static IrValue narrow_to_float(Simplifier *simplifier, IrInst inst) {
    bool is_rounded = inst.op == IR_FLOAT_TO_FLOAT && inst.type == IR_F32 &&
                      has_one_use(simplifier, inst.a) &&
                      can_repeat_before(simplifier->function, inst.a, simplifier->builder.before);
    IrInst narrow = is_rounded ? definition(simplifier, inst.a) : inst;
    IrOp op = narrow.op;
    if (is_rounded ? op != IR_ADD && op != IR_SUB && op != IR_MUL && op != IR_FDIV && op != IR_SQRT
                   : op != IR_COMPARE && op != IR_FABS && op != IR_NEG)
        return IR_NONE;
    IR_EACH_OPERAND (operand, &narrow) {
        *operand = as_float(simplifier, *operand);
        if (!*operand)
            return IR_NONE;
    }
    narrow.type = op == IR_COMPARE ? IR_I32 : IR_F32;
    IrValue result = make(simplifier, narrow);
    return narrow.type == inst.type
               ? result
               : make(simplifier,
                      (IrInst){.op = IR_FLOAT_TO_FLOAT, .type = inst.type, .a = result});
}

/* ---- Arithmetic ---- */

/* Dividing by a power of two is multiplying by another. */
static IrValue multiply_by_reciprocal(Simplifier *simplifier, IrInst division) {
    IrInst right = definition(simplifier, division.b);
    double divisor = ir_float_value(&right);
    uint64_t fraction = right.bits & ((UINT64_C(1) << (right.type == IR_F32 ? 23 : 52)) - 1);
    if (fraction || fabs(divisor) < 0x1p-100 || fabs(divisor) > 0x1p100)
        return IR_NONE;
    division.op = IR_MUL;
    division.b = ir_float_constant(simplifier->function, right.type, 1 / divisor);
    return make(simplifier, division);
}

/* Only +0 can be taken from any number, and only -0 added to it. */
static bool is_identity(const IrFunction *function, IrInst inst) {
    if (inst.op == IR_MUL || inst.op == IR_FDIV)
        return is_float_constant(function, inst.b, 1);
    return (inst.op == IR_ADD || inst.op == IR_SUB) && is_float_constant(function, inst.b, 0) &&
           (function->insts[inst.b].bits == 0) == (inst.op == IR_SUB);
}

IrValue simplify_float(Simplifier *simplifier, IrInst inst) {
    IrInst left = definition(simplifier, inst.a);
    if (inst.op == IR_NEG && left.op == IR_NEG)
        return left.a;
    if (is_identity(simplifier->function, inst))
        return inst.a;
    IrInst right =
        definition(simplifier, inst.op == IR_ADD || inst.op == IR_SUB ? inst.b : IR_NONE);
    if (right.op == IR_NEG && is_pure(&right)) {
        inst.op = inst.op == IR_ADD ? IR_SUB : IR_ADD;
        inst.b = right.a;
        return make(simplifier, inst);
    }
    IrValue looser = simplify_fast_math(simplifier, inst);
    if (looser)
        return looser;
    if (inst.op == IR_FDIV && ir_is_constant(simplifier->function, inst.b))
        return multiply_by_reciprocal(simplifier, inst);
    IrValue simpler = inst.op == IR_COMPARE          ? settle_comparison(simplifier, inst)
                      : inst.op == IR_FLOAT_TO_FLOAT ? widened_from(simplifier, inst.a, inst.type)
                                                     : IR_NONE;
    return simpler ? simpler : narrow_to_float(simplifier, inst);
}
