/* Vectors as values and objects: loads, stores, subscripts, casts and initializers. */
#include "lower/vector/pieces.h"

Value lower_vector_load(Lowering *lower, const Place *place) {
    return lower_scalar(
        ir_load(&lower->ir, lower_access(place, lower_carrier(lower, place->type), 0)));
}

void lower_vector_store(Lowering *lower, const Place *place, Value value) {
    ir_store(&lower->ir, lower_access(place, lower_carrier(lower, place->type), 0), value.first);
}

Value lower_vector_handed_over(Lowering *lower, const Type *type, Value value) {
    bool is_worthwhile = lower->options.optimize && type->size <= 2 * (uint64_t)IR_LARGEST_VECTOR &&
                         lower->ir.function->insts[value.first].op == IR_SLOT;
    return is_worthwhile ? lower_detach(lower, type, value) : value;
}

/* ---- Subscripts ---- */

void lower_find_lanes(Lowering *lower, const AstExpr *vector, const AstExpr *index, Place *place) {
    if (vector->is_lvalue || !lower_is_held_vector(lower, vector->type)) {
        lower_find(lower, vector, place);
    } else if (check_is_constant_lane(vector->type, index)) {
        *place = (Place){.at = lower_value(lower, vector), .is_variable = true};
    } else {
        *place = lower_spill(lower, vector->type, lower_value(lower, vector));
    }
    place->is_lane = place->is_variable;
    place->may_alias |= !vector->is_lvalue; /* it may be a cast of another vector */
    place->member = NULL;
}

/* A lane that the IR lacks is reached in a copy of the whole register. */
static Place copy_of_lane(Lowering *lower, const Place *place) {
    IrType carrier = ir_type(lower->ir.function, place->at.first);
    Place copy = lower_temporary(
        lower, type_vector(lower->types, place->type->unqualified, ir_type_size(carrier)));
    copy.type = place->type->unqualified;
    copy.may_alias = true;
    ir_store(&lower->ir, lower_access(&copy, carrier, 0), place->at.first);
    copy.offset = place->offset;
    return copy;
}

static IrValue widened(Lowering *lower, IrValue held) {
    IrType carrier = ir_type(lower->ir.function, held);
    return pieces_widen(lower, pieces_register(ir_type_size(carrier)), held);
}

Value lower_lane_load(Lowering *lower, const Place *place) {
    const Type *element = place->type;
    if (!pieces_lane(element)) {
        Place copy = copy_of_lane(lower, place);
        return lower_load(lower, &copy);
    }
    IrValue lane = ir_extract(&lower->ir, pieces_lane(element), widened(lower, place->at.first),
                              (uint32_t)(place->offset / element->size));
    return lower_scalar(element->is_unsigned ? lane : lower_normalize(lower, element, lane));
}

void lower_lane_store(Lowering *lower, const Place *place, Value value) {
    IrBuilder *ir = &lower->ir;
    IrValue variable = place->at.first;
    IrType lane = pieces_lane(place->type), carrier = ir_type(ir->function, variable);
    if (!lane) {
        Place copy = copy_of_lane(lower, place);
        lower_store(lower, &copy, value);
        ir_set(ir, variable, ir_load(ir, lower_access(&copy, carrier, -copy.offset)));
        return;
    }
    IrValue whole = widened(lower, variable);
    IrValue changed =
        ir_insert_lane(ir, lane, whole, ir_reinterpret(ir, value.first, ir_widened(lane)),
                       (uint32_t)(place->offset / place->type->size));
    ir_set(ir, variable, pieces_narrow(lower, carrier, changed));
}

/* ---- Casts ---- */

Value lower_vector_cast(Lowering *lower, Value value, const Type *from, const Type *to) {
    bool from_memory = lower_is_aggregate(lower, from), to_memory = lower_is_aggregate(lower, to);
    if (from_memory || to_memory || lower_is_pair(from) || lower_is_pair(to)) {
        Place bits = {.type = to, .may_alias = true};
        bits.at = from_memory ? value : lower_spill(lower, from, value).at;
        return lower_load(lower, &bits);
    }
    if (to->size >= IR_SMALLEST_VECTOR)
        return value;
    IrValue bits = ir_reinterpret(&lower->ir, value.first, lower_held_type(lower, to));
    return lower_scalar(lower_normalize(lower, to, bits));
}

/* ---- Initializers ---- */

static Value fill_in_registers(Lowering *lower, const Type *type, const Initializer *initializer,
                               Steps steps) {
    IrType lane = pieces_lane(type->base);
    /* What lies past the end of a small vector stays IR_NONE. */
    IrValue *scalars = ARENA_ARRAY(&lower->scratch, IrValue, type->length + IR_SMALLEST_VECTOR);
    for (uint64_t i = 0; i < type->length; i++)
        scalars[i] = lower_constant(lower, ir_widened(lane), 0);
    VECTOR_EACH (item, initializer->values)
        scalars[item->offset / type->base->size] =
            lower_snapshot(lower, lower_value(lower, item->value)).first;
    Pieces made = pieces_new(lower, type, false);
    IrType piece = pieces_register(steps.lanes * type->base->size);
    for (; steps_next(lower, &steps); scalars += steps.lanes)
        pieces_write(lower, &made, steps.lanes, steps.index,
                     ir_vector_of(&lower->ir, piece, lane, scalars));
    return pieces_finish(lower, &made);
}

static Value fill_in_memory(Lowering *lower, const Type *type, const Initializer *initializer) {
    Pieces made = pieces_new(lower, type, true);
    if (initializer->needs_zeroing)
        lower_zero_memory(lower, made.value.first, type->size, false);
    VECTOR_EACH (item, initializer->values)
        pieces_write_lane(lower, &made,
                          lower_constant(lower, IR_I64, (int64_t)(item->offset / type->base->size)),
                          lower_value(lower, item->value));
    return pieces_finish(lower, &made);
}

static Value initial_value(Lowering *lower, const Type *type, const Initializer *initializer) {
    if (initializer->values.count && initializer->values.items->value->type->kind == TYPE_VECTOR)
        return lower_value(lower, initializer->values.items->value);
    uint32_t lanes = pieces_lanes_that_fit(lower, type, type->base->size);
    if (!lanes || !pieces_lane(type->base) || type->length / lanes > MOST_WRITTEN_STEPS)
        return fill_in_memory(lower, type, initializer);
    return fill_in_registers(lower, type, initializer, steps_over(type, lanes));
}

void lower_vector_initialize(Lowering *lower, const Place *place, const Initializer *initializer) {
    Place whole = *place;
    whole.qualifiers &= ~TYPE_ATOMIC;
    lower_store(lower, &whole, initial_value(lower, place->type->unqualified, initializer));
}
