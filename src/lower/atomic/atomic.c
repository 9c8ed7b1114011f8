/* _Atomic objects and the atomic built-in functions.
 *
 * The IR can load, store, exchange and add, each with an ordering. Any other change is retried
 * until a compare-and-swap finds that nothing came between.
 */
#include "lower/atomic/atomic.h"

/* An atomic object, as the integer that the machine sees. */
typedef struct Cell {
    IrValue address;
    IrType memory, type;
    IrOrdering ordering;
} Cell;

static Cell cell_at(IrValue address, const Type *type) {
    IrType memory = lower_is_word(type) ? lower_memory_type(type) : lower_bytes_type(type->size);
    return (Cell){address, memory, ir_widened(memory), IR_SEQUENTIAL};
}

/* The argument is an INTEGER, numbered as memory_order is. */
static IrOrdering ordering_of(const AstExpr *order) {
    static const IrOrdering orderings[] = {IR_RELAXED, IR_ACQUIRE,         IR_ACQUIRE,
                                           IR_RELEASE, IR_ACQUIRE_RELEASE, IR_SEQUENTIAL};
    return orderings[order->bits[0]];
}

static IrAccess cell_access(Cell cell) {
    return (IrAccess){.base = cell.address,
                      .type = cell.memory,
                      .alias = ir_atomic_alias(cell.ordering),
                      .is_volatile = true};
}

static void barrier(Lowering *lower) {
    lower_emit(lower, IR_BARRIER, IR_VOID, IR_NONE);
}

static IrValue load_cell(Lowering *lower, Cell cell) {
    barrier(lower);
    IrValue bits = ir_load(&lower->ir, cell_access(cell));
    barrier(lower);
    return bits;
}

static void store_cell(Lowering *lower, Cell cell, IrValue bits) {
    barrier(lower);
    ir_store(&lower->ir, cell_access(cell), bits);
    barrier(lower);
}

static IrValue change_cell(Lowering *lower, IrOp op, Cell cell, IrValue b, IrValue c) {
    return ir_emit(&lower->ir, (IrInst){.op = op,
                                        .type = cell.type,
                                        .detail = cell.memory,
                                        .alias = ir_atomic_alias(cell.ordering),
                                        .operands = {cell.address, b, c}});
}

/* Between begin_retries and end_retries, compute the new bits from the variable `old`. */
typedef struct Retries {
    IrValue old;
    IrBlock *top;
} Retries;

static Retries begin_retries(Lowering *lower, Cell cell) {
    Retries retries = {ir_variable(lower->ir.function, cell.type, NULL), lower_new_block(lower)};
    cell.ordering = IR_RELAXED; /* it is only a first guess */
    ir_set(&lower->ir, retries.old, ir_load(&lower->ir, cell_access(cell)));
    ir_start_block(&lower->ir, retries.top);
    return retries;
}

static void end_retries(Lowering *lower, Cell cell, Retries retries, IrValue bits) {
    IrValue seen = change_cell(lower, IR_ATOMIC_CAS, cell, retries.old, bits);
    IrValue succeeded = ir_compare(&lower->ir, IR_EQ, seen, retries.old);
    IrBlock *end = lower_new_block(lower);
    ir_set(&lower->ir, retries.old, seen);
    ir_branch(&lower->ir, succeeded, end, retries.top, IR_LIKELY);
    lower_join(lower, end);
}

/* ---- _Atomic objects ---- */

static IrValue to_bits(Lowering *lower, Cell cell, const Type *type, Value value) {
    if (lower_is_word(type))
        return value.first;
    Place copy = lower_spill(lower, type, value);
    return ir_load(&lower->ir, lower_access(&copy, cell.memory, 0));
}

static Value from_bits(Lowering *lower, Cell cell, const Type *type, IrValue bits) {
    if (lower_is_word(type))
        return lower_wrap(lower, type, lower_scalar(bits));
    Place copy = lower_temporary(lower, type);
    copy.may_alias = true;
    ir_store(&lower->ir, lower_access(&copy, cell.memory, 0), bits);
    return lower_load(lower, &copy);
}

Value lower_atomic_load(Lowering *lower, const Place *place) {
    if (lower_needs_libatomic(place->type))
        return lower_large_atomic_load(lower, place);
    Cell cell = cell_at(lower_address(lower, place), place->type);
    return from_bits(lower, cell, place->type, load_cell(lower, cell));
}

void lower_atomic_store(Lowering *lower, const Place *place, Value value) {
    if (lower_needs_libatomic(place->type)) {
        lower_large_atomic_store(lower, place, value);
        return;
    }
    Cell cell = cell_at(lower_address(lower, place), place->type);
    store_cell(lower, cell, to_bits(lower, cell, place->type, value));
}

static Value updated(Lowering *lower, const AstExpr *expr, Value old, Value right) {
    return lower_convert(lower, lower_updated(lower, expr, old, right), expr->computation,
                         expr->left->type);
}

static Value update(Lowering *lower, const AstExpr *expr, const Place *place, Value right) {
    const Type *type = place->type;
    if (lower_needs_libatomic(type))
        return lower_large_atomic_update(lower, expr, place, right);
    Cell cell = cell_at(lower_address(lower, place), type);
    bool is_step = expr_is_additive(expr->op) || expr_is_pointer_arithmetic(expr->op);
    Value old, new;
    if (is_step && lower_is_word(expr->computation) && type->kind != TYPE_BOOL &&
        !type->precision) {
        IrValue step = updated(lower, expr, lower_zero(lower, type), right).first;
        old = lower_scalar(change_cell(lower, IR_ATOMIC_ADD, cell, step, IR_NONE));
        new = expr->kind == EXPR_POSTFIX ? old : updated(lower, expr, old, right);
    } else {
        Retries retries = begin_retries(lower, cell);
        old = from_bits(lower, cell, type, retries.old);
        new = updated(lower, expr, old, right);
        end_retries(lower, cell, retries, to_bits(lower, cell, type, new));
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

static IrValue fetch_and_change(Lowering *lower, const AstExpr *expr, Cell cell, IrValue operand) {
    bool gives_new = builtin_gives_new_value(expr->op);
    BuiltinId operation = builtin_fetch_form(expr->op);
    IrValue old;
    if (expr_is_additive(lower_atomic_operator(operation))) {
        IrValue step = combine(lower, operation, lower_constant(lower, cell.type, 0), operand);
        old = change_cell(lower, IR_ATOMIC_ADD, cell, step, IR_NONE);
    } else {
        Retries retries = begin_retries(lower, cell);
        end_retries(lower, cell, retries, combine(lower, operation, retries.old, operand));
        old = retries.old;
    }
    return gives_new ? lower_normalize(lower, expr->type, combine(lower, operation, old, operand))
                     : old;
}

/* The expected value is written only on failure: after a success another thread may own it. */
static IrValue compare_exchange(Lowering *lower, Cell cell, IrValue expected_at, IrValue desired) {
    IrBuilder *ir = &lower->ir;
    IrAccess expected_access = {.base = expected_at, .type = cell.memory};
    IrValue expected = ir_load(ir, expected_access);
    IrValue seen = change_cell(lower, IR_ATOMIC_CAS, cell, expected, desired);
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
    Cell cell = cell_at(lower_value(lower, arguments[0]).first, arguments[0]->type->base);
    bool compares = expr->op == BUILTIN_ATOMIC_COMPARE_EXCHANGE ||
                    expr->op == BUILTIN_ATOMIC_BOOL_CAS || expr->op == BUILTIN_ATOMIC_VALUE_CAS;
    if (!compares)
        cell.ordering = ordering_of(VECTOR_LAST(expr->arguments));
    if (expr->op == BUILTIN_ATOMIC_LOAD)
        return load_cell(lower, cell);

    IrValue second = lower_value(lower, arguments[1]).first;
    IrValue third = lower_value(lower, arguments[2]).first;
    switch (expr->op) {
    case BUILTIN_ATOMIC_STORE: store_cell(lower, cell, second); return IR_NONE;
    case BUILTIN_ATOMIC_EXCHANGE:
        return change_cell(lower, IR_ATOMIC_EXCHANGE, cell, second, IR_NONE);
    case BUILTIN_ATOMIC_COMPARE_EXCHANGE: return compare_exchange(lower, cell, second, third);
    case BUILTIN_ATOMIC_VALUE_CAS: return change_cell(lower, IR_ATOMIC_CAS, cell, second, third);
    case BUILTIN_ATOMIC_BOOL_CAS:
        return ir_compare(&lower->ir, IR_EQ, change_cell(lower, IR_ATOMIC_CAS, cell, second, third),
                          second);
    default: return fetch_and_change(lower, expr, cell, second);
    }
}
