/* The machine: its registers, and how a MachineInst describes one of its instructions. */
#ifndef LRCC_X64_FORMS_H
#define LRCC_X64_FORMS_H

#include "backend/backend.h"
#include "target/x64/x64.h"

/* The target's registers, as the allocator numbers them. */
#define AS_PHYSICAL(name) name = FIRST_PHYSICAL + X64_##name,
enum { X64_NAMED_REGISTERS(AS_PHYSICAL) };
#undef AS_PHYSICAL

enum { MM0 = FIRST_PHYSICAL + X64_MM0, K0 = FIRST_PHYSICAL + X64_K0, XMM16 = FIRST_PHYSICAL + 64 };

/* The allocator never sees the x87's registers, and the masks only in a function that uses them. */
enum { REGISTER_COUNT = X64_ST0 };
enum { CLASS_MASK = CLASS_FLOAT + 1 };

static inline bool is_mask_register(Register reg) {
    return reg - K0 < 8;
}

_Static_assert(FIRST_PHYSICAL % 16 == 0, "a register's low bits are its encoding");

#define INTEGER_REGISTERS ((RegisterSet)X64_INTEGER_REGISTERS)
#define FLOAT_REGISTERS ((RegisterSet)X64_VECTOR_REGISTERS)
#define PRESERVED_REGISTERS ((RegisterSet)X64_PRESERVED_REGISTERS)
#define MASK_REGISTERS ((RegisterSet)X64_MASK_REGISTERS)
#define CLOBBERED_REGISTERS \
    ((INTEGER_REGISTERS | FLOAT_REGISTERS | MASK_REGISTERS) & ~PRESERVED_REGISTERS)

/* In the hardware's numbering, where the low bit negates. The last two also test for a NaN, and
 * take two instructions.
 */
typedef enum Condition {
    IF_O,
    IF_B = 2,
    IF_AE,
    IF_E,
    IF_NE,
    IF_BE,
    IF_A,
    IF_S,
    IF_NS,
    IF_P,
    IF_NP,
    IF_L,
    IF_GE,
    IF_LE,
    IF_G,
    IF_FLOAT_EQUAL,
    IF_FLOAT_UNEQUAL
} Condition;

/* What the register-or-memory operand is. From MODE_POOL on, `reference` names something whose
 * address the linker or the assembler fills in.
 */
typedef enum Mode {
    MODE_REGISTER,
    MODE_MEMORY, /* base + index * scale + displacement */
    MODE_FRAME,  /* the same, with frame object `reference` as the base */
    MODE_THREAD, /* the thread pointer, at %fs:0 */
    MODE_POOL,
    MODE_SYMBOL, /* `reference` is the IR's SYMBOL leaf, here and below */
    MODE_GOT,    /* the symbol's entry in the global offset table */
    MODE_CALLEE,
    MODE_GOT_CALLEE, /* as MODE_GOT, for a call or a jump */
    MODE_TP_OFFSET,  /* base + the symbol's offset from the thread pointer */
    MODE_GOT_TP,     /* the table entry that holds that offset */
    MODE_DTP_OFFSET, /* base + the symbol's offset in its module's block */
    MODE_TLS_SYMBOL, /* what __tls_get_addr takes to find the symbol */
    MODE_TLS_MODULE, /* or that block */
    MODE_TLS_DESCRIPTOR,
    MODE_TLS_CALL,
    MODE_COUNT
} Mode;

/* Indexes into MachineInst.registers. FIELD_RM is the base of a memory operand. */
enum { FIELD_REG, FIELD_RM, FIELD_INDEX, FIELD_VVVV };

/* MachineInst.detail holds both the logarithm of the index's scale and a Condition. */
static inline uint32_t inst_scale(const MachineInst *inst) {
    return inst->detail & 3;
}

static inline Condition inst_condition(const MachineInst *inst) {
    return inst->detail >> 2;
}

static inline void inst_set_condition(MachineInst *inst, Condition condition) {
    inst->detail = (uint16_t)(inst_scale(inst) | condition << 2);
}

/* A 64-bit constant keeps its high half in `displacement`. */
static inline int64_t inst_wide_immediate(const MachineInst *inst) {
    return (int64_t)((uint64_t)(uint32_t)inst->displacement << 32 | (uint32_t)inst->immediate);
}

typedef enum FormId {
#define FORM(name, ...) FORM_##name,
#include "x64/forms.def"
#undef FORM
    FORM_COUNT
} FormId;

_Static_assert(MACHINE_FIELD_HOLDS(form, FORM_COUNT - 1), "`form` holds every one");
_Static_assert(MACHINE_FIELD_HOLDS(mode, MODE_COUNT - 1), "`mode` holds every one");
_Static_assert(MACHINE_FIELD_HOLDS(detail, IF_FLOAT_UNEQUAL << 2 | 3), "`detail` holds both parts");
_Static_assert(FORM_COPY == (FormId)MACHINE_COPY, "the allocator knows a copy by its number");

extern const uint8_t x64_form_kinds[FORM_COUNT];

static inline bool form_is_sequence(FormId form) {
    return backend_is_sequence(x64_form_kinds[form]);
}

static inline bool form_is_sse(FormId form) {
    return form >= FORM_MOVS && form <= FORM_SIMD;
}

/* What a FORM_SIMD has in its `immediate`. */
static inline int32_t simd_immediate(X64Code code, uint8_t immediate) {
    return (int32_t)(code << 8 | immediate); /* which drops any condition */
}

static inline bool form_is_x87(FormId form) {
    return form >= FORM_FLD_32;
}

/* How far the other rows of a group are from its first. */
enum { MIRROR_ROW = 1, IMMEDIATE_ROW = 2, BY_CL_ROW = 1 };

/* The widths that a form has, and how its text and bytes show them. */
typedef enum Widths {
    WIDTHS_PSEUDO,
    WIDTHS_BARE,   /* just one, not shown */
    WIDTHS_SCALAR, /* s or d; the prefix f3 or f2 */
    WIDTHS_PACKED, /* s or d; no prefix or 66 */
    WIDTHS_BWLQ,   /* the rest: b, w, l or q; the opcode's low bit, the prefix 66, or REX.W */
    WIDTHS_LQ,
    WIDTHS_Q
} Widths;

/* Those from KIND_RM on are encoded with a ModR/M byte. */
typedef enum OperandKind {
    KIND_NONE,
    KIND_REG,
    KIND_XMM,
    KIND_IN_OPCODE,
    KIND_CALLEE,
    KIND_LABEL,
    KIND_RM,
    KIND_RM8,
    KIND_RM16,
    KIND_RM32,
    KIND_RM64,
    KIND_XMM_RM,
    KIND_MEM
} OperandKind;

typedef enum Immediate {
    NO_IMM,
    IMM,      /* as wide as the operation, but at most 32 bits */
    IMM_OR_8, /* the same, or one byte with 2 added to the opcode */
    IMM_8,
    IMM_64,
    BY_CL
} Immediate;

enum FormTraits {
    CONDITIONAL = 1 << 0, /* the condition follows the text, and is added to the opcode */
    MIRRORED = 1 << 1,    /* the next row is the same with the fields exchanged */
    REX_W = 1 << 2,
    STARRED = 1 << 3,
    LEAVES = 1 << 4,        /* the function, so the epilogue comes first */
    NO_SPILL_SLOT = 1 << 5, /* memory would mean something else, or need more bytes */
    NO_MEMORY = 1 << 6,
    SHORT_FOR_RAX = 1 << 7, /* these three have a shorter encoding for one case */
    SHORT_FOR_ONE = 1 << 8,
    SHORT_FOR_REGISTER = 1 << 9,
    READS_FLAGS = 1 << 10, /* or may; so does what is CONDITIONAL */
    SETS_FLAGS = 1 << 11   /* all of them, whatever they were */
};

_Static_assert(SETS_FLAGS <= UINT16_MAX, "`traits` holds every one");

typedef struct FormOperand {
    uint8_t kind, role;
} FormOperand;

typedef struct Form {
    const char *text;
    uint32_t opcode;
    uint16_t traits;
    uint8_t widths, immediate, prefix, digit;
    FormOperand reg, rm; /* `rm` is also a callee, a label or a register in the opcode */
    bool reg_is_destination;
} Form;

extern const Form x64_forms[FORM_COUNT];

/* The relocation and the assembler's suffix for each mode that refers to something. */
typedef struct ModeInfo {
    uint32_t relocation;
    const char *suffix;
} ModeInfo;

extern const ModeInfo x64_modes[MODE_COUNT];

#endif
