/* Takes vectors apart and puts them together, whether they are held or in memory. */
#include "lower/vector/pieces.h"

IrType pieces_lane(const Type *element) {
    if (type_is_integer(element))
        return element->size <= 8 ? ir_integer_of_size(element->size) : IR_VOID;
    return element->size == 4 ? IR_F32 : element->size == 8 ? IR_F64 : IR_VOID;
}

uint32_t pieces_lanes_that_fit(const Lowering *lower, const Type *vector, uint64_t lane_size) {
    return MIN(vector->length, lower_widest_vector(lower) / lane_size);
}

/* ---- Steps ---- */

bool steps_next(Lowering *lower, Steps *steps) {
    IrBuilder *ir = &lower->ir;
    if (!steps_loop(steps)) {
        steps->index = lower_constant(lower, IR_I64, (int64_t)steps->done);
        return steps->done++ < steps->count;
    }
    if (!steps->top) {
        steps->index = ir_variable(ir->function, IR_I64, NULL);
        ir_set(ir, steps->index, lower_constant(lower, IR_I64, 0));
        steps->top = lower_new_block(lower);
        ir_start_block(ir, steps->top);
        return true;
    }
    IrBlock *end = lower_new_block(lower);
    ir_set(ir, steps->index, ir_immediate(ir, IR_ADD, steps->index, 1));
    ir_branch(ir, lower_compare_immediate(lower, IR_NE, steps->index, (int64_t)steps->count),
              steps->top, end, 0);
    lower_join(lower, end);
    return false;
}

/* ---- Held values ---- */

IrValue pieces_widen(Lowering *lower, IrType type, IrValue value) {
    if (ir_type(lower->ir.function, value) == type)
        return value;
    return ir_compute(&lower->ir, (IrInst){.op = IR_VWIDEN, .type = type, .a = value});
}

static IrValue part_of(Lowering *lower, IrType type, IrValue whole, uint32_t index) {
    IrType from = ir_type(lower->ir.function, whole);
    if (from == type)
        return whole;
    if (ir_is_vector(type))
        return ir_vector_part(&lower->ir, type, whole, index);
    if (!ir_is_vector(from) && ir_type_size(from) == ir_type_size(type))
        return ir_reinterpret(&lower->ir, whole, type);
    return ir_extract(&lower->ir, type,
                      pieces_widen(lower, pieces_register(ir_type_size(from)), whole), index);
}

IrValue pieces_narrow(Lowering *lower, IrType type, IrValue vector) {
    return part_of(lower, type, vector, 0);
}

static IrValue join_all(Lowering *lower, const IrValue *parts, uint64_t count) {
    if (count == 1)
        return parts[0];
    IrValue low = join_all(lower, parts, count / 2);
    return ir_vector_join(&lower->ir, low, join_all(lower, parts + count / 2, count / 2));
}

/* ---- Whole vectors ---- */

Pieces pieces_of(Lowering *lower, const Type *type, Value value, bool needs_memory) {
    if (lower_is_held_vector(lower, type) && needs_memory)
        return (Pieces){type, lower_spill(lower, type, value).at, .is_in_memory = true};
    return (Pieces){type, value, .is_in_memory = lower_is_aggregate(lower, type)};
}

Pieces pieces_new(Lowering *lower, const Type *type, bool needs_memory) {
    if (needs_memory || !lower_is_held_vector(lower, type))
        return (Pieces){type, lower_temporary(lower, type).at, .is_in_memory = true};
    return (Pieces){type, .parts = ARENA_ARRAY(&lower->scratch, IrValue, IR_LARGEST_VECTOR)};
}

Value pieces_finish(Lowering *lower, const Pieces *made) {
    if (made->is_in_memory) {
        Place place = lower_memory_place(made->type->unqualified, made->value.first);
        return lower_load(lower, &place);
    }
    uint64_t count = made->type->size / ir_type_size(made->part_type);
    IrType carrier = lower_carrier(lower, made->type);
    if (ir_is_vector(made->part_type))
        return lower_scalar(join_all(lower, made->parts, count));
    if (count == 1)
        return lower_scalar(ir_reinterpret(&lower->ir, made->parts[0], ir_widened(carrier)));
    IrValue whole =
        ir_vector_of(&lower->ir, pieces_register(made->type->size), made->part_type, made->parts);
    return lower_scalar(pieces_narrow(lower, carrier, whole));
}

/* ---- Pieces and lanes ---- */

static uint32_t constant_index(const Lowering *lower, IrValue index) {
    return (uint32_t)lower->ir.function->insts[index].bits;
}

/* The place has the element's type, but `size` may be that of several. */
static Place place_of(Lowering *lower, const Pieces *pieces, uint64_t size, IrValue index) {
    Place place = {.type = pieces->type->base, .at = pieces->value, .may_alias = true};
    if (ir_is_constant(lower->ir.function, index))
        place.offset = (int64_t)(constant_index(lower, index) * size);
    else
        place.at.first = ir_step_address(&lower->ir, IR_ADD, place.at.first,
                                         ir_immediate(&lower->ir, IR_MUL, index, (int64_t)size));
    return place;
}

IrValue pieces_read(Lowering *lower, const Pieces *source, uint32_t lanes, IrValue index,
                    bool repeats) {
    const Type *element = pieces_element(source->type);
    uint64_t size = lanes * element->size;
    IrType type = lower_type_of_bytes(size), wide = pieces_register(size);
    if (source->type == element)
        return ir_splat(&lower->ir, wide, pieces_lane(element), source->value.first);
    IrValue piece;
    if (source->is_in_memory) {
        Place place = place_of(lower, source, size, index);
        piece = ir_load(&lower->ir, lower_access(&place, type, 0));
    } else {
        piece = part_of(lower, type, source->value.first, constant_index(lower, index));
    }
    return repeats && type != wide ? ir_splat(&lower->ir, wide, type, piece)
                                   : pieces_widen(lower, wide, piece);
}

static void write_part(Lowering *lower, Pieces *made, IrType type, IrValue index, IrValue part) {
    made->part_type = type;
    made->parts[constant_index(lower, index)] = part;
}

void pieces_write(Lowering *lower, Pieces *made, uint32_t lanes, IrValue index, IrValue vector) {
    uint64_t size = lanes * made->type->base->size;
    IrType type = lower_type_of_bytes(size);
    IrValue piece = pieces_narrow(lower, type, vector);
    if (made->is_in_memory) {
        Place place = place_of(lower, made, size, index);
        ir_store(&lower->ir, lower_access(&place, type, 0), piece);
    } else {
        write_part(lower, made, type, index, piece);
    }
}

Value pieces_read_lane(Lowering *lower, const Pieces *source, IrValue index) {
    const Type *element = pieces_element(source->type);
    if (source->type == element)
        return source->value;
    if (source->is_in_memory) {
        Place place = place_of(lower, source, element->size, index);
        return lower_load(lower, &place);
    }
    IrValue lane =
        part_of(lower, pieces_lane(element), source->value.first, constant_index(lower, index));
    return lower_scalar(element->is_unsigned ? lane : lower_normalize(lower, element, lane));
}

void pieces_write_lane(Lowering *lower, Pieces *made, IrValue index, Value value) {
    const Type *element = made->type->base;
    if (made->is_in_memory) {
        Place place = place_of(lower, made, element->size, index);
        lower_store(lower, &place, value);
    } else {
        write_part(lower, made, pieces_lane(element), index, lower_snapshot(lower, value).first);
    }
}
