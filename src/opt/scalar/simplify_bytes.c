/* Recognizes a word that is put together a byte at a time, with shifts, masks and ors. If the bytes
 * are those of one value in reverse, that is a byte swap. If they are loaded from neighbouring
 * addresses, it is one load, and perhaps a swap.
 */
#include "opt/scalar/simplify.h"

enum { MOST_STEPS = 48, ZERO_BYTE = INT32_MIN };

/* Where each byte of a value comes from: a byte of `source`, or of the memory that it points to. */
typedef struct Bytes {
    IrValue source;
    bool is_memory;
    int32_t from[8];
} Bytes;

typedef struct Tracer {
    Simplifier *simplifier;
    int steps_left;
} Tracer;

static Bytes consecutive(IrValue source, bool is_memory, int32_t first, uint32_t count) {
    Bytes bytes = {source, is_memory, {0}};
    for (uint32_t i = 0; i < 8; i++)
        bytes.from[i] = i < count ? first + (int32_t)i : ZERO_BYTE;
    return bytes;
}

/* Moves the bytes up by `distance`, and keeps those that have their bits in `mask`. */
static bool move_bytes(Bytes *bytes, int distance, uint64_t mask) {
    Bytes old = *bytes;
    for (int i = 0; i < 8; i++, mask >>= 8) {
        uint8_t kept = mask & UINT8_MAX;
        if (kept && kept != UINT8_MAX)
            return false;
        bytes->from[i] =
            kept && i - distance >= 0 && i - distance < 8 ? old.from[i - distance] : ZERO_BYTE;
    }
    return true;
}

static bool trace(Tracer *tracer, IrValue value, Bytes *bytes);

static bool trace_union(Tracer *tracer, IrInst inst, Bytes *bytes) {
    Bytes other;
    if (!trace(tracer, inst.a, bytes) || !trace(tracer, inst.b, &other) ||
        other.source != bytes->source || other.is_memory != bytes->is_memory)
        return false;
    for (int i = 0; i < 8; i++) {
        if (bytes->from[i] != ZERO_BYTE && other.from[i] != ZERO_BYTE)
            return false;
        bytes->from[i] = MAX(bytes->from[i], other.from[i]);
    }
    return true;
}

static bool trace(Tracer *tracer, IrValue value, Bytes *bytes) {
    IrInst inst = definition(tracer->simplifier, value);
    IrInst right =
        definition(tracer->simplifier, ir_ops[inst.op].operand_count == 2 ? inst.b : IR_NONE);
    uint64_t all = all_bits(inst.type);
    bool by_bytes = right.op == IR_CONSTANT && right.bits % 8 == 0 &&
                    (uint64_t)right.bits < 8 * (uint64_t)ir_type_size(inst.type);
    if (--tracer->steps_left < 0)
        return false;
    if (inst.op == IR_OR)
        return trace_union(tracer, inst, bytes);
    if ((inst.op == IR_SHL || inst.op == IR_SHR) && by_bytes)
        return trace(tracer, inst.a, bytes) &&
               move_bytes(bytes, (int)(inst.op == IR_SHL ? right.bits : -right.bits) / 8, all);
    if (inst.op == IR_AND && right.op == IR_CONSTANT)
        return trace(tracer, inst.a, bytes) && move_bytes(bytes, 0, right.bits & all);
    if (inst.op == IR_EXTEND && !ir_is_signed(inst.detail))
        return trace(tracer, inst.a, bytes) && move_bytes(bytes, 0, all_bits(inst.detail));
    if (inst.op == IR_LOAD && !ir_is_signed(inst.detail) &&
        is_still_in_memory(tracer->simplifier, value))
        *bytes = consecutive(inst.a, true, inst.offset, ir_type_size(inst.detail));
    else
        *bytes = consecutive(value, false, 0, ir_type_size(inst.type));
    return true;
}

IrValue combine_bytes(Simplifier *simplifier, IrInst either) {
    Bytes bytes;
    if (!trace_union(&(Tracer){simplifier, MOST_STEPS}, either, &bytes))
        return IR_NONE;
    uint32_t size = 8;
    while (size && bytes.from[size - 1] == ZERO_BYTE)
        size--;
    int64_t step = (int64_t)bytes.from[1] - bytes.from[0];
    for (uint32_t i = 0; i < size; i++)
        if (bytes.from[i] == ZERO_BYTE || bytes.from[i] != bytes.from[0] + step * i)
            return IR_NONE;
    /* Two bytes in reverse are as quick as they are, and may be part of a longer word. */
    if (!is_power_of_two(size) || size < 2 || (step != 1 && (step != -1 || size == 2)))
        return IR_NONE;

    int32_t first = MIN(bytes.from[0], bytes.from[size - 1]);
    IrValue word = bytes.source;
    if (bytes.is_memory)
        word = ir_load(&simplifier->builder,
                       (IrAccess){bytes.source, ir_integer_of_size(size), .offset = first});
    else if (step == 1 || first != 0 || ir_type_size(definition(simplifier, word).type) != size)
        return IR_NONE;
    if (step == -1)
        word =
            make(simplifier, (IrInst){.op = IR_BSWAP, .type = ir_integer_of_size(size), .a = word});
    return definition(simplifier, word).type == either.type
               ? word
               : make(simplifier,
                      (IrInst){.op = IR_EXTEND, .type = IR_I64, .detail = IR_U32, .a = word});
}
