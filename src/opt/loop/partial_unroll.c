/* Partial unrolling, of a small hot loop that a profile shows to make many trips. Most of them are
 * made several at a time, with one test. The original loop makes the rest, and always the last, so
 * what follows it need not change.
 *
 *     do s += a[i];                         for (k = (n - i - 1) / 4; k > 0; k--, i += 4)
 *     while (++i < n);                          s += a[i], s += a[i + 1], ...;
 *                                           do s += a[i]; while (++i < n);
 */
#include "opt/loop/loop.h"

enum { LARGEST_UNROLLED = 96, MOST_COPIES = 4, TRIPS_PER_COPY = 4 };

typedef struct PhiCopy {
    IrValue original, copy;
} PhiCopy;

typedef struct Unroller {
    LoopAnalysis analysis;
    IrBlock *preheader;
    IrEdge back; /* the latch, and the number of its successor that goes round again */
    float trips;
    uint32_t copy_count;   /* a power of two */
    IrValue groups_left;   /* a variable */
    IrBlock *first, *last; /* the first copy's header, and the last one's latch */
    VECTOR(PhiCopy) phis;  /* of that header */
} Unroller;

/* Gives the preheader a second edge into the loop, which it takes if there is a whole group. */
static void test_on_entry(Unroller *unroller, BackEdgeCount repeats) {
    IrFunction *function = unroller->analysis.function;
    IrBlock *preheader = unroller->preheader;
    IrBuilder builder = builder_before(function, preheader->last);
    IrValue zero = ir_constant(function, IR_I64, 0);
    IrValue groups =
        ir_immediate(&builder, IR_SHR, repeats.count, __builtin_ctz(unroller->copy_count));
    groups = ir_select(&builder, repeats.is_valid, groups, zero);
    unroller->groups_left = ir_variable(function, IR_I64, NULL);
    ir_set(&builder, unroller->groups_left, groups);
    IrValue has_none = ir_compare(&builder, IR_EQ, groups, zero);
    function->insts[preheader->last] = (IrInst){.op = IR_BRANCH, .a = has_none};
    IrEdge entry = preheader->successors.items[0];
    ir_add_edge(function, preheader, entry.block);
    redirect_like(function, preheader, 1, entry);
}

/* Each copy goes on to the next without a test, and the last to the original. */
static void copy_iterations(Unroller *unroller, Duplicator *duplicator) {
    IrFunction *function = unroller->analysis.function;
    const IrLoop *loop = unroller->analysis.loop;
    IrEdge from = {unroller->preheader, 1};
    for (uint32_t i = 0; i < unroller->copy_count; i++) {
        IrBlock **copies = duplicate_loop(duplicator, loop, from, COPY_ONE_ITERATION);
        unroller->last = copies[unroller->back.block->index - loop->first];
        ir_keep_successor(function, unroller->last, unroller->back.index);
        from = (IrEdge){unroller->last, 0};
        if (i > 0)
            continue;
        unroller->first = copies[0];
        IR_EACH_PHI (phi, function, loop->header)
            VECTOR_PUSH(duplicator->pass->arena, unroller->phis,
                        (PhiCopy){phi, duplicator->copies.items[phi]});
    }
}

/* The first copy's phis get what the original's would have. */
static void repeat_group(const Unroller *unroller) {
    IrFunction *function = unroller->analysis.function;
    IrBlock *last = unroller->last;
    IrBuilder builder = builder_before(function, last->last);
    IrValue fewer = ir_immediate(&builder, IR_SUB, unroller->groups_left, 1);
    ir_set(&builder, unroller->groups_left, fewer);
    IrValue is_done = ir_compare(&builder, IR_EQ, fewer, ir_constant(function, IR_I64, 0));
    function->insts[last->last] = (IrInst){.op = IR_BRANCH, .a = is_done};
    ir_add_edge(function, last, unroller->first);
    VECTOR_EACH (phi, unroller->phis) {
        IrInst *copy = &function->insts[phi->copy];
        copy->inputs[copy->count - 1] =
            function->insts[phi->original].inputs[last->successors.items[0].index];
    }
}

static void revise_weights(const Unroller *unroller) {
    IrFunction *function = unroller->analysis.function;
    float runs = function->profile.calls * unroller->preheader->frequency;
    float copies = (float)unroller->copy_count;
    float rest[2];
    rest[unroller->back.index] = runs * (copies - 1) / 2;
    rest[!unroller->back.index] = runs;
    ir_set_weights(function, unroller->preheader, (float[]){runs / 8, runs});
    ir_set_weights(function, unroller->last,
                   (float[]){runs, runs * (unroller->trips / copies - 1)});
    ir_set_weights(function, unroller->back.block, rest);
}

/* The latch has no weights if a vector loop or memset now makes most of the trips. */
static bool plan(Unroller *unroller, Pass *pass, const IrLoop *loop) {
    IrFunction *function = pass->function;
    if (!loop->is_innermost || !ir_is_hot(function, loop->header) || !loop_is_rotated(loop) ||
        loop_has_call(function, loop) || !loop_analyze(&unroller->analysis, pass, loop) ||
        !unroller->analysis.latch->weights)
        return false;
    unroller->preheader = loop_preheader(loop);
    unroller->back = loop->header->predecessors.items[unroller->analysis.back_edge];
    unroller->trips = loop_measured_trips(function, loop);
    uint32_t size = loop_duplication_size(function, loop, LARGEST_UNROLLED);
    uint32_t count = MOST_COPIES;
    while (count * size > LARGEST_UNROLLED || unroller->trips < (float)(count * TRIPS_PER_COPY))
        count /= 2;
    unroller->copy_count = count;
    return count > 1;
}

bool unroll_long_loops(Pass *pass) {
    Duplicator duplicator = {.pass = pass};
    if (!pass->function->profile.is_known || pass->optimizer->options.small)
        return false;
    VECTOR_EACH (loop, pass->flow.loops) {
        Unroller unroller = {0};
        BackEdgeCount repeats;
        if (!plan(&unroller, pass, *loop) || !loop_count_back_edges(&unroller.analysis, &repeats))
            continue;
        test_on_entry(&unroller, repeats);
        copy_iterations(&unroller, &duplicator);
        repeat_group(&unroller);
        revise_weights(&unroller);
    }
    return finish_duplicating(&duplicator);
}
