/* Code motion for the back end: puts each value where it is cheapest.
 *
 *   Sinking: a value that only a colder block needs moves there. An increment moves down to its
 *   first use, so that it can share a register with the value before it.
 *   Rematerialization: value numbering has shared all that it could, but an address or a comparison
 *   is free only next to its user, so each user gets a copy again.
 *   Constant hoisting: a constant that takes an instruction to make is made before the loop.
 *
 * Leaves dead code, and keeps the flow.
 */
#include "opt/scalar/scalar.h"

enum { MOST_ADDRESS_COPIES = 4, MOST_HOISTED_PER_LOOP = 8, ADDRESS_DEPTH = 3 };
static const float SINKING_GAIN = 0.8F;

typedef struct Uses {
    IrBlock *block; /* that dominates them all */
    IrValue first;  /* user in that block, or else its terminator */
    uint32_t count;
    bool has_other_than_address;
    bool has_other_than_term; /* of a sum, perhaps scaled. Only if the machine extends operands. */
    bool has_sunk_user;       /* that may have passed another, so `first` may not be the first */
} Uses;

typedef struct Scheduler {
    Pass *pass;
    IrFunction *function;
    Uses *uses; /* by value */
    uint32_t old_value_count;
    IrMachineTraits traits;
} Scheduler;

static bool is_scaling(const IrFunction *function, const IrInst *inst) {
    return inst->op == IR_SHL && ir_is_constant(function, inst->b) &&
           (uint64_t)function->insts[inst->b].bits <= LARGEST_INDEX_SHIFT;
}

/* ---- Sinking ---- */

static void note_use(Scheduler *scheduler, IrValue value, IrBlock *block, IrValue user,
                     bool is_address) {
    const IrDominators *tree = &scheduler->pass->flow.dominators;
    Uses *uses = &scheduler->uses[value];
    if (is_leaf(scheduler->function, value) || !value)
        return;
    uses->count++;
    uses->has_other_than_address |= !is_address;
    IrBlock *home = ir_block_of(scheduler->function, value);
    IrBlock *common = uses->block ? uses->block : block;
    for (int steps = 0; !ir_dominates(tree, common, block); steps++)
        common = steps < 16 ? tree->parent[common->id] : home;
    if (common == block)
        uses->first = user;
    else if (common != uses->block)
        uses->first = common->last;
    uses->block = common;
}

static bool is_increment(const IrFunction *function, const IrInst *inst) {
    return inst->op == IR_ADD && ir_is_integer(inst->type) && ir_is_constant(function, inst->b) &&
           function->insts[inst->a].op == IR_PHI;
}

/* What comes after an instruction in its block. */
typedef struct Following {
    bool has_writer, has_other_code;
} Following;

/* A load must not pass a writer, nor what may raise a flag pass code that could clear or test it.
 * So these sink across one branch at most.
 */
static bool sink(Scheduler *scheduler, IrBlock *block, IrValue value, Following following) {
    IrFunction *function = scheduler->function;
    const IrInst *inst = &function->insts[value];
    const Uses *uses = &scheduler->uses[value];
    IrBlock *target = uses->block;
    bool is_load = inst->op == IR_LOAD && !ir_has_effect(inst);
    if (!is_load && !is_pure(inst))
        return false;
    bool is_tied = is_load || may_raise(function, inst);
    bool can_move =
        !is_tied || (!(is_load ? following.has_writer : following.has_other_code) &&
                     target->predecessors.count == 1 && ir_predecessor(target, 0) == block);
    if (!can_move || (target->loop && target->loop != block->loop))
        return false;
    const IrInst *whole = inst->op == IR_TRUNCATE ? &function->insts[inst->a] : inst;
    bool is_colder = target->frequency < SINKING_GAIN * block->frequency;
    bool is_wanted = target->loop == block->loop ? is_colder || is_increment(function, whole)
                                                 : is_colder && inst->op != IR_ADD;
    bool knows_first = (uses->count == 1 || !uses->has_sunk_user) && !is_tied;
    if (!is_wanted || (target == block && !knows_first))
        return false;
    ir_unlink(function, value);
    ir_insert(function, target, knows_first ? uses->first : first_after_phis(function, target),
              value);
    return true;
}

/* What the machine's addresses and sums cannot take in counts as a use of another kind. */
static void note_misfits(Scheduler *scheduler, IrValue value) {
    const IrFunction *function = scheduler->function;
    IrInst *inst = &function->insts[value];
    bool is_access = inst->op == IR_LOAD || inst->op == IR_STORE;
    bool is_sum = inst->op == IR_ADD && !ir_is_constant(function, inst->b);
    const IrInst *address =
        is_access || (inst->op == IR_ADD && !is_sum) ? &function->insts[inst->a] : NULL;
    if (scheduler->traits.has_plain_indexes && address && address->op == IR_ADD &&
        !ir_is_constant(function, address->b))
        scheduler->uses[inst->a].has_other_than_address |=
            !is_access || inst->offset ||
            !ir_is_plain_index(function, address->b, ir_type_size(inst->detail));
    bool takes_term =
        is_sum || (is_scaling(function, inst) && !scheduler->uses[value].has_other_than_term);
    IR_EACH_OPERAND (operand, inst)
        scheduler->uses[*operand].has_other_than_term |= !takes_term;
}

static void sink_from(Scheduler *scheduler, IrBlock *block) {
    IrFunction *function = scheduler->function;
    Following following = {0};
    for (IrValue value = block->last, previous; value && function->insts[value].op != IR_PHI;
         value = previous) {
        previous = function->places[value].previous;
        IrInst *inst = &function->insts[value];
        bool has_sunk = scheduler->uses[value].count && sink(scheduler, block, value, following);
        following.has_writer |= is_writer(inst);
        following.has_other_code |= runs_other_code(inst);
        if (scheduler->traits.has_plain_indexes || scheduler->traits.extends_operands)
            note_misfits(scheduler, value);
        bool builds_address = (inst->op == IR_ADD || is_scaling(function, inst)) &&
                              !scheduler->uses[value].has_other_than_address;
        IR_EACH_OPERAND (operand, inst) {
            bool is_address = builds_address || ((inst->op == IR_LOAD || inst->op == IR_STORE) &&
                                                 operand == &inst->a);
            Uses *uses = &scheduler->uses[*operand];
            uses->has_sunk_user |= has_sunk && uses->first &&
                                   !ir_has_trait(&function->insts[uses->first], IR_TERMINATOR);
            note_use(scheduler, *operand, ir_block_of(function, value), value, is_address);
        }
    }
}

static void sink_values(Scheduler *scheduler) {
    IrFunction *function = scheduler->function;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_PHI (phi, function, block) {
            for (uint32_t i = 0; i < block->predecessors.count; i++) {
                IrBlock *from = ir_predecessor(block, i);
                note_use(scheduler, function->insts[phi].inputs[i], from, from->last, false);
                scheduler->uses[function->insts[phi].inputs[i]].has_other_than_term = true;
            }
        }
    }
    for (uint32_t index = function->layout.count; index-- > 0;)
        sink_from(scheduler, function->layout.items[index]);
}

/* ---- Rematerialization ---- */

static bool is_in_same_loop(const Scheduler *scheduler, IrValue value, const IrBuilder *builder) {
    return !is_leaf(scheduler->function, value) &&
           ir_block_of(scheduler->function, value)->loop == builder->block->loop;
}

/* A load that nothing else uses does the extending itself. */
static IrValue rematerialize_extension(Scheduler *scheduler, IrBuilder *builder, IrValue value) {
    const IrFunction *function = scheduler->function;
    if (!scheduler->traits.extends_operands || value >= scheduler->old_value_count)
        return value;
    IrInst inst = function->insts[value];
    bool is_free = inst.op == IR_EXTEND && ir_type_size(inst.detail) == 4 &&
                   !scheduler->uses[value].has_other_than_term &&
                   is_in_same_loop(scheduler, value, builder) &&
                   (function->insts[inst.a].op != IR_LOAD || scheduler->uses[inst.a].count > 1);
    return is_free ? ir_emit(builder, inst) : value;
}

static IrValue rematerialize_address(Scheduler *scheduler, IrBuilder *builder, IrValue address,
                                     int depth) {
    IrFunction *function = scheduler->function;
    IrInst inst = function->insts[address];
    if (!depth || !is_in_same_loop(scheduler, address, builder))
        return address;
    if (is_scaling(function, &inst)) {
        inst.a = rematerialize_extension(scheduler, builder, inst.a);
        return ir_emit(builder, inst);
    }
    if (inst.op == IR_EXTEND)
        return rematerialize_extension(scheduler, builder, address);
    if (address >= scheduler->old_value_count)
        return address;
    const Uses *uses = &scheduler->uses[address];
    bool is_near = ir_block_of(function, address) == builder->block;
    if (inst.op != IR_ADD || uses->has_other_than_address ||
        uses->count > (is_near ? MOST_ADDRESS_COPIES : 2))
        return address;
    /* An address has one base and one index, so a third term takes an instruction anyway. */
    bool takes_both = !ir_is_constant(function, inst.b);
    if (takes_both && depth < ADDRESS_DEPTH)
        return address;
    inst.a = rematerialize_address(scheduler, builder, inst.a, depth - takes_both);
    inst.b = rematerialize_address(scheduler, builder, inst.b, depth - 1);
    return ir_emit(builder, inst);
}

static bool is_only_for(const Scheduler *scheduler, IrValue value, IrValue user) {
    return value >= scheduler->old_value_count ||
           (scheduler->uses[value].count == 1 && scheduler->function->places[value].next == user);
}

/* A comparison, or a mask that is tested against zero. */
static IrValue rematerialize_condition(Scheduler *scheduler, IrBuilder *builder,
                                       IrValue condition) {
    IrFunction *function = scheduler->function;
    IrInst inst = function->insts[condition];
    bool tests_zero = inst.op == IR_COMPARE && ir_is_equality(inst.detail) &&
                      ir_is_constant(function, inst.b) && !function->insts[inst.b].bits;
    IrValue masked = tests_zero ? inst.a : condition;
    IrInst mask = function->insts[masked];
    bool is_in_place = is_only_for(scheduler, condition, builder->before);
    if (mask.op == IR_AND && ir_is_constant(function, mask.b) &&
        !(is_in_place && (!tests_zero || is_only_for(scheduler, masked, condition)))) {
        inst.a = ir_emit(builder, mask);
        return tests_zero ? ir_emit(builder, inst) : inst.a;
    }
    bool is_repeated = inst.op == IR_COMPARE && !is_in_place &&
                       can_repeat_before(function, condition, builder->before);
    return is_repeated ? ir_emit(builder, inst) : condition;
}

/* In p + x * 24, the term becomes (x * 3) << 3. The product is one shift-and-add, x + (x << 1), and
 * the last shift is free as the index of an address.
 */
static IrValue rematerialize_term(Scheduler *scheduler, IrBuilder *builder, IrValue term) {
    IrFunction *function = scheduler->function;
    IrInst inst = function->insts[term];
    if (is_scaling(function, &inst) || inst.op == IR_EXTEND)
        return rematerialize_address(scheduler, builder, term, 1);
    if (scheduler->traits.extends_operands && inst.op == IR_MUL &&
        function->insts[inst.a].op == IR_EXTEND)
        return term; /* one instruction can widen, multiply and add */
    int64_t factor =
        inst.op == IR_MUL && ir_is_constant(function, inst.b) ? function->insts[inst.b].bits : 0;
    int shift = factor > 0 ? __builtin_ctzll(factor) : 0;
    int64_t odd = factor >> shift;
    if (!shift || shift > LARGEST_INDEX_SHIFT || (odd != 3 && odd != 5 && odd != 9) ||
        scheduler->uses[term].count != 1 || ir_block_of(function, term) != builder->block)
        return term;
    return ir_immediate(builder, IR_SHL, ir_immediate(builder, IR_MUL, inst.a, odd), shift);
}

static void rematerialize_operands(Scheduler *scheduler, const IrBlock *block) {
    IrFunction *function = scheduler->function;
    IR_EACH_INST (value, function, block) {
        IrInst inst = function->insts[value];
        IrBuilder builder = builder_before(function, value);
        if (inst.op == IR_LOAD || inst.op == IR_STORE) {
            inst.a = rematerialize_address(scheduler, &builder, inst.a, ADDRESS_DEPTH);
        } else if (inst.op == IR_BRANCH || inst.op == IR_SELECT) {
            inst.a = rematerialize_condition(scheduler, &builder, inst.a);
        } else if (inst.op == IR_ADD && ir_is_integer(inst.type)) {
            IrValue first = inst.a;
            inst.a = rematerialize_term(scheduler, &builder, inst.a);
            if (inst.a == first)
                inst.b = rematerialize_term(scheduler, &builder, inst.b);
        }
        function->insts[value] = inst;
    }
}

/* ---- Latch tests ---- */

/* `while (n--)` tests the induction variable's old value, which keeps that alive beside the new
 * one. So `n != 0` becomes `n - 1 != -1`.
 */
static bool test_next_value(IrFunction *function, const IrLoop *loop, uint32_t back_edge) {
    LatchTest test;
    if (!loop_find_latch_test(function, loop, back_edge, &test) ||
        test.tested != test.variable.phi || !ir_is_constant(function, test.bound))
        return false;
    InductionVariable variable = test.variable;
    bool keeps_order = !ir_is_unsigned_condition(test.condition) &&
                       (function->insts[variable.next].flags & IR_NO_WRAP) &&
                       fits_int8(function->insts[test.bound].bits) &&
                       fits_int8(function->insts[variable.step].bits);
    if (!ir_is_equality(test.condition) && !keeps_order)
        return false;
    IrEdge back = loop->header->predecessors.items[back_edge];
    if (back.index == 1) /* the branch goes back when its condition fails */
        test.condition = ir_negate_condition(test.condition, ir_type(function, test.bound));
    IrBuilder builder = builder_before(function, back.block->last);
    IrValue bound = ir_binary(&builder, IR_ADD, test.bound, variable.step);
    IrValue condition = ir_compare(&builder, test.condition, variable.next, bound);
    function->insts[back.block->last].a = condition;
    return true;
}

/* ---- Constant hoisting ---- */

static bool needs_materializing(const IrInst *user, const IrInst *leaf) {
    if (leaf->op == IR_SYMBOL)
        return user->op == IR_ADD;
    if (leaf->op == IR_VECTOR_CONSTANT) /* how some are made depends on their constants */
        return user->op != IR_COPY && user->op != IR_RETURN && user->op != IR_VSHUFFLE &&
               user->op != IR_VINSERT;
    return leaf->op == IR_CONSTANT && ir_has_trait(user, IR_PURE) && user->op != IR_SELECT &&
           user->op != IR_COPY && user->op != IR_INTRINSIC &&
           (ir_is_integer(leaf->type) ? !fits_int32(leaf->bits) && leaf->bits != UINT32_MAX
                                      : leaf->bits != 0);
}

static void hoist_constants(const Scheduler *scheduler, const IrLoop *loop) {
    IrFunction *function = scheduler->function;
    IrBuilder builder = loop_preheader_builder(function, loop);
    IrValue leaves[MOST_HOISTED_PER_LOOP];
    IrValue hoisted[MOST_HOISTED_PER_LOOP];
    uint32_t count = 0;
    LOOP_EACH_BLOCK (block, function, loop) {
        if (block->loop != loop || block->frequency < 2 * builder.block->frequency)
            continue;
        IR_EACH_INST (value, function, block) {
            IrInst inst = function->insts[value];
            uint32_t operand_count =
                inst.op == IR_INTRINSIC ? inst.count : ir_ops[inst.op].operand_count;
            for (uint32_t i = 0; i < operand_count; i++) {
                IrValue leaf = ir_operands(&inst)[i];
                if (!needs_materializing(&inst, &function->insts[leaf]) ||
                    (scheduler->traits.hoists_constants && !ir_is_vector(ir_type(function, leaf))))
                    continue;
                uint32_t found = 0;
                while (found < count && leaves[found] != leaf)
                    found++;
                if (found == count && count < MOST_HOISTED_PER_LOOP) {
                    leaves[count] = leaf;
                    hoisted[count++] = ir_emit(
                        &builder,
                        (IrInst){.op = IR_COPY, .type = ir_type(function, leaf), .a = leaf});
                }
                if (found < count)
                    ir_operands(&function->insts[value])[i] = hoisted[found];
            }
        }
    }
}

bool schedule(Pass *pass) {
    IrFunction *function = pass->function;
    bool has_dead_tests = false;
    VECTOR_EACH (loop, pass->flow.loops)
        for (uint32_t i = 0; i < (*loop)->header->predecessors.count; i++)
            has_dead_tests |= test_next_value(function, *loop, i);
    if (has_dead_tests)
        remove_dead_code(pass);
    Scheduler scheduler = {pass, function, ARENA_ARRAY(pass->arena, Uses, function->value_count),
                           function->value_count, pass->optimizer->options.traits};
    sink_values(&scheduler);
    VECTOR_EACH (loop, pass->flow.loops)
        if (!loop_has_hot_call(function, *loop))
            hoist_constants(&scheduler, *loop);
    IR_EACH_BLOCK (block, function)
        rematerialize_operands(&scheduler, block);
    return true;
}
