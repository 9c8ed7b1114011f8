/* Searches intrinsics.def for a name, and works out the intrinsic from its family's row.
 *
 * The rows hold no pointers, and their texts lie end to end in one string. So the table costs
 * nothing until a program uses it.
 */
#include "target/arm64/private.h"

#include <ctype.h>
#include <stdio.h>

/* Sets of types: a bit for each of neon_elements. */
// clang-format off
enum {
    S8 = 1 << 0, S16 = 1 << 1, S32 = 1 << 2, S64 = 1 << 3, U8 = 1 << 4, U16 = 1 << 5, U32 = 1 << 6, U64 = 1 << 7,
    P8 = 1 << 8, P16 = 1 << 9, P64 = 1 << 10, P128 = 1 << 11, F16 = 1 << 12, F32 = 1 << 13, F64 = 1 << 14,

    I8 = S8 | U8, I16 = S16 | U16, I32 = S32 | U32, I64 = S64 | U64,
    SIGNED = S8 | S16 | S32 | S64, UNSIGNED = U8 | U16 | U32 | U64, INTEGERS = SIGNED | UNSIGNED,
    UP_TO_32 = I8 | I16 | I32, FROM_16 = I16 | I32 | I64, POLYS = P8 | P16, FLOATS = F32 | F64,
    ALL_BUT_64 = UP_TO_32 | POLYS | F16 | F32, ALL = ALL_BUT_64 | I64 | P64 | F64
};

static const NeonElement elements[] = {
    {'s', 1}, {'s', 2}, {'s', 4}, {'s', 8}, {'u', 1}, {'u', 2}, {'u', 4}, {'u', 8},
    {'p', 1}, {'p', 2}, {'p', 8}, {'p', 16}, {'f', 2}, {'f', 4}, {'f', 8}};

enum { ARM64_0 = -1 };

typedef struct Family {
    int8_t feature; /* or -1 */
    uint16_t types[NEON_WIDTH_COUNT];
    uint16_t text_size;
} Family;

static const Family families[] = {
#define EXTENSION(needs, name, for_64, for_128, scalars, prototype, formula) \
    {ARM64_##needs, {for_64, for_128, scalars}, sizeof(name) + sizeof(prototype) + sizeof(formula)},
#include "target/arm64/intrinsics.def"
#undef EXTENSION
};

static const char texts[] =
#define EXTENSION(needs, name, for_64, for_128, scalars, prototype, formula) \
    name "\0" prototype "\0" formula "\0"
#include "target/arm64/intrinsics.def"
#undef EXTENSION
    ;
// clang-format on

/* One intrinsic of a family. */
typedef struct Variant {
    const Family *family;
    const char *text;     /* the family's name, prototype and formula, each ending with a NUL */
    PatternChoice choice; /* with the width as the item of <> */
    NeonElement element;
} Variant;

static bool next_family(Variant *variant) {
    variant->text = variant->family ? variant->text + variant->family->text_size : texts;
    variant->family = variant->family ? variant->family + 1 : families;
    return variant->family != families + COUNT_OF(families);
}

static NeonWidth width_of(const Variant *variant) {
    return variant->choice.item[PATTERN_ANGLE];
}

static const char *size_letter(NeonElement element) {
    static const char letters[][2] = {"b", "h", "s", "d", "q"};
    return letters[__builtin_ctz(element.size)];
}

/* ---- From a variant to an intrinsic ---- */

static void write_lane_word(Buffer *out, NeonElement element) {
    int kind = element.size < 4 ? 'u' : element.kind == 'f' ? 'f' : 'i';
    buffer_printf(out, "%c%d", kind, 8 * element.size);
}

/* Fills in what stands for the type and the width. */
static const char *spell_out(Arena *arena, const char *pattern, const Variant *variant) {
    NeonElement element = variant->element;
    Buffer text = {0};
    bool is_instruction = false;
    for (const char *at = pattern_expand(arena, pattern, variant->choice); *at; at++) {
        if (*at == '$')
            buffer_printf(&text, "%c%d", element.kind, 8 * element.size);
        else if (*at == '#')
            write_lane_word(&text, element);
        else if (*at == '~')
            buffer_string(&text, size_letter(element));
        else
            buffer_char(&text, (char)(*at == '%' ? toupper(element.kind) : *at));
        is_instruction = *at != '_' && (is_instruction || isupper(*at));
        if (*at == '_' && isdigit(at[1])) /* it has an arrangement of its own */
            while (isalnum(at[1]))
                buffer_char(&text, *++at);
        if (is_instruction && !isalnum(at[1]) && at[1] != '_') {
            buffer_printf(&text, "_%s", target_arm64_arrangement(width_of(variant), element.size));
            is_instruction = false;
        }
    }
    const char *result = arena_string(arena, text.bytes, text.length);
    buffer_free(&text);
    return result;
}

static const char *header_of(const char *name) {
    if (strncmp(name, "__builtin_", strlen("__builtin_")) == 0)
        return NULL;
    return name[0] == '_' ? "arm_acle" : "arm_neon";
}

static const Intrinsic *describe(Arena *arena, const char *name, const Variant *variant) {
    const char *prototype = variant->text + strlen(variant->text) + 1;
    int feature = (int)variant->family->feature;
    Intrinsic *intrinsic = ARENA_NEW(arena, Intrinsic);
    *intrinsic =
        (Intrinsic){.name = name,
                    .header = header_of(name),
                    .features = feature < 0 ? 0 : ARM64_FEATURE_BIT(feature),
                    .formula = spell_out(arena, prototype + strlen(prototype) + 1, variant),
                    .added_first = "",
                    .added_last = ""};
    target_arm64_read_prototype(arena, pattern_expand(arena, prototype, variant->choice),
                                variant->element, width_of(variant), intrinsic);
    return intrinsic;
}

/* ---- From a name to a variant ---- */

static bool find_stem(const char *stem, uint32_t types, Variant *variant) {
    for (*variant = (Variant){0}; next_family(variant);) {
        for (NeonWidth width = 0; width < NEON_WIDTH_COUNT; width++) {
            uint32_t shared = variant->family->types[width] & types;
            if (!shared)
                continue;
            variant->element = elements[__builtin_ctz(shared)];
            variant->choice = (PatternChoice){.item[PATTERN_ANGLE] = width};
            if (pattern_match(variant->text, size_letter(variant->element), stem, &variant->choice))
                return true;
        }
    }
    return false;
}

/* The type ends the name, but for a count as in vld1_u8_x2. */
static const Intrinsic *find_intrinsic(Arena *arena, const char *name) {
    Variant variant;
    if (name[0] == '_')
        return find_stem(name, INTEGERS, &variant) ? describe(arena, name, &variant) : NULL;
    char stem[40], suffix[12];
    int length = (int)strlen(name);
    if (name[0] != 'v' || length < 4 || length >= (int)sizeof stem)
        return NULL;
    int end = strncmp(name + length - 3, "_x", 2) == 0 ? length - 3 : length;
    for (uint32_t i = 0; i < COUNT_OF(elements); i++) {
        int start =
            end - snprintf(suffix, sizeof suffix, "_%c%d", elements[i].kind, 8 * elements[i].size);
        if (start <= 0 || strncmp(name + start, suffix, end - start) != 0)
            continue;
        snprintf(stem, sizeof stem, "%.*s%s", start, name, name + end);
        return find_stem(stem, 1 << i, &variant) ? describe(arena, name, &variant) : NULL;
    }
    return NULL;
}

/* ---- `--help=intrinsics` ---- */

static void write_variant(Buffer *out, Arena *arena, const Variant *variant) {
    const char *stem = spell_out(arena, variant->text, variant);
    const char *count = strstr(stem, "_x") ?: "";
    const char *name =
        stem[0] == '_'
            ? stem
            : arena_printf(arena, "%.*s_%c%d%s", (int)(strlen(stem) - strlen(count)), stem,
                           variant->element.kind, 8 * variant->element.size, count);
    NeonElement element = variant->element;
    bool is_identity =
        strstr(name, arena_printf(arena, "_%c%d_", element.kind, 8 * element.size)) &&
        strncmp(name, "vreinterpret", strlen("vreinterpret")) == 0;
    if (!is_identity)
        intrinsic_write(out, describe(arena, name, variant), &target_arm64_cpu_rules, NULL);
}

static void list_intrinsics(Buffer *out) {
    Arena arena = {0};
    for (Variant variant = {0}; next_family(&variant); arena_reset(&arena)) {
        for (uint32_t i = 0; pattern_choice(variant.text, NEON_WIDTH_COUNT, i, &variant.choice);
             i++) {
            EACH_BIT (type, variant.family->types[width_of(&variant)]) {
                variant.element = elements[type];
                write_variant(out, &arena, &variant);
            }
        }
    }
    arena_free(&arena);
}

const IntrinsicRules target_arm64_intrinsics = {
    .find = find_intrinsic, .instruction = target_arm64_find_instruction, .list = list_intrinsics};
