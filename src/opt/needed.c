/* Finds which functions and data are needed, and how they are used, by a walk from the roots. */
#include "opt/pass.h"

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
void need_leaves(Optimizer *optimizer, const IrFunction *function) {
    IR_EACH_LEAF (leaf, function, IR_SYMBOL)
        need(optimizer, leaf->symbol, NULL);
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

bool is_root(const Optimizer *optimizer, const IrSymbol *symbol) {
    if (symbol->is_inline_only)
        return false;
    if (!ir_symbol_is_internal(symbol) || symbol->is_kept || symbol->constructor_priority ||
        symbol->destructor_priority)
        return true;
    return optimizer->options.level == 0 && symbol->linkage != IR_PRIVATE && !symbol->is_inline;
}

void find_needed(Optimizer *optimizer, bool before_inlining) {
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
