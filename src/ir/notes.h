/* Notes for a debugger on optimized code: where statements begin, and which value each variable of
 * the source has. A function has them only under -g at -O1 and above.
 *
 *     x = a + 1;              (a statement)  t1 = a + 1
 *     y = x;                  (x is t1) (a statement) (y is t1) (a statement)  return t1
 *     return y;
 *
 * A note is no instruction and no use of a value, so it cannot change the code. It lies between two
 * instructions, or on an edge, and stays there while instructions come and go around it. Notes
 * therefore keep the order of the source, however the work is moved.
 *
 * A value that is deleted leaves a *ghost*: its instruction, kept in a table, from which a debugger
 * may still compute it. Include this through ir.h.
 */
#ifndef LRCC_IR_NOTES_H
#define LRCC_IR_NOTES_H

#include "ir/function.h"

/* A variable of the source in one copy of its scope, or a piece of one. They count from 1. */
typedef struct IrDebugVariable {
    IrScope *scope;
    const IrNamedObject *object;
    uint32_t whole;        /* the variable that this is a piece of, or 0 */
    uint32_t offset, size; /* in bytes */
    bool is_indirect;      /* it is bound to its address, and not to its value */
} IrDebugVariable;

typedef enum IrNoteKind {
    IR_NOTE_BLANK,
    IR_NOTE_STATEMENT, /* one begins here, at `location` */
    /* From here on `variable` is `value`, or unknown if that is IR_NONE. Its pieces are unknown. */
    IR_NOTE_BINDING,
    /* A store that belongs here was dropped or put off, so memory is out of date until the next
     * call. It was to `size` bytes at `offset` from the address `value`. A size of 0 is any bytes
     * of that object, and IR_NONE any object.
     */
    IR_NOTE_LOST_STORE
} IrNoteKind;

typedef struct IrNote {
    uint32_t next;
    uint32_t kind : 2, successor : 30; /* which edge, if it is on one */
    union {
        Location location;
        uint32_t variable;
        struct {
            uint16_t offset, size;
        };
    };
    IrValue value; /* or a ghost */
} IrNote;

typedef struct IrNotes {
    const IrDebug *debug;
    VECTOR(IrNote) all; /* from 1 on. This and the next three are on the heap. */
    VECTOR(IrInst) ghosts;
    VECTOR(IrDebugVariable) variables;
    IrNoteList *before; /* by value */
    bool merges_paths;  /* in the pass at work, a way that a branch loses becomes part of another */
} IrNotes;

/* A list is a ring, named by its last note. The body may add notes, but not to this list. */
#define IR_EACH_NOTE(index, function, list)                                                   \
    for (uint32_t index##_last = (list),                                                      \
                  index = index##_last ? (function)->notes->all.items[index##_last].next : 0; \
         index; (index) = (index) == index##_last ? 0 : (function)->notes->all.items[index].next)

static inline IrNote *ir_note(const IrFunction *function, uint32_t index) {
    return &function->notes->all.items[index];
}

void ir_notes_start(IrFunction *function, const IrDebug *debug);
void ir_notes_resize(IrFunction *function, size_t capacity);
void ir_notes_free(IrNotes *notes);

uint32_t ir_debug_variable_new(IrFunction *function, IrDebugVariable variable);

/* Gives 0 if `whole` is. */
uint32_t ir_debug_piece_new(IrFunction *function, uint32_t whole, uint32_t offset, uint32_t size);

/* ---- Lists ---- */

/* A list of one note. */
IrNoteList ir_note_new(IrFunction *function, IrNote note);

static inline IrNoteList ir_binding_new(IrFunction *function, uint32_t variable, IrValue value) {
    return ir_note_new(function,
                       (IrNote){.kind = IR_NOTE_BINDING, .variable = variable, .value = value});
}

/* These use up the lists that they are given. */
IrNoteList ir_notes_join(IrFunction *function, IrNoteList first, IrNoteList second);
void ir_notes_add_before(IrFunction *function, IrValue value, IrNoteList list);
void ir_notes_add_after(IrFunction *function, IrValue value, IrNoteList list);
void ir_notes_add_at_start(IrFunction *function, const IrBlock *block, IrNoteList list);
void ir_notes_add_on_edge(IrFunction *function, IrBlock *from, uint32_t successor, IrNoteList list);

/* For a block that has no terminator yet. */
void ir_notes_add_at_end(IrFunction *function, IrBlock *block, IrNoteList list);

IrNoteList ir_notes_take(IrFunction *function, IrValue value);

/* The notes of `source` in a new list of `function`, with what they name unchanged. */
IrNoteList ir_notes_copy(IrFunction *function, const IrFunction *source, IrNoteList list);

/* For notes that control may or may not have passed: no statement is sure to begin, and each
 * variable becomes unknown. Gives the list.
 */
IrNoteList ir_notes_blur(IrFunction *function, IrNoteList list);

/* Moves the notes on a block's edges to where those lead. */
void ir_notes_leave_edges(IrFunction *function, IrBlock *block);

/* ---- What the edits in ir.h do to the notes ---- */

void ir_notes_on_insert(IrFunction *function, IrBlock *block, IrValue before, IrValue value);
void ir_notes_on_unlink(IrFunction *function, IrBlock *block, IrValue value);
void ir_notes_on_keep_successor(IrFunction *function, IrBlock *block, uint32_t successor);
void ir_notes_on_redirect(IrFunction *function, IrBlock *block);
void ir_notes_on_remove_successors(IrFunction *function, IrBlock *block);

/* ---- Ghosts ---- */

static inline bool ir_is_ghost(IrValue value) {
    return value > INT32_MAX;
}

IrValue ir_ghost_new(IrFunction *function, IrInst inst);

/* Whether a debugger could do the instruction's work. */
bool ir_can_be_ghost(const IrInst *inst);

static inline const IrInst *ir_noted_inst(const IrFunction *function, IrValue value) {
    return ir_is_ghost(value) ? &function->notes->ghosts.items[~value] : &function->insts[value];
}

/* As ir_resolve. The NOP of a value that was deleted has its ghost in `b`. */
static inline IrValue ir_resolve_noted(const IrFunction *function, IrValue value) {
    while (value && !ir_is_ghost(value) && function->insts[value].op == IR_NOP)
        value = function->insts[value].a ?: function->insts[value].b;
    return value;
}

/* What a store, or the note of a lost one, is relative to. See IR_NOTE_LOST_STORE. */
IrNote ir_lost_store(const IrFunction *function, IrValue address, int64_t offset, uint32_t size);

/* Changes the values that notes name, even by way of ghosts. */
typedef struct IrNoteRewriter {
    IrFunction *function;
    const IrFunction *source; /* whose values they are now */
    /* Gets each value, and each ghost of a leaf. May give IR_NONE. */
    IrValue (*rewrite)(void *context, IrValue value);
    void *context;
} IrNoteRewriter;

/* Both say whether any value has changed. */
bool ir_note_rewrite(const IrNoteRewriter *rewriter, uint32_t index);
bool ir_notes_rewrite(const IrNoteRewriter *rewriter, IrNoteList list);

#endif
