/* Statements (C17 6.8).
 *
 * Besides types, this works out what each jump leaves behind. The guards that are open at any point
 * form a chain, innermost first; a jump leaves those that are on its chain but not on its target's.
 */
#include "check/attribute/attribute.h"
#include "check/constant/constant.h"
#include "check/gnu/gnu.h"
#include "check/warn/warn.h"

Guard *statement_open_guard(Checker *checker, GuardKind kind) {
    Guard *guard = ARENA_NEW(&checker->ast->arena, Guard);
    guard->outer = checker->guard;
    guard->kind = kind;
    guard->depth = guard->outer ? guard->outer->depth + 1 : 1;
    return checker->guard = guard;
}

static AstExit close_guards(Checker *checker, Guard *outer) {
    AstExit exit = {checker->guard, outer};
    checker->guard = outer;
    return exit;
}

/* Finds the innermost guard around both ends of a jump. Reports one that it may not enter. */
static Guard *check_entry(Checker *checker, Guard *from, Guard *to, Location location) {
    const Guard *entered = NULL;
    while (from != to) {
        if (from && (!to || from->depth > to->depth)) {
            from = from->outer;
            continue;
        }
        entered = to->kind == GUARD_CLEANUP ? entered : to;
        to = to->outer;
    }
    if (entered)
        REPORT(checker, location, JUMP_INTO_SCOPE,
               entered->kind == GUARD_STATEMENT_EXPRESSION
                   ? "a statement expression"
                   : "the scope of a variably modified type");
    return to;
}

/* Those that leave a nested function stay in the list. */
void statement_resolve_gotos(Checker *checker) {
    uint32_t count = 0;
    VECTOR_EACH (entry, checker->gotos) {
        AstStmt *jump = *entry;
        if (UNLIKELY(jump->label->depth != checker->function->depth))
            checker->gotos.items[count++] = jump;
        else
            jump->exit.to =
                check_entry(checker, jump->exit.from, jump->label->guard, jump->location);
    }
    checker->gotos.count = count;
}

static void check_block(Checker *checker, AstStmt *block) {
    Guard *outer = checker->guard;
    uint32_t outer_types = checker->outer_types.count;
    if (UNLIKELY(checker->wants_warnings))
        pedantic_check_block(checker, block);
    for (AstStmt *item = block->body; item; item = item->next)
        check_statement(checker, item);
    if (UNLIKELY(checker->outer_types.count > outer_types))
        block_extern_leave(checker, outer_types);
    block->exit = close_guards(checker, outer);
}

/* ---- Switches (C17 6.8.4.2) ---- */

static bool is_below(const AstExpr *a, const AstExpr *b) {
    if (UNLIKELY(type_is_wide(a->type)))
        return wide_is_below(a, b);
    return scalar_compare(EXPR_LESS, a->type, scalar_of(a), scalar_of(b));
}

static int compare_cases(const void *first, const void *second) {
    const AstStmt *a = *(AstStmt *const *)first, *b = *(AstStmt *const *)second;
    if (is_below(a->expr, b->expr) || is_below(b->expr, a->expr))
        return is_below(a->expr, b->expr) ? -1 : 1;
    return a->location < b->location ? -1 : 1;
}

static void sort_cases(Checker *checker, const AstCases *cases) {
    AstStmt **list = cases->list.items;
    uint32_t sorted = 1;
    while (sorted < cases->list.count && is_below(list[sorted - 1]->last, list[sorted]->expr))
        sorted++;
    if (sorted >= cases->list.count)
        return;
    qsort(list, cases->list.count, sizeof *list, compare_cases);
    for (uint32_t i = 1; i < cases->list.count; i++)
        if (!is_below(list[i - 1]->last, list[i]->expr)) {
            const AstExpr *value = list[i]->expr;
            REPORT(checker, list[i]->location, REPEATED_CASE,
                   value->type->size > 8 ? "case value"
                                         : arena_printf(&checker->ast->arena,
                                                        value->type->is_unsigned ? "case value %ju"
                                                                                 : "case value %jd",
                                                        (intmax_t)integer_value(value)));
            REPORT(checker, list[i - 1]->location, USED_HERE);
        }
}

static void check_switch(Checker *checker, AstStmt *statement) {
    AstExpr *value = check_value(checker, statement->expr);
    if (!type_is_integer(value->type) && !is_error(value))
        value = FAIL(checker, value, SWITCH_NOT_INTEGER, check_type_text(checker, value->type));
    statement->expr = convert_promote(checker, value);
    statement->cases = ARENA_NEW(&checker->ast->arena, AstCases);

    Targets outer = checker->targets;
    uint32_t case_count = checker->case_count;
    checker->targets.switch_statement = statement;
    checker->targets.switch_guard = checker->targets.break_guard = checker->guard;
    checker->targets.can_break = true;
    check_statement(checker, statement->body);
    checker->targets = outer;
    checker->case_count = case_count;
    sort_cases(checker, statement->cases);
}

static AstExpr *check_case_value(Checker *checker, AstExpr *value, const AstStmt *owner) {
    Type *type = owner->expr->type;
    if (UNLIKELY(type_is_wide(type))) {
        value = check_value(checker, value);
        if (wide_is_constant(value, ONLY_CONSTANTS))
            return convert(checker, value, type);
    }
    return convert(checker, check_integer_constant(checker, value, "a case label"), type);
}

static void check_case(Checker *checker, AstStmt *label) {
    AstStmt *owner = checker->targets.switch_statement;
    if (!owner) {
        REPORT(checker, label->location, MISPLACED_STATEMENT,
               label->kind == STMT_CASE ? "case" : "default", "a switch");
        return;
    }
    checker->case_count++;
    check_entry(checker, checker->targets.switch_guard, checker->guard, label->location);
    if (label->kind == STMT_DEFAULT) {
        if (owner->cases->otherwise) {
            REPORT(checker, label->location, REPEATED_CASE, "'default' label");
            REPORT(checker, owner->cases->otherwise->location, USED_HERE);
        }
        owner->cases->otherwise = label;
        return;
    }
    if (label->last)
        check_extension(checker, label->location, NO_EDITION, "case ranges");
    label->expr = check_case_value(checker, label->expr, owner);
    label->last = label->last ? check_case_value(checker, label->last, owner) : label->expr;
    if (is_error(label->expr) || is_error(label->last))
        return;
    if (label->last != label->expr && is_below(label->last, label->expr))
        REPORT(checker, label->location, EMPTY_CASE_RANGE);
    else
        VECTOR_PUSH(&checker->ast->arena, owner->cases->list, label);
}

/* ---- Loops and jumps ---- */

/* C17 6.8.5p3. */
static void check_loop_start(Checker *checker, AstStmt *start) {
    check_statement(checker, start);
    if (start->kind != STMT_DECLARATION || checker->language->year >= 2023)
        return;
    check_extension(checker, start->location, C99, "a declaration in a 'for'");
    const AstSpecifier *specifier = start->declaration->specifier;
    if (specifier && specifier->has_body && (specifier->name || specifier->kind == SPECIFIER_ENUM))
        check_extension(checker, specifier->location, C23, "defining a type in a 'for'");
    for (const AstDeclarator *item = ast_first_declarator(start->declaration); item;
         item = item->next)
        if (item->symbol->storage != STORAGE_AUTOMATIC)
            REPORT(checker, item->location, LOOP_DECLARATION, item->name->text);
}

static void check_loop(Checker *checker, AstStmt *loop) {
    Guard *outer_guard = checker->guard;
    if (loop->start)
        check_loop_start(checker, loop->start);
    if (loop->expr && loop->kind != STMT_DO)
        loop->expr = check_condition(checker, loop->expr);
    if (loop->step)
        loop->step = check_value(checker, loop->step);

    Targets outer = checker->targets;
    checker->targets.break_guard = checker->targets.continue_guard = checker->guard;
    checker->targets.can_break = checker->targets.can_continue = true;
    check_statement(checker, loop->body);
    checker->targets = outer;

    if (loop->kind == STMT_DO)
        loop->expr = check_condition(checker, loop->expr);
    loop->exit = close_guards(checker, outer_guard);
}

static void check_break_or_continue(Checker *checker, AstStmt *jump) {
    const Targets *targets = &checker->targets;
    bool is_break = jump->kind == STMT_BREAK;
    if (is_break ? !targets->can_break : !targets->can_continue)
        REPORT(checker, jump->location, MISPLACED_STATEMENT, is_break ? "break" : "continue",
               is_break ? "a loop or a switch" : "a loop");
    jump->exit =
        (AstExit){checker->guard, is_break ? targets->break_guard : targets->continue_guard};
}

static bool has_values(const Type *type) {
    return type->kind != TYPE_VOID && type->kind != TYPE_ERROR;
}

static void check_return(Checker *checker, AstStmt *jump) {
    Type *result = checker->result;
    jump->exit.from = checker->guard;
    if (!jump->expr) {
        if (has_values(result) && checker->language->year >= 1999) {
            REPORT(checker, jump->location, RETURN_WITHOUT_VALUE, check_type_text(checker, result));
            hint_declaration(checker, checker->function->symbol->name);
        }
        return;
    }
    AstExpr *value = check_value(checker, jump->expr);
    if (result->kind == TYPE_POINTER)
        warn_of_returned_address(checker, value);
    if (result->kind == TYPE_VOID && has_values(value->type)) {
        hint_underline(checker, value);
        REPORT(checker, value->location, RETURN_WITH_VALUE);
        hint_declaration(checker, checker->function->symbol->name);
    } else if (result->kind == TYPE_VOID) {
        check_extension(checker, jump->location, NO_EDITION, "returning a 'void' expression");
    }
    jump->expr =
        result->kind == TYPE_VOID
            ? convert(checker, value, result)
            : convert_as_assigned(checker, value, result,
                                  &(Purpose){.text = "return", .location = jump->location});
}

static void check_by_kind(Checker *checker, AstStmt *statement) {
    switch ((AstStmtKind)statement->kind) {
    case STMT_EXPRESSION:
        statement->expr = check_value(checker, statement->expr);
        if (statement->expr->kind == EXPR_CALL)
            warn_of_ignored_result(checker, statement->expr);
        break;
    case STMT_BLOCK: check_block(checker, statement); break;
    case STMT_IF:
        statement->expr = check_condition(checker, statement->expr);
        check_statement(checker, statement->body);
        check_statement(checker, statement->otherwise);
        break;
    case STMT_SWITCH: check_switch(checker, statement); break;
    case STMTS_LOOP: check_loop(checker, statement); break;
    case STMT_LABEL:
        checker->label_count++;
        statement->label->guard = checker->guard;
        check_statement(checker, statement->body);
        break;
    case STMT_CASE:
    case STMT_DEFAULT:
        check_case(checker, statement);
        check_statement(checker, statement->body);
        break;
    case STMT_GOTO:
        statement->exit.from = checker->guard;
        VECTOR_PUSH(NULL, checker->gotos, statement);
        break;
    case STMT_COMPUTED_GOTO: check_computed_goto(checker, statement); break;
    case STMT_CONTINUE:
    case STMT_BREAK: check_break_or_continue(checker, statement); break;
    case STMT_RETURN: check_return(checker, statement); break;
    case STMT_ASM: check_asm(checker, statement); break;
    case STMT_DECLARATION: check_declaration(checker, statement->declaration); break;
    case STMT_FUNCTION: check_function(checker, statement->function); break;
    case STMT_STATIC_ASSERT: check_static_assert(checker, statement); break;
    case STMT_ATTRIBUTES:
        attribute_read(checker, statement->attributes, &(ParsedAttributes){0});
        break;
    case STMT_EMPTY:
    case STMT_LOCAL_LABEL:
    case STMT_KIND_COUNT: break;
    }
}

void check_statement(Checker *checker, AstStmt *statement) {
    if (!statement)
        return;
    uint32_t entries = checker->label_count + checker->case_count;
    check_by_kind(checker, statement);
    statement->has_label = checker->label_count + checker->case_count != entries;
}
