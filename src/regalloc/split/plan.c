/* Splitting, second half: where one value goes to memory, and where it comes back.
 *
 * A value is loaded when it is read, and stays in its register until an obstacle. The only choice
 * is at a join that some paths reach with the value in a register and some without. Let `have` be
 * the share of paths with, and `need` the chance that it is read before the next obstacle. Loading
 * on the other paths costs 1 - have, and giving the register up costs `need`. That one comparison
 * also lifts loads out of loops.
 *
 * The forecast is only advice. The walk that carries it out tracks where the value really is, and
 * mends each edge into a join. No edge is critical, so those are the only edges that need code.
 */
#include "regalloc/split/plan.h"

#include <math.h>

static const float RECIPE_COST = 0.5F;

/* Storing late holds registers for longer, so it must save at least this share of the cost. */
static const float LATE_SAVING = 0.1F;

/* One walk along a plan, which either adds up its cost or changes the code. */
typedef struct Walk {
    Splitter *splitter;
    Plan *plan;
    bool is_real;
    float cost, store_cost;
    Stretch *stretch;
    Residence residence;
    Register piece;       /* the virtual register that it is in */
    uint32_t held_from;   /* the position up to which room for the piece is claimed */
    uint32_t store_index; /* where a store would go: just after the latest write */
} Walk;

/* The value's stretch in a block, or NULL if it is not live there. */
static Stretch *stretch_in(const Splitter *splitter, const Plan *plan, const IrBlock *block) {
    uint32_t number = splitter->stretch_of[block->index];
    Stretch *stretch = &plan->stretches.items[MIN(number, plan->stretches.count - 1)];
    return stretch->block == block ? stretch : NULL;
}

static bool is_join(const IrBlock *block) {
    return block->predecessors.count > 1;
}

/* ---- The forecast ---- */

/* Successors whose need is not known yet are left out, as if they were like the others. */
static float need_on_exit(const Splitter *splitter, const Plan *plan, const Stretch *stretch) {
    if (!stretch->is_live_out)
        return 0;
    if (stretch->next_join)
        return stretch->next_join->need;
    float needing = 0;
    float known = 0;
    VECTOR_EACH (edge, stretch->block->successors) {
        const Stretch *next = stretch_in(splitter, plan, edge->block);
        float need = next && next->is_live_in ? next->need : 0;
        if (need >= 0) {
            needing += need * edge->block->frequency;
            known += edge->block->frequency;
        }
    }
    return known > 0 ? needing / known : -1;
}

static Residence forecast_entry(const Splitter *splitter, const Plan *plan,
                                const Stretch *stretch) {
    if (stretch->previous)
        return stretch->previous->exit_forecast;
    float having = 0;
    float lacking = 0;
    Residence dirtiest = IN_MEMORY;
    VECTOR_EACH (edge, stretch->block->predecessors) {
        const Stretch *previous = stretch_in(splitter, plan, edge->block);
        if (!previous || !previous->is_forecast)
            continue;
        *(previous->exit_forecast == IN_MEMORY ? &lacking : &having) += edge->block->frequency;
        dirtiest = MAX(dirtiest, previous->exit_forecast);
    }
    return lacking == 0 || lacking < stretch->need * (having + lacking) ? dirtiest : IN_MEMORY;
}

/* Two rounds each way let what happens in a loop reach its header. */
static void forecast(const Splitter *splitter, Plan *plan) {
    int rounds = 1;
    VECTOR_EACH (stretch, plan->stretches) {
        const IrBlock *block = stretch->block;
        rounds = stretch->is_live_in && ir_is_loop_header(block) ? 2 : rounds;
        if (stretch->is_live_out && is_join(ir_successor(block, 0)))
            stretch->next_join = stretch_in(splitter, plan, ir_successor(block, 0));
        if (stretch->is_live_in && block->predecessors.count == 1)
            stretch->previous = stretch_in(splitter, plan, ir_predecessor(block, 0));
    }
    for (int round = 0; round < rounds; round++) {
        for (uint32_t i = plan->stretches.count; i-- > 0;) {
            Stretch *stretch = &plan->stretches.items[i];
            stretch->need_on_exit = need_on_exit(splitter, plan, stretch);
            stretch->need =
                stretch->first_event < stretch->end_event
                    ? (float)(plan->events.items[stretch->first_event].roles & ROLE_READ)
                    : stretch->need_on_exit;
        }
    }
    for (int round = 0; round < rounds; round++) {
        VECTOR_EACH (stretch, plan->stretches) {
            Residence residence =
                stretch->is_live_in ? forecast_entry(splitter, plan, stretch) : IN_MEMORY;
            stretch->entry_forecast = residence;
            for (uint32_t i = stretch->first_event; i < stretch->end_event; i++) {
                uint8_t roles = plan->events.items[i].roles;
                residence = !roles ? IN_MEMORY : roles & ROLE_WRITE ? DIRTY : MAX(residence, CLEAN);
            }
            stretch->exit_forecast = residence;
            stretch->is_forecast = true;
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
    if (!walk->is_real)
        return NO_REGISTER;
    MachineFunction *function = walk->splitter->function;
    VirtualRegister whole = *regalloc_register(function, walk->plan->reg);
    Register piece = regalloc_new_register(function, whole.class, whole.size);
    regalloc_register(function, piece)->home = walk->plan->reg;
    return piece;
}

static void hold_until(Walk *walk, uint32_t position) {
    if (walk->is_real)
        claim_room(walk->splitter, walk->plan, walk->held_from, position);
    walk->held_from = position;
}

static void store_if_dirty(Walk *walk) {
    if (walk->residence != DIRTY)
        return;
    walk->residence = CLEAN;
    walk->cost += walk->stretch->block->frequency;
    walk->store_cost += walk->stretch->block->frequency;
    if (walk->is_real)
        insert_inst(walk->splitter->allocation, walk->store_index, true,
                    regalloc_copy(walk->plan->reg, walk->piece));
}

static void load_before(Walk *walk, uint32_t index) {
    const MachineInst *recipe = walk->plan->recipe;
    walk->residence = CLEAN;
    walk->piece = new_piece(walk);
    walk->held_from = 2 * index;
    walk->cost += walk->stretch->block->frequency * (recipe ? RECIPE_COST : 1);
    if (!walk->is_real)
        return;
    MachineInst load = recipe ? *recipe : regalloc_copy(NO_REGISTER, walk->plan->reg);
    load.location = NO_LOCATION;
    load.registers[!(load.roles[0] & ROLE_WRITE)] = walk->piece;
    insert_inst(walk->splitter->allocation, index, false, load);
}

/* Where every predecessor of a join must leave the value. */
static Residence residence_at_join(const Plan *plan, const Stretch *join) {
    if (join->entry_forecast == DIRTY && plan->stores_late)
        return DIRTY;
    return join->entry_forecast != IN_MEMORY && join->need > 0 ? CLEAN : IN_MEMORY;
}

/* Whether a register is worth having after this event, which leaves the value as `residence`. */
static bool is_wanted_after(const Walk *walk, uint32_t event, Residence residence) {
    const Stretch *stretch = walk->stretch;
    if (event + 1 < stretch->end_event)
        return walk->plan->events.items[event + 1].roles & ROLE_READ;
    if (!stretch->is_live_out)
        return false;
    if (stretch->next_join)
        return residence_at_join(walk->plan, stretch->next_join) != IN_MEMORY;
    return (residence == DIRTY && walk->plan->stores_late) || stretch->need_on_exit > 0;
}

static void walk_use(Walk *walk, uint32_t number) {
    const Event *use = &walk->plan->events.items[number];
    bool writes = use->roles & ROLE_WRITE;
    Residence after = writes && !walk->plan->recipe ? DIRTY : CLEAN;
    if (!(use->roles & ROLE_READ) || walk->residence == IN_MEMORY) {
        if (!walk->plan->recipe && !is_wanted_after(walk, number, after)) {
            walk->residence = IN_MEMORY;
            walk->cost += walk->stretch->block->frequency * use->cost_in_memory;
            walk->store_cost += writes ? walk->stretch->block->frequency * use->cost_in_memory : 0;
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
    for (uint32_t field = 0; walk->is_real && field < MACHINE_OPERAND_COUNT; field++)
        if (inst->registers[field] == walk->plan->reg)
            inst->registers[field] = walk->piece;
}

static Register piece_at_join(const Walk *walk, Stretch *join) {
    if (!join->entry_piece)
        join->entry_piece = new_piece(walk);
    return join->entry_piece;
}

static void enter_stretch(Walk *walk, Stretch *stretch) {
    const IrBlock *block = stretch->block;
    walk->stretch = stretch;
    walk->residence = IN_MEMORY;
    walk->store_index = walk->splitter->function->block_starts[block->index];
    walk->held_from = 2 * walk->store_index;
    if (!stretch->is_live_in || !block->predecessors.count)
        return;
    if (is_join(block)) {
        walk->residence = residence_at_join(walk->plan, stretch);
        if (walk->residence != IN_MEMORY)
            walk->piece = piece_at_join(walk, stretch);
        return;
    }
    const Stretch *previous = stretch->previous;
    if (previous->on_exit == DIRTY || stretch->need > 0)
        walk->residence = previous->on_exit;
    walk->piece = previous->exit_piece;
}

static void leave_stretch(Walk *walk, Stretch *stretch) {
    const IrBlock *block = stretch->block;
    uint32_t end = walk->splitter->function->block_starts[block->index + 1];
    if (!walk->plan->stores_late)
        store_if_dirty(walk);
    Stretch *join = stretch->next_join;
    if (join) {
        Residence wanted = residence_at_join(walk->plan, join);
        if (wanted != DIRTY)
            store_if_dirty(walk);
        if (wanted == IN_MEMORY)
            return;
        if (walk->residence == IN_MEMORY)
            load_before(walk, end - 1);
        if (walk->is_real)
            merge_pieces(walk->splitter, walk->piece, piece_at_join(walk, join));
    } else if (walk->residence == CLEAN && stretch->need_on_exit <= 0) {
        walk->residence = IN_MEMORY;
    }
    if (walk->residence != IN_MEMORY)
        hold_until(walk, 2 * end);
    stretch->on_exit = walk->residence;
    stretch->exit_piece = walk->piece;
}

/* Stops once the cost has reached `limit`. */
static Walk walk_plan(Splitter *splitter, Plan *plan, bool is_real, float limit) {
    Walk walk = {.splitter = splitter, .plan = plan, .is_real = is_real};
    VECTOR_EACH (stretch, plan->stretches) {
        enter_stretch(&walk, stretch);
        for (uint32_t i = stretch->first_event; i < stretch->end_event; i++) {
            if (plan->events.items[i].roles) {
                walk_use(&walk, i);
            } else {
                store_if_dirty(&walk);
                walk.residence = IN_MEMORY;
            }
        }
        if (stretch->is_live_out)
            leave_stretch(&walk, stretch);
        if (walk.cost >= limit)
            break;
    }
    return walk;
}

float forecast_plan(Splitter *splitter, Plan *plan, float limit) {
    forecast(splitter, plan);
    plan->stores_late = false;
    Walk early = walk_plan(splitter, plan, false, INFINITY);
    float late_limit = MIN(limit, (1 - LATE_SAVING) * early.cost);
    if (plan->recipe || plan->stretches.count == 1 || early.cost - early.store_cost >= late_limit)
        return early.cost;
    plan->stores_late = true;
    float late_cost = walk_plan(splitter, plan, false, late_limit).cost;
    plan->stores_late = late_cost < late_limit;
    return plan->stores_late ? late_cost : early.cost;
}

void carry_out_plan(Splitter *splitter, Plan *plan) {
    walk_plan(splitter, plan, true, INFINITY);
    regalloc_register(splitter->function, plan->reg)->is_in_memory = true;
}
