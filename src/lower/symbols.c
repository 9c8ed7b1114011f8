/* Functions and static objects become the IR's symbols, and static initializers their data.
 *
 * A symbol is made only when something refers to it or defines it, so the thousands of declarations
 * in system headers cost nothing here.
 */
#include "lower/lowering.h"

enum { LARGE_ARRAY_ALIGNMENT = 16 }; /* System V ABI, 3.1.2 */

uint32_t lower_alignment(const Symbol *symbol) {
    const Type *type = symbol->type;
    bool is_large_array = type->kind == TYPE_ARRAY && type->size >= LARGE_ARRAY_ALIGNMENT;
    /* Objects in a section of the user's are often read as one array, so they get no padding. */
    if (is_large_array && !symbol->attributes->section)
        return MAX(check_alignment(symbol), LARGE_ARRAY_ALIGNMENT);
    return MAX(check_alignment(symbol), 1);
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

Global *lower_global(Lowering *lower, Symbol *symbol) {
    if (symbol->lowered)
        return symbol->lowered;
    Global *global;
    if (symbol->linkage != LINKAGE_NONE || symbol->attributes->asm_label)
        global = global_named(lower, check_link_name(symbol));
    else
        global = new_global(lower, symbol->name ? numbered_name(lower, symbol->name) : NULL);
    if (!global->source || (global->source->attributes->flags & ATTRIBUTE_WEAK_REFERENCE))
        global->source = symbol;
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
    symbol->alignment = symbol->is_function ? attributes->alignment : lower_alignment(source);
    symbol->section = attributes->section ? attributes->section->text : NULL;
    symbol->is_kept = attributes->flags & ATTRIBUTE_USED;
    symbol->is_thread_local = !symbol->is_function && source->storage == STORAGE_THREAD;
    if (!symbol->is_function)
        return;
    symbol->constructor_priority = attributes->constructor_priority;
    symbol->destructor_priority = attributes->destructor_priority;
    symbol->is_inline = source->is_inline;
    symbol->is_inline_only = source->is_inline_only && source->is_defined;
    symbol->always_inline = attributes->flags & ATTRIBUTE_ALWAYS_INLINE;
    symbol->never_inline = attributes->flags & (ATTRIBUTE_NOINLINE | ATTRIBUTE_RETURNS_TWICE);
    symbol->is_cold = attributes->flags & ATTRIBUTE_COLD;
    symbol->is_indirect = attributes->flags & ATTRIBUTE_INDIRECT;
    symbol->is_unguarded = attributes->flags & ATTRIBUTE_UNGUARDED;
    symbol->is_library = source->is_library && !symbol->is_defined && !lower->options.no_builtin;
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

IrSymbol *lower_define(Lowering *lower, Symbol *symbol) {
    Global *global = lower_global(lower, symbol);
    const Symbol *other = global->source;
    bool is_taken = (other->is_defined && !other->is_inline_only) || other->is_tentative;
    if (other != symbol && is_taken && !symbol->is_inline_only)
        diag_report(lower->diag, symbol->location, DIAG_LINK_NAME_TAKEN, global->name->text);
    if (!is_taken)
        global->source = symbol;
    need(lower, global);
    lower_update_symbol(lower, global);
    return global->symbol;
}

/* ---- Data ---- */

static void add_relocations(Lowering *lower, IrData *data, const Initializer *initializer) {
    IrRelocation *relocation =
        ARENA_ARRAY(&lower->unit->arena, IrRelocation, initializer->addresses.count);
    data->relocations = relocation;
    data->relocation_count = initializer->addresses.count;
    VECTOR_EACH (address, initializer->addresses) {
        relocation->offset = address->offset;
        relocation->size = address->size;
        relocation->addend = address->addend;
        relocation->symbol = lower_static_base(lower, address->base);
        if (address->minus)
            relocation->minus = lower_static_base(lower, address->minus);
        relocation++;
    }
}

void lower_define_data(Lowering *lower, Symbol *symbol, const Initializer *initializer) {
    Arena *arena = &lower->unit->arena;
    IrSymbol *defined = lower_define(lower, symbol);
    IrData *data = defined->data = ARENA_NEW(arena, IrData);
    defined->is_defined = true;
    data->size = initializer ? initializer->size : symbol->type->size;
    data->is_read_only = (symbol->type->qualifiers & (TYPE_CONST | TYPE_VOLATILE)) == TYPE_CONST;
    if (initializer && initializer->byte_count) {
        data->byte_count = initializer->byte_count;
        data->bytes = arena_copy(arena, initializer->bytes, initializer->byte_count);
        add_relocations(lower, data, initializer);
    }
}

/* Interning the bytes finds an earlier copy of them, and keeps them after the tree has gone. */
static IrSymbol *constant_symbol(Lowering *lower, const void *bytes, uint64_t size,
                                 uint32_t alignment) {
    const Name *interned = name_intern(lower->names, bytes, size);
    IrSymbol *symbol = map_get(&lower->constants, (uintptr_t)interned);
    if (!symbol) {
        symbol = ir_symbol_new(lower->unit, NULL, IR_PRIVATE);
        IrData data = {.size = size,
                       .byte_count = size,
                       .bytes = (const uint8_t *)interned->text,
                       .is_read_only = true};
        symbol->data = arena_copy(&lower->unit->arena, &data, sizeof data);
        symbol->is_defined = true;
        map_put(&lower->arena, &lower->constants, (uintptr_t)interned, symbol);
    }
    symbol->alignment = MAX(symbol->alignment, alignment);
    return symbol;
}

IrValue lower_read_only(Lowering *lower, const void *bytes, uint64_t size, uint32_t alignment) {
    return ir_symbol_address(lower->ir.function, constant_symbol(lower, bytes, size, alignment), 0);
}

IrSymbol *lower_static_base(Lowering *lower, const AstExpr *expr) {
    switch (expr->kind) {
    case EXPR_STRING:
        return constant_symbol(lower, expr->string->bytes, expr->string->size,
                               expr->type->alignment);
    case EXPR_LABEL_ADDRESS: return lower_label_symbol(lower, expr->label);
    case EXPR_COMPOUND_LITERAL:
        if (!expr->literal->symbol->lowered)
            lower_define_data(lower, expr->literal->symbol, expr->literal->initializer);
        return lower_symbol(lower, expr->literal->symbol);
    default: return lower_symbol(lower, expr->symbol);
    }
}
