/* The bytes of a SIMD instruction, in each of three encodings (Intel's manual, volume 2, 2.1
 * to 2.7):
 *
 *   legacy   prefix  REX  escapes                       opcode  ModR/M ...
 *   VEX      c5 [R vvvv L pp]                           opcode  ModR/M ...
 *            c4 [R X B map] [W vvvv L pp]
 *   EVEX     62 [R X B R' map] [W vvvv 1 pp] [z LL b V' mask]  opcode  ModR/M ...
 *
 * `pp` stands for the prefix, and `map` for the escapes. The registers' bits there are inverted.
 */
#include "x64/simd/private.h"

enum { MOST_BYTES = 24, ESCAPE = 0x0f, VEX_2 = 0xc5, VEX_3 = 0xc4, EVEX = 0x62 };

/* The parts of the register numbers that the ModR/M and SIB bytes have no room for. */
typedef struct Extensions {
    uint32_t rxb;  /* as in REX */
    uint32_t vvvv; /* with EVEX's fifth bit */
    uint32_t reg;
} Extensions;

static uint32_t number_of(Register reg) {
    return reg >= XMM16 ? reg - XMM16 + 16 : reg >= MM0 ? reg % 8 : reg % 16;
}

static Extensions extensions_of(const MachineInst *inst) {
    uint32_t reg = number_of(inst->registers[FIELD_REG]);
    uint32_t rm = number_of(inst->registers[FIELD_RM]);
    uint32_t index = number_of(inst->registers[FIELD_INDEX]);
    return (Extensions){(reg & 8) >> 1 | (index & 8) >> 2 | (rm & 16) >> 3 | (rm & 8) >> 3,
                        number_of(inst->registers[FIELD_VVVV]) | (index & 16), reg};
}

static uint32_t prefix_bits(const X64Instruction *row) {
    return row->prefix == 0x66 ? 1 : row->prefix == 0xf3 ? 2 : row->prefix == 0xf2 ? 3 : 0;
}

static uint32_t opcode_map(const X64Instruction *row) {
    return row->opcode >> 8 == ESCAPE ? 1 : row->opcode >> 8 == 0x0f38 ? 2 : 3;
}

static uint8_t *put_legacy(uint8_t *out, const SimdInst *simd) {
    const X64Instruction *row = simd->row;
    uint32_t rex = extensions_of(&simd->inst).rxb | (row->traits & X64_TRAIT_LEGACY_W1 ? 8 : 0);
    bool is_sized = simd->rm.kind == X64_KIND_E;
    if (is_sized && row->element == 2)
        *out++ = 0x66;
    if (row->prefix)
        *out++ = row->prefix;
    if (rex || (is_sized && row->element == 1 && simd->inst.mode == MODE_REGISTER &&
                simd->inst.registers[FIELD_RM] >= RSP))
        *out++ = 0x40 | rex;
    for (int shift = 16; shift > 0; shift -= 8)
        if (row->opcode >> shift)
            *out++ = row->opcode >> shift;
    return out;
}

static uint8_t *put_vex(uint8_t *out, const SimdInst *simd) {
    const X64Instruction *row = simd->row;
    Extensions extensions = extensions_of(&simd->inst);
    bool is_long = (simd->code & X64_256) || (row->traits & X64_TRAIT_L1);
    uint32_t w_bit = row->traits & X64_TRAIT_VEX_W1 ? 0x80 : 0;
    uint32_t last = (~extensions.vvvv & 15) << 3 | is_long << 2 | prefix_bits(row);
    if (!w_bit && opcode_map(row) == 1 && !(extensions.rxb & 3)) {
        *out++ = VEX_2;
        *out++ = (~extensions.rxb & 4) << 5 | last;
    } else {
        *out++ = VEX_3;
        *out++ = (~extensions.rxb & 7) << 5 | opcode_map(row);
        *out++ = w_bit | last;
    }
    return out;
}

static uint8_t *put_evex(uint8_t *out, const SimdInst *simd) {
    const X64Instruction *row = simd->row;
    Extensions extensions = extensions_of(&simd->inst);
    uint32_t w_bit = row->traits & X64_TRAIT_EVEX_W1 ? 0x80 : 0;
    bool rounds = simd->code & X64_ROUND;
    bool zeroes = (simd->code & X64_ZERO) && simd->shape->result.kind != X64_KIND_K;
    uint32_t length = rounds ? simd->code >> ROUNDING_SHIFT : x64_code_length(simd->code) / 32;
    *out++ = EVEX;
    *out++ = (~extensions.rxb & 7) << 5 | (~extensions.reg & 16) | opcode_map(row);
    *out++ = w_bit | (~extensions.vvvv & 15) << 3 | 4 | prefix_bits(row);
    *out++ = (zeroes ? 0x80 : 0) | length << 5 |
             (simd->code & (X64_ROUND | X64_BROADCAST) ? 0x10 : 0) | (~extensions.vvvv & 16) >> 1 |
             simd->mask % 8;
    return out;
}

/* Only the register field's extension fits the shorter VEX prefix. */
static bool is_shorter_reversed(const SimdInst *simd) {
    return simd->encoding == X64_VEX && (simd->row->traits & X64_TRAIT_REVERSES) &&
           simd->inst.mode == MODE_REGISTER && extensions_of(&simd->inst).rxb == 1;
}

/* In EVEX, a displacement of one byte counts in units of the operand's size. */
static int32_t displacement_unit(const SimdInst *simd) {
    if (simd->encoding != X64_EVEX)
        return 1;
    return (simd->row->traits & X64_TRAIT_BY_LANE) || (simd->code & X64_BROADCAST)
               ? simd->row->element
               : (int32_t)x64_memory_size(simd->code, simd->rm.kind);
}

void encode_simd(Assembler *assembler, const MachineInst *inst) {
    SimdInst simd = decode_simd(assembler, inst);
    if (is_shorter_reversed(&simd)) {
        simd.row++;
        SWAP(simd.inst.registers[FIELD_REG], simd.inst.registers[FIELD_RM]);
    }
    uint8_t *start = (uint8_t *)buffer_reserve(&assembler->known, MOST_BYTES);
    uint8_t *out = simd.encoding == X64_LEGACY ? put_legacy(start, &simd)
                   : simd.encoding == X64_VEX  ? put_vex(start, &simd)
                                               : put_evex(start, &simd);
    *out++ = simd.row->opcode;
    bool has_byte =
        simd.is4 || (simd.shape->immediate && simd.shape->immediate != X64_IMMEDIATE_SCALE);
    if (simd.rm.place)
        out = encode_modrm(
            assembler, out, &simd.inst,
            (ModrmContext){simd.row->traits & X64_TRAIT_DIGIT, has_byte, displacement_unit(&simd)});
    if (has_byte)
        *out++ = simd.is4 ? number_of(simd.is4) << 4 : simd.immediate;
    assembler->known.length += out - start;
}
