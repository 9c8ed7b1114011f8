/* Where each object lies in the stack frame. The machine decides what surrounds them.
 *
 * The spill slots are nearest to the base register, where offsets are shortest. Slots whose
 * lifetimes do not overlap share memory. In a guarded frame, the arrays are just below the canary.
 */
#include "backend/backend.h"

enum { CANARY_SIZE = 8 };

typedef struct Placer {
    Frame *frame;
    Arena *arena;
    const IrSlot *canary; /* or NULL */
} Placer;

uint32_t backend_add_frame_object(Frame *frame, Arena *arena, FrameObject object) {
    VECTOR_PUSH(arena, frame->objects, object);
    return frame->objects.count - 1;
}

static bool has_lifetime(const FrameObject *object) {
    return object->slot && object->slot->dies;
}

/* For now an offset is a distance from the base register's side. Gives where the object ends. */
static uint64_t place_object(FrameObject *object, uint64_t start) {
    object->offset = (int64_t)align_up(start, object->alignment);
    return object->offset + backend_padded_size(object);
}

static int compare_births(const void *a, const void *b) {
    const IrSlot *first = (*(FrameObject *const *)a)->slot;
    const IrSlot *second = (*(FrameObject *const *)b)->slot;
    if (first->layer != second->layer)
        return first->layer < second->layer ? -1 : 1;
    if (first->born != second->born)
        return first->born < second->born ? -1 : 1;
    return first->index < second->index ? -1 : 1;
}

/* Slots are stacked as they are born, and one that has died on top makes way for the next. */
static uint64_t place_by_lifetime(FrameObject **objects, uint32_t count, uint64_t start) {
    qsort(objects, count, sizeof(FrameObject *), compare_births);
    uint64_t end = start;
    uint32_t depth = 0; /* the stack reuses the front of `objects` */
    for (uint32_t i = 0; i < count; i++) {
        FrameObject *object = objects[i];
        if (depth && objects[depth - 1]->slot->layer != object->slot->layer) {
            start = end;
            depth = 0;
        }
        while (depth && objects[depth - 1]->slot->dies <= object->slot->born)
            depth--;
        uint64_t top =
            depth ? objects[depth - 1]->offset + backend_padded_size(objects[depth - 1]) : start;
        top = place_object(object, top);
        end = MAX(end, top);
        objects[depth++] = object;
    }
    return end;
}

/* An overrun goes upward. So in a guarded frame it meets only other arrays before the canary. */
typedef enum Region { REGION_SCALARS, REGION_ARRAYS, REGION_CANARY, REGION_REALIGNED } Region;

static Region region_of(const IrSlot *canary, const FrameObject *object) {
    if (backend_is_realigned(object))
        return REGION_REALIGNED;
    if (!canary || !object->slot)
        return REGION_SCALARS;
    if (object->slot == canary)
        return REGION_CANARY;
    return object->slot->holds_array ? REGION_ARRAYS : REGION_SCALARS;
}

static uint64_t place_region(const Placer *placer, Region region, uint64_t end) {
    Frame *frame = placer->frame;
    FrameObject **scoped = ARENA_UNCLEARED(placer->arena, FrameObject *, frame->objects.count);
    uint32_t scoped_count = 0;
    for (uint32_t i = frame->objects.count - 1; i > OUTGOING_END; i--) {
        FrameObject *object = &frame->objects.items[i];
        if (object->is_incoming || region_of(placer->canary, object) != region)
            continue;
        if (has_lifetime(object))
            scoped[scoped_count++] = object;
        else
            end = place_object(object, end);
    }
    return scoped_count ? place_by_lifetime(scoped, scoped_count, end) : end;
}

/* Padding would hide a short overrun, so the canary starts right after the last array's last byte,
 * aligned or not.
 */
static uint64_t place_upward_to_canary(const Placer *placer, uint64_t end) {
    end = place_region(placer, REGION_SCALARS, end);
    place_region(placer, REGION_ARRAYS, end);
    FrameObject *canary = NULL;
    VECTOR_EACH (object, placer->frame->objects) {
        Region region = region_of(placer->canary, object);
        if (region == REGION_CANARY)
            canary = object;
        else if (region == REGION_ARRAYS && !object->is_incoming)
            end = MAX(end, object->offset + MIN(object->size, (uint64_t)LARGEST_FRAME));
    }
    canary->offset = (int64_t)end;
    return end + CANARY_SIZE;
}

/* The frame pointer is on the upper side, so from there a guarded frame's offsets are mirrored. */
static uint64_t place_objects(const Placer *placer, uint64_t start) {
    if (!placer->frame->guard)
        return place_region(placer, REGION_SCALARS, start);
    if (!placer->frame->has_pointer)
        return place_upward_to_canary(placer, start);
    uint64_t end = align_up(start + place_upward_to_canary(placer, 0), STACK_ALIGNMENT);
    for (uint32_t i = OUTGOING_END + 1; i < placer->frame->objects.count; i++) {
        FrameObject *object = &placer->frame->objects.items[i];
        if (!object->is_incoming && !backend_is_realigned(object))
            object->offset = (int64_t)(end - backend_padded_size(object)) - object->offset;
    }
    return end;
}

void backend_add_spill_slots(Frame *frame, const MachineFunction *machine, Arena *arena) {
    uint32_t most = frame->can_realign ? LARGEST_REGISTER_SIZE : STACK_ALIGNMENT;
    frame->first_spill_object = frame->objects.count;
    VECTOR_EACH (size, machine->spill_sizes)
        backend_add_frame_object(frame, arena,
                                 (FrameObject){.size = *size, .alignment = MIN(*size, most)});
}

/* Every slot gets the largest alignment, so that a debugger finds it by one rounding. */
void backend_place_realigned_objects(Frame *frame, Arena *arena) {
    VECTOR_EACH (object, frame->objects)
        frame->outgoing_alignment = MAX(frame->outgoing_alignment, object->alignment);
    if (frame->outgoing_alignment <= STACK_ALIGNMENT)
        return;
    VECTOR_EACH (object, frame->objects)
        if (object->slot && backend_is_realigned(object))
            object->alignment = (uint32_t)frame->outgoing_alignment;
    uint64_t end =
        place_region(&(Placer){frame, arena, NULL}, REGION_REALIGNED, frame->outgoing_size);
    frame->local_size = end - frame->outgoing_size;
    frame->outgoing_size = end;
    frame->has_pointer = frame->is_dynamic = true;
}

uint64_t backend_place_frame_objects(Frame *frame, const MachineFunction *machine, Arena *arena,
                                     uint64_t start) {
    Placer placer = {frame, arena, frame->guard ? machine->ir->insts[frame->guard].slot : NULL};
    uint64_t end = place_objects(&placer, start);
    frame->local_size += end - start;
    return end;
}

void backend_report_slots(const Frame *frame, const IrFunction *function, int64_t base_depth,
                          int64_t stack_depth, ObjCode *code) {
    while (code->slots.count < function->slots.count)
        VECTOR_PUSH(NULL, code->slots, (ObjSlot){0});
    VECTOR_EACH (object, frame->objects) {
        if (!object->slot)
            continue;
        uint32_t alignment = object->slot->alignment > STACK_ALIGNMENT && !object->is_incoming
                                 ? object->slot->alignment
                                 : 1;
        int64_t spare = alignment > 1 ? alignment - STACK_ALIGNMENT : 0;
        code->slots.items[object->slot->index] =
            backend_is_realigned(object)
                ? (ObjSlot){object->offset - stack_depth, object->alignment, 0}
                : (ObjSlot){object->offset + spare - base_depth, alignment, 0};
    }
    VECTOR_EACH (slot, function->slots) {
        if (!(*slot)->moved.holder)
            continue;
        code->slots.items[(*slot)->index] = code->slots.items[(*slot)->moved.holder->index];
        code->slots.items[(*slot)->index].moved_by = (uint32_t)(*slot)->moved.offset;
    }
}
