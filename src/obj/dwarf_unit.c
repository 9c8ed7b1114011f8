/* The tree of entries for a unit: its variables, and its functions with their scopes.
 *
 * It is written last, when types are complete and it is known which static objects survived. A
 * variable with no sure place still gets its entry: a debugger then says "optimized out", and does
 * not show another variable of that name instead.
 */
#include "obj/dwarf.h"

enum { LANGUAGE_C99 = 0x0c, LANGUAGE_C11 = 0x1d, WAS_INLINED = 1 };

typedef enum UnitKind { UNIT_OF_CODE = 1, UNIT_SKELETON = 4, UNIT_SPLIT } UnitKind;

Dwarf *dwarf_new(Obj *obj) {
    Dwarf *dwarf = ARENA_NEW(&obj->arena, Dwarf);
    dwarf->obj = obj;
    dwarf->options = &obj->options.debug;
    dwarf->is_split = dwarf->options->split_path;
    bool is_new = dwarf->options->version >= 5;
    dwarf->ranges.section = is_new ? SECTION_DEBUG_RANGE_LISTS : SECTION_DEBUG_RANGES;
    dwarf->split_ranges.section = SECTION_SPLIT_RANGE_LISTS;
    if (dwarf->is_split)
        dwarf->locations.section = is_new ? SECTION_SPLIT_LOCATION_LISTS : SECTION_SPLIT_LOCATIONS;
    else
        dwarf->locations.section = is_new ? SECTION_DEBUG_LOCATION_LISTS : SECTION_DEBUG_LOCATIONS;
    return dwarf;
}

void dwarf_free(Dwarf *dwarf) {
    Stream *streams[] = {
        &dwarf->line_program, &dwarf->macros, &dwarf->entries, &dwarf->values, &dwarf->list,
    };
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        buffer_free(&streams[i]->bytes);
        free(streams[i]->fixups.items);
    }
    buffer_free(&dwarf->abbreviations);
    buffer_free(&dwarf->shape);
    name_table_free(&dwarf->names);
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
    if (is_thread_local && !dwarf->obj->options.machine->thread_offset)
        return;
    size_t start = dwarf_begin_expression(dwarf, AT_LOCATION);
    dwarf_put_address(dwarf, &dwarf->values, symbol);
    if (is_thread_local)
        dwarf_operation(dwarf, is_standard ? OP_THREAD_ADDRESS : OP_GNU_THREAD_ADDRESS);
    dwarf_end_expression(dwarf, start);
}

static void describe_location(Dwarf *dwarf, const IrScope *scope, const IrNamedObject *object) {
    const Extent *extent = scope ? scope->written : NULL;
    ObjSymbol *list = extent && extent->locations ? extent->locations[object->index] : NULL;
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
    } else if (list) {
        dwarf_section_offset(dwarf, AT_LOCATION, list, dwarf->locations.start);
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
    bool has_children = scope->objects || extent->first_child || is_variadic ||
                        (!scope->parent && dwarf->function->call_count);
    if (!scope->parent) {
        begin_function(dwarf, scope->function, has_children);
        dwarf_describe_as_callee(dwarf, dwarf->function);
        size_t start = dwarf_begin_expression(dwarf, AT_FRAME_BASE);
        dwarf_operation(dwarf, OP_FRAME_ADDRESS);
        dwarf_end_expression(dwarf, start);
    } else if (scope->function) {
        dwarf_begin(dwarf, TAG_INLINED_CALL, has_children);
        describe_call(dwarf, scope);
    } else {
        dwarf_begin(dwarf, TAG_BLOCK, has_children);
    }
    dwarf_describe_ranges(dwarf, &extent->ranges);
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
    if (!scope->parent)
        dwarf_write_calls(dwarf, dwarf->function);
    if (has_children)
        dwarf_end_children(dwarf);
}

/* ---- The unit (7.5.1) ---- */

/* The two halves of a split unit share an identifier. It follows the header, in version 5. */
static void write_header(Dwarf *dwarf, UnitKind kind, ObjSymbol *abbreviations, uint64_t id) {
    Buffer *out = &dwarf->entries.bytes;
    int version = dwarf->options->version;
    encode_fixed(out, 0, 4); /* the length, once it is known */
    encode_fixed(out, version, 2);
    if (version >= 5) {
        buffer_char(out, (char)kind);
        buffer_char(out, 8); /* the size of an address */
    }
    stream_fixup(&dwarf->entries,
                 (Fixup){.size = 4, .symbol = kind == UNIT_SPLIT ? NULL : abbreviations});
    if (version < 5)
        buffer_char(out, 8);
    else if (kind != UNIT_OF_CODE)
        encode_fixed(out, id, sizeof id);
}

static void describe_code(Dwarf *dwarf, ObjSymbol *line_table) {
    dwarf_section_offset(dwarf, AT_LINE_TABLE, line_table, NULL);
    if (dwarf->code.count > 1)
        dwarf_address(dwarf, AT_LOW_PC, (Address){dwarf->code.items[0].start, 0});
    dwarf_describe_ranges(dwarf, &dwarf->code);
}

/* Gives where a split unit's identifier is to go. */
static uint32_t write_unit_entry(Dwarf *dwarf, ObjSymbol *line_table) {
    const ObjDebugOptions *options = dwarf->options;
    uint32_t header_end = dwarf_offset(dwarf);
    bool has_id = dwarf->is_split && options->version < 5;
    dwarf_begin(dwarf, TAG_UNIT, true);
    dwarf_string(dwarf, AT_PRODUCER, options->producer);
    dwarf_number(dwarf, AT_LANGUAGE, options->version >= 5 ? LANGUAGE_C11 : LANGUAGE_C99);
    dwarf_string(dwarf, AT_NAME, dwarf_path(dwarf, options->source_path));
    dwarf_string(dwarf, AT_FOLDER, dwarf_path(dwarf, options->folder));
    if (!dwarf->is_split)
        describe_code(dwarf, line_table);
    if (dwarf->obj->unit->debug.has_macros)
        dwarf_describe_macros(dwarf, line_table);
    if (has_id)
        dwarf_identifier(dwarf, AT_GNU_SPLIT_ID, 0);
    dwarf_end(dwarf);
    return (has_id ? dwarf_offset(dwarf) : header_end) - sizeof(uint64_t);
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
    dwarf_declare_callees(dwarf);
    VECTOR_EACH (type, debug->used_types)
        dwarf_want_type(dwarf, *type);
    dwarf_write_types(dwarf);
    dwarf_end_children(dwarf);
}

/* Hands the unit over, and leaves the writer ready for another. Gives where it starts. */
static ObjSymbol *finish_unit(Dwarf *dwarf, ObjSymbol *abbreviations) {
    Obj *obj = dwarf->obj;
    uint32_t length = dwarf_offset(dwarf) - 4;
    memcpy(dwarf->entries.bytes.bytes, &length, 4);
    ObjSymbol *unit = obj_place_mark(
        obj, dwarf->is_split ? SECTION_SPLIT_ENTRIES : SECTION_DEBUG_ENTRIES, obj_new_mark(obj));
    (dwarf->is_split ? stream_write_copy : stream_write)(obj, &dwarf->entries);
    obj_place_mark(obj, dwarf->is_split ? SECTION_SPLIT_ABBREVIATIONS : SECTION_DEBUG_ABBREVIATIONS,
                   abbreviations);
    buffer_char(&dwarf->abbreviations, 0);
    stream_write_copy(obj, &(Stream){.bytes = dwarf->abbreviations});
    stream_clear(&dwarf->entries);
    dwarf->abbreviations.length = 0;
    dwarf->abbreviation_numbers = (Map){0};
    return unit;
}

static ObjSymbol *write_skeleton(Dwarf *dwarf, ObjSymbol *line_table, uint64_t id) {
    ObjSymbol *abbreviations = obj_new_mark(dwarf->obj);
    dwarf->is_split = false;
    write_header(dwarf, UNIT_SKELETON, abbreviations, id);
    dwarf_begin(dwarf, dwarf->options->version >= 5 ? TAG_SKELETON : TAG_UNIT, false);
    dwarf_string(dwarf, AT_FOLDER, dwarf_path(dwarf, dwarf->options->folder));
    describe_code(dwarf, line_table);
    dwarf_describe_skeleton(dwarf, id);
    dwarf_end(dwarf);
    return finish_unit(dwarf, abbreviations);
}

void dwarf_finish(Dwarf *dwarf) {
    Obj *obj = dwarf->obj;
    if (!dwarf->functions.count && !obj->unit->debug.globals)
        return;
    ObjSymbol *abbreviations = obj_new_mark(obj), *line_table = obj_new_mark(obj);
    write_header(dwarf, dwarf->is_split ? UNIT_SPLIT : UNIT_OF_CODE, abbreviations, 0);
    uint32_t id_offset = write_unit_entry(dwarf, line_table);
    write_entries(dwarf);
    Buffer *entries = &dwarf->entries.bytes;
    uint64_t id = dwarf->is_split ? obj_hash(entries->bytes, entries->length) : 0;
    if (dwarf->is_split)
        memcpy(entries->bytes + id_offset, &id, sizeof id);
    ObjSymbol *unit = finish_unit(dwarf, abbreviations);
    if (dwarf->is_split)
        unit = write_skeleton(dwarf, line_table, id);
    dwarf_end_lists(dwarf, &dwarf->ranges);
    dwarf_end_lists(dwarf, &dwarf->split_ranges);
    dwarf_end_lists(dwarf, &dwarf->locations);
    if (dwarf->code.count)
        write_address_index(dwarf, unit);
    obj_place_mark(obj, SECTION_DEBUG_LINES, line_table);
    if (obj->options.format == OBJ_ELF)
        dwarf_write_line_table(dwarf);
}
