/* Division by a constant, as a multiplication by its reciprocal and some shifts (Granlund and
 * Montgomery, "Division by Invariant Integers using Multiplication").
 */
#include "ir/ir.h"

typedef unsigned __int128 Wide;

/* For a dividend below 2^precision, x / divisor is x * multiplier >> (width + shift). */
typedef struct Reciprocal {
    Wide multiplier;
    uint32_t shift;
} Reciprocal;

/* The divisor is below 2^(width - 1), and not a power of two. */
static Reciprocal reciprocal(uint64_t divisor, uint32_t width, uint32_t precision) {
    uint32_t shift = 64 - __builtin_clzll(divisor);
    Wide power = (Wide)1 << (width + shift);
    Wide low = power / divisor;
    Wide high = (power + (power >> precision)) / divisor;
    for (; shift && low / 2 < high / 2; shift--) {
        low /= 2;
        high /= 2;
    }
    return (Reciprocal){high, shift};
}

static IrValue unsigned_quotient(IrBuilder *builder, IrValue dividend, uint64_t divisor) {
    IrType type = ir_type(builder->function, dividend);
    uint32_t width = 8 * ir_type_size(type);
    if (is_power_of_two(divisor))
        return ir_immediate(builder, IR_SHR, dividend, __builtin_ctzll(divisor));
    if (divisor >> (width - 1)) {
        IrValue limit = ir_constant(builder->function, type, (int64_t)divisor);
        IrValue reaches = ir_compare(builder, IR_UGE, dividend, limit);
        return type == IR_I32 ? reaches : ir_extend(builder, IR_I64, IR_U32, reaches);
    }

    Reciprocal by = reciprocal(divisor, width, width);
    bool needs_extra_bit = by.multiplier >> width;
    if (type == IR_I32 && !needs_extra_bit) {
        IrValue wide = ir_extend(builder, IR_I64, IR_U32, dividend);
        wide = ir_immediate(builder, IR_MUL, wide, (int64_t)by.multiplier);
        return ir_unary(builder, IR_TRUNCATE, IR_I32,
                        ir_immediate(builder, IR_SHR, wide, 32 + by.shift));
    }
    IrValue high = ir_immediate(builder, IR_UMULH, dividend, (int64_t)by.multiplier);
    if (!needs_extra_bit)
        return ir_immediate(builder, IR_SHR, high, by.shift);
    IrValue half = ir_immediate(builder, IR_SHR, ir_binary(builder, IR_SUB, dividend, high), 1);
    return ir_immediate(builder, IR_SHR, ir_binary(builder, IR_ADD, half, high), by.shift - 1);
}

/* A shift rounds down, and C rounds toward zero, so a negative dividend needs a correction. */
static IrValue signed_quotient(IrBuilder *builder, IrValue dividend, uint64_t divisor) {
    IrType type = ir_type(builder->function, dividend);
    uint32_t width = 8 * ir_type_size(type);
    if (divisor == 1)
        return dividend;
    IrValue sign = ir_immediate(builder, IR_SAR, dividend, width - 1);
    if (is_power_of_two(divisor)) {
        uint32_t shift = __builtin_ctzll(divisor);
        IrValue bias = ir_immediate(builder, IR_SHR, shift == 1 ? dividend : sign, width - shift);
        return ir_immediate(builder, IR_SAR, ir_binary(builder, IR_ADD, dividend, bias), shift);
    }

    Reciprocal by = reciprocal(divisor, width, width - 1);
    IrValue floor;
    if (type == IR_I32) {
        IrValue wide = ir_extend(builder, IR_I64, IR_S32, dividend);
        wide = ir_immediate(builder, IR_MUL, wide, (int64_t)by.multiplier);
        floor = ir_unary(builder, IR_TRUNCATE, IR_I32,
                         ir_immediate(builder, IR_SAR, wide, 32 + by.shift));
    } else {
        IrValue high = ir_immediate(builder, IR_SMULH, dividend, (int64_t)by.multiplier);
        if (by.multiplier >> 63)
            high = ir_binary(builder, IR_ADD, high, dividend);
        floor = ir_immediate(builder, IR_SAR, high, by.shift);
    }
    return ir_binary(builder, IR_SUB, floor, sign);
}

IrValue ir_divide_by_constant(IrBuilder *builder, IrInst division) {
    bool is_signed = division.op == IR_SDIV || division.op == IR_SREM;
    bool wants_quotient = division.op == IR_SDIV || division.op == IR_UDIV;
    int64_t divisor = builder->function->insts[division.b].bits;
    if (!ir_is_constant(builder->function, division.b) || divisor == 0)
        return IR_NONE;

    bool is_negative = is_signed && divisor < 0;
    uint64_t magnitude = is_negative ? -(uint64_t)divisor : (uint64_t)divisor;
    if (division.type == IR_I32)
        magnitude = (uint32_t)magnitude;
    if (division.op == IR_UREM && is_power_of_two(magnitude))
        return ir_immediate(builder, IR_AND, division.a, (int64_t)(magnitude - 1));

    IrValue quotient = is_signed ? signed_quotient(builder, division.a, magnitude)
                                 : unsigned_quotient(builder, division.a, magnitude);
    if (wants_quotient)
        return is_negative ? ir_unary(builder, IR_NEG, division.type, quotient) : quotient;
    IrValue multiple = ir_immediate(builder, IR_MUL, quotient, (int64_t)magnitude);
    return ir_binary(builder, IR_SUB, division.a, multiple);
}
