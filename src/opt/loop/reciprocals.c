/* Under -freciprocal-math, a division becomes a multiplication wherever one reciprocal can serve
 * several: in a loop that does not change the divisor, or in a block that keeps dividing by it.
 *
 *     x /= n, y /= n, z /= n;               r = 1 / n, x *= r, y *= r, z *= r;
 *
 * Each division gets its own reciprocal, which `hoist` then moves and `simplify` merges. Keeps the
 * flow.
 */
#include "opt/loop/loop.h"

enum { FEWEST_SHARING = 3 };

/* A constant divisor is the simplifier's. */
static bool is_candidate(const IrFunction *function, const IrInst *inst) {
    return inst->op == IR_FDIV && is_pure(inst) && inst->type != IR_F80 &&
           !ir_is_constant(function, inst->b) && !is_float_constant(function, inst->a, 1);
}

static void multiply_by_reciprocal(IrFunction *function, IrValue value) {
    IrInst inst = function->insts[value];
    IrBuilder builder = builder_before(function, value);
    inst.op = IR_MUL;
    inst.b = ir_binary(&builder, IR_FDIV, ir_float_constant(function, inst.type, 1), inst.b);
    function->insts[value] = inst;
}

/* Of the divisions by one value. */
typedef struct Tally {
    const IrBlock *block;
    uint32_t count;
} Tally;

static bool share_in_block(IrFunction *function, const IrBlock *block, Tally *tallies) {
    IR_EACH_INST (value, function, block) {
        const IrInst *inst = &function->insts[value];
        if (is_candidate(function, inst)) {
            Tally *tally = &tallies[inst->b];
            *tally = (Tally){block, tally->block == block ? tally->count + 1 : 1};
        }
    }
    bool changed = false;
    IR_EACH_INST (value, function, block) {
        const IrInst *inst = &function->insts[value];
        if (!is_candidate(function, inst))
            continue;
        if (tallies[inst->b].count >= FEWEST_SHARING ||
            (block->loop && loop_is_invariant(function, block->loop, inst->b))) {
            multiply_by_reciprocal(function, value);
            changed = true;
        }
    }
    return changed;
}

bool share_reciprocals(Pass *pass) {
    IrFunction *function = pass->function;
    if (!has_options(function, CODE_RECIPROCAL_MATH))
        return false;
    Tally *tallies = ARENA_ARRAY(pass->arena, Tally, function->value_count);
    bool changed = false;
    IR_EACH_BLOCK (block, function)
        changed |= share_in_block(function, block, tallies);
    return changed;
}
