/* Three-address code: the one form that lowering writes, passes improve and the back end reads.
 *
 * A function is an array of 16-byte instructions, and a value is the index of the instruction that
 * computes it, so every temporary has one definition, which dominates its uses. C's scalar locals
 * are VARIABLE values, which SET assigns any number of times, until the optimizer turns them into
 * phis. Whatever needs an address lives in a slot of the frame. ops.def lists the operations.
 *
 * unit.h and function.h have the structures. What can be done with them follows here, and for
 * vectors in vector.h.
 */
#ifndef LRCC_IR_H
#define LRCC_IR_H

#include "ir/check.h"
#include "ir/function.h"
#include "ir/notes.h"
#include "ir/vector.h"

/* ---- Editing ---- */

/* Adds a value that is in no block yet. */
IrValue ir_value_new(IrFunction *function, IrInst inst, Location location);

/* Puts `value` into `block` ahead of `before`, or at the end if that is IR_NONE. */
void ir_insert(IrFunction *function, IrBlock *block, IrValue before, IrValue value);

/* Takes `value` out of its block. It may be inserted again. */
void ir_unlink(IrFunction *function, IrValue value);

/* Notes that a variable holds the value, if the function keeps names. `name` may be NULL. */
static inline void ir_name_value(IrFunction *function, IrValue value, const char *name) {
    if (UNLIKELY(function->keeps_names) && value && name)
        VECTOR_PUSH(&function->arena, function->named_values, (IrNamedValue){value, name});
}

/* What stands for a value now. A pass that replaces one leaves a NOP, whose `a` leads on. */
static inline IrValue ir_resolve(const IrFunction *function, IrValue value) {
    while (UNLIKELY(function->insts[value].op == IR_NOP) && value)
        value = function->insts[value].a;
    return value;
}

/* Adds a phi at the start of `block`, with IR_NONE for each predecessor. */
IrValue ir_phi_new(IrFunction *function, IrBlock *block, IrType type);

/* Gives `from` one more successor. The phis of `to` get IR_NONE for it, as their last input. */
void ir_add_edge(IrFunction *function, IrBlock *from, IrBlock *to);

/* Points one successor of `from` at `to`, adjusting the phis at both targets likewise. */
void ir_redirect_edge(IrFunction *function, IrBlock *from, uint32_t successor, IrBlock *to);

/* Makes the block end in a jump to one of its successors, and drops the other edges. */
void ir_keep_successor(IrFunction *function, IrBlock *block, uint32_t successor);
void ir_remove_successors(IrFunction *function, IrBlock *block);

/* Gives the successors of `from` to `to`, which has none. */
void ir_move_successors(IrBlock *from, IrBlock *to);

/* Puts a block that only jumps on an edge. The caller places it. */
IrBlock *ir_split_edge(IrFunction *function, IrBlock *from, uint32_t successor);

/* Moves what follows `value`, and the successors, to a new block. The caller places that, and ends
 * the old one.
 */
IrBlock *ir_split_block(IrFunction *function, IrValue value);

/* Drops the blocks that the entry cannot reach. Says whether there were any. */
bool ir_remove_unreachable(IrFunction *function);

/* ---- Building ---- */

/* Places `block` and goes on in it. An unfinished current block jumps to it. */
void ir_start_block(IrBuilder *builder, IrBlock *block);

/* Inserts any instruction as it is. */
IrValue ir_emit(IrBuilder *builder, IrInst inst);

/* The value that a pure instruction equals, if that is a leaf or one of its operands. Otherwise
 * IR_NONE, and `inst` may have been put in its usual form, with a constant on the right.
 */
IrValue ir_fold(IrFunction *function, IrInst *inst);

/* Folds a pure instruction, or else inserts it. */
IrValue ir_compute(IrBuilder *builder, IrInst inst);

IrValue ir_unary(IrBuilder *builder, IrOp op, IrType type, IrValue a);
IrValue ir_binary(IrBuilder *builder, IrOp op, IrValue a, IrValue b);

/* As ir_binary, with an integer constant of the right type as b. */
IrValue ir_immediate(IrBuilder *builder, IrOp op, IrValue a, int64_t b);

/* Pointer arithmetic, by ADD or SUB. See IR_IN_BOUNDS. */
IrValue ir_step_address(IrBuilder *builder, IrOp op, IrValue address, IrValue bytes);

IrValue ir_compare(IrBuilder *builder, IrCondition condition, IrValue a, IrValue b);
IrValue ir_select(IrBuilder *builder, IrValue condition, IrValue if_true, IrValue if_false);
IrValue ir_extend(IrBuilder *builder, IrType type, IrType from, IrValue a);

/* The same bits in another type of up to 8 bytes, cut short or with zeros added. */
IrValue ir_reinterpret(IrBuilder *builder, IrValue value, IrType type);

void ir_set(IrBuilder *builder, IrValue variable, IrValue value);

/* What a load or store touches. */
typedef struct IrAccess {
    IrValue base;
    IrType type; /* in memory */
    int64_t offset;
    uint16_t alias;
    bool is_volatile;
} IrAccess;

/* Gives an i32 for s8 to u16, and an i64 for s32 and u32. */
IrValue ir_load(IrBuilder *builder, IrAccess access);

/* An integer wider than the type in memory is cut to it. */
void ir_store(IrBuilder *builder, IrAccess access, IrValue value);

/* A call with room for its operands, all IR_NONE. Fill it in, then pass it to ir_emit. */
IrInst ir_call_new(IrFunction *function, IrType result, uint32_t argument_count);

/* An ASM with one value, or IR_NONE, for each of the operands that `assembly` describes. */
IrInst ir_asm_new(IrFunction *function, const IrAsm *assembly, const IrValue *values,
                  uint32_t count);

/* Terminators. Each does nothing where the builder has no block. */
void ir_jump(IrBuilder *builder, IrBlock *target);
void ir_branch(IrBuilder *builder, IrValue condition, IrBlock *if_true, IrBlock *if_false,
               unsigned flags);

/* Ends the block with RETURN, TRAP, UNREACHABLE or JUMP_INDIRECT. The last needs ir_add_edge for
 * each labelled block, and a function has at most one: every computed goto jumps to it.
 */
void ir_end(IrBuilder *builder, IrOp op, IrValue operand);

typedef struct IrSwitchArm {
    int64_t low, high; /* as constants of the value's type, compared as signed */
    IrBlock *target;
} IrSwitchArm;

/* The arms are disjoint and in any order; this sorts them. */
void ir_switch(IrBuilder *builder, IrValue value, IrBlock *otherwise, IrSwitchArm *arms,
               uint32_t count);

/* ---- Text and checks ---- */

void ir_print_function(Buffer *out, const IrFunction *function);

/* Prints a symbol's declaration, with its data if it has any. */
void ir_print_symbol(Buffer *out, const IrSymbol *symbol);

/* Prints the fixed registers, and the assembly that stands outside functions. */
void ir_print_unit_assembly(Buffer *out, const IrUnit *unit);

typedef VECTOR(IrFunction *) IrFunctions;

/* Reads what the printers write, adding to `unit` and to `functions`, which grows in the unit's
 * arena. On bad text, writes `path:line:column: error: ...` to `error` and gives false.
 */
bool ir_read(IrUnit *unit, const char *path, const char *text, IrFunctions *functions,
             Buffer *error);

/* Checks all that this header and ops.def promise. If not so, says why in `error`. */
bool ir_verify(const IrFunction *function, Buffer *error);

/* The same for each function of a whole unit, and for its symbols. */
bool ir_verify_unit(const IrUnit *unit, IrFunctions functions, Buffer *error);

/* ---- Dominators ---- */

/* The dominator tree of the blocks that the entry reaches. Arrays are by block id. */
typedef struct IrDominators {
    uint32_t count;
    IrBlock **order;    /* the reachable blocks in reverse postorder */
    IrBlock **preorder; /* the same, in a walk down the tree that keeps children in that order */
    IrBlock **parent;   /* NULL for the entry and for unreachable blocks */
    uint32_t *enter, *leave; /* a block's subtree is preorder[enter] up to preorder[leave] */
} IrDominators;

IrDominators ir_dominators(const IrFunction *function, Arena *arena);

/* Both blocks must be reachable. A block dominates itself. */
static inline bool ir_dominates(const IrDominators *tree, const IrBlock *a, const IrBlock *b) {
    return tree->enter[a->id] <= tree->enter[b->id] && tree->enter[b->id] < tree->leave[a->id];
}

/* ---- Loops and frequencies ---- */

/* A natural loop: the blocks that reach a back edge to `header` without leaving its dominance. A
 * cycle with several entries is not a loop here, so no pass may assume that all cycles are listed.
 */
typedef struct IrLoop {
    IrBlock *header;
    struct IrLoop *parent;
    uint32_t number;     /* in IrFlow.loops */
    uint32_t first, end; /* its blocks are layout[first], the header, up to layout[end] */
    bool is_innermost;
} IrLoop;

typedef struct IrFlow {
    IrDominators dominators;
    VECTOR(IrLoop *) loops; /* each before the loops around it */
} IrFlow;

/* Drops unreachable blocks, and lays the rest out in reverse postorder, each loop in one piece. */
IrFlow ir_analyze_flow(IrFunction *function, Arena *arena);

static inline bool ir_loop_contains(const IrLoop *loop, const IrBlock *block) {
    return loop->first <= block->index && block->index < loop->end;
}

static inline bool ir_is_loop_header(const IrBlock *block) {
    return block->loop && block->loop->header == block;
}

/* Estimates how often each block runs. Needs a fresh ir_analyze_flow. */
void ir_estimate_frequencies(IrFunction *function, Arena *arena);

/* ---- Profiles. Adding or removing a block's successors drops its weights. ---- */

/* Whether the profile says that the block matters to the program's time. Needs frequencies. */
static inline bool ir_is_hot(const IrFunction *function, const IrBlock *block) {
    return function->profile.is_known &&
           function->profile.calls * block->frequency >= function->profile.hot_count;
}

/* Without weights, the first gives 0, and the second takes all successors as alike. */
float ir_total_weight(const IrBlock *block);
float ir_probability(const IrBlock *block, uint32_t successor);

/* Copies one for each successor. */
void ir_set_weights(IrFunction *function, IrBlock *block, const float *weights);

/* For a block with weights: this share of its runs now reaches that successor in another way. */
void ir_divert_flow(IrFunction *function, IrBlock *block, uint32_t successor, float share);

/* ---- Machines ---- */

/* Where a machine differs from the typical one, for which the optimizer prices code. */
typedef struct IrMachineTraits {
    bool
        has_plain_indexes; /* an address with an index has no offset, and scales only by its size */
    bool extends_operands; /* a sum or an address can widen a word for nothing */
    bool hoists_constants; /* the back end does, but for vectors */
    bool has_conditional_instructions; /* for comparing, and for selecting floats */
} IrMachineTraits;

/* Whether the value is not a shift by a constant, or else is one that multiplies by `size`. */
static inline bool ir_is_plain_index(const IrFunction *function, IrValue index, uint32_t size) {
    const IrInst *shift = &function->insts[index];
    return shift->op != IR_SHL || !ir_is_constant(function, shift->b) ||
           function->insts[shift->b].bits == __builtin_ctz(size);
}

/* ---- Rewriting ---- */

/* Computes a division or remainder by a constant without dividing. Gives IR_NONE if the divisor is
 * not constant, or is one that traps.
 */
IrValue ir_divide_by_constant(IrBuilder *builder, IrInst division);

/* Whether a SELECT of floats is a < b ? a : b, or one of the three like it, by a comparison that
 * signals and may be repeated. A back end may do that without a branch, by comparing the floats
 * again where the select is.
 */
bool ir_is_minimum_or_maximum(const IrFunction *function, const IrInst *select);

#endif
