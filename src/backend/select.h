/* Part of backend.h: the method of instruction selection, which walks each block's IR, and writes
 * machine instructions over virtual registers.
 *
 * A value with one user, and no side effect between the two, is deferred: nothing is written where
 * it stands, and the user computes it. So the user sees a small tree, and can cover several of its
 * nodes with one instruction: an address, a load and an addition, a comparison and a branch. Every
 * other value is a root: it is computed where it stands, into a register of its own.
 */
#ifndef LRCC_BACKEND_SELECT_H
#define LRCC_BACKEND_SELECT_H

#include "regalloc/regalloc.h"

/* ---- Trees ---- */

typedef struct ValueState {
    union {
        Register reg;
        uint32_t home; /* the frame object of a value that is never in a register */
    };
    uint32_t epoch;    /* the run of instructions between side effects in which it is computed */
    uint8_t use_count; /* up to 2 */
    uint8_t depth;     /* of the tree of values that could be deferred into it */
    bool is_deferred, feeds_phi;
} ValueState;

typedef struct DeferralRules {
    /* By type: how much more than 1 a value adds to the depth of a tree, which is at most 30. */
    uint8_t extra_depths[IR_TYPE_COUNT];
    /* By operation, or NULL: whether a value must be computed where it stands. Asked in order. */
    bool (*is_root[IR_OP_COUNT])(void *context, IrValue value);
} DeferralRules;

/* Fills in `values`, which starts zeroed. Says whether some instruction uses the stack itself. */
bool backend_decide_deferrals(IrFunction *function, ValueState *values, const DeferralRules *rules,
                              void *context);

/* Whether no pointer into the frame can exist, so that a call may replace it. */
bool backend_is_frame_private(const IrFunction *function, const ValueState *values);

static inline bool backend_is_computed_by_user(const IrInst *inst, const ValueState *state) {
    return state->is_deferred || inst->op == IR_CONSTANT || inst->op == IR_SYMBOL ||
           inst->op == IR_SLOT || inst->op == IR_VECTOR_CONSTANT;
}

/* Looks through the deferred conversions that leave the low `width` bytes as they are. */
static inline IrValue backend_low_bytes(const IrFunction *function, const ValueState *values,
                                        IrValue value, uint32_t width) {
    for (; values[value].is_deferred; value = function->insts[value].a) {
        const IrInst *inst = &function->insts[value];
        if (inst->op != IR_COPY && inst->op != IR_TRUNCATE &&
            (inst->op != IR_EXTEND || ir_type_size(inst->detail) < width))
            break;
    }
    return value;
}

/* An instruction on 32 bits clears the upper half of its register, but those for `exception` may
 * not. Other i32s may have anything. Looks through `depth` phis.
 */
static inline bool backend_has_clear_upper_half(const IrFunction *function, IrValue value,
                                                IrOp exception, int depth) {
    const IrInst *inst = &function->insts[value];
    switch (inst->op) {
    case IR_PHI:
        for (uint32_t i = 0; i < inst->count; i++)
            if (!depth || inst->count > 8 ||
                !backend_has_clear_upper_half(function, inst->inputs[i], exception, depth - 1))
                return false;
        return true;
    case IR_VARIABLE:
    case IR_PARAMETER:
    case IR_CALL:
    case IR_ASM_OUTPUT:
    case IR_COPY:
    case IR_TRUNCATE: return false;
    default: return inst->type == IR_I32 && inst->op != exception;
    }
}

/* ---- Registers ---- */

static inline Register backend_new_register(MachineFunction *machine, IrType type) {
    return regalloc_new_register(machine, ir_is_integer(type) ? CLASS_INTEGER : CLASS_FLOAT,
                                 ir_type_size(type));
}

/* The register of a root or a variable. */
static inline Register backend_own_register(MachineFunction *machine, ValueState *state,
                                            IrType type) {
    if (!state->reg)
        state->reg = backend_new_register(machine, type);
    return state->reg;
}

/* The register is also to hold a value of this type, so a spill must keep that much. */
static inline Register backend_widen(MachineFunction *machine, Register reg, IrType type) {
    VirtualRegister *info = regalloc_register(machine, reg);
    info->size = MAX(info->size, ir_type_size(type));
    return reg;
}

static inline void backend_add_copy(MachineFunction *machine, Register target, Register source) {
    if (target != source)
        VECTOR_PUSH(NULL, machine->insts, regalloc_copy(target, source));
}

/* Says which physical registers the latest instruction uses without naming them. */
static inline void backend_constrain(MachineFunction *machine, MachineConstraint constraint) {
    VECTOR_LAST(machine->insts).flags |= MACHINE_CONSTRAINED;
    VECTOR_PUSH(NULL, machine->constraints, constraint);
}

/* A root has been computed into `reg`, unless that is NO_REGISTER. */
static inline void backend_define(MachineFunction *machine, ValueState *state, Register reg) {
    if (!reg || !state->use_count)
        return;
    if (state->reg)
        backend_add_copy(machine, state->reg, reg);
    else
        state->reg = reg;
}

/* ---- Blocks ---- */

/* Gives a location to the instructions from `start` on that have none. */
static inline void backend_locate_insts(MachineFunction *machine, uint32_t start,
                                        Location location) {
    for (uint32_t i = start; i < machine->insts.count; i++)
        if (machine->insts.items[i].location == NO_LOCATION)
            machine->insts.items[i].location = location;
}

/* Says whether that has ended the block. */
typedef bool RootSelector(void *selector, const IrBlock *block, IrValue value);

static inline void backend_select_roots(MachineFunction *machine, const ValueState *values,
                                        Arena *arena, RootSelector *select, void *selector) {
    const IrFunction *function = machine->ir;
    machine->block_starts = ARENA_ARRAY(arena, uint32_t, function->layout.count + 1);
    IR_EACH_BLOCK (block, function) {
        IrValue value = block->first;
        while (values[value].is_deferred || !select(selector, block, value))
            value = function->places[value].next;
        machine->block_starts[block->index + 1] = machine->insts.count;
    }
}

typedef struct RegisterCopy {
    Register target, source;
} RegisterCopy;

/* Appends copies that act as if all of these were made at once. The targets must differ. */
void backend_copy_in_parallel(MachineFunction *function, Arena *arena, const RegisterCopy *copies,
                              uint32_t count);

/* How a machine gives a phi its input. */
typedef struct PhiRules {
    Register (*use)(void *selector, IrValue value);
    void (*move)(void *selector, Register target, IrValue leaf);
    IrType type_in_memory; /* of the phis that have no register, if any; these are stored */
    void (*store)(void *selector, IrValue phi, IrValue input);
} PhiRules;

/* Appends the copies that the phis at the edge's end stand for. A leaf reads no phi, so it can wait
 * until the others have been read.
 */
static inline void backend_select_phi_inputs(MachineFunction *machine, Arena *arena, IrEdge edge,
                                             PhiRules rules, void *selector) {
    const IrFunction *function = machine->ir;
    VECTOR(RegisterCopy) copies = {0};
    IR_EACH_PHI (phi, function, edge.block) {
        IrValue input = function->insts[phi].inputs[edge.index];
        if (rules.store && ir_type(function, phi) == rules.type_in_memory) {
            rules.store(selector, phi, input);
        } else if (!ir_has_trait(&function->insts[input], IR_LEAF)) {
            RegisterCopy copy = {.target = rules.use(selector, phi)};
            copy.source = rules.use(selector, input);
            VECTOR_PUSH(arena, copies, copy);
        }
    }
    backend_copy_in_parallel(machine, arena, copies.items, copies.count);
    IR_EACH_PHI (phi, function, edge.block) {
        IrValue input = function->insts[phi].inputs[edge.index];
        if (ir_type(function, phi) != rules.type_in_memory &&
            ir_has_trait(&function->insts[input], IR_LEAF))
            rules.move(selector, rules.use(selector, phi), input);
    }
}

static inline bool backend_leads_to_phis(const IrFunction *function, const IrBlock *block) {
    return block->successors.count == 1 &&
           function->insts[ir_successor(block, 0)->first].op == IR_PHI;
}

#endif
