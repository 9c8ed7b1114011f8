/* Counts the uses of each value, and so decides which are deferred: computed by their one user.
 *
 * A value is deferred if no side effect stands between it and that user. So instruction selection
 * sees expression trees, and can cover several nodes of one with a single instruction.
 */
#include "backend/backend.h"

enum { DEEPEST_TREE = 30 };

static uint8_t note_use(ValueState *values, IrValue value, uint32_t epoch) {
    ValueState *state = &values[value];
    state->is_deferred = !state->use_count && state->epoch == epoch;
    state->use_count = state->use_count ? 2 : 1;
    return state->is_deferred ? state->depth : 0;
}

static void note_phi_inputs(const IrFunction *function, ValueState *values, IrEdge edge,
                            uint32_t epoch) {
    IR_EACH_PHI (phi, function, edge.block) {
        IrValue input = function->insts[phi].inputs[edge.index];
        note_use(values, input, epoch);
        values[input].feeds_phi = true;
    }
}

/* An epoch ends at each side effect and at each block's end, since terminators count as effects. */
bool backend_decide_deferrals(IrFunction *function, ValueState *values, const DeferralRules *rules,
                              void *context) {
    uint32_t epoch = 1;
    bool uses_stack = false;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            IrInst *inst = &function->insts[value];
            if (inst->op == IR_PHI)
                continue;
            if (value == block->last && block->successors.count == 1)
                note_phi_inputs(function, values, block->successors.items[0], epoch);
            uint8_t depth = 0;
            IR_EACH_OPERAND (operand, inst) {
                uint8_t below = note_use(values, *operand, epoch);
                depth = MAX(depth, below);
            }
            depth += 1 + rules->extra_depths[inst->type];
            bool (*is_root)(void *, IrValue) = rules->is_root[inst->op];
            if (ir_has_effect(inst)) {
                epoch++;
                uses_stack |= ir_uses_stack(inst);
            } else if (!(is_root && is_root(context, value)) && depth < DEEPEST_TREE) {
                values[value].epoch = epoch;
                values[value].depth = depth;
            }
        }
    }
    return uses_stack;
}

bool backend_is_frame_private(const IrFunction *function, const ValueState *values) {
    for (IrValue value = 1; value < function->value_count; value++)
        if (function->insts[value].op == IR_SLOT && values[value].use_count)
            return false;
    return !function->calls_setjmp;
}
