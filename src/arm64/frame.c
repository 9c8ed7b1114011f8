/* The stack frame. From high addresses to low:
 *
 *   arguments from the caller
 *   saved registers
 *   the frame record: the caller's x29, and the return address    <- x29
 *   the stack protector's canary, then the arrays, if the frame is guarded
 *   slots and spills
 *   memory from alloca
 *   arguments for callees                                         <- sp
 *
 * An instruction reaches much farther up from its base than down, so objects are found from sp
 * unless that moves. A small function that calls nothing and saves nothing has no frame record.
 * In a small frame with no canary and no arguments for callees, the slots and spills are above the
 * saved registers, so that the instruction that stores the record can make the whole frame.
 */
#include "arm64/private.h"

enum { RECORD_SIZE = 2 * WORD, LARGEST_WITHOUT_RECORD = 4080, LARGEST_IN_ONE_STEP = 496 };

/* gcc's code counts on its caller to leave no more of the stack untouched. */
enum { LARGEST_UNPROBED = 1024 };

/* ---- Layout ---- */

bool arm64_lay_out_frame(Arm64 *arm64) {
    Frame *frame = &arm64->frame;
    Prologue *prologue = &arm64->prologue;
    backend_add_spill_slots(frame, &arm64->machine, &arm64->arena);
    uint64_t outgoing = align_up(frame->outgoing_size, STACK_ALIGNMENT);
    uint64_t end = backend_place_frame_objects(frame, &arm64->machine, &arm64->arena,
                                               frame->has_pointer ? 0 : outgoing);
    uint64_t reserved = align_up(end, STACK_ALIGNMENT) + (frame->has_pointer ? outgoing : 0);
    if (reserved + frame->incoming_size >= LARGEST_FRAME)
        return false;
    uint64_t saved = (uint64_t)arm64->machine.used & ~arm64->options.fixed_registers &
                     (ARM64_PRESERVED_GENERAL | ARM64_PRESERVED_VECTOR);
    bool has_record = saved || arm64->needs_record || frame->has_calls || frame->has_pointer ||
                      reserved > LARGEST_WITHOUT_RECORD;
    if (arm64->function->symbol->is_naked)
        saved = has_record = false;
    uint64_t top = RECORD_SIZE + (uint64_t)WORD * __builtin_popcountll(saved);
    *prologue = (Prologue){saved, has_record ? (int32_t)align_up(top, STACK_ALIGNMENT) : 0,
                           (int32_t)reserved};
    int32_t below_slots = 0;
    if (has_record && !frame->has_pointer && !frame->is_dynamic && !frame->guard && !outgoing &&
        prologue->top_size + reserved <= LARGEST_IN_ONE_STEP) {
        below_slots = prologue->top_size;
        *prologue = (Prologue){saved, below_slots + (int32_t)reserved, 0};
    }
    VECTOR_EACH (object, frame->objects) {
        if (object->is_incoming)
            object->offset += prologue->top_size + (frame->has_pointer ? 0 : prologue->reserved);
        else if (frame->has_pointer)
            object->offset = -object->offset - (int64_t)backend_padded_size(object);
        else
            object->offset += below_slots;
    }
    frame->objects.items[OUTGOING_END].offset = (int64_t)outgoing;
    arm64->layout.has_epilogue = has_record || reserved;
    arm64->report.frame_size = frame->local_size;
    arm64->report.stack_size = (uint64_t)prologue->top_size + prologue->reserved;
    arm64->report.has_dynamic_stack = frame->has_alloca;
    return true;
}

void arm64_report_slots(Arm64 *arm64) {
    int64_t stack_depth = (int64_t)arm64->prologue.top_size + arm64->prologue.reserved;
    int64_t base_depth = arm64->frame.has_pointer ? arm64->prologue.top_size : stack_depth;
    ObjCode *code = &arm64->assembler.code;
    backend_report_slots(&arm64->frame, arm64->function, base_depth, stack_depth, code);
    uint64_t changed =
        arm64->function->symbol->clears_integers ? UINT64_MAX : arm64->prologue.saved;
    if (arm64->tracker)
        backend_finish_tracking(arm64->tracker, base_depth, changed, code);
}

static bool needs_frame(const Arm64 *arm64, const MachineInst *inst) {
    bool needs = inst->mode == MODE_FRAME || (inst->flags & MACHINE_CALL) || inst->form == FORM_ASM;
    for (uint32_t i = 0; i < MACHINE_OPERAND_COUNT && !backend_is_self_copy(inst); i++) {
        Register reg = inst->registers[i];
        needs |= reg >= FIRST_SPILL_SLOT || reg == SP || reg == FP ||
                 (reg && (REGISTER_BIT(reg) & arm64->prologue.saved));
    }
    return needs;
}

/* Shrink-wrapping: paths that need no frame make none. */
void arm64_place_prologue(Arm64 *arm64) {
    const MachineFunction *machine = &arm64->machine;
    bool may_wait = arm64->optimize && !arm64->layout.small && arm64->layout.has_epilogue &&
                    !arm64->frame.has_pointer && !arm64->needs_record;
    bool *needs = may_wait ? ARENA_ARRAY(&arm64->arena, bool, machine->ir->layout.count) : NULL;
    for (uint32_t block = 0; needs && block < machine->ir->layout.count; block++)
        for (const MachineInst *inst = backend_block_begin(machine, block);
             inst <= backend_terminator(machine, block) && !needs[block]; inst++)
            needs[block] = needs_frame(arm64, inst);
    backend_place_prologue(&arm64->layout, needs);
    arm64->layout.has_short_epilogue = !arm64->prologue.saved;
}

/* ---- Prologue and epilogue ---- */

/* Two at a time, where they are of one class. */
static void move_saved_registers(Arm64 *arm64, bool saves) {
    int32_t offset = RECORD_SIZE;
    for (uint64_t left = arm64->prologue.saved; left;) {
        Register first = X0 + __builtin_ctzll(left);
        left &= left - 1;
        Register second = left ? X0 + __builtin_ctzll(left) : NO_REGISTER;
        bool is_pair = second && (first >= V0) == (second >= V0);
        FormId form = (first >= V0 ? FORM_LDR_FLOAT : FORM_LDR) + saves + (is_pair ? PAIR_ROW : 0);
        arm64_emit(arm64, (MachineInst){.form = form,
                                        .width = WORD,
                                        .registers = {first, SP, ZR, second},
                                        .displacement = offset});
        left &= left - is_pair;
        offset += is_pair ? 2 * WORD : WORD;
    }
}

static void move_record(Arm64 *arm64, bool saves) {
    int32_t size = arm64->prologue.top_size;
    arm64_emit(arm64, (MachineInst){.form = saves ? FORM_STP : FORM_LDP,
                                    .width = WORD,
                                    .mode = saves ? MODE_BEFORE : MODE_AFTER,
                                    .registers = {FP, SP, ZR, LR},
                                    .displacement = saves ? -size : size});
}

static void set_register(Arm64 *arm64, Register target, Register base, int32_t distance) {
    arm64_emit(
        arm64,
        (MachineInst){.form = FORM_ADDRESS, .registers = {target, base}, .displacement = distance});
}

static void describe_record(Arm64 *arm64, ObjUnwindKind kind) {
    arm64_note_unwind(&arm64->assembler, kind, FP, -arm64->prologue.top_size);
    arm64_note_unwind(&arm64->assembler, kind, LR, WORD - arm64->prologue.top_size);
}

static void describe_saved_registers(Arm64 *arm64, ObjUnwindKind kind) {
    int64_t offset = RECORD_SIZE - arm64->prologue.top_size;
    EACH_BIT (number, arm64->prologue.saved) {
        arm64_note_unwind(&arm64->assembler, kind, X0 + number, offset);
        offset += WORD;
    }
}

static void describe_stack(Arm64 *arm64, bool has_frame) {
    const Prologue *prologue = &arm64->prologue;
    ObjUnwindKind kind = has_frame ? OBJ_SAVED : OBJ_RESTORED;
    if (prologue->top_size)
        describe_record(arm64, kind);
    describe_saved_registers(arm64, kind);
    arm64_note_unwind(&arm64->assembler, OBJ_CFA, has_frame && prologue->top_size ? FP : SP,
                      has_frame ? prologue->top_size ?: prologue->reserved : 0);
}

void arm64_emit_prologue(Arm64 *arm64) {
    const Prologue *prologue = &arm64->prologue;
    if (prologue->top_size) {
        arm64_sign_return(arm64, FORM_PACIASP);
        move_record(arm64, true);
        arm64_note_unwind(&arm64->assembler, OBJ_CFA, SP, prologue->top_size);
        describe_record(arm64, OBJ_SAVED);
        set_register(arm64, FP, SP, 0);
        arm64_note_unwind(&arm64->assembler, OBJ_CFA, FP, prologue->top_size);
        move_saved_registers(arm64, true);
        describe_saved_registers(arm64, OBJ_SAVED);
    }
    if ((arm64->function->options & CODE_PROBE_STACK) && prologue->top_size &&
        prologue->reserved >= LARGEST_UNPROBED) {
        MachineInst size = {.form = FORM_CONSTANT, .width = WORD, .registers = {SECOND_SCRATCH}};
        arm64_emit(arm64, with_number(size, prologue->reserved));
        arm64_emit_probes(arm64);
    } else if (prologue->reserved) {
        set_register(arm64, SP, SP, -prologue->reserved);
    }
    if (prologue->reserved && !prologue->top_size)
        arm64_note_unwind(&arm64->assembler, OBJ_CFA, SP, prologue->reserved);
}

void arm64_emit_epilogue(Arm64 *arm64) {
    const Prologue *prologue = &arm64->prologue;
    if (!prologue->top_size) {
        set_register(arm64, SP, SP, prologue->reserved);
    } else {
        if (prologue->reserved || arm64->frame.is_dynamic)
            set_register(arm64, SP, FP, 0);
        move_saved_registers(arm64, false);
        move_record(arm64, false);
    }
    describe_stack(arm64, false);
    if (prologue->top_size)
        arm64_sign_return(arm64, FORM_AUTIASP);
}

void arm64_describe_frame(Arm64 *arm64, bool has_frame) {
    describe_stack(arm64, has_frame);
    if (arm64->prologue.top_size && (arm64->function->options & CODE_SIGN_RETURNS))
        arm64_note_unwind(&arm64->assembler, OBJ_SIGNING, NO_REGISTER, 0);
}
