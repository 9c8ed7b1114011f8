/* Dead code elimination: marks what the side effects need, and deletes the rest. A store to a slot
 * is needed only once something that is needed uses that slot in another way.
 */
#include "opt/pass.h"

typedef struct Marker {
    Pass *pass;
    bool *is_needed;      /* by value */
    bool *is_read;        /* by slot */
    IrValue *first_store; /* by slot */
    IrValue *next_store;  /* by value: another to the same slot */
    VECTOR(IrValue) pending;
} Marker;

static void mark(Marker *marker, IrValue value) {
    if (!marker->is_needed[value])
        VECTOR_PUSH(marker->pass->arena, marker->pending, value);
    marker->is_needed[value] = true;
}

/* The slot that an instruction does nothing but write, or NULL. */
static const IrSlot *slot_written(const IrFunction *function, const IrInst *inst) {
    bool only_writes =
        inst->op == IR_STORE || inst->op == IR_COPY_MEMORY || inst->op == IR_ZERO_MEMORY;
    return only_writes && !(inst->flags & IR_VOLATILE) && function->insts[inst->a].op == IR_SLOT
               ? function->insts[inst->a].slot
               : NULL;
}

static bool is_needed_for_itself(const IrInst *inst) {
    if (inst->op == IR_CALL)
        return !(inst->call->flags & IR_CALL_NO_WRITES) || inst->call->result;
    return ir_has_effect(inst);
}

static void mark_operands(Marker *marker, IrValue value) {
    IrFunction *function = marker->pass->function;
    IrInst *inst = &function->insts[value];
    if (inst->op == IR_SLOT && !marker->is_read[inst->slot->index]) {
        marker->is_read[inst->slot->index] = true;
        for (IrValue store = marker->first_store[inst->slot->index]; store;
             store = marker->next_store[store])
            mark(marker, store);
    }
    IR_EACH_OPERAND (operand, inst)
        mark(marker, *operand);
}

bool remove_dead_code(Pass *pass) {
    IrFunction *function = pass->function;
    Marker marker = {.pass = pass,
                     .is_needed = ARENA_ARRAY(pass->arena, bool, function->value_count),
                     .is_read = ARENA_ARRAY(pass->arena, bool, function->slots.count),
                     .first_store = ARENA_ARRAY(pass->arena, IrValue, function->slots.count),
                     .next_store = ARENA_UNCLEARED(pass->arena, IrValue, function->value_count)};
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            const IrSlot *slot = slot_written(function, &function->insts[value]);
            if (slot) {
                marker.next_store[value] = marker.first_store[slot->index];
                marker.first_store[slot->index] = value;
            } else if (is_needed_for_itself(&function->insts[value])) {
                mark(&marker, value);
            }
        }
    }
    while (marker.pending.count)
        mark_operands(&marker, VECTOR_POP(marker.pending));

    bool changed = false;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            if (!marker.is_needed[value]) {
                delete_value(function, value);
                changed = true;
            }
        }
    }
    return changed;
}
