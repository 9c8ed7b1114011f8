/* Complete unrolling of a loop of one block with a small, constant trip count. Its induction
 * variable becomes a constant in each copy, so a small array can then be split into scalars.
 *
 *     for (i = 0; i < 3; i++)               s += a[0]; s += a[1]; s += a[2];
 *         s += a[i];
 */
#include "opt/loop/loop.h"

/* Within another loop, what the copies load and store may then stay in registers. */
enum { LARGEST_TRIP_COUNT = 16, LARGEST_UNROLLED = 64, LARGEST_IN_LOOP = 224, LOOP_OVERHEAD = 2 };

/* A copy does without the increment and the test. */
static uint32_t unrolled_size(const IrFunction *function, const IrBlock *block, uint32_t limit) {
    uint32_t size = duplication_size(function, block, limit + LOOP_OVERHEAD);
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
        return LOOP_OVERHEAD;
    return (loop->parent ? LARGEST_IN_LOOP : LARGEST_UNROLLED) * (options->level - 1);
}

bool unroll_loops(Pass *pass) {
    IrFunction *function = pass->function;
    Duplicator duplicator = {.pass = pass};
    VECTOR_EACH (entry, pass->flow.loops) {
        const IrLoop *loop = *entry;
        IrBlock *block = loop->header;
        uint32_t trip_count = loop_is_one_block(loop)
                                  ? loop_constant_trip_count(function, loop, LARGEST_TRIP_COUNT)
                                  : 0;
        uint32_t limit = trip_count ? size_limit(pass, loop) : 0;
        int staying = loop_staying_successor(loop, block);
        if (!trip_count || staying < 0 ||
            trip_count * unrolled_size(function, block, limit) > limit)
            continue;
        uint32_t into = loop_entry_edge(loop);
        for (; trip_count; trip_count--) {
            const IrBlock *copy =
                duplicate_for(&duplicator, block, into, trip_count > 1 ? staying : !staying);
            into = copy->successors.items[0].index;
        }
    }
    if (duplicator.variables.count)
        ir_remove_unreachable(function);
    return finish_duplicating(&duplicator);
}
