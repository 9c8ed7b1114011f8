/* The operators on wide integers that take one pass over the words, and the choice among all. */
#include "lower/wide/words.h"

/* Gives x + y or x - y, with the variable `carry` coming in and going out. */
static IrValue add_with_carry(Lowering *lower, IrOp op, IrValue x, IrValue y, IrValue carry) {
    IrBuilder *ir = &lower->ir;
    IrValue partial = ir_binary(ir, op, x, y), whole = ir_binary(ir, op, partial, carry);
    IrCondition wraps = op == IR_ADD ? IR_ULT : IR_UGT;
    IrValue first = ir_compare(ir, wraps, partial, x),
            second = ir_compare(ir, wraps, whole, partial);
    ir_set(ir, carry, ir_extend(ir, IR_I64, IR_U32, ir_binary(ir, IR_OR, first, second)));
    return whole;
}

/* `op` is ADD, SUB, AND, OR or XOR. */
static Wide combine(Lowering *lower, IrOp op, Wide a, Wide b) {
    Wide result = wide_new(lower, a.width, a.is_unsigned);
    IrValue carry =
        op == IR_ADD || op == IR_SUB ? wide_variable(lower, wide_word(lower, 0)) : IR_NONE;
    Loop loop = wide_begin_each(lower, a);
    IrValue x = wide_get(lower, a, loop.index), y = wide_get(lower, b, loop.index);
    wide_set(lower, result, loop.index,
             carry ? add_with_carry(lower, op, x, y, carry) : ir_binary(&lower->ir, op, x, y));
    lower_end_loop(lower, loop);
    return wide_wrap(lower, result);
}

/* (x ^ sign) - sign, in which `sign` stands for all the words of -1 or of 0. */
Wide wide_negate_if(Lowering *lower, Wide number, IrValue sign) {
    Wide result = wide_new(lower, WORD_BITS * (uint32_t)wide_word_count(number), true);
    IrValue borrow = wide_variable(lower, wide_word(lower, 0));
    Loop loop = wide_begin_each(lower, number);
    IrValue flipped = ir_binary(&lower->ir, IR_XOR, wide_get(lower, number, loop.index), sign);
    wide_set(lower, result, loop.index, add_with_carry(lower, IR_SUB, flipped, sign, borrow));
    lower_end_loop(lower, loop);
    return result;
}

static Wide compute(Lowering *lower, AstExprKind op, Wide a, Wide b) {
    if (op == EXPR_MULTIPLY)
        return wide_multiply(lower, a, b);
    if (op == EXPR_DIVIDE || op == EXPR_REMAINDER)
        return wide_divide(lower, op, a, b);
    return combine(lower, lower_operation(op).if_unsigned, a, b);
}

Value lower_wide_arithmetic(Lowering *lower, AstExprKind op, const Type *type, Value a, Value b) {
    if (!expr_is_shift(op))
        return lower_scalar(compute(lower, op, wide_of(type, a), wide_of(type, b)).address);
    IrValue position = ir_extend(&lower->ir, IR_I64, IR_S32, b.first);
    if (op == EXPR_SHIFT_LEFT)
        position = ir_unary(&lower->ir, IR_NEG, IR_I64, position);
    return lower_scalar(
        wide_extract(lower, wide_of(type, a), position, type->precision, type->is_unsigned)
            .address);
}

Value lower_wide_complement(Lowering *lower, const Type *type, Value value) {
    Wide number = wide_of(type, value), result = wide_new(lower, number.width, number.is_unsigned);
    Loop loop = wide_begin_each(lower, number);
    wide_set(lower, result, loop.index,
             ir_unary(&lower->ir, IR_NOT, IR_I64, wide_get(lower, number, loop.index)));
    lower_end_loop(lower, loop);
    return lower_scalar(wide_wrap(lower, result).address);
}

/* ---- Comparing and counting ---- */

/* The highest words that differ decide. Only the last has a sign. */
IrValue wide_compare(Lowering *lower, IrCondition condition, Wide a, Wide b) {
    IrBuilder *ir = &lower->ir;
    IrValue last = wide_word(lower, wide_word_count(a) - 1);
    IrValue left = wide_variable(lower, last), right = wide_variable(lower, last);
    Loop loop = lower_begin_count(lower, last, 1);
    IrValue x = wide_get(lower, a, loop.index), y = wide_get(lower, b, loop.index);
    IrValue differs = ir_compare(ir, IR_NE, x, y);
    ir_set(ir, left, ir_select(ir, differs, x, left));
    ir_set(ir, right, ir_select(ir, differs, y, right));
    lower_end_loop(lower, loop);
    x = wide_get(lower, a, last);
    y = wide_get(lower, b, last);
    IrValue by_low = ir_compare(ir, ir_unsigned_condition(condition), left, right);
    IrValue by_high = ir_compare(ir, condition, x, y);
    return ir_select(ir, ir_compare(ir, IR_NE, x, y), by_high, by_low);
}

IrValue lower_wide_compare(Lowering *lower, IrCondition condition, const Type *type, Value a,
                           Value b) {
    return wide_compare(lower, condition, wide_of(type, a), wide_of(type, b));
}

IrValue wide_bit_length(Lowering *lower, Wide number) {
    IrBuilder *ir = &lower->ir;
    IrValue length = wide_variable(lower, wide_word(lower, 0));
    Loop loop = wide_begin_each(lower, number);
    IrValue word = wide_get(lower, number, loop.index);
    IrValue end = ir_immediate(ir, IR_MUL, ir_immediate(ir, IR_ADD, loop.index, 1), WORD_BITS);
    IrValue found = ir_binary(ir, IR_SUB, end, ir_unary(ir, IR_CLZ, IR_I64, word));
    ir_set(ir, length, ir_select(ir, word, found, length));
    lower_end_loop(lower, loop);
    return length;
}

static IrValue count_ones(Lowering *lower, Wide number) {
    IrBuilder *ir = &lower->ir;
    IrValue count = wide_variable(lower, wide_word(lower, 0));
    Loop loop = wide_begin_each(lower, number);
    IrValue ones = ir_unary(ir, IR_POPCOUNT, IR_I64, wide_get(lower, number, loop.index));
    ir_set(ir, count, ir_binary(ir, IR_ADD, count, ones));
    lower_end_loop(lower, loop);
    return count;
}

/* x & -x has only the lowest one of x. */
static IrValue count_trailing_zeros(Lowering *lower, Wide number) {
    Wide lowest =
        combine(lower, IR_AND, number, wide_negate_if(lower, number, wide_word(lower, -1)));
    return ir_immediate(&lower->ir, IR_SUB, wide_bit_length(lower, lowest), 1);
}

IrValue lower_wide_count_bits(Lowering *lower, BuiltinId id, const Type *type, Value value) {
    Wide number = wide_of(type, value);
    IrValue width = wide_word(lower, number.width);
    IrValue count = id == BUILTIN_POPCOUNT ? count_ones(lower, number)
                    : id == BUILTIN_CTZ
                        ? count_trailing_zeros(lower, number)
                        : ir_binary(&lower->ir, IR_SUB, width, wide_bit_length(lower, number));
    return ir_unary(&lower->ir, IR_TRUNCATE, IR_I32, count);
}

/* ---- Overflow ---- */

/* It is worked out in a signed number that can hold any answer, and any value of the type. */
IrValue lower_wide_overflow(Lowering *lower, AstExprKind op, TypedValue a, TypedValue b,
                            const Type *type, Value *result) {
    uint32_t left = type_width(a.type), right = type_width(b.type);
    uint32_t width = op == EXPR_MULTIPLY ? left + right : MAX(left, right) + 1;
    width = MAX(width, type_width(type)) + 1;
    Wide x = wide_from_integer(lower, a, width, false),
         y = wide_from_integer(lower, b, width, false);
    Wide exact = compute(lower, op, x, y);
    *result = wide_to_integer(lower, exact, type);
    return wide_compare(lower, IR_NE, exact,
                        wide_from_integer(lower, (TypedValue){type, *result}, width, false));
}
