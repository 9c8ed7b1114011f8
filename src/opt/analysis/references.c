/* Finds which functions and data are needed, and how they are used: the mark phase of a garbage
 * collection, whose roots are what other units can see. The rest is never written out.
 */
#include "opt/analysis/analysis.h"

/* Reads no symbol, as it also runs while the front end may change them. */
References references_list(Pass *pass) {
    IrFunction *function = pass->function;
    uint32_t *numbers = ARENA_ARRAY(pass->arena, uint32_t, function->value_count); /* from 1 */
    References references = {0};
    IR_EACH_LEAF (leaf, function, IR_SYMBOL) {
        VECTOR_PUSH(pass->arena, references, (Reference){.symbol = leaf->symbol});
        numbers[leaf - function->insts] = references.count;
    }
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            IrInst *inst = &function->insts[value];
            IR_EACH_OPERAND (operand, inst) {
                if (!numbers[*operand])
                    continue;
                Reference *reference = &references.items[numbers[*operand] - 1];
                bool is_access =
                    (inst->op == IR_LOAD || inst->op == IR_STORE) && operand == &inst->a;
                bool is_call = inst->op == IR_CALL && operand == inst->call->operands &&
                               !function->insts[*operand].addend;
                reference->count++;
                reference->calls |= is_call;
                reference->accesses |= is_access;
                reference->takes_address |= is_access ? inst->flags & IR_VOLATILE : !is_call;
                reference->stores |= is_access && inst->op == IR_STORE;
            }
        }
    }
    references.items =
        arena_copy(&function->arena, references.items, references.count * sizeof(Reference));
    arena_reset(pass->arena);
    return references;
}

static void follow(Optimizer *optimizer, Reference reference) {
    Summary *summary = summary_of(optimizer, reference.symbol);
    summary->reference_count += reference.count;
    bool is_misused = reference.symbol->is_function ? reference.accesses : reference.calls;
    summary->is_address_taken |= reference.takes_address || is_misused || reference.symbol->section;
    summary->is_stored_to |= reference.stores;
    if (!summary->is_needed)
        VECTOR_PUSH(NULL, optimizer->worklist, reference.symbol);
    summary->is_needed = true;
}

static void need(Optimizer *optimizer, IrSymbol *symbol) {
    follow(optimizer, (Reference){.symbol = symbol, .count = 1, .takes_address = true});
}

/* Unoptimized code uses about every leaf that it has, which saves a walk through it. */
void references_need_leaves(Optimizer *optimizer, const IrFunction *function) {
    IR_EACH_LEAF (leaf, function, IR_SYMBOL)
        need(optimizer, leaf->symbol);
}

bool symbol_is_root(const Optimizer *optimizer, const IrSymbol *symbol) {
    if (symbol->is_inline_only)
        return false;
    if (!ir_symbol_is_internal(symbol) || symbol->is_kept || symbol->constructor_priority ||
        symbol->destructor_priority)
        return true;
    return optimizer->options.level == 0 && symbol->linkage != IR_PRIVATE && !symbol->is_inline;
}

void references_find_needed(Optimizer *optimizer, bool before_inlining) {
    VECTOR_EACH (symbol, optimizer->unit->symbols)
        if (symbol_is_root(optimizer, *symbol))
            need(optimizer, *symbol);
    while (optimizer->worklist.count) {
        IrSymbol *symbol = VECTOR_POP(optimizer->worklist);
        if (before_inlining || !symbol->is_inline_only)
            VECTOR_EACH (reference, summary_of(optimizer, symbol)->references)
                if (reference->count)
                    follow(optimizer, *reference);
        if (symbol->alias)
            need(optimizer, symbol->alias);
        for (uint32_t i = 0; symbol->data && i < symbol->data->relocation_count; i++)
            need(optimizer, symbol->data->relocations[i].symbol);
    }
}
