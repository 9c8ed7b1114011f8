/* Variable tracking (track.h): goes through the code in the order in which it was written out, and
 * reports the lines and what the calls pass.
 *
 * A debugger stops only where a statement begins, and must there see the variables as the statement
 * finds them. So what the statement binds ahead of its first instruction shows only after that.
 */
#include "backend/track.h"

enum { MOST_OUTER_STATEMENTS = 4, MOST_REPEATED_EVENTS = 500 };

typedef struct Walk {
    const Tracker *tracker;
    const IrFunction *function;
    ObjCode *code;
    Follower follower;
    uint32_t first_unseen_event; /* those before it belong to earlier steps */
    Location location;           /* of the latest line */
    bool *is_written;            /* by instruction */
    bool is_in_prologue, is_past_blocks;
    bool has_open_call; /* the last of the calls lacks its return address */
} Walk;

/* ---- Calls ---- */

static ObjExpression describe_operand(Walk *walk, Content content) {
    Describer *describer = &walk->follower.describer;
    uint32_t first = describer->terms.count;
    uint32_t size = ir_type_size(ir_type(walk->function, content / 2));
    describer->dependences.count = 0;
    describer->is_for_piece = false;
    if (size <= sizeof(uint64_t) && describer->usable)
        track_describe(describer, content / 2, content % 2 ? 4 : size, false);
    return (ObjExpression){first, describer->terms.count - first};
}

/* A debugger looks for an argument while the callee runs, so in what that leaves alone. */
static void describe_call(Walk *walk, const TrackedInst *inst, PlaceSet passed,
                          const Content *arguments) {
    const Tracker *tracker = walk->tracker;
    ObjTracking *out = walk->code->tracking;
    IrValue target = walk->function->insts[inst->origin].call->operands[IR_CALLEE];
    const IrInst *leaf = &walk->function->insts[target];
    ObjCall call = {.is_tail_call = inst->flags & TRACKED_EXIT,
                    .first_argument = out->arguments.count};
    if (leaf->op == IR_SYMBOL && leaf->symbol->is_function && !leaf->addend)
        call.callee = leaf->symbol;
    else if (!call.is_tail_call)
        call.target = describe_operand(walk, 2 * target);
    if (!call.callee && !call.target.count && !call.is_tail_call)
        return;
    EACH_BIT (place, passed) {
        ObjExpression value = describe_operand(walk, arguments[place]);
        if (value.count)
            VECTOR_PUSH(tracker->arena, out->arguments,
                        (ObjArgument){tracker->rules->dwarf_number(FIRST_PHYSICAL + place), value});
    }
    call.argument_count = out->arguments.count - call.first_argument;
    VECTOR_PUSH(tracker->arena, out->calls, call);
    walk->has_open_call = true;
}

/* A caller's frame is shown as at an address inside its call, and an epilogue is one step here. */
static void go_inside(Walk *walk, const TrackedInst *inst, uint32_t offset) {
    const Tracker *tracker = walk->tracker;
    Follower *follower = &walk->follower;
    bool is_call = walk->function->insts[inst->origin].op == IR_CALL;
    if (!is_call && (inst->flags & TRACKED_EXIT) && !tracker->epilogue_clobbers)
        return;
    PlaceSet passed = is_call
                          ? (PlaceSet)tracker->machine->constraints.items[inst->constraint].reads &
                                tracker->rules->argument_registers & tracker->tracked_registers
                          : 0;
    Content arguments[MOST_PLACES];
    EACH_BIT (place, passed)
        arguments[place] = follower->describer.contents[place];
    track_run_events(follower, inst[1].first_event);
    track_clobber(follower, !(inst->flags & TRACKED_EXIT) ? inst->clobbers
                            : is_call                     ? tracker->all_places
                                                          : tracker->epilogue_clobbers);
    track_show_changes(follower, offset, true);
    if (is_call)
        describe_call(walk, inst, passed, arguments);
}

/* ---- Lines ---- */

static IrScope *scope_of(const Walk *walk, Location location) {
    return ir_site(walk->function->notes->debug, location, walk->function->scope).scope;
}

static const IrScope *frame_of(const Walk *walk, Location location) {
    const IrScope *scope = scope_of(walk, location);
    while (!scope->function)
        scope = scope->parent;
    return scope;
}

static bool is_within(const IrScope *inner, const IrScope *outer) {
    while (inner->depth >= outer->depth && inner != outer && inner->parent)
        inner = inner->parent;
    return inner == outer;
}

static inline void add_line(Walk *walk, uint32_t offset, Location location, bool is_statement) {
    if (is_statement || (location != walk->location && location != NO_LOCATION)) {
        VECTOR_PUSH(NULL, walk->code->lines,
                    (ObjLine){offset, location, is_statement,
                              .ends_prologue = is_statement && walk->is_in_prologue});
        walk->location = location;
        IrScope *scope = scope_of(walk, location);
        if (scope != walk->follower.scope)
            track_enter_scope(&walk->follower, scope);
        walk->is_in_prologue &= !is_statement;
    }
}

/* A statement that calls an inlined function may begin at the same address as that one's first. It
 * keeps its line unless it has by then changed a variable of its own.
 */
static void add_calling_statements(Walk *walk, uint32_t last, uint32_t offset) {
    const IrNote *events = walk->tracker->events.items;
    const IrScope *frame = frame_of(walk, events[last].location);
    Location outer[MOST_OUTER_STATEMENTS];
    uint32_t count = 0, depth = frame->depth;
    for (uint32_t index = last;
         index-- > walk->follower.next_event && depth && count < COUNT_OF(outer);) {
        const IrNote *event = &events[index];
        if (event->kind == IR_NOTE_STATEMENT) {
            const IrScope *own = frame_of(walk, event->location);
            if (own->depth < depth && is_within(frame, own)) {
                outer[count++] = event->location;
                depth = own->depth;
            }
        } else if (event->kind == IR_NOTE_BINDING && event->variable != FRAME_IS_FRESH) {
            const IrDebugVariable *variable = tracked_variable(walk->tracker, event->variable);
            depth = variable->is_indirect ? depth : MIN(depth, variable->scope->depth);
        }
    }
    while (count)
        add_line(walk, offset, outer[--count], true);
}

/* Of the statements that begin before an instruction, only the last has any code. The instruction
 * counts as that one's, unless a backtrace would then have the wrong frames. Says whether it does.
 */
static bool begin_statement(Walk *walk, const TrackedInst *inst, uint32_t offset) {
    const IrNote *events = walk->tracker->events.items;
    Location own = walk->function->places[inst->origin].location;
    for (uint32_t index = inst[1].first_event; index-- > walk->follower.next_event;) {
        if (events[index].kind != IR_NOTE_STATEMENT)
            continue;
        const IrScope *frame = frame_of(walk, events[index].location);
        const IrScope *own_frame = own ? frame_of(walk, own) : frame;
        bool is_call = inst->flags & TRACKED_CALL;
        if (own_frame != frame && (is_call || !is_within(own_frame, frame)))
            return false;
        if (frame->depth)
            add_calling_statements(walk, index, offset);
        add_line(walk, offset, events[index].location, true);
        track_run_events(&walk->follower, index);
        return true;
    }
    return false;
}

/* ---- The walk ---- */

static void enter_block(Walk *walk, uint32_t block) {
    track_enter_block(&walk->follower, block);
    walk->first_unseen_event = walk->follower.next_event;
    walk->is_in_prologue &= block == 0;
}

/* Gives the instruction, with all that comes before it in its block run. */
static inline const TrackedInst *go_to(Walk *walk, uint32_t index) {
    Follower *follower = &walk->follower;
    const TrackedInst *inst = &walk->tracker->insts[index];
    if (inst->block != follower->block || index < follower->next_inst)
        enter_block(walk, inst->block);
    if (follower->next_event < walk->first_unseen_event)
        track_run_events(follower, walk->first_unseen_event);
    if (follower->next_inst < index)
        track_run_insts(follower, index);
    return inst;
}

static void add_own_line(Walk *walk, const TrackedInst *inst, uint32_t offset) {
    Location location = walk->function->places[inst->origin].location;
    if (location != walk->location)
        add_line(walk, offset, location, false);
}

static void take_inst(Walk *walk, uint32_t index, uint32_t offset) {
    Follower *follower = &walk->follower;
    const TrackedInst *inst = go_to(walk, index);
    bool is_shared = walk->tracker->machine->is_merged[index];
    if (follower->next_event == inst[1].first_event) {
        add_own_line(walk, inst, offset);
    } else if (is_shared || !begin_statement(walk, inst, offset)) {
        track_run_events(follower, inst[1].first_event);
        add_own_line(walk, inst, offset);
    }
    walk->first_unseen_event = inst[1].first_event;
    if (UNLIKELY(is_shared || !follower->describer.usable))
        track_set_shared(follower, is_shared);
    if (UNLIKELY((inst->flags & (TRACKED_SEQUENCE | TRACKED_CALL)) == TRACKED_SEQUENCE))
        track_clobber(follower, inst->clobbers);
    if (follower->changed.count)
        track_show_changes(follower, offset, false);
    if (inst->flags & (TRACKED_CALL | TRACKED_EXIT))
        go_inside(walk, inst, offset);
    if (inst->clobbers || inst->target != inst->source)
        track_run_insts(follower, index + 1);
    follower->next_inst = index + 1;
}

/* Code that an instruction keeps out of line may use any register that a call could. */
static void take_stub(Walk *walk, uint32_t index, uint32_t offset) {
    const Tracker *tracker = walk->tracker;
    const TrackedInst *inst = go_to(walk, index);
    track_run_events(&walk->follower, inst[1].first_event);
    track_set_shared(&walk->follower, false);
    track_clobber(&walk->follower,
                  tracker->tracked_registers & ~(PlaceSet)tracker->machine->preserved);
    add_own_line(walk, inst, offset);
    track_show_changes(&walk->follower, offset, false);
}

/* A short block, such as a return, may be written again for each way in, however many its events.
 */
static bool is_costly_copy(const Walk *walk, uint32_t index) {
    const Tracker *tracker = walk->tracker;
    uint32_t block = tracker->insts[index].block;
    return walk->is_written[index] &&
           track_first_event(tracker, block + 1) - track_first_event(tracker, block) >
               MOST_REPEATED_EVENTS;
}

/* It is shown as shared code is, for which its block need not be followed. */
static void take_costly_copy(Walk *walk, const TrackedInst *inst, uint32_t offset) {
    track_set_shared(&walk->follower, true);
    add_own_line(walk, inst, offset);
    track_show_changes(&walk->follower, offset, false);
    if ((inst->flags & TRACKED_EXIT) && walk->function->insts[inst->origin].op == IR_CALL)
        describe_call(walk, inst, 0, NULL);
}

static void take_prologue(Walk *walk, const TrackedInst *first, uint32_t offset) {
    enter_block(walk, first->block);
    track_set_shared(&walk->follower,
                     walk->tracker->machine->is_merged[first - walk->tracker->insts]);
    if (first->block)
        add_own_line(walk, first, offset);
    else
        track_run_events(&walk->follower, walk->tracker->entry_event_count);
    track_show_changes(&walk->follower, offset, false);
}

static void take_step(Walk *walk, const ObjLine *step, bool has_code) {
    uint32_t index = step->location / STEP_KIND_COUNT - 1;
    switch ((StepKind)(step->location % STEP_KIND_COUNT)) {
    case STEP_INST:
        if (has_code && walk->is_past_blocks)
            take_stub(walk, index, step->offset);
        else if (has_code && is_costly_copy(walk, index))
            take_costly_copy(walk, &walk->tracker->insts[index], step->offset);
        else if (has_code)
            take_inst(walk, index, step->offset);
        walk->is_written[index] = true;
        break;
    case STEP_BEFORE_BLOCK:
        if (has_code)
            take_prologue(walk, &walk->tracker->insts[index], step->offset);
        break;
    case STEP_AFTER_CALL:
        if (walk->has_open_call)
            VECTOR_LAST(walk->code->tracking->calls).return_address =
                track_point(&walk->follower, step->offset, false);
        walk->has_open_call = false;
        break;
    case STEP_ELSEWHERE:
        walk->is_past_blocks = true;
        if (has_code) {
            track_set_shared(&walk->follower, true);
            track_show_changes(&walk->follower, step->offset, false);
        }
        break;
    }
}

void backend_finish_tracking(Tracker *tracker, int64_t base_depth, RegisterSet epilogue_clobbers,
                             ObjCode *code) {
    tracker->base_depth = base_depth;
    tracker->epilogue_clobbers = (PlaceSet)epilogue_clobbers & tracker->tracked_registers;
    tracker->slots = code->slots.items;
    track_find_bindings(tracker);
    track_find_contents(tracker);
    code->tracking = ARENA_NEW(tracker->arena, ObjTracking);
    /* Steps name the instructions as they were before tails were merged. */
    uint32_t inst_count = tracker->block_starts[tracker->function->layout.count];
    Walk walk = {tracker, tracker->function, code,
                 .follower = track_start_following(tracker, code->tracking),
                 .is_written = ARENA_ARRAY(tracker->arena, bool, inst_count)};
    uint32_t count = code->lines.count;
    const ObjLine *steps = arena_copy(tracker->arena, code->lines.items, count * sizeof(ObjLine));
    code->lines.count = 0;
    add_line(&walk, 0, tracker->function->location, true);
    enter_block(&walk, 0);
    walk.is_in_prologue = true;
    for (uint32_t i = 0; i < count; i++)
        take_step(&walk, &steps[i],
                  steps[i].offset < (i + 1 < count ? steps[i + 1].offset : code->body.length));
    track_finish_following(&walk.follower, code->body.length);
}
