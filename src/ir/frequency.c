/* Estimates how often each block runs, from the shape of the code, or from a profile.
 *
 * Each branch gets odds from heuristics like those of Ball and Larus ("Branch Prediction for
 * Free"). Flow then passes once down the layout. A loop runs a fixed number of times, and what
 * leaves it is scaled to equal what entered.
 *
 * With a profile, a branch's odds are its weights, and a loop runs as often as they imply (Wu and
 * Larus, "Static Branch Frequency and Program Profile Analysis"). Odds stay right when a pass
 * copies a branch, as counts would not.
 */
#include "ir/ir.h"

static const float TRIP_COUNT = 8;
static const float COLD_ODDS = 0.001F, UNEXPECTED_ODDS = 0.04F, LOOP_EXIT_ODDS = 0.12F;
static const float EQUAL_ODDS = 0.4F, NEGATIVE_ODDS = 0.35F, CALL_ODDS = 0.6F;
static const float LOOP_ENTRY_ODDS = 2.5F;
static const float RETURN_ODDS = 0.5F, CONSTANT_RETURN_ODDS = 0.35F, ERROR_RETURN_ODDS = 0.1F;
static const float LEAST_FREQUENCY = 1e-7F, GREATEST_FREQUENCY = 1e12F;
static const float LEAST_MEASURED_FREQUENCY = 1e-20F, MOST_MEASURED_TRIPS = 1e9F;

typedef struct Exit {
    IrBlock *target;
    float flow;
} Exit;

typedef struct Estimator {
    IrFunction *function;
    Arena *arena;
    bool *is_cold, *has_call; /* by index in the layout */
    VECTOR(Exit) exits;       /* of the loops that are not finished */
    VECTOR(float) odds;       /* by successor */
    bool is_measured;
    float least_frequency;
    uint32_t position; /* of the latest block that flow has left */
} Estimator;

/* A block is cold if every way on from it ends the program or calls a cold function. */
static void classify_block(Estimator *estimator, const IrBlock *block) {
    const IrFunction *function = estimator->function;
    bool is_cold = function->insts[block->last].op != IR_RETURN;
    VECTOR_EACH (edge, block->successors)
        is_cold &= estimator->is_cold[edge->block->index];
    IR_EACH_INST (value, function, block) {
        if (function->insts[value].op != IR_CALL)
            continue;
        const IrInst *callee = &function->insts[function->insts[value].call->operands[IR_CALLEE]];
        is_cold |= callee->op == IR_SYMBOL && callee->symbol->is_cold;
        estimator->has_call[block->index] = true;
    }
    estimator->is_cold[block->index] = is_cold;
}

/* The odds that a branch's condition holds. Things are seldom equal, null or negative. */
static float condition_odds(const IrFunction *function, const IrInst *branch) {
    if (branch->flags & (IR_LIKELY | IR_UNLIKELY))
        return branch->flags & IR_LIKELY ? 1 / UNEXPECTED_ODDS : UNEXPECTED_ODDS;
    const IrInst *test = &function->insts[branch->a];
    if (test->op != IR_COMPARE)
        return test->type == IR_I64 ? 1 / EQUAL_ODDS : 1;
    const IrInst *right = &function->insts[test->b];
    bool with_zero = right->op == IR_CONSTANT && right->bits == 0;
    if (ir_is_equality(test->detail) && (!with_zero || right->type == IR_I64))
        return test->detail == IR_EQ ? EQUAL_ODDS : 1 / EQUAL_ODDS;
    if (with_zero && (test->detail == IR_LT || test->detail == IR_LE))
        return NEGATIVE_ODDS;
    if (with_zero && (test->detail == IR_GE || test->detail == IR_GT))
        return 1 / NEGATIVE_ODDS;
    return 1;
}

/* A loop is seldom skipped. An early return is the rarer way, most of all if it tells of an error.
 */
static float destination_odds(const IrFunction *function, IrEdge edge) {
    enum { MOST_JUMPS = 3 };
    for (int jumps = 0; function->insts[edge.block->last].op == IR_JUMP &&
                        edge.block->predecessors.count == 1 && jumps < MOST_JUMPS;
         jumps++) {
        const IrBlock *from = edge.block;
        edge = from->successors.items[0];
        if (ir_is_loop_header(edge.block) && !ir_loop_contains(edge.block->loop, from))
            return LOOP_ENTRY_ODDS;
    }
    const IrInst *last = &function->insts[edge.block->last];
    if (last->op != IR_RETURN)
        return 1;
    const IrInst *result = &function->insts[last->a];
    bool is_chosen = result->op == IR_PHI && ir_block_of(function, last->a) == edge.block;
    if (is_chosen)
        result = &function->insts[result->inputs[edge.index]];
    else if (edge.block->predecessors.count > 1)
        return 1;
    if (result->op != IR_CONSTANT || !ir_is_integer(result->type))
        return RETURN_ODDS;
    return result->bits < 0 ? ERROR_RETURN_ODDS : CONSTANT_RETURN_ODDS;
}

static float edge_odds(const Estimator *estimator, const IrBlock *block, uint32_t successor) {
    if (block->weights)
        return block->weights[successor];
    const IrBlock *target = ir_successor(block, successor);
    const IrInst *terminator = &estimator->function->insts[block->last];
    float odds = estimator->is_cold[target->index] ? COLD_ODDS : 1;
    bool is_expected = terminator->flags & (IR_LIKELY | IR_UNLIKELY);
    bool may_leave = false;
    if (block->loop && !ir_loop_contains(block->loop, target) && !is_expected)
        return odds * LOOP_EXIT_ODDS;
    if (terminator->op != IR_BRANCH)
        return odds;
    if (block->loop && !is_expected)
        may_leave = !ir_loop_contains(block->loop, ir_successor(block, !successor));
    if (may_leave)
        return odds;
    if (estimator->has_call[target->index] && target->predecessors.count == 1)
        odds *= CALL_ODDS;
    odds *= destination_odds(estimator->function, block->successors.items[successor]);
    return successor == 0 ? odds * condition_odds(estimator->function, terminator) : odds;
}

static void send(Estimator *estimator, const IrLoop *loop, IrBlock *target, float flow) {
    if (loop && !ir_loop_contains(loop, target))
        VECTOR_PUSH(estimator->arena, estimator->exits, (Exit){target, flow});
    else if (estimator->is_measured ? target->index > estimator->position
                                    : !loop || target != loop->header)
        target->frequency += flow;
}

static void spread_from(Estimator *estimator, IrBlock *block) {
    block->frequency = MIN(MAX(block->frequency, estimator->least_frequency), GREATEST_FREQUENCY);
    estimator->position = block->index;
    float frequency = block->frequency;
    uint32_t count = block->successors.count;
    VECTOR_RESERVE(estimator->arena, estimator->odds, count);
    float *odds = estimator->odds.items;
    float total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += odds[i] = count == 1 ? 1 : edge_odds(estimator, block, i);
    for (uint32_t i = 0; i < count; i++)
        send(estimator, block->loop, ir_successor(block, i), frequency * odds[i] / total);
}

static void spread_over(Estimator *estimator, const IrLoop *around, uint32_t first, uint32_t end);

static float flow_of_exits(const Estimator *estimator, uint32_t first_exit) {
    float flow = 0;
    for (uint32_t i = first_exit; i < estimator->exits.count; i++)
        flow += estimator->exits.items[i].flow;
    return flow;
}

/* Each of these gives what the flow out of the loop must be multiplied by. */
static float spread_in_guessed_loop(Estimator *estimator, const IrLoop *loop) {
    float entering = MAX(loop->header->frequency, LEAST_FREQUENCY);
    uint32_t first_exit = estimator->exits.count;
    loop->header->frequency = entering * TRIP_COUNT;
    spread_over(estimator, loop, loop->first, loop->end);
    float leaving = flow_of_exits(estimator, first_exit);
    return entering / MAX(leaving, entering / TRIP_COUNT);
}

/* If one trip in ten leaves, there are ten trips. */
static float spread_in_measured_loop(Estimator *estimator, const IrLoop *loop, float known) {
    float entering = MAX(loop->header->frequency, LEAST_MEASURED_FREQUENCY);
    uint32_t first_exit = estimator->exits.count;
    loop->header->frequency = 1;
    spread_over(estimator, loop, loop->first, loop->end);
    float leaving = flow_of_exits(estimator, first_exit);
    float scale = MAX(entering / MAX(leaving, 1 / MOST_MEASURED_TRIPS), known);
    for (uint32_t index = loop->first; index < loop->end; index++) {
        float *frequency = &estimator->function->layout.items[index]->frequency;
        *frequency = MIN(MAX(*frequency * scale, LEAST_MEASURED_FREQUENCY), GREATEST_FREQUENCY);
    }
    return MIN(scale, GREATEST_FREQUENCY);
}

/* How often the profile saw the block run, or one that it jumps to. 0 if that is unknown. */
static float measured_count(const IrBlock *block) {
    enum { MOST_JUMPS = 4 };
    for (int jumps = 0; !block->weights && block->successors.count == 1 && jumps < MOST_JUMPS;
         jumps++)
        block = ir_successor(block, 0);
    return ir_total_weight(block);
}

/* Flow that comes round a cycle with several entries is too late for the one pass. So a block that
 * it comes to goes by its count. Any other block gives 0.
 */
static float frequency_by_count(const Estimator *estimator, const IrLoop *around,
                                const IrBlock *block) {
    bool is_reentered = false;
    uint32_t end = block->loop == around ? block->index : block->loop->end;
    VECTOR_EACH (edge, block->predecessors)
        is_reentered |= edge->block->index >= end;
    if (!is_reentered || (around && block == around->header))
        return 0;
    float unit = around ? measured_count(around->header) : estimator->function->profile.calls;
    float base = around ? around->header->frequency : 1;
    return unit > 0 ? MIN(base * (measured_count(block) / unit), GREATEST_FREQUENCY) : 0;
}

/* Spreads flow through the blocks from `first` to `end`, which all lie in `around`. */
static void spread_over(Estimator *estimator, const IrLoop *around, uint32_t first, uint32_t end) {
    for (uint32_t index = first; index < end;) {
        IrBlock *block = estimator->function->layout.items[index];
        float known = estimator->is_measured ? frequency_by_count(estimator, around, block) : 0;
        if (block->loop == around) {
            block->frequency = MAX(block->frequency, known);
            spread_from(estimator, block);
            index++;
            continue;
        }
        uint32_t first_exit = estimator->exits.count;
        float scale = estimator->is_measured
                          ? spread_in_measured_loop(estimator, block->loop, known)
                          : spread_in_guessed_loop(estimator, block->loop);
        uint32_t end_exit = estimator->exits.count;
        estimator->exits.count = first_exit;
        for (uint32_t i = first_exit; i < end_exit; i++) {
            Exit exit = estimator->exits.items[i];
            send(estimator, around, exit.target, exit.flow * scale);
        }
        index = block->loop->end;
    }
}

void ir_estimate_frequencies(IrFunction *function, Arena *arena) {
    uint32_t count = function->layout.count;
    Estimator estimator = {.function = function,
                           .arena = arena,
                           .is_cold = ARENA_ARRAY(arena, bool, count),
                           .has_call = ARENA_ARRAY(arena, bool, count)};
    estimator.is_measured = function->profile.calls > 0;
    estimator.least_frequency = estimator.is_measured ? LEAST_MEASURED_FREQUENCY : LEAST_FREQUENCY;
    for (uint32_t index = count; index-- > 0;) {
        classify_block(&estimator, function->layout.items[index]);
        function->layout.items[index]->frequency = index ? 0 : 1;
    }
    spread_over(&estimator, NULL, 0, count);
}
