/* Calls.
 *
 * Lowering does not know which arguments travel in registers. It passes every struct, union and
 * pair by address with an IrAggregate, and the back end copies it to wherever the convention says.
 */
#include "lower/builtin/builtin.h"
#include "lower/cpu/cpu.h"
#include "lower/gnu/gnu.h"
#include "lower/intrinsic/intrinsic.h"
#include "lower/sanitize/sanitize.h"
#include "lower/symbols.h"
#include "lower/vector/vector.h"

#include <stdio.h>

static IrInst begin_call(Lowering *lower, IrValue callee, IrPassing passing, uint32_t count) {
    IrInst inst =
        ir_call_new(lower->ir.function, passing.aggregate ? IR_VOID : passing.type, count);
    inst.call->operands[IR_CALLEE] = callee;
    inst.call->result = passing.aggregate;
    return inst;
}

static void pass_aggregate(Lowering *lower, IrInst inst, uint32_t index,
                           const IrAggregate *aggregate, IrValue address) {
    IrCall *call = inst.call;
    call->operands[IR_FIRST_ARGUMENT + index] = address;
    if (!call->aggregates)
        call->aggregates = ARENA_ARRAY(&lower->ir.function->arena, const IrAggregate *, inst.count);
    call->aggregates[index] = aggregate;
}

static void pass_argument(Lowering *lower, IrInst inst, uint32_t index, const Type *type,
                          Value value, bool may_be_wide) {
    IrCall *call = inst.call;
    call->operands[IR_FIRST_ARGUMENT + index] = value.first;
    if (!type_is_record_or_vector(type) && !lower_is_pair(type) && !type_is_wide(type))
        return;
    IrPassing passing = (may_be_wide ? lower_passing : lower_unnamed_passing)(lower, type);
    if (UNLIKELY(type->is_variable))
        call->operands[IR_FIRST_ARGUMENT + index] = lower_spill(lower, type, value).at.first;
    if (!passing.aggregate)
        return;
    if (!lower_is_aggregate(lower, type))
        value.first = lower_spill(lower, type, value).at.first;
    else if (type->kind == TYPE_VECTOR)
        value = lower_vector_handed_over(lower, type, value);
    pass_aggregate(lower, inst, index, passing.aggregate, value.first);
}

static IrValue emit_call(Lowering *lower, IrInst call) {
    IrValue result = ir_emit(&lower->ir, call);
    if (UNLIKELY(call.call->flags & IR_CALL_CATCHES))
        lower_catch(lower);
    return result;
}

/* The ABI does not promise that a narrow result has been extended. */
static Value finish_call(Lowering *lower, IrInst inst, const Type *type, IrValue destination,
                         bool is_used) {
    if (!inst.call->result) {
        IrValue result = emit_call(lower, inst);
        return lower_scalar(is_used ? lower_normalize(lower, type, result) : result);
    }
    Place result =
        destination ? lower_memory_place(type, destination) : lower_temporary(lower, type);
    inst.call->operands[IR_RESULT_ADDRESS] = result.at.first;
    emit_call(lower, inst);
    return is_used ? lower_load(lower, &result) : result.at;
}

Value lower_call_helper(Lowering *lower, const Type *result, const Type *argument_type,
                        const Value *arguments, uint32_t count, const char *name_format, ...) {
    char name[32];
    va_list name_parts;
    va_start(name_parts, name_format);
    vsnprintf(name, sizeof name, name_format, name_parts);
    va_end(name_parts);
    IrSymbol *helper = lower_library_symbol(lower, name_intern_string(lower->names, name));
    IrInst inst = begin_call(lower, ir_symbol_address(lower->ir.function, helper, 0),
                             lower_passing(lower, result), count);
    for (uint32_t i = 0; i < count; i++)
        pass_argument(lower, inst, i, argument_type, arguments[i], true);
    return finish_call(lower, inst, result, IR_NONE, true);
}

static uint32_t call_flags(const Type *function, uint32_t attributes) {
    uint32_t flags = function->is_variadic || !function->has_prototype ? IR_CALL_VARIADIC : 0;
    if (UNLIKELY(function->is_untracked || function->returns_by_jump))
        flags |= (function->is_untracked ? IR_CALL_UNTRACKED : 0) |
                 (function->returns_by_jump ? IR_CALL_RETURNS_BY_JUMP : 0);
    if (attributes & ATTRIBUTE_RETURNS_TWICE)
        flags |= IR_CALL_RETURNS_TWICE;
    /* One that gives nothing, or does not return just once, is called for its effects. */
    if (function->base->kind == TYPE_VOID ||
        (attributes & (ATTRIBUTE_NORETURN | ATTRIBUTE_RETURNS_TWICE)))
        return flags;
    if (attributes & (ATTRIBUTE_PURE | ATTRIBUTE_CONST))
        flags |= IR_CALL_NO_WRITES;
    return attributes & ATTRIBUTE_CONST ? flags | IR_CALL_NO_READS : flags;
}

static bool forwards_arguments(const AstExpr *call) {
    const Type *function = call->callee->type->base;
    if (!function->is_variadic || call->arguments.count == function->parameter_count)
        return false;
    const AstExpr *last = VECTOR_LAST(call->arguments);
    return last->kind == EXPR_BUILTIN && last->op == BUILTIN_VA_PACK;
}

/* A wrapper that calls its own link name by another name means the real function. */
static IrValue lower_callee(Lowering *lower, const AstExpr *call, const Symbol *callee,
                            uint32_t *flags) {
    FunctionState *state = &lower->function;
    bool named_itself = state->names_itself_indirectly;
    IrValue address = lower_value(lower, call->callee).first;
    if (callee && callee->lowered == state->source->symbol->lowered &&
        callee != state->source->symbol) {
        *flags |= IR_CALL_OUTSIDE;
        state->names_itself_indirectly = named_itself;
    }
    return address;
}

/* Before the arguments come a nested function's chain, and room for a result of variable size. */
static void pass_hidden_arguments(Lowering *lower, IrInst inst, const Nest *chained,
                                  const Type *result) {
    inst.call->flags &= ~(IR_CALL_NO_READS | IR_CALL_NO_WRITES);
    if (chained)
        pass_aggregate(lower, inst, 0, &lower_static_chain, lower_chain_for(lower, chained));
    if (result->is_variable)
        inst.call->operands[IR_FIRST_ARGUMENT + (chained != NULL)] =
            lower_temporary(lower, result).at.first;
}

static bool is_too_wide(const Lowering *lower, const Symbol *callee, const Type *type) {
    return UNLIKELY(type->size > IR_SMALLEST_VECTOR) && lower_is_too_wide_for(lower, callee, type);
}

static Value lower_usual_call(Lowering *lower, const AstExpr *expr, IrValue address, uint32_t flags,
                              const Nest *chained, IrValue destination, bool is_used) {
    const Symbol *callee = check_direct_callee(expr);
    const Type *function = expr->callee->type->base;
    uint32_t count = expr->arguments.count - !!(flags & IR_CALL_FORWARDS);
    uint32_t hidden = (chained != NULL) + expr->type->is_variable;
    IrPassing result = is_too_wide(lower, callee, expr->type)
                           ? lower_unnamed_passing(lower, expr->type)
                           : lower_passing(lower, expr->type);
    IrInst inst = begin_call(lower, address, result, hidden + count);
    inst.call->flags = flags;
    if (UNLIKELY(hidden))
        pass_hidden_arguments(lower, inst, chained, expr->type);
    bool is_wrapper =
        callee && callee->is_inline_only && (callee->attributes->flags & ATTRIBUTE_ALWAYS_INLINE);
    for (uint32_t i = 0; i < count; i++) {
        const AstExpr *argument = expr->arguments.items[i];
        bool is_named = !function->is_variadic || i < function->parameter_count;
        pass_argument(lower, inst, hidden + i, argument->type,
                      is_wrapper ? lower_wrapper_argument(lower, argument)
                                 : lower_value(lower, argument),
                      is_named && !is_too_wide(lower, callee, argument->type));
        if (UNLIKELY(lower->function.sanitizers))
            sanitize_argument(lower, expr, i, inst.call->operands[IR_FIRST_ARGUMENT + hidden + i]);
    }
    if (UNLIKELY(inst.call->aggregates || inst.call->result))
        lower_check_passing(lower, callee, function, expr->location);
    return finish_call(lower, inst, expr->type, destination, is_used);
}

static uint32_t math_call_flags(const Lowering *lower) {
    if (lower->function.options & CODE_STRICT_FLOATS)
        return IR_CALL_OUTSIDE;
    return lower->function.options & CODE_NO_MATH_ERRNO ? IR_CALL_NO_READS | IR_CALL_NO_WRITES : 0;
}

Value lower_call(Lowering *lower, const AstExpr *expr, IrValue destination, bool is_used) {
    const Symbol *callee = check_direct_callee(expr);
    Value result;
    if (callee && lower_is_intrinsic(callee))
        return lower_intrinsic_call(lower, callee, expr, destination);
    if (callee && callee->is_library && lower_library_call(lower, callee, expr, is_used, &result))
        return result;

    uint32_t attributes = callee ? callee->attributes->flags : 0;
    const Type *function = expr->callee->type->base;
    uint32_t flags = call_flags(function, attributes);
    if (UNLIKELY(callee && callee->is_math && callee->is_library && !callee->is_defined))
        flags |= math_call_flags(lower);
    flags |= callee && callee->attributes->call_message ? IR_CALL_MARKED : 0;
    flags |= forwards_arguments(expr) ? IR_CALL_FORWARDS : 0;
    flags |= flags & IR_CALL_NO_WRITES ? 0 : lower_catch_flag(lower);
    if (UNLIKELY(attributes & ATTRIBUTE_ALWAYS_INLINE))
        lower_check_inline_features(lower, callee, expr->location);
    const Nest *chained =
        UNLIKELY(lower->function.source->nest) ? lower_chained_callee(lower, expr) : NULL;
    IrValue address =
        chained ? ir_symbol_address(lower->ir.function, lower_symbol(lower, chained->symbol), 0)
                : lower_callee(lower, expr, callee, &flags);
    if (UNLIKELY(function->is_microsoft))
        lower_refuse_variable_passing(lower, function, expr->location);
    result = UNLIKELY(function->is_microsoft)
                 ? lower_microsoft_call(lower, expr, address, flags, destination)
                 : lower_usual_call(lower, expr, address, flags, chained, destination, is_used);
    if (UNLIKELY(attributes & ATTRIBUTE_RETURNS_TWICE))
        lower_note_entry_point(lower);
    if (attributes & ATTRIBUTE_NORETURN)
        ir_end(&lower->ir, IR_UNREACHABLE, IR_NONE);
    return result;
}

Value lower_call_into(Lowering *lower, const AstExpr *expr, IrValue destination) {
    Location outer = lower_enter(lower, expr);
    Value result = lower_call(lower, expr, destination, false);
    lower->ir.location = outer;
    return result;
}
