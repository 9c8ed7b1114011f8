/* Lays out functions and objects, for either writer to write.
 *
 * A function is written as it arrives, so that its memory can serve the next one. Objects wait for
 * the end: by then their linkage is final, and every label that they may point at is known.
 */
#include "obj/dwarf.h"

Obj *obj_new(const IrUnit *unit, ObjOptions options) {
    Obj *obj = memory_zeroed(sizeof *obj);
    obj->unit = unit;
    obj->options = options;
    obj->writer = options.format == OBJ_ELF ? &obj_elf_writer : &obj_text_writer;
    if (options.debug.level)
        obj->dwarf = dwarf_new(obj);
    return obj;
}

void obj_free(Obj *obj) {
    if (!obj)
        return;
    VECTOR_EACH (section, obj->sections) {
        buffer_free(&(*section)->copied);
        free((*section)->relocations.items);
        free((*section)->differences.items);
    }
    if (obj->dwarf)
        dwarf_free(obj->dwarf);
    buffer_free(&obj->text.lines);
    arena_free(&obj->arena);
    free(obj);
}

/* ---- Symbols ---- */

static ObjSymbol *new_symbol(Obj *obj, ObjSymbolKind kind, const IrSymbol *source,
                             uint32_t number) {
    ObjSymbol *symbol = ARENA_UNCLEARED(&obj->arena, ObjSymbol, 1);
    if (source)
        source = obj->unit->symbols.items[source->index]; /* not a frozen copy */
    *symbol =
        (ObjSymbol){.source = source, .kind = kind, .number = number, .id = obj->symbols.count};
    VECTOR_PUSH(&obj->arena, obj->symbols, symbol);
    return symbol;
}

ObjSymbol *obj_symbol(Obj *obj, const IrSymbol *source) {
    while (obj->by_index.count <= source->index) {
        if (source->index >= FIRST_RUNTIME_INDEX)
            return obj_runtime_symbol(obj, source->index - FIRST_RUNTIME_INDEX);
        VECTOR_PUSH(&obj->arena, obj->by_index, NULL);
    }
    ObjSymbol **slot = &obj->by_index.items[source->index];
    if (!*slot)
        *slot = new_symbol(obj, SYMBOL_OF_UNIT, source, 0);
    return *slot;
}

ObjSymbol *obj_new_mark(Obj *obj) {
    return new_symbol(obj, SYMBOL_MARK, NULL, 0);
}

/* A static function that is used but never defined is left for the linker to look for. */
uint8_t obj_binding(const ObjSymbol *symbol) {
    if (obj_is_private(symbol) || (symbol->source->linkage == IR_INTERNAL && symbol->section))
        return STB_LOCAL;
    return symbol->source->linkage == IR_WEAK ? STB_WEAK : STB_GLOBAL;
}

uint8_t obj_type(const ObjSymbol *symbol) {
    if (symbol->source->is_thread_local)
        return STT_TLS;
    if (obj_is_private(symbol) || !(symbol->section || symbol->is_common))
        return STT_NOTYPE;
    return symbol->source->is_function ? STT_FUNC : STT_OBJECT;
}

static void define(Obj *obj, ObjSymbol *symbol, Section *section, uint32_t alignment) {
    obj->section = symbol->section = section;
    if (alignment > 1)
        obj->writer->align(obj, alignment);
    obj->writer->define(obj, symbol);
}

ObjSymbol *obj_place_mark(Obj *obj, SectionKind kind, ObjSymbol *mark) {
    define(obj, mark, section_standard(obj, kind), 1);
    return mark;
}

/* ---- Functions ---- */

typedef struct Constant {
    uint64_t bits[8];
    uint32_t size;
    ObjSymbol *symbol;
} Constant;

/* The one record for the constants of this size and value. */
static Constant *find_constant(Obj *obj, const ObjPoolItem *item) {
    Constant wanted = {.size = item->size};
    memcpy(wanted.bits, item->bits, item->size);
    uint64_t key = 0;
    for (uint32_t i = 0; 8 * i < item->size; i++)
        key = key * 0x9e3779b97f4a7c15U + wanted.bits[i];
    for (Constant *found; (found = map_get(&obj->constants, key)); key++)
        if (found->size == wanted.size && memcmp(found->bits, wanted.bits, wanted.size) == 0)
            return found;
    Constant *constant = arena_copy(&obj->arena, &wanted, sizeof wanted);
    map_put(&obj->arena, &obj->constants, key, constant);
    return constant;
}

/* Equal constants share one copy: here within the unit, and later by the linker's merging. */
static ObjSymbol *add_constant(Obj *obj, ObjSymbol *symbol, const ObjPoolItem *item) {
    Constant *constant = find_constant(obj, item);
    if (constant->symbol) {
        obj->writer->alias(obj, symbol, constant->symbol);
        return constant->symbol;
    }
    SectionKind kind = SECTION_CONSTANTS_4 + __builtin_ctz(item->size / 4);
    define(obj, symbol, section_standard(obj, kind), item->size);
    uint32_t word_size = MIN(item->size, 8);
    for (uint32_t i = 0; i * word_size < item->size; i++)
        obj_write_number(obj, word_size, constant->bits[i]);
    return constant->symbol = symbol;
}

ObjSymbol *obj_label(Obj *obj, const ObjSymbol *function, const ObjCode *code, uint32_t number) {
    ObjSymbol *label = new_symbol(obj, SYMBOL_LABEL, code->symbol, number);
    label->section = function->section;
    label->value = function->value + code->labels.items[number].offset;
    return label;
}

static void add_jump_table(Obj *obj, const ObjSymbol *function, const ObjCode *code,
                           uint32_t number) {
    const ObjPoolItem *item = &code->pool.items[number];
    ObjSymbol *table = obj->pool.items[number];
    define(obj, table, section_for_jump_table(obj, code->symbol), 4);
    ObjSymbol *label = NULL;
    for (uint32_t i = 0; i < item->label_count; i++) {
        if (!label || label->number != item->labels[i])
            label = obj_label(obj, function, code, item->labels[i]);
        obj->writer->field(obj, 4, label, table, 0);
    }
}

static ObjTracking *copy_tracking(Arena *arena, const ObjTracking *tracking) {
    ObjTracking *copy = arena_copy(arena, tracking, sizeof *tracking);
    VECTOR_DETACH(arena, copy->offsets);
    VECTOR_DETACH(arena, copy->terms);
    VECTOR_DETACH(arena, copy->ranges);
    VECTOR_DETACH(arena, copy->variables);
    VECTOR_DETACH(arena, copy->arguments);
    VECTOR_DETACH(arena, copy->calls);
    return copy;
}

const ObjCode *obj_copy_code(Arena *arena, const ObjCode *code) {
    ObjCode *copy = arena_copy(arena, code, sizeof *code);
    copy->body.bytes = arena_copy(arena, code->body.bytes, code->body.length);
    VECTOR_DETACH(arena, copy->relocations);
    VECTOR_DETACH(arena, copy->labels);
    VECTOR_DETACH(arena, copy->pool);
    VECTOR_DETACH(arena, copy->unwind);
    VECTOR_DETACH(arena, copy->call_sites);
    VECTOR_DETACH(arena, copy->lines);
    VECTOR_DETACH(arena, copy->slots);
    if (code->tracking)
        copy->tracking = copy_tracking(arena, code->tracking);
    VECTOR_EACH (item, copy->pool)
        item->labels = arena_copy(arena, item->labels, item->label_count * sizeof(uint32_t));
    return copy;
}

/* A section lists where the no-operation instructions of each patchable function start. */
static void start_patch_area(Obj *obj, const ObjCode *code, Section *section) {
    ObjSymbol *start = obj_new_mark(obj);
    define(obj, start, section, code->alignment);
    size_t step = obj->options.machine->shortest_nop, size = step * code->symbol->nops_before;
    uint8_t *nops = ARENA_UNCLEARED(&obj->arena, uint8_t, size);
    for (size_t at = 0; at < size; at += step)
        obj->options.machine->fill_with_nops(nops + at, step);
    obj->writer->bytes(obj, nops, size);
    obj->section = section_standard(obj, SECTION_PATCH_AREAS);
    obj->writer->align(obj, 8);
    obj->writer->field(obj, 8, start, NULL, 0);
}

void obj_add_function(Obj *obj, const ObjCode *code) {
    obj->pool.count = 0;
    for (uint32_t i = 0; i < code->pool.count; i++) {
        ObjSymbol *symbol = new_symbol(obj, SYMBOL_POOL_ITEM, code->symbol, i);
        if (code->pool.items[i].size)
            symbol = add_constant(obj, symbol, &code->pool.items[i]);
        VECTOR_PUSH(&obj->arena, obj->pool, symbol);
    }

    if (code->call_sites.count)
        obj_announce_exception_table(obj);
    ObjSymbol *function = obj_symbol(obj, code->symbol);
    Section *section = section_for_symbol(obj, code->symbol, false);
    if (UNLIKELY(code->symbol->nop_count))
        start_patch_area(obj, code, section);
    define(obj, function, section, code->symbol->nop_count ? 1 : code->alignment);
    if (obj->dwarf)
        dwarf_add_function(obj->dwarf, function, code);
    obj->writer->body(obj, function, code);

    if (code->call_sites.count)
        obj_add_exception_table(obj, function, code);
    for (uint32_t i = 0; i < code->pool.count; i++)
        if (!code->pool.items[i].size)
            add_jump_table(obj, function, code, i);
    if (obj->dwarf && code->tracking)
        dwarf_add_tracking(obj->dwarf, code->tracking);
}

bool obj_unwind_keeps_base(uint32_t *base, const ObjUnwindStep *step) {
    bool keeps = step->kind == OBJ_CFA && step->register_number == *base;
    if (step->kind == OBJ_CFA)
        *base = step->register_number;
    else if (step->kind == OBJ_RECALL)
        *base = UINT32_MAX; /* not known, so the next rule spells it out */
    return keeps;
}

/* ---- Objects ---- */

void obj_add_symbol(Obj *obj, const IrSymbol *symbol) {
    ObjSymbol *waiting = obj_symbol(obj, symbol);
    VECTOR_PUSH(&obj->arena, obj->waiting, waiting);
    if (symbol->alias)
        obj_symbol(obj, symbol->alias)->has_alias = true;
}

static void add_field(Obj *obj, const IrRelocation *relocation) {
    ObjSymbol *symbol = obj_symbol(obj, relocation->symbol);
    ObjSymbol *minus = relocation->minus ? obj_symbol(obj, relocation->minus) : NULL;
    if (minus && (symbol->is_lost_label || minus->is_lost_label))
        symbol = minus = NULL;
    obj->writer->field(obj, relocation->size, symbol, minus, relocation->addend);
}

static void add_contents(Obj *obj, const IrData *data) {
    uint64_t done = 0;
    for (uint32_t i = 0; i < data->relocation_count; i++) {
        const IrRelocation *relocation = &data->relocations[i];
        obj->writer->bytes(obj, data->bytes + done, relocation->offset - done);
        add_field(obj, relocation);
        done = relocation->offset + relocation->size;
    }
    if (data->byte_count > done && obj->section->type != SHT_NOBITS) {
        obj->writer->bytes(obj, data->bytes + done, data->byte_count - done);
        done = data->byte_count;
    }
    obj->writer->bytes(obj, NULL, data->size - done);
}

static void add_object(Obj *obj, ObjSymbol *symbol) {
    Section *section = section_for_symbol(obj, symbol->source, symbol->has_alias);
    symbol->size = symbol->source->data->size;
    symbol->is_common = !section;
    if (section) {
        define(obj, symbol, section, symbol->source->alignment);
        add_contents(obj, symbol->source->data);
    }
}

static void add_alias(Obj *obj, ObjSymbol *symbol) {
    ObjSymbol *target = obj_symbol(obj, symbol->source->alias);
    if (!target->section)
        internal_error("the target of the alias '%s' is not defined", symbol->source->name);
    symbol->section = target->section;
    symbol->value = target->value;
    symbol->size = target->size;
    obj->writer->alias(obj, symbol, target);
}

/* ---- The end of the unit ---- */

/* The linker sorts these arrays by the number in their names. */
static void add_to_array(Obj *obj, SectionKind kind, ObjSymbol *function, uint32_t priority) {
    if (!priority)
        return;
    obj->section =
        priority >= IR_DEFAULT_PRIORITY
            ? section_standard(obj, kind)
            : section_with_suffix(obj, kind, arena_printf(&obj->arena, "%05u", priority));
    obj->writer->align(obj, 8);
    obj->writer->field(obj, 8, function, NULL, 0);
}

static void place_lost_labels(Obj *obj) {
    VECTOR_EACH (source, obj->unit->symbols) {
        ObjSymbol *label = (*source)->is_label ? obj_symbol(obj, *source) : NULL;
        if (label && !label->section) {
            label->is_lost_label = true;
            define(obj, label, section_standard(obj, SECTION_TEXT), 1);
        }
    }
}

static void add_property_note(Obj *obj, ObjProperty property) {
    struct {
        Elf64_Nhdr header;
        char name[sizeof ELF_NOTE_GNU];
        uint32_t contents[4]; /* the type, the size of the bits, the bits, and padding */
    } note = {{sizeof note.name, sizeof note.contents, NT_GNU_PROPERTY_TYPE_0},
              ELF_NOTE_GNU,
              {property.type, sizeof property.bits, property.bits}};
    obj->section = section_standard(obj, SECTION_PROPERTY_NOTE);
    obj->writer->align(obj, 8);
    obj->writer->bytes(obj, arena_copy(&obj->arena, &note, sizeof note), sizeof note);
}

void obj_finish(Obj *obj, Buffer *out) {
    place_lost_labels(obj);
    VECTOR_EACH (symbol, obj->waiting) {
        if ((*symbol)->source->alias)
            add_alias(obj, *symbol);
        else
            add_object(obj, *symbol);
    }
    VECTOR_EACH (symbol, obj->by_index) {
        if (*symbol && (*symbol)->section) {
            const IrSymbol *source = (*symbol)->source;
            add_to_array(obj, SECTION_INIT_ARRAY, *symbol, source->constructor_priority);
            add_to_array(obj, SECTION_FINI_ARRAY, *symbol, source->destructor_priority);
        }
    }
    if (obj->dwarf)
        dwarf_finish(obj->dwarf);
    obj_merge_runtime_symbols(obj);
    if (obj->options.property.bits)
        add_property_note(obj, obj->options.property);
    /* Without this empty section, the linker would make the stack executable. */
    obj->section = section_standard(obj, SECTION_STACK_NOTE);
    if (obj->unit->has_trampolines)
        obj->section->flags |= SHF_EXECINSTR;
    obj->writer->finish(obj, out);
}

void obj_free_code(ObjCode *code) {
    buffer_free(&code->body);
    free(code->relocations.items);
    free(code->labels.items);
    free(code->pool.items);
    free(code->unwind.items);
    free(code->call_sites.items);
    free(code->lines.items);
    free(code->slots.items);
}
