/* Builds the table of instructions.def, and answers the IR's questions about a code. */
#include "target/arm64/private.h"

#include <ctype.h>

/* Sets of arrangements. */
// clang-format off
enum {
    V_8B = 0x1, V_4H = 0x2, V_2S = 0x4, V_1D = 0x8, V_16B = 0x10, V_8H = 0x20, V_4S = 0x40, V_2D = 0x80,
    S_B = 0x100, S_H = 0x200, S_S = 0x400, S_D = 0x800,

    V_B = V_8B | V_16B, V_H = V_4H | V_8H, V_S = V_2S | V_4S, V_D = V_1D | V_2D,
    V_BH = V_B | V_H, V_HS = V_H | V_S, V_BHS = V_B | V_HS, V_HSD = V_HS | V_D, V_SD = V_S | V_2D,
    V_ALL = V_BHS | V_2D, V_ANY = V_BHS | V_D, V_128 = V_16B | V_8H | V_4S | V_2D,
    S_HS = S_H | S_S, S_SD = S_S | S_D, S_HSD = S_HS | S_D, S_ALL = S_B | S_HSD
};

enum { UPDATES = NEON_UPDATES, STORES = NEON_STORES, RAISES = NEON_RAISES };

#define OPERANDS(a, b, c, d, ...) {NEON_##a, NEON_##b, NEON_##c, NEON_##d}

const NeonRow target_arm64_rows[NEON_ROW_COUNT] = {
    {"", 0, 0, 0, 0, 0, 0, {0}},
#define ROW(name, arrangements, opcode, scalar, sizing, traits, length, ...) \
    {#name, arrangements, opcode, scalar, NEON_BY_##sizing, traits, length, OPERANDS(__VA_ARGS__, END, END, END)},
#include "target/arm64/instructions.def"
#undef ROW
};
// clang-format on

static const char arrangements[4 * NEON_WIDTH_COUNT][4] = {"8B", "4H", "2S", "1D", "16B", "8H",
                                                           "4S", "2D", "B",  "H",  "S",   "D"};

/* ---- Names ---- */

const char *target_arm64_arrangement(NeonWidth width, uint32_t lane) {
    return arrangements[NEON_CODE(NEON_NO_ROW, width, lane) >> NEON_ROW_BITS];
}

void target_arm64_write_mnemonic(Buffer *out, NeonCode code) {
    for (const char *at = neon_row(code)->name; *at && !islower(*at); at++)
        buffer_char(out, (char)tolower(*at));
    if (neon_width(code) == NEON_128 && (neon_has(code, NEON_LONG) || neon_has(code, NEON_NARROW)))
        buffer_char(out, '2');
}

static void write_code(Buffer *out, uint32_t code) {
    buffer_printf(out, "%s_%s", neon_row(code)->name, arrangements[code >> NEON_ROW_BITS]);
}

/* For a vector of one lane, most instructions have only the scalar form. */
static uint32_t code_named(const char *text) {
    size_t length = strcspn(text, "_");
    for (NeonRowId id = NEON_NO_ROW + 1; text[length] && id < NEON_ROW_COUNT; id++) {
        const char *name = target_arm64_rows[id].name;
        if (name[0] != text[0] || strncmp(name, text, length) != 0 || name[length])
            continue;
        for (uint32_t i = 0; i < COUNT_OF(arrangements); i++) {
            NeonCode code = id | i << NEON_ROW_BITS;
            if (code == NEON_CODE(id, NEON_64, 8) && !neon_exists(code))
                code = NEON_CODE(id, NEON_SCALAR, 8);
            if (neon_exists(code) && strcmp(text + length + 1, arrangements[i]) == 0)
                return code;
        }
    }
    return 0;
}

/* ---- Operands ---- */

static uint32_t value_size(NeonCode code, NeonOperand operand) {
    if (operand < NEON_GENERAL)
        return 16;
    return operand == NEON_ADDRESS || (operand == NEON_GENERAL && neon_lane(code) == 8) ? 8 : 4;
}

/* A long shift by the whole lane is another instruction, which selection turns to. */
static NeonInput constant_input(NeonCode code, uint32_t field) {
    NeonOperand operand = neon_row(code)->operands[field];
    uint32_t bits = 8 * neon_lane(code);
    if (operand == NEON_PATTERN)
        return (NeonInput){field, .most = UINT8_MAX};
    if (operand == NEON_LEFT)
        return (NeonInput){field, .most = bits - !neon_has(code, NEON_LONG)};
    if (operand == NEON_RIGHT)
        return (NeonInput){field, .least = 1, .most = bits >> neon_has(code, NEON_NARROW)};
    bool is_half = neon_width(code) == NEON_64 && operand != NEON_ELEMENT;
    return (NeonInput){field, .most = (is_half ? 64 : 128) / bits - 1};
}

uint32_t target_arm64_list_inputs(NeonCode code, NeonInput inputs[MOST_INSTRUCTION_OPERANDS]) {
    const NeonRow *row = neon_row(code);
    uint32_t count = 0;
    if (row->operands[1] == NEON_ADDRESS)
        inputs[count++] = (NeonInput){1, .size = 8};
    for (uint32_t field = !neon_reads_first(code); row->operands[field]; field++) {
        NeonOperand operand = row->operands[field];
        for (int i = neon_is_list(operand) ? row->list_length : operand<NEON_ADDRESS; i> 0; i--)
            inputs[count++] = (NeonInput){field, .size = value_size(code, operand)};
        if (neon_is_indexed(operand) || (operand >= NEON_LEFT && operand < NEON_ZERO))
            inputs[count++] = constant_input(code, field);
    }
    return count;
}

/* The further results of a load must stay behind it. */
static bool has_effect(NeonCode code) {
    return neon_has(code, NEON_ADDRESS) || neon_has(code, NEON_SYSTEM) ||
           !neon_row(code)->operands[1];
}

static uint32_t result_size(NeonCode code) {
    const NeonRow *row = neon_row(code);
    return row->traits & NEON_STORES ? 0 : value_size(code, row->operands[0]);
}

static bool has_size(InstructionValue value, uint32_t size) {
    return value.size == size && value.is_integer == (size == 4 || size == 8);
}

static bool is_well_typed(uint32_t code, bool is_pure, InstructionValue result,
                          const InstructionValue *operands, uint32_t count) {
    NeonInput inputs[MOST_INSTRUCTION_OPERANDS];
    if (count != target_arm64_list_inputs(code, inputs))
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (!has_size(operands[i], inputs[i].size ?: 4))
            return false;
    return is_pure != has_effect(code) && has_size(result, result_size(code));
}

static bool needs_constant(uint32_t code, uint32_t operand) {
    NeonInput inputs[MOST_INSTRUCTION_OPERANDS];
    return operand < target_arm64_list_inputs(code, inputs) && !inputs[operand].size;
}

const InstructionRules target_arm64_instruction_rules = {write_code, code_named, is_well_typed,
                                                         needs_constant};

IntrinsicInstruction target_arm64_find_instruction(const char *name) {
    NeonCode code = code_named(name);
    if (!code)
        internal_error("a formula has the unknown instruction %s", name);
    IntrinsicInstruction instruction = {code, has_effect(code),
                                        neon_row(code)->traits & NEON_RAISES,
                                        .gives_vector = result_size(code) == 16};
    NeonInput inputs[MOST_INSTRUCTION_OPERANDS];
    for (uint32_t i = target_arm64_list_inputs(code, inputs); i-- > 0;)
        instruction.vector_operands |= (inputs[i].size == 16) << i;
    return instruction;
}
