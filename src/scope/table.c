/* The rules for declaring names: what hides what, what may be declared twice, and which
 * declarations mean the same thing (linkage, C17 6.2.2).
 *
 * Looking a name up takes no search, since its innermost binding hangs on the Name. Whatever is
 * bound inside a block is logged, so that the end of the block can uncover what it hid.
 */
#include "scope/table.h"
#include "target/target.h"

Scopes *scope_new(Diagnostics *diag, const Language *language, Ast *ast) {
    Scopes *scopes = memory_zeroed(sizeof *scopes);
    scopes->diag = diag;
    scopes->language = language;
    scopes->ast = ast;
    return scopes;
}

void scope_free(Scopes *scopes) {
    arena_free(&scopes->arena);
    free(scopes->bound.items);
    free(scopes);
}

static Binding *new_binding(Scopes *scopes, Binding **slot) {
    Binding *binding = ARENA_NEW(scopes->depth ? &scopes->ast->arena : &scopes->arena, Binding);
    binding->hidden = *slot;
    binding->depth = scopes->depth;
    if (scopes->depth)
        VECTOR_PUSH(NULL, scopes->bound, slot);
    return *slot = binding;
}

static bool is_in_current_scope(const Scopes *scopes, const Binding *binding) {
    return binding && binding->depth == scopes->depth;
}

/* ---- Ordinary names ---- */

static Storage storage_of(const Scopes *scopes, SymbolKind kind, uint32_t keywords) {
    if (keywords & KEYWORD_THREAD_LOCAL)
        return STORAGE_THREAD;
    bool is_static =
        !scopes->depth || (keywords & (KEYWORD_STATIC | KEYWORD_EXTERN | KEYWORD_CONSTEXPR));
    return kind == SYMBOL_OBJECT && !is_static ? STORAGE_AUTOMATIC : STORAGE_STATIC;
}

static Symbol *new_symbol(Scopes *scopes, AstWord word, SymbolKind kind, uint32_t keywords) {
    Storage storage = storage_of(scopes, kind, keywords);
    Arena *arena = storage == STORAGE_AUTOMATIC ? &scopes->ast->arena : &scopes->arena;
    Symbol *symbol = ARENA_NEW(arena, Symbol);
    symbol->name = word.name;
    symbol->location = word.location;
    symbol->kind = kind;
    symbol->storage = storage;
    symbol->is_register = keywords & KEYWORD_REGISTER;
    if (scopes->function) {
        symbol->depth = scopes->function->depth;
        /* In GNU C, `auto` declares a nested function ahead of its definition. */
        symbol->is_nested = kind == SYMBOL_FUNCTION && (keywords & KEYWORD_AUTO);
    }
    return symbol;
}

Symbol *scope_find_linked(const Scopes *scopes, const Name *name) {
    for (const Binding *binding = name->ordinary; binding; binding = binding->hidden)
        if (binding->symbol->linkage != LINKAGE_NONE)
            return binding->symbol;
    return map_get(&scopes->block_externals, (uintptr_t)name);
}

static Linkage linkage_of(const Scopes *scopes, const Name *name, SymbolKind kind,
                          uint32_t keywords) {
    if (kind != SYMBOL_OBJECT && kind != SYMBOL_FUNCTION)
        return LINKAGE_NONE;
    if (!scopes->depth && (keywords & (KEYWORD_STATIC | KEYWORD_CONSTEXPR)))
        return LINKAGE_INTERNAL;
    if (kind == SYMBOL_FUNCTION || (keywords & KEYWORD_EXTERN)) {
        const Symbol *earlier = scope_find_linked(scopes, name);
        return earlier ? earlier->linkage : LINKAGE_EXTERNAL;
    }
    return scopes->depth ? LINKAGE_NONE : LINKAGE_EXTERNAL;
}

/* Whether a declaration may share the earlier one's symbol. If not, this says why. */
static bool agrees(Scopes *scopes, Symbol *earlier, const Symbol *later) {
    DiagId fault;
    bool was_forward = earlier->is_forward;
    earlier->is_forward = false;
    if (earlier->kind != later->kind)
        fault = DIAG_REDECLARED_AS_OTHER_KIND;
    else if (earlier->kind == SYMBOL_TYPEDEF || was_forward ||
             (earlier->is_nested && later->is_nested))
        return true;
    else if (earlier->linkage == LINKAGE_NONE || later->linkage == LINKAGE_NONE)
        fault = DIAG_REDECLARED;
    else if (earlier->linkage != later->linkage)
        fault = later->linkage == LINKAGE_INTERNAL ? DIAG_STATIC_AFTER_EXTERNAL
                                                   : DIAG_EXTERNAL_AFTER_STATIC;
    else if (earlier->storage != later->storage)
        fault = DIAG_THREAD_LOCAL_MISMATCH;
    else
        return true;
    diag_report(scopes->diag, later->location, fault, later->name->text);
    if (earlier->location)
        diag_report(scopes->diag, earlier->location, DIAG_DECLARED_HERE, later->name->text);
    return false;
}

Symbol *table_declare(Scopes *scopes, AstWord word, SymbolKind kind, uint32_t keywords) {
    Symbol *symbol = new_symbol(scopes, word, kind, keywords);
    Name *name = word.name;
    if (!name)
        return symbol;
    symbol->linkage = symbol->is_nested ? LINKAGE_NONE : linkage_of(scopes, name, kind, keywords);

    Symbol *earlier = NULL;
    if (is_in_current_scope(scopes, name->ordinary))
        earlier = name->ordinary->symbol;
    else if (symbol->linkage != LINKAGE_NONE)
        earlier = scope_find_linked(scopes, name);

    /* A built-in typedef, which has no location, gives way to the program's own use of its name. */
    if (earlier && earlier->location && agrees(scopes, earlier, symbol))
        symbol = earlier;
    else if (symbol->linkage != LINKAGE_NONE && scopes->depth)
        map_put(&scopes->arena, &scopes->block_externals, (uintptr_t)name, symbol);
    if (!is_in_current_scope(scopes, name->ordinary))
        new_binding(scopes, &name->ordinary);
    return name->ordinary->symbol = symbol;
}

Symbol *scope_link_function(Scopes *scopes, AstWord word) {
    Symbol *symbol = scope_find_linked(scopes, word.name);
    if (!symbol) {
        symbol = new_symbol(scopes, word, SYMBOL_FUNCTION, 0);
        symbol->linkage = LINKAGE_EXTERNAL;
        map_put(&scopes->arena, &scopes->block_externals, (uintptr_t)word.name, symbol);
    }
    return symbol;
}

Symbol *table_repeat_enumerator(Scopes *scopes, AstWord word) {
    return new_symbol(scopes, word, SYMBOL_ENUMERATOR, 0);
}

static bool can_be_value(const Name *name) {
    return name->macro || (name->ordinary && !name->is_typedef);
}

static void report_undeclared(Scopes *scopes, AstWord word) {
    const Name *meant =
        diag_report_unknown(scopes->diag, word.location, DIAG_UNDECLARED, word.name, can_be_value);
    Location declared = meant && !meant->macro ? meant->ordinary->symbol->location : NO_LOCATION;
    if (declared && !diag_in_system_header(scopes->diag, declared))
        diag_report(scopes->diag, declared, DIAG_DECLARED_HERE, meant->text);
}

static bool can_be_type(const Name *name) {
    return name->is_typedef;
}

void table_unknown_type(Scopes *scopes, AstWord type, const Name *declared) {
    diag_report_unknown(scopes->diag, type.location, DIAG_UNKNOWN_TYPE_NAME, type.name,
                        can_be_type);
    diag_excuse_name(scopes->diag, type.name);
    diag_excuse_name(scopes->diag, declared);
}

/* As in gcc, a function or a system header's name may be hidden: `index` is a good variable. */
void table_warn_of_hiding(Scopes *scopes, const Name *name) {
    if (!name || !name->ordinary->hidden)
        return;
    const Symbol *symbol = name->ordinary->symbol, *hidden = name->ordinary->hidden->symbol;
    if (symbol->linkage != LINKAGE_NONE || hidden->kind == SYMBOL_FUNCTION || !hidden->location ||
        !diag_is_on(scopes->diag, DIAG_SHADOWS) ||
        diag_in_system_header(scopes->diag, hidden->location) ||
        !diag_is_spelled_at(scopes->diag, symbol->location, name))
        return;
    diag_report(scopes->diag, symbol->location, DIAG_SHADOWS, name->text);
    diag_report(scopes->diag, hidden->location, DIAG_DECLARED_HERE, name->text);
}

Symbol *table_undeclared(Scopes *scopes, AstWord word, bool is_called) {
    uintptr_t key = (uintptr_t)word.name;
    is_called |= strncmp(word.name->text, "__builtin_", strlen("__builtin_")) == 0;
    is_called = is_called ||
                scopes->language->target->intrinsics->find(&scopes->ast->arena, word.name->text);
    Symbol *symbol = map_get(&scopes->block_externals, key);
    if (!is_called && !(symbol && symbol->is_implicit))
        symbol = map_get(&scopes->unknown, key);
    if (symbol)
        return symbol;
    symbol = new_symbol(scopes, word, is_called ? SYMBOL_FUNCTION : SYMBOL_ERROR, 0);
    if (is_called) {
        symbol->linkage = LINKAGE_EXTERNAL;
        symbol->is_implicit = true;
        map_put(&scopes->arena, &scopes->block_externals, key, symbol);
    } else {
        report_undeclared(scopes, word);
        map_put(&scopes->ast->arena, &scopes->unknown, key, symbol);
    }
    return symbol;
}

Symbol *scope_predeclare_typedef(Scopes *scopes, Name *name) {
    name->is_typedef = true;
    return table_declare(scopes, (AstWord){name, NO_LOCATION}, SYMBOL_TYPEDEF, 0);
}

Symbol *scope_file_symbol(const Name *name) {
    return name->ordinary ? name->ordinary->symbol : NULL;
}

/* ---- Tags (C17 6.7.2.3) ---- */

const char *scope_keyword_of_tag(const Name *name) {
    return name->tag ? scope_tag_keyword(name->tag->tag->kind) : NULL;
}

const char *scope_tag_keyword(AstSpecifierKind kind) {
    return kind == SPECIFIER_STRUCT ? "struct" : kind == SPECIFIER_UNION ? "union" : "enum";
}

static bool tag_agrees(Scopes *scopes, const Tag *tag, const AstSpecifier *specifier) {
    const char *name = specifier->name->text, *keyword = scope_tag_keyword(specifier->kind);
    if (tag->kind != specifier->kind)
        diag_report(scopes->diag, specifier->location, DIAG_WRONG_KIND_OF_TAG, name,
                    scope_tag_keyword(tag->kind), keyword);
    else if (tag->is_defined && specifier->has_body)
        diag_report(scopes->diag, specifier->location, DIAG_TAG_REDEFINED, keyword, name);
    else
        return true;
    diag_report(scopes->diag, tag->location, DIAG_DECLARED_HERE, name);
    return false;
}

static Tag *new_tag(Scopes *scopes, const AstSpecifier *specifier) {
    Tag *tag = ARENA_NEW(&scopes->arena, Tag);
    tag->name = specifier->name;
    tag->location = specifier->location;
    tag->kind = specifier->kind;
    tag->has_fixed_type = specifier->type_name;
    tag->matches_by_content = specifier->name && scopes->language->year >= 2023;
    return tag;
}

/* C23 6.7.3.4p1. The name goes on meaning the first definition, and the checker compares the two.
 */
static bool may_repeat(const Tag *tag, const AstSpecifier *specifier) {
    return tag->matches_by_content && tag->is_defined && !tag->is_open && specifier->has_body &&
           tag->kind == specifier->kind;
}

Tag *table_tag(Scopes *scopes, const AstSpecifier *specifier, bool stands_alone) {
    Name *name = specifier->name;
    const Binding *binding = name ? name->tag : NULL;
    bool declares = specifier->has_body || stands_alone;
    Tag *tag;
    if (declares ? is_in_current_scope(scopes, binding) : binding != NULL) {
        bool repeats = may_repeat(binding->tag, specifier);
        tag = !repeats && tag_agrees(scopes, binding->tag, specifier) ? binding->tag
                                                                      : new_tag(scopes, specifier);
        tag->repeats = repeats ? binding->tag : NULL;
    } else {
        tag = new_tag(scopes, specifier);
        if (name)
            new_binding(scopes, &name->tag)->tag = tag;
        if (name && scopes->in_parameters && !(tag->matches_by_content && specifier->has_body))
            diag_report(scopes->diag, specifier->location, DIAG_TAG_IN_PARAMETERS,
                        scope_tag_keyword(tag->kind), name->text);
    }
    if (specifier->has_body) {
        tag->is_defined = true;
        tag->location = specifier->location;
    }
    return tag;
}

/* ---- Labels ---- */

static Binding **label_slot(Scopes *scopes, const Name *name) {
    Binding **slot = map_get(&scopes->labels.slots, (uintptr_t)name);
    if (!slot) {
        slot = ARENA_NEW(&scopes->ast->arena, Binding *);
        map_put(&scopes->ast->arena, &scopes->labels.slots, (uintptr_t)name, slot);
    }
    return slot;
}

static Label *new_label(Scopes *scopes, AstWord word) {
    Label *label = ARENA_NEW(&scopes->ast->arena, Label);
    label->name = word.name;
    label->location = word.location;
    label->depth = scopes->function->depth;
    VECTOR_PUSH(&scopes->ast->arena, scopes->function->labels, label);
    return label;
}

/* A nested function sees only those labels of the functions around it that `__label__` declares. */
static Label *outer_label(const Scopes *scopes, const Name *name) {
    for (const LabelTable *table = scopes->labels.outer; table; table = table->outer) {
        Binding **slot = map_get(&table->slots, (uintptr_t)name);
        if (slot && *slot)
            return (*slot)->depth ? (*slot)->label : NULL;
    }
    return NULL;
}

/* An ordinary label has the whole function as its scope, so no block logs its binding. */
Label *table_label(Scopes *scopes, AstWord word) {
    Binding **slot = label_slot(scopes, word.name);
    if (!*slot) {
        Label *outer = outer_label(scopes, word.name);
        if (outer)
            return outer;
        *slot = ARENA_NEW(&scopes->ast->arena, Binding);
        (*slot)->label = new_label(scopes, word);
    }
    return (*slot)->label;
}

Label *table_local_label(Scopes *scopes, AstWord word) {
    return new_binding(scopes, label_slot(scopes, word.name))->label = new_label(scopes, word);
}
