/* The .eh_frame section, by which debuggers, profilers and exceptions walk the stack.
 *
 * It holds one common entry (CIE), with the rules in force on entering any function, and then an
 * entry (FDE) for each function: a little program that changes the rules as the address advances.
 * Functions with an exception table have a second common entry, which names the routine to read it.
 * The format is DWARF 5's (6.4), as the Linux Standard Base amends it.
 */
#include "obj/writer.h"

enum {
    CFA_NOP = 0x00,
    CFA_ADVANCE_1 = 0x02,
    CFA_ADVANCE_2 = 0x03,
    CFA_ADVANCE_4 = 0x04,
    CFA_OFFSET_EXTENDED = 0x05,
    CFA_RESTORE_EXTENDED = 0x06,
    CFA_REMEMBER_STATE = 0x0a,
    CFA_RESTORE_STATE = 0x0b,
    CFA_NEGATE_SIGNING = 0x2d, /* AArch64's */
    CFA_DEFINE = 0x0c,
    CFA_DEFINE_OFFSET = 0x0e,
    CFA_SIGNED_OFFSET = 0x11,
    /* These three have an operand in their low six bits. */
    CFA_ADVANCE = 0x40,
    CFA_OFFSET = 0x80,
    CFA_RESTORE = 0xc0
};

enum { SLOT_FACTOR = -8, LARGEST_SHORT_OPERAND = 0x3f };

static void put(Section *section, uint32_t value, size_t size) {
    elf_append_fixed(section, value, size);
}

static void put_advance(Section *section, uint32_t distance) {
    if (distance > LARGEST_SHORT_OPERAND) {
        size_t size = distance > UINT16_MAX ? 4 : distance > UINT8_MAX ? 2 : 1;
        put(section, size == 4 ? CFA_ADVANCE_4 : size == 2 ? CFA_ADVANCE_2 : CFA_ADVANCE_1, 1);
        put(section, distance, size);
    } else if (distance) {
        put(section, CFA_ADVANCE | distance, 1);
    }
}

static void put_with_register(Section *section, uint32_t short_form, uint32_t long_form,
                              uint32_t number) {
    put(section, number <= LARGEST_SHORT_OPERAND ? short_form | number : long_form, 1);
    if (number > LARGEST_SHORT_OPERAND)
        elf_append_unsigned(section, number);
}

static void put_step(Section *section, const ObjUnwindStep *step, bool keeps_base) {
    switch (step->kind) {
    case OBJ_CFA:
        put(section, keeps_base ? CFA_DEFINE_OFFSET : CFA_DEFINE, 1);
        if (!keeps_base)
            elf_append_unsigned(section, step->register_number);
        elf_append_unsigned(section, step->value);
        break;
    case OBJ_SAVED:
        if (step->value <= 0) {
            put_with_register(section, CFA_OFFSET, CFA_OFFSET_EXTENDED, step->register_number);
            elf_append_unsigned(section, step->value / SLOT_FACTOR);
        } else {
            put(section, CFA_SIGNED_OFFSET, 1);
            elf_append_unsigned(section, step->register_number);
            elf_append_signed(section, step->value / SLOT_FACTOR);
        }
        break;
    case OBJ_RESTORED:
        put_with_register(section, CFA_RESTORE, CFA_RESTORE_EXTENDED, step->register_number);
        break;
    case OBJ_REMEMBER: put(section, CFA_REMEMBER_STATE, 1); break;
    case OBJ_RECALL: put(section, CFA_RESTORE_STATE, 1); break;
    case OBJ_SIGNING: put(section, CFA_NEGATE_SIGNING, 1); break;
    }
}

static void put_address(Section *section, const ObjSymbol *symbol) {
    VECTOR_PUSH(NULL, section->differences, (Difference){section->size, 4, symbol, NULL, 0});
    put(section, 0, 4);
}

/* An entry starts with its length, then its distance from its common entry, or 0 if it is one. */
static size_t begin_entry(Section *section, size_t common_entry) {
    size_t start = section->size;
    put(section, 0, 4);
    put(section, start == common_entry ? 0 : section->size - common_entry, 4);
    return start;
}

static void end_entry(Section *section, size_t start) {
    while (section->size % section->alignment)
        put(section, CFA_NOP, 1);
    uint32_t length = section->size - start - 4;
    memcpy(section->copied.bytes + start, &length, 4);
}

/* The letters say what extra data there is: a personality routine, the form of the address of an
 * exception table, and the form of the address of code.
 */
static size_t put_common_entry(Section *section, const ObjMachine *machine,
                               const ObjSymbol *personality) {
    const char *letters = personality ? "zPLR" : "zR";
    section->alignment = 8;
    size_t start = begin_entry(section, section->size);
    put(section, 1, 1); /* the version */
    elf_append(section, letters, strlen(letters) + 1);
    elf_append_unsigned(section, 1); /* the unit of code offsets */
    elf_append_signed(section, SLOT_FACTOR);
    elf_append_unsigned(section, machine->return_address);
    elf_append_unsigned(section, personality ? 7 : 1); /* the length of the extra data */
    if (personality) {
        put(section, ENCODING_INDIRECT_32, 1);
        put_address(section, personality);
        put(section, ENCODING_RELATIVE_32, 1);
    }
    put(section, ENCODING_RELATIVE_32, 1);
    for (uint32_t i = 0; i < machine->entry_rule_count; i++)
        put_step(section, &machine->entry_rules[i], false);
    end_entry(section, start);
    return start;
}

void elf_add_unwind_table(Obj *obj, ObjSymbol *function, const ObjCode *code) {
    Section *section = section_standard(obj, SECTION_UNWIND);
    const ObjSymbol *table = obj->exception_table;
    size_t *common_entry = &obj->common_entries[table != NULL];
    if (!*common_entry)
        *common_entry =
            1 + put_common_entry(section, obj->options.machine, table ? obj->personality : NULL);
    size_t start = begin_entry(section, *common_entry - 1);
    /* The entry describes this very code, even if another definition overrides its name. */
    put_address(section, function);
    put(section, function->size, 4);
    elf_append_unsigned(section, table ? 4 : 0); /* the length of the extra data */
    if (table)
        put_address(section, table);

    uint32_t offset = 0;
    uint32_t base = obj->options.machine->stack_pointer;
    VECTOR_EACH (step, code->unwind) {
        put_advance(section, step->offset - offset);
        offset = step->offset;
        put_step(section, step, obj_unwind_keeps_base(&base, step));
    }
    end_entry(section, start);
}
