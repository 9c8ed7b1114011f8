/* Gives each loop a preheader: one block that only jumps to the header, and through which every
 * entry passes. Code that is to run once before the loop goes there.
 */
#include "opt/loop/loop.h"

/* Leads every entry of the loop through one new block, which merges their inputs to the phis. */
static void merge_entries(Pass *pass, const IrLoop *loop) {
    IrFunction *function = pass->function;
    IrBlock *header = loop->header;
    IrEdge first = header->predecessors.items[loop_entry_edge(loop)];
    IrBlock *merged = ir_split_edge(function, first.block, first.index);
    ir_place_block(function, merged);
    merged->index = loop->first - 1;
    bool has_phis = false;
    for (uint32_t i = header->predecessors.count; i-- > 0;) {
        IrEdge edge = header->predecessors.items[i];
        if (edge.block == merged || ir_loop_contains(loop, edge.block))
            continue;
        /* Each input is set aside before its edge leaves the header. */
        VECTOR(IrValue) inputs = {0};
        IR_EACH_PHI (phi, function, header) {
            VECTOR_PUSH(pass->arena, inputs, function->insts[phi].inputs[i]);
            if (has_phis)
                continue;
            IrValue inner = ir_phi_new(function, merged, ir_type(function, phi));
            IrValue *input = &function->insts[phi].inputs[merged->successors.items[0].index];
            function->insts[inner].inputs[0] = *input;
            *input = inner;
        }
        has_phis = true;
        ir_redirect_edge(function, edge.block, edge.index, merged);
        IR_EACH_PHI (phi, function, merged)
            function->insts[phi].inputs[function->insts[phi].count - 1] = VECTOR_POP(inputs);
    }
}

void add_preheaders(Pass *pass) {
    VECTOR_EACH (entry, pass->flow.loops) {
        const IrLoop *loop = *entry;
        uint32_t entry_count = 0;
        VECTOR_EACH (edge, loop->header->predecessors)
            entry_count += !ir_loop_contains(loop, edge->block);
        if (entry_count > 1 || loop_preheader(loop)->successors.count > 1) {
            merge_entries(pass, loop);
            pass_forget_flow(pass);
        }
    }
}
