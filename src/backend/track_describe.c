/* Variable tracking (track.h): an expression by which a debugger finds a value.
 *
 * A value that is in no place may still be a constant, an address, or a parameter as it was on
 * entry. Failing that, the debugger can repeat the value's instruction, if it can find the
 * operands.
 */
#include "backend/track.h"

enum { DEEPEST_EXPRESSION = 3, WORD = 8 };

typedef struct Request {
    uint32_t size;
    bool is_whole;
    int depth;
} Request;

static inline bool add(Describer *describer, ObjTerm term) {
    VECTOR_PUSH(describer->tracker->arena, describer->terms, term);
    return true;
}

static bool add_frame_object(Describer *describer, uint32_t number, uint32_t size) {
    const Tracker *tracker = describer->tracker;
    const FrameObject *object = &tracker->frame->objects.items[number];
    if (backend_is_realigned(object))
        return false;
    add(describer, (ObjTerm){.kind = OBJ_TERM_FRAME,
                             .number = 1,
                             .bits = object->offset - tracker->base_depth});
    return add(describer, (ObjTerm){.kind = OBJ_TERM_LOAD, .number = (int32_t)size});
}

/* The highest place is taken: values last longer there, and the lists are shorter. */
static bool add_place(Describer *describer, IrValue value, Request request) {
    const Tracker *tracker = describer->tracker;
    PlaceSet places = describer->holders[value] & describer->usable &
                      (request.is_whole ? UINT64_MAX : describer->for_integers);
    uint32_t place = NO_PLACE;
    while (places && place == NO_PLACE) {
        uint32_t highest = MOST_PLACES - 1 - __builtin_clzll(places);
        places ^= (PlaceSet)1 << highest;
        if (request.size > 4 && describer->contents[highest] % 2)
            continue;
        uint32_t spill = tracker->frame->first_spill_object + highest - tracker->register_count;
        if (highest >= tracker->register_count
                ? add_frame_object(describer, spill, request.size)
                : add(describer,
                      (ObjTerm){.kind = OBJ_TERM_REGISTER,
                                .number = tracker->rules->dwarf_number(FIRST_PHYSICAL + highest)}))
            place = highest;
    }
    VECTOR_PUSH(tracker->arena, describer->dependences, (Dependence){value, place});
    return place != NO_PLACE;
}

static bool add_parameter(Describer *describer, IrValue value, Request request) {
    const Tracker *tracker = describer->tracker;
    VECTOR_EACH (parameter, tracker->parameters) {
        if (parameter->value != value)
            continue;
        if (!parameter->physical)
            return add_frame_object(describer, parameter->object, request.size);
        return request.size <= WORD && !describer->is_for_piece &&
               add(describer,
                   (ObjTerm){.kind = OBJ_TERM_ENTRY_VALUE,
                             .number = tracker->rules->dwarf_number(parameter->physical)});
    }
    return false;
}

/* The optimizer drops a static symbol that no code uses. */
static bool is_sure_to_exist(Describer *describer, const IrSymbol *symbol) {
    const Tracker *tracker = describer->tracker;
    const IrFunction *function = tracker->function;
    if (!symbol->is_defined || symbol->is_inline_only || symbol->is_thread_local ||
        symbol->is_indirect || symbol->is_label)
        return false;
    if (!ir_symbol_is_internal(symbol))
        return true;
    if (!describer->used_symbols.count) {
        map_put(tracker->arena, &describer->used_symbols, function->symbol->index, describer);
        IR_EACH_LEAF (leaf, function, IR_SYMBOL)
            if (tracker->values[leaf - function->insts].use_count)
                map_put(tracker->arena, &describer->used_symbols, leaf->symbol->index, describer);
    }
    return map_get(&describer->used_symbols, symbol->index);
}

static bool add_slot(Describer *describer, const IrInst *leaf) {
    const ObjSlot *slot = &describer->tracker->slots[leaf->slot->index];
    if (!slot->alignment)
        return false;
    int64_t addend = (int64_t)slot->moved_by + leaf->addend;
    bool is_plain = slot->alignment == 1 && !slot->moved_by;
    add(describer, (ObjTerm){.kind = OBJ_TERM_FRAME,
                             .number = (int32_t)slot->alignment,
                             .bits = slot->offset + (is_plain ? addend : 0)});
    if (slot->moved_by)
        add(describer, (ObjTerm){.kind = OBJ_TERM_LOAD, .number = WORD});
    if (!is_plain && addend) {
        add(describer, (ObjTerm){.kind = OBJ_TERM_CONSTANT, .bits = addend});
        add(describer, (ObjTerm){.kind = OBJ_TERM_OPERATION, .op = IR_ADD, .type = IR_I64});
    }
    return true;
}

static bool add_value(Describer *describer, IrValue value, Request request);

static bool add_operation(Describer *describer, IrInst inst, Request request) {
    const IrFunction *function = describer->tracker->function;
    if (inst.op == IR_COPY || inst.op == IR_TRUNCATE || inst.op == IR_BITCAST ||
        (inst.op == IR_EXTEND && request.size <= ir_type_size(inst.detail)))
        return add_value(describer, ir_resolve_noted(function, inst.a), request);
    IrType type = ir_noted_inst(function, ir_resolve_noted(function, inst.a))->type;
    if (request.depth == DEEPEST_EXPRESSION || !ir_is_integer(inst.type) ||
        !obj_can_compute(inst.op, type))
        return false;
    IR_EACH_OPERAND (operand, &inst) {
        IrValue value = ir_resolve_noted(function, *operand);
        uint32_t size =
            ir_type_size(inst.op == IR_EXTEND ? inst.detail : ir_noted_inst(function, value)->type);
        if (!add_value(describer, value, (Request){size, false, request.depth + 1}))
            return false;
    }
    return add(
        describer,
        (ObjTerm){.kind = OBJ_TERM_OPERATION, .op = inst.op, .type = type, .detail = inst.detail});
}

static bool add_value(Describer *describer, IrValue value, Request request) {
    const IrFunction *function = describer->tracker->function;
    const IrInst *inst = ir_noted_inst(function, value);
    if (!value || request.size > ir_type_size(inst->type))
        return false;
    if (inst->op == IR_CONSTANT)
        return add(describer, (ObjTerm){.kind = OBJ_TERM_CONSTANT, .bits = inst->bits});
    if (inst->op == IR_SLOT)
        return add_slot(describer, inst);
    if (inst->op == IR_SYMBOL && is_sure_to_exist(describer, inst->symbol))
        return add(
            describer,
            (ObjTerm){.kind = OBJ_TERM_SYMBOL, .number = inst->addend, .symbol = inst->symbol});
    if (!ir_is_ghost(value) && add_place(describer, value, request))
        return true;
    if (inst->op == IR_PARAMETER || inst->op == IR_VARIABLE)
        return add_parameter(describer, value, request);
    return ir_can_be_ghost(inst) && add_operation(describer, *inst, request);
}

bool track_describe(Describer *describer, IrValue value, uint32_t size, bool is_whole) {
    uint32_t start = describer->terms.count;
    bool is_found = add_value(describer, value, (Request){size, is_whole, 0});
    if (!is_found)
        describer->terms.count = start;
    return is_found;
}
