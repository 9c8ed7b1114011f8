/* Gives an inlined body a copy of the callee's notes for a debugger (ir/notes.h), with variables of
 * its own. They are copied along with the instructions, and learn the new values at the end.
 */
#include "opt/calls/calls.h"

/* In a tree of calls that fold away, the notes would double at each level. */
enum { FREE_NOTES = 256, NOTES_PER_VALUE = 4 };

InlinedNotes inline_notes_start(Pass *pass, const IrFunction *callee, IrInlining *locations) {
    InlinedNotes notes = {pass->function, callee, locations,
                          .first = pass->function->notes->all.count};
    if (callee->notes &&
        callee->notes->all.count <= FREE_NOTES + (uint64_t)NOTES_PER_VALUE * callee->value_count)
        notes.variables = ARENA_ARRAY(pass->arena, uint32_t, callee->notes->variables.count);
    return notes;
}

static uint32_t depth_of(const IrFunction *function, const IrNote *statement) {
    return ir_site(function->notes->debug, statement->location, function->scope).scope->depth;
}

/* A statement has no code if another follows at once, unless that one is in a call that it makes.
 */
static IrNoteList copy_list(const InlinedNotes *notes, IrNoteList list) {
    IrNoteList copy = 0;
    uint32_t statement = 0, depth = 0;
    IR_EACH_NOTE (index, notes->callee, list) {
        const IrNote *note = ir_note(notes->callee, index);
        if (note->kind == IR_NOTE_BLANK)
            continue;
        copy = ir_notes_join(notes->caller, copy, ir_note_new(notes->caller, *note));
        if (note->kind != IR_NOTE_STATEMENT)
            continue;
        if (statement && depth_of(notes->callee, note) <= depth)
            ir_note(notes->caller, statement)->kind = IR_NOTE_BLANK;
        statement = copy;
        depth = depth_of(notes->callee, note);
    }
    return copy;
}

void inline_notes_before(const InlinedNotes *notes, IrBlock *copy, const IrBlock *block,
                         IrValue value) {
    IrNoteList list = notes->callee->notes->before[value];
    if (list)
        ir_notes_add_at_end(notes->caller, copy, copy_list(notes, list));
    if (value == block->last && block->edge_notes)
        copy->edge_notes = ir_notes_copy(notes->caller, notes->callee, block->edge_notes);
}

/* Gives 0 for one that is inlined too deeply to be shown. */
static uint32_t copy_variable(const InlinedNotes *notes, uint32_t number) {
    if (!number || notes->variables[number])
        return notes->variables[number];
    IrDebugVariable variable = notes->callee->notes->variables.items[number];
    variable.scope = ir_inlined_scope(notes->locations, variable.scope);
    if (!variable.scope)
        return 0;
    variable.whole = copy_variable(notes, variable.whole);
    return notes->variables[number] = ir_debug_variable_new(notes->caller, variable);
}

/* A leaf that only notes name must not become a value of the caller. */
static IrValue copy_value(void *context, IrValue value) {
    const InlinedNotes *notes = context;
    if (!ir_is_ghost(value) && notes->values[value])
        return notes->values[value];
    IrInst leaf = *ir_noted_inst(notes->callee, value);
    if (leaf.op == IR_SLOT)
        leaf.slot = notes->slots[leaf.slot->index];
    bool is_copied =
        leaf.op == IR_CONSTANT || leaf.op == IR_SYMBOL || (leaf.op == IR_SLOT && leaf.slot);
    return is_copied ? ir_ghost_new(notes->caller, leaf) : IR_NONE;
}

static void finish_note(InlinedNotes *notes, uint32_t index) {
    IrNote *note = ir_note(notes->caller, index);
    if (note->kind == IR_NOTE_STATEMENT)
        note->location = ir_inlined_location(notes->locations, note->location);
    if (note->kind == IR_NOTE_STATEMENT || note->kind == IR_NOTE_BLANK)
        return;
    const IrInst *base = ir_noted_inst(notes->callee, ir_resolve_noted(notes->callee, note->value));
    if (note->kind == IR_NOTE_BINDING ? !(note->variable = copy_variable(notes, note->variable))
                                      : base->op == IR_SLOT && !notes->slots[base->slot->index])
        note->kind = IR_NOTE_BLANK;
    ir_note_rewrite(&(IrNoteRewriter){notes->caller, notes->callee, copy_value, notes}, index);
}

void inline_notes_finish(InlinedNotes *notes, const IrValue *values, IrSlot *const *slots) {
    if (!notes->variables)
        return;
    notes->values = values;
    notes->slots = slots;
    for (uint32_t index = notes->first; index < notes->caller->notes->all.count; index++)
        finish_note(notes, index);
    VECTOR_EACH (slot, notes->callee->slots)
        if (slots[(*slot)->index])
            slots[(*slot)->index]->debug_variable = copy_variable(notes, (*slot)->debug_variable);
}
