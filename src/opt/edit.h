/* The edits that passes have in common. */
#ifndef LRCC_OPT_EDIT_H
#define LRCC_OPT_EDIT_H

#include "opt/inspect.h"
#include "opt/pass.h"

/* ---- edit.c ---- */

/* A copy with lists of its own, for use in `function`. */
IrInst clone_inst(IrFunction *function, IrInst inst);

/* There are no lists of uses. A replaced value instead leaves a NOP that points to its replacement,
 * and a pass resolves operands as it meets them, or all at once at its end.
 */
static inline void replace_value(IrFunction *function, IrValue value, IrValue replacement) {
    ir_unlink(function, value);
    function->insts[value] = (IrInst){.op = IR_NOP, .a = replacement};
}

/* Leaves a ghost, or the note of a lost store. For a store whose work is done in another way, or
 * whose memory goes with it, replace it by IR_NONE instead.
 */
void delete_noted_value(IrFunction *function, IrValue value);

static inline void delete_value(IrFunction *function, IrValue value) {
    if (UNLIKELY(function->notes))
        delete_noted_value(function, value);
    else
        replace_value(function, value, IR_NONE);
}

static inline IrValue resolve(const IrFunction *function, IrValue value) {
    return ir_resolve(function, value);
}

static inline void resolve_operands(IrFunction *function, IrValue value) {
    IR_EACH_OPERAND (operand, &function->insts[value])
        *operand = resolve(function, *operand);
}

void resolve_all_operands(IrFunction *function);

static inline IrBuilder builder_before(IrFunction *function, IrValue value) {
    return (IrBuilder){function, ir_block_of(function, value), value,
                       function->places[value].location};
}

/* A phi reads its input at the end of the predecessor. */
static inline IrValue reader_of(const IrFunction *function, IrValue user, uint32_t operand) {
    return function->insts[user].op == IR_PHI
               ? ir_predecessor(ir_block_of(function, user), operand)->last
               : user;
}

IrValue first_after_phis(const IrFunction *function, const IrBlock *block);

/* By value, how many operands name it. */
uint32_t *count_uses(Pass *pass);

/* Points a successor of `from` at where `model` leads, with the same inputs to the phis there. */
void redirect_like(IrFunction *function, IrBlock *from, uint32_t successor, IrEdge model);

/* Whether two edges lead to one block, and give its phis the same inputs. */
bool edges_are_alike(const IrFunction *function, IrEdge a, IrEdge b);

/* The address of a new slot: the home of a value that stays in memory, whatever passes follow. */
IrValue new_home(IrFunction *function, IrType type);
IrValue load_from_home(IrFunction *function, IrValue home, IrType type, IrValue before);
void store_at_home(IrFunction *function, IrValue home, IrValue value, IrValue before);

/* ---- notes.c: for a debugger. Each does nothing in a function without notes. ---- */

/* The `detail` of a VARIABLE that a note names. */
enum { READ_BY_NOTES = 1 };

/* Before a store is dropped, or put off. */
void note_lost_store(IrFunction *function, IrValue store);

/* Before some iterations of a loop are done in another way: they have no notes. */
void note_skipped_iterations(IrFunction *function, const IrLoop *loop, IrBlock *preheader);

/* Before the ways into a block that only jumps are led past it. */
void note_skipped_block(IrFunction *function, IrBlock *block);

/* Before the two edges of a branch become one. */
void note_merged_edges(IrFunction *function, IrBlock *block);

/* Before one way into a block gets a copy of the block's terminator, at the end of `from`. */
void note_copied_return(IrFunction *function, const IrBlock *shared, uint32_t predecessor,
                        const IrBlock *from);

/* ---- duplicate.c ---- */

/* Starts as {pass}. */
typedef struct Duplicator {
    Pass *pass;
    VECTOR(IrValue) variables; /* by value: what holds it, once its block has a copy */
    VECTOR(IrValue) copies;    /* by value, for the latest copy */
} Duplicator;

enum { ALL_SUCCESSORS = -1 };

/* Gives one predecessor a copy of the block for its own, which goes on to just one of the block's
 * successors, or to all.
 */
IrBlock *duplicate_for(Duplicator *duplicator, IrBlock *block, uint32_t predecessor, int successor);

/* Where a copy's back edges lead: to its own header, or on to the loop that it was copied from. */
typedef enum LoopCopy { COPY_AS_LOOP, COPY_ONE_ITERATION } LoopCopy;

/* Copies a loop for one of the edges into its header, given as (predecessor, successor's number).
 * The result has the new blocks, in the order of the loop's.
 */
IrBlock **duplicate_loop(Duplicator *duplicator, const IrLoop *loop, IrEdge from, LoopCopy kind);

/* Says whether anything was copied. If so, the function has left SSA form. */
bool finish_duplicating(Duplicator *duplicator);

/* The size of a block, or more than `limit` if it is larger or must not be copied. */
uint32_t duplication_size(const IrFunction *function, const IrBlock *block, uint32_t limit);
uint32_t loop_duplication_size(const IrFunction *function, const IrLoop *loop, uint32_t limit);

#endif
