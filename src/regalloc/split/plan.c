/* Splitting, second half: where one value goes to memory, and where it comes back.
 *
 * A value is loaded when it is read, and stays in its register until an obstacle. The only choice
 * is at a join that some paths reach with the value in a register and some without. Let `have` be
 * the share of paths with, and `need` the chance that it is read before the next obstacle. Loading
 * on the other paths costs 1 - have, and giving the register up costs `need`. That one comparison
 * also hoists loads out of loops.
 *
 * The prediction is only advice. The walk that carries it out tracks where the value really is, and
 * fixes up each edge into a join. No edge is critical, so those are the only edges that need code.
 */
#include "regalloc/split/plan.h"

#include <math.h>

static const float REMATERIALIZATION_COST = 0.5F;

/* Storing late holds registers for longer, so it must save at least this share of the cost. */
static const float LATE_SAVING = 0.1F;

/* One walk along a plan, which either adds up its cost or changes the code. */
typedef struct Walk {
    Splitter *splitter;
    Plan *plan;
    bool rewrites;
    float cost, store_cost;
    Segment *segment;
    Residence residence;
    Register piece;       /* the virtual register that it is in */
    uint32_t held_from;   /* the position up to which room for the piece is claimed */
    uint32_t store_index; /* where a store would go: just after the latest write */
} Walk;

/* The value's segment in a block, or NULL if it is not live there. */
static Segment *segment_in(const Splitter *splitter, const Plan *plan, const IrBlock *block) {
    uint32_t number = splitter->segment_of[block->index];
    bool is_live = number < plan->segments.count && plan->segments.items[number].block == block;
    return is_live ? &plan->segments.items[number] : NULL;
}

static bool is_join(const IrBlock *block) {
    return block->predecessors.count > 1;
}

/* ---- The prediction ---- */

/* Successors whose need is not known yet are left out, as if they were like the others. */
static float need_on_exit(const Splitter *splitter, const Plan *plan, const Segment *segment) {
    if (!segment->is_live_out)
        return 0;
    if (segment->next_join)
        return segment->next_join->need;
    float needing = 0;
    float known = 0;
    VECTOR_EACH (edge, segment->block->successors) {
        const Segment *next = segment_in(splitter, plan, edge->block);
        float need = next && next->is_live_in ? next->need : 0;
        if (need >= 0) {
            needing += need * edge->block->frequency;
            known += edge->block->frequency;
        }
    }
    return known > 0 ? needing / known : -1;
}

static Residence predict_entry(const Splitter *splitter, const Plan *plan, const Segment *segment) {
    if (segment->previous)
        return segment->previous->exit_prediction;
    float having = 0;
    float lacking = 0;
    Residence dirtiest = IN_MEMORY;
    VECTOR_EACH (edge, segment->block->predecessors) {
        const Segment *previous = segment_in(splitter, plan, edge->block);
        if (!previous || !previous->is_predicted)
            continue;
        *(previous->exit_prediction == IN_MEMORY ? &lacking : &having) += edge->block->frequency;
        dirtiest = MAX(dirtiest, previous->exit_prediction);
    }
    return lacking == 0 || lacking < segment->need * (having + lacking) ? dirtiest : IN_MEMORY;
}

/* Two rounds each way let what happens in a loop reach its header. */
static void predict(const Splitter *splitter, Plan *plan) {
    int rounds = 1;
    VECTOR_EACH (segment, plan->segments) {
        const IrBlock *block = segment->block;
        rounds = segment->is_live_in && ir_is_loop_header(block) ? 2 : rounds;
        if (segment->is_live_out && is_join(ir_successor(block, 0)))
            segment->next_join = segment_in(splitter, plan, ir_successor(block, 0));
        if (segment->is_live_in && block->predecessors.count == 1)
            segment->previous = segment_in(splitter, plan, ir_predecessor(block, 0));
    }
    for (int round = 0; round < rounds; round++) {
        for (uint32_t i = plan->segments.count; i-- > 0;) {
            Segment *segment = &plan->segments.items[i];
            segment->need_on_exit = need_on_exit(splitter, plan, segment);
            segment->need =
                segment->first_event < segment->end_event
                    ? (float)(plan->events.items[segment->first_event].roles & ROLE_READ)
                    : segment->need_on_exit;
        }
    }
    for (int round = 0; round < rounds; round++) {
        VECTOR_EACH (segment, plan->segments) {
            Residence residence =
                segment->is_live_in ? predict_entry(splitter, plan, segment) : IN_MEMORY;
            segment->entry_prediction = residence;
            for (uint32_t i = segment->first_event; i < segment->end_event; i++) {
                uint8_t roles = plan->events.items[i].roles;
                residence = !roles ? IN_MEMORY : roles & ROLE_WRITE ? DIRTY : MAX(residence, CLEAN);
            }
            segment->exit_prediction = residence;
            segment->is_predicted = true;
        }
    }
}

/* ---- The walk ---- */

Register final_piece(Splitter *splitter, Register piece) {
    if (!is_virtual(piece) || piece - FIRST_VIRTUAL >= splitter->merged_pieces.count)
        return piece;
    Register *merged = &splitter->merged_pieces.items[piece - FIRST_VIRTUAL];
    if (*merged)
        *merged = final_piece(splitter, *merged);
    return *merged ? *merged : piece;
}

static void merge_pieces(Splitter *splitter, Register a, Register b) {
    while (splitter->merged_pieces.count < splitter->function->registers.count)
        VECTOR_PUSH(splitter->allocation->arena, splitter->merged_pieces, NO_REGISTER);
    a = final_piece(splitter, a);
    b = final_piece(splitter, b);
    if (a != b)
        splitter->merged_pieces.items[MAX(a, b) - FIRST_VIRTUAL] = MIN(a, b);
}

static Register new_piece(const Walk *walk) {
    if (!walk->rewrites)
        return NO_REGISTER;
    MachineFunction *function = walk->splitter->function;
    VirtualRegister whole = *regalloc_register(function, walk->plan->reg);
    Register piece = regalloc_new_register(function, whole.class, whole.size);
    regalloc_register(function, piece)->parent = walk->plan->reg;
    regalloc_note_renaming(function, walk->splitter->allocation->arena, walk->plan->reg, piece);
    return piece;
}

static void hold_until(Walk *walk, uint32_t position) {
    if (walk->rewrites)
        claim_room(walk->splitter, walk->plan, walk->held_from, position);
    walk->held_from = position;
}

static void store_if_dirty(Walk *walk) {
    if (walk->residence != DIRTY)
        return;
    walk->residence = CLEAN;
    walk->cost += walk->segment->block->frequency;
    walk->store_cost += walk->segment->block->frequency;
    if (walk->rewrites)
        insert_inst(walk->splitter->allocation, walk->store_index, true,
                    regalloc_copy(walk->plan->reg, walk->piece));
}

static void load_before(Walk *walk, uint32_t index) {
    const MachineInst *definition = walk->plan->definition;
    walk->residence = CLEAN;
    walk->piece = new_piece(walk);
    walk->held_from = 2 * index;
    walk->cost += walk->segment->block->frequency * (definition ? REMATERIALIZATION_COST : 1);
    if (!walk->rewrites)
        return;
    MachineInst load = definition ? *definition : regalloc_copy(NO_REGISTER, walk->plan->reg);
    load.location = NO_LOCATION;
    load.registers[written_field(&load)] = walk->piece;
    insert_inst(walk->splitter->allocation, index, false, load);
}

/* Where every predecessor of a join must leave the value. */
static Residence residence_at_join(const Plan *plan, const Segment *join) {
    if (join->entry_prediction == DIRTY && plan->stores_late)
        return DIRTY;
    return join->entry_prediction != IN_MEMORY && join->need > 0 ? CLEAN : IN_MEMORY;
}

/* Whether a register is worth having after this event, which leaves the value as `residence`. */
static bool is_wanted_after(const Walk *walk, uint32_t event, Residence residence) {
    const Segment *segment = walk->segment;
    if (event + 1 < segment->end_event)
        return walk->plan->events.items[event + 1].roles & ROLE_READ;
    if (!segment->is_live_out)
        return false;
    if (segment->next_join)
        return residence_at_join(walk->plan, segment->next_join) != IN_MEMORY;
    return (residence == DIRTY && walk->plan->stores_late) || segment->need_on_exit > 0;
}

static void walk_use(Walk *walk, uint32_t number) {
    const Event *use = &walk->plan->events.items[number];
    bool writes = use->roles & ROLE_WRITE;
    Residence after = writes && !walk->plan->definition ? DIRTY : CLEAN;
    if (!(use->roles & ROLE_READ) || walk->residence == IN_MEMORY) {
        if (!walk->plan->definition && !is_wanted_after(walk, number, after)) {
            walk->residence = IN_MEMORY;
            walk->cost += walk->segment->block->frequency * use->cost_in_memory;
            walk->store_cost += writes ? walk->segment->block->frequency * use->cost_in_memory : 0;
            return;
        }
        if (use->roles & ROLE_READ) {
            load_before(walk, use->index);
        } else {
            walk->piece = new_piece(walk);
            walk->held_from = 2 * use->index + 1;
        }
    }
    hold_until(walk, 2 * use->index + 1 + writes);
    if (writes) {
        walk->residence = after;
        walk->store_index = use->index + 1;
    }
    MachineInst *inst = &walk->splitter->function->insts.items[use->index];
    for (uint32_t field = 0; walk->rewrites && field < MACHINE_OPERAND_COUNT; field++)
        if (inst->registers[field] == walk->plan->reg)
            inst->registers[field] = walk->piece;
}

static Register piece_at_join(const Walk *walk, Segment *join) {
    if (!join->entry_piece)
        join->entry_piece = new_piece(walk);
    return join->entry_piece;
}

static void enter_segment(Walk *walk, Segment *segment) {
    const IrBlock *block = segment->block;
    walk->segment = segment;
    walk->residence = IN_MEMORY;
    walk->store_index = walk->splitter->function->block_starts[block->index];
    walk->held_from = 2 * walk->store_index;
    if (!segment->is_live_in || !block->predecessors.count)
        return;
    if (is_join(block)) {
        walk->residence = residence_at_join(walk->plan, segment);
        if (walk->residence != IN_MEMORY)
            walk->piece = piece_at_join(walk, segment);
        return;
    }
    const Segment *previous = segment->previous;
    if (previous->on_exit == DIRTY || segment->need > 0)
        walk->residence = previous->on_exit;
    walk->piece = previous->exit_piece;
}

static void leave_segment(Walk *walk, Segment *segment) {
    const IrBlock *block = segment->block;
    uint32_t end = walk->splitter->function->block_starts[block->index + 1];
    if (!walk->plan->stores_late)
        store_if_dirty(walk);
    Segment *join = segment->next_join;
    if (join) {
        Residence wanted = residence_at_join(walk->plan, join);
        if (wanted != DIRTY)
            store_if_dirty(walk);
        if (wanted == IN_MEMORY)
            return;
        if (walk->residence == IN_MEMORY)
            load_before(walk, end - 1);
        if (walk->rewrites)
            merge_pieces(walk->splitter, walk->piece, piece_at_join(walk, join));
    } else if (walk->residence == CLEAN && segment->need_on_exit <= 0) {
        walk->residence = IN_MEMORY;
    }
    if (walk->residence != IN_MEMORY)
        hold_until(walk, 2 * end);
    segment->on_exit = walk->residence;
    segment->exit_piece = walk->piece;
}

/* Stops once the cost has reached `limit`. */
static Walk walk_plan(Splitter *splitter, Plan *plan, bool rewrites, float limit) {
    Walk walk = {.splitter = splitter, .plan = plan, .rewrites = rewrites};
    VECTOR_EACH (segment, plan->segments) {
        enter_segment(&walk, segment);
        for (uint32_t i = segment->first_event; i < segment->end_event; i++) {
            if (plan->events.items[i].roles) {
                walk_use(&walk, i);
            } else {
                store_if_dirty(&walk);
                walk.residence = IN_MEMORY;
            }
        }
        if (segment->is_live_out)
            leave_segment(&walk, segment);
        if (walk.cost >= limit)
            break;
    }
    return walk;
}

float estimate_plan(Splitter *splitter, Plan *plan, float limit) {
    predict(splitter, plan);
    plan->stores_late = false;
    Walk early = walk_plan(splitter, plan, false, INFINITY);
    float late_limit = MIN(limit, (1 - LATE_SAVING) * early.cost);
    if (plan->definition || plan->segments.count == 1 ||
        early.cost - early.store_cost >= late_limit)
        return early.cost;
    plan->stores_late = true;
    float late_cost = walk_plan(splitter, plan, false, late_limit).cost;
    plan->stores_late = late_cost < late_limit;
    return plan->stores_late ? late_cost : early.cost;
}

void apply_plan(Splitter *splitter, Plan *plan) {
    walk_plan(splitter, plan, true, INFINITY);
    regalloc_register(splitter->function, plan->reg)->is_in_memory = true;
}
