/* The tree of entries for a unit: its variables, and its functions with their scopes.
 *
 * It is written last, when types are complete and it is known which static objects survived. A
 * variable with no sure place still gets its entry: a debugger then says "optimized out", and does
 * not show another variable of that name instead.
 */
#include "obj/dwarf.h"

enum { LANGUAGE_C99 = 0x0c, LANGUAGE_C11 = 0x1d, UNIT_OF_CODE = 1, WAS_INLINED = 1 };
enum { RANGES_END, RANGES_OFFSET_PAIR = 4, RANGES_BASE };

Dwarf *dwarf_new(Obj *obj) {
    Dwarf *dwarf = ARENA_NEW(&obj->arena, Dwarf);
    dwarf->obj = obj;
    dwarf->options = &obj->options.debug;
    return dwarf;
}

void dwarf_free(Dwarf *dwarf) {
    Stream *streams[] = {&dwarf->line_program, &dwarf->macros, &dwarf->entries, &dwarf->values};
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        buffer_free(&streams[i]->bytes);
        free(streams[i]->fixups.items);
    }
    buffer_free(&dwarf->abbreviations);
    buffer_free(&dwarf->shape);
    name_table_free(&dwarf->names);
}

/* ---- Ranges of code (DWARF 5, 2.17) ---- */

/* Version 5 has a section of its own for the lists, with a header and a shorter encoding. */
static ObjSymbol *begin_range_list(Dwarf *dwarf) {
    Obj *obj = dwarf->obj;
    if (dwarf->options->version < 5)
        return obj_place_mark(obj, SECTION_DEBUG_RANGES, obj_new_mark(obj));
    if (!dwarf->range_lists_end) {
        dwarf->range_lists_end = obj_new_mark(obj);
        ObjSymbol *start = obj_place_mark(obj, SECTION_DEBUG_RANGE_LISTS, obj_new_mark(obj));
        obj->writer->field(obj, 4, dwarf->range_lists_end, start, -4);
        obj_write_number(obj, 2, 5); /* the version */
        obj_write_number(obj, 2, 8); /* the size of an address, and no segments */
        obj_write_number(obj, 4, 0); /* no index */
    }
    return obj_place_mark(obj, SECTION_DEBUG_RANGE_LISTS, obj_new_mark(obj));
}

static ObjSymbol *write_range_list(Dwarf *dwarf, const Ranges *ranges) {
    Obj *obj = dwarf->obj;
    bool is_new = dwarf->options->version >= 5;
    ObjSymbol *list = begin_range_list(dwarf);
    ObjSymbol *base = NULL;
    VECTOR_EACH (range, *ranges) {
        if (!base || base->section != range->start->section) {
            base = range->start;
            obj_write_number(obj, is_new ? 1 : 8, is_new ? RANGES_BASE : UINT64_MAX);
            obj->writer->field(obj, 8, base, NULL, 0);
        }
        if (is_new) {
            obj_write_number(obj, 1, RANGES_OFFSET_PAIR);
            obj->writer->distance(obj, base, range->start);
            obj->writer->distance(obj, base, range->end);
        } else {
            obj->writer->field(obj, 8, range->start, base, 0);
            obj->writer->field(obj, 8, range->end, base, 0);
        }
    }
    obj->writer->bytes(obj, NULL, is_new ? 1 : 16);
    return list;
}

static void describe_ranges(Dwarf *dwarf, const Ranges *ranges) {
    if (ranges->count == 1)
        dwarf_range(dwarf, ranges->items[0]);
    else if (ranges->count)
        dwarf_section_offset(dwarf, AT_RANGES, write_range_list(dwarf, ranges));
}

/* .debug_aranges lets a tool find the unit for an address without reading every unit (6.1.2). */
static void write_address_index(Dwarf *dwarf, ObjSymbol *unit) {
    Obj *obj = dwarf->obj;
    obj->section = section_standard(obj, SECTION_DEBUG_ADDRESSES);
    obj_write_number(obj, 4, 12 + 16 * ((uint64_t)dwarf->code.count + 1));
    obj_write_number(obj, 2, 2); /* the version */
    obj->writer->field(obj, 4, unit, NULL, 0);
    obj_write_number(obj, 2, 8); /* the size of an address, and no segments */
    obj_write_number(obj, 4, 0); /* padding */
    VECTOR_EACH (range, dwarf->code) {
        obj->writer->field(obj, 8, range->start, NULL, 0);
        obj->writer->field(obj, 8, range->end, range->start, 0);
    }
    obj->writer->bytes(obj, NULL, 16);
}

/* ---- Variables ---- */

static void describe_static_location(Dwarf *dwarf, ObjSymbol *symbol) {
    bool is_thread_local = symbol->source->is_thread_local;
    bool is_standard = dwarf->options->version >= 5 || dwarf->options->is_strict;
    size_t start = dwarf_begin_expression(dwarf, AT_LOCATION);
    dwarf_operation(dwarf, is_thread_local ? OP_CONSTANT_8 : OP_ADDRESS);
    stream_fixup(&dwarf->values, (Fixup){.size = 8, .symbol = symbol});
    if (is_thread_local)
        dwarf_operation(dwarf, is_standard ? OP_THREAD_ADDRESS : OP_GNU_THREAD_ADDRESS);
    dwarf_end_expression(dwarf, start);
}

static void describe_location(Dwarf *dwarf, const IrScope *scope, const IrNamedObject *object) {
    const ObjSlot *slot = dwarf_slot(dwarf, scope, object->slot);
    ObjSymbol *symbol = object->symbol ? obj_symbol(dwarf->obj, object->symbol) : NULL;
    if (slot) {
        size_t start = dwarf_begin_expression(dwarf, AT_LOCATION);
        dwarf_slot_address(dwarf, slot);
        if (object->is_indirect)
            dwarf_operation(dwarf, OP_LOAD);
        dwarf_end_expression(dwarf, start);
    } else if (symbol && (symbol->section || symbol->is_common)) {
        describe_static_location(dwarf, symbol);
    } else if (object->has_constant) {
        dwarf_constant(dwarf, object->constant);
    } else {
        dwarf_flag(dwarf, AT_DECLARATION, object->is_external);
    }
}

static void write_object(Dwarf *dwarf, const IrScope *scope, const IrNamedObject *object) {
    IrDebugType *type = dwarf_type_in_scope(dwarf, scope, object->type);
    dwarf_begin(dwarf, object->kind == IR_NAMED_PARAMETER ? TAG_PARAMETER : TAG_VARIABLE, false);
    dwarf_declared(dwarf, object->name, scope && scope->depth ? NO_LOCATION : object->location);
    dwarf_refer_to_type(dwarf, type);
    dwarf_flag(dwarf, AT_EXTERNAL, object->is_external);
    describe_location(dwarf, scope, object);
    dwarf_end(dwarf);
}

/* ---- Functions and scopes ---- */

static void begin_function(Dwarf *dwarf, const IrDebugFunction *source, bool has_children) {
    dwarf_begin(dwarf, TAG_FUNCTION, has_children);
    dwarf_declared(dwarf, source->name, source->location);
    dwarf_refer_to_type(dwarf, source->result);
    dwarf_flag(dwarf, AT_EXTERNAL, source->is_external);
    dwarf_flag(dwarf, AT_PROTOTYPED, source->has_prototype);
}

/* An inlined call takes its name and type from an entry that has no code (3.3.8). */
static void describe_call(Dwarf *dwarf, const IrScope *scope) {
    Arena *arena = &dwarf->obj->arena;
    uint32_t *origin = map_get(&dwarf->origins, (uintptr_t)scope->function);
    if (!origin) {
        origin = ARENA_NEW(arena, uint32_t);
        map_put(arena, &dwarf->origins, (uintptr_t)scope->function, origin);
        VECTOR_PUSH(arena, dwarf->inlined, scope->function);
    }
    dwarf_reference(dwarf, AT_ABSTRACT_ORIGIN, origin);
    DwarfPosition position = dwarf_position(dwarf, scope->call);
    dwarf_number(dwarf, AT_CALL_FILE, position.file);
    dwarf_number(dwarf, AT_CALL_LINE, position.line);
    if (position.column)
        dwarf_number(dwarf, AT_CALL_COLUMN, position.column);
}

static void write_origins(Dwarf *dwarf) {
    VECTOR_EACH (source, dwarf->inlined) {
        *(uint32_t *)map_get(&dwarf->origins, (uintptr_t)*source) = dwarf_offset(dwarf);
        begin_function(dwarf, *source, false);
        dwarf_number(dwarf, AT_INLINE, WAS_INLINED);
        dwarf_end(dwarf);
    }
}

static void write_scope(Dwarf *dwarf, const Extent *extent) {
    const IrScope *scope = extent->scope;
    bool is_variadic = scope->function && scope->function->is_variadic;
    bool has_children = scope->objects || extent->first_child || is_variadic;
    if (!scope->parent) {
        begin_function(dwarf, scope->function, has_children);
        size_t start = dwarf_begin_expression(dwarf, AT_FRAME_BASE);
        dwarf_operation(dwarf, OP_FRAME_ADDRESS);
        dwarf_end_expression(dwarf, start);
    } else if (scope->function) {
        dwarf_begin(dwarf, TAG_INLINED_CALL, has_children);
        describe_call(dwarf, scope);
    } else {
        dwarf_begin(dwarf, TAG_BLOCK, has_children);
    }
    describe_ranges(dwarf, &extent->ranges);
    dwarf_end(dwarf);

    for (const IrNamedObject *object = scope->objects; object; object = object->next) {
        if (object->kind == IR_NAMED_TYPEDEF)
            dwarf_write_typedef(dwarf, object->type);
        else
            write_object(dwarf, scope, object);
    }
    if (is_variadic) {
        dwarf_begin(dwarf, TAG_UNSPECIFIED_PARAMETERS, false);
        dwarf_end(dwarf);
    }
    for (const Extent *child = extent->first_child; child; child = child->next)
        write_scope(dwarf, child);
    if (has_children)
        dwarf_end_children(dwarf);
}

/* ---- The unit (7.5.1) ---- */

static void write_header(Dwarf *dwarf, ObjSymbol *abbreviations) {
    Buffer *out = &dwarf->entries.bytes;
    int version = dwarf->options->version;
    encode_fixed(out, 0, 4); /* the length, once it is known */
    encode_fixed(out, version, 2);
    if (version >= 5) {
        buffer_char(out, UNIT_OF_CODE);
        buffer_char(out, 8); /* the size of an address */
    }
    stream_fixup(&dwarf->entries, (Fixup){.size = 4, .symbol = abbreviations});
    if (version < 5)
        buffer_char(out, 8);
}

static void write_unit_entry(Dwarf *dwarf, ObjSymbol *line_table) {
    const ObjDebugOptions *options = dwarf->options;
    dwarf_begin(dwarf, TAG_UNIT, true);
    dwarf_string(dwarf, AT_PRODUCER, options->producer);
    dwarf_number(dwarf, AT_LANGUAGE, options->version >= 5 ? LANGUAGE_C11 : LANGUAGE_C99);
    dwarf_string(dwarf, AT_NAME, dwarf_path(dwarf, options->source_path));
    dwarf_string(dwarf, AT_FOLDER, dwarf_path(dwarf, options->folder));
    dwarf_section_offset(dwarf, AT_LINE_TABLE, line_table);
    if (dwarf->code.count > 1)
        dwarf_address(dwarf, AT_LOW_PC, NULL);
    describe_ranges(dwarf, &dwarf->code);
    if (dwarf->obj->unit->debug.has_macros)
        dwarf_describe_macros(dwarf, line_table);
    dwarf_end(dwarf);
}

static void write_entries(Dwarf *dwarf) {
    const IrDebug *debug = &dwarf->obj->unit->debug;
    for (const IrNamedObject *object = debug->globals; object; object = object->next)
        write_object(dwarf, NULL, object);
    VECTOR_EACH (function, dwarf->functions) {
        dwarf->function = function;
        write_scope(dwarf, function->body);
    }
    write_origins(dwarf);
    VECTOR_EACH (type, debug->used_types)
        dwarf_want_type(dwarf, *type);
    dwarf_write_types(dwarf);
    dwarf_end_children(dwarf);
}

void dwarf_finish(Dwarf *dwarf) {
    Obj *obj = dwarf->obj;
    if (!dwarf->functions.count && !obj->unit->debug.globals)
        return;
    ObjSymbol *abbreviations = obj_new_mark(obj), *line_table = obj_new_mark(obj);
    write_header(dwarf, abbreviations);
    write_unit_entry(dwarf, line_table);
    write_entries(dwarf);
    uint32_t length = dwarf_offset(dwarf) - 4;
    memcpy(dwarf->entries.bytes.bytes, &length, 4);
    if (dwarf->range_lists_end)
        obj_place_mark(obj, SECTION_DEBUG_RANGE_LISTS, dwarf->range_lists_end);

    ObjSymbol *unit = obj_place_mark(obj, SECTION_DEBUG_ENTRIES, obj_new_mark(obj));
    stream_write(obj, &dwarf->entries);
    obj_place_mark(obj, SECTION_DEBUG_ABBREVIATIONS, abbreviations);
    buffer_char(&dwarf->abbreviations, 0);
    obj->writer->bytes(obj, (uint8_t *)dwarf->abbreviations.bytes, dwarf->abbreviations.length);
    if (dwarf->code.count)
        write_address_index(dwarf, unit);
    obj_place_mark(obj, SECTION_DEBUG_LINES, line_table);
    if (obj->options.format == OBJ_ELF)
        dwarf_write_line_table(dwarf);
}
