/* Statements become blocks and the jumps between them.
 *
 * The builder has no block where control cannot come. There a statement is skipped, unless a label
 * in it lets control back in. That is how `if (0)` and the code after `return` disappear.
 */
#include "lower/debug.h"
#include "lower/gnu/gnu.h"
#include "lower/sanitize/sanitize.h"
#include "lower/vector/vector.h"

/* Gives a block that starts here, for jumps that are yet to be made. */
static IrBlock *start_target(Lowering *lower) {
    IrBlock *block = lower->ir.block;
    if (!block || block->first || block == lower->ir.function->layout.items[0])
        ir_start_block(&lower->ir, lower_new_block(lower));
    return lower->ir.block;
}

void lower_stop(Lowering *lower) {
    if (lower->options.keeps_variables)
        lower_emit(lower, IR_STOP, IR_VOID, IR_NONE);
}

static bool is_constant_test(const AstExpr *test, bool truth) {
    return test->kind == EXPR_INTEGER && (test->bits[0] || test->bits[1]) == truth;
}

static void branch_if_reachable(Lowering *lower, const AstExpr *test, IrBlock *if_true,
                                IrBlock *if_false) {
    if (lower->ir.block)
        lower_branch(lower, test, if_true, if_false, 0);
}

LabelTarget *lower_label_target(Lowering *lower, Label *label) {
    if (!label->lowered) {
        LabelTarget *target =
            lower_bind(lower, &label->lowered, ARENA_NEW(&lower->scratch, LabelTarget));
        target->block = lower_new_block(lower);
    }
    return label->lowered;
}

static IrBlock *jump_target(Lowering *lower, const AstStmt *jump) {
    if (jump->kind == STMT_GOTO)
        return lower_label_target(lower, jump->label)->block;
    if (jump->kind == STMT_BREAK)
        return lower->function.break_target;
    return jump->kind == STMT_CONTINUE ? lower->function.continue_target : NULL;
}

/* Where the statement goes, if it is only a jump. `if (x) break;` then needs no block of its own.
 */
static IrBlock *plain_jump_target(Lowering *lower, const AstStmt *stmt) {
    if (stmt->kind == STMT_BLOCK && stmt->body && !stmt->body->next)
        stmt = stmt->body;
    return stmt->exit.from == stmt->exit.to ? jump_target(lower, stmt) : NULL;
}

static void lower_if(Lowering *lower, const AstStmt *stmt) {
    if (stmt->expr->kind == EXPR_INTEGER && !stmt->has_label) {
        AstStmt *chosen = is_constant_test(stmt->expr, true) ? stmt->body : stmt->otherwise;
        if (chosen)
            lower_statement(lower, chosen);
        return;
    }
    IrBlock *shortcut = lower->options.keeps_lines ? NULL : plain_jump_target(lower, stmt->body);
    if (shortcut && UNLIKELY(lower->function.sanitizers) && sanitize_follows_scopes(lower))
        shortcut = NULL;
    IrBlock *then = shortcut ? shortcut : lower_new_block(lower);
    IrBlock *otherwise = lower_new_block(lower);
    branch_if_reachable(lower, stmt->expr, then, otherwise);
    if (!shortcut) {
        lower_join(lower, then);
        lower_statement(lower, stmt->body);
    }
    IrBlock *end = otherwise;
    if (stmt->otherwise) {
        end = lower_new_block(lower);
        ir_jump(&lower->ir, end);
        lower_join(lower, otherwise);
        lower_statement(lower, stmt->otherwise);
    }
    lower_join(lower, end);
}

static void lower_body(Lowering *lower, AstStmt *body, IrBlock *on_break, IrBlock *on_continue) {
    FunctionState *state = &lower->function;
    IrBlock *outer_break = state->break_target, *outer_continue = state->continue_target;
    state->break_target = on_break;
    state->continue_target = on_continue;
    if (UNLIKELY(state->sanitizers))
        sanitize_note_targets(lower, on_break, on_continue);
    lower_statement(lower, body);
    state->break_target = outer_break;
    state->continue_target = outer_continue;
}

/* The test is at the bottom, so each iteration takes one jump. `while` and `for` enter by jumping
 * to it.
 */
static void lower_loop(Lowering *lower, const AstStmt *stmt) {
    const AstExpr *test = stmt->expr && !is_constant_test(stmt->expr, true) ? stmt->expr : NULL;
    const AstExpr *step = stmt->kind == STMT_FOR ? stmt->step : NULL;
    bool never_repeats = test && is_constant_test(test, false);
    if (never_repeats && stmt->kind != STMT_DO && !stmt->body->has_label)
        return;
    IrBlock *next_iteration = lower_new_block(lower), *end = lower_new_block(lower);
    IrBlock *entrance = NULL;
    if (test && stmt->kind != STMT_DO) {
        entrance = step ? lower_new_block(lower) : next_iteration;
        ir_jump(&lower->ir, entrance);
    }
    bool runs_once = stmt->kind == STMT_DO && never_repeats;
    IrBlock *top = runs_once ? NULL : start_target(lower);
    lower_body(lower, stmt->body, end, next_iteration);

    if (lower_join(lower, next_iteration) && step) {
        lower->ir.location = stmt->location;
        lower_begin_statement(lower, step->location);
        lower_discard(lower, step);
    }
    if (entrance && step)
        lower_join(lower, entrance);
    if (test && !runs_once)
        lower_begin_statement(lower, test->location);
    if (!test)
        ir_jump(&lower->ir, top);
    else if (!runs_once)
        branch_if_reachable(lower, test, top, end);
    lower_join(lower, end);
}

/* In C89 a loop is no block, so a compound literal in one lasts beyond it. */
static void lower_for(Lowering *lower, const AstStmt *stmt) {
    bool declares = stmt->start && stmt->start->kind == STMT_DECLARATION;
    BlockScope scope = declares ? lower_open_scope(lower) : (BlockScope){0};
    if (stmt->start)
        lower_statement(lower, stmt->start);
    lower_loop(lower, stmt);
    lower_leave(lower, stmt->exit, true);
    if (declares)
        lower_close_scope(lower, scope);
}

/* ---- Switches ---- */

/* The IR orders cases as signed, which cuts in two an unsigned range that spans the sign bit. */
static void emit_switch(Lowering *lower, const AstStmt *stmt, IrValue value, IrBlock *otherwise) {
    IrType bits = stmt->expr->type->size == 8 ? IR_I64 : IR_S32;
    int64_t largest = bits == IR_I64 ? INT64_MAX : INT32_MAX;
    IrSwitchArm *arms = ARENA_UNCLEARED(&lower->scratch, IrSwitchArm, stmt->cases->list.count + 1);
    uint32_t count = 0;
    VECTOR_EACH (each, stmt->cases->list) {
        IrSwitchArm arm = {ir_extend_bits(bits, (int64_t)(*each)->expr->bits[0]),
                           ir_extend_bits(bits, (int64_t)(*each)->last->bits[0]), (*each)->lowered};
        if (arm.low > arm.high) {
            arms[count++] = (IrSwitchArm){arm.low, largest, arm.target};
            arm.low = -largest - 1;
        }
        arms[count++] = arm;
    }
    ir_switch(&lower->ir, value, otherwise, arms, count);
}

/* The body comes first, to learn each case's block. Then we go back and finish the head. */
static void lower_switch(Lowering *lower, const AstStmt *stmt) {
    Value value = lower_value(lower, stmt->expr);
    IrBuilder head = lower->ir;
    IrBlock *end = lower_new_block(lower);
    bool is_wide = !lower_is_word(stmt->expr->type);
    lower->ir.block = NULL;
    lower_body(lower, stmt->body, end, lower->function.continue_target);
    ir_jump(&lower->ir, end);

    lower->ir = head;
    IrBlock *otherwise = stmt->cases->otherwise ? stmt->cases->otherwise->lowered : end;
    if (is_wide)
        lower_int128_switch(lower, stmt, value, otherwise);
    else
        emit_switch(lower, stmt, value.first, otherwise);
    lower_join(lower, end);
}

/* ---- Blocks and returns ---- */

static void lower_return(Lowering *lower, const AstStmt *stmt) {
    const Type *type = lower->function.source->symbol->type->base;
    Value value = {0};
    bool has_value = stmt->expr && type->kind != TYPE_VOID;
    lower_mark(lower, stmt->location);
    if (has_value)
        value = lower_value(lower, stmt->expr);
    else if (stmt->expr)
        lower_discard(lower, stmt->expr);
    if (has_value && UNLIKELY(lower->function.sanitizers))
        sanitize_result(lower, value.first);
    if (UNLIKELY(lower->function.cleanup) && !type->is_variable &&
        lower_shared_return(lower, value))
        return;
    if (UNLIKELY(type->is_variable))
        value = lower_variable_result(lower, type, value);
    else if (has_value && lower_is_pair(type))
        value = lower_spill(lower, type, value).at;
    else if (has_value && stmt->exit.from != stmt->exit.to)
        value = lower_detach(lower, type, value);
    else if (has_value && UNLIKELY(type->kind == TYPE_VECTOR))
        value = lower_vector_handed_over(lower, type, value);
    lower_leave(lower, stmt->exit, false);
    lower->ir.location = stmt->location;
    if (!value.first)
        lower_stop(lower);
    lower_return_value(lower, value.first);
}

/* Gives the value of the last item, if a `type` says that there is one. */
static Value lower_block(Lowering *lower, const AstStmt *block, const Type *type) {
    BlockScope scope = lower_open_scope(lower);
    Value value = {0};
    for (AstStmt *item = block->body; item; item = item->next) {
        if (type && !item->next)
            value = lower_detach(lower, type, lower_value(lower, item->expr));
        else
            lower_statement(lower, item);
    }
    if (block->exit.from != block->exit.to) {
        lower->ir.location = block->end;
        lower_leave(lower, block->exit, true);
    }
    lower_close_scope(lower, scope);
    return value;
}

Value lower_statement_expression(Lowering *lower, const AstExpr *expr) {
    if (UNLIKELY(lower->function.source->nest))
        lower_await_jumps(lower, expr->block->exit.to);
    return lower_block(lower, expr->block, expr->type->kind == TYPE_VOID ? NULL : expr->type);
}

static void lower_labelled(Lowering *lower, AstStmt *stmt) {
    lower_note_entry_point(lower);
    /* As in gcc, coverage counts cases in a row as one, on the line of the first. */
    IrValue mark = lower->function.case_mark;
    bool is_joined =
        mark && stmt->kind != STMT_LABEL && lower->ir.block && lower->ir.block->last == mark;
    if (stmt->kind != STMT_LABEL) {
        stmt->lowered = is_joined ? lower->ir.block : start_target(lower);
    } else if (stmt->label->is_used) {
        if (stmt->label->is_address_taken)
            lower_label_landing(lower, stmt->label);
        ir_start_block(&lower->ir, lower_label_target(lower, stmt->label)->block);
    }
    IrValue own = is_joined ? mark : lower_mark(lower, stmt->location);
    lower->function.case_mark = stmt->kind == STMT_LABEL ? IR_NONE : own;
    if (UNLIKELY(lower->function.sanitizers))
        sanitize_label(lower);
    if (stmt->body)
        lower_statement(lower, stmt->body);
}

/* For a debugger. The others only hold statements, or in a loop's case are noted at each test. */
static bool is_place_to_stop(const AstStmt *stmt) {
    return stmt->kind == STMT_EXPRESSION || stmt->kind == STMT_DECLARATION ||
           stmt->kind == STMT_IF || stmt->kind == STMT_SWITCH || stmt->kind == STMT_RETURN ||
           stmt->kind == STMT_GOTO || stmt->kind == STMT_COMPUTED_GOTO ||
           stmt->kind == STMT_BREAK || stmt->kind == STMT_CONTINUE || stmt->kind == STMT_ASM;
}

void lower_statement(Lowering *lower, AstStmt *stmt) {
    if (!lower->ir.block && !stmt->has_label && stmt->kind != STMT_DECLARATION)
        return;
    uint32_t temporaries = lower->function.temporaries.count;
    Location outer = lower->ir.location;
    lower->ir.location = stmt->location;
    if (UNLIKELY(lower->ir.function->notes) && is_place_to_stop(stmt))
        lower_debug_statement(lower, stmt->location);
    switch ((AstStmtKind)stmt->kind) {
    case STMT_EXPRESSION: lower_discard(lower, stmt->expr); break;
    case STMT_DECLARATION: lower_declaration(lower, stmt->declaration); break;
    case STMT_BLOCK: lower_block(lower, stmt, NULL); break;
    case STMT_IF: lower_if(lower, stmt); break;
    case STMT_SWITCH: lower_switch(lower, stmt); break;
    case STMT_WHILE:
    case STMT_DO: lower_loop(lower, stmt); break;
    case STMT_FOR: lower_for(lower, stmt); break;
    case STMTS_LABELLED: lower_labelled(lower, stmt); break;
    case STMT_GOTO:
    case STMT_BREAK:
    case STMT_CONTINUE:
        lower_mark(lower, stmt->location);
        lower_stop(lower);
        lower_leave(lower, stmt->exit, true);
        if (UNLIKELY(lower->function.sanitizers))
            sanitize_jump(lower, jump_target(lower, stmt));
        ir_jump(&lower->ir, jump_target(lower, stmt));
        break;
    case STMT_COMPUTED_GOTO:
        lower_computed_goto(lower, lower_value(lower, stmt->expr).first);
        break;
    case STMT_RETURN: lower_return(lower, stmt); break;
    case STMT_ASM: lower_asm(lower, stmt->assembly); break;
    case STMT_FUNCTION: lower_nested_definition(lower, stmt->function); break;
    case STMT_EMPTY:
    case STMT_STATIC_ASSERT:
    case STMT_LOCAL_LABEL:
    case STMT_ATTRIBUTES:
    case STMT_KIND_COUNT: break;
    }
    if (lower->function.temporaries.count > temporaries)
        lower_end_temporaries(lower, temporaries);
    /* A jump that follows is the enclosing statement's, but a debugger must not go back there. */
    if (!lower->options.debug_level)
        lower->ir.location = outer;
}
