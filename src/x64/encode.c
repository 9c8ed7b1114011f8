/* The bytes of one instruction (Intel's manual, volume 2, chapter 2):
 *
 *   prefixes  REX  opcode  ModR/M  SIB  displacement  immediate
 *
 * Where there is a choice, this takes the shortest encoding, as GNU as does.
 */
#include "x64/assemble.h"

enum { MOST_BYTES = 24 }; /* the longest instruction, and room to write a whole word after it */
enum { REX = 0x40, REX_WIDE = 0x48, PREFIX_16_BITS = 0x66, PREFIX_FS = 0x64 };
enum { MOD_DISPLACEMENT_8 = 0x40, MOD_DISPLACEMENT_32 = 0x80, MOD_REGISTER = 0xc0 };
enum { RM_SIB = 4, RM_NO_BASE = 5, SIB_NO_INDEX = 4 << 3 };

/* What the row and the operands decide together. */
typedef struct Shape {
    uint32_t opcode;
    uint32_t immediate_size;
    bool has_modrm;
} Shape;

static uint8_t *put(uint8_t *out, int64_t value, uint32_t size) {
    memcpy(out, &value, sizeof value);
    return out + size;
}

static Shape shape_with_immediate(const Form *form, const MachineInst *inst, Shape shape) {
    bool is_byte = inst->width == 1;
    bool is_register = inst->mode == MODE_REGISTER;
    if (form->immediate == BY_CL)
        return shape;
    if (form->immediate == IMM_64)
        return (Shape){shape.opcode, 8, false};
    if (form->immediate == IMM_8)
        return (form->traits & SHORT_FOR_ONE) && inst->immediate == 1
                   ? (Shape){shape.opcode + 0x10, 0, true}
                   : (Shape){shape.opcode, 1, true};
    if (form->immediate == IMM_OR_8 && !is_byte && fits_int8(inst->immediate))
        return (Shape){shape.opcode + 2, 1, true};

    shape.immediate_size = MIN(inst->width, 4);
    if ((form->traits & SHORT_FOR_RAX) && is_register && inst->registers[FIELD_RM] == RAX) {
        uint32_t opcode = inst->form == FORM_TEST_IMM ? 0xa9 : 8U * form->digit + 5;
        return (Shape){opcode - is_byte, shape.immediate_size, false};
    }
    if ((form->traits & SHORT_FOR_REGISTER) && is_register && inst->width < 8)
        return (Shape){(is_byte ? 0xb0 : 0xb8) + inst->registers[FIELD_RM] % 8,
                       shape.immediate_size, false};
    return shape;
}

static Shape shape_of(const Form *form, const MachineInst *inst) {
    Shape shape = {form->opcode, 0, form->rm.kind >= KIND_RM};
    shape.opcode -= form->widths == WIDTHS_BWLQ && inst->width == 1;
    if (form->traits & CONDITIONAL)
        shape.opcode += inst_condition(inst);
    if (form->rm.kind == KIND_IN_OPCODE)
        shape.opcode += inst->registers[FIELD_RM] % 8;
    return form->immediate == NO_IMM ? shape : shape_with_immediate(form, inst, shape);
}

/* Without a REX prefix, byte registers 4 to 7 would be ah, ch, dh and bh. */
static bool needs_rex_for_bytes(const Form *form, const MachineInst *inst) {
    bool is_byte = form->widths == WIDTHS_BWLQ && inst->width == 1;
    return (is_byte && inst->registers[FIELD_REG] >= RSP) ||
           ((is_byte || form->rm.kind == KIND_RM8) && inst->mode == MODE_REGISTER &&
            inst->registers[FIELD_RM] >= RSP);
}

static uint8_t *put_prefixes(uint8_t *out, const Form *form, const MachineInst *inst) {
    uint32_t rex = (inst->registers[FIELD_REG] & 8) >> 1 | (inst->registers[FIELD_INDEX] & 8) >> 2 |
                   (inst->registers[FIELD_RM] & 8) >> 3;
    if (inst->mode == MODE_THREAD)
        *out++ = PREFIX_FS;
    if (form->widths >= WIDTHS_BWLQ) {
        if (inst->width == 2)
            *out++ = PREFIX_16_BITS;
        rex |= inst->width == 8 ? REX_WIDE : 0;
    } else if (form->widths == WIDTHS_SCALAR) {
        *out++ = inst->width == 4 ? 0xf3 : 0xf2;
    } else if (form->widths == WIDTHS_PACKED && inst->width == 8) {
        *out++ = 0x66;
    } else if (form->traits & REX_W) {
        rex |= REX_WIDE;
    }
    if (form->prefix)
        *out++ = form->prefix;
    if (rex || needs_rex_for_bytes(form, inst))
        *out++ = REX | rex;
    return out;
}

static void add_relocation(Assembler *assembler, const MachineInst *inst, const uint8_t *at,
                           int64_t adjustment) {
    ObjRelocation relocation = {.offset = (uint32_t)((const char *)at - assembler->known.bytes),
                                .type = x64_modes[inst->mode].relocation,
                                .addend = inst->displacement + adjustment};
    if (inst->mode == MODE_POOL)
        relocation.pool_item = inst->reference;
    else
        relocation.symbol = assembler->function->insts[inst->reference].symbol;
    VECTOR_PUSH(NULL, assembler->code.relocations, relocation);
}

/* `modrm` has its register field filled in. A `unit` of 0 leaves four bytes for the linker. */
static uint8_t *put_memory(uint8_t *out, const MachineInst *inst, uint32_t modrm, int32_t unit) {
    Register base = inst->registers[FIELD_RM];
    Register index = inst->registers[FIELD_INDEX];
    uint32_t sib = index ? inst_scale(inst) << 6 | index % 8 << 3 : SIB_NO_INDEX;
    if (!base) {
        *out++ = modrm | RM_SIB;
        *out++ = sib | RM_NO_BASE;
        return put(out, inst->displacement, 4);
    }
    uint32_t size = 0;
    int32_t displacement = inst->displacement;
    int32_t units = LIKELY(unit == 1)                  ? displacement
                    : unit && displacement % unit == 0 ? displacement / unit
                                                       : INT32_MAX;
    if (!fits_int8(units)) {
        modrm |= MOD_DISPLACEMENT_32;
        size = 4;
    } else if (units || base % 8 == RM_NO_BASE) {
        modrm |= MOD_DISPLACEMENT_8;
        displacement = units;
        size = 1;
    }
    if (index || base % 8 == RM_SIB) {
        *out++ = modrm | RM_SIB;
        *out++ = sib | base % 8;
    } else {
        *out++ = modrm | base % 8;
    }
    return put(out, unit ? displacement : 0, size);
}

static inline uint8_t *put_modrm(Assembler *assembler, uint8_t *out, const MachineInst *inst,
                                 ModrmContext context) {
    uint32_t modrm = (context.digit | inst->registers[FIELD_REG] % 8) << 3;
    switch (inst->mode) {
    case MODE_REGISTER: *out++ = MOD_REGISTER | modrm | inst->registers[FIELD_RM] % 8; return out;
    case MODE_TLS_CALL: /* marks the start of the call, for the linker to rewrite */
        add_relocation(assembler, inst, out - 1, 0);
        return put_memory(out, inst, modrm, context.unit);
    case MODE_MEMORY:
    case MODE_THREAD: return put_memory(out, inst, modrm, context.unit);
    case MODE_TP_OFFSET:
    case MODE_DTP_OFFSET:
        out = put_memory(out, inst, modrm, 0);
        add_relocation(assembler, inst, out - 4, 0);
        return out;
    default: /* relative to the end of the instruction */
        *out++ = modrm | RM_NO_BASE;
        add_relocation(assembler, inst, out, -4 - (int64_t)context.immediate_size);
        return put(out, 0, 4);
    }
}

uint8_t *encode_modrm(Assembler *assembler, uint8_t *out, const MachineInst *inst,
                      ModrmContext context) {
    return put_modrm(assembler, out, inst, context);
}

void encode_inst(Assembler *assembler, const MachineInst *inst) {
    if (UNLIKELY(is_for_simd(assembler, inst))) {
        encode_simd(assembler, inst);
        return;
    }
    const Form *form = &x64_forms[inst->form];
    Shape shape = shape_of(form, inst);
    uint8_t *start = (uint8_t *)buffer_reserve(&assembler->known, MOST_BYTES);
    uint8_t *out = put_prefixes(start, form, inst);
    if (shape.opcode > 0xff) {
        if (shape.opcode > 0xffff)
            *out++ = shape.opcode >> 16;
        *out++ = shape.opcode >> 8;
    }
    *out++ = shape.opcode;
    if (shape.has_modrm) {
        out = put_modrm(assembler, out, inst, (ModrmContext){form->digit, shape.immediate_size, 1});
    } else if (form->rm.kind == KIND_CALLEE) {
        add_relocation(assembler, inst, out, -4);
        out = put(out, 0, 4);
    }
    out = put(out, inst_wide_immediate(inst), shape.immediate_size);
    assembler->known.length += out - start;
}

uint8_t long_jump_size(FormId form) {
    return form == FORM_JUMP_IF ? 6 : 5;
}

void encode_jump(uint8_t *bytes, const Mark *jump, int32_t distance) {
    uint8_t opcode =
        x64_forms[jump->form].opcode + (jump->form == FORM_JUMP_IF ? jump->condition : 0);
    if (jump->size == SHORT_JUMP_SIZE) {
        bytes[0] = opcode;
        bytes[1] = (uint8_t)distance;
        return;
    }
    if (jump->form != FORM_JUMP_IF) {
        *bytes++ = jump->form == FORM_JUMP ? 0xe9 : opcode;
    } else {
        *bytes++ = 0x0f;
        *bytes++ = opcode + 0x10;
    }
    memcpy(bytes, &distance, sizeof distance);
}
