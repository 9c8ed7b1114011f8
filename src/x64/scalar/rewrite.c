/* Walks a function that has features beyond the baseline, and tries the rules on each instruction.
 *
 * This comes after inlining, so code from a plain inline function gains its caller's instructions.
 * Each block is walked backward, so that a rule sees a whole expression before its parts change.
 */
#include "x64/scalar/rewrite.h"

/* Outside SSA form, an operand may be a variable that has changed in between. */
bool rewrite_can_see(const Rewriter *rewriter, IrValue value, IrOp op) {
    const IrFunction *function = rewriter->function;
    return function->is_ssa && function->insts[value].op == op &&
           !(function->insts[value].flags & IR_VOLATILE) && value < rewriter->value_count &&
           ir_block_of(function, value) == ir_block_of(function, rewriter->current);
}

bool rewrite_can_absorb(const Rewriter *rewriter, IrValue value, IrOp op) {
    return rewrite_can_see(rewriter, value, op) && rewriter->uses[value].count == 1;
}

static void add_uses(Rewriter *rewriter, IrValue user) {
    IrInst *inst = &rewriter->function->insts[user];
    IR_EACH_OPERAND (operand, inst) {
        if (*operand >= rewriter->value_count)
            continue;
        Uses *uses = &rewriter->uses[*operand];
        uses->count++;
        uses->in_sums += rewrite_is_floating_sum(inst);
        uses->last_user = user;
    }
}

static void drop_uses(Rewriter *rewriter, IrInst inst) {
    IrFunction *function = rewriter->function;
    IR_EACH_OPERAND (operand, &inst) {
        if (!*operand || *operand >= rewriter->value_count)
            continue;
        IrInst used = function->insts[*operand];
        rewriter->uses[*operand].in_sums -= rewrite_is_floating_sum(&inst);
        if (--rewriter->uses[*operand].count == 0 && ir_has_trait(&used, IR_PURE) &&
            !ir_has_effect(&used)) {
            ir_unlink(function, *operand);
            drop_uses(rewriter, used);
        }
    }
}

void rewrite_with(Rewriter *rewriter, IrInst inst) {
    IrInst old = inst_at(rewriter, rewriter->current);
    rewriter->function->insts[rewriter->current] = inst;
    add_uses(rewriter, rewriter->current);
    drop_uses(rewriter, old);
}

bool rewrite_as(Rewriter *rewriter, IrOp op, X64Code code, IrValue a, IrValue b, IrValue c) {
    IrFunction *function = rewriter->function;
    if (!x64_has_instruction(function->features, code))
        return false;
    IrValue operands[] = {a, b, c};
    rewrite_with(rewriter, ir_intrinsic_new(function, op, inst_at(rewriter, rewriter->current).type,
                                            code, operands, 1 + !!b + !!c));
    return true;
}

void scalar_use_features(X64 *x64) {
    IrFunction *function = x64->function;
    Rewriter rewriter = {function, ARENA_ARRAY(&x64->arena, Uses, function->value_count),
                         function->value_count, IR_NONE};
    IR_EACH_BLOCK (block, function)
        IR_EACH_INST (value, function, block)
            add_uses(&rewriter, value);
    IR_EACH_BLOCK (block, function) {
        for (IrValue value = block->last; value; value = function->places[value].previous) {
            IrInst inst = function->insts[value];
            rewriter.current = value;
            if (inst.op == IR_CALL)
                rewrite_library_call(&rewriter, inst);
            else if (rewrite_is_floating_sum(&inst))
                rewrite_sum(&rewriter, inst);
            else
                rewrite_integer(&rewriter, inst);
        }
    }
}
