/* Writes the relocatable ELF file (System V ABI, chapter 4), straight into the output buffer.
 *
 * In order: the header; each section's contents, followed by those of its relocations that are left
 * for the linker; the symbols; all names; and the table of sections. A distance within one section
 * is known already, so it is filled in here.
 */
#include "obj/writer.h"

/* Indices in the table of sections. After the contents come the tables that only some files need.
 */
enum { NAMES_INDEX = 1, SYMBOLS_INDEX, FIRST_CONTENT_INDEX };

/* Indices in the symbol table. After the sections' own symbols come the local ones, then the rest.
 */
enum { FILE_SYMBOL = 1, FIRST_SECTION_SYMBOL };

typedef struct File {
    Obj *obj;
    Buffer *out;
    size_t start; /* of the file in `out` */
    Buffer names;
    VECTOR(Elf64_Shdr) headers;
    VECTOR(Elf64_Sym) symbols;
    VECTOR(Elf64_Word) large_indices; /* beside `symbols`, if 16 bits cannot number the sections */
    uint32_t *symbol_indices;         /* by ObjSymbol.id */
} File;

static uint32_t add_name(File *file, const char *name) {
    size_t offset = file->names.length;
    buffer_append(&file->names, name, strlen(name) + 1);
    return offset;
}

static void put_zeros(Buffer *out, size_t count) {
    memset(buffer_reserve(out, count), 0, count);
    out->length += count;
}

/* Aligns the output for a table, and gives its offset in the file. */
static uint64_t begin_part(File *file) {
    uint64_t offset = file->out->length - file->start;
    put_zeros(file->out, align_up(offset, 8) - offset);
    return align_up(offset, 8);
}

/* ---- Symbols ---- */

static void add_entry(File *file, Elf64_Sym entry, const Section *section) {
    uint32_t index = section ? FIRST_CONTENT_INDEX + section->index : 0;
    if (section)
        entry.st_shndx = index < SHN_LORESERVE ? index : SHN_XINDEX;
    VECTOR_PUSH(NULL, file->symbols, entry);
    if (FIRST_CONTENT_INDEX + file->obj->sections.count > SHN_LORESERVE)
        VECTOR_PUSH(NULL, file->large_indices, index < SHN_LORESERVE ? 0 : index);
}

static void add_symbol(File *file, const ObjSymbol *symbol) {
    const IrSymbol *source = symbol->source;
    Elf64_Sym entry = {.st_name = file->names.length,
                       .st_info = ELF64_ST_INFO(obj_binding(symbol), obj_type(symbol)),
                       .st_value = symbol->value};
    if (obj_is_private(symbol)) {
        text_write_name(&file->names, symbol);
        buffer_char(&file->names, '\0');
    } else {
        add_name(file, source->name);
        entry.st_size = symbol->size;
    }
    if (obj_binding(symbol) != STB_LOCAL)
        entry.st_other = source->visibility; /* IrVisibility has ELF's numbers */
    if (symbol->is_common) {
        entry.st_shndx = SHN_COMMON;
        entry.st_value = MAX(source->alignment, 1);
    }
    file->symbol_indices[symbol->id] = file->symbols.count;
    add_entry(file, entry, symbol->section);
}

static void add_symbols(File *file, bool local) {
    VECTOR_EACH (item, file->obj->symbols) {
        const ObjSymbol *symbol = *item;
        bool is_named_here = !obj_is_private(symbol) && (symbol->section || symbol->is_common);
        if ((is_named_here || symbol->is_needed) && (obj_binding(symbol) == STB_LOCAL) == local)
            add_symbol(file, symbol);
    }
}

/* Gives the number of local symbols. */
static uint32_t gather_symbols(File *file) {
    const char *source_name = file->obj->options.source_name;
    add_entry(file, (Elf64_Sym){0}, NULL);
    add_entry(file,
              (Elf64_Sym){.st_name = source_name ? add_name(file, source_name) : 0,
                          .st_info = ELF64_ST_INFO(STB_LOCAL, STT_FILE),
                          .st_shndx = SHN_ABS},
              NULL);
    VECTOR_EACH (section, file->obj->sections)
        add_entry(file, (Elf64_Sym){.st_info = ELF64_ST_INFO(STB_LOCAL, STT_SECTION)}, *section);
    const char *code_mark = file->obj->options.machine->code_mark;
    VECTOR_EACH (section, file->obj->sections)
        if (code_mark && ((*section)->flags & SHF_EXECINSTR) && (*section)->size)
            add_entry(file, (Elf64_Sym){.st_name = add_name(file, code_mark)}, *section);
    add_symbols(file, true);
    uint32_t local_count = file->symbols.count;
    add_symbols(file, false);
    return local_count;
}

/* ---- Relocations ---- */

/* `contents` is where the section starts in the file. */
static void patch(File *file, uint64_t contents, uint64_t offset, int64_t value, size_t size) {
    memcpy(file->out->bytes + file->start + contents + offset, &value, size);
}

static void put_relocation(File *file, uint64_t offset, uint32_t symbol_index, uint32_t type,
                           int64_t addend) {
    Elf64_Rela relocation = {offset, ELF64_R_INFO(symbol_index, type), addend};
    buffer_append(file->out, &relocation, sizeof relocation);
}

static void put_section_relocation(File *file, uint64_t offset, const ObjSymbol *symbol,
                                   uint32_t type, int64_t addend) {
    if (!symbol->section)
        internal_error("the private symbol %u is used but not defined", symbol->source->index);
    put_relocation(file, offset, FIRST_SECTION_SYMBOL + symbol->section->index, type,
                   (int64_t)(symbol->value + addend));
}

static void settle_relocation(File *file, const Section *section, uint64_t contents,
                              const Elf64_Rela *relocation) {
    const ObjSymbol *symbol = file->obj->symbols.items[ELF64_R_SYM(relocation->r_info)];
    uint32_t type = ELF64_R_TYPE(relocation->r_info);
    uint64_t offset = relocation->r_offset;
    int64_t addend = relocation->r_addend;
    const ObjMachine *machine = file->obj->options.machine;
    uint8_t *field = (uint8_t *)file->out->bytes + file->start + contents + offset;
    if (obj_binding(symbol) != STB_LOCAL || elf_needs_symbol(file->obj, type, symbol))
        put_relocation(file, offset, file->symbol_indices[symbol->id], type, addend);
    else if (symbol->section != section ||
             !machine->resolve_relative(field, type, (int64_t)(symbol->value + addend - offset)))
        put_section_relocation(file, offset, symbol, machine->section_relocation(type), addend);
}

/* ELF can subtract only the field's own address, which is a known distance from its neighbours'. */
static void settle_difference(File *file, const Section *section, uint64_t contents,
                              const Difference *field) {
    const ObjSymbol *symbol = field->symbol;
    const ObjSymbol *minus = field->minus;
    if (minus && minus->section && minus->section == symbol->section) {
        int64_t value = (int64_t)(symbol->value - minus->value + field->addend);
        patch(file, contents, field->offset, value, field->size);
    } else if (field->size == 4 && (!minus || minus->section == section)) {
        int64_t distance = minus ? (int64_t)(field->offset - minus->value) : 0;
        put_section_relocation(file, field->offset, symbol, file->obj->options.machine->relative_32,
                               field->addend + distance);
    } else {
        internal_error("a difference of addresses in '%s' spans two sections", section->name);
    }
}

/* ---- Sections ---- */

static void put_contents(Buffer *out, const Section *section) {
    buffer_reserve(out, section->size);
    size_t done = 0;
    VECTOR_EACH (span, section->spans) {
        if (span->position > done)
            buffer_append(out, section->copied.bytes + done, span->position - done);
        done = span->position;
        if (span->bytes)
            buffer_append(out, span->bytes, span->length);
        else
            put_zeros(out, span->length);
    }
    if (section->copied.length > done)
        buffer_append(out, section->copied.bytes + done, section->copied.length - done);
}

static void put_section(File *file, const Section *section) {
    uint32_t index = FIRST_CONTENT_INDEX + section->index;
    uint64_t contents = begin_part(file);
    if (section->type != SHT_NOBITS)
        put_contents(file->out, section);

    uint64_t relocations = begin_part(file);
    VECTOR_EACH (relocation, section->relocations)
        settle_relocation(file, section, contents, relocation);
    VECTOR_EACH (difference, section->differences)
        settle_difference(file, section, contents, difference);
    if (begin_part(file) > relocations) {
        VECTOR_PUSH(NULL, file->headers,
                    (Elf64_Shdr){.sh_name = file->names.length,
                                 .sh_type = SHT_RELA,
                                 .sh_flags = SHF_INFO_LINK,
                                 .sh_offset = relocations,
                                 .sh_size = begin_part(file) - relocations,
                                 .sh_link = SYMBOLS_INDEX,
                                 .sh_info = index,
                                 .sh_addralign = 8,
                                 .sh_entsize = sizeof(Elf64_Rela)});
        buffer_string(&file->names, ".rela"); /* the section's own name completes this one */
    }
    file->headers.items[index] = (Elf64_Shdr){.sh_name = add_name(file, section->name),
                                              .sh_type = section->type,
                                              .sh_flags = section->flags,
                                              .sh_offset = contents,
                                              .sh_size = section->size,
                                              .sh_addralign = section->alignment,
                                              .sh_entsize = section->entry_size};
}

/* Writes a table, and completes its header. */
static Elf64_Shdr put_table(File *file, Elf64_Shdr header, const void *entries, size_t count,
                            size_t entry_size) {
    header.sh_offset = begin_part(file);
    header.sh_size = count * entry_size;
    header.sh_entsize = entry_size > 1 ? entry_size : 0;
    header.sh_addralign = MIN(entry_size, 8);
    buffer_append(file->out, entries, header.sh_size);
    return header;
}

static void put_tables(File *file, uint32_t local_count) {
    Elf64_Shdr symbols = {.sh_name = add_name(file, ".symtab"),
                          .sh_type = SHT_SYMTAB,
                          .sh_link = NAMES_INDEX,
                          .sh_info = local_count};
    file->headers.items[SYMBOLS_INDEX] =
        put_table(file, symbols, file->symbols.items, file->symbols.count, sizeof(Elf64_Sym));
    if (file->large_indices.count) {
        Elf64_Shdr indices = {.sh_name = add_name(file, ".symtab_shndx"),
                              .sh_type = SHT_SYMTAB_SHNDX,
                              .sh_link = SYMBOLS_INDEX};
        VECTOR_PUSH(NULL, file->headers,
                    put_table(file, indices, file->large_indices.items, file->large_indices.count,
                              sizeof(Elf64_Word)));
    }
    Elf64_Shdr names = {.sh_name = add_name(file, ".strtab"), .sh_type = SHT_STRTAB};
    file->headers.items[NAMES_INDEX] =
        put_table(file, names, file->names.bytes, file->names.length, 1);
}

/* A count of sections too large for the file's header goes in the first section's header. */
static void put_headers(File *file) {
    uint32_t count = file->headers.count;
    file->headers.items[0] = (Elf64_Shdr){.sh_size = count < SHN_LORESERVE ? 0 : count};
    Elf64_Ehdr header = {
        .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
        .e_type = ET_REL,
        .e_machine = file->obj->options.machine->elf_machine,
        .e_version = EV_CURRENT,
        .e_shoff = begin_part(file),
        .e_ehsize = sizeof header,
        .e_shentsize = sizeof(Elf64_Shdr),
        .e_shnum = count < SHN_LORESERVE ? count : 0,
        .e_shstrndx = NAMES_INDEX};
    VECTOR_EACH (section, file->obj->sections)
        if ((*section)->flags & SHF_GNU_RETAIN)
            header.e_ident[EI_OSABI] = ELFOSABI_GNU; /* which gives the flag its meaning */
    buffer_append(file->out, file->headers.items, count * sizeof(Elf64_Shdr));
    memcpy(file->out->bytes + file->start, &header, sizeof header);
}

void elf_write_file(Obj *obj, Buffer *out) {
    File file = {.obj = obj, .out = out, .start = out->length};
    file.symbol_indices = ARENA_UNCLEARED(&obj->arena, uint32_t, obj->symbols.count);
    VECTOR_RESERVE(NULL, file.headers, FIRST_CONTENT_INDEX + obj->sections.count);
    file.headers.count = FIRST_CONTENT_INDEX + obj->sections.count;
    add_name(&file, "");

    uint32_t local_count = gather_symbols(&file);
    put_zeros(out, sizeof(Elf64_Ehdr));
    VECTOR_EACH (section, obj->sections)
        put_section(&file, *section);
    put_tables(&file, local_count);
    put_headers(&file);

    buffer_free(&file.names);
    free(file.headers.items);
    free(file.symbols.items);
    free(file.large_indices.items);
}
