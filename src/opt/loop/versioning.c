/* Loop versioning: under a test at run time, a faster version does the first iterations of a loop,
 * and the loop itself does the rest.
 *
 *     i = start;                            if (count >= 16) fast path, i = start + skipped * step;
 *     do ... while (i += step, test);       else i = start;
 *                                           do ... while (i += step, test);
 */
#include "opt/loop/loop.h"

IrBuilder loop_add_fast_path(LoopAnalysis *analysis, IrValue count, int64_t least) {
    IrFunction *function = analysis->function;
    IrBlock *preheader = loop_preheader(analysis->loop);
    note_skipped_iterations(function, analysis->loop, preheader);
    IrBlock *join = ir_split_edge(function, preheader, 0);
    IrBuilder builder = builder_before(function, preheader->last);
    IrValue is_short = ir_compare(&builder, IR_ULT, count, ir_constant(function, IR_I64, least));
    function->insts[preheader->last] = (IrInst){.op = IR_BRANCH, .flags = IR_LIKELY, .a = is_short};
    ir_add_edge(function, preheader, join);
    IrBlock *fast_path = ir_split_edge(function, preheader, 1);
    ir_place_block(function, fast_path);
    ir_place_block(function, join);
    return builder_before(function, fast_path->last);
}

void loop_skip_iterations(LoopAnalysis *analysis, IrBuilder *fast_path, IrValue skipped) {
    IrFunction *function = analysis->function;
    VECTOR_EACH (variable, analysis->variables) {
        IrType type = ir_type(function, variable->phi);
        IrValue gain =
            ir_binary(fast_path, IR_MUL, ir_reinterpret(fast_path, skipped, type), variable->step);
        IrValue moved = ir_binary(fast_path, IR_ADD, variable->start, gain);
        IrValue start = ir_phi_new(function, ir_successor(fast_path->block, 0), type);
        function->insts[start].inputs[0] = variable->start;
        function->insts[start].inputs[1] = moved;
        function->insts[variable->phi].inputs[analysis->entry_edge] = start;
    }
}
