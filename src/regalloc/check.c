/* The symbolic checker. It runs the allocated code on names instead of numbers: its state is a set
 * of facts, each "this register or slot holds what that register of the original code holds". Where
 * paths meet, only the facts true on both survive. When nothing changes any more, every operand
 * that an instruction reads must hold what the original instruction read.
 *
 * The idea is that of regalloc2's checker, as Chris Fallin describes it in "Correctness in Register
 * Allocation".
 */
#include "regalloc/allocation.h"

/* An uninitialized value is as good in one place as in another. */
enum { ANYWHERE = 1 };

typedef struct Fact {
    Register place, name;
} Fact;

typedef VECTOR(Fact) Facts;

typedef struct BlockState {
    Facts on_entry;
    bool is_reached, has_changed;
    const MachineConstraint *first_constraint;
} BlockState;

typedef struct Checker {
    const MachineFunction *function;
    const Original *original;
    Arena *arena;
    BlockState *blocks;
    Facts facts;
    VECTOR(const MachineInst *)
    rematerializable; /* the original definitions that may be repeated */
} Checker;

static bool holds(const Facts *facts, Register place, Register name) {
    VECTOR_EACH (fact, *facts)
        if (fact->name == name && (fact->place == place || fact->place == ANYWHERE))
            return true;
    return false;
}

static void learn(Checker *checker, Register place, Register name) {
    VECTOR_PUSH(checker->arena, checker->facts, (Fact){place, name});
}

/* Forgets all about one place and one name. Either may be NO_REGISTER. */
static void forget(Checker *checker, Register place, Register name) {
    uint32_t kept = 0;
    VECTOR_EACH (fact, checker->facts)
        if (fact->place != place && fact->name != name)
            checker->facts.items[kept++] = *fact;
    checker->facts.count = kept;
}

static void copy_place(Checker *checker, Register target, Register source) {
    if (target == source)
        return;
    forget(checker, target, NO_REGISTER);
    for (uint32_t i = checker->facts.count; i-- > 0;)
        if (checker->facts.items[i].place == source)
            learn(checker, target, checker->facts.items[i].name);
}

static void copy_name(Checker *checker, Register target, Register source) {
    if (target == source)
        return;
    forget(checker, NO_REGISTER, target);
    for (uint32_t i = checker->facts.count; i-- > 0;)
        if (checker->facts.items[i].name == source)
            learn(checker, checker->facts.items[i].place, target);
}

static void require(const Checker *checker, const MachineInst *inst, Register place,
                    Register name) {
    if (!holds(&checker->facts, place, name))
        internal_error("instruction %td reads place %u for value %u",
                       inst - checker->function->insts.items, place, name);
}

static void check_restrictions(const Checker *checker, const MachineInst *inst) {
    for (uint32_t field = 0; field < MACHINE_OPERAND_COUNT; field++) {
        Register reg = inst->registers[field];
        if ((inst->roles[field] & ROLE_RESTRICTED) && reg && reg < FIRST_VIRTUAL &&
            !(checker->function->restricted & REGISTER_BIT(reg)))
            internal_error("instruction %td cannot encode register %u",
                           inst - checker->function->insts.items, reg);
    }
}

static void run_inserted(Checker *checker, const MachineInst *inst) {
    if (inst->form == MACHINE_COPY) {
        copy_place(checker, inst->registers[0], inst->registers[1]);
        return;
    }
    uint32_t target = written_field(inst);
    forget(checker, inst->registers[target], NO_REGISTER);
    VECTOR_EACH (entry, checker->rematerializable) {
        MachineInst repeated = **entry;
        repeated.flags = inst->flags;
        repeated.location = inst->location;
        repeated.registers[target] = inst->registers[target];
        if (memcmp(&repeated, inst, sizeof *inst) == 0)
            learn(checker, inst->registers[target], (*entry)->registers[target]);
    }
}

static void run_original(Checker *checker, const MachineInst *inst, const MachineInst *original,
                         MachineConstraint constraint) {
    if (inst->form == MACHINE_COPY) {
        copy_place(checker, inst->registers[0], inst->registers[1]);
        copy_name(checker, original->registers[0], original->registers[1]);
        return;
    }
    check_restrictions(checker, inst);
    for (uint32_t field = 0; field < MACHINE_OPERAND_COUNT; field++)
        if (inst->roles[field] & ROLE_READ)
            require(checker, inst, inst->registers[field], original->registers[field]);
    for (Register reg = FIRST_PHYSICAL; constraint.reads; reg++, constraint.reads >>= 1)
        if (constraint.reads & 1)
            require(checker, inst, reg, reg);
    for (Register reg = FIRST_PHYSICAL; constraint.writes; reg++, constraint.writes >>= 1) {
        if (constraint.writes & 1) {
            forget(checker, reg, reg);
            learn(checker, reg, reg);
        }
    }
    for (uint32_t field = 0; field < MACHINE_OPERAND_COUNT; field++) {
        if (inst->roles[field] & ROLE_WRITE) {
            forget(checker, inst->registers[field], original->registers[field]);
            learn(checker, inst->registers[field], original->registers[field]);
        }
    }
}

/* Keeps those of the block's facts that also hold on one more way into it. */
static void meet(Checker *checker, BlockState *block) {
    Facts common = {0};
    bool has_changed = !block->is_reached;
    VECTOR_EACH (fact, block->on_entry)
        has_changed |= !holds(&checker->facts, fact->place, fact->name);
    if (!has_changed)
        return;
    VECTOR_EACH (fact, block->on_entry)
        if (holds(&checker->facts, fact->place, fact->name))
            VECTOR_PUSH(checker->arena, common, *fact);
    VECTOR_EACH (fact, checker->facts)
        if (!block->is_reached ||
            (fact->place != ANYWHERE && holds(&block->on_entry, ANYWHERE, fact->name)))
            VECTOR_PUSH(checker->arena, common, *fact);
    block->on_entry = common;
    block->is_reached = block->has_changed = true;
}

/* Facts only ever get fewer, so a read that fails on the way would also fail at the end. */
static void run_block(Checker *checker, const IrBlock *block) {
    const MachineFunction *function = checker->function;
    BlockState *state = &checker->blocks[block->index];
    state->has_changed = false;
    checker->facts.count = 0;
    VECTOR_EACH (fact, state->on_entry)
        learn(checker, fact->place, fact->name);

    const MachineConstraint *constraint = state->first_constraint;
    const MachineInst *original =
        checker->original->insts + checker->original->block_starts[block->index];
    for (uint32_t i = function->block_starts[block->index];
         i < function->block_starts[block->index + 1]; i++) {
        const MachineInst *inst = &function->insts.items[i];
        if (inst->flags & MACHINE_INSERTED)
            run_inserted(checker, inst);
        else
            run_original(checker, inst, original++,
                         inst->flags & MACHINE_CONSTRAINED ? *constraint++
                                                           : (MachineConstraint){0});
    }
    VECTOR_EACH (edge, block->successors)
        meet(checker, &checker->blocks[edge->block->index]);
}

void check_register_classes(const MachineFunction *function) {
    for (RegisterClass class = 0; class < MOST_CLASSES; class ++) {
        uint32_t first = bank_of_class(function, class) * BANK_SIZE;
        RegisterSet set = function->allocatable[class];
        if (set >> first << first != set || first >= function->physical_count)
            internal_error("register class %u is not within one of the machine's banks", class);
    }
}

Original remember_original(const Allocation *allocation) {
    const MachineFunction *function = allocation->function;
    Arena *arena = allocation->arena;
    Original original = {
        .insts =
            arena_copy(arena, function->insts.items, function->insts.count * sizeof(MachineInst)),
        .block_starts = arena_copy(arena, function->block_starts,
                                   (function->ir->layout.count + 1) * sizeof(uint32_t))};
    for (uint32_t i = 0; i < function->registers.count; i++)
        if (allocation->intervals[i].ranges && allocation->intervals[i].ranges->from == 0)
            VECTOR_PUSH(arena, original.undefined, FIRST_VIRTUAL + i);
    return original;
}

void check_allocation(const Allocation *allocation, const Original *original) {
    const MachineFunction *function = allocation->function;
    Checker checker = {.function = function,
                       .original = original,
                       .arena = allocation->arena,
                       .blocks =
                           ARENA_ARRAY(allocation->arena, BlockState, function->ir->layout.count)};
    const MachineConstraint *constraint = function->constraints.items;
    for (uint32_t index = 0; index < function->ir->layout.count; index++) {
        checker.blocks[index].first_constraint = constraint;
        for (uint32_t i = original->block_starts[index]; i < original->block_starts[index + 1];
             i++) {
            if (original->insts[i].flags & MACHINE_CONSTRAINED)
                constraint++;
            if (original->insts[i].flags & MACHINE_REMATERIALIZABLE)
                VECTOR_PUSH(checker.arena, checker.rematerializable, &original->insts[i]);
        }
    }

    for (uint32_t number = 0; number < function->physical_count; number++)
        learn(&checker, FIRST_PHYSICAL + number, FIRST_PHYSICAL + number);
    VECTOR_EACH (name, original->undefined)
        learn(&checker, ANYWHERE, *name);
    meet(&checker, &checker.blocks[0]);
    for (bool ran_any = true; ran_any;) {
        ran_any = false;
        IR_EACH_BLOCK (block, function->ir) {
            if (checker.blocks[block->index].has_changed) {
                run_block(&checker, block);
                ran_any = true;
            }
        }
    }
}
