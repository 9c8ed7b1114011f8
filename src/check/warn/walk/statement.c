/* The walk through statements, which follows where control can go, and the end of a function. */
#include "check/constant/constant.h"
#include "check/warn/buffer/buffer.h"
#include "check/warn/paths/paths.h"
#include "check/warn/walk/private.h"

static void note_work(FlowVisitor *visitor, Location location) {
    visitor->flow |= visitor->flow ? HAS_WORKED : 0;
    visitor->last = location;
}

static void walk_declaration(FlowVisitor *visitor, const AstDeclaration *declaration) {
    if (declaration->layout && visitor->checker->function)
        walk_value(visitor, declaration->layout->call);
    for (const AstDeclarator *item = ast_first_declarator(declaration); item; item = item->next) {
        if (!visitor->checker->function) {
            warn_note_static(visitor->checker, item->symbol);
            continue;
        }
        if (item->sizes)
            walk_value(visitor, item->sizes);
        Local *local = warn_note_declared(visitor->checker, &visitor->locals, item->symbol,
                                          item->value, &visitor->here);
        visitor->locals.has_cleanup |= local && item->symbol->attributes->cleanup;
        if (item->initializer)
            walk_initializer(visitor, item->initializer);
        if (local && item->initializer) {
            warn_note_value(visitor->checker, &visitor->locals, local, warn_initial_value(item));
        } else if (local && !local->is_set && item->symbol->type->kind != TYPE_ARRAY) {
            local->unset_bit = visitor->next_variable;
            visitor->next_variable <<= 1;
            visitor->flow |= visitor->flow ? local->unset_bit : 0;
        }
    }
}

static void walk_block(FlowVisitor *visitor, const AstStmt *block) {
    Locals *locals = &visitor->locals;
    const AstStmt *outer = locals->block, *previous = NULL;
    Flow next_variable = visitor->next_variable;
    locals->block = block;
    locals->block_depth++;
    for (const AstStmt *item = block->body; item; previous = item, item = item->next) {
        visitor->previous = item->kind == STMT_EXPRESSION ? previous : NULL;
        walk_statement(visitor, item);
        if (item->next && (stmt_is_selection(item->kind) || stmt_is_loop(item->kind)))
            warn_of_indentation(visitor->checker, item);
    }
    visitor->previous = NULL;
    visitor->next_variable = next_variable;
    locals->block_depth--;
    locals->block = outer;
}

/* In the arm of `if (!p)`, and only there, the value of `p` is null. */
static void walk_arm(FlowVisitor *visitor, const AstExpr *test, bool result, const AstStmt *arm) {
    Local *local = warn_null_variable(visitor->checker, test, result);
    if (!local) {
        walk_statement(visitor, arm);
        return;
    }
    const AstExpr *before = local->current;
    const AstExpr *null = make_integer(visitor->checker, test->location, local->symbol->type, 0);
    uint32_t region = local->region;
    warn_set_current(&visitor->locals, local, null);
    walk_statement(visitor, arm);
    if (local->current == null) {
        local->current = before;
        local->region = region;
        local->is_current_tested = true;
    }
}

static void walk_if(FlowVisitor *visitor, const AstStmt *statement) {
    Truth test = walk_condition(visitor, statement);
    warn_of_empty_body(visitor->checker, statement);
    if (test == SOMETIMES)
        note_work(visitor, statement->location);
    Flow before = visitor->flow;
    uint32_t outer = start_condition(visitor, statement->expr);
    start_branch(visitor, before, test);
    walk_arm(visitor, statement->expr, true, statement->body);
    Flow after = end_branch(visitor);
    start_branch(visitor, before, ALWAYS - test);
    if (statement->otherwise)
        walk_arm(visitor, statement->expr, false, statement->otherwise);
    /* After an arm that leaves, the rest depends on the test too. */
    if (end_branch(visitor) != UNREACHABLE && after != UNREACHABLE)
        visitor->locals.condition = outer;
    visitor->flow |= after;
    if (after == UNREACHABLE && !statement->otherwise)
        visitor->last = statement->location;
}

static void walk_loop(FlowVisitor *visitor, const AstStmt *loop) {
    walk_statement(visitor, loop->start);
    Jumps outer = visitor->jumps;
    ControlNesting outside = visitor->here;
    visitor->jumps.broken = visitor->jumps.continued = UNREACHABLE;
    visitor->here.loops++;
    warn_end_all_regions(&visitor->locals);
    visitor->here.loop_branches = visitor->here.branches;
    visitor->here.follows_continue = false;

    bool tests_first = loop->expr && loop->kind != STMT_DO;
    Truth test = tests_first ? walk_condition(visitor, loop) : ALWAYS;
    Flow finished = test == ALWAYS ? UNREACHABLE : visitor->flow;
    uint32_t condition = tests_first ? start_condition(visitor, loop->expr) : 0;
    start_branch(visitor, visitor->flow, test);
    visitor->here.loop_branches++;
    walk_statement(visitor, loop->body);
    visitor->flow |= visitor->jumps.continued;
    warn_end_all_regions(&visitor->locals);
    if (loop->step)
        walk_whole_discarded(visitor, loop->step);
    if (loop->kind == STMT_DO)
        test = walk_condition(visitor, loop);
    if (test != ALWAYS)
        finished |= visitor->flow;
    if (tests_first)
        visitor->locals.condition = condition;

    visitor->flow = finished | visitor->jumps.broken;
    visitor->jumps = outer;
    outside.follows_jump = true;
    visitor->here = outside;
    visitor->locals.regions.count--;
}

/* Whether the cases may well cover every value that there can be. */
static bool may_cover_all(const AstStmt *statement) {
    const AstExpr *value = statement->expr;
    const AstCases *cases = statement->cases;
    if (value->kind == EXPR_INTEGER)
        return warn_find_case(cases, value);
    VECTOR_EACH (label, cases->list)
        if ((*label)->last != (*label)->expr)
            return true;
    while (value->kind == EXPR_CONVERT)
        value = value->left;
    const Member *field = convert_bit_field_of(value);
    bool is_boolean = value->type->kind == TYPE_BOOL || expr_is_truth_value(value->kind);
    uint64_t width = is_boolean ? 1 : field ? field->bit_width : 8 * value->type->size;
    return width < 32 && cases->list.count >> width;
}

static void walk_switch(FlowVisitor *visitor, const AstStmt *statement) {
    warn_of_missing_cases(visitor->checker, statement);
    visitor->test_depth++;
    walk_whole(visitor, statement->expr);
    visitor->test_depth--;
    note_work(visitor, statement->location);
    Flow skipped =
        statement->cases->otherwise || may_cover_all(statement) ? UNREACHABLE : visitor->flow;
    Jumps outer = visitor->jumps;
    visitor->jumps =
        (Jumps){UNREACHABLE, outer.continued, statement, visitor->flow, visitor->here.branches + 1};
    uint32_t condition = start_condition(visitor, statement->expr);
    start_branch(visitor, visitor->flow, NEVER);
    walk_statement(visitor, statement->body);
    end_branch(visitor);
    visitor->locals.condition = condition;
    visitor->flow = visitor->flow | skipped | visitor->jumps.broken;
    outer.continued = visitor->jumps.continued;
    visitor->jumps = outer;
}

static void walk_case(FlowVisitor *visitor, const AstStmt *label) {
    warn_end_all_regions(&visitor->locals);
    /* A case inside an `if` or a loop was put there on purpose. */
    if ((visitor->flow & HAS_WORKED) && visitor->here.branches == visitor->jumps.switch_branches)
        warn_of_falling_through(visitor->checker, visitor->last, label);
    const AstStmt *switch_statement = visitor->jumps.switch_statement;
    bool is_chosen = switch_statement->expr->kind != EXPR_INTEGER ||
                     label == (warn_find_case(switch_statement->cases, switch_statement->expr)
                                   ?: switch_statement->cases->otherwise);
    visitor->flow = (visitor->flow | (is_chosen ? visitor->jumps.switched : 0)) & ~HAS_WORKED;
    walk_statement(visitor, label->body);
}

static void walk_label(FlowVisitor *visitor, const AstStmt *statement) {
    warn_of_unused_label(visitor->checker, statement);
    warn_end_all_regions(&visitor->locals);
    const Flow *jumped = map_get(&visitor->label_flows, (uintptr_t)statement->label);
    visitor->flow = (visitor->flow | (jumped ? *jumped : 0)) & ~HAS_WORKED;
    walk_statement(visitor, statement->body);
}

static void walk_goto(FlowVisitor *visitor, const Label *label) {
    Arena *arena = &visitor->checker->ast->arena;
    Flow *jumped = map_get(&visitor->label_flows, (uintptr_t)label);
    if (!jumped)
        map_put(arena, &visitor->label_flows, (uintptr_t)label, jumped = ARENA_NEW(arena, Flow));
    *jumped |= visitor->flow;
}

static void walk_jump(FlowVisitor *visitor, const AstStmt *jump) {
    if (jump->kind == STMT_BREAK) {
        visitor->jumps.broken |= visitor->flow;
    } else if (jump->kind == STMT_CONTINUE) {
        visitor->jumps.continued |= visitor->flow;
        visitor->here.follows_continue = true;
    } else if (jump->kind == STMT_GOTO) {
        walk_goto(visitor, jump->label);
    } else if (jump->expr) {
        walk_whole(visitor, jump->expr);
        if (jump->expr->type->kind == TYPE_POINTER)
            warn_note_returned_pointer(visitor->checker, &visitor->locals, jump->expr);
    }
    visitor->flow = UNREACHABLE;
    visitor->here.follows_jump = true;
}

static void walk_asm(FlowVisitor *visitor, const AstAsm *assembly) {
    for (const AstAsmOperand *operand = assembly->inputs; operand; operand = operand->next)
        walk_address(visitor, operand->value);
    for (const AstAsmOperand *operand = assembly->outputs; operand; operand = operand->next)
        walk_store(visitor, operand->value, NULL, false);
}

static void walk_function(Checker *checker, AstFunction *function) {
    FlowVisitor *visitor = &(FlowVisitor){.checker = checker,
                                          .flow = REACHED,
                                          .next_variable = FIRST_VARIABLE,
                                          .depth = function->depth,
                                          .locals.block = function->body};
    Symbol *symbol = function->symbol;
    AstFunction *outer = checker->function;
    warn_note_static(checker, symbol);
    checker->function = function;
    warn_start_region(checker, &visitor->locals);
    VECTOR_EACH (parameter, function->parameters)
        warn_note_declared(checker, &visitor->locals, parameter->symbol, true, &visitor->here);
    walk_statement(visitor, function->body);
    warn_of_locals(checker, &visitor->locals);
    warn_of_calls(checker, &visitor->locals);
    warn_of_paths(checker, &visitor->locals);
    warn_forget_locals(&visitor->locals);
    checker->function = outer;

    /* C17 5.1.2.2.3. And gcc looks at an inline function only if it is used. A naked one
     * returns by asm.
     */
    bool is_excused =
        (checker->language->year >= 1999 && strcmp(symbol->name->text, "main") == 0) ||
        symbol->is_inline || warn_has_noreturn(symbol) ||
        (symbol->attributes->flags & ATTRIBUTE_NAKED);
    if (visitor->flow && symbol->type->base->kind != TYPE_VOID && !is_excused)
        REPORT(checker, function->end, MISSING_RETURN, symbol->name->text,
               check_type_text(checker, symbol->type->base));
}

void walk_statement(FlowVisitor *visitor, const AstStmt *statement) {
    if (!statement)
        return;
    switch ((AstStmtKind)statement->kind) {
    case STMT_EXPRESSION:
        if (statement->expr->kind != EXPR_CONVERT && !is_literal(statement->expr))
            note_work(visitor, statement->location);
        walk_whole_discarded(visitor, statement->expr);
        break;
    case STMT_BLOCK: walk_block(visitor, statement); break;
    case STMT_IF: walk_if(visitor, statement); break;
    case STMT_SWITCH: walk_switch(visitor, statement); break;
    case STMTS_LOOP: walk_loop(visitor, statement); break;
    case STMT_LABEL: walk_label(visitor, statement); break;
    case STMT_CASE:
    case STMT_DEFAULT: walk_case(visitor, statement); break;
    case STMTS_JUMP: walk_jump(visitor, statement); break;
    case STMT_ASM: walk_asm(visitor, statement->assembly); break;
    case STMT_DECLARATION: walk_declaration(visitor, statement->declaration); break;
    case STMT_FUNCTION: walk_function(visitor->checker, statement->function); break;
    case STMT_ATTRIBUTES: visitor->flow &= ~HAS_WORKED; break;
    case STMT_EMPTY:
    case STMT_STATIC_ASSERT:
    case STMT_LOCAL_LABEL:
    case STMT_KIND_COUNT: break;
    }
}

/* -Wall has neither family, and their hooks in the checker are many. */
void warn_start_external(Checker *checker) {
    Diagnostics *diag = checker->diag;
    checker->minds_iso_c = diag_is_on(diag, DIAG_NOT_ISO_C) || diag_is_on(diag, DIAG_LONG_LONG) ||
                           diag_is_on(diag, DIAG_LATE_DECLARATION);
    checker->minds_conversions = diag_is_on(diag, DIAG_NARROWING) ||
                                 diag_is_on(diag, DIAG_SIGN_CONVERSION) ||
                                 diag_is_on(diag, DIAG_FLOAT_NARROWING);
}

void warn_walk_external(Checker *checker, const AstStmt *external) {
    walk_statement(&(FlowVisitor){.checker = checker, .flow = REACHED}, external);
}
