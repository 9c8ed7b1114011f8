/* `__builtin_tgmath(functions, arguments)`, of which glibc makes <tgmath.h> (C23 7.27, H.13).
 *
 * The functions differ in one floating type, their "generic type". The arguments for the parameters
 * that have it choose one of them, and the whole becomes a plain call.
 */
#include "check/builtin/builtin.h"
#include "check/builtin/table.h"

typedef struct Family {
    AstExpr **functions, **arguments;
    uint32_t count, parameter_count;
} Family;

static const Type *function_type(const Family *family, uint32_t index) {
    return family->functions[index]->type->base;
}

static Type *real_type(Type *type) {
    return type->kind == TYPE_COMPLEX ? type->base : type;
}

static bool is_prototyped(const AstExpr *value) {
    const Type *type = value->type;
    return type->kind == TYPE_POINTER && type->base->kind == TYPE_FUNCTION &&
           type->base->has_prototype && !type->base->is_variadic && type->base->parameter_count;
}

static bool is_generic(const Family *family, uint32_t parameter) {
    for (uint32_t i = 1; i < family->count; i++)
        if (!type_compatible(function_type(family, 0)->parameters[parameter],
                             function_type(family, i)->parameters[parameter]))
            return true;
    return false;
}

/* Complex if any generic parameter is. NULL if there is none, or if one is not floating. */
static Type *generic_type(const Family *family, uint32_t index) {
    Type *found = NULL;
    for (uint32_t i = 0; i < family->parameter_count; i++) {
        Type *parameter = function_type(family, index)->parameters[i];
        if (!is_generic(family, i))
            continue;
        if (!type_is_floating(real_type(parameter)))
            return NULL;
        if (!found || parameter->kind == TYPE_COMPLEX)
            found = parameter;
    }
    return found;
}

/* As for `fadd`, whose functions all round their result to float. Gives that type, or NULL. */
static const Type *narrowed_type(const Family *family) {
    Type *result = function_type(family, 0)->base;
    for (uint32_t i = 1; i < family->count; i++)
        if (!type_compatible(result, function_type(family, i)->base))
            return NULL;
    return type_is_floating(real_type(result)) ? real_type(result) : NULL;
}

static bool is_extended(const Type *real) {
    return real->kind == TYPE_FLOAT32X || real->kind == TYPE_FLOAT64X;
}

/* What an integer argument counts as. */
static Type *type_for_integers(Checker *checker, const Family *family) {
    for (uint32_t i = 0; i < family->parameter_count; i++)
        if (is_generic(family, i) && is_extended(real_type(family->arguments[i]->type)))
            return basic(checker, TYPE_FLOAT32X);
    return basic(checker, TYPE_DOUBLE);
}

/* The common type of the generic arguments, which are arithmetic. */
static Type *wanted_type(Checker *checker, const Family *family) {
    Type *wanted = basic(checker, TYPE_FLOAT16);
    for (uint32_t i = 0; i < family->parameter_count; i++) {
        if (!is_generic(family, i))
            continue;
        Type *type = family->arguments[i]->type;
        wanted = type_common(&checker->types, wanted, type);
        if (type_is_integer(real_type(type)))
            wanted = type_common(&checker->types, wanted, type_for_integers(checker, family));
    }
    bool has_real = false;
    for (uint32_t i = 0; i < family->count; i++)
        has_real |= generic_type(family, i)->kind != TYPE_COMPLEX;
    return has_real ? wanted : type_complex(&checker->types, real_type(wanted));
}

/* The function of just that type; or, if they narrow, the first that holds all its values. */
static AstExpr *choose(const Family *family, Type *wanted) {
    for (uint32_t i = 0; i < family->count; i++)
        if (type_compatible(generic_type(family, i), wanted))
            return family->functions[i];
    for (uint32_t i = 0; i < family->count && narrowed_type(family); i++) {
        Type *type = generic_type(family, i);
        if ((type->kind == TYPE_COMPLEX) == (wanted->kind == TYPE_COMPLEX) &&
            !type_is_more_precise(real_type(wanted), real_type(type)))
            return family->functions[i];
    }
    return NULL;
}

/* Gives what the argument at `*index` should have been, or NULL if all are right. */
static const char *find_fault(const Family *family, uint32_t *index) {
    for (*index = 0; *index < family->count; ++*index)
        if (!is_prototyped(family->functions[*index]) ||
            function_type(family, *index)->parameter_count != family->parameter_count)
            return "a function with as many parameters as the first";
    for (*index = 0; *index < family->count; ++*index)
        if (!generic_type(family, *index))
            return "a function that differs from the others only in a floating type";
    for (uint32_t i = 0; i < family->parameter_count; i++, ++*index)
        if (is_generic(family, i) && !type_is_arithmetic(family->arguments[i]->type))
            return "of an arithmetic type";
    return NULL;
}

AstExpr *builtin_tgmath(Checker *checker, const Call *call) {
    AstExpr *expr = call->expr;
    if (!is_prototyped(call->arguments[0]))
        return builtin_bad_argument(checker, expr, 0, "a function with fixed parameters");
    uint32_t parameter_count = call->arguments[0]->type->base->parameter_count, index;
    if (!check_argument_count(checker, expr, call->name, parameter_count + 2, UINT32_MAX))
        return check_poison(checker, expr);
    uint32_t count = expr->arguments.count - parameter_count;
    Family family = {call->arguments, call->arguments + count, count, parameter_count};
    const char *fault = find_fault(&family, &index);
    if (fault)
        return builtin_bad_argument(checker, expr, index, fault);

    Type *wanted = wanted_type(checker, &family);
    AstExpr *chosen = choose(&family, wanted);
    if (!chosen)
        return FAIL(checker, expr, NO_GENERIC_FUNCTION, check_type_text(checker, wanted));
    bool is_named = chosen->kind == EXPR_ADDRESS && chosen->left->kind == EXPR_NAME;
    expr->callee = is_named ? chosen->left : chosen;
    expr->arguments = (AstExprs){family.arguments, parameter_count, parameter_count};
    return check_call(checker, expr);
}
