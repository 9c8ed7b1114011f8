/* Searches the table of intrinsics for a name, and the table of instructions for a formula.
 *
 * The rows hold no pointers, and their texts lie end to end in one string. So the table costs
 * nothing until a program uses it.
 */
#include "target/x64/intrinsics/private.h"

// clang-format off
enum {
#define FEATURE(id, ...) NEEDS_##id = X64_FEATURE_BIT(id),
#include "target/x64/features.def"
#undef FEATURE
    NEEDS_NO = 0,
    NEEDS_ANY = NEEDS_FXSR, /* any x86-64 has it */
    NEEDS_ANY_CRC32 = NEEDS_ANY | NEEDS_CRC32,
    NEEDS_F = NEEDS_AVX512F,
    NEEDS_F_VL = NEEDS_F | NEEDS_AVX512VL,
    NEEDS_BW = NEEDS_AVX512BW,
    NEEDS_BW_VL = NEEDS_BW | NEEDS_AVX512VL,
    NEEDS_DQ = NEEDS_AVX512DQ,
    NEEDS_CD = NEEDS_AVX512CD,
    NEEDS_IFMA = NEEDS_AVX512IFMA,
    NEEDS_VBMI = NEEDS_AVX512VBMI,
    NEEDS_VBMI2 = NEEDS_AVX512VBMI2,
    NEEDS_VNNI = NEEDS_AVX512VNNI,
    NEEDS_BITALG = NEEDS_AVX512BITALG,
    NEEDS_VPOPCNTDQ = NEEDS_AVX512VPOPCNTDQ,
    NEEDS_AVX_GFNI = NEEDS_AVX | NEEDS_GFNI,
    NEEDS_AVX_VAES = NEEDS_AVX | NEEDS_VAES,
    NEEDS_AVX_VPCLMUL = NEEDS_AVX | NEEDS_VPCLMULQDQ,
    NEEDS_F_GFNI = NEEDS_F | NEEDS_GFNI,
    NEEDS_F_VAES = NEEDS_F | NEEDS_VAES,
    NEEDS_F_VPCLMUL = NEEDS_F | NEEDS_VPCLMULQDQ
};

static const Family families[] = {
#define FAMILY(names, for_128, for_256, for_512, forms, prototype, formula) \
    {{NEEDS_##for_128, NEEDS_##for_256, NEEDS_##for_512}, forms,            \
     sizeof(names) + sizeof(prototype) + sizeof(formula)},
#include "target/x64/intrinsics/table.def"
#undef FAMILY
};

static const char texts[] =
#define FAMILY(names, for_128, for_256, for_512, forms, prototype, formula) \
    names "\0" prototype "\0" formula "\0"
#include "target/x64/intrinsics/table.def"
#undef FAMILY
    ;
// clang-format on

bool x64_next_family(Variant *variant) {
    variant->text = variant->family ? variant->text + variant->family->text_size : texts;
    variant->family = variant->family ? variant->family + 1 : families;
    return variant->family != families + COUNT_OF(families);
}

const char *x64_width_prefix(uint32_t width) {
    return width == WIDTH_128 ? "_mm_" : width == WIDTH_256 ? "_mm256_" : "_mm512_";
}

const char *x64_form_prefix(uint32_t form) {
    return form == PLAIN         ? ""
           : form == ZERO        ? "maskz_"
           : form == MASK_THIRD  ? "mask2_"
           : form == MASK_FOURTH ? "mask3_"
                                 : "mask_";
}

static const char *after_prefix(const char *name, const char *prefix) {
    return strncmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : NULL;
}

static bool has_name(Variant *variant, const char *stem) {
    const Family *family = variant->family;
    bool is_widest = variant->width == WIDTH_512 || !family->needs[WIDTH_512];
    if (variant->rounds && !(is_widest && (family->forms & (ROUNDS | SAE))))
        return false;
    for (const char *pattern = variant->text;; pattern++) {
        variant->choice = (PatternChoice){.item[PATTERN_ANGLE] = variant->width};
        if (pattern_match(pattern, variant->rounds ? "_round" : "", stem, &variant->choice))
            return true;
        if (!(pattern = strchr(pattern, ' ')))
            return false;
    }
}

/* The first family that has this stem, at the variant's width, in one of these forms. */
static bool find_stem(const char *stem, uint32_t forms, Variant *variant) {
    for (variant->family = NULL; x64_next_family(variant);) {
        variant->form = variant->family->forms & forms;
        if (variant->form && variant->family->needs[variant->width] && has_name(variant, stem))
            return true;
    }
    return false;
}

static bool find_form(const char *stem, Variant *variant) {
    static const uint8_t spelled_alike[] = {MERGE | MASK_FIRST | MASK_SECOND, ZERO, MASK_THIRD,
                                            MASK_FOURTH, PLAIN};
    for (size_t i = 0; i < COUNT_OF(spelled_alike); i++) {
        const char *rest = after_prefix(stem, x64_form_prefix(spelled_alike[i]));
        if (rest && find_stem(rest, spelled_alike[i], variant))
            return true;
    }
    return false;
}

bool x64_find_variant(const char *name, Variant *variant) {
    for (uint32_t width = 0; width < WIDTH_COUNT; width++) {
        const char *stem = after_prefix(name, x64_width_prefix(width));
        if (!stem || *stem == '_')
            continue;
        *variant = (Variant){.width = width};
        if (find_form(stem, variant))
            return true;
        variant->rounds = true;
        return strstr(stem, "_round") && find_form(stem, variant);
    }
    *variant = (Variant){.width = WIDTH_128};
    return name[0] == '_' && find_stem(name, PLAIN, variant);
}

static const Intrinsic *find_intrinsic(Arena *arena, const char *name) {
    Variant variant;
    return x64_find_variant(name, &variant) ? x64_describe_variant(arena, name, &variant) : NULL;
}

/* ---- Instructions. A formula may put one of these suffixes on the name of a row. ---- */

static const struct {
    char text[18];
    X64Code code;
} suffixes[] = {{"", 0},
                {"_MEMORY", X64_MEMORY},
                {"_MERGE", X64_MERGE},
                {"_ROUND", X64_ROUND},
#define X(condition) {"_IF_" #condition, X64_IF(condition)},
                X64_CONDITIONS(X)
#undef X
};

static X64Code find_code(const char *name) {
    for (X64Code id = X64_NO_INSTRUCTION + 1; id < X64_INSTRUCTION_COUNT; id++) {
        const char *row = x64_instruction(id)->name;
        const char *rest = row[0] == name[0] ? after_prefix(name, row) : NULL;
        for (size_t i = 0; rest && i < COUNT_OF(suffixes); i++)
            if (strcmp(rest, suffixes[i].text) == 0)
                return id | suffixes[i].code;
    }
    internal_error("a formula has the unknown instruction %s", name);
}

static bool has_effect(X64Code code) {
    X64ShapeId shape = x64_instruction(code)->shape;
    if (shape == X64_SHAPE_READ_STATE || shape == X64_SHAPE_READ_COUNTER ||
        shape == X64_SHAPE_READ_NUMBERED || x64_result(code).place == X64_AT_NOWHERE)
        return true;
    X64Operand operands[X64_MOST_OPERANDS];
    for (uint32_t i = x64_list_operands(code, operands); i-- > 0;)
        if (operands[i].place == X64_AT_MEM || operands[i].place == X64_AT_STORED)
            return true;
    return false;
}

static IntrinsicInstruction find_instruction(const char *name) {
    X64Code code = find_code(name);
    return (IntrinsicInstruction){.code = code,
                                  .has_effect = has_effect(code),
                                  .raises_floating_flags =
                                      x64_instruction(code)->traits & X64_TRAIT_FLOATING};
}

const IntrinsicRules target_x64_intrinsics = {find_intrinsic, find_instruction, x64_length_code,
                                              x64_list_intrinsics};
