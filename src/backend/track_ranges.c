/* Variable tracking (track.h): follows the variables through a block, and reports their locations.
 *
 * A variable is described afresh only when it is bound again, or when a value that its description
 * used or missed leaves or enters a place. Outside its scope it waits until that is entered again.
 */
#include "backend/track.h"

/* The state of a variable. A piece has only a value. */
typedef struct Shown {
    IrValue value;
    uint32_t version;      /* of its description */
    uint32_t next_waiting; /* for the same scope */
    uint32_t first_range, last_range;
    bool has_changed, is_open;
} Shown;

/* A description depends on a place or a value. Those of each are a list. */
typedef struct Watch {
    uint32_t variable, version, next;
} Watch;

/* It stands for whatever hides variables that have values: a lost store, or shared code. */
static IrValue hiding_value(const Follower *follower) {
    return follower->tracker->function->value_count;
}

Follower track_start_following(const Tracker *tracker, ObjTracking *out) {
    const IrFunction *function = tracker->function;
    Arena *arena = tracker->arena;
    PlaceSet others =
        (PlaceSet)tracker->machine->allocatable[CLASS_FLOAT] & tracker->tracked_registers;
    Follower follower = {
        tracker, out,
        .describer = {.tracker = tracker,
                      .holders = ARENA_ARRAY(arena, PlaceSet, function->value_count),
                      .usable = UINT64_MAX,
                      .for_integers = ~others},
        .shown = ARENA_ARRAY(arena, Shown, function->notes->variables.count),
        .awaited = ARENA_ARRAY(arena, uint32_t, function->value_count + 1)};
    uint32_t guess = tracker->events.count / 2 + 8;
    VECTOR_RESERVE(arena, follower.describer.terms, 3 * guess);
    VECTOR_RESERVE(arena, follower.watches, guess);
    VECTOR_RESERVE(arena, out->ranges, guess);
    VECTOR_RESERVE(arena, out->offsets, guess);
    VECTOR_RESERVE(arena, follower.changed, function->notes->variables.count);
    follower.watches.count = 1;
    VECTOR_PUSH(arena, out->ranges, (ObjRange){0});
    follower.shown[FRAME_IS_FRESH].value = FRESH;
    follower.block = UINT32_MAX;
    return follower;
}

/* ---- Changes ---- */

static inline void touch(Follower *follower, uint32_t whole) {
    if (!follower->shown[whole].has_changed)
        follower->changed.items[follower->changed.count++] = whole;
    follower->shown[whole].has_changed = true;
}

/* Empties the list. The watches of older descriptions no longer count. */
static void notify(Follower *follower, uint32_t *list) {
    while (*list) {
        const Watch *watch = &follower->watches.items[*list];
        if (watch->version == follower->shown[watch->variable].version)
            touch(follower, watch->variable);
        *list = watch->next;
    }
}

static inline void bind(Follower *follower, uint32_t variable, IrValue value) {
    if (follower->shown[variable].value == value)
        return;
    follower->shown[variable].value = value;
    if (variable == FRAME_IS_FRESH)
        notify(follower, &follower->awaited[hiding_value(follower)]);
    else
        touch(follower, tracked_variable(follower->tracker, variable)->whole ?: variable);
}

static inline void set_place(Follower *follower, uint32_t place, Content content) {
    Describer *describer = &follower->describer;
    IrValue old = describer->contents[place] / 2, new = content / 2;
    PlaceSet bit = (PlaceSet)1 << place;
    describer->contents[place] = content;
    describer->holders[old] &= ~bit;
    describer->holders[new] |= bit;
    follower->occupied = new ? follower->occupied | bit : follower->occupied & ~bit;
    if (follower->watched[place])
        notify(follower, &follower->watched[place]);
    if (new && follower->awaited[new])
        notify(follower, &follower->awaited[new]);
}

void track_clobber(Follower *follower, PlaceSet places) {
    EACH_BIT (place, places & follower->occupied)
        set_place(follower, place, 0);
}

void track_run_insts(Follower *follower, uint32_t end) {
    const Tracker *tracker = follower->tracker;
    for (uint32_t index = follower->next_inst; index < end; index++) {
        const TrackedInst *inst = &tracker->insts[index];
        if (inst->clobbers & follower->occupied)
            track_clobber(follower, inst->clobbers);
        if (inst->target != NO_PLACE && inst->target != inst->source)
            set_place(follower, inst->target,
                      track_result(tracker, inst, follower->describer.contents));
    }
    follower->next_inst = end;
}

void track_run_events(Follower *follower, uint32_t end) {
    const IrNote *events = follower->tracker->events.items;
    for (uint32_t index = follower->next_event; index < end; index++)
        if (events[index].kind == IR_NOTE_BINDING)
            bind(follower, events[index].variable, events[index].value);
    follower->next_event = MAX(end, follower->next_event);
}

static void change_bindings(Follower *follower, Bindings from, Bindings to) {
    const Binding *old = from.items, *old_end = old + from.count;
    for (const Binding *new = to.items; new < to.items + to.count; new ++) {
        if (LIKELY(old < old_end && !memcmp(old, new, sizeof *old))) {
            old++;
            continue;
        }
        for (; old < old_end && old->variable < new->variable; old++)
            bind(follower, old->variable, IR_NONE);
        old += old < old_end && old->variable == new->variable;
        bind(follower, new->variable, new->value);
    }
    for (; old < old_end; old++)
        bind(follower, old->variable, IR_NONE);
}

/* The block that is left is run to its end, where its bindings are known. */
void track_enter_block(Follower *follower, uint32_t block) {
    const Tracker *tracker = follower->tracker;
    if (follower->block != UINT32_MAX) {
        track_run_events(follower, track_first_event(tracker, follower->block + 1));
        Bindings old = tracker->final_bindings[follower->block];
        if (old.items != tracker->bindings[block].items)
            change_bindings(follower, old, tracker->bindings[block]);
    }
    follower->block = block;
    follower->next_inst = tracker->block_starts[block];
    follower->next_event = track_first_event(tracker, block);
    const Content *contents = tracker->contents[block];
    EACH_BIT (place, track_differences(tracker, contents, follower->describer.contents))
        set_place(follower, place, contents[place]);
}

/* Gives the innermost of the scopes that had been entered already. */
static IrScope *enter_scopes(Follower *follower, IrScope *scope) {
    for (; scope && !scope->is_entered; scope = scope->parent) {
        scope->is_entered = true;
        for (; scope->first_waiting;
             scope->first_waiting = follower->shown[scope->first_waiting].next_waiting)
            follower->changed.items[follower->changed.count++] = scope->first_waiting;
    }
    return scope;
}

void track_enter_scope(Follower *follower, IrScope *scope) {
    const IrScope *common = enter_scopes(follower, scope);
    for (IrScope *left = follower->scope; left != common; left = left->parent)
        left->is_entered = false;
    follower->scope = scope;
}

void track_set_shared(Follower *follower, bool is_shared) {
    const Tracker *tracker = follower->tracker;
    if (is_shared == !follower->describer.usable)
        return;
    follower->describer.usable = is_shared ? 0 : UINT64_MAX;
    notify(follower, &follower->awaited[hiding_value(follower)]);
    if (!is_shared)
        return;
    Bindings entry = tracker->bindings[follower->block];
    for (const Binding *item = entry.items; item < entry.items + entry.count; item++)
        if (item->variable != FRAME_IS_FRESH)
            touch(follower, tracked_variable(tracker, item->variable)->whole ?: item->variable);
    for (uint32_t i = track_first_event(tracker, follower->block); i < follower->next_event; i++) {
        const IrNote *event = &tracker->events.items[i];
        if (event->kind == IR_NOTE_BINDING && event->variable != FRAME_IS_FRESH)
            touch(follower, tracked_variable(tracker, event->variable)->whole ?: event->variable);
    }
}

/* ---- Descriptions ---- */

static inline bool is_hidden(Follower *follower, uint32_t number) {
    const IrDebugVariable *variable = tracked_variable(follower->tracker, number);
    bool is_shared = !follower->describer.usable;
    if (LIKELY(!is_shared && !variable->is_indirect))
        return false;
    VECTOR_PUSH(follower->tracker->arena, follower->describer.dependences,
                (Dependence){hiding_value(follower), NO_PLACE});
    if (variable->is_indirect)
        return is_shared || !follower->shown[FRAME_IS_FRESH].value;
    return variable->scope->parent || variable->object->kind != IR_NAMED_PARAMETER ||
           follower->tracker->binding_count[number] > 1;
}

static inline void end_piece(Follower *follower, ObjTermKind kind, uint32_t size) {
    VECTOR_PUSH(follower->tracker->arena, follower->describer.terms,
                (ObjTerm){.kind = kind, .number = (int32_t)size});
}

static inline bool describe_piece(Follower *follower, uint32_t number, uint32_t whole_size) {
    const IrDebugVariable *piece = tracked_variable(follower->tracker, number);
    follower->describer.is_for_piece = piece->size != whole_size;
    if (!follower->shown[number].value || is_hidden(follower, number) ||
        !track_describe(&follower->describer, follower->shown[number].value,
                        piece->is_indirect ? sizeof(uint64_t) : piece->size, !piece->is_indirect))
        return false;
    end_piece(follower, piece->is_indirect ? OBJ_TERM_IS_ADDRESS : OBJ_TERM_IS_VALUE,
              piece->size == whole_size ? 0 : piece->size);
    return true;
}

/* Adds no terms if nothing of the variable can be found. */
static void describe_variable(Follower *follower, uint32_t variable) {
    const Tracker *tracker = follower->tracker;
    uint32_t size = tracked_variable(tracker, variable)->size, done = 0;
    if (describe_piece(follower, variable, size))
        return;
    for (uint32_t next = tracker->next_piece[variable]; next; next = tracker->next_piece[next]) {
        const IrDebugVariable *piece = tracked_variable(tracker, next);
        uint32_t start = follower->describer.terms.count;
        if (piece->offset > done)
            end_piece(follower, OBJ_TERM_IS_MISSING, piece->offset - done);
        if (piece->offset >= done && piece->offset + piece->size <= size &&
            describe_piece(follower, next, size))
            done = piece->offset + piece->size;
        else
            follower->describer.terms.count = start;
    }
    if (done && done < size)
        end_piece(follower, OBJ_TERM_IS_MISSING, size - done);
}

static inline void watch(Follower *follower, uint32_t variable, Dependence dependence) {
    uint32_t *first = dependence.place == NO_PLACE ? &follower->awaited[dependence.value]
                                                   : &follower->watched[dependence.place];
    VECTOR_PUSH(follower->tracker->arena, follower->watches,
                (Watch){variable, follower->shown[variable].version, *first});
    *first = follower->watches.count - 1;
}

/* The usual case is a scalar in a register. All those in one register share an expression. */
static inline bool is_in_register(Follower *follower, uint32_t variable, ObjExpression *found) {
    Describer *describer = &follower->describer;
    const Tracker *tracker = follower->tracker;
    IrValue value = follower->shown[variable].value;
    PlaceSet places =
        value && !ir_is_ghost(value) ? describer->holders[value] & describer->usable : 0;
    if (!places)
        return false;
    const IrDebugVariable *whole = tracked_variable(tracker, variable);
    const IrInst *inst = &tracker->function->insts[value];
    uint32_t place = MOST_PLACES - 1 - __builtin_clzll(places);
    if (place >= tracker->register_count || describer->contents[place] % 2 || whole->is_indirect ||
        ir_has_trait(inst, IR_LEAF) || whole->size > ir_type_size(inst->type))
        return false;
    ObjExpression *shared = &follower->registers[place];
    if (!shared->count) {
        *shared = (ObjExpression){describer->terms.count, 2};
        track_describe(describer, value, whole->size, true);
        end_piece(follower, OBJ_TERM_IS_VALUE, 0);
    }
    *found = *shared;
    watch(follower, variable, (Dependence){value, place});
    return true;
}

static inline ObjExpression locate(Follower *follower, uint32_t variable) {
    Describer *describer = &follower->describer;
    ObjExpression found = {.first = describer->terms.count};
    follower->shown[variable].version++;
    if (is_in_register(follower, variable, &found) ||
        (!follower->shown[variable].value && !follower->tracker->next_piece[variable]))
        return found;
    describer->dependences.count = 0;
    describe_variable(follower, variable);
    VECTOR_EACH (dependence, describer->dependences)
        watch(follower, variable, *dependence);
    found.count = describer->terms.count - found.first;
    return found;
}

/* ---- Ranges ---- */

ObjPoint track_point(Follower *follower, uint32_t offset, bool is_inside) {
    ObjTracking *out = follower->out;
    if (!out->offsets.count || VECTOR_LAST(out->offsets) != offset)
        VECTOR_PUSH(follower->tracker->arena, out->offsets, offset);
    return 2 * (out->offsets.count - 1) + is_inside;
}

static bool are_same(const ObjTerm *terms, ObjExpression a, ObjExpression b) {
    for (uint32_t i = 0; a.count == b.count && a.first != b.first && i < a.count; i++)
        if (memcmp(&terms[a.first + i], &terms[b.first + i], sizeof(ObjTerm)) != 0)
            return false;
    return a.count == b.count;
}

static void show(Follower *follower, uint32_t variable, ObjPoint point) {
    Describer *describer = &follower->describer;
    Shown *shown = &follower->shown[variable];
    IrScope *scope = tracked_variable(follower->tracker, variable)->scope;
    ObjExpression found = {0};
    if (scope->is_entered) {
        shown->has_changed = false;
        found = locate(follower, variable);
    } else {
        shown->next_waiting = scope->first_waiting;
        scope->first_waiting = variable;
    }
    ObjRange *last = &follower->out->ranges.items[shown->last_range];
    if (shown->is_open && are_same(describer->terms.items, last->location, found))
        return;
    if (shown->is_open)
        last->end = point;
    shown->is_open = found.count;
    if (!found.count)
        return;
    *(shown->last_range ? &last->next : &shown->first_range) = follower->out->ranges.count;
    shown->last_range = follower->out->ranges.count;
    VECTOR_PUSH(follower->tracker->arena, follower->out->ranges,
                (ObjRange){point, .location = found});
}

void track_show_changes(Follower *follower, uint32_t offset, bool is_inside) {
    ObjPoint point = follower->changed.count ? track_point(follower, offset, is_inside) : 0;
    while (follower->changed.count)
        show(follower, VECTOR_POP(follower->changed), point);
}

void track_finish_following(Follower *follower, uint32_t end_offset) {
    const Tracker *tracker = follower->tracker;
    ObjTracking *out = follower->out;
    ObjPoint end = track_point(follower, end_offset, false);
    for (uint32_t number = 1; number < tracker->function->notes->variables.count; number++) {
        const Shown *shown = &follower->shown[number];
        const IrDebugVariable *variable = tracked_variable(tracker, number);
        if (shown->is_open)
            out->ranges.items[shown->last_range].end = end;
        if (shown->first_range)
            VECTOR_PUSH(tracker->arena, out->variables,
                        (ObjVariable){variable->scope, variable->object, shown->first_range});
    }
    out->terms.items = follower->describer.terms.items;
    out->terms.count = follower->describer.terms.count;
}
