/* Conversions from one type of lane to another. */
#include "x64/vector/private.h"

typedef struct Conversion {
    uint8_t from, to;
    uint16_t if_signed, if_unsigned;
} Conversion;

/* clang-format off */
static const Conversion conversions[] = {
    {IR_U8,  IR_U16, X64_PMOVSXBW,  X64_PMOVZXBW},
    {IR_U8,  IR_I32, X64_PMOVSXBD,  X64_PMOVZXBD},
    {IR_U8,  IR_I64, X64_PMOVSXBQ,  X64_PMOVZXBQ},
    {IR_U16, IR_I32, X64_PMOVSXWD,  X64_PMOVZXWD},
    {IR_U16, IR_I64, X64_PMOVSXWQ,  X64_PMOVZXWQ},
    {IR_I32, IR_I64, X64_PMOVSXDQ,  X64_PMOVZXDQ},
    {IR_U16, IR_U8,  X64_PMOVWB,    X64_PMOVWB},
    {IR_I32, IR_U8,  X64_PMOVDB,    X64_PMOVDB},
    {IR_I64, IR_U8,  X64_PMOVQB,    X64_PMOVQB},
    {IR_I32, IR_U16, X64_PMOVDW,    X64_PMOVDW},
    {IR_I64, IR_U16, X64_PMOVQW,    X64_PMOVQW},
    {IR_I64, IR_I32, X64_PMOVQD,    X64_PMOVQD},
    {IR_I32, IR_F32, X64_CVTDQ2PS,  X64_CVTUDQ2PS},
    {IR_I32, IR_F64, X64_CVTDQ2PD,  X64_CVTUDQ2PD},
    {IR_I64, IR_F32, X64_CVTQQ2PS,  X64_CVTUQQ2PS},
    {IR_I64, IR_F64, X64_CVTQQ2PD,  X64_CVTUQQ2PD},
    {IR_F32, IR_I32, X64_CVTTPS2DQ, X64_CVTTPS2UDQ},
    {IR_F32, IR_I64, X64_CVTTPS2QQ, X64_CVTTPS2UQQ},
    {IR_F64, IR_I32, X64_CVTTPD2DQ, X64_CVTTPD2UDQ},
    {IR_F64, IR_I64, X64_CVTTPD2QQ, X64_CVTTPD2UQQ},
    {IR_F32, IR_F64, X64_CVTPS2PD,  X64_CVTPS2PD},
    {IR_F64, IR_F32, X64_CVTPD2PS,  X64_CVTPD2PS},
};
/* clang-format on */

static X64Code instruction_for(IrInst inst) {
    for (const Conversion *row = conversions; row < conversions + COUNT_OF(conversions); row++)
        if (row->from == inst.offset && row->to == inst.detail)
            return inst.op == IR_VCONVERT ? row->if_signed : row->if_unsigned;
    return X64_NO_INSTRUCTION;
}

static IrType smallest_vector_for(uint32_t count, IrType lane) {
    return ir_vector_of_size(MAX(count * ir_type_size(lane), XMM_SIZE));
}

/* The same conversion, but for these. */
static IrValue convert(const Rewriter *rewriter, IrOp op, IrType type, IrType to, IrValue a,
                       IrType from) {
    IrInst inst = {.op = op, .type = type, .detail = to, .a = a, .offset = from};
    inst.flags = ir_is_float(from) || ir_is_float(to) ? rewriter->inst.flags : 0;
    return ir_compute(rewriter->builder, inst);
}

/* Each lane is paired with its sign, or with zero. */
static IrValue double_lanes(const Rewriter *rewriter, IrValue a, IrType from) {
    IrValue upper = ir_zero(rewriter->function, IR_V128);
    if (rewriter->inst.op == IR_VCONVERT)
        upper = ir_vector_compare(rewriter->builder, IR_LT, from, a, upper);
    return ir_interleave(rewriter->builder, from, a, upper);
}

static IrValue widen_by_halves(const Rewriter *rewriter, uint32_t count) {
    IrBuilder *builder = rewriter->builder;
    IrInst inst = rewriter->inst;
    IrType source = ir_type(rewriter->function, inst.a);
    IrValue halves[2] = {inst.a};
    if (source != IR_V128) {
        halves[1] = ir_vector_part(builder, ir_half_vector(source), inst.a, 1);
    } else {
        uint8_t indexes[XMM_SIZE];
        for (uint32_t i = 0; i < XMM_SIZE; i++)
            indexes[i] = i + count / 2 * ir_type_size(inst.offset);
        halves[1] =
            ir_shuffle(builder, IR_U8, inst.a, ir_zero(rewriter->function, source), indexes);
    }
    for (int i = 0; i < 2; i++)
        halves[i] = convert(rewriter, inst.op, ir_half_vector(inst.type), inst.detail, halves[i],
                            inst.offset);
    return ir_vector_join(builder, halves[0], halves[1]);
}

/* The low halves of the lanes are the even lanes of half the size. */
static IrValue halve_lanes(const Rewriter *rewriter, IrValue a, IrType to) {
    IrType source = ir_type(rewriter->function, a);
    IrValue b = ir_zero(rewriter->function, IR_V128);
    if (source != IR_V128) {
        b = ir_vector_part(rewriter->builder, ir_half_vector(source), a, 1);
        a = ir_vector_part(rewriter->builder, ir_half_vector(source), a, 0);
    }
    uint8_t indexes[IR_LARGEST_VECTOR];
    for (uint32_t i = 0; i < COUNT_OF(indexes); i++)
        indexes[i] = 2 * i;
    return ir_shuffle(rewriter->builder, to, a, b, indexes);
}

static IrValue convert_integers(const Rewriter *rewriter, uint32_t count) {
    IrValue value = rewriter->inst.a;
    uint32_t size = ir_type_size(rewriter->inst.offset);
    if (size < rewriter->lane_size && rewriter->size > XMM_SIZE)
        return widen_by_halves(rewriter, count);
    for (; size < rewriter->lane_size; size *= 2)
        value = double_lanes(rewriter, value, ir_integer_of_size(size));
    for (; size > rewriter->lane_size; size /= 2)
        value = halve_lanes(rewriter, value, ir_integer_of_size(size / 2));
    return value;
}

/* Both halves convert exactly, and only their sum is rounded. */
static IrValue convert_unsigned_32_bits(const Rewriter *rewriter) {
    IrBuilder *builder = rewriter->builder;
    IrInst inst = rewriter->inst;
    IrType source = ir_type(rewriter->function, inst.a);
    IrValue low = bitwise(rewriter, IR_VAND, inst.a,
                          ir_uniform_constant(rewriter->function, source, IR_I32, UINT16_MAX));
    low = ir_vector_convert(builder, IR_VCONVERT, inst.type, inst.detail, low, IR_I32);
    IrValue high = ir_vector_convert(builder, IR_VCONVERT, inst.type, inst.detail,
                                     shifted(rewriter, IR_VSHR, IR_I32, inst.a, 16), IR_I32);
    IrValue scale = ir_float_constant(rewriter->function, inst.detail, 0x1p16);
    high = ir_lanewise(builder, IR_VMUL, inst.detail, high,
                       ir_splat(builder, inst.type, inst.detail, scale));
    return ir_compute(builder, (IrInst){.op = IR_VADD,
                                        .type = inst.type,
                                        .detail = inst.detail,
                                        .flags = inst.flags,
                                        .a = high,
                                        .b = low});
}

IrValue rewrite_conversion(const Rewriter *rewriter) {
    IrBuilder *builder = rewriter->builder;
    IrInst inst = rewriter->inst;
    IrType from = inst.offset;
    IrType to = inst.detail;
    IrType source = ir_type(rewriter->function, inst.a);
    uint32_t count = MIN(ir_lane_count(source, from), ir_lane_count(inst.type, to));
    if (source != smallest_vector_for(count, from))
        return convert(rewriter, inst.op, inst.type, to,
                       ir_vector_part(builder, smallest_vector_for(count, from), inst.a, 0), from);
    if (inst.type != smallest_vector_for(count, to)) {
        IrType half = ir_half_vector(inst.type);
        return ir_vector_join(builder, convert(rewriter, inst.op, half, to, inst.a, from),
                              ir_zero(rewriter->function, half));
    }
    if (has(rewriter, instruction_for(inst)))
        return INTRINSIC_AS(rewriter, inst.type, instruction_for(inst), inst.a);
    if (!ir_is_float(from) && !ir_is_float(to))
        return convert_integers(rewriter, count);
    if (ir_is_narrow(from) || ir_is_narrow(to)) {
        IrValue middle = convert(rewriter, ir_is_narrow(from) ? inst.op : IR_VCONVERT,
                                 smallest_vector_for(count, IR_I32), IR_I32, inst.a, from);
        return convert(rewriter, IR_VCONVERT, inst.type, to, middle, IR_I32);
    }
    return from == IR_I32 ? convert_unsigned_32_bits(rewriter)
                          : backend_vector_by_lanes(builder, inst);
}
