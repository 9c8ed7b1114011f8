/* What passes ask of single instructions and blocks: their effects, sizes and shapes. */
#include "opt/inspect.h"

/* A vector is an aggregate to a function whose registers are too small for it. */
static bool same_passing(IrType type, const IrAggregate *aggregate, IrPassing expected) {
    if (aggregate)
        return expected.aggregate && aggregate->size == expected.aggregate->size;
    if (expected.aggregate)
        return ir_is_vector(type) && ir_type_size(type) == expected.aggregate->size;
    return type == expected.type;
}

bool call_matches(const IrFunction *caller, const IrInst *call, const IrFunction *callee) {
    uint32_t named = IR_FIRST_ARGUMENT + callee->parameters.count;
    if (call->count < named || (call->count > named && !callee->is_variadic) ||
        (call->call->flags & (IR_CALL_FORWARDS | IR_CALL_OUTSIDE)) ||
        !(call->call->flags & IR_CALL_MICROSOFT) == callee->is_microsoft ||
        !same_passing(call->type, call->call->result, callee->result))
        return false;
    for (uint32_t i = 0; i < callee->parameters.count; i++)
        if (!same_passing(ir_type(caller, call->call->operands[IR_FIRST_ARGUMENT + i]),
                          call->call->aggregates ? call->call->aggregates[i] : NULL,
                          callee->parameters.items[i]))
            return false;
    return true;
}

bool is_self_call(const IrFunction *function, const IrInst *inst) {
    return inst->op == IR_CALL && direct_callee(function, inst) == function->symbol &&
           call_matches(function, inst, function);
}

bool only_returns(const IrFunction *function, const IrBlock *block) {
    IrValue value = block->first;
    if (function->insts[value].op == IR_PHI)
        value = function->places[value].next;
    return function->insts[value].op == IR_RETURN;
}

IrValue returned_from(const IrFunction *function, const IrBlock *block, uint32_t predecessor) {
    IrValue value = function->insts[block->last].a;
    return value == block->first ? function->insts[value].inputs[predecessor] : value;
}

bool may_trap(const IrFunction *function, const IrInst *inst) {
    return ir_has_trait(inst, IR_TRAPS) &&
           (!ir_is_constant(function, inst->b) || !function->insts[inst->b].bits);
}

static bool computes_on_floats(const IrInst *inst) {
    switch (inst->op) {
    case IR_VCONVERT:
    case IR_VCONVERT_UNSIGNED: return ir_is_float(inst->detail) || ir_is_float(inst->offset);
    case IR_VADD:
    case IR_VSUB:
    case IR_VMUL:
    case IR_VDIV:
    case IR_VMIN:
    case IR_VMAX:
    case IR_VSQRT:
    case IR_VCOMPARE:
    case IR_INTRINSIC: return ir_is_float(inst->detail);
    default: return false;
    }
}

/* Even a quiet comparison or a widening raises the invalid exception, for a signalling NaN. */
bool may_raise(const IrFunction *function, const IrInst *inst) {
    IrOp op = inst->op;
    if (!ir_has_trait(inst, IR_PURE) || (function->options & CODE_NO_TRAPPING_MATH))
        return false;
    if (ir_has_trait(inst, IR_ON_VECTORS | IR_LIST))
        return computes_on_floats(inst);
    IrType source = ir_type(function, inst->a);
    if (op == IR_SELECT)
        return ir_is_minimum_or_maximum(function, inst);
    if (op == IR_INT_TO_FLOAT || op == IR_UINT_TO_FLOAT)
        return ir_type_size(inst->type) <= ir_type_size(source);
    return !ir_is_integer(source) && op != IR_COPY && op != IR_NEG && op != IR_FABS &&
           op != IR_BITCAST;
}

bool can_repeat_before(const IrFunction *function, IrValue value, IrValue user) {
    enum { FARTHEST_REPEAT = 32 };
    const IrInst *inst = &function->insts[value];
    if (!is_pure(inst) || !may_raise(function, inst))
        return is_pure(inst);
    for (int steps = 0; user && user != value && steps < FARTHEST_REPEAT; steps++) {
        if (runs_other_code(&function->insts[user]))
            return false;
        const IrBlock *block = ir_block_of(function, user);
        user = user == block->first && block->predecessors.count == 1
                   ? ir_predecessor(block, 0)->last
                   : function->places[user].previous;
    }
    return user == value;
}

uint32_t body_size(const IrFunction *function) {
    enum { MOST_PER_MACHINE_INSTRUCTION = 8 };
    uint32_t size = 0;
    uint32_t bulk = 0;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            const IrInst *inst = &function->insts[value];
            size += inst_size(inst);
            bulk += ir_has_trait(inst, IR_LIST) ? 1 + inst->count : 1;
        }
    }
    return MAX(size, bulk / MOST_PER_MACHINE_INSTRUCTION);
}
