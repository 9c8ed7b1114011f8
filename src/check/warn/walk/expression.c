/* The walk through expressions: what each reads, stores and calls, and whether it is surely zero.
 */
#include "check/constant/constant.h"
#include "check/warn/buffer/buffer.h"
#include "check/warn/walk/private.h"

static void walk_discarded(FlowVisitor *visitor, const AstExpr *expr);

/* ---- Variables ---- */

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
void walk_address(FlowVisitor *visitor, const AstExpr *lvalue) {
    Local *local = own_local(visitor, walk_lvalue(visitor, lvalue, true));
    if (!local)
        return;
    warn_note_store(local, false);
    local->address_count++;
    local->unset_members = 0;
    visitor->flow &= ~local->unset_bit;
}

/* `value` is NULL if it is not known. */
void walk_store(FlowVisitor *visitor, const AstExpr *target, const AstExpr *value,
                bool only_stores) {
    Checker *checker = visitor->checker;
    Local *local = own_local(visitor, walk_lvalue(visitor, target, false));
    visitor->locals.write_count += !local || target->kind != EXPR_NAME;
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
    visitor->locals.write_count += !local || expr->left->kind != EXPR_NAME;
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

/* ---- Operators and calls ---- */

static Truth walk_logic(FlowVisitor *visitor, const AstExpr *expr) {
    bool is_and = expr->kind == EXPR_AND;
    Truth left = walk_test(visitor, expr->left, expr->location),
          goes_on = is_and ? left : ALWAYS - left;
    Flow before = visitor->flow;
    uint32_t outer = start_condition(visitor, expr->left);
    start_branch(visitor, before, goes_on);
    Truth right = walk_test(visitor, expr->right, expr->location);
    visitor->locals.condition = outer;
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
    uint32_t outer = start_condition(visitor, expr->test);
    start_branch(visitor, before, test);
    Truth left = walk_value(visitor, expr->left);
    Flow after = end_branch(visitor);
    start_branch(visitor, before, ALWAYS - test);
    Truth right = walk_value(visitor, expr->right);
    if (end_branch(visitor) == UNREACHABLE)
        right = left;
    visitor->locals.condition = outer;
    visitor->flow |= after;
    return after == UNREACHABLE || left == right ? right : SOMETIMES;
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
                              call == visitor->whole ? visitor->previous : NULL, locals->condition,
                              locals->write_count, is_discarded, visitor->here.branches > 0});
    locals->tests_a_length |= visitor->test_depth && warn_is_call_of_strlen(call);
    const AstExpr *freed = warn_freed_pointer(checker, call);
    if (freed)
        warn_note_freed(checker, locals, freed, visitor->here.loops);
}

/* The C library's functions that write text take their target first. */
static bool may_write_text(const AstExpr *call, const Symbol *callee) {
    if (!callee || !callee->is_library)
        return true;
    const Type *type = call->callee->type->base;
    const Type *first = type->parameter_count ? type->parameters[0] : type;
    return first->kind == TYPE_POINTER && !type_is_record(first->base) &&
           !(first->base->qualifiers & TYPE_CONST);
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
        visitor->locals.write_count += may_write_text(call, callee);
    } else if (call->op == BUILTIN_ALLOCA && visitor->flow) {
        REPORT(visitor->checker, call->location, ALLOCA);
    }
    if (warn_never_returns(call))
        visitor->flow = UNREACHABLE;
    return call->kind == EXPR_BUILTIN && call->op == BUILTIN_EXPECT ? first : SOMETIMES;
}

Truth walk_whole(FlowVisitor *visitor, const AstExpr *expr) {
    const AstExpr *outer = visitor->whole;
    visitor->whole = expr;
    visitor->previous = NULL;
    Truth truth = walk_value(visitor, expr);
    visitor->whole = outer;
    return truth;
}

void walk_initializer(FlowVisitor *visitor, const Initializer *initializer) {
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
    if (expr_is_binary(expr->left->kind) || expr_is_binary(expr->right->kind))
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

/* It is not inlined, so that the leaves need not pay for its frame. */
static __attribute__((noinline)) Truth walk_by_kind(FlowVisitor *visitor, const AstExpr *expr) {
    switch ((AstExprKind)expr->kind) {
    case EXPR_FLOAT: return truth_of(expr);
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
    case EXPR_NAME:
    case EXPR_INTEGER:
    case EXPR_STRING:
    case EXPR_LABEL_ADDRESS:
    case EXPRS_ONLY_UNCHECKED: break;
    }
    return SOMETIMES;
}

/* Tells whether the value is other than zero. */
Truth walk_value(FlowVisitor *visitor, const AstExpr *expr) {
    if (expr->kind == EXPR_INTEGER)
        return expr->bits[0] || expr->bits[1] ? ALWAYS : NEVER;
    if (expr->kind != EXPR_NAME)
        return walk_by_kind(visitor, expr);
    walk_read(visitor, expr);
    return UNLIKELY(expr->symbol->constant) ? truth_of(expr->symbol->constant) : SOMETIMES;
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

void walk_whole_discarded(FlowVisitor *visitor, const AstExpr *expr) {
    const AstExpr *outer = visitor->whole;
    visitor->whole = expr;
    walk_discarded(visitor, expr);
    visitor->whole = outer;
}

Truth walk_condition(FlowVisitor *visitor, const AstStmt *statement) {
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
