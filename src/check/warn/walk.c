/* The walk over a checked external declaration that looks for things to warn of.
 *
 * It goes in the order of execution, and keeps track of whether control can get to where it is.
 * That alone finds a missing `return` and a case that falls through; the rest it hands to the other
 * files here. A label that only a later goto leads to is taken to be out of reach, which can lose
 * a warning but never adds one.
 */
#include "check/builtin/builtin.h"
#include "check/constant/constant.h"
#include "check/warn/warn.h"

/* Where two paths meet, the greater holds. */
typedef enum Reachability {
    UNREACHABLE,  /* control cannot get here */
    JUST_ENTERED, /* it can, but has done nothing since a label or `[[fallthrough]]` */
    MID_SEQUENCE
} Reachability;

typedef enum Truth { NEVER, SOMETIMES, ALWAYS } Truth;

/* The flow that arrives at the targets of `break` and `continue`, and the switch around. */
typedef struct Jumps {
    Reachability broken, continued;
    const AstStmt *switch_statement;
    bool is_switch_reached;
    uint32_t switch_branches; /* how many are around its own cases */
} Jumps;

typedef struct FlowVisitor {
    Checker *checker;
    Reachability flow;
    bool calls_free;
    Location last; /* of the latest statement that did something */
    Jumps jumps;
    Map reached_labels;
    ControlNesting here;
    Locals locals;
} FlowVisitor;

static Truth walk_value(FlowVisitor *visitor, const AstExpr *expr);
static void walk_discarded(FlowVisitor *visitor, const AstExpr *expr);
static void walk_statement(FlowVisitor *visitor, const AstStmt *statement);

/* ---- Expressions ---- */

/* Walks what an lvalue's address depends on. Gives the variable that it is a part of, or NULL. */
static const Symbol *walk_lvalue(FlowVisitor *visitor, const AstExpr *expr, bool only_address) {
    if (expr->kind == EXPR_NAME)
        return expr->symbol;
    if (expr->kind == EXPR_MEMBER || expr->kind == EXPR_REAL || expr->kind == EXPR_IMAGINARY)
        return walk_lvalue(visitor, expr->left, only_address);
    if (expr->kind != EXPR_INDEX) {
        walk_value(visitor, expr);
        return NULL;
    }
    if (visitor->flow)
        warn_of_index(visitor->checker, expr, only_address);
    walk_value(visitor, expr->right);
    if (expr->left->kind == EXPR_ADDRESS && expr->left->is_implicit)
        return walk_lvalue(visitor, expr->left->left, only_address);
    walk_value(visitor, expr->left);
    return NULL;
}

static void walk_store(FlowVisitor *visitor, const AstExpr *target, bool only_stores) {
    const Symbol *variable = walk_lvalue(visitor, target, false);
    if (variable)
        warn_note_store(&visitor->locals, variable, only_stores);
}

/* Enters code that runs only if a test, of this truth, holds. */
static void start_branch(FlowVisitor *visitor, Reachability before, Truth truth) {
    visitor->flow = truth == NEVER ? UNREACHABLE : before;
    visitor->here.branches++;
}

static Reachability end_branch(FlowVisitor *visitor) {
    visitor->here.branches--;
    return visitor->flow;
}

static Truth walk_logic(FlowVisitor *visitor, const AstExpr *expr) {
    bool is_and = expr->kind == EXPR_AND;
    Truth left = walk_value(visitor, expr->left), goes_on = is_and ? left : ALWAYS - left;
    Reachability before = visitor->flow;
    start_branch(visitor, before, goes_on);
    Truth right = walk_value(visitor, expr->right);
    if (end_branch(visitor) == UNREACHABLE) {
        visitor->flow = goes_on == ALWAYS ? UNREACHABLE : before;
        return is_and ? NEVER : ALWAYS;
    }
    return is_and ? MIN(left, right) : MAX(left, right);
}

static Truth walk_conditional(FlowVisitor *visitor, const AstExpr *expr) {
    Truth test = walk_value(visitor, expr->test);
    Reachability before = visitor->flow;
    start_branch(visitor, before, test);
    Truth left = walk_value(visitor, expr->left);
    Reachability after = end_branch(visitor);
    start_branch(visitor, before, ALWAYS - test);
    Truth right = walk_value(visitor, expr->right);
    if (end_branch(visitor) == UNREACHABLE)
        right = left;
    visitor->flow = MAX(visitor->flow, after);
    return after == UNREACHABLE || left == right ? right : SOMETIMES;
}

static bool has_noreturn(const Symbol *symbol) {
    for (; symbol; symbol = symbol->written_typedef)
        if (symbol->attributes && (symbol->attributes->flags & ATTRIBUTE_NORETURN))
            return true;
    return false;
}

/* gcc knows `exit` and its kin even if the program declares them itself. */
bool warn_never_returns(const AstExpr *call) {
    if (call->kind == EXPR_BUILTIN)
        return call->op == BUILTIN_UNREACHABLE || call->op == BUILTIN_TRAP;
    const Symbol *callee = warn_callee(call);
    if (call->callee->kind == EXPR_MEMBER || call->callee->kind == EXPR_ARROW)
        return has_noreturn(call->callee->member->written_typedef);
    return has_noreturn(callee) ||
           (callee && callee->linkage == LINKAGE_EXTERNAL && call->type->kind == TYPE_VOID &&
            library_never_returns(callee->name->text));
}

static Truth walk_call(FlowVisitor *visitor, const AstExpr *call) {
    Truth first = SOMETIMES;
    for (uint32_t i = call->arguments.count; i--;)
        first = walk_value(visitor, call->arguments.items[i]);
    if (call->kind == EXPR_CALL) {
        walk_value(visitor, call->callee);
        visitor->calls_free |= warn_is_call_of_free(call);
        const Symbol *callee = warn_callee(call);
        if (callee && call->callee->type->base->is_variadic)
            warn_of_format(visitor->checker, call, callee, visitor->flow);
        if (callee && visitor->flow)
            warn_of_call(visitor->checker, call, callee);
    } else if (call->op == BUILTIN_ALLOCA && visitor->flow) {
        REPORT(visitor->checker, call->location, ALLOCA);
    }
    if (warn_never_returns(call))
        visitor->flow = UNREACHABLE;
    return call->kind == EXPR_BUILTIN && call->op == BUILTIN_EXPECT ? first : SOMETIMES;
}

static void walk_initializer(FlowVisitor *visitor, const Initializer *initializer) {
    if (initializer->setup)
        walk_value(visitor, initializer->setup);
    /* A range designator gives one value to many elements. */
    const AstExpr *previous = NULL;
    VECTOR_EACH (store, initializer->values) {
        if (store->value != previous)
            walk_value(visitor, store->value);
        previous = store->value;
    }
}

static Truth walk_statement_expression(FlowVisitor *visitor, const AstExpr *expr) {
    for (const AstStmt *item = expr->block->body; item; item = item->next) {
        if (!item->next && expr->type->kind != TYPE_VOID)
            return walk_value(visitor, item->expr);
        walk_statement(visitor, item);
    }
    return SOMETIMES;
}

static Truth truth_of(const AstExpr *literal) {
    return scalar_is_zero(literal->type, scalar_of(literal)) ? NEVER : ALWAYS;
}

static Truth walk_operands(FlowVisitor *visitor, const AstExpr *expr) {
    warn_of_precedence(visitor->checker, expr);
    if (expr_is_comparison(expr->kind))
        warn_of_string_comparison(visitor->checker, expr);
    if (expr_is_logical(expr->kind))
        return walk_logic(visitor, expr);
    Truth left = walk_value(visitor, expr->left), right = walk_value(visitor, expr->right);
    if (expr->kind == EXPR_BIT_AND && (left == NEVER || right == NEVER))
        return NEVER;
    if (right != NEVER || !expr_is_equality(expr->kind))
        return SOMETIMES;
    return expr->kind == EXPR_EQUAL ? ALWAYS - left : left;
}

/* Tells whether the value is other than zero. */
static Truth walk_value(FlowVisitor *visitor, const AstExpr *expr) {
    switch ((AstExprKind)expr->kind) {
    case EXPR_INTEGER: return expr->bits[0] || expr->bits[1] ? ALWAYS : NEVER;
    case EXPR_FLOAT: return truth_of(expr);
    case EXPR_NAME:
        if (visitor->flow)
            warn_note_read(visitor->checker, &visitor->locals, expr, &visitor->here);
        return expr->symbol->constant ? truth_of(expr->symbol->constant) : SOMETIMES;
    case EXPR_COMPOUND_LITERAL: walk_initializer(visitor, expr->literal->initializer); break;
    case EXPR_INDEX:
    case EXPR_MEMBER:
    case EXPR_REAL:
    case EXPR_IMAGINARY: walk_lvalue(visitor, expr, false); break;
    case EXPR_ADDRESS:
        walk_lvalue(visitor, expr->left, true);
        return expr->left->kind == EXPR_STRING ? ALWAYS : SOMETIMES;
    case EXPR_DEREFERENCE:
    case EXPR_ARROW:
    case EXPR_NEGATE:
    case EXPR_COMPLEMENT: walk_value(visitor, expr->left); break;
    case EXPR_CONVERT:
        if (expr->type->kind != TYPE_VOID)
            return walk_value(visitor, expr->left);
        walk_lvalue(visitor, expr->left, true);
        break;
    case EXPR_NOT: return ALWAYS - walk_value(visitor, expr->left);
    case EXPRS_BINARY: return walk_operands(visitor, expr);
    case EXPR_COMMA:
        if (expr->is_implicit || warn_is_from_macro(visitor->checker, expr->location))
            walk_lvalue(visitor, expr->left, true);
        else
            walk_discarded(visitor, expr->left);
        return walk_value(visitor, expr->right);
    case EXPR_ASSIGN: {
        Truth truth = walk_value(visitor, expr->right);
        walk_store(visitor, expr->left, false);
        return truth;
    }
    case EXPR_COMPOUND_ASSIGN:
    case EXPR_POSTFIX:
        walk_value(visitor, expr->right);
        walk_value(visitor, expr->left);
        break;
    case EXPR_CONDITIONAL: return walk_conditional(visitor, expr);
    case EXPR_CALL:
    case EXPR_BUILTIN: return walk_call(visitor, expr);
    case EXPR_STATEMENT: return walk_statement_expression(visitor, expr);
    case EXPR_STRING:
    case EXPR_LABEL_ADDRESS:
    case EXPRS_ONLY_UNCHECKED: break;
    }
    return SOMETIMES;
}

static void walk_discarded(FlowVisitor *visitor, const AstExpr *expr) {
    if (expr->kind == EXPR_ASSIGN) {
        walk_value(visitor, expr->right);
        walk_store(visitor, expr->left, true);
    } else {
        if ((expr->kind == EXPR_POSTFIX || expr->kind == EXPR_COMPOUND_ASSIGN) &&
            expr->left->kind == EXPR_NAME)
            warn_note_update(&visitor->locals, expr->left->symbol);
        warn_of_unused_value(visitor->checker, expr);
        walk_lvalue(visitor, expr, false);
    }
}

static Truth walk_condition(FlowVisitor *visitor, const AstExpr *test) {
    warn_of_condition(visitor->checker, test);
    return walk_value(visitor, test);
}

/* ---- Statements ---- */

static void note_work(FlowVisitor *visitor, Location location) {
    visitor->flow = visitor->flow ? MID_SEQUENCE : UNREACHABLE;
    visitor->last = location;
}

static void walk_declaration(FlowVisitor *visitor, const AstDeclaration *declaration) {
    if (declaration->layout)
        walk_value(visitor, declaration->layout->call);
    for (const AstDeclarator *item = ast_first_declarator(declaration); item; item = item->next) {
        if (!visitor->checker->function) {
            warn_note_static(visitor->checker, item->symbol);
            continue;
        }
        if (item->sizes)
            walk_value(visitor, item->sizes);
        warn_note_declared(visitor->checker, &visitor->locals, item->symbol, item->value,
                           &visitor->here);
        if (item->initializer)
            walk_initializer(visitor, item->initializer);
    }
}

static void walk_if(FlowVisitor *visitor, const AstStmt *statement) {
    Truth test = walk_condition(visitor, statement->expr);
    warn_of_empty_body(visitor->checker, statement);
    if (test == SOMETIMES)
        note_work(visitor, statement->location);
    Reachability before = visitor->flow;
    start_branch(visitor, before, test);
    walk_statement(visitor, statement->body);
    Reachability after = end_branch(visitor);
    start_branch(visitor, before, ALWAYS - test);
    walk_statement(visitor, statement->otherwise);
    end_branch(visitor);
    visitor->flow = MAX(visitor->flow, after);
    if (after == UNREACHABLE && !statement->otherwise)
        visitor->last = statement->location;
}

static void walk_loop(FlowVisitor *visitor, const AstStmt *loop) {
    walk_statement(visitor, loop->start);
    Jumps outer = visitor->jumps;
    ControlNesting outside = visitor->here;
    visitor->jumps.broken = visitor->jumps.continued = UNREACHABLE;
    visitor->here.loops++;
    visitor->here.loop_branches = visitor->here.branches;
    visitor->here.follows_continue = false;

    bool tests_first = loop->expr && loop->kind != STMT_DO;
    Truth test = tests_first ? walk_condition(visitor, loop->expr) : ALWAYS;
    Reachability finished = test == ALWAYS ? UNREACHABLE : visitor->flow;
    start_branch(visitor, visitor->flow, test);
    visitor->here.loop_branches++;
    walk_statement(visitor, loop->body);
    visitor->flow = MAX(visitor->flow, visitor->jumps.continued);
    if (loop->step)
        walk_discarded(visitor, loop->step);
    if (loop->kind == STMT_DO)
        test = walk_condition(visitor, loop->expr);
    if (test != ALWAYS)
        finished = MAX(finished, visitor->flow);

    visitor->flow = MAX(finished, visitor->jumps.broken);
    visitor->jumps = outer;
    outside.follows_jump = true;
    visitor->here = outside;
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
    walk_value(visitor, statement->expr);
    note_work(visitor, statement->location);
    Reachability skipped =
        statement->cases->otherwise || may_cover_all(statement) ? UNREACHABLE : visitor->flow;
    Jumps outer = visitor->jumps;
    visitor->jumps = (Jumps){UNREACHABLE, outer.continued, statement, visitor->flow != UNREACHABLE,
                             visitor->here.branches + 1};
    start_branch(visitor, visitor->flow, NEVER);
    walk_statement(visitor, statement->body);
    end_branch(visitor);
    visitor->flow = MAX(MAX(visitor->flow, skipped), visitor->jumps.broken);
    outer.continued = visitor->jumps.continued;
    visitor->jumps = outer;
}

static void walk_case(FlowVisitor *visitor, const AstStmt *label) {
    /* A case inside an `if` or a loop was put there on purpose. */
    if (visitor->flow == MID_SEQUENCE && visitor->here.branches == visitor->jumps.switch_branches)
        warn_of_falling_through(visitor->checker, visitor->last, label);
    const AstStmt *switch_statement = visitor->jumps.switch_statement;
    bool is_chosen = switch_statement->expr->kind != EXPR_INTEGER ||
                     label == (warn_find_case(switch_statement->cases, switch_statement->expr)
                                   ?: switch_statement->cases->otherwise);
    if (visitor->flow || (is_chosen && visitor->jumps.is_switch_reached))
        visitor->flow = JUST_ENTERED;
    walk_statement(visitor, label->body);
}

static void walk_label(FlowVisitor *visitor, const AstStmt *statement) {
    warn_of_unused_label(visitor->checker, statement);
    if (visitor->flow || map_get(&visitor->reached_labels, (uintptr_t)statement->label))
        visitor->flow = JUST_ENTERED;
    walk_statement(visitor, statement->body);
}

static void walk_jump(FlowVisitor *visitor, const AstStmt *jump) {
    if (jump->kind == STMT_BREAK) {
        visitor->jumps.broken = MAX(visitor->jumps.broken, visitor->flow);
    } else if (jump->kind == STMT_CONTINUE) {
        visitor->jumps.continued = MAX(visitor->jumps.continued, visitor->flow);
        visitor->here.follows_continue = true;
    } else if (jump->kind == STMT_GOTO) {
        if (visitor->flow)
            map_put(&visitor->checker->ast->arena, &visitor->reached_labels, (uintptr_t)jump->label,
                    jump->label);
    } else if (jump->expr) {
        walk_value(visitor, jump->expr);
    }
    visitor->flow = UNREACHABLE;
    visitor->here.follows_jump = true;
}

static void walk_asm(FlowVisitor *visitor, const AstAsm *assembly) {
    for (const AstAsmOperand *operand = assembly->inputs; operand; operand = operand->next)
        walk_lvalue(visitor, operand->value, true);
    for (const AstAsmOperand *operand = assembly->outputs; operand; operand = operand->next)
        walk_store(visitor, operand->value, false);
}

static void walk_function(Checker *checker, AstFunction *function) {
    FlowVisitor *visitor = &(FlowVisitor){.checker = checker, .flow = JUST_ENTERED};
    Symbol *symbol = function->symbol;
    AstFunction *outer = checker->function;
    warn_note_static(checker, symbol);
    checker->function = function;
    VECTOR_EACH (parameter, function->parameters)
        warn_note_declared(checker, &visitor->locals, parameter->symbol, true, &visitor->here);
    walk_statement(visitor, function->body);
    warn_of_locals(checker, &visitor->locals);
    warn_of_paths(checker, function, visitor->calls_free);
    checker->function = outer;

    /* C17 5.1.2.2.3. And gcc looks at an inline function only if it is used. A naked one
     * returns by asm.
     */
    bool is_excused =
        (checker->language->year >= 1999 && strcmp(symbol->name->text, "main") == 0) ||
        symbol->is_inline || has_noreturn(symbol) || (symbol->attributes->flags & ATTRIBUTE_NAKED);
    if (visitor->flow && symbol->type->base->kind != TYPE_VOID && !is_excused)
        REPORT(checker, function->end, MISSING_RETURN, symbol->name->text,
               check_type_text(checker, symbol->type->base));
}

static void walk_statement(FlowVisitor *visitor, const AstStmt *statement) {
    if (!statement)
        return;
    switch ((AstStmtKind)statement->kind) {
    case STMT_EXPRESSION:
        if (statement->expr->kind != EXPR_CONVERT && !is_literal(statement->expr))
            note_work(visitor, statement->location);
        walk_discarded(visitor, statement->expr);
        break;
    case STMT_BLOCK:
        for (const AstStmt *item = statement->body; item; item = item->next) {
            walk_statement(visitor, item);
            if (item->next && (stmt_is_selection(item->kind) || stmt_is_loop(item->kind)))
                warn_of_indentation(visitor->checker, item);
        }
        break;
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
    case STMT_ATTRIBUTES: visitor->flow = MIN(visitor->flow, JUST_ENTERED); break;
    case STMT_EMPTY:
    case STMT_STATIC_ASSERT:
    case STMT_LOCAL_LABEL:
    case STMT_KIND_COUNT: break;
    }
}

void warn_walk_external(Checker *checker, const AstStmt *external) {
    walk_statement(&(FlowVisitor){.checker = checker, .flow = JUST_ENTERED}, external);
}
