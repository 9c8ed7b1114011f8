/* What attributes add before a function's prologue and after its epilogue:
 * patchable_function_entry, force_align_arg_pointer and zero_call_used_regs.
 */
#include "x64/select.h"

enum { X87_REGISTER_COUNT = 8, MASK_REGISTER_COUNT = 8, FURTHER_VECTOR_COUNT = 16 };

static void emit_in_memory(X64 *x64, FormId form, Register reg, Register base, int64_t offset) {
    assemble(&x64->assembler, &(MachineInst){.form = form,
                                             .width = EIGHTBYTE,
                                             .mode = MODE_MEMORY,
                                             .registers = {reg, base},
                                             .displacement = (int32_t)offset});
}

/* ---- Entering ----
 *
 * If the caller has not aligned the stack, the function makes an outer frame that is aligned,
 * copies its named arguments there, and calls its own body. So the body's frame is like any other.
 * A body that wants the true return address, or unnamed arguments, is always called in that way.
 */

Register select_frame_address(Selector *selector) {
    X64 *x64 = selector->x64;
    x64->frame.has_pointer = true;
    Register own = copy_of_physical(selector, RBP);
    if (!x64->function->symbol->realigns_stack)
        return own;
    x64->needs_outer_frame = true;
    return load_from(selector, IR_I64, IR_I64, at_address(own, 0), NO_REGISTER);
}

RmOperand select_stack_argument(Selector *selector, uint64_t offset) {
    if (selector->function->symbol->realigns_stack)
        return at_address(select_frame_address(selector), (int32_t)offset + 2 * EIGHTBYTE);
    FrameObject object = {.is_incoming = true, .offset = (int64_t)offset};
    return in_frame(frame_add_object(selector->x64, object), 0);
}

static void emit_realignment(X64 *x64) {
    Assembler *assembler = &x64->assembler;
    if (!x64->needs_outer_frame) {
        emit_in_memory(x64, FORM_LEA, R11, RSP, EIGHTBYTE);
        emit_on(x64, FORM_AND_IMM, R11, STACK_ALIGNMENT - 1);
        assemble_jump(assembler, FORM_JUMP_IF, IF_E, assembler->code.labels.count);
    }
    assemble_unwind(assembler, OBJ_REMEMBER, NO_REGISTER, 0);
    emit_frame_pointer(x64);
    int64_t size = (int64_t)x64->frame.incoming_size;
    emit_on(x64, FORM_SUB_IMM, RSP, (int32_t)size);
    emit_on(x64, FORM_AND_IMM, RSP, -STACK_ALIGNMENT);
    for (int64_t offset = 0; offset < size; offset += EIGHTBYTE) {
        emit_in_memory(x64, FORM_MOV, R11, RBP, offset + 2 * (int64_t)EIGHTBYTE);
        emit_in_memory(x64, FORM_MOV_TO, R11, RSP, offset);
    }
    /* No form calls a label. These are `call` to two bytes on, and `leave`. */
    assemble_raw(assembler, (const uint8_t[]){0xe8, 2, 0, 0, 0, 0xc9}, 6);
    assemble_unwind(assembler, OBJ_RECALL, NO_REGISTER, 0);
    assemble(assembler, &(MachineInst){.form = FORM_RET});
    assemble_label(assembler, NULL);
}

void emit_boundary_entry(X64 *x64) {
    const IrSymbol *symbol = x64->function->symbol;
    for (uint32_t i = symbol->nops_before; i < symbol->nop_count; i++)
        assemble(&x64->assembler, &(MachineInst){.form = FORM_NOP});
    if (symbol->realigns_stack)
        emit_realignment(x64);
}

/* ---- Leaving ---- */

static void clear_by(X64 *x64, X64Code exclusive_or, Register reg) {
    assemble(&x64->assembler, &(MachineInst){.form = FORM_SIMD,
                                             .registers = {reg, reg, [FIELD_VVVV] = reg},
                                             .immediate = simd_immediate(exclusive_or, 0)});
}

/* What AVX and AVX-512 add. A wide result needs its upper half, and then any other register that
 * can have one has been cleared whole.
 */
static void clear_extensions(X64 *x64, const AbiPlacement *result) {
    CpuFeatures features = x64->function->features;
    bool has_wide_result = result->kind == ABI_REGISTERS && result->size > 2 * EIGHTBYTE;
    if ((features & X64_HAS_AVX) && !has_wide_result)
        assemble(&x64->assembler,
                 &(MachineInst){.form = FORM_SIMD, .immediate = simd_immediate(X64_ZEROUPPER, 0)});
    if (!(features & X64_HAS_AVX512F))
        return;
    for (Register reg = XMM16; reg < XMM16 + FURTHER_VECTOR_COUNT; reg++)
        clear_by(x64, X64_PXOR | x64_length_code(LARGEST_REGISTER_SIZE), reg);
    for (Register reg = K0; reg < K0 + MASK_REGISTER_COUNT; reg++)
        clear_by(x64, X64_KXORW, reg);
}

/* The x87's registers are a stack, so they are filled with zeros and emptied again. */
static void clear_x87(X64 *x64, uint32_t result_count) {
    for (uint32_t i = result_count; i < X87_REGISTER_COUNT; i++)
        assemble(&x64->assembler, &(MachineInst){.form = FORM_FLDZ});
    for (uint32_t i = result_count; i < X87_REGISTER_COUNT; i++)
        emit_in_memory(x64, FORM_FSTP_32, NO_REGISTER, RSP, -EIGHTBYTE);
}

/* All that a call may change are cleared, which covers each smaller set that can be asked for. */
void emit_register_clearing(X64 *x64) {
    const IrFunction *function = x64->function;
    bool clears_floats = function->symbol->clears_floats;
    RegisterSet cleared = x64->machine.allocatable[CLASS_INTEGER];
    if (clears_floats && !has_option(x64, CODE_NO_SSE))
        cleared |= REGISTER_BIT(XMM0) * UINT16_MAX;
    cleared &= ~(PRESERVED_REGISTERS | (function->is_microsoft ? MICROSOFT_PRESERVED : 0));
    AbiPlacement result = abi_place_result(&(AbiState){0}, function->result);
    for (uint32_t i = 0; result.kind == ABI_REGISTERS && i < result.part_count; i++)
        cleared &= ~REGISTER_BIT(result.parts[i].reg);
    if (result.kind == ABI_MEMORY)
        cleared &= ~REGISTER_BIT(RAX);
    for (Register reg = FIRST_PHYSICAL; reg < FIRST_PHYSICAL + REGISTER_COUNT; reg++)
        if (cleared & REGISTER_BIT(reg))
            assemble(&x64->assembler, &(MachineInst){.form = reg < XMM0 ? FORM_XOR : FORM_XORPS,
                                                     .width = 4,
                                                     .registers = {reg, reg}});
    if (clears_floats)
        clear_extensions(x64, &result);
    if (clears_floats && !has_option(x64, CODE_NO_X87))
        clear_x87(x64, result.kind == ABI_X87 ? result.part_count : 0);
}
