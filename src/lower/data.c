/* Static initializers, string literals and other constants become the IR's data. */
#include "lower/gnu/gnu.h"
#include "lower/symbols.h"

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
    lower_rank_object(lower, symbol);
    IrData *data = defined->data = ARENA_NEW(arena, IrData);
    defined->is_defined = true;
    if (!(symbol->attributes->no_sanitize & SANITIZE_ADDRESS))
        defined->guarded_at = symbol->location;
    data->size = initializer ? initializer->size : symbol->type->size;
    data->is_read_only = (symbol->type->qualifiers & (TYPE_CONST | TYPE_VOLATILE)) == TYPE_CONST;
    data->avoids_bss = initializer && lower->options.zeros_in_data;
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
    if (expr->kind == EXPR_NAME)
        return lower_symbol(lower, expr->symbol);
    if (expr->kind == EXPR_STRING) {
        IrSymbol *string =
            constant_symbol(lower, expr->string->bytes, expr->string->size, expr->type->alignment);
        string->guarded_at = string->guarded_at ?: expr->location;
        return string;
    }
    if (expr->kind == EXPR_LABEL_ADDRESS)
        return lower_label_symbol(lower, expr->label);
    if (expr->kind != EXPR_COMPOUND_LITERAL)
        internal_error("an expression of kind %d is no static object", expr->kind);
    if (!expr->literal->symbol->lowered)
        lower_define_data(lower, expr->literal->symbol, expr->literal->initializer);
    return lower_symbol(lower, expr->literal->symbol);
}
