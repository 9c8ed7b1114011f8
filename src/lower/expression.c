/* Expressions, for their values and their effects.
 *
 * Reads are lazy: a Value may only refer to an object. A local variable is itself the operand, and
 * a struct is its address. The read then happens when the operator runs, after any other operands.
 * C allows that for an lvalue (C17 6.5p3), and for nothing else. So whatever has already read the
 * object must give a value that cannot change under its holder, by lower_detach: an assignment,
 * `x++`, a statement expression, a `return` with cleanups, and an array in a struct that is no
 * lvalue.
 */
#include "lower/builtin/builtin.h"
#include "lower/gnu/gnu.h"
#include "lower/sanitize/sanitize.h"
#include "lower/vector/vector.h"

IrValue lower_scale(Lowering *lower, const Type *element, IrValue count) {
    return ir_binary(&lower->ir, IR_MUL, count, lower_size_of(lower, element));
}

Value lower_step_pointer(Lowering *lower, AstExprKind op, const Type *type, Value pointer,
                         Value count) {
    IrValue bytes = lower_scale(lower, type->base, count.first);
    IrOp step = op == EXPR_POINTER_ADD ? IR_ADD : IR_SUB;
    return lower_scalar(ir_step_address(&lower->ir, step, pointer.first, bytes));
}

/* The division is exact, so by a power of two it is just a shift. */
static Value pointer_difference(Lowering *lower, const AstExpr *expr, Value a, Value b) {
    IrBuilder *ir = &lower->ir;
    const Type *element = expr->left->type->base;
    if (UNLIKELY(lower->function.sanitizers))
        sanitize_comparison(lower, expr, a, b);
    IrValue bytes = ir_binary(ir, IR_SUB, a.first, b.first);
    uint64_t size = MAX(element->size, 1);
    if (!element->is_variable && is_power_of_two(size))
        return lower_scalar(ir_immediate(ir, IR_SAR, bytes, __builtin_ctzll(size)));
    return lower_scalar(ir_binary(ir, IR_SDIV, bytes, lower_size_of(lower, element)));
}

static Value lower_unary(Lowering *lower, const AstExpr *expr) {
    if (UNLIKELY(expr->type->kind == TYPE_VECTOR))
        return lower_vector_unary(lower, expr);
    Value a = lower_value(lower, expr->left);
    if (expr->kind == EXPR_COMPLEMENT)
        return lower_complement(lower, expr->type, a);
    return (lower->function.sanitizers ? sanitize_negation : lower_negate)(lower, expr->type, a);
}

static Value lower_binary(Lowering *lower, const AstExpr *expr) {
    Value a = lower_value(lower, expr->left);
    Value b = lower_value(lower, expr->right);
    if (UNLIKELY(expr->type->kind == TYPE_VECTOR))
        return lower_vector_binary(lower, expr, a, b);
    if (expr->kind == EXPR_POINTER_DIFFERENCE)
        return pointer_difference(lower, expr, a, b);
    if (UNLIKELY(lower->function.sanitizers))
        return sanitize_operator(lower, expr, expr->type, a, b);
    if (expr_is_pointer_arithmetic(expr->kind))
        return lower_step_pointer(lower, expr->kind, expr->left->type, a, b);
    return lower_arithmetic(lower, expr->kind, expr->type, a, b);
}

static Value lower_lvalue(Lowering *lower, const AstExpr *expr, bool is_used) {
    Place place;
    lower_find(lower, expr, &place);
    if (!is_used && !(place.qualifiers & (TYPE_VOLATILE | TYPE_ATOMIC)))
        return (Value){0};
    return UNLIKELY(lower->function.sanitizers) ? sanitize_load(lower, expr, &place)
                                                : lower_load(lower, &place);
}

static Value lower_name(Lowering *lower, const AstExpr *expr, bool is_used) {
    const Symbol *symbol = expr->symbol;
    if (symbol->kind == SYMBOL_OBJECT && symbol->storage == STORAGE_AUTOMATIC) {
        const Place *place = lower_local(lower, expr->symbol);
        if (LIKELY(place->is_variable))
            return place->at;
    }
    if (symbol->is_constexpr && symbol->constant)
        return lower_value(lower, symbol->constant);
    return lower_lvalue(lower, expr, is_used);
}

static Value lower_address_of(Lowering *lower, const AstExpr *object) {
    Place place;
    (UNLIKELY(lower->function.sanitizers) ? sanitize_find_addressed : lower_find)(lower, object,
                                                                                  &place);
    return lower_scalar(lower_address(lower, &place));
}

static Value lower_part(Lowering *lower, const AstExpr *expr, bool is_used) {
    if (expr->left->is_lvalue && !(expr->left->type->qualifiers & TYPE_ATOMIC))
        return lower_lvalue(lower, expr, is_used);
    Value pair = lower_value(lower, expr->left);
    return lower_scalar(expr->kind == EXPR_REAL ? pair.first : pair.second);
}

static Value lower_conversion(Lowering *lower, const AstExpr *expr, bool is_used) {
    is_used |= lower->function.options & CODE_STRICT_FLOATS; /* it may raise an exception */
    if (!is_used || expr->type->kind == TYPE_VOID)
        return lower_evaluate(lower, expr->left, false);
    if (expr->type->kind == TYPE_BOOL)
        return lower_scalar(lower_truth(lower, expr->left, true));
    Value value = lower_value(lower, expr->left);
    if (UNLIKELY(expr->type->kind == TYPE_VECTOR || expr->left->type->kind == TYPE_VECTOR))
        return lower_vector_cast(lower, value, expr->left->type, expr->type);
    if (UNLIKELY(lower->function.sanitizers))
        sanitize_conversion(lower, value, expr->left->type, expr->type);
    return lower_convert(lower, value, expr->left->type, expr->type);
}

/* `(void)nested` only quiets a warning, and must not make a trampoline. */
static Value lower_address_operator(Lowering *lower, const AstExpr *expr, bool is_used) {
    if (!is_used && expr->left->kind == EXPR_NAME && expr->left->symbol->is_nested)
        return lower_scalar(IR_NONE);
    return UNLIKELY(lower->function.marks_sizes) ? lower_marked_address(lower, expr)
                                                 : lower_address_of(lower, expr->left);
}

static inline Value evaluate_by_kind(Lowering *lower, const AstExpr *expr, bool is_used) {
    switch ((AstExprKind)expr->kind) {
    case EXPR_INTEGER:
    case EXPR_FLOAT: return lower_literal(lower, expr->type, expr->bits[0], expr->bits[1]);
    case EXPR_NAME: return lower_name(lower, expr, is_used);
    case EXPR_STRING:
    case EXPR_COMPOUND_LITERAL:
    case EXPR_DEREFERENCE:
    case EXPR_INDEX:
    case EXPR_MEMBER:
    case EXPR_ARROW: return lower_lvalue(lower, expr, is_used);
    case EXPR_REAL:
    case EXPR_IMAGINARY: return lower_part(lower, expr, is_used);
    case EXPR_ADDRESS: return lower_address_operator(lower, expr, is_used);
    case EXPR_LABEL_ADDRESS:
        return lower_scalar(
            ir_symbol_address(lower->ir.function, lower_label_symbol(lower, expr->label), 0));
    case EXPR_CONVERT: return lower_conversion(lower, expr, is_used);
    case EXPR_NEGATE:
    case EXPR_COMPLEMENT: return lower_unary(lower, expr);
    case EXPRS_ARITHMETIC:
    case EXPRS_POINTER: return lower_binary(lower, expr);
    case EXPR_NOT:
    case EXPRS_COMPARISON:
        return UNLIKELY(expr->type->kind == TYPE_VECTOR)
                   ? lower_binary(lower, expr)
                   : lower_scalar(lower_truth(lower, expr, true));
    case EXPRS_LOGICAL: return lower_logical(lower, expr, is_used);
    case EXPR_COMMA:
        lower_discard(lower, expr->left);
        return lower_evaluate(lower, expr->right, is_used);
    case EXPR_ASSIGN: return lower_assignment(lower, expr, is_used);
    case EXPR_COMPOUND_ASSIGN:
    case EXPR_POSTFIX: return lower_update(lower, expr, is_used);
    case EXPR_CONDITIONAL: return lower_conditional(lower, expr, is_used);
    case EXPR_CALL: return lower_call(lower, expr, IR_NONE, is_used);
    case EXPR_BUILTIN: return lower_builtin(lower, expr);
    case EXPR_STATEMENT: return lower_statement_expression(lower, expr);
    case EXPRS_ONLY_UNCHECKED: break;
    }
    internal_error("an unchecked expression, of kind %d, came to lowering", expr->kind);
}

Value lower_evaluate(Lowering *lower, const AstExpr *expr, bool is_used) {
    Location outer = lower_enter(lower, expr);
    Value value = evaluate_by_kind(lower, expr, is_used);
    lower->ir.location = outer;
    return value;
}
