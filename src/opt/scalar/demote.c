/* Demotion from registers to memory: keeps a value in a slot, from which each user in another block
 * loads it.
 *
 * Register allocation follows every value through every block that it is live in. Where thousands
 * cross thousands of blocks, as in generated code, that takes quadratic time and memory, and nearly
 * all of them end up in memory anyway. So past a budget, the longest go there first. Keeps the
 * flow.
 */
#include "opt/scalar/scalar.h"

/* In blocks crossed. */
enum { BASIC_BUDGET = 1 << 16, BUDGET_PER_VALUE = 8, LENGTH_CLASSES = 33 };

/* The blocks from `first` to `last`, which jumps backward tie together. */
typedef struct Cycle {
    uint32_t first, last;
} Cycle;

/* By block index. Unlike loops, these take in the cycles that have several entries. */
static const Cycle *find_outermost_cycles(Pass *pass) {
    const IrFunction *function = pass->function;
    Cycle *cycles = ARENA_UNCLEARED(pass->arena, Cycle, function->layout.count);
    for (uint32_t index = 0; index < function->layout.count;) {
        Cycle cycle = {index, index};
        for (uint32_t inside = index; inside <= cycle.last; inside++)
            VECTOR_EACH (edge, function->layout.items[inside]->predecessors)
                cycle.last = MAX(cycle.last, edge->block->index);
        while (index <= cycle.last)
            cycles[index++] = cycle;
    }
    return cycles;
}

/* A value that comes into a cycle lives all through it. */
static uint32_t blocks_crossed(const Cycle *cycles, const IrBlock *definer, const IrBlock *reader) {
    uint32_t end = reader->index;
    if (definer->index < cycles[end].first)
        return cycles[end].last - definer->index;
    for (const IrLoop *loop = reader->loop; loop && !ir_loop_contains(loop, definer);
         loop = loop->parent)
        end = loop->end;
    return end - MIN(end, definer->index);
}

/* By value, about how many blocks it is live through. */
static uint32_t *measure_live_ranges(Pass *pass) {
    IrFunction *function = pass->function;
    const Cycle *cycles = find_outermost_cycles(pass);
    uint32_t *lengths = ARENA_ARRAY(pass->arena, uint32_t, function->value_count);
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (user, function, block) {
            IrInst *inst = &function->insts[user];
            IR_EACH_OPERAND (operand, inst) {
                if (!*operand || is_leaf(function, *operand))
                    continue;
                IrValue reader = reader_of(function, user, operand - ir_operands(inst));
                uint32_t length = blocks_crossed(cycles, ir_block_of(function, *operand),
                                                 ir_block_of(function, reader));
                lengths[*operand] = MAX(lengths[*operand], length);
            }
        }
    }
    return lengths;
}

/* The greatest length, short of a power of two, such that all values up to it fit the budget. */
static uint32_t longest_kept(const uint32_t *lengths, uint32_t count, uint64_t budget) {
    uint64_t totals[LENGTH_CLASSES] = {0}; /* by the number of bits in the length */
    for (IrValue value = 0; value < count; value++)
        totals[lengths[value] ? 32 - __builtin_clz(lengths[value]) : 0] += lengths[value];
    for (uint32_t bits = 1; bits < LENGTH_CLASSES; bits++) {
        if (totals[bits] > budget)
            return (1U << (bits - 1)) - 1;
        budget -= totals[bits];
    }
    return UINT32_MAX;
}

/* `homes` is by value, for the first `count`. */
static void load_operands(IrFunction *function, IrValue user, const IrValue *homes,
                          uint32_t count) {
    for (uint32_t i = 0; i < ir_operand_count(&function->insts[user]); i++) {
        IrValue operand = ir_operands(&function->insts[user])[i];
        IrValue reader = reader_of(function, user, i);
        if (operand >= count || !homes[operand] ||
            ir_block_of(function, operand) == ir_block_of(function, reader))
            continue;
        IrValue loaded =
            load_from_home(function, homes[operand], ir_type(function, operand), reader);
        ir_operands(&function->insts[user])[i] = loaded;
    }
}

bool demote_long_live_ranges(Pass *pass) {
    IrFunction *function = pass->function;
    uint32_t count = function->value_count;
    uint64_t budget = BASIC_BUDGET + (uint64_t)BUDGET_PER_VALUE * count;
    if ((uint64_t)count * function->layout.count <= 16 * budget)
        return false;
    const uint32_t *lengths = measure_live_ranges(pass);
    uint32_t longest = longest_kept(lengths, count, budget);
    if (longest == UINT32_MAX)
        return false;
    IrValue *homes = ARENA_ARRAY(pass->arena, IrValue, count);
    for (IrValue value = 1; value < count; value++) {
        if (lengths[value] <= longest)
            continue;
        homes[value] = new_home(function, ir_type(function, value));
        store_at_home(function, homes[value], value, ir_block_of(function, value)->last);
    }
    IR_EACH_BLOCK (block, function)
        IR_EACH_INST (user, function, block)
            load_operands(function, user, homes, count);
    return true;
}
