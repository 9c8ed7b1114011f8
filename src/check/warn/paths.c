/* Faults that lie on some paths through a function: a variable that may be read before it is set,
 * and a pointer that is used after `free`.
 *
 *     int x;  if (ready) x = get();  return x;
 *
 * A path counts only if it can surely be taken. It can if each test on it is *independent*: about
 * a value that comes from outside, and that nothing has looked at before. Any other test may be
 * tied to an earlier one, as in `if (ready) use(x);`, so only what holds on all paths goes on
 * through it. Nothing goes into a loop or past a label. Each set of variables is one word of bits.
 */
#include "check/constant/constant.h"
#include "check/warn/warn.h"

typedef uint64_t Set;
enum { MOST_VARIABLES = 64 }; /* in scope at once. Any more are not followed. */

/* The variables of which a fault holds: on all paths to here, and on one that can be taken. */
typedef struct Fact {
    Set surely, possibly;
} Fact;

typedef struct State {
    Fact unset, freed;
    Set unknown; /* those that hold a value from outside, which has not been read yet */
    bool is_reached;
} State;

/* What a piece of code has done. */
typedef struct Effects {
    Set stored;
    bool may_leave; /* by a jump, or by a call that may be found not to return */
} Effects;

typedef struct Paths {
    Checker *checker;
    const Symbol *variables[MOST_VARIABLES];
    uint32_t count;
    Set varying; /* those given a non-constant value; gcc propagates a constant to all paths */
    Set reported;
    State state;
    Effects effects;
    bool reports_unset;
    bool is_observed; /* the value being computed leaves the function's own variables */
} Paths;

static void follow_value(Paths *paths, const AstExpr *expr);
static void follow_statement(Paths *paths, const AstStmt *statement);

/* ---- Variables ---- */

static Set variable_of(const Paths *paths, const AstExpr *expr) {
    for (uint32_t i = expr->kind == EXPR_NAME ? paths->count : 0; i--;)
        if (paths->variables[i] == expr->symbol)
            return (Set)1 << i;
    return 0;
}

static void add_fact(Fact *fact, Set variables) {
    fact->surely |= variables;
    fact->possibly |= variables;
}

static void forget(State *state, Set variables) {
    state->unset = (Fact){state->unset.surely & ~variables, state->unset.possibly & ~variables};
    state->freed = (Fact){state->freed.surely & ~variables, state->freed.possibly & ~variables};
    state->unknown &= ~variables;
}

static Set declare(Paths *paths, const Symbol *symbol) {
    if (paths->count == MOST_VARIABLES || symbol->kind != SYMBOL_OBJECT ||
        symbol->storage != STORAGE_AUTOMATIC || symbol->is_address_taken ||
        !type_is_scalar(symbol->type) || (symbol->type->qualifiers & TYPE_VOLATILE))
        return 0;
    Set variable = (Set)1 << paths->count;
    paths->variables[paths->count++] = symbol;
    paths->varying &= ~variable;
    paths->reported &= ~variable;
    forget(&paths->state, variable);
    return variable;
}

/* A call of a function in another unit, of which nothing is known. */
static bool is_opaque_call(const AstExpr *expr) {
    const Symbol *callee = expr->kind == EXPR_CALL ? warn_callee(expr) : NULL;
    return callee && callee->linkage == LINKAGE_EXTERNAL && !callee->is_defined &&
           !callee->is_library && !(callee->attributes->flags & (ATTRIBUTE_PURE | ATTRIBUTE_CONST));
}

static bool is_unknown(const Paths *paths, const AstExpr *value) {
    value = warn_as_written(value);
    return is_opaque_call(value) || (variable_of(paths, value) & paths->state.unknown);
}

static bool is_independent(const Paths *paths, const AstExpr *test) {
    if (test->kind == EXPR_NOT)
        return is_independent(paths, test->left);
    bool has_constant =
        (test->kind == EXPR_BIT_AND || expr_is_comparison(test->kind)) && is_literal(test->right);
    return is_unknown(paths, has_constant ? test->left : test);
}

/* Whether a value is no constant, even to an optimizer. */
static bool is_varying(const Paths *paths, const AstExpr *value) {
    value = warn_as_written(value);
    if ((expr_is_additive(value->kind) || IS_IN_GROUP(value->kind, EXPRS_MULTIPLICATIVE)) &&
        is_literal(value->right))
        return is_varying(paths, value->left);
    if (value->kind == EXPR_DEREFERENCE || value->kind == EXPR_ARROW || value->kind == EXPR_INDEX)
        return variable_of(paths, value->left) & paths->varying;
    const Symbol *callee = value->kind == EXPR_CALL ? warn_callee(value) : NULL;
    return (callee && callee->linkage == LINKAGE_EXTERNAL && !callee->is_defined) ||
           (variable_of(paths, value) & paths->varying);
}

static void follow_store(Paths *paths, Set variable, const AstExpr *value) {
    bool is_fresh = is_opaque_call(warn_as_written(value)), was_observed = paths->is_observed;
    if (is_varying(paths, value))
        paths->varying |= variable;
    paths->is_observed = false;
    follow_value(paths, value);
    paths->is_observed = was_observed;
    forget(&paths->state, variable);
    paths->state.unknown |= is_fresh ? variable : 0;
    paths->effects.stored |= variable;
}

/* One that no path has set is left to variables.c. */
static void follow_read(Paths *paths, const AstExpr *name) {
    Set variable = variable_of(paths, name);
    State *state = &paths->state;
    state->unknown &= ~variable;
    if (!(variable & state->unset.possibly & ~state->unset.surely & paths->varying &
          ~paths->reported) ||
        !state->is_reached || !paths->is_observed || !paths->reports_unset)
        return;
    paths->reported |= variable;
    REPORT(paths->checker, name->location, UNINITIALIZED_IF_REACHED, name->symbol->name->text);
    REPORT(paths->checker, name->symbol->location, DECLARED_HERE, name->symbol->name->text);
}

/* A pointer that is followed, passed or returned. To compare or overwrite a freed one is harmless.
 */
static void follow_pointer_use(Paths *paths, const AstExpr *pointer) {
    const Fact *freed = &paths->state.freed;
    Set variable = variable_of(paths, pointer);
    if (paths->state.is_reached && (variable & freed->possibly))
        REPORT(paths->checker, pointer->location, USED_AFTER_FREE, pointer->symbol->name->text,
               variable & freed->surely ? "is" : "may be");
    follow_value(paths, pointer);
}

/* ---- Where paths part and meet ---- */

typedef struct Fork {
    State before;
    Effects outer;
    bool is_independent;
} Fork;

static void keep_only_sure(State *state) {
    state->unset.possibly = state->unset.surely;
    state->freed.possibly = state->freed.surely;
}

static Fork start_fork(Paths *paths, bool is_independent) {
    Fork fork = {paths->state, paths->effects, is_independent};
    paths->effects = (Effects){0};
    return fork;
}

static void start_arm(Paths *paths, const Fork *fork) {
    paths->state = fork->before;
    if (!fork->is_independent)
        keep_only_sure(&paths->state);
}

static Fact join_facts(const Fork *fork, Fact first, Fact second, Set undisturbed) {
    Set possibly = fork->is_independent ? first.possibly | second.possibly
                                        : (first.possibly & second.possibly) | undisturbed;
    return (Fact){first.surely & second.surely, possibly};
}

/* Joins the present state with that at the end of the other arm. */
static void end_fork(Paths *paths, const Fork *fork, State other) {
    State *state = &paths->state;
    Set untouched = paths->effects.may_leave ? 0 : ~paths->effects.stored;
    if (!state->is_reached) {
        *state = other;
    } else if (other.is_reached) {
        state->unset =
            join_facts(fork, state->unset, other.unset, fork->before.unset.possibly & untouched);
        state->freed =
            join_facts(fork, state->freed, other.freed, fork->before.freed.possibly & untouched);
        state->unknown &= other.unknown;
    }
    paths->effects.stored |= fork->outer.stored;
    paths->effects.may_leave |= fork->outer.may_leave;
}

static Fork follow_test(Paths *paths, const AstExpr *test) {
    bool is_free = is_independent(paths, test), was_observed = paths->is_observed;
    paths->is_observed = true;
    follow_value(paths, test);
    paths->is_observed = was_observed;
    return start_fork(paths, is_free);
}

/* ---- Expressions ---- */

/* `a ? b : c`, `a && b` or `a || b`. */
static void follow_conditional(Paths *paths, const AstExpr *expr) {
    bool has_two_arms = expr->kind == EXPR_CONDITIONAL;
    Fork fork = follow_test(paths, has_two_arms ? expr->test : expr->left);
    /* A later test of the result would be tied to this one. */
    fork.is_independent = false;
    start_arm(paths, &fork);
    if (has_two_arms)
        follow_value(paths, expr->left);
    State first = paths->state;
    start_arm(paths, &fork);
    follow_value(paths, expr->right);
    end_fork(paths, &fork, first);
}

static void follow_call(Paths *paths, const AstExpr *call) {
    const Symbol *callee = call->kind == EXPR_CALL ? warn_callee(call) : NULL;
    bool was_observed = paths->is_observed;
    bool may_be_inlined = callee && (callee->is_defined || callee->linkage == LINKAGE_INTERNAL);
    paths->is_observed = call->kind == EXPR_CALL && !may_be_inlined;
    VECTOR_EACH (argument, call->arguments)
        (paths->is_observed ? follow_pointer_use : follow_value)(paths, *argument);
    if (call->kind == EXPR_CALL)
        follow_value(paths, call->callee);
    paths->is_observed = was_observed;
    if (warn_is_call_of_free(call))
        add_fact(&paths->state.freed, variable_of(paths, call->arguments.items[0]));
    paths->effects.may_leave |= may_be_inlined || warn_never_returns(call);
    if (warn_never_returns(call))
        paths->state.is_reached = false;
    else if (may_be_inlined && call->type->kind == TYPE_VOID)
        paths->state.unset = (Fact){0}; /* it may be the program's own way to give up */
}

static void follow_initializer(Paths *paths, const Initializer *initializer) {
    if (initializer->setup)
        follow_value(paths, initializer->setup);
    const AstExpr *previous = NULL;
    VECTOR_EACH (store, initializer->values) {
        if (store->value != previous)
            follow_store(paths, 0, store->value);
        previous = store->value;
    }
}

static void follow_assignment(Paths *paths, const AstExpr *expr) {
    Set variable = variable_of(paths, expr->left);
    if (expr->kind != EXPR_ASSIGN || !variable)
        follow_value(paths, expr->left);
    bool is_to_memory = expr->left->kind == EXPR_DEREFERENCE || expr->left->kind == EXPR_ARROW;
    if (!is_to_memory) {
        follow_store(paths, variable, expr->right);
        paths->state.unknown &=
            expr->kind == EXPR_ASSIGN && !paths->is_observed ? ~(Set)0 : ~variable;
        return;
    }
    bool was_observed = paths->is_observed;
    paths->is_observed = true;
    follow_value(paths, expr->right);
    paths->is_observed = was_observed;
}

static void follow_value(Paths *paths, const AstExpr *expr) {
    switch ((AstExprKind)expr->kind) {
    case EXPR_NAME: follow_read(paths, expr); break;
    case EXPR_COMPOUND_LITERAL: follow_initializer(paths, expr->literal->initializer); break;
    case EXPR_INDEX: follow_value(paths, expr->right); /* fall through */
    case EXPR_DEREFERENCE:
    case EXPR_ARROW: follow_pointer_use(paths, expr->left); break;
    case EXPR_MEMBER:
    case EXPR_REAL:
    case EXPR_IMAGINARY:
    case EXPR_ADDRESS:
    case EXPR_CONVERT:
    case EXPRS_UNARY: follow_value(paths, expr->left); break;
    case EXPRS_ARITHMETIC:
    case EXPRS_COMPARISON:
    case EXPRS_POINTER:
    case EXPR_COMMA:
        follow_value(paths, expr->left);
        follow_value(paths, expr->right);
        break;
    case EXPRS_LOGICAL:
    case EXPR_CONDITIONAL: follow_conditional(paths, expr); break;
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

/* ---- Statements ---- */

static void follow_declaration(Paths *paths, const AstDeclaration *declaration) {
    for (const AstDeclarator *item = ast_first_declarator(declaration); item; item = item->next) {
        if (item->sizes)
            follow_value(paths, item->sizes);
        Set variable = declare(paths, item->symbol);
        if (!item->initializer)
            add_fact(&paths->state.unset, variable);
        else if (variable && item->initializer->values.count)
            follow_store(paths, variable, item->initializer->values.items->value);
        else
            follow_initializer(paths, item->initializer);
    }
}

static void follow_if(Paths *paths, const AstStmt *statement) {
    const AstExpr *test = statement->expr;
    Fork fork = follow_test(paths, test);
    bool is_known = test->kind == EXPR_INTEGER;
    start_arm(paths, &fork);
    paths->state.is_reached &= !is_known || integer_value(test);
    follow_statement(paths, statement->body);
    State first = paths->state;
    start_arm(paths, &fork);
    paths->state.is_reached &= !is_known || !integer_value(test);
    follow_statement(paths, statement->otherwise);
    end_fork(paths, &fork, first);
}

static void follow_iterations(Paths *paths, const AstStmt *loop) {
    if (loop->expr && loop->kind != STMT_DO)
        follow_value(paths, loop->expr);
    follow_statement(paths, loop->body);
    if (paths->effects.may_leave)
        paths->state = (State){.is_reached = true};
    if (loop->step)
        follow_value(paths, loop->step);
    if (loop->kind == STMT_DO)
        follow_value(paths, loop->expr);
}

/* A loop or a switch. Only what it leaves alone still holds after it; but a switch with no default
 * may be passed by.
 */
static void follow_compound(Paths *paths, const AstStmt *statement) {
    bool is_switch = statement->kind == STMT_SWITCH;
    if (statement->kind == STMT_FOR)
        follow_statement(paths, statement->start);
    Fork fork = is_switch ? follow_test(paths, statement->expr) : start_fork(paths, false);
    paths->state = (State){.is_reached = fork.before.is_reached};
    if (is_switch)
        follow_statement(paths, statement->body);
    else
        follow_iterations(paths, statement);
    Effects effects = paths->effects;
    State after = fork.before;
    if (effects.may_leave)
        keep_only_sure(&after);
    forget(&after, statement->has_label ? ~(Set)0 : effects.stored);
    after.unknown = 0;
    after.is_reached |= statement->has_label;
    if (fork.is_independent && !statement->cases->otherwise &&
        warn_range_of(statement->expr).bits >= 8)
        after.unset.possibly |= fork.before.unset.possibly;
    paths->state = after;
    paths->effects =
        (Effects){effects.stored | fork.outer.stored, effects.may_leave || fork.outer.may_leave};
}

static void follow_jump(Paths *paths, const AstStmt *jump) {
    bool was_observed = paths->is_observed;
    paths->is_observed = true;
    if (jump->kind == STMT_RETURN && jump->expr)
        follow_pointer_use(paths, jump->expr);
    paths->is_observed = was_observed;
    paths->state.is_reached = false;
    paths->effects.may_leave = true;
}

static void follow_statement(Paths *paths, const AstStmt *statement) {
    if (!statement)
        return;
    uint32_t outer_count = paths->count;
    switch ((AstStmtKind)statement->kind) {
    case STMT_EXPRESSION: follow_value(paths, statement->expr); break;
    case STMT_BLOCK:
        for (const AstStmt *item = statement->body; item; item = item->next)
            follow_statement(paths, item);
        break;
    case STMT_IF: follow_if(paths, statement); break;
    case STMT_SWITCH:
    case STMTS_LOOP: follow_compound(paths, statement); break;
    case STMTS_LABELLED:
        paths->state = (State){.is_reached = true};
        paths->effects.may_leave = true;
        follow_statement(paths, statement->body);
        break;
    case STMTS_JUMP: follow_jump(paths, statement); break;
    case STMT_ASM:
        forget(&paths->state, ~(Set)0);
        paths->effects = (Effects){~(Set)0, true};
        break;
    case STMT_DECLARATION: follow_declaration(paths, statement->declaration); return;
    case STMT_EMPTY:
    case STMT_FUNCTION:
    case STMT_STATIC_ASSERT:
    case STMT_LOCAL_LABEL:
    case STMT_ATTRIBUTES:
    case STMT_KIND_COUNT: break;
    }
    paths->count = outer_count;
}

void warn_of_paths(Checker *checker, const AstFunction *function, bool calls_free) {
    /* gcc finds an unset path only when optimizing, and nothing in an inline function until it is
     * used.
     */
    bool is_optimizing = name_intern_string(checker->names, "__OPTIMIZE__")->macro;
    Paths paths = {.checker = checker,
                   .state.is_reached = true,
                   .reports_unset =
                       is_optimizing && diag_is_on(checker->diag, DIAG_UNINITIALIZED_IF_REACHED)};
    if (function->calls_setjmp || function->symbol->is_inline ||
        !(paths.reports_unset || (calls_free && diag_is_on(checker->diag, DIAG_USED_AFTER_FREE))))
        return;
    /* A static function's arguments may be known from its callers. */
    VECTOR_EACH (parameter, function->parameters) {
        Set variable = declare(&paths, parameter->symbol);
        if (function->symbol->linkage == LINKAGE_EXTERNAL) {
            paths.state.unknown |= variable;
            paths.varying |= variable;
        }
    }
    follow_statement(&paths, function->body);
}
