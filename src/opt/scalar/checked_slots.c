/* Removes the sanitizers' checks of the function's own slots, where those cannot fail. That lets a
 * variable whose address was taken only for an inlined function go back into a register.
 *
 * An access within a slot's bounds is safe unless the variable may have left its scope, which a
 * forward data-flow analysis tells. A slot that only this function's loads and stores can reach
 * needs no red zones, and no other thread can race for it.
 */
#include "opt/scalar/checks.h"

/* One bit for each of the first slots that leave a scope. Any others share the last. */
typedef uint64_t SlotSet;
static const SlotSet UNTRACKED = UINT64_C(1) << 63;

typedef struct Analysis {
    IrFunction *function;
    SlotSet *bits;          /* by slot; 0 if it never leaves a scope */
    SlotSet *ended;         /* by block index: those that may be out of scope on entry */
    bool *is_exposed;       /* by slot */
    VECTOR(IrValue) checks; /* of slots, in the order of the layout */
} Analysis;

static const IrSlot *slot_of(const Analysis *analysis, IrValue check) {
    const IrFunction *function = analysis->function;
    return function->insts[ir_check_of(&function->insts[check]).a].slot;
}

static void survey_instruction(Analysis *analysis, Arena *arena, IrValue value) {
    const IrFunction *function = analysis->function;
    IrInst *inst = &function->insts[value];
    if (inst->op == IR_CHECK) {
        IrCheck check = ir_check_of(inst);
        bool is_of_memory = ir_check_is_of_memory(check.kind) || ir_check_marks_scope(check.kind);
        if (is_of_memory && function->insts[check.a].op == IR_SLOT)
            VECTOR_PUSH(arena, analysis->checks, value);
        return;
    }
    IR_EACH_OPERAND (operand, inst) {
        const IrInst *leaf = &function->insts[*operand];
        uint32_t index = operand - ir_operands(inst);
        if (leaf->op == IR_SLOT && !alias_is_address_operand(inst, index) &&
            !ir_is_copied_operand(function, inst, index))
            analysis->is_exposed[leaf->slot->index] = true;
    }
}

static SlotSet after_check(const Analysis *analysis, IrValue check, SlotSet ended) {
    IrCheckKind kind = ir_check_of(&analysis->function->insts[check]).kind;
    SlotSet bit = analysis->bits[slot_of(analysis, check)->index];
    if (kind == IR_CHECK_SCOPE_START)
        return ended & ~(bit & ~UNTRACKED);
    return kind == IR_CHECK_SCOPE_END ? ended | bit : ended;
}

/* Says whether another round is needed. */
static bool spread_ends(Analysis *analysis) {
    const IrFunction *function = analysis->function;
    bool grew = false;
    uint32_t next = 0;
    IR_EACH_BLOCK (block, function) {
        SlotSet ended = analysis->ended[block->index];
        for (; next < analysis->checks.count &&
               ir_block_of(function, analysis->checks.items[next]) == block;
             next++)
            ended = after_check(analysis, analysis->checks.items[next], ended);
        VECTOR_EACH (edge, block->successors) {
            SlotSet *there = &analysis->ended[edge->block->index];
            grew |= (ended & ~*there) && edge->block->index <= block->index;
            *there |= ended;
        }
    }
    return grew;
}

static void find_ended_scopes(Analysis *analysis) {
    enum { MOST_ROUNDS = 8 };
    SlotSet next_bit = 1;
    VECTOR_EACH (check, analysis->checks) {
        SlotSet *bit = &analysis->bits[slot_of(analysis, *check)->index];
        if (!*bit && ir_check_of(&analysis->function->insts[*check]).kind == IR_CHECK_SCOPE_END) {
            *bit = next_bit;
            next_bit = next_bit == UNTRACKED ? UNTRACKED : next_bit << 1;
        }
    }
    for (int round = 0; next_bit > 1 && spread_ends(analysis); round++)
        if (round == MOST_ROUNDS)
            memset(analysis->ended, 0xff, analysis->function->layout.count * sizeof(SlotSet));
}

/* Whether a check does nothing, given whether its slot may be out of scope. */
static bool is_idle(const IrFunction *function, IrCheck check, bool may_have_ended) {
    if (may_have_ended || check.kind == IR_CHECK_RACE || check.kind == IR_CHECK_SCOPE_END)
        return false;
    return check.kind == IR_CHECK_SCOPE_START ||
           ir_is_within_object(&function->insts[check.a], function->insts[check.b].bits,
                               function->insts[check.c].bits);
}

/* A slot that keeps a check of its shadow is exposed. */
static bool remove_idle_checks(Analysis *analysis) {
    IrFunction *function = analysis->function;
    const IrBlock *block = NULL;
    SlotSet ended = 0;
    bool changed = false;
    VECTOR_EACH (value, analysis->checks) {
        if (ir_block_of(function, *value) != block) {
            block = ir_block_of(function, *value);
            ended = analysis->ended[block->index];
        }
        IrCheck check = ir_check_of(&function->insts[*value]);
        uint32_t slot = slot_of(analysis, *value)->index;
        bool may_have_ended = ended & analysis->bits[slot];
        ended = after_check(analysis, *value, ended);
        if (is_idle(function, check, may_have_ended)) {
            delete_value(function, *value);
            changed = true;
        } else if (check.kind == IR_CHECK_ACCESS || check.kind == IR_CHECK_RANGE) {
            analysis->is_exposed[slot] = true;
        }
    }
    return changed;
}

bool remove_checks_of_slots(Pass *pass) {
    IrFunction *function = pass->function;
    Analysis analysis = {function, ARENA_ARRAY(pass->arena, SlotSet, function->slots.count),
                         ARENA_ARRAY(pass->arena, SlotSet, function->layout.count),
                         ARENA_ARRAY(pass->arena, bool, function->slots.count), .checks = {0}};
    IR_EACH_BLOCK (block, function)
        IR_EACH_INST (value, function, block)
            survey_instruction(&analysis, pass->arena, value);
    find_ended_scopes(&analysis);
    bool changed = remove_idle_checks(&analysis);
    VECTOR_EACH (value, analysis.checks) {
        if (function->insts[*value].op == IR_CHECK &&
            !analysis.is_exposed[slot_of(&analysis, *value)->index]) {
            delete_value(function, *value);
            changed = true;
        }
    }
    VECTOR_EACH (slot, function->slots)
        if (!analysis.is_exposed[(*slot)->index])
            (*slot)->guarded_line = 0;
    return changed;
}
