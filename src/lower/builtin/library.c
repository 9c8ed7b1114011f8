/* Functions of the C library that take less time to do than to call: `sqrt`, a short `memcpy`. */
#include "lower/builtin/builtin.h"
#include "lower/sanitize/sanitize.h"

enum { LONGEST_INLINE_COPY = 128 };

/* Gives false, having emitted nothing, if this call should stay a call. */
typedef bool Expander(Lowering *lower, const AstExpr *call, const char *name, Value *result);

static IrValue argument(Lowering *lower, const AstExpr *call, uint32_t index) {
    return lower_value(lower, call->arguments.items[index]).first;
}

static uint64_t constant_argument(const AstExpr *call, uint32_t index) {
    const AstExpr *value = call->arguments.items[index];
    return value->kind == EXPR_INTEGER ? value->bits[0] : UINT64_MAX;
}

/* One load and one store are right even if the two places overlap. */
static bool expand_copy(Lowering *lower, const AstExpr *call, const char *name, Value *result) {
    uint64_t size = constant_argument(call, 2);
    bool is_one_move = size <= 8 && is_power_of_two(size) && !sanitize_needs_alignment(lower);
    if (!is_one_move && (size > LONGEST_INLINE_COPY || strcmp(name, "memmove") == 0))
        return false;
    IrValue to = argument(lower, call, 0), from = argument(lower, call, 1);
    if (is_one_move) {
        IrType type = lower_bytes_type(size);
        IrValue bytes = ir_load(&lower->ir, (IrAccess){.base = from, .type = type});
        ir_store(&lower->ir, (IrAccess){.base = to, .type = type}, bytes);
    } else {
        lower_copy_memory(lower, to, from, size, false);
    }
    *result = lower_scalar(to);
    return true;
}

static bool expand_memset(Lowering *lower, const AstExpr *call, const char *name, Value *result) {
    (void)name;
    uint64_t size = constant_argument(call, 2);
    if (size > LONGEST_INLINE_COPY || constant_argument(call, 1) != 0)
        return false;
    *result = lower_scalar(argument(lower, call, 0));
    lower_zero_memory(lower, result->first, size, false);
    return true;
}

static bool expand_abs(Lowering *lower, const AstExpr *call, const char *name, Value *result) {
    (void)name;
    IrValue value = argument(lower, call, 0);
    if (lower->function.sanitizers) /* it overflows just where negation does */
        sanitize_negation(lower, call->type, lower_scalar(value));
    else if (lower->function.options & CODE_TRAPV)
        lower_negate(lower, call->type, lower_scalar(value));
    *result = lower_scalar(lower_absolute(lower, value));
    return true;
}

/* For a negative number the library is still called, to set errno. */
static bool expand_sqrt(Lowering *lower, const AstExpr *call, const char *name, Value *result) {
    const Type *type = call->type;
    if (type_is_binary128(type))
        return false;
    Value value = lower_value(lower, call->arguments.items[0]);
    IrValue root = lower_floating_unary(lower, IR_SQRT, type, value.first);
    if (lower->function.options & CODE_NO_MATH_ERRNO) {
        *result = lower_scalar(root);
        return true;
    }
    IrBlock *negative = lower_new_block(lower), *end = lower_new_block(lower);
    *result = lower_new_variables(lower, type, NULL);
    ir_set(&lower->ir, result->first, root);
    ir_branch(&lower->ir, lower_compare_quietly(lower, IR_LT, type, value, lower_zero(lower, type)),
              negative, end, IR_UNLIKELY);
    if (lower_join(lower, negative))
        lower_set(lower, *result, lower_call_helper(lower, type, type, &value, 1, "%s", name));
    lower_join(lower, end);
    return true;
}

/* The library takes care that the squares do not overflow. */
static bool expand_cabs(Lowering *lower, const AstExpr *call, const char *name, Value *result) {
    (void)name;
    if (!(lower->function.options & CODE_UNSAFE_MATH) || type_is_binary128(call->type))
        return false;
    Value number = lower_value(lower, call->arguments.items[0]);
    IrValue norm = lower_complex_norm(lower, call->arguments.items[0]->type, number);
    *result = lower_scalar(lower_floating_unary(lower, IR_SQRT, call->type, norm));
    return true;
}

static const struct Expansion {
    const char *names[4];
    Expander *expand;
} expansions[] = {
    {{"memcpy", "memmove"}, expand_copy},
    {{"memset"}, expand_memset},
    {{"strcmp", "strncmp"}, lower_short_comparison},
    {{"printf", "fprintf", "sprintf", "fputs"}, lower_simple_output},
    {{"abs", "labs", "llabs", "imaxabs"}, expand_abs},
    {{"sqrt", "sqrtf", "sqrtl"}, expand_sqrt},
    {{"sqrtf32", "sqrtf64", "sqrtf32x", "sqrtf64x"}, expand_sqrt},
    {{"cabs", "cabsf", "cabsl"}, expand_cabs},
    {{"__memcpy_chk", "__memmove_chk", "__mempcpy_chk", "__memset_chk"}, lower_checked_call},
    {{"__strcpy_chk", "__stpcpy_chk", "__strcat_chk"}, lower_checked_call},
    {{"__strncpy_chk", "__stpncpy_chk", "__strncat_chk"}, lower_checked_call},
};

static void index_expansions(Lowering *lower) {
    for (const struct Expansion *each = expansions; each < expansions + COUNT_OF(expansions);
         each++)
        for (size_t i = 0; i < COUNT_OF(each->names) && each->names[i]; i++)
            map_put(&lower->arena, &lower->library,
                    (uintptr_t)name_intern_string(lower->names, each->names[i]), (void *)each);
}

bool lower_library_call(Lowering *lower, const Symbol *callee, const AstExpr *call, bool is_used,
                        Value *result) {
    const Name *name = check_link_name(callee);
    /* A cast may have given the call another type than the function's. */
    if (callee->is_defined || call->callee->type->base->unqualified != callee->type->unqualified ||
        !callee->type->has_prototype)
        return false;
    if (lower->library.count == 0)
        index_expansions(lower);
    const struct Expansion *expansion = map_get(&lower->library, (uintptr_t)name);
    if (!expansion || (is_used && expansion->expand == lower_simple_output) ||
        (lower->function.sanitizers && !sanitize_allows_expansion(lower, call, name->text)))
        return false;
    return expansion->expand(lower, call, name->text, result);
}
