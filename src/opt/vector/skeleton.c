/* The blocks around a vector loop. The scalar loop stays, for whatever the vector loop leaves.
 *
 *             if (too few iterations, or the pointers overlap) goto scalar;
 *             do 16 iterations at once; while (16 more are left);
 *             if (8 are left) do those at once;
 *             if (none is left) goto exit;
 *     scalar: do one iteration; while (test);
 *     exit:
 */
#include "opt/vector/cost.h"
#include "opt/vector/emit.h"

/* With this many lanes, what is left over is worth a step of half as many. */
enum { LANES_TO_HALVE = 16 };

enum { LOOP_OVERHEAD = 2, LARGEST_DOUBLED = 10, MOST_STAGES = 2 };

typedef struct Skeleton {
    Plan *plan;
    IrFunction *function;
    IrBuilder builder;
    IrValue iterations; /* that the vector loops may run */
    IrValue done;       /* that they have */
    IrValue *totals;    /* by reduction, so far */
    IrBlock *scalar;    /* the scalar loop's new preheader */
    Emitter stages[MOST_STAGES];
    uint32_t stage_count;
} Skeleton;

static IrBuilder builder_in_new_block(const Plan *plan) {
    return (IrBuilder){plan->function, ir_block_new(plan->function),
                       .location = plan->hoisted.location};
}

/* The iterations that whole vectors of this many lanes hold. */
static IrValue rounded_down(Skeleton *skeleton, IrBuilder *builder, uint32_t lanes) {
    return ir_immediate(builder, IR_AND, skeleton->iterations, -(int64_t)lanes);
}

/* ---- Whether it pays ---- */

/* An address's sum is part of its access. An element that is stored alone waits for a shuffle. */
static uint32_t cost_of_stage(Plan *plan, const Emitter *emitter) {
    const IrFunction *function = plan->function;
    uint32_t cost = cost_of_block(plan->pass, emitter->body.block) + 1;
    IR_EACH_INST (value, function, emitter->body.block) {
        const IrInst *inst = &function->insts[value];
        cost -= inst->op == IR_MUL || inst->op == IR_SHL ||
                (inst->op == IR_ADD && function->insts[inst->a].op != IR_PHI);
    }
    VECTOR_EACH (access, plan->accesses)
        if ((*access)->is_store && !access_is_contiguous(*access) && !(*access)->group)
            cost += emitter->lanes;
    return cost;
}

/* The blocks are not yet part of the function, and may be dropped. Gives the cost, or 0 if the
 * scalar loop is about as fast.
 */
static uint32_t add_stage(Skeleton *skeleton, uint32_t register_size, uint32_t lanes) {
    Plan *plan = skeleton->plan;
    Emitter *emitter = &skeleton->stages[skeleton->stage_count];
    *emitter = (Emitter){plan,
                         plan->function,
                         register_size,
                         lanes,
                         builder_in_new_block(plan),
                         builder_in_new_block(plan),
                         .finish = builder_in_new_block(plan)};
    emitter->first = skeleton->stage_count ? rounded_down(skeleton, &emitter->setup, 2 * lanes)
                                           : ir_constant(plan->function, IR_I64, 0);
    emit_iteration(emitter);
    uint32_t cost = cost_of_stage(plan, emitter);
    if (5 * cost > 4 * lanes * (plan->scalar_cost + LOOP_OVERHEAD / 2))
        return 0;
    skeleton->stage_count++;
    return cost;
}

/* A small body with few lanes would spend much of its time on the loop itself. */
static bool is_worth_doubling(const Plan *plan, uint32_t cost) {
    uint64_t doubled = 2 * (uint64_t)plan->lanes;
    return cost <= LARGEST_DOUBLED * (plan->pass->optimizer->options.level - 1U) &&
           plan->lanes < LANES_TO_HALVE && doubled <= plan->most_lanes &&
           doubled <= plan->most_iterations - plan->leaves_last;
}

static bool add_stages(Skeleton *skeleton, uint32_t register_size) {
    Plan *plan = skeleton->plan;
    uint32_t cost = add_stage(skeleton, register_size, plan->lanes);
    bool is_doubled = cost && is_worth_doubling(plan, cost);
    if (is_doubled) {
        skeleton->stage_count = 0;
        plan->lanes *= 2;
        cost = add_stage(skeleton, register_size, plan->lanes);
    }
    uint32_t half = plan->lanes / 2;
    const IrInst *iterations = &plan->function->insts[skeleton->iterations];
    bool may_leave_half = iterations->op != IR_CONSTANT || (iterations->bits & half);
    if (cost && may_leave_half && (is_doubled || plan->lanes >= LANES_TO_HALVE) &&
        half >= plan->fewest_lanes)
        add_stage(skeleton, register_size, half);
    return cost;
}

/* ---- The tests on the way in ---- */

static void enter(Skeleton *skeleton, IrBlock *block) {
    ir_place_block(skeleton->function, block);
    skeleton->builder.block = block;
}

static void require(Skeleton *skeleton, IrValue condition) {
    if (ir_is_constant(skeleton->function, condition) && skeleton->function->insts[condition].bits)
        return;
    IrBlock *next = ir_block_new(skeleton->function);
    ir_branch(&skeleton->builder, condition, next, skeleton->scalar, IR_LIKELY);
    enter(skeleton, next);
}

static void require_at_most(Skeleton *skeleton, IrValue value, int64_t most) {
    require(skeleton, ir_compare(&skeleton->builder, IR_ULE, value,
                                 ir_constant(skeleton->function, IR_I64, most)));
}

static IrValue value_of_bound(Skeleton *skeleton, Bound bound) {
    IrBuilder *builder = &skeleton->builder;
    return ir_immediate(
        builder, IR_ADD,
        ir_immediate(builder, IR_MUL, skeleton->plan->repeats.count, bound.per_repeat),
        bound.constant);
}

static void require_no_overlap(Skeleton *skeleton, OverlapTest test) {
    IrBuilder *builder = &skeleton->builder;
    Bound least = {test.low.constant + 1, test.low.per_repeat};
    Bound span = {test.high.constant - least.constant, test.high.per_repeat - least.per_repeat};
    IrValue distance = ir_binary(builder, IR_SUB, test.second, test.first);
    distance = ir_binary(builder, IR_SUB, distance, value_of_bound(skeleton, least));
    require(skeleton, ir_compare(builder, IR_UGE, distance, value_of_bound(skeleton, span)));
}

/* An index fits on every iteration if it does on the first and on the last. */
static void require_fit(Skeleton *skeleton, const IndexAssumption *assumption) {
    Plan *plan = skeleton->plan;
    IrBuilder *builder = &skeleton->builder;
    const Affine *index = &assumption->index;
    IrValue first = index->variable ? loop_affine_start(&plan->analysis, index) : index->base;
    first = ir_immediate(builder, IR_ADD, first,
                         (int64_t)(index->offset - (assumption->is_signed ? INT32_MIN : 0)));
    require_at_most(skeleton, first, UINT32_MAX);
    if (!index->variable)
        return;
    IrValue step = loop_affine_step(&plan->analysis, index);
    require_at_most(skeleton, ir_immediate(builder, IR_ADD, step, INT16_MAX), UINT16_MAX);
    require_at_most(skeleton, plan->repeats.count, UINT32_MAX);
    require_at_most(
        skeleton,
        ir_binary(builder, IR_ADD, first, ir_binary(builder, IR_MUL, step, plan->repeats.count)),
        UINT32_MAX);
}

static void add_tests(Skeleton *skeleton) {
    Plan *plan = skeleton->plan;
    IrBuilder *builder = &skeleton->builder;
    uint32_t fewest = skeleton->stages[skeleton->stage_count - 1].lanes;
    require(skeleton, ir_compare(builder, IR_UGE, skeleton->iterations,
                                 ir_constant(plan->function, IR_I64, fewest)));
    require(skeleton, plan->repeats.is_valid);
    IrValue unit = plan->analysis.unit;
    if (unit)
        require(skeleton,
                ir_compare(builder, IR_EQ, unit,
                           ir_constant(plan->function, ir_type(plan->function, unit), 1)));
    VECTOR_EACH (assumption, plan->analysis.assumptions)
        require_fit(skeleton, assumption);
    VECTOR_EACH (test, plan->overlap_tests)
        require_no_overlap(skeleton, *test);
    ir_start_block(builder, plan->hoisted.block);
}

/* ---- The vector loops ---- */

/* A phi with `last` for the block's last predecessor, and `others` for the rest. */
static IrValue merge(IrFunction *function, IrBlock *block, IrValue others, IrValue last) {
    IrValue phi = ir_phi_new(function, block, ir_type(function, last));
    for (uint32_t i = 0; i < block->predecessors.count; i++)
        function->insts[phi].inputs[i] = i + 1 < block->predecessors.count ? others : last;
    return phi;
}

static void link_stage(Skeleton *skeleton, Emitter *emitter) {
    Plan *plan = skeleton->plan;
    IrFunction *function = skeleton->function;
    IrBuilder *builder = &skeleton->builder;
    IrBlock *body = emitter->body.block;
    IrBlock *after = ir_block_new(function);
    IrValue end = rounded_down(skeleton, builder, emitter->lanes);
    IrValue has_work = skeleton->stage_count == 1 ? ir_constant(function, IR_I32, 1)
                                                  : ir_compare(builder, IR_NE, end, skeleton->done);
    ir_branch(builder, has_work, emitter->setup.block, after, 0);
    enter(skeleton, emitter->setup.block);
    ir_start_block(builder, body);
    if (emitter == skeleton->stages && end != ir_constant(function, IR_I64, emitter->lanes))
        ir_branch(builder, ir_compare(builder, IR_NE, emitter->carried.items[0].next, end), body,
                  emitter->finish.block, 0);
    VECTOR_EACH (carried, emitter->carried)
        for (uint32_t i = 0; i < body->predecessors.count; i++)
            function->insts[carried->phi].inputs[i] = i ? carried->next : carried->start;
    ir_start_block(builder, emitter->finish.block);
    for (uint32_t i = 0; i < plan->reductions.count; i++)
        emitter->totals.items[i] = reductions_combine(
            builder, &plan->reductions.items[i], skeleton->totals[i], emitter->totals.items[i]);
    ir_start_block(builder, after);
    for (uint32_t i = 0; i < plan->reductions.count; i++)
        skeleton->totals[i] = merge(function, after, skeleton->totals[i], emitter->totals.items[i]);
    skeleton->done = end;
}

/* ---- The way out ---- */

static IrValue variable_after(Skeleton *skeleton, const InductionVariable *variable, int64_t more) {
    IrBuilder *builder = &skeleton->builder;
    IrValue count = ir_reinterpret(builder, ir_immediate(builder, IR_ADD, skeleton->done, more),
                                   ir_type(skeleton->function, variable->phi));
    return ir_binary(builder, IR_ADD, variable->start,
                     ir_binary(builder, IR_MUL, count, variable->step));
}

/* What a result of the loop is at the end of the last iteration that has been done. */
static IrValue final_value(Skeleton *skeleton, IrValue result) {
    const Plan *plan = skeleton->plan;
    VECTOR_EACH (variable, plan->analysis.variables)
        if (variable->phi == result || variable->next == result)
            return variable_after(skeleton, variable, variable->phi == result ? -1 : 0);
    uint32_t number = 0;
    while (plan->reductions.items[number].next != result)
        number++;
    return skeleton->totals[number];
}

/* There are no lists of uses. So the loop's instruction takes a new number, and the phi after the
 * loop takes the old one, which all the later code names.
 */
static void merge_result(Plan *plan, IrBlock *exit, IrValue result, IrValue from_vectors) {
    IrFunction *function = plan->function;
    IrValue renamed =
        ir_value_new(function, function->insts[result], function->places[result].location);
    ir_insert(function, ir_block_of(function, result), result, renamed);
    ir_unlink(function, result);
    LOOP_EACH_BLOCK (block, function, plan->loop)
        IR_EACH_INST (value, function, block)
            IR_EACH_OPERAND (operand, &function->insts[value])
                if (*operand == result)
                    *operand = renamed;
    IrValue phi = merge(function, exit, renamed, from_vectors);
    function->insts[result] = function->insts[phi];
    delete_value(function, phi);
    ir_insert(function, exit, exit->first, result);
}

/* The count of iterations is only a least one, so the loop's own test says whether more follow. */
static IrBlock *leave_if_done(Skeleton *skeleton) {
    Plan *plan = skeleton->plan;
    IrBlock *latch = plan->analysis.latch;
    IrValue goes_on =
        ir_compare(&skeleton->builder, plan->repeats.test.condition,
                   final_value(skeleton, plan->repeats.test.tested), plan->repeats.test.bound);
    IrBlock *exit =
        ir_split_edge(skeleton->function, latch, !loop_staying_successor(plan->loop, latch));
    IrBlock *rest = ir_block_new(skeleton->function);
    ir_place_block(skeleton->function, exit);
    ir_branch(&skeleton->builder, goes_on, rest, exit, 0);
    enter(skeleton, rest);
    return exit;
}

static void resume_scalar_loop(Skeleton *skeleton) {
    Plan *plan = skeleton->plan;
    IrFunction *function = skeleton->function;
    uint32_t entry = plan->analysis.entry_edge;
    IrValue *finals = ARENA_ARRAY(plan->pass->arena, IrValue, plan->results.count);
    for (uint32_t i = 0; !plan->leaves_last && i < plan->results.count; i++)
        finals[i] = final_value(skeleton, plan->results.items[i]);
    IrBlock *exit = plan->leaves_last ? NULL : leave_if_done(skeleton);
    IrBlock *last = skeleton->builder.block;
    ir_jump(&skeleton->builder, skeleton->scalar);
    skeleton->builder = builder_before(function, last->last);
    VECTOR_EACH (variable, plan->analysis.variables) {
        IrValue start = merge(function, skeleton->scalar, variable->start,
                              variable_after(skeleton, variable, 0));
        function->insts[variable->phi].inputs[entry] = start;
    }
    for (uint32_t i = 0; i < plan->reductions.count; i++) {
        IrValue *start = &function->insts[plan->reductions.items[i].phi].inputs[entry];
        *start = merge(function, skeleton->scalar, *start, skeleton->totals[i]);
    }
    for (uint32_t i = 0; exit && exit->predecessors.count > 1 && i < plan->results.count; i++)
        merge_result(plan, exit, plan->results.items[i], finals[i]);
}

/* What the tests need is computed in the old preheader, which the analysis finds by its edge. So
 * that is moved last.
 */
static void link_all(Skeleton *skeleton) {
    Plan *plan = skeleton->plan;
    IrFunction *function = skeleton->function;
    IrBlock *entry = ir_block_new(function);
    skeleton->builder = (IrBuilder){function, .location = plan->hoisted.location};
    skeleton->scalar = ir_block_new(function);
    skeleton->done = ir_constant(function, IR_I64, 0);
    skeleton->totals = ARENA_ARRAY(plan->pass->arena, IrValue, plan->reductions.count);
    for (uint32_t i = 0; i < plan->reductions.count; i++)
        skeleton->totals[i] =
            function->insts[plan->reductions.items[i].phi].inputs[plan->analysis.entry_edge];
    enter(skeleton, entry);
    add_tests(skeleton);
    for (uint32_t i = 0; i < skeleton->stage_count; i++)
        link_stage(skeleton, &skeleton->stages[i]);
    resume_scalar_loop(skeleton);

    IrBlock *preheader = loop_preheader(plan->loop);
    ir_move_successors(preheader, skeleton->scalar);
    ir_add_edge(function, preheader, entry);
    enter(skeleton, skeleton->scalar);
    skeleton->builder.before = IR_NONE;
    ir_emit(&skeleton->builder, (IrInst){.op = IR_JUMP});
}

bool skeleton_build(Plan *plan, uint32_t register_size) {
    Skeleton skeleton = {.plan = plan, .function = plan->function};
    IrBuilder preheader = loop_preheader_builder(plan->function, plan->loop);
    skeleton.iterations = ir_immediate(&preheader, IR_ADD, plan->repeats.count, !plan->leaves_last);
    if (!add_stages(&skeleton, register_size) || !dependences_find_tests(plan, plan->lanes))
        return false;
    note_skipped_iterations(plan->function, plan->loop, preheader.block);
    link_all(&skeleton);
    plan->analysis.latch->weights = NULL; /* it now makes only the last few trips */
    return true;
}
