/* Reassociation: a chain of one associative operation takes the operands that are ready first, so
 * that few steps remain once the slowest has come. Hash functions and sums in loops gain most.
 *
 *     a = a + f(b, c, d) + x[k] + 7;        a = (x[k] + 7 + a) + f(b, c, d);
 *     s = s + p[i] - q[i];                  s = s + (p[i] - q[i]);
 *
 * When a value is ready is a guess, in cycles from the start of its block. What one iteration of a
 * loop hands to the next is ready last of all. Leaves dead code, and keeps the flow.
 */
#include "opt/scalar/scalar.h"

enum { MOST_TERMS = 12, CARRIED_DELAY = 32, SHORTEST_BLOCK_OUTSIDE_LOOPS = 24 };

typedef struct Term {
    IrValue value;
    uint32_t time;
    bool is_subtracted;
} Term;

typedef struct Chain {
    IrInst root;
    Term terms[MOST_TERMS]; /* the earliest first */
    uint32_t count;
} Chain;

typedef struct Reassociator {
    Pass *pass;
    IrFunction *function;
    const IrBlock *block;

    /* By value, for those that there were at the start. */
    uint32_t *use_counts, *times;
    bool *is_link; /* it is an inner node of a chain */
} Reassociator;

static uint32_t latency(const IrInst *inst) {
    if (inst->op == IR_LOAD)
        return 4;
    return inst->op == IR_MUL || ir_is_float(inst->type) ? 3 : MIN(inst_size(inst), 1);
}

/* The operation whose chains the instruction can be part of, or NOP. */
static IrOp chain_op(const IrFunction *function, const IrInst *inst) {
    IrOp op = inst->op == IR_SUB ? IR_ADD : inst->op;
    if ((op != IR_ADD && op != IR_MUL && op != IR_AND && op != IR_OR && op != IR_XOR) ||
        !is_pure(inst) || is_pointer_step(inst))
        return IR_NOP;
    return ir_is_integer(inst->type) || has_options(function, CODE_REORDERS_FLOATS) ? op : IR_NOP;
}

static bool is_in_block(const Reassociator *work, IrValue value) {
    return value && !is_leaf(work->function, value) &&
           work->function->places[value].block == work->block->id;
}

static uint32_t time_of(const Reassociator *work, IrValue value) {
    return is_in_block(work, value) ? work->times[value] : 0;
}

/* A counter runs ahead of the rest of its loop, so it holds nothing up. */
static bool is_carried(const Reassociator *work, IrValue phi) {
    const IrLoop *loop = work->block->loop;
    InductionVariable variable;
    return ir_is_loop_header(work->block) && work->block->predecessors.count == 2 &&
           !loop_match_variable(work->function, loop, !loop_entry_edge(loop), phi, &variable);
}

/* Says whether the block has a chain. */
static bool mark_links(Reassociator *work) {
    const IrFunction *function = work->function;
    bool has_chain = false;
    IR_EACH_INST (value, function, work->block) {
        IrInst inst = function->insts[value];
        IrOp op = chain_op(function, &inst);
        for (int i = 0; op != IR_NOP && i < 2; i++) {
            IrValue operand = inst.operands[i];
            if (chain_op(function, &function->insts[operand]) != op || !is_in_block(work, operand))
                continue;
            if (!work->use_counts) {
                work->use_counts = count_uses(work->pass);
                work->times = ARENA_UNCLEARED(work->pass->arena, uint32_t, function->value_count);
                work->is_link = ARENA_ARRAY(work->pass->arena, bool, function->value_count);
            }
            has_chain |= work->is_link[operand] = work->use_counts[operand] == 1;
        }
    }
    return has_chain;
}

static void add_term(Chain *chain, Term term) {
    uint32_t at = chain->count++;
    for (; at && chain->terms[at - 1].time > term.time; at--)
        chain->terms[at] = chain->terms[at - 1];
    chain->terms[at] = term;
}

/* `room` is how many more links may be opened. */
static void gather_terms(const Reassociator *work, Chain *chain, IrInst link, bool is_subtracted,
                         uint32_t *room) {
    for (int i = 0; i < 2; i++) {
        IrValue operand = link.operands[i];
        bool sign = is_subtracted != (i == 1 && link.op == IR_SUB);
        if (work->is_link[operand] && *room) {
            --*room;
            gather_terms(work, chain, work->function->insts[operand], sign, room);
        } else {
            add_term(chain, (Term){operand, time_of(work, operand), sign});
        }
    }
}

/* Without a builder, this only works out the time. */
static Term combine(const Chain *chain, IrBuilder *builder, Term a, Term b) {
    if (a.is_subtracted)
        SWAP(a, b);
    IrOp op = a.is_subtracted != b.is_subtracted ? IR_SUB
              : chain->root.op == IR_SUB         ? IR_ADD
                                                 : chain->root.op;
    return (Term){builder ? ir_binary(builder, op, a.value, b.value) : IR_NONE,
                  MAX(a.time, b.time) + latency(&chain->root), a.is_subtracted};
}

/* Integers are taken in one row, which needs one register. Slower floats make a tree, as in
 * Huffman's code.
 */
static Term rebuild(Chain chain, IrBuilder *builder) {
    while (chain.count > 1) {
        Term both = combine(&chain, builder, chain.terms[0], chain.terms[1]);
        bool is_row = ir_is_integer(chain.root.type);
        chain.count -= is_row ? 1 : 2;
        memmove(chain.terms, chain.terms + (is_row ? 1 : 2), chain.count * sizeof(Term));
        if (is_row)
            chain.terms[0] = both;
        else
            add_term(&chain, both);
    }
    return chain.terms[0];
}

static bool shorten_chain(Reassociator *work, IrValue root) {
    IrFunction *function = work->function;
    Chain chain = {.root = function->insts[root]};
    uint32_t room = MOST_TERMS - 2;
    gather_terms(work, &chain, chain.root, false, &room);
    uint32_t time = rebuild(chain, NULL).time;
    if (time >= work->times[root])
        return false;
    IrBuilder builder = builder_before(function, root);
    IrValue result = rebuild(chain, &builder).value;
    function->insts[root] = (IrInst){.op = IR_COPY, .type = chain.root.type, .a = result};
    work->times[root] = time;
    return true;
}

static bool reassociate_block(Reassociator *work) {
    IrFunction *function = work->function;
    bool changed = false;
    IR_EACH_INST (value, function, work->block) {
        IrInst *inst = &function->insts[value];
        if (inst->op == IR_PHI) {
            work->times[value] = is_carried(work, value) ? CARRIED_DELAY : 0;
            continue;
        }
        uint32_t start = 0;
        IR_EACH_OPERAND (operand, inst)
            start = MAX(start, time_of(work, *operand));
        work->times[value] = start + latency(inst);
        if (chain_op(function, inst) != IR_NOP && !work->is_link[value] &&
            (work->is_link[inst->a] || work->is_link[inst->b]))
            changed |= shorten_chain(work, value);
    }
    return changed;
}

/* Elsewhere the processor has other work to do while it waits. */
static bool is_worth_trying(const IrFunction *function, const IrBlock *block) {
    IrValue value = block->first;
    for (int i = 0; i < SHORTEST_BLOCK_OUTSIDE_LOOPS && value && !block->loop; i++)
        value = function->places[value].next;
    return value != IR_NONE;
}

bool reassociate(Pass *pass) {
    Reassociator work = {.pass = pass, .function = pass->function};
    bool changed = false;
    IR_EACH_BLOCK (block, pass->function) {
        work.block = block;
        if (is_worth_trying(pass->function, block) && mark_links(&work))
            changed |= reassociate_block(&work);
    }
    return changed;
}
