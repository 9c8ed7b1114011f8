/* The ELF writer: gathers each section's bytes and relocations, as an assembler would.
 *
 * Nothing is resolved here, since a symbol may be defined later: elf_file.c does that. Numbers are
 * stored with memcpy, because both the host and the machine are little-endian.
 */
#include "obj/writer.h"

void elf_append_unsigned(Section *section, uint64_t value) {
    size_t before = section->copied.length;
    encode_unsigned(&section->copied, value);
    section->size += section->copied.length - before;
}

void elf_append_signed(Section *section, int64_t value) {
    size_t before = section->copied.length;
    encode_signed(&section->copied, value);
    section->size += section->copied.length - before;
}

/* Adds bytes for the caller to fill. */
static uint8_t *extend(Section *section, size_t count) {
    char *added = buffer_reserve(&section->copied, count);
    section->copied.length += count;
    section->size += count;
    return (uint8_t *)added;
}

bool elf_needs_symbol(const Obj *obj, uint32_t type, const ObjSymbol *symbol) {
    /* The linker moves merged constants one by one, so an addend must not lead to a neighbour. */
    if (symbol->section && (symbol->section->flags & SHF_MERGE))
        return true;
    return !obj->options.machine->section_relocation(type);
}

static void relocate(Obj *obj, uint64_t offset, uint32_t type, ObjSymbol *symbol, int64_t addend) {
    VECTOR_PUSH(NULL, obj->section->relocations,
                (Elf64_Rela){offset, ELF64_R_INFO(symbol->id, type), addend});
    symbol->is_needed |= !obj_is_private(symbol) || elf_needs_symbol(obj, type, symbol);
}

static void add_bytes(Obj *obj, const uint8_t *bytes, uint64_t count) {
    Section *section = obj->section;
    if (count >= ELF_SHORTEST_SPAN) {
        VECTOR_PUSH(&obj->arena, section->spans, (Span){section->copied.length, bytes, count});
        section->size += count;
    } else if (bytes) {
        elf_append(section, bytes, count);
    } else if (count) {
        memset(extend(section, count), 0, count);
    }
}

static void align(Obj *obj, uint32_t alignment) {
    Section *section = obj->section;
    uint64_t padding = align_up(section->size, alignment) - section->size;
    section->alignment = MAX(section->alignment, alignment);
    if (section->flags & SHF_EXECINSTR)
        obj->options.machine->fill_with_nops(extend(section, padding), padding);
    else
        add_bytes(obj, NULL, padding);
}

static void define(Obj *obj, ObjSymbol *symbol) {
    symbol->value = obj->section->size;
}

static void add_field(Obj *obj, uint32_t size, ObjSymbol *symbol, ObjSymbol *minus,
                      int64_t addend) {
    const ObjMachine *machine = obj->options.machine;
    Section *section = obj->section;
    if (minus)
        VECTOR_PUSH(NULL, section->differences,
                    (Difference){section->size, size, symbol, minus, addend});
    else if (symbol)
        relocate(obj, section->size,
                 obj_is_thread_local(symbol) ? machine->thread_offset : machine->absolute[size],
                 symbol, addend);
    elf_append_fixed(section, symbol ? 0 : addend, size);
}

static void add_distance(Obj *obj, const ObjSymbol *from, const ObjSymbol *to, int64_t addend) {
    elf_append_unsigned(obj->section, to->value - from->value + addend);
}

static void add_body(Obj *obj, ObjSymbol *function, const ObjCode *code) {
    Section *section = obj->section;
    function->size = code->body.length;
    elf_append(section, code->body.bytes, code->body.length);
    VECTOR_EACH (label, code->labels) {
        if (label->symbol) {
            ObjSymbol *symbol = obj_symbol(obj, label->symbol);
            symbol->section = section;
            symbol->value = function->value + label->offset;
        }
    }
    VECTOR_EACH (relocation, code->relocations) {
        ObjSymbol *target = relocation->symbol ? obj_symbol(obj, relocation->symbol)
                                               : obj->pool.items[relocation->pool_item];
        relocate(obj, function->value + relocation->offset, relocation->type, target,
                 relocation->addend);
    }
    elf_add_unwind_table(obj, function, code);
}

/* In ELF, an alias is just another symbol with the same section and value. */
static void add_alias(Obj *obj, ObjSymbol *symbol, ObjSymbol *target) {
    (void)obj, (void)symbol, (void)target;
}

const ObjWriter obj_elf_writer = {.align = align,
                                  .define = define,
                                  .bytes = add_bytes,
                                  .field = add_field,
                                  .distance = add_distance,
                                  .body = add_body,
                                  .alias = add_alias,
                                  .finish = elf_write_file};
