/* Allocates random code for an invented machine with 128 registers, in four classes, and four
 * operands to an instruction. The allocator's checker stops the program if a result is wrong.
 *
 * Usage: regalloc_machine
 */
#include "regalloc/regalloc.h"

#include <stdio.h>

enum { FORM_CONSTANT = 3000, FORM_MIX, FORM_CALL, FORM_TERMINATOR };
enum { SEED_COUNT = 20, VALUES_PER_CLASS = 40, STEPS_PER_BLOCK = 150, PRESERVED_PER_CLASS = 8 };

typedef struct Generator {
    MachineFunction machine;
    uint64_t state;
    bool makes_calls; /* then only the preserved registers can hold a value for long */
    Register values[MOST_CLASSES][VALUES_PER_CLASS];
} Generator;

/* What the allocated code shows. */
typedef struct Totals {
    RegisterSet used, fourth_operands;
    uint32_t spill_slots, misplaced;
} Totals;

static uint32_t random_below(Generator *generator, uint32_t limit) {
    generator->state = generator->state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(generator->state >> 33) % limit;
}

static void add(Generator *generator, MachineInst inst) {
    VECTOR_PUSH(NULL, generator->machine.insts, inst);
}

static Register any_value(Generator *generator, RegisterClass class) {
    return generator->values[class][random_below(generator, VALUES_PER_CLASS)];
}

/* The result is the last operand, and `detail` remembers each operand's class. */
static void add_mix(Generator *generator) {
    MachineInst inst = {.form = FORM_MIX,
                        .width = LARGEST_REGISTER_SIZE,
                        .roles = {ROLE_READ, ROLE_READ | ROLE_MEMORY, ROLE_READ, ROLE_WRITE}};
    for (uint32_t field = 0; field < MACHINE_OPERAND_COUNT; field++) {
        RegisterClass class = random_below(generator, MOST_CLASSES);
        inst.registers[field] = any_value(generator, class);
        inst.detail |= class << 2 * field;
    }
    inst.roles[3] |= random_below(generator, 4) ? ROLE_READ : 0;
    add(generator, inst);
}

/* The argument and the result are in the first register of some class. */
static void add_call(Generator *generator) {
    RegisterClass class = random_below(generator, MOST_CLASSES);
    Register physical = FIRST_PHYSICAL + class * BANK_SIZE;
    add(generator, regalloc_copy(physical, any_value(generator, class)));
    add(generator, (MachineInst){.form = FORM_CALL, .flags = MACHINE_CALL | MACHINE_CONSTRAINED});
    VECTOR_PUSH(NULL, generator->machine.constraints,
                (MachineConstraint){.reads = REGISTER_BIT(physical),
                                    .writes = ~generator->machine.preserved});
    add(generator, regalloc_copy(any_value(generator, class), physical));
}

static void add_step(Generator *generator) {
    uint32_t choice = random_below(generator, 100);
    RegisterClass class = random_below(generator, MOST_CLASSES);
    Register source = any_value(generator, class);
    if (choice == 0 && generator->makes_calls)
        add_call(generator);
    else if (choice < 10)
        add(generator, regalloc_copy(any_value(generator, class), source));
    else
        add_mix(generator);
}

static void define_machine_and_values(Generator *generator) {
    MachineFunction *machine = &generator->machine;
    machine->physical_count = MOST_REGISTERS;
    for (RegisterClass class = 0; class < MOST_CLASSES; class ++) {
        machine->allocatable[class] = (RegisterSet)UINT32_MAX << class * BANK_SIZE;
        machine->preserved |= (RegisterSet)(~(UINT32_MAX >> PRESERVED_PER_CLASS))
                              << class * BANK_SIZE;
        for (uint32_t i = 0; i < VALUES_PER_CLASS; i++) {
            Register reg = generator->values[class][i] =
                regalloc_new_register(machine, class, 8 << class);
            add(generator, (MachineInst){.form = FORM_CONSTANT,
                                         .roles[3] = ROLE_WRITE,
                                         .registers[3] = reg,
                                         .immediate = (int32_t)reg});
        }
    }
}

/* A loop between an entry and an exit, with no critical edge. */
static IrFunction *make_flow_graph(IrUnit *unit) {
    IrFunction *function = ir_function_new(ir_symbol_new(unit, "f", IR_EXTERNAL), NO_LOCATION);
    IrBuilder builder = {.function = function};
    IrBlock *header = ir_block_new(function), *body = ir_block_new(function),
            *exit = ir_block_new(function);
    ir_start_block(&builder, ir_block_new(function));
    ir_start_block(&builder, header);
    ir_branch(&builder, ir_variable(function, IR_I32, NULL), body, exit, 0);
    ir_start_block(&builder, body);
    ir_jump(&builder, header);
    ir_start_block(&builder, exit);
    ir_end(&builder, IR_RETURN, IR_NONE);
    return function;
}

static void add_to_totals(Totals *totals, const MachineFunction *machine) {
    totals->used |= machine->used;
    totals->spill_slots += machine->spill_sizes.count;
    VECTOR_EACH (inst, machine->insts) {
        if (inst->form != FORM_MIX)
            continue;
        totals->fourth_operands |= REGISTER_BIT(inst->registers[3]);
        for (uint32_t field = 0; field < MACHINE_OPERAND_COUNT; field++) {
            Register reg = inst->registers[field];
            RegisterSet class = machine->allocatable[inst->detail >> 2 * field & 3];
            totals->misplaced += reg >= FIRST_SPILL_SLOT
                                     ? !(inst->roles[field] & ROLE_MEMORY)
                                     : reg >= FIRST_VIRTUAL || !(REGISTER_BIT(reg) & class);
        }
    }
}

static void allocate_one(uint64_t seed, bool optimize, Totals *totals) {
    IrUnit unit = {0};
    Arena arena = {0};
    IrFunction *function = make_flow_graph(&unit);
    IrFlow flow = ir_analyze_flow(function, &arena);
    ir_estimate_frequencies(function, &arena);

    Generator generator = {.machine.ir = function, .state = seed, .makes_calls = seed % 2};
    MachineFunction *machine = &generator.machine;
    machine->block_starts = ARENA_ARRAY(&arena, uint32_t, function->layout.count + 1);
    define_machine_and_values(&generator);
    IR_EACH_BLOCK (block, function) {
        for (uint32_t step = 0; step < STEPS_PER_BLOCK; step++)
            add_step(&generator);
        add(&generator, (MachineInst){.form = FORM_TERMINATOR});
        machine->block_starts[block->index + 1] = machine->insts.count;
    }
    regalloc_run(machine, &arena, optimize ? &flow : NULL, true);
    add_to_totals(totals, machine);

    free(machine->insts.items);
    free(machine->registers.items);
    free(machine->constraints.items);
    arena_free(&arena);
    ir_function_free(function);
    ir_unit_free(&unit);
}

int main(void) {
    for (int optimize = 0; optimize <= 1; optimize++) {
        Totals totals = {0};
        for (uint64_t seed = 1; seed <= SEED_COUNT; seed++)
            allocate_one(seed, optimize, &totals);
        printf("%s: %d registers used, %d as a fourth operand, %u operands misplaced, %u spill "
               "slots\n",
               optimize ? "with splitting" : "plain scan", regalloc_count(totals.used),
               regalloc_count(totals.fourth_operands), totals.misplaced, totals.spill_slots);
    }
    return 0;
}
