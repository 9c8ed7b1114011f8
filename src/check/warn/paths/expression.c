/* Follows a suspect through expressions, and parts the paths at each test. */
#include "check/constant/constant.h"
#include "check/warn/paths/private.h"

/* ---- Where paths part and meet ---- */

Fork fork_start(Paths *paths, Location location) {
    paths->has_branched = true;
    return (Fork){location, paths->state.status == STATUS_FAULTY, paths->state.doubts,
                  paths->changes, paths->losses};
}

/* If every faulty path has come through, it does not matter which way the tests went. */
void fork_end(Paths *paths, Fork fork, const State *other) {
    State *state = &paths->state;
    state_join(state, other);
    if (fork.is_faulty && paths->changes == fork.changes && paths->losses == fork.losses)
        state->doubts = MIN(state->doubts, fork.doubts);
    if (!state->is_sure && !state->parting && paths->changes != fork.changes)
        state->parting = fork.location;
}

/* The first call of a function in another unit. A second may well give the same answer. */
static bool is_fresh_call(const Paths *paths, const AstExpr *expr) {
    enum { MOST_CALLS = 64 };
    const Symbol *callee = expr->kind == EXPR_CALL ? warn_callee(expr) : NULL;
    if (!callee || callee->kind != SYMBOL_FUNCTION || callee->linkage != LINKAGE_EXTERNAL ||
        callee->is_defined || (callee->attributes->flags & (ATTRIBUTE_PURE | ATTRIBUTE_CONST)) ||
        paths->called.count > MOST_CALLS)
        return false;
    VECTOR_EACH (earlier, paths->called)
        if (*earlier == callee)
            return false;
    return true;
}

bool follow_is_free(Paths *paths, const AstExpr *value) {
    value = warn_without_casts(value);
    if (value->kind == EXPR_ASSIGN)
        return is_fresh_call(paths, warn_without_casts(value->right));
    return is_fresh_call(paths, value) || state_is_free(&paths->state, fact_variable_of(value));
}

/* The operand that a test is about, if the other is a constant. */
static const AstExpr *tested_value(const AstExpr *test) {
    bool has_two = expr_is_comparison(test->kind) || test->kind == EXPR_BIT_AND;
    return has_two && is_literal(test->right)  ? tested_value(test->left)
           : has_two && is_literal(test->left) ? tested_value(test->right)
                                               : test;
}

static void follow_simple_test(Paths *paths, const AstExpr *test, State *otherwise,
                               bool may_always_hold) {
    State *state = &paths->state;
    const AstExpr *value = tested_value(test);
    bool is_free =
        follow_is_free(paths, value) || state_is_free(state, state_read_test(state, test).variable);
    uint32_t changes = paths->changes;
    follow_value(paths, test, USE_OPERAND);
    /* The result of `realloc` is tied to whether it has freed anything. */
    is_free &= paths->changes == changes || paths->suspect->kind != SUSPECT_FREED;
    /* What a comparison reveals is kept as a fact, so it leaves its variable free. */
    Comparison comparison = state_read_test(state, test);
    Fact *fact = state_find(state, comparison.variable);
    if (fact)
        fact->is_free = is_free;
    state_copy(otherwise, state);
    state_assume(state, comparison, true);
    state_assume(otherwise, comparison, false);
    if (is_free || state->status == STATUS_UNREACHED || otherwise->status == STATUS_UNREACHED)
        return;
    state->doubts += !state->is_sure;
    otherwise->doubts += !state->is_sure || may_always_hold;
}

static void exchange_states(State *a, State *b) {
    State kept;
    state_copy(&kept, a);
    state_copy(a, b);
    state_copy(b, &kept);
}

static void follow_logical_test(Paths *paths, const AstExpr *test, State *otherwise,
                                bool may_always_hold) {
    State settled;
    follow_test(paths, test->left, &settled, may_always_hold && test->kind == EXPR_AND);
    if (test->kind == EXPR_OR)
        exchange_states(&paths->state, &settled);
    follow_test(paths, test->right, otherwise, may_always_hold);
    state_join(test->kind == EXPR_AND ? otherwise : &paths->state, &settled);
}

/* What has the same truth as a test, and is simpler. Or NULL. */
static const AstExpr *inner_test(const AstExpr *test) {
    if (test->kind == EXPR_BUILTIN && test->op == BUILTIN_EXPECT)
        return test->arguments.items[0];
    if (test->kind == EXPR_CONVERT &&
        (test->type->kind == TYPE_BOOL || expr_is_truth_value(test->left->kind)))
        return test->left;
    bool is_with_zero = test->kind == EXPR_NOT_EQUAL && test->right->kind == EXPR_INTEGER &&
                        !integer_value(test->right);
    return is_with_zero ? test->left : NULL;
}

void follow_test(Paths *paths, const AstExpr *test, State *otherwise, bool may_always_hold) {
    paths->depth++;
    if (test->kind == EXPR_INTEGER || !follow_has_fuel(paths)) {
        state_copy(otherwise, &paths->state);
        bool holds = test->kind == EXPR_INTEGER && integer_value(test);
        (holds ? otherwise : &paths->state)->status = STATUS_UNREACHED;
    } else if (inner_test(test)) {
        follow_test(paths, inner_test(test), otherwise, may_always_hold);
    } else if (test->kind == EXPR_NOT) {
        follow_test(paths, test->left, otherwise, false);
        exchange_states(&paths->state, otherwise);
        otherwise->doubts += may_always_hold && paths->state.status != STATUS_UNREACHED;
    } else if (expr_is_logical(test->kind)) {
        follow_logical_test(paths, test, otherwise, may_always_hold);
    } else {
        follow_simple_test(paths, test, otherwise, may_always_hold);
    }
    paths->depth--;
}

/* `a ? b : c`, `a && b` or `a || b`. It is not inlined, to keep its state off each level's frame.
 */
static __attribute__((noinline)) void follow_choice(Paths *paths, const AstExpr *expr, Use use) {
    Fork fork = fork_start(paths, expr->location);
    State other;
    follow_test(paths, expr->kind == EXPR_CONDITIONAL ? expr->test : expr, &other, false);
    if (expr->kind == EXPR_CONDITIONAL) {
        follow_value(paths, expr->left, use);
        exchange_states(&paths->state, &other);
        follow_value(paths, expr->right, use);
    }
    fork_end(paths, fork, &other);
}

/* ---- Values ---- */

/* What an lvalue's address depends on. `use` is that of the pointer which leads to it. */
static void follow_address(Paths *paths, const AstExpr *lvalue, Use use) {
    while (lvalue->kind == EXPR_MEMBER || lvalue->kind == EXPR_REAL ||
           lvalue->kind == EXPR_IMAGINARY)
        lvalue = lvalue->left;
    if (lvalue->kind == EXPR_INDEX)
        follow_value(paths, lvalue->right, USE_OPERAND);
    if (lvalue->kind == EXPR_INDEX || lvalue->kind == EXPR_ARROW ||
        lvalue->kind == EXPR_DEREFERENCE)
        follow_value(paths, lvalue->left, use);
    else if (lvalue->kind != EXPR_NAME)
        follow_value(paths, lvalue, USE_COPY);
}

static void follow_read(Paths *paths, const AstExpr *lvalue, Use use) {
    Fact *fact = lvalue->kind == EXPR_NAME ? state_find(&paths->state, lvalue->symbol) : NULL;
    if (fact)
        fact->is_free = false; /* something else may now be tied to it */
    fault_read(paths, lvalue, use);
}

void follow_store(Paths *paths, const AstExpr *target, const AstExpr *value) {
    bool is_fresh = value && is_fresh_call(paths, warn_without_casts(value));

    if (value)
        follow_value(paths, value, warn_variable_of_part(target) ? USE_COPY : USE_ACCESS);
    if (target->kind == EXPR_NAME && fact_can_describe(target->symbol)) {
        VECTOR_PUSH(&paths->checker->ast->arena, paths->stored, target->symbol);
        if (value)
            state_assign(&paths->state, target->symbol, is_fresh ? NULL : value);
        else
            state_forget(&paths->state, target->symbol);
    }
    fault_store(paths, target, value);
}

static void follow_assignment(Paths *paths, const AstExpr *expr) {
    if (expr->kind == EXPR_ASSIGN) {
        follow_address(paths, expr->left, USE_ACCESS);
        follow_store(paths, expr->left, expr->right);
        return;
    }
    follow_value(paths, expr->right, USE_OPERAND);
    follow_value(paths, expr->left, USE_OPERAND);
    follow_store(paths, expr->left, NULL);
}

void follow_initializer(Paths *paths, const Initializer *initializer) {
    if (initializer->setup)
        follow_value(paths, initializer->setup, USE_COPY);
    VECTOR_EACH (store, initializer->values)
        follow_value(paths, store->value, USE_COPY);
}

/* A function of this unit may be known to ignore an argument, given the others, or to take a
 * `void *` only as a key.
 */
static bool may_ignore(const Paths *paths, const AstExpr *call, uint32_t index) {
    const Symbol *callee = call->kind == EXPR_CALL ? warn_callee(call) : NULL;
    if (call->arguments.count < 2 ||
        (callee &&
         (callee->is_library || (!callee->is_defined && callee->linkage == LINKAGE_EXTERNAL))))
        return false;
    const Type *type = callee ? call->callee->type->base : NULL;
    return paths->suspect->kind == SUSPECT_UNSET || !type ||
           (index < type->parameter_count && is_void_pointer(type->parameters[index]));
}

static void follow_call(Paths *paths, const AstExpr *call) {
    if (call->kind == EXPR_BUILTIN &&
        (call->op == BUILTIN_CONSTANT_P || call->op == BUILTIN_OBJECT_SIZE))
        return;
    const Symbol *callee = call->kind == EXPR_CALL ? warn_callee(call) : NULL;
    if (call->kind == EXPR_CALL)
        follow_value(paths, call->callee, USE_ACCESS);
    if (!fault_frees_again(paths, call))
        for (uint32_t i = 0; i < call->arguments.count; i++)
            follow_value(paths, call->arguments.items[i],
                         may_ignore(paths, call, i) ? USE_COPY : USE_ACCESS);
    if (callee && is_fresh_call(paths, call))
        VECTOR_PUSH(&paths->checker->ast->arena, paths->called, callee);
    fault_call(paths, call);
    if (warn_never_returns(call)) {
        paths->losses += paths->state.status == STATUS_FAULTY;
        paths->state.status = STATUS_UNREACHED;
    }
}

static void follow_by_kind(Paths *paths, const AstExpr *expr, Use use) {
    switch ((AstExprKind)expr->kind) {
    case EXPR_NAME: follow_read(paths, expr, use); break;
    case EXPR_INDEX:
    case EXPR_DEREFERENCE:
    case EXPR_ARROW:
    case EXPR_MEMBER:
    case EXPR_REAL:
    case EXPR_IMAGINARY:
        follow_address(paths, expr, USE_ACCESS);
        follow_read(paths, expr, use);
        break;
    case EXPR_COMPOUND_LITERAL:
        VECTOR_PUSH(&paths->checker->ast->arena, paths->live, expr->literal->symbol);
        follow_initializer(paths, expr->literal->initializer);
        break;
    case EXPR_ADDRESS:
        follow_address(paths, expr->left, use);
        fault_expose(paths, expr->left);
        break;
    case EXPR_CONVERT:
        follow_value(paths, expr->left,
                     expr->type->kind == TYPE_VOID      ? USE_COPY
                     : expr->type->kind == TYPE_POINTER ? use
                                                        : MIN(use, USE_OPERAND));
        break;
    case EXPRS_UNARY: follow_value(paths, expr->left, USE_OPERAND); break;
    case EXPRS_EQUALITY:
        follow_value(paths, expr->left, USE_EQUALITY);
        follow_value(paths, expr->right, USE_EQUALITY);
        break;
    case EXPRS_ARITHMETIC:
    case EXPRS_RELATIONAL:
    case EXPRS_POINTER:
        follow_value(paths, expr->left, expr->type->kind == TYPE_POINTER ? use : USE_OPERAND);
        follow_value(paths, expr->right, USE_OPERAND);
        break;
    case EXPR_COMMA:
        follow_value(paths, expr->left, USE_COPY);
        follow_value(paths, expr->right, use);
        break;
    case EXPRS_LOGICAL:
    case EXPR_CONDITIONAL: follow_choice(paths, expr, use); break;
    case EXPRS_ASSIGNMENT: follow_assignment(paths, expr); break;
    case EXPR_CALL:
    case EXPR_BUILTIN: follow_call(paths, expr); break;
    case EXPR_STATEMENT: follow_statement(paths, expr->block); break;
    case EXPR_INTEGER:
    case EXPR_FLOAT:
    case EXPR_STRING:
    case EXPR_LABEL_ADDRESS:
    case EXPRS_ONLY_UNCHECKED: break;
    }
}

void follow_value(Paths *paths, const AstExpr *expr, Use use) {
    if (!follow_has_fuel(paths)) {
        paths->state.status = STATUS_UNREACHED;
        return;
    }
    paths->depth++;
    follow_by_kind(paths, expr, use);
    paths->depth--;
}
