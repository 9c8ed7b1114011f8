/* Gives a node's pieces in the size of lane that a user wants, by widening or narrowing them. */
#include "opt/vector/emit.h"

IrValue *emit_slot(Emitter *emitter, const Node *node, uint32_t size, uint32_t index) {
    IrValue **pieces = &emitter->pieces[node->number];
    if (!*pieces)
        *pieces = ARENA_ARRAY(emitter->plan->pass->arena, IrValue, LANE_SIZES * MOST_PIECES);
    return *pieces + __builtin_ctz(size) * MOST_PIECES + index;
}

/* ---- Nodes that can be made in any size ---- */

static IrValue splat(Emitter *emitter, IrType lane, IrValue scalar) {
    return ir_splat(&emitter->setup, piece_type(emitter, ir_type_size(lane)), lane, scalar);
}

static IrValue invariant(Emitter *emitter, const Node *node, uint32_t size) {
    IrType lane = lane_of(node, size);
    return splat(emitter, lane, node_scalar(&emitter->setup, node, ir_widened(lane)));
}

static IrValue steps_of(Emitter *emitter, const InductionVariable *variable, IrType lane,
                        IrValue count) {
    IrBuilder *setup = &emitter->setup;
    IrValue amount =
        ir_binary(setup, IR_MUL, variable->step,
                  ir_reinterpret(setup, count, ir_type(emitter->function, variable->phi)));
    return splat(emitter, lane, ir_reinterpret(setup, amount, ir_widened(lane)));
}

/* The first piece is carried round the loop, and the others are a constant ahead of it. */
static IrValue induction(Emitter *emitter, Node *node, uint32_t index) {
    IrFunction *function = emitter->function;
    IrBuilder *setup = &emitter->setup;
    const InductionVariable *variable = node->variable;
    IrType lane = ir_integer_of_size(node->size);
    uint32_t count = piece_bytes(emitter, node->size) / node->size;
    if (index) {
        IrValue first = emit_piece(emitter, node, node->size, 0);
        return ir_lanewise(&emitter->body, IR_VADD, lane, first,
                           steps_of(emitter, variable, lane,
                                    ir_constant(function, IR_I64, (int64_t)index * count)));
    }
    uint8_t numbers[IR_LARGEST_VECTOR] = {0};
    for (uint32_t i = 0; i < count; i++)
        ir_put_lane(numbers, lane, i, i);
    IrValue start =
        ir_lanewise(setup, IR_VMUL, lane,
                    ir_vector_constant(function, piece_type(emitter, node->size), numbers),
                    steps_of(emitter, variable, lane, ir_constant(function, IR_I64, 1)));
    start =
        ir_lanewise(setup, IR_VADD, lane, start,
                    splat(emitter, lane, ir_reinterpret(setup, variable->start, ir_widened(lane))));
    start =
        ir_lanewise(setup, IR_VADD, lane, start, steps_of(emitter, variable, lane, emitter->first));
    return emit_counter(
        emitter, lane, start,
        steps_of(emitter, variable, lane, ir_constant(function, IR_I64, emitter->lanes)));
}

/* ---- Widening ---- */

IrValue emit_unpack(IrBuilder *builder, IrType lane, IrValue a, IrValue b, bool is_high) {
    uint32_t count = ir_lane_count(ir_type(builder->function, a), lane);
    uint32_t in_block = ir_lane_count(IR_V128, lane);
    uint8_t indexes[IR_LARGEST_VECTOR];
    for (uint32_t i = 0; i < count; i++)
        indexes[i] = i - i % in_block + is_high * in_block / 2 + i % in_block / 2 + i % 2 * count;
    return ir_shuffle(builder, lane, a, b, indexes);
}

/* A vector that starts with the lanes for one piece of twice the size. */
static IrValue source_of_wider(Emitter *emitter, Node *node, uint32_t size, uint32_t index) {
    if (piece_count(emitter, size) == piece_count(emitter, 2 * size))
        return emit_piece(emitter, node, size, index);
    IrValue source = emit_piece(emitter, node, size, index / 2);
    IrType type = piece_type(emitter, size);
    if (type != IR_V128)
        return ir_vector_part(&emitter->body, ir_half_vector(type), source, index % 2);
    return index % 2 ? emit_unpack(&emitter->body, ir_is_float(node->type) ? IR_F64 : IR_I64,
                                   source, source, true)
                     : source;
}

/* In a small register, both halves are paired with their signs, or with zeros. */
static IrValue widen(Emitter *emitter, Node *node, uint32_t size, uint32_t index) {
    IrBuilder *body = &emitter->body;
    IrType from = ir_integer_of_size(size / 2);
    bool is_signed = node->range.low < 0;
    if (emitter->register_size > IR_SMALLEST_VECTOR || piece_count(emitter, size) == 1 ||
        (is_signed && !node_is_mask(node) && emit_machine(emitter)->resizes_directly))
        return ir_vector_convert(body, is_signed ? IR_VCONVERT : IR_VCONVERT_UNSIGNED,
                                 piece_type(emitter, size), ir_integer_of_size(size),
                                 source_of_wider(emitter, node, size / 2, index), from);
    IrValue source = emit_piece(emitter, node, size / 2, index / 2);
    IrValue upper = ir_zero(emitter->function, IR_V128);
    if (is_signed)
        upper = node_is_mask(node) ? source : ir_vector_compare(body, IR_LT, from, source, upper);
    *emit_slot(emitter, node, size, index ^ 1) =
        emit_unpack(body, from, source, upper, !(index % 2));
    return emit_unpack(body, from, source, upper, index % 2);
}

/* ---- Narrowing ---- */

/* From lanes of one size down to another, a half at a time. */
typedef struct Narrowing {
    Node *node;
    uint32_t from, to;
    IrOp last_step; /* the steps before it are VPACK, unless this is VNARROW */
    bool clears_high_bits;
} Narrowing;

static IrValue narrow(Emitter *emitter, const Narrowing *narrowing, uint32_t size, uint32_t index) {
    IrBuilder *body = &emitter->body;
    if (size == narrowing->from) {
        IrValue whole = emit_piece(emitter, narrowing->node, size, index);
        if (!narrowing->clears_high_bits)
            return whole;
        return ir_lanewise(body, IR_VAND, IR_VOID, whole,
                           ir_uniform_constant(emitter->function, piece_type(emitter, size),
                                               ir_integer_of_size(size), UINT8_MAX));
    }
    IrType type = piece_type(emitter, size);
    bool joins = piece_count(emitter, 2 * size) > piece_count(emitter, size);
    IrValue low = narrow(emitter, narrowing, 2 * size, joins ? 2 * index : index);
    IrValue high = joins ? narrow(emitter, narrowing, 2 * size, 2 * index + 1) : low;
    if (ir_type(emitter->function, low) != type) {
        high = ir_vector_part(body, type, low, 1);
        low = ir_vector_part(body, type, low, 0);
    }
    IrOp op = size == 4 || narrowing->last_step == IR_VNARROW ? IR_VNARROW
              : size == narrowing->to                         ? narrowing->last_step
                                                              : IR_VPACK;
    return ir_lanewise(body, op, ir_integer_of_size(size), low, high);
}

/* A pack is cheaper than cutting lanes short, and does the same to numbers that fit. */
static IrValue cut_short(Emitter *emitter, Node *node, uint32_t from, uint32_t to, uint32_t index) {
    Narrowing narrowing = {node, from, to, IR_VPACK, false};
    if (emit_machine(emitter)->resizes_directly) {
        narrowing.last_step = IR_VNARROW;
    } else if (!node->is_exact || !node_fits(node, to, false)) {
        narrowing.last_step = to == 1 ? IR_VPACK_UNSIGNED : IR_VNARROW;
        narrowing.clears_high_bits = to == 1 && !(node->is_exact && node_fits(node, 1, true));
    }
    return narrow(emitter, &narrowing, to, index);
}

IrValue emit_saturation(Emitter *emitter, const Node *node, uint32_t index) {
    Narrowing narrowing = {node->a, lane_sizes_of_operand(node, node->a), node->width,
                           node->is_unsigned ? IR_VPACK_UNSIGNED : IR_VPACK, false};
    return narrow(emitter, &narrowing, node->width, index);
}

IrValue emit_conversion(Emitter *emitter, const Node *node, uint32_t index) {
    IrBuilder *body = &emitter->body;
    uint32_t size = lane_sizes_of_operand(node, node->a);
    IrType from = lane_of(node->a, size);
    IrType to = lane_of(node, node->size);
    IrType type = piece_type(emitter, node->size);
    IrOp op =
        ir_is_float(from) || node_fits(node->a, size, false) ? IR_VCONVERT : IR_VCONVERT_UNSIGNED;
    if (size < node->size)
        return ir_vector_convert(body, op, type, to, source_of_wider(emitter, node->a, size, index),
                                 from);
    if (piece_count(emitter, size) == piece_count(emitter, node->size))
        return ir_vector_convert(body, op, type, to, emit_piece(emitter, node->a, size, index),
                                 from);
    IrValue halves[2];
    for (uint32_t i = 0; i < 2; i++)
        halves[i] = ir_vector_convert(body, op, IR_V128, to,
                                      emit_piece(emitter, node->a, size, 2 * index + i), from);
    return type == IR_V128
               ? emit_unpack(body, ir_is_float(to) ? IR_F64 : IR_I64, halves[0], halves[1], false)
               : ir_vector_join(body, halves[0], halves[1]);
}

IrValue emit_piece(Emitter *emitter, Node *node, uint32_t size, uint32_t index) {
    IrValue *slot = emit_slot(emitter, node, size, node->op == NODE_INVARIANT ? 0 : index);
    uint32_t own = node->op == NODE_LOAD ? emit_loaded_size(emitter, node) : node->size;
    if (*slot)
        return *slot;
    if (node->op == NODE_INVARIANT)
        *slot = invariant(emitter, node, size);
    else if (size != own)
        *slot = size > own ? widen(emitter, node, size, index)
                           : cut_short(emitter, node, own, size, index);
    else if (node->op == NODE_LOAD)
        emit_load(emitter, node, index);
    else
        *slot = node->op == NODE_INDUCTION ? induction(emitter, node, index)
                                           : emit_operation(emitter, node, index);
    return *slot;
}
