/* The unit as a whole: which functions and data are needed, and the order in which to work.
 *
 * When optimizing, callees go through the early passes before their callers, so that what gets
 * inlined is already small. Only then is it known which bodies are still needed, and those go
 * through the late passes and on to the back end.
 */
#include "opt/pass.h"

Optimizer *opt_new(IrUnit *unit, OptOptions options, OptOutput output) {
    Optimizer *optimizer = memory_zeroed(sizeof *optimizer);
    optimizer->unit = unit;
    optimizer->options = options;
    optimizer->output = output;
    return optimizer;
}

void opt_free(Optimizer *optimizer) {
    VECTOR_EACH (summary, optimizer->summaries)
        if (summary->body)
            ir_function_free(summary->body);
    free(optimizer->summaries.items);
    free(optimizer->functions.items);
    free(optimizer->unexplored.items);
    arena_free(&optimizer->arena);
    arena_free(&optimizer->flow_arena);
    free(optimizer);
}

Summary *summary_of(Optimizer *optimizer, const IrSymbol *symbol) {
    while (optimizer->summaries.count < optimizer->unit->symbols.count)
        VECTOR_PUSH(NULL, optimizer->summaries, (Summary){0});
    return &optimizer->summaries.items[symbol->index];
}

bool is_final(const Optimizer *optimizer, const IrSymbol *symbol) {
    if (symbol->linkage != IR_EXTERNAL)
        return ir_symbol_is_internal(symbol);
    return !optimizer->options.shared || symbol->visibility != IR_VISIBLE;
}

const IrData *constant_data(Optimizer *optimizer, const IrSymbol *symbol) {
    const Summary *summary = summary_of(optimizer, symbol);
    if (!symbol->data || !is_final(optimizer, symbol))
        return NULL;
    return symbol->data->is_read_only ||
                   (summary->is_needed && !summary->is_exposed && !summary->is_stored_to)
               ? symbol->data
               : NULL;
}

/* ---- What is needed ---- */

/* `access` is the load or store whose address it is, or NULL for any other use. */
static void need(Optimizer *optimizer, IrSymbol *symbol, const IrInst *access) {
    Summary *summary = summary_of(optimizer, symbol);
    summary->reference_count++;
    summary->is_exposed |= !access || (access->flags & IR_VOLATILE) || symbol->section;
    summary->is_stored_to |= access && access->op == IR_STORE;
    if (!summary->is_needed)
        VECTOR_PUSH(NULL, optimizer->unexplored, symbol);
    summary->is_needed = true;
}

/* Unoptimized code uses about every leaf that it has, which saves a walk through it. */
static void need_leaves(Optimizer *optimizer, const IrFunction *function) {
    for (uint32_t i = 0; i < function->leaf_capacity; i++)
        if (function->leaves[i] && function->insts[function->leaves[i]].op == IR_SYMBOL)
            need(optimizer, function->insts[function->leaves[i]].symbol, NULL);
}

static void need_operands(Optimizer *optimizer, IrFunction *function) {
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            IrInst *inst = &function->insts[value];
            IR_EACH_OPERAND (operand, inst) {
                bool is_access =
                    (inst->op == IR_LOAD || inst->op == IR_STORE) && operand == &inst->a;
                if (function->insts[*operand].op == IR_SYMBOL)
                    need(optimizer, function->insts[*operand].symbol, is_access ? inst : NULL);
            }
        }
    }
}

/* Whether a definition is written out even if nothing refers to it. */
static bool is_root(const Optimizer *optimizer, const IrSymbol *symbol) {
    if (symbol->is_inline_only)
        return false;
    if (!ir_symbol_is_internal(symbol) || symbol->is_kept || symbol->constructor_priority ||
        symbol->destructor_priority)
        return true;
    return optimizer->options.level == 0 && symbol->linkage != IR_PRIVATE && !symbol->is_inline;
}

/* `before_inlining` also follows the bodies that serve only to be inlined. */
static void find_needed(Optimizer *optimizer, bool before_inlining) {
    VECTOR_EACH (symbol, optimizer->unit->symbols)
        if (is_root(optimizer, *symbol))
            need(optimizer, *symbol, NULL);
    while (optimizer->unexplored.count) {
        IrSymbol *symbol = VECTOR_POP(optimizer->unexplored);
        IrFunction *body = summary_of(optimizer, symbol)->body;
        if (body && (before_inlining || !symbol->is_inline_only))
            need_operands(optimizer, body);
        if (symbol->alias)
            need(optimizer, symbol->alias, NULL);
        for (uint32_t i = 0; symbol->data && i < symbol->data->relocation_count; i++)
            need(optimizer, symbol->data->relocations[i].symbol, NULL);
    }
}

/* ---- The order of work ---- */

static void write_function(Optimizer *optimizer, IrFunction *function) {
    run_phase(optimizer, function, PHASE_LATE);
    optimizer->output.function(optimizer->output.context, function);
    note_activity(NULL, NULL);
    ir_function_free(function);
}

/* In a cycle of calls, the one that closes it is left alone. */
static void improve_callees_first(Optimizer *optimizer, const IrSymbol *symbol) {
    Summary *summary = summary_of(optimizer, symbol);
    IrFunction *function = summary->body;
    if (!function || summary->is_visited)
        return;
    summary->is_visited = true;
    for (IrValue value = 1; value < function->value_count; value++)
        if (function->insts[value].op == IR_SYMBOL)
            improve_callees_first(optimizer, function->insts[value].symbol);
    run_phase(optimizer, function, PHASE_EARLY);
    summarize(optimizer, function);
}

void opt_add_function(Optimizer *optimizer, IrFunction *function) {
    IrSymbol *symbol = function->symbol;
    Summary *summary = summary_of(optimizer, symbol);
    if (summary->body)
        ir_function_free(summary->body);
    summary->body = NULL;
    optimizer->has_forced_inlines |= symbol->is_inline_only && symbol->always_inline;
    if (optimizer->options.level == 0 && !optimizer->has_forced_inlines &&
        is_root(optimizer, symbol)) {
        need_leaves(optimizer, function);
        write_function(optimizer, function);
    } else {
        summary->body = function;
        VECTOR_PUSH(NULL, optimizer->functions, symbol);
    }
}

static void write_alias(Optimizer *optimizer, const IrSymbol *symbol) {
    Summary *summary = summary_of(optimizer, symbol);
    if (!symbol->alias || !summary->is_needed)
        return;
    summary->is_needed = false;
    write_alias(optimizer, symbol->alias);
    optimizer->output.symbol(optimizer->output.context, symbol);
}

static void improve_all(Optimizer *optimizer) {
    find_needed(optimizer, true);
    VECTOR_EACH (symbol, optimizer->functions)
        if (summary_of(optimizer, *symbol)->is_needed)
            improve_callees_first(optimizer, *symbol);
    if (optimizer->options.level > 0)
        VECTOR_EACH (summary, optimizer->summaries)
            summary->is_needed = false;
}

void opt_finish(Optimizer *optimizer) {
    if (optimizer->options.level > 0 || optimizer->has_forced_inlines)
        improve_all(optimizer);
    find_needed(optimizer, false);
    VECTOR_EACH (symbol, optimizer->functions) {
        Summary *summary = summary_of(optimizer, *symbol);
        IrFunction *body = summary->body;
        if (body && summary->is_needed && !(*symbol)->is_inline_only) {
            summary->body = NULL;
            write_function(optimizer, body);
        }
    }
    VECTOR_EACH (symbol, optimizer->unit->symbols)
        if ((*symbol)->data && summary_of(optimizer, *symbol)->is_needed)
            optimizer->output.symbol(optimizer->output.context, *symbol);
    VECTOR_EACH (symbol, optimizer->unit->symbols)
        write_alias(optimizer, *symbol);
    if (optimizer->options.time_passes)
        report_pass_times(optimizer);
}
