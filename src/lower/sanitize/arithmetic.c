/* Checks of the operators that C leaves undefined for some values (C17 6.5p5, 6.5.5 to 6.5.8).
 *
 * After a report the program may go on. So an operation that has been checked then wraps, and tells
 * the optimizer nothing of its operands.
 */
#include "lower/builtin/builtin.h"
#include "lower/sanitize/report.h"

#include <math.h>

static const TypedValue NO_VALUE = {0};

static bool is_checked_integer(const Type *type) {
    return type_is_integer(type) && !type->precision;
}

/* Even under -fwrapv, a quotient does not wrap. */
static bool checks_quotient(const Lowering *lower, const Type *type) {
    return sanitizes(lower, SANITIZE_OVERFLOW) && is_checked_integer(type) && !type->is_unsigned;
}

static bool checks_overflow(const Lowering *lower, const Type *type) {
    return checks_quotient(lower, type) && !(lower->function.options & CODE_WRAPV);
}

static IrValue is_equal_to(Lowering *lower, const Type *type, Value value, uint64_t low,
                           uint64_t high) {
    return lower_compare(lower, IR_EQ, type, value, lower_literal(lower, type, low, high));
}

static IrValue is_least(Lowering *lower, const Type *type, Value value) {
    uint64_t sign = UINT64_MAX << (8 * MIN(type->size, 8) - 1);
    return is_equal_to(lower, type, value, type_is_int128(type) ? 0 : sign, sign);
}

static Value wrapping(Lowering *lower, AstExprKind op, const Type *type, Value a, Value b) {
    CodeOptions options = lower->function.options;
    lower->function.options |= CODE_WRAPV;
    Value result = lower_arithmetic(lower, op, type, a, b);
    lower->function.options = options;
    return result;
}

/* ---- Integers ---- */

static void check_overflow(Lowering *lower, AstExprKind op, const Type *type, Value a, Value b) {
    static const char *const handlers[] = {
        [IR_CHECK_ADD] = "add_overflow", "sub_overflow", "mul_overflow"};
    IrCheckKind kind = op == EXPR_ADD        ? IR_CHECK_ADD
                       : op == EXPR_SUBTRACT ? IR_CHECK_SUB
                                             : IR_CHECK_MUL;
    Report report = {SANITIZE_OVERFLOW, handlers[kind], .types = {type}};
    if (lower_is_word(type))
        sanitize_emit(lower, &report, (IrCheck){kind, .a = a.first, .b = b.first});
    else
        sanitize_report_if(lower, &report, lower_overflows(lower, op, type, a, b),
                           (TypedValue){type, a}, (TypedValue){type, b});
}

static void check_division(Lowering *lower, const Type *type, Value a, Value b) {
    Report report = {type_is_floating(type) ? SANITIZE_FLOAT_DIVISION : SANITIZE_DIVISION,
                     "divrem_overflow", .types = {type}};
    TypedValue dividend = {type, a}, divisor = {type, b};
    if (sanitizes(lower, report.sanitizer))
        sanitize_report_if(lower, &report, is_equal_to(lower, type, b, 0, 0), dividend, divisor);
    if (!checks_quotient(lower, type))
        return;
    IrValue by_minus_one = is_equal_to(lower, type, b, UINT64_MAX, UINT64_MAX);
    if (ir_is_constant(lower->ir.function, by_minus_one) &&
        !lower->ir.function->insts[by_minus_one].bits)
        return;
    report.sanitizer = SANITIZE_OVERFLOW;
    sanitize_report_if(lower, &report,
                       ir_binary(&lower->ir, IR_AND, by_minus_one, is_least(lower, type, a)),
                       dividend, divisor);
}

/* The checker has converted a count to int, which may have cut off what is wrong with it. */
static TypedValue written_count(Lowering *lower, const AstExpr *count, Value value) {
    const IrInst *inst = &lower->ir.function->insts[value.first];
    if (count->kind != EXPR_CONVERT || !count->is_implicit || !lower_is_word(count->left->type) ||
        count->left->type->size < count->type->size || count->left->type->precision)
        return (TypedValue){count->type, value};
    if (count->left->type->size == count->type->size)
        return (TypedValue){count->left->type, value};
    return inst->op == IR_TRUNCATE ? (TypedValue){count->left->type, lower_scalar(inst->a)}
                                   : (TypedValue){count->type, value};
}

/* Whether a << count loses a bit or reaches the sign, for a count that is in range. */
static IrValue shifts_bits_out(Lowering *lower, const Type *type, Value a, IrValue count) {
    const Type *bits = lower_basic_type(lower, type_kind_of_rank(type_rank(type->kind), true));
    IrValue last = lower_constant(lower, IR_I32, 8 * (int64_t)type->size - 1);
    Value top = lower_arithmetic(lower, EXPR_SHIFT_RIGHT, bits, a,
                                 lower_scalar(ir_binary(&lower->ir, IR_SUB, last, count)));
    return lower_compare(lower, IR_NE, bits, top, lower_zero(lower, bits));
}

static void check_shift(Lowering *lower, const AstExpr *expr, AstExprKind op, TypedValue a,
                        Value b) {
    TypedValue count = written_count(lower, expr->right, b);
    Report report = {SANITIZE_SHIFT_EXPONENT, "shift_out_of_bounds", .types = {a.type, count.type}};
    int64_t width = 8 * (int64_t)a.type->size;
    if (sanitizes(lower, SANITIZE_SHIFT_EXPONENT))
        sanitize_report_if(lower, &report,
                           lower_compare_immediate(lower, IR_UGE, count.value.first, width), a,
                           count);
    if (!sanitizes(lower, SANITIZE_SHIFT_BASE) || op != EXPR_SHIFT_LEFT || a.type->is_unsigned ||
        lower->options.language->year < 1999 || (lower->function.options & CODE_WRAPV))
        return;
    report.sanitizer = SANITIZE_SHIFT_BASE;
    IrValue in_range = lower_compare_immediate(lower, IR_ULT, count.value.first, width);
    IrValue overflows = shifts_bits_out(lower, a.type, a.value, b.first);
    sanitize_report_if(lower, &report, ir_binary(&lower->ir, IR_AND, overflows, in_range), a,
                       count);
}

/* The length has been converted to size_t. */
static void check_length(Lowering *lower, const AstExpr *length, Value value) {
    const Type *type =
        length->kind == EXPR_CONVERT && length->is_implicit ? length->left->type : length->type;
    if (!lower_is_word(type) || length->kind == EXPR_INTEGER)
        return;
    IrValue failed =
        lower_compare_immediate(lower, type->is_unsigned ? IR_EQ : IR_LE, value.first, 0);
    sanitize_report_if(lower,
                       &(Report){SANITIZE_VLA_BOUND, "vla_bound_not_positive", .types = {type}},
                       failed, (TypedValue){type, value}, NO_VALUE);
}

/* ---- Pointers ---- */

static void call_with_pointers(Lowering *lower, const char *operation, Value a, Value b) {
    lower_call_helper(lower, lower_basic_type(lower, TYPE_VOID),
                      lower_basic_type(lower, TYPE_UNSIGNED_LONG), (Value[]){a, b}, 2,
                      "__sanitizer_ptr_%s", operation);
}

static Value step_pointer(Lowering *lower, AstExprKind op, const Type *type, Value pointer,
                          Value count) {
    if (sanitizes(lower, SANITIZE_POINTER_OVERFLOW)) {
        IrValue bytes = lower_scale(lower, type->base, count.first);
        if (op == EXPR_POINTER_SUBTRACT)
            bytes = ir_unary(&lower->ir, IR_NEG, IR_I64, bytes);
        sanitize_step(lower, pointer.first, bytes);
    }
    return lower_step_pointer(lower, op, type, pointer, count);
}

void sanitize_step(Lowering *lower, IrValue address, IrValue bytes) {
    const IrInst *insts = lower->ir.function->insts;
    if (insts[bytes].op != IR_CONSTANT ||
        (insts[bytes].bits && !ir_is_within_object(&insts[address], insts[bytes].bits, 0)))
        sanitize_emit(lower, &(Report){SANITIZE_POINTER_OVERFLOW, .handler = "pointer_overflow"},
                      (IrCheck){IR_CHECK_STEP, .a = address, .b = bytes});
}

void sanitize_comparison(Lowering *lower, const AstExpr *expr, Value a, Value b) {
    bool subtracts = expr->kind == EXPR_POINTER_DIFFERENCE;
    if (expr->left->type->kind == TYPE_POINTER && expr->kind != EXPR_EQUAL &&
        expr->kind != EXPR_NOT_EQUAL &&
        sanitizes(lower, subtracts ? SANITIZE_POINTER_SUBTRACT : SANITIZE_POINTER_COMPARE))
        call_with_pointers(lower, subtracts ? "sub" : "cmp", a, b);
}

/* ---- The operators ---- */

Value sanitize_operator(Lowering *lower, const AstExpr *expr, const Type *type, Value a, Value b) {
    bool is_update = expr->kind == EXPR_COMPOUND_ASSIGN || expr->kind == EXPR_POSTFIX;
    AstExprKind op = is_update ? expr->op : expr->kind;
    if (expr_is_pointer_arithmetic(op))
        return step_pointer(lower, op, type, a, b);
    if (expr->is_array_size && sanitizes(lower, SANITIZE_VLA_BOUND))
        check_length(lower, expr->left, a);
    if ((expr_is_additive(op) || op == EXPR_MULTIPLY) && checks_overflow(lower, type)) {
        check_overflow(lower, op, type, a, b);
        return wrapping(lower, op, type, a, b);
    }
    if ((op == EXPR_DIVIDE || op == EXPR_REMAINDER) &&
        (is_checked_integer(type) || type_is_floating(type)))
        check_division(lower, type, a, b);
    if ((op == EXPR_SHIFT_LEFT || op == EXPR_SHIFT_RIGHT) && is_checked_integer(type))
        check_shift(lower, expr, op, (TypedValue){type, a}, b);
    return lower_arithmetic(lower, op, type, a, b);
}

Value sanitize_update(Lowering *lower, const AstExpr *expr, Value old, Value right) {
    const Type *type = expr->left->type;
    if (expr_is_pointer_arithmetic(expr->op))
        return sanitize_operator(lower, expr, type, old, right);
    Value left = lower_convert(lower, old, type, expr->computation);
    Value result = sanitize_operator(lower, expr, expr->computation, left, right);
    sanitize_conversion(lower, result, expr->computation, type);
    return result;
}

Value sanitize_negation(Lowering *lower, const Type *type, Value value) {
    if (!checks_overflow(lower, type))
        return lower_negate(lower, type, value);
    sanitize_report_if(lower, &(Report){SANITIZE_OVERFLOW, "negate_overflow", .types = {type}},
                       is_least(lower, type, value), (TypedValue){type, value}, NO_VALUE);
    return wrapping(lower, EXPR_SUBTRACT, type, lower_zero(lower, type), value);
}

/* ---- From floating to integer (C17 6.3.1.4p1) ---- */

static Value number_of_type(Lowering *lower, const Type *type, double number) {
    Value constant = lower_scalar(ir_float_constant(lower->ir.function, IR_F64, number));
    return lower_convert(lower, constant, lower_basic_type(lower, TYPE_DOUBLE), type);
}

/* One less than the least integer may round to that integer, so there are two tests from below. */
void sanitize_conversion(Lowering *lower, Value value, const Type *from, const Type *to) {
    if (!sanitizes(lower, SANITIZE_FLOAT_CAST) || !type_is_floating(from) ||
        !is_checked_integer(to) || to->kind == TYPE_BOOL)
        return;
    if (from->size < 8) {
        const Type *wider = lower_basic_type(lower, TYPE_DOUBLE);
        value = lower_convert(lower, value, from, wider);
        from = wider;
    }
    double limit = ldexp(1, 8 * (int)to->size - !to->is_unsigned);
    Value least = number_of_type(lower, from, to->is_unsigned ? 0 : -limit);
    Value below =
        lower_arithmetic(lower, EXPR_SUBTRACT, from, least, number_of_type(lower, from, 1));
    IrValue from_least = lower_compare_quietly(lower, IR_GE, from, value, least);
    IrValue above = lower_compare_quietly(lower, IR_GT, from, value, below);
    IrValue under =
        lower_compare_quietly(lower, IR_LT, from, value, number_of_type(lower, from, limit));
    IrValue fits =
        ir_binary(&lower->ir, IR_AND, ir_binary(&lower->ir, IR_OR, from_least, above), under);
    sanitize_report_if(
        lower, &(Report){SANITIZE_FLOAT_CAST, "float_cast_overflow", .types = {from, to}},
        ir_immediate(&lower->ir, IR_XOR, fits, 1), (TypedValue){from, value}, NO_VALUE);
}
