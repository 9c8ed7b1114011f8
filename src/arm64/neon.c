/* Prints and encodes the instructions of target/arm64/instructions.h, by their rows there.
 *
 * `detail` has the code, and `registers` each operand's first register. The first constant is in
 * `immediate`, and any second one in `displacement`.
 */
#include "arm64/private.h"

#include <inttypes.h>

/* ---- Text ---- */

static void print_list(Buffer *out, const MachineInst *inst, NeonOperand operand, Register first) {
    NeonCode code = inst->detail;
    for (uint32_t i = 0; i < (neon_is_list(operand) ? neon_row(code)->list_length : 1); i++) {
        buffer_string(out, i ? ", " : neon_is_list(operand) ? "{" : "");
        if (neon_is_indexed(operand)) {
            arm64_print_register(out, first + i, 'v');
            buffer_printf(out, ".%c", arm64_size_letter(neon_lane(code)));
        } else {
            arm64_print_vector(out, first + i,
                               operand == NEON_TABLE ? QUADWORD : WORD << neon_width(code),
                               neon_lane(code));
        }
    }
    buffer_string(out, neon_is_list(operand) ? "}" : "");
    if (neon_is_indexed(operand))
        buffer_printf(out, "[%d]",
                      operand == NEON_SECOND_INDEXED ? inst->displacement : inst->immediate);
}

static void print_pattern(Buffer *out, const MachineInst *inst) {
    uint64_t bytes = 0;
    EACH_BIT (bit, (uint32_t)inst->immediate)
        bytes |= (uint64_t)UINT8_MAX << 8 * bit;
    buffer_printf(out, inst->displacement ? "#%#" PRIx64 ", lsl #%d" : "#%#" PRIx64,
                  neon_lane(inst->detail) == WORD ? bytes : (uint64_t)inst->immediate,
                  inst->displacement);
}

static void print_operand(Buffer *out, const MachineInst *inst, NeonOperand operand, Register reg) {
    uint32_t lane = neon_lane(inst->detail), width = neon_width(inst->detail);
    uint32_t size = width == NEON_SCALAR ? 0 : WORD << width, full = size ? QUADWORD : 0;
    switch (operand) {
    case NEON_SAME: arm64_print_vector(out, reg, size, lane); break;
    case NEON_FULL: arm64_print_vector(out, reg, full, lane); break;
    case NEON_LONG: arm64_print_vector(out, reg, full, 2 * lane); break;
    case NEON_NARROW: arm64_print_vector(out, reg, size, lane / 2); break;
    case NEON_PAIRED: arm64_print_vector(out, reg, size, 2 * lane); break;
    case NEON_BYTES: arm64_print_vector(out, reg, size, 1); break;
    case NEON_LANE: arm64_print_vector(out, reg, 0, lane); break;
    case NEON_LONG_LANE: arm64_print_vector(out, reg, 0, 2 * lane); break;
    case NEON_QUAD: arm64_print_vector(out, reg, 0, QUADWORD); break;
    case NEON_ELEMENT:
    case NEON_INDEXED:
    case NEON_SECOND_INDEXED:
    case NEON_INDEXED_LIST:
    case NEON_LIST:
    case NEON_TABLE: print_list(out, inst, operand, reg); break;
    case NEON_GENERAL: arm64_print_register(out, reg, lane == WORD ? 'x' : 'w'); break;
    case NEON_WORD: arm64_print_register(out, reg, 'w'); break;
    case NEON_ADDRESS:
        buffer_char(out, '[');
        arm64_print_register(out, reg, 'x');
        buffer_char(out, ']');
        break;
    case NEON_LEFT:
    case NEON_RIGHT: buffer_printf(out, "#%d", inst->immediate); break;
    case NEON_START: buffer_printf(out, "#%d", inst->immediate * lane); break;
    case NEON_PATTERN: print_pattern(out, inst); break;
    case NEON_ZERO: buffer_string(out, "#0"); break;
    case NEON_FLOAT_ZERO: buffer_string(out, "#0.0"); break;
    case NEON_SYSTEM: buffer_string(out, neon_row(inst->detail)->name + strlen("MRS")); break;
    case NEON_LANE_BITS: buffer_printf(out, "#%d", 8 * lane); break;
    case NEON_END: break;
    }
}

void arm64_print_neon(Buffer *out, const MachineInst *inst) {
    const uint8_t *operands = neon_row(inst->detail)->operands;
    target_arm64_write_mnemonic(out, inst->detail);
    for (int field = 0; operands[field]; field++) {
        buffer_string(out, field ? ", " : "\t");
        print_operand(out, inst, operands[field], inst->registers[field]);
    }
}

/* ---- Bytes ---- */

/* The lane that the opcode names: of two sizes, the narrower. */
static uint32_t encoded_lane(NeonCode code) {
    return neon_lane(code) >> neon_has(code, NEON_NARROW);
}

static uint32_t arranged_opcode(NeonCode code) {
    enum { Q = 1 << 30, SCALAR = Q | 1 << 28 };
    const NeonRow *row = neon_row(code);
    uint32_t opcode = neon_width(code) == NEON_SCALAR ? row->scalar_opcode ?: row->opcode | SCALAR
                                                      : row->opcode | neon_width(code) * Q;
    uint32_t logarithm = __builtin_ctz(encoded_lane(code));
    switch ((NeonSizing)row->sizing) {
    case NEON_BY_OPERAND: break;
    case NEON_BY_LANE: return opcode | logarithm << 22;
    case NEON_BY_PRECISION:
        return opcode | (neon_lane(code) << neon_has(code, NEON_LONG) == WORD) << 22;
    case NEON_BY_MEMORY: return opcode | logarithm << 10;
    case NEON_BY_SF: return row->opcode | (uint32_t)(logarithm == 3) << 31;
    }
    return opcode;
}

/* The opcode so far may have to lose a bit, so this takes it and gives it back. */
static uint32_t with_operand(uint32_t word, const MachineInst *inst, NeonOperand operand) {
    uint32_t lane = encoded_lane(inst->detail), number = inst->immediate, offset = number * lane;
    switch (operand) {
    case NEON_ELEMENT: return word | offset / 8 << 11 | offset / 2 % 4 << 20;
    case NEON_INDEXED: return word | (2 * offset + lane) << 16;
    case NEON_SECOND_INDEXED: return word | inst->displacement * lane << 11;
    case NEON_INDEXED_LIST:
        return (word & ~(1U << 30)) | offset / 8 << 30 | MIN(lane / 2, 2) << 14 |
               (offset % 8 + (lane == WORD)) << 10;
    case NEON_GENERAL: return word | (neon_row_id(inst->detail) == NEON_DUP ? lane << 16 : 0);
    case NEON_LEFT:
        return word |
               (neon_row_id(inst->detail) == NEON_XAR ? number << 10 : (8 * lane + number) << 16);
    case NEON_RIGHT: return word | (16 * lane - number) << 16;
    case NEON_START: return word | offset << 11;
    case NEON_PATTERN:
        return word | (lane == WORD) << 29 | number / 32 << 16 | number % 32 << 5 |
               (lane == 2   ? 8
                : lane == 4 ? 0
                            : 14)
                   << 12 |
               inst->displacement << 10;
    default: return word;
    }
}

uint32_t arm64_encode_neon(const MachineInst *inst) {
    static const uint8_t positions[MOST_NEON_OPERANDS] = {0, 5, 16, 10};
    const uint8_t *operands = neon_row(inst->detail)->operands;
    uint32_t word = arranged_opcode(inst->detail);
    for (int field = 0; operands[field]; field++) {
        if (operands[field] <= NEON_ADDRESS)
            word |= inst->registers[field] % 32 << positions[field - (operands[0] == NEON_SYSTEM)];
        word = with_operand(word, inst, operands[field]);
    }
    return word;
}
