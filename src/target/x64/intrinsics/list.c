/* `--help=intrinsics`: spells out every family of the table. */
#include "target/x64/intrinsics/private.h"

static void write_type(Buffer *out, IntrinsicType type) {
    static const char scalars[INTRINSIC_SCALAR_COUNT][20] = {
        "void",         "char",      "unsigned char",      "short", "unsigned short", "int",
        "unsigned int", "long long", "unsigned long long", "float", "double"};
    buffer_string(out, type.points_to_const ? "const " : "");
    if (!type.vector_size)
        buffer_string(out, scalars[type.scalar]);
    else if (type.vector_size == 8 || type.scalar == INTRINSIC_FLOAT)
        buffer_printf(out, "__m%d", 8 * type.vector_size);
    else if (type.scalar == INTRINSIC_DOUBLE || type.scalar == INTRINSIC_LONG_LONG)
        buffer_printf(out, "__m%d%c", 8 * type.vector_size,
                      type.scalar == INTRINSIC_DOUBLE ? 'd' : 'i');
    else
        buffer_printf(out, "__v%u%ci", type.vector_size / intrinsic_scalar_size(type.scalar),
                      "?qh?s"[intrinsic_scalar_size(type.scalar)]);
    buffer_string(out, type.is_pointer ? " *" : "");
}

static void write_intrinsic(Buffer *out, const Intrinsic *intrinsic) {
    write_type(out, intrinsic->result);
    buffer_printf(out, " %s(%s", intrinsic->name, intrinsic->parameter_count ? "" : "void");
    for (uint32_t i = 0; i < intrinsic->parameter_count; i++) {
        buffer_string(out, i ? ", " : "");
        if (intrinsic->parameters[i].immediate)
            buffer_string(out, intrinsic->parameters[i].immediate->name);
        else
            write_type(out, intrinsic->parameters[i].type);
    }
    buffer_printf(out, ")\t%s%s\t", intrinsic->header ?: "", intrinsic->header ? ".h" : "");
    for (CpuFeatures rest = intrinsic->features; rest;) {
        buffer_printf(out, "-m%s", target_x64.cpu->take_feature(&rest));
        buffer_string(out, rest ? " " : "");
    }
    buffer_printf(out, "\t%s\n", intrinsic->formula);
}

/* Nothing is written if there is no such intrinsic, or if an earlier family has it. */
static void write_name(Buffer *out, Arena *arena, const Variant *wanted, const char *stem) {
    int length = (int)strcspn(stem, " "), tilde = (int)strcspn(stem, " ~");
    if (wanted->rounds && tilde == length)
        return;
    if (stem[0] == '_' && (wanted->width != WIDTH_128 || wanted->form != PLAIN))
        return;
    int rest = MIN(tilde + 1, length);
    const char *name =
        arena_printf(arena, "%s%s%.*s%s%.*s", stem[0] == '_' ? "" : x64_width_prefix(wanted->width),
                     x64_form_prefix(wanted->form), tilde, stem, wanted->rounds ? "_round" : "",
                     length - rest, stem + rest);
    Variant found;
    if (x64_find_variant(name, &found) && found.family == wanted->family)
        write_intrinsic(out, x64_describe_variant(arena, name, &found));
}

static void write_forms(Buffer *out, Arena *arena, Variant variant) {
    const char *names = pattern_expand(arena, variant.text, variant.choice);
    for (const char *stem = names; stem; stem = strchr(stem, ' '), stem += stem != NULL) {
        EACH_BIT (form, variant.family->forms & ~(ROUNDS | SAE)) {
            variant.form = 1 << form;
            for (int rounds = 0; rounds < 2; rounds++) {
                variant.rounds = rounds;
                write_name(out, arena, &variant, stem);
            }
        }
    }
}

void x64_list_intrinsics(Buffer *out) {
    Arena arena = {0};
    for (Variant variant = {0}; x64_next_family(&variant); arena_reset(&arena)) {
        uint32_t braces = pattern_item_count(variant.text, PATTERN_BRACES);
        uint32_t squares = pattern_item_count(variant.text, PATTERN_SQUARE);
        for (uint32_t i = 0; i < braces * squares * WIDTH_COUNT; i++) {
            variant.width = i % WIDTH_COUNT;
            variant.choice = (PatternChoice){
                {i / WIDTH_COUNT / squares, i / WIDTH_COUNT % squares, variant.width}};
            if (variant.family->needs[variant.width])
                write_forms(out, &arena, variant);
        }
    }
    arena_free(&arena);
}
