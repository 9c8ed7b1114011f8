/* The register allocator's work, put into words for the views: the instructions that it scanned,
 * with their virtual registers, and where each interval went.
 */
#include "x64/private.h"

static const char *inst_text(X64 *x64, Assembler *printer, const MachineInst *inst,
                             uint32_t block) {
    static const char *const pseudo_names[] = {[FORM_COPY] = "copy",
                                               [FORM_GOTO] = "goto",
                                               [FORM_BRANCH] = "branch",
                                               [FORM_UNREACHABLE] = "unreachable",
                                               [FORM_ZERO] = "zero",
                                               [FORM_ASM] = "asm",
                                               [FORM_TLS_LOOKUP] = "tls_lookup",
                                               [FORM_CATCHING_CALL] = "catching_call",
                                               [FORM_PROBE] = "probe"};
    Buffer *text = &printer->code.body;
    text->length = 0;
    if (x64_forms[inst->form].widths != WIDTHS_PSEUDO || inst->form == FORM_SIMD) {
        print_inst(printer, inst);
        return arena_string(&x64->arena, text->bytes + 1, text->length - 2);
    }
    buffer_string(text, pseudo_names[inst->form]);
    const char *separator = "\t";
    if (inst->mode != MODE_REGISTER) {
        buffer_string(text, separator);
        print_memory(printer, inst);
    }
    for (int field = FIELD_RM; inst->mode == MODE_REGISTER && field >= FIELD_REG; field--) {
        if (inst->registers[field]) {
            buffer_string(text, separator);
            print_register(text, inst->registers[field], 8);
            separator = ", ";
        }
    }
    for (uint32_t i = 0; inst->form >= FORM_GOTO && inst->form <= FORM_BRANCH &&
                         i < x64->function->layout.items[block]->successors.count;
         i++)
        buffer_printf(text, "%sB%u", i ? ", " : "\t", backend_successor(&x64->machine, block, i));
    return arena_string(&x64->arena, text->bytes, text->length);
}

static X64Interval describe_interval(X64 *x64, const ScannedInterval *interval) {
    Buffer text = {0};
    bool is_spilled = interval->location >= FIRST_SPILL_SLOT;
    if (is_spilled)
        buffer_printf(&text, "slot %u", interval->location - FIRST_SPILL_SLOT);
    else
        print_register(&text, interval->location, 8);
    X64Interval described = {.number = interval->reg - FIRST_VIRTUAL,
                             .place = arena_string(&x64->arena, text.bytes, text.length),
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

static const Holders *find_holders(X64 *x64) {
    Holders *holders = ARENA_ARRAY(&x64->arena, Holders, x64->machine.registers.count);
    VECTOR_EACH (named, x64->variable_registers)
        if (named->reg >= FIRST_VIRTUAL)
            add_holder(&holders[named->reg - FIRST_VIRTUAL], named->name);
    VECTOR_EACH (renaming, x64->machine.record.renamings) {
        Holders old = holders[renaming->from - FIRST_VIRTUAL];
        add_holder(&holders[renaming->to - FIRST_VIRTUAL], old.first);
        add_holder(&holders[renaming->to - FIRST_VIRTUAL], old.second);
    }
    return holders;
}

const X64Listing *x64_listing(X64 *x64) {
    const ScanRecord *record = &x64->machine.record;
    X64Listing *listing = ARENA_NEW(&x64->arena, X64Listing);
    Assembler printer = {
        .format = OBJ_TEXT, .function = x64->function, .code.symbol = x64->function->symbol};
    for (uint32_t block = 0; block < x64->function->layout.count; block++) {
        for (uint32_t index = record->block_starts[block]; index < record->block_starts[block + 1];
             index++) {
            const MachineInst *inst = &record->insts[index];
            const char *text =
                backend_is_self_copy(inst) ? NULL : inst_text(x64, &printer, inst, block);
            VECTOR_PUSH(&x64->arena, listing->insts, (X64ListedInst){block, inst->location, text});
        }
    }
    assembler_free(&printer);

    const Holders *holders = find_holders(x64);
    VECTOR_EACH (interval, record->intervals) {
        X64Interval described = describe_interval(x64, interval);
        described.variable = holders_text(&x64->arena, holders[described.number]);
        VECTOR_PUSH(&x64->arena, listing->intervals, described);
    }
    return listing;
}
