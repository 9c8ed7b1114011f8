/* Removes branches that cost more than the work they skip.
 *
 * Two short arms that only compute values both run, and a select takes the right results: a
 * conditional move cannot be mispredicted. Two tests of one value that leave for the same place, as
 * in c >= '0' && c <= '9', become one test of a range.
 */
#include "opt/pass.h"

/* In instructions, counting the selects. */
enum { MOST_ADDED_WORK = 4, TOO_DEAR = 100 };

/* One side of a branch: an edge to the join, and any block on the way there. */
typedef struct Arm {
    IrBlock *block;
    IrEdge into_join;
} Arm;

static uint32_t speculation_cost(const IrFunction *function, const IrBlock *block) {
    uint32_t cost = 0;
    for (IrValue value = block->first; value != block->last && cost < TOO_DEAR;
         value = function->places[value].next) {
        const IrInst *inst = &function->insts[value];
        bool is_cheap = ir_has_trait(inst, IR_PURE) && !ir_has_trait(inst, IR_TRAPS) &&
                        ir_is_integer(inst->type) && ir_is_integer(ir_type(function, inst->a)) &&
                        inst->op != IR_THREAD_ADDRESS;
        cost += !is_cheap                                     ? TOO_DEAR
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

static uint32_t select_cost(const IrFunction *function, IrValue condition, IrValue if_true,
                            IrValue if_false) {
    IrInst select = {.op = IR_SELECT,
                     .type = ir_type(function, if_true),
                     .operands = {condition, if_true, if_false}};
    if (if_true == if_false)
        return 0;
    return ir_is_integer(select.type) || ir_is_minimum_or_maximum(function, &select) ? 1 : TOO_DEAR;
}

static bool convert_to_selects(IrFunction *function, IrBlock *head) {
    IrInst branch = function->insts[head->last];
    Arm arms[2] = {arm_of(function, head, 0), arm_of(function, head, 1)};
    IrBlock *join = arms[0].into_join.block;
    if (join != arms[1].into_join.block || (branch.flags & (IR_LIKELY | IR_UNLIKELY)))
        return false;
    uint32_t cost = 0;
    for (int side = 0; side < 2; side++)
        cost += arms[side].block ? speculation_cost(function, arms[side].block) : 0;
    IR_EACH_PHI (phi, function, join) {
        const IrValue *inputs = function->insts[phi].inputs;
        cost += select_cost(function, branch.a, inputs[arms[0].into_join.index],
                            inputs[arms[1].into_join.index]);
    }
    if (cost > MOST_ADDED_WORK)
        return false;

    for (int side = 0; side < 2; side++)
        if (arms[side].block)
            speculate(function, arms[side].block, head);
    IrBuilder builder = builder_before(function, head->last);
    IR_EACH_PHI (phi, function, join) {
        IrValue *inputs = function->insts[phi].inputs;
        inputs[arms[0].into_join.index] = ir_select(
            &builder, branch.a, inputs[arms[0].into_join.index], inputs[arms[1].into_join.index]);
    }
    ir_keep_successor(function, head, 0);
    if (arms[1].block)
        ir_remove_successors(function, arms[1].block);
    return true;
}

/* The values of either span, if those form one span that is not everything. */
static bool unite(Span a, Span b, uint64_t all, Span *both) {
    for (int order = 0; order < 2; order++) {
        uint64_t start = (b.low - a.low) & all;
        if (start <= a.extra + 1 && b.extra < all - start) {
            *both = (Span){a.low, MAX(a.extra, start + b.extra)};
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
    Span spans[2];
    Span both;
    if (!edges_are_alike(function, head->successors.items[!onward],
                         next->successors.items[leaving]) ||
        !test_on_edge(function, (IrEdge){head, !onward}, &tests[0]) ||
        !test_on_edge(function, (IrEdge){next, leaving}, &tests[1]) || tests[0].a != tests[1].a ||
        !passing_span(function, tests[0], &spans[0]) ||
        !passing_span(function, tests[1], &spans[1]))
        return false;
    IrType type = ir_type(function, tests[0].a);
    uint64_t all = all_bits(type);
    if (!unite(spans[0], spans[1], all, &both))
        return false;

    /* The smaller of the span and its complement has the smaller constants. */
    bool is_inside = both.extra <= all / 2;
    Span tested = is_inside ? both : complement(both, all);
    IrBuilder builder = builder_before(function, next->last);
    IrValue distance = ir_immediate(&builder, IR_SUB, tests[0].a, (int64_t)tested.low);
    IrValue test = ir_compare(&builder, is_inside == (leaving == 0) ? IR_ULE : IR_UGT, distance,
                              ir_constant(function, type, (int64_t)tested.extra));
    function->insts[next->last].a = test;
    IR_EACH_INST (value, function, next)
        if (value != next->last)
            function->insts[value].flags &= ~IR_NO_WRAP;
    ir_keep_successor(function, head, onward);
    return true;
}

bool remove_branches(Pass *pass) {
    IrFunction *function = pass->function;
    bool changed = false;
    IR_EACH_BLOCK (block, function)
        if (function->insts[block->last].op == IR_BRANCH && block->successors.count)
            changed |= merge_range_tests(function, block, 0) ||
                       merge_range_tests(function, block, 1) || convert_to_selects(function, block);
    if (changed) {
        ir_remove_unreachable(function);
        forget_flow(pass);
    }
    return changed;
}
