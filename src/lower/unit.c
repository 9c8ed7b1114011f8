/* Takes a unit's declarations in turn, and decides which functions are lowered, and when.
 *
 * Headers hold many inline functions that a unit never calls. Such a body waits on its Global until
 * some code or data refers to it, and is then handed on ahead of the function that needed it.
 */
#include "lower/cpu/cpu.h"
#include "lower/debug.h"
#include "lower/gnu/gnu.h"
#include "lower/symbols.h"

Lowering *lower_new(IrUnit *unit, NameTable *names, Types *types, Diagnostics *diag,
                    LowerOptions options, LowerOutput output) {
    Lowering *lower = memory_zeroed(sizeof *lower);
    options.keeps_lines = options.keeps_variables || options.marks_statements;
    *lower = (Lowering){.unit = unit,
                        .names = names,
                        .types = types,
                        .diag = diag,
                        .options = options,
                        .output = output};
    return lower;
}

void lower_free(Lowering *lower) {
    arena_free(&lower->scratch);
    arena_free(&lower->arena);
    free(lower);
}

static void emit_function(Lowering *lower, const AstFunction *source);

/* Lowers the bodies that have become needed since there were `count`. */
static void emit_needed(Lowering *lower, uint32_t count) {
    while (lower->needed.count > count)
        emit_function(lower, VECTOR_POP(lower->needed));
}

void lower_hand_on(Lowering *lower, IrFunction *function, uint32_t already_needed) {
    emit_needed(lower, already_needed);
    if (function && diag_error_count(lower->diag) == 0)
        lower->output.function(lower->output.context, function);
    else if (function)
        ir_function_free(function);
}

static void emit_function(Lowering *lower, const AstFunction *source) {
    uint32_t already_needed = lower->needed.count;
    if (UNLIKELY(source->symbol->attributes->clones) && !source->symbol->is_inline_only)
        lower_clones(lower, source);
    else
        lower_hand_on(lower, lower_function(lower, source), already_needed);
    if (UNLIKELY(source->nest))
        lower_forget_nest(lower, source->nest);
}

static bool is_needed_only_if_used(const Symbol *symbol) {
    const Attributes *attributes = symbol->attributes;
    if (symbol->is_inline_only)
        return true;
    return symbol->is_inline && symbol->linkage == LINKAGE_INTERNAL &&
           !(attributes->flags & ATTRIBUTE_USED) && !attributes->constructor_priority &&
           !attributes->destructor_priority;
}

/* Says whether the body has been put off. */
static bool define_function(Lowering *lower, AstFunction *function) {
    Global *global = lower_global(lower, function->symbol);
    global->deferred = NULL;
    if (!global->symbol && is_needed_only_if_used(function->symbol)) {
        global->source = function->symbol;
        global->deferred = function;
        return true;
    }
    emit_function(lower, function);
    return false;
}

bool lower_external(Lowering *lower, AstStmt *external) {
    if (external->kind == STMT_FUNCTION)
        return define_function(lower, external->function);
    if (external->kind == STMT_ASM)
        lower_file_asm(lower, external->assembly);
    if (external->kind != STMT_DECLARATION)
        return false;
    for (const AstDeclarator *declarator = ast_first_declarator(external->declaration); declarator;
         declarator = declarator->next) {
        Symbol *symbol = declarator->symbol;
        if (declarator->initializer)
            lower_define_data(lower, symbol, declarator->initializer);
        else if (symbol && symbol->is_tentative)
            lower_rank_object(lower, symbol);
        else if (symbol && UNLIKELY(symbol->is_register))
            lower_fix_register(lower, symbol);
        if (!declarator->initializer && symbol && symbol->lowered)
            lower_update_symbol(lower, symbol->lowered);
    }
    emit_needed(lower, 0);
    return false;
}

static void define_tentative(Lowering *lower, Symbol *symbol) {
    uint32_t flags = symbol->attributes->flags;
    lower_define_data(lower, symbol, NULL);
    IrSymbol *defined = lower_symbol(lower, symbol);
    bool wants_common =
        (flags & ATTRIBUTE_COMMON) || (lower->options.common && !(flags & ATTRIBUTE_NOCOMMON));
    if (wants_common && defined->linkage == IR_EXTERNAL && !defined->section &&
        !defined->is_thread_local)
        defined->linkage = IR_COMMON;
}

/* An alias must lead, through any others, to something that this unit defines. */
static void check_alias(Lowering *lower, Symbol *symbol, uint32_t most_steps) {
    const IrSymbol *target = lower_symbol(lower, symbol);
    for (uint32_t step = 0; step < most_steps && target->alias; step++)
        target = target->alias;
    if (target->alias || !target->is_defined || target->linkage == IR_COMMON)
        diag_report(lower->diag, symbol->location, DIAG_ALIAS_UNDEFINED, symbol->name->text,
                    symbol->attributes->alias->text);
}

void lower_finish(Lowering *lower, Symbols definitions) {
    VECTOR_EACH (symbol, definitions) {
        Name *alias = (*symbol)->attributes->alias;
        if (alias)
            lower_define(lower, *symbol)->alias = lower_symbol_named(lower, alias);
        else
            define_tentative(lower, *symbol);
        /* The assembler knows which references to such a function must be left to the linker. */
        lower->unit->needs_assembler |= ((*symbol)->attributes->flags & ATTRIBUTE_INDIRECT) != 0;
    }
    /* A declaration after an inline body may have made that an external definition. */
    for (uint32_t i = 0; i < lower->globals.count; i++) {
        const AstFunction *deferred = lower->globals.items[i]->deferred;
        if (deferred && !is_needed_only_if_used(deferred->symbol))
            lower_symbol(lower, deferred->symbol);
    }
    emit_needed(lower, 0);

    VECTOR_EACH (global, lower->globals) {
        IrSymbol *symbol = (*global)->symbol;
        lower_update_symbol(lower, *global);
        if (UNLIKELY((*global)->source && (*global)->source->attributes->versions))
            lower_symbol_versions(lower, *global);
        if (symbol && !symbol->is_defined && symbol->linkage == IR_INTERNAL)
            symbol->linkage = IR_EXTERNAL; /* so that the linker reports it, as with gcc */
    }
    /* The step from a function with clones to its resolver is not among the definitions. */
    VECTOR_EACH (symbol, definitions)
        if ((*symbol)->attributes->alias)
            check_alias(lower, *symbol, definitions.count + 1);
    lower->unit->renames_library =
        lower_is_renamed(lower, "memset") || lower_is_renamed(lower, "memmove");
    if (lower->options.debug_level)
        lower_debug_finish(lower);
}
