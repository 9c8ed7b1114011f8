/* Builds the table of forms from forms.def, and encodes an instruction by its row. */
#include "arm64/private.h"

#include <elf.h>

// clang-format off
#define IN_d 0, ROLE_WRITE, 0
#define IN_t 0, ROLE_READ, 0
#define IN_u 0, ROLE_READ | ROLE_WRITE, 0
#define IN_n 1, ROLE_READ, 5
#define IN_m 2, ROLE_READ, 16
#define IN_s 2, ROLE_WRITE, 16
#define IN_a 3, ROLE_READ, 10
#define IN_p 3, ROLE_WRITE, 10
#define NAMED(naming, place) {KIND_REGISTER, naming, IN_##place}
#define WITH(kind, place) {KIND_##kind, 0, IN_##place}
#define PLAIN(kind) {KIND_##kind, 0, 0, 0, 0}

#define Rd NAMED('R', d)
#define Rt NAMED('R', t)
#define Ru NAMED('R', u)
#define Rn NAMED('R', n)
#define Rm NAMED('R', m)
#define Ra NAMED('R', a)
#define Rp NAMED('R', p)
#define Fd NAMED('F', d)
#define Ft NAMED('F', t)
#define Fn NAMED('F', n)
#define Fm NAMED('F', m)
#define Fa NAMED('F', a)
#define Fp NAMED('F', p)
#define Xd NAMED('x', d)
#define Xt NAMED('x', t)
#define Xn NAMED('x', n)
#define Xm NAMED('x', m)
#define Xa NAMED('x', a)
#define Wd NAMED('w', d)
#define Wn NAMED('w', n)
#define Wm NAMED('w', m)
#define Ws NAMED('w', s)
#define Sd NAMED('s', d)
#define Sn NAMED('s', n)
#define Dd NAMED('d', d)
#define Dn NAMED('d', n)
#define Bd NAMED('b', d)
#define Hd NAMED('h', d)
#define Hn NAMED('h', n)
#define Pd NAMED('P', d)
#define Pn NAMED('P', n)
#define Pm NAMED('P', m)

#define EXTENDED WITH(EXTENDED, m)
#define MEMORY WITH(MEMORY, n)
#define PAIR_MEMORY WITH(PAIR_MEMORY, n)
#define BASE WITH(BASE, n)
#define NONE PLAIN(NONE)
#define SHIFT PLAIN(SHIFT)
#define CONDITION PLAIN(CONDITION)
#define OPPOSITE PLAIN(OPPOSITE)
#define SUFFIX PLAIN(SUFFIX)
#define NUMBER PLAIN(NUMBER)
#define MASK PLAIN(MASK)
#define SMALL_FLOAT PLAIN(SMALL_FLOAT)
#define ADDEND PLAIN(ADDEND)
#define HALFWORD PLAIN(HALFWORD)
#define LEFT_COUNT PLAIN(LEFT_COUNT)
#define RIGHT_COUNT PLAIN(RIGHT_COUNT)
#define ROTATION PLAIN(ROTATION)
#define FIELD_OUT PLAIN(FIELD_OUT)
#define FIELD_IN PLAIN(FIELD_IN)
#define BIT PLAIN(BIT)
#define LOWEST_BIT PLAIN(LOWEST_BIT)
#define FIVE_BITS PLAIN(FIVE_BITS)
#define FLAGS PLAIN(FLAGS)
#define NEAR_LABEL PLAIN(NEAR_LABEL)
#define LABEL PLAIN(LABEL)
#define FAR_LABEL PLAIN(FAR_LABEL)
#define SYMBOL PLAIN(SYMBOL)
#define ZERO PLAIN(ZERO)
#define FLOAT_ZERO PLAIN(FLOAT_ZERO)
#define THREAD_REGISTER PLAIN(THREAD_REGISTER)
// clang-format on

const Form arm64_forms[FORM_COUNT] = {
#define FORM(name, text, opcode, sizing, ...) {text, opcode, SIZING_##sizing, {__VA_ARGS__}},
#include "arm64/forms.def"
#undef FORM
};

const uint8_t arm64_form_kinds[FORM_COUNT] = {
    [FORM_GOTO] = GOTO_FORM,          [FORM_BRANCH] = BRANCH_FORM,
    [FORM_BRANCH_ZERO] = BRANCH_FORM, [FORM_BRANCH_BIT] = BRANCH_FORM,
    [FORM_BR] = INDIRECT_JUMP_FORM,   [FORM_RET] = RETURN_FORM,
    [FORM_ASM] = SEQUENCE_FORM,       [FORM_CATCHING_CALL] = LABELED_SEQUENCE_FORM};

/* Such a float has a sign, an exponent from -3 to 4, and four bits after the point. */
int32_t arm64_float_code(uint64_t bits, uint32_t width) {
    int fraction = width == WORD ? 52 : 23, exponent_bits = 8 * (int)width - 1 - fraction;
    int exponent =
        (int)(bits >> fraction & ((1U << exponent_bits) - 1)) - ((1 << (exponent_bits - 1)) - 1);
    if ((bits & ((UINT64_C(1) << (fraction - 4)) - 1)) || exponent < -3 || exponent > 4)
        return -1;
    return (int32_t)((bits >> (8 * width - 1) & 1) << 7 | ((exponent - 1) & 7) << 4 |
                     (bits >> (fraction - 4) & 15));
}

static uint32_t width_bits(Sizing sizing, uint32_t width) {
    uint32_t is_wide = width == WORD, logarithm = __builtin_ctz(width | 32);
    switch (sizing) {
    case SIZING_PSEUDO:
    case SIZING_FIXED: break;
    case SIZING_SF: return is_wide << 31;
    case SIZING_SF_N: return is_wide << 31 | is_wide << 22;
    case SIZING_PRECISION: return is_wide << 22;
    case SIZING_SIZE:
    case SIZING_SIGNED_SIZE:
    case SIZING_FLOAT_SIZE: return (logarithm & 3) << 30 | (logarithm >> 2) << 23;
    case SIZING_FLOAT_PAIR: return (logarithm - 2) << 30;
    }
    return 0;
}

/* ---- Symbols and labels ---- */

void arm64_relocate(Assembler *assembler, const MachineInst *inst, uint32_t type) {
    bool is_in_pool = inst->flags & IN_POOL;
    VECTOR_PUSH(
        NULL, assembler->code.relocations,
        (ObjRelocation){assembler->address, type,
                        is_in_pool ? NULL : assembler->function->insts[inst->reference].symbol,
                        is_in_pool ? inst->reference : 0, inst->displacement});
}

static uint32_t relocation_type(const MachineInst *inst, bool is_access) {
    static const uint16_t types[MODE_COUNT] = {
        [MODE_PAGE] = R_AARCH64_ADR_PREL_PG_HI21,
        [MODE_LOW] = R_AARCH64_ADD_ABS_LO12_NC,
        [MODE_GOT_PAGE] = R_AARCH64_ADR_GOT_PAGE,
        [MODE_GOT_LOW] = R_AARCH64_LD64_GOT_LO12_NC,
        [MODE_GOT_TP_PAGE] = R_AARCH64_TLSIE_ADR_GOTTPREL_PAGE21,
        [MODE_GOT_TP_LOW] = R_AARCH64_TLSIE_LD64_GOTTPREL_LO12_NC,
        [MODE_DESCRIPTOR_PAGE] = R_AARCH64_TLSDESC_ADR_PAGE21,
        [MODE_DESCRIPTOR_LOW] = R_AARCH64_TLSDESC_ADD_LO12,
        [MODE_TP_HIGH] = R_AARCH64_TLSLE_ADD_TPREL_HI12,
        [MODE_TP_LOW] = R_AARCH64_TLSLE_ADD_TPREL_LO12_NC,
        [MODE_CALLEE] = R_AARCH64_CALL26};
    static const uint16_t accesses[] = {R_AARCH64_LDST8_ABS_LO12_NC, R_AARCH64_LDST16_ABS_LO12_NC,
                                        R_AARCH64_LDST32_ABS_LO12_NC, R_AARCH64_LDST64_ABS_LO12_NC,
                                        R_AARCH64_LDST128_ABS_LO12_NC};
    if (is_access && inst->mode == MODE_LOW)
        return accesses[__builtin_ctz(inst->width)];
    if (is_access && inst->mode == MODE_DESCRIPTOR_LOW)
        return R_AARCH64_TLSDESC_LD64_LO12;
    return inst->form == FORM_TAIL_CALL ? R_AARCH64_JUMP26 : types[inst->mode];
}

uint32_t arm64_branch_bits(OperandKind kind, int64_t distance) {
    uint32_t steps = (uint32_t)(distance / INST_SIZE);
    return kind == KIND_FAR_LABEL ? steps & 0x3ffffff
                                  : (steps & (kind == KIND_LABEL ? 0x7ffff : 0x3fff)) << 5;
}

/* ---- Operands ---- */

static uint32_t number_of(Register reg) {
    return reg == ZR ? 31 : reg % 32;
}

static uint32_t memory_bits(Assembler *assembler, const MachineInst *inst) {
    enum { SCALED = 1 << 24, BY_REGISTER = 1 << 21 | 2 << 10, BEFORE = 3 << 10, AFTER = 1 << 10 };
    uint32_t unscaled = (inst->displacement & 0x1ff) << 12;
    if (inst->mode >= MODE_PAGE) {
        arm64_relocate(assembler, inst, relocation_type(inst, true));
        return SCALED;
    }
    if (inst->mode == MODE_INDEX)
        return BY_REGISTER | number_of(inst->registers[2]) << 16 | inst->detail << 13 |
               (inst->immediate != 0) << 12;
    if (inst->mode != MODE_OFFSET)
        return unscaled | (inst->mode == MODE_BEFORE ? BEFORE : AFTER);
    return is_scaled_offset(inst->displacement, inst->width)
               ? SCALED | (uint32_t)(inst->displacement / inst->width) << 10
               : unscaled;
}

/* The bit-field instructions take how far to rotate right, and the highest bit to keep. */
static uint32_t field_bits(uint32_t rotation, uint32_t highest) {
    return rotation << 16 | highest << 10;
}

static uint32_t operand_bits(Assembler *assembler, const MachineInst *inst, OperandKind kind) {
    uint32_t number = inst->immediate, detail = inst->detail, bits = 8 * inst->width;
    switch (kind) {
    case KIND_SHIFT: return detail << 22 | number << 10;
    case KIND_EXTENDED: return detail << 13 | number << 10;
    case KIND_CONDITION: return detail << 12;
    case KIND_OPPOSITE: return (detail ^ 1) << 12;
    case KIND_SUFFIX: return detail;
    case KIND_MASK: return (uint32_t)target_arm64_mask_code(inst_number(inst), inst->width) << 10;
    case KIND_SMALL_FLOAT: return (uint32_t)arm64_float_code(inst_number(inst), inst->width) << 13;
    case KIND_ADDEND: return number > 0xfff ? 1 << 22 | number >> 2 : number << 10;
    case KIND_HALFWORD: return number << 5 | detail / 16 << 21;
    case KIND_LEFT_COUNT: return field_bits(-number & (bits - 1), bits - 1 - number);
    case KIND_RIGHT_COUNT: return field_bits(number, bits - 1);
    case KIND_ROTATION: return field_bits(number_of(inst->registers[1]), number);
    case KIND_FIELD_OUT: return field_bits(number, number + detail - 1);
    case KIND_FIELD_IN: return field_bits(-number & (bits - 1), detail - 1);
    case KIND_BIT: return (number >> 5) << 31 | (number & 31) << 19;
    case KIND_LOWEST_BIT: return number << 10;
    case KIND_FIVE_BITS: return number << 16;
    case KIND_FLAGS: return inst->displacement;
    case KIND_NEAR_LABEL:
    case KIND_LABEL:
    case KIND_FAR_LABEL:
        return inst->mode == MODE_RELATIVE ? arm64_branch_bits(kind, inst->displacement) : 0;
    case KIND_MEMORY: return memory_bits(assembler, inst);
    case KIND_PAIR_MEMORY:
        return (inst->mode == MODE_BEFORE  ? 3
                : inst->mode == MODE_AFTER ? 1
                                           : 2)
                   << 23 |
               (uint32_t)(inst->displacement / inst->width & 0x7f) << 15;
    case KIND_SYMBOL:
        arm64_relocate(assembler, inst, relocation_type(inst, false));
        return (inst->mode == MODE_TP_HIGH) << 22;
    default: return 0;
    }
}

void arm64_encode(Assembler *assembler, const MachineInst *inst) {
    const Form *form = &arm64_forms[inst->form];
    uint32_t word =
        form->text ? form->opcode | width_bits(form->sizing, inst->width) : arm64_encode_neon(inst);
    for (const Operand *operand = form->operands; form->text && operand->kind; operand++) {
        if (operand->role)
            word |= number_of(inst->registers[operand->field]) << operand->position;
        if (operand->kind != KIND_REGISTER)
            word |= operand_bits(assembler, inst, operand->kind);
    }
    buffer_append(&assembler->code.body, &word, sizeof word);
}
