/* If-conversion, and other ways to remove branches that cost more than the work they skip.
 *
 *     if (a < b) x = a; else x = b + 1;     x = a < b ? a : b + 1, a select: never mispredicted
 *     c >= '0' && c <= '9'                  (unsigned)(c - '0') <= 9
 *     c == ' ' || c == '\t' || c == '\n'    a switch, which the back end can make one bit test
 *     a < b && c < d                        one branch, if the machine can compare conditionally
 */
#include "opt/scalar/scalar.h"

/* In instructions, counting the selects. */
enum { MOST_ADDED_WORK = 4, TOO_COSTLY = 100 };
static const float PREDICTABLE_SHARE = 0.02F;

/* One side of a branch: an edge to the join, and any block on the way there. */
typedef struct Arm {
    IrBlock *block;
    IrEdge into_join;
} Arm;

static uint32_t speculation_cost(const IrFunction *function, const IrBlock *block) {
    uint32_t cost = 0;
    for (IrValue value = block->first; value != block->last && cost < TOO_COSTLY;
         value = function->places[value].next) {
        const IrInst *inst = &function->insts[value];
        bool is_cheap = ir_has_trait(inst, IR_PURE) && !ir_has_trait(inst, IR_TRAPS | IR_LIST) &&
                        ir_is_integer(inst->type) && ir_is_integer(ir_type(function, inst->a)) &&
                        inst->op != IR_THREAD_ADDRESS;
        cost += !is_cheap                                     ? TOO_COSTLY
                : inst->op == IR_MUL || inst->op == IR_SELECT ? 2
                                                              : inst_size(inst);
    }
    return cost;
}

/* What ran only under a condition may now overflow. */
static void speculate(IrFunction *function, const IrBlock *block, IrBlock *into) {
    IR_EACH_INST (value, function, block) {
        if (value == block->last)
            break;
        function->insts[value].flags &= ~IR_NO_WRAP;
        ir_unlink(function, value);
        ir_insert(function, into, into->last, value);
    }
}

static Arm arm_of(const IrFunction *function, const IrBlock *head, uint32_t successor) {
    IrBlock *next = ir_successor(head, successor);
    if (next->predecessors.count == 1 && function->insts[next->last].op == IR_JUMP)
        return (Arm){next, next->successors.items[0]};
    return (Arm){NULL, head->successors.items[successor]};
}

/* A minimum or maximum compares its floats again. */
static uint32_t select_cost(const IrFunction *function, IrValue branch, IrValue condition,
                            IrValue if_true, IrValue if_false, bool takes_floats) {
    IrInst select = {.op = IR_SELECT,
                     .type = ir_type(function, if_true),
                     .operands = {condition, if_true, if_false}};
    if (if_true == if_false)
        return 0;
    bool is_cheap = ir_is_integer(select.type) ||
                    (takes_floats && (select.type == IR_F32 || select.type == IR_F64)) ||
                    (ir_is_minimum_or_maximum(function, &select) &&
                     can_repeat_before(function, condition, branch));
    return is_cheap ? 1 : TOO_COSTLY;
}

/* With no NaNs, a <= b is the opposite of a > b, which a minimum or maximum can test. */
static IrValue strict_opposite(IrFunction *function, IrValue branch) {
    IrInst test = function->insts[function->insts[branch].a];
    if (!has_options(function, CODE_FINITE_MATH | CODE_NO_TRAPPING_MATH) || test.op != IR_COMPARE ||
        !is_pure(&test) || ir_is_integer(ir_type(function, test.a)) ||
        (test.detail != IR_LE && test.detail != IR_GE))
        return IR_NONE;
    IrBuilder builder = builder_before(function, branch);
    return ir_compare(&builder, test.detail == IR_LE ? IR_GT : IR_LT, test.a, test.b);
}

/* How often the branch goes its rarer way, by the profile. */
static float rarer_share(const IrBlock *head) {
    return MIN(ir_probability(head, 0), ir_probability(head, 1));
}

static bool is_predictable(const IrFunction *function, const IrBlock *head) {
    if (head->weights)
        return rarer_share(head) < PREDICTABLE_SHARE;
    return function->insts[head->last].flags & (IR_LIKELY | IR_UNLIKELY);
}

static bool convert_to_selects(IrFunction *function, IrBlock *head, bool takes_floats) {
    IrInst branch = function->insts[head->last];
    Arm arms[2] = {arm_of(function, head, 0), arm_of(function, head, 1)};
    IrBlock *join = arms[0].into_join.block;
    if (join != arms[1].into_join.block || is_predictable(function, head))
        return false;
    IrValue opposite = strict_opposite(function, head->last);
    IrValue condition = opposite ?: branch.a;
    uint32_t if_true = arms[opposite != IR_NONE].into_join.index;
    uint32_t if_false = arms[opposite == IR_NONE].into_join.index;
    uint32_t cost = 0;
    for (int side = 0; side < 2; side++)
        cost += arms[side].block ? speculation_cost(function, arms[side].block) : 0;
    IR_EACH_PHI (phi, function, join) {
        const IrValue *inputs = function->insts[phi].inputs;
        cost += select_cost(function, head->last, condition, inputs[if_true], inputs[if_false],
                            takes_floats);
    }
    if (cost > MOST_ADDED_WORK)
        return false;

    for (int side = 0; side < 2; side++)
        if (arms[side].block)
            speculate(function, arms[side].block, head);
    IrBuilder builder = builder_before(function, head->last);
    IR_EACH_PHI (phi, function, join) {
        IrValue *inputs = function->insts[phi].inputs;
        inputs[arms[0].into_join.index] =
            ir_select(&builder, condition, inputs[if_true], inputs[if_false]);
    }
    ir_keep_successor(function, head, 0);
    if (arms[1].block)
        ir_remove_successors(function, arms[1].block);
    return true;
}

/* The values of either range, if those form one range that is not everything. */
static bool unite(Range a, Range b, uint64_t all, Range *both) {
    for (int order = 0; order < 2; order++) {
        uint64_t start = (b.low - a.low) & all;
        if (start <= a.length + 1 && b.length < all - start) {
            *both = (Range){a.low, MAX(a.length, start + b.length)};
            return true;
        }
        SWAP(a, b);
    }
    return false;
}

/* Tries with the second test on this successor, and the shared exit on the other. */
static bool merge_range_tests(IrFunction *function, IrBlock *head, uint32_t onward) {
    IrBlock *next = ir_successor(head, onward);
    if (next->predecessors.count != 1 || function->insts[next->last].op != IR_BRANCH ||
        speculation_cost(function, next) > 1)
        return false;
    uint32_t leaving = ir_successor(next, 0) != ir_successor(head, !onward);
    Test tests[2];
    Range ranges[2];
    Range both;
    if (!edges_are_alike(function, head->successors.items[!onward],
                         next->successors.items[leaving]) ||
        !test_on_edge(function, (IrEdge){head, !onward}, &tests[0]) ||
        !test_on_edge(function, (IrEdge){next, leaving}, &tests[1]) || tests[0].a != tests[1].a ||
        !test_passing_range(function, tests[0], &ranges[0]) ||
        !test_passing_range(function, tests[1], &ranges[1]))
        return false;
    IrType type = ir_type(function, tests[0].a);
    uint64_t all = all_bits(type);
    if (!unite(ranges[0], ranges[1], all, &both))
        return false;

    /* The smaller of the range and its complement has the smaller constants. */
    bool is_inside = both.length <= all / 2;
    Range tested = is_inside ? both : range_complement(both, all);
    IrBuilder builder = builder_before(function, next->last);
    IrValue distance = ir_immediate(&builder, IR_SUB, tests[0].a, (int64_t)tested.low);
    IrValue test = ir_compare(&builder, is_inside == (leaving == 0) ? IR_ULE : IR_UGT, distance,
                              ir_constant(function, type, (int64_t)tested.length));
    function->insts[next->last].a = test;
    IR_EACH_INST (value, function, next)
        if (value != next->last)
            function->insts[value].flags &= ~IR_NO_WRAP;
    if (head->weights) {
        float weights[2];
        weights[!leaving] = head->weights[onward] * ir_probability(next, !leaving);
        weights[leaving] = ir_total_weight(head) - weights[!leaving];
        ir_set_weights(function, next, weights);
    }
    ir_keep_successor(function, head, onward);
    return true;
}

/* ---- Runs of tests for equality ---- */

enum { SHORTEST_RUN = 3, LONGEST_RUN = 32 };

/* The successor that the block takes if a value equals a constant, or -1. */
static int equal_successor(IrFunction *function, const IrBlock *block, Test *test) {
    const IrInst *branch = &function->insts[block->last];
    if (branch->op != IR_BRANCH || branch->flags || block->successors.count != 2)
        return -1;
    *test = test_of(function, branch->a);
    bool is_equality = ir_is_equality(test->condition) && ir_is_constant(function, test->b) &&
                       ir_is_integer(ir_type(function, test->a));
    return is_equality ? test->condition == IR_NE : -1;
}

/* Keeps the cases in order. */
static void add_case(IrCases *cases, int64_t constant) {
    uint32_t at = 0;
    while (at < cases->count && cases->items[at].low < constant)
        at++;
    if (at < cases->count && cases->items[at].low == constant)
        return;
    memmove(&cases->items[at + 1], &cases->items[at], (cases->count++ - at) * sizeof(IrCase));
    cases->items[at] = (IrCase){constant, constant, 1};
}

static bool merge_equality_tests(IrFunction *function, IrBlock *head) {
    IrBlock *run[LONGEST_RUN] = {head};
    Test tests[LONGEST_RUN];
    int first_equal = equal_successor(function, head, &tests[0]);
    int last_equal = first_equal;
    uint32_t count = 1;
    float unequal = first_equal < 0 ? 0 : ir_probability(head, !first_equal);
    if (head->weights && unequal < 0.5F)
        return false;
    for (; first_equal >= 0 && count < LONGEST_RUN; count++) {
        IrBlock *next = run[count] = ir_successor(run[count - 1], !last_equal);
        int equal = next->predecessors.count == 1 && next != head
                        ? equal_successor(function, next, &tests[count])
                        : -1;
        if (equal < 0 || tests[count].a != tests[0].a || speculation_cost(function, next) > 1 ||
            ir_successor(next, 0) == ir_successor(next, 1) ||
            !edges_are_alike(function, head->successors.items[first_equal],
                             next->successors.items[equal]))
            break;
        last_equal = equal;
        unequal *= ir_probability(next, !equal);
    }
    if (count < SHORTEST_RUN)
        return false;

    IrInst choice = {.op = IR_SWITCH, .a = tests[0].a};
    choice.cases = arena_zeroed(&function->arena, sizeof(IrCases) + count * sizeof(IrCase));
    for (uint32_t i = 0; i < count; i++)
        add_case(choice.cases, function->insts[tests[i].b].bits);
    const IrBlock *last = run[count - 1];
    if (first_equal == 0)
        redirect_like(function, head, 1, last->successors.items[last_equal]);
    redirect_like(function, head, 0, last->successors.items[!last_equal]);
    function->insts[head->last] = choice;
    float total = ir_total_weight(head);
    if (head->weights)
        ir_set_weights(function, head, (float[]){total * unequal, total * (1 - unequal)});
    for (uint32_t i = 1; i < count; i++) {
        speculate(function, run[i], head);
        ir_remove_successors(function, run[i]);
    }
    return true;
}

static bool finish(Pass *pass, bool changed) {
    if (changed) {
        ir_remove_unreachable(pass->function);
        pass_forget_flow(pass);
    }
    return changed;
}

bool convert_branches(Pass *pass) {
    IrFunction *function = pass->function;
    bool changed = false;
    IR_EACH_BLOCK (block, function)
        if (function->insts[block->last].op == IR_BRANCH && block->successors.count)
            changed |=
                merge_equality_tests(function, block) || merge_range_tests(function, block, 0) ||
                merge_range_tests(function, block, 1) || convert_to_selects(function, block, false);
    return finish(pass, changed);
}

/* ---- Machines with conditional instructions. This waits until the loops' tests have been read.
 * ---- */

/* Against 0, a branch does its own testing. */
static bool ends_in_comparison(const IrFunction *function, const IrBlock *block) {
    const IrInst *branch = &function->insts[block->last], *test = &function->insts[branch->a];
    return branch->op == IR_BRANCH && block->successors.count && !block->weights &&
           !branch->flags && test->op == IR_COMPARE && ir_is_integer(ir_type(function, test->a)) &&
           !(ir_is_constant(function, test->b) && !function->insts[test->b].bits);
}

/* Tries with the second test on this successor, and the shared exit on the other. */
static bool chain_tests(IrFunction *function, IrBlock *head, uint32_t onward) {
    enum { LARGEST_CONSTANT = 31 };
    IrBlock *next = ir_successor(head, onward);
    IrValue first = function->insts[head->last].a, second = function->insts[next->last].a;
    if (next->predecessors.count != 1 || next->first != second ||
        function->places[second].next != next->last || !ends_in_comparison(function, next))
        return false;
    const IrInst *bound = &function->insts[function->insts[second].b];
    uint32_t leaving = ir_successor(next, 0) != ir_successor(head, !onward);
    if ((ir_has_trait(bound, IR_LEAF) &&
         (bound->op != IR_CONSTANT ||
          (uint64_t)bound->bits + LARGEST_CONSTANT > 2 * LARGEST_CONSTANT)) ||
        !edges_are_alike(function, head->successors.items[!onward],
                         next->successors.items[leaving]))
        return false;
    IrBuilder builder = builder_before(function, next->last);
    IrValue settled = ir_constant(function, IR_I32, leaving == 0);
    IrValue both = ir_select(&builder, first, onward ? settled : second, onward ? second : settled);
    function->insts[next->last].a = both;
    ir_keep_successor(function, head, onward);
    return true;
}

bool use_conditional_instructions(Pass *pass) {
    IrFunction *function = pass->function;
    if (!pass->optimizer->options.traits.has_conditional_instructions)
        return false;
    bool changed = false;
    IR_EACH_BLOCK (block, function)
        if (function->insts[block->last].op == IR_BRANCH && block->successors.count)
            changed |= convert_to_selects(function, block, true) ||
                       (ends_in_comparison(function, block) &&
                        (chain_tests(function, block, 0) || chain_tests(function, block, 1)));
    return finish(pass, changed);
}
