/* Rewrites, as simpler IR, the operations that AArch64 has no instruction for. */
#include "arm64/abi.h"
#include "arm64/private.h"

static IrValue word(IrBuilder *builder, int64_t number) {
    return ir_constant(builder->function, IR_I64, number);
}

static IrValue aligned_up(IrBuilder *builder, IrValue value) {
    return ir_immediate(builder, IR_AND, ir_immediate(builder, IR_ADD, value, QUADWORD - 1),
                        -QUADWORD);
}

/* Each part of a homogeneous aggregate was saved in 16 bytes of its own. */
static IrValue gather_parts(IrBuilder *builder, const Placement *placement, IrValue saved) {
    IrFunction *function = builder->function;
    IrValue copy =
        ir_slot_address(function, ir_slot_new(function, placement->size, QUADWORD, NULL), 0);
    IrType part = ir_integer_of_size(placement->part_size);
    for (int64_t i = 0; i < placement->count; i++)
        ir_store(builder, (IrAccess){copy, part, .offset = i * placement->part_size},
                 ir_load(builder, (IrAccess){saved, part, .offset = i * QUADWORD}));
    return copy;
}

/* The standard's own algorithm (AAPCS64, appendix "Variable argument lists"), without branches. */
static IrValue expand_va_arg(IrBuilder *builder, IrInst inst) {
    Placement placement = arm64_place_argument(&(AbiState){0}, *inst.passing);
    bool is_float = placement.is_float;
    IrAccess stack_field = {inst.a, IR_I64, .offset = VA_STACK};
    IrAccess offset_field = {inst.a, IR_S32,
                             .offset = is_float ? VA_FLOAT_OFFSET : VA_INTEGER_OFFSET};
    IrValue stack = ir_load(builder, stack_field);
    if (!placement.size)
        return stack;
    IrValue offset = ir_load(builder, offset_field);
    if (placement.is_aligned)
        offset = aligned_up(builder, offset);
    IrValue next = ir_immediate(builder, IR_ADD, offset,
                                (int64_t)placement.count * (is_float ? QUADWORD : WORD));
    IrValue fits = ir_compare(builder, IR_LE, next, word(builder, 0));
    offset_field.type = IR_I32;
    ir_store(builder, offset_field, ir_select(builder, fits, next, word(builder, 0)));

    IrValue top = ir_load(
        builder, (IrAccess){inst.a, IR_I64, .offset = is_float ? VA_FLOAT_TOP : VA_INTEGER_TOP});
    IrValue saved = ir_binary(builder, IR_ADD, top, offset);
    if (is_float && placement.count > 1 && placement.part_size < QUADWORD)
        saved = gather_parts(builder, &placement, saved);
    IrValue on_stack = placement.is_aligned ? aligned_up(builder, stack) : stack;
    IrValue after =
        ir_immediate(builder, IR_ADD, on_stack, (int64_t)align_up(placement.size, WORD));
    ir_store(builder, stack_field, ir_select(builder, fits, stack, after));
    IrValue address = ir_select(builder, fits, saved, on_stack);
    return placement.is_indirect ? ir_load(builder, (IrAccess){address, IR_I64, .offset = 0})
                                 : address;
}

/* One digit, in base 2^32, of a quotient by a divisor whose top bit is set. `*rest` is less than
 * that, and takes in `digit`. The estimate from the divisor's high half is at most 2 too large.
 */
static IrValue quotient_digit(IrBuilder *builder, IrValue *rest, IrValue digit, IrValue divisor) {
    IrValue high = ir_immediate(builder, IR_SHR, divisor, 32);
    IrValue quotient = ir_binary(builder, IR_UDIV, *rest, high);
    IrValue left = ir_binary(builder, IR_SUB, *rest, ir_binary(builder, IR_MUL, quotient, high));
    IrValue owed =
        ir_binary(builder, IR_MUL, quotient, ir_extend(builder, IR_I64, IR_U32, divisor));
    IrValue held = ir_binary(builder, IR_OR, ir_immediate(builder, IR_SHL, left, 32), digit);
    IrValue is_short = ir_compare(builder, IR_UGT, owed, held);
    IrValue is_far = ir_compare(builder, IR_UGT, ir_binary(builder, IR_SUB, owed, held), divisor);
    IrValue excess =
        ir_binary(builder, IR_ADD, is_short, ir_binary(builder, IR_AND, is_short, is_far));
    quotient = ir_binary(builder, IR_SUB, quotient, ir_extend(builder, IR_I64, IR_U32, excess));
    IrValue whole = ir_binary(builder, IR_OR, ir_immediate(builder, IR_SHL, *rest, 32), digit);
    *rest = ir_binary(builder, IR_SUB, whole, ir_binary(builder, IR_MUL, quotient, divisor));
    return quotient;
}

/* Long division (Knuth, "The Art of Computer Programming", 4.3.1, algorithm D). */
static IrValue expand_wide_division(IrBuilder *builder, IrInst inst) {
    IrValue shift =
        ir_unary(builder, IR_TRUNCATE, IR_I32, ir_unary(builder, IR_CLZ, IR_I64, inst.c));
    IrValue divisor = ir_binary(builder, IR_SHL, inst.c, shift);
    IrValue back = ir_unary(builder, IR_NOT, IR_I32, shift);
    IrValue carried = ir_binary(builder, IR_SHR, ir_immediate(builder, IR_SHR, inst.b, 1), back);
    IrValue rest = ir_binary(builder, IR_OR, ir_binary(builder, IR_SHL, inst.a, shift), carried);
    IrValue low = ir_binary(builder, IR_SHL, inst.b, shift);
    IrValue first = quotient_digit(builder, &rest, ir_immediate(builder, IR_SHR, low, 32), divisor);
    IrValue second =
        quotient_digit(builder, &rest, ir_extend(builder, IR_I64, IR_U32, low), divisor);
    return ir_binary(builder, IR_OR, ir_immediate(builder, IR_SHL, first, 32), second);
}

static const Expanders expanders = {
    .on_vectors = arm64_expand_vector_operation,
    .by_op = {[IR_VA_ARG] = expand_va_arg, [IR_UDIV_WIDE] = expand_wide_division}};

void arm64_expand_operations(Arm64 *arm64) {
    backend_expand_operations(arm64->function, &arm64->frame, &arm64->arena, &expanders);
}
