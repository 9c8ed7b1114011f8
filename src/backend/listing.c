/* The register allocator's work, put into words for the views: the instructions that it scanned,
 * with their virtual registers, and where each interval went.
 */
#include "backend/backend.h"

NamedRegisters backend_name_registers(const IrFunction *function, const ValueState *values,
                                      Arena *arena) {
    NamedRegisters names = {0};
    for (IrValue value = 1; value < function->value_count; value++) {
        const IrInst *inst = &function->insts[value];
        if (inst->op == IR_VARIABLE && inst->type != IR_F80 && values[value].reg)
            VECTOR_PUSH(arena, names, (NamedRegister){values[value].reg, inst->name});
    }
    VECTOR_EACH (named, function->named_values) {
        IrValue value = ir_resolve(function, named->value);
        const IrInst *inst = &function->insts[value];
        if (!ir_has_trait(inst, IR_LEAF) && inst->type != IR_F80 && values[value].reg)
            VECTOR_PUSH(arena, names, (NamedRegister){values[value].reg, named->name});
    }
    return names;
}

static const char *inst_text(const BlockLayout *layout, const ListingWriter *writer,
                             const MachineInst *inst, uint32_t block) {
    Buffer text = {0};
    writer->write_inst(writer->state, &text, inst);
    FormKind kind = layout->form_kinds[inst->form];
    const char *separator = strchr(buffer_text(&text), '\t') ? ", " : "\t";
    for (uint32_t i = 0; (kind == GOTO_FORM || kind == BRANCH_FORM) &&
                         i < layout->machine->ir->layout.items[block]->successors.count;
         i++, separator = ", ")
        buffer_printf(&text, "%sB%u", separator, backend_successor(layout->machine, block, i));
    const char *kept = arena_string(layout->arena, text.bytes, text.length);
    buffer_free(&text);
    return kept;
}

static ListedInterval describe_interval(Arena *arena, const ListingWriter *writer,
                                        const ScannedInterval *interval) {
    Buffer text = {0};
    bool is_spilled = interval->location >= FIRST_SPILL_SLOT;
    if (is_spilled)
        buffer_printf(&text, "slot %u", interval->location - FIRST_SPILL_SLOT);
    else
        writer->write_register(&text, interval->location);
    ListedInterval described = {.number = interval->reg - FIRST_VIRTUAL,
                                .place = arena_string(arena, text.bytes, text.length),
                                .is_spilled = is_spilled,
                                .weight = interval->weight,
                                .range_count = interval->range_count,
                                .ranges = interval->ranges};
    buffer_free(&text);
    return described;
}

/* The variables that a virtual register holds, at once or in turn: the first two, if it has more.
 */
typedef struct Holders {
    const char *first, *second;
} Holders;

static void add_holder(Holders *holders, const char *name) {
    if (!holders->first)
        holders->first = name;
    else if (name && !holders->second && strcmp(name, holders->first) != 0)
        holders->second = name;
}

static const char *holders_text(Arena *arena, Holders holders) {
    return holders.second ? arena_printf(arena, "%s/%s", holders.first, holders.second)
                          : holders.first;
}

static const Holders *find_holders(const MachineFunction *machine, Arena *arena,
                                   NamedRegisters names) {
    Holders *holders = ARENA_ARRAY(arena, Holders, machine->registers.count);
    VECTOR_EACH (named, names)
        if (named->reg >= FIRST_VIRTUAL)
            add_holder(&holders[named->reg - FIRST_VIRTUAL], named->name);
    VECTOR_EACH (renaming, machine->record.renamings) {
        Holders old = holders[renaming->from - FIRST_VIRTUAL];
        add_holder(&holders[renaming->to - FIRST_VIRTUAL], old.first);
        add_holder(&holders[renaming->to - FIRST_VIRTUAL], old.second);
    }
    return holders;
}

const Listing *backend_list(const BlockLayout *layout, NamedRegisters names, ListingWriter writer) {
    const ScanRecord *record = &layout->machine->record;
    Arena *arena = layout->arena;
    Listing *listing = ARENA_NEW(arena, Listing);
    for (uint32_t block = 0; block < layout->machine->ir->layout.count; block++) {
        for (uint32_t index = record->block_starts[block]; index < record->block_starts[block + 1];
             index++) {
            const MachineInst *inst = &record->insts[index];
            const char *text =
                backend_is_self_copy(inst) ? NULL : inst_text(layout, &writer, inst, block);
            VECTOR_PUSH(arena, listing->insts, (ListedInst){block, inst->location, text});
        }
    }
    const Holders *holders = find_holders(layout->machine, arena, names);
    VECTOR_EACH (interval, record->intervals) {
        ListedInterval described = describe_interval(arena, &writer, interval);
        described.variable = holders_text(arena, holders[described.number]);
        VECTOR_PUSH(arena, listing->intervals, described);
    }
    return listing;
}
