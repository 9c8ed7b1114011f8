/* Turns a switch into a search. A run of cases that is dense enough becomes a jump table, one that
 * fits in a word and has few targets becomes bit tests, a short one becomes comparisons, and any
 * other is halved. With a profile, a case that takes most of the runs is tested first.
 */
#include "backend/private.h"

enum {
    FEWEST_FOR_TABLE = 5,
    TABLE_ENTRIES_PER_CASE = 10,
    FEWEST_FOR_BITS = 3,
    MOST_BIT_TESTS = 2,
    MOST_COMPARISONS = 4,
    MOST_DOMINANT_CASES = 2
};

typedef struct Search {
    IrBuilder *builder;
    Arena *arena;
    IrValue value;
    IrBlock **targets; /* by the switch's successor number; the first is the default */
    bool has_default;  /* that can be reached */
    /* With a profile, the weight of each of a successor's cases, and of all that is still ahead. */
    float *case_weights, remaining;
} Search;

static const float DOMINANT_SHARE = 0.55F;

static float weight_of(const Search *search, const IrCase *cases, uint32_t count) {
    float weight = 0;
    for (uint32_t i = 0; search->case_weights && i < count; i++)
        weight += search->case_weights[cases[i].successor];
    return weight;
}

/* Branches to `target` if the condition holds, and goes on in a new block if not. */
static void leave_if(Search *search, IrValue condition, IrBlock *target, unsigned flags,
                     float weight) {
    IrBlock *block = search->builder->block, *rest = ir_block_new(search->builder->function);
    ir_branch(search->builder, condition, target, rest, flags);
    ir_start_block(search->builder, rest);
    search->remaining -= weight;
    if (search->case_weights)
        ir_set_weights(search->builder->function, block, (float[]){weight, search->remaining});
}

static IrValue compare_with(Search *search, IrCondition condition, IrValue value, int64_t bound) {
    IrFunction *function = search->builder->function;
    return ir_compare(search->builder, condition, value,
                      ir_constant(function, ir_type(function, value), bound));
}

static uint64_t span(int64_t low, int64_t high) {
    return (uint64_t)high - (uint64_t)low;
}

/* The value less `low`. A value outside the bounds leaves for the default. A profile does not say
 * how many of the default's values those are, so they are taken as half.
 */
static IrValue index_within(Search *search, int64_t low, const IrCase *cases, uint32_t count,
                            unsigned flags) {
    int64_t high = cases[count - 1].high;
    IrValue index = ir_immediate(search->builder, IR_SUB, search->value, low);
    if (search->has_default)
        leave_if(search, compare_with(search, IR_UGT, index, (int64_t)span(low, high)),
                 search->targets[0], flags,
                 (search->remaining - weight_of(search, cases, count)) / 2);
    return index;
}

/* The table's edges are the newest into their targets. */
static void weigh_table(Search *search, IrBlock *block, const IrCase *cases, uint32_t count) {
    float *weights = ARENA_ARRAY(search->arena, float, block->successors.count);
    weights[0] = search->remaining - weight_of(search, cases, count);
    for (const IrCase *arm = cases; arm < cases + count; arm++)
        weights[VECTOR_LAST(search->targets[arm->successor]->predecessors).index] +=
            weight_of(search, arm, 1);
    ir_set_weights(search->builder->function, block, weights);
}

/* A small first case is worth a few unused entries, to save the subtraction. */
static void search_by_table(Search *search, const IrCase *cases, uint32_t count) {
    IrBuilder *builder = search->builder;
    int64_t low = cases[0].low > 0 && cases[0].low < 4 ? 0 : cases[0].low;
    IrValue index = index_within(search, low, cases, count, IR_UNLIKELY);
    if (ir_type(builder->function, index) == IR_I32)
        index = ir_extend(builder, IR_I64, IR_U32, index);
    IrSwitchArm *arms = ARENA_UNCLEARED(search->arena, IrSwitchArm, count);
    for (uint32_t i = 0; i < count; i++)
        arms[i] = (IrSwitchArm){cases[i].low - low, cases[i].high - low,
                                search->targets[cases[i].successor]};
    IrBlock *block = builder->block;
    ir_switch(builder, index, search->targets[0], arms, count);
    builder->function->insts[block->last].detail = SWITCH_BY_TABLE;
    if (search->case_weights)
        weigh_table(search, block, cases, count);
}

static bool search_by_bits(Search *search, const IrCase *cases, uint32_t count) {
    IrBuilder *builder = search->builder;
    int64_t high = cases[count - 1].high;
    int64_t low = cases[0].low >= 0 && high < 64 ? 0 : cases[0].low;
    if (count < FEWEST_FOR_BITS || span(low, high) >= 64)
        return false;
    uint32_t successors[MOST_BIT_TESTS];
    uint64_t masks[MOST_BIT_TESTS] = {0};
    float weights[MOST_BIT_TESTS] = {0};
    for (const IrCase *arm = cases; arm < cases + count; arm++) {
        uint32_t test = 0;
        while (test < MOST_BIT_TESTS && masks[test] && successors[test] != arm->successor)
            test++;
        if (test == MOST_BIT_TESTS)
            return false;
        successors[test] = arm->successor;
        weights[test] += weight_of(search, arm, 1);
        masks[test] |= (UINT64_MAX >> (63 - span(arm->low, arm->high))) << span(low, arm->low);
    }

    IrValue index = index_within(search, low, cases, count, 0);
    if (ir_type(builder->function, index) == IR_I64)
        index = ir_unary(builder, IR_TRUNCATE, IR_I32, index);
    for (uint32_t test = 0; test < MOST_BIT_TESTS && masks[test]; test++) {
        IrValue mask = ir_constant(builder->function, IR_I64, (int64_t)masks[test]);
        leave_if(search, ir_immediate(builder, IR_AND, ir_binary(builder, IR_SHR, mask, index), 1),
                 search->targets[successors[test]], 0, weights[test]);
    }
    ir_jump(builder, search->targets[0]);
    return true;
}

/* Tests for the case at `index`, and takes it out of the list. */
static void test_case(Search *search, IrCase *cases, uint32_t count, uint32_t index) {
    IrCase arm = cases[index];
    memmove(cases + index, cases + index + 1, (count - index - 1) * sizeof *cases);
    IrValue matches =
        arm.low == arm.high
            ? compare_with(search, IR_EQ, search->value, arm.low)
            : compare_with(search, IR_ULE,
                           ir_immediate(search->builder, IR_SUB, search->value, arm.low),
                           (int64_t)span(arm.low, arm.high));
    leave_if(search, matches, search->targets[arm.successor], 0, weight_of(search, &arm, 1));
}

static uint32_t heaviest_case(const Search *search, const IrCase *cases, uint32_t count) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < count; i++)
        if (weight_of(search, &cases[i], 1) > weight_of(search, &cases[best], 1))
            best = i;
    return best;
}

static void search_by_comparisons(Search *search, IrCase *cases, uint32_t count) {
    for (; count; count--)
        test_case(search, cases, count, heaviest_case(search, cases, count));
    ir_jump(search->builder, search->targets[0]);
}

/* Gives how many cases are left. */
static uint32_t test_dominant_cases(Search *search, IrCase *cases, uint32_t count) {
    for (int tested = 0; tested < MOST_DOMINANT_CASES && count; tested++, count--) {
        uint32_t best = heaviest_case(search, cases, count);
        float weight = weight_of(search, &cases[best], 1);
        if (weight < 1 || weight < DOMINANT_SHARE * search->remaining)
            break;
        test_case(search, cases, count, best);
    }
    return count;
}

/* Splits at the widest gap in the middle half, which tends to keep dense runs whole. */
static uint32_t split_point(const IrCase *cases, uint32_t count) {
    uint32_t best = count / 2;
    for (uint32_t i = MAX(1, count / 4); i <= count - count / 4 && i < count; i++)
        if (span(cases[i - 1].high, cases[i].low) > span(cases[best - 1].high, cases[best].low))
            best = i;
    return best;
}

static void search_cases(Search *search, IrCase *cases, uint32_t count) {
    if (count && search_by_bits(search, cases, count))
        return;
    if (count >= FEWEST_FOR_TABLE && !(search->builder->function->options & CODE_NO_JUMP_TABLES) &&
        span(cases[0].low, cases[count - 1].high) < (uint64_t)count * TABLE_ENTRIES_PER_CASE) {
        search_by_table(search, cases, count);
    } else if (count <= MOST_COMPARISONS) {
        search_by_comparisons(search, cases, count);
    } else {
        uint32_t half = split_point(cases, count);
        IrBlock *upper = ir_block_new(search->builder->function);
        float unmatched = search->remaining - weight_of(search, cases, count);
        float above = weight_of(search, cases + half, count - half) + unmatched / 2;
        leave_if(search, compare_with(search, IR_GE, search->value, cases[half].low), upper, 0,
                 above);
        search_cases(search, cases, half);
        search->remaining = above;
        ir_start_block(search->builder, upper);
        search_cases(search, cases + half, count - half);
    }
}

/* Drops the cases that go to the default, and fuses neighbours that go to one place. */
static uint32_t fuse_cases(IrCases *cases) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < cases->count; i++) {
        IrCase arm = cases->items[i];
        IrCase *last = count ? &cases->items[count - 1] : NULL;
        if (last && last->successor == arm.successor && span(last->high, arm.low) == 1)
            last->high = arm.high;
        else if (arm.successor)
            cases->items[count++] = arm;
    }
    return count;
}

/* The cases that go to one successor share its weight equally. */
static void weigh_cases(Search *search, const IrBlock *block, const IrCase *cases, uint32_t count) {
    search->remaining = ir_total_weight(block);
    search->case_weights = ARENA_ARRAY(search->arena, float, block->successors.count);
    for (uint32_t i = 0; i < count; i++)
        search->case_weights[cases[i].successor]++;
    for (uint32_t i = 0; i < block->successors.count; i++)
        search->case_weights[i] = block->weights[i] / MAX(search->case_weights[i], 1);
}

void expand_switch(IrBuilder *builder, Arena *arena, IrBlock *block) {
    IrFunction *function = builder->function;
    IrInst terminator = function->insts[block->last];
    Search search = {
        builder, arena, terminator.a, ARENA_UNCLEARED(arena, IrBlock *, block->successors.count),
        .has_default = function->insts[ir_successor(block, 0)->first].op != IR_UNREACHABLE};
    IrCase *cases = terminator.cases->items;
    uint32_t count = fuse_cases(terminator.cases);
    if (block->weights)
        weigh_cases(&search, block, cases, count);
    /* The search may reach a target by several edges, so its phis get one block to come through. */
    uint32_t target_count = block->successors.count;
    for (uint32_t i = 0; i < target_count; i++) {
        IrBlock *target = ir_successor(block, i);
        search.targets[i] = function->insts[target->first].op == IR_PHI
                                ? ir_split_edge(function, block, i)
                                : target;
    }
    ir_remove_successors(function, block);
    ir_unlink(function, block->last);
    builder->before = IR_NONE;

    if (ir_is_constant(function, search.value))
        search.value = ir_emit(
            builder,
            (IrInst){.op = IR_COPY, .type = ir_type(function, search.value), .a = search.value});
    if (search.case_weights)
        count = test_dominant_cases(&search, cases, count);
    search_cases(&search, cases, count);
    for (uint32_t i = 0; i < target_count; i++)
        if (!search.targets[i]->is_placed)
            ir_place_block(function, search.targets[i]);
}
