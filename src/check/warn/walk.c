/* The walk over a checked external declaration that looks for things to warn of.
 *
 * It goes in the order of execution, and keeps track of whether control can get to where it is.
 * That alone finds a missing `return` and a case that falls through; the rest it hands to the other
 * warn_ files. A label that only a later goto leads to is taken to be out of reach, which can lose
 * a warning but never adds one.
 */
#include "check/builtin/builtin.h"
#include "check/constant/constant.h"
#include "check/warn/warn.h"

/* Where two paths meet, the greater holds. */
typedef enum Flow {
    FLOW_NONE,  /* control cannot get here */
    FLOW_FRESH, /* it can, but has done nothing since a label or `[[fallthrough]]` */
    FLOW_BUSY
} Flow;

typedef enum Truth { NEVER, SOMETIMES, ALWAYS } Truth;

/* The flow that arrives at the targets of `break` and `continue`, and the switch around. */
typedef struct Jumps {
    Flow broken, continued;
    const AstStmt *choice;
    bool is_choice_reached;
    uint32_t choice_branches; /* how many are around its own cases */
} Jumps;

typedef struct Walk {
    Checker *checker;
    Flow flow;
    bool calls_free;
    Location last; /* of the latest statement that did something */
    Jumps jumps;
    Map reached_labels;
    Whereabouts here;
    Locals locals;
} Walk;

static Truth walk_value(Walk *walk, const AstExpr *expr);
static void walk_discarded(Walk *walk, const AstExpr *expr);
static void walk_statement(Walk *walk, const AstStmt *statement);

/* ---- Expressions ---- */

/* Walks what an lvalue's place depends on. Gives the variable that it is a part of, or NULL. */
static const Symbol *walk_place(Walk *walk, const AstExpr *expr, bool only_address) {
    if (expr->kind == EXPR_NAME)
        return expr->symbol;
    if (expr->kind == EXPR_MEMBER || expr->kind == EXPR_REAL || expr->kind == EXPR_IMAGINARY)
        return walk_place(walk, expr->left, only_address);
    if (expr->kind != EXPR_INDEX) {
        walk_value(walk, expr);
        return NULL;
    }
    if (walk->flow)
        warn_of_index(walk->checker, expr, only_address);
    walk_value(walk, expr->right);
    if (expr->left->kind == EXPR_ADDRESS && expr->left->is_implicit)
        return walk_place(walk, expr->left->left, only_address);
    walk_value(walk, expr->left);
    return NULL;
}

static void walk_store(Walk *walk, const AstExpr *target, bool only_stores) {
    const Symbol *variable = walk_place(walk, target, false);
    if (variable)
        warn_note_store(&walk->locals, variable, only_stores);
}

/* Enters code that runs only if a test, of this truth, holds. */
static void start_branch(Walk *walk, Flow before, Truth truth) {
    walk->flow = truth == NEVER ? FLOW_NONE : before;
    walk->here.branches++;
}

static Flow end_branch(Walk *walk) {
    walk->here.branches--;
    return walk->flow;
}

static Truth walk_logic(Walk *walk, const AstExpr *expr) {
    bool is_and = expr->kind == EXPR_AND;
    Truth left = walk_value(walk, expr->left), goes_on = is_and ? left : ALWAYS - left;
    Flow before = walk->flow;
    start_branch(walk, before, goes_on);
    Truth right = walk_value(walk, expr->right);
    if (end_branch(walk) == FLOW_NONE) {
        walk->flow = goes_on == ALWAYS ? FLOW_NONE : before;
        return is_and ? NEVER : ALWAYS;
    }
    return is_and ? MIN(left, right) : MAX(left, right);
}

static Truth walk_conditional(Walk *walk, const AstExpr *expr) {
    Truth test = walk_value(walk, expr->test);
    Flow before = walk->flow;
    start_branch(walk, before, test);
    Truth left = walk_value(walk, expr->left);
    Flow after = end_branch(walk);
    start_branch(walk, before, ALWAYS - test);
    Truth right = walk_value(walk, expr->right);
    if (end_branch(walk) == FLOW_NONE)
        right = left;
    walk->flow = MAX(walk->flow, after);
    return after == FLOW_NONE || left == right ? right : SOMETIMES;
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

static Truth walk_call(Walk *walk, const AstExpr *call) {
    Truth first = SOMETIMES;
    for (uint32_t i = call->arguments.count; i--;)
        first = walk_value(walk, call->arguments.items[i]);
    if (call->kind == EXPR_CALL) {
        walk_value(walk, call->callee);
        walk->calls_free |= warn_is_call_of_free(call);
        const Symbol *callee = warn_callee(call);
        if (callee && call->callee->type->base->is_variadic)
            warn_of_format(walk->checker, call, callee, walk->flow);
        if (callee && walk->flow)
            warn_of_call(walk->checker, call, callee);
    } else if (call->op == BUILTIN_ALLOCA && walk->flow) {
        REPORT(walk->checker, call->location, ALLOCA);
    }
    if (warn_never_returns(call))
        walk->flow = FLOW_NONE;
    return call->kind == EXPR_BUILTIN && call->op == BUILTIN_EXPECT ? first : SOMETIMES;
}

static void walk_initializer(Walk *walk, const Initializer *initializer) {
    if (initializer->setup)
        walk_value(walk, initializer->setup);
    /* A range designator gives one value to many elements. */
    const AstExpr *previous = NULL;
    VECTOR_EACH (store, initializer->values) {
        if (store->value != previous)
            walk_value(walk, store->value);
        previous = store->value;
    }
}

static Truth walk_statement_expression(Walk *walk, const AstExpr *expr) {
    for (const AstStmt *item = expr->block->body; item; item = item->next) {
        if (!item->next && expr->type->kind != TYPE_VOID)
            return walk_value(walk, item->expr);
        walk_statement(walk, item);
    }
    return SOMETIMES;
}

static Truth truth_of(const AstExpr *literal) {
    return scalar_is_zero(literal->type, scalar_of(literal)) ? NEVER : ALWAYS;
}

static Truth walk_operands(Walk *walk, const AstExpr *expr) {
    warn_of_precedence(walk->checker, expr);
    if (expr_is_comparison(expr->kind))
        warn_of_string_comparison(walk->checker, expr);
    if (expr_is_logical(expr->kind))
        return walk_logic(walk, expr);
    Truth left = walk_value(walk, expr->left), right = walk_value(walk, expr->right);
    if (expr->kind == EXPR_BIT_AND && (left == NEVER || right == NEVER))
        return NEVER;
    if (right != NEVER || !expr_is_equality(expr->kind))
        return SOMETIMES;
    return expr->kind == EXPR_EQUAL ? ALWAYS - left : left;
}

/* Tells whether the value is other than zero. */
static Truth walk_value(Walk *walk, const AstExpr *expr) {
    switch ((AstExprKind)expr->kind) {
    case EXPR_INTEGER: return expr->bits[0] || expr->bits[1] ? ALWAYS : NEVER;
    case EXPR_FLOAT: return truth_of(expr);
    case EXPR_NAME:
        if (walk->flow)
            warn_note_read(walk->checker, &walk->locals, expr, &walk->here);
        return expr->symbol->constant ? truth_of(expr->symbol->constant) : SOMETIMES;
    case EXPR_COMPOUND_LITERAL: walk_initializer(walk, expr->literal->initializer); break;
    case EXPR_INDEX:
    case EXPR_MEMBER:
    case EXPR_REAL:
    case EXPR_IMAGINARY: walk_place(walk, expr, false); break;
    case EXPR_ADDRESS:
        walk_place(walk, expr->left, true);
        return expr->left->kind == EXPR_STRING ? ALWAYS : SOMETIMES;
    case EXPR_DEREFERENCE:
    case EXPR_ARROW:
    case EXPR_NEGATE:
    case EXPR_COMPLEMENT: walk_value(walk, expr->left); break;
    case EXPR_CONVERT:
        if (expr->type->kind != TYPE_VOID)
            return walk_value(walk, expr->left);
        walk_place(walk, expr->left, true);
        break;
    case EXPR_NOT: return ALWAYS - walk_value(walk, expr->left);
    case EXPRS_BINARY: return walk_operands(walk, expr);
    case EXPR_COMMA:
        if (expr->is_implicit || warn_is_from_macro(walk->checker, expr->location))
            walk_place(walk, expr->left, true);
        else
            walk_discarded(walk, expr->left);
        return walk_value(walk, expr->right);
    case EXPR_ASSIGN: {
        Truth truth = walk_value(walk, expr->right);
        walk_store(walk, expr->left, false);
        return truth;
    }
    case EXPR_COMPOUND_ASSIGN:
    case EXPR_POSTFIX:
        walk_value(walk, expr->right);
        walk_value(walk, expr->left);
        break;
    case EXPR_CONDITIONAL: return walk_conditional(walk, expr);
    case EXPR_CALL:
    case EXPR_BUILTIN: return walk_call(walk, expr);
    case EXPR_STATEMENT: return walk_statement_expression(walk, expr);
    case EXPR_STRING:
    case EXPR_LABEL_ADDRESS:
    case EXPRS_ONLY_UNCHECKED: break;
    }
    return SOMETIMES;
}

static void walk_discarded(Walk *walk, const AstExpr *expr) {
    if (expr->kind == EXPR_ASSIGN) {
        walk_value(walk, expr->right);
        walk_store(walk, expr->left, true);
    } else {
        if ((expr->kind == EXPR_POSTFIX || expr->kind == EXPR_COMPOUND_ASSIGN) &&
            expr->left->kind == EXPR_NAME)
            warn_note_update(&walk->locals, expr->left->symbol);
        warn_of_unused_value(walk->checker, expr);
        walk_place(walk, expr, false);
    }
}

static Truth walk_condition(Walk *walk, const AstExpr *test) {
    warn_of_condition(walk->checker, test);
    return walk_value(walk, test);
}

/* ---- Statements ---- */

static void note_work(Walk *walk, Location location) {
    walk->flow = walk->flow ? FLOW_BUSY : FLOW_NONE;
    walk->last = location;
}

static void walk_declaration(Walk *walk, const AstDeclaration *declaration) {
    for (const AstDeclarator *item = ast_first_declarator(declaration); item; item = item->next) {
        if (!walk->checker->function) {
            warn_note_static(walk->checker, item->symbol);
            continue;
        }
        if (item->sizes)
            walk_value(walk, item->sizes);
        warn_note_declared(walk->checker, &walk->locals, item->symbol, item->value, &walk->here);
        if (item->initializer)
            walk_initializer(walk, item->initializer);
    }
}

static void walk_if(Walk *walk, const AstStmt *statement) {
    Truth test = walk_condition(walk, statement->expr);
    warn_of_empty_body(walk->checker, statement);
    if (test == SOMETIMES)
        note_work(walk, statement->location);
    Flow before = walk->flow;
    start_branch(walk, before, test);
    walk_statement(walk, statement->body);
    Flow after = end_branch(walk);
    start_branch(walk, before, ALWAYS - test);
    walk_statement(walk, statement->otherwise);
    end_branch(walk);
    walk->flow = MAX(walk->flow, after);
    if (after == FLOW_NONE && !statement->otherwise)
        walk->last = statement->location;
}

static void walk_loop(Walk *walk, const AstStmt *loop) {
    walk_statement(walk, loop->start);
    Jumps outer = walk->jumps;
    Whereabouts outside = walk->here;
    walk->jumps.broken = walk->jumps.continued = FLOW_NONE;
    walk->here.loops++;
    walk->here.loop_branches = walk->here.branches;
    walk->here.follows_continue = false;

    bool tests_first = loop->expr && loop->kind != STMT_DO;
    Truth test = tests_first ? walk_condition(walk, loop->expr) : ALWAYS;
    Flow finished = test == ALWAYS ? FLOW_NONE : walk->flow;
    start_branch(walk, walk->flow, test);
    walk->here.loop_branches++;
    walk_statement(walk, loop->body);
    walk->flow = MAX(walk->flow, walk->jumps.continued);
    if (loop->step)
        walk_discarded(walk, loop->step);
    if (loop->kind == STMT_DO)
        test = walk_condition(walk, loop->expr);
    if (test != ALWAYS)
        finished = MAX(finished, walk->flow);

    walk->flow = MAX(finished, walk->jumps.broken);
    walk->jumps = outer;
    outside.follows_jump = true;
    walk->here = outside;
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

static void walk_switch(Walk *walk, const AstStmt *statement) {
    warn_of_missing_cases(walk->checker, statement);
    walk_value(walk, statement->expr);
    note_work(walk, statement->location);
    Flow skipped = statement->cases->otherwise || may_cover_all(statement) ? FLOW_NONE : walk->flow;
    Jumps outer = walk->jumps;
    walk->jumps = (Jumps){FLOW_NONE, outer.continued, statement, walk->flow != FLOW_NONE,
                          walk->here.branches + 1};
    start_branch(walk, walk->flow, NEVER);
    walk_statement(walk, statement->body);
    end_branch(walk);
    walk->flow = MAX(MAX(walk->flow, skipped), walk->jumps.broken);
    outer.continued = walk->jumps.continued;
    walk->jumps = outer;
}

static void walk_case(Walk *walk, const AstStmt *label) {
    /* A case inside an `if` or a loop was put there on purpose. */
    if (walk->flow == FLOW_BUSY && walk->here.branches == walk->jumps.choice_branches)
        warn_of_falling_through(walk->checker, walk->last, label);
    const AstStmt *choice = walk->jumps.choice;
    bool is_chosen =
        choice->expr->kind != EXPR_INTEGER ||
        label == (warn_find_case(choice->cases, choice->expr) ?: choice->cases->otherwise);
    if (walk->flow || (is_chosen && walk->jumps.is_choice_reached))
        walk->flow = FLOW_FRESH;
    walk_statement(walk, label->body);
}

static void walk_label(Walk *walk, const AstStmt *statement) {
    warn_of_unused_label(walk->checker, statement);
    if (walk->flow || map_get(&walk->reached_labels, (uintptr_t)statement->label))
        walk->flow = FLOW_FRESH;
    walk_statement(walk, statement->body);
}

static void walk_jump(Walk *walk, const AstStmt *jump) {
    if (jump->kind == STMT_BREAK) {
        walk->jumps.broken = MAX(walk->jumps.broken, walk->flow);
    } else if (jump->kind == STMT_CONTINUE) {
        walk->jumps.continued = MAX(walk->jumps.continued, walk->flow);
        walk->here.follows_continue = true;
    } else if (jump->kind == STMT_GOTO) {
        if (walk->flow)
            map_put(&walk->checker->ast->arena, &walk->reached_labels, (uintptr_t)jump->label,
                    jump->label);
    } else if (jump->expr) {
        walk_value(walk, jump->expr);
    }
    walk->flow = FLOW_NONE;
    walk->here.follows_jump = true;
}

static void walk_asm(Walk *walk, const AstAsm *assembly) {
    for (const AstAsmOperand *operand = assembly->inputs; operand; operand = operand->next)
        walk_place(walk, operand->value, true);
    for (const AstAsmOperand *operand = assembly->outputs; operand; operand = operand->next)
        walk_store(walk, operand->value, false);
}

static void walk_function(Walk *walk, AstFunction *function) {
    Checker *checker = walk->checker;
    Symbol *symbol = function->symbol;
    warn_note_static(checker, symbol);
    checker->function = function;
    VECTOR_EACH (parameter, function->parameters)
        warn_note_declared(checker, &walk->locals, parameter->symbol, true, &walk->here);
    walk_statement(walk, function->body);
    warn_of_locals(checker, &walk->locals);
    warn_of_paths(checker, function, walk->calls_free);
    checker->function = NULL;

    /* C17 5.1.2.2.3. And gcc looks at an inline function only if it is used. */
    bool is_excused =
        (checker->language->year >= 1999 && strcmp(symbol->name->text, "main") == 0) ||
        symbol->is_inline || has_noreturn(symbol);
    if (walk->flow && symbol->type->base->kind != TYPE_VOID && !is_excused)
        REPORT(checker, function->end, MISSING_RETURN, symbol->name->text,
               check_type_text(checker, symbol->type->base));
}

static void walk_statement(Walk *walk, const AstStmt *statement) {
    if (!statement)
        return;
    switch ((AstStmtKind)statement->kind) {
    case STMT_EXPRESSION:
        if (statement->expr->kind != EXPR_CONVERT && !is_literal(statement->expr))
            note_work(walk, statement->location);
        walk_discarded(walk, statement->expr);
        break;
    case STMT_BLOCK:
        for (const AstStmt *item = statement->body; item; item = item->next) {
            walk_statement(walk, item);
            if (item->next && (stmt_is_selection(item->kind) || stmt_is_loop(item->kind)))
                warn_of_indentation(walk->checker, item);
        }
        break;
    case STMT_IF: walk_if(walk, statement); break;
    case STMT_SWITCH: walk_switch(walk, statement); break;
    case STMTS_LOOP: walk_loop(walk, statement); break;
    case STMT_LABEL: walk_label(walk, statement); break;
    case STMT_CASE:
    case STMT_DEFAULT: walk_case(walk, statement); break;
    case STMTS_JUMP: walk_jump(walk, statement); break;
    case STMT_ASM: walk_asm(walk, statement->assembly); break;
    case STMT_DECLARATION: walk_declaration(walk, statement->declaration); break;
    case STMT_FUNCTION: walk_function(walk, statement->function); break;
    case STMT_ATTRIBUTES: walk->flow = MIN(walk->flow, FLOW_FRESH); break;
    case STMT_EMPTY:
    case STMT_STATIC_ASSERT:
    case STMT_LOCAL_LABEL:
    case STMT_KIND_COUNT: break;
    }
}

void warn_walk_external(Checker *checker, const AstStmt *external) {
    walk_statement(&(Walk){.checker = checker, .flow = FLOW_FRESH}, external);
}
