/* Writes every row of the instruction table, with many operands, as ELF bytes and as text.
 *
 * Usage: x64_sample STEM
 */
#include "both_formats.h"

#include "x64/x64.h"

static void fill_sample(IrUnit *unit, Obj *obj, ObjFormat format) {
    IrSymbol *sample = ir_symbol_new(unit, "sample", IR_EXTERNAL);
    sample->is_function = true;
    X64 *x64 = x64_new((X64Options){.format = format});
    IrSymbol *target = ir_symbol_new(unit, "target", IR_EXTERNAL);
    obj_add_function(obj, x64_sample_instructions(x64, sample, target));
    x64_free(x64);
}

int main(int argc, char **argv) {
    if (argc != 2)
        internal_error("usage: x64_sample STEM");
    write_both_formats(argv[1], (ObjOptions){.source_name = "sample"}, fill_sample);
    return 0;
}
