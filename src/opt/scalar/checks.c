/* Removes the sanitizers' checks that cannot fail: by what their operands are, or because the same
 * check has passed on every way here.
 *
 * What a check of memory has found holds only until something may free that memory. So the code is
 * divided into *epochs*, each starting at a call or the like, and such a check repeats only one of
 * its own epoch. Keeps the flow.
 */
#include "opt/scalar/checks.h"

typedef struct Remover {
    Pass *pass;
    IrFunction *function;
    uint32_t *epochs;  /* by block index: at its end, or 0 until it is visited */
    uint32_t *freeing; /* by block index: how many blocks before it may free memory */
    uint32_t last_epoch;
    struct Made {
        IrValue check, subject;
        uint32_t epoch;
    } * made; /* a hash table, in which a later entry may push out an earlier one */
    uint32_t made_mask;
} Remover;

static int64_t bits_of(const IrFunction *function, IrValue constant) {
    return function->insts[constant].bits;
}

/* ---- Arithmetic ---- */

/* The number of bits that is sure to hold the value, besides its sign. */
static int magnitude_bits(const IrFunction *function, IrValue value) {
    const IrInst *inst = &function->insts[value];
    uint64_t bits = inst->op != IR_CONSTANT ? possible_bits(function, value)
                    : inst->bits < 0        ? (uint64_t)~inst->bits
                                            : (uint64_t)inst->bits;
    int count = bits ? 64 - __builtin_clzll(bits) : 0;
    bool extends = (inst->op == IR_LOAD || inst->op == IR_EXTEND) && ir_is_signed(inst->detail);
    return extends ? MIN(count, 8 * (int)ir_type_size(inst->detail) - 1) : count;
}

static bool cannot_overflow(const IrFunction *function, IrCheck check) {
    int a = magnitude_bits(function, check.a), b = magnitude_bits(function, check.b);
    int room = 8 * (int)ir_type_size(ir_type(function, check.a)) - 1;
    if (check.kind == IR_CHECK_MUL)
        return a + b < room;
    return MAX(a, b) < room || (ir_is_constant(function, check.b) && !bits_of(function, check.b));
}

/* ---- Pointers ---- */

/* What an address is computed from, by steps that are multiples of `mask` + 1. */
static IrValue origin_of(const IrFunction *function, IrValue address, uint64_t mask) {
    enum { MOST_STEPS = 4 };
    for (int steps = 0; steps < MOST_STEPS; steps++) {
        const IrInst *step = &function->insts[address];
        if (!is_pointer_step(step) || (possible_bits(function, step->b) & mask))
            break;
        address = step->a;
    }
    return address;
}

static bool is_aligned_object(const IrInst *leaf, uint64_t mask) {
    if (leaf->op != IR_SLOT && (leaf->op != IR_SYMBOL || leaf->symbol->linkage == IR_WEAK))
        return false;
    uint32_t alignment = leaf->op == IR_SLOT ? leaf->slot->alignment : leaf->symbol->alignment;
    return !((leaf->addend | MAX(alignment, 1)) & mask);
}

/* The bytes from an address to the end of its object, if it is a leaf or a call such as malloc. */
static int64_t room_at(const IrFunction *function, const IrInst *start) {
    const IrSymbol *callee = start->op == IR_CALL ? direct_callee(function, start) : NULL;
    if (!callee)
        return alias_object_size(start) ? (int64_t)alias_object_size(start) - start->addend : -1;
    int64_t size = callee->size_arguments[0] ? 1 : -1;
    for (size_t i = 0; i < COUNT_OF(callee->size_arguments) && callee->size_arguments[i]; i++) {
        uint32_t index = IR_FIRST_ARGUMENT + callee->size_arguments[i] - 1;
        IrValue factor = index < start->count ? start->call->operands[index] : IR_NONE;
        if (!ir_is_constant(function, factor) || !ir_is_small_offset(bits_of(function, factor)))
            return -1;
        size *= bits_of(function, factor);
    }
    return size;
}

/* For -fsanitize=object-size. The handler sees for itself that the pointer has no other fault. */
static void add_test_of_room(IrFunction *function, IrValue value, IrCheck check) {
    int64_t needed = bits_of(function, check.c);
    IrValue start = origin_of(function, check.a, 0);
    int64_t room = needed ? room_at(function, &function->insts[start]) : -1;
    if (room < 0)
        return;
    IrValue *operands = function->insts[value].call->operands;
    operands[IR_CHECKED_C] = ir_constant(function, IR_I32, 0);
    IrBuilder builder = builder_before(function, value);
    const IrInst step = function->insts[check.a];
    IrValue offset = start == check.a ? ir_constant(function, IR_I64, 0)
                     : step.op == IR_ADD && step.a == start
                         ? step.b
                         : ir_binary(&builder, IR_SUB, check.a, start);
    check.kind = IR_CHECK_IF;
    check.b = IR_NONE;
    check.c = ir_compare(&builder, IR_GT, offset, ir_constant(function, IR_I64, room - needed));
    if (!ir_is_constant(function, check.c) || bits_of(function, check.c))
        ir_emit(&builder, ir_check_new(function, check));
}

/* ---- Memory ---- */

/* As for a load, so that the same bytes are named in the same way. */
static void absorb_offset(IrFunction *function, IrValue value) {
    IrValue *operands = function->insts[value].call->operands;
    IrInst sum = function->insts[operands[IR_CHECKED_A]];
    if (sum.op != IR_ADD || !ir_is_constant(function, sum.b) ||
        !ir_is_small_offset(bits_of(function, sum.b)))
        return;
    int64_t offset = bits_of(function, sum.b) + bits_of(function, operands[IR_CHECKED_B]);
    if (!ir_is_small_offset(offset))
        return;
    operands[IR_CHECKED_A] = sum.a;
    operands[IR_CHECKED_B] = ir_constant(function, IR_I32, offset);
}

static bool is_safe_static(const IrFunction *function, IrCheck check) {
    const IrInst *base = &function->insts[check.a];
    if (base->op != IR_SYMBOL)
        return false;
    if (check.kind == IR_CHECK_RACE)
        return base->symbol->data && base->symbol->data->is_read_only;
    return ir_is_within_object(base, bits_of(function, check.b), bits_of(function, check.c));
}

static bool may_free(const IrInst *inst) {
    if (inst->op == IR_CHECK)
        return ir_check_of(inst).kind == IR_CHECK_SCOPE_END;
    if (inst->op == IR_CALL)
        return !(inst->call->flags & IR_CALL_NO_WRITES);
    return inst->op == IR_ASM || inst->op == IR_STACK_RESTORE ||
           ir_has_trait(inst, IR_SYNCHRONIZES);
}

/* ---- One check ---- */

static bool cannot_fail(IrFunction *function, IrValue value) {
    IrCheck check = ir_check_of(&function->insts[value]);
    switch (check.kind) {
    case IR_CHECK_IF: return ir_is_constant(function, check.c) && !bits_of(function, check.c);
    case IR_CHECK_ADD:
    case IR_CHECK_SUB:
    case IR_CHECK_MUL: return cannot_overflow(function, check);
    case IR_CHECK_STEP:
        return ir_is_constant(function, check.b) &&
               (!bits_of(function, check.b) ||
                ir_is_within_object(&function->insts[check.a], bits_of(function, check.b), 0));
    case IR_CHECK_ALIGNED:
    case IR_CHECK_POINTER: {
        uint64_t mask = bits_of(function, check.b);
        add_test_of_room(function, value, check);
        return (check.kind == IR_CHECK_ALIGNED && !mask) ||
               is_aligned_object(&function->insts[origin_of(function, check.a, mask)], mask);
    }
    case IR_CHECK_ACCESS:
    case IR_CHECK_RANGE:
    case IR_CHECK_RACE:
        absorb_offset(function, value);
        return is_safe_static(function, ir_check_of(&function->insts[value]));
    case IR_CHECK_SCOPE_START:
    case IR_CHECK_SCOPE_END:
    case IR_CHECK_KIND_COUNT: break;
    }
    return false;
}

static bool is_of_pointer(IrCheck check) {
    return check.kind == IR_CHECK_ALIGNED || check.kind == IR_CHECK_POINTER;
}

/* The two are of one kind, and about one subject. */
static bool covers(const IrFunction *function, IrCheck earlier, IrCheck later) {
    if (is_of_pointer(later))
        return !(bits_of(function, later.b) & ~bits_of(function, earlier.b));
    if (later.kind == IR_CHECK_RACE && earlier.handler != later.handler)
        return false;
    if (ir_check_is_of_memory(later.kind))
        return earlier.b == later.b && bits_of(function, earlier.c) >= bits_of(function, later.c);
    return earlier.handler == later.handler && (later.kind == IR_CHECK_IF || earlier.b == later.b);
}

/* If not, notes that it has now been made. */
static bool is_repeat(Remover *remover, IrValue value, uint32_t epoch) {
    const IrFunction *function = remover->function;
    IrCheck check = ir_check_of(&function->insts[value]);
    struct Made now = {value, check.a, ir_check_is_of_memory(check.kind) ? epoch : 0};
    if (check.kind == IR_CHECK_IF)
        now.subject = check.c;
    else if (is_of_pointer(check))
        now.subject = origin_of(function, check.a, bits_of(function, check.b));
    if (ir_check_marks_scope(check.kind) || ir_is_constant(function, now.subject))
        return false;
    IrValue other = check.kind == IR_CHECK_IF || is_of_pointer(check) ? IR_NONE : check.b;
    uint32_t hash = ((now.subject * 31 + other) * 31 + now.epoch) * 16 + check.kind;
    struct Made *made = &remover->made[(hash * 0x9e3779b1U >> 8) & remover->made_mask];
    if (made->subject == now.subject && made->epoch == now.epoch) {
        IrCheck earlier = ir_check_of(&function->insts[made->check]);
        if (earlier.kind == check.kind && covers(function, earlier, check) &&
            ir_dominates(&remover->pass->flow.dominators, ir_block_of(function, made->check),
                         ir_block_of(function, value)))
            return true;
    }
    *made = now;
    return false;
}

/* ---- The walk ---- */

/* Gives the number of checks. */
static uint32_t survey(Remover *remover) {
    const IrFunction *function = remover->function;
    uint32_t count = 0;
    IR_EACH_BLOCK (block, function) {
        bool frees = false;
        IR_EACH_INST (value, function, block) {
            count += function->insts[value].op == IR_CHECK;
            frees |= may_free(&function->insts[value]);
        }
        remover->freeing[block->index + 1] = remover->freeing[block->index] + frees;
    }
    return count;
}

/* An epoch lasts through a join if all ways in are in it, and round a loop that frees nothing. */
static uint32_t epoch_on_entry(Remover *remover, const IrBlock *block) {
    const IrLoop *loop = ir_is_loop_header(block) ? block->loop : NULL;
    bool is_quiet_loop = loop && remover->freeing[loop->end] == remover->freeing[loop->first];
    uint32_t epoch = 0;
    VECTOR_EACH (edge, block->predecessors) {
        if (is_quiet_loop && ir_loop_contains(loop, edge->block))
            continue;
        uint32_t arriving = remover->epochs[edge->block->index];
        if (!arriving || (epoch && arriving != epoch))
            return ++remover->last_epoch;
        epoch = arriving;
    }
    return epoch ?: ++remover->last_epoch;
}

static bool remove_from_block(Remover *remover, const IrBlock *block) {
    IrFunction *function = remover->function;
    uint32_t epoch = epoch_on_entry(remover, block);
    bool changed = false;
    IR_EACH_INST (value, function, block) {
        if (may_free(&function->insts[value])) {
            epoch = ++remover->last_epoch;
        } else if (function->insts[value].op == IR_CHECK &&
                   (cannot_fail(function, value) || is_repeat(remover, value, epoch))) {
            delete_value(function, value);
            changed = true;
        }
    }
    remover->epochs[block->index] = epoch;
    return changed;
}

bool remove_needless_checks(Pass *pass) {
    IrFunction *function = pass->function;
    Remover remover = {.pass = pass,
                       .function = function,
                       .epochs = ARENA_ARRAY(pass->arena, uint32_t, function->layout.count),
                       .freeing = ARENA_ARRAY(pass->arena, uint32_t, function->layout.count + 1)};
    uint32_t capacity = 16;
    for (uint32_t count = survey(&remover); capacity < 4 * count;)
        capacity *= 2;
    remover.made = ARENA_ARRAY(pass->arena, struct Made, capacity);
    remover.made_mask = capacity - 1;
    bool changed = false;
    const IrDominators *tree = &pass->flow.dominators;
    for (uint32_t i = 0; i < tree->count; i++)
        changed |= remove_from_block(&remover, tree->preorder[i]);
    return (function->slots.count && remove_checks_of_slots(pass)) || changed;
}
