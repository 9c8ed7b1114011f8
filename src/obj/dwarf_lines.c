/* The line table (DWARF 5, 6.2): a little program whose running lists each row's address and line.
 *
 * The table has a version of its own, which is 3 whatever the unit's is. That is what GNU as makes
 * of the text writer's directives, and the later versions add nothing that lrcc uses.
 */
#include "obj/dwarf.h"

enum {
    LINE_EXTENDED,
    LINE_ADVANCE_ADDRESS = 2,
    LINE_ADVANCE_LINE,
    LINE_SET_FILE,
    LINE_SET_COLUMN,
    LINE_NEGATE_STATEMENT,
    LINE_END_PROLOGUE = 10,
    FIRST_SPECIAL = 13,
    EXTENDED_END_SEQUENCE = 1,
    EXTENDED_SET_ADDRESS
};

/* A special opcode adds a row, having moved the line by one of LINE_STEPS amounts, and the address.
 */
enum { LINE_TABLE_VERSION = 3, LEAST_LINE_STEP = -5, LINE_STEPS = 14 };

/* ---- Files ---- */

const char *dwarf_path(Dwarf *dwarf, const char *path) {
    path = diag_map_prefix(&dwarf->obj->arena, &dwarf->options->prefixes, path);
    return *path ? path : "."; /* an empty name would end the table */
}

/* The numbers are kept by the address of the path, and by that of its interned spelling. */
uint32_t dwarf_file_number(Dwarf *dwarf, const char *path) {
    Obj *obj = dwarf->obj;
    uint32_t *number = map_get(&dwarf->file_numbers, (uintptr_t)path);
    if (LIKELY(number))
        return *number;
    const Name *name = name_intern_string(&dwarf->names, dwarf_path(dwarf, path));
    number = map_get(&dwarf->file_numbers, (uintptr_t)name);
    if (!number) {
        VECTOR_PUSH(&obj->arena, obj->files, name->text);
        number = arena_copy(&obj->arena, &obj->files.count, sizeof *number);
        map_put(&obj->arena, &dwarf->file_numbers, (uintptr_t)name, number);
    }
    map_put(&obj->arena, &dwarf->file_numbers, (uintptr_t)path, number);
    return *number;
}

/* Inlining and duplication make many locations come again. */
DwarfPosition dwarf_position(Dwarf *dwarf, Location location) {
    KnownPosition *known = &dwarf->known_positions[location % KNOWN_POSITION_COUNT];
    if (known->location == location && location != NO_LOCATION)
        return known->position;
    Position position = diag_position(dwarf->options->diag, location);
    if (position.file != dwarf->latest_path)
        dwarf->latest_file = dwarf_file_number(dwarf, dwarf->latest_path = position.file);
    *known = (KnownPosition){
        location,
        {dwarf->latest_file, position.line, dwarf->options->no_columns ? 0 : position.column}};
    return known->position;
}

/* ---- The program ---- */

static void put_with_operand(Buffer *out, int opcode, uint64_t operand) {
    buffer_char(out, (char)opcode);
    encode_unsigned(out, operand);
}

static void put_extended(Buffer *out, int opcode, uint32_t operand_size) {
    put_with_operand(out, LINE_EXTENDED, 1 + operand_size);
    buffer_char(out, (char)opcode);
}

static void put_row(Buffer *out, const ObjRow *previous, const ObjRow *row) {
    if (row->file != previous->file)
        put_with_operand(out, LINE_SET_FILE, row->file);
    if (row->column != previous->column)
        put_with_operand(out, LINE_SET_COLUMN, row->column);
    if (row->is_inside_statement != previous->is_inside_statement)
        buffer_char(out, LINE_NEGATE_STATEMENT);
    if (row->ends_prologue)
        buffer_char(out, LINE_END_PROLOGUE);
    int64_t lines = (int64_t)row->line - previous->line;
    if (lines < LEAST_LINE_STEP || lines >= LEAST_LINE_STEP + LINE_STEPS) {
        buffer_char(out, LINE_ADVANCE_LINE);
        encode_signed(out, lines);
        lines = 0;
    }
    uint64_t opcode = FIRST_SPECIAL + lines - LEAST_LINE_STEP;
    uint64_t bytes = row->offset - previous->offset;
    if (opcode + bytes * LINE_STEPS <= UINT8_MAX)
        opcode += bytes * LINE_STEPS;
    else
        put_with_operand(out, LINE_ADVANCE_ADDRESS, bytes);
    buffer_char(out, (char)opcode);
}

/* Each function is a sequence of its own. Its first row and its last have marks. */
void dwarf_encode_rows(Dwarf *dwarf) {
    const Obj *obj = dwarf->obj;
    Buffer *out = &dwarf->line_program.bytes;
    put_extended(out, EXTENDED_SET_ADDRESS, 8);
    stream_fixup(&dwarf->line_program, (Fixup){.size = 8, .symbol = obj->rows.items[0].mark});
    const ObjRow *previous = &(ObjRow){.file = 1, .line = 1};
    VECTOR_EACH (row, obj->rows) {
        if (row->file) {
            put_row(out, previous, row);
            previous = row;
        }
    }
    put_with_operand(out, LINE_ADVANCE_ADDRESS, VECTOR_LAST(obj->rows).offset - previous->offset);
    put_extended(out, EXTENDED_END_SEQUENCE, 0);
}

/* The folders come first, then the files, each with its folder's number. Folder 0 is the unit's. */
static void put_files(const Obj *obj, Buffer *out) {
    Buffer files = {0};
    uint32_t folder_count = 0;
    VECTOR_EACH (path, obj->files) {
        const char *slash = strrchr(*path, '/');
        bool has_folder = slash && slash > *path && slash[1];
        if (has_folder) {
            buffer_append(out, *path, slash - *path);
            buffer_char(out, 0);
        }
        encode_string(&files, has_folder ? slash + 1 : *path);
        encode_unsigned(&files, has_folder ? ++folder_count : 0);
        encode_fixed(&files, 0, 2); /* no time or size */
    }
    buffer_char(out, 0);
    buffer_append(out, files.bytes, files.length);
    buffer_char(out, 0);
    buffer_free(&files);
}

void dwarf_write_line_table(Dwarf *dwarf) {
    /* The shortest instruction's size, that rows are places to stop at, and the special opcodes. */
    static const int8_t parameters[] = {1, 1, LEAST_LINE_STEP, LINE_STEPS, FIRST_SPECIAL};
    static const uint8_t operand_counts[FIRST_SPECIAL - 1] = {0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1};
    Obj *obj = dwarf->obj;
    Buffer header = {0};
    buffer_append(&header, parameters, sizeof parameters);
    buffer_append(&header, operand_counts, sizeof operand_counts);
    put_files(obj, &header);

    size_t length = 2 + 4 + header.length + dwarf->line_program.bytes.length;
    obj_write_number(obj, 4, length);
    obj_write_number(obj, 2, LINE_TABLE_VERSION);
    obj_write_number(obj, 4, header.length);
    elf_append(obj->section, header.bytes, header.length);
    stream_write(obj, &dwarf->line_program);
    buffer_free(&header);
}
