/* Loops that lowering makes of its own accord, as over the words of an object. statement.c has
 * those of the source.
 */
#include "lower/lowering.h"

Loop lower_begin_loop(Lowering *lower) {
    Loop loop = {lower_new_block(lower), lower_new_block(lower), IR_NONE, 0};
    ir_start_block(&lower->ir, loop.top);
    return loop;
}

void lower_loop_while(Lowering *lower, Loop loop, IrValue condition) {
    IrBlock *body = lower_new_block(lower);
    ir_branch(&lower->ir, condition, body, loop.end, 0);
    ir_start_block(&lower->ir, body);
}

void lower_end_loop(Lowering *lower, Loop loop) {
    if (loop.index)
        ir_set(&lower->ir, loop.index, ir_immediate(&lower->ir, IR_ADD, loop.index, loop.step));
    ir_jump(&lower->ir, loop.top);
    ir_start_block(&lower->ir, loop.end);
}

Loop lower_begin_count(Lowering *lower, IrValue limit, int64_t step) {
    IrValue index = ir_variable(lower->ir.function, IR_I64, NULL);
    ir_set(&lower->ir, index, lower_constant(lower, IR_I64, 0));
    Loop loop = lower_begin_loop(lower);
    loop.index = index;
    loop.step = step;
    lower_loop_while(lower, loop, ir_compare(&lower->ir, IR_LT, index, limit));
    return loop;
}
