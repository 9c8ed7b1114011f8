/* Rewrites, as simpler IR, the operations that x86-64 has no instruction for.
 *
 * In a floating operation's expansion, just one step may round or raise an exception, and it takes
 * over IR_VOLATILE. The others are exact for every valid operand, in all four rounding modes.
 */
#include "x64/abi.h"
#include "x64/private.h"
#include "x64/vector/vector.h"

static IrValue constant(IrBuilder *builder, IrType type, int64_t bits) {
    return ir_constant(builder->function, type, bits);
}

/* Chooses between floats in the integer registers. */
static IrValue select_float(IrBuilder *builder, IrValue condition, IrValue if_true,
                            IrValue if_false) {
    IrType type = ir_type(builder->function, if_true);
    IrType bits = type == IR_F32 ? IR_I32 : IR_I64;
    if_true = ir_unary(builder, IR_BITCAST, bits, if_true);
    if_false = ir_unary(builder, IR_BITCAST, bits, if_false);
    return ir_unary(builder, IR_BITCAST, type, ir_select(builder, condition, if_true, if_false));
}

/* `value`, a power of two, if the condition holds; else 0. */
static IrValue power_if(IrBuilder *builder, IrType type, IrValue condition, double value) {
    IrValue narrow =
        select_float(builder, condition, ir_float_constant(builder->function, IR_F32, value),
                     constant(builder, IR_F32, 0));
    return type == IR_F32 ? narrow : ir_unary(builder, IR_FLOAT_TO_FLOAT, type, narrow);
}

/* The step of `whole` that is not exact. */
static IrValue convert_signed(IrBuilder *builder, IrInst whole, IrOp op, IrValue a) {
    return ir_compute(builder,
                      (IrInst){.op = op, .type = whole.type, .flags = whole.flags, .a = a});
}

/* A double holds each half of the integer exactly, so only their sum is rounded. */
static IrValue expand_uint_to_double(IrBuilder *builder, IrInst inst) {
    IrValue high =
        ir_unary(builder, IR_INT_TO_FLOAT, IR_F64, ir_immediate(builder, IR_SHR, inst.a, 32));
    inst.b = ir_unary(builder, IR_INT_TO_FLOAT, IR_F64, ir_extend(builder, IR_I64, IR_U32, inst.a));
    inst.a = ir_binary(builder, IR_MUL, high, ir_float_constant(builder->function, IR_F64, 0x1p32));
    inst.op = IR_ADD;
    return ir_compute(builder, inst);
}

/* The machine converts only signed integers. A large one is halved, keeping its low bit for the
 * rounding, and the result is doubled. A long double holds it exactly, so needs only a correction.
 */
static IrValue expand_uint_to_float(IrBuilder *builder, IrInst inst) {
    if (inst.type == IR_F64)
        return expand_uint_to_double(builder, inst);
    IrValue is_large = ir_immediate(builder, IR_SHR, inst.a, 63);
    if (inst.type == IR_F80) {
        IrValue wrapped = ir_unary(builder, IR_INT_TO_FLOAT, IR_F80, inst.a);
        return ir_binary(builder, IR_ADD, wrapped, power_if(builder, IR_F80, is_large, 0x1p64));
    }
    IrValue count = ir_unary(builder, IR_TRUNCATE, IR_I32, is_large);
    IrValue low_bit = ir_binary(builder, IR_AND, inst.a, is_large);
    IrValue fitted = ir_binary(builder, IR_OR, ir_binary(builder, IR_SHR, inst.a, count), low_bit);
    IrValue factor = ir_immediate(builder, IR_ADD, count, 1);
    IrValue result = convert_signed(builder, inst, IR_INT_TO_FLOAT, fitted);
    return ir_binary(builder, IR_MUL, result,
                     ir_unary(builder, IR_INT_TO_FLOAT, inst.type, factor));
}

static IrValue expand_float_to_uint(IrBuilder *builder, IrInst inst) {
    IrType type = ir_type(builder->function, inst.a);
    IrValue limit = power_if(builder, type, constant(builder, IR_I32, 1), 0x1p63);
    IrValue is_large = ir_compare(builder, IR_GE, inst.a, limit);
    IrValue reduced = ir_binary(builder, IR_SUB, inst.a, power_if(builder, type, is_large, 0x1p63));
    IrValue top_bit =
        ir_immediate(builder, IR_SHL, ir_extend(builder, IR_I64, IR_U32, is_large), 63);
    return ir_binary(builder, IR_XOR, convert_signed(builder, inst, IR_FLOAT_TO_INT, reduced),
                     top_bit);
}

enum { SAVED_CLASS_COUNT = CLASS_FLOAT + 1 };

/* The address of an argument that came in registers, from the offsets of the next ones saved. */
static IrValue saved_argument(IrBuilder *builder, IrValue list, const AbiPlacement *placement,
                              const IrValue offsets[SAVED_CLASS_COUNT]) {
    IrValue area = ir_load(builder, (IrAccess){list, IR_I64, .offset = VA_SAVE_AREA});
    const AbiPart *parts = placement->parts;
    if (placement->part_count == 1 && parts[0].size == placement->size)
        return ir_binary(builder, IR_ADD, area, offsets[parts[0].reg >= XMM0]);

    /* Its parts are apart in the save area, or less aligned than it must be. */
    IrValue copy =
        ir_slot_address(builder->function, ir_slot_new(builder->function, 16, 16, NULL), 0);
    for (uint32_t i = 0; i < placement->part_count; i++) {
        bool is_float = parts[i].reg >= XMM0;
        int64_t skip = i && is_float == (parts[0].reg >= XMM0) ? (is_float ? 16 : 8) : 0;
        IrValue source = ir_binary(builder, IR_ADD, area, offsets[is_float]);
        ir_store(builder, (IrAccess){copy, IR_I64, .offset = parts[i].offset},
                 ir_load(builder, (IrAccess){source, IR_I64, .offset = skip}));
    }
    return copy;
}

/* System V ABI 3.5.7, with selects in place of its branches. */
static IrValue expand_va_arg(IrBuilder *builder, IrInst inst) {
    AbiState taken = {0};
    AbiPlacement placement = abi_place_argument(&taken, *inst.passing);
    IrAccess overflow_field = {inst.a, IR_I64, .offset = VA_OVERFLOW_AREA};
    IrValue overflow = ir_load(builder, overflow_field);
    if (!placement.size)
        return overflow;
    int64_t alignment = (int64_t)placement.alignment;
    IrValue in_memory = overflow;
    if (alignment > EIGHTBYTE)
        in_memory = ir_immediate(
            builder, IR_AND, ir_immediate(builder, IR_ADD, overflow, alignment - 1), -alignment);
    IrValue after =
        ir_immediate(builder, IR_ADD, in_memory, (int64_t)align_up(placement.size, EIGHTBYTE));
    if (placement.kind == ABI_MEMORY) {
        ir_store(builder, overflow_field, after);
        return in_memory;
    }

    const IrAccess fields[SAVED_CLASS_COUNT] = {{inst.a, IR_U32, .offset = VA_INTEGER_OFFSET},
                                                {inst.a, IR_U32, .offset = VA_FLOAT_OFFSET}};
    const int64_t steps[SAVED_CLASS_COUNT] = {8 * (int64_t)taken.integer_count,
                                              16 * (int64_t)taken.float_count};
    const int64_t limits[SAVED_CLASS_COUNT] = {SAVED_INTEGERS_SIZE, SAVE_AREA_SIZE};
    IrValue offsets[SAVED_CLASS_COUNT] = {0};
    IrValue fits = constant(builder, IR_I32, -1);
    for (uint32_t class = 0; class < SAVED_CLASS_COUNT; class ++) {
        if (!steps[class])
            continue;
        offsets[class] = ir_load(builder, fields[class]);
        IrValue last = constant(builder, IR_I64, limits[class] - steps[class]);
        fits = ir_binary(builder, IR_AND, ir_compare(builder, IR_ULE, offsets[class], last), fits);
    }
    IrValue in_registers = saved_argument(builder, inst.a, &placement, offsets);
    for (uint32_t class = 0; class < SAVED_CLASS_COUNT; class ++)
        if (steps[class])
            ir_store(builder, fields[class],
                     ir_select(builder, fits,
                               ir_immediate(builder, IR_ADD, offsets[class], steps[class]),
                               offsets[class]));
    ir_store(builder, overflow_field, ir_select(builder, fits, overflow, after));
    return ir_select(builder, fits, in_registers, in_memory);
}

/* x86-64 keeps loads in order, and stores too. Only sequential consistency takes more: a store must
 * be an exchange, and a fence an instruction.
 */
static IrValue apply_ordering(IrBuilder *builder, IrInst inst) {
    bool is_sequential = ir_ordering(&inst) == IR_SEQUENTIAL;
    if (inst.op == IR_FENCE && !is_sequential) {
        builder->function->insts[builder->before] = (IrInst){.op = IR_BARRIER};
    } else if (inst.op == IR_STORE && UNLIKELY(is_sequential)) {
        IrValue address = ir_immediate(builder, IR_ADD, inst.a, inst.offset);
        builder->function->insts[builder->before] = (IrInst){.op = IR_ATOMIC_EXCHANGE,
                                                             .type = ir_widened(inst.detail),
                                                             .detail = inst.detail,
                                                             .a = address,
                                                             .b = inst.b};
    }
    return IR_NONE;
}

static IrValue expand_select(IrBuilder *builder, IrInst inst) {
    return ir_is_integer(inst.type) || ir_is_minimum_or_maximum(builder->function, &inst)
               ? IR_NONE
               : select_float(builder, inst.a, inst.b, inst.c);
}

static IrValue expand_return_address(IrBuilder *builder, IrInst inst) {
    return ir_load(builder, (IrAccess){inst.a, IR_I64, .offset = EIGHTBYTE});
}

static const Expanders expanders = {.on_vectors = expand_vector_operation,
                                    .by_op = {
                                        [IR_POPCOUNT] = backend_expand_popcount,
                                        [IR_UINT_TO_FLOAT] = expand_uint_to_float,
                                        [IR_FLOAT_TO_UINT] = expand_float_to_uint,
                                        [IR_VA_ARG] = expand_va_arg,
                                        [IR_RETURN_ADDRESS] = expand_return_address,
                                        [IR_SELECT] = expand_select,
                                        [IR_STORE] = apply_ordering,
                                        [IR_FENCE] = apply_ordering,
                                    }};

void expand_operations(X64 *x64) {
    backend_expand_operations(x64->function, &x64->frame, &x64->arena, &expanders);
}
