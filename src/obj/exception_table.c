/* The table by which an exception finds a function's landing pads: its language-specific data area.
 *
 * The function's entry in .eh_frame names the table and a personality routine, which the unwinder
 * calls to read it. C's routine runs a landing pad if the table has one for the call that is being
 * unwound, and otherwise lets the exception go on. It has no use for actions or types.
 */
#include "obj/writer.h"

enum { CALL_SITE_SIZE = 3 * 4 + 1, NO_ACTION = 0 };

/* The routine may be in another module, and .eh_frame is not relocated at load time. */
void obj_announce_exception_table(Obj *obj) {
    if (!obj->personality) {
        obj->section = section_standard(obj, SECTION_RELRO);
        obj->writer->align(obj, 8);
        obj->personality = obj_place_mark(obj, SECTION_RELRO, obj_new_mark(obj));
        obj->writer->field(obj, 8, obj_runtime_symbol(obj, OBJ_PERSONALITY), NULL, 0);
    }
    obj->exception_table = obj_new_mark(obj);
}

static void add_header(Obj *obj, uint32_t call_site_count) {
    Buffer header = {0};
    encode_fixed(&header, ENCODING_OMITTED, 1); /* landing pads count from the function's start */
    encode_fixed(&header, ENCODING_OMITTED, 1); /* there are no types */
    encode_fixed(&header, ENCODING_UNSIGNED_32, 1);
    encode_unsigned(&header, (uint64_t)call_site_count * CALL_SITE_SIZE);
    obj->writer->bytes(obj, arena_copy(&obj->arena, header.bytes, header.length), header.length);
    buffer_free(&header);
}

/* The routine looks up the byte before the return address, so a call site is just that byte. */
void obj_add_exception_table(Obj *obj, ObjSymbol *function, const ObjCode *code) {
    obj_place_mark(obj, SECTION_EXCEPTION_TABLES, obj->exception_table);
    add_header(obj, code->call_sites.count);
    VECTOR_EACH (site, code->call_sites) {
        obj->writer->field(obj, 4, obj_label(obj, function, code, site->return_label), function,
                           -1);
        obj_write_number(obj, 4, 1);
        obj->writer->field(obj, 4, obj_label(obj, function, code, site->landing_pad), function, 0);
        obj_write_number(obj, 1, NO_ACTION);
    }
    obj->exception_table = NULL;
}
