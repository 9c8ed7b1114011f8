/* Chooses the section for each function and object, by the conventions that linkers know.
 *
 * The usual sections are one table. A section that the source names takes its flags from what is
 * put in it, unless its name is that of a usual one, which says more.
 */
#include "obj/writer.h"

enum {
    CODE = SHF_ALLOC | SHF_EXECINSTR,
    WRITABLE = SHF_ALLOC | SHF_WRITE,
    MERGED = SHF_ALLOC | SHF_MERGE
};

typedef struct SectionInfo {
    const char *name;
    uint32_t type, flags, entry_size;
} SectionInfo;

static const SectionInfo kinds[SECTION_KIND_COUNT] = {
    [SECTION_TEXT] = {".text", SHT_PROGBITS, CODE, 0},
    [SECTION_COLD_TEXT] = {".text.unlikely", SHT_PROGBITS, CODE, 0},
    [SECTION_DATA] = {".data", SHT_PROGBITS, WRITABLE, 0},
    [SECTION_BSS] = {".bss", SHT_NOBITS, WRITABLE, 0},
    [SECTION_RODATA] = {".rodata", SHT_PROGBITS, SHF_ALLOC, 0},
    /* Read-only, once the dynamic linker has filled in its addresses. */
    [SECTION_RELRO] = {".data.rel.ro", SHT_PROGBITS, WRITABLE, 0},
    [SECTION_TLS_DATA] = {".tdata", SHT_PROGBITS, WRITABLE | SHF_TLS, 0},
    [SECTION_TLS_BSS] = {".tbss", SHT_NOBITS, WRITABLE | SHF_TLS, 0},
    [SECTION_CONSTANTS_4] = {".rodata.cst4", SHT_PROGBITS, MERGED, 4},
    [SECTION_CONSTANTS_8] = {".rodata.cst8", SHT_PROGBITS, MERGED, 8},
    [SECTION_CONSTANTS_16] = {".rodata.cst16", SHT_PROGBITS, MERGED, 16},
    [SECTION_CONSTANTS_32] = {".rodata.cst32", SHT_PROGBITS, MERGED, 32},
    [SECTION_CONSTANTS_64] = {".rodata.cst64", SHT_PROGBITS, MERGED, 64},
    [SECTION_INIT_ARRAY] = {".init_array", SHT_INIT_ARRAY, WRITABLE, 8},
    [SECTION_FINI_ARRAY] = {".fini_array", SHT_FINI_ARRAY, WRITABLE, 8},
    [SECTION_PREINIT_ARRAY] = {".preinit_array", SHT_PREINIT_ARRAY, WRITABLE, 8},
    [SECTION_UNWIND] = {".eh_frame", SHT_PROGBITS, SHF_ALLOC, 0},
    [SECTION_EXCEPTION_TABLES] = {".gcc_except_table", SHT_PROGBITS, SHF_ALLOC, 0},
    [SECTION_PATCH_AREAS] = {"__patchable_function_entries", SHT_PROGBITS, WRITABLE, 0},
    [SECTION_PROPERTY_NOTE] = {".note.gnu.property", SHT_NOTE, SHF_ALLOC, 0},
    [SECTION_STACK_NOTE] = {".note.GNU-stack", SHT_PROGBITS, 0, 0},
    [SECTION_DEBUG_ENTRIES] = {".debug_info", SHT_PROGBITS, 0, 0},
    [SECTION_DEBUG_ABBREVIATIONS] = {".debug_abbrev", SHT_PROGBITS, 0, 0},
    [SECTION_DEBUG_LINES] = {".debug_line", SHT_PROGBITS, 0, 0},
    [SECTION_DEBUG_ADDRESSES] = {".debug_aranges", SHT_PROGBITS, 0, 0},
    [SECTION_DEBUG_RANGES] = {".debug_ranges", SHT_PROGBITS, 0, 0},
    [SECTION_DEBUG_RANGE_LISTS] = {".debug_rnglists", SHT_PROGBITS, 0, 0},
    [SECTION_DEBUG_MACROS] = {".debug_macro", SHT_PROGBITS, 0, 0},
    [SECTION_DEBUG_OLD_MACROS] = {".debug_macinfo", SHT_PROGBITS, 0, 0},
    [SECTION_DEBUG_LOCATIONS] = {".debug_loc", SHT_PROGBITS, 0, 0},
    [SECTION_DEBUG_LOCATION_LISTS] = {".debug_loclists", SHT_PROGBITS, 0, 0},
    [SECTION_DEBUG_ADDRESS_TABLE] = {".debug_addr", SHT_PROGBITS, 0, 0},
    [SECTION_SPLIT_ENTRIES] = {".debug_info.dwo", SHT_PROGBITS, SHF_EXCLUDE, 0},
    [SECTION_SPLIT_ABBREVIATIONS] = {".debug_abbrev.dwo", SHT_PROGBITS, SHF_EXCLUDE, 0},
    [SECTION_SPLIT_RANGE_LISTS] = {".debug_rnglists.dwo", SHT_PROGBITS, SHF_EXCLUDE, 0},
    [SECTION_SPLIT_LOCATIONS] = {".debug_loc.dwo", SHT_PROGBITS, SHF_EXCLUDE, 0},
    [SECTION_SPLIT_LOCATION_LISTS] = {".debug_loclists.dwo", SHT_PROGBITS, SHF_EXCLUDE, 0},
    [SECTION_SPLIT_MACROS] = {".debug_macro.dwo", SHT_PROGBITS, SHF_EXCLUDE, 0},
    [SECTION_SPLIT_OLD_MACROS] = {".debug_macinfo.dwo", SHT_PROGBITS, SHF_EXCLUDE, 0},
};

/* FNV-1a, by Fowler, Noll and Vo. */
uint64_t obj_hash(const char *bytes, size_t count) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ (uint8_t)bytes[i]) * 0x100000001b3U;
    return hash;
}

/* Finds or makes the section, and widens it to hold what `info` describes too. */
static Section *find_section(Obj *obj, SectionInfo info) {
    uint64_t key = obj_hash(info.name, strlen(info.name));
    Section *section;
    while ((section = map_get(&obj->sections_by_name, key)) &&
           strcmp(section->name, info.name) != 0)
        key++;
    if (!section) {
        section = ARENA_UNCLEARED(&obj->arena, Section, 1);
        *section = (Section){.name = info.name,
                             .index = obj->sections.count,
                             .type = info.type,
                             .flags = info.flags,
                             .entry_size = info.entry_size,
                             .alignment = 1};
        VECTOR_PUSH(&obj->arena, obj->sections, section);
        map_put(&obj->arena, &obj->sections_by_name, key, section);
    }
    section->flags |= info.flags;
    if (section->type == SHT_NOBITS)
        section->type = info.type;
    if (section->entry_size != info.entry_size) { /* it no longer holds only constants */
        section->entry_size = 0;
        section->flags &= ~SHF_MERGE;
    }
    return section;
}

Section *section_standard(Obj *obj, SectionKind kind) {
    if (!obj->standard_sections[kind])
        obj->standard_sections[kind] = find_section(obj, kinds[kind]);
    return obj->standard_sections[kind];
}

Section *section_with_suffix(Obj *obj, SectionKind kind, const char *suffix) {
    SectionInfo info = kinds[kind];
    info.name = arena_printf(&obj->arena, "%s.%s", info.name, suffix);
    return find_section(obj, info);
}

/* Whether the name is `family`, or that with a dot and more. */
static bool belongs_to(const char *name, const char *family) {
    size_t length = strlen(family);
    return strncmp(name, family, length) == 0 && (!name[length] || name[length] == '.');
}

static Section *named_section(Obj *obj, const char *name, SectionKind contents) {
    SectionInfo info = {name, SHT_PROGBITS, kinds[contents].flags, 0};
    for (SectionKind kind = 0; kind < SECTION_KIND_COUNT; kind++) {
        if ((kinds[kind].flags & SHF_MERGE) || !belongs_to(name, kinds[kind].name))
            continue;
        info.flags |= kinds[kind].flags;
        info.entry_size = kinds[kind].entry_size;
        if (kinds[kind].type != SHT_NOBITS || kinds[contents].type == SHT_NOBITS)
            info.type = kinds[kind].type;
    }
    if (belongs_to(name, ".noinit"))
        info.type = kinds[contents].type;
    if (belongs_to(name, ".note"))
        info.type = SHT_NOTE;
    return find_section(obj, info);
}

/* A section for one symbol lets the linker drop it if nothing uses it. */
static Section *own_section(Obj *obj, SectionKind kind, const IrSymbol *symbol) {
    const char *name = symbol->name;
    return section_with_suffix(obj, kind,
                               name ? name : arena_printf(&obj->arena, "L%u", symbol->index));
}

static bool is_all_zeros(const IrData *data) {
    for (uint64_t i = 0; i < data->byte_count; i++)
        if (data->bytes[i])
            return false;
    return !data->relocation_count;
}

static bool holds_addresses(const IrData *data) {
    for (uint32_t i = 0; i < data->relocation_count; i++)
        if (!data->relocations[i].minus)
            return true;
    return false;
}

static bool suits_bss(const IrSymbol *symbol) {
    return (!symbol->data->avoids_bss || symbol->section) && is_all_zeros(symbol->data);
}

static SectionKind kind_of(const IrSymbol *symbol) {
    if (symbol->is_function || !symbol->data)
        return symbol->is_cold ? SECTION_COLD_TEXT : SECTION_TEXT;
    if (symbol->is_thread_local)
        return suits_bss(symbol) ? SECTION_TLS_BSS : SECTION_TLS_DATA;
    if (symbol->data->is_read_only && symbol->data->size <= IR_LARGEST_IMAGE)
        return holds_addresses(symbol->data) ? SECTION_RELRO : SECTION_RODATA;
    return suits_bss(symbol) ? SECTION_BSS : SECTION_DATA;
}

/* The linker keeps or drops whole sections, so a retained symbol gets its own if it names none. */
static Section *retained_section(Obj *obj, SectionKind kind, const IrSymbol *source) {
    Section *section = source->section ? named_section(obj, source->section, kind)
                                       : own_section(obj, kind, source);
    section->flags |= SHF_GNU_RETAIN;
    return section;
}

Section *section_for_symbol(Obj *obj, const IrSymbol *source, bool has_alias) {
    SectionKind kind = kind_of(source);
    if (source->is_retained)
        return retained_section(obj, kind, source);
    if (source->section)
        return named_section(obj, source->section, kind);
    if (source->linkage == IR_COMMON && !source->is_thread_local && !has_alias)
        return NULL;
    if (kinds[kind].flags == CODE ? obj->options.function_sections : obj->options.data_sections)
        return own_section(obj, kind, source);
    return section_standard(obj, kind);
}

/* A table in the shared section would keep its function from being dropped. */
Section *section_for_jump_table(Obj *obj, const IrSymbol *function) {
    return obj->options.function_sections ? own_section(obj, SECTION_RODATA, function)
                                          : section_standard(obj, SECTION_RODATA);
}
