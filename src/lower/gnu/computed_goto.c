/* The addresses of labels, and the computed gotos that reach them.
 *
 * All computed gotos share one indirect jump, so that the number of edges is the number of gotos
 * plus the number of labels, and not their product.
 */
#include "lower/gnu/gnu.h"

IrSymbol *lower_label_symbol(Lowering *lower, Label *label) {
    LabelTarget *target = lower_label_target(lower, label);
    if (!target->symbol) {
        target->symbol = ir_symbol_new(lower->unit, NULL, IR_PRIVATE);
        target->symbol->is_label = target->symbol->is_defined = true;
    }
    return target->symbol;
}

void lower_label_landing(Lowering *lower, Label *label) {
    LabelTarget *target = lower_label_target(lower, label);
    ir_jump(&lower->ir, target->block);
    target->landing = lower_new_block(lower);
    target->landing->label = lower_label_symbol(lower, label);
    ir_start_block(&lower->ir, target->landing);
    lower->function.has_inner_landing |= label->guard != NULL;
}

void lower_computed_goto(Lowering *lower, IrValue address) {
    FunctionState *state = &lower->function;
    if (!state->dispatch) {
        state->dispatch = lower_new_block(lower);
        state->destination = ir_variable(lower->ir.function, IR_I64, NULL);
    }
    ir_set(&lower->ir, state->destination, address);
    ir_jump(&lower->ir, state->dispatch);
}

/* A label in a statement expression may have temporaries live across it: `f(a + b, ({ here: ...
 * }))`. No goto may enter there from outside, but the shared jump has an edge that seems to, and
 * that goes round their definitions. So those temporaries go through variables.
 */
static void restore_dominance(Lowering *lower) {
    IrFunction *function = lower->ir.function;
    IrDominators tree = ir_dominators(function, &lower->scratch);
    uint32_t count = function->value_count;
    IrValue *variables = ARENA_ARRAY(&lower->scratch, IrValue, count);
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (user, function, block) {
            for (uint32_t i = 0; i < ir_operand_count(&function->insts[user]); i++) {
                IrValue value = ir_operands(&function->insts[user])[i];
                if (!value || ir_has_trait(&function->insts[value], IR_LEAF))
                    continue;
                IrBlock *home = ir_block_of(function, value);
                if (home->is_placed && ir_dominates(&tree, home, block))
                    continue;
                if (!variables[value]) {
                    variables[value] = ir_variable(function, ir_type(function, value), NULL);
                    if (home->is_placed)
                        ir_set(&(IrBuilder){function, home, home->last, NO_LOCATION},
                               variables[value], value);
                }
                ir_operands(&function->insts[user])[i] = variables[value];
            }
        }
    }
}

void lower_dispatch(Lowering *lower) {
    FunctionState *state = &lower->function;
    ir_start_block(&lower->ir, state->dispatch);
    ir_end(&lower->ir, IR_JUMP_INDIRECT, state->destination);
    VECTOR_EACH (label, state->source->labels) {
        const LabelTarget *target = (*label)->lowered;
        if (target && target->landing)
            ir_add_edge(lower->ir.function, state->dispatch, target->landing);
    }
}

/* A label that no computed goto can reach has no code. Its address may still be compared, so it
 * becomes that of a byte of its own.
 */
static void keep_label_addresses(Lowering *lower) {
    static const IrData one_byte = {.size = 1, .is_read_only = true};
    VECTOR_EACH (label, lower->function.source->labels) {
        const LabelTarget *target = (*label)->lowered;
        if (!target || !target->symbol || (target->landing && target->landing->is_placed))
            continue;
        target->symbol->is_label = false;
        target->symbol->alignment = 1;
        target->symbol->data = arena_copy(&lower->unit->arena, &one_byte, sizeof one_byte);
    }
}

void lower_finish_computed_gotos(Lowering *lower) {
    keep_label_addresses(lower);
    if (lower->function.dispatch && lower->function.has_inner_landing)
        restore_dominance(lower);
}
