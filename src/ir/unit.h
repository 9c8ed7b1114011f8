/* Part of ir.h: how values are passed, and the symbols and data of a unit. */
#ifndef LRCC_IR_UNIT_H
#define LRCC_IR_UNIT_H

#include "diag/diag.h"
#include "ir/debug.h"
#include "ir/types.h"
#include "target/target.h"

/* Whether an addend or offset is so small that a few of them still add up to a 32-bit one. */
static inline bool ir_is_small_offset(int64_t offset) {
    return offset >= -(1 << 28) && offset <= 1 << 28;
}

/* What a calling convention needs to know of a struct, union, complex number or __int128. */
typedef struct IrAggregate {
    uint64_t size;
    uint32_t alignment;
    bool is_complex;
    bool is_float;         /* it has no members, and is a floating number that has no IrType */
    bool is_static_chain;  /* one pointer, for a nested function: it has a register of its own */
    uint32_t member_count; /* none if it is too large for registers, unless it is complex */
    const struct IrMember *members;
} IrAggregate;

/* How one argument or result travels: as a scalar, or as an aggregate named by its i64 address. */
typedef struct IrPassing {
    IrType type;
    const IrAggregate *aggregate;
} IrPassing;

/* In declaration order. An array is listed by element, and a bit-field as the u8s it touches. A
 * void member is a vector that no register carries.
 */
typedef struct IrMember {
    uint32_t offset;
    IrPassing passing;
} IrMember;

/* ---- Symbols and data ---- */

typedef enum IrLinkage {
    IR_EXTERNAL,
    IR_WEAK,
    IR_COMMON,
    IR_INTERNAL,
    IR_PRIVATE /* internal, and left out of the symbol table: strings, labels */
} IrLinkage;

typedef enum IrVisibility {
    IR_VISIBLE,
    IR_INTERNAL_VISIBILITY,
    IR_HIDDEN,
    IR_PROTECTED
} IrVisibility;

typedef struct IrSymbol IrSymbol;
typedef struct IrFunction IrFunction;

/* The `size` bytes at `offset` hold symbol + addend, less the address of `minus` if there is one.
 */
typedef struct IrRelocation {
    uint64_t offset;
    uint32_t size;
    IrSymbol *symbol, *minus;
    int64_t addend;
} IrRelocation;

/* The definition of an object. The `bytes` come first and may be fewer than `size`; zeros follow.
 */
typedef struct IrData {
    uint64_t size, byte_count;
    const uint8_t *bytes;
    uint32_t relocation_count; /* in order of offset, each within `bytes` */
    const IrRelocation *relocations;
    bool is_read_only;
    bool avoids_bss; /* it takes room in the file even if it is all zeros */
} IrData;

enum { IR_DEFAULT_PRIORITY = 65536 };

/* The most bytes of one object, if they have to be written out. */
enum { IR_LARGEST_IMAGE = 1 << 30 };

struct IrSymbol {
    const char *name; /* as the linker sees it; NULL if private, when `index` tells it apart */
    uint32_t index;   /* in IrUnit.symbols */
    IrLinkage linkage;
    IrVisibility visibility;
    uint32_t alignment;  /* 0 gives a function the usual one */
    const char *section; /* NULL for the usual one */
    IrData *data;
    IrSymbol *alias; /* defines this symbol as another name for that one */
    uint32_t constructor_priority,
        destructor_priority; /* 0 if it is none, else up to the default */
    bool is_function;
    bool is_label; /* of a block whose address is taken */
    bool is_thread_local;
    bool is_defined;    /* in this unit, as far as it has been read */
    bool is_kept;       /* written out even if nothing refers to it */
    bool is_retained;   /* and the linker may not drop it either */
    TlsModel tls_model; /* the least that the source promises; the back end may know of better */

    uint32_t rank;          /* if not 0, such objects are written last, by rising rank */
    uint64_t declared_size; /* of an object without `data`, for OBJECT_SIZE; 0 if unknown */
    Location guarded_at;    /* of its definition, if -fsanitize=address may give it a red zone */

    /* What the source says of a function. */
    const char *call_message; /* to report of each call that is written out; or NULL */
    bool call_is_error;
    bool reports_only_marked;  /* the message is for calls with IR_CALL_MARKED */
    uint8_t size_arguments[2]; /* these multiply to the size of its result. From 1; 0 for none. */
    bool is_inline;
    bool is_inline_only; /* its body serves for inlining, and is never written out (C17 6.7.4p7) */
    bool always_inline, never_inline;
    bool is_opaque;      /* noipa: callers learn nothing from its body, nor it from them */
    bool avoids_plt;     /* it is called through the global offset table */
    bool has_trampoline; /* code on the stack may jump to it */
    bool is_cold;
    bool is_indirect;  /* its `alias` is called at load time, and gives the function to use */
    bool is_unguarded; /* even under -fstack-protector */
    uint16_t nop_count, nops_before;     /* room to patch at its entry, and how much comes before */
    bool realigns_stack;                 /* its caller may not have aligned it */
    bool clears_integers, clears_floats; /* it returns with zeros in the registers it may change */
    bool is_untracked;                   /* -fcf-protection does not mark its entry */
    bool is_naked;                       /* it gets no prologue, and saves no register */
    bool skips_hooks, skips_counters;    /* of -finstrument-functions and -pg; of coverage */
    bool is_library; /* the C library's function of this name, which passes may reason about */

    /* If `turn` is not 0, the back end notes the registers that the code leaves alone. */
    uint32_t turn; /* its body's */
    AsmRegisters spared_registers;
};

typedef enum IrAsmKind {
    IR_ASM_REGISTER, /* the one that `place` numbers, holding the value if there is one */
    IR_ASM_MEMORY,   /* at the value */
    IR_ASM_CONSTANT, /* the value, which must have become a leaf by the time of selection */
    IR_ASM_FLAG      /* `place` is a condition, in the hardware's numbering */
} IrAsmKind;

typedef struct IrAsmOperand {
    uint8_t kind, place;
    uint8_t size; /* at most 8; it picks a register's name */
    bool is_output;
} IrAsmOperand;

/* Inline assembly. In an ASM's text, %[2] or %[k2] is an operand, with any modifier as gcc has
 * them;
 * %[l0] is the first label; %= is a number of its own; and %% is a %. If there are labels, the last
 * operand is an output that says which was taken, counting from 1.
 */
typedef struct IrAsm {
    const AsmRules *rules; /* which number the registers */
    const char *text;
    Position position;  /* for the assembler's messages; the file may be NULL */
    uint64_t clobbered; /* registers that may change early, by bit; on a stack, inputs it pops */
    uint32_t label_count;
    const IrAsmOperand *operands;
} IrAsm;

/* A run of plain text, or else an escape. */
typedef struct IrAsmPiece {
    const char *text;
    size_t length;
    char modifier; /* or 0 */
    uint32_t index;
} IrAsmPiece;

IrAsmPiece ir_asm_next_piece(const char **text);

/* The symbols of one translation unit. One that is zeroed but for its target is empty. */
typedef struct IrUnit {
    const Target *target;
    Arena arena; /* also holds names, data and aggregates */
    VECTOR(IrSymbol *) symbols;
    VECTOR(const IrAsm *) assembly; /* outside functions, to be written as it is */
    bool needs_assembler;           /* there is some, or an ASM with text */
    bool renames_library;   /* memset or memmove has another link name, so no pass may add calls of
                               them */
    bool has_trampolines;   /* some symbol has one, so the stack must be executable */
    bool has_call_messages; /* some symbol has one */
    CpuFeatures features;   /* that the command line allows */
    AsmRegisters fixed_registers; /* no function keeps its own values in these */
    IrDebug debug;
} IrUnit;

/* Adds a symbol, which keeps `name` without copying it. */
IrSymbol *ir_symbol_new(IrUnit *unit, const char *name, IrLinkage linkage);
void ir_unit_free(IrUnit *unit);

static inline bool ir_symbol_is_internal(const IrSymbol *symbol) {
    return symbol->linkage == IR_INTERNAL || symbol->linkage == IR_PRIVATE;
}

#endif
