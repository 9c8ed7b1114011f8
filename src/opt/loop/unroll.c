/* Complete unrolling of a loop of one block with a small, constant trip count. Its induction
 * variable becomes a constant in each copy, so a small array can then be split into scalars.
 *
 *     for (i = 0; i < 3; i++)               s += a[0]; s += a[1]; s += a[2];
 *         s += a[i];
 */
#include "opt/loop/loop.h"

enum { MOST_TRIPS = 16, LARGEST_UNROLLED = 64, LOOP_OVERHEAD = 2 };

/* How often the loop runs, if it counts by a constant from a constant to a constant; else 0. */
static uint32_t trip_count(IrFunction *function, const IrLoop *loop) {
    const IrBlock *block = loop->header;
    uint32_t entry = loop_entry_edge(loop);
    Test staying;
    if (block->predecessors.count != 2 ||
        !test_on_edge(function, block->predecessors.items[!entry], &staying))
        return 0;
    IrInst step = function->insts[staying.a];
    if (step.op != IR_ADD || !ir_is_integer(step.type) || !ir_is_constant(function, step.b) ||
        !ir_is_constant(function, staying.b))
        return 0;
    IrInst phi = function->insts[step.a];
    if (phi.op != IR_PHI || ir_block_of(function, step.a) != block ||
        phi.inputs[!entry] != staying.a || !ir_is_constant(function, phi.inputs[entry]))
        return 0;
    uint64_t counter = function->insts[phi.inputs[entry]].bits;
    for (uint32_t trips = 1; trips <= MOST_TRIPS; trips++) {
        counter += function->insts[step.b].bits;
        int64_t bits = step.type == IR_I32 ? (int32_t)counter : (int64_t)counter;
        if (!ir_condition_holds(staying.condition, bits, function->insts[staying.b].bits))
            return trips;
    }
    return 0;
}

bool unroll_loops(Pass *pass) {
    IrFunction *function = pass->function;
    const OptOptions *options = &pass->optimizer->options;
    uint32_t limit = options->small ? LOOP_OVERHEAD : LARGEST_UNROLLED * (options->level - 1);
    Duplicator duplicator = {.pass = pass};
    VECTOR_EACH (entry, pass->flow.loops) {
        const IrLoop *loop = *entry;
        IrBlock *block = loop->header;
        uint32_t trips = loop->end - loop->first == 1 ? trip_count(function, loop) : 0;
        if (!trips ||
            trips * (MAX(duplication_size(function, block, limit + LOOP_OVERHEAD), LOOP_OVERHEAD) -
                     LOOP_OVERHEAD) >
                limit)
            continue;
        uint32_t into = loop_entry_edge(loop);
        int staying = ir_successor(block, 0) != block;
        for (; trips; trips--) {
            const IrBlock *copy =
                duplicate_for(&duplicator, block, into, trips > 1 ? staying : !staying);
            into = copy->successors.items[0].index;
        }
    }
    if (duplicator.variables.count)
        ir_remove_unreachable(function);
    return finish_duplicating(&duplicator);
}
