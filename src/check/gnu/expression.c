/* GNU C's own kinds of expression, and `goto *`, which goes with the address of a label. */
#include "check/constant/constant.h"
#include "check/gnu/gnu.h"

AstExpr *check_complex_part(Checker *checker, AstExpr *expr) {
    AstExpr *number = expr->left = check_value(checker, expr->left);
    Type *type = number->type;
    if (type->kind == TYPE_COMPLEX && number->has_excess) {
        expr->left = excess_value(number);
        expr->type = expr->left->type->base;
        return excess_keep(checker, expr, type->base);
    }
    if (type->kind == TYPE_COMPLEX) {
        expr->type = type_qualified(&checker->types, type->base, type->qualifiers & ~TYPE_ATOMIC);
        expr->is_lvalue = number->is_lvalue;
        return expr;
    }
    if (!type_is_real(type) && !is_error(number))
        return FAIL(checker, expr, INVALID_OPERAND, ast_operator_text(expr->kind),
                    check_type_text(checker, type));
    if (expr->kind == EXPR_REAL || is_error(number))
        return number;
    return make_comma(checker, is_literal(number) ? NULL : number,
                      become_constant(expr, type->unqualified, (Scalar){0}));
}

AstExpr *check_types_compatible(Checker *checker, AstExpr *expr) {
    AstExpr *sizes;
    Type *first = check_type_name(checker, expr->type_name, &sizes);
    Type *second = check_type_name(checker, expr->other_type_name, &sizes);
    return become_integer(expr, basic(checker, TYPE_INT),
                          type_compatible(first->unqualified, second->unqualified));
}

AstExpr *check_label_address(Checker *checker, AstExpr *expr) {
    check_extension(checker, expr->location, NO_EDITION, "taking the address of a label");
    expr->type = type_pointer(&checker->types, basic(checker, TYPE_VOID));
    return expr;
}

/* `a ?: b` is `a ? a : b`, but evaluates a once. */
void check_omitted_operand(Checker *checker, AstExpr *expr) {
    check_extension(checker, expr->location, NO_EDITION, "leaving out the middle of '?:'");
    Constant value;
    Leniency leniency = checker->in_static_initializer ? CONST_OBJECTS_TOO : ONLY_CONSTANTS;
    if (constant_evaluate(expr->test, leniency, &value) || wide_is_constant(expr->test, leniency)) {
        expr->left = arena_copy(&checker->ast->arena, expr->test, sizeof *expr->test);
    } else {
        expr->test = make_saved(checker, convert_promote(checker, expr->test));
        expr->left = make_name(checker, expr->location, expr->test->left->symbol);
    }
}

AstExpr *check_statement_expression(Checker *checker, AstExpr *expr) {
    if (!checker->function)
        return FAIL(checker, expr, OUTSIDE_FUNCTION, "a statement expression");
    check_extension(checker, expr->location, NO_EDITION, "statement expressions");
    Guard *outer = checker->guard;
    bool was_static = checker->in_static_initializer;
    checker->in_static_initializer = false;
    statement_open_guard(checker, GUARD_STATEMENT_EXPRESSION);
    check_statement(checker, expr->block);
    checker->guard = outer;
    checker->in_static_initializer = was_static;

    AstStmt *last = NULL;
    for (AstStmt *item = expr->block->body; item; item = item->next)
        last = item->kind == STMT_EMPTY ? last : item;
    bool has_value = last && last->kind == STMT_EXPRESSION;
    if (has_value)
        last->next = NULL;
    expr->type = has_value ? last->expr->type->unqualified : basic(checker, TYPE_VOID);
    if (expr->type->is_variable)
        variable_record_keep_value(expr->block);
    /* GNU C takes `({ 1; })` for a constant. */
    return has_value && last == expr->block->body && is_literal(last->expr) ? last->expr : expr;
}

void check_computed_goto(Checker *checker, AstStmt *jump) {
    check_extension(checker, jump->location, NO_EDITION, "'goto *'");
    Type *address =
        type_pointer(&checker->types, type_qualified(&checker->types, basic(checker, TYPE_VOID),
                                                     TYPE_CONST | TYPE_VOLATILE));
    jump->expr = convert_as_assigned(checker, check_value(checker, jump->expr), address,
                                     &(Purpose){.text = "computed goto"});
}

void check_stack_pointer_stays(Checker *checker, const Symbol *assigned, Location location) {
    const AsmRules *rules = checker->language->target->assembly;
    if (check_register_of(rules, assigned) == rules->frame.stack_pointer)
        REPORT(checker, location, UNSUPPORTED,
               arena_printf(&checker->ast->arena, "setting a register variable in %s",
                            rules->frame.stack_pointer_name));
}
