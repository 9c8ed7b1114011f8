/* What passes ask of single instructions and blocks: their effects, sizes and shapes. */
#ifndef LRCC_OPT_INSPECT_H
#define LRCC_OPT_INSPECT_H

#include "ir/ir.h"

static inline bool is_leaf(const IrFunction *function, IrValue value) {
    return ir_has_trait(&function->insts[value], IR_LEAF);
}

static inline bool is_pointer_step(const IrInst *inst) {
    return (inst->op == IR_ADD || inst->op == IR_SUB) && (inst->flags & IR_IN_BOUNDS);
}

/* Either zero counts as 0. */
static inline bool is_float_constant(const IrFunction *function, IrValue value, double number) {
    return ir_is_constant(function, value) && ir_float_value(&function->insts[value]) == number;
}

static inline bool has_options(const IrFunction *function, CodeOptions all) {
    return (function->options & all) == all;
}

/* ---- Calls and returns ---- */

/* The function that a CALL names, or NULL. */
static inline IrSymbol *direct_callee(const IrFunction *function, const IrInst *call) {
    const IrInst *callee = &function->insts[call->call->operands[IR_CALLEE]];
    return callee->op == IR_SYMBOL && callee->symbol->is_function && !callee->addend
               ? callee->symbol
               : NULL;
}

/* Old C may call a function with other arguments than it takes. */
bool call_matches(const IrFunction *caller, const IrInst *call, const IrFunction *callee);
bool is_self_call(const IrFunction *function, const IrInst *inst);

/* Whether the block has nothing but a return, and perhaps one phi; and what that returns. */
bool only_returns(const IrFunction *function, const IrBlock *block);
IrValue returned_from(const IrFunction *function, const IrBlock *block, uint32_t predecessor);

/* ---- Effects ---- */

static inline bool is_writer(const IrInst *inst) {
    return ir_has_trait(inst, IR_WRITES);
}

/* A division by a constant other than 0 becomes a multiplication, so it cannot trap. */
bool may_trap(const IrFunction *function, const IrInst *inst);

/* Whether it may raise a floating-point exception, which the program can trap or ask about. */
bool may_raise(const IrFunction *function, const IrInst *inst);

/* Whether it can be repeated, merged with its equal, or left out. Even so it may trap or raise, and
 * then must not run where the program would not have run it.
 */
static inline bool is_pure(const IrInst *inst) {
    return ir_has_trait(inst, IR_PURE) && !(inst->flags & IR_VOLATILE);
}

/* Whether it runs code that may never come back, or may look at the floating-point flags. */
static inline bool runs_other_code(const IrInst *inst) {
    return inst->op == IR_CALL || inst->op == IR_ASM || inst->op == IR_INTRINSIC_EFFECT ||
           inst->op == IR_CHECK;
}

/* Whether a value may be computed again, just before `user`. If it may raise a flag, nothing must
 * lie between that could have cleared it.
 */
bool can_repeat_before(const IrFunction *function, IrValue value, IrValue user);

/* A call whose result depends on its arguments alone. It may still trap, or never return. */
static inline bool is_const_call(const IrInst *inst) {
    return inst->op == IR_CALL &&
           (inst->call->flags & (IR_CALL_NO_READS | IR_CALL_CATCHES)) == IR_CALL_NO_READS &&
           !(inst->flags & IR_VOLATILE) && !inst->call->result && !inst->call->aggregates;
}

/* ---- Costs ----
 *
 * The passes price code for a typical machine. It has a select, 32-bit constants in instructions,
 * and addresses of the form base + (index << shift) + offset. Where a machine has less, the code is
 * as right, only slower; and schedule.c allows for what its IrMachineTraits say.
 */

enum { LARGEST_INDEX_SHIFT = 3 };

/* About how many machine instructions this one will take. */
static inline uint32_t inst_size(const IrInst *inst) {
    switch (inst->op) {
    case IR_PHI:
    case IR_COPY:
    case IR_SET:
    case IR_PARAMETER:
    case IR_TRUNCATE:
    case IR_VWIDEN:
    case IR_JUMP:
    case IR_RETURN:
    case IR_UNREACHABLE: return 0;
    case IR_CALL: return inst->count;
    case IR_ASM: return 1 + (uint32_t)strlen(inst->call->assembly->text) / 16;
    case IR_SWITCH: return 3 + inst->cases->count;
    case IR_COPY_MEMORY:
    case IR_ZERO_MEMORY: return 3;
    default: return 1;
    }
}

/* The same for a body. Nothing that a copy would have to hold is wholly free. */
uint32_t body_size(const IrFunction *function);

#endif
