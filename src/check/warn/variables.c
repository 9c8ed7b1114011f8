/* Names that are never used, and variables that are read before they are set.
 *
 * The walk tells this file of each read and store in the order of the source. A read that comes
 * before every store is wrong unless control can come back to it after one, which takes a loop or a
 * goto. So there is no flow graph, and a variable that is set on only some paths is let pass.
 */
#include "check/warn/warn.h"

struct Local {
    const Symbol *symbol;
    ControlNesting declared;
    uint32_t store_count; /* of the mentions that only store */
    uint32_t update_count;
    bool is_set;
    Location early_read;
    bool is_read_for_sure; /* whenever the function runs */
    bool may_be_set_first; /* a later store could run before the early read */
};

void warn_note_declared(Checker *checker, Locals *locals, const Symbol *symbol, bool has_value,
                        const ControlNesting *here) {
    if (!symbol->name || symbol->linkage != LINKAGE_NONE || symbol->is_nested)
        return;
    Local *local = ARENA_NEW(&checker->ast->arena, Local);
    local->symbol = symbol;
    local->declared = *here;
    local->is_set = has_value || symbol->storage != STORAGE_AUTOMATIC || symbol->is_address_taken ||
                    !type_is_scalar(symbol->type) || (symbol->type->qualifiers & TYPE_VOLATILE) ||
                    symbol->attributes->asm_label;
    VECTOR_PUSH(&checker->ast->arena, locals->all, local);
    map_put(&checker->ast->arena, &locals->by_symbol, (uintptr_t)symbol, local);
}

void warn_note_read(Checker *checker, Locals *locals, const AstExpr *name,
                    const ControlNesting *here) {
    Local *local = map_get(&locals->by_symbol, (uintptr_t)name->symbol);
    if (!local || local->is_set || local->early_read)
        return;
    uint32_t loops = here->loops - local->declared.loops;
    bool is_in_first_iteration =
        loops == 1 && here->branches == here->loop_branches && !here->follows_continue;
    local->early_read = name->location;
    local->is_read_for_sure = !here->branches && !here->follows_jump;
    local->may_be_set_first = checker->function->labels.count || checker->function->calls_setjmp ||
                              (loops && !is_in_first_iteration);
}

void warn_note_store(Locals *locals, const Symbol *symbol, bool only_stores) {
    Local *local = map_get(&locals->by_symbol, (uintptr_t)symbol);
    if (!local)
        return;
    local->is_set = true;
    local->store_count += only_stores;
    if (local->may_be_set_first)
        local->early_read = NO_LOCATION;
}

void warn_note_update(Locals *locals, const Symbol *symbol) {
    Local *local = map_get(&locals->by_symbol, (uintptr_t)symbol);
    if (local)
        local->update_count++;
}

static bool may_go_unused(Checker *checker, const Symbol *symbol) {
    for (const Symbol *part = symbol; part; part = part->written_typedef)
        if (part->attributes && (part->attributes->flags & (ATTRIBUTE_UNUSED | ATTRIBUTE_USED)))
            return true;
    return (symbol->type->qualifiers & TYPE_VOLATILE) ||
           !diag_is_spelled_at(checker->diag, symbol->location, symbol->name);
}

/* The warning that is due, or DIAG_COUNT. */
static DiagId unused_warning(const Local *local) {
    const Symbol *symbol = local->symbol;
    if (symbol->kind == SYMBOL_TYPEDEF)
        return symbol->is_used ? DIAG_COUNT : DIAG_UNUSED_TYPEDEF;
    if (!symbol->is_used)
        return symbol->is_parameter ? DIAG_UNUSED_PARAMETER : DIAG_UNUSED_VARIABLE;
    if (!local->store_count || local->store_count < symbol->mention_count ||
        symbol->attributes->cleanup)
        return DIAG_COUNT;
    return symbol->is_parameter ? DIAG_PARAMETER_ONLY_SET : DIAG_VARIABLE_ONLY_SET;
}

void warn_of_locals(Checker *checker, const Locals *locals) {
    VECTOR_EACH (entry, locals->all) {
        const Local *local = *entry;
        const Symbol *symbol = local->symbol;
        DiagId warning = unused_warning(local);
        if (warning != DIAG_COUNT && diag_is_on(checker->diag, warning) &&
            !may_go_unused(checker, symbol))
            diag_report(checker->diag, symbol->location, warning, symbol->name->text);
        /* A value that goes nowhere but back into its variable does no harm. */
        if (!local->early_read || local->store_count + local->update_count >= symbol->mention_count)
            continue;
        diag_report(checker->diag, local->early_read,
                    local->is_read_for_sure ? DIAG_UNINITIALIZED : DIAG_UNINITIALIZED_IF_REACHED,
                    symbol->name->text);
        REPORT(checker, symbol->location, DECLARED_HERE, symbol->name->text);
    }
}

/* ---- File scope ---- */

void warn_note_static(Checker *checker, Symbol *symbol) {
    if (symbol->linkage == LINKAGE_INTERNAL && !symbol->is_used)
        VECTOR_PUSH(&checker->types.arena, checker->statics, symbol);
}

static bool is_in_header(Checker *checker, const Symbol *symbol) {
    return diag_included_at(checker->diag, symbol->location) != NO_LOCATION;
}

static DiagId unused_static_warning(Checker *checker, const Symbol *symbol) {
    const Attributes *attributes = symbol->attributes;
    if (symbol->is_used || symbol->is_inline || attributes->constructor_priority ||
        attributes->destructor_priority || attributes->alias || may_go_unused(checker, symbol))
        return DIAG_COUNT;
    if (symbol->kind == SYMBOL_FUNCTION)
        return DIAG_UNUSED_FUNCTION;
    if (!(symbol->type->qualifiers & TYPE_CONST))
        return DIAG_UNUSED_VARIABLE;
    return is_in_header(checker, symbol) ? DIAG_COUNT : DIAG_UNUSED_CONSTANT;
}

void warn_of_statics(Checker *checker) {
    if (!checker->statics.count || diag_has_true_error(checker->diag))
        return;
    Map excused = {0}; /* by link name: what an alias stands for, and what has been reported */
    Arena *arena = &checker->ast->arena;
    VECTOR_EACH (symbol, checker->unfinished)
        if ((*symbol)->attributes->alias)
            map_put(arena, &excused, (uintptr_t)(*symbol)->attributes->alias, *symbol);
    VECTOR_EACH (symbol, checker->statics) {
        DiagId warning = unused_static_warning(checker, *symbol);
        uintptr_t key = (uintptr_t)check_link_name(*symbol);
        if (warning == DIAG_COUNT || map_get(&excused, key))
            continue;
        diag_report(checker->diag, (*symbol)->location, warning, (*symbol)->name->text);
        map_put(arena, &excused, key, *symbol);
    }
}
