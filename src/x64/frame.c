/* The stack frame. From high addresses to low:
 *
 *   arguments from the caller
 *   return address
 *   saved rbp, if it is the frame pointer
 *   saved registers
 *   the stack protector's canary, then the arrays, if the frame is guarded
 *   slots and spills, with the spills nearest to the base register
 *   memory from alloca, or else slots and spills that are aligned to 32 or 64 bytes
 *   arguments for callees                   <- rsp
 *
 * A function that calls nothing keeps a small frame in the red zone, below rsp.
 */
#include "x64/private.h"

enum { WORD = 8, RED_ZONE_SIZE = 128, MOST_POPS_TO_DUPLICATE = 3 };

/* ---- Layout ---- */

/* Says whether the frame is small enough to address. */
bool lay_out_frame(X64 *x64) {
    Frame *frame = &x64->frame;
    Prologue *prologue = &x64->prologue;
    backend_add_spill_slots(frame, &x64->machine, &x64->arena);
    if (frame->can_realign)
        backend_place_realigned_objects(frame, &x64->arena);
    prologue->saved =
        (uint32_t)(x64->machine.used & PRESERVED_REGISTERS & ~x64->options.fixed_registers);
    prologue->saved_vectors = 0;
    if (UNLIKELY(x64->function->is_microsoft))
        prologue->saved |= microsoft_plan_saves(x64);
    if (UNLIKELY(x64->function->symbol->is_naked))
        prologue->saved = frame->has_pointer = 0;
    prologue->saved_size = WORD * __builtin_popcount(prologue->saved);
    uint64_t saved_size = prologue->saved_size;
    uint64_t pushed = WORD + WORD * frame->has_pointer + saved_size;
    uint64_t outgoing =
        align_up(frame->outgoing_size, MAX(frame->outgoing_alignment, STACK_ALIGNMENT));

    uint64_t start = frame->has_pointer ? saved_size : outgoing;
    uint64_t end = backend_place_frame_objects(frame, &x64->machine, &x64->arena, start);
    uint64_t below = frame->has_pointer ? end - saved_size + outgoing : end;
    bool needs_alignment = below || frame->has_calls || frame->is_dynamic;
    uint64_t reserved = needs_alignment ? align_up(pushed + below, STACK_ALIGNMENT) - pushed : 0;
    if (reserved + frame->incoming_size >= LARGEST_FRAME)
        return false;
    bool in_red_zone = !frame->has_calls && !frame->is_dynamic && reserved <= RED_ZONE_SIZE &&
                       !x64->options.no_red_zone && !frame->avoids_red_zone;
    frame->whole_size =
        pushed + reserved + MAX(frame->outgoing_alignment, STACK_ALIGNMENT) - STACK_ALIGNMENT;
    prologue->reserved = in_red_zone ? 0 : (int32_t)reserved;

    VECTOR_EACH (object, frame->objects) {
        if (backend_is_realigned(object))
            continue;
        if (object->is_incoming)
            object->offset +=
                frame->has_pointer ? 2 * (int64_t)WORD : (int64_t)pushed + prologue->reserved;
        else if (frame->has_pointer)
            object->offset = -(object->offset + (int64_t)backend_padded_size(object));
        else
            object->offset -= (int64_t)reserved - prologue->reserved;
    }
    frame->objects.items[OUTGOING_END].offset = (int64_t)outgoing;
    x64->layout.has_epilogue = prologue->saved || prologue->reserved || frame->has_pointer;
    return true;
}

void report_slots(X64 *x64) {
    const Frame *frame = &x64->frame;
    int64_t stack_depth =
        WORD + WORD * frame->has_pointer + x64->prologue.saved_size + x64->prologue.reserved;
    int64_t base_depth = frame->has_pointer ? 2 * (int64_t)WORD : stack_depth;
    backend_report_slots(frame, x64->function, base_depth, stack_depth, &x64->assembler.code);
    if (x64->tracker)
        finish_tracking(x64, base_depth);
}

/* ---- Where the prologue goes ---- */

static bool needs_frame(const X64 *x64, uint32_t block) {
    for (const MachineInst *inst = backend_block_begin(&x64->machine, block);
         inst < backend_block_begin(&x64->machine, block + 1); inst++) {
        if (inst->mode == MODE_FRAME || (inst->flags & MACHINE_CALL) || inst->form == FORM_ASM ||
            inst->form == FORM_CHECK)
            return true;
        for (uint32_t field = 0; field < MACHINE_OPERAND_COUNT && !backend_is_self_copy(inst);
             field++) {
            Register reg = inst->registers[field];
            if (reg >= FIRST_SPILL_SLOT || reg == RSP ||
                (reg && (REGISTER_BIT(reg) & x64->prologue.saved)))
                return true;
        }
    }
    return false;
}

/* Shrink-wrapping: paths that need no frame make none. */
void place_prologue(X64 *x64) {
    const Prologue *prologue = &x64->prologue;
    uint32_t count = x64->function->layout.count;
    bool *needs = NULL;
    if (x64->optimize && !x64->layout.small && !x64->frame.has_pointer &&
        (prologue->saved || prologue->reserved) && !prologue_probes(x64)) {
        needs = ARENA_UNCLEARED(&x64->arena, bool, count);
        for (uint32_t index = 0; index < count; index++)
            needs[index] = needs_frame(x64, index);
    }
    backend_place_prologue(&x64->layout, needs);
    x64->layout.first_label = prologue_probes(x64) + x64->function->symbol->realigns_stack;
    x64->layout.has_short_epilogue = prologue->saved_size <= WORD * MOST_POPS_TO_DUPLICATE;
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

void emit_frame_pointer(X64 *x64) {
    int64_t depth = 2 * (int64_t)WORD;
    emit_on(x64, FORM_PUSH, RBP, 0);
    assemble_unwind(&x64->assembler, OBJ_CFA, RSP, depth);
    assemble_unwind(&x64->assembler, OBJ_SAVED, RBP, -depth);
    emit_between(x64, FORM_MOV_TO, RBP, RSP);
    assemble_unwind(&x64->assembler, OBJ_CFA, RBP, depth);
}

void emit_prologue(X64 *x64) {
    const Frame *frame = &x64->frame;
    Assembler *assembler = &x64->assembler;
    int64_t depth = WORD;
    if (frame->has_pointer) {
        emit_frame_pointer(x64);
        depth += WORD;
    }
    EACH_BIT (number, x64->prologue.saved) {
        emit_on(x64, FORM_PUSH, FIRST_PHYSICAL + number, 0);
        depth += WORD;
        note_depth(x64, depth);
        assemble_unwind(assembler, OBJ_SAVED, FIRST_PHYSICAL + number, -depth);
    }
    if (x64->prologue.reserved) {
        if (prologue_probes(x64))
            emit_probing_prologue(x64, depth);
        else
            emit_on(x64, FORM_SUB_IMM, RSP, x64->prologue.reserved);
        note_depth(x64, depth + x64->prologue.reserved);
    }
    if (UNLIKELY(x64->prologue.saved_vectors))
        microsoft_move_vectors(x64, true);
    if (frame->outgoing_alignment > STACK_ALIGNMENT)
        emit_on(x64, FORM_AND_IMM, RSP, -(int32_t)frame->outgoing_alignment);
}

void emit_epilogue(X64 *x64) {
    const Frame *frame = &x64->frame;
    int32_t saved_size = x64->prologue.saved_size;
    int64_t depth = WORD + saved_size;
    if (UNLIKELY(x64->prologue.saved_vectors))
        microsoft_move_vectors(x64, false);
    if (frame->is_dynamic) {
        assemble(&x64->assembler, &(MachineInst){.form = FORM_LEA,
                                                 .width = WORD,
                                                 .mode = MODE_MEMORY,
                                                 .registers = {RSP, RBP},
                                                 .displacement = -saved_size});
    } else if (x64->prologue.reserved) {
        emit_on(x64, FORM_ADD_IMM, RSP, x64->prologue.reserved);
        note_depth(x64, depth);
    }
    for (uint32_t left = x64->prologue.saved; left;) {
        uint32_t last = 31 - __builtin_clz(left);
        left ^= 1U << last;
        emit_on(x64, FORM_POP, FIRST_PHYSICAL + last, 0);
        depth -= WORD;
        note_depth(x64, depth);
    }
    if (frame->has_pointer) {
        emit_on(x64, FORM_POP, RBP, 0);
        assemble_unwind(&x64->assembler, OBJ_CFA, RSP, WORD);
    }
}

void describe_frame(X64 *x64, bool has_frame) {
    int64_t depth = WORD;
    EACH_BIT (number, x64->prologue.saved) {
        depth += WORD;
        assemble_unwind(&x64->assembler, has_frame ? OBJ_SAVED : OBJ_RESTORED,
                        FIRST_PHYSICAL + number, -depth);
    }
    note_depth(x64, has_frame ? depth + x64->prologue.reserved : WORD);
}
