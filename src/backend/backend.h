/* The parts of a back end that are the same for any 64-bit machine.
 *
 * A machine's folder runs the steps of compiling a function, and calls on these in roughly the
 * order in which they stand here. What one needs to know of the machine, it takes as a table.
 *
 *   Before selection, on IR    stack_guard.c, checks.c, expand.c, switch.c, exceptions.c,
 *                              edges.c, small_objects.c, vectors.c
 *   During selection           select.h, defer.c, parallel_copy.c
 *   After register allocation  spared_registers.c, frame.c, tail_merge.c, block_layout.c
 *   Throughout, under -g       track_*.c, which track.h explains
 */
#ifndef LRCC_BACKEND_H
#define LRCC_BACKEND_H

#include "backend/select.h"
#include "codegen/codegen.h"

static inline bool backend_optimizes(const CodegenOptions *options, const IrFunction *function) {
    return options->optimize && function->is_ssa && !(function->options & CODE_UNOPTIMIZED);
}

/* A machine keeps this memory from one function to the next. */
static inline void backend_start_function(MachineFunction *machine, Arena *arena,
                                          const IrFunction *function) {
    arena_reset(arena);
    regalloc_start_function(machine, function);
}

static inline void backend_free_function(MachineFunction *machine, Arena *arena) {
    regalloc_free_function(machine);
    arena_free(arena);
}

/* ---- The stack frame ---- */

enum { STACK_ALIGNMENT = 16, LARGEST_FRAME = INT32_MAX - (1 << 29) };

/* Some memory in the frame. Once the frame is laid out, it is at `offset` from the frame's base. */
typedef struct FrameObject {
    uint64_t size;
    uint32_t alignment;
    const IrSlot *slot; /* gives its lifetime; NULL for the back end's own */
    bool is_incoming; /* the caller made it, and `offset` starts as its place among the arguments */
    int64_t offset;
} FrameObject;

/* Frame object 0 is where the outgoing arguments end, and so where alloca's memory starts. */
enum { OUTGOING_END = 0 };

typedef struct Frame {
    VECTOR(FrameObject) objects;
    uint64_t incoming_size, outgoing_size, outgoing_alignment;
    IrValue guard;          /* the slot of the stack protector's canary, if there is one */
    IrValue exception_word; /* the slot where landing pads leave an exception, if there is one */
    uint32_t exception_object;
    bool has_calls;
    bool avoids_red_zone; /* an asm might write below the stack pointer */
    bool has_pointer; /* a frame pointer is the base, and not allocatable; else the stack pointer */
    uint64_t whole_size; /* the most that the stack grows by, but for alloca */
    bool has_alloca;
    bool is_dynamic;  /* the stack pointer moves after the prologue */
    bool can_realign; /* so objects may want more than STACK_ALIGNMENT */

    uint32_t first_spill_object;
    uint64_t local_size; /* of slots and spills */
} Frame;

uint32_t backend_add_frame_object(Frame *frame, Arena *arena, FrameObject object);

/* Such an object lies just above the outgoing arguments. The stack pointer is rounded down for its
 * sake, and is its base.
 */
static inline bool backend_is_realigned(const FrameObject *object) {
    return object->alignment > STACK_ALIGNMENT;
}

/* The room that an object takes. */
static inline uint64_t backend_padded_size(const FrameObject *object) {
    return align_up(MAX(MIN(object->size, (uint64_t)LARGEST_FRAME), 1), object->alignment);
}

void backend_add_spill_slots(Frame *frame, const MachineFunction *machine, Arena *arena);

/* Gives the realigned objects their final offsets, and counts them among the outgoing arguments. */
void backend_place_realigned_objects(Frame *frame, Arena *arena);

/* Places the other objects, but for the incoming ones, from `start` on. Gives their end.
 * Each offset is for now a distance from the base: up from the stack pointer to the object's start,
 * or down from the frame pointer to its padded end.
 */
uint64_t backend_place_frame_objects(Frame *frame, const MachineFunction *machine, Arena *arena,
                                     uint64_t start);

/* Appends where each slot is, for debug information. The objects have their final offsets, and the
 * stack pointer, before any rounding, is `stack_depth` below the canonical frame address. The
 * frame's base is `base_depth` below that address.
 */
void backend_report_slots(const Frame *frame, const IrFunction *function, int64_t base_depth,
                          int64_t stack_depth, ObjCode *code);

/* ---- Rewriting the IR ---- */

/* A SWITCH with this `detail` is a jump table: its operand is an i64 index that is in range. */
enum { SWITCH_BY_TABLE = 1 };

/* A BRANCH with this `detail` is taken if the canary at its operand has changed. */
enum { BRANCH_IF_SMASHED = 1 };

/* Gives its address. This adds a value, so it is not for use during selection. */
IrValue backend_runtime_function(IrFunction *function, ObjRuntimeFunction which);

/* A builder that inserts just after the parameters. */
IrBuilder backend_builder_at_entry(IrFunction *function);

/* Sets Frame.guard if the function needs a canary. The machine is to store that on entry. */
void backend_add_stack_guard(IrFunction *function, Frame *frame);

/* Turns the sanitizers' checks into branches and calls, for a machine that has no better way. */
void backend_expand_checks(IrFunction *function, Arena *arena, const Target *target);

/* Rewrites the instruction that the builder is before. Gives the value that replaces it, or IR_NONE
 * to keep it. What is built for an operation on vectors is expanded in turn.
 */
typedef IrValue Expander(IrBuilder *builder, IrInst inst);

/* What a machine does about the operations that it lacks. NULL for the others. */
typedef struct Expanders {
    Expander *on_vectors, *by_op[IR_OP_COUNT];
} Expanders;

/* Also removes what no machine has, such as a switch that is not a jump table. */
void backend_expand_operations(IrFunction *function, Frame *frame, Arena *arena,
                               const Expanders *expanders);

/* For a machine with no such instruction. */
IrValue backend_expand_popcount(IrBuilder *builder, IrInst inst);

/* For an operation that works lane by lane; for a conversion, or a shift by a vector; for any
 * shuffle.
 */
IrValue backend_vector_by_halves(IrBuilder *builder, IrInst inst);
IrValue backend_vector_by_lanes(IrBuilder *builder, IrInst inst);
IrValue backend_shuffle_in_memory(IrBuilder *builder, IrInst inst);

/* Gives every edge a block where its copies can go. Those left empty are not written out. */
void backend_split_critical_edges(IrFunction *function);

/* Sets the blocks' frequencies without finding loops, for a function that has not been optimized.
 */
void backend_guess_frequencies(IrFunction *function, Arena *arena);

/* For small code: an instruction takes as much room in a cold block as in a hot one. */
void backend_flatten_frequencies(IrFunction *function);

/* ---- Small structs that travel in registers ---- */

/* What the arguments so far have taken. Starts zeroed. */
typedef struct AbiState {
    uint32_t integer_count, float_count;
    uint64_t stack_size, stack_alignment;
    bool is_microsoft; /* the convention of ms_abi */
} AbiState;

enum { MOST_REGISTER_PARTS = 4 };

/* Some bytes of a value, which one register carries. */
typedef struct RegisterPart {
    uint32_t offset, size;
    RegisterClass class;
} RegisterPart;

typedef struct RegisterParts {
    uint32_t count; /* 0 if the value travels in any other way */
    RegisterPart items[MOST_REGISTER_PARTS];
} RegisterParts;

typedef struct CallingConvention {
    RegisterParts (*place_result)(AbiState *state, IrPassing result);
    RegisterParts (*place_argument)(AbiState *state, IrPassing argument);
} CallingConvention;

/* The variables that hold the parts of an aggregate on its way to or from registers. */
typedef struct PartVariables {
    IrValue variables[MOST_REGISTER_PARTS];
} PartVariables;

/* One for each of the function's last slots. */
typedef VECTOR(PartVariables) PromotedSlots;

PromotedSlots backend_promote_small_objects(IrFunction *function, Arena *arena,
                                            const CallingConvention *convention);

/* The variables that hold the parts of the aggregate at `address`, or NULL if it is in memory. */
static inline const IrValue *backend_part_variables(const PromotedSlots *promoted,
                                                    const IrFunction *function, IrValue address) {
    const IrInst *leaf = &function->insts[address];
    uint32_t first = function->slots.count - promoted->count;
    return leaf->op == IR_SLOT && leaf->slot->index >= first
               ? promoted->items[leaf->slot->index - first].variables
               : NULL;
}

/* ---- Symbols, slots and tables, for instruction selection ---- */

/* Whether the symbol is sure to be defined in this program or library, and not overridden. */
static inline bool backend_is_in_module(const IrSymbol *symbol, bool is_shared) {
    return (symbol->is_defined && !is_shared) || ir_symbol_is_internal(symbol) ||
           (symbol->visibility != IR_VISIBLE && (symbol->is_defined || symbol->linkage != IR_WEAK));
}

/* The faster of what the source states and what is known. */
static inline TlsModel backend_tls_model(const IrSymbol *symbol, bool is_shared) {
    bool is_local = backend_is_in_module(symbol, is_shared);
    TlsModel known = is_shared ? (is_local ? TLS_LOCAL_DYNAMIC : TLS_GLOBAL_DYNAMIC)
                               : (is_local ? TLS_LOCAL_EXEC : TLS_INITIAL_EXEC);
    return MAX(known, symbol->tls_model);
}

typedef struct SlotState {
    uint32_t object; /* in the frame, or 0 until it is used */
    Register base;   /* holds its address, if it needs more alignment than the stack has */
} SlotState;

static inline uint32_t backend_slot_object(Frame *frame, Arena *arena, SlotState *state,
                                           const IrSlot *slot) {
    if (!state->object)
        state->object = backend_add_frame_object(
            frame, arena, (FrameObject){slot->size, MAX(slot->alignment, 1), .slot = slot});
    return state->object;
}

/* These give a number in the pool. `known` finds the constants that are there, by their bits. */
uint32_t backend_pool_constant(ObjCode *code, Arena *arena, Map *known, uint32_t size,
                               uint64_t low_bits);
uint32_t backend_add_jump_table(ObjCode *code, Arena *arena, const IrBlock *block,
                                const IrCases *cases);

/* ---- Interprocedural register allocation ---- */

/* After allocation: all that some instruction names, or uses without naming. */
RegisterSet backend_touched_registers(const MachineFunction *machine);

/* Those that a call is known to leave alone, by its callee's `spared_registers`. */
RegisterSet backend_spared_registers(const IrFunction *caller, const IrInst *call);

/* ---- The order of the blocks ---- */

/* What block layout needs to know of a form of instruction. */
typedef enum FormKind {
    PLAIN_FORM,
    GOTO_FORM,
    BRANCH_FORM,
    INDIRECT_JUMP_FORM,
    RETURN_FORM,
    SEQUENCE_FORM,        /* stands for several instructions, and must not be written twice */
    LABELED_SEQUENCE_FORM /* and defines one label */
} FormKind;

static inline bool backend_is_sequence(FormKind kind) {
    return kind == SEQUENCE_FORM || kind == LABELED_SEQUENCE_FORM;
}

/* A flag on a branch: it needs a label on both of its targets, even on the one that comes next. */
enum { BACKEND_JUMPS_BOTH_WAYS = MACHINE_FIRST_FREE_FLAG };
_Static_assert(MACHINE_FIELD_HOLDS(flags, BACKEND_JUMPS_BOTH_WAYS), "`flags` holds every one");

/* How a block is written out. */
typedef struct BlockPlan {
    uint32_t target; /* the block that a jump here should go to: itself, unless it is empty */
    uint32_t rank;   /* a jump goes backward unless this rises */
    uint32_t label;
    uint32_t next_alias; /* a list, from each target, of the blocks with symbols that lead to it */
    bool is_jumped_to;
    bool repeats_target; /* it ends in a copy of the block that it would jump to */
    uint32_t loop_end;   /* if a hot loop starts here, the position after it in the order; else 0 */
    bool has_frame, makes_frame;
} BlockPlan;

/* The machine fills in the first part. */
typedef struct BlockLayout {
    const MachineFunction *machine;
    Arena *arena;
    const uint8_t *form_kinds; /* by form */
    bool optimize;
    bool small;            /* no padding or duplication */
    bool has_inner_labels; /* there is a LABELED_SEQUENCE_FORM */
    bool has_epilogue;
    bool has_short_epilogue; /* so it is worth duplicating */
    uint32_t first_label;    /* the prologue defines those before it */

    BlockPlan *blocks;      /* by block index */
    VECTOR(uint32_t) order; /* the indexes of the blocks that are written out */
    uint32_t label_count;   /* up to the end of the last */
} BlockLayout;

/* The last changes to the blocks before selection. Without optimization, the flow is empty. */
IrFlow backend_prepare_flow(const BlockLayout *layout, IrFunction *function,
                            const CallingConvention *convention, PromotedSlots *promoted);

/* This gives `machine` a copy of its `ir` with further blocks, and no predecessors. It comes before
 * the next for small code, and else after it.
 */
void backend_merge_tails(BlockLayout *layout, MachineFunction *machine, uint16_t goto_form);

/* Shrink-wrapping. `needs_frame` marks the blocks that use the frame, by index, and is changed.
 * With NULL, the prologue is on entry.
 */
void backend_place_prologue(BlockLayout *layout, bool *needs_frame);

/* Comes after that. Labels are numbered in the order in which they are to be written: for each
 * block its own, if it is jumped to, then its aliases', then those in its sequences.
 */
void backend_lay_out_blocks(BlockLayout *layout);

/* Tail duplication: whether a jump to this block should be replaced by a copy of it. */
bool backend_duplicates_block(const BlockLayout *layout, uint32_t block);

static inline MachineInst *backend_block_begin(const MachineFunction *machine, uint32_t block) {
    return machine->insts.items + machine->block_starts[block];
}

static inline MachineInst *backend_terminator(const MachineFunction *machine, uint32_t block) {
    return backend_block_begin(machine, block + 1) - 1;
}

static inline uint32_t backend_successor(const MachineFunction *machine, uint32_t block,
                                         uint32_t successor) {
    return ir_successor(machine->ir->layout.items[block], successor)->index;
}

static inline bool backend_is_self_copy(const MachineInst *inst) {
    return inst->form == MACHINE_COPY && inst->registers[0] == inst->registers[1];
}

/* Which way a branch should jump, given the block that comes next in memory: 0 or 1. */
static inline uint32_t backend_taken_successor(const BlockLayout *layout, uint32_t block,
                                               uint32_t next) {
    const IrBlock *source = layout->machine->ir->layout.items[block];
    const IrBlock *first = ir_successor(source, 0), *second = ir_successor(source, 1);
    return layout->blocks[first->index].target == next ||
           (layout->blocks[second->index].target != next && second->frequency > first->frequency);
}

void backend_finish_jump_tables(const BlockLayout *layout, ObjCode *code);

/* ---- Text ---- */

typedef struct AsmSyntax {
    const void *context;
    void (*write_operand)(const void *context, Buffer *out, char modifier, uint32_t index);
    /* A line that sets an operand to the number of a label. */
    void (*write_choice)(const void *context, Buffer *out, uint32_t index, uint32_t label);
    const char *jump;
} AsmSyntax;

/* `index` counts the function's asms. */
void backend_write_asm(Buffer *out, const IrFunction *function, IrValue value, uint32_t index,
                       const AsmSyntax *syntax);
void backend_write_asm_constant(Buffer *out, const IrInst *leaf, uint32_t size, bool negates);

typedef struct NamedRegister {
    Register reg;
    const char *name;
} NamedRegister;

typedef VECTOR(NamedRegister) NamedRegisters;

typedef struct ListingWriter {
    void *state;
    void (*write_inst)(void *state, Buffer *out, const MachineInst *inst);
    void (*write_register)(Buffer *out, Register reg);
} ListingWriter;

/* For the views: the first after selection, and the second at the end. */
NamedRegisters backend_name_registers(const IrFunction *function, const ValueState *values,
                                      Arena *arena);
const Listing *backend_list(const BlockLayout *layout, NamedRegisters names, ListingWriter writer);

/* ---- Variable tracking, for an optimized function that has notes ---- */

typedef struct Tracker Tracker;

typedef struct TrackingRules {
    uint64_t registers;          /* by bit, those that a debugger can read */
    uint64_t argument_registers; /* likewise */
    int32_t (*dwarf_number)(Register physical);
    const uint8_t *form_kinds;
} TrackingRules;

/* Just before selection. Until the end, no instruction's `location` is one. */
Tracker *backend_start_tracking(MachineFunction *machine, IrFunction *function, const Frame *frame,
                                const TrackingRules *rules, Arena *arena);

/* What selection is to use as the location of the instructions for a value. */
Location backend_track_origin(IrValue value);

/* Ahead of that: the latest instructions have left the value in `reg`. */
void backend_track_result(Tracker *tracker, IrValue value, Register reg);

/* The value arrives in a register, or with NO_REGISTER in a frame object. */
void backend_track_parameter(Tracker *tracker, IrValue value, Register physical, uint32_t object);

/* After selection; and after the frame is laid out. */
void backend_track_selection(Tracker *tracker, const ValueState *values);
void backend_track_allocation(Tracker *tracker);

/* Emission then records a line for each step. Its location is an instruction's, plus one of these.
 */
typedef enum StepKind {
    STEP_INST,
    STEP_BEFORE_BLOCK, /* for the function's start, and for code ahead of a block's first
                          instruction */
    STEP_AFTER_CALL,   /* or after a tail call */
    STEP_ELSEWHERE /* for code after the blocks. There a STEP_INST is for an instruction's stub. */
} StepKind;

enum { STEP_KIND_COUNT = STEP_ELSEWHERE + 1 };

/* Needs the code's slots. Gives it its true lines, and its `tracking`. */
void backend_finish_tracking(Tracker *tracker, int64_t base_depth, RegisterSet epilogue_clobbers,
                             ObjCode *code);

#endif
