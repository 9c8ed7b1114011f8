/* What the parts of the simplifier share. simplify.c explains the walk. */
#ifndef LRCC_OPT_SIMPLIFY_H
#define LRCC_OPT_SIMPLIFY_H

#include "opt/scalar/scalar.h"

/* Something known of a value, in the subtree of `block`. */
typedef struct Fact {
    Test test;
    const IrBlock *block;
    struct Fact *older;
} Fact;

enum { MOST_FACTS_TRIED = 8 };

typedef struct MemoryState MemoryState;

typedef struct Simplifier {
    Pass *pass;
    IrFunction *function;
    IrBuilder builder; /* just before the instruction at hand */
    bool changed;

    IrValue *numbered; /* a hash table of the pure instructions */
    uint32_t numbered_count, numbered_capacity;

    /* By value, for those that there were at the start. */
    uint32_t old_value_count;
    uint32_t *use_counts; /* only a hint */
    Fact **facts;

    MemoryState *memory;
} Simplifier;

static inline IrInst definition(const Simplifier *simplifier, IrValue value) {
    return simplifier->function->insts[value];
}

static inline bool has_one_use(const Simplifier *simplifier, IrValue value) {
    return value >= simplifier->old_value_count || simplifier->use_counts[value] <= 1;
}

/* Simplifies a pure instruction, and inserts it unless an equal value is at hand. */
IrValue make(Simplifier *simplifier, IrInst inst);

/* The newest of the tests that hold here, and have this value on the left. */
Fact *facts_about(Simplifier *simplifier, IrValue value);

/* What the branches that lead here say of a test. */
Verdict evaluate_here(Simplifier *simplifier, Test asked);

/* Gives a simpler equal value, or IR_NONE. It may also put `inst` in its usual form. */
IrValue apply_algebra(Simplifier *simplifier, IrInst *inst);

/* Its part for an instruction whose first operand is a float. */
IrValue simplify_float(Simplifier *simplifier, IrInst inst);

/* The further rules that -ffast-math and its parts allow. */
IrValue simplify_fast_math(Simplifier *simplifier, IrInst inst);

/* What stands for apply_algebra in an operation on vectors. */
IrValue simplify_vector(Simplifier *simplifier, IrInst *inst);

/* What a load gives from where the vector was stored, or IR_NONE. */
IrValue start_of_vector(Simplifier *simplifier, IrValue vector, IrInst load);

/* The simplest value that is nonzero just when this one is. */
IrValue simplest_condition(Simplifier *simplifier, IrValue value);

/* The simplest value with the same low `size` bytes. */
IrValue simplest_low_bytes(Simplifier *simplifier, IrValue value, uint32_t size);

/* The load or byte swap that this OR amounts to, or IR_NONE. */
IrValue combine_bytes(Simplifier *simplifier, IrInst either);

/* Whether a load is a little earlier in this block, with nothing written since. */
bool is_still_in_memory(const Simplifier *simplifier, IrValue load);

MemoryState *memory_state_new(Simplifier *simplifier);

/* For any instruction that reads or writes memory. Gives what replaces it, or IR_NONE. */
IrValue simplify_access(Simplifier *simplifier, IrValue value);

#endif
