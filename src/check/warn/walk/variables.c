/* Names that are never used, and variables that are read before they are set.
 *
 * The walk tells this file of each read and store in the order of the source. A read that comes
 * before every store is wrong unless control can come back to it after one, which takes a loop or a
 * goto. A variable that may be set on only some paths is left to paths/.
 */
#include "check/warn/paths/paths.h"
#include "check/warn/walk/private.h"

Local *warn_note_declared(Checker *checker, Locals *locals, Symbol *symbol, bool has_value,
                          const ControlNesting *here) {
    if (!symbol->name || symbol->linkage != LINKAGE_NONE || symbol->is_nested)
        return NULL;
    const Type *type = symbol->type;
    bool is_unset = !has_value && symbol->kind == SYMBOL_OBJECT &&
                    symbol->storage == STORAGE_AUTOMATIC && !symbol->is_captured &&
                    !(type->qualifiers & (TYPE_VOLATILE | TYPE_ATOMIC)) &&
                    !symbol->attributes->asm_label;
    Local *local = symbol->local = arena_allocate(&checker->ast->arena, sizeof(Local));
    *local = (Local){.symbol = symbol,
                     .block = locals->block,
                     .block_depth = MAX(locals->block_depth, 1),
                     .loops = here->loops,
                     .branches = here->branches,
                     .value_count = symbol->is_parameter,
                     .unset_members = is_unset && type->kind == TYPE_STRUCT ? UINT64_MAX : 0,
                     .is_set = !is_unset || !(type_is_scalar(type) || type->kind == TYPE_ARRAY)};
    *(locals->last ? &locals->last->next : &locals->first) = local;
    locals->last = local;
    return local;
}

void warn_forget_locals(const Locals *locals) {
    for (const Local *local = locals->first; local; local = local->next)
        ((Symbol *)local->symbol)->local = NULL;
}

void warn_note_early_read(Checker *checker, Local *local, Location location,
                          const ControlNesting *here) {
    uint32_t loops = here->loops - local->loops;
    bool is_in_first_iteration =
        loops == 1 && here->branches == here->loop_branches && !here->follows_continue;
    local->early_read = location;
    local->is_read_in_loop = loops;
    local->is_read_for_sure = !here->branches && !here->follows_jump;
    local->may_be_set_first = checker->function->labels.count || checker->function->calls_setjmp ||
                              (loops && !is_in_first_iteration);
}

void warn_note_store(Local *local, bool only_stores) {
    local->is_set = true;
    local->store_count += only_stores;
    if (local->may_be_set_first)
        local->early_read = NO_LOCATION;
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

void warn_of_locals(Checker *checker, Locals *locals) {
    for (const Local *local = locals->first; local; local = local->next) {
        const Symbol *symbol = local->symbol;
        DiagId warning = unused_warning(local);
        if (warning != DIAG_COUNT && diag_is_on(checker->diag, warning) &&
            !may_go_unused(checker, symbol))
            diag_report(checker->diag, symbol->location, warning, symbol->name->text);
        /* A value that goes nowhere but back into its variable does no harm. */
        if (local->store_count + local->update_count >= symbol->mention_count)
            continue;
        if (!local->early_read) {
            if (local->may_be_read_unset &&
                diag_is_on(checker->diag, DIAG_UNINITIALIZED_IF_REACHED))
                warn_add_suspect(checker, locals, SUSPECT_UNSET,
                                 make_name(checker, symbol->location, (Symbol *)symbol));
            continue;
        }
        if (!local->is_read_in_loop && type_is_scalar(symbol->type) && !local->may_be_set_first &&
            !warn_may_be_read_unset(checker, locals, local))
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
