/* Writes the loads and stores of a vector loop.
 *
 * A load is written when its value is first needed, which keeps fewer registers busy, but before
 * any store that came after it.
 */
#include "opt/vector/emit.h"

/* ---- Addresses ---- */

/* A step that an address cannot scale by gets a counter of its own. */
static IrValue displacement(Emitter *emitter, int64_t step) {
    VECTOR_EACH (known, emitter->displacements)
        if (known->step == step)
            return known->bytes;
    IrValue bytes =
        step > 0 && is_power_of_two(step) && step <= 1 << LARGEST_INDEX_SHIFT
            ? ir_immediate(&emitter->body, IR_MUL, emitter->iteration, step)
            : emit_counter(emitter, IR_VOID,
                           ir_immediate(&emitter->setup, IR_MUL, emitter->first, step),
                           ir_constant(emitter->function, IR_I64, step * emitter->lanes));
    VECTOR_PUSH(emitter->plan->pass->arena, emitter->displacements, (Displacement){step, bytes});
    return bytes;
}

/* `offset` counts from the first lane's element. */
static IrAccess place_of(Emitter *emitter, const Access *access, IrType type, int64_t offset) {
    IrValue base =
        ir_binary(&emitter->body, IR_ADD, access->at.start, displacement(emitter, access->at.step));
    return (IrAccess){base, type, .offset = access->at.offset + offset};
}

/* Of the lowest of the `count` elements from lane `first` on. */
static int64_t lowest_offset(const Access *access, uint32_t first, uint32_t count) {
    return access->at.step * (access->at.step > 0 ? first : first + count - 1);
}

static IrValue load_bytes(Emitter *emitter, const Access *access, int64_t offset, uint32_t bytes) {
    IrValue value =
        ir_load(&emitter->body, place_of(emitter, access, type_of_bytes(bytes), offset));
    return bytes < IR_SMALLEST_VECTOR ? ir_unary(&emitter->body, IR_VWIDEN, IR_V128, value) : value;
}

static void store_bytes(Emitter *emitter, const Access *access, int64_t offset, uint32_t bytes,
                        IrValue vector) {
    IrType type = type_of_bytes(bytes);
    IrValue value =
        bytes < IR_SMALLEST_VECTOR ? ir_extract(&emitter->body, type, vector, 0) : vector;
    ir_store(&emitter->body, place_of(emitter, access, type, offset), value);
}

/* Between the order of the addresses and that of the iterations. */
static IrValue reorder(Emitter *emitter, const Access *access, IrValue vector, uint32_t count) {
    if (access->at.step > 0)
        return vector;
    uint8_t indexes[IR_LARGEST_VECTOR];
    for (uint32_t i = 0; i < COUNT_OF(indexes); i++)
        indexes[i] = i ^ (count - 1);
    return ir_shuffle(&emitter->body, lane_of(access->node, access->at.size), vector, vector,
                      indexes);
}

static IrValue masked_access(Emitter *emitter, const Access *access, uint32_t index,
                             IrValue stored) {
    IrValue mask = emit_piece(emitter, access->mask, access->at.size, index);
    IrAccess place =
        place_of(emitter, access, IR_VOID, (int64_t)index * piece_bytes(emitter, access->at.size));
    return emitter->plan->pass->optimizer->options.vectors->masked_access(
        &emitter->body, lane_of(access->node, access->at.size),
        ir_immediate(&emitter->body, IR_ADD, place.base, place.offset), mask, stored);
}

static bool goes_with_group(const Emitter *emitter, const Access *access) {
    return access->group && piece_bytes(emitter, access->at.size) >= IR_SMALLEST_VECTOR;
}

/* ---- Loads ---- */

uint32_t emit_loaded_size(const Emitter *emitter, const Node *node) {
    const Access *access = node->access;
    bool extends = emitter->register_size > IR_SMALLEST_VECTOR &&
                   access->at.step == access->at.size && !access->mask;
    return extends ? MAX(node->size, node->narrowest_use) : node->size;
}

/* Each 16 bytes of the vectors are taken from a stretch of their own. */
static void load_group(Emitter *emitter, const Group *group, uint32_t index) {
    const Access *first = group->members[0];
    uint32_t count = piece_bytes(emitter, first->at.size) / first->at.size;
    int64_t offset = lowest_offset(first, index * count, count);
    IrValue vectors[LARGEST_GROUP];
    for (uint32_t i = 0; i < group->count; i++, offset += IR_SMALLEST_VECTOR) {
        vectors[i] = load_bytes(emitter, first, offset, IR_SMALLEST_VECTOR);
        if (piece_type(emitter, first->at.size) != IR_V128)
            vectors[i] = ir_vector_join(
                &emitter->body, vectors[i],
                load_bytes(emitter, first, offset + (int64_t)group->count * IR_SMALLEST_VECTOR,
                           IR_SMALLEST_VECTOR));
    }
    emit_deinterleave(emitter, lane_of(first->node, first->at.size), vectors, group->count);
    for (uint32_t i = 0; i < group->count; i++)
        if (group->members[i])
            *emit_slot(emitter, group->members[i]->node, first->at.size, index) =
                reorder(emitter, first, vectors[i], count);
}

static IrValue load_by_lanes(Emitter *emitter, const Access *access, uint32_t first,
                             uint32_t count) {
    IrType lane = lane_of(access->node, access->at.size);
    IrValue scalars[IR_LARGEST_VECTOR] = {0};
    for (uint32_t i = 0; i < count; i++)
        scalars[i] =
            ir_load(&emitter->body, place_of(emitter, access, lane, access->at.step * (first + i)));
    return ir_vector_of(&emitter->body, piece_type(emitter, access->at.size), lane, scalars);
}

void emit_load(Emitter *emitter, Node *node, uint32_t index) {
    const Access *access = node->access;
    uint32_t size = emit_loaded_size(emitter, node);
    uint32_t count = piece_bytes(emitter, size) / size;
    IrValue *slot = emit_slot(emitter, node, size, index);
    if (goes_with_group(emitter, access)) {
        load_group(emitter, access->group, index);
    } else if (access->mask) {
        *slot = masked_access(emitter, access, index, IR_NONE);
    } else if (!access_is_contiguous(access)) {
        *slot = load_by_lanes(emitter, access, index * count, count);
    } else {
        *slot = reorder(emitter, access,
                        load_bytes(emitter, access, lowest_offset(access, index * count, count),
                                   count * access->at.size),
                        count);
        if (size > access->at.size)
            *slot = ir_vector_convert(&emitter->body,
                                      node->range.low < 0 ? IR_VCONVERT : IR_VCONVERT_UNSIGNED,
                                      piece_type(emitter, size), ir_integer_of_size(size), *slot,
                                      ir_integer_of_size(access->at.size));
    }
}

static void finish_loads_before(Emitter *emitter, uint32_t position) {
    VECTOR_EACH (access, emitter->plan->accesses) {
        Node *node = (*access)->node;
        if ((*access)->is_store || (*access)->position > position || !node ||
            node->op != NODE_LOAD || !node->demanded)
            continue;
        uint32_t size = emit_loaded_size(emitter, node);
        for (uint32_t i = 0; i < piece_count(emitter, size); i++)
            emit_piece(emitter, node, size, i);
    }
}

/* ---- Stores ---- */

static void store_group(Emitter *emitter, const Group *group, uint32_t index) {
    const Access *first = group->members[0];
    uint32_t bytes = piece_bytes(emitter, first->at.size);
    uint32_t count = bytes / first->at.size;
    IrValue vectors[LARGEST_GROUP];
    for (uint32_t i = 0; i < group->count; i++)
        vectors[i] =
            reorder(emitter, first,
                    emit_piece(emitter, group->members[i]->node, first->at.size, index), count);
    emit_interleave(emitter, lane_of(first->node, first->at.size), vectors, group->count);
    int64_t offset = lowest_offset(first, index * count, count);
    for (uint32_t part = 0; part < bytes / IR_SMALLEST_VECTOR; part++)
        for (uint32_t i = 0; i < group->count; i++, offset += IR_SMALLEST_VECTOR)
            store_bytes(emitter, first, offset, IR_SMALLEST_VECTOR,
                        ir_vector_part(&emitter->body, IR_V128, vectors[i], part));
}

static void store_piece(Emitter *emitter, const Access *access, uint32_t index) {
    IrType lane = lane_of(access->node, access->at.size);
    uint32_t count = piece_bytes(emitter, access->at.size) / access->at.size;
    IrValue vector = emit_piece(emitter, access->node, access->at.size, index);
    if (goes_with_group(emitter, access)) {
        if (access == access->group->members[0])
            store_group(emitter, access->group, index);
    } else if (access->mask) {
        masked_access(emitter, access, index, vector);
    } else if (access_is_contiguous(access)) {
        store_bytes(emitter, access, lowest_offset(access, index * count, count),
                    count * access->at.size, reorder(emitter, access, vector, count));
    } else {
        for (uint32_t i = 0; i < count; i++) {
            IrValue element = ir_extract(&emitter->body, lane, vector, i);
            ir_store(&emitter->body,
                     place_of(emitter, access, lane, access->at.step * (index * count + i)),
                     element);
        }
    }
}

static bool stores_at(const Access *access, uint32_t position) {
    return access->is_store && !access->is_superseded && access->position == position;
}

void emit_stores(Emitter *emitter) {
    const Plan *plan = emitter->plan;
    for (uint32_t position = 0; position < plan->accesses.count; position++) {
        if (!stores_at(plan->accesses.items[position], position))
            continue;
        VECTOR_EACH (access, plan->accesses)
            for (uint32_t i = 0;
                 stores_at(*access, position) && i < piece_count(emitter, (*access)->at.size); i++)
                emit_piece(emitter, (*access)->node, (*access)->at.size, i);
        finish_loads_before(emitter, position);
        VECTOR_EACH (access, plan->accesses)
            for (uint32_t i = 0;
                 stores_at(*access, position) && i < piece_count(emitter, (*access)->at.size); i++)
                store_piece(emitter, *access, i);
    }
}
