/* Functions and static objects become the IR's symbols.
 *
 * A symbol is made only when something refers to it or defines it, so the thousands of declarations
 * in system headers cost nothing here.
 */
#include "lower/symbols.h"
#include "lower/intrinsic/intrinsic.h"

enum { LARGE_ARRAY_ALIGNMENT = 16 }; /* System V ABI, 3.1.2 */

uint32_t lower_alignment(const Symbol *symbol) {
    const Type *type = symbol->type;
    bool is_large_array = type->kind == TYPE_ARRAY && type->size >= LARGE_ARRAY_ALIGNMENT;
    /* Objects in a section of the user's are often read as one array, so they get no padding. */
    if (is_large_array && !symbol->attributes->section)
        return MAX(check_alignment(symbol), LARGE_ARRAY_ALIGNMENT);
    return MAX(check_alignment(symbol), 1);
}

/* Unless the ABI promises more, an object that another unit may define has only what it declares.
 */
static uint32_t known_alignment(const Lowering *lower, const Symbol *source,
                                const IrSymbol *symbol) {
    bool is_placed_here = symbol->is_defined && !source->attributes->alias &&
                          symbol->linkage != IR_WEAK && symbol->linkage != IR_COMMON;
    return is_placed_here || lower->types->target->aligns_large_arrays
               ? lower_alignment(source)
               : MAX(check_alignment(source), 1);
}

static Global *new_global(Lowering *lower, Name *name) {
    Global *global = ARENA_NEW(&lower->arena, Global);
    global->name = name;
    VECTOR_PUSH(&lower->arena, lower->globals, global);
    return global;
}

static Global *global_named(Lowering *lower, Name *name) {
    Global *global = map_get(&lower->globals_by_name, (uintptr_t)name);
    if (!global) {
        global = new_global(lower, name);
        map_put(&lower->arena, &lower->globals_by_name, (uintptr_t)name, global);
    }
    return global;
}

/* A static local gets a number after its name, which no name in C can clash with. */
static Name *numbered_name(Lowering *lower, const Name *name) {
    return name_intern_string(
        lower->names, arena_printf(&lower->scratch, "%s.%u", name->text, lower->globals.count));
}

/* A program may give a function of the library another link name, as glibc does for its own use.
 * Calls that the compiler makes, or that are spelled __builtin_, then go there too.
 */
static Name *library_link_name(Name *name) {
    const Symbol *declared = scope_file_symbol(name);
    bool is_library = declared && declared->kind == SYMBOL_FUNCTION &&
                      declared->linkage == LINKAGE_EXTERNAL && declared->attributes;
    return is_library ? check_link_name(declared) : name;
}

/* A message is for one of the names: glibc's __read_chk_warn is __read_chk with a warning. */
static void copy_call_message(Lowering *lower, const Global *global) {
    IrSymbol *symbol = global->symbol;
    const Attributes *attributes = (global->marked ?: global->source)->attributes;
    symbol->call_message = attributes->call_message ? attributes->call_message->text : NULL;
    symbol->call_is_error = attributes->flags & ATTRIBUTE_CALL_IS_ERROR;
    symbol->reports_only_marked = global->marked != NULL;
    lower->unit->has_call_messages |= symbol->call_message != NULL;
}

Global *lower_global(Lowering *lower, Symbol *symbol) {
    if (symbol->lowered)
        return symbol->lowered;
    if (lower_is_intrinsic(symbol))
        return lower_intrinsic_global(lower, symbol);
    Global *global;
    if (symbol->attributes->flags & ATTRIBUTE_SPELLED_BUILTIN)
        global = global_named(lower, library_link_name(check_link_name(symbol)));
    else if (symbol->linkage != LINKAGE_NONE || symbol->attributes->asm_label)
        global = global_named(lower, check_link_name(symbol));
    else
        global = new_global(lower, symbol->name ? numbered_name(lower, symbol->name) : NULL);
    if (!global->source || (global->source->attributes->flags & ATTRIBUTE_WEAK_REFERENCE))
        global->source = symbol;
    if (UNLIKELY(global->source->name != symbol->name)) {
        if (symbol->attributes->call_message)
            global->marked = symbol;
        else if (global->source->attributes->call_message)
            global->marked = global->source;
        if (global->marked && global->symbol)
            copy_call_message(lower, global);
    }
    symbol->lowered = global;
    return global;
}

static IrLinkage linkage_of(const Symbol *source) {
    if (source->attributes->flags & ATTRIBUTE_WEAK_REFERENCE)
        return IR_WEAK;
    if (source->linkage != LINKAGE_EXTERNAL)
        return source->name ? IR_INTERNAL : IR_PRIVATE;
    return source->attributes->flags & ATTRIBUTE_WEAK ? IR_WEAK : IR_EXTERNAL;
}

static IrVisibility visibility_of(const Lowering *lower, const Symbol *source, bool is_defined) {
    static const IrVisibility stated[] = {[VISIBILITY_DEFAULT] = IR_VISIBLE,
                                          [VISIBILITY_INTERNAL] = IR_INTERNAL_VISIBILITY,
                                          [VISIBILITY_HIDDEN] = IR_HIDDEN,
                                          [VISIBILITY_PROTECTED] = IR_PROTECTED};
    if (source->linkage != LINKAGE_EXTERNAL)
        return IR_VISIBLE;
    if (source->attributes->visibility != VISIBILITY_UNSET)
        return stated[source->attributes->visibility];
    return is_defined ? lower->options.visibility : IR_VISIBLE;
}

static void copy_sizes(IrSymbol *symbol, const Symbol *source) {
    const Type *type = source->type;
    bool is_known = !symbol->is_function && !symbol->data && type->is_complete &&
                    !(type_is_record(type) && type->record->has_flexible_array);
    symbol->declared_size = is_known ? type->size : 0;
    if (!source->is_nested) /* or else a static chain might come first */
        memcpy(symbol->size_arguments, source->attributes->size_arguments,
               sizeof symbol->size_arguments);
}

void lower_update_symbol(Lowering *lower, const Global *global) {
    IrSymbol *symbol = global->symbol;
    const Symbol *source = global->source;
    if (!symbol || !source)
        return;
    const Attributes *attributes = source->attributes;
    symbol->is_function = source->kind == SYMBOL_FUNCTION;
    symbol->is_defined =
        symbol->data || source->is_tentative || (source->is_defined && !source->is_inline_only);
    if (symbol->linkage != IR_COMMON)
        symbol->linkage = linkage_of(source);
    symbol->visibility = visibility_of(lower, source, symbol->is_defined);
    symbol->alignment = symbol->is_function
                            ? MAX(attributes->alignment, lower->options.function_alignment)
                            : known_alignment(lower, source, symbol);
    symbol->section = attributes->section ? attributes->section->text : NULL;
    symbol->is_kept = attributes->flags & (ATTRIBUTE_USED | ATTRIBUTE_NO_REORDER);
    symbol->is_thread_local = !symbol->is_function && source->storage == STORAGE_THREAD;
    symbol->is_retained = attributes->flags & ATTRIBUTE_RETAIN;
    if (symbol->is_thread_local)
        symbol->tls_model = attributes->tls_model ?: lower->options.tls_model;
    if (UNLIKELY(lower->has_size_queries))
        copy_sizes(symbol, source);
    if (!symbol->is_function)
        return;
    copy_call_message(lower, global);
    symbol->is_opaque = attributes->flags & ATTRIBUTE_NOIPA;
    symbol->avoids_plt = attributes->flags & ATTRIBUTE_NOPLT;
    symbol->constructor_priority = attributes->constructor_priority;
    symbol->destructor_priority = attributes->destructor_priority;
    symbol->is_inline = source->is_inline;
    symbol->is_inline_only = source->is_inline_only && source->is_defined;
    symbol->always_inline = attributes->flags & ATTRIBUTE_ALWAYS_INLINE;
    symbol->never_inline = attributes->flags & (ATTRIBUTE_NOINLINE | ATTRIBUTE_RETURNS_TWICE);
    symbol->is_cold = attributes->flags & ATTRIBUTE_COLD;
    symbol->is_indirect = (attributes->flags & ATTRIBUTE_INDIRECT) || global->is_cloned;
    symbol->is_unguarded = attributes->flags & ATTRIBUTE_UNGUARDED;
    symbol->is_naked = attributes->flags & ATTRIBUTE_NAKED;
    symbol->is_untracked = source->type->is_untracked;
    symbol->nop_count = attributes->boundary.nop_count;
    symbol->nops_before = attributes->boundary.nops_before;
    symbol->realigns_stack =
        (attributes->boundary.realigns_stack || lower->options.language->realigns_stack) &&
        symbol->is_function && !symbol->is_naked;
    symbol->skips_hooks = attributes->boundary.skips_hooks;
    symbol->skips_counters = attributes->boundary.skips_counters;
    symbol->clears_integers = attributes->boundary.clears_integers;
    symbol->clears_floats = attributes->boundary.clears_floats;
    /* What a pass would do in place of such a call, no sanitizer would see. */
    symbol->is_library = source->is_library && !symbol->is_defined &&
                         (source->is_math || !(lower->options.language->sanitizers.enabled &
                                               (SANITIZE_ADDRESS | SANITIZE_THREAD)));
}

static IrSymbol *need(Lowering *lower, Global *global) {
    if (LIKELY(global->symbol))
        return global->symbol;
    global->symbol =
        ir_symbol_new(lower->unit, global->name ? global->name->text : NULL, IR_EXTERNAL);
    global->symbol->is_function = true; /* unless a declaration says otherwise */
    lower_update_symbol(lower, global);
    if (global->deferred)
        VECTOR_PUSH(&lower->arena, lower->needed, global->deferred);
    global->deferred = NULL;
    return global->symbol;
}

IrSymbol *lower_symbol(Lowering *lower, Symbol *symbol) {
    Global *global = lower_global(lower, symbol);
    const AstFunction *current = lower->function.source;
    if (current && current->symbol->lowered == global && current->symbol != symbol)
        lower->function.names_itself_indirectly = true;
    return need(lower, global);
}

IrSymbol *lower_symbol_named(Lowering *lower, Name *name) {
    return need(lower, global_named(lower, name));
}

bool lower_is_renamed(Lowering *lower, const char *library_name) {
    Name *name = name_intern_string(lower->names, library_name);
    return library_link_name(name) != name;
}

IrSymbol *lower_library_symbol(Lowering *lower, Name *name) {
    return lower_symbol_named(lower, library_link_name(name));
}

/* Programs read a section of their own as an array, so its objects keep the order of the source. */
void lower_rank_object(Lowering *lower, Symbol *symbol) {
    if (!symbol->attributes->section && !(symbol->attributes->flags & ATTRIBUTE_NO_REORDER))
        return;
    IrSymbol *object = lower_symbol(lower, symbol);
    object->rank = object->rank ?: ++lower->last_rank;
}

/* A section is code, thread-local data or other data. A mix would make data executable, or per
 * thread. */
static void check_section(Lowering *lower, Symbol *symbol) {
    const Name *section = symbol->attributes->section;
    const Symbol *first = map_get(&lower->sections, (uintptr_t)section);
    if (!first)
        map_put(&lower->arena, &lower->sections, (uintptr_t)section, symbol);
    else if (first->kind != symbol->kind || first->storage != symbol->storage)
        diag_report(lower->diag, symbol->location, DIAG_SECTION_CONFLICT, symbol->name->text,
                    section->text, first->name->text);
}

IrSymbol *lower_define(Lowering *lower, Symbol *symbol) {
    Global *global = lower_global(lower, symbol);
    const Symbol *other = global->source;
    bool is_taken = (other->is_defined && !other->is_inline_only) || other->is_tentative;
    if (other != symbol && is_taken && !symbol->is_inline_only)
        diag_report(lower->diag, symbol->location, DIAG_LINK_NAME_TAKEN, global->name->text);
    if (UNLIKELY(symbol->attributes->section) && !symbol->is_inline_only)
        check_section(lower, symbol);
    if (!is_taken)
        global->source = symbol;
    need(lower, global);
    lower_update_symbol(lower, global);
    return global->symbol;
}
