/* The attribute `target_clones`: one body, compiled once for each of several kinds of processor.
 *
 * With target_clones("avx2", "default"), f becomes f.avx2 and f.default. f itself is an indirect
 * function: the loader calls f.resolver, which gives the best clone that the processor can run.
 */
#include "lower/cpu/cpu.h"
#include "lower/symbols.h"

#include <ctype.h>

static IrSymbol *new_part(Lowering *lower, const IrSymbol *whole, const char *suffix) {
    char *name = arena_printf(&lower->unit->arena, "%s.%s", whole->name, suffix);
    for (char *at = name + strlen(whole->name) + 1; *at; at++)
        if (!isalnum((unsigned char)*at))
            *at = '_';
    IrSymbol *part = ir_symbol_new(lower->unit, name, IR_INTERNAL);
    part->is_function = part->is_defined = true;
    return part;
}

/* What concerns a function's code, as opposed to its name, its callers or the loader. */
static void inherit_attributes(IrSymbol *part, const IrSymbol *whole) {
    part->alignment = whole->alignment;
    part->section = whole->section;
    part->is_cold = whole->is_cold;
    part->is_unguarded = whole->is_unguarded;
    part->is_naked = whole->is_naked;
    part->nop_count = whole->nop_count;
    part->nops_before = whole->nops_before;
    part->realigns_stack = whole->realigns_stack;
    part->skips_hooks = whole->skips_hooks;
    part->skips_counters = whole->skips_counters;
    part->clears_integers = whole->clears_integers;
    part->clears_floats = whole->clears_floats;
}

static IrSymbol *emit_clone(Lowering *lower, const AstFunction *source, const Clone *clone) {
    AstFunction variant = *source;
    variant.features |= clone->cpu.features;
    uint32_t already_needed = lower->needed.count;
    lower->is_cloning = true;
    IrFunction *function = lower_function(lower, &variant);
    lower->is_cloning = false;
    while (lower->bindings.count)
        *VECTOR_POP(lower->bindings) = NULL;

    const IrSymbol *whole = function->symbol;
    IrSymbol *part = function->symbol = new_part(lower, whole, clone->option);
    inherit_attributes(part, whole);
    lower_hand_on(lower, function, already_needed);
    return part;
}

void lower_clones(Lowering *lower, const AstFunction *source) {
    IrSymbol *whole = lower_define(lower, source->symbol);
    lower_global(lower, source->symbol)->is_cloned = whole->is_indirect = true;
    whole->alias = new_part(lower, whole, "resolver");
    lower->unit->needs_assembler = true; /* as for any indirect function */

    IrBuilder ir = lower_start_helper(lower, whole->alias, source->symbol->location);
    ir.function->result.type = IR_I64;
    for (const Clone *clone = source->symbol->attributes->clones; clone; clone = clone->next) {
        IrValue address = ir_symbol_address(ir.function, emit_clone(lower, source, clone), 0);
        if (!clone->next) {
            ir_end(&ir, IR_RETURN, address);
            break;
        }
        IrBlock *chosen = ir_block_new(ir.function), *rest = ir_block_new(ir.function);
        ir_branch(&ir, lower_cpu_query(lower, &ir, &clone->cpu.query), chosen, rest, 0);
        ir_start_block(&ir, chosen);
        ir_end(&ir, IR_RETURN, address);
        ir_start_block(&ir, rest);
    }
    ir_remove_unreachable(ir.function);
    lower_hand_on(lower, ir.function, lower->needed.count);
}

void lower_check_inline_features(Lowering *lower, const Symbol *callee, Location location) {
    CpuFeatures missing =
        check_features_of(lower->options.language, callee) & ~lower->ir.function->features;
    if (missing && lower->ir.block)
        diag_report(lower->diag, location, DIAG_INLINE_NEEDS_FEATURE, callee->name->text,
                    lower->function.source->symbol->name->text,
                    target_feature_name(lower->unit->target->cpu, missing));
}
