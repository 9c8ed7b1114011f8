/* Tells a debugger's notes (ir/notes.h) of the edits that they cannot follow by themselves: those
 * after which control no longer passes a note, or memory no longer has what the source stored.
 */
#include "opt/edit.h"

/* When a block is skipped, its notes are copied to each way in. */
enum { MOST_COPIED_NOTES = 256 };

/* Gives 0 if the instruction cannot be writing a local variable. */
static IrNoteList lost_store_for(IrFunction *function, const IrInst *inst, bool knows_bytes) {
    if (inst->op != IR_STORE && inst->op != IR_COPY_MEMORY && inst->op != IR_ZERO_MEMORY)
        return 0;
    IrNote note = inst->op == IR_STORE && knows_bytes
                      ? ir_lost_store(function, inst->a, inst->offset, ir_type_size(inst->detail))
                      : ir_lost_store(function, inst->a, 0, 0);
    return ir_noted_inst(function, note.value)->op == IR_SYMBOL ? 0 : ir_note_new(function, note);
}

void note_lost_store(IrFunction *function, IrValue store) {
    if (function->notes)
        ir_notes_add_before(function, store,
                            lost_store_for(function, &function->insts[store], true));
}

void delete_noted_value(IrFunction *function, IrValue value) {
    IrInst inst = function->insts[value];
    if (ir_has_trait(&inst, IR_WRITES))
        note_lost_store(function, value);
    replace_value(function, value, IR_NONE);
    if (ir_can_be_ghost(&inst))
        function->insts[value].b = ir_ghost_new(function, inst);
}

/* What the loop's own values are is not known ahead of it. */
static IrValue outside_only(void *context, IrValue value) {
    const IrInst *inst = ir_noted_inst(context, value);
    return ir_has_trait(inst, IR_LEAF) || inst->op == IR_PARAMETER ? value : IR_NONE;
}

void note_skipped_iterations(IrFunction *function, const IrLoop *loop, IrBlock *preheader) {
    if (!function->notes)
        return;
    IrNoteList list = 0;
    for (uint32_t i = loop->first; i < loop->end; i++) {
        const IrBlock *block = function->layout.items[i];
        IR_EACH_INST (value, function, block) {
            IrNoteList own = ir_notes_copy(function, function, function->notes->before[value]);
            list = ir_notes_join(function, list, own);
            list = ir_notes_join(function, list,
                                 lost_store_for(function, &function->insts[value], false));
        }
        list = ir_notes_join(function, list, ir_notes_copy(function, function, block->edge_notes));
    }
    ir_notes_blur(function, list);
    ir_notes_rewrite(&(IrNoteRewriter){function, function, outside_only, function}, list);
    ir_notes_add_before(function, preheader->last, list);
}

static bool is_too_long_to_copy(const IrFunction *function, IrNoteList list, uint32_t copies) {
    uint32_t count = 0;
    IR_EACH_NOTE (index, function, copies > 1 ? list : 0)
        if ((count += copies) > MOST_COPIED_NOTES)
            return true;
    return false;
}

void note_skipped_block(IrFunction *function, IrBlock *block) {
    IrNoteList list = function->notes ? ir_notes_take(function, block->last) : 0;
    if (!list)
        return;
    const IrBlock *onward = ir_successor(block, 0);
    if (onward->predecessors.count == 1) {
        ir_notes_add_at_start(function, onward, list);
    } else if (is_too_long_to_copy(function, list, block->predecessors.count)) {
        ir_notes_add_at_start(function, onward, ir_notes_blur(function, list));
    } else {
        VECTOR_EACH (edge, block->predecessors)
            ir_notes_add_on_edge(function, edge->block, edge->index,
                                 edge + 1 == edge_end ? list
                                                      : ir_notes_copy(function, function, list));
    }
}

void note_merged_edges(IrFunction *function, IrBlock *block) {
    if (block->edge_notes)
        ir_notes_add_before(function, block->last, ir_notes_blur(function, block->edge_notes));
    block->edge_notes = 0;
}

typedef struct WayIn {
    const IrFunction *function;
    const IrBlock *block;
    uint32_t predecessor;
} WayIn;

static IrValue input_on(void *context, IrValue value) {
    const WayIn *way = context;
    const IrInst *inst = ir_noted_inst(way->function, value);
    bool is_own_phi = inst->op == IR_PHI && ir_block_of(way->function, value) == way->block;
    return is_own_phi ? inst->inputs[way->predecessor] : value;
}

void note_copied_return(IrFunction *function, const IrBlock *shared, uint32_t predecessor,
                        const IrBlock *from) {
    if (!function->notes)
        return;
    IrNoteList list = ir_notes_copy(function, function, function->notes->before[shared->last]);
    WayIn way = {function, shared, predecessor};
    ir_notes_rewrite(&(IrNoteRewriter){function, function, input_on, &way}, list);
    ir_notes_add_before(function, from->last, list);
}
