/* The cost of vector code. There is no table of costs to keep in step with the back end: each
 * operation is expanded for the machine, in a block that is thrown away, and the steps are counted.
 */
#include "opt/vector/cost.h"

static bool is_free(const IrInst *inst) {
    return inst->op == IR_VPART ? !inst->offset : !inst_size(inst);
}

static uint32_t cost_of(Pass *pass, IrBlock *scratch, IrInst inst) {
    IrFunction *function = pass->function;
    if (inst.op == IR_VDIV || inst.op == IR_VSQRT)
        return DIVISION_COST;
    if (inst.op == IR_INTRINSIC_EFFECT)
        return 2;
    IrValue before = scratch->last;
    IrBuilder builder = {.function = function, .block = scratch};
    if (!ir_has_trait(&inst, IR_ON_VECTORS) ||
        !pass->optimizer->options.vectors->expand(&builder, inst))
        return !is_free(&inst);
    uint32_t cost = 0;
    for (IrValue step = scratch->last; step != before; step = function->places[step].previous)
        cost += cost_of(pass, scratch, function->insts[step]);
    return cost;
}

/* An expansion may have asked for slots, which nothing needs now. */
uint32_t cost_of_block(Pass *pass, const IrBlock *block) {
    IrFunction *function = pass->function;
    IrBlock *scratch = ir_block_new(function);
    uint32_t cost = 0;
    uint32_t slot_count = function->slots.count;
    IR_EACH_INST (value, function, block)
        cost += cost_of(pass, scratch, function->insts[value]);
    for (uint32_t i = slot_count; i < function->slots.count; i++)
        function->slots.items[i]->size = 0;
    return cost;
}

bool cost_has_byte_shuffle(Pass *pass) {
    static const uint8_t scattered[IR_SMALLEST_VECTOR] = {0, 3,  6,  9, 12, 15, 2,  5,
                                                          8, 11, 14, 1, 4,  7,  10, 13};
    IrBuilder builder = {.function = pass->function, .block = ir_block_new(pass->function)};
    IrValue bytes = ir_emit(&builder, (IrInst){.op = IR_COPY, .type = IR_V128});
    ir_shuffle(&builder, IR_U8, bytes, bytes, scattered);
    return cost_of_block(pass, builder.block) == 1;
}
