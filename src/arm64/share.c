/* Computes once what several instructions cannot hold: constants, symbols and far offsets.
 *
 *     g.a = g.b + 70000;          t = &g;  k = 70000;
 *     g.c = g.d + 70000;          t->a = t->b + k;  t->c = t->d + k;
 *
 * Such a value is made before the loop that needs it, or else before the first of several users
 * with no call between them. A constant or a symbol becomes a COPY of the leaf, which the allocator
 * makes again wherever registers run short. Works on optimized IR, and keeps the flow.
 */
#include "arm64/private.h"

enum { MOST_HOISTED_LEAVES = 12, MOST_HOISTED_SUMS = 4 };

/* A leaf, or any value plus a constant. */
typedef struct Need {
    IrValue base;
    int32_t addend;
} Need;

/* An operand that could be a shared value. If it is an address, the access gets `offset`. */
typedef struct Use {
    IrValue user;
    uint32_t operand;
    int32_t offset;
} Use;

typedef struct Shared {
    IrValue value; /* IR_NONE while there is only the first use */
    Use first;
    const IrBlock *block;
    uint32_t stretch;
    const IrLoop *loop; /* that it was hoisted from; it then serves just there */
} Shared;

typedef struct LoopState {
    bool has_call;
    uint8_t hoisted_leaves[2], hoisted_sums; /* the first by whether they are integers */
} LoopState;

typedef struct Sharer {
    IrFunction *function;
    Arena *arena;
    const IrDominators *dominators;
    Map shared;          /* the latest for each need */
    LoopState *loops;    /* by number */
    uint8_t *use_counts; /* by value, up to 2; only if there are loops */
    IrBlock *block;
    uint32_t stretch, stretch_count; /* a stretch of code has no call on any path through it */
} Sharer;

static bool is_leaf(const Sharer *sharer, IrValue value) {
    return ir_has_trait(&sharer->function->insts[value], IR_LEAF);
}

static IrValue compute_before(Sharer *sharer, Need need, IrValue before) {
    IrFunction *function = sharer->function;
    IrInst inst = {.op = IR_COPY, .type = ir_type(function, need.base), .a = need.base};
    if (need.addend) {
        inst.op = IR_ADD;
        inst.b = ir_constant(function, IR_I64, need.addend);
    }
    IrValue value = ir_value_new(function, inst, function->places[before].location);
    ir_insert(function, ir_block_of(function, before), before, value);
    return value;
}

static void redirect(Sharer *sharer, Use use, IrValue value) {
    IrInst *user = &sharer->function->insts[use.user];
    user->operands[use.operand] = value;
    if ((user->op == IR_LOAD || user->op == IR_STORE) && use.operand == 0)
        user->offset = use.offset;
}

/* ---- Loops ---- */

static uint8_t *hoisted_count(const Sharer *sharer, const IrLoop *loop, Need need) {
    LoopState *state = &sharer->loops[loop->number];
    return need.addend
               ? &state->hoisted_sums
               : &state->hoisted_leaves[ir_is_integer(ir_type(sharer->function, need.base))];
}

/* The outermost loop that the value is best made before, or NULL. Across calls, a register is only
 * worth what takes several instructions to make and none to keep.
 */
static const IrLoop *loop_to_leave(const Sharer *sharer, Need need, bool is_costly) {
    const IrLoop *best = NULL;
    float frequency = sharer->block->frequency;
    for (const IrLoop *loop = sharer->block->loop; loop; loop = loop->parent) {
        float outside = sharer->dominators->parent[loop->header->id]->frequency;
        bool varies = !is_leaf(sharer, need.base) &&
                      ir_loop_contains(loop, ir_block_of(sharer->function, need.base));
        if (varies || (sharer->loops[loop->number].has_call && !is_costly) ||
            frequency < 2 * outside ||
            *hoisted_count(sharer, loop, need) ==
                (need.addend ? MOST_HOISTED_SUMS : MOST_HOISTED_LEAVES))
            break;
        best = loop;
        frequency = outside;
    }
    return best;
}

static void survey_loops(Sharer *sharer, const IrFlow *flow) {
    IrFunction *function = sharer->function;
    sharer->loops = ARENA_ARRAY(sharer->arena, LoopState, flow->loops.count);
    sharer->use_counts = ARENA_ARRAY(sharer->arena, uint8_t, function->value_count);
    IR_EACH_BLOCK (block, function) {
        bool has_call = false;
        IR_EACH_INST (value, function, block) {
            has_call |= function->insts[value].op == IR_CALL;
            IR_EACH_OPERAND (operand, &function->insts[value])
                sharer->use_counts[*operand] += sharer->use_counts[*operand] < 2;
        }
        for (const IrLoop *loop = block->loop; has_call && loop; loop = loop->parent)
            sharer->loops[loop->number].has_call |= block->frequency >= loop->header->frequency / 8;
    }
}

/* ---- Sharing ---- */

static uint64_t key_of(Need need) {
    return (uint64_t)(uint32_t)need.addend << 32 | need.base;
}

static Shared *find_shared(const Sharer *sharer, Need need) {
    Shared *shared = map_get(&sharer->shared, key_of(need));
    if (!shared || (shared->loop ? !ir_loop_contains(shared->loop, sharer->block)
                                 : shared->stretch != sharer->stretch))
        return NULL;
    return ir_dominates(sharer->dominators, shared->block, sharer->block) ? shared : NULL;
}

static Shared *note_shared(Sharer *sharer, Need need, Shared shared) {
    Shared *kept = arena_copy(sharer->arena, &shared, sizeof shared);
    map_put(sharer->arena, &sharer->shared, key_of(need), kept);
    return kept;
}

static Shared *find_or_hoist(Sharer *sharer, Need need, bool is_costly) {
    Shared *shared = find_shared(sharer, need);
    const IrLoop *loop = shared && shared->loop ? NULL : loop_to_leave(sharer, need, is_costly);
    if (!loop)
        return shared;
    ++*hoisted_count(sharer, loop, need);
    const IrBlock *outside = sharer->dominators->parent[loop->header->id];
    return note_shared(
        sharer, need,
        (Shared){compute_before(sharer, need, outside->last), .block = outside, .loop = loop});
}

/* A load and a store of one global need only its page, which selection finds for itself. */
static bool repeats_access(const Sharer *sharer, const Shared *shared, Use use) {
    const IrInst *insts = sharer->function->insts;
    return shared->block == sharer->block && insts[shared->first.user].op == IR_LOAD &&
           insts[use.user].op == IR_STORE && use.operand == 0 &&
           insts[insts[use.user].a].op == IR_SYMBOL && shared->first.offset == use.offset;
}

static void share(Sharer *sharer, Need need, Use use, bool is_costly) {
    Shared *shared = find_or_hoist(sharer, need, is_costly);
    if (!shared) {
        note_shared(sharer, need,
                    (Shared){.first = use, .block = sharer->block, .stretch = sharer->stretch});
        return;
    }
    if (!shared->value && repeats_access(sharer, shared, use))
        return;
    if (!shared->value) {
        shared->value = compute_before(sharer, need, shared->first.user);
        redirect(sharer, shared->first, shared->value);
    }
    redirect(sharer, use, shared->value);
}

/* ---- What instructions need ---- */

/* In `s->table[i]`, an address has no room for the member's offset beside the index. */
static bool hoist_member(Sharer *sharer, IrValue value) {
    IrFunction *function = sharer->function;
    IrInst access = function->insts[value], sum = function->insts[access.a];
    if (!sharer->block->loop || !access.offset || sum.op != IR_ADD ||
        ir_is_constant(function, sum.b) || sharer->use_counts[access.a] != 1 ||
        ir_block_of(function, access.a) != sharer->block ||
        !ir_is_plain_index(function, sum.b, ir_type_size(access.detail)))
        return false;
    const Shared *member = find_or_hoist(sharer, (Need){sum.a, access.offset}, false);
    if (!member || !member->loop)
        return false;
    Shared *base = map_get(&sharer->shared, key_of((Need){sum.a, 0}));
    if (base && !base->value && base->first.user == access.a)
        base->stretch = 0; /* the sum no longer waits to share its old base */
    function->insts[access.a].a = member->value;
    function->insts[value].offset = 0;
    return true;
}

static void share_address(Sharer *sharer, IrValue value) {
    IrFunction *function = sharer->function;
    IrInst access = function->insts[value], base = function->insts[access.a];
    int64_t width = ir_type_size(access.detail);
    if (base.op == IR_SYMBOL && ir_is_small_offset((int64_t)base.addend + access.offset)) {
        int32_t offset = base.addend + access.offset;
        int32_t rest = is_memory_offset(offset, width) ? offset : 0;
        share(sharer, (Need){ir_symbol_address(function, base.symbol, offset - rest), 0},
              (Use){value, 0, rest}, true);
    } else if (!is_leaf(sharer, access.a) && !hoist_member(sharer, value) &&
               !is_memory_offset(access.offset, width)) {
        int32_t rest = is_memory_offset(access.offset & 0xfff, width) ? access.offset & 0xfff : 0;
        share(sharer, (Need){access.a, access.offset - rest}, (Use){value, 0, rest}, false);
    }
}

static void share_operands(Sharer *sharer, IrValue value) {
    IrFunction *function = sharer->function;
    IrInst inst = function->insts[value];
    bool is_access = inst.op == IR_LOAD || inst.op == IR_STORE;
    if (is_access)
        share_address(sharer, value);
    else if (inst.op != IR_SELECT && !ir_has_trait(&inst, IR_ON_NUMBERS))
        return;
    for (uint32_t i = is_access; i < ir_ops[inst.op].operand_count; i++) {
        const IrInst *leaf = &function->insts[inst.operands[i]];
        int cost = leaf->op == IR_SYMBOL ? 2
                   : leaf->op == IR_SLOT ? inst.op == IR_ADD
                   : leaf->op != IR_CONSTANT || arm64_is_immediate(&inst, i, leaf)
                       ? 0
                       : arm64_constant_length(leaf->bits, ir_type_size(leaf->type));
        if (cost)
            share(sharer, (Need){inst.operands[i], 0}, (Use){value, i, 0}, cost > 1);
    }
}

/* A block goes on with the stretch in which all ways into it end. */
static uint32_t stretch_on_entry(Sharer *sharer, const uint32_t *stretches) {
    const IrBlock *block = sharer->block;
    uint32_t common = block->index ? stretches[ir_predecessor(block, 0)->index] : 0;
    VECTOR_EACH (edge, block->predecessors)
        common = stretches[edge->block->index] == common ? common : 0;
    return common ?: ++sharer->stretch_count;
}

void arm64_share_values(Arm64 *arm64, const IrFlow *flow) {
    IrFunction *function = arm64->function;
    Sharer sharer = {function, &arm64->arena, .dominators = &flow->dominators};
    uint32_t *stretches = ARENA_ARRAY(&arm64->arena, uint32_t, function->layout.count);
    if (flow->loops.count)
        survey_loops(&sharer, flow);
    IR_EACH_BLOCK (block, function) {
        sharer.block = block;
        sharer.stretch = stretch_on_entry(&sharer, stretches);
        IR_EACH_INST (value, function, block) {
            if (function->insts[value].op == IR_CALL)
                sharer.stretch = ++sharer.stretch_count;
            else
                share_operands(&sharer, value);
        }
        stretches[block->index] = sharer.stretch;
    }
}
