/* Functions and static objects, as the IR's symbols and data. */
#ifndef LRCC_LOWER_SYMBOLS_H
#define LRCC_LOWER_SYMBOLS_H

#include "lower/lowering.h"

/* A function or static object. Symbols with one link name share it; it is their `lowered`. */
struct Global {
    Name *name;            /* NULL for a compound literal */
    const Symbol *source;  /* the one that defines it, if any does; NULL for a helper of libgcc */
    IrSymbol *symbol;      /* made when first needed */
    AstFunction *deferred; /* an inline body that nothing has needed yet */
    bool is_cloned;        /* by target_clones, which makes it an indirect function */
    const Symbol *marked;  /* of its several names in C, one with a `call_message`; or NULL */
};

/* ---- symbols.c ---- */

Global *lower_global(Lowering *lower, Symbol *symbol);

/* The IR's symbol for a global. Asking for it is what makes a deferred body needed. */
IrSymbol *lower_symbol(Lowering *lower, Symbol *symbol);
IrSymbol *lower_symbol_named(Lowering *lower, Name *name);

/* The function of the C library or libgcc that C knows by this name. */
IrSymbol *lower_library_symbol(Lowering *lower, Name *name);

bool lower_is_renamed(Lowering *lower, const char *library_name);

/* At an object's definition, even a tentative one. */
void lower_rank_object(Lowering *lower, Symbol *symbol);

/* Carries over what the declarations so far have said. */
void lower_update_symbol(Lowering *lower, const Global *global);

/* As lower_symbol, for the symbol's definition. */
IrSymbol *lower_define(Lowering *lower, Symbol *symbol);

/* An object's alignment, with the ABI's wish for large arrays. */
uint32_t lower_alignment(const Symbol *symbol);

/* ---- data.c ---- */

/* Defines a static object. Without an initializer it is zero. */
void lower_define_data(Lowering *lower, Symbol *symbol, const Initializer *initializer);

/* The static object that a NAME, STRING or COMPOUND_LITERAL designates, or a LABEL_ADDRESS's. */
IrSymbol *lower_static_base(Lowering *lower, const AstExpr *expr);

/* The address of read-only memory that holds these bytes. */
IrValue lower_read_only(Lowering *lower, const void *bytes, uint64_t size, uint32_t alignment);

#endif
