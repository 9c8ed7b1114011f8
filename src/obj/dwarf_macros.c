/* For -g3: each #define and #undef, within the files that hold them (DWARF 5, 6.3).
 *
 * Version 5 moved this to a new section with a header. The four operations used here are the same.
 */
#include "obj/dwarf.h"

enum { MACRO_END, MACRO_DEFINE, MACRO_UNDEFINE, MACRO_START_FILE, MACRO_END_FILE };
enum { HAS_LINE_TABLE = 2 };

static void put_event(Dwarf *dwarf, Buffer *out, const IrMacroEvent *event) {
    static const char operations[] = {[IR_MACRO_DEFINED] = MACRO_DEFINE,
                                      [IR_MACRO_UNDEFINED] = MACRO_UNDEFINE,
                                      [IR_FILE_ENTERED] = MACRO_START_FILE,
                                      [IR_FILE_LEFT] = MACRO_END_FILE};
    buffer_char(out, operations[event->kind]);
    if (event->kind == IR_FILE_LEFT)
        return;
    encode_unsigned(out, diag_position(dwarf->options->diag, event->location).line);
    if (event->kind == IR_FILE_ENTERED)
        encode_unsigned(out, dwarf_file_number(dwarf, event->text));
    else
        encode_string(out, event->text);
}

void dwarf_describe_macros(Dwarf *dwarf, ObjSymbol *line_table) {
    Obj *obj = dwarf->obj;
    Buffer *out = &dwarf->macros.bytes;
    bool is_new = dwarf->options->version >= 5;
    if (is_new) {
        encode_fixed(out, 5, 2); /* the version */
        buffer_char(out, HAS_LINE_TABLE);
        stream_fixup(&dwarf->macros,
                     (Fixup){.size = 4, .symbol = dwarf->is_split ? NULL : line_table});
    }
    VECTOR_EACH (event, obj->unit->debug.macros)
        put_event(dwarf, out, event);
    buffer_char(out, MACRO_END_FILE); /* the main one */
    buffer_char(out, MACRO_END);

    ObjSymbol *start = obj_new_mark(obj);
    if (dwarf->is_split)
        obj_place_mark(obj, is_new ? SECTION_SPLIT_MACROS : SECTION_SPLIT_OLD_MACROS, start);
    else
        obj_place_mark(obj, is_new ? SECTION_DEBUG_MACROS : SECTION_DEBUG_OLD_MACROS, start);
    stream_write(obj, &dwarf->macros);
    dwarf_section_offset(dwarf, is_new ? AT_MACROS : AT_OLD_MACROS, start, start);
}
