/* Hands each operation on vectors to the file that rewrites it. */
#include "x64/vector/private.h"

IrValue add_intrinsic(const Rewriter *rewriter, IrType type, X64Code code, const IrValue *operands,
                      uint32_t count) {
    IrInst inst = ir_intrinsic_new(rewriter->function, IR_INTRINSIC, type,
                                   code | x64_length_code(rewriter->size), operands, count);
    if (x64_instruction(code)->traits & X64_TRAIT_FLOATING) {
        inst.detail = IR_F32;
        inst.flags = rewriter->inst.flags;
    }
    return ir_emit(rewriter->builder, inst);
}

IrValue expand_vector_operation(IrBuilder *builder, IrInst inst) {
    IrFunction *function = builder->function;
    IrType source = ir_type(function, inst.a);
    IrType type = ir_type_size(source) > ir_type_size(inst.type) ? source : inst.type;
    Rewriter rewriter = {
        builder, function, inst, type, inst.detail, ir_type_size(type), ir_type_size(inst.detail)};
    switch (inst.op) {
    case IR_VADD:
    case IR_VSUB:
    case IR_VMUL:
    case IR_VDIV: return rewrite_arithmetic(&rewriter);
    case IR_VAND:
    case IR_VOR:
    case IR_VXOR:
    case IR_VAND_NOT: return rewrite_bitwise(&rewriter);
    case IR_VSHL:
    case IR_VSHR:
    case IR_VSAR: return rewrite_shift(&rewriter);
    case IR_VMIN:
    case IR_VMAX:
    case IR_VMIN_UNSIGNED:
    case IR_VMAX_UNSIGNED:
    case IR_VABS:
    case IR_VSQRT:
    case IR_VAVERAGE:
    case IR_VADD_SATURATE:
    case IR_VSUB_SATURATE:
    case IR_VADD_SATURATE_UNSIGNED:
    case IR_VSUB_SATURATE_UNSIGNED:
    case IR_VMUL_HIGH:
    case IR_VMUL_HIGH_UNSIGNED:
    case IR_VMUL_HALVES:
    case IR_VMUL_HALVES_UNSIGNED:
    case IR_VDOT:
    case IR_VSUM_DIFFERENCES: return rewrite_special(&rewriter);
    case IR_VNARROW:
    case IR_VPACK:
    case IR_VPACK_UNSIGNED: return rewrite_narrowing(&rewriter);
    case IR_VCOMPARE: return rewrite_comparison(&rewriter);
    case IR_VSELECT: return rewrite_select(&rewriter);
    case IR_VCONVERT:
    case IR_VCONVERT_UNSIGNED: return rewrite_conversion(&rewriter);
    case IR_VSPLAT: return rewrite_splat(&rewriter);
    case IR_VEXTRACT: return rewrite_extraction(&rewriter);
    case IR_VINSERT: return rewrite_insertion(&rewriter);
    case IR_VJOIN: return rewrite_join(&rewriter);
    case IR_VSHUFFLE:
        return ir_vector_bytes(function, inst.c) ? rewrite_constant_shuffle(&rewriter)
                                                 : rewrite_variable_shuffle(&rewriter);
    default: return IR_NONE;
    }
}
