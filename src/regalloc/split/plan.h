/* What the two halves of interval splitting share. */
#ifndef LRCC_REGALLOC_SPLIT_PLAN_H
#define LRCC_REGALLOC_SPLIT_PLAN_H

#include "regalloc/split/steps.h"

/* Something that happens to a value: an instruction uses it, or it cannot stay in a register. */
typedef struct Event {
    uint32_t index; /* of the instruction */
    uint8_t roles;  /* of all its mentions there; 0 if no register is to be had */
    float cost_in_memory;
} Event;

typedef enum Residence {
    IN_MEMORY,
    CLEAN, /* in a register, and in memory too */
    DIRTY  /* only in a register */
} Residence;

/* The part of a value's life that lies in one block. */
typedef struct Segment {
    const IrBlock *block;
    uint32_t first_event, end_event;
    float need; /* the chance that it is read before it loses its register; < 0 if unknown */
    float need_on_exit;
    struct Segment *previous;  /* in its only predecessor, if it has one */
    struct Segment *next_join; /* in its only successor, if that is a join */
    Register entry_piece, exit_piece;
    bool is_live_in, is_live_out;
    bool is_predicted;                         /* whether the next two are known */
    uint8_t entry_prediction, exit_prediction; /* each a Residence */
    uint8_t on_exit;                           /* the Residence that the latest walk left */
} Segment;

/* One way to keep a value: in a register wherever that pays and its events allow. */
typedef struct Plan {
    Register reg;
    RegisterClass class;
    bool takes_preserved;          /* it lives through calls, in registers that they preserve */
    bool stores_late;              /* a store waits for the block in which the register is lost */
    const MachineInst *definition; /* rematerializes the value, in place of a load; or NULL */
    VECTOR(Event) events;
    VECTOR(Segment) segments;
} Plan;

typedef struct Splitter {
    Allocation *allocation;
    MachineFunction *function;
    int8_t *room[MOST_CLASSES]; /* by position: how many registers nothing has claimed */
    uint8_t *preserved_claims[MOST_CLASSES]; /* by position */
    uint8_t preserved_saved[MOST_CLASSES];   /* the most that are claimed anywhere */
    uint32_t *segment_of;           /* by block index; stale unless that segment is of that block */
    VECTOR(Register) merged_pieces; /* by virtual register: the piece that it is one with, if any */
} Splitter;

/* Decides where the value is to be in a register. Gives what its loads and stores will cost, or
 * else at least `limit`.
 */
float estimate_plan(Splitter *splitter, Plan *plan, float limit);

/* Gives each stay in a register a virtual register of its own, and inserts the copies. */
void apply_plan(Splitter *splitter, Plan *plan);

Register final_piece(Splitter *splitter, Register piece);

/* Takes one register, from position `from` up to `to`, for the plan's value. */
void claim_room(Splitter *splitter, const Plan *plan, uint32_t from, uint32_t to);

#endif
