/* Reads off a function's code which lines and which scopes each stretch of it belongs to.
 *
 * The back end says where the location changes. A change of line becomes a row of the line table,
 * and a change of scope a label, which ends the ranges of some scopes and starts those of others.
 *
 * With variable tracking, the back end also says where statements begin. Only those rows are places
 * to stop at, since elsewhere the work of several statements may be half done.
 */
#include "obj/dwarf.h"

typedef struct Walk {
    Dwarf *dwarf;
    const ObjSymbol *function;
    const ObjCode *code;
    IrScope *scope;
    Location location;
    DwarfPosition position; /* of the latest row */
    uint32_t label;         /* the first that is not behind */
    bool is_in_prologue;
} Walk;

static inline ObjRow *row_at(Walk *walk, uint32_t offset) {
    Obj *obj = walk->dwarf->obj;
    if (!obj->rows.count || VECTOR_LAST(obj->rows).offset != offset)
        VECTOR_PUSH(&obj->arena, obj->rows, (ObjRow){.offset = offset});
    return &VECTOR_LAST(obj->rows);
}

static ObjSymbol *mark_at(Walk *walk, uint32_t offset) {
    ObjRow *row = row_at(walk, offset);
    if (!row->mark) {
        row->mark = obj_new_mark(walk->dwarf->obj);
        row->mark->section = walk->function->section;
        row->mark->value = walk->function->value + offset;
    }
    return row->mark;
}

/* ---- Scopes ---- */

static bool is_open(const IrScope *scope) {
    const Extent *extent = scope->written;
    return extent && !VECTOR_LAST(extent->ranges).end;
}

static Extent *new_extent(Arena *arena, const IrScope *scope) {
    Extent *extent = ARENA_NEW(arena, Extent);
    extent->scope = scope;
    extent->ranges.items = ARENA_UNCLEARED(arena, Range, 1);
    extent->ranges.capacity = 1;
    if (scope->parent) {
        Extent *parent = scope->parent->written;
        *(parent->last_child ? &parent->last_child->next : &parent->first_child) = extent;
        parent->last_child = extent;
    }
    return extent;
}

/* Opens the scope and those around it. Gives the innermost one that was open already. */
static const IrScope *open_scopes(Arena *arena, IrScope *scope, ObjSymbol *mark) {
    if (!scope || is_open(scope))
        return scope;
    const IrScope *common = open_scopes(arena, scope->parent, mark);
    Extent *extent = scope->written = scope->written ?: new_extent(arena, scope);
    VECTOR_PUSH(arena, extent->ranges, (Range){mark, NULL});
    return common;
}

static void change_scope(Walk *walk, IrScope *scope, uint32_t offset) {
    ObjSymbol *mark = mark_at(walk, offset);
    const IrScope *common = open_scopes(&walk->dwarf->obj->arena, scope, mark);
    for (const IrScope *left = walk->scope; left != common; left = left->parent)
        VECTOR_LAST(((Extent *)left->written)->ranges).end = mark;
    walk->scope = scope;
}

/* ---- Lines ---- */

static bool is_jump_target(Walk *walk, uint32_t offset) {
    const ObjCode *code = walk->code;
    while (walk->label < code->labels.count && code->labels.items[walk->label].offset < offset)
        walk->label++;
    return walk->label < code->labels.count && code->labels.items[walk->label].offset == offset;
}

/* A debugger that steps does not stop in the middle of a row. So within one line a new row starts
 * only where control may arrive from elsewhere.
 */
static void change_location(Walk *walk, Location location, uint32_t offset, bool must_start_row) {
    DwarfPosition position = dwarf_position(walk->dwarf, location);
    walk->location = location;
    if (!must_start_row && position.line == walk->position.line &&
        position.file == walk->position.file && !is_jump_target(walk, offset))
        return;
    walk->position = position;
    ObjRow *row = row_at(walk, offset);
    row->file = position.file;
    row->line = position.line;
    row->column = position.column;
}

static void add_tracked_row(Walk *walk, ObjLine line, Location location, bool changes_frame) {
    DwarfPosition position =
        location == walk->location ? walk->position : dwarf_position(walk->dwarf, location);
    if (!line.is_statement && !changes_frame && position.line == walk->position.line &&
        position.file == walk->position.file)
        return;
    walk->location = location;
    walk->position = position;
    Obj *obj = walk->dwarf->obj;
    if (row_at(walk, line.offset)->file)
        VECTOR_PUSH(&obj->arena, obj->rows, (ObjRow){.offset = line.offset});
    ObjRow *row = &VECTOR_LAST(obj->rows);
    *row = (ObjRow){line.offset,        position.file,      position.line, position.column,
                    line.ends_prologue, !line.is_statement, row->mark};
}

/* Text needs a label at each offset that the lists name. */
static void mark_points_before(Walk *walk, uint64_t end) {
    Dwarf *dwarf = walk->dwarf;
    const ObjTracking *tracking = walk->code->tracking;
    while (dwarf->point_marks.count < tracking->offsets.count &&
           tracking->offsets.items[dwarf->point_marks.count] < end) {
        ObjSymbol *mark = mark_at(walk, tracking->offsets.items[dwarf->point_marks.count]);
        VECTOR_PUSH(&dwarf->obj->arena, dwarf->point_marks, mark);
    }
}

static void take_tracked_lines(Walk *walk) {
    const ObjCode *code = walk->code;
    bool is_text = walk->dwarf->obj->options.format == OBJ_TEXT;
    walk->dwarf->point_marks.count = 0;
    VECTOR_EACH (line, code->lines) {
        IrSite site = ir_site(&walk->dwarf->obj->unit->debug, line->location, code->scope);
        bool changes_frame = site.scope->depth != walk->scope->depth;
        if (is_text)
            mark_points_before(walk, line->offset);
        if (site.scope != walk->scope && (line + 1 == line_end || line[1].offset > line->offset))
            change_scope(walk, site.scope, line->offset);
        add_tracked_row(walk, *line, site.location, changes_frame);
    }
    if (is_text)
        mark_points_before(walk, UINT64_MAX);
}

static void take_line(Walk *walk, ObjLine line) {
    IrSite site = ir_site(&walk->dwarf->obj->unit->debug, line.location, walk->code->scope);
    bool ends_prologue = walk->is_in_prologue && site.location != line.location;
    bool changes_frame = site.scope->depth != walk->scope->depth;
    if (site.scope != walk->scope)
        change_scope(walk, site.scope, line.offset);
    if (site.location != walk->location || ends_prologue || changes_frame)
        change_location(walk, site.location, line.offset, ends_prologue || changes_frame);
    if (ends_prologue) {
        row_at(walk, line.offset)->ends_prologue = true;
        walk->is_in_prologue = false;
    }
}

/* ---- Functions ---- */

static void extend_code(Dwarf *dwarf, const Section *section, Range added) {
    Arena *arena = &dwarf->obj->arena;
    const uint32_t *index = map_get(&dwarf->code_by_section, section->index);
    if (index) {
        dwarf->code.items[*index].end = added.end;
        return;
    }
    map_put(arena, &dwarf->code_by_section, section->index,
            arena_copy(arena, &dwarf->code.count, sizeof dwarf->code.count));
    VECTOR_PUSH(arena, dwarf->code, added);
}

void dwarf_add_function(Dwarf *dwarf, const ObjSymbol *function, const ObjCode *code) {
    Obj *obj = dwarf->obj;
    obj->rows.count = 0;
    if (!code->scope)
        return;
    Walk walk = {.dwarf = dwarf, .function = function, .code = code, .is_in_prologue = true};
    change_scope(&walk, code->scope, 0);
    if (code->tracking)
        take_tracked_lines(&walk);
    for (uint32_t i = 0; !code->tracking && i < code->lines.count; i++) {
        size_t end =
            i + 1 < code->lines.count ? code->lines.items[i + 1].offset : code->body.length;
        if (end > code->lines.items[i].offset)
            take_line(&walk, code->lines.items[i]);
    }
    change_scope(&walk, NULL, code->body.length);
    if (obj->options.format == OBJ_ELF)
        dwarf_encode_rows(dwarf);

    DwarfFunction added = {.body = code->scope->written, .symbol_index = code->symbol->index};
    if (code->slots.count)
        added.slots =
            arena_copy(&obj->arena, code->slots.items, code->slots.count * sizeof(ObjSlot));
    VECTOR_PUSH(&obj->arena, dwarf->functions, added);
    extend_code(dwarf, function->section, added.body->ranges.items[0]);
}

void dwarf_add_tracking(Dwarf *dwarf, const ObjTracking *tracking) {
    VECTOR_EACH (variable, tracking->variables) {
        Extent *extent = variable->scope->written;
        if (!extent)
            continue;
        if (!extent->locations)
            extent->locations =
                ARENA_ARRAY(&dwarf->obj->arena, ObjSymbol *, variable->scope->object_count);
        extent->locations[variable->object->index] =
            dwarf_write_locations(dwarf, tracking, variable->first_range, &extent->ranges);
    }
    dwarf_keep_calls(dwarf, &VECTOR_LAST(dwarf->functions), tracking);
}
