/* Keeps a debugger's notes in place while a function is edited (see notes.h).
 *
 * The notes between two instructions hang on the second. When that is taken out they pass to the
 * next one, and an instruction that is put in ahead of it takes them over, since it is usually part
 * of the same work, unless it is a phi or part of the prologue. Only a block with several
 * successors has notes on its edges.
 */
#include "ir/ir.h"

/* In operations, from a note down to a value. */
enum { DEEPEST_GHOST = 5 };

enum { USUAL_NOTE_COUNT = 64, USUAL_VARIABLE_COUNT = 16 };

void ir_notes_start(IrFunction *function, const IrDebug *debug) {
    IrNotes *notes = function->notes = ARENA_NEW(&function->arena, IrNotes);
    notes->debug = debug;
    notes->before = memory_zeroed(SIZE_OF_MANY(IrNoteList, function->value_capacity));
    VECTOR_RESERVE(NULL, notes->all, USUAL_NOTE_COUNT);
    VECTOR_PUSH(NULL, notes->all, (IrNote){0});
    VECTOR_RESERVE(NULL, notes->variables, USUAL_VARIABLE_COUNT);
    VECTOR_PUSH(NULL, notes->variables, (IrDebugVariable){0});
}

void ir_notes_resize(IrFunction *function, size_t capacity) {
    IrNotes *notes = function->notes;
    notes->before = memory_resize(notes->before, capacity * sizeof(IrNoteList));
    memset(notes->before + function->value_count, 0,
           (capacity - function->value_count) * sizeof(IrNoteList));
}

void ir_notes_free(IrNotes *notes) {
    free(notes->all.items);
    free(notes->ghosts.items);
    free(notes->variables.items);
    free(notes->before);
}

uint32_t ir_debug_variable_new(IrFunction *function, IrDebugVariable variable) {
    VECTOR_PUSH(NULL, function->notes->variables, variable);
    return function->notes->variables.count - 1;
}

uint32_t ir_debug_piece_new(IrFunction *function, uint32_t whole, uint32_t offset, uint32_t size) {
    if (!whole)
        return 0;
    IrDebugVariable piece = function->notes->variables.items[whole];
    piece.offset += offset;
    return ir_debug_variable_new(function,
                                 (IrDebugVariable){piece.scope, piece.object, piece.whole ?: whole,
                                                   piece.offset, .size = size});
}

/* ---- Lists ---- */

IrNoteList ir_note_new(IrFunction *function, IrNote note) {
    note.next = function->notes->all.count;
    VECTOR_PUSH(NULL, function->notes->all, note);
    return note.next;
}

IrNoteList ir_notes_join(IrFunction *function, IrNoteList first, IrNoteList second) {
    if (first && second)
        SWAP(ir_note(function, first)->next, ir_note(function, second)->next);
    return second ?: first;
}

void ir_notes_add_before(IrFunction *function, IrValue value, IrNoteList list) {
    IrNoteList *before = &function->notes->before[value];
    *before = ir_notes_join(function, *before, list);
}

static void add_first(IrFunction *function, IrNoteList *list, IrNoteList added) {
    *list = ir_notes_join(function, added, *list);
}

void ir_notes_add_after(IrFunction *function, IrValue value, IrNoteList list) {
    IrValue next = function->places[value].next;
    add_first(function,
              next ? &function->notes->before[next] : &ir_block_of(function, value)->last_notes,
              list);
}

void ir_notes_add_at_start(IrFunction *function, const IrBlock *block, IrNoteList list) {
    IrValue value = block->first;
    while (list && function->insts[value].op == IR_PHI)
        value = function->places[value].next;
    add_first(function, &function->notes->before[value], list);
}

void ir_notes_add_at_end(IrFunction *function, IrBlock *block, IrNoteList list) {
    block->last_notes = ir_notes_join(function, block->last_notes, list);
}

void ir_notes_add_on_edge(IrFunction *function, IrBlock *from, uint32_t successor,
                          IrNoteList list) {
    if (function->insts[from->last].op == IR_JUMP) {
        ir_notes_add_before(function, from->last, list);
        return;
    }
    IR_EACH_NOTE (index, function, list)
        ir_note(function, index)->successor = successor;
    from->edge_notes = ir_notes_join(function, from->edge_notes, list);
}

static IrNoteList take(IrNoteList *list) {
    IrNoteList taken = *list;
    *list = 0;
    return taken;
}

IrNoteList ir_notes_take(IrFunction *function, IrValue value) {
    return take(&function->notes->before[value]);
}

IrNoteList ir_notes_copy(IrFunction *function, const IrFunction *source, IrNoteList list) {
    IrNoteList copy = 0;
    IR_EACH_NOTE (index, source, list)
        if (ir_note(source, index)->kind != IR_NOTE_BLANK)
            copy = ir_notes_join(function, copy, ir_note_new(function, *ir_note(source, index)));
    return copy;
}

IrNoteList ir_notes_blur(IrFunction *function, IrNoteList list) {
    IR_EACH_NOTE (index, function, list) {
        IrNote *note = ir_note(function, index);
        if (note->kind == IR_NOTE_STATEMENT)
            note->kind = IR_NOTE_BLANK;
        else if (note->kind == IR_NOTE_BINDING)
            note->value = IR_NONE;
    }
    return list;
}

/* Each goes first in its new place, so the ring is first turned round. */
void ir_notes_leave_edges(IrFunction *function, IrBlock *block) {
    IrNoteList last = take(&block->edge_notes);
    uint32_t previous = 0;
    for (uint32_t index = ir_note(function, last)->next; previous != last;) {
        uint32_t next = ir_note(function, index)->next;
        ir_note(function, index)->next = previous;
        previous = index;
        index = next;
    }
    for (IrNoteList alone = last; alone; alone = previous) {
        IrNote *note = ir_note(function, alone);
        previous = note->next;
        note->next = alone;
        const IrBlock *target = ir_successor(block, note->successor);
        if (target->predecessors.count > 1)
            ir_notes_blur(function, alone);
        ir_notes_add_at_start(function, target, alone);
    }
}

/* ---- Edits ---- */

void ir_notes_on_insert(IrFunction *function, IrBlock *block, IrValue before, IrValue value) {
    IrNoteList *waiting = before ? &function->notes->before[before] : &block->last_notes;
    if (!*waiting)
        return;
    bool is_prologue = before && function->places[value].location == function->location;
    if (function->insts[value].op != IR_PHI && !is_prologue)
        add_first(function, &function->notes->before[value], take(waiting));
}

void ir_notes_on_unlink(IrFunction *function, IrBlock *block, IrValue value) {
    IrValue next = function->places[value].next;
    if (function->notes->before[value])
        add_first(function, next ? &function->notes->before[next] : &block->last_notes,
                  ir_notes_take(function, value));
}

/* Where paths are merged, the blocks that only one way led to are run either way. */
void ir_notes_on_keep_successor(IrFunction *function, IrBlock *block, uint32_t successor) {
    IrNoteList list = take(&block->edge_notes);
    if (function->notes->merges_paths) {
        ir_notes_blur(function, list);
        const IrBlock *kept = ir_successor(block, successor);
        if (kept->predecessors.count == 1)
            IR_EACH_INST (value, function, kept)
                ir_notes_blur(function, function->notes->before[value]);
    } else {
        IR_EACH_NOTE (index, function, list)
            if (ir_note(function, index)->successor != successor)
                *ir_note(function, index) = (IrNote){.next = ir_note(function, index)->next};
    }
    ir_notes_add_before(function, block->last, list);
}

void ir_notes_on_redirect(IrFunction *function, IrBlock *block) {
    if (function->notes->merges_paths)
        ir_notes_add_before(function, block->last,
                            ir_notes_blur(function, take(&block->edge_notes)));
}

void ir_notes_on_remove_successors(IrFunction *function, IrBlock *block) {
    IrNoteList list = take(&block->edge_notes);
    if (!function->notes->merges_paths || !block->successors.count)
        return;
    IR_EACH_INST (value, function, block)
        list = ir_notes_join(function, list, ir_notes_take(function, value));
    ir_notes_blur(function, list);
    VECTOR_EACH (edge, block->successors)
        ir_notes_add_at_start(function, edge->block, ir_notes_copy(function, function, list));
}

/* ---- Ghosts ---- */

IrValue ir_ghost_new(IrFunction *function, IrInst inst) {
    VECTOR_PUSH(NULL, function->notes->ghosts, inst);
    return ~(function->notes->ghosts.count - 1);
}

bool ir_can_be_ghost(const IrInst *inst) {
    return ir_has_trait(inst, IR_PURE) && !ir_has_trait(inst, IR_LIST | IR_ON_VECTORS);
}

IrNote ir_lost_store(const IrFunction *function, IrValue address, int64_t offset, uint32_t size) {
    address = ir_resolve_noted(function, address);
    for (int depth = 0; depth < DEEPEST_GHOST; depth++) {
        const IrInst *inst = ir_noted_inst(function, address);
        if (inst->op == IR_ADD || inst->op == IR_SUB) {
            const IrInst *step = ir_noted_inst(function, ir_resolve_noted(function, inst->b));
            if (step->op == IR_CONSTANT && inst->op == IR_ADD && ir_is_small_offset(step->bits))
                offset += step->bits;
            else if (inst->flags & IR_IN_BOUNDS)
                size = 0;
            else
                break;
        } else if (inst->op != IR_COPY) {
            break;
        }
        address = ir_resolve_noted(function, inst->a);
    }
    bool fits = offset >= 0 && offset <= UINT16_MAX && size <= UINT16_MAX;
    return (IrNote){.kind = IR_NOTE_LOST_STORE,
                    .offset = fits ? (uint16_t)offset : 0,
                    .size = fits ? (uint16_t)size : 0,
                    .value = address};
}

/* A ghost may serve other notes, so one that is to change is copied. */
static IrValue rewritten(const IrNoteRewriter *rewriter, IrValue value, int depth) {
    if (!value)
        return IR_NONE;
    const IrInst *original = ir_noted_inst(rewriter->source, value);
    if (!ir_is_ghost(value) || ir_has_trait(original, IR_LEAF))
        return rewriter->rewrite(rewriter->context, value);
    if (depth == DEEPEST_GHOST)
        return IR_NONE;
    IrInst inst = *original;
    bool is_changed = rewriter->source != rewriter->function;
    IR_EACH_OPERAND (operand, &inst) {
        IrValue old = ir_resolve_noted(rewriter->source, *operand);
        *operand = rewritten(rewriter, old, depth + 1);
        if (!*operand)
            return IR_NONE;
        is_changed |= *operand != old;
    }
    return is_changed ? ir_ghost_new(rewriter->function, inst) : value;
}

static inline bool rewrite_note(const IrNoteRewriter *rewriter, IrNote *note) {
    if (!note->value)
        return false;
    IrValue old = ir_resolve_noted(rewriter->source, note->value);
    note->value = old && !ir_is_ghost(old) ? rewriter->rewrite(rewriter->context, old)
                                           : rewritten(rewriter, old, 0);
    return note->value != old;
}

bool ir_note_rewrite(const IrNoteRewriter *rewriter, uint32_t index) {
    return rewrite_note(rewriter, ir_note(rewriter->function, index));
}

bool ir_notes_rewrite(const IrNoteRewriter *rewriter, IrNoteList list) {
    bool changed = false;
    IR_EACH_NOTE (index, rewriter->function, list)
        changed |= rewrite_note(rewriter, ir_note(rewriter->function, index));
    return changed;
}
