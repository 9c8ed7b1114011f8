/* The simplifier: one walk down the dominator tree that does all the local clean-up together, so
 * that each kind of improvement feeds the others at once.
 *
 *   Constants are folded and propagated, and algebra is applied (simplify_algebra.c, _float.c
 *   and _vector.c).
 *   A pure instruction equal to one that dominates it is dropped: global value numbering.
 *   Loads reuse what was loaded or stored before (simplify_memory.c).
 *   A test that earlier branches have settled is folded, and so is its branch.
 *
 * Nothing is undone on leaving a subtree. An entry from a block that does not dominate the current
 * one will never be of use again, so it is dropped whenever it is met.
 */
#include "opt/scalar/simplify.h"

enum { MOST_PHI_SWEEPS = 3 };

static bool dominates_here(const Simplifier *simplifier, const IrBlock *block) {
    return ir_dominates(&simplifier->pass->flow.dominators, block, simplifier->builder.block);
}

/* ---- Value numbering ---- */

/* IR_NO_WRAP does not tell two values apart: it holds of the one that runs first. */
static IrValue *find_number(Simplifier *simplifier, IrInst inst) {
    inst.flags &= ~IR_NO_WRAP;
    uint64_t key = ((uint64_t)inst.a << 32 | inst.b) * 31 + inst.header + ((uint64_t)inst.c << 20);
    for (uint32_t index = hash_word(key);; index++) {
        IrValue *entry = &simplifier->numbered[index & (simplifier->numbered_capacity - 1)];
        IrInst other = definition(simplifier, *entry);
        other.flags &= ~IR_NO_WRAP;
        if (!*entry || memcmp(&other, &inst, sizeof inst) == 0)
            return entry;
    }
}

static IrValue *find_intrinsic(Simplifier *simplifier, IrInst inst) {
    uint64_t key = inst.call->code;
    IR_EACH_OPERAND (operand, &inst)
        key = (key << 20 | key >> 44) + *operand;
    for (uint32_t index = hash_word(key);; index++) {
        IrValue *entry = &simplifier->numbered[index & (simplifier->numbered_capacity - 1)];
        IrInst other = definition(simplifier, *entry);
        if (!*entry ||
            (other.header == inst.header && other.count == inst.count &&
             other.call->code == inst.call->code &&
             memcmp(other.call->operands, inst.call->operands, inst.count * sizeof(IrValue)) == 0))
            return entry;
    }
}

/* `value` is the instruction's own, or IR_NONE if it is not in the function yet. */
static IrValue number(Simplifier *simplifier, IrInst inst, IrValue value) {
    IrFunction *function = simplifier->function;
    IrValue simpler = ir_fold(function, &inst);
    if (!simpler && inst.op != IR_INTRINSIC)
        simpler = ir_has_trait(&inst, IR_ON_VECTORS) ? simplify_vector(simplifier, &inst)
                                                     : apply_algebra(simplifier, &inst);
    if (simpler)
        return simpler;

    IrValue *entry =
        inst.op == IR_INTRINSIC ? find_intrinsic(simplifier, inst) : find_number(simplifier, inst);
    if (*entry && dominates_here(simplifier, ir_block_of(function, *entry)))
        return *entry;
    if (value)
        function->insts[value] = inst;
    else
        value = ir_emit(&simplifier->builder, inst);
    if (*entry || 4 * simplifier->numbered_count++ < 3 * simplifier->numbered_capacity)
        *entry = value;
    return value;
}

IrValue make(Simplifier *simplifier, IrInst inst) {
    return number(simplifier, inst, IR_NONE);
}

/* ---- What branches have shown ---- */

Fact *facts_about(Simplifier *simplifier, IrValue value) {
    if (value >= simplifier->old_value_count)
        return NULL;
    Fact **newest = &simplifier->facts[value];
    while (*newest && !dominates_here(simplifier, (*newest)->block))
        *newest = (*newest)->older;
    return *newest;
}

static void learn(Simplifier *simplifier, Test test) {
    if (test.a >= simplifier->old_value_count)
        return;
    Fact fact = {test, simplifier->builder.block, facts_about(simplifier, test.a)};
    simplifier->facts[test.a] = arena_copy(simplifier->pass->arena, &fact, sizeof fact);
}

/* If x | y is 0, as when two floats are not unordered, then both comparisons have failed. */
static void learn_from_entry(Simplifier *simplifier, const IrBlock *block) {
    IrFunction *function = simplifier->function;
    Test test;
    if (block->predecessors.count != 1 ||
        !test_on_edge(function, block->predecessors.items[0], &test))
        return;
    learn(simplifier, test);
    IrInst either = definition(simplifier, test.a);
    if (either.op != IR_OR || test.condition != IR_EQ ||
        test.b != ir_constant(function, either.type, 0))
        return;
    IR_EACH_OPERAND (operand, &either) {
        IrInst failed = definition(simplifier, *operand);
        if (failed.op == IR_COMPARE)
            learn(simplifier,
                  (Test){ir_negate_condition(failed.detail, ir_type(function, failed.a)), failed.a,
                         failed.b});
    }
}

static Verdict evaluate_by_facts(Simplifier *simplifier, IrValue subject, Test asked) {
    Verdict verdict = VERDICT_UNKNOWN;
    const Fact *fact = facts_about(simplifier, subject);
    for (int tried = 0; fact && verdict == VERDICT_UNKNOWN && tried < MOST_FACTS_TRIED;
         tried++, fact = fact->older)
        verdict = test_evaluate_given(simplifier->function, fact->test, asked);
    return verdict;
}

/* A fact is filed under its left operand, which may be the right one here, or lack a constant. */
Verdict evaluate_here(Simplifier *simplifier, Test asked) {
    Verdict verdict = test_evaluate(simplifier->function, asked);
    IrInst left = definition(simplifier, asked.a);
    IrValue other = !ir_is_constant(simplifier->function, asked.b) ? asked.b
                    : left.op == IR_ADD                            ? left.a
                                                                   : IR_NONE;
    if (verdict == VERDICT_UNKNOWN)
        verdict = evaluate_by_facts(simplifier, asked.a, asked);
    return verdict == VERDICT_UNKNOWN && other ? evaluate_by_facts(simplifier, other, asked)
                                               : verdict;
}

/* ---- The walk ---- */

/* The one value that a phi can have, or IR_NONE. */
static IrValue sole_input(IrFunction *function, IrValue phi) {
    IrValue sole = IR_NONE;
    resolve_operands(function, phi);
    IR_EACH_OPERAND (input, &function->insts[phi]) {
        if (*input == phi || *input == sole)
            continue;
        if (sole)
            return IR_NONE;
        sole = *input;
    }
    return sole;
}

/* An input that the walk has not reached may be in an unreachable cycle through the phi. */
static IrValue simplify_phi(Simplifier *simplifier, IrValue phi) {
    IrFunction *function = simplifier->function;
    const uint32_t *order = simplifier->pass->flow.dominators.enter;
    IrValue sole = sole_input(function, phi);
    bool is_settled = sole && (is_leaf(function, sole) || order[function->places[sole].block] <
                                                              order[simplifier->builder.block->id]);
    return is_settled ? sole : IR_NONE;
}

static void simplify_terminator(Simplifier *simplifier, IrBlock *block) {
    IrFunction *function = simplifier->function;
    IrInst terminator = definition(simplifier, block->last);
    uint32_t successor;
    if (terminator.op == IR_BRANCH) {
        IrValue condition = simplest_condition(simplifier, terminator.a);
        function->insts[block->last].a = condition;
        Verdict verdict = definition(simplifier, condition).op == IR_COMPARE &&
                                  ir_block_of(function, condition) == block
                              ? VERDICT_UNKNOWN
                              : evaluate_here(simplifier, test_of(function, condition));
        if (verdict == VERDICT_UNKNOWN)
            return;
        successor = verdict == VERDICT_FALSE;
    } else if (terminator.op == IR_SWITCH && ir_is_constant(function, terminator.a)) {
        successor = switch_successor(&terminator, definition(simplifier, terminator.a).bits);
    } else {
        return;
    }
    ir_keep_successor(function, block, successor);
    pass_forget_flow(simplifier->pass);
    simplifier->changed = true;
}

static IrValue simplify_inst(Simplifier *simplifier, IrValue value) {
    IrFunction *function = simplifier->function;
    const IrInst *inst = &function->insts[value];
    if (inst->op == IR_PHI)
        return simplify_phi(simplifier, value);
    resolve_operands(function, value);
    if (inst->op == IR_COPY)
        return inst->a;
    if (is_pure(inst))
        return number(simplifier, *inst, value);
    if (ir_has_trait(inst, IR_TERMINATOR))
        simplify_terminator(simplifier, simplifier->builder.block);
    else if (ir_has_trait(inst, IR_READS | IR_WRITES))
        return simplify_access(simplifier, value);
    return IR_NONE;
}

/* Whether folded branches have left no way into the block but from below it. */
static bool is_cut_off(const Simplifier *simplifier, const IrBlock *block) {
    VECTOR_EACH (edge, block->predecessors)
        if (!ir_dominates(&simplifier->pass->flow.dominators, block, edge->block))
            return false;
    return block->index != 0;
}

static void simplify_block(Simplifier *simplifier, IrBlock *block) {
    IrFunction *function = simplifier->function;
    simplifier->builder.block = block;
    learn_from_entry(simplifier, block);
    IR_EACH_INST (value, function, block) {
        simplifier->builder.before = value;
        simplifier->builder.location = function->places[value].location;
        IrValue replacement = simplify_inst(simplifier, value);
        if (!replacement || replacement == value)
            continue;
        if (replacement < simplifier->old_value_count && value < simplifier->old_value_count)
            simplifier->use_counts[replacement] += simplifier->use_counts[value];
        replace_value(function, value, replacement);
        simplifier->changed = true;
    }
}

/* Inputs from back edges were not ready when the walk met their phis. */
static void finish_phis(Simplifier *simplifier) {
    IrFunction *function = simplifier->function;
    bool replaced_any = false;
    bool replaced_now = true;
    for (int sweep = 0; sweep < MOST_PHI_SWEEPS && replaced_now; sweep++) {
        replaced_now = false;
        IR_EACH_BLOCK (block, function) {
            IR_EACH_PHI (phi, function, block) {
                IrValue sole = sole_input(function, phi);
                if (sole)
                    replace_value(function, phi, sole);
                replaced_now |= sole != IR_NONE;
            }
        }
        replaced_any |= replaced_now;
    }
    if (replaced_any)
        resolve_all_operands(function);
    simplifier->changed |= replaced_any;
}

bool simplify(Pass *pass) {
    IrFunction *function = pass->function;
    const IrDominators *tree = &pass->flow.dominators;
    Simplifier simplifier = {.pass = pass,
                             .function = function,
                             .builder.function = function,
                             .numbered_capacity =
                                 2U << (31 - __builtin_clz(function->value_count + 16)),
                             .old_value_count = function->value_count,
                             .use_counts = count_uses(pass),
                             .facts = ARENA_ARRAY(pass->arena, Fact *, function->value_count)};
    simplifier.numbered = ARENA_ARRAY(pass->arena, IrValue, simplifier.numbered_capacity);
    simplifier.memory = memory_state_new(&simplifier);
    for (uint32_t i = 0; i < tree->count;) {
        IrBlock *block = tree->preorder[i];
        if (is_cut_off(&simplifier, block)) {
            for (; i < tree->leave[block->id]; i++)
                ir_remove_successors(function, tree->preorder[i]);
        } else {
            simplify_block(&simplifier, block);
            i++;
        }
    }
    if (!(pass->facts & FACT_FLOW))
        ir_remove_unreachable(function);
    finish_phis(&simplifier);
    return simplifier.changed;
}
