/* For -fsanitize=address: which variables get red zones, and where their scopes start and end.
 *
 * A missing end only hides a fault, but a missing start would invent one. A jump may pass a
 * declaration, so each label starts again whatever is in scope there. The outermost block needs no
 * marks: the frame does as much, or the inliner.
 */
#include "lower/sanitize/report.h"

enum { OUTERMOST_BLOCK = 1 };

/* At one time. Every label and jump may mark them all, so this keeps the code linear in size. */
enum { MOST_FOLLOWED = 32 };

static void mark_from(Lowering *lower, IrCheckKind kind, uint32_t first) {
    const SanitizerState *state = lower->sanitizer;
    for (uint32_t i = first; i < state->function.scoped.count && lower->ir.block; i++)
        ir_emit_scope_mark(&lower->ir, kind, state->function.scoped.items[i].slot);
}

void sanitize_variable(Lowering *lower, Symbol *symbol) {
    SanitizerState *state = lower->sanitizer;
    if (!sanitizes(lower, SANITIZE_ADDRESS | SANITIZE_THREAD) ||
        !(symbol->is_address_taken || type_holds_array(symbol->type)))
        return;
    const Place *place = lower_local(lower, symbol);
    const IrInst *address = &lower->ir.function->insts[place->at.first];
    if (address->op != IR_SLOT || place->holds_address)
        return;
    Location location = symbol->location ?: lower->ir.location;
    address->slot->guarded_line = MAX(diag_position(lower->diag, location).line, 1);
    address->slot->follows_scope =
        sanitizes(lower, SANITIZE_ADDRESS) && !lower->options.language->sanitizers.ignores_scopes;
    if (lower->function.block_depth <= OUTERMOST_BLOCK || !address->slot->follows_scope ||
        state->function.scoped.count == MOST_FOLLOWED)
        return;
    VECTOR_PUSH(&lower->scratch, state->function.scoped,
                (ScopedVariable){place->at.first, lower->function.block_depth});
    mark_from(lower, IR_CHECK_SCOPE_START, state->function.scoped.count - 1);
}

/* ---- Jumps ---- */

typedef struct JumpTarget {
    bool is_known; /* how deep it is; until then, what the jumps there may have left is listed */
    uint32_t block_depth;
    VECTOR(IrValue) left;
} JumpTarget;

static JumpTarget *jump_target(Lowering *lower, const IrBlock *block) {
    Map *targets = &lower->sanitizer->function.jump_targets;
    JumpTarget *target = map_get(targets, (uintptr_t)block);
    if (!target)
        map_put(&lower->scratch, targets, (uintptr_t)block,
                target = ARENA_NEW(&lower->scratch, JumpTarget));
    return target;
}

static void note_depth(Lowering *lower, JumpTarget *target) {
    if (!target->is_known)
        target->block_depth = lower->function.block_depth;
    target->is_known = true;
}

void sanitize_note_targets(Lowering *lower, IrBlock *on_break, IrBlock *on_continue) {
    note_depth(lower, jump_target(lower, on_break));
    if (on_continue)
        note_depth(lower, jump_target(lower, on_continue));
}

/* How many of the variables are in blocks no deeper than this. */
static uint32_t count_within(const Lowering *lower, uint32_t block_depth) {
    const SanitizerState *state = lower->sanitizer;
    uint32_t count = state->function.scoped.count;
    while (count && state->function.scoped.items[count - 1].block_depth > block_depth)
        count--;
    return count;
}

/* The label will end the scopes that a jump forward has left; a few of them. */
static void note_left(Lowering *lower, JumpTarget *target, IrValue slot) {
    enum { MOST_ENDED_AT_LABEL = 8 };
    VECTOR_EACH (left, target->left)
        if (*left == slot)
            return;
    if (target->left.count < MOST_ENDED_AT_LABEL)
        VECTOR_PUSH(&lower->scratch, target->left, slot);
}

void sanitize_jump(Lowering *lower, IrBlock *block) {
    JumpTarget *target = jump_target(lower, block);
    if (target->is_known)
        mark_from(lower, IR_CHECK_SCOPE_END, count_within(lower, target->block_depth));
    else
        VECTOR_EACH (variable, lower->sanitizer->function.scoped)
            note_left(lower, target, variable->slot);
}

bool sanitize_follows_scopes(const Lowering *lower) {
    return lower->sanitizer->function.scoped.count;
}

static bool is_in_scope(const Lowering *lower, IrValue slot) {
    VECTOR_EACH (variable, lower->sanitizer->function.scoped)
        if (variable->slot == slot)
            return true;
    return false;
}

void sanitize_label(Lowering *lower) {
    if (!lower->ir.block)
        return;
    JumpTarget *target = jump_target(lower, lower->ir.block);
    note_depth(lower, target);
    VECTOR_EACH (left, target->left)
        if (!is_in_scope(lower, *left))
            ir_emit_scope_mark(&lower->ir, IR_CHECK_SCOPE_END, *left);
    target->left.count = 0;
    mark_from(lower, IR_CHECK_SCOPE_START, 0);
}

void sanitize_leave_block(Lowering *lower) {
    uint32_t kept = count_within(lower, lower->function.block_depth - 1);
    mark_from(lower, IR_CHECK_SCOPE_END, kept);
    lower->sanitizer->function.scoped.count = kept;
}
