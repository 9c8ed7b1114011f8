/* The weights that a profile puts on a block's edges, and how passes read and revise them. */
#include "ir/ir.h"

float ir_total_weight(const IrBlock *block) {
    float total = 0;
    for (uint32_t i = 0; block->weights && i < block->successors.count; i++)
        total += block->weights[i];
    return total;
}

float ir_probability(const IrBlock *block, uint32_t successor) {
    return block->weights ? block->weights[successor] / ir_total_weight(block)
                          : 1 / (float)block->successors.count;
}

void ir_set_weights(IrFunction *function, IrBlock *block, const float *weights) {
    float *own = ARENA_UNCLEARED(&function->arena, float, block->successors.count);
    for (uint32_t i = 0; i < block->successors.count; i++)
        own[i] = MAX(weights[i], IR_LEAST_WEIGHT);
    block->weights = own;
}

/* The share is an estimate, so it may not make the edge seem never to be taken. */
void ir_divert_flow(IrFunction *function, IrBlock *block, uint32_t successor, float share) {
    static const float LEAST_LEFT = 0.03F;
    float diverted = MIN(share, 1) * ir_total_weight(block);
    float *own =
        arena_copy(&function->arena, block->weights, block->successors.count * sizeof *own);
    own[successor] =
        MAX(MAX(own[successor] - diverted, LEAST_LEFT * own[successor]), IR_LEAST_WEIGHT);
    block->weights = own;
}
