/* Atomic objects that no instruction can move: those of 3, 5, 6 or 7 bytes, and of more than 8.
 *
 * As with gcc, the work is left to libatomic, whose functions take the size and every value by
 * address. All compilers must agree on that, since the library keeps the locks.
 */
#include "lower/atomic/atomic.h"
#include "lower/cpu/cpu.h"

enum { ORDER_SEQUENTIAL = 5 };

bool lower_needs_libatomic(const Type *type) {
    return type->size > 8 || !is_power_of_two(type->size);
}

/* libtsan cannot see how such an operation orders the threads, so it is told. */
static void tell_sanitizer(Lowering *lower, const Place *object, const char *event) {
    if (LIKELY(!(lower->function.sanitizers & SANITIZE_THREAD)))
        return;
    Value address = lower_scalar(lower_address(lower, object));
    lower_call_helper(lower, lower_basic_type(lower, TYPE_VOID),
                      lower_basic_type(lower, TYPE_UNSIGNED_LONG), &address, 1, "__tsan_%s", event);
}

/* Either of the two addresses after the object's may be left out. */
static Value call_library(Lowering *lower, const char *operation, const Place *object,
                          const Place *first, const Place *second) {
    const Type *word = lower_basic_type(lower, TYPE_UNSIGNED_LONG);
    Value order = lower_literal(lower, word, ORDER_SEQUENTIAL, 0);
    Value arguments[] = {lower_literal(lower, word, object->type->size, 0),
                         lower_scalar(lower_address(lower, object)),
                         lower_scalar(lower_address(lower, first)),
                         second ? lower_scalar(lower_address(lower, second)) : order,
                         order,
                         order};
    bool compares = strcmp(operation, "compare_exchange") == 0;
    tell_sanitizer(lower, object, "release");
    Value result =
        lower_call_helper(lower, lower_basic_type(lower, compares ? TYPE_BOOL : TYPE_VOID), word,
                          arguments, 4 + (second != NULL) + compares, "__atomic_%s", operation);
    tell_sanitizer(lower, object, "acquire");
    return result;
}

static Place fetch(Lowering *lower, const Place *object) {
    Place copy = lower_temporary(lower, object->type);
    call_library(lower, "load", object, &copy, NULL);
    return copy;
}

static IrValue swap_if(Lowering *lower, const Place *object, const Place *expected, Value desired) {
    Place copy = lower_spill(lower, object->type, desired);
    if (!lower_has_wide_swap(lower, object->type))
        return call_library(lower, "compare_exchange", object, expected, &copy).first;
    tell_sanitizer(lower, object, "release");
    IrValue succeeded = lower_wide_swap(lower, object, expected, &copy);
    tell_sanitizer(lower, object, "acquire");
    return succeeded;
}

Value lower_large_atomic_load(Lowering *lower, const Place *object) {
    Place copy = fetch(lower, object);
    return lower_load(lower, &copy);
}

void lower_large_atomic_store(Lowering *lower, const Place *object, Value value) {
    Place copy = lower_spill(lower, object->type, value);
    call_library(lower, "store", object, &copy, NULL);
}

/* What an assignment operator or a BUILTIN_ATOMIC_FETCH_ADD, or one of its kin, makes of `old`. */
static Value changed(Lowering *lower, const AstExpr *expr, Value old, Value right) {
    if (expr->kind != EXPR_BUILTIN)
        return lower_convert(lower, lower_updated(lower, expr, old, right), expr->computation,
                             expr->type);
    if (!builtin_is_atomic_arithmetic(expr->op))
        return right;
    Value value = lower_arithmetic(lower, lower_atomic_operator(expr->op), expr->type, old, right);
    bool is_nand = builtin_fetch_form(expr->op) == BUILTIN_ATOMIC_FETCH_NAND;
    return is_nand ? lower_complement(lower, expr->type, value) : value;
}

Value lower_large_atomic_update(Lowering *lower, const AstExpr *expr, const Place *object,
                                Value right) {
    /* A wrong first guess only costs one more try. */
    Place seen = lower_has_wide_swap(lower, object->type)
                     ? lower_spill(lower, object->type, lower_zero(lower, object->type))
                     : fetch(lower, object);
    IrBlock *top = lower_new_block(lower), *end = lower_new_block(lower);
    ir_start_block(&lower->ir, top);
    Value old = lower_load(lower, &seen);
    Value new = changed(lower, expr, old, right);
    ir_branch(&lower->ir, swap_if(lower, object, &seen, new), end, top, IR_LIKELY);
    lower_join(lower, end);
    bool gives_old = expr->kind == EXPR_BUILTIN ? !builtin_gives_new_value(expr->op)
                                                : expr->kind == EXPR_POSTFIX;
    return gives_old ? old : new;
}

Value lower_large_atomic_builtin(Lowering *lower, const AstExpr *expr) {
    AstExpr **arguments = expr->arguments.items;
    const Type *type = arguments[0]->type->base;
    Place object = lower_memory_place(type, lower_value(lower, arguments[0]).first);
    if (expr->op == BUILTIN_ATOMIC_LOAD)
        return lower_large_atomic_load(lower, &object);
    Value second = lower_value(lower, arguments[1]), third = lower_value(lower, arguments[2]);
    if (builtin_is_atomic_arithmetic(expr->op))
        return lower_atomic_update(lower, expr, &object, second);
    bool replaces = expr->op == BUILTIN_ATOMIC_STORE || expr->op == BUILTIN_ATOMIC_EXCHANGE;
    if (replaces && lower_has_wide_swap(lower, type))
        return lower_large_atomic_update(lower, expr, &object, second);
    Place held = expr->op == BUILTIN_ATOMIC_COMPARE_EXCHANGE
                     ? lower_memory_place(type, second.first)
                     : lower_spill(lower, type, second);
    if (expr->op == BUILTIN_ATOMIC_STORE)
        return call_library(lower, "store", &object, &held, NULL);
    if (expr->op == BUILTIN_ATOMIC_EXCHANGE) {
        Place old = lower_temporary(lower, type);
        call_library(lower, "exchange", &object, &held, &old);
        return lower_load(lower, &old);
    }
    IrValue succeeded = swap_if(lower, &object, &held, third);
    return expr->op == BUILTIN_ATOMIC_VALUE_CAS ? lower_load(lower, &held)
                                                : lower_scalar(succeeded);
}
