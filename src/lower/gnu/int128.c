/* __int128, as schoolbook arithmetic on two 64-bit digits: `first` is low and `second` is high. */
#include "lower/gnu/gnu.h"

static IrValue carry_if_below(IrBuilder *ir, IrValue a, IrValue b) {
    return ir_extend(ir, IR_I64, IR_U32, ir_compare(ir, IR_ULT, a, b));
}

static Value by_halves(IrBuilder *ir, IrOp op, Value a, Value b) {
    IrValue low = ir_binary(ir, op, a.first, b.first);
    return (Value){low, ir_binary(ir, op, a.second, b.second)};
}

static Value add_or_subtract(IrBuilder *ir, IrOp op, Value a, Value b) {
    Value result = by_halves(ir, op, a, b);
    IrValue carry = op == IR_ADD ? carry_if_below(ir, result.first, a.first)
                                 : carry_if_below(ir, a.first, b.first);
    result.second = ir_binary(ir, op, result.second, carry);
    return result;
}

static Value multiply(IrBuilder *ir, Value a, Value b) {
    IrValue low = ir_binary(ir, IR_MUL, a.first, b.first);
    IrValue high = ir_binary(ir, IR_UMULH, a.first, b.first);
    high = ir_binary(ir, IR_ADD, high, ir_binary(ir, IR_MUL, a.first, b.second));
    high = ir_binary(ir, IR_ADD, high, ir_binary(ir, IR_MUL, a.second, b.first));
    return (Value){low, high};
}

/* Bits move out of the `giver` half into the `taker`. The IR takes a count modulo 64; from 64 on,
 * the taker gets what the giver would have held. The results come back in the same roles.
 */
static Value shift(Lowering *lower, IrOp op, IrValue giver, IrValue taker, IrValue count) {
    IrBuilder *ir = &lower->ir;
    IrOp along = op == IR_SHL ? IR_SHL : IR_SHR, against = op == IR_SHL ? IR_SHR : IR_SHL;
    bool is_known = ir_is_constant(ir->function, count);
    int64_t known = is_known ? ir->function->insts[count].bits & 127 : 0;
    if (is_known && known == 0)
        return (Value){giver, taker};

    IrValue given = known == 64 ? giver
                    : is_known  ? ir_immediate(ir, op, giver, known & 63)
                                : ir_binary(ir, op, giver, count);
    IrValue taken = IR_NONE, emptied = IR_NONE;
    if (known < 64) {
        /* In two steps, since 64 - count would be taken as 0 when the count is 0. */
        IrValue crossing = is_known ? ir_immediate(ir, against, giver, 64 - known)
                                    : ir_immediate(ir, against, giver, 1);
        if (!is_known)
            crossing = ir_binary(ir, against, crossing, ir_unary(ir, IR_NOT, IR_I32, count));
        taken = ir_binary(ir, IR_OR, ir_binary(ir, along, taker, count), crossing);
    }
    if (!is_known || known >= 64)
        emptied = op == IR_SAR ? ir_immediate(ir, op, giver, 63) : lower_constant(lower, IR_I64, 0);
    IrValue is_far = ir_immediate(ir, IR_AND, count, 64);
    giver = ir_select(ir, is_far, emptied, given);
    return (Value){giver, ir_select(ir, is_far, given, taken)};
}

static Value divide(Lowering *lower, AstExprKind op, const Type *type, Value a, Value b) {
    return lower_call_helper(lower, type, type, (Value[]){a, b}, 2, "__%s%sti3",
                             type->is_unsigned ? "u" : "", op == EXPR_DIVIDE ? "div" : "mod");
}

/* Most often the divisor and the quotient have one digit each, and one instruction will do. */
static Value divide_quickly(Lowering *lower, AstExprKind op, const Type *type, Value a, Value b) {
    IrBuilder *ir = &lower->ir;
    IrValue low = ir_variable(ir->function, IR_I64, NULL);
    IrValue high = ir_variable(ir->function, IR_I64, NULL);
    IrBlock *short_way = lower_new_block(lower), *long_way = lower_new_block(lower);
    IrBlock *second_test = lower_new_block(lower), *end = lower_new_block(lower);
    IrValue excess = b.second;
    if (!type->is_unsigned)
        excess = ir_binary(ir, IR_OR, excess, ir_immediate(ir, IR_SHR, a.second, 63));
    ir_branch(ir, lower_compare_immediate(lower, IR_EQ, excess, 0), second_test, long_way,
              IR_LIKELY);
    if (lower_join(lower, second_test))
        ir_branch(ir, ir_compare(ir, IR_ULT, a.second, b.first), short_way, long_way, IR_LIKELY);
    if (lower_join(lower, short_way)) {
        IrValue result = ir_emit(
            ir,
            (IrInst){.op = IR_UDIV_WIDE, .type = IR_I64, .operands = {a.second, a.first, b.first}});
        if (op == EXPR_REMAINDER)
            result = ir_binary(ir, IR_SUB, a.first, ir_binary(ir, IR_MUL, result, b.first));
        ir_set(ir, low, result);
        ir_set(ir, high, lower_constant(lower, IR_I64, 0));
        ir_jump(ir, end);
    }
    if (lower_join(lower, long_way)) {
        Value result = divide(lower, op, type, a, b);
        ir_set(ir, low, result.first);
        ir_set(ir, high, result.second);
    }
    lower_join(lower, end);
    low = ir_unary(ir, IR_COPY, IR_I64, low);
    return (Value){low, ir_unary(ir, IR_COPY, IR_I64, high)};
}

Value lower_int128_arithmetic(Lowering *lower, AstExprKind op, const Type *type, Value a, Value b) {
    IrBuilder *ir = &lower->ir;
    switch (op) {
    case EXPR_ADD: return add_or_subtract(ir, IR_ADD, a, b);
    case EXPR_SUBTRACT: return add_or_subtract(ir, IR_SUB, a, b);
    case EXPR_MULTIPLY: return multiply(ir, a, b);
    case EXPR_BIT_AND: return by_halves(ir, IR_AND, a, b);
    case EXPR_BIT_XOR: return by_halves(ir, IR_XOR, a, b);
    case EXPR_BIT_OR: return by_halves(ir, IR_OR, a, b);
    case EXPR_SHIFT_LEFT: return shift(lower, IR_SHL, a.first, a.second, b.first);
    case EXPR_SHIFT_RIGHT: {
        Value shifted =
            shift(lower, type->is_unsigned ? IR_SHR : IR_SAR, a.second, a.first, b.first);
        return (Value){shifted.second, shifted.first};
    }
    case EXPR_DIVIDE:
    case EXPR_REMAINDER:
        return (lower_is_optimizing(lower) ? divide_quickly : divide)(lower, op, type, a, b);
    case EXPRS_COMPARISON:
    case EXPRS_OTHER: break;
    }
    internal_error("expression kind %d is no arithmetic operator", op);
}

/* The high halves decide, unless they are equal. The low halves have no sign. */
IrValue lower_int128_compare(Lowering *lower, IrCondition condition, Value a, Value b) {
    IrBuilder *ir = &lower->ir;
    if (condition == IR_EQ || condition == IR_NE) {
        Value difference = by_halves(ir, IR_XOR, a, b);
        IrValue any = ir_binary(ir, IR_OR, difference.first, difference.second);
        return lower_compare_immediate(lower, condition, any, 0);
    }
    IrCondition unsigned_condition = ir_unsigned_condition(condition);
    IrValue by_low = ir_compare(ir, unsigned_condition, a.first, b.first);
    IrValue by_high = ir_compare(ir, condition, a.second, b.second);
    return ir_select(ir, ir_compare(ir, IR_EQ, a.second, b.second), by_low, by_high);
}

/* The IR has no switch on 128 bits or more, so each case is tested in turn. */
void lower_int128_switch(Lowering *lower, const AstStmt *stmt, Value value, IrBlock *otherwise) {
    const Type *type = stmt->expr->type;
    VECTOR_EACH (each, stmt->cases->list) {
        Value low = lower_value(lower, (*each)->expr), high = lower_value(lower, (*each)->last);
        IrValue from_low = lower_compare(lower, IR_GE, type, value, low);
        IrValue to_high = lower_compare(lower, IR_LE, type, value, high);
        IrBlock *next = lower_new_block(lower);
        ir_branch(&lower->ir, ir_binary(&lower->ir, IR_AND, from_low, to_high), (*each)->lowered,
                  next, 0);
        lower_join(lower, next);
    }
    ir_jump(&lower->ir, otherwise);
}
