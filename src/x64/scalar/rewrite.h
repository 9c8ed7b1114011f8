/* What the rules of this folder share. rewrite.c applies them. */
#ifndef LRCC_X64_SCALAR_REWRITE_H
#define LRCC_X64_SCALAR_REWRITE_H

#include "x64/scalar/scalar.h"

typedef struct Uses {
    uint32_t count;
    uint32_t in_sums; /* of a product: how many of them could fuse with it */
    IrValue last_user;
} Uses;

typedef struct Rewriter {
    IrFunction *function;
    Uses *uses; /* by value */
    uint32_t value_count;
    IrValue current;
} Rewriter;

static inline IrInst inst_at(const Rewriter *rewriter, IrValue value) {
    return rewriter->function->insts[value];
}

/* Whether the value is this operation, so near that the current instruction may redo its work. */
bool rewrite_can_see(const Rewriter *rewriter, IrValue value, IrOp op);

/* Whether, moreover, nothing else uses it. */
bool rewrite_can_absorb(const Rewriter *rewriter, IrValue value, IrOp op);

/* Makes the current value an intrinsic, and drops what only it had used. The operands end at the
 * first IR_NONE. Gives false, having done nothing, if the function's features lack the instruction.
 */
bool rewrite_as(Rewriter *rewriter, IrOp op, X64Code code, IrValue a, IrValue b, IrValue c);

/* The same with any instruction. */
void rewrite_with(Rewriter *rewriter, IrInst inst);

/* integer.c and floating.c. Each may rewrite the current value. */
void rewrite_integer(Rewriter *rewriter, IrInst inst);
void rewrite_library_call(Rewriter *rewriter, IrInst call);
void rewrite_sum(Rewriter *rewriter, IrInst sum);

bool rewrite_is_floating_sum(const IrInst *inst);

#endif
