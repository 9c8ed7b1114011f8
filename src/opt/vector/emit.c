/* Writes the nodes' operations, and the reductions, as operations on vectors. */
#include "opt/vector/emit.h"

static IrValue operand(Emitter *emitter, const Node *node, Node *which, uint32_t index) {
    return emit_piece(emitter, which, node->size, index);
}

static IrValue lanewise(Emitter *emitter, const Node *node, IrOp op, uint32_t index) {
    IrValue a = operand(emitter, node, node->a, index);
    IrValue b = node->b ? operand(emitter, node, node->b, index) : IR_NONE;
    return ir_lanewise(&emitter->body, op, ir_has_lanes(op) ? lane_of(node, node->size) : IR_VOID,
                       a, b);
}

static IrValue shifted(Emitter *emitter, IrOp op, uint32_t size, IrValue a, int64_t count) {
    return ir_lanewise(&emitter->body, op, ir_integer_of_size(size), a,
                       ir_constant(emitter->function, IR_I32, count));
}

/* ---- Operations ---- */

/* A small register lacks a product of 32 bits, or is slow at it. Two of 16 bits make two pieces. */
static IrValue multiply_words(Emitter *emitter, const Node *node, uint32_t index) {
    IrBuilder *body = &emitter->body;
    IrValue a = emit_piece(emitter, node->a, 2, index / 2);
    IrValue b = emit_piece(emitter, node->b, 2, index / 2);
    IrValue low = ir_lanewise(body, IR_VMUL, IR_U16, a, b);
    IrValue high = ir_lanewise(
        body, nodes_fit(node->a, node->b, 2, false) ? IR_VMUL_HIGH : IR_VMUL_HIGH_UNSIGNED, IR_U16,
        a, b);
    if (piece_count(emitter, 4) > 1)
        *emit_slot(emitter, node, 4, index ^ 1) =
            emit_unpack(body, IR_U16, low, high, !(index % 2));
    return emit_unpack(body, IR_U16, low, high, index % 2);
}

/* x * (2^n + 1) and x * (2^n - 1) are a shift and a sum. */
static IrValue multiply_by_constant(Emitter *emitter, const Node *node, uint32_t index) {
    uint64_t factor = node->b->range.low;
    if (!node_is_constant(node->b) || node->size == 2 || factor < 3 ||
        factor >> (8 * node->size - 1) ||
        (!is_power_of_two(factor - 1) && !is_power_of_two(factor + 1)))
        return IR_NONE;
    bool adds = is_power_of_two(factor - 1);
    IrValue a = operand(emitter, node, node->a, index);
    IrValue multiple =
        shifted(emitter, IR_VSHL, node->size, a, __builtin_ctzll(adds ? factor - 1 : factor + 1));
    return ir_lanewise(&emitter->body, adds ? IR_VADD : IR_VSUB, ir_integer_of_size(node->size),
                       multiple, a);
}

static IrValue multiply(Emitter *emitter, const Node *node, uint32_t index) {
    if (ir_is_float(node->type))
        return lanewise(emitter, node, IR_VMUL, index);
    uint32_t least = nodes_least_size(node->a, node->b);
    if (node->size == 4 && least <= 2 && MAX(node->a->size, node->b->size) <= 2 &&
        piece_type(emitter, 4) == IR_V128 && !emit_machine(emitter)->resizes_directly)
        return multiply_words(emitter, node, index);
    if (node->size == 8 && least <= 4)
        return lanewise(
            emitter, node,
            nodes_fit(node->a, node->b, 4, true) ? IR_VMUL_HALVES_UNSIGNED : IR_VMUL_HALVES, index);
    return multiply_by_constant(emitter, node, index) ?: lanewise(emitter, node, IR_VMUL, index);
}

/* Lanes that are narrower than the type hold either a number that is not negative, or enough bits.
 */
static IrValue shift(Emitter *emitter, const Node *node, uint32_t index) {
    bool keeps_sign = node->op == NODE_SAR && node->a->range.low < 0;
    IrOp op = node->op == NODE_SHL ? IR_VSHL : keeps_sign ? IR_VSAR : IR_VSHR;
    if (node->b->op != NODE_INVARIANT)
        return lanewise(emitter, node, op, index);
    IrValue a = operand(emitter, node, node->a, index);
    if (!node_is_constant(node->b))
        return ir_lanewise(&emitter->body, op, ir_integer_of_size(node->size), a,
                           node_scalar(&emitter->setup, node->b, IR_I32));
    int64_t count = MIN(node->b->range.low, 8 * node->size - 1);
    bool drops_sign =
        op == IR_VSAR && node->size == 8 && !node->is_exact && node->demanded + count <= 64;
    return shifted(emitter, drops_sign ? IR_VSHR : op, node->size, a, count);
}

static IrValue extend(Emitter *emitter, const Node *node, uint32_t index) {
    IrValue a = operand(emitter, node, node->a, index);
    if (node->size <= node->width || node->demanded <= 8 * node->width)
        return a;
    uint32_t spare = 8 * (node->size - node->width);
    if (!node->is_unsigned)
        return shifted(emitter, IR_VSAR, node->size,
                       shifted(emitter, IR_VSHL, node->size, a, spare), spare);
    return ir_lanewise(&emitter->body, IR_VAND, IR_VOID, a,
                       ir_uniform_constant(emitter->function, piece_type(emitter, node->size),
                                           ir_integer_of_size(node->size), node->range.high));
}

/* Whether two numbers in lanes of this size must be read as unsigned, or are best read so. */
static bool reads_as_unsigned(const Node *a, const Node *b, uint32_t size) {
    return !nodes_fit(a, b, size, false) || (size == 1 && nodes_fit(a, b, size, true));
}

static IrOp extreme_op(NodeOp op, bool is_unsigned) {
    if (is_unsigned)
        return op == NODE_MIN ? IR_VMIN_UNSIGNED : IR_VMAX_UNSIGNED;
    return op == NODE_MIN ? IR_VMIN : IR_VMAX;
}

static IrValue compare(Emitter *emitter, const Node *node, uint32_t index) {
    IrCondition condition = node->condition;
    if (ir_is_integer(node->a->type) && !nodes_fit(node->a, node->b, node->size, false))
        condition = ir_unsigned_condition(condition);
    IrValue a = operand(emitter, node, node->a, index);
    return ir_vector_compare(&emitter->body, condition, lane_of(node->a, node->size), a,
                             operand(emitter, node, node->b, index));
}

static IrValue conjunction(Emitter *emitter, const Node *node, uint32_t index) {
    for (int i = 0; i < 2; i++) {
        if (node_negated(node->operands[i])) {
            IrValue mask = operand(emitter, node, node->operands[i]->a, index);
            return ir_lanewise(&emitter->body, IR_VAND_NOT, IR_VOID, mask,
                               operand(emitter, node, node->operands[!i], index));
        }
    }
    return lanewise(emitter, node, IR_VAND, index);
}

static IrValue select_lanes(Emitter *emitter, const Node *node, uint32_t index) {
    Node *opposite = node_negated(node->c);
    IrValue mask = operand(emitter, node, opposite ?: node->c, index);
    IrValue if_set = operand(emitter, node, opposite ? node->b : node->a, index);
    IrValue if_clear = operand(emitter, node, opposite ? node->a : node->b, index);
    IrValue zero = ir_zero(emitter->function, piece_type(emitter, node->size));
    if (if_set == zero || if_clear == zero)
        return ir_lanewise(&emitter->body, if_set == zero ? IR_VAND_NOT : IR_VAND, IR_VOID, mask,
                           if_set == zero ? if_clear : if_set);
    return ir_vector_select(&emitter->body, lane_of(node, node->size), mask, if_set, if_clear);
}

static IrValue absolute_difference(Emitter *emitter, const Node *node, uint32_t index) {
    IrValue a = operand(emitter, node, node->a, index);
    IrValue b = operand(emitter, node, node->b, index);
    IrType lane = ir_integer_of_size(node->size);
    IrValue above = ir_lanewise(&emitter->body, IR_VSUB_SATURATE_UNSIGNED, lane, a, b);
    return ir_lanewise(&emitter->body, IR_VOR, IR_VOID, above,
                       ir_lanewise(&emitter->body, IR_VSUB_SATURATE_UNSIGNED, lane, b, a));
}

static IrValue swap_bytes(Emitter *emitter, const Node *node, uint32_t index) {
    uint8_t indexes[IR_LARGEST_VECTOR];
    for (uint32_t i = 0; i < COUNT_OF(indexes); i++)
        indexes[i] = i ^ (node->size - 1);
    IrValue a = operand(emitter, node, node->a, index);
    return ir_shuffle(&emitter->body, IR_U8, a, a, indexes);
}

IrValue emit_operation(Emitter *emitter, Node *node, uint32_t index) {
    bool is_unsigned = node->is_unsigned;
    switch (node->op) {
    case NODE_ADD: return lanewise(emitter, node, IR_VADD, index);
    case NODE_SUB: return lanewise(emitter, node, IR_VSUB, index);
    case NODE_MUL: return multiply(emitter, node, index);
    case NODE_AND: return conjunction(emitter, node, index);
    case NODE_OR: return lanewise(emitter, node, IR_VOR, index);
    case NODE_XOR: return lanewise(emitter, node, IR_VXOR, index);
    case NODE_SELECT: return select_lanes(emitter, node, index);
    case NODE_EXTEND: return extend(emitter, node, index);
    case NODE_SHL:
    case NODE_SHR:
    case NODE_SAR: return shift(emitter, node, index);
    case NODE_COMPARE: return compare(emitter, node, index);
    case NODE_MIN:
    case NODE_MAX:
        is_unsigned |= ir_is_integer(node->type) && reads_as_unsigned(node->a, node->b, node->size);
        return lanewise(emitter, node, extreme_op(node->op, is_unsigned), index);
    case NODE_ABS:
        return node->a->range.low >= 0 ? operand(emitter, node, node->a, index)
                                       : lanewise(emitter, node, IR_VABS, index);
    case NODE_DIFFERENCE: return absolute_difference(emitter, node, index);
    case NODE_AVERAGE: return lanewise(emitter, node, IR_VAVERAGE, index);
    case NODE_MUL_HIGH:
        return lanewise(
            emitter, node,
            nodes_fit(node->a, node->b, 2, false) ? IR_VMUL_HIGH : IR_VMUL_HIGH_UNSIGNED, index);
    case NODE_BYTE_SWAP: return swap_bytes(emitter, node, index);
    case NODE_SATURATE: return emit_saturation(emitter, node, index);
    case NODE_ADD_SATURATE:
        return lanewise(emitter, node, is_unsigned ? IR_VADD_SATURATE_UNSIGNED : IR_VADD_SATURATE,
                        index);
    case NODE_SUB_SATURATE:
        return lanewise(emitter, node, is_unsigned ? IR_VSUB_SATURATE_UNSIGNED : IR_VSUB_SATURATE,
                        index);
    case NODE_DIVIDE: return lanewise(emitter, node, IR_VDIV, index);
    case NODE_SQRT: return lanewise(emitter, node, IR_VSQRT, index);
    case NODE_CONVERT: return emit_conversion(emitter, node, index);
    case NODE_BITCAST: return operand(emitter, node, node->a, index);
    case NODE_INVARIANT:
    case NODE_INDUCTION:
    case NODE_ACCUMULATOR:
    case NODE_LOAD: break;
    }
    internal_error("a node is no operation");
}

IrValue emit_counter(Emitter *emitter, IrType lane, IrValue start, IrValue gain) {
    IrType type = ir_type(emitter->function, start);
    IrValue phi = ir_phi_new(emitter->function, emitter->body.block, type);
    IrValue next = ir_value_new(
        emitter->function,
        (IrInst){.op = lane ? IR_VADD : IR_ADD, .type = type, .detail = lane, .a = phi, .b = gain},
        emitter->body.location);
    VECTOR_PUSH(emitter->plan->pass->arena, emitter->carried, (Carried){phi, start, next});
    return phi;
}

/* ---- Reductions ---- */

/* One term's partial results. */
typedef struct Accumulator {
    IrOp op;
    IrType lane;
    uint32_t read_size; /* of the term's lanes */
    bool is_signed;     /* how a lane extends to the reduction's type */
} Accumulator;

static Accumulator accumulator_for(const Emitter *emitter, const Reduction *reduction,
                                   const Node *term, TermForm form) {
    static const uint8_t ops[] = {
        [NODE_ADD] = IR_VADD, [NODE_MUL] = IR_VMUL, [NODE_AND] = IR_VAND,
        [NODE_OR] = IR_VOR,   [NODE_XOR] = IR_VXOR, [NODE_SELECT] = IR_VOR};
    IrType type = ir_type(emitter->function, reduction->phi);
    if (form != TERM_PLAIN)
        return form == TERM_DOT ? (Accumulator){IR_VADD, IR_I32, 2, false}
                                : (Accumulator){IR_VADD, IR_I64, 1, false};
    uint32_t size = MIN(term->size, ir_type_size(type));
    if (reduction->op == NODE_ADD || reduction->op == NODE_MUL)
        size = reduction->extension ? MAX(size, reduction->extension->width) : ir_type_size(type);
    Accumulator accumulator = {
        .lane = lane_of(term, size), .read_size = size, .is_signed = term->range.low < 0};
    bool is_unsigned =
        reduction->is_unsigned || (ir_is_integer(type) && reads_as_unsigned(term, term, size));
    bool is_extreme = reduction->op == NODE_MIN || reduction->op == NODE_MAX;
    accumulator.op = is_extreme ? extreme_op(reduction->op, is_unsigned) : ops[reduction->op];
    return accumulator;
}

static IrValue identity(IrFunction *function, IrType type, Accumulator accumulator) {
    IrType lane = accumulator.lane;
    uint64_t sign = UINT64_C(1) << (8 * ir_type_size(lane) - 1);
    uint64_t bits = 0;
    if (ir_is_float(lane)) {
        double infinity = accumulator.op == IR_VMIN ? __builtin_inf() : -__builtin_inf();
        bool is_extreme = accumulator.op == IR_VMIN || accumulator.op == IR_VMAX;
        IrValue scalar =
            ir_float_constant(function, lane, is_extreme ? infinity : accumulator.op == IR_VMUL);
        bits = function->insts[scalar].bits;
    } else if (accumulator.op == IR_VMIN || accumulator.op == IR_VMAX) {
        bits = sign - (accumulator.op == IR_VMIN);
    } else {
        bits = accumulator.op == IR_VAND || accumulator.op == IR_VMIN_UNSIGNED
                   ? UINT64_MAX
                   : accumulator.op == IR_VMUL;
    }
    return ir_uniform_constant(function, type, lane, bits);
}

static IrValue combine(IrBuilder *builder, Accumulator accumulator, IrValue a, IrValue b) {
    return ir_lanewise(builder, accumulator.op,
                       ir_has_lanes(accumulator.op) ? accumulator.lane : IR_VOID, a, b);
}

static IrValue piece_of_term(Emitter *emitter, Node *term, TermForm form, uint32_t size,
                             uint32_t index) {
    IrType type = piece_type(emitter, size);
    bool is_pair = term->op == (form == TERM_DOT ? NODE_MUL : NODE_DIFFERENCE) &&
                   form != TERM_PLAIN &&
                   (form != TERM_DOT || nodes_fit(term->a, term->b, 2, false));
    IrValue a = emit_piece(emitter, is_pair ? term->a : term, size, index);
    if (form == TERM_PLAIN)
        return a;
    IrValue b = is_pair ? emit_piece(emitter, term->b, size, index)
                        : ir_uniform_constant(emitter->function, type, IR_U16, form == TERM_DOT);
    return form == TERM_DOT ? ir_lanewise(&emitter->body, IR_VDOT, IR_I32, a, b)
                            : ir_lanewise(&emitter->body, IR_VSUM_DIFFERENCES, IR_I64, a, b);
}

/* Each step joins the upper half of the lanes that are left to the lower. */
static IrValue join_lanes(IrBuilder *builder, Accumulator accumulator, IrValue vector,
                          uint32_t bytes) {
    IrFunction *function = builder->function;
    IrType lane = accumulator.lane;
    for (; bytes > IR_SMALLEST_VECTOR; bytes /= 2) {
        IrType half = ir_half_vector(ir_type(function, vector));
        IrValue high = ir_vector_part(builder, half, vector, 1);
        vector = combine(builder, accumulator, ir_vector_part(builder, half, vector, 0), high);
    }
    for (bytes /= 2; bytes >= ir_type_size(lane); bytes /= 2) {
        uint8_t indexes[IR_SMALLEST_VECTOR];
        for (uint32_t i = 0; i < IR_SMALLEST_VECTOR; i++)
            indexes[i] = bytes < 4 ? i + bytes : i ^ bytes;
        vector = combine(builder, accumulator, vector,
                         ir_shuffle(builder, IR_U8, vector, ir_zero(function, IR_V128), indexes));
    }
    return ir_extract(builder, lane, vector, 0);
}

static IrValue as_type(IrBuilder *builder, Accumulator accumulator, IrValue scalar, IrType type) {
    static const uint8_t signed_types[] = {[1] = IR_S8, [2] = IR_S16, [4] = IR_S32};
    uint32_t size = ir_type_size(accumulator.lane);
    return accumulator.is_signed && size < ir_type_size(type)
               ? ir_extend(builder, type, signed_types[size], scalar)
               : ir_reinterpret(builder, scalar, type);
}

static IrValue gather_term(Emitter *emitter, const Reduction *reduction, Node *term) {
    enum { BYTES_IN_SUM = 8 };
    IrFunction *function = emitter->function;
    TermForm form = lane_sizes_term_form(emitter->plan, reduction, term);
    if (form == TERM_BYTE_SUM && emitter->lanes < BYTES_IN_SUM)
        form = TERM_PLAIN;
    Accumulator accumulator = accumulator_for(emitter, reduction, term, form);
    uint32_t size = accumulator.read_size;
    IrValue gathered = piece_of_term(emitter, term, form, size, 0);
    for (uint32_t i = 1; i < piece_count(emitter, size); i++)
        gathered = combine(&emitter->body, accumulator, gathered,
                           piece_of_term(emitter, term, form, size, i));
    IrType type = piece_type(emitter, size);
    IrValue phi = ir_phi_new(function, emitter->body.block, type);
    IrValue next =
        ir_emit(&emitter->body,
                (IrInst){.op = accumulator.op,
                         .type = type,
                         .a = phi,
                         .b = gathered,
                         .detail = ir_has_lanes(accumulator.op) ? accumulator.lane : IR_VOID});
    VECTOR_PUSH(emitter->plan->pass->arena, emitter->carried,
                (Carried){phi, identity(function, type, accumulator), next});
    return as_type(&emitter->finish, accumulator,
                   join_lanes(&emitter->finish, accumulator, next, piece_bytes(emitter, size)),
                   ir_type(function, reduction->phi));
}

/* Only a sum has several terms. */
static IrValue gather(Emitter *emitter, const Reduction *reduction) {
    IrValue total = IR_NONE;
    VECTOR_EACH (term, reduction->terms) {
        IrValue part = gather_term(emitter, reduction, term->node);
        if (term->is_subtracted)
            part = ir_unary(&emitter->finish, IR_NEG, ir_type(emitter->function, part), part);
        total = total ? ir_binary(&emitter->finish, IR_ADD, total, part) : part;
    }
    return total;
}

/* A counter's step is made early, but goes last, so that its phi and its next value are never both
 * live. */
void emit_iteration(Emitter *emitter) {
    Plan *plan = emitter->plan;
    IrFunction *function = emitter->function;
    emitter->pieces = ARENA_ARRAY(plan->pass->arena, IrValue *, plan->graph.nodes.count);
    emitter->iteration = emit_counter(emitter, IR_VOID, emitter->first,
                                      ir_constant(function, IR_I64, emitter->lanes));
    emit_stores(emitter);
    VECTOR_EACH (reduction, plan->reductions)
        VECTOR_PUSH(plan->pass->arena, emitter->totals, gather(emitter, reduction));
    for (uint32_t i = emitter->carried.count; i--;)
        if (ir_block_of(function, emitter->carried.items[i].next) != emitter->body.block)
            ir_insert(function, emitter->body.block, IR_NONE, emitter->carried.items[i].next);
}
