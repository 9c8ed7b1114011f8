/* Variable tracking: finds, for each instruction of optimized code, where a debugger can find each
 * variable of the source. It only watches the back end, and changes no code.
 *
 * It answers two questions apart. The IR's notes (ir/notes.h) say which *value* a variable has, and
 * the allocated instructions say which *places*, registers and spill slots, hold a value. Each is a
 * forward data-flow problem in which a fact must hold on every path.
 *
 *   track_code.c      puts the notes among the machine instructions, and sums up each of those
 *   track_bindings.c  which value each variable has, where each block starts
 *   track_places.c    which value each place holds there
 *   track_describe.c  an expression for a value: its place, or how to compute it from others
 *   track_ranges.c    follows both through a block, and reports each change of location
 *   track_walk.c      takes that through the code as it was written, with its lines and calls
 */
#ifndef LRCC_BACKEND_TRACK_H
#define LRCC_BACKEND_TRACK_H

#include "backend/backend.h"

/* Places are numbered: the registers, and then the spill slots as far as there are numbers. */
enum { MOST_PLACES = 64, NO_PLACE = MOST_PLACES };
typedef uint64_t PlaceSet;

/* What a place holds: 0, or twice a value, plus 1 if only its low 4 bytes are there. */
typedef uint32_t Content;

/* Variable 0 is bound, to FRESH, while the frame's memory is up to date. */
enum { FRAME_IS_FRESH = 0, FRESH = 1 };

enum TrackedFlags {
    TRACKED_CALL = 1 << 0,
    TRACKED_EXIT = 1 << 1,
    TRACKED_SEQUENCE = 1 << 2,
    TRACKED_RETURNS_TWICE = 1 << 3
};

typedef struct TrackedInst {
    PlaceSet clobbers;    /* what it writes, but for `target` */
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
    VECTOR(IrNote) events;                /* statements and bindings */
    uint32_t register_count, place_count; /* the latter is even */
    PlaceSet tracked_registers, all_places;
    bool *is_in_frame; /* by slot */
    bool has_lost_stores;
    uint32_t entry_event_count; /* of those that hold even in the prologue */

    /* By variable. */
    uint32_t *next_piece;    /* from a whole variable through its pieces, in order of offset */
    uint32_t *binding_count; /* how many events bind it */

    VECTOR(uint32_t) changing; /* under setjmp: the variables that are bound more than once */

    /* By block index: what holds at its start. */
    Bindings *bindings, *final_bindings; /* the latter at its end */
    Content **contents;

    int64_t base_depth; /* of the frame's base, below the canonical frame address */
    PlaceSet epilogue_clobbers;
    const ObjSlot *slots;
};

static inline const IrDebugVariable *tracked_variable(const Tracker *tracker, uint32_t number) {
    return &tracker->function->notes->variables.items[number];
}

static inline uint32_t track_place_of(const Tracker *tracker, Register reg) {
    if (reg >= FIRST_SPILL_SLOT)
        return MIN(tracker->register_count + reg - FIRST_SPILL_SLOT, NO_PLACE);
    uint32_t number = reg - FIRST_PHYSICAL;
    return number < MOST_PLACES && (tracker->tracked_registers >> number & 1) ? number : NO_PLACE;
}

/* Takes a block's index, or their count. */
static inline uint32_t track_first_event(const Tracker *tracker, uint32_t block) {
    return tracker->insts[tracker->block_starts[block]].first_event;
}

/* ---- track_bindings.c ---- */

void track_find_bindings(Tracker *tracker);

/* ---- track_places.c ---- */

void track_find_contents(Tracker *tracker);

/* Most are the same, so they are compared two at a time. */
static inline PlaceSet track_differences(const Tracker *tracker, const Content *a,
                                         const Content *b) {
    PlaceSet differing = 0;
    for (uint32_t place = 0, count = tracker->place_count; place < count; place += 2) {
        if (memcmp(a + place, b + place, 2 * sizeof(Content)) != 0)
            differing |= (PlaceSet)((a[place] != b[place]) | (a[place + 1] != b[place + 1]) << 1)
                         << place;
    }
    return differing;
}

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
    Content contents[MOST_PLACES];
    PlaceSet *holders;             /* by value */
    PlaceSet usable, for_integers; /* the first is empty in code that serves several purposes */
    VECTOR(ObjTerm) terms;
    VECTOR(Dependence) dependences;
    Map used_symbols;
    bool is_for_piece; /* gdb shows no piece at all if it cannot find one's entry value */
} Describer;

/* Appends terms for the low `size` bytes of a value, or says that it cannot. Only a result that
 * `is_whole` may be other than an integer.
 */
bool track_describe(Describer *describer, IrValue value, uint32_t size, bool is_whole);

/* ---- track_ranges.c ---- */

typedef struct Follower {
    const Tracker *tracker;
    ObjTracking *out;
    Describer describer;
    PlaceSet occupied;
    struct Shown *shown; /* by variable */
    VECTOR(uint32_t) changed;
    uint32_t *awaited;             /* by value: the watches that wait for it to enter any place */
    uint32_t watched[MOST_PLACES]; /* those that rely on what each place holds */
    VECTOR(struct Watch) watches;
    ObjExpression registers[MOST_PLACES];  /* by place, once some variable has been there */
    IrScope *scope;                        /* of the code at hand */
    uint32_t block, next_inst, next_event; /* the last two are the first that have not been run */
} Follower;

Follower track_start_following(const Tracker *tracker, ObjTracking *out);
void track_finish_following(Follower *follower, uint32_t end_offset);

/* Goes to the block's start, or on to just before an instruction or an event. */
void track_enter_block(Follower *follower, uint32_t block);
void track_run_insts(Follower *follower, uint32_t end);
void track_run_events(Follower *follower, uint32_t end);

void track_clobber(Follower *follower, PlaceSet places);
void track_enter_scope(Follower *follower, IrScope *scope);

/* In code that serves several parts of the source, only a parameter that never changes is known. */
void track_set_shared(Follower *follower, bool is_shared);

ObjPoint track_point(Follower *follower, uint32_t offset, bool is_inside);

/* The changes so far hold from the instruction at `offset` on, or from inside that. */
void track_show_changes(Follower *follower, uint32_t offset, bool is_inside);

#endif
