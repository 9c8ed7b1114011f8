/* Follows one suspect through the statements of the block that declares it, in the order of the
 * source. A state that jumps forward waits at its label. One that jumps back is dropped, and a loop
 * is gone through at most twice: to leave out paths can lose a warning, but never adds one.
 */
#include "check/constant/constant.h"
#include "check/warn/buffer/buffer.h"
#include "check/warn/paths/private.h"

static void start_unreached(State *state) {
    state_copy(state, &(const State){.status = STATUS_UNREACHED});
}

/* What held on the first path to here need not hold on one that comes back. */
static void admit_later_paths(State *state) {
    state->is_sure = false;
    if (state->status == STATUS_FAULTY)
        return;
    state->fact_count = 0;
    state->alias = NULL;
}

static void follow_declaration(Paths *paths, const AstDeclaration *declaration) {
    Checker *checker = paths->checker;
    for (const AstDeclarator *item = ast_first_declarator(declaration); item; item = item->next) {
        Symbol *symbol = item->symbol;
        if (item->sizes)
            follow_value(paths, item->sizes, USE_OPERAND);
        if (symbol->kind != SYMBOL_OBJECT || symbol->storage != STORAGE_AUTOMATIC)
            continue;
        if (symbol->is_address_taken)
            VECTOR_PUSH(&checker->ast->arena, paths->live, symbol);
        const AstExpr *value = warn_initial_value(item);
        if (item->initializer && !value)
            follow_initializer(paths, item->initializer);
        AstExpr name = {.kind = EXPR_NAME, .is_lvalue = true, .type = symbol->type};
        name.symbol = symbol;
        follow_store(paths, &name, value);
        if (!item->initializer)
            fault_declare(paths, item);
    }
}

/* Old programs do not declare which functions never return, so this goes by the name. */
static bool may_not_return(const Symbol *callee) {
    static const char words[][8] = {"abort", "assert",  "bug",   "die",  "err",   "exit",  "fail",
                                    "fatal", "longjmp", "panic", "quit", "raise", "throw", "usage"};
    if (!callee || callee->kind != SYMBOL_FUNCTION || callee->linkage != LINKAGE_EXTERNAL ||
        callee->is_defined)
        return !callee || !callee->is_library;
    for (const char *at = callee->name->text; *at; at++)
        for (size_t i = 0; i < COUNT_OF(words); i++)
            if ((*at | ' ') == words[i][0] && strncasecmp(at, words[i], strlen(words[i])) == 0)
                return strcmp(callee->name->text, "perror") != 0;
    return false;
}

/* A call at the end of an arm may be the program's own way to give up, and `(void)0` is what is
 * left of `assert(0)`.
 */
static bool may_give_up(const AstStmt *statement) {
    const AstStmt *next = statement->next;
    const AstExpr *expr = statement->expr;
    if (next && next->kind != STMT_BREAK && !stmt_is_labelled(next->kind))
        return false;
    if (expr->kind == EXPR_CONVERT && is_literal(expr->left))
        return true;
    expr = expr->kind == EXPR_CONVERT ? expr->left : expr;
    return expr->kind == EXPR_CALL && may_not_return(warn_callee(expr));
}

static void follow_expression_statement(Paths *paths, const AstStmt *statement) {
    paths->discarded = statement->expr;
    follow_value(paths, statement->expr, USE_COPY);
    if (paths->state.is_sure && paths->state.cause != statement->expr && may_give_up(statement)) {
        paths->state.doubts++;
        paths->losses++;
    }
}

static bool compares_strings(const AstExpr *test) {
    if (test->kind == EXPR_NOT || expr_is_equality(test->kind))
        test = test->left;
    return test->kind == EXPR_CALL && warn_callee(test) && warn_callee(test)->is_library;
}

/* The last test of an `else if` chain often only names the one case that is left. But there is
 * always another string.
 */
static void follow_if(Paths *paths, const AstStmt *statement, bool is_in_chain) {
    Fork fork = fork_start(paths, statement->location);
    const AstStmt *otherwise = statement->otherwise;
    State other, first;
    follow_test(paths, statement->expr, &other, is_in_chain && !compares_strings(statement->expr));
    follow_statement(paths, statement->body);
    state_copy(&first, &paths->state);
    state_copy(&paths->state, &other);
    paths->depth++;
    if (otherwise && otherwise->kind == STMT_IF && follow_has_fuel(paths))
        follow_if(paths, otherwise, true);
    else
        follow_statement(paths, otherwise);
    paths->depth--;
    fork_end(paths, fork, &first);
}

/* ---- Loops ---- */

/* One iteration, from the top of the body to the end of the next test. */
static void follow_iteration(Paths *paths, const AstStmt *loop, State *finished) {
    State continued;
    start_unreached(&continued);
    paths->jumps.continued = &continued;
    follow_statement(paths, loop->body);
    state_join(&paths->state, &continued);
    if (loop->step)
        follow_value(paths, loop->step, USE_COPY);
    start_unreached(finished);
    if (loop->expr)
        follow_test(paths, loop->expr, finished, false);
}

static void forget_stored(const Paths *paths, State *state, uint32_t first) {
    for (uint32_t i = first; i < paths->stored.count && state->fact_count; i++)
        state_forget(state, paths->stored.items[i]);
}

/* Gives the paths that end at the loop's test, after any number of iterations but none. */
static void follow_iterations(Paths *paths, const AstStmt *loop, State *finished) {
    State *state = &paths->state;
    uint32_t changes = paths->changes, first_stored = paths->stored.count;
    bool was_sure = state->is_sure;
    admit_later_paths(state);
    follow_iteration(paths, loop, finished);
    bool is_changed = paths->changes != changes;
    State later;
    state_copy(&later, state);
    forget_stored(paths, &later, first_stored);
    if (!is_changed && was_sure) {
        later.is_sure = finished->is_sure = true;
        state_copy(state, &later);
    }
    if (state->status == STATUS_FAULTY && state->is_sure) {
        State ignored;
        state->is_sure = !is_changed;
        follow_iteration(paths, loop, &ignored);
    }
    if (loop->expr)
        state_join(finished, &later);
    /* A search may be sure to succeed, and a free may be sure to come last. */
    finished->doubts += is_changed && paths->suspect->kind != SUSPECT_ADDRESS;
}

static void follow_loop(Paths *paths, const AstStmt *loop) {
    follow_statement(paths, loop->start);
    JumpStates outer = paths->jumps;
    Fork fork = fork_start(paths, loop->location);
    bool was_sure = paths->state.is_sure;
    State left, finished;
    start_unreached(&left);
    if (loop->expr && loop->kind != STMT_DO)
        follow_test(paths, loop->expr, &left, true);
    paths->jumps.broken = &left;
    bool runs_once =
        loop->kind == STMT_DO && loop->expr->kind == EXPR_INTEGER && !integer_value(loop->expr);
    if (runs_once)
        follow_iteration(paths, loop, &finished);
    else
        follow_iterations(paths, loop, &finished);
    paths->jumps = outer;
    state_copy(&paths->state, &finished);
    fork_end(paths, fork, &left);
    if (!runs_once)
        paths->state.is_sure = was_sure && paths->changes == fork.changes;
}

/* ---- Switches ---- */

static Comparison case_bound(const AstStmt *statement, AstExprKind op, const AstExpr *bound) {
    int64_t constant = (int64_t)bound->bits[0];
    bool is_understood = bound->kind == EXPR_INTEGER && constant == integer_value(bound);
    return (Comparison){is_understood ? fact_variable_of(statement->expr) : NULL, op, constant};
}

static bool handles_every_enumerator(const AstStmt *statement) {
    const Type *type = warn_as_written(statement->expr)->type;
    if (!type_is_enum(type))
        return false;
    VECTOR_EACH (enumerator, type->tag->enumerators)
        if (!warn_find_case(statement->cases, (*enumerator)->constant))
            return false;
    return true;
}

/* Whether a value from memory may well match no case. Cases from 0 up are an enum in all but name.
 */
static bool may_match_none(const AstStmt *statement) {
    const AstExpr *value = warn_as_written(statement->expr);
    const AstCases *cases = statement->cases;
    bool is_numbering = cases->list.count > 2 && !cases->list.items[0]->expr->bits[0] &&
                        VECTOR_LAST(cases->list)->expr->bits[0] == cases->list.count - 1;
    return value->is_lvalue && value->kind != EXPR_NAME && !type_is_enum(value->type) &&
           !convert_bit_field_of(value) && !is_numbering;
}

/* Adds the paths that go to a case, or with NULL those that match none. */
static void enter_case(Paths *paths, const AstStmt *label) {
    const AstStmt *statement = paths->jumps.switch_statement;
    const AstExpr *value = statement->expr;
    State entering;
    state_copy(&entering, paths->jumps.switched);
    bool is_free = state_is_free(&entering, fact_variable_of(value));
    if (value->kind == EXPR_INTEGER) {
        if (warn_find_case(statement->cases, value) != label)
            return;
    } else if (label) {
        state_assume(&entering, case_bound(statement, EXPR_GREATER_EQUAL, label->expr), true);
        state_assume(&entering, case_bound(statement, EXPR_LESS_EQUAL, label->last), true);
        entering.doubts += !is_free && !entering.is_sure;
    } else {
        if (handles_every_enumerator(statement))
            return;
        VECTOR_EACH (each, statement->cases->list)
            state_assume(&entering, case_bound(statement, EXPR_EQUAL, (*each)->expr), false);
        /* The cases may well be all that can come. */
        entering.doubts += !is_free && !(entering.is_sure && may_match_none(statement));
    }
    state_join(&paths->state, &entering);
}

static void follow_switch(Paths *paths, const AstStmt *statement) {
    Fork fork = fork_start(paths, statement->location);
    const Symbol *variable = fact_variable_of(statement->expr);
    bool is_free = state_is_free(&paths->state, variable);
    follow_value(paths, statement->expr, USE_OPERAND);
    if (is_free && state_find(&paths->state, variable))
        state_find(&paths->state, variable)->is_free = true;
    State switched, broken;
    state_copy(&switched, &paths->state);
    start_unreached(&broken);
    JumpStates outer = paths->jumps;
    paths->jumps = (JumpStates){&broken, outer.continued, &switched, statement};
    paths->state.status = STATUS_UNREACHED;
    follow_statement(paths, statement->body);
    if (!statement->cases->otherwise)
        enter_case(paths, NULL);
    paths->jumps = outer;
    fork_end(paths, fork, &broken);
}

/* ---- Jumps ---- */

static void follow_label(Paths *paths, const AstStmt *label) {
    if (label->kind != STMT_LABEL && paths->jumps.switched) {
        enter_case(paths, label->kind == STMT_CASE ? label : NULL);
    } else {
        const State *waiting = label->kind == STMT_LABEL
                                   ? map_get(&paths->label_states, (uintptr_t)label->label)
                                   : NULL;
        if (waiting)
            state_join(&paths->state, waiting);
        paths->state.status = MAX(paths->state.status, STATUS_SOUND);
        admit_later_paths(&paths->state);
    }
    follow_statement(paths, label->body);
}

static State *state_waiting_at(Paths *paths, const Label *label) {
    Arena *arena = &paths->checker->ast->arena;
    State *waiting = map_get(&paths->label_states, (uintptr_t)label);
    if (!waiting)
        map_put(arena, &paths->label_states, (uintptr_t)label, waiting = ARENA_NEW(arena, State));
    return waiting;
}

static void follow_jump(Paths *paths, const AstStmt *jump) {
    State *state = &paths->state;
    if (jump->kind == STMT_RETURN) {
        if (jump->expr)
            follow_value(paths, jump->expr, USE_RETURN);
        fault_leave_function(paths);
    }
    if (jump->kind == STMT_GOTO && state->status == STATUS_FAULTY && !state->parting)
        state->parting = jump->location;
    State *target = jump->kind == STMT_BREAK      ? paths->jumps.broken
                    : jump->kind == STMT_CONTINUE ? paths->jumps.continued
                    : jump->kind == STMT_GOTO     ? state_waiting_at(paths, jump->label)
                                                  : NULL;
    if (target)
        state_join(target, state);
    paths->losses += state->status == STATUS_FAULTY;
    state->status = STATUS_UNREACHED;
}

static void follow_asm(Paths *paths, const AstAsm *assembly) {
    for (const AstAsmOperand *operand = assembly->inputs; operand; operand = operand->next)
        follow_value(paths, operand->value, USE_COPY);
    for (const AstAsmOperand *operand = assembly->outputs; operand; operand = operand->next)
        follow_store(paths, operand->value, NULL);
    if (assembly->is_goto || !warn_is_private_part(paths->suspect->lvalue))
        follow_store(paths, paths->suspect->lvalue, NULL);
}

static void follow_by_kind(Paths *paths, const AstStmt *statement) {
    switch ((AstStmtKind)statement->kind) {
    case STMT_EXPRESSION: follow_expression_statement(paths, statement); break;
    case STMT_BLOCK:
        for (const AstStmt *item = statement->body; item; item = item->next)
            follow_statement(paths, item);
        break;
    case STMT_IF: follow_if(paths, statement, false); break;
    case STMT_SWITCH: follow_switch(paths, statement); break;
    case STMTS_LOOP: follow_loop(paths, statement); break;
    case STMTS_LABELLED: follow_label(paths, statement); break;
    case STMTS_JUMP: follow_jump(paths, statement); break;
    case STMT_ASM: follow_asm(paths, statement->assembly); break;
    case STMT_DECLARATION: follow_declaration(paths, statement->declaration); break;
    case STMT_EMPTY:
    case STMT_FUNCTION:
    case STMT_STATIC_ASSERT:
    case STMT_LOCAL_LABEL:
    case STMT_ATTRIBUTES:
    case STMT_KIND_COUNT: break;
    }
}

void follow_statement(Paths *paths, const AstStmt *statement) {
    if (!statement)
        return;
    if (!follow_has_fuel(paths)) {
        paths->state.status = STATUS_UNREACHED;
        return;
    }
    uint32_t live_count = paths->live.count;
    paths->depth++;
    follow_by_kind(paths, statement);
    paths->depth--;
    /* C17 6.8.4p3 and 6.8.5p5: these are blocks too. */
    if (statement->kind == STMT_BLOCK || stmt_is_selection(statement->kind) ||
        stmt_is_loop(statement->kind))
        paths->live.count = live_count;
}

/* ---- Suspects ---- */

static void follow_suspect(Paths *paths) {
    const AstFunction *function = paths->checker->function;
    const Suspect *suspect = paths->suspect;
    paths->state.status = STATUS_SOUND;
    /* The callers of a static function may be known to pass only some values. */
    if (suspect->block == function->body && function->symbol->linkage == LINKAGE_EXTERNAL)
        for (uint32_t i = 0; i < function->parameters.count && follow_has_fuel(paths); i++)
            if (fact_can_describe(function->parameters.items[i].symbol))
                state_assign(&paths->state, function->parameters.items[i].symbol, NULL);
    /* To free a null pointer is no fault, so only the other paths matter. */
    if (suspect->kind == SUSPECT_FREED && paths->only_asks)
        state_assume(&paths->state, (Comparison){suspect->lvalue->symbol, EXPR_NOT_EQUAL, 0}, true);
    follow_statement(paths, suspect->block);
    if (suspect->block == function->body)
        fault_leave_function(paths);
}

bool warn_may_be_read_unset(Checker *checker, Locals *locals, const Local *local) {
    const Symbol *symbol = local->symbol;
    Suspect suspect = {SUSPECT_UNSET, make_name(checker, symbol->location, (Symbol *)symbol),
                       local->block, local->block_depth};
    Paths paths = {.checker = checker, .suspect = &suspect, .locals = locals, .only_asks = true};
    follow_suspect(&paths);
    return paths.is_read || !follow_has_fuel(&paths);
}

/* Finds a function such as `node_free`, so that its callers are held to it too. */
static void learn_of_freeing(Checker *checker, Locals *locals) {
    const AstFunction *function = checker->function;
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        Symbol *parameter = function->parameters.items[i].symbol;
        const Local *local = warn_local_of(parameter);
        if (!local || !local->is_freed_parameter || local->value_count > 1 ||
            !fact_can_describe(parameter))
            continue;
        Suspect suspect = {SUSPECT_FREED, make_name(checker, parameter->location, parameter),
                           function->body, 1};
        Paths paths = {
            .checker = checker, .suspect = &suspect, .locals = locals, .only_asks = true};
        follow_suspect(&paths);
        if (!paths.may_leave_sound && follow_has_fuel(&paths))
            warn_learn_of_freeing(checker, function->symbol, i + 1);
    }
}

void warn_of_paths(Checker *checker, Locals *locals) {
    const AstFunction *function = checker->function;
    if (function->calls_setjmp)
        return;
    VECTOR_EACH (suspect, locals->suspects)
        follow_suspect(&(Paths){.checker = checker, .suspect = suspect, .locals = locals});
    if (!function->depth && !(function->symbol->attributes->flags & ATTRIBUTE_WEAK))
        learn_of_freeing(checker, locals);
}
