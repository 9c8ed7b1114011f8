/* Vectors as operands in memory, constant vectors, and the operations that only change a vector's
 * size. src/x64/vector has turned all the other operations into intrinsics.
 */
#include "x64/simd/private.h"

/* ---- Constants ---- */

static bool is_all(const IrInst *constant, uint8_t byte) {
    for (uint32_t i = 0; i < ir_type_size(constant->type); i++)
        if (constant->bytes[i] != byte)
            return false;
    return true;
}

typedef struct ConstantState {
    uint32_t pool_end; /* just past its item, or 0 */
    const IrBlock *block;
    Register reg; /* holds it in that block */
} ConstantState;

static ConstantState *state_of(Selector *selector, IrValue constant) {
    Arena *arena = &selector->x64->arena;
    ConstantState *state = map_get(&selector->vector_constants, constant);
    if (!state)
        map_put(arena, &selector->vector_constants, constant,
                state = ARENA_NEW(arena, ConstantState));
    return state;
}

static RmOperand pool_vector(Selector *selector, IrValue constant) {
    ObjCode *code = &selector->x64->assembler.code;
    ConstantState *state = state_of(selector, constant);
    if (!state->pool_end) {
        ObjPoolItem item = {.size = size_of(selector, constant)};
        memcpy(item.bits, inst_of(selector, constant)->bytes, item.size);
        VECTOR_PUSH(NULL, code->pool, item);
        state->pool_end = code->pool.count;
    }
    return (RmOperand){.mode = MODE_POOL, .reference = state->pool_end - 1};
}

/* Zeros and ones come from any register's own bits, so those instructions read nothing. */
static Register compute_constant(Selector *selector, IrValue value, Register wanted) {
    const IrInst *inst = inst_of(selector, value);
    Register target = result_register(selector, inst->type, wanted);
    X64Code ones = (inst->type == IR_V512 ? X64_PTERNLOGD : X64_PCMPEQD) |
                   x64_length_code(ir_type_size(inst->type));
    if (is_all(inst, 0))
        add_inst(selector, FORM_ZERO, 4, target, (RmOperand){0});
    else if (is_all(inst, UINT8_MAX) && x64_has_instruction(selector->function->features, ones))
        add_simd(selector, ones, target, NO_REGISTER, (RmOperand){0}, UINT8_MAX)->roles[FIELD_REG] =
            ROLE_WRITE;
    else
        load_from(selector, inst->type, inst->type, pool_vector(selector, value), target);
    return target;
}

/* One register serves a whole block. If they run short, the allocator makes the constant again. */
Register use_vector_constant(Selector *selector, IrValue value) {
    ConstantState *state = state_of(selector, value);
    if (state->block != selector->block || !state->reg || !selector->x64->optimize) {
        state->block = selector->block;
        state->reg = compute_constant(selector, value, NO_REGISTER);
        VECTOR_LAST(selector->machine->insts).flags |= MACHINE_REMATERIALIZABLE;
    }
    return state->reg;
}

/* ---- Operands in memory ---- */

/* Whether it is an intrinsic that gives its operand's low lane, with zeros above. */
static bool is_lane_move(const IrInst *inst) {
    return inst->op == IR_INTRINSIC &&
           (inst->call->code == X64_MOVD_IN || inst->call->code == X64_MOVQ_IN ||
            inst->call->code == X64_MOVQ);
}

/* Looks through what leaves the low `size` bytes as they are. */
static IrValue low_part_of(const Selector *selector, IrValue value, uint32_t size) {
    while (selector->values[value].is_deferred) {
        const IrInst *inst = inst_of(selector, value);
        if (is_lane_move(inst) && x64_instruction(inst->call->code)->element >= size)
            value = inst->call->operands[0];
        else if (inst->op == IR_COPY || inst->op == IR_BITCAST || inst->op == IR_VWIDEN ||
                 (ir_has_trait(inst, IR_ON_VECTORS) && is_vector_alias(selector, inst)))
            value = inst->a;
        else
            break;
    }
    return value;
}

static bool is_aligned(const Selector *selector, const IrInst *load, uint32_t alignment) {
    const IrInst *address = inst_of(selector, load->a);
    uint32_t known = 1;
    if (address->op == IR_SLOT)
        known = address->slot->alignment;
    else if (address->op == IR_SYMBOL && ir_symbol_is_internal(address->symbol))
        known = address->symbol->alignment;
    return alignment == 1 ||
           (known >= alignment && ((uint32_t)address->addend + load->offset) % alignment == 0);
}

bool is_in_memory(const Selector *selector, IrValue value, uint32_t size, uint32_t alignment) {
    value = low_part_of(selector, value, size);
    const IrInst *inst = inst_of(selector, value);
    if (inst->op == IR_VECTOR_CONSTANT)
        return ir_type_size(inst->type) >= size && !is_all(inst, 0);
    if (inst->op == IR_CONSTANT)
        return inst->bits && size <= sizeof inst->bits;
    return foldable_load(selector, value, size) && is_aligned(selector, inst, alignment);
}

IrValue repeated_lane(const Selector *selector, IrValue value, uint32_t size) {
    while (deferred(selector, value, IR_COPY))
        value = inst_of(selector, value)->a;
    const IrInst *inst = deferred(selector, value, IR_INTRINSIC);
    if (!inst || inst->count != 1)
        return IR_NONE;
    const X64Instruction *row = x64_instruction(inst->call->code);
    bool repeats = row->shape == X64_SHAPE_FROM_LANE && row->element == size &&
                   x64_code_length(inst->call->code) == ir_type_size(inst->type) &&
                   !is_lane_move(inst);
    IrValue lane = inst->call->operands[0];
    return repeats && is_in_memory(selector, lane, size, 1) ? lane : IR_NONE;
}

RmOperand vector_operand(Selector *selector, IrValue value, uint32_t size, uint32_t alignment) {
    if (!is_in_memory(selector, value, size, alignment))
        return in_register(use_value(selector, value));
    value = low_part_of(selector, value, size);
    const IrInst *inst = inst_of(selector, value);
    if (inst->op == IR_CONSTANT)
        return pool_constant(selector, MAX(size, 4), inst->bits);
    return inst->op == IR_LOAD ? memory_at(selector, inst->a, inst->offset)
                               : pool_vector(selector, value);
}

/* ---- Changes of size ---- */

bool is_vector_alias(const Selector *selector, const IrInst *inst) {
    if (inst->op == IR_VWIDEN)
        return !ir_is_integer(inst_of(selector, inst->a)->type);
    return (inst->op == IR_VPART || (inst->op == IR_VEXTRACT && ir_is_float(inst->type))) &&
           inst->offset == 0;
}

/* A scalar load zeroes the other lanes too. */
static Register compute_lane_move(Selector *selector, SimdOperation move, Register wanted) {
    uint32_t size = x64_instruction(move.code)->element;
    if (move.code == X64_MOVQ || !is_in_memory(selector, move.operands[0], size, 1))
        return compute_simd(selector, move, wanted);
    RmOperand source = vector_operand(selector, move.operands[0], size, 1);
    Register target = result_register(selector, move.type, wanted);
    add_inst(selector, FORM_MOVS, size, target, source);
    return target;
}

static SimdOperation extraction_of_part(const Selector *selector, const IrInst *part) {
    X64Code code = X64_EXTRACTF128 | X64_256;
    if (inst_of(selector, part->a)->type == IR_V512)
        code = (part->type == IR_V256 ? X64_EXTRACTI64X4 : X64_EXTRACTI32X4) | X64_512;
    return (SimdOperation){code, part->type, {part->a}, .immediate = part->offset};
}

bool store_extracted(Selector *selector, RmOperand target, uint32_t size, IrValue value) {
    const IrInst *inst = inst_of(selector, value);
    if (!selector->values[value].is_deferred || (inst->op == IR_VPART && inst->offset == 0))
        return false;
    SimdOperation operation =
        inst->op == IR_VPART ? extraction_of_part(selector, inst) : operation_of(selector, value);
    X64Code code = operation.code;
    X64Operand result = x64_result(code);
    if ((code == X64_MOVD_OUT || code == X64_MOVQ_OUT) && size == x64_instruction(code)->element) {
        add_inst(selector, FORM_MOVS_TO, size, use_value(selector, operation.operands[0]), target);
        return true;
    }
    if (result.place != X64_AT_RM || (code & (X64_MERGE | X64_ZERO | X64_ROUND)) ||
        x64_memory_size(code, result.kind) != size)
        return false;
    store_simd(selector, operation, target);
    return true;
}

Register compute_vector_operation(Selector *selector, IrValue value, Register wanted) {
    const IrInst *inst = inst_of(selector, value);
    if (inst->op == IR_VECTOR_CONSTANT)
        return compute_constant(selector, value, wanted);
    if (inst->op == IR_VPART)
        return compute_simd(selector, extraction_of_part(selector, inst), wanted);
    if (inst->op == IR_VWIDEN) {
        X64Code code = size_of(selector, inst->a) == 8 ? X64_MOVQ_IN : X64_MOVD_IN;
        return compute_lane_move(selector, (SimdOperation){code, inst->type, .operands = {inst->a}},
                                 wanted);
    }
    if (!ir_has_trait(inst, IR_LIST))
        internal_error("an operation on vectors is left for instruction selection");
    if (is_lane_move(inst))
        return compute_lane_move(selector, operation_of(selector, value), wanted);
    if (x64_instruction(inst->call->code)->shape == X64_SHAPE_WITH_CARRY)
        return compute_with_carry_flag(selector, value);
    return compute_simd(selector, operation_of(selector, value), wanted);
}
