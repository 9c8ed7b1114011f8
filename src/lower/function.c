/* A function's way in and out: its parameters, its end, and the labels that gotos reach.
 *
 * All computed gotos share one indirect jump, so that the number of edges is the number of gotos
 * plus the number of labels, and not their product.
 */
#include "lower/lowering.h"

/* A Label's `lowered`. */
typedef struct LabelTarget {
    IrBlock *block;
    IrBlock *landing; /* where the indirect jump arrives, to go on to `block` */
    IrSymbol *symbol; /* the landing's address */
} LabelTarget;

static LabelTarget *target_of(Lowering *lower, Label *label) {
    if (!label->lowered) {
        LabelTarget *target = label->lowered = ARENA_NEW(&lower->scratch, LabelTarget);
        target->block = lower_new_block(lower);
    }
    return label->lowered;
}

IrBlock *lower_label_block(Lowering *lower, Label *label) {
    return target_of(lower, label)->block;
}

IrSymbol *lower_label_symbol(Lowering *lower, Label *label) {
    LabelTarget *target = target_of(lower, label);
    if (!target->symbol) {
        target->symbol = ir_symbol_new(lower->unit, NULL, IR_PRIVATE);
        target->symbol->is_label = target->symbol->is_defined = true;
    }
    return target->symbol;
}

void lower_start_label(Lowering *lower, Label *label) {
    LabelTarget *target = target_of(lower, label);
    if (label->is_address_taken) {
        ir_jump(&lower->ir, target->block);
        target->landing = lower_new_block(lower);
        target->landing->label = lower_label_symbol(lower, label);
        ir_start_block(&lower->ir, target->landing);
    }
    ir_start_block(&lower->ir, target->block);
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

static void emit_dispatch(Lowering *lower) {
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

/* Gives the scalar that arrives, or the address of the aggregate. */
static IrValue take_parameter(Lowering *lower, const AstParameter *parameter) {
    IrFunction *function = lower->ir.function;
    IrPassing passing = lower_passing(lower, parameter->passed);
    VECTOR_PUSH(&function->arena, function->parameters, passing);
    if (!passing.aggregate)
        return lower_emit(lower, IR_PARAMETER, passing.type, IR_NONE);
    IrValue address = type_is_record(parameter->passed)
                          ? lower_local(lower, parameter->symbol)->at.first
                          : lower_temporary(lower, parameter->passed).at.first;
    lower_emit(lower, IR_RECEIVE, IR_VOID, address);
    return address;
}

static void store_parameter(Lowering *lower, const AstParameter *parameter, IrValue arrived) {
    const Type *passed = parameter->passed->unqualified;
    if (type_is_record(passed) || !parameter->symbol->name)
        return;
    Place received = lower_memory_place(passed, arrived);
    Value value = lower_is_pair(passed) ? lower_load(lower, &received)
                                        : lower_scalar(lower_normalize(lower, passed, arrived));
    Place place = *lower_local(lower, parameter->symbol);
    place.qualifiers &= ~TYPE_ATOMIC;
    lower_store(lower, &place, lower_convert(lower, value, passed, place.type));
}

static void take_parameters(Lowering *lower, const AstFunction *source) {
    uint32_t count = source->parameters.count;
    IrValue *arrived = ARENA_UNCLEARED(&lower->scratch, IrValue, count);
    for (uint32_t i = 0; i < count; i++)
        arrived[i] = take_parameter(lower, &source->parameters.items[i]);
    for (uint32_t i = 0; i < count; i++)
        store_parameter(lower, &source->parameters.items[i], arrived[i]);
    if (source->sizes)
        lower_discard(lower, source->sizes);
    lower_end_temporaries(lower, 0);
}

/* For a debugger, all returns pass the closing brace, so that a breakpoint there sees them. */
void lower_return_value(Lowering *lower, IrValue value) {
    FunctionState *state = &lower->function;
    if (!lower->options.keeps_variables) {
        ir_end(&lower->ir, IR_RETURN, value);
        return;
    }
    if (!state->exit)
        state->exit = lower_new_block(lower);
    if (value && !state->result)
        state->result = ir_variable(lower->ir.function, ir_type(lower->ir.function, value), NULL);
    if (value)
        ir_set(&lower->ir, state->result, value);
    ir_jump(&lower->ir, state->exit);
}

/* Reaching the end of main returns 0 (C17 5.1.2.2.3). */
static IrValue implicit_result(Lowering *lower, const Symbol *symbol) {
    bool is_main = symbol->type->base->kind == TYPE_INT && strcmp(symbol->name->text, "main") == 0;
    return is_main ? lower_constant(lower, IR_I32, 0) : IR_NONE;
}

IrFunction *lower_function(Lowering *lower, const AstFunction *source) {
    note_activity("lowering", source->symbol->name->text);
    Symbol *symbol = source->symbol;
    IrFunction *function = ir_function_new(lower_define(lower, symbol), symbol->location);
    function->result = lower_passing(lower, symbol->type->base);
    function->is_variadic = symbol->type->is_variadic;
    function->calls_setjmp = source->calls_setjmp;
    lower->function =
        (FunctionState){.source = source, .wraps = symbol->attributes->flags & ATTRIBUTE_WRAPS};
    lower->ir = (IrBuilder){.function = function, .location = symbol->location};

    ir_start_block(&lower->ir, lower_new_block(lower));
    take_parameters(lower, source);
    if (lower->options.debug_level)
        lower_debug_begin(lower);
    lower_statement(lower, source->body);
    lower->ir.location = source->end;
    if (lower->ir.block)
        lower_return_value(lower, implicit_result(lower, symbol));
    if (lower->function.exit) {
        ir_start_block(&lower->ir, lower->function.exit);
        ir_end(&lower->ir, IR_RETURN, lower->function.result);
    }
    if (lower->function.dispatch)
        emit_dispatch(lower);
    if (lower->options.debug_level)
        lower_debug_end(lower);
    ir_remove_unreachable(function);
    keep_label_addresses(lower);
    if (symbol->attributes->flags & ATTRIBUTE_ANY_ALIAS)
        for (IrValue value = 1; value < function->value_count; value++)
            function->insts[value].alias = IR_ALIAS_ANY;

    /* Such a wrapper means the real function. Inlined, it might call itself for ever. */
    if (symbol->is_inline_only && lower->function.names_itself_indirectly) {
        ir_function_free(function);
        function = NULL;
    }
    lower->function.source = NULL;
    arena_reset(&lower->scratch);
    return function;
}
