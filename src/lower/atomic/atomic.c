/* _Atomic objects and the atomic built-in functions.
 *
 * The IR can load, store, exchange and add, each with an ordering. Any other change is retried
 * until a compare-and-swap finds that nothing came between.
 */
#include "lower/atomic/atomic.h"

/* An atomic object, as the integer that the machine sees. */
typedef struct AtomicObject {
    IrValue address;
    IrType memory, type;
    IrOrdering ordering;
} AtomicObject;

static AtomicObject object_at(IrValue address, const Type *type) {
    IrType memory = lower_is_word(type) ? lower_memory_type(type) : lower_bytes_type(type->size);
    return (AtomicObject){address, memory, ir_widened(memory), IR_SEQUENTIAL};
}

/* The argument is an INTEGER, numbered as memory_order is. */
static IrOrdering ordering_of(const AstExpr *order) {
    static const IrOrdering orderings[] = {IR_RELAXED, IR_ACQUIRE,         IR_ACQUIRE,
                                           IR_RELEASE, IR_ACQUIRE_RELEASE, IR_SEQUENTIAL};
    return orderings[order->bits[0]];
}

/* The weakest ordering that implies both. */
static IrOrdering stronger(IrOrdering a, IrOrdering b) {
    return MIN(a, b) == IR_ACQUIRE && MAX(a, b) == IR_RELEASE ? IR_ACQUIRE_RELEASE : MAX(a, b);
}

static IrAccess object_access(AtomicObject object) {
    return (IrAccess){.base = object.address,
                      .type = object.memory,
                      .alias = ir_atomic_alias(object.ordering),
                      .is_volatile = true};
}

static void barrier(Lowering *lower) {
    lower_emit(lower, IR_BARRIER, IR_VOID, IR_NONE);
}

static IrValue load_object(Lowering *lower, AtomicObject object) {
    barrier(lower);
    IrValue bits = ir_load(&lower->ir, object_access(object));
    barrier(lower);
    return bits;
}

static void store_object(Lowering *lower, AtomicObject object, IrValue bits) {
    barrier(lower);
    ir_store(&lower->ir, object_access(object), bits);
    barrier(lower);
}

static IrValue read_modify_write(Lowering *lower, IrOp op, AtomicObject object, IrValue b,
                                 IrValue c) {
    return ir_emit(&lower->ir, (IrInst){.op = op,
                                        .type = object.type,
                                        .detail = object.memory,
                                        .alias = ir_atomic_alias(object.ordering),
                                        .operands = {object.address, b, c}});
}

/* A compare-and-swap loop. Between its beginning and end, compute the new bits from the variable
 * `old`. */
typedef struct CasLoop {
    IrValue old;
    IrBlock *top;
} CasLoop;

static CasLoop begin_cas_loop(Lowering *lower, AtomicObject object) {
    CasLoop loop = {ir_variable(lower->ir.function, object.type, NULL), lower_new_block(lower)};
    object.ordering = IR_RELAXED; /* it is only a first guess */
    ir_set(&lower->ir, loop.old, ir_load(&lower->ir, object_access(object)));
    ir_start_block(&lower->ir, loop.top);
    return loop;
}

static void end_cas_loop(Lowering *lower, AtomicObject object, CasLoop loop, IrValue bits) {
    IrValue seen = read_modify_write(lower, IR_ATOMIC_CAS, object, loop.old, bits);
    IrValue succeeded = ir_compare(&lower->ir, IR_EQ, seen, loop.old);
    IrBlock *end = lower_new_block(lower);
    ir_set(&lower->ir, loop.old, seen);
    ir_branch(&lower->ir, succeeded, end, loop.top, IR_LIKELY);
    lower_join(lower, end);
}

/* ---- _Atomic objects ---- */

static IrValue to_bits(Lowering *lower, AtomicObject object, const Type *type, Value value) {
    if (lower_is_word(type))
        return value.first;
    Place copy = lower_spill(lower, type, value);
    return ir_load(&lower->ir, lower_access(&copy, object.memory, 0));
}

static Value from_bits(Lowering *lower, AtomicObject object, const Type *type, IrValue bits) {
    if (lower_is_word(type))
        return lower_wrap(lower, type, lower_scalar(bits));
    Place copy = lower_temporary(lower, type);
    copy.may_alias = true;
    ir_store(&lower->ir, lower_access(&copy, object.memory, 0), bits);
    return lower_load(lower, &copy);
}

Value lower_atomic_load(Lowering *lower, const Place *place) {
    if (lower_needs_libatomic(place->type))
        return lower_large_atomic_load(lower, place);
    AtomicObject object = object_at(lower_address(lower, place), place->type);
    return from_bits(lower, object, place->type, load_object(lower, object));
}

void lower_atomic_store(Lowering *lower, const Place *place, Value value) {
    if (lower_needs_libatomic(place->type)) {
        lower_large_atomic_store(lower, place, value);
        return;
    }
    AtomicObject object = object_at(lower_address(lower, place), place->type);
    store_object(lower, object, to_bits(lower, object, place->type, value));
}

static Value updated(Lowering *lower, const AstExpr *expr, Value old, Value right) {
    return lower_convert(lower, lower_updated(lower, expr, old, right), expr->computation,
                         expr->left->type);
}

static Value update(Lowering *lower, const AstExpr *expr, const Place *place, Value right) {
    const Type *type = place->type;
    if (lower_needs_libatomic(type))
        return lower_large_atomic_update(lower, expr, place, right);
    AtomicObject object = object_at(lower_address(lower, place), type);
    bool is_step = expr_is_additive(expr->op) || expr_is_pointer_arithmetic(expr->op);
    Value old, new;
    if (is_step && lower_is_word(expr->computation) && type->kind != TYPE_BOOL &&
        !type->precision) {
        IrValue step = updated(lower, expr, lower_zero(lower, type), right).first;
        old = lower_scalar(read_modify_write(lower, IR_ATOMIC_ADD, object, step, IR_NONE));
        new = expr->kind == EXPR_POSTFIX ? old : updated(lower, expr, old, right);
    } else {
        CasLoop loop = begin_cas_loop(lower, object);
        old = from_bits(lower, object, type, loop.old);
        new = updated(lower, expr, old, right);
        end_cas_loop(lower, object, loop, to_bits(lower, object, type, new));
    }
    return expr->kind == EXPR_POSTFIX ? old : new;
}

/* Signed arithmetic on an atomic object wraps (C17 7.17.7.5p3). */
Value lower_atomic_update(Lowering *lower, const AstExpr *expr, const Place *place, Value right) {
    CodeOptions options = lower->function.options;
    lower->function.options |= CODE_WRAPV;
    Value result = update(lower, expr, place, right);
    lower->function.options = options;
    return result;
}

/* ---- Built-in functions ---- */

AstExprKind lower_atomic_operator(BuiltinId id) {
    static const uint8_t operators[] = {
        [BUILTIN_ATOMIC_FETCH_ADD] = EXPR_ADD,     [BUILTIN_ATOMIC_FETCH_SUB] = EXPR_SUBTRACT,
        [BUILTIN_ATOMIC_FETCH_AND] = EXPR_BIT_AND, [BUILTIN_ATOMIC_FETCH_OR] = EXPR_BIT_OR,
        [BUILTIN_ATOMIC_FETCH_XOR] = EXPR_BIT_XOR, [BUILTIN_ATOMIC_FETCH_NAND] = EXPR_BIT_AND};
    return operators[builtin_fetch_form(id)];
}

static IrValue combine(Lowering *lower, BuiltinId operation, IrValue old, IrValue operand) {
    IrOp op = lower_operation(lower_atomic_operator(operation)).if_unsigned;
    IrValue bits = ir_binary(&lower->ir, op, old, operand);
    bool is_nand = operation == BUILTIN_ATOMIC_FETCH_NAND;
    return is_nand ? ir_unary(&lower->ir, IR_NOT, ir_type(lower->ir.function, bits), bits) : bits;
}

static IrValue fetch_and_change(Lowering *lower, const AstExpr *expr, AtomicObject object,
                                IrValue operand) {
    bool gives_new = builtin_gives_new_value(expr->op);
    BuiltinId operation = builtin_fetch_form(expr->op);
    IrValue old;
    if (expr_is_additive(lower_atomic_operator(operation)) && !expr->type->precision) {
        IrValue step = combine(lower, operation, lower_constant(lower, object.type, 0), operand);
        old = read_modify_write(lower, IR_ATOMIC_ADD, object, step, IR_NONE);
    } else {
        CasLoop loop = begin_cas_loop(lower, object);
        Value new = lower_scalar(combine(lower, operation, loop.old, operand));
        end_cas_loop(lower, object, loop, lower_wrap(lower, expr->type, new).first);
        old = loop.old;
    }
    return gives_new ? lower_normalize(lower, expr->type, combine(lower, operation, old, operand))
                     : old;
}

/* The expected value is written only on failure: after a success another thread may own it. */
static IrValue compare_exchange(Lowering *lower, AtomicObject object, IrValue expected_at,
                                IrValue desired) {
    IrBuilder *ir = &lower->ir;
    IrAccess expected_access = {.base = expected_at, .type = object.memory};
    IrValue expected = ir_load(ir, expected_access);
    IrValue seen = read_modify_write(lower, IR_ATOMIC_CAS, object, expected, desired);
    IrValue succeeded = ir_compare(ir, IR_EQ, seen, expected);
    IrBlock *failed = lower_new_block(lower), *end = lower_new_block(lower);
    ir_branch(ir, succeeded, end, failed, 0);
    ir_start_block(ir, failed);
    ir_store(ir, expected_access, seen);
    ir_start_block(ir, end);
    return succeeded;
}

IrValue lower_atomic_builtin(Lowering *lower, const AstExpr *expr) {
    AstExpr **arguments = expr->arguments.items;
    if (expr->op == BUILTIN_ATOMIC_SIGNAL_FENCE)
        return lower_emit(lower, IR_BARRIER, IR_VOID, IR_NONE);
    if (expr->op == BUILTIN_ATOMIC_THREAD_FENCE)
        return ir_emit(&lower->ir, (IrInst){.op = IR_FENCE,
                                            .alias = ir_atomic_alias(ordering_of(arguments[0]))});
    AtomicObject object =
        object_at(lower_value(lower, arguments[0]).first, arguments[0]->type->base);
    if (expr->op == BUILTIN_ATOMIC_COMPARE_EXCHANGE)
        object.ordering = stronger(ordering_of(arguments[3]), ordering_of(arguments[4]));
    else if (expr->op != BUILTIN_ATOMIC_BOOL_CAS && expr->op != BUILTIN_ATOMIC_VALUE_CAS)
        object.ordering = ordering_of(VECTOR_LAST(expr->arguments));
    if (expr->op == BUILTIN_ATOMIC_LOAD)
        return load_object(lower, object);

    IrValue second = lower_value(lower, arguments[1]).first;
    IrValue third = lower_value(lower, arguments[2]).first;
    switch (expr->op) {
    case BUILTIN_ATOMIC_STORE: store_object(lower, object, second); return IR_NONE;
    case BUILTIN_ATOMIC_EXCHANGE:
        return read_modify_write(lower, IR_ATOMIC_EXCHANGE, object, second, IR_NONE);
    case BUILTIN_ATOMIC_COMPARE_EXCHANGE: return compare_exchange(lower, object, second, third);
    case BUILTIN_ATOMIC_VALUE_CAS:
        return read_modify_write(lower, IR_ATOMIC_CAS, object, second, third);
    case BUILTIN_ATOMIC_BOOL_CAS:
        return ir_compare(&lower->ir, IR_EQ,
                          read_modify_write(lower, IR_ATOMIC_CAS, object, second, third), second);
    default: return fetch_and_change(lower, expr, object, second);
    }
}
