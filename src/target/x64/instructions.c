/* Builds the tables of instructions and shapes, and answers questions about a code. */
#include "target/x64/x64.h"

/* ---- The tables ---- */

enum {
    NEEDS_NO,
    NEEDS_ALWAYS,
#define FEATURE(id, ...) NEEDS_##id,
#include "target/x64/features.def"
#undef FEATURE
};

_Static_assert(X64_FEATURE_COUNT < 64, "X64_EVERY_FEATURE has them all");

static CpuFeatures features_of(uint8_t need) {
    static const CpuFeatures features[] = {
        [NEEDS_NO] = ~(CpuFeatures)0,
#define FEATURE(id, ...) [NEEDS_##id] = X64_HAS_##id,
#include "target/x64/features.def"
#undef FEATURE
    };
    return features[need];
}

/* The words of the rows. */
#define DIGIT(digit) (digit)
#define TRAIT(name) name = X64_TRAIT_##name
// clang-format off
enum {
    TRAIT(EVEX_W1), VEX_W1 = X64_TRAIT_VEX_W1 | EVEX_W1, W1 = X64_TRAIT_LEGACY_W1 | VEX_W1,
    TRAIT(L1), TRAIT(NO_V), TRAIT(ONLY_128), TRAIT(FROM_256), TRAIT(ONLY_512), TRAIT(NO_MASK),
    TRAIT(SELECTS), TRAIT(COMMUTES), TRAIT(FUSES), TRAIT(FLOATING), TRAIT(ROUNDS), TRAIT(SUPPRESSES),
    TRAIT(ALIGNED), TRAIT(UNALIGNED), TRAIT(BY_LANE), TRAIT(REVERSES), TRAIT(NEXT_IN_LEGACY),
    TRAIT(NEXT_IN_EVEX)
};

const X64Instruction x64_instructions[X64_INSTRUCTION_COUNT] = {
    {.name = ""},
#define INSTRUCTION(name, shape, prefix, opcode, element, legacy, vex_128, vex_256, evex, traits) \
    {#name, X64_SHAPE_##shape, prefix, element,                                                   \
     NEEDS_##legacy, {NEEDS_##vex_128, NEEDS_##vex_256}, NEEDS_##evex, opcode, traits},
#include "target/x64/instructions.def"
#undef INSTRUCTION
};

#define NOWHERE       {X64_AT_NOWHERE, X64_KIND_NONE}
#define REG(kind)     {X64_AT_REG,     X64_KIND_##kind}
#define RM(kind)      {X64_AT_RM,      X64_KIND_##kind}
#define RM_REG(kind)  {X64_AT_RM_REG,  X64_KIND_##kind}
#define MEM(kind)     {X64_AT_MEM,     X64_KIND_##kind}
#define VVVV(kind)    {X64_AT_VVVV,    X64_KIND_##kind}
#define IS4(kind)     {X64_AT_IS4,     X64_KIND_##kind}
#define INDEX(kind)   {X64_AT_INDEX,   X64_KIND_##kind}
#define SAME(kind)    {X64_AT_SAME,    X64_KIND_##kind}
#define XMM0(kind)    {X64_AT_XMM0,    X64_KIND_##kind}
#define RAX(kind)     {X64_AT_RAX,     X64_KIND_##kind}
#define RCX(kind)     {X64_AT_RCX,     X64_KIND_##kind}
#define RDX(kind)     {X64_AT_RDX,     X64_KIND_##kind}
#define RDI(kind)     {X64_AT_RDI,     X64_KIND_##kind}
#define RDX_RAX(kind) {X64_AT_RDX_RAX, X64_KIND_##kind}
#define CARRY(kind)   {X64_AT_CARRY,   X64_KIND_##kind}
#define STORED(kind)  {X64_AT_STORED,  X64_KIND_##kind}

const X64Shape x64_shapes[X64_SHAPE_COUNT] = {
#define SHAPE(name, result, immediate, ...) {result, X64_IMMEDIATE_##immediate, {__VA_ARGS__}},
#include "target/x64/instructions/shapes.def"
#undef SHAPE
};
// clang-format on

/* ---- Encodings ---- */

static bool is_masked(X64Code code) {
    return code & (X64_MERGE | X64_ZERO);
}

bool x64_shape_has(const X64Shape *shape, X64Place place) {
    const X64Operand *source = shape->sources;
    while (source->place && source->place != place)
        source++;
    return source->place || shape->result.place == place;
}

static bool has_length(const X64Instruction *row, uint32_t length) {
    if (length == 16)
        return !(row->traits & (FROM_256 | ONLY_512));
    return !(row->traits & ONLY_128) &&
           (length == 64 || (length == 32 && !(row->traits & ONLY_512)));
}

static bool can_mask(X64Code code) {
    bool has_index = x64_shape_has(x64_shape(code), X64_AT_INDEX);
    if (!is_masked(code))
        return !has_index;
    if (x64_instruction(code)->traits & NO_MASK)
        return false;
    return !(code & X64_ZERO) || (!(code & X64_MERGE) && !has_index && x64_result(code).place);
}

static bool can_round(X64Code code) {
    uint32_t traits = x64_instruction(code)->traits;
    return (traits & (ROUNDS | SUPPRESSES)) && !(code & X64_MEMORY) &&
           ((traits & ONLY_128) || x64_code_length(code) == 64);
}

static bool can_broadcast(X64Code code) {
    const X64Instruction *row = x64_instruction(code);
    const X64Operand *last = x64_shape(code)->sources + 1;
    last += last->place == X64_AT_VVVV;
    return last->place == X64_AT_RM && last->kind == X64_KIND_V && row->element >= 4 &&
           !(row->traits & NO_MASK) && !(code & (X64_ROUND | X64_MEMORY));
}

/* All ones if there is no such encoding. */
static CpuFeatures needed_for(X64Code code, X64Encoding encoding) {
    const X64Instruction *row = x64_instruction(code);
    uint32_t length = x64_code_length(code);
    CpuFeatures never = features_of(NEEDS_NO);
    if (!has_length(row, length) ||
        ((code & X64_MEMORY) && !x64_shape_has(x64_shape(code), X64_AT_RM)))
        return never;
    if (encoding == X64_EVEX) {
        if (!can_mask(code) || ((code & X64_ROUND) && !can_round(code)) ||
            ((code & X64_BROADCAST) && !can_broadcast(code)))
            return never;
        return features_of(row->evex) | X64_HAS_AVX512F |
               (length == 64 || (row->traits & ONLY_128) ? 0 : X64_HAS_AVX512VL);
    }
    if (is_masked(code) || (code & (X64_ROUND | X64_BROADCAST)) ||
        length > (encoding == X64_VEX ? 32 : 16))
        return never;
    if (encoding == X64_LEGACY)
        return features_of(row->legacy);
    return features_of(row->vex[length == 32]) | (row->traits & NO_V ? 0 : X64_HAS_AVX);
}

bool x64_has_encoding(CpuFeatures features, X64Code code, X64Encoding encoding) {
    return !(needed_for(code, encoding) & ~features);
}

X64Encoding x64_encoding(CpuFeatures features, X64Code code) {
    if (x64_has_encoding(features, code, X64_VEX))
        return X64_VEX;
    if (x64_has_encoding(features, code, X64_LEGACY))
        return X64_LEGACY;
    return x64_has_encoding(features, code, X64_EVEX) ? X64_EVEX : X64_UNENCODABLE;
}

CpuFeatures x64_needed_features(X64Code code) {
    X64Encoding encoding = X64_LEGACY;
    while (encoding < X64_EVEX && !~needed_for(code, encoding))
        encoding++;
    return needed_for(code, encoding);
}

/* ---- Operands ---- */

static X64Operand as_given(X64Code code, X64Operand operand) {
    if (operand.place == X64_AT_RM && (code & X64_MEMORY))
        operand.place = X64_AT_MEM;
    return operand;
}

X64Operand x64_result(X64Code code) {
    if (x64_code_has_condition(code))
        return (X64Operand)CARRY(D);
    X64Operand result = as_given(code, x64_shape(code)->result);
    return result.place == X64_AT_MEM ? (X64Operand)NOWHERE : result;
}

uint32_t x64_list_operands(X64Code code, X64Operand operands[X64_MOST_OPERANDS]) {
    const X64Shape *shape = x64_shape(code);
    X64Operand result = as_given(code, shape->result);
    uint32_t count = 0;
    if (result.place == X64_AT_MEM)
        operands[count++] = result;
    else if ((code & X64_MERGE) && result.kind != X64_KIND_K &&
             !x64_shape_has(shape, X64_AT_SAME) && !(x64_instruction(code)->traits & SELECTS))
        operands[count++] = (X64Operand){X64_AT_SAME, result.kind};
    for (const X64Operand *source = shape->sources; source->place; source++)
        operands[count++] = as_given(code, *source);
    if (shape->immediate)
        operands[count++] = (X64Operand){X64_AT_IMMEDIATE, X64_KIND_D};
    if (is_masked(code))
        operands[count++] = (X64Operand){X64_AT_MASK, X64_KIND_K};
    if (code & X64_ROUND)
        operands[count++] = (X64Operand){X64_AT_ROUNDING, X64_KIND_D};
    return count;
}

uint32_t x64_memory_size(X64Code code, X64Kind kind) {
    uint32_t length = x64_code_length(code);
    switch (kind) {
    case X64_KIND_NONE: return 0;
    case X64_KIND_V: return length;
    case X64_KIND_V2: return length / 2;
    case X64_KIND_V4: return length / 4;
    case X64_KIND_V8: return length / 8;
    case X64_KIND_X: return 16;
    case X64_KIND_Y: return 32;
    case X64_KIND_EVEN: return length == 16 ? 8 : length;
    case X64_KIND_D: return 4;
    case X64_KIND_MM:
    case X64_KIND_Q: return 8;
    case X64_KIND_S:
    case X64_KIND_K:
    case X64_KIND_G:
    case X64_KIND_E: break;
    }
    return x64_instruction(code)->element;
}

uint32_t x64_register_size(X64Code code, X64Kind kind) {
    if (kind == X64_KIND_G)
        return x64_instruction(code)->traits & X64_TRAIT_VEX_W1 ? 8 : 4;
    uint32_t size = x64_memory_size(code, kind);
    return x64_kind_is_vector(kind) ? MAX(size, 16) : size;
}
