/* Assignments (C17 6.5.16), and the increment and decrement operators. */
#include "lower/atomic/atomic.h"
#include "lower/sanitize/sanitize.h"
#include "lower/vector/vector.h"

Value lower_assign(Lowering *lower, const Place *place, Value value, bool is_used) {
    if (is_used)
        value = lower_detach(lower, place->type, value);
    lower_store(lower, place, value);
    return is_used && lower_is_bit_field(place) ? lower_cut_to_bit_field(lower, place, value)
                                                : value;
}

/* Whether a store to `target` would itself cut down a value of type `from`, as C's conversion does.
 */
static bool store_converts(const AstExpr *target, const Type *from) {
    const Type *to = target->type;
    bool is_memory = target->kind == EXPR_DEREFERENCE || target->kind == EXPR_INDEX ||
                     (target->kind == EXPR_ARROW && !target->member->is_bit_field);
    return is_memory && to->size < 4 && to->kind != TYPE_BOOL && !to->precision &&
           lower_is_word(to) && lower_is_word(from) && !(to->qualifiers & TYPE_ATOMIC);
}

/* Gives the address of the object assigned to. In `a = b = c` nothing can come between the two
 * copies, so the second reads b, and no temporary is needed.
 */
static Value assign_record(Lowering *lower, const AstExpr *expr) {
    const AstExpr *left = expr->left, *right = expr->right;
    bool is_named = left->kind == EXPR_NAME;
    if (is_named && right->kind == EXPR_CALL && lower_is_private(lower, left->symbol))
        return lower_call_into(lower, right, lower_local(lower, left->symbol)->at.first);
    bool is_chain = is_named && right->kind == EXPR_ASSIGN && !right->left->type->qualifiers;
    Location outer = lower_enter(lower, expr);
    Value value = is_chain ? assign_record(lower, right) : lower_value(lower, right);
    Place place;
    lower_find(lower, left, &place);
    if (UNLIKELY(lower->function.sanitizers))
        sanitize_store(lower, left, &place);
    place.at.first = lower_address(lower, &place);
    place.offset = 0;
    lower_store(lower, &place, value);
    lower->ir.location = outer;
    return place.at;
}

Value lower_assignment(Lowering *lower, const AstExpr *expr, bool is_used) {
    const AstExpr *left = expr->left, *right = expr->right;
    if (UNLIKELY(lower_is_aggregate(lower, right->type)) && !is_used &&
        !type_is_wide(right->type)) {
        assign_record(lower, expr);
        return (Value){0};
    }
    if (!is_used && right->kind == EXPR_CONVERT && store_converts(left, right->left->type))
        right = right->left;
    Value value = lower_value(lower, right);
    Place place;
    lower_find(lower, left, &place);
    if (UNLIKELY(lower->function.sanitizers))
        sanitize_store(lower, left, &place);
    return lower_assign(lower, &place, value, is_used);
}

Value lower_updated(Lowering *lower, const AstExpr *expr, Value old, Value right) {
    if (UNLIKELY(lower->function.sanitizers) && expr->type->kind != TYPE_VECTOR)
        return sanitize_update(lower, expr, old, right);
    if (expr_is_pointer_arithmetic(expr->op))
        return lower_step_pointer(lower, expr->op, expr->left->type, old, right);
    if (UNLIKELY(expr->type->kind == TYPE_VECTOR))
        return lower_vector_binary(lower, expr, old, right);
    Value left = lower_convert(lower, old, expr->left->type, expr->computation);
    return lower_arithmetic(lower, expr->op, expr->computation, left, right);
}

/* The right side goes first: in `total += f()`, f may change total. */
Value lower_update(Lowering *lower, const AstExpr *expr, bool is_used) {
    Value right = lower_value(lower, expr->right);
    Place place;
    lower_find(lower, expr->left, &place);
    if (UNLIKELY(place.qualifiers & TYPE_ATOMIC))
        return lower_atomic_update(lower, expr, &place, right);

    bool gives_old = is_used && expr->kind == EXPR_POSTFIX, gives_new = is_used && !gives_old;
    Value old = UNLIKELY(lower->function.sanitizers) ? sanitize_load(lower, expr->left, &place)
                                                     : lower_load(lower, &place);
    Value kept = gives_old ? lower_detach(lower, place.type, old) : old;
    Value value = lower_updated(lower, expr, old, right);
    if (gives_new || !store_converts(expr->left, expr->computation))
        value = lower_convert(lower, value, expr->computation, place.type);
    value = lower_assign(lower, &place, value, gives_new);
    return gives_old ? kept : value;
}
