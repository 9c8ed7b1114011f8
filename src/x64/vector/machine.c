/* What the vectorizer knows of x86-64. */
#include "x64/vector/private.h"
#include "x64/x64.h"

/* 64 bytes slow some processors' clocks, and leave long remainders. */
static uint32_t preferred_size(const IrFunction *function) {
    if (function->options & CODE_NO_VECTOR_REGISTERS)
        return 0;
    return function->features & X64_HAS_AVX ? YMM_SIZE : XMM_SIZE;
}

static bool has_masked_access(const IrFunction *function, uint32_t lane_size) {
    return lane_size >= 4 && (function->features & X64_HAS_AVX);
}

static IrValue masked_access(IrBuilder *builder, IrType lane, IrValue address, IrValue mask,
                             IrValue stored) {
    IrFunction *function = builder->function;
    IrType type = ir_type(function, mask);
    bool is_single = ir_type_size(lane) == 4;
    X64Code length = x64_length_code(ir_type_size(type));
    if (stored)
        return ir_emit(builder,
                       ir_intrinsic_new(function, IR_INTRINSIC_EFFECT, IR_VOID,
                                        (is_single ? X64_MASKMOVPS_TO : X64_MASKMOVPD_TO) | length,
                                        (IrValue[]){address, mask, stored}, 3));
    return ir_emit(builder, ir_intrinsic_new(function, IR_INTRINSIC_EFFECT, type,
                                             (is_single ? X64_MASKMOVPS : X64_MASKMOVPD) | length,
                                             (IrValue[]){mask, address}, 2));
}

const IrVectorMachine x64_vector_machine = {preferred_size, expand_vector_operation,
                                            has_masked_access, masked_access,
                                            .resizes_directly = false};
