/* A function's way in and out: its parameters, and its end. */
#include "lower/builtin/builtin.h"
#include "lower/debug.h"
#include "lower/gnu/gnu.h"
#include "lower/sanitize/sanitize.h"
#include "lower/symbols.h"

IrValue lower_take_word(Lowering *lower, IrType type) {
    IrFunction *function = lower->ir.function;
    VECTOR_PUSH(&function->arena, function->parameters, (IrPassing){type, NULL});
    return lower_emit(lower, IR_PARAMETER, type, IR_NONE);
}

/* Gives the scalar that arrives, or the address of the aggregate. */
static IrValue take_parameter(Lowering *lower, const AstParameter *parameter) {
    IrFunction *function = lower->ir.function;
    IrPassing passing = lower_passing(lower, parameter->passed);
    VECTOR_PUSH(&function->arena, function->parameters, passing);
    unsigned flags = parameter->symbol->type->qualifiers & TYPE_RESTRICT ? IR_RESTRICT : 0;
    if (!passing.aggregate)
        return ir_emit(&lower->ir,
                       (IrInst){.op = IR_PARAMETER, .type = passing.type, .flags = flags});
    IrValue address = lower_is_aggregate(lower, parameter->passed)
                          ? lower_local(lower, parameter->symbol)->at.first
                          : lower_temporary(lower, parameter->passed).at.first;
    lower_emit(lower, IR_RECEIVE, IR_VOID, address);
    return address;
}

static void store_parameter(Lowering *lower, const AstParameter *parameter, IrValue arrived) {
    const Type *passed = parameter->passed->unqualified;
    if (UNLIKELY(passed->is_variable))
        lower_store(lower, lower_local(lower, parameter->symbol), lower_scalar(arrived));
    if (lower_is_aggregate(lower, passed) || !parameter->symbol->name)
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
    if (UNLIKELY(source->nest))
        lower_take_chain(lower);
    if (UNLIKELY(source->symbol->type->base->is_variable))
        lower->function.result_address = lower_take_word(lower, IR_I64);
    for (uint32_t i = 0; i < count; i++)
        arrived[i] = take_parameter(lower, &source->parameters.items[i]);
    if (lower->function.marks_sizes)
        lower_mark_parameters(lower, arrived);
    for (uint32_t i = 0; i < count; i++)
        store_parameter(lower, &source->parameters.items[i], arrived[i]);
}

/* For a debugger, all returns pass the closing brace, so that a breakpoint there sees them. */
void lower_return_value(Lowering *lower, IrValue value) {
    FunctionState *state = &lower->function;
    if (UNLIKELY(lower->ir.function->is_microsoft))
        value = lower_microsoft_result(lower, value);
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

static void leave_function(Lowering *lower, const AstFunction *source) {
    lower->ir.location = source->end;
    lower_mark(lower, source->end);
    lower_begin_statement(lower, source->end);
    if (lower->ir.block)
        lower_return_value(lower, implicit_result(lower, source->symbol));
    if (lower->function.exit) {
        ir_start_block(&lower->ir, lower->function.exit);
        ir_end(&lower->ir, IR_RETURN, lower->function.result);
    }
}

static void lower_body(Lowering *lower, const AstFunction *source) {
    if (UNLIKELY(source->symbol->type->is_microsoft)) {
        lower_refuse_variable_passing(lower, source->symbol->type, source->symbol->location);
        lower_microsoft_parameters(lower);
    } else {
        take_parameters(lower, source);
    }
    if (UNLIKELY(lower->function.sanitizers))
        VECTOR_EACH (parameter, source->parameters)
            sanitize_variable(lower, parameter->symbol);
    if (UNLIKELY(source->nest))
        lower_enter_nest(lower);
    if (source->sizes)
        lower_discard(lower, source->sizes);
    lower_end_temporaries(lower, 0);
    if (lower->options.debug_level)
        lower_debug_begin(lower);
    if (UNLIKELY(source->nest))
        lower_await_jumps(lower, NULL);
    lower_statement(lower, source->body);
    leave_function(lower, source);
    if (UNLIKELY(source->nest))
        lower_jumps_outward(lower);
}

IrFunction *lower_function(Lowering *lower, const AstFunction *source) {
    fault_note_activity("lowering", source->symbol->name->text);
    Symbol *symbol = source->symbol;
    IrFunction *function = ir_function_new(lower_define(lower, symbol), symbol->location);
    function->end = source->end;
    function->is_variadic = symbol->type->is_variadic;
    function->calls_setjmp = source->calls_setjmp;
    function->options = source->options & ~CODE_FOR_LOWERING;
    function->features = source->features;
    function->cpu = lower->unit->target->cpu;
    function->instructions = lower->unit->target->instructions;
    lower->function =
        (FunctionState){.source = source,
                        .options = source->options,
                        .marks_sizes = source->may_ask_sizes && lower->options.optimize};
    lower->has_size_queries |= lower->function.marks_sizes;
    lower->ir = (IrBuilder){.function = function, .location = symbol->location};
    if (lower->options.debug_level >= 2 && lower->options.optimize)
        lower->options.keeps_variables =
            !lower_is_optimizing(lower) && !function->symbol->always_inline;
    function->result = lower_passing(lower, symbol->type->base);
    lower_warn_of_passing(lower, symbol, symbol->type, symbol->location);
    if (UNLIKELY(symbol->attributes->boundary.preserves_vectors))
        diag_report(lower->diag, symbol->location, DIAG_UNSUPPORTED,
                    "defining a function with the attribute 'aarch64_vector_pcs'");
    if (UNLIKELY(lower->options.language->sanitizers.enabled))
        sanitize_begin_function(lower);

    ir_start_block(&lower->ir, lower_new_block(lower));
    if (UNLIKELY(symbol->attributes->flags & ATTRIBUTE_NAKED))
        lower_naked_function(lower);
    else
        lower_body(lower, source);
    if (lower->function.dispatch)
        lower_dispatch(lower);
    if (UNLIKELY(lower->function.sanitizers))
        sanitize_end_function(lower);
    if (lower->options.debug_level)
        lower_debug_end(lower);
    ir_remove_unreachable(function);
    if (source->labels.count)
        lower_finish_computed_gotos(lower);
    if (source->options & CODE_NO_STRICT_ALIASING)
        for (IrValue value = 1; value < function->value_count; value++)
            if (!ir_ordering(&function->insts[value]))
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
