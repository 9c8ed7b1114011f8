/* The loop vectorizer: several iterations of an innermost loop run at once, each in a lane.
 *
 *     for (i = 0; i < n; i++)               for (i = 0; i + 4 <= n; i += 4)
 *         a[i] = b[i] + c[i];                   a[i .. i+3] = b[i .. i+3] + c[i .. i+3];
 *                                           and the loop as written, for the rest
 *
 * The steps go from cheap to costly, and each may find an obstacle:
 *
 *     loops.c        the loop is counted, and has only plain arithmetic, loads and stores
 *     accesses.c     each address moves by a constant step
 *     reductions.c   nothing passes between iterations but counters, sums and the like
 *     graph.c        the body becomes a graph, with selects (conditions.c) and idioms (patterns.c)
 *     dependences.c  no iteration needs what a near one stores
 *     lane_sizes.c   each value gets the narrowest lanes that give the right result
 *     emit.c         the vector code is written, and cost.c says whether it is faster
 *     skeleton.c     it joins the function, with its tests
 */
#include "opt/vector/plan.h"

enum { LARGEST_BODY = 400, MOST_CASES = 8, MOST_REGISTERS_FOR_NODE = 4, LONGEST_ROW = 16 };

/* ---- A first look ---- */

static const char *obstacle_in(const IrInst *inst) {
    IrType type = inst->op == IR_STORE ? ir_widened(inst->detail) : inst->type;
    if (inst->op == IR_CALL)
        return "it calls a function that was not inlined";
    if (inst->flags & IR_VOLATILE)
        return "it has a volatile or atomic access, or floating point that must run as written";
    if (!ir_fits_word(type) || ir_has_trait(inst, IR_ON_VECTORS))
        return ir_is_vector(type) ? "it already works on vectors" : "it works on long double";
    if (inst->op == IR_SWITCH)
        return inst->cases->count > MOST_CASES ? "it has a large switch" : NULL;
    bool is_plain = inst->op == IR_PHI || inst->op == IR_LOAD || inst->op == IR_STORE ||
                    inst->op == IR_JUMP || inst->op == IR_BRANCH ||
                    (is_pure(inst) && !ir_has_trait(inst, IR_LIST));
    return is_plain ? NULL
                    : "it copies a struct, or has assembly or another operation that vectors lack";
}

static bool has_wide_operand(IrFunction *function, IrValue value) {
    IR_EACH_OPERAND (operand, &function->insts[value])
        if (!ir_fits_word(ir_type(function, *operand)))
            return true;
    return false;
}

/* Every edge but the latch's goes forward, within the loop. */
static bool has_one_exit(Plan *plan) {
    const IrLoop *loop = plan->loop;
    if (loop->end - loop->first > MOST_BLOCKS)
        return plan_refuse(plan, "it is too large");
    const IrBlock *latch = plan->function->layout.items[loop->end - 1];
    LOOP_EACH_BLOCK (block, plan->function, loop)
        VECTOR_EACH (edge, block->successors)
            if (block != latch &&
                (edge->block->index <= block->index || !ir_loop_contains(loop, edge->block)))
                return plan_refuse(plan,
                                   "it can end in more than one place, as by break or return");
    return (plan->function->insts[latch->last].op == IR_BRANCH && loop_is_rotated(loop)) ||
           plan_refuse(plan, "it has no test at its top or its bottom");
}

static bool has_plain_body(Plan *plan) {
    IrFunction *function = plan->function;
    uint32_t size = 0;
    LOOP_EACH_BLOCK (block, function, plan->loop) {
        IR_EACH_INST (value, function, block) {
            const char *obstacle =
                ++size > LARGEST_BODY ? "it is too large" : obstacle_in(&function->insts[value]);
            if (obstacle || has_wide_operand(function, value))
                return plan_refuse(plan, obstacle ?: "it works on long double or on vectors");
        }
    }
    return true;
}

/* Rotating `while (i--)` leaves a phi that is one step behind the counter. It becomes a sum. */
static void rewrite_lagging_phis(IrFunction *function, const IrLoop *loop) {
    uint32_t entry = loop_entry_edge(loop);
    IR_EACH_PHI (phi, function, loop->header) {
        IrValue start = function->insts[phi].inputs[entry];
        InductionVariable ahead;
        if (!loop_match_variable(function, loop, !entry, function->insts[phi].inputs[!entry],
                                 &ahead) ||
            !ir_is_constant(function, ahead.step))
            continue;
        IrInst sum = {.op = IR_ADD, .type = ir_type(function, phi), .a = start, .b = ahead.step};
        IrInst first = function->insts[ahead.start];
        if ((first.op != IR_ADD || first.a != start || first.b != ahead.step) &&
            ir_fold(function, &sum) != ahead.start)
            continue;
        sum.a = ahead.phi;
        sum.b =
            ir_constant(function, sum.type, (int64_t) - (uint64_t)function->insts[ahead.step].bits);
        ir_unlink(function, phi);
        function->insts[phi] = sum;
        ir_insert(function, loop->header, first_after_phis(function, loop->header), phi);
    }
}

static const char *const UNCOUNTED = "the number of its iterations is not known when it starts";

static bool has_variables(Plan *plan) {
    rewrite_lagging_phis(plan->function, plan->loop);
    return loop_analyze_assuming(&plan->analysis, plan->pass, plan->loop) ||
           plan_refuse(plan, UNCOUNTED);
}

static bool count_iterations(Plan *plan) {
    bool has_counter = false;
    if (loop_count_back_edges(&plan->analysis, &plan->repeats))
        VECTOR_EACH (variable, plan->analysis.variables)
            has_counter |= variable->phi == plan->repeats.test.variable.phi;
    if (!has_counter)
        return plan_refuse(plan, UNCOUNTED);
    IrValue count = plan->repeats.count;
    plan->most_iterations = UINT64_MAX;
    if (ir_is_constant(plan->function, count))
        plan->most_iterations = (uint64_t)plan->function->insts[count].bits + 1;
    return true;
}

/* ---- What the code after the loop uses ---- */

static bool has_final_value(const Plan *plan, IrValue value) {
    VECTOR_EACH (variable, plan->analysis.variables)
        if (variable->phi == value || variable->next == value)
            return true;
    VECTOR_EACH (reduction, plan->reductions)
        if (reduction->next == value)
            return true;
    return false;
}

/* Any other value is taken from the last iteration, which the scalar loop then runs. */
static void find_results(Plan *plan) {
    IrFunction *function = plan->function;
    uint32_t *uses = plan->facts->uses = plan->facts->uses ?: count_uses(plan->pass);
    LOOP_EACH_BLOCK (block, function, plan->loop)
        IR_EACH_INST (value, function, block)
            IR_EACH_OPERAND (operand, &function->insts[value])
                if (!loop_is_invariant(function, plan->loop, *operand))
                    uses[*operand]--;
    LOOP_EACH_BLOCK (block, function, plan->loop) {
        IR_EACH_INST (value, function, block) {
            if (!uses[value])
                continue;
            plan->leaves_last |= !has_final_value(plan, value);
            VECTOR_PUSH(plan->pass->arena, plan->results, value);
        }
    }
}

/* ---- How many lanes ---- */

/* Spare lanes hold anything, so floats and masks must leave none. */
static uint32_t fewest_lanes(const Plan *plan) {
    uint32_t fewest = MAX(2, plan->smallest_float ? IR_SMALLEST_VECTOR / plan->smallest_float
                                                  : 4 / plan->smallest_lane);
    VECTOR_EACH (access, plan->accesses)
        if ((*access)->mask)
            fewest = MAX(fewest, IR_SMALLEST_VECTOR / (uint32_t)(*access)->at.size);
    return fewest;
}

static uint32_t lanes_for(const Plan *plan, uint32_t register_size) {
    uint64_t most = MIN(register_size / plan->smallest_lane,
                        MOST_REGISTERS_FOR_NODE * register_size / plan->largest_lane);
    most = MIN(MIN(most, plan->most_lanes), plan->most_iterations - plan->leaves_last);
    return most ? 1U << (63 - __builtin_clzll(most)) : 0;
}

static bool try_sizes(Plan *plan, uint32_t register_size) {
    plan->fewest_lanes = fewest_lanes(plan);
    for (uint32_t size = register_size; size >= IR_SMALLEST_VECTOR; size /= 2) {
        plan->lanes = lanes_for(plan, size);
        if (plan->lanes < plan->fewest_lanes)
            return plan_refuse(plan,
                               plan->most_lanes < plan->fewest_lanes
                                   ? "an iteration uses an element that a near one stores or loads"
                                   : "it has too few iterations");
        if (skeleton_build(plan, size))
            return true;
    }
    return plan_refuse(
        plan,
        "it would be no faster: this processor lacks an instruction, or the elements lie apart");
}

/* ---- The passes ---- */

/* A local array may yet be split into scalars, if the loop is unrolled. */
static bool is_row(const Plan *plan) {
    VECTOR_EACH (access, plan->accesses)
        if ((*access)->location.is_private)
            return false;
    return !plan->leaves_last && is_power_of_two(plan->most_iterations);
}

static bool has_work(Plan *plan) {
    VECTOR_EACH (access, plan->accesses)
        if ((*access)->is_store)
            return true;
    return plan->reductions.count || plan_refuse(plan, "it stores nothing and sums nothing");
}

static bool vectorize(Plan *plan, uint32_t register_size, bool only_rows) {
    enum { FEWEST_MEASURED_TRIPS = 4 };
    IrFunction *function = plan->function;
    if (plan->loop->header->runs_briefly)
        return plan_refuse(plan, "memset does its work, when there is much");
    float trips = only_rows ? 0 : loop_measured_trips(function, plan->loop);
    if (trips > 0 && trips < FEWEST_MEASURED_TRIPS)
        return plan_refuse(plan, "the profile shows that it makes too few trips");
    if (!has_one_exit(plan) || !has_plain_body(plan) || !has_variables(plan) ||
        !reductions_find(plan) || !count_iterations(plan))
        return false;
    if (!plan->facts->aliasing.pass)
        plan->facts->aliasing = alias_analyze(plan->pass);
    if (!accesses_find(plan) || !has_work(plan))
        return false;
    plan->hoisted.block = ir_block_new(function);
    conditions_find_paths(plan);
    if (!reductions_match(plan) || !accesses_arrange(plan) || !dependences_limit_lanes(plan))
        return false;
    find_results(plan);
    lane_sizes_choose(plan);
    return (!only_rows || is_row(plan)) && try_sizes(plan, register_size);
}

static void remark(const Plan *plan, bool is_vectorized) {
    const OptOutput *output = &plan->pass->optimizer->output;
    Arena *arena = plan->pass->arena;
    const char *tests =
        plan->overlap_tests.count ? ", after a test that its pointers do not overlap" : "";
    const char *text =
        is_vectorized
            ? arena_printf(arena, "loop vectorized: %u iterations at once%s", plan->lanes, tests)
            : arena_printf(arena, "loop not vectorized: %s", plan->obstacle);
    output->remark(output->context, plan->hoisted.location, is_vectorized, text);
}

static bool vectorize_each(Pass *pass, bool only_rows) {
    IrFunction *function = pass->function;
    const OptOptions *options = &pass->optimizer->options;
    uint32_t register_size = options->vectors->preferred_size(function);
    if (options->small || !register_size || (function->options & CODE_NO_LOOP_VECTORS))
        return false;
    FunctionFacts facts = {0};
    bool changed = false;
    VECTOR_EACH (entry, pass->flow.loops) {
        const IrLoop *loop = *entry;
        if (!loop->is_innermost ||
            (only_rows && loop_constant_trip_count(function, loop, LONGEST_ROW) < 4))
            continue;
        Location location = function->places[function->layout.items[loop->end - 1]->last].location;
        Plan plan = {pass,
                     function,
                     loop,
                     &facts,
                     .hoisted = {function, .location = location},
                     .graph = {.function = function, .arena = pass->arena}};
        bool is_vectorized = vectorize(&plan, register_size, only_rows);
        if (pass->optimizer->output.remark && (is_vectorized || !only_rows))
            remark(&plan, is_vectorized);
        changed |= is_vectorized;
    }
    if (changed)
        pass_forget_flow(pass);
    return changed;
}

bool vectorize_short_loops(Pass *pass) {
    return vectorize_each(pass, true);
}

bool vectorize_loops(Pass *pass) {
    return vectorize_each(pass, false);
}
