/* Checks of calls and returns: the promises of attributes, and what built-in functions ask. */
#include "lower/sanitize/report.h"

static const TypedValue NO_VALUE = {0};

static bool is_string_function(const char *name) {
    return strncmp(name, "mem", 3) == 0 || strncmp(name, "str", 3) == 0;
}

/* The run-time library checks these when they are called, and knows of overlaps too. Only a copy
 * that stands for one load and one store is too common to be left to it.
 */
bool sanitize_allows_expansion(const Lowering *lower, const AstExpr *call, const char *name) {
    enum { LONGEST_MOVE = 16 };
    if (!sanitizes(lower, SANITIZE_ADDRESS | SANITIZE_THREAD))
        return true;
    if (strcmp(name, "memcpy") != 0)
        return !is_string_function(name);
    const AstExpr *size = call->arguments.items[2];
    return size->kind == EXPR_INTEGER && size->bits[0] <= LONGEST_MOVE &&
           is_power_of_two(size->bits[0]);
}

static IrValue is_zero(Lowering *lower, IrValue value) {
    IrOp op = lower->ir.function->insts[value].op;
    bool is_object = op == IR_SLOT || (op == IR_SYMBOL &&
                                       lower->ir.function->insts[value].symbol->linkage != IR_WEAK);
    return is_object ? lower_constant(lower, IR_I32, 0)
                     : lower_compare_immediate(lower, IR_EQ, value, 0);
}

/* No header declares __builtin_memcpy and its kin, but they take no null pointer (C17 7.1.4p1). */
static bool forbids_null(const Attributes *callee, uint32_t index) {
    if ((callee->flags & ATTRIBUTE_SPELLED_BUILTIN) && is_string_function(callee->asm_label->text))
        return true;
    return index < 64 && (callee->nonnull >> index & 1);
}

/* The record goes on with the attribute's place, which may be all zeros, and the position. */
void sanitize_argument(Lowering *lower, const AstExpr *call, uint32_t index, IrValue value) {
    enum { PLACE_SIZE = 16 };
    const Symbol *callee = check_direct_callee(call);
    const AstExpr *argument = call->arguments.items[index];
    if (!sanitizes(lower, SANITIZE_NONNULL_ARGUMENT) || !callee ||
        !forbids_null(callee->attributes, index) || argument->type->kind != TYPE_POINTER)
        return;
    Report report = {SANITIZE_NONNULL_ARGUMENT, "nonnull_arg", .detail_size = PLACE_SIZE + 4};
    report.details[PLACE_SIZE] = (uint8_t)(index + 1);
    sanitize_report_if(lower, &report, is_zero(lower, value), NO_VALUE, NO_VALUE);
}

/* This handler's record is the place of the promise, and its value that of the return. */
void sanitize_result(Lowering *lower, IrValue value) {
    const Symbol *function = lower->function.source->symbol;
    if (!sanitizes(lower, SANITIZE_NONNULL_RESULT) || !function->attributes->returns_nonnull ||
        function->type->base->kind != TYPE_POINTER)
        return;
    Report report = {SANITIZE_NONNULL_RESULT, .handler = "nonnull_return_v1"};
    Location here = lower->ir.location;
    IrValue failed = is_zero(lower, value);
    TypedValue place = {function->type->base, lower_scalar(sanitize_record(lower, &report))};
    lower->ir.location = function->location;
    sanitize_report_if(lower, &report, failed, place, NO_VALUE);
    lower->ir.location = here;
}

void sanitize_bit_count(Lowering *lower, BuiltinId id, IrValue value) {
    Report report = {SANITIZE_BUILTIN, "invalid_builtin", .details = {id == BUILTIN_CLZ}, 1};
    if (sanitizes(lower, SANITIZE_BUILTIN) && (id == BUILTIN_CLZ || id == BUILTIN_CTZ))
        sanitize_report_if(lower, &report, is_zero(lower, value), NO_VALUE, NO_VALUE);
}

void sanitize_unreachable(Lowering *lower) {
    Report report = {SANITIZE_UNREACHABLE, .handler = "builtin_unreachable"};
    if (sanitizes(lower, SANITIZE_UNREACHABLE))
        sanitize_report_if(lower, &report, lower_constant(lower, IR_I32, 1), NO_VALUE, NO_VALUE);
}
