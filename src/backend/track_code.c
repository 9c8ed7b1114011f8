/* Variable tracking (track.h): learns what each machine instruction is for, and what it writes.
 *
 * While tracking, an instruction's `location` is borrowed, since every step of the back end carries
 * that along. Selection puts there the IR value that the instruction is part of, and whether it
 * completes that value. After allocation it gets the instruction's index, and the lines that
 * emission records are then a trace of what was written out.
 */
#include "backend/track.h"

/* A borrowed location is a value, the operand that gets that value, and whether one does. */
enum { COMPLETES = 1, FIELD_SHIFT = 1, FIELD_MASK = 3, VALUE_SHIFT = 3 };
enum { FARTHEST_DEFINITION = 4, MOST_PIECES = 64, MOST_CHANGING = 256 };

_Static_assert(MACHINE_OPERAND_COUNT - 1 <= FIELD_MASK, "a borrowed location holds any operand");

Tracker *backend_start_tracking(MachineFunction *machine, IrFunction *function, const Frame *frame,
                                const TrackingRules *rules, Arena *arena) {
    IR_EACH_BLOCK (block, function)
        if (block->edge_notes)
            ir_notes_leave_edges(function, block);
    return arena_copy(arena, &(Tracker){rules, machine, function, frame, .arena = arena},
                      sizeof(Tracker));
}

/* ---- During selection ---- */

Location backend_track_origin(IrValue value) {
    return value << VALUE_SHIFT;
}

void backend_track_result(Tracker *tracker, IrValue value, Register reg) {
    const IrInst *source = &tracker->function->insts[value];
    if ((source->op == IR_COPY || source->op == IR_TRUNCATE) &&
        tracker->function->insts[source->a].op != IR_VARIABLE)
        return;
    MachineInst *insts = tracker->machine->insts.items;
    uint32_t count = tracker->machine->insts.count;
    for (uint32_t index = count; index-- > count - MIN(count, FARTHEST_DEFINITION);) {
        for (uint32_t field = 0; field < MACHINE_OPERAND_COUNT; field++) {
            if (insts[index].registers[field] != reg || !(insts[index].roles[field] & ROLE_WRITE))
                continue;
            if (insts[index].location == NO_LOCATION)
                insts[index].location = value << VALUE_SHIFT | field << FIELD_SHIFT | COMPLETES;
            return;
        }
    }
}

void backend_track_parameter(Tracker *tracker, IrValue value, Register physical, uint32_t object) {
    VECTOR_PUSH(tracker->arena, tracker->parameters, (TrackedParameter){value, physical, object});
}

/* Copies that coalescing removes leave no trace, so the allocator is asked where each phi is. */
void backend_track_selection(Tracker *tracker, const ValueState *values) {
    const IrFunction *function = tracker->function;
    tracker->values = values;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_PHI (phi, function, block) {
            if (ir_type(function, phi) == IR_F80 || !values[phi].reg)
                continue;
            VECTOR_PUSH(tracker->arena, tracker->phis, phi);
            VECTOR_PUSH(tracker->arena, tracker->machine->probes,
                        (RegisterProbe){.block = block->index, .reg = values[phi].reg});
        }
    }
}

/* ---- What instructions write ---- */

/* The fewer the places, the less work. So floating registers count only as far as they are used. */
static void number_places(Tracker *tracker) {
    const MachineFunction *machine = tracker->machine;
    RegisterSet used = machine->used | machine->allocatable[CLASS_INTEGER];
    VECTOR_EACH (parameter, tracker->parameters)
        used |= parameter->physical ? REGISTER_BIT(parameter->physical) : 0;
    RegisterSet allocatable =
        machine->allocatable[CLASS_INTEGER] | machine->allocatable[CLASS_FLOAT];
    PlaceSet known = (PlaceSet)allocatable & tracker->rules->registers;
    tracker->register_count = MOST_PLACES - __builtin_clzll(((PlaceSet)used & known) | 1);
    tracker->tracked_registers = known & UINT64_MAX >> (MOST_PLACES - tracker->register_count);
    tracker->place_count =
        MIN(align_up(tracker->register_count + machine->spill_sizes.count, 2), MOST_PLACES);
    tracker->all_places = UINT64_MAX >> (MOST_PLACES - tracker->place_count);
    tracker->is_in_frame = ARENA_ARRAY(tracker->arena, bool, tracker->function->slots.count);
    VECTOR_EACH (object, tracker->frame->objects)
        if (object->slot)
            tracker->is_in_frame[object->slot->index] = true;
}

static void sum_up_writes(const Tracker *tracker, const MachineInst *inst, TrackedInst *tracked) {
    uint32_t roles;
    memcpy(&roles, inst->roles, sizeof roles);
    EACH_BIT (bit, roles & ROLE_WRITE * UINT32_C(0x01010101)) {
        uint32_t field = bit / 8, place = track_place_of(tracker, inst->registers[field]);
        if (place == NO_PLACE)
            continue;
        bool completes =
            (inst->location & ~(UINT32_MAX << VALUE_SHIFT)) == (field << FIELD_SHIFT | COMPLETES);
        if (completes || inst->form == MACHINE_COPY) {
            tracked->target = place;
            tracked->content = completes ? 2 * tracked->origin : 0;
            tracked->source = completes ? NO_PLACE : track_place_of(tracker, inst->registers[1]);
        } else {
            tracked->clobbers |= (PlaceSet)1 << place;
        }
    }
}

static void sum_up_effects(const Tracker *tracker, const MachineInst *inst, TrackedInst *tracked,
                           uint32_t *constraint_count) {
    FormKind kind = tracker->rules->form_kinds[inst->form];
    bool is_call = tracker->function->insts[tracked->origin].op == IR_CALL;
    bool is_last = inst == backend_terminator(tracker->machine, tracked->block);
    tracked->flags = (inst->flags & MACHINE_CALL ? TRACKED_CALL : 0) |
                     (kind == RETURN_FORM || (is_call && is_last) ? TRACKED_EXIT : 0) |
                     (backend_is_sequence(kind) ? TRACKED_SEQUENCE : 0);
    if (!(inst->flags & MACHINE_CONSTRAINED))
        return;
    tracked->constraint = (*constraint_count)++;
    const MachineConstraint *constraint = &tracker->machine->constraints.items[tracked->constraint];
    tracked->clobbers = constraint->returns_twice
                            ? tracker->all_places
                            : (PlaceSet)constraint->writes & tracker->tracked_registers;
    tracked->flags |= constraint->returns_twice ? TRACKED_RETURNS_TWICE : 0;
}

/* A call or a return is always constrained. */
static void sum_up_insts(const Tracker *tracker, uint32_t block, uint32_t *constraint_count) {
    const uint8_t *kinds = tracker->rules->form_kinds;
    uint32_t start = tracker->block_starts[block];
    MachineInst *inst = &tracker->machine->insts.items[start];
    TrackedInst *tracked = &tracker->insts[start];
    for (uint32_t index = start, end = tracker->block_starts[block + 1]; index < end;
         index++, inst++, tracked++) {
        *tracked = (TrackedInst){.origin = inst->location >> VALUE_SHIFT,
                                 .block = block,
                                 .target = NO_PLACE,
                                 .source = NO_PLACE,
                                 .width = inst->width};
        if ((inst->flags & MACHINE_CONSTRAINED) || backend_is_sequence(kinds[inst->form]))
            sum_up_effects(tracker, inst, tracked, constraint_count);
        if (!backend_is_self_copy(inst) || (inst->location & COMPLETES))
            sum_up_writes(tracker, inst, tracked);
        inst->location = (index + 1) * STEP_KIND_COUNT;
    }
}

/* A constant, or a load that the allocator has added, is part of the instruction that follows. */
static void find_origins(const Tracker *tracker, uint32_t block) {
    const IrInst *values = tracker->function->insts;
    TrackedInst *first = &tracker->insts[tracker->block_starts[block]];
    while (!block && !first->origin)
        first++; /* these belong to the prologue */
    IrValue following = IR_NONE;
    for (TrackedInst *inst = &tracker->insts[tracker->block_starts[block + 1]]; inst-- > first;) {
        if (inst->origin && !ir_has_trait(&values[inst->origin], IR_LEAF))
            following = inst->origin;
        else if (inst->origin || inst->target == NO_PLACE || inst->target < tracker->register_count)
            inst->origin = following;
    }
}

/* ---- Variables ---- */

static void list_pieces(Tracker *tracker) {
    const IrNotes *notes = tracker->function->notes;
    uint32_t *next = tracker->next_piece =
        ARENA_ARRAY(tracker->arena, uint32_t, notes->variables.count);
    for (uint32_t number = 1; number < notes->variables.count; number++) {
        const IrDebugVariable *piece = tracked_variable(tracker, number);
        uint32_t previous = piece->whole, count = 0;
        if (!previous)
            continue;
        for (; next[previous] && count < MOST_PIECES &&
               tracked_variable(tracker, next[previous])->offset < piece->offset;
             count++)
            previous = next[previous];
        if (count < MOST_PIECES) {
            next[number] = next[previous];
            next[previous] = number;
        }
    }
}

/* ---- Notes become events ---- */

static inline void add_binding(Tracker *tracker, uint32_t variable, IrValue value) {
    VECTOR_PUSH(tracker->arena, tracker->events,
                (IrNote){.kind = IR_NOTE_BINDING, .variable = variable, .value = value});
}

static void forget_variable(Tracker *tracker, uint32_t variable) {
    add_binding(tracker, variable, IR_NONE);
    if (!tracked_variable(tracker, variable)->whole)
        while ((variable = tracker->next_piece[variable]))
            add_binding(tracker, variable, IR_NONE);
}

static bool is_in_frame(const Tracker *tracker, const IrSlot *slot) {
    return tracker->is_in_frame[slot->index] || slot->moved.holder;
}

/* Nothing that was passed in, and no symbol, points into this call's frame. */
static void lose_store(Tracker *tracker, IrValue address) {
    const IrFunction *function = tracker->function;
    const IrInst *base = ir_noted_inst(function, ir_lost_store(function, address, 0, 0).value);
    if (base->op == IR_PARAMETER || base->op == IR_SYMBOL)
        return;
    if (base->op != IR_SLOT || is_in_frame(tracker, base->slot)) {
        add_binding(tracker, FRAME_IS_FRESH, IR_NONE);
        tracker->has_lost_stores = true;
    } else if (base->slot->debug_variable) {
        forget_variable(tracker, base->slot->debug_variable);
    }
}

/* It is enough to do this for each statement, each call, and both ends of each block. */
static inline void reach_block(const Tracker *tracker, Location location, uint32_t block) {
    const IrFunction *function = tracker->function;
    IrScope *scope = ir_site(function->notes->debug, location, function->scope).scope;
    for (; scope && scope->block_count <= block; scope = scope->parent)
        scope->block_count = block + 1;
}

static bool may_be_found(const Tracker *tracker, IrValue value) {
    const IrInst *inst = ir_noted_inst(tracker->function, value);
    return inst->op != IR_SLOT || is_in_frame(tracker, inst->slot);
}

static void add_events(Tracker *tracker, IrValue value, uint32_t block) {
    const IrFunction *function = tracker->function;
    IR_EACH_NOTE (index, function, function->notes->before[value]) {
        const IrNote *note = ir_note(function, index);
        if (note->kind == IR_NOTE_STATEMENT) {
            reach_block(tracker, note->location, block);
            VECTOR_PUSH(tracker->arena, tracker->events, *note);
        } else if (note->kind == IR_NOTE_LOST_STORE) {
            lose_store(tracker, note->value);
        } else if (note->kind == IR_NOTE_BINDING && !note->value) {
            forget_variable(tracker, note->variable);
        } else if (note->kind == IR_NOTE_BINDING) {
            IrValue bound = ir_resolve_noted(function, note->value);
            add_binding(tracker, note->variable, may_be_found(tracker, bound) ? bound : IR_NONE);
        }
    }
}

/* So that they are known from the first instruction on, as after an overflow of the stack. */
static void bind_parameters(Tracker *tracker) {
    const IrFunction *function = tracker->function;
    IR_EACH_INST (value, function, function->layout.items[0]) {
        IR_EACH_NOTE (index, function, function->notes->before[value]) {
            const IrNote *note = ir_note(function, index);
            if (note->kind == IR_NOTE_STATEMENT)
                return;
            const IrDebugVariable *variable =
                note->kind == IR_NOTE_BINDING ? tracked_variable(tracker, note->variable) : NULL;
            if (variable && !variable->is_indirect && !variable->scope->parent &&
                variable->object->kind == IR_NAMED_PARAMETER)
                add_binding(tracker, note->variable, ir_resolve_noted(function, note->value));
        }
        if (function->places[value].location != function->location)
            return;
    }
}

/* Each setjmp must forget each of these, so those beyond a limit are never shown. */
static void list_changing_variables(Tracker *tracker) {
    IrNotes *notes = tracker->function->notes;
    uint32_t *counts = ARENA_ARRAY(tracker->arena, uint32_t, notes->variables.count);
    VECTOR_EACH (note, notes->all)
        if (note->kind == IR_NOTE_BINDING)
            counts[note->variable]++;
    uint32_t end = 1;
    for (; end < notes->variables.count && tracker->changing.count < MOST_CHANGING; end++)
        if (counts[end] > 1)
            VECTOR_PUSH(tracker->arena, tracker->changing, end);
    VECTOR_EACH (note, notes->all)
        if (note->kind == IR_NOTE_BINDING && note->variable >= end && counts[note->variable] > 1)
            note->value = IR_NONE;
}

/* When setjmp returns again, a variable may have had any of its later values. */
static void forget_changing_variables(Tracker *tracker) {
    VECTOR_EACH (number, tracker->changing)
        add_binding(tracker, *number, IR_NONE);
}

/* Selection may compute a value ahead of its place, but no note may then pass a store or a call. */
static bool is_held_up(const IrFunction *function, IrValue next, IrValue origin) {
    IrOp op = function->insts[next].op;
    return (op == IR_STORE || op == IR_CALL) && !ir_has_effect(&function->insts[origin]);
}

/* The notes keep their order. Each goes before the first instruction that is from beyond it. */
static void place_events(Tracker *tracker, const IrBlock *block, bool *is_passed) {
    const IrFunction *function = tracker->function;
    const IrPlace *places = function->places;
    const IrNoteList *before = function->notes->before;
    IrValue next = block->first;
    TrackedInst *end = &tracker->insts[tracker->block_starts[block->index + 1]];
    TrackedInst *first = &tracker->insts[tracker->block_starts[block->index]];
    for (TrackedInst *inst = first; inst < end; inst++) {
        IrValue origin = inst->origin;
        inst->first_event = tracker->events.count;
        if (UNLIKELY(function->calls_setjmp) && inst > tracker->insts &&
            (inst[-1].flags & TRACKED_RETURNS_TWICE))
            forget_changing_variables(tracker);
        for (;
             !is_passed[origin] && next && (next == origin || !is_held_up(function, next, origin));
             next = places[next].next) {
            is_passed[next] = true;
            if (before[next])
                add_events(tracker, next, block->index);
        }
        if (UNLIKELY(inst->flags & TRACKED_CALL) && tracker->has_lost_stores &&
            function->insts[origin].op == IR_CALL)
            add_binding(tracker, FRAME_IS_FRESH, FRESH);
        if (UNLIKELY(inst->flags & TRACKED_CALL))
            reach_block(tracker, places[origin].location, block->index);
    }
    reach_block(tracker, places[first->origin].location, block->index);
    reach_block(tracker, places[end[-1].origin].location, block->index);
}

void backend_track_allocation(Tracker *tracker) {
    MachineFunction *machine = tracker->machine;
    const IrFunction *function = tracker->function;
    uint32_t count = machine->insts.count, constraint_count = 0;
    bool *is_passed = ARENA_ARRAY(tracker->arena, bool, function->value_count);
    tracker->insts = ARENA_UNCLEARED(tracker->arena, TrackedInst, count + 1);
    tracker->block_starts = machine->block_starts;
    function->scope->block_count = function->layout.count;
    is_passed[IR_NONE] = true;
    number_places(tracker);
    list_pieces(tracker);
    if (function->calls_setjmp)
        list_changing_variables(tracker);
    VECTOR_RESERVE(tracker->arena, tracker->events, function->notes->all.count);
    bind_parameters(tracker);
    tracker->entry_event_count = tracker->events.count;
    IR_EACH_BLOCK (block, function) {
        sum_up_insts(tracker, block->index, &constraint_count);
        find_origins(tracker, block->index);
        place_events(tracker, block, is_passed);
    }
    tracker->insts[0].first_event = 0;
    tracker->insts[count].first_event = tracker->events.count;
    machine->is_merged = ARENA_ARRAY(tracker->arena, bool, count);
}
