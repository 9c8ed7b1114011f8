/* Conditions. `a && b` in a test never becomes a 0 or 1: each operand branches straight to where
 * control goes next. This is the "jumping code" of Aho, Lam, Sethi and Ullman, section 6.6.
 */
#include "lower/sanitize/sanitize.h"

static bool is_zero(const AstExpr *expr) {
    return expr->kind == EXPR_INTEGER && !expr->bits[0] && !expr->bits[1];
}

/* Strips what does not matter to being zero or not: `!`, `== 0`, `!= 0` and widening. `sense` flips
 * with each negation.
 */
static const AstExpr *simplified_test(const AstExpr *test, bool *sense) {
    for (;; test = test->left) {
        if (test->kind == EXPR_NOT || (expr_is_equality(test->kind) && is_zero(test->right))) {
            *sense ^= test->kind != EXPR_NOT_EQUAL;
            continue;
        }
        if (test->kind != EXPR_CONVERT)
            return test;
        const Type *from = test->left->type, *to = test->type;
        bool widens =
            lower_is_word(from) && lower_is_word(to) && type_width(to) >= type_width(from);
        if (!widens && to->kind != TYPE_BOOL)
            return test;
    }
}

IrCondition lower_condition_of(AstExprKind comparison) {
    switch (comparison) {
    case EXPR_LESS: return IR_LT;
    case EXPR_GREATER: return IR_GT;
    case EXPR_LESS_EQUAL: return IR_LE;
    case EXPR_GREATER_EQUAL: return IR_GE;
    case EXPR_EQUAL: return IR_EQ;
    case EXPR_NOT_EQUAL: return IR_NE;
    case EXPRS_ARITHMETIC:
    case EXPRS_OTHER: break;
    }
    internal_error("expression kind %d is no comparison", comparison);
}

static IrValue compare_operands(Lowering *lower, const AstExpr *expr, bool wanted) {
    IrCondition condition = lower_condition_of(expr->kind);
    const Type *type = expr->left->type;
    Value a = lower_value(lower, expr->left);
    Value b = lower_value(lower, expr->right);
    if (UNLIKELY(lower->function.sanitizers))
        sanitize_comparison(lower, expr, a, b);
    if (wanted)
        return lower_compare(lower, condition, type, a, b);
    if (lower_is_word(type))
        return lower_compare(lower, ir_negate_condition(condition, IR_I64), type, a, b);
    return ir_immediate(&lower->ir, IR_XOR, lower_compare(lower, condition, type, a, b), 1);
}

static IrValue compare_with_zero(Lowering *lower, const AstExpr *expr, bool wanted) {
    Value value = lower_value(lower, expr);
    if (wanted && expr_is_logical(expr->kind))
        return value.first;
    return lower_compare(lower, wanted ? IR_NE : IR_EQ, expr->type, value,
                         lower_zero(lower, expr->type));
}

IrValue lower_truth(Lowering *lower, const AstExpr *test, bool wanted) {
    const AstExpr *simple = simplified_test(test, &wanted);
    bool is_comparison = expr_is_comparison(simple->kind);
    Location outer = lower_enter(lower, is_comparison ? simple : test);
    IrValue truth = (is_comparison ? compare_operands : compare_with_zero)(lower, simple, wanted);
    lower->ir.location = outer;
    return truth;
}

static void branch_on_both(Lowering *lower, const AstExpr *test, IrBlock *if_true,
                           IrBlock *if_false, unsigned flags) {
    IrBlock *undecided = lower_new_block(lower);
    if (test->kind == EXPR_AND)
        lower_branch(lower, test->left, undecided, if_false, flags);
    else
        lower_branch(lower, test->left, if_true, undecided, flags);
    if (lower_join(lower, undecided))
        lower_branch(lower, test->right, if_true, if_false, flags);
}

static void branch_on_either(Lowering *lower, const AstExpr *test, IrBlock *if_true,
                             IrBlock *if_false, unsigned flags) {
    IrBlock *first = lower_new_block(lower), *second = lower_new_block(lower);
    lower_branch(lower, test->test, first, second, 0);
    if (lower_join(lower, first))
        lower_branch(lower, test->left, if_true, if_false, flags);
    if (lower_join(lower, second))
        lower_branch(lower, test->right, if_true, if_false, flags);
}

static bool is_expectation(const AstExpr *expr) {
    return expr->kind == EXPR_BUILTIN && expr->op == BUILTIN_EXPECT &&
           expr->arguments.items[1]->kind == EXPR_INTEGER;
}

void lower_branch(Lowering *lower, const AstExpr *test, IrBlock *if_true, IrBlock *if_false,
                  unsigned flags) {
    bool sense = true;
    Location outer = lower->ir.location;
    lower->ir.location = test->location;
    test = simplified_test(test, &sense);
    if (!sense) {
        SWAP(if_true, if_false);
        flags = flags ? flags ^ (IR_LIKELY | IR_UNLIKELY) : 0;
    }
    if (expr_is_logical(test->kind)) {
        branch_on_both(lower, test, if_true, if_false, flags);
    } else if (test->kind == EXPR_CONDITIONAL) {
        branch_on_either(lower, test, if_true, if_false, flags);
    } else if (test->kind == EXPR_COMMA) {
        lower_discard(lower, test->left);
        lower_branch(lower, test->right, if_true, if_false, flags);
    } else if (is_expectation(test)) {
        flags = is_zero(test->arguments.items[1]) ? IR_UNLIKELY : IR_LIKELY;
        lower_branch(lower, test->arguments.items[0], if_true, if_false, flags);
    } else {
        IrValue value = lower_is_word(test->type) ? lower_value(lower, test).first
                                                  : lower_truth(lower, test, true);
        ir_branch(&lower->ir, value, if_true, if_false, flags);
    }
    lower->ir.location = outer;
}

Value lower_logical(Lowering *lower, const AstExpr *expr, bool is_used) {
    IrBuilder *ir = &lower->ir;
    bool is_or = expr->kind == EXPR_OR;
    IrValue result = is_used ? ir_variable(ir->function, IR_I32, NULL) : IR_NONE;
    if (is_used)
        ir_set(ir, result, lower_constant(lower, IR_I32, is_or));
    IrBlock *undecided = lower_new_block(lower), *end = lower_new_block(lower);
    lower_branch(lower, expr->left, is_or ? end : undecided, is_or ? undecided : end, 0);
    if (lower_join(lower, undecided)) {
        if (is_used)
            ir_set(ir, result, lower_truth(lower, expr->right, true));
        else
            lower_discard(lower, expr->right);
    }
    lower_join(lower, end);
    return lower_scalar(result);
}

static void lower_arm(Lowering *lower, IrBlock *block, const AstExpr *arm, Value result) {
    if (!lower_join(lower, block))
        return;
    Value value = lower_evaluate(lower, arm, result.first != IR_NONE);
    if (result.first && lower->ir.block)
        lower_set(lower, result, value);
}

Value lower_conditional(Lowering *lower, const AstExpr *expr, bool is_used) {
    if (expr->test->kind == EXPR_INTEGER)
        return lower_evaluate(lower, is_zero(expr->test) ? expr->right : expr->left, is_used);
    Value result = {0};
    if (is_used && expr->type->kind != TYPE_VOID)
        result = lower_new_variables(lower, expr->type, NULL);
    IrBlock *first = lower_new_block(lower), *second = lower_new_block(lower);
    IrBlock *end = lower_new_block(lower);
    lower_branch(lower, expr->test, first, second, 0);
    lower_arm(lower, first, expr->left, result);
    ir_jump(&lower->ir, end);
    lower_arm(lower, second, expr->right, result);
    lower_join(lower, end);
    return result;
}
