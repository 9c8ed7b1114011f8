/* The builtins that ask about an expression without evaluating it: whether it is constant, and how
 * large an object it points into. What cannot be answered now is left for the optimizer.
 */
#include "check/checker.h"

/* Whether computing it has no effect and takes no branch, so that it vanishes once unused. */
static bool is_harmless(const AstExpr *expr) {
    bool may_take_call = type_is_arithmetic(expr->type) && expr->type->size > 8;
    if (may_take_call || (expr->type->qualifiers & (TYPE_VOLATILE | TYPE_ATOMIC)))
        return false;
    switch (expr->kind) {
    case EXPR_INTEGER:
    case EXPR_FLOAT:
    case EXPR_NAME:
    case EXPR_STRING: return true;
    case EXPR_DEREFERENCE:
    case EXPR_MEMBER:
    case EXPR_ARROW:
    case EXPR_ADDRESS:
    case EXPR_CONVERT:
    case EXPR_NEGATE ... EXPR_NOT: return is_harmless(expr->left);
    case EXPR_INDEX:
    case EXPR_MULTIPLY ... EXPR_NOT_EQUAL:
    case EXPR_POINTER_ADD ... EXPR_POINTER_DIFFERENCE:
        return is_harmless(expr->right) && is_harmless(expr->left);
    default: return false;
    }
}

static bool can_wait(const Checker *checker, const AstExpr *subject) {
    return checker->function && !checker->in_static_initializer && is_harmless(subject);
}

AstExpr *question_constant(Checker *checker, AstExpr *call) {
    const AstExpr *subject = call->arguments.items[0];
    Constant value;
    bool is_constant = constant_evaluate(subject, ONLY_CONSTANTS, &value) &&
                       (!value.base || (value.base->kind == EXPR_STRING && !value.real.integer));
    if (!is_constant && type_is_real(subject->type) && subject->type->size <= 8 &&
        can_wait(checker, subject))
        return builtin_node(call, BUILTIN_CONSTANT_P, basic(checker, TYPE_INT));
    return become_integer(call, basic(checker, TYPE_INT), is_constant);
}

uint64_t check_room_in_member(const AstExpr *pointer) {
    uint64_t offset = 0;
    for (;; pointer = pointer->left) {
        bool is_element = pointer->kind == EXPR_ADDRESS && pointer->left->kind == EXPR_INDEX;
        pointer = is_element ? pointer->left : pointer;
        if (is_element || pointer->kind == EXPR_POINTER_ADD) {
            if (pointer->right->kind != EXPR_INTEGER || constant_is_negative(pointer->right))
                return 0;
            offset += pointer->right->bits[0] * pointer->left->type->base->size;
        } else if (pointer->kind != EXPR_CONVERT) {
            break;
        }
    }
    const AstExpr *array = pointer->left;
    if (pointer->kind != EXPR_ADDRESS ||
        (array->kind != EXPR_MEMBER && array->kind != EXPR_ARROW) ||
        array->type->kind != TYPE_ARRAY)
        return 0;
    /* Old programs let an array at the end of a struct run on past its stated length. */
    const Type *whole = array->kind == EXPR_ARROW ? array->left->type->base : array->left->type;
    bool may_run_on = whole->kind == TYPE_UNION ||
                      array->member == &whole->record->members[whole->record->count - 1];
    return may_run_on ? 0 : array->type->size - MIN(array->type->size, offset);
}

/* Kinds 0 and 1 ask for an upper bound on the bytes that are left, and 2 and 3 for a lower bound.
 * The odd kinds are about the nearest member, for which the whole object gives only an upper bound.
 */
AstExpr *question_object_size(Checker *checker, AstExpr *call) {
    AstExpr **arguments = call->arguments.items;
    Type *result = basic(checker, TYPE_UNSIGNED_LONG);
    if (!constant_reduce_integer(arguments[1]) || (uint64_t)integer_value(arguments[1]) > 3)
        return builtin_bad_argument(checker, call, 1, "a constant from 0 to 3");
    int kind = (int)integer_value(arguments[1]);
    if (kind % 2 && check_room_in_member(arguments[0]))
        return become_integer(call, result, check_room_in_member(arguments[0]));
    Constant address;
    if (kind != 3 && constant_evaluate(arguments[0], ANY_OBJECT_ADDRESS, &address) &&
        address.base) {
        const Type *type = address.base->type;
        if (address.base->is_lvalue && type->is_complete && !type->is_variable &&
            !(type_is_record(type) && type->record->has_flexible_array))
            return become_integer(call, result,
                                  type->size - MIN(type->size, (uint64_t)address.real.integer));
    }
    return kind < 2 && can_wait(checker, arguments[0])
               ? builtin_node(call, BUILTIN_OBJECT_SIZE, result)
               : become_integer(call, result, kind < 2 ? UINT64_MAX : 0);
}
