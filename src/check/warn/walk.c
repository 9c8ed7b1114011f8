/* The walk over a checked external declaration that looks for things to warn of.
 *
 * It goes in the order of execution, and keeps track of whether control can get to where it is.
 * That alone finds a missing `return` and a case that falls through; the rest it hands to the other
 * files here. A label that only a later goto leads to is taken to be out of reach, which can lose
 * a warning but never adds one.
 */
#include "check/builtin/builtin.h"
#include "check/constant/constant.h"
#include "check/warn/buffer/buffer.h"
#include "check/warn/paths/paths.h"

/* What holds on some path to a point, so that where two paths meet their bits are joined. It is 0
 * if control cannot get there. Each bit above these stands for a variable that may be unset.
 */
typedef uint64_t Flow;
enum {
    UNREACHABLE = 0,
    REACHED = 1,
    HAS_WORKED = 2, /* since the latest label or `[[fallthrough]]` */
    FIRST_VARIABLE = 4
};

typedef enum Truth { NEVER, SOMETIMES, ALWAYS } Truth;

/* The flow that arrives at the targets of `break` and `continue`, and the switch around. */
typedef struct Jumps {
    Flow broken, continued;
    const AstStmt *switch_statement;
    Flow switched;
    uint32_t switch_branches; /* how many are around its own cases */
} Jumps;

typedef struct FlowVisitor {
    Checker *checker;
    Flow flow;
    Flow next_variable;       /* the bit for the next one, or 0 if none is left */
    const AstExpr *whole;     /* the full expression, until it has been reported as unsequenced */
    const AstStmt *previous;  /* the statement before the present one, in its block */
    const AstExpr *discarded; /* the latest expression whose value is not used */
    uint32_t test_depth;
    uint8_t depth; /* that of the symbols which the function declares */
    Location last; /* of the latest statement that did something */
    Jumps jumps;
    Map label_flows;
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

/* The local variable that an lvalue is a part of, if the function itself declares it. */
static Local *own_local(const FlowVisitor *visitor, const Symbol *variable) {
    return variable && variable->depth == visitor->depth ? warn_local_of(variable) : NULL;
}

static void walk_read(FlowVisitor *visitor, const AstExpr *name) {
    Local *local = own_local(visitor, name->symbol);
    if (!local || !visitor->flow)
        return;
    if (visitor->test_depth)
        local->is_tested = local->is_current_tested = true;
    if (UNLIKELY(visitor->flow & local->unset_bit))
        local->may_be_read_unset = true;
    if (UNLIKELY(local->is_freed))
        warn_add_suspect(visitor->checker, &visitor->locals, SUSPECT_FREED, name);
    if (UNLIKELY(!local->is_set) && !local->early_read)
        warn_note_early_read(visitor->checker, local, name->location, &visitor->here);
}

/* The bit in `unset_members` of the outermost member that an lvalue lies in. All, for the whole. */
static uint64_t member_bit(const AstExpr *part) {
    while (part->kind == EXPR_MEMBER && part->left->kind != EXPR_NAME)
        part = part->left;
    if (part->kind != EXPR_MEMBER)
        return UINT64_MAX;
    return (uint64_t)1 << (part->member - part->left->type->unqualified->record->members) % 64;
}

/* A member or an element is read. */
static void walk_part(FlowVisitor *visitor, const AstExpr *part) {
    Local *local = own_local(visitor, walk_lvalue(visitor, part, false));
    if (!local || !visitor->flow)
        return;
    if (UNLIKELY(local->unset_members) && part->left->kind == EXPR_NAME &&
        type_is_scalar(part->type) && (local->unset_members & member_bit(part)))
        warn_add_suspect(visitor->checker, &visitor->locals, SUSPECT_UNSET, part);
    if (UNLIKELY(!local->is_set) && !local->early_read && part->kind == EXPR_INDEX)
        warn_note_early_read(visitor->checker, local, part->location, &visitor->here);
}

/* Whoever gets the address may store there. */
static void walk_address(FlowVisitor *visitor, const AstExpr *lvalue) {
    Local *local = own_local(visitor, walk_lvalue(visitor, lvalue, true));
    if (!local)
        return;
    warn_note_store(local, false);
    local->address_count++;
    local->unset_members = 0;
    visitor->flow &= ~local->unset_bit;
}

/* `value` is NULL if it is not known. */
static void walk_store(FlowVisitor *visitor, const AstExpr *target, const AstExpr *value,
                       bool only_stores) {
    Checker *checker = visitor->checker;
    Local *local = own_local(visitor, walk_lvalue(visitor, target, false));
    if (local) {
        warn_note_store(local, only_stores);
        warn_note_value(checker, &visitor->locals, local, target->kind == EXPR_NAME ? value : NULL);
        visitor->flow &= ~local->unset_bit;
        if (UNLIKELY(local->unset_members) && visitor->here.branches == local->branches)
            local->unset_members &= ~member_bit(target);
    }
    if (value && target->type->kind == TYPE_POINTER && value->kind != EXPR_NAME &&
        !(local && target->kind == EXPR_NAME && local->symbol->storage == STORAGE_AUTOMATIC))
        warn_note_stored_pointer(checker, &visitor->locals, target, value);
}

static const Symbol *updated_variable(const AstExpr *target) {
    if (target->kind == EXPR_INDEX && target->left->kind == EXPR_ADDRESS)
        target = target->left->left;
    return target->kind == EXPR_NAME ? target->symbol : NULL;
}

static Truth walk_assignment(FlowVisitor *visitor, const AstExpr *expr, bool is_discarded) {
    if (visitor->whole && expr != visitor->whole &&
        warn_of_unsequenced(visitor->checker, visitor->whole, expr))
        visitor->whole = NULL;
    Truth truth = walk_value(visitor, expr->right);
    if (expr->kind == EXPR_ASSIGN) {
        walk_store(visitor, expr->left, expr->right, is_discarded);
        return truth;
    }
    walk_value(visitor, expr->left);
    Local *local = own_local(visitor, updated_variable(expr->left));
    if (local) {
        local->update_count += is_discarded && expr->left->kind == EXPR_NAME;
        warn_note_value(visitor->checker, &visitor->locals, local, NULL);
    }
    return SOMETIMES;
}

/* A value that is compared with zero, by what is written at `location`. */
static Truth walk_test(FlowVisitor *visitor, const AstExpr *test, Location location) {
    if (UNLIKELY(test->kind == EXPR_ADDRESS))
        warn_of_tested_address(visitor->checker, test, location);
    visitor->test_depth++;
    Truth truth = walk_value(visitor, test);
    visitor->test_depth--;
    return truth;
}

/* Enters code that runs only if a test, of this truth, holds. */
static void start_branch(FlowVisitor *visitor, Flow before, Truth truth) {
    visitor->flow = truth == NEVER ? UNREACHABLE : before;
    visitor->here.branches++;
    warn_start_region(visitor->checker, &visitor->locals);
}

static Flow end_branch(FlowVisitor *visitor) {
    visitor->here.branches--;
    visitor->locals.regions.count--;
    return visitor->flow;
}

static Truth walk_logic(FlowVisitor *visitor, const AstExpr *expr) {
    bool is_and = expr->kind == EXPR_AND;
    Truth left = walk_test(visitor, expr->left, expr->location),
          goes_on = is_and ? left : ALWAYS - left;
    Flow before = visitor->flow;
    start_branch(visitor, before, goes_on);
    Truth right = walk_test(visitor, expr->right, expr->location);
    if (end_branch(visitor) == UNREACHABLE) {
        visitor->flow = goes_on == ALWAYS ? UNREACHABLE : before;
        return is_and ? NEVER : ALWAYS;
    }
    visitor->flow |= goes_on == ALWAYS ? 0 : before;
    return is_and ? MIN(left, right) : MAX(left, right);
}

static Truth walk_conditional(FlowVisitor *visitor, const AstExpr *expr) {
    Truth test = walk_test(visitor, expr->test, expr->location);
    Flow before = visitor->flow;
    start_branch(visitor, before, test);
    Truth left = walk_value(visitor, expr->left);
    Flow after = end_branch(visitor);
    start_branch(visitor, before, ALWAYS - test);
    Truth right = walk_value(visitor, expr->right);
    if (end_branch(visitor) == UNREACHABLE)
        right = left;
    visitor->flow |= after;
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

/* The C library does not write through a pointer to const, nor to what `printf` prints. */
static void excuse_readers(const FlowVisitor *visitor, const AstExpr *call) {
    const Type *type = call->callee->type->base;
    for (uint32_t i = 0; i < call->arguments.count; i++) {
        const AstExpr *argument = call->arguments.items[i];
        Local *local = argument->kind == EXPR_ADDRESS && argument->left->kind == EXPR_NAME
                           ? own_local(visitor, argument->left->symbol)
                           : NULL;
        if (local &&
            (i < type->parameter_count ? type->parameters[i]->kind == TYPE_POINTER &&
                                             (type->parameters[i]->base->qualifiers & TYPE_CONST)
                                       : strstr(warn_callee(call)->name->text, "printf") != NULL))
            local->address_count--;
    }
}

static void note_call(FlowVisitor *visitor, const AstExpr *call, const Symbol *callee) {
    Checker *checker = visitor->checker;
    Locals *locals = &visitor->locals;
    /* What `strchr` gives may be written through. */
    if (callee->is_library && (call->type->kind != TYPE_POINTER || call == visitor->discarded))
        excuse_readers(visitor, call);
    bool is_judged = visitor->flow && checker->function && warn_judges_calls_of(checker, callee);
    if (!is_judged) {
        if (call->callee->type->base->is_variadic)
            warn_of_format(checker, call, warn_resolve_call(checker, locals, call), callee, NULL);
        return;
    }
    bool is_discarded = call == visitor->discarded;
    VECTOR_PUSH(&checker->ast->arena, locals->calls,
                (PendingCall){call, warn_resolve_call(checker, locals, call), callee,
                              call == visitor->whole ? visitor->previous : NULL, is_discarded,
                              visitor->here.branches > 0});
    locals->tests_a_length |= visitor->test_depth && warn_is_call_of_strlen(call);
    const AstExpr *freed = warn_freed_pointer(checker, call);
    if (freed)
        warn_note_freed(checker, locals, freed, visitor->here.loops);
}

static Truth walk_call(FlowVisitor *visitor, const AstExpr *call) {
    Truth first = SOMETIMES;
    for (uint32_t i = call->arguments.count; i--;)
        first = walk_value(visitor, call->arguments.items[i]);
    if (call->kind == EXPR_CALL) {
        const Symbol *callee = warn_callee(call);
        if (!callee || callee->kind != SYMBOL_FUNCTION)
            walk_value(visitor, call->callee);
        if (callee)
            note_call(visitor, call, callee);
    } else if (call->op == BUILTIN_ALLOCA && visitor->flow) {
        REPORT(visitor->checker, call->location, ALLOCA);
    }
    if (warn_never_returns(call))
        visitor->flow = UNREACHABLE;
    return call->kind == EXPR_BUILTIN && call->op == BUILTIN_EXPECT ? first : SOMETIMES;
}

static Truth walk_whole(FlowVisitor *visitor, const AstExpr *expr) {
    const AstExpr *outer = visitor->whole;
    visitor->whole = expr;
    visitor->previous = NULL;
    Truth truth = walk_value(visitor, expr);
    visitor->whole = outer;
    return truth;
}

static void walk_initializer(FlowVisitor *visitor, const Initializer *initializer) {
    if (initializer->setup)
        walk_value(visitor, initializer->setup);
    /* A range designator gives one value to many elements. */
    const AstExpr *previous = NULL;
    VECTOR_EACH (store, initializer->values) {
        if (store->value != previous)
            walk_whole(visitor, store->value);
        previous = store->value;
    }
}

static Truth walk_statement_expression(FlowVisitor *visitor, const AstExpr *expr) {
    for (const AstStmt *item = expr->block->body; item; item = item->next) {
        if (!item->next && expr->type->kind != TYPE_VOID)
            return walk_whole(visitor, item->expr);
        visitor->previous = NULL;
        walk_statement(visitor, item);
    }
    return SOMETIMES;
}

static Truth truth_of(const AstExpr *literal) {
    return scalar_is_zero(literal->type, scalar_of(literal)) ? NEVER : ALWAYS;
}

static Truth walk_operands(FlowVisitor *visitor, const AstExpr *expr) {
    warn_of_precedence(visitor->checker, expr);
    if (expr_is_logical(expr->kind))
        return walk_logic(visitor, expr);
    bool is_comparison = expr_is_comparison(expr->kind);
    if (is_comparison)
        warn_of_tautology(visitor->checker, expr);
    visitor->test_depth += is_comparison;
    Truth left = walk_value(visitor, expr->left), right = walk_value(visitor, expr->right);
    visitor->test_depth -= is_comparison;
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
        walk_read(visitor, expr);
        return expr->symbol->constant ? truth_of(expr->symbol->constant) : SOMETIMES;
    case EXPR_COMPOUND_LITERAL: walk_initializer(visitor, expr->literal->initializer); break;
    case EXPR_MEMBER:
    case EXPR_INDEX: walk_part(visitor, expr); break;
    case EXPR_REAL:
    case EXPR_IMAGINARY: walk_lvalue(visitor, expr, false); break;
    case EXPR_ADDRESS:
        walk_address(visitor, expr->left);
        return expr->left->kind == EXPR_STRING ? ALWAYS : SOMETIMES;
    case EXPR_DEREFERENCE:
    case EXPR_ARROW:
    case EXPR_NEGATE:
    case EXPR_COMPLEMENT: walk_value(visitor, expr->left); break;
    case EXPR_CONVERT:
        if (expr->type->kind == TYPE_BOOL)
            return walk_test(visitor, expr->left, NO_LOCATION);
        if (expr->type->kind != TYPE_VOID)
            return walk_value(visitor, expr->left);
        walk_lvalue(visitor, expr->left, true);
        break;
    case EXPR_NOT: return ALWAYS - walk_test(visitor, expr->left, expr->location);
    case EXPRS_BINARY: return walk_operands(visitor, expr);
    case EXPR_COMMA:
        if (expr->is_implicit || warn_is_from_macro(visitor->checker, expr->location))
            walk_lvalue(visitor, expr->left, true);
        else
            walk_discarded(visitor, expr->left);
        return walk_value(visitor, expr->right);
    case EXPRS_ASSIGNMENT: return walk_assignment(visitor, expr, false);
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
    if (expr_is_assignment(expr->kind)) {
        walk_assignment(visitor, expr, true);
        return;
    }
    visitor->discarded = expr;
    warn_of_unused_value(visitor->checker, expr);
    walk_lvalue(visitor, expr, false);
}

static void walk_whole_discarded(FlowVisitor *visitor, const AstExpr *expr) {
    const AstExpr *outer = visitor->whole;
    visitor->whole = expr;
    walk_discarded(visitor, expr);
    visitor->whole = outer;
}

static Truth walk_condition(FlowVisitor *visitor, const AstStmt *statement) {
    const AstExpr *test = statement->expr;
    if (UNLIKELY(test->kind == EXPR_ASSIGN))
        warn_of_condition(visitor->checker, test);
    if (UNLIKELY(test->kind == EXPR_ADDRESS))
        warn_of_tested_address(visitor->checker, test, NO_LOCATION);
    visitor->test_depth++;
    Truth truth = walk_whole(visitor, test);
    visitor->test_depth--;
    return truth;
}

/* ---- Statements ---- */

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

static void walk_if(FlowVisitor *visitor, const AstStmt *statement) {
    Truth test = walk_condition(visitor, statement);
    warn_of_empty_body(visitor->checker, statement);
    if (test == SOMETIMES)
        note_work(visitor, statement->location);
    Flow before = visitor->flow;
    start_branch(visitor, before, test);
    warn_note_test(visitor->checker, &visitor->locals, statement->expr, true);
    walk_statement(visitor, statement->body);
    Flow after = end_branch(visitor);
    start_branch(visitor, before, ALWAYS - test);
    if (statement->otherwise)
        warn_note_test(visitor->checker, &visitor->locals, statement->expr, false);
    walk_statement(visitor, statement->otherwise);
    end_branch(visitor);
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
    start_branch(visitor, visitor->flow, NEVER);
    walk_statement(visitor, statement->body);
    end_branch(visitor);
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

void warn_walk_external(Checker *checker, const AstStmt *external) {
    walk_statement(&(FlowVisitor){.checker = checker, .flow = REACHED}, external);
}
