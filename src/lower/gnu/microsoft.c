/* Calls and functions with the attribute ms_abi, which follow Microsoft's 64-bit convention.
 *
 * There every argument takes one word. Lowering makes that so, and leaves to the back end only the
 * choice of registers:
 *
 *   float, double               travel as they are
 *   any other of 1, 2, 4 or 8   as an integer with those bytes
 *   the rest                    as the address of a copy that the caller makes
 *
 * A result of the last kind goes to an address that the caller passes first, and gets back. But an
 * __int128 or a vector of 16 bytes returns in a vector register.
 */
#include "lower/gnu/gnu.h"

static const Type *address_type(const Lowering *lower) {
    return lower_basic_type(lower, TYPE_UNSIGNED_LONG);
}

/* The scalar type that has the value's bytes on the way, or NULL if they stay in memory. */
static const Type *carrier_of(const Lowering *lower, const Type *type, bool is_result) {
    static const TypeKind integers[] = {[1] = TYPE_UNSIGNED_CHAR,
                                        [2] = TYPE_UNSIGNED_SHORT,
                                        [4] = TYPE_UNSIGNED_INT,
                                        [8] = TYPE_UNSIGNED_LONG};
    if (type->kind == TYPE_VOID)
        return type;
    if (type_fills_microsoft_word(type, is_result))
        return lower_is_word(type) || (type_is_floating(type) && type->size >= 4)
                   ? type
                   : lower_basic_type(lower, integers[type->size]);
    const Type *lane = type->kind == TYPE_VECTOR ? type->base : type;
    bool fills_vector = type->size == 16 && (type_is_integer(lane) || lane->size < type->size);
    return is_result && fills_vector ? lower_basic_type(lower, TYPE_FLOAT128) : NULL;
}

static IrType passed_type(const Lowering *lower, const Type *type, bool is_result) {
    return lower_value_type(carrier_of(lower, type, is_result) ?: address_type(lower));
}

static Value reinterpret(Lowering *lower, Value value, const Type *from, const Type *to) {
    if (from == to)
        return value;
    Place memory = lower_temporary(lower, from->alignment > to->alignment ? from : to);
    memory.may_alias = true;
    memory.type = from;
    lower_store(lower, &memory, value);
    memory.type = to;
    return lower_load(lower, &memory);
}

/* The value behind a word that has arrived, whose spare bits may be anything. */
static Value unpack(Lowering *lower, const Type *type, const Type *carrier, IrValue word) {
    if (carrier)
        return reinterpret(lower, lower_scalar(lower_normalize(lower, carrier, word)), carrier,
                           type);
    Place memory = lower_memory_place(type, word);
    memory.may_alias = true;
    return lower_load(lower, &memory);
}

/* ---- The caller ---- */

static IrValue pack_argument(Lowering *lower, const AstExpr *argument) {
    const Type *type = argument->type->unqualified, *carrier = carrier_of(lower, type, false);
    Value value = lower_value(lower, argument);
    return carrier ? reinterpret(lower, value, type, carrier).first
                   : lower_spill(lower, type, value).at.first;
}

Value lower_microsoft_call(Lowering *lower, const AstExpr *expr, IrValue callee, uint32_t flags,
                           IrValue destination) {
    if (flags & IR_CALL_FORWARDS)
        diag_report(lower->diag, expr->location, DIAG_UNSUPPORTED,
                    "passing __builtin_va_arg_pack to a function with 'ms_abi'");
    const Type *type = expr->type->unqualified, *carrier = carrier_of(lower, type, true);
    bool has_hidden = !carrier && type->size;
    IrInst inst = ir_call_new(lower->ir.function, passed_type(lower, type, true),
                              expr->arguments.count + has_hidden);
    IrValue *operand = inst.call->operands + IR_FIRST_ARGUMENT;
    inst.call->operands[IR_CALLEE] = callee;
    /* Even a `const` function reads and writes the copies. */
    inst.call->flags = (flags & ~(IR_CALL_NO_READS | IR_CALL_NO_WRITES)) | IR_CALL_MICROSOFT;
    IrValue result = carrier ? IR_NONE : destination ?: lower_temporary(lower, type).at.first;
    if (has_hidden)
        *operand++ = result;
    VECTOR_EACH (argument, expr->arguments)
        *operand++ = pack_argument(lower, *argument);
    IrValue word = ir_emit(&lower->ir, inst);
    if (flags & IR_CALL_CATCHES)
        lower_catch(lower);
    if (type->kind == TYPE_VOID)
        return lower_scalar(IR_NONE);
    Value value = unpack(lower, type, carrier, carrier ? word : result);
    if (!carrier || !destination)
        return value;
    Place place = lower_memory_place(type, destination);
    lower_store(lower, &place, value);
    return lower_load(lower, &place);
}

/* ---- The callee ---- */

static IrValue take_word(Lowering *lower, IrType type) {
    IrFunction *function = lower->ir.function;
    VECTOR_PUSH(&function->arena, function->parameters, (IrPassing){type, NULL});
    return lower_emit(lower, IR_PARAMETER, type, IR_NONE);
}

void lower_microsoft_parameters(Lowering *lower) {
    const AstFunction *source = lower->function.source;
    const Type *result = source->symbol->type->base;
    lower->ir.function->is_microsoft = true;
    lower->ir.function->result = (IrPassing){passed_type(lower, result, true), NULL};
    if (!carrier_of(lower, result, true) && result->size)
        lower->function.result_address = take_word(lower, IR_I64);
    IrValue *words = ARENA_UNCLEARED(&lower->scratch, IrValue, source->parameters.count);
    for (uint32_t i = 0; i < source->parameters.count; i++)
        words[i] = take_word(lower, passed_type(lower, source->parameters.items[i].passed, false));
    VECTOR_EACH (parameter, source->parameters) {
        const Type *passed = parameter->passed->unqualified;
        IrValue word = *words++;
        if (!parameter->symbol->name)
            continue;
        Value value = unpack(lower, passed, carrier_of(lower, passed, false), word);
        Place place = *lower_local(lower, parameter->symbol);
        place.qualifiers &= ~TYPE_ATOMIC;
        lower_store(lower, &place,
                    type_is_scalar(passed) ? lower_convert(lower, value, passed, place.type)
                                           : value);
    }
}

IrValue lower_microsoft_result(Lowering *lower, IrValue usual) {
    const Type *type = lower->function.source->symbol->type->base;
    const Type *carrier = carrier_of(lower, type, true);
    IrValue address = lower->function.result_address;
    if (!usual || carrier == type)
        return address ?: usual;
    Value value = lower_passing(lower, type).aggregate ? unpack(lower, type, NULL, usual)
                                                       : lower_scalar(usual);
    if (carrier)
        return reinterpret(lower, value, type, carrier).first;
    Place place = lower_memory_place(type, address);
    place.may_alias = true;
    if (address)
        lower_store(lower, &place, value);
    return address;
}
