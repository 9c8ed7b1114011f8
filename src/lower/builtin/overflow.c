/* __builtin_add_overflow and its kin, for any mix of integer types; and -ftrapv.
 *
 * The operands are widened to a word of 64 bits, or 128 if any type needs it. The exact answer is
 * that word's bits and what lies above them. It fits if cutting it to the result's type and
 * extending it again gives back both.
 */
#include "lower/builtin/builtin.h"
#include "lower/wide/wide.h"

typedef struct Exact {
    Value bits;
    IrValue above; /* an i64: 0 or -1 if the word and a sign can hold the number, else other */
} Exact;

static IrValue widen_truth(Lowering *lower, IrValue truth) {
    return ir_extend(&lower->ir, IR_I64, IR_U32, truth);
}

static Exact exact_value(Lowering *lower, Value value, const Type *type, const Type *word) {
    Value bits = lower_convert(lower, value, type, word);
    if (type->is_unsigned)
        return (Exact){bits, lower_constant(lower, IR_I64, 0)};
    return (Exact){bits,
                   ir_immediate(&lower->ir, IR_SAR, bits.second ? bits.second : bits.first, 63)};
}

static Exact add_or_subtract(Lowering *lower, bool adds, const Type *word, Exact a, Exact b) {
    IrOp op = adds ? IR_ADD : IR_SUB;
    Value bits = lower_arithmetic(lower, adds ? EXPR_ADD : EXPR_SUBTRACT, word, a.bits, b.bits);
    IrValue carry = lower_compare(lower, IR_LT, word, adds ? bits : a.bits, adds ? a.bits : b.bits);
    IrValue above = ir_binary(&lower->ir, op, a.above, b.above);
    return (Exact){bits, ir_binary(&lower->ir, op, above, widen_truth(lower, carry))};
}

/* Negates the value if `sign` is -1, and leaves it if that is 0. */
static Value with_sign(Lowering *lower, const Type *word, Value value, IrValue sign) {
    Value mask = {sign, value.second ? sign : IR_NONE};
    value = lower_arithmetic(lower, EXPR_BIT_XOR, word, value, mask);
    return lower_arithmetic(lower, EXPR_SUBTRACT, word, value, mask);
}

/* Whether a * b, which wraps to `product`, is too large for 128 bits. Division undoes it if not. */
static IrValue product_wraps(Lowering *lower, const Type *word, Value a, Value b, Value product) {
    IrValue a_is_zero = lower_compare(lower, IR_EQ, word, a, lower_zero(lower, word));
    a.first = ir_binary(&lower->ir, IR_OR, a.first, widen_truth(lower, a_is_zero));
    Value quotient = lower_arithmetic(lower, EXPR_DIVIDE, word, product, a);
    return ir_compare(&lower->ir, IR_GT, lower_compare(lower, IR_NE, word, quotient, b), a_is_zero);
}

static Exact multiply_wide(Lowering *lower, const Type *word, Exact a, Exact b) {
    IrBuilder *ir = &lower->ir;
    Value left = with_sign(lower, word, a.bits, a.above);
    Value right = with_sign(lower, word, b.bits, b.above);
    Value size = lower_arithmetic(lower, EXPR_MULTIPLY, word, left, right);
    IrValue sign = ir_binary(ir, IR_XOR, a.above, b.above);
    IrValue is_nonzero = lower_compare(lower, IR_NE, word, size, lower_zero(lower, word));
    IrValue above = ir_select(ir, is_nonzero, sign, lower_constant(lower, IR_I64, 0));
    IrValue wraps = product_wraps(lower, word, left, right, size);
    above = ir_select(ir, wraps, lower_constant(lower, IR_I64, 1), above);
    return (Exact){with_sign(lower, word, size, sign), above};
}

/* Reading a negative operand as unsigned adds the other operand to the high half; take it off. A
 * product of two unsigned words never has all ones there, so it cannot pass for a negative one.
 */
static Exact multiply(Lowering *lower, Exact a, Exact b) {
    IrBuilder *ir = &lower->ir;
    IrValue low = ir_binary(ir, IR_MUL, a.bits.first, b.bits.first);
    IrValue high = ir_binary(ir, IR_UMULH, a.bits.first, b.bits.first);
    high = ir_binary(ir, IR_SUB, high, ir_binary(ir, IR_AND, a.above, b.bits.first));
    high = ir_binary(ir, IR_SUB, high, ir_binary(ir, IR_AND, b.above, a.bits.first));
    return (Exact){lower_scalar(low), high};
}

/* Of one signed type of 32 or 64 bits. A sum has overflowed if its sign is that of neither term,
 * and a product if its high half is more than the low half's sign.
 */
static IrValue compute_signed(IrBuilder *ir, AstExprKind op, IrValue a, IrValue b, Value *result) {
    bool adds = op == EXPR_ADD;
    IrValue bits = ir_binary(ir, adds ? IR_ADD : op == EXPR_SUBTRACT ? IR_SUB : IR_MUL, a, b);
    IrType type = ir_type(ir->function, bits);
    *result = lower_scalar(bits);
    if (op == EXPR_MULTIPLY) {
        IrValue high = ir_binary(ir, IR_SMULH, a, b);
        return ir_compare(ir, IR_NE, high, ir_immediate(ir, IR_SAR, bits, 63));
    }
    IrValue unlike_first = ir_binary(ir, IR_XOR, bits, a);
    IrValue unlike_second = ir_binary(ir, IR_XOR, adds ? bits : a, b);
    IrValue both = ir_binary(ir, IR_AND, unlike_first, unlike_second);
    return ir_compare(ir, IR_LT, both, ir_constant(ir->function, type, 0));
}

static bool is_signed_word(const Type *type, uint32_t width) {
    return !type->is_unsigned && type_width(type) == width && (width == 32 || width == 64);
}

/* Sets `result` to the exact answer cut to `type`, and gives whether it did not fit. */
static IrValue compute(Lowering *lower, AstExprKind op, TypedValue left, TypedValue right,
                       const Type *type, Value *result) {
    if (type_is_wide(left.type) || type_is_wide(right.type) || type_is_wide(type))
        return lower_wide_overflow(lower, op, left, right, type, result);
    uint32_t width = type_width(type);
    if (is_signed_word(left.type, width) && is_signed_word(right.type, width) &&
        is_signed_word(type, width) && (op != EXPR_MULTIPLY || width == 64))
        return compute_signed(&lower->ir, op, left.value.first, right.value.first, result);
    bool is_wide = type_is_int128(left.type) || type_is_int128(right.type) || type_is_int128(type);
    const Type *word = lower_basic_type(lower, is_wide ? TYPE_UNSIGNED_INT128 : TYPE_UNSIGNED_LONG);
    Exact a = exact_value(lower, left.value, left.type, word);
    Exact b = exact_value(lower, right.value, right.type, word);
    Exact exact = op != EXPR_MULTIPLY ? add_or_subtract(lower, op == EXPR_ADD, word, a, b)
                  : is_wide           ? multiply_wide(lower, word, a, b)
                                      : multiply(lower, a, b);

    *result = lower_convert(lower, exact.bits, word, type);
    Exact kept = exact_value(lower, *result, type, word);
    if (MAX(width, MAX(type_width(left.type), type_width(right.type))) <=
        32) /* the word holds it */
        return lower_compare(lower, IR_NE, word, exact.bits, kept.bits);
    IrValue differs = ir_compare(&lower->ir, IR_NE, exact.above, kept.above);
    if (width == type_width(word))
        return differs;
    return ir_binary(&lower->ir, IR_OR, differs,
                     lower_compare(lower, IR_NE, word, exact.bits, kept.bits));
}

IrValue lower_overflow_builtin(Lowering *lower, const AstExpr *expr) {
    AstExpr **arguments = expr->arguments.items;
    AstExprKind op = expr->op == BUILTIN_ADD_OVERFLOW   ? EXPR_ADD
                     : expr->op == BUILTIN_SUB_OVERFLOW ? EXPR_SUBTRACT
                                                        : EXPR_MULTIPLY;
    TypedValue left = {arguments[0]->type, lower_value(lower, arguments[0])};
    TypedValue right = {arguments[1]->type, lower_value(lower, arguments[1])};
    Place place =
        lower_memory_place(arguments[2]->type->base, lower_value(lower, arguments[2]).first);
    Value result;
    IrValue overflows = compute(lower, op, left, right, place.type, &result);
    lower_store(lower, &place, result);
    return overflows;
}

IrValue lower_overflows(Lowering *lower, AstExprKind op, const Type *type, Value a, Value b) {
    return compute(lower, op, (TypedValue){type, a}, (TypedValue){type, b}, type, &(Value){0});
}

Value lower_trapping_arithmetic(Lowering *lower, AstExprKind op, const Type *type, Value a,
                                Value b) {
    Value result;
    IrValue overflows =
        compute(lower, op, (TypedValue){type, a}, (TypedValue){type, b}, type, &result);
    IrBlock *failed = lower_new_block(lower), *end = lower_new_block(lower);
    ir_branch(&lower->ir, overflows, failed, end, IR_UNLIKELY);
    if (lower_join(lower, failed)) {
        lower_call_helper(lower, lower_basic_type(lower, TYPE_VOID), NULL, NULL, 0, "abort");
        ir_end(&lower->ir, IR_UNREACHABLE, IR_NONE);
    }
    lower_join(lower, end);
    return result;
}
