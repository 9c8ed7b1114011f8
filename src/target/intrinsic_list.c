/* One line of `--help=intrinsics`. */
#include "target/target.h"

static void write_type(Buffer *out, IntrinsicType type, IntrinsicTypeWriter *write_unnamed) {
    buffer_string(out, type.points_to_const ? "const " : "");
    if (type.name || (type.scalar == INTRINSIC_VOID && !type.vector_size))
        buffer_string(out, type.name ?: "void");
    else
        write_unnamed(out, type);
    buffer_string(out, type.is_pointer ? " *" : "");
}

void intrinsic_write(Buffer *out, const Intrinsic *intrinsic, const CpuRules *cpu,
                     IntrinsicTypeWriter *write_unnamed) {
    write_type(out, intrinsic->result, write_unnamed);
    buffer_printf(out, " %s(%s", intrinsic->name, intrinsic->parameter_count ? "" : "void");
    INTRINSIC_EACH_PARAMETER (parameter, intrinsic) {
        buffer_string(out, parameter != intrinsic->parameters ? ", " : "");
        if (parameter->immediate)
            buffer_string(out, parameter->immediate->name);
        else
            write_type(out, parameter->type, write_unnamed);
    }
    buffer_printf(out, ")\t%s%s\t", intrinsic->header ?: "", intrinsic->header ? ".h" : "");
    for (CpuFeatures rest = intrinsic->features; rest;) {
        buffer_printf(out, "%s%s", cpu->option_prefix, target_take_feature(cpu, &rest));
        buffer_string(out, rest ? " " : "");
    }
    buffer_printf(out, "\t%s\n", intrinsic->formula);
}
