/* Weak names that no `weak` attribute declares: `#pragma weak`, and the `weakref` attribute. */
#include "check/attribute/attribute.h"
#include "check/gnu/gnu.h"

static void weaken(Checker *checker, Symbol *symbol, const PpWeak *pragma) {
    Attributes added = {.flags = ATTRIBUTE_WEAK, .alias = pragma->target};
    attribute_merge(checker, symbol, &added, pragma->location);
    attribute_check_linkage(checker, symbol, &added, pragma->location);
}

void check_weak_pragma(Checker *checker, PpWeak pragma) {
    Symbol *symbol = scope_find_linked(checker->scopes, pragma.name);
    if (symbol && symbol->type) {
        weaken(checker, symbol, &pragma);
        return;
    }
    PpWeak *waiting = arena_copy(&checker->types.arena, &pragma, sizeof pragma);
    map_put(&checker->types.arena, &checker->weak_by_name, (uintptr_t)pragma.name, waiting);
    VECTOR_PUSH(&checker->types.arena, checker->weak_pragmas, waiting);
}

void weak_note_declaration(Checker *checker, Symbol *symbol) {
    PpWeak *waiting = map_get(&checker->weak_by_name, (uintptr_t)symbol->name);
    if (waiting && waiting->name && symbol->linkage != LINKAGE_NONE) {
        waiting->name = NULL;
        weaken(checker, symbol, waiting);
    }
}

/* `#pragma weak a = b` defines a even if nothing declares it. */
void weak_finish(Checker *checker) {
    VECTOR_EACH (entry, checker->weak_pragmas) {
        const PpWeak *pragma = *entry;
        if (!pragma->name || !pragma->target)
            continue;
        const Symbol *target = scope_find_linked(checker->scopes, pragma->target);
        Symbol *symbol = ARENA_NEW(&checker->types.arena, Symbol);
        *symbol =
            (Symbol){.name = pragma->name,
                     .kind = target ? target->kind : SYMBOL_OBJECT,
                     .storage = target ? target->storage : STORAGE_STATIC,
                     .linkage = LINKAGE_EXTERNAL,
                     .type = target && target->type ? target->type : basic(checker, TYPE_INT)};
        weaken(checker, symbol, pragma);
    }
}

/* Such a name is static, but it only stands for a weak reference to another. */
void weak_make_reference(Checker *checker, Symbol *symbol, Attributes *added, Location location) {
    if (symbol->linkage != LINKAGE_INTERNAL || !added->alias) {
        REPORT(checker, location, ATTRIBUTE_NEEDS, "weakref", "'static' and a target");
        return;
    }
    added->asm_label = added->alias;
    added->alias = NULL;
}
