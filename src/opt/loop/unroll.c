/* Complete unrolling of an innermost loop with a small, constant trip count. Its induction
 * variable becomes a constant in each copy, so a small array can then be split into scalars.
 *
 *     for (i = 0; i < 3; i++)               s += a[0]; s += a[1]; s += a[2];
 *         s += a[i];
 *
 * A body with branches is unrolled only at -O3, or if a profile shows it to be hot. It may then
 * have other exits too.
 */
#include "opt/loop/loop.h"

/* Within another loop, what the copies load and store may then stay in registers. */
enum { LARGEST_TRIP_COUNT = 16, LARGEST_UNROLLED = 64, LARGEST_IN_LOOP = 224 };
enum { LARGEST_FOR_SIZE = 2, LOOP_OVERHEAD = 3 };

/* A copy does without the increment and the test. */
static uint32_t unrolled_size(const IrFunction *function, const IrLoop *loop, uint32_t limit) {
    uint32_t size = loop_duplication_size(function, loop, limit + LOOP_OVERHEAD);
    return size - MIN(size, LOOP_OVERHEAD);
}

static uint32_t size_limit(const Pass *pass, const IrLoop *loop) {
    enum { LARGEST_WITH_IMMEDIATES = 4096 };
    const IrFunction *function = pass->function;
    /* An intrinsic's immediate may be the induction variable, which only the copies can encode. */
    IR_EACH_INST (value, function, loop->header) {
        const IrInst *inst = &function->insts[value];
        if ((inst->op == IR_INTRINSIC || inst->op == IR_INTRINSIC_EFFECT) &&
            ir_intrinsic_lacks_constant(function, inst))
            return LARGEST_WITH_IMMEDIATES;
    }
    const OptOptions *options = &pass->optimizer->options;
    if (options->small)
        return LARGEST_FOR_SIZE;
    int level = ir_is_hot(function, loop->header) ? 3 : options->level;
    if (!loop_is_one_block(loop) && (level < 3 || loop_has_call(function, loop)))
        return 0;
    return (loop->parent ? LARGEST_IN_LOOP : LARGEST_UNROLLED) * (level - 1);
}

static void unroll(Duplicator *duplicator, const IrLoop *loop, uint32_t trip_count) {
    uint32_t entry_edge = loop_entry_edge(loop);
    IrEdge from = loop->header->predecessors.items[entry_edge];
    IrEdge back = loop->header->predecessors.items[!entry_edge];
    for (; trip_count; trip_count--) {
        IrBlock **copies = duplicate_loop(duplicator, loop, from, COPY_ONE_ITERATION);
        from = (IrEdge){copies[back.block->index - loop->first], 0};
        ir_keep_successor(duplicator->pass->function, from.block,
                          trip_count > 1 ? back.index : !back.index);
    }
}

bool unroll_loops(Pass *pass) {
    IrFunction *function = pass->function;
    Duplicator duplicator = {.pass = pass};
    VECTOR_EACH (entry, pass->flow.loops) {
        const IrLoop *loop = *entry;
        uint32_t trip_count =
            loop->is_innermost ? loop_constant_trip_count(function, loop, LARGEST_TRIP_COUNT) : 0;
        uint32_t limit = trip_count ? size_limit(pass, loop) : 0;
        if (limit && loop_is_rotated(loop) &&
            trip_count * unrolled_size(function, loop, limit) <= limit)
            unroll(&duplicator, loop, trip_count);
    }
    if (duplicator.variables.count)
        ir_remove_unreachable(function);
    return finish_duplicating(&duplicator);
}
