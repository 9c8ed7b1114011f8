/* For programs that write one unit twice, as ELF and as text, for compare_objects.py to compare. */
#ifndef LRCC_TESTS_BOTH_FORMATS_H
#define LRCC_TESTS_BOTH_FORMATS_H

#include "x64/x64.h"

#include <fcntl.h>
#include <unistd.h>

typedef void FillUnit(IrUnit *unit, Obj *obj, ObjFormat format);

/* Writes STEM.o and STEM.s, for x86-64 unless the options name a machine. */
static inline void write_both_formats(const char *stem, ObjOptions options, FillUnit *fill) {
    options.machine = options.machine ?: x64_generator.obj_machine;
    for (options.format = OBJ_ELF; options.format <= OBJ_TEXT; options.format++) {
        IrUnit unit = {0};
        Obj *obj = obj_new(&unit, options);
        fill(&unit, obj, options.format);
        Buffer out = {0};
        obj_finish(obj, &out);
        char *path =
            arena_printf(&unit.arena, "%s.%c", stem, options.format == OBJ_ELF ? 'o' : 's');
        int descriptor = creat(path, 0666);
        if (descriptor < 0 || !buffer_flush(&out, descriptor) || close(descriptor) != 0)
            internal_error("cannot write %s", path);
        buffer_free(&out);
        obj_free(obj);
        ir_unit_free(&unit);
    }
}

#endif
