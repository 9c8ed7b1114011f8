/* Long multiplication and long division of wide integers, with words for digits. */
#include "lower/wide/words.h"

static IrValue carry_if(Lowering *lower, IrCondition condition, IrValue a, IrValue b) {
    return ir_extend(&lower->ir, IR_I64, IR_U32, ir_compare(&lower->ir, condition, a, b));
}

/* Adds `factor` times the first `count` words of `source` to those of `target`, in place; or, if
 * `op` is SUB, takes it away. Gives what is left to carry or to borrow.
 */
static IrValue add_multiple(Lowering *lower, IrOp op, Wide target, Wide source, IrValue count,
                            IrValue factor) {
    IrBuilder *ir = &lower->ir;
    IrValue carry = wide_variable(lower, wide_word(lower, 0));
    Loop loop = lower_begin_count(lower, count, 1);
    IrValue word = wide_get(lower, source, loop.index), old = wide_get(lower, target, loop.index);
    IrValue low = ir_binary(ir, IR_ADD, ir_binary(ir, IR_MUL, word, factor), carry);
    IrValue high = ir_binary(ir, IR_UMULH, word, factor);
    high = ir_binary(ir, IR_ADD, high, carry_if(lower, IR_ULT, low, carry));
    IrValue new = ir_binary(ir, op, old, low);
    wide_set(lower, target, loop.index, new);
    ir_set(ir, carry,
           ir_binary(ir, IR_ADD, high, carry_if(lower, op == IR_ADD ? IR_ULT : IR_UGT, new, old)));
    lower_end_loop(lower, loop);
    return carry;
}

static Wide new_zero(Lowering *lower, uint32_t width, bool is_unsigned) {
    Wide zero = wide_new(lower, width, is_unsigned);
    lower_zero_memory(lower, zero.address, WORD_BYTES * wide_word_count(zero), false);
    return zero;
}

/* The low words of a product are the same whether the operands have signs or not. */
Wide wide_multiply(Lowering *lower, Wide a, Wide b) {
    Wide product = new_zero(lower, a.width, a.is_unsigned);
    Loop loop = wide_begin_each(lower, b);
    IrValue factor = wide_get(lower, b, loop.index);
    IrValue room = ir_binary(&lower->ir, IR_SUB, wide_word(lower, wide_word_count(a)), loop.index);
    IrValue count = ir_select(&lower->ir, factor, room, wide_word(lower, 0));
    add_multiple(lower, IR_ADD, wide_from_word(lower, product, loop.index), a, count, factor);
    lower_end_loop(lower, loop);
    return wide_wrap(lower, product);
}

/* ---- Division: Knuth's Algorithm D ---- */

/* `count` words, of which the last has its top bit set. */
typedef struct Divisor {
    Wide number;
    IrValue count, top;
} Divisor;

/* From the leading words. It is never too small, and at most 2 too large. */
static IrValue guess_digit(Lowering *lower, Value leading, IrValue divisor) {
    Value guess =
        lower_arithmetic(lower, EXPR_DIVIDE, lower_basic_type(lower, TYPE_UNSIGNED_INT128), leading,
                         (Value){divisor, wide_word(lower, 0)});
    return ir_select(&lower->ir, guess.second, wide_word(lower, -1), guess.first);
}

/* Divides the first count + 1 words of `rest`, and leaves the remainder there. Gives the digit. */
static IrValue divide_once(Lowering *lower, Wide rest, Divisor divisor) {
    IrBuilder *ir = &lower->ir;
    IrValue high = wide_get(lower, rest, divisor.count);
    IrValue low = wide_get(lower, rest, ir_immediate(ir, IR_SUB, divisor.count, 1));
    IrValue digit = wide_variable(lower, guess_digit(lower, (Value){low, high}, divisor.top));
    IrValue borrow = add_multiple(lower, IR_SUB, rest, divisor.number, divisor.count, digit);
    IrValue top = wide_variable(lower, ir_binary(ir, IR_SUB, high, borrow));

    Loop while_negative = lower_begin_loop(lower);
    lower_loop_while(lower, while_negative, top);
    IrValue carry =
        add_multiple(lower, IR_ADD, rest, divisor.number, divisor.count, wide_word(lower, 1));
    ir_set(ir, top, ir_binary(ir, IR_ADD, top, carry));
    ir_set(ir, digit, ir_immediate(ir, IR_SUB, digit, 1));
    lower_end_loop(lower, while_negative);
    wide_set(lower, rest, divisor.count, top);
    return digit;
}

/* Both are first shifted left, to set the divisor's top bit. One of 0 counts as one word, so that
 * the machine's own division finds the fault.
 */
static Wide divide_unsigned(Lowering *lower, AstExprKind op, Wide a, Wide b) {
    IrBuilder *ir = &lower->ir;
    uint32_t whole_width = WORD_BITS * (uint32_t)wide_word_count(a);
    IrValue length = wide_bit_length(lower, b);
    IrValue highest = ir_select(ir, length, ir_immediate(ir, IR_SUB, length, 1), length);
    IrValue last = ir_immediate(ir, IR_SHR, highest, LOG_WORD_BITS);
    IrValue scale = ir_immediate(ir, IR_AND, ir_unary(ir, IR_NOT, IR_I64, highest), WORD_BITS - 1);
    IrValue position = ir_unary(ir, IR_NEG, IR_I64, scale);
    Divisor divisor = {.number = wide_extract(lower, b, position, whole_width, true),
                       .count = ir_immediate(ir, IR_ADD, last, 1)};
    divisor.top = wide_get(lower, divisor.number, last);
    Wide rest = wide_extract(lower, a, position, whole_width + WORD_BITS, true);
    Wide quotient = new_zero(lower, a.width, true);

    IrValue digit_count = ir_binary(ir, IR_SUB, wide_word(lower, wide_word_count(a)), last);
    Loop loop = lower_begin_count(lower, digit_count, 1);
    IrValue index = ir_immediate(ir, IR_SUB, ir_binary(ir, IR_SUB, digit_count, loop.index), 1);
    wide_set(lower, quotient, index,
             divide_once(lower, wide_from_word(lower, rest, index), divisor));
    lower_end_loop(lower, loop);
    return op == EXPR_DIVIDE ? quotient : wide_extract(lower, rest, scale, a.width, true);
}

/* A remainder has the sign of the dividend (C17 6.5.5p6). */
Wide wide_divide(Lowering *lower, AstExprKind op, Wide a, Wide b) {
    if (a.is_unsigned)
        return divide_unsigned(lower, op, a, b);
    IrValue left = wide_sign(lower, a), right = wide_sign(lower, b);
    Wide dividend = wide_negate_if(lower, a, left), divisor = wide_negate_if(lower, b, right);
    Wide size = divide_unsigned(lower, op, dividend, divisor);
    IrValue sign = op == EXPR_DIVIDE ? ir_binary(&lower->ir, IR_XOR, left, right) : left;
    return wide_wrap(lower, (Wide){wide_negate_if(lower, size, sign).address, a.width, false});
}
