/* Variable tracking (track.h): follows the variables through the code in the order in which it was
 * written out, and reports their locations, the calls' arguments, and the lines.
 *
 * A variable is described afresh only when it is bound again, or when a value that its description
 * used or missed leaves or enters a place.
 *
 * A debugger stops only where a statement begins, and must there see the variables as the statement
 * finds them. So what the statement binds ahead of its first instruction shows only after that.
 */
#include "backend/track.h"

enum { MOST_OUTER_STATEMENTS = 4 };

/* The state of a variable. Only a whole one uses more than the first three fields. */
typedef struct Shown {
    IrValue value;
    uint32_t seen_in_run; /* the latest run at whose start it was bound */
    bool is_listed;       /* in Walk.bound */
    bool is_dirty, is_open;
    uint32_t version; /* of its description */
    uint32_t first_range, last_range;
} Shown;

/* A description depends on a value. Those of one value are a list. */
typedef struct Watch {
    uint32_t variable, version, place, next;
} Watch;

typedef struct Walk {
    Tracker *tracker;
    const IrFunction *function;
    ObjCode *code;
    ObjTracking *out;
    Describer describer;
    Shown *shown; /* by variable */
    VECTOR(uint32_t) bound, dirty;
    uint32_t *first_watches; /* by value */
    VECTOR(Watch) watches;

    /* A run is a part of one block that was written out in one piece. */
    uint32_t run, block;
    uint32_t next_inst, next_event; /* the first that have not taken effect */
    uint32_t first_unseen_event;    /* those before it belong to earlier steps */
    Location location;              /* of the latest line */
    bool is_in_prologue, is_past_blocks;
    bool has_open_call; /* the last of the calls lacks its return address */
} Walk;

/* ---- Changes ---- */

static void touch(Walk *walk, uint32_t variable) {
    variable = tracked_variable(walk->tracker, variable)->whole ?: variable;
    if (!walk->shown[variable].is_dirty)
        VECTOR_PUSH(walk->tracker->arena, walk->dirty, variable);
    walk->shown[variable].is_dirty = true;
}

static void bind(Walk *walk, uint32_t variable, IrValue value) {
    Shown *shown = &walk->shown[variable];
    if (shown->value == value)
        return;
    shown->value = value;
    if (!shown->is_listed)
        VECTOR_PUSH(walk->tracker->arena, walk->bound, variable);
    shown->is_listed = true;
    if (variable != FRAME_IS_FRESH) {
        touch(walk, variable);
        return;
    }
    VECTOR_EACH (other, walk->bound)
        if (tracked_variable(walk->tracker, *other)->is_indirect)
            touch(walk, *other);
}

/* Watches of older descriptions are dropped as they are met. */
static void notify(Walk *walk, IrValue value, uint32_t place) {
    for (uint32_t *link = &walk->first_watches[value]; *link;) {
        Watch *watch = &walk->watches.items[*link];
        bool is_current = watch->version == walk->shown[watch->variable].version;
        if (is_current && watch->place == place)
            touch(walk, watch->variable);
        if (is_current && watch->place != place)
            link = &watch->next;
        else
            *link = watch->next;
    }
}

static void change_place(Walk *walk, uint32_t place, Content content) {
    Describer *describer = &walk->describer;
    IrValue old = describer->contents[place] / 2, new = content / 2;
    describer->contents[place] = content;
    describer->holder_counts[old]--;
    describer->holder_counts[new]++;
    if (walk->first_watches[old])
        notify(walk, old, place);
    if (walk->first_watches[new])
        notify(walk, new, NO_PLACE);
}

static inline void set_place(Walk *walk, uint32_t place, Content content) {
    if (walk->describer.contents[place] != content)
        change_place(walk, place, content);
}

static void clear_places(Walk *walk) {
    for (uint32_t place = 0; place < walk->tracker->place_count; place++)
        set_place(walk, place, 0);
}

static void clobber(Walk *walk, const TrackedInst *inst) {
    if (UNLIKELY(inst->flags & TRACKED_LOSES_ALL))
        clear_places(walk);
    EACH_BIT (place, inst->clobbers)
        set_place(walk, place, 0);
}

static void run_insts(Walk *walk, uint32_t end) {
    for (; walk->next_inst < end; walk->next_inst++) {
        const TrackedInst *inst = &walk->tracker->insts[walk->next_inst];
        if (inst->clobbers)
            clobber(walk, inst);
        if (inst->target != NO_PLACE)
            set_place(walk, inst->target,
                      track_result(walk->tracker, inst, walk->describer.contents));
    }
}

/* A variable whose scope has no more code is not worth following. */
static bool is_wanted(const Walk *walk, uint32_t variable) {
    return variable == FRAME_IS_FRESH ||
           tracked_variable(walk->tracker, variable)->scope->block_count > walk->block;
}

static void run_events(Walk *walk, uint32_t end) {
    for (; walk->next_event < end; walk->next_event++) {
        const IrNote *event = &walk->tracker->events.items[walk->next_event];
        if (event->kind == IR_NOTE_BINDING && is_wanted(walk, event->variable))
            bind(walk, event->variable, event->value);
    }
}

static void start_run(Walk *walk, uint32_t block) {
    const Tracker *tracker = walk->tracker;
    const Bindings *bindings = &tracker->bindings[block];
    walk->run++;
    walk->block = block;
    walk->next_inst = tracker->block_starts[block];
    walk->next_event = walk->first_unseen_event = tracker->insts[walk->next_inst].first_event;
    const Content *contents = tracker->contents[block], *current = walk->describer.contents;
    for (uint32_t place = 0, count = tracker->place_count; place < count; place++)
        if (contents[place] != current[place])
            change_place(walk, place, contents[place]);
    for (const Binding *item = bindings->items; item < bindings->items + bindings->count; item++) {
        if (is_wanted(walk, item->variable)) {
            walk->shown[item->variable].seen_in_run = walk->run;
            bind(walk, item->variable, item->value);
        }
    }
    for (uint32_t i = walk->bound.count; i-- > 0;) {
        uint32_t variable = walk->bound.items[i];
        if (walk->shown[variable].seen_in_run != walk->run) {
            bind(walk, variable, IR_NONE);
            walk->shown[variable].is_listed = false;
            uint32_t last = VECTOR_POP(walk->bound);
            walk->bound.items[i] = last;
        }
    }
}

/* For code that serves several parts of the source: only a parameter that never changes is known.
 */
static void forget_where_we_are(Walk *walk) {
    clear_places(walk);
    VECTOR_EACH (variable, walk->bound) {
        const IrDebugVariable *known = tracked_variable(walk->tracker, *variable);
        if (*variable == FRAME_IS_FRESH || known->scope->parent ||
            known->object->kind != IR_NAMED_PARAMETER ||
            walk->tracker->binding_count[*variable] > 1)
            bind(walk, *variable, IR_NONE);
    }
    walk->next_inst = UINT32_MAX;
}

/* ---- Ranges ---- */

static void end_piece(Walk *walk, ObjTermKind kind, uint32_t size) {
    VECTOR_PUSH(walk->tracker->arena, walk->describer.terms,
                (ObjTerm){.kind = kind, .number = (int32_t)size});
}

static bool describe_piece(Walk *walk, uint32_t number, uint32_t whole_size) {
    const IrDebugVariable *piece = tracked_variable(walk->tracker, number);
    if ((piece->is_indirect && !walk->shown[FRAME_IS_FRESH].value) ||
        !track_describe(&walk->describer, walk->shown[number].value,
                        piece->is_indirect ? sizeof(uint64_t) : piece->size, !piece->is_indirect))
        return false;
    end_piece(walk, piece->is_indirect ? OBJ_TERM_IS_ADDRESS : OBJ_TERM_IS_VALUE,
              piece->size == whole_size ? 0 : piece->size);
    return true;
}

/* Adds no terms if nothing of the variable can be found. */
static void describe_variable(Walk *walk, uint32_t variable) {
    const Tracker *tracker = walk->tracker;
    uint32_t size = tracked_variable(tracker, variable)->size, done = 0;
    if (describe_piece(walk, variable, size))
        return;
    for (uint32_t next = tracker->next_piece[variable]; next; next = tracker->next_piece[next]) {
        const IrDebugVariable *piece = tracked_variable(tracker, next);
        uint32_t start = walk->describer.terms.count;
        if (piece->offset > done)
            end_piece(walk, OBJ_TERM_IS_MISSING, piece->offset - done);
        if (piece->offset >= done && piece->offset + piece->size <= size &&
            describe_piece(walk, next, size))
            done = piece->offset + piece->size;
        else
            walk->describer.terms.count = start;
    }
    if (done && done < size)
        end_piece(walk, OBJ_TERM_IS_MISSING, size - done);
}

static void watch_dependences(Walk *walk, uint32_t variable) {
    uint32_t version = ++walk->shown[variable].version;
    VECTOR_EACH (dependence, walk->describer.dependences) {
        uint32_t *first = &walk->first_watches[dependence->value];
        VECTOR_PUSH(walk->tracker->arena, walk->watches,
                    (Watch){variable, version, dependence->place, *first});
        *first = walk->watches.count - 1;
    }
}

static ObjPoint point_at(Walk *walk, uint32_t offset, bool is_inside) {
    if (!walk->out->offsets.count || VECTOR_LAST(walk->out->offsets) != offset)
        VECTOR_PUSH(walk->tracker->arena, walk->out->offsets, offset);
    return 2 * (walk->out->offsets.count - 1) + is_inside;
}

static void show(Walk *walk, uint32_t variable, uint32_t offset, bool is_inside) {
    Describer *describer = &walk->describer;
    Shown *shown = &walk->shown[variable];
    ObjExpression found = {.first = describer->terms.count};
    describer->dependences.count = 0;
    describe_variable(walk, variable);
    watch_dependences(walk, variable);
    found.count = describer->terms.count - found.first;
    ObjRange *last = &walk->out->ranges.items[shown->last_range];
    if (shown->is_open && last->location.count == found.count &&
        !memcmp(&describer->terms.items[last->location.first], &describer->terms.items[found.first],
                found.count * sizeof(ObjTerm))) {
        describer->terms.count = found.first;
        return;
    }
    if (shown->is_open)
        last->end = point_at(walk, offset, is_inside);
    shown->is_open = found.count;
    if (!found.count)
        return;
    *(shown->last_range ? &last->next : &shown->first_range) = walk->out->ranges.count;
    shown->last_range = walk->out->ranges.count;
    ObjPoint start = point_at(walk, offset, is_inside);
    VECTOR_PUSH(walk->tracker->arena, walk->out->ranges, (ObjRange){start, .location = found});
}

/* The changes so far hold from the instruction at `offset` on, or from inside that. */
static inline void show_changes(Walk *walk, uint32_t offset, bool is_inside) {
    while (walk->dirty.count) {
        uint32_t variable = VECTOR_POP(walk->dirty);
        walk->shown[variable].is_dirty = false;
        show(walk, variable, offset, is_inside);
    }
}

static void list_variables(Walk *walk) {
    ObjPoint end = point_at(walk, walk->code->body.length, false);
    for (uint32_t number = 1; number < walk->function->notes->variables.count; number++) {
        const Shown *shown = &walk->shown[number];
        const IrDebugVariable *variable = tracked_variable(walk->tracker, number);
        if (shown->is_open)
            walk->out->ranges.items[shown->last_range].end = end;
        if (shown->first_range)
            VECTOR_PUSH(walk->tracker->arena, walk->out->variables,
                        (ObjVariable){variable->scope, variable->object, shown->first_range});
    }
    walk->out->terms.items = walk->describer.terms.items;
    walk->out->terms.count = walk->describer.terms.count;
}

/* ---- Calls ---- */

static ObjExpression describe_operand(Walk *walk, Content content) {
    uint32_t first = walk->describer.terms.count;
    uint32_t size = ir_type_size(ir_type(walk->function, content / 2));
    if (size <= sizeof(uint64_t))
        track_describe(&walk->describer, content / 2, content % 2 ? 4 : size, false);
    return (ObjExpression){first, walk->describer.terms.count - first};
}

/* A debugger looks for an argument while the callee runs, so in what that leaves alone. */
static void describe_call(Walk *walk, const TrackedInst *inst, const Content *arguments) {
    const Tracker *tracker = walk->tracker;
    IrValue target = walk->function->insts[inst->origin].call->operands[IR_CALLEE];
    const IrInst *leaf = &walk->function->insts[target];
    ObjCall call = {.is_tail_call = inst->flags & TRACKED_EXIT,
                    .first_argument = walk->out->arguments.count};
    if (leaf->op == IR_SYMBOL && leaf->symbol->is_function && !leaf->addend)
        call.callee = leaf->symbol;
    else if (!call.is_tail_call)
        call.target = describe_operand(walk, 2 * target);
    if (!call.callee && !call.target.count && !call.is_tail_call)
        return;
    EACH_BIT (place, (uint64_t)tracker->machine->constraints.items[inst->constraint].reads &
                         tracker->rules->argument_registers & tracker->tracked_registers) {
        ObjArgument argument = {tracker->rules->dwarf_number(FIRST_PHYSICAL + place),
                                describe_operand(walk, arguments[place])};
        if (argument.value.count)
            VECTOR_PUSH(tracker->arena, walk->out->arguments, argument);
    }
    call.argument_count = walk->out->arguments.count - call.first_argument;
    VECTOR_PUSH(tracker->arena, walk->out->calls, call);
    walk->has_open_call = true;
}

/* A caller's frame is shown as at an address inside its call, and an epilogue is one step here. */
static void go_inside(Walk *walk, uint32_t index, uint32_t offset) {
    const Tracker *tracker = walk->tracker;
    const TrackedInst *inst = &tracker->insts[index];
    bool is_call = walk->function->insts[inst->origin].op == IR_CALL;
    if (!is_call && (inst->flags & TRACKED_EXIT) && !tracker->has_epilogue)
        return;
    Content arguments[MOST_TRACKED_REGISTERS];
    memcpy(arguments, walk->describer.contents, tracker->register_count * sizeof(Content));
    if (!tracker->machine->is_merged[index])
        run_events(walk, inst[1].first_event);
    if (inst->flags & TRACKED_EXIT)
        clear_places(walk);
    else
        clobber(walk, inst);
    show_changes(walk, offset, true);
    if (is_call)
        describe_call(walk, inst, arguments);
}

/* ---- Lines ---- */

static const IrScope *frame_of(const Walk *walk, Location location) {
    const IrFunction *function = walk->function;
    const IrScope *scope = ir_site(function->notes->debug, location, function->scope).scope;
    while (!scope->function)
        scope = scope->parent;
    return scope;
}

static bool is_within(const IrScope *inner, const IrScope *outer) {
    while (inner->depth >= outer->depth && inner != outer && inner->parent)
        inner = inner->parent;
    return inner == outer;
}

static void add_line(Walk *walk, uint32_t offset, Location location, bool is_statement) {
    if (is_statement || (location != walk->location && location != NO_LOCATION)) {
        VECTOR_PUSH(NULL, walk->code->lines,
                    (ObjLine){offset, location, is_statement,
                              .ends_prologue = is_statement && walk->is_in_prologue});
        walk->location = location;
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
    for (uint32_t index = last; index-- > walk->next_event && depth && count < COUNT_OF(outer);) {
        const IrNote *event = &events[index];
        if (event->kind == IR_NOTE_STATEMENT) {
            const IrScope *own = frame_of(walk, event->location);
            if (own->depth < depth && is_within(frame, own)) {
                outer[count++] = event->location;
                depth = own->depth;
            }
        } else if (event->variable != FRAME_IS_FRESH) {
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
    for (uint32_t index = inst[1].first_event; index-- > walk->next_event;) {
        if (events[index].kind != IR_NOTE_STATEMENT)
            continue;
        const IrScope *frame = frame_of(walk, events[index].location);
        const IrScope *own_frame = own ? frame_of(walk, own) : frame;
        bool is_call = inst->flags & TRACKED_CALL;
        if (own_frame != frame && (is_call || !is_within(own_frame, frame)))
            return false;
        add_calling_statements(walk, index, offset);
        add_line(walk, offset, events[index].location, true);
        run_events(walk, index);
        return true;
    }
    return false;
}

/* ---- The walk ---- */

static void take_inst(Walk *walk, uint32_t index, uint32_t offset) {
    const Tracker *tracker = walk->tracker;
    const TrackedInst *inst = &tracker->insts[index];
    bool is_merged = tracker->machine->is_merged[index];
    if (inst->block != walk->block || index < walk->next_inst)
        start_run(walk, inst->block);
    walk->is_in_prologue &= inst->block == 0;
    run_events(walk, walk->first_unseen_event);
    run_insts(walk, index);
    if (is_merged || !begin_statement(walk, inst, offset)) {
        run_events(walk, inst[1].first_event);
        add_line(walk, offset, walk->function->places[inst->origin].location, false);
    }
    walk->first_unseen_event = inst[1].first_event;
    if (UNLIKELY(is_merged))
        forget_where_we_are(walk);
    if (UNLIKELY((inst->flags & (TRACKED_SEQUENCE | TRACKED_CALL)) == TRACKED_SEQUENCE))
        clobber(walk, inst);
    show_changes(walk, offset, false);
    if (inst->flags & (TRACKED_CALL | TRACKED_EXIT))
        go_inside(walk, index, offset);
    run_insts(walk, index + 1);
}

/* Code that an instruction keeps out of line may use any register that a call could. */
static void take_stub(Walk *walk, uint32_t index, uint32_t offset) {
    const Tracker *tracker = walk->tracker;
    const TrackedInst *inst = &tracker->insts[index];
    if (inst->block != walk->block || index < walk->next_inst)
        start_run(walk, inst->block);
    run_insts(walk, index);
    run_events(walk, inst[1].first_event);
    EACH_BIT (place, tracker->tracked_registers & ~(uint64_t)tracker->machine->preserved)
        set_place(walk, place, 0);
    show_changes(walk, offset, false);
    add_line(walk, offset, walk->function->places[inst->origin].location, false);
}

static void take_step(Walk *walk, ObjLine step, bool has_code) {
    uint32_t index = step.location / STEP_KIND_COUNT - 1;
    const TrackedInst *inst = &walk->tracker->insts[index];
    switch ((StepKind)(step.location % STEP_KIND_COUNT)) {
    case STEP_INST:
        if (has_code)
            (walk->is_past_blocks ? take_stub : take_inst)(walk, index, step.offset);
        break;
    case STEP_BEFORE_BLOCK:
        if (!has_code)
            break;
        start_run(walk, inst->block);
        show_changes(walk, step.offset, false);
        if (inst->block)
            add_line(walk, step.offset, walk->function->places[inst->origin].location, false);
        break;
    case STEP_AFTER_CALL:
        if (walk->has_open_call)
            VECTOR_LAST(walk->out->calls).return_address = point_at(walk, step.offset, false);
        walk->has_open_call = false;
        break;
    case STEP_ELSEWHERE:
        walk->is_past_blocks = true;
        if (has_code) {
            forget_where_we_are(walk);
            show_changes(walk, step.offset, false);
        }
        break;
    }
}

void backend_finish_tracking(Tracker *tracker, int64_t base_depth, bool has_epilogue,
                             ObjCode *code) {
    const IrFunction *function = tracker->function;
    Arena *arena = tracker->arena;
    tracker->base_depth = base_depth;
    tracker->has_epilogue = has_epilogue;
    tracker->slots = code->slots.items;
    track_find_bindings(tracker);
    track_find_contents(tracker);
    Walk walk = {tracker,
                 function,
                 code,
                 code->tracking = ARENA_NEW(arena, ObjTracking),
                 .describer = {tracker, ARENA_ARRAY(arena, Content, tracker->place_count),
                               .holder_counts = ARENA_ARRAY(arena, uint8_t, function->value_count)},
                 .shown = ARENA_ARRAY(arena, Shown, function->notes->variables.count),
                 .first_watches = ARENA_ARRAY(arena, uint32_t, function->value_count),
                 .next_inst = UINT32_MAX};
    VECTOR_PUSH(arena, walk.watches, (Watch){0});
    VECTOR_PUSH(arena, walk.out->ranges, (ObjRange){0});
    uint32_t count = code->lines.count;
    const ObjLine *steps = arena_copy(arena, code->lines.items, count * sizeof(ObjLine));
    code->lines.count = 0;
    add_line(&walk, 0, function->location, true);
    walk.is_in_prologue = true;
    for (uint32_t i = 0; i < count; i++)
        take_step(&walk, steps[i],
                  steps[i].offset < (i + 1 < count ? steps[i + 1].offset : code->body.length));
    list_variables(&walk);
}
