/* Works out one intrinsic from its family's row: the prototype, the features and the header. */
#include "target/x64/intrinsics/private.h"

#include <ctype.h>

/* ---- The words of a prototype ---- */

// clang-format off
static const IntrinsicImmediate immediates[] = {
    {"imm1", 0, 1, 0, 0, "0 or 1"},
    {"imm2", 0, 3, 0, 0, "from 0 to 3"},
    {"imm3", 0, 7, 0, 0, "from 0 to 7"},
    {"imm4", 0, 15, 0, 0, "from 0 to 15"},
    {"imm5", 0, 31, 0, 0, "from 0 to 31"},
    {"imm8", INT8_MIN, UINT8_MAX, 0, 0, "a constant that fits in 8 bits"},
    {"imm", INT32_MIN, INT32_MAX, 0, UINT8_MAX, "a constant"},
    {"scale", 1, 8, 0xe8, 0, "1, 2, 4 or 8"},
    {"rounding", 4, 11, 0xe0, 0, "_MM_FROUND_CUR_DIRECTION, or _MM_FROUND_NO_EXC | a direction"},
    {"sae", 4, 8, 0xe0, 0, "_MM_FROUND_CUR_DIRECTION or _MM_FROUND_NO_EXC"}};

static const char scalar_words[INTRINSIC_SCALAR_COUNT][8] = {
    "void", "char", "uchar", "short", "ushort", "int", "uint", "llong", "ullong", "float", "double"};

/* Intel's suffixes, which say what the lanes are. Those of MMX have a size of their own. */
static const struct Suffix {
    char word[7];
    uint8_t lane, size;
} suffixes[] = {
    {"epi8", INTRINSIC_CHAR, 0},        {"epu8", INTRINSIC_CHAR, 0},
    {"epi16", INTRINSIC_SHORT, 0},      {"epu16", INTRINSIC_SHORT, 0},
    {"epi32", INTRINSIC_INT, 0},        {"epu32", INTRINSIC_INT, 0},
    {"epi64", INTRINSIC_LONG_LONG, 0},  {"epu64", INTRINSIC_LONG_LONG, 0},
    {"epi64x", INTRINSIC_LONG_LONG, 0}, {"epi128", INTRINSIC_LONG_LONG, 0},
    {"si128", INTRINSIC_LONG_LONG, 0},  {"si256", INTRINSIC_LONG_LONG, 0},
    {"si512", INTRINSIC_LONG_LONG, 0},  {"si", INTRINSIC_LONG_LONG, 0},
    {"ps", INTRINSIC_FLOAT, 0},         {"ss", INTRINSIC_FLOAT, 0},
    {"pd", INTRINSIC_DOUBLE, 0},        {"sd", INTRINSIC_DOUBLE, 0},
    {"pi8", INTRINSIC_CHAR, 8},         {"pu8", INTRINSIC_CHAR, 8},
    {"pi16", INTRINSIC_SHORT, 8},       {"pu16", INTRINSIC_SHORT, 8},
    {"pi32", INTRINSIC_INT, 8},         {"si64", INTRINSIC_LONG_LONG, 8},
    {"m64", INTRINSIC_LONG_LONG, 8}};
// clang-format on

typedef struct Reader {
    const char *at;
    uint32_t vector_size;
    const struct Suffix *suffix; /* the family's, which `v` stands for; or NULL */
    uint32_t lane_count;         /* of the first vector, once that has been read */
} Reader;

static bool is_word(const char *text, const char *word) {
    return strncmp(text, word, strlen(word)) == 0 && !isalnum(text[strlen(word)]);
}

static bool accept(Reader *reader, const char *text) {
    bool is_next =
        isalpha(text[0]) ? is_word(reader->at, text) : strncmp(reader->at, text, strlen(text)) == 0;
    reader->at += is_next ? strlen(text) : 0;
    reader->at += *reader->at == ' ';
    return is_next;
}

static const struct Suffix *find_suffix(const char *text) {
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (is_word(text, suffixes[i].word))
            return &suffixes[i];
    return NULL;
}

/* The last one in the first of the names. */
static const struct Suffix *suffix_of(const char *names) {
    const struct Suffix *found = NULL;
    for (const char *at = names; *at && *at != ' '; at++)
        if (*at == '_')
            found = find_suffix(at + 1) ?: found;
    return found;
}

static uint32_t read_number(Reader *reader) {
    char *end;
    uint32_t number = strtoul(reader->at, &end, 10);
    reader->at = end;
    return number;
}

static IntrinsicType read_vector(Reader *reader, const struct Suffix *suffix) {
    uint32_t size = suffix->size ?: reader->vector_size;
    if (accept(reader, "/"))
        size /= read_number(reader);
    else if (accept(reader, ":"))
        size = read_number(reader) / 8;
    if (!reader->lane_count)
        reader->lane_count = size / intrinsic_scalar_size(suffix->lane);
    if (suffix->size)
        return (IntrinsicType){.scalar = INTRINSIC_INT, .vector_size = size};
    bool is_floating = suffix->lane == INTRINSIC_FLOAT || suffix->lane == INTRINSIC_DOUBLE;
    return (IntrinsicType){.scalar = is_floating ? suffix->lane : INTRINSIC_LONG_LONG,
                           .vector_size = MAX(size, 16)};
}

static IntrinsicType read_base_type(Reader *reader) {
    if (accept(reader, "lane"))
        return (IntrinsicType){.scalar = reader->suffix->lane};
    if (accept(reader, "v"))
        return read_vector(reader, reader->suffix);
    const struct Suffix *suffix = find_suffix(reader->at);
    if (suffix && accept(reader, suffix->word))
        return read_vector(reader, suffix);
    for (IntrinsicScalar scalar = 0; scalar < INTRINSIC_SCALAR_COUNT; scalar++)
        if (accept(reader, scalar_words[scalar]))
            return (IntrinsicType){
                .scalar = scalar, .vector_size = accept(reader, ":") ? read_number(reader) / 8 : 0};
    internal_error("the prototype of an intrinsic is faulty at \"%s\"", reader->at);
}

static IntrinsicParameter read_parameter(Reader *reader) {
    for (size_t i = 0; reader->at[0] != 'v' && i < COUNT_OF(immediates); i++)
        if (accept(reader, immediates[i].name))
            return (IntrinsicParameter){.type.scalar = INTRINSIC_INT, .immediate = &immediates[i]};
    bool is_const = accept(reader, "const");
    IntrinsicType type = read_base_type(reader);
    type.points_to_const = is_const;
    type.is_pointer = accept(reader, "*");
    return (IntrinsicParameter){.type = type};
}

static IntrinsicType mask_type(uint32_t lane_count) {
    return (IntrinsicType){.scalar = lane_count <= 8    ? INTRINSIC_UNSIGNED_CHAR
                                     : lane_count <= 16 ? INTRINSIC_UNSIGNED_SHORT
                                     : lane_count <= 32 ? INTRINSIC_UNSIGNED_INT
                                                        : INTRINSIC_UNSIGNED_LONG_LONG};
}

static void read_prototype(Reader *reader, Intrinsic *intrinsic) {
    enum { LETTERED = 'k' - 'a' };
    bool gives_mask = accept(reader, "mask");
    if (!gives_mask)
        intrinsic->result = read_parameter(reader).type;
    for (accept(reader, "("); !accept(reader, ")"); accept(reader, ",")) {
        IntrinsicParameter parameter =
            accept(reader, "mask") ? (IntrinsicParameter){.type = mask_type(reader->lane_count)}
                                   : read_parameter(reader);
        for (uint32_t i = accept(reader, "...") ? reader->lane_count : 1; i > 0; i--) {
            uint32_t index = intrinsic->parameter_count++;
            parameter.letter = (char)(index < LETTERED ? 'a' + index : 0);
            intrinsic->parameters[index] = parameter;
        }
    }
    if (gives_mask)
        intrinsic->result = mask_type(reader->lane_count);
}

/* ---- What a form adds ---- */

static void add_parameter(Intrinsic *intrinsic, uint32_t index, char letter,
                          IntrinsicParameter parameter) {
    IntrinsicParameter *place = &intrinsic->parameters[index];
    memmove(place + 1, place, (intrinsic->parameter_count++ - index) * sizeof *place);
    parameter.letter = letter;
    parameter.is_added = true;
    *place = parameter;
}

static void add_mask(Intrinsic *intrinsic, uint32_t form, uint32_t lane_count) {
    uint32_t index = form == MASK_SECOND ? 1 : form == MASK_THIRD ? 2 : form == MASK_FOURTH ? 3 : 0;
    add_parameter(intrinsic, index, 'k', (IntrinsicParameter){.type = mask_type(lane_count)});
    intrinsic->added_code |= form == ZERO ? X64_ZERO : X64_MERGE;
    intrinsic->added_last = "k";
    if (form == MERGE) {
        add_parameter(intrinsic, 0, 's', (IntrinsicParameter){.type = intrinsic->result});
        intrinsic->added_first = "s";
    }
}

static void add_rounding(Intrinsic *intrinsic, uint32_t forms) {
    Reader reader = {.at = forms & ROUNDS ? "rounding" : "sae"};
    add_parameter(intrinsic, intrinsic->parameter_count, 'r', read_parameter(&reader));
    intrinsic->added_code |= X64_ROUND;
    intrinsic->added_last = *intrinsic->added_last ? "kr" : "r";
}

static const char *last_alternative(const char *formula) {
    for (const char *next; (next = strstr(formula, " or "));)
        formula = next + strlen(" or ");
    return formula;
}

/* ---- Features and headers ---- */

/* Any form but the plain one is AVX-512's. Where that has narrower vectors too, they need VL. */
static CpuFeatures needs_of(const Variant *variant, uint32_t lane_count) {
    const CpuFeatures *needs = variant->family->needs;
    CpuFeatures own = needs[variant->width];
    if (variant->form != PLAIN || variant->rounds)
        own = (needs[WIDTH_512] ?: own & X64_HAS_AVX512DQ) | X64_HAS_AVX512F;
    if (needs[WIDTH_512] && variant->width != WIDTH_512 &&
        (own & needs[WIDTH_512]) == needs[WIDTH_512])
        own |= X64_HAS_AVX512VL;
    bool has_mask = variant->form != PLAIN || variant->family->forms == COMPARES;
    return has_mask && lane_count > 16 ? own | X64_HAS_AVX512BW : own;
}

static const char *header_of(CpuFeatures needs) {
#define BIT X64_FEATURE_BIT
    static const struct {
        CpuFeatures features;
        char name[16];
    } headers[] = {{BIT(FXSR) | BIT(LZCNT) | BIT(BMI) | BIT(BMI2) | BIT(RDRND) | BIT(RDSEED) |
                        BIT(XSAVE) | BIT(XSAVEOPT) | BIT(XSAVEC) | BIT(XSAVES) | BIT(FSGSBASE) |
                        BIT(CLFLUSHOPT) | BIT(CLWB) | BIT(RDPID) | BIT(RTM),
                    "x86gprintrin"},
                   {BIT(MMX), "mmintrin"},
                   {BIT(SSE), "xmmintrin"},
                   {BIT(SSE2), "emmintrin"},
                   {BIT(SSE3), "pmmintrin"},
                   {BIT(SSSE3), "tmmintrin"},
                   {BIT(SSE4_1) | BIT(SSE4_2) | BIT(CRC32), "smmintrin"},
                   {BIT(SSE4A), "ammintrin"},
                   {BIT(POPCNT), "popcntintrin"},
                   {BIT(AES) | BIT(PCLMUL), "wmmintrin"}};
#undef BIT
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        if (needs & headers[i].features)
            return headers[i].name;
    return "immintrin";
}

const Intrinsic *x64_describe_variant(Arena *arena, const char *name, const Variant *variant) {
    const char *prototype = variant->text + strlen(variant->text) + 1;
    const char *formula = prototype + strlen(prototype) + 1;
    IntrinsicParameter parameters[MOST_INTRINSIC_PARAMETERS];
    Intrinsic intrinsic = {.name = name,
                           .parameters = parameters,
                           .formula = pattern_expand(arena, formula, variant->choice),
                           .added_first = "",
                           .added_last = ""};
    Reader reader = {.at = pattern_expand(arena, prototype, variant->choice),
                     .vector_size = 16 << variant->width,
                     .suffix = suffix_of(pattern_expand(arena, variant->text, variant->choice))};
    intrinsic.lane = reader.suffix ? reader.suffix->lane : INTRINSIC_VOID;
    read_prototype(&reader, &intrinsic);
    if (variant->form != PLAIN)
        add_mask(&intrinsic, variant->form, reader.lane_count);
    if (variant->rounds)
        add_rounding(&intrinsic, variant->family->forms);
    if (intrinsic.added_code)
        intrinsic.formula = last_alternative(intrinsic.formula);

    CpuFeatures needs = needs_of(variant, reader.lane_count);
    intrinsic.features = target_x64_with_needed(needs) & ~X64_BASELINE;
    bool is_builtin = strncmp(name, "__builtin_", strlen("__builtin_")) == 0;
    intrinsic.header = is_builtin ? NULL : header_of(needs);
    intrinsic.parameters =
        arena_copy(arena, parameters, intrinsic.parameter_count * sizeof *parameters);
    return arena_copy(arena, &intrinsic, sizeof intrinsic);
}
