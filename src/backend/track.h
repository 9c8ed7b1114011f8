/* Variable tracking: finds, for each instruction of optimized code, where a debugger can find each
 * variable of the source. It only watches the back end, and changes no code.
 *
 * It answers two questions apart. The IR's notes (ir/notes.h) say which *value* a variable has, and
 * the allocated instructions say which *places*, registers and spill slots, hold a value. Each is a
 * forward data-flow problem in which a fact must hold on every path.
 *
 *   track_code.c      puts the notes among the machine instructions, and sums up what each one
 * writes track_bindings.c  which value each variable has, where each block starts track_places.c
 * which value each place holds there track_describe.c  an expression for a value: its place, or how
 * to compute it from other values track_ranges.c    follows both through the code as it was written
 * out, and reports the changes
 */
#ifndef LRCC_BACKEND_TRACK_H
#define LRCC_BACKEND_TRACK_H

#include "backend/backend.h"

/* Places are numbered: the registers, and then the spill slots as far as there are numbers. */
enum { MOST_TRACKED_REGISTERS = 64, NO_PLACE = 192 };

/* What a place holds: 0, or twice a value, plus 1 if only its low 4 bytes are there. */
typedef uint32_t Content;

/* Variable 0 is bound, to FRESH, while the frame's memory is up to date. */
enum { FRAME_IS_FRESH = 0, FRESH = 1 };

enum TrackedFlags {
    TRACKED_CALL = 1 << 0,
    TRACKED_EXIT = 1 << 1,
    TRACKED_SEQUENCE = 1 << 2,
    TRACKED_LOSES_ALL = 1 << 3 /* no place can be trusted after it */
};

typedef struct TrackedInst {
    uint64_t clobbers;    /* by bit, the registers that it writes, but for `target` */
    Content content;      /* what `target` gets, unless that is a copy of `source` */
    IrValue origin;       /* the instruction of the IR that it is part of */
    uint32_t first_event; /* of those that come just before it */
    uint32_t block, constraint;
    uint8_t target, source, width, flags;
} TrackedInst;

typedef struct Binding {
    uint32_t variable;
    IrValue value;
} Binding;

/* In order of variable. Blocks share them, so they never change. */
typedef struct Bindings {
    const Binding *items;
    uint32_t count;
} Bindings;

typedef struct TrackedParameter {
    IrValue value;
    Register physical; /* or else it is in this frame object: */
    uint32_t object;
} TrackedParameter;

struct Tracker {
    const TrackingRules *rules;
    MachineFunction *machine;
    IrFunction *function;
    const Frame *frame;
    Arena *arena;
    const ValueState *values;
    VECTOR(TrackedParameter) parameters;
    VECTOR(IrValue) phis; /* one for each of MachineFunction.probes */

    /* These keep the code as it was before tail merging. */
    TrackedInst *insts; /* with one more, for the end of the events */
    const uint32_t *block_starts;
    VECTOR(IrNote) events; /* statements and bindings */
    uint32_t register_count, place_count;
    uint64_t tracked_registers;
    bool *is_in_frame; /* by slot */
    bool has_lost_stores;

    /* By variable. */
    uint32_t *next_piece;    /* from a whole variable through its pieces, in order of offset */
    uint32_t *binding_count; /* at most */

    /* By block index: what holds at its start. */
    Bindings *bindings;
    Content **contents;

    int64_t base_depth; /* of the frame's base, below the canonical frame address */
    bool has_epilogue;
    const ObjSlot *slots;
};

static inline const IrDebugVariable *tracked_variable(const Tracker *tracker, uint32_t number) {
    return &tracker->function->notes->variables.items[number];
}

/* ---- track_code.c ---- */

uint32_t track_place_of(const Tracker *tracker, Register reg);

/* ---- track_bindings.c ---- */

void track_find_bindings(Tracker *tracker);

/* ---- track_places.c ---- */

void track_find_contents(Tracker *tracker);

/* What the instruction's target gets. */
static inline Content track_result(const Tracker *tracker, const TrackedInst *inst,
                                   const Content *contents) {
    if (inst->source == NO_PLACE)
        return inst->content;
    Content copied = contents[inst->source];
    bool is_cut = inst->width < ir_type_size(ir_type(tracker->function, copied / 2));
    return copied | is_cut;
}

/* ---- track_describe.c ---- */

/* An expression has used a value where it is, or has missed it if that is NO_PLACE. */
typedef struct Dependence {
    IrValue value;
    uint32_t place;
} Dependence;

typedef struct Describer {
    const Tracker *tracker;
    Content *contents;      /* by place */
    uint8_t *holder_counts; /* by value */
    VECTOR(ObjTerm) terms;
    VECTOR(Dependence) dependences;
    Map used_symbols;
} Describer;

/* Appends terms for the low `size` bytes of a value, or says that it cannot. Only a result that
 * `is_whole` may be other than an integer.
 */
bool track_describe(Describer *describer, IrValue value, uint32_t size, bool is_whole);

#endif
