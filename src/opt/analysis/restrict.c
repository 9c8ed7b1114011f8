/* What `restrict` on a parameter promises (C17 6.7.3.1): while the function runs, an object that is
 * written, and is reached by a pointer based on that parameter, is reached by no other pointer.
 *
 * Each address gets the set of origins that it may have, by way of pointer arithmetic and phis. One
 * that comes out of memory, a call or an integer may be based on any parameter that went into one.
 * An inlined copy has no parameters, and so its promises, which would end with it, are dropped.
 */
#include "opt/analysis/analysis.h"

/* The bits above these two stand for the restricted parameters, as many as there is room for. */
enum { UNRESTRICTED = 1 << 0, UNTRACED = 1 << 1, FIRST_RESTRICTED = 1 << 2 };

enum { MOST_SWEEPS = 8, LONGEST_NEW_CHAIN = 8 };

static const Origins RESTRICTED = ~(Origins)(UNRESTRICTED | UNTRACED);

static bool has_restricted_parameter(const IrFunction *function) {
    IrValue value = function->layout.items[0]->first;
    for (uint32_t i = 0; i < function->parameters.count; i++, value = function->places[value].next)
        if (function->insts[value].flags & IR_RESTRICT)
            return true;
    return false;
}

/* Whether the result has whatever origins this operand has. */
static bool passes_on(const IrInst *inst, uint32_t operand) {
    return inst->op == IR_PHI || inst->op == IR_COPY || (inst->op == IR_SELECT && operand > 0) ||
           (is_pointer_step(inst) && operand == 0);
}

static bool is_step_from(const IrFunction *function, IrValue value, IrValue variable) {
    for (int steps = 0; value != variable && steps < LONGEST_NEW_CHAIN; steps++) {
        if (function->insts[value].op != IR_COPY && !is_pointer_step(&function->insts[value]))
            return false;
        value = function->insts[value].a;
    }
    return value == variable;
}

/* Lowering puts a parameter in a variable, or in a slot if its address is taken. */
static bool may_be_reassigned(IrFunction *function, IrValue parameter) {
    IrValue variable = IR_NONE;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            const IrInst *inst = &function->insts[value];
            if (inst->op == IR_STORE && inst->b == parameter)
                return true;
            if (inst->op == IR_SET && inst->b == parameter)
                variable = inst->a;
            else if (inst->op == IR_SET && inst->a == variable &&
                     !is_step_from(function, inst->b, variable))
                return true;
        }
    }
    return false;
}

void restrict_drop_reassigned(IrFunction *function) {
    IrValue value = function->layout.items[0]->first;
    for (uint32_t i = 0; i < function->parameters.count; i++, value = function->places[value].next)
        if ((function->insts[value].flags & IR_RESTRICT) && may_be_reassigned(function, value))
            function->insts[value].flags &= ~IR_RESTRICT;
}

/* Says whether any set has grown. */
static bool sweep(IrFunction *function, Restrictions *known) {
    bool has_grown = false;
    Origins next_parameter = FIRST_RESTRICTED;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            IrInst *inst = &function->insts[value];
            Origins origins = 0;
            bool is_derived = false;
            IR_EACH_OPERAND (operand, inst) {
                uint32_t position = operand - ir_operands(inst);
                is_derived |= passes_on(inst, position);
                if (passes_on(inst, position))
                    origins |= known->origins[resolve(function, *operand)];
                else if (!alias_is_address_operand(inst, position) && inst->op != IR_COMPARE)
                    known->escaped |= known->origins[resolve(function, *operand)];
            }
            if (inst->op == IR_PARAMETER && (inst->flags & IR_RESTRICT) && next_parameter) {
                origins = next_parameter;
                next_parameter <<= 1;
            } else if (!is_derived) {
                origins = inst->op == IR_PARAMETER ? UNRESTRICTED : UNTRACED;
            }
            has_grown |= origins != known->origins[value];
            known->origins[value] = origins;
        }
    }
    return has_grown;
}

Restrictions restrict_analyze(Pass *pass) {
    IrFunction *function = pass->function;
    if (!has_restricted_parameter(function) || !function->is_ssa)
        return (Restrictions){0};
    Restrictions known = {.origins = ARENA_ARRAY(pass->arena, Origins, function->value_count),
                          .count = function->value_count};
    for (IrValue value = 1; value < known.count; value++)
        known.origins[value] = is_leaf(function, value) ? UNRESTRICTED : 0;
    for (int sweeps = 0; sweeps < MOST_SWEEPS; sweeps++)
        if (!sweep(function, &known))
            return known;
    return (Restrictions){0};
}

/* Nothing is known of a value that a pass has added since, unless it is a step from an old one. */
Basis restrict_basis(const IrFunction *function, const Restrictions *known, IrValue address) {
    for (int steps = 0; address >= known->count && steps < LONGEST_NEW_CHAIN &&
                        is_pointer_step(&function->insts[address]);
         steps++)
        address = resolve(function, function->insts[address].a);
    Origins origins = address < known->count ? known->origins[address] : 0;
    if (!origins)
        return (Basis){0};
    Origins possible = origins | (origins & UNTRACED ? known->escaped : 0);
    return (Basis){.surely = origins & ~RESTRICTED ? 0 : origins, .never = RESTRICTED & ~possible};
}

bool restrict_keeps_apart(Basis a, Basis b) {
    return (a.surely && !(a.surely & ~b.never)) || (b.surely && !(b.surely & ~a.never));
}
