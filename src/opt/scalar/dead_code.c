/* Dead code elimination: marks what the side effects need, and deletes the rest. A store to a slot
 * is needed only once something that is needed uses that slot in another way.
 *
 * One backward walk settles most values, since it meets their users first. A value that turns out
 * to be needed after the walk has passed it, as in a loop, is followed up from a list.
 */
#include "opt/scalar/scalar.h"

enum { UNSEEN, PASSED_OVER, NEEDED };

typedef struct Marker {
    Pass *pass;
    uint8_t *states;      /* by value */
    bool *is_read;        /* by slot */
    IrValue *first_store; /* by slot: one that was passed over */
    IrValue *next_store;  /* by value: another to the same slot */
    VECTOR(IrValue) passed_over, pending;
} Marker;

static inline void mark(Marker *marker, IrValue value) {
    if (marker->states[value] == PASSED_OVER)
        VECTOR_PUSH(marker->pass->arena, marker->pending, value);
    marker->states[value] = NEEDED;
}

/* The slot that an instruction does nothing but write, or NULL. */
static const IrSlot *slot_written(const IrFunction *function, const IrInst *inst) {
    bool only_writes =
        inst->op == IR_STORE || inst->op == IR_COPY_MEMORY || inst->op == IR_ZERO_MEMORY;
    return only_writes && !(inst->flags & IR_VOLATILE) && function->insts[inst->a].op == IR_SLOT
               ? function->insts[inst->a].slot
               : NULL;
}

/* A call that cannot return does something, whatever its attributes say. */
static bool is_needed_for_itself(const IrFunction *function, IrValue value) {
    const IrInst *inst = &function->insts[value];
    if (inst->op != IR_CALL || !(inst->call->flags & IR_CALL_NO_WRITES))
        return ir_has_effect(inst);
    return inst->call->result || (inst->flags & IR_VOLATILE) ||
           (inst->call->flags & IR_CALL_CATCHES) ||
           function->insts[function->places[value].next].op == IR_UNREACHABLE;
}

static void note_read(Marker *marker, const IrSlot *slot) {
    marker->is_read[slot->index] = true;
    for (IrValue store = marker->first_store[slot->index]; store; store = marker->next_store[store])
        mark(marker, store);
    marker->first_store[slot->index] = IR_NONE;
}

static inline void mark_operands(Marker *marker, IrValue value) {
    IrFunction *function = marker->pass->function;
    IR_EACH_OPERAND (operand, &function->insts[value]) {
        if (marker->states[*operand] == NEEDED)
            continue;
        mark(marker, *operand);
        if (function->insts[*operand].op == IR_SLOT)
            note_read(marker, function->insts[*operand].slot);
    }
}

static void visit(Marker *marker, IrValue value) {
    const IrFunction *function = marker->pass->function;
    const IrInst *inst = &function->insts[value];
    const IrSlot *slot = slot_written(function, inst);
    if (marker->states[value] == NEEDED ||
        (slot ? marker->is_read[slot->index] : is_needed_for_itself(function, value))) {
        marker->states[value] = NEEDED;
        mark_operands(marker, value);
        return;
    }
    marker->states[value] = PASSED_OVER;
    VECTOR_PUSH(marker->pass->arena, marker->passed_over, value);
    if (slot) {
        marker->next_store[value] = marker->first_store[slot->index];
        marker->first_store[slot->index] = value;
    }
}

bool remove_dead_code(Pass *pass) {
    IrFunction *function = pass->function;
    Marker marker = {.pass = pass,
                     .states = ARENA_ARRAY(pass->arena, uint8_t, function->value_count),
                     .is_read = ARENA_ARRAY(pass->arena, bool, function->slots.count),
                     .first_store = ARENA_ARRAY(pass->arena, IrValue, function->slots.count),
                     .next_store = ARENA_UNCLEARED(pass->arena, IrValue, function->value_count)};
    for (uint32_t index = function->layout.count; index-- > 0;)
        for (IrValue value = function->layout.items[index]->last; value;
             value = function->places[value].previous)
            visit(&marker, value);
    while (marker.pending.count)
        mark_operands(&marker, VECTOR_POP(marker.pending));

    bool changed = false;
    VECTOR_EACH (value, marker.passed_over) {
        if (marker.states[*value] != NEEDED) {
            if (UNLIKELY(function->notes) && !slot_written(function, &function->insts[*value]))
                delete_noted_value(function, *value);
            else
                replace_value(function, *value, IR_NONE);
            changed = true;
        }
    }
    return changed;
}
