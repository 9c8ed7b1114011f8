/* What _FORTIFY_SOURCE needs: questions for the optimizer, and calls that check only if they must.
 *
 * glibc wraps `strcpy(to, from)` in an inline function that calls `__strcpy_chk(to, from, size)`,
 * where the size is what the compiler knows of the room at `to`.
 */
#include "lower/lowering.h"

static IrValue ask(Lowering *lower, IrOp op, IrType type, IrValue a, IrValue b) {
    return ir_emit(&lower->ir, (IrInst){.op = op, .type = type, .a = a, .b = b});
}

static bool will_be_optimized(const Lowering *lower) {
    return lower->options.optimize && !lower->function.source->calls_setjmp;
}

static IrValue ask_if_constant(Lowering *lower, IrValue value) {
    bool is_constant = ir_is_constant(lower->ir.function, value);
    return is_constant || !will_be_optimized(lower)
               ? lower_constant(lower, IR_I32, is_constant)
               : ask(lower, IR_IS_CONSTANT, IR_I32, value, IR_NONE);
}

IrValue lower_question(Lowering *lower, const AstExpr *expr) {
    bool is_size = expr->op == BUILTIN_OBJECT_SIZE;
    if (!will_be_optimized(lower))
        return lower_constant(lower, is_size ? IR_I64 : IR_I32, is_size ? -1 : 0);
    IrValue subject = lower_value(lower, expr->arguments.items[0]).first;
    return is_size ? ask(lower, IR_OBJECT_SIZE, IR_I64, subject,
                         lower_value(lower, expr->arguments.items[1]).first)
                   : ask_if_constant(lower, subject);
}

Value lower_wrapper_argument(Lowering *lower, const AstExpr *argument) {
    Value value = lower_value(lower, argument);
    bool may_be_asked = argument->type->kind == TYPE_POINTER && will_be_optimized(lower);
    int64_t room = may_be_asked ? (int64_t)check_room_in_member(argument) : 0;
    if (room)
        value.first =
            ask(lower, IR_IN_MEMBER, IR_I64, value.first, lower_constant(lower, IR_I64, room));
    return value;
}

static IrValue call_outside(Lowering *lower, const char *name, size_t length,
                            const IrValue *arguments, uint32_t count) {
    IrSymbol *callee = lower_symbol_named(lower, name_intern(lower->names, name, length));
    IrInst call = ir_call_new(lower->ir.function, IR_I64, count);
    call.call->flags = IR_CALL_OUTSIDE;
    call.call->operands[IR_CALLEE] = ir_symbol_address(lower->ir.function, callee, 0);
    memcpy(call.call->operands + IR_FIRST_ARGUMENT, arguments, count * sizeof *arguments);
    return ir_emit(&lower->ir, call);
}

/* No check is needed if the room is unknown, or the length is known to fit. */
static void branch_if_safe(Lowering *lower, IrValue room, IrValue length, IrBlock *safe,
                           IrBlock *doubtful) {
    IrBlock *known = length ? lower_new_block(lower) : doubtful;
    ir_branch(&lower->ir, lower_compare_immediate(lower, IR_EQ, room, -1), safe, known, 0);
    if (!length || !lower_join(lower, known))
        return;
    IrValue fits = ir_compare(&lower->ir, IR_ULE, length, room);
    IrBlock *decided = lower_new_block(lower);
    ir_branch(&lower->ir, ask_if_constant(lower, fits), decided, doubtful, 0);
    if (lower_join(lower, decided))
        ir_branch(&lower->ir, fits, safe, doubtful, 0);
}

/* The name is "__X_chk", and the last argument is the room at the first. */
bool lower_checked_call(Lowering *lower, const AstExpr *call, const char *name, Value *result) {
    enum { PREFIX = 2, SUFFIX = 4, LENGTH_ARGUMENT = 2, MOST_ARGUMENTS = 4 };
    IrValue arguments[MOST_ARGUMENTS] = {0};
    uint32_t count = call->arguments.count;
    for (uint32_t i = 0; i < count; i++)
        arguments[i] = lower_value(lower, call->arguments.items[i]).first;
    bool has_length = count == MOST_ARGUMENTS && !strstr(name, "cat");
    IrBlock *ways[] = {lower_new_block(lower), lower_new_block(lower)};
    IrBlock *end = lower_new_block(lower);
    branch_if_safe(lower, arguments[count - 1], has_length ? arguments[LENGTH_ARGUMENT] : IR_NONE,
                   ways[0], ways[1]);

    /* Most give their first argument. Not using their result lets a short copy be done in line. */
    bool gives_end = strstr(name, "pcpy") || strstr(name, "stpn");
    *result = lower_new_variables(lower, call->type, NULL);
    for (uint32_t is_checked = 0; is_checked < 2; is_checked++) {
        if (!lower_join(lower, ways[is_checked]))
            continue;
        IrValue given = is_checked
                            ? call_outside(lower, name, strlen(name), arguments, count)
                            : call_outside(lower, name + PREFIX, strlen(name) - PREFIX - SUFFIX,
                                           arguments, count - 1);
        ir_set(&lower->ir, result->first, gives_end ? given : arguments[0]);
        ir_jump(&lower->ir, end);
    }
    lower_join(lower, end);
    return true;
}
