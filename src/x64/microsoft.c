/* Microsoft's x64 calling convention, for the attribute ms_abi. Lowering has already made each
 * argument one word.
 *
 *   Argument      1      2      3      4      5, 6, ...
 *   an integer    rcx    rdx    r8     r9     on the stack
 *   a float       xmm0   xmm1   xmm2   xmm3   on the stack
 *
 * The caller leaves room on the stack for the first four too, so that a variadic callee can store
 * them there and have all in one row. A callee also preserves rsi, rdi and the low 16 bytes of xmm6
 * to xmm15. lrcc's callers do not rely on that.
 */
#include "x64/select.h"

enum { REGISTER_ARGUMENT_COUNT = 4, SAVED_VECTOR_SIZE = 16 };

static const Register integer_arguments[REGISTER_ARGUMENT_COUNT] = {RCX, RDX, R8, R9};

/* ---- Arguments ---- */

AbiState microsoft_start(void) {
    return (AbiState){.stack_size = (uint64_t)EIGHTBYTE * REGISTER_ARGUMENT_COUNT,
                      .is_microsoft = true};
}

/* The state's `integer_count` counts the arguments of both classes. */
AbiPlacement microsoft_place_argument(AbiState *state, IrPassing argument) {
    uint32_t position = state->integer_count++, size = ir_type_size(argument.type);
    AbiPlacement placement = {
        .size = size, .alignment = EIGHTBYTE, .stack_offset = (uint64_t)EIGHTBYTE * position};
    if (position >= REGISTER_ARGUMENT_COUNT) {
        placement.kind = ABI_MEMORY;
        state->stack_size += EIGHTBYTE;
    } else {
        Register reg = ir_is_integer(argument.type) ? integer_arguments[position] : XMM0 + position;
        placement.parts[placement.part_count++] = (AbiPart){reg, 0, size};
    }
    return placement;
}

/* A variadic callee does not know which arguments are floats, so those go in both registers. */
RegisterSet microsoft_repeat_floats(Selector *selector, RegisterSet filled) {
    for (uint32_t i = 0; i < REGISTER_ARGUMENT_COUNT; i++) {
        if (filled & REGISTER_BIT(XMM0 + i)) {
            add_inst(selector, FORM_MOVQ_OUT, 8, XMM0 + i, in_register(integer_arguments[i]));
            filled |= REGISTER_BIT(integer_arguments[i]);
        }
    }
    return filled;
}

void microsoft_enter(Selector *selector) {
    Frame *frame = &selector->x64->frame;
    selector->parameters = microsoft_start();
    frame->incoming_size = selector->parameters.stack_size;
    selector->frame_is_private = false; /* another function would not restore the same registers */
    frame->has_pointer = frame->avoids_red_zone = true;
    if (!selector->function->is_variadic)
        return;
    RmOperand room = select_stack_argument(selector, 0);
    for (uint32_t i = selector->function->parameters.count; i < REGISTER_ARGUMENT_COUNT; i++)
        store_register(selector, displaced(room, (int64_t)EIGHTBYTE * i), EIGHTBYTE,
                       integer_arguments[i]);
}

RmOperand microsoft_variable_arguments(Selector *selector) {
    return select_stack_argument(selector,
                                 (uint64_t)EIGHTBYTE * selector->function->parameters.count);
}

/* ---- Preserved registers ---- */

uint32_t microsoft_plan_saves(X64 *x64) {
    RegisterSet touched = backend_touched_registers(&x64->machine) & MICROSOFT_PRESERVED;
    RegisterSet vectors = has_option(x64, CODE_NO_SSE) ? 0 : touched & ~INTEGER_REGISTERS;
    x64->prologue.saved_vectors = (uint32_t)(vectors / REGISTER_BIT(XMM0));
    if (vectors)
        x64->prologue.vector_area = frame_add_object(
            x64, (FrameObject){.size = (uint64_t)SAVED_VECTOR_SIZE * regalloc_count(vectors),
                               .alignment = EIGHTBYTE});
    return (uint32_t)(touched & INTEGER_REGISTERS);
}

/* The function has a frame pointer, which is two words below the frame address. */
void microsoft_move_vectors(X64 *x64, bool saves) {
    int32_t offset = 0;
    EACH_BIT (number, x64->prologue.saved_vectors) {
        MachineInst move = {.form = saves ? FORM_MOVUPS_TO : FORM_MOVUPS,
                            .width = SAVED_VECTOR_SIZE,
                            .registers[FIELD_REG] = XMM0 + number,
                            .displacement = offset};
        name_frame_object(x64, &move, x64->prologue.vector_area);
        assemble(&x64->assembler, &move);
        assemble_unwind(&x64->assembler, saves ? OBJ_SAVED : OBJ_RESTORED, XMM0 + number,
                        move.displacement - 2 * EIGHTBYTE);
        offset += SAVED_VECTOR_SIZE;
    }
}
