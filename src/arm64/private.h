/* What the steps of the AArch64 back end share. compile.c lists them. */
#ifndef LRCC_ARM64_PRIVATE_H
#define LRCC_ARM64_PRIVATE_H

#include "arm64/arm64.h"
#include "arm64/forms.h"

/* A branch whose distance is filled in once all labels are known. */
typedef struct Fixup {
    uint32_t address, label;
    OperandKind kind;
} Fixup;

/* Turns finished instructions into the body of an ObjCode, as bytes or as text. */
typedef struct Assembler {
    ObjFormat format;
    const IrFunction *function; /* whose leaves name the symbols */
    ObjCode code;
    uint32_t address; /* in machine code, even if text is being written */
    Location location;
    VECTOR(uint32_t) label_addresses; /* on the heap, as are the other vectors */
    VECTOR(Fixup) fixups;
} Assembler;

/* What the prologue does, once the frame is laid out. */
typedef struct Prologue {
    uint64_t saved;   /* registers, by number, besides the frame record */
    int32_t top_size; /* of those and the frame record; 0 if there is no record */
    int32_t reserved; /* below them */
} Prologue;

/* What a FORM_ASM refers to. */
typedef struct SelectedAsm {
    IrValue value;
    Register *registers;   /* by operand: it, or its address */
    Register stand_ins[2]; /* for the scratch registers, if operands are in those */
} SelectedAsm;

typedef struct Arm64 {
    CodegenOptions options;
    Arena arena; /* for one function */
    IrFunction *function;
    bool optimize; /* this function */
    MachineFunction machine;
    Frame frame; /* it `has_pointer` only if objects are found through that */
    bool needs_record;
    Prologue prologue;
    BlockLayout layout;
    Assembler assembler;
    OperandKind shortest_branch; /* of the labels: a branch that reaches less goes round a jump */
    PromotedSlots promoted;
    RegisterSet spoiled_by_tail_calls;
    IrValue secret; /* the symbol of the stack protector's */
    NamedRegisters variable_registers;
    VECTOR(SelectedAsm) asms;
    VECTOR(uint32_t) return_labels; /* of the calls that catch */
    Tracker *tracker;               /* NULL unless variables are tracked */
    CodegenReport report;
} Arm64;

/* Whether the instructions of different statements may change places, or become one. */
static inline bool arm64_mixes_statements(const Arm64 *arm64) {
    return arm64->optimize && !arm64->options.debug;
}

extern const uint8_t arm64_form_kinds[FORM_COUNT];
extern const ObjMachine arm64_obj_machine;
extern const IrVectorMachine arm64_vector_machine;

static inline uint32_t arm64_add_object(Arm64 *arm64, uint64_t size, uint32_t alignment) {
    return backend_add_frame_object(&arm64->frame, &arm64->arena,
                                    (FrameObject){.size = size, .alignment = alignment});
}

/* ---- The steps ---- */

void arm64_expand_operations(Arm64 *arm64);
void arm64_share_values(Arm64 *arm64, const IrFlow *flow);
void arm64_select_instructions(Arm64 *arm64);
void arm64_hoist_tables(Arm64 *arm64, const IrFlow *flow);
void arm64_reorder(MachineFunction *machine);
void arm64_improve_code(MachineFunction *machine);
bool arm64_lay_out_frame(Arm64 *arm64); /* says whether it is small enough */
void arm64_place_prologue(Arm64 *arm64);
void arm64_emit_function(Arm64 *arm64);

/* ---- assemble.c, encode.c and print.c. An instruction has only physical registers by now. ---- */

void arm64_start_assembly(Assembler *assembler);
void arm64_assemble(Assembler *assembler, MachineInst inst);
void arm64_define_label(Assembler *assembler, const IrSymbol *symbol);
void arm64_note_location(Assembler *assembler, Location location);
void arm64_note_unwind(Assembler *assembler, ObjUnwindKind kind, Register reg, int64_t value);
void arm64_free_assembler(Assembler *assembler);

/* Gives the kind of a label that was too far, or KIND_NONE. */
OperandKind arm64_resolve_branches(Assembler *assembler);

uint32_t arm64_branch_bits(OperandKind kind, int64_t distance);
void arm64_encode(Assembler *assembler, const MachineInst *inst);
void arm64_relocate(Assembler *assembler, const MachineInst *inst, uint32_t type);
void arm64_print(const Assembler *assembler, Buffer *out, const MachineInst *inst);
void arm64_print_register(Buffer *out, Register reg, char letter);
void arm64_print_vector(Buffer *out, Register reg, uint32_t size,
                        uint32_t lane); /* or 0: a scalar */

static inline char arm64_size_letter(uint32_t size) {
    return "bhsdq"[__builtin_ctz(size)];
}

/* neon.c */
uint32_t arm64_encode_neon(const MachineInst *inst);
void arm64_print_neon(Buffer *out, const MachineInst *inst);
/* ---- spared_registers.c ---- */

RegisterSet arm64_spared_by_call(const IrFunction *caller, const IrInst *call);
void arm64_publish_spared_registers(const Arm64 *arm64);

/* ---- sequences.c ---- */

/* Takes any instruction but a terminator, and writes as many as that needs. */
void arm64_emit(Arm64 *arm64, MachineInst inst);

/* Turns a copy into the move, load or store that it is, and a frame object into its address. */
MachineInst arm64_resolve(const Arm64 *arm64, MachineInst inst);

/* ---- frame.c ---- */

void arm64_emit_prologue(Arm64 *arm64);
void arm64_emit_epilogue(Arm64 *arm64);

/* Tells the unwinder that the code from here on runs with the frame, or without it. */
void arm64_describe_frame(Arm64 *arm64, bool has_frame);
void arm64_report_slots(Arm64 *arm64);

/* ---- protect.c and boundary.c ---- */

ObjProperty arm64_protection_property(CodegenOptions options);

/* By block, whether it starts with a mark for indirect jumps. NULL if marks are not wanted. */
const bool *arm64_find_jump_targets(Arm64 *arm64);
void arm64_mark_target(Arm64 *arm64, FormId mark);
void arm64_sign_return(Arm64 *arm64, FormId form);

/* Lowers sp by a multiple of 16, which is in the second scratch register. */
void arm64_emit_probes(Arm64 *arm64);

void arm64_emit_entry(Arm64 *arm64);
void arm64_clear_registers(Arm64 *arm64);

/* ---- track.c ---- */

extern const TrackingRules arm64_tracking_rules;
int32_t arm64_dwarf_number(Register physical);
void arm64_note_step(Arm64 *arm64, const MachineInst *inst, StepKind kind);

/* ---- asm.c and expand_vector.c ---- */

void arm64_emit_asm(Arm64 *arm64, uint32_t index);
IrValue arm64_expand_vector_operation(IrBuilder *builder, IrInst inst);

#endif
