/* What the walk learns of the values of variables: which ones only ever hold one, for buffer/, and
 * which ones paths/ should follow.
 */
#include "check/constant/constant.h"
#include "check/warn/walk/private.h"

enum { MOST_SUSPECTS = 48 }; /* in one function */

void warn_add_suspect(Checker *checker, Locals *locals, SuspectKind kind, const AstExpr *lvalue) {
    if (locals->suspects.count == MOST_SUSPECTS)
        return;
    VECTOR_EACH (suspect, locals->suspects)
        if (suspect->kind == kind && warn_is_same(suspect->lvalue, lvalue))
            return;
    const Symbol *variable = warn_variable_of_part(lvalue);
    const Local *local = variable ? warn_local_of(variable) : NULL;
    Suspect suspect = {kind, lvalue, checker->function->body, 1};
    /* A pointer may be freed under another name, from further out. */
    if (local && (kind == SUSPECT_UNSET || warn_is_private(variable)) &&
        !(kind == SUSPECT_FREED && local->is_copied) && !variable->is_parameter)
        suspect = (Suspect){kind, lvalue, local->block, local->block_depth};
    VECTOR_PUSH(&checker->ast->arena, locals->suspects, suspect);
}

static void add_variable(Checker *checker, Locals *locals, SuspectKind kind, const Local *local) {
    warn_add_suspect(checker, locals, kind,
                     make_name(checker, local->symbol->location, (Symbol *)local->symbol));
}

/* A global, or what a parameter or a global points to. */
static bool outlives_function(const AstExpr *lvalue) {
    const Symbol *variable = warn_variable_of_part(lvalue);
    if (variable)
        return variable->storage != STORAGE_AUTOMATIC;
    while (lvalue->kind == EXPR_MEMBER)
        lvalue = lvalue->left;
    const AstExpr *pointer =
        lvalue->kind == EXPR_ARROW || lvalue->kind == EXPR_DEREFERENCE ? lvalue->left : NULL;
    if (!pointer || pointer->kind != EXPR_NAME)
        return false;
    const Local *local = warn_local_of(pointer->symbol);
    return !local || (pointer->symbol->is_parameter && local->value_count == 1);
}

static void note_pointer(Checker *checker, Locals *locals, Local *local, const AstExpr *value) {
    const AstExpr *origin = warn_pointer_origin(value);
    Local *source = origin->kind == EXPR_NAME ? warn_local_of(origin->symbol) : NULL;
    if (source && source != local)
        source->is_copied = local->is_copied = true;
    const Symbol *object =
        origin->kind == EXPR_ADDRESS ? warn_pointed_local(checker, origin) : NULL;
    if (!object || !warn_is_private(local->symbol))
        return;
    local->points_to_local = true;
    const Local *pointed = warn_local_of(object);
    if (!pointed || pointed->block_depth > local->block_depth)
        add_variable(checker, locals, SUSPECT_ADDRESS, local);
}

void warn_set_current(const Locals *locals, Local *local, const AstExpr *value) {
    local->current = value;
    local->region = VECTOR_LAST(locals->regions);
    local->is_current_tested = false;
}

Local *warn_null_variable(Checker *checker, const AstExpr *test, bool result) {
    for (; test->kind == EXPR_NOT; test = test->left)
        result = !result;
    if (expr_is_equality(test->kind) && test->right->kind == EXPR_INTEGER &&
        !integer_value(test->right)) {
        result ^= test->kind == EXPR_EQUAL;
        test = test->left;
    }
    Local *local = !result && test->kind == EXPR_NAME && test->type->kind == TYPE_POINTER
                       ? warn_local_of(test->symbol)
                       : NULL;
    return local && diag_is_spelled_at(checker->diag, test->location, test->name) ? local : NULL;
}

/* A test since the store may have ruled the value out, but not changed the size of an allocation.
 */
static const AstExpr *current_value(const Locals *locals, const AstExpr *argument) {
    argument = warn_as_written(warn_without_casts(argument));
    const Local *local = argument->kind == EXPR_NAME ? warn_local_of(argument->symbol) : NULL;
    if (!local || !local->current || local->region < locals->first_open_region ||
        !warn_is_private(local->symbol) ||
        (local->is_current_tested && (argument->type->kind != TYPE_POINTER ||
                                      warn_without_casts(local->current)->kind != EXPR_CALL)))
        return NULL;
    enum { REACH = 16 };
    for (uint32_t i = locals->regions.count; i-- && locals->regions.count - i < REACH;)
        if (locals->regions.items[i] == local->region)
            return local->current;
    return NULL;
}

const AstExpr *warn_resolve_call(Checker *checker, const Locals *locals, const AstExpr *call) {
    Arena *arena = &checker->ast->arena;
    AstExpr *copy = NULL;
    for (uint32_t i = 0; i < call->arguments.count; i++) {
        const AstExpr *argument = call->arguments.items[i],
                      *value = current_value(locals, argument);
        if (!value || (value->type->kind == TYPE_POINTER) != (argument->type->kind == TYPE_POINTER))
            continue;
        if (!copy) {
            copy = arena_copy(arena, call, sizeof *call);
            copy->arguments.items = arena_copy(arena, call->arguments.items,
                                               SIZE_OF_MANY(AstExpr *, call->arguments.count));
        }
        copy->arguments.items[i] = make_node(checker, argument->location, EXPR_CONVERT,
                                             argument->type, (AstExpr *)value, NULL);
    }
    return copy ?: call;
}

void warn_note_value(Checker *checker, Locals *locals, Local *local, const AstExpr *value) {
    warn_set_current(locals, local, value);
    if (value && local->symbol->type->kind == TYPE_POINTER) {
        if (value->kind == EXPR_INTEGER && !integer_value(value)) {
            local->may_be_null = true;
            return;
        }
        note_pointer(checker, locals, local, value);
    }
    local->value = value;
    local->value_count++;
}

void warn_note_stored_pointer(Checker *checker, Locals *locals, const AstExpr *target,
                              const AstExpr *value) {
    if (warn_pointed_local(checker, value) && outlives_function(target) &&
        warn_is_same(target, target))
        warn_add_suspect(checker, locals, SUSPECT_ADDRESS, target);
}

void warn_note_returned_pointer(Checker *checker, Locals *locals, const AstExpr *value) {
    const AstExpr *origin = warn_pointer_origin(value);
    const Local *local = origin->kind == EXPR_NAME ? warn_local_of(origin->symbol) : NULL;
    if (local && local->points_to_local)
        add_variable(checker, locals, SUSPECT_ADDRESS, local);
}

void warn_note_freed(Checker *checker, Locals *locals, const AstExpr *pointer, bool is_in_loop) {
    if (!pointer->is_lvalue || !warn_is_same(pointer, pointer))
        return;
    /* Programs do close `stdout` and then open it again, which the GNU C library allows. */
    if (pointer->kind == EXPR_NAME &&
        diag_in_system_header(checker->diag, pointer->symbol->location))
        return;
    Local *local = pointer->kind == EXPR_NAME ? warn_local_of(pointer->symbol) : NULL;
    if (local && local->symbol->is_parameter)
        local->is_freed_parameter = true;
    /* Most variables are never named again once they have been freed. */
    if (local && !local->is_copied && !is_in_loop)
        local->is_freed = true;
    else
        warn_add_suspect(checker, locals, SUSPECT_FREED, pointer);
}
