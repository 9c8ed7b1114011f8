/* Calls that only seem to run, because a test rules them out in a way that takes an optimizer to
 * see.
 *
 *     size_t size = sizeof word;
 *     if (size == 16)
 *         memcpy(&word, from, 16);
 *
 * Such a test is not worked out. It is enough that it takes nothing from outside the function: then
 * no call that depends on it is judged.
 */
#include "check/builtin/builtin.h"
#include "check/warn/buffer/buffer.h"

enum { DEEPEST = 8 };

static bool is_fixed(const AstExpr *value, int depth);

static bool is_fixed_variable(const Symbol *variable, int depth) {
    const Local *local = warn_local_of(variable);
    if (!local || variable->constant)
        return variable->constant;
    if (local->may_be_null)
        return !local->value_count && warn_is_private(variable);
    return warn_only_value(local) && is_fixed(warn_only_value(local), depth);
}

/* A function of this unit, or one such as `strlen` or `memcmp`, that is given only constants. */
static bool is_fixed_call(const AstExpr *call, int depth) {
    enum { MOST_ARGUMENTS = 3 };
    const Symbol *callee = warn_callee(call);
    if (!callee || !type_is_integer(call->type) || call->arguments.count > MOST_ARGUMENTS)
        return false;
    const char *name = callee->is_library ? builtin_plain_name(callee->name->text) : "";
    bool may_be_inlined =
        callee->is_inline || (callee->linkage == LINKAGE_INTERNAL && call->arguments.count);
    if (!may_be_inlined && strncmp(name, "str", 3) != 0 && strncmp(name, "mem", 3) != 0)
        return false;
    VECTOR_EACH (argument, call->arguments)
        if (!is_fixed(*argument, depth))
            return false;
    return true;
}

/* What gives a statement expression its value. */
static const AstExpr *last_expression(const AstExpr *expr) {
    const AstStmt *last = expr->block->body;
    while (last->next)
        last = last->next;
    return last->expr;
}

static bool is_fixed(const AstExpr *value, int depth) {
    AstExprKind kind = value->kind;
    if (!depth--)
        return false;
    if (kind == EXPR_NAME)
        return is_fixed_variable(value->symbol, depth);
    if (expr_is_binary(kind))
        return is_fixed(value->left, depth) && is_fixed(value->right, depth);
    if (kind == EXPR_CONVERT || expr_is_unary(kind))
        return is_fixed(value->left, depth);
    if (kind == EXPR_CONDITIONAL)
        return is_fixed(value->test, depth) && is_fixed(value->left, depth) &&
               is_fixed(value->right, depth);
    if (kind == EXPR_STATEMENT && value->type->kind != TYPE_VOID)
        return is_fixed(last_expression(value), depth);
    if (kind == EXPR_CALL)
        return is_fixed_call(value, depth);
    return is_literal(value) || warn_literal_at(value);
}

/* One operand of `&&` or `||` may settle it. A literal is left out, as the walk has seen to it. */
static bool may_fold(const AstExpr *test, int depth) {
    if (!depth-- || is_literal(test))
        return false;
    if (expr_is_logical(test->kind))
        return may_fold(test->right, depth) || may_fold(test->left, depth);
    if (test->kind == EXPR_NOT || test->kind == EXPR_CONVERT)
        return may_fold(test->left, depth);
    if (test->kind == EXPR_BUILTIN && test->op == BUILTIN_EXPECT)
        return may_fold(test->arguments.items[0], depth);
    return is_fixed(test, DEEPEST);
}

void conditions_judge(Locals *locals) {
    VECTOR_EACH (condition, locals->conditions)
        condition->may_fold =
            conditions_may_fold(locals, condition->outer) || may_fold(condition->test, DEEPEST);
}

bool conditions_may_fold(const Locals *locals, uint32_t number) {
    return number && locals->conditions.items[number - 1].may_fold;
}
