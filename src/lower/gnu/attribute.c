/* The attributes `naked` and `symver`; and -ftrivial-auto-var-init, which `uninitialized` undoes.
 */
#include "lower/debug.h"
#include "lower/gnu/gnu.h"
#include "lower/symbols.h"

/* ---- Variables without an initializer ---- */

enum { LONGEST_UNROLLED = 64 };

static void store_pattern(Lowering *lower, IrValue address, uint64_t size, uint8_t byte) {
    int64_t pattern = (int64_t)(byte * (UINT64_MAX / UINT8_MAX));
    uint64_t done = 0;
    for (uint64_t piece = sizeof pattern; piece; piece /= 2) {
        IrType type = lower_bytes_type(piece);
        for (; size - done >= piece; done += piece)
            ir_store(&lower->ir, (IrAccess){address, type, .offset = (int64_t)done},
                     lower_constant(lower, ir_widened(type), pattern));
    }
}

/* A small object must need no call: the function may be memset itself. */
static void fill_memory(Lowering *lower, IrValue address, const Type *type, uint8_t byte) {
    if (!type->is_variable && !byte) {
        lower_zero_memory(lower, address, type->size, false);
    } else if (!type->is_variable && type->size <= LONGEST_UNROLLED) {
        store_pattern(lower, address, type->size, byte);
    } else {
        const Type *word = lower_basic_type(lower, TYPE_UNSIGNED_LONG);
        Value arguments[] = {lower_scalar(address), lower_literal(lower, word, byte, 0),
                             lower_scalar(lower_size_of(lower, type))};
        lower_call_helper(lower, word, word, arguments, COUNT_OF(arguments), "memset");
    }
}

/* An initializer may leave padding out, so that is cleared first. A bool must stay 0 or 1, and one
 * that is spared must still be extended if it is a narrow variable.
 */
void lower_fill_object(Lowering *lower, const AstDeclarator *declarator) {
    Symbol *symbol = declarator->symbol;
    const Type *type = symbol->type;
    const Place *place = lower_local(lower, symbol);
    bool is_spared = symbol->attributes->flags & ATTRIBUTE_UNINITIALIZED;
    uint8_t byte = declarator->initializer || is_spared || type->kind == TYPE_BOOL
                       ? 0
                       : lower->options.language->fill_byte;
    if (type->is_variable) {
        if (!is_spared)
            fill_memory(lower, lower_load(lower, place).first, type, byte);
    } else if (!place->is_variable) {
        if (!is_spared)
            fill_memory(lower, lower_address(lower, place), type, byte);
    } else if (!declarator->initializer) {
        Place memory = lower_temporary(lower, type->unqualified);
        memory.may_alias = true;
        store_pattern(lower, memory.at.first, type->size, byte);
        lower_store(lower, place, lower_load(lower, &memory));
    }
}

/* ---- naked ---- */

static bool has_only_constants(const AstAsm *assembly) {
    for (const AstAsmOperand *input = assembly->inputs; input; input = input->next)
        if (input->kind != ASM_CONSTANT)
            return false;
    return !assembly->outputs && !assembly->is_goto;
}

/* `(void)parameter` and `__builtin_unreachable()` are there only to quiet warnings. */
static bool makes_no_code(const AstExpr *expr) {
    if (expr->kind == EXPR_BUILTIN)
        return expr->op == BUILTIN_UNREACHABLE;
    return expr->kind == EXPR_CONVERT && expr->left->kind == EXPR_NAME;
}

static void lower_naked_body(Lowering *lower, const AstStmt *block) {
    for (const AstStmt *item = block->body; item; item = item->next) {
        if (item->kind == STMT_BLOCK)
            lower_naked_body(lower, item);
        else if (item->kind == STMT_ASM && has_only_constants(item->assembly))
            lower_asm(lower, item->assembly);
        else if (item->kind != STMT_EMPTY && item->kind != STMT_STATIC_ASSERT &&
                 !(item->kind == STMT_EXPRESSION && makes_no_code(item->expr)))
            diag_report(lower->diag, item->location, DIAG_UNSUPPORTED,
                        "in a naked function, anything but asm whose operands are constants");
    }
}

/* With no frame, no C can run. So the parameters are never received, and nothing returns. */
void lower_naked_function(Lowering *lower) {
    AstFunction *source = arena_copy(&lower->scratch, lower->function.source, sizeof *source);
    source->parameters.count = 0;
    lower->function.source = source;
    lower->ir.function->is_variadic = false;
    lower->ir.function->result = (IrPassing){IR_VOID, NULL};
    if (lower->options.debug_level)
        lower_debug_begin(lower);
    lower_naked_body(lower, source->body);
    lower->ir.location = source->end;
    ir_end(&lower->ir, IR_TRAP, IR_NONE);
}

/* ---- symver ---- */

void lower_symbol_versions(Lowering *lower, const Global *global) {
    const Symbol *source = global->source;
    if (!global->symbol || !global->symbol->is_defined || source->linkage != LINKAGE_EXTERNAL ||
        global->symbol->linkage == IR_COMMON) {
        diag_report(lower->diag, source->location, DIAG_ATTRIBUTE_NEEDS, "symver",
                    "external linkage and a definition in this file");
        return;
    }
    Arena *arena = &lower->unit->arena;
    for (const SymbolVersion *item = source->attributes->versions; item; item = item->next) {
        IrAsm *directive = ARENA_NEW(arena, IrAsm);
        directive->rules = lower->types->target->assembly;
        directive->text =
            arena_printf(arena, ".symver \"%s\", %s", global->name->text, item->name->text);
        directive->position = diag_position(lower->diag, source->location);
        VECTOR_PUSH(arena, lower->unit->assembly, directive);
    }
    lower->unit->needs_assembler = true;
}
