/* Operators on vectors, and __builtin_convertvector.
 *
 * Each is an IR operation on as many lanes as a register holds. Where the IR has none, as for most
 * integer divisions or for lanes of long double, it is the scalar operation on each lane in turn.
 */
#include "lower/vector/pieces.h"

/* An operator and its operands. A unary one has no `right_type`. */
typedef struct Work {
    AstExprKind op;
    const Type *result, *left_type, *right_type;
    Value left, right;
} Work;

static const Type *element_of(const Work *work) {
    return pieces_element(work->left_type);
}

/* ---- A lane at a time ---- */

static const Type *promoted(Lowering *lower, const Type *element) {
    if (element->size >= 4)
        return element;
    return lower_basic_type(lower, type_is_floating(element) ? TYPE_FLOAT : TYPE_INT);
}

static Value compute_lane(Lowering *lower, const Work *work, Value a, Value b) {
    const Type *element = element_of(work), *type = promoted(lower, element);
    const Type *of_int = lower_basic_type(lower, TYPE_INT);
    a = lower_convert(lower, a, element, type);
    if (!work->right_type) {
        a = (work->op == EXPR_NEGATE ? lower_negate : lower_complement)(lower, type, a);
        return lower_convert(lower, a, type, element);
    }
    b = lower_convert(lower, b, pieces_element(work->right_type),
                      expr_is_shift(work->op) ? of_int : type);
    if (!expr_is_comparison(work->op))
        return lower_convert(lower, lower_arithmetic(lower, work->op, type, a, b), type, element);
    IrValue holds = lower_compare(lower, lower_condition_of(work->op), type, a, b);
    Value mask = lower_scalar(ir_unary(&lower->ir, IR_NEG, IR_I32, holds));
    return lower_convert(lower, mask, of_int, work->result->base);
}

static Value work_by_lanes(Lowering *lower, const Work *work) {
    Steps steps = steps_over(work->result, 1);
    bool needs_memory = steps_loop(&steps) || !pieces_lane(element_of(work));
    Pieces a = pieces_of(lower, work->left_type, work->left, needs_memory), b = a;
    if (work->right_type)
        b = pieces_of(lower, work->right_type, work->right, needs_memory);
    Pieces made = pieces_new(lower, work->result, needs_memory);
    while (steps_next(lower, &steps)) {
        Value x = pieces_read_lane(lower, &a, steps.index);
        Value y = work->right_type ? pieces_read_lane(lower, &b, steps.index) : x;
        pieces_write_lane(lower, &made, steps.index, compute_lane(lower, work, x, y));
    }
    return pieces_finish(lower, &made);
}

/* ---- A register at a time ---- */

static bool is_integer_division(const Work *work) {
    return (work->op == EXPR_DIVIDE || work->op == EXPR_REMAINDER) &&
           type_is_integer(element_of(work));
}

static uint64_t easy_divisor(const Lowering *lower, const Work *work) {
    bool is_scalar = work->right_type->kind != TYPE_VECTOR;
    return is_scalar ? pieces_easy_divisor(lower, element_of(work), work->right.first) : 0;
}

static IrValue uniform(Lowering *lower, IrValue like, IrType lane, uint64_t bits) {
    return ir_uniform_constant(lower->ir.function, ir_type(lower->ir.function, like), lane, bits);
}

static IrValue compute_unary(Lowering *lower, const Work *work, IrType lane, IrValue a) {
    if (work->op == EXPR_NEGATE && !ir_is_float(lane))
        return ir_lanewise(&lower->ir, IR_VSUB, lane, uniform(lower, a, lane, 0), a);
    uint64_t flipped =
        work->op == EXPR_NEGATE ? UINT64_C(1) << (8 * ir_type_size(lane) - 1) : UINT64_MAX;
    return ir_lanewise(&lower->ir, IR_VXOR, IR_VOID, a, uniform(lower, a, lane, flipped));
}

static IrOp vector_operation(AstExprKind op, const Type *element) {
    static const uint8_t operations[IR_OP_COUNT] = {
        [IR_ADD] = IR_VADD, [IR_SUB] = IR_VSUB, [IR_MUL] = IR_VMUL, [IR_SDIV] = IR_VDIV,
        [IR_AND] = IR_VAND, [IR_OR] = IR_VOR,   [IR_XOR] = IR_VXOR, [IR_SHL] = IR_VSHL,
        [IR_SHR] = IR_VSHR, [IR_SAR] = IR_VSAR};
    if (expr_is_comparison(op))
        return IR_VCOMPARE;
    Operation scalar = lower_operation(op);
    return operations[element->is_unsigned ? scalar.if_unsigned : scalar.if_signed];
}

static IrValue compute_binary(Lowering *lower, const Work *work, IrType lane, IrValue a,
                              IrValue b) {
    const Type *element = element_of(work);
    IrInst inst = {.op = vector_operation(work->op, element),
                   .type = ir_type(lower->ir.function, a),
                   .detail = expr_is_bitwise(work->op) ? IR_VOID : lane,
                   .a = a,
                   .b = b};
    if (inst.op == IR_VCOMPARE) {
        IrCondition condition = lower_condition_of(work->op);
        inst.offset = element->is_unsigned ? ir_unsigned_condition(condition) : condition;
    }
    return ir_is_float(lane) ? lower_floating_operation(lower, inst) : ir_compute(&lower->ir, inst);
}

static Value work_by_registers(Lowering *lower, const Work *work, uint32_t lanes) {
    IrType lane = pieces_lane(element_of(work));
    bool repeats = ir_is_float(lane) && work->right_type;
    Steps steps = steps_over(work->result, lanes);
    Pieces a = pieces_of(lower, work->left_type, work->left, false), b = {0};
    if (work->right_type)
        b = pieces_of(lower, work->right_type, work->right, false);
    Pieces made = pieces_new(lower, work->result, false);
    while (steps_next(lower, &steps)) {
        IrValue x = pieces_read(lower, &a, lanes, steps.index, repeats);
        if (!work->right_type)
            x = compute_unary(lower, work, lane, x);
        else if (is_integer_division(work))
            x = pieces_divide(lower, work->op, element_of(work), x, easy_divisor(lower, work));
        else if (expr_is_shift(work->op) && work->right_type->kind != TYPE_VECTOR)
            x = compute_binary(lower, work, lane, x, work->right.first);
        else
            x = compute_binary(lower, work, lane, x,
                               pieces_read(lower, &b, lanes, steps.index, repeats));
        pieces_write(lower, &made, lanes, steps.index, x);
    }
    return pieces_finish(lower, &made);
}

/* ---- Choosing ---- */

static bool may_trap(const Lowering *lower, const Work *work) {
    const Type *element = element_of(work);
    bool can_overflow =
        expr_is_additive(work->op) || work->op == EXPR_MULTIPLY || work->op == EXPR_NEGATE;
    return (lower->function.options & CODE_TRAPV) && can_overflow && type_is_integer(element) &&
           !element->is_unsigned;
}

static Value do_work(Lowering *lower, const Work *work) {
    const Type *element = element_of(work);
    uint32_t lanes = pieces_lanes_that_fit(lower, work->result, element->size);
    if (!lanes || !pieces_lane(element) || may_trap(lower, work) ||
        (is_integer_division(work) && !easy_divisor(lower, work)))
        return work_by_lanes(lower, work);
    return work_by_registers(lower, work, lanes);
}

Value lower_vector_binary(Lowering *lower, const AstExpr *expr, Value left, Value right) {
    AstExprKind op = expr_is_assignment(expr->kind) ? expr->op : expr->kind;
    return do_work(lower,
                   &(Work){op, expr->type, expr->left->type, expr->right->type, left, right});
}

Value lower_vector_unary(Lowering *lower, const AstExpr *expr) {
    Value operand = lower_value(lower, expr->left);
    return do_work(lower, &(Work){expr->kind, expr->type, expr->left->type, .left = operand});
}

/* ---- __builtin_convertvector ---- */

static IrValue convert_piece(Lowering *lower, IrValue piece, const Type *from, const Type *to,
                             uint32_t lanes) {
    bool is_unsigned = (type_is_floating(from) ? to : from)->is_unsigned;
    IrInst inst = {.op = is_unsigned ? IR_VCONVERT_UNSIGNED : IR_VCONVERT,
                   .type = pieces_register(lanes * to->size),
                   .detail = pieces_lane(to),
                   .a = piece};
    inst.offset = pieces_lane(from);
    return type_is_floating(from) || type_is_floating(to) ? lower_floating_operation(lower, inst)
                                                          : ir_compute(&lower->ir, inst);
}

Value lower_vector_conversion(Lowering *lower, const AstExpr *builtin) {
    const AstExpr *operand = builtin->arguments.items[0];
    const Type *from = operand->type->base, *to = builtin->type->base;
    Value value = lower_value(lower, operand);
    if (from->size == to->size && type_is_floating(from) == type_is_floating(to) &&
        from->format == to->format)
        return lower_vector_cast(lower, value, operand->type, builtin->type);

    uint32_t lanes = pieces_lanes_that_fit(lower, builtin->type, MAX(from->size, to->size));
    bool by_lanes = !lanes || !pieces_lane(from) || !pieces_lane(to);
    bool repeats =
        (type_is_floating(from) || type_is_floating(to)) && lanes * to->size < IR_SMALLEST_VECTOR;
    Steps steps = steps_over(builtin->type, by_lanes ? 1 : lanes);
    Pieces source = pieces_of(lower, operand->type, value, by_lanes || steps_loop(&steps));
    Pieces made = pieces_new(lower, builtin->type, by_lanes || steps_loop(&steps));
    while (steps_next(lower, &steps)) {
        if (by_lanes) {
            Value lane = pieces_read_lane(lower, &source, steps.index);
            pieces_write_lane(lower, &made, steps.index, lower_convert(lower, lane, from, to));
        } else {
            IrValue piece = pieces_read(lower, &source, lanes, steps.index, repeats);
            pieces_write(lower, &made, lanes, steps.index,
                         convert_piece(lower, piece, from, to, lanes));
        }
    }
    return pieces_finish(lower, &made);
}
