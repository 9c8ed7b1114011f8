/* Padding before hot loops.
 *
 * A processor fetches one line of 64 bytes in a cycle. A tiny loop that straddles two lines can so
 * take twice as long, and is moved to the start of the second. That needs its size before its jumps
 * are known, and in assembler text too, so the size is an estimate. Padding a larger loop gains
 * nothing.
 */
#include "x64/private.h"

enum { LINE_SIZE = 64 };

static uint32_t constant_size(int32_t constant) {
    return !constant ? 0 : fits_int8(constant) ? 1 : 4;
}

/* Each has a prefix, an opcode and a ModR/M byte, as most do. */
static uint32_t estimate_size(const MachineInst *inst) {
    if (backend_is_self_copy(inst) || inst->form == FORM_GOTO)
        return 0;
    if (inst->form == FORM_BRANCH)
        return SHORT_JUMP_SIZE;
    uint32_t size = 3 + constant_size(inst->displacement) + (inst->registers[FIELD_INDEX] != 0);
    if (form_is_sse(inst->form))
        size += 2;
    else
        size += constant_size(inst->immediate) + (x64_forms[inst->form].opcode > UINT8_MAX);
    bool is_in_frame = inst->mode == MODE_FRAME || inst->registers[FIELD_REG] >= FIRST_SPILL_SLOT ||
                       inst->registers[FIELD_RM] >= FIRST_SPILL_SLOT;
    bool names_symbol = !is_in_frame && inst->mode != MODE_REGISTER && inst->mode != MODE_MEMORY;
    return size + (is_in_frame ? 2 : 0) + (names_symbol ? 4 : 0);
}

void align_loop(X64 *x64, uint32_t position) {
    const uint32_t *order = x64->layout.order.items;
    uint32_t size = 0;
    for (uint32_t end = x64->layout.blocks[order[position]].loop_end;
         position < end && size <= LINE_SIZE; position++)
        for (const MachineInst *inst = backend_block_begin(&x64->machine, order[position]);
             inst < backend_block_begin(&x64->machine, order[position] + 1); inst++)
            size += estimate_size(inst);
    if (size > 1 && size <= LINE_SIZE)
        assemble_alignment(&x64->assembler, LINE_SIZE, size - 1);
}
