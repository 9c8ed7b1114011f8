/* Counts the uses of each value, and so decides which are deferred: computed by their one user. */
#include "x64/select.h"

/* A long double counts for more, so that no tree overflows the x87's eight registers. */
enum { DEEPEST_TREE = 30, LONG_DOUBLE_DEPTH = 5 };

IrValue high_half_of(const Selector *selector, IrValue value) {
    const IrInst *low = inst_of(selector, value);
    if (LIKELY(low->op != IR_MUL) || !selector->x64->optimize)
        return IR_NONE;
    IrValue next = selector->function->places[value].next;
    for (int steps = 0; next && steps < 4; steps++, next = selector->function->places[next].next) {
        const IrInst *high = inst_of(selector, next);
        if (high->op == IR_UMULH && high->a == low->a && high->b == low->b)
            return next;
    }
    return IR_NONE;
}

static uint8_t note_use(Selector *selector, IrValue value, uint32_t epoch) {
    ValueState *state = &selector->values[value];
    state->is_deferred = !state->use_count && state->epoch == epoch;
    state->use_count = state->use_count ? 2 : 1;
    return state->is_deferred ? state->depth : 0;
}

static void note_phi_inputs(Selector *selector, IrEdge edge, uint32_t epoch) {
    IR_EACH_PHI (phi, selector->function, edge.block) {
        IrValue input = inst_of(selector, phi)->inputs[edge.index];
        note_use(selector, input, epoch);
        selector->values[input].feeds_phi = true;
    }
}

/* A call is never part of a tree: the x87 stack must be empty when it is made. */
static bool is_call(const Selector *selector, const IrInst *inst) {
    return inst->op == IR_THREAD_ADDRESS && thread_address_is_call(selector, inst->a);
}

/* An epoch ends at each side effect and at each block's end, since terminators count as effects. */
void decide_deferrals(Selector *selector) {
    IrFunction *function = selector->function;
    uint32_t epoch = 1;
    IrValue high_half = IR_NONE;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            IrInst *inst = &function->insts[value];
            if (inst->op == IR_PHI)
                continue;
            if (value == block->last && block->successors.count == 1)
                note_phi_inputs(selector, block->successors.items[0], epoch);
            uint8_t depth = 0;
            IR_EACH_OPERAND (operand, inst) {
                uint8_t below = note_use(selector, *operand, epoch);
                depth = MAX(depth, below);
            }
            depth += inst->type == IR_F80 ? LONG_DOUBLE_DEPTH : 1;
            if (ir_has_effect(inst)) {
                epoch++;
                selector->frame_is_private &= !ir_uses_stack(inst);
            } else if (high_half_of(selector, value)) {
                high_half = high_half_of(selector, value);
            } else if (depth < DEEPEST_TREE && value != high_half && !is_call(selector, inst)) {
                selector->values[value].epoch = epoch;
                selector->values[value].depth = depth;
            }
        }
    }
}
