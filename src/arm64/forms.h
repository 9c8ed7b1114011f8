/* The machine: its registers, and how a MachineInst describes one of its instructions. */
#ifndef LRCC_ARM64_FORMS_H
#define LRCC_ARM64_FORMS_H

#include "backend/backend.h"
#include "target/arm64/arm64.h"

/* The zero register is NO_REGISTER: the allocator has nothing to do with it. */
enum {
    X0 = FIRST_PHYSICAL,
    X8 = X0 + ARM64_RESULT_ADDRESS,
    SCRATCH = X0 + ARM64_SCRATCH, /* emission may use this one for any address */
    SECOND_SCRATCH,
    STATIC_CHAIN,
    FP = X0 + ARM64_FRAME_POINTER,
    LR,
    SP,
    V0,
    ZR = NO_REGISTER
};

enum { WORD = 8, QUADWORD = 16, INST_SIZE = 4 };

typedef enum Condition {
    IF_EQ,
    IF_NE,
    IF_HS,
    IF_LO,
    IF_MI,
    IF_PL,
    IF_VS,
    IF_VC,
    IF_HI,
    IF_LS,
    IF_GE,
    IF_LT,
    IF_GT,
    IF_LE
} Condition;

typedef enum Shift { SHIFT_LSL, SHIFT_LSR, SHIFT_ASR, SHIFT_ROR } Shift;
typedef enum Extension { UXTB, UXTH, UXTW, UXTX, SXTB, SXTH, SXTW } Extension;

/* What a MEMORY, SYMBOL or label operand is. */
typedef enum Mode {
    MODE_OFFSET, /* registers[1] + displacement; or a label, which `reference` numbers */
    MODE_FRAME,  /* the same, with frame object `reference` as the base */
    MODE_INDEX,  /* registers[1] + (registers[2], extended by `detail`, << immediate) */
    MODE_BEFORE, /* these two add the displacement to the base register itself */
    MODE_AFTER,
    MODE_RELATIVE, /* a branch by `displacement` bytes */

    /* From here on, a part of the address of `reference`: a SYMBOL leaf, or an item of the pool. */
    MODE_PAGE,
    MODE_LOW,
    MODE_GOT_PAGE,
    MODE_GOT_LOW,
    MODE_GOT_TP_PAGE,
    MODE_GOT_TP_LOW,
    MODE_DESCRIPTOR_PAGE,
    MODE_DESCRIPTOR_LOW,
    MODE_TP_HIGH,
    MODE_TP_LOW,
    MODE_CALLEE,
    MODE_COUNT
} Mode;

enum {
    IN_POOL = BACKEND_JUMPS_BOTH_WAYS << 1,
    IS_VOLATILE = IN_POOL << 1,
    RETURNS_BY_JUMP = IS_VOLATILE, /* of a call: as from longjmp */
    IS_PAIRED = IS_VOLATILE << 1   /* a load or store that is meant to join its neighbour */
};
_Static_assert(MACHINE_FIELD_HOLDS(flags, IS_PAIRED), "`flags` holds every one");

typedef enum FormId {
#define FORM(name, ...) FORM_##name,
#include "arm64/forms.def"
#undef FORM
    FORM_COUNT
} FormId;

_Static_assert(FORM_COPY == (FormId)MACHINE_COPY, "the allocator knows a copy by its number");

/* How far the other rows of a group are from its first. */
enum { IMMEDIATE_ROW = 1, EXTENDED_ROW = 2, INVERTED_ROW = 2, PAIR_ROW = FORM_LDP - FORM_LDR };

/* How the width enters the opcode. */
typedef enum Sizing {
    SIZING_PSEUDO,
    SIZING_FIXED,
    SIZING_SF,        /* 8 sets bit 31 */
    SIZING_SF_N,      /* and bit 22 */
    SIZING_PRECISION, /* only bit 22 */
    SIZING_SIZE,      /* its logarithm is in bits 30 and 31 */
    SIZING_SIGNED_SIZE,
    SIZING_FLOAT_SIZE, /* and 16 sets bit 23 */
    SIZING_FLOAT_PAIR
} Sizing;

typedef enum OperandKind {
    KIND_NONE,
    KIND_REGISTER,
    KIND_SHIFT,     /* of the register before: a Shift in `detail`, by `immediate` */
    KIND_EXTENDED,  /* registers[2], with an Extension in `detail`, shifted by `immediate` */
    KIND_CONDITION, /* in `detail`, here and in the next two */
    KIND_OPPOSITE,
    KIND_SUFFIX,
    KIND_NUMBER, /* inst_number, here and in the next two */
    KIND_MASK,
    KIND_SMALL_FLOAT,
    KIND_FLAGS,    /* in `displacement`: N, Z, C and V */
    KIND_ADDEND,   /* `immediate`, from here to the labels */
    KIND_HALFWORD, /* shifted by `detail` */
    KIND_LEFT_COUNT,
    KIND_RIGHT_COUNT,
    KIND_ROTATION,
    KIND_FIELD_OUT, /* the lowest bit of a field that is `detail` wide */
    KIND_FIELD_IN,
    KIND_BIT,
    KIND_LOWEST_BIT, /* of those that extr takes from two registers */
    KIND_FIVE_BITS,
    KIND_NEAR_LABEL,
    KIND_LABEL,
    KIND_FAR_LABEL,
    KIND_MEMORY,
    KIND_PAIR_MEMORY,
    KIND_BASE,
    KIND_SYMBOL,
    KIND_ZERO,
    KIND_FLOAT_ZERO,
    KIND_THREAD_REGISTER
} OperandKind;

/* If it has a role, it is about registers[field], whose number goes in at bit `position`. */
typedef struct Operand {
    uint8_t kind;
    char naming;
    uint8_t field, role, position;
} Operand;

typedef struct Form {
    const char *text;
    uint32_t opcode;
    uint8_t sizing;
    Operand operands[5]; /* up to one of KIND_NONE */
} Form;

extern const Form arm64_forms[FORM_COUNT];

static inline uint64_t inst_number(const MachineInst *inst) {
    return (uint64_t)(uint32_t)inst->displacement << 32 | (uint32_t)inst->immediate;
}

static inline MachineInst with_number(MachineInst inst, uint64_t number) {
    inst.immediate = (int32_t)(uint32_t)number;
    inst.displacement = (int32_t)(uint32_t)(number >> 32);
    return inst;
}

static inline bool is_scaled_offset(int64_t offset, int64_t width) {
    return offset >= 0 && offset % width == 0 && offset / width < 4096;
}

static inline bool is_memory_offset(int64_t offset, int64_t width) {
    return is_scaled_offset(offset, width) || (offset >= -256 && offset < 256);
}

static inline bool is_pair_offset(int64_t offset, int64_t width) {
    return offset % width == 0 && offset / width >= -64 && offset / width < 64;
}

static inline int count_halfwords(uint64_t number, uint32_t width, uint16_t background) {
    int count = 0;
    for (uint32_t shift = 0; shift < 8 * width; shift += 16)
        count += (uint16_t)(number >> shift) != background;
    return count;
}

/* How many instructions it takes to make the number. */
int arm64_constant_length(uint64_t number, uint32_t width);

/* Says whether cmp or cmn can hold the number, once both have been changed to mean the same. */
bool arm64_fit_comparison(IrCondition *condition, int64_t *number);

/* Whether selection does without a register for the constant, as this operand of its user. */
bool arm64_is_immediate(const IrInst *user, uint32_t operand, const IrInst *constant);

/* Whether a product with the number is one addition: x + (x << n). */
static inline bool arm64_is_shift_and_add(int64_t factor) {
    return factor > 2 && factor <= INT32_MAX && is_power_of_two(factor - 1);
}

/* ---- What instructions do, for the steps that move and join them ---- */

static inline uint32_t roles_of(const MachineInst *inst, Register reg) {
    uint32_t roles = 0;
    for (uint32_t field = 0; reg && field < MACHINE_OPERAND_COUNT; field++)
        roles |= inst->registers[field] == reg ? inst->roles[field] : 0;
    return roles;
}

static inline bool is_store(const MachineInst *access) {
    return access->form == FORM_STR || access->form == FORM_STR_FLOAT;
}

static inline bool arm64_is_plain_access(const MachineInst *inst) {
    return inst->form >= FORM_LDR && inst->form <= FORM_LDRS_64 && !(inst->flags & IS_VOLATILE);
}

/* Whether it works only on the registers that it names, and perhaps on the flags. */
static inline bool arm64_is_computation(const MachineInst *inst) {
    FormId form = inst->form;
    if (form == FORM_NEON || form == FORM_NEON_UPDATE)
        return !neon_row(inst->detail)->list_length;
    return form == FORM_COPY || (form >= FORM_CONSTANT && form <= FORM_SYMBOL_ADDRESS) ||
           (form >= FORM_ADD && form <= FORM_CSET) ||
           (form >= FORM_FMOV && form <= FORM_FCVTZU_DOUBLE);
}

/* Whether it changes no register that it does not name, and goes on to the next instruction. */
static inline bool arm64_is_transparent(const MachineInst *inst) {
    return arm64_is_computation(inst) || arm64_is_plain_access(inst);
}

/* What the instruction adds to a pointer, if an access could do that on the side. Else 0. */
static inline int32_t arm64_step_of(const MachineInst *inst) {
    if ((inst->form != FORM_ADD_IMM && inst->form != FORM_SUB_IMM) || inst->width != WORD ||
        inst->registers[1] == SP)
        return 0;
    int32_t step = inst->form == FORM_ADD_IMM ? inst->immediate : -inst->immediate;
    return step >= -256 && step < 256 ? step : 0;
}

/* Whether the access is at `base`, or else `step` beyond it, and could also change that register.
 */
static inline bool arm64_can_write_back(const MachineInst *access, Register base, int32_t step) {
    return arm64_is_plain_access(access) && access->mode == MODE_OFFSET &&
           access->registers[1] == base && access->registers[0] != base &&
           (!access->displacement || access->displacement == step) && !(access->flags & IS_PAIRED);
}

/* Of integers. */
static inline bool arm64_is_comparison(FormId form) {
    return (form >= FORM_CMN && form <= FORM_CMP_EXTEND) || form == FORM_TST ||
           form == FORM_TST_IMM;
}

static inline bool arm64_have_same_operands(const MachineInst *a, const MachineInst *b) {
    return a->width == b->width && a->registers[1] == b->registers[1] &&
           a->registers[2] == b->registers[2] && a->detail == b->detail &&
           inst_number(a) == inst_number(b);
}

/* The 8 bits by which fmov holds the float with these bits, or -1 if it cannot. */
int32_t arm64_float_code(uint64_t bits, uint32_t width);

#endif
