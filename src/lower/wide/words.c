/* Reaching the words of a wide integer, and looping over them. */
#include "lower/wide/words.h"

/* ---- Loops ---- */

IrValue wide_variable(Lowering *lower, IrValue first_value) {
    IrValue variable = ir_variable(lower->ir.function, IR_I64, NULL);
    ir_set(&lower->ir, variable, first_value);
    return variable;
}

Loop wide_begin_each(Lowering *lower, Wide number) {
    return lower_begin_count(lower, wide_word(lower, wide_word_count(number)), 1);
}

/* ---- Words ---- */

/* It is as large as an object of that width, whose last word may be padding. */
Wide wide_new(Lowering *lower, uint32_t width, bool is_unsigned) {
    Wide number = {IR_NONE, width, is_unsigned};
    Type *word = lower->types->basic[TYPE_UNSIGNED_LONG];
    uint64_t count = align_up(wide_word_count(number),
                              lower->types->target->largest_bit_int_alignment / WORD_BYTES);
    number.address = lower_temporary(lower, type_array(lower->types, word, count)).at.first;
    return number;
}

Wide wide_from_word(Lowering *lower, Wide number, IrValue index) {
    IrValue bytes = ir_immediate(&lower->ir, IR_MUL, index, WORD_BYTES);
    number.address = ir_step_address(&lower->ir, IR_ADD, number.address, bytes);
    return number;
}

static IrAccess word_access(Lowering *lower, Wide number, IrValue index) {
    return (IrAccess){.base = wide_from_word(lower, number, index).address, .type = IR_I64};
}

IrValue wide_get(Lowering *lower, Wide number, IrValue index) {
    return ir_load(&lower->ir, word_access(lower, number, index));
}

void wide_set(Lowering *lower, Wide number, IrValue index, IrValue word) {
    ir_store(&lower->ir, word_access(lower, number, index), word);
}

IrValue wide_sign(Lowering *lower, Wide number) {
    if (number.is_unsigned)
        return wide_word(lower, 0);
    IrValue top = wide_get(lower, number, wide_word(lower, wide_word_count(number) - 1));
    return ir_immediate(&lower->ir, IR_SAR, top, WORD_BITS - 1);
}

Wide wide_wrap(Lowering *lower, Wide number) {
    int64_t spare = WORD_BITS * wide_word_count(number) - number.width;
    if (!spare)
        return number;
    IrValue last = wide_word(lower, wide_word_count(number) - 1);
    IrValue raised = ir_immediate(&lower->ir, IR_SHL, wide_get(lower, number, last), spare);
    wide_set(lower, number, last,
             ir_immediate(&lower->ir, number.is_unsigned ? IR_SHR : IR_SAR, raised, spare));
    return number;
}

/* ---- Moving bits ---- */

/* The index may lie beyond either end. */
static IrValue any_word(Lowering *lower, Wide number, IrValue sign, IrValue index) {
    IrBuilder *ir = &lower->ir;
    IrValue zero = wide_word(lower, 0);
    IrValue is_inside = lower_compare_immediate(lower, IR_ULT, index, wide_word_count(number));
    IrValue inside = wide_get(lower, number, ir_select(ir, is_inside, index, zero));
    IrValue outside = ir_select(ir, ir_compare(ir, IR_LT, index, zero), zero, sign);
    return ir_select(ir, is_inside, inside, outside);
}

Wide wide_extract(Lowering *lower, Wide number, IrValue position, uint32_t width,
                  bool is_unsigned) {
    IrBuilder *ir = &lower->ir;
    Wide result = wide_new(lower, width, is_unsigned);
    IrValue sign = wide_sign(lower, number);
    IrValue first = ir_immediate(ir, IR_SAR, position, LOG_WORD_BITS);
    IrValue bits =
        ir_unary(ir, IR_TRUNCATE, IR_I32, ir_immediate(ir, IR_AND, position, WORD_BITS - 1));
    IrValue low = wide_variable(lower, any_word(lower, number, sign, first));
    IrValue second = ir_immediate(ir, IR_ADD, first, 1);
    Loop loop = wide_begin_each(lower, result);
    IrValue high = any_word(lower, number, sign, ir_binary(ir, IR_ADD, second, loop.index));
    /* In two steps, since a count of 64 would be taken as 0. */
    IrValue doubled = ir_immediate(ir, IR_SHL, high, 1);
    IrValue crossing =
        ir_binary(ir, IR_SHL, doubled, ir_immediate(ir, IR_XOR, bits, WORD_BITS - 1));
    wide_set(lower, result, loop.index,
             ir_binary(ir, IR_OR, ir_binary(ir, IR_SHR, low, bits), crossing));
    ir_set(ir, low, high);
    lower_end_loop(lower, loop);
    return wide_wrap(lower, result);
}

Wide wide_resize(Lowering *lower, Wide number, uint32_t width, bool is_unsigned) {
    if (width == number.width && is_unsigned == number.is_unsigned)
        return number;
    Wide result = wide_new(lower, width, is_unsigned);
    int64_t kept = MIN(wide_word_count(number), wide_word_count(result));
    lower_copy_memory(lower, result.address, number.address, WORD_BYTES * kept, false);
    if (kept < wide_word_count(result)) {
        IrValue sign = wide_sign(lower, number);
        Wide rest = wide_from_word(lower, result, wide_word(lower, kept));
        Loop loop = lower_begin_count(lower, wide_word(lower, wide_word_count(result) - kept), 1);
        wide_set(lower, rest, loop.index, sign);
        lower_end_loop(lower, loop);
    }
    return wide_wrap(lower, result);
}
