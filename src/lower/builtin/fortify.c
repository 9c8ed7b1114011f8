/* What _FORTIFY_SOURCE needs: queries for the optimizer, and calls that check only if they must.
 *
 * glibc wraps `strcpy(to, from)` in an inline function that calls `__strcpy_chk(to, from, size)`,
 * where the size is what the compiler knows of the room at `to`.
 */
#include "lower/builtin/builtin.h"
#include "lower/symbols.h"

static IrValue emit_query(Lowering *lower, IrOp op, IrType type, IrValue a, IrValue b) {
    return ir_emit(&lower->ir, (IrInst){.op = op, .type = type, .a = a, .b = b});
}

static IrValue query_is_constant(Lowering *lower, IrValue value) {
    bool is_constant = ir_is_constant(lower->ir.function, value);
    return is_constant || !lower->options.optimize
               ? lower_constant(lower, IR_I32, is_constant)
               : emit_query(lower, IR_IS_CONSTANT, IR_I32, value, IR_NONE);
}

IrValue lower_query(Lowering *lower, const AstExpr *expr) {
    AstExpr **arguments = expr->arguments.items;
    if (expr->op == BUILTIN_CONSTANT_P)
        return lower->options.optimize
                   ? query_is_constant(lower, lower_value(lower, arguments[0]).first)
                   : lower_constant(lower, IR_I32, 0);
    if (!lower->options.optimize)
        return lower_constant(lower, IR_I64, arguments[1]->bits[0] & IR_SIZE_AT_LEAST ? 0 : -1);
    IrValue address = lower_value(lower, arguments[0]).first;
    return emit_query(lower, IR_OBJECT_SIZE, IR_I64, address,
                      lower_value(lower, arguments[1]).first);
}

/* ---- Marks: sizes that only C's types tell. The optimizer reads and removes them. ---- */

static IrValue mark_room(Lowering *lower, IrValue address, uint64_t room) {
    return emit_query(lower, IR_IN_MEMBER, IR_I64, address,
                      lower_constant(lower, IR_I64, (int64_t)room));
}

/* A flexible member is marked too, with INT64_MAX. Otherwise it would be bounded by whatever
 * member the pointer to its struct was derived from.
 */
static IrValue mark_member(Lowering *lower, const AstExpr *pointer, IrValue address) {
    uint64_t room = check_room_in_member(pointer, lower->options.strict_flex_arrays);
    while (pointer->kind == EXPR_CONVERT)
        pointer = pointer->left;
    bool is_member = pointer->kind == EXPR_ADDRESS &&
                     (pointer->left->kind == EXPR_MEMBER || pointer->left->kind == EXPR_ARROW);
    return room != UINT64_MAX || is_member ? mark_room(lower, address, MIN(room, INT64_MAX))
                                           : address;
}

static bool is_made_of_integers(const Type *type) {
    return type->kind == TYPE_ARRAY ? is_made_of_integers(type->base) : type_is_integer(type);
}

static bool is_decayed_array(const AstExpr *expr) {
    return expr->kind == EXPR_ADDRESS && expr->is_implicit;
}

/* The address of `table[i]` is not bounded by that row, but that of `table[i][j]` is. */
static Value marked_element(Lowering *lower, const AstExpr *element) {
    const AstExpr *array = element->left;
    Value first = lower_value(lower, array);
    const AstExpr *row = is_decayed_array(array) ? array->left : NULL;
    if (row && row->kind == EXPR_INDEX && is_decayed_array(row->left) && row->type->size &&
        !row->type->is_variable)
        first.first = mark_room(lower, first.first, row->type->size);
    return lower_step_pointer(lower, EXPR_POINTER_ADD, array->type, first,
                              lower_value(lower, element->right));
}

/* Only the string functions ask about members, so only arrays of integers are marked unasked. */
Value lower_marked_address(Lowering *lower, const AstExpr *address) {
    const AstExpr *object = address->left;
    if (object->kind == EXPR_INDEX && is_made_of_integers(object->type))
        return marked_element(lower, object);
    Place place;
    lower_find(lower, object, &place);
    IrValue value = lower_address(lower, &place);
    bool may_be_string = object->type->kind == TYPE_ARRAY && is_made_of_integers(object->type);
    return lower_scalar(may_be_string ? mark_member(lower, address, value) : value);
}

Value lower_wrapper_argument(Lowering *lower, const AstExpr *argument) {
    Value value = lower_value(lower, argument);
    if (argument->type->kind == TYPE_POINTER && lower->function.marks_sizes)
        value.first = mark_member(lower, argument, value.first);
    return value;
}

void lower_mark_parameters(Lowering *lower, IrValue *arrived) {
    const AstFunction *source = lower->function.source;
    const Type *size_type = lower_basic_type(lower, TYPE_UNSIGNED_LONG);
    for (const Access *access = source->symbol->attributes->accesses; access;
         access = access->next) {
        /* A wrapper's length is the very thing to be checked. */
        if (MAX(access->pointer, access->length) > source->parameters.count ||
            source->symbol->is_inline_only)
            continue;
        const Type *pointer = source->parameters.items[access->pointer - 1].passed;
        const Type *length = source->parameters.items[access->length - 1].passed;
        if (pointer->kind != TYPE_POINTER || pointer->base->is_variable || !pointer->base->size ||
            !lower_is_word(length))
            continue;
        Value count = lower_scalar(lower_normalize(lower, length, arrived[access->length - 1]));
        IrValue bytes =
            lower_scale(lower, pointer->base, lower_convert(lower, count, length, size_type).first);
        arrived[access->pointer - 1] =
            lower_mark_object(lower, arrived[access->pointer - 1], bytes);
    }
}

IrValue lower_mark_object(Lowering *lower, IrValue address, IrValue size) {
    return lower->function.marks_sizes ? emit_query(lower, IR_IN_OBJECT, IR_I64, address, size)
                                       : address;
}

/* ---- Checked calls ---- */

static IrValue call_outside(Lowering *lower, const char *name, size_t length,
                            const IrValue *arguments, uint32_t count) {
    IrSymbol *callee = lower_library_symbol(lower, name_intern(lower->names, name, length));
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
    ir_branch(&lower->ir, query_is_constant(lower, fits), decided, doubtful, 0);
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
