/* What the steps of the x86-64 back end share. compile.c lists them. */
#ifndef LRCC_X64_PRIVATE_H
#define LRCC_X64_PRIVATE_H

#include "backend/backend.h"
#include "x64/assemble.h"
#include "x64/checks.h"
#include "x64/x64.h"

/* A flag on a call or a return: vzeroupper comes first. While the upper halves of the vector
 * registers are in use, code that does not know of AVX runs slowly.
 */
enum { CLEARS_UPPER_HALVES = BACKEND_JUMPS_BOTH_WAYS << 1 };

/* Flags on a call, for control_flow.c. */
enum { IS_UNTRACKED = CLEARS_UPPER_HALVES << 1, RETURNS_BY_JUMP = IS_UNTRACKED << 1 };
_Static_assert(MACHINE_FIELD_HOLDS(flags, RETURNS_BY_JUMP), "`flags` holds every one");

/* What the prologue does, once the frame is laid out. */
typedef struct Prologue {
    uint32_t saved;                      /* registers, by number: pushed after any frame pointer */
    int32_t saved_size;                  /* in bytes */
    int32_t reserved;                    /* then subtracted from rsp */
    uint32_t saved_vectors, vector_area; /* under ms_abi: by number from xmm0, and a frame object */
} Prologue;

/* What a FORM_ASM refers to. A constant's `reference` is its leaf. */
typedef struct SelectedAsm {
    IrValue value;
    const MachineInst *operands;
} SelectedAsm;

/* A catching call that has been written out. */
typedef struct Landing {
    uint32_t return_label;
    uint32_t x87_result_count;
} Landing;

struct X64 {
    CodegenOptions options;
    Arena arena; /* for one function */
    IrFunction *function;
    bool optimize;          /* this function */
    bool needs_outer_frame; /* see boundary.c */
    RegisterSet spoiled_by_tail_calls;
    MachineFunction machine;
    Frame frame;
    Prologue prologue;
    BlockLayout layout;
    Assembler assembler;
    NamedRegisters variable_registers; /* for the listing */
    VECTOR(SelectedAsm) asms;
    PromotedSlots promoted;
    VECTOR(Landing) landings;
    Checks checks;
    Tracker *tracker; /* NULL unless variables are tracked */
    CodegenError asm_error, bad_intrinsic;
    CodegenError forbidden_use;
};

static inline bool has_option(const X64 *x64, CodeOptions options) {
    return x64->function->options & options;
}

static inline uint32_t frame_add_object(X64 *x64, FrameObject object) {
    return backend_add_frame_object(&x64->frame, &x64->arena, object);
}

extern const IrVectorMachine x64_vector_machine;
ObjProperty x64_protection_property(CodegenOptions options);
const Listing *x64_listing(void *state);

void move_floats_as_integers(X64 *x64);
void expand_operations(X64 *x64);
void select_instructions(X64 *x64);

/* simd/registers.c: before allocation, and if that gave true, after it. */
bool offer_more_registers(X64 *x64);
void restore_register_numbers(X64 *x64);

void shorten_instructions(X64 *x64);

/* loop_alignment.c. The position is that of the loop's first block in the layout's order. */
void align_loop(X64 *x64, uint32_t position);

bool lay_out_frame(X64 *x64);
void report_slots(X64 *x64);
void place_prologue(X64 *x64);
void emit_frame_pointer(X64 *x64);
void emit_prologue(X64 *x64);
void emit_epilogue(X64 *x64);

/* These assemble an operation on whole registers, whose form writes its register-or-memory field.
 */
void emit_on(X64 *x64, FormId form, Register reg, int32_t immediate);
void emit_between(X64 *x64, FormId form, Register target, Register source);

/* control_flow.c. These write nothing unless branches are tracked. */
void emit_branch_target(X64 *x64);
void emit_target_at_labels(X64 *x64, uint32_t block);

/* boundary.c */
void emit_boundary_entry(X64 *x64);
void emit_register_clearing(X64 *x64);

/* What a function with ms_abi preserves besides the usual registers. */
#define MICROSOFT_PRESERVED (REGISTER_BIT(RSI) | REGISTER_BIT(RDI) | REGISTER_BIT(XMM0) * 0xffc0)

/* microsoft.c. The first gives the integer registers to push besides the usual ones. */
uint32_t microsoft_plan_saves(X64 *x64);
void microsoft_move_vectors(X64 *x64, bool saves);

bool probe_needs_frame_pointer(const IrFunction *function);
bool prologue_probes(const X64 *x64);
void emit_probing_prologue(X64 *x64, int64_t depth);
void emit_probing_loop(X64 *x64);

/* Tells the unwinder that the code from here on runs with the frame, or without it. */
void describe_frame(X64 *x64, bool has_frame);

void emit_function(X64 *x64);
void emit_inst(X64 *x64, MachineInst inst); /* its operands may be spill slots or frame objects */
void emit_asm(X64 *x64, uint32_t index);
void emit_tls_lookup(X64 *x64, const MachineInst *lookup);
void emit_return_label(X64 *x64, const MachineInst *call);
void emit_landing_pads(X64 *x64);
void name_frame_object(const X64 *x64, MachineInst *inst, uint32_t object);

/* ---- track.c ---- */

void start_tracking(X64 *x64);
void finish_tracking(X64 *x64, int64_t base_depth);
void emit_step(X64 *x64, const MachineInst *inst, StepKind kind);

/* ---- spared_registers.c ---- */

RegisterSet spoiled_by_call(const IrFunction *caller, const IrInst *call);
void publish_spared_registers(X64 *x64);

#endif
