/* What a pass may know of the rest of the unit.
 *
 * A function learns only about those lower in the call graph, and waits for them if it must. So
 * what it learns does not depend on which thread got where first.
 */
#include "opt/analysis/analysis.h"

void summary_add_missing(Optimizer *optimizer) {
    while (optimizer->summaries.count < optimizer->unit->symbols.count)
        VECTOR_PUSH(NULL, optimizer->summaries, (Summary){0});
}

bool summary_has_one_caller(const Summary *summary, const IrSymbol *callee) {
    return summary->reference_count == 1 && ir_symbol_is_internal(callee);
}

bool summary_is_worth_awaiting(const Summary *summary, const IrSymbol *callee) {
    return !summary->is_large || callee->is_inline || callee->always_inline ||
           summary_has_one_caller(summary, callee);
}

const Summary *summary_of_callee(const Pass *pass, const IrSymbol *callee) {
    Optimizer *optimizer = pass->optimizer;
    const Summary *summary = summary_of(optimizer, callee);
    if (!summary->height)
        return NULL;
    if (pass->phase == PHASE_LATE)
        return summary;
    if (summary->height >= summary_of(optimizer, pass->function->symbol)->height ||
        !summary_is_worth_awaiting(summary, callee))
        return NULL;
    thread_pool_await(optimizer->pool, summary->early_job);
    return summary;
}

bool symbol_binds_locally(const Optimizer *optimizer, const IrSymbol *symbol) {
    if (symbol->linkage != IR_EXTERNAL)
        return ir_symbol_is_internal(symbol);
    return !optimizer->options.shared || symbol->visibility != IR_VISIBLE;
}

static IrSymbol *symbol_named(const IrUnit *unit, const char *name) {
    VECTOR_EACH (symbol, unit->symbols)
        if ((*symbol)->name && strcmp((*symbol)->name, name) == 0)
            return *symbol;
    return NULL;
}

/* These are often written in terms of each other, so a call from one of them could come back. */
static bool is_part_of_library(const IrUnit *unit) {
    static const char *const names[] = {"memset", "memmove", "memcpy", "bzero", "bcopy"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const IrSymbol *symbol = symbol_named(unit, names[i]);
        if (symbol && symbol->is_defined)
            return true;
    }
    return false;
}

IrSymbol *library_function(Optimizer *optimizer, Library which) {
    static const char *const names[LIBRARY_COUNT] = {"memset", "memmove", "sincos", "sincosf"};
    IrUnit *unit = optimizer->unit;
    LibraryFunction *function = &optimizer->library[which];
    if (function->is_looked_up)
        return function->symbol;
    function->is_looked_up = true;
    if (!optimizer->options.no_builtin && !unit->renames_library && !is_part_of_library(unit)) {
        IrSymbol *symbol = symbol_named(unit, names[which]);
        if (!symbol) {
            symbol = ir_symbol_new(unit, names[which], IR_EXTERNAL);
            symbol->is_function = symbol->is_library = true;
        }
        function->symbol = symbol->is_library ? symbol : NULL;
    }
    return function->symbol;
}

const IrData *constant_data(Optimizer *optimizer, const IrSymbol *symbol) {
    const Summary *summary = summary_of(optimizer, symbol);
    if (!symbol->data || !symbol_binds_locally(optimizer, symbol))
        return NULL;
    return symbol->data->is_read_only ||
                   (summary->is_needed && !summary->is_address_taken && !summary->is_stored_to)
               ? symbol->data
               : NULL;
}

KnownBytes constant_bytes(Optimizer *optimizer, const IrInst *address) {
    const IrData *data =
        address->op == IR_SYMBOL ? constant_data(optimizer, address->symbol) : NULL;
    if (!data || data->relocation_count || address->addend < 0 ||
        (uint64_t)address->addend >= data->byte_count)
        return (KnownBytes){0};
    return (KnownBytes){(const char *)data->bytes + address->addend,
                        data->byte_count - address->addend};
}

/* What uses the stack would use the caller's, which only always_inline asks for. */
static bool can_be_copied(const IrInst *inst, const IrSymbol *symbol) {
    return inst->op != IR_JUMP_INDIRECT && inst->op != IR_VA_START &&
           (!ir_uses_stack(inst) || symbol->always_inline);
}

/* An asm may jump to other code, which returns on the function's behalf. */
bool never_returns_from(const IrFunction *function, const IrBlock *block) {
    return function->insts[block->last].op == IR_UNREACHABLE &&
           function->insts[function->places[block->last].previous].op != IR_ASM;
}

IrInst known_outcome(const IrFunction *function) {
    IrValue result = IR_NONE;
    IR_EACH_BLOCK (block, function) {
        const IrInst *last = &function->insts[block->last];
        if (last->op == IR_UNREACHABLE && !never_returns_from(function, block))
            return (IrInst){0};
        if (last->op != IR_RETURN)
            continue;
        if (!ir_is_constant(function, last->a) || (result && last->a != result))
            return (IrInst){0};
        result = last->a;
    }
    if (!result)
        return (IrInst){.op = IR_UNREACHABLE};
    return function->insts[function->result.aggregate ? IR_NONE : result];
}

static void summarize_instructions(Pass *pass, Summary *summary) {
    IrFunction *function = pass->function;
    bool *is_counted = ARENA_ARRAY(pass->arena, bool, function->slots.count);
    summary->frame_size = 0;
    summary->has_queries = summary->has_calls = summary->has_loops = summary->lacks_constants =
        false;
    IR_EACH_BLOCK (block, function) {
        VECTOR_EACH (edge, block->successors)
            summary->has_loops |= edge->block->index <= block->index;
        IR_EACH_INST (value, function, block) {
            IrInst *inst = &function->insts[value];
            summary->can_inline &= can_be_copied(inst, function->symbol);
            summary->has_queries |= ir_is_query(inst->op);
            summary->has_calls |= inst->op == IR_CALL;
            if (UNLIKELY(inst->op == IR_INTRINSIC || inst->op == IR_INTRINSIC_EFFECT))
                summary->lacks_constants |= ir_intrinsic_lacks_constant(function, inst);
            IR_EACH_OPERAND (operand, inst) {
                const IrInst *leaf = &function->insts[*operand];
                if (leaf->op == IR_SLOT && !is_counted[leaf->slot->index]) {
                    is_counted[leaf->slot->index] = true;
                    summary->frame_size += leaf->slot->size;
                }
            }
        }
    }
}

/* Callers may rely on a body only if it is the one that they will reach. One that is declared
 * inline may be copied even so, unless it is weak.
 */
void summarize(Pass *pass) {
    IrFunction *function = pass->function;
    ir_remove_unreachable(function); /* its callers only read it */
    const IrSymbol *symbol = function->symbol;
    Summary *summary = summary_of(pass->optimizer, symbol);
    bool is_known = symbol_binds_locally(pass->optimizer, symbol);
    bool is_unoptimized = function->options & CODE_UNOPTIMIZED;
    bool tells_callers =
        is_known && !symbol->is_inline_only && !symbol->is_opaque && !is_unoptimized;
    summary->can_inline = (is_known || (symbol->is_inline && symbol->linkage != IR_WEAK)) &&
                          !symbol->never_inline && !symbol->is_opaque && !function->calls_setjmp &&
                          (symbol->always_inline || !is_unoptimized) &&
                          (!function->is_variadic || symbol->is_inline_only);
    summary->effects = tells_callers ? effects_of_body(pass) : (Effects){0};
    summary->outcome =
        tells_callers && !symbol->never_inline ? known_outcome(function) : (IrInst){0};
    summary->size = body_size(function);
    summarize_instructions(pass, summary);
}
