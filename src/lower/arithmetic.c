/* C's operators on values that have already been computed.
 *
 * Most are one IR operation, chosen by the type. __float128 has no instructions, so it calls
 * libgcc. Pairs go on to gnu/int128.c and complex.c.
 */
#include "lower/builtin/builtin.h"
#include "lower/gnu/gnu.h"
#include "lower/symbols.h"
#include "lower/wide/wide.h"

#include <math.h>

Value lower_literal(Lowering *lower, const Type *type, uint64_t low, uint64_t high) {
    if (UNLIKELY(type_is_wide(type)))
        return lower_wide_literal(lower, type, low, high);
    IrType held = lower_value_type(type);
    if (UNLIKELY(held == IR_F80 || held == IR_V128)) {
        uint64_t bits[] = {low, high};
        IrValue address = lower_read_only(lower, bits, sizeof bits, sizeof bits);
        return lower_scalar(ir_load(&lower->ir, (IrAccess){.base = address, .type = held}));
    }
    Value value = lower_scalar(lower_constant(lower, held, (int64_t)low));
    if (UNLIKELY(type_is_int128(type)))
        value.second = lower_constant(lower, IR_I64, (int64_t)high);
    return value;
}

Value lower_zero(Lowering *lower, const Type *type) {
    if (type->kind != TYPE_COMPLEX)
        return lower_literal(lower, type, 0, 0);
    IrValue zero = lower_literal(lower, type->base, 0, 0).first;
    return (Value){zero, zero};
}

static unsigned overflow_flags(const Lowering *lower, const Type *type) {
    bool is_signed = type_is_integer(type) && !type->is_unsigned;
    return is_signed && !(lower->function.options & CODE_WRAPV) ? IR_NO_WRAP : 0;
}

/* A wide bit-field may wrap, as a narrow one does once it has been promoted. */
static bool traps_on_overflow(const Lowering *lower, const Type *type) {
    return UNLIKELY(lower->function.options & CODE_TRAPV) && overflow_flags(lower, type) &&
           !type->is_field_type;
}

Operation lower_operation(AstExprKind op) {
    switch (op) {
    case EXPR_ADD: return (Operation){IR_ADD, IR_ADD, "add"};
    case EXPR_SUBTRACT: return (Operation){IR_SUB, IR_SUB, "sub"};
    case EXPR_MULTIPLY: return (Operation){IR_MUL, IR_MUL, "mul"};
    case EXPR_DIVIDE: return (Operation){IR_SDIV, IR_UDIV, "div"};
    case EXPR_REMAINDER: return (Operation){IR_SREM, IR_UREM, NULL};
    case EXPR_BIT_AND: return (Operation){IR_AND, IR_AND, NULL};
    case EXPR_BIT_XOR: return (Operation){IR_XOR, IR_XOR, NULL};
    case EXPR_BIT_OR: return (Operation){IR_OR, IR_OR, NULL};
    case EXPR_SHIFT_LEFT: return (Operation){IR_SHL, IR_SHL, NULL};
    case EXPR_SHIFT_RIGHT: return (Operation){IR_SAR, IR_SHR, NULL};
    case EXPRS_COMPARISON:
    case EXPRS_OTHER: break;
    }
    internal_error("expression kind %d is no arithmetic operator", op);
}

Value lower_arithmetic(Lowering *lower, AstExprKind op, const Type *type, Value a, Value b) {
    bool can_overflow = expr_is_additive(op) || op == EXPR_MULTIPLY;
    if (traps_on_overflow(lower, type) && can_overflow)
        return lower_trapping_arithmetic(lower, op, type, a, b);
    if (UNLIKELY(type->precision))
        return type_is_wide(type)
                   ? lower_wide_arithmetic(lower, op, type, a, b)
                   : lower_wrap(
                         lower, type,
                         lower_arithmetic(lower, op, lower_basic_type(lower, type->kind), a, b));
    if (UNLIKELY(type->kind == TYPE_COMPLEX))
        return lower_complex_arithmetic(lower, op, type, a, b);
    if (UNLIKELY(type_is_int128(type)))
        return lower_int128_arithmetic(lower, op, type, a, b);
    if (UNLIKELY(type_is_binary128(type)))
        return lower_call_helper(lower, type, type, (Value[]){a, b}, 2, "__%stf3",
                                 lower_operation(op).helper);
    if (UNLIKELY(type_is_half(type)))
        return lower_half_arithmetic(lower, op, a, b);

    Operation operation = lower_operation(op);
    IrOp chosen = type->is_unsigned ? operation.if_unsigned : operation.if_signed;
    IrInst inst = {.op = chosen, .type = lower_value_type(type), .a = a.first, .b = b.first};
    if (type_is_floating(type)) {
        inst.op = op == EXPR_DIVIDE ? IR_FDIV : chosen;
        return lower_scalar(lower_floating_operation(lower, inst));
    }
    inst.flags = can_overflow ? overflow_flags(lower, type) : 0;
    return lower_scalar(ir_compute(&lower->ir, inst));
}

Value lower_negate(Lowering *lower, const Type *type, Value value) {
    if (type->kind == TYPE_COMPLEX) {
        value.first = lower_negate(lower, type->base, lower_scalar(value.first)).first;
        return lower_complement(lower, type, value);
    }
    if (type_is_int128(type) || type_is_wide(type) || traps_on_overflow(lower, type))
        return lower_arithmetic(lower, EXPR_SUBTRACT, type, lower_zero(lower, type), value);
    if (type_is_binary128(type))
        return lower_call_helper(lower, type, type, &value, 1, "__negtf2");
    if (type_is_half(type))
        return lower_half_negate(lower, value);
    IrValue negated = ir_compute(&lower->ir, (IrInst){.op = IR_NEG,
                                                      .type = lower_value_type(type),
                                                      .flags = overflow_flags(lower, type),
                                                      .a = value.first});
    return lower_scalar(lower_normalize(lower, type, negated));
}

IrValue lower_absolute(Lowering *lower, IrValue integer) {
    IrValue negated = ir_unary(&lower->ir, IR_NEG, ir_type(lower->ir.function, integer), integer);
    return ir_select(&lower->ir, lower_compare_immediate(lower, IR_LT, integer, 0), negated,
                     integer);
}

Value lower_complement(Lowering *lower, const Type *type, Value value) {
    if (type->kind == TYPE_COMPLEX) {
        value.second = lower_negate(lower, type->base, lower_scalar(value.second)).first;
        return value;
    }
    if (type_is_wide(type))
        return lower_wide_complement(lower, type, value);
    value.first = ir_unary(&lower->ir, IR_NOT, lower_value_type(type), value.first);
    if (value.second)
        value.second = ir_unary(&lower->ir, IR_NOT, IR_I64, value.second);
    return lower_wrap(lower, type, value);
}

static IrValue compare_complex(Lowering *lower, IrCondition condition, const Type *part, Value a,
                               Value b) {
    IrValue real =
        lower_compare(lower, condition, part, lower_scalar(a.first), lower_scalar(b.first));
    IrValue imaginary =
        lower_compare(lower, condition, part, lower_scalar(a.second), lower_scalar(b.second));
    return ir_binary(&lower->ir, condition == IR_EQ ? IR_AND : IR_OR, real, imaginary);
}

/* Each helper gives an int that compares with zero as its operands do with each other. */
static IrValue compare_float128(Lowering *lower, IrCondition condition, const Type *type, Value a,
                                Value b) {
    static const char *const helpers[] = {[IR_EQ] = "eq", [IR_NE] = "ne", [IR_LT] = "lt",
                                          [IR_GE] = "ge", [IR_GT] = "gt", [IR_LE] = "le"};
    Value order = lower_call_helper(lower, lower_basic_type(lower, TYPE_INT), type, (Value[]){a, b},
                                    2, "__%stf2", helpers[condition]);
    return lower_compare_immediate(lower, condition, order.first, 0);
}

/* `x > INFINITY` or `x < -INFINITY`. */
static bool asks_beyond_infinity(const IrFunction *function, IrCondition condition, IrValue bound) {
    if ((condition != IR_GT && condition != IR_LT) || !ir_is_constant(function, bound))
        return false;
    return ir_float_value(&function->insts[bound]) == (condition == IR_GT ? INFINITY : -INFINITY);
}

/* Programs that gcc builds may count on a test that cannot hold being settled even at -O0. The
 * comparison stays, since a NaN must raise its exception.
 */
static IrValue compare_floats(Lowering *lower, IrCondition condition, unsigned flags, Value a,
                              Value b) {
    bool never_holds =
        !lower->options.optimize && asks_beyond_infinity(lower->ir.function, condition, b.first);
    IrInst inst = {.op = IR_COMPARE,
                   .type = IR_I32,
                   .detail = condition,
                   .flags = flags | (never_holds ? IR_VOLATILE : 0),
                   .a = a.first,
                   .b = b.first};
    IrValue holds = lower_floating_operation(lower, inst);
    return never_holds ? lower_constant(lower, IR_I32, 0) : holds;
}

static IrValue compare_halves(Lowering *lower, IrCondition condition, unsigned flags, Value a,
                              Value b) {
    a = lower_half_to_float(lower, a);
    return compare_floats(lower, condition, flags, a, lower_half_to_float(lower, b));
}

IrValue lower_compare_quietly(Lowering *lower, IrCondition condition, const Type *type, Value a,
                              Value b) {
    if (ir_is_equality(condition))
        return lower_compare(lower, condition, type, a, b);
    if (!type_is_binary128(type))
        return (type_is_half(type) ? compare_halves : compare_floats)(lower, condition, IR_QUIET, a,
                                                                      b);
    const Type *truth = lower_basic_type(lower, TYPE_INT);
    Value result = lower_new_variables(lower, truth, NULL);
    IrBlock *ordered = lower_new_block(lower), *end = lower_new_block(lower);
    lower_set(lower, result, lower_zero(lower, truth));
    ir_branch(&lower->ir,
              lower_call_helper(lower, truth, type, (Value[]){a, b}, 2, "__unordtf2").first, end,
              ordered, 0);
    ir_start_block(&lower->ir, ordered);
    ir_set(&lower->ir, result.first, compare_float128(lower, condition, type, a, b));
    ir_start_block(&lower->ir, end);
    return result.first;
}

IrValue lower_compare(Lowering *lower, IrCondition condition, const Type *type, Value a, Value b) {
    if (UNLIKELY(type->kind == TYPE_COMPLEX))
        return compare_complex(lower, condition, type->base, a, b);
    if (UNLIKELY(type_is_binary128(type)))
        return compare_float128(lower, condition, type, a, b);
    if (type_is_floating(type))
        return (type_is_half(type) ? compare_halves : compare_floats)(lower, condition, 0, a, b);
    if (type->is_unsigned)
        condition = ir_unsigned_condition(condition);
    if (UNLIKELY(type->size > 8))
        return type_is_wide(type) ? lower_wide_compare(lower, condition, type, a, b)
                                  : lower_int128_compare(lower, condition, a, b);
    return ir_compare(&lower->ir, condition, a.first, b.first);
}
