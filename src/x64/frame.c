/* The stack frame. From high addresses to low:
 *
 *   arguments from the caller
 *   return address
 *   saved rbp, if it is the frame pointer
 *   saved registers
 *   the stack protector's canary, then the arrays, if the frame is guarded
 *   slots and spills, with the spills nearest to the base register
 *   memory from alloca
 *   arguments for callees                   <- rsp
 *
 * A function that calls nothing keeps a small frame in the red zone, below rsp.
 */
#include "x64/private.h"

enum { WORD = 8, RED_ZONE_SIZE = 128, LARGEST_FRAME = INT32_MAX - (1 << 29) };

uint32_t frame_add_object(X64 *x64, FrameObject object) {
    VECTOR_PUSH(&x64->arena, x64->frame.objects, object);
    return x64->frame.objects.count - 1;
}

/* ---- Layout ---- */

static bool has_lifetime(const FrameObject *object) {
    return object->slot && object->slot->dies;
}

static uint64_t padded_size(const FrameObject *object) {
    return align_up(MAX(MIN(object->size, (uint64_t)LARGEST_FRAME), 1), object->alignment);
}

/* For now an offset is a distance from the base register's side. Gives where the object ends. */
static uint64_t place_object(FrameObject *object, uint64_t start) {
    object->offset = (int64_t)align_up(start, object->alignment);
    return object->offset + padded_size(object);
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
        uint64_t top = depth ? objects[depth - 1]->offset + padded_size(objects[depth - 1]) : start;
        top = place_object(object, top);
        end = MAX(end, top);
        objects[depth++] = object;
    }
    return end;
}

/* An overrun goes upward. So in a guarded frame it meets only other arrays before the canary. */
typedef enum Region { REGION_SCALARS, REGION_ARRAYS, REGION_CANARY } Region;

static Region region_of(const X64 *x64, const FrameObject *object) {
    if (!x64->frame.guard || !object->slot)
        return REGION_SCALARS;
    if (object->slot == x64->function->insts[x64->frame.guard].slot)
        return REGION_CANARY;
    return object->slot->holds_array ? REGION_ARRAYS : REGION_SCALARS;
}

static uint64_t place_region(X64 *x64, Region region, uint64_t end) {
    Frame *frame = &x64->frame;
    FrameObject **mortal = ARENA_UNCLEARED(&x64->arena, FrameObject *, frame->objects.count);
    uint32_t mortal_count = 0;
    for (uint32_t i = frame->objects.count - 1; i > OUTGOING_END; i--) {
        FrameObject *object = &frame->objects.items[i];
        if (object->is_incoming || region_of(x64, object) != region)
            continue;
        if (has_lifetime(object))
            mortal[mortal_count++] = object;
        else
            end = place_object(object, end);
    }
    return mortal_count ? place_by_lifetime(mortal, mortal_count, end) : end;
}

/* Padding would hide a short overrun, so the canary starts right after the last array's last byte,
 * aligned or not.
 */
static uint64_t place_upward_to_canary(X64 *x64, uint64_t end) {
    end = place_region(x64, REGION_SCALARS, end);
    place_region(x64, REGION_ARRAYS, end);
    FrameObject *canary = NULL;
    VECTOR_EACH (object, x64->frame.objects) {
        Region region = region_of(x64, object);
        if (region == REGION_CANARY)
            canary = object;
        else if (region == REGION_ARRAYS && !object->is_incoming)
            end = MAX(end, object->offset + MIN(object->size, (uint64_t)LARGEST_FRAME));
    }
    canary->offset = (int64_t)end;
    return end + WORD;
}

/* The frame pointer is on the upper side, so from there a guarded frame's offsets are mirrored. */
static uint64_t place_objects(X64 *x64, uint64_t start) {
    if (!x64->frame.guard)
        return place_region(x64, REGION_SCALARS, start);
    if (!x64->frame.has_pointer)
        return place_upward_to_canary(x64, start);
    uint64_t end = align_up(start + place_upward_to_canary(x64, 0), STACK_ALIGNMENT);
    for (uint32_t i = OUTGOING_END + 1; i < x64->frame.objects.count; i++) {
        FrameObject *object = &x64->frame.objects.items[i];
        if (!object->is_incoming)
            object->offset = (int64_t)(end - padded_size(object)) - object->offset;
    }
    return end;
}

/* Says whether the frame is small enough to address. */
bool lay_out_frame(X64 *x64) {
    Frame *frame = &x64->frame;
    frame->first_spill_object = frame->objects.count;
    VECTOR_EACH (size, x64->machine.spill_sizes)
        frame_add_object(x64, (FrameObject){.size = *size, .alignment = *size});
    frame->saved = x64->machine.used & PRESERVED_REGISTERS;
    uint64_t saved_size = WORD * (uint64_t)__builtin_popcount(frame->saved);
    uint64_t pushed = WORD + WORD * frame->has_pointer + saved_size;
    uint64_t outgoing =
        align_up(frame->outgoing_size, MAX(frame->outgoing_alignment, STACK_ALIGNMENT));

    uint64_t start = frame->has_pointer ? saved_size : outgoing;
    uint64_t end = place_objects(x64, start);
    frame->local_size = end - start;
    uint64_t below = frame->has_pointer ? end - saved_size + outgoing : end;
    bool needs_alignment = below || frame->has_calls || frame->is_dynamic;
    uint64_t reserved = needs_alignment ? align_up(pushed + below, STACK_ALIGNMENT) - pushed : 0;
    if (reserved + frame->incoming_size >= LARGEST_FRAME)
        return false;
    bool in_red_zone = !frame->has_calls && !frame->is_dynamic && reserved <= RED_ZONE_SIZE &&
                       !x64->options.no_red_zone && !frame->shuns_red_zone;
    frame->reserved = in_red_zone ? 0 : (int32_t)reserved;

    VECTOR_EACH (object, frame->objects) {
        if (object->is_incoming)
            object->offset +=
                frame->has_pointer ? 2 * (int64_t)WORD : (int64_t)pushed + frame->reserved;
        else if (frame->has_pointer)
            object->offset = -(object->offset + (int64_t)padded_size(object));
        else
            object->offset -= (int64_t)reserved - frame->reserved;
    }
    frame->objects.items[OUTGOING_END].offset = (int64_t)outgoing;
    return true;
}

void report_slots(X64 *x64) {
    const Frame *frame = &x64->frame;
    ObjCode *code = &x64->assembler.code;
    int64_t base_depth = frame->has_pointer
                             ? 2 * WORD
                             : WORD * (1 + __builtin_popcount(frame->saved)) + frame->reserved;
    while (code->slots.count < x64->function->slots.count)
        VECTOR_PUSH(NULL, code->slots, (ObjSlot){0});
    VECTOR_EACH (object, frame->objects) {
        if (!object->slot)
            continue;
        uint32_t alignment = object->slot->alignment > STACK_ALIGNMENT && !object->is_incoming
                                 ? object->slot->alignment
                                 : 1;
        int64_t spare = alignment > 1 ? alignment - STACK_ALIGNMENT : 0;
        code->slots.items[object->slot->index] =
            (ObjSlot){object->offset + spare - base_depth, alignment};
    }
}

/* ---- Where the prologue goes ---- */

static bool needs_frame(const X64 *x64, uint32_t block) {
    for (const MachineInst *inst = block_begin(x64, block); inst < block_begin(x64, block + 1);
         inst++) {
        if (inst->mode == MODE_FRAME || (inst->flags & MACHINE_CALL) || inst->form == FORM_ASM)
            return true;
        for (uint32_t field = 0; field < MACHINE_OPERAND_COUNT && !is_idle_copy(inst); field++) {
            Register reg = inst->registers[field];
            if (reg >= FIRST_SPILL_SLOT || reg == RSP ||
                (reg && (REGISTER_BIT(reg) & PRESERVED_REGISTERS)))
                return true;
        }
    }
    return false;
}

/* Shrink-wrapping: paths that need no frame make none. */
void place_prologue(X64 *x64) {
    const Frame *frame = &x64->frame;
    uint32_t count = x64->function->layout.count;
    bool *has_frame = ARENA_UNCLEARED(&x64->arena, bool, count);
    bool can_wait = x64->optimize && !frame->has_pointer && (frame->saved || frame->reserved) &&
                    !prologue_probes(x64);
    if (can_wait) {
        for (uint32_t index = 0; index < count; index++)
            has_frame[index] = needs_frame(x64, index);
        regalloc_spread_frame(&x64->machine, &x64->arena, has_frame);
    }
    if (!can_wait || regalloc_prologue_frequency(&x64->machine, has_frame) == 1)
        memset(has_frame, true, count);
    IR_EACH_BLOCK (block, x64->function)
        x64->blocks[block->index] =
            (BlockPlan){.has_frame = has_frame[block->index],
                        .makes_frame = regalloc_makes_frame(block, has_frame)};
}

/* ---- Prologue and epilogue ---- */

void emit_between(X64 *x64, FormId form, Register target, Register source) {
    assemble(&x64->assembler,
             &(MachineInst){.form = form, .width = WORD, .registers = {source, target}});
}

void emit_on(X64 *x64, FormId form, Register reg, int32_t immediate) {
    assemble(&x64->assembler,
             &(MachineInst){
                 .form = form, .width = WORD, .registers[FIELD_RM] = reg, .immediate = immediate});
}

/* Notes that rsp is now `depth` below the frame address, unless rbp is what finds that. */
static void note_depth(X64 *x64, int64_t depth) {
    if (!x64->frame.has_pointer)
        assemble_unwind(&x64->assembler, OBJ_CFA, RSP, depth);
}

void emit_prologue(X64 *x64) {
    const Frame *frame = &x64->frame;
    Assembler *assembler = &x64->assembler;
    int64_t depth = WORD;
    if (frame->has_pointer) {
        emit_on(x64, FORM_PUSH, RBP, 0);
        depth += WORD;
        assemble_unwind(assembler, OBJ_CFA, RSP, depth);
        assemble_unwind(assembler, OBJ_SAVED, RBP, -depth);
        emit_between(x64, FORM_MOV_TO, RBP, RSP);
        assemble_unwind(assembler, OBJ_CFA, RBP, depth);
    }
    EACH_BIT (number, frame->saved) {
        emit_on(x64, FORM_PUSH, FIRST_PHYSICAL + number, 0);
        depth += WORD;
        note_depth(x64, depth);
        assemble_unwind(assembler, OBJ_SAVED, FIRST_PHYSICAL + number, -depth);
    }
    if (frame->reserved) {
        if (prologue_probes(x64))
            emit_probing_prologue(x64, depth);
        else
            emit_on(x64, FORM_SUB_IMM, RSP, frame->reserved);
        note_depth(x64, depth + frame->reserved);
    }
    if (frame->outgoing_alignment > STACK_ALIGNMENT)
        emit_on(x64, FORM_AND_IMM, RSP, -(int32_t)frame->outgoing_alignment);
}

void emit_epilogue(X64 *x64) {
    const Frame *frame = &x64->frame;
    int32_t saved_size = WORD * __builtin_popcount(frame->saved);
    int64_t depth = WORD + saved_size;
    if (frame->is_dynamic) {
        assemble(&x64->assembler, &(MachineInst){.form = FORM_LEA,
                                                 .width = WORD,
                                                 .mode = MODE_MEMORY,
                                                 .registers = {RSP, RBP},
                                                 .displacement = -saved_size});
    } else if (frame->reserved) {
        emit_on(x64, FORM_ADD_IMM, RSP, frame->reserved);
        note_depth(x64, depth);
    }
    for (Register reg = R15; reg > RAX; reg--) {
        if (frame->saved & REGISTER_BIT(reg)) {
            emit_on(x64, FORM_POP, reg, 0);
            depth -= WORD;
            note_depth(x64, depth);
        }
    }
    if (frame->has_pointer) {
        emit_on(x64, FORM_POP, RBP, 0);
        assemble_unwind(&x64->assembler, OBJ_CFA, RSP, WORD);
    }
}

void describe_frame(X64 *x64, bool has_frame) {
    const Frame *frame = &x64->frame;
    int64_t depth = WORD;
    EACH_BIT (number, frame->saved) {
        depth += WORD;
        assemble_unwind(&x64->assembler, has_frame ? OBJ_SAVED : OBJ_RESTORED,
                        FIRST_PHYSICAL + number, -depth);
    }
    note_depth(x64, has_frame ? depth + frame->reserved : WORD);
}
