/* `--help=intrinsics`: spells out every family of the table. */
#include "target/x64/intrinsics/private.h"

static void write_type(Buffer *out, IntrinsicType type) {
    static const char scalars[INTRINSIC_SCALAR_COUNT][20] = {
        "void",         "char",      "unsigned char",      "short", "unsigned short", "int",
        "unsigned int", "long long", "unsigned long long", "float", "double"};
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
        intrinsic_write(out, x64_describe_variant(arena, name, &found), target_x64.cpu, write_type);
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
        for (uint32_t i = 0; pattern_choice(variant.text, WIDTH_COUNT, i, &variant.choice); i++) {
            variant.width = variant.choice.item[PATTERN_ANGLE];
            if (variant.family->needs[variant.width])
                write_forms(out, &arena, variant);
        }
    }
    arena_free(&arena);
}
