/* The builtins that ask about an expression without evaluating it: whether it is constant, and how
 * large an object it points into. What cannot be answered now is left for the optimizer.
 */
#include "check/builtin/builtin.h"
#include "check/constant/constant.h"

/* Whether computing it has no effect and takes no branch, so that it vanishes once unused. */
static bool is_speculatable(const AstExpr *expr) {
    bool may_take_call = type_is_arithmetic(expr->type) && expr->type->size > 8;
    if (may_take_call || (expr->type->qualifiers & (TYPE_VOLATILE | TYPE_ATOMIC)))
        return false;
    AstExprKind kind = expr->kind;
    if (kind == EXPR_INDEX || (expr_is_binary(kind) && !expr_is_logical(kind)))
        return is_speculatable(expr->right) && is_speculatable(expr->left);
    if (expr_is_unary(kind) || kind == EXPR_DEREFERENCE || kind == EXPR_MEMBER ||
        kind == EXPR_ARROW || kind == EXPR_ADDRESS || kind == EXPR_CONVERT)
        return is_speculatable(expr->left);
    return is_literal(expr) || kind == EXPR_NAME || kind == EXPR_STRING ||
           (kind == EXPR_BUILTIN && expr->op == BUILTIN_OBJECT_SIZE);
}

static bool can_defer(const Checker *checker, const AstExpr *subject) {
    return checker->function && !checker->in_static_initializer && is_speculatable(subject);
}

AstExpr *builtin_constant_p(Checker *checker, AstExpr *call) {
    const AstExpr *subject = call->arguments.items[0];
    Constant value;
    bool is_constant = constant_evaluate(subject, ONLY_CONSTANTS, &value) &&
                       (!value.base || (value.base->kind == EXPR_STRING && !value.real.integer));
    is_constant |= wide_is_constant(subject, ONLY_CONSTANTS);
    if (!is_constant && type_is_real(subject->type) && subject->type->size <= 8 &&
        can_defer(checker, subject))
        return builtin_node(checker, call, BUILTIN_CONSTANT_P, basic(checker, TYPE_INT));
    return become_integer(call, basic(checker, TYPE_INT), is_constant ? 1 : 0);
}

static bool is_member(const AstExpr *expr) {
    return expr->kind == EXPR_MEMBER || expr->kind == EXPR_ARROW;
}

static bool is_array_element(const AstExpr *expr) {
    return expr->kind == EXPR_INDEX && expr->left->kind == EXPR_ADDRESS && expr->left->is_implicit;
}

/* Whether nothing follows a part in a struct that is reached by a pointer, and so may be larger. */
static bool ends_allocation(const AstExpr *part) {
    for (; is_member(part); part = part->left) {
        const Type *whole = part->kind == EXPR_ARROW ? part->left->type->base : part->left->type;
        if (whole->kind == TYPE_STRUCT &&
            part->member != &whole->record->members[whole->record->count - 1])
            return false;
        if (part->kind == EXPR_ARROW)
            return true;
    }
    return !is_array_element(part) && part->kind != EXPR_NAME;
}

bool check_may_be_flexible(const AstExpr *part, int strict_flex_arrays) {
    static const uint64_t longest_flexible[] = {UINT64_MAX, 1, 0};
    const Type *type = part->type;
    if (!type->is_complete || type->is_variable ||
        (type_is_record(type) && type->record->has_flexible_array))
        return true;
    if (type->kind != TYPE_ARRAY)
        return type_holds_array(type) && ends_allocation(part);
    if (is_member(part) && part->member->strict_flex_array)
        strict_flex_arrays = part->member->strict_flex_array - 1;
    return is_member(part) && strict_flex_arrays < 3 &&
           type->length <= longest_flexible[strict_flex_arrays] && ends_allocation(part);
}

/* As in gcc, an element is bounded by the array that holds it: `&table[1][0]` by its row, but
 * `table[1]` by the whole table.
 */
uint64_t check_room_in_member(const AstExpr *pointer, int strict_flex_arrays) {
    uint64_t offset = 0;
    for (bool is_element = false;; pointer = pointer->left) {
        is_element = !(is_element && pointer->is_implicit) && pointer->kind == EXPR_ADDRESS &&
                     pointer->left->kind == EXPR_INDEX && !pointer->left->type->is_variable;
        pointer = is_element ? pointer->left : pointer;
        if (is_element || pointer->kind == EXPR_POINTER_ADD) {
            if (pointer->right->kind != EXPR_INTEGER || constant_is_negative(pointer->right))
                return UINT64_MAX;
            offset += pointer->right->bits[0] * pointer->left->type->base->size;
        } else if (pointer->kind != EXPR_CONVERT) {
            break;
        }
    }
    const AstExpr *part = pointer->left;
    if (pointer->kind != EXPR_ADDRESS ||
        !(is_member(part) || (is_array_element(part) && pointer->is_implicit)) ||
        check_may_be_flexible(part, strict_flex_arrays))
        return UINT64_MAX;
    return part->type->size - MIN(part->type->size, offset);
}

/* Kinds 0 and 1 ask for an upper bound on the bytes that are left, and 2 and 3 for a lower bound.
 * The odd kinds are about the nearest member, for which the whole object gives only an upper bound.
 */
AstExpr *builtin_object_size(Checker *checker, AstExpr *call, bool is_dynamic) {
    AstExpr **arguments = call->arguments.items;
    Type *result = basic(checker, TYPE_UNSIGNED_LONG);
    if (!constant_reduce_integer(arguments[1]) || (uint64_t)integer_value(arguments[1]) > 3)
        return builtin_bad_argument(checker, call, 1, "a constant from 0 to 3");
    int kind = (int)integer_value(arguments[1]);
    uint64_t room = check_room_in_member(arguments[0], checker->language->strict_flex_arrays);
    if (kind % 2 && room != UINT64_MAX)
        return become_integer(call, result, room);
    Constant address;
    if (constant_evaluate(arguments[0], ANY_OBJECT_ADDRESS, &address) && address.base) {
        const Type *type = address.base->type;
        bool is_whole =
            type->kind == TYPE_ARRAY ? type_is_scalar(type->base) : type_is_scalar(type);
        if (address.base->is_lvalue && type->is_complete && !type->is_variable &&
            (kind != 3 || is_whole) && !(type_is_record(type) && type->record->has_flexible_array))
            return become_integer(call, result,
                                  type->size - MIN(type->size, (uint64_t)address.real.integer));
    }
    if (!can_defer(checker, arguments[0]))
        return become_integer(call, result, kind < 2 ? UINT64_MAX : 0);
    checker->has_size_query = true;
    become_integer(arguments[1], arguments[1]->type, kind + 4 * is_dynamic);
    return builtin_node(checker, call, BUILTIN_OBJECT_SIZE, result);
}
