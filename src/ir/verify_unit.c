/* Checks a unit's symbols against each other: that each is defined at most once, as the kind of
 * thing that it claims to be, and that what it refers to exists. Lowering sees to all this by
 * itself, so only IR from a file needs the check.
 */
#include "ir/text.h"

typedef const char *Fault;

/* What the functions say of one symbol. */
typedef struct Usage {
    uint32_t definition_count;
    const IrFunction *owner; /* of a label */
} Usage;

static Fault check_relocation(const Usage *usages, const IrRelocation *relocation) {
    if (relocation->symbol->is_thread_local)
        return "a thread-local symbol has no constant address";
    if (!relocation->minus)
        return relocation->size == 8 ? NULL : "an address takes 8 bytes";
    const IrFunction *owner = usages[relocation->symbol->index].owner;
    if (!owner || owner != usages[relocation->minus->index].owner)
        return "only two labels of one function have a constant difference";
    return is_power_of_two(relocation->size) ? NULL : "a difference takes 1, 2, 4 or 8 bytes";
}

static Fault check_data(const Usage *usages, const IrSymbol *symbol) {
    const IrData *data = symbol->data;
    Fault fault = symbol->is_function ? "a function cannot be data" : NULL;
    if (symbol->linkage == IR_COMMON && data->byte_count)
        fault = "a common symbol has no contents";
    if (data->size > IR_LARGEST_IMAGE && (data->byte_count || symbol->section))
        fault = "it would make the object file too large";
    for (uint32_t i = 0; !fault && i < data->relocation_count; i++)
        fault = check_relocation(usages, &data->relocations[i]);
    return fault;
}

static Fault check_alias(const Usage *usages, const IrSymbol *symbol) {
    const IrSymbol *target = symbol->alias;
    if (!usages[target->index].definition_count || target->alias || target->is_label ||
        target->is_inline_only || target->linkage == IR_COMMON)
        return "an alias needs a function or data that is defined here";
    return symbol->is_function && !target->is_function ? "a function cannot be data" : NULL;
}

static Fault check_symbol(const Usage *usages, const IrSymbol *symbol) {
    const Usage *usage = &usages[symbol->index];
    if (usage->definition_count > 1)
        return "it is defined twice";
    if (symbol->linkage == IR_PRIVATE && (!usage->definition_count || symbol->is_inline_only))
        return "a private symbol must be defined";
    if (symbol->linkage != IR_PRIVATE && (!symbol->name || symbol->is_label))
        return "a label, or a symbol with no name, must be private";
    if (symbol->is_thread_local && (symbol->is_function || symbol->is_label))
        return "only data can be thread-local";
    if (symbol->linkage == IR_COMMON && !symbol->data)
        return "only data can be common";
    if (symbol->data)
        return check_data(usages, symbol);
    return symbol->alias ? check_alias(usages, symbol) : NULL;
}

static bool is_misplaced_chain(const IrAggregate *aggregate, uint32_t index) {
    return aggregate && aggregate->is_static_chain &&
           (index > 0 || aggregate->size != sizeof(uint64_t));
}

static Fault check_registers(const IrUnit *unit, const IrFunction *function) {
    bool has_misplaced_chain = false;
    for (uint32_t i = 0; i < function->parameters.count; i++)
        has_misplaced_chain |= is_misplaced_chain(function->parameters.items[i].aggregate, i);
    for (const IrInst *inst = function->insts; inst < function->insts + function->value_count;
         inst++) {
        for (uint32_t i = 0;
             inst->op == IR_CALL && inst->call->aggregates && IR_FIRST_ARGUMENT + i < inst->count;
             i++)
            has_misplaced_chain |= is_misplaced_chain(inst->call->aggregates[i], i);
        if (inst->op == IR_VA_ARG)
            has_misplaced_chain |= is_misplaced_chain(inst->passing->aggregate, 1);
        if (inst->op != IR_READ_REGISTER && inst->op != IR_WRITE_REGISTER)
            continue;
        uint64_t number = (uint64_t)function->insts[inst->a].bits;
        if (number >= unit->target->assembly->register_count ||
            !(unit->fixed_registers & ASM_REGISTER_BIT(number)))
            return "it names a register that is not fixed";
    }
    return has_misplaced_chain ? "a static chain is one word, and comes first" : NULL;
}

static void report(Buffer *error, const IrSymbol *symbol, Fault fault) {
    buffer_string(error, "in ");
    ir_print_symbol_name(error, symbol);
    buffer_printf(error, ": %s", fault);
}

bool ir_verify_unit(const IrUnit *unit, IrFunctions functions, Buffer *error) {
    Usage *usages = memory_zeroed(unit->symbols.count * sizeof *usages);
    VECTOR_EACH (symbol, unit->symbols)
        usages[(*symbol)->index].definition_count = !!(*symbol)->data + !!(*symbol)->alias;
    VECTOR_EACH (function, functions) {
        usages[(*function)->symbol->index].definition_count++;
        IR_EACH_BLOCK (block, *function) {
            if (block->label) {
                usages[block->label->index].definition_count++;
                usages[block->label->index].owner = *function;
            }
        }
    }
    Fault fault = NULL;
    for (uint32_t i = 0; !fault && i < unit->symbols.count; i++) {
        fault = check_symbol(usages, unit->symbols.items[i]);
        if (fault)
            report(error, unit->symbols.items[i], fault);
    }
    free(usages);
    for (uint32_t i = 0; !fault && i < functions.count; i++) {
        if (!ir_verify(functions.items[i], error))
            return false;
        fault = check_registers(unit, functions.items[i]);
        if (fault)
            report(error, functions.items[i]->symbol, fault);
    }
    return !fault;
}
